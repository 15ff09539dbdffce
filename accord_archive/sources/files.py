"""Opens files as people have them: compressed, with a BOM, or in UTF-16."""

import codecs
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from accord_archive.model.errors import AccordError
from accord_archive.model.limits import MIB, Limits

HEAD_BYTES = 16 * 1024
_CHUNK = 256 * 1024
_GZIP, _ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            self._rest = memoryview(next(filter(None, self._chunks), b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


@dataclass(frozen=True)
class Input:
    """A file to read. `name` is what error messages call it."""

    path: Path
    name: str
    limits: Limits = field(repr=False, compare=False)
    named: bool = False
    """True if the user named this very file, so that it may not be skipped."""

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def filename(self) -> str:
        """The file's name, without any ".gz" or ".zst" suffix."""
        return Path(self.name).name.removesuffix(".gz").removesuffix(".zst")

    def beside(self, path: Path) -> "Input":
        return Input(path, str(path), self.limits)

    @contextmanager
    def open(self, errors: str = "strict") -> Iterator[IO[bytes]]:
        """Opens the content, decompressed and converted to UTF-8."""
        try:
            with self.path.open("rb") as raw:
                stream: Any = raw
                if (start := stream.peek(4)[:4]).startswith((_GZIP, _ZSTD)):
                    stream = io.BufferedReader(_Chunks(self._decompressed(raw, start)), _CHUNK)
                start = stream.peek(8)[:8]
                # A crash can leave zero bytes at the start of a log. UTF-16 and UTF-32 have more after them.
                is_torn = start.startswith(b"\0") and b"\0" not in start.lstrip(b"\0")
                if not is_torn and (encoding := json.detect_encoding(start)) != "utf-8":
                    stream = io.BufferedReader(_Chunks(self._transcoded(stream, encoding, errors)), _CHUNK)
                yield stream
        except OSError as error:
            raise AccordError(AccordError.from_os(error).cause, self.name) from None

    def head(self, size: int = HEAD_BYTES) -> bytes:
        """Returns the first bytes, for recognising the format. Bad encoding is tolerated."""
        with self.open("replace") as stream:
            return stream.read(size)

    def read(self, limit: str = "file_bytes") -> bytes:
        chunks, size = [], 0
        with self.open() as stream:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                self.limits.enforce(limit, size, self.name)
                chunks.append(chunk)
        return b"".join(chunks)

    def _decompressed(self, raw: IO[bytes], start: bytes) -> Iterator[bytes]:
        import gzip

        import zstandard

        zstd = start == _ZSTD
        packed = max(self.path.stat().st_size, 1)
        stream = (
            zstandard.ZstdDecompressor().stream_reader(raw, read_across_frames=True)
            if zstd
            else gzip.GzipFile(fileobj=raw)
        )
        size = 0
        try:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                if size > 16 * MIB:
                    self.limits.enforce("expansion", size // packed, self.name)
                yield chunk
        except (EOFError, zlib.error, gzip.BadGzipFile, zstandard.ZstdError):
            raise AccordError("the compressed data is damaged or cut short", self.name) from None

    def _transcoded(self, stream: IO[bytes], encoding: str, errors: str) -> Iterator[bytes]:
        # Bad bytes in UTF-8 pass through, for the reader to name their line.
        errors = "surrogateescape" if encoding == "utf-8-sig" else errors
        try:
            for text in codecs.iterdecode(iter(lambda: stream.read(_CHUNK), b""), encoding, errors):
                yield text.encode(errors="surrogateescape")
        except UnicodeError:
            raise AccordError(f"it starts as {encoding.upper()} but does not go on so", self.name) from None


@dataclass(frozen=True)
class FileNote:
    """Something that the user should know about a file that gave no run."""

    path: str
    message: str

    def __str__(self) -> str:
        return f"{self.path}: {self.message}"


@dataclass(frozen=True)
class Skipped:
    """A file or folder, within one that was given, that gives no run."""

    name: str
    is_markdown: bool = False
    """True for Markdown, which may be a record even though nothing in it says so."""
