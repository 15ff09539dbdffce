"""Finds a project's key and opens its archive."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import ORIGIN, Checkpoint
from accord_archive.archive.errors import TamperError, WrongKeyError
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
from accord_archive.pipeline.finding.runs import matches
from accord_archive.settings import ProjectSettings
from accord_archive.system.locking import locked
from accord_archive.system.saving import save_file


def find_key(
    project: ProjectSettings, given: Path | None, ask: AskPassphrase | None = None
) -> SigningKey | None:
    if given:
        return load_signing_key(given, ask)
    default = project.path(project.settings.key)
    return key_from_environment(ask) or (load_signing_key(default, ask) if default.exists() else None)


def signing_key(project: ProjectSettings, given: Path | None, ask: AskPassphrase | None = None) -> SigningKey:
    if key := find_key(project, given, ask):
        return key
    cause = (
        f"there is no key here; give --key or ${KEY_VARIABLE}, or make one with accord-archive init or keygen"
    )
    if exists(project.path(project.settings.archive)):
        cause = (
            f"there is no key here; restore it, or give --key or ${KEY_VARIABLE}. "
            "If it is lost for good, run accord-archive successor"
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


def require_archive(project: ProjectSettings, archive: Path) -> None:
    if not exists(archive):
        named = (
            f"the settings name the archive {project.settings.origin}, but it is not here; restore it"
            if project.settings.origin
            else "there is no archive here"
        )
        raise AccordError(named, archive)


def check_origin_of(project: ProjectSettings, ledger: Ledger, archive: Path) -> None:
    if project.settings.origin not in (None, ledger.origin):
        raise AccordError(
            f"this archive is {ledger.origin}, but the settings name {project.settings.origin}", archive
        )


def _rotation_note(archive: Path) -> Path:
    """Returns the path of the note that marks a rotation as unfinished.

    It is outside the project, so that git never brings it to another copy of the archive.
    """
    name = sha256(os.fsencode(archive.resolve())).hexdigest()
    return user_state_path("accord-archive") / "rotating" / name


def _forget_the_rotation(archive: Path) -> None:
    with suppress(OSError):
        _rotation_note(archive).unlink()


def hand_over(store: Store, new: SigningKey) -> int:
    """Commits a rotation to the `new` key, and returns its index.

    A note marks the rotation until it is finished. In the archive alone, a killed rotation looks like a
    published one whose checkpoint a merge put back, and only the first may be undone.
    """
    note = _rotation_note(store.root)
    with suppress(OSError):  # a rotation must work without a writable home folder
        save_file(note, store.files(layout.CHECKPOINT) + new.public.pem)
    index = store.change_key(new, store.ledger.origin).index
    store.commit()
    _forget_the_rotation(store.root)
    return index


def _checkpoint_before_a_rotation(files: layout.Folder, key: SigningKey) -> Checkpoint | None:
    """Returns the checkpoint if `key` signed it and a rotation is the only entry beyond it."""
    with suppress(TamperError):
        checkpoint = Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT)
        size = checkpoint.size
        if (
            files.has(layout.key_path(size))
            and files.has(layout.entry_path(size))
            and not files.has(layout.entry_path(size + 1))
            and checkpoint.is_signed_by(key.public)
        ):
            return checkpoint
    return None


def _undo_a_killed_rotation(archive: Path, key: SigningKey) -> None:
    """Removes a rotation from `key` that was killed on this machine. Only the new key could finish it."""
    note, files = _rotation_note(archive), layout.Folder(archive)
    if not (os.path.lexists(note) and exists(archive)):
        return
    with locked(archive), suppress(FileNotFoundError):  # a rotation that was running removes its own note
        noted = note.read_bytes()
        checkpoint = _checkpoint_before_a_rotation(files, key)
        if checkpoint and noted == files(layout.CHECKPOINT) + files(layout.key_path(checkpoint.size)):
            (archive / layout.entry_path(checkpoint.size)).unlink()  # the store removes its key
            logging.getLogger("accord_archive").warning(
                "warning: a rotation that was cut short is undone, so the old key holds until rotate succeeds"
            )


@contextmanager
def explaining_a_killed_rotation(archive: Path, key: SigningKey) -> Iterator[None]:
    """Adds advice to a WrongKeyError if the old key is refused because a rotation was cut short."""
    try:
        yield
    except WrongKeyError as error:
        if not _checkpoint_before_a_rotation(layout.Folder(archive), key):
            raise
        raise WrongKeyError(
            f"{error.cause}; the rotation to that key has no checkpoint, so run accord-archive rotate again "
            "with the same two keys",
            error.path,
        ) from None


@contextmanager
def opened(
    project: ProjectSettings,
    archive: Path,
    key: SigningKey,
    *,
    create_as: str | None = None,
    unverified: Ledger | None = None,
) -> Iterator[Store]:
    """Opens the archive for writing. If the settings name an origin, a missing archive is never created."""
    if project.settings.origin or create_as is None:
        require_archive(project, archive)
    _undo_a_killed_rotation(archive, key)
    with (
        explaining_a_killed_rotation(archive, key),
        writing(
            archive, key, create_as=create_as and check_origin(create_as), unverified=unverified
        ) as store,
    ):
        _forget_the_rotation(archive)  # by now it is finished or undone
        check_origin_of(project, store.ledger, archive)
        yield store


def opened_to_read(archive: Path, key: SigningKey) -> Store:
    """Opens the archive for a dry run, without locking or repairing it."""
    with explaining_a_killed_rotation(archive, key):
        return Store(archive, key)


def history_of(ledger: Ledger, wanted: str) -> History:
    """Returns the entries of the sealed run with that id, which may be cut short. Raises if not unique."""
    found = [wanted] if wanted in ledger.runs else [run for run in ledger.runs if matches(run, wanted)]
    if len(found) != 1:
        raise AccordError(
            f'several sealed runs start with "{wanted}"'
            if found
            else f'no sealed run has the id "{wanted}"{suggestion(wanted, ledger.runs)}'
        )
    return ledger.runs[found[0]]
