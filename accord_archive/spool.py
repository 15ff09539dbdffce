"""Holds what waits between two steps, of which there may be more than fits in memory."""

from collections.abc import Iterator
from os import SEEK_END
from tempfile import TemporaryFile
from typing import Self


class Spool:
    """Bytes by name, in a temporary file that no other program can see."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 - closed by __exit__
        self._extents: dict[str, tuple[int, int]] = {}

    def __setitem__(self, name: str, data: bytes) -> None:
        self._extents[name] = self._file.seek(0, SEEK_END), self._file.write(data)
        self._file.flush()  # or a forked worker could write it again

    def __getitem__(self, name: str) -> bytes:
        start, size = self._extents[name]
        self._file.seek(start)
        return self._file.read(size)

    def __contains__(self, name: str) -> bool:
        return name in self._extents

    def values(self) -> Iterator[bytes]:
        return map(self.__getitem__, self._extents)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()
