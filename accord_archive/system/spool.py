"""Temporary storage for data that waits between two steps and may not fit in memory."""

from contextlib import suppress
from os import SEEK_END
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import Self


class Spool:
    """Bytes by name, in a temporary file that no other program can see."""

    def __init__(self, folder: Path | None = None) -> None:
        """The file is made in `folder`, or else in the system's temporary folder."""
        self._folder = folder or gettempdir()
        self._file = TemporaryFile(dir=self._folder)  # noqa: SIM115 - closed by __exit__
        self._extents: dict[str, tuple[int, int]] = {}

    def __setitem__(self, name: str, data: bytes) -> None:
        try:
            self._extents[name] = self._file.seek(0, SEEK_END), self._file.write(data)
            self._file.flush()  # or a forked worker could write it again
        except OSError as error:
            raise OSError(error.errno, f"{error.strerror}, for a temporary file", self._folder) from None

    def __getitem__(self, name: str) -> bytes:
        start, size = self._extents[name]
        self._file.seek(start)
        return self._file.read(size)

    def __contains__(self, name: str) -> bool:
        return name in self._extents

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):  # it would only repeat a failed write's error, without the folder
            self._file.close()
