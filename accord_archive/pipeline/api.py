"""The library's functions. They return the same data as the files and reports that have schemas."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from accord_archive import runlog
from accord_archive.model.errors import AccordError
from accord_archive.pipeline import checking
from accord_archive.pipeline.keyrings import signers_in, text_of
from accord_archive.pipeline.reading import Request, RunFinder, Selection
from accord_archive.reports import as_json, shape
from accord_archive.settings import Project, default_project, load_project

StrPath = str | PathLike[str]
RunLog = Sequence[dict[str, Any]]


def _request(
    paths: Sequence[StrPath | RunLog],
    runs: Sequence[str],
    protocols: Sequence[str],
    config: StrPath | None,
    reading: StrPath | None,
) -> Request:
    if not paths and config is None:
        raise AccordError("give a path, or a config whose sources to read")
    if any(not isinstance(each, str | PathLike | list | tuple) for each in paths):
        raise AccordError("give a path, or a run as a list: its header, and then its events")
    project: Project = default_project() if config is None else load_project(Path(config))
    return Request(
        project,
        [Path(path) for path in paths if isinstance(path, str | PathLike)],
        Selection(runs, protocols),
        reading=None if reading is None else Path(reading),
        logs=[log for log in paths if not isinstance(log, str | PathLike)],
    )


def read(
    *paths: StrPath,
    runs: Sequence[str] = (),
    protocols: Sequence[str] = (),
    config: StrPath | None = None,
    reading: StrPath | None = None,
) -> list[list[dict[str, Any]]]:
    """Each run in `paths` as its run log: the header, then the events. Nothing is withheld.

    Raises AccordError for the first input that cannot be read.
    """
    found = RunFinder(
        replace(_request(paths, runs, protocols, config, reading), refuse_clashes=False), runlog.to_records
    )
    logs = list(found)
    if found.errors:
        raise found.errors[0]
    return logs


def check(
    *paths: StrPath | RunLog,
    runs: Sequence[str] = (),
    protocols: Sequence[str] = (),
    config: StrPath | None = None,
    reading: StrPath | None = None,
    require_outcome: bool | None = None,
    allow_unconfirmed: bool | None = None,
) -> shape.Report:
    """The report of `check --format json`. Unreadable input is under "errors", beside the other results.

    In place of a path, a run may be given as `read` returns it: a list of its header and its events.
    An unconfirmed run makes "passed" false, unless `allow_unconfirmed` or the settings allow it.
    """
    request = _request(paths, runs, protocols, config, reading)
    project = request.project.changed(require_outcome=require_outcome, allow_unconfirmed=allow_unconfirmed)
    return as_json.report(checking.check(replace(request, project=project)))


def verify(
    target: StrPath,
    *,
    trust: StrPath | Sequence[StrPath] = (),
    since: StrPath | None = None,
    archive_only: bool = False,
    strict: bool = False,
    signers: StrPath | None = None,
    policy: StrPath | None = None,
) -> dict[str, Any]:
    """The report of `verify --format json`. "verified" is true only if all holds and a trusted key signed."""
    from accord_archive.archive.keys import fingerprints
    from accord_archive.archive.witness_policy import WitnessPolicy
    from accord_archive.pipeline import verifying
    from accord_archive.pipeline.verify_report import as_report

    project = default_project()
    trusted = fingerprints(fspath(each) for each in ([trust] if isinstance(trust, str | PathLike) else trust))
    try:
        options = verifying.VerifyOptions(
            trusted,
            [verifying.earlier_checkpoint(Path(since))] if since else [],
            archive_only=archive_only,
            strict=strict,
            signers=signers_in(project, Path(signers)) if signers else None,
            policy=WitnessPolicy.parse(text_of(project, Path(policy)), fspath(policy)) if policy else None,
        )
        return as_report(fspath(target), verifying.verify(project, fspath(target), options), options)
    except OSError as error:
        raise AccordError.from_os(error) from None
