"""Where each file of an archive is. Paths are made from entry numbers alone, never from what a file says."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from accord_archive.archive.errors import TamperError
from accord_archive.model.limits import MIB

CHECKPOINT = "checkpoint"
COSIGNED = "cosigned.jsonl"
ATTRIBUTES, ATTRIBUTES_TEXT = ".gitattributes", b"* -text\n"
PARTIAL = "partial.tmp"
"""The temporary file to which each file is written before it is renamed into place."""

SITE_ARCHIVE, SITE_LIST = "archive", "site-manifest.json"
LARGEST_FILE = 256 * MIB

Files = Callable[[str], bytes]
"""A function that reads a file by its path in the archive, or raises TamperError."""


def entry_path(index: int) -> str:
    return f"entries/{index // 1000:03}/{index}.json"


def key_path(index: int) -> str:
    return f"keys/{index}.pub"


def record_folder(index: int) -> str:
    return f"records/{index // 1000:03}/{index}"


def log_path(index: int) -> str:
    return f"{record_folder(index)}/run.jsonl"


def report_path(index: int) -> str:
    return f"{record_folder(index)}/report.json"


def texts_path(index: int) -> str:
    return f"{record_folder(index)}/texts.jsonl"


class Folder:
    """Reads an archive's files from a folder. It refuses a link or a pipe, which could lead anywhere."""

    _FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))

    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = f"{root}{os.sep}"

    def __call__(self, path: str) -> bytes:
        try:
            handle = os.open(self._prefix + path, self._FLAGS)
        except (FileNotFoundError, NotADirectoryError):
            raise TamperError("the file is missing", path) from None
        except OSError as error:
            raise TamperError(f"not a plain file that can be read ({error.strerror})", path) from None
        try:
            status = os.fstat(handle)
            if not stat.S_ISREG(status.st_mode) or status.st_size > LARGEST_FILE:
                raise TamperError(f"not a plain file of at most {LARGEST_FILE // MIB} MiB", path)
            return os.read(handle, status.st_size + 1)
        finally:
            os.close(handle)

    def has(self, path: str) -> bool:
        return os.path.lexists(self._prefix + path)

    def names(self, *ignored: str) -> Iterator[str]:
        """Yields the path of everything but folders, skipping the top-level names in `ignored`."""
        pending = [""]
        while pending:
            folder = pending.pop()
            with os.scandir(self._prefix + folder) as listing:
                for entry in listing:
                    if not folder and entry.name in ignored:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(f"{folder}{entry.name}/")
                    else:
                        yield folder + entry.name
