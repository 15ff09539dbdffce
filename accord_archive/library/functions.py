"""The functions `read`, `check` and `verify`, which return plain data and use the nearest settings."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from accord_archive import runlog
from accord_archive.library.config import Config, StrPath
from accord_archive.library.project import Project, RunLog
from accord_archive.pipeline.finding.runs import RunFinder
from accord_archive.reports import shape


def read(
    *paths: StrPath,
    runs: Sequence[str] = (),
    protocols: Sequence[str] = (),
    config: Config = None,
    reading: StrPath | None = None,
) -> list[list[dict[str, Any]]]:
    """Returns each run as its run log: the header, then the events. Nothing is withheld.

    Raises AccordError for the first input that cannot be read.
    """
    request = Project(config=config)._request(paths, runs, protocols)
    request = replace(request, reading=Path(reading) if reading else None, refuse_clashes=False)
    logs = list(found := RunFinder(request, runlog.to_records))
    if found.errors:
        raise found.errors[0]
    return logs


def check(
    *paths: StrPath | RunLog,
    runs: Sequence[str] = (),
    protocols: Sequence[str] = (),
    config: Config = None,
    reading: StrPath | None = None,
    require_outcome: bool | None = None,
    allow_unconfirmed: bool | None = None,
) -> shape.Report:
    """Returns the report of `check --format json`. Unreadable input is under "errors".

    In place of a path, a run may be given as `read` returns it: a list of its header and its events.
    """
    result = Project(config=config).check(
        *paths,
        runs=runs,
        protocols=protocols,
        reading=reading,
        require_outcome=require_outcome,
        allow_unconfirmed=allow_unconfirmed,
        allow_empty=True,
    )
    return result.as_json() | {"passed": result.passed and bool(result.runs)}


def verify(
    target: StrPath,
    *,
    trust: StrPath | Sequence[StrPath] = (),
    since: StrPath | None = None,
    archive_only: bool = False,
    strict: bool = False,
    signers: StrPath | None = None,
    policy: StrPath | None = None,
    config: Config = None,
) -> dict[str, Any]:
    """Returns the report of `verify --format json`. "verified" needs a trusted key's signature on it all."""
    result = Project(config=config).verify(
        target,
        trust=trust,
        since=since,
        archive_only=archive_only,
        strict=strict,
        signers=signers,
        policy=policy,
    )
    return result.as_json()
