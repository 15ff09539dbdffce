"""Finds a project's key and opens its archive."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from accord_archive.archive.checkpoint import ORIGIN
from accord_archive.archive.keys import (
    KEY_VARIABLE,
    AskPassphrase,
    SigningKey,
    key_from_environment,
    load_signing_key,
)
from accord_archive.archive.ledger import History, Ledger
from accord_archive.archive.store import Store, exists, writing
from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.reading import matches
from accord_archive.settings import Project


def find_key(project: Project, given: Path | None, ask: AskPassphrase | None = None) -> SigningKey | None:
    if given:
        return load_signing_key(given, ask)
    default = project.path(project.settings.key)
    return key_from_environment(ask) or (load_signing_key(default, ask) if default.exists() else None)


def signing_key(project: Project, given: Path | None, ask: AskPassphrase | None = None) -> SigningKey:
    if key := find_key(project, given, ask):
        return key
    cause = (
        f"there is no key here; give --key or ${KEY_VARIABLE}, or make one with accord-archive init or keygen"
    )
    raise AccordError(cause, project.path(project.settings.key))


def default_origin(key: SigningKey) -> str:
    return f"accord-archive/{key.public.fingerprint.removeprefix('sha256:')[:16]}"


def check_origin(origin: str) -> str:
    if not re.fullmatch(ORIGIN, origin):
        raise AccordError(
            "an origin is a name like example.org/decisions: ASCII, with no space or plus sign", "--origin"
        )
    return origin


def require_archive(project: Project, archive: Path) -> None:
    if not exists(archive):
        named = (
            f"the settings name the archive {project.settings.origin}, but it is not here; restore it"
            if project.settings.origin
            else "there is no archive here"
        )
        raise AccordError(named, archive)


def check_origin_of(project: Project, ledger: Ledger, archive: Path) -> None:
    if project.settings.origin not in (None, ledger.origin):
        raise AccordError(
            f"this archive is {ledger.origin}, but the settings name {project.settings.origin}", archive
        )


@contextmanager
def opened(
    project: Project,
    archive: Path,
    key: SigningKey,
    *,
    create_as: str | None = None,
    glanced: Ledger | None = None,
) -> Iterator[Store]:
    """With an origin in the settings, a missing archive is an error and never a new history."""
    if project.settings.origin or create_as is None:
        require_archive(project, archive)
    with writing(archive, key, create_as=create_as and check_origin(create_as), glanced=glanced) as store:
        check_origin_of(project, store.ledger, archive)
        yield store


def history_of(ledger: Ledger, wanted: str) -> History:
    found = [wanted] if wanted in ledger.runs else [run for run in ledger.runs if matches(run, wanted)]
    if len(found) != 1:
        raise AccordError(
            f'several sealed runs start with "{wanted}"'
            if found
            else f'no sealed run has the id "{wanted}"{suggestion(wanted, ledger.runs)}'
        )
    return ledger.runs[found[0]]
