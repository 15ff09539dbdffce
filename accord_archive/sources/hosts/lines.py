"""Streams a JSON Lines log, and parses only the stretches that may hold a run."""

import io
import re
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.limits import MIB
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import HEAD_BYTES, Input
from accord_archive.sources.hosts.salvage import records_in_a_bad_line
from accord_archive.sources.hosts.steps import Kind, Step
from accord_archive.text import jsonio

# Every run has one of these: AgentCouncil or council, counsel, or one of the outside_ tools.
_SIGNS = (b"ouncil", b"ounsel", b"outside_")
_NEVER_READ = re.compile(
    rb'[^{]{0,9}\{[^{]{0,2000}"type"\s*:\s*"(?:compacted|file-history-snapshot|api-request)'
)
_BLOCK = MIB
_BLOCKS_BEFORE, _BLOCKS_AFTER = 4, 16


def _skip_long_line(file: Input, stream: IO[bytes], start: bytes, number: int) -> tuple[bytes, int]:
    """Skips an overlong line, and returns a placeholder for it and the number of extra bytes read.

    Raises AccordError if the line may hold part of a run.
    """
    has_sign, size, piece = False, 0, start
    while True:
        has_sign |= any(sign in piece for sign in _SIGNS)
        if piece.endswith(b"\n") or not (piece := stream.readline(_BLOCK)):
            break
        size += len(piece)
        file.limits.enforce("log_bytes", size, file.name)
    if _NEVER_READ.match(start):
        return b"\n", size
    if has_sign or b'"type"' not in start[:_BLOCK]:
        file.limits.enforce("line_bytes", len(start), file.name, number)
    return b"?\n", size  # counts as a damaged line if it lies within a run


def _blocks(file: Input, stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Yields blocks of whole lines, about a megabyte each, with the number of the first line."""
    number, size = 1, 0
    while block := stream.read(_BLOCK):
        rest = stream.readline(file.limits.line_bytes + 1)
        lines, last = block.count(b"\n"), block.rfind(b"\n") + 1
        size += len(block) + len(rest)
        if len(block) - last + len(rest) > file.limits.line_bytes:
            rest, more = _skip_long_line(file, stream, block[last:] + rest, number + lines)
            block, size = block[:last], size + more
        file.limits.enforce("log_bytes", size, file.name)
        yield number, block + rest
        number += lines + bool(rest)


def _near_signs(blocks: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
    before: deque[tuple[int, bytes]] = deque(maxlen=_BLOCKS_BEFORE)
    remaining = 0
    for number, block in blocks:
        if any(sign in block for sign in _SIGNS):
            yield from before
            before.clear()
            remaining = _BLOCKS_AFTER
        if remaining:
            remaining -= 1
            yield number, block
        else:
            before.append((number, block if len(block) < 4 * _BLOCK else b""))


def _is_spread(head: bytes) -> bool:
    """True if the JSON is pretty-printed, in an array, or separated by carriage returns alone."""
    start = head.lstrip()
    return (
        start.startswith(b"[")
        or start.partition(b"\n")[0].strip() == b"{"
        or (b"}\r{" in head and b"\n" not in head)
    )


def _parsed(file: Input, line: bytes, number: int) -> Any:
    try:
        return jsonio.loads(line)
    except jsonio.JsonError as error:
        if error.duplicate_key:
            raise AccordError(str(error), file.name, number) from None
        return jsonfiles.embedded(line.decode(errors="replace").lstrip("\ufeff"))


def _salvaged(line: bytes, source: Source) -> Iterator[tuple[Source, dict[str, Any]] | Step]:
    found = list(records_in_a_bad_line(line))
    for number, record in enumerate(found, 1):
        sign: Kind = "damaged-line" if line.endswith(b"\n") or number < len(found) else "torn-line"
        yield Step(sign, source, None) if record is None else (source, record)


def records(file: Input, *, whole: bool = False) -> Iterator[tuple[Source, dict[str, Any]] | Step]:
    """Yields each record with its source, or a step that marks a damaged line."""
    if _is_spread(file.head(HEAD_BYTES)):
        yield from (
            (Source(path=file.name, line=n), record)
            for n, record in jsonfiles.records(file)
            if isinstance(record, dict)
        )
        return
    with file.open() as stream:
        blocks = _blocks(file, stream)
        for first, block in blocks if whole else _near_signs(blocks):
            for number, line in enumerate(io.BytesIO(block), first):
                if line.isspace():
                    continue
                record, source = _parsed(file, line, number), Source(path=file.name, line=number)
                if isinstance(record, dict):
                    yield source, record
                else:
                    yield from _salvaged(line, source)
