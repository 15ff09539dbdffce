"""Reads an archive or a site as an input of `check` and `list`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from accord_archive.archive import layout
from accord_archive.model.errors import AccordError
from accord_archive.model.limits import Limits

if TYPE_CHECKING:
    from accord_archive.archive.record import Opened

# `Path` collapses the two slashes of a URL into one.
_URL = re.compile(r"(https?):/(?!/)")


def _archive_in(path: Path) -> Path | None:
    folders = [path, *([path / layout.SITE_ARCHIVE] if (path / layout.SITE_LIST).is_file() else [])]
    return next((each for each in folders if (each / layout.entry_path(0)).is_file()), None)


def is_sealed(path: Path) -> bool:
    return bool(_URL.match(path.as_posix()) or _archive_in(path))


def _records(root: Path, name: str, workers: int) -> "Iterator[Opened]":
    from accord_archive.archive.record import Opened
    from accord_archive.archive.verification import verify_archive

    verification = verify_archive(root, workers=workers)
    verification.refuse_newer_formats()
    if verification.problems or verification.ledger is None:
        raise AccordError(f"it does not verify: {verification.problems[0]}", name)
    for history in verification.ledger.runs.values():
        yield Opened(layout.Folder(root), history.latest, history)


@contextmanager
def latest_records(path: Path, limits: Limits, workers: int) -> "Iterator[Iterator[Opened]]":
    """Gives each run's latest record. Raises unless the archive is intact, but trusts any key."""
    if root := _archive_in(path):
        yield _records(root, str(path), workers)
        return
    from accord_archive.archive.remote import download

    url = _URL.sub(r"\1://", path.as_posix(), count=1)
    with TemporaryDirectory() as folder:
        download(url, Path(folder), limits, pages=False)
        yield _records(Path(folder, layout.SITE_ARCHIVE), url, workers)
