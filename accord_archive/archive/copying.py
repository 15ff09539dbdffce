"""Keeps a copy of a verified archive up to date."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.verification import sealed_files


def copy_archive(source: Path, ledger: Ledger, target: Path) -> int:
    """Returns its size. Only sealed files are copied, so a key that strayed into the folder never travels."""
    size = 0
    for path in sealed_files(ledger):
        ours, theirs = f"{source}{os.sep}{path}", f"{target}{os.sep}{path}"
        status = os.lstat(ours)
        size += status.st_size
        with suppress(FileNotFoundError):
            copy = os.lstat(theirs)
            if (copy.st_size, copy.st_mtime_ns) == (
                status.st_size,
                status.st_mtime_ns,
            ) and path != layout.CHECKPOINT:
                continue
            Path(theirs).unlink()
        try:
            shutil.copyfile(ours, theirs)
        except FileNotFoundError:
            Path(theirs).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ours, theirs)
        os.utime(theirs, ns=(status.st_atime_ns, status.st_mtime_ns))
    return size
