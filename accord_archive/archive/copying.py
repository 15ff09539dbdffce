"""Keeps a copy of a verified archive up to date."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.verification import sealed_files


def copy_archive(source: Path, ledger: Ledger, target: Path) -> int:
    """Copies the sealed files that differ in size or time, and returns the archive's size in bytes.

    No other file is copied, so a private key that was left in the folder is never published.
    """
    size = 0
    for path in sealed_files(ledger):
        source_file, target_file = f"{source}{os.sep}{path}", f"{target}{os.sep}{path}"
        status = os.lstat(source_file)
        size += status.st_size
        with suppress(FileNotFoundError):
            copy = os.lstat(target_file)
            if (copy.st_size, copy.st_mtime_ns) == (
                status.st_size,
                status.st_mtime_ns,
            ) and path != layout.CHECKPOINT:
                continue
            Path(target_file).unlink()
        try:
            shutil.copyfile(source_file, target_file)
        except FileNotFoundError:
            Path(target_file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source_file, target_file)
        os.utime(target_file, ns=(status.st_atime_ns, status.st_mtime_ns))
    return size
