"""Streams a JSON Lines log, and parses only the stretches that may hold a run."""

import io
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

from accord_archive.model import jsonio
from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.limits import MIB
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import HEAD_BYTES, Input
from accord_archive.sources.hosts.steps import Step

# Every run has one of these: AgentCouncil or council, counsel, or one of the outside_ tools.
_SIGNS = (b"ouncil", b"ounsel", b"outside_")
_BLOCK = MIB
_BLOCKS_BEFORE, _BLOCKS_AFTER = 4, 16


def _blocks(file: Input, stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Whole lines, about a megabyte at a time, with the number of the first."""
    number, size = 1, 0
    while block := stream.read(_BLOCK):
        rest = stream.readline(file.limits.line_bytes + 1)
        lines = block.count(b"\n")
        file.limits.enforce(
            "line_bytes", len(rest) + len(block) - block.rfind(b"\n") - 1, file.name, number + lines
        )
        size += len(block) + len(rest)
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
    """Pretty-printed or in an array, as opposed to having a broken first line."""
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


def records(file: Input, *, whole: bool = False) -> Iterator[tuple[Source, dict[str, Any]] | Step]:
    """Each record with its place, or a step that marks a line as damaged."""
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
                    yield Step("damaged-line" if line.endswith(b"\n") else "torn-line", source, None)
