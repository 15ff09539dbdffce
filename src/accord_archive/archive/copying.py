"""Keeps a copy of a verified archive up to date."""

import shutil
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.verification import sealed_files


def _is_current(source: Path, copy: Path) -> bool:
    try:
        ours, theirs = source.stat(), copy.lstat()
    except FileNotFoundError:
        return False
    return (ours.st_size, ours.st_mtime_ns) == (theirs.st_size, theirs.st_mtime_ns)


def copy_archive(source: Path, ledger: Ledger, target: Path) -> None:
    """Only sealed files are copied, so a key that strayed into the folder never travels with it."""
    for path in sealed_files(ledger):
        if path == layout.CHECKPOINT or not _is_current(source / path, target / path):
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (target / path).unlink(missing_ok=True)
            shutil.copy2(source / path, target / path)
