"""Recovers whole records from a line that is not valid JSON, such as two joined records or a torn one."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from accord_archive.text import jsonio

_START = re.compile(r'\{\s?"(?:parentUuid|isSidechain|type|timestamp|uuid|sessionId|ordinal)"')
_AFTER_A_RECORD = re.compile(r"\s*(?:\{|\0|\Z)")
_OF_A_RECORD = ("uuid", "sessionId", "leafUuid", "messageId", "payload")
_MOST_TRIES = 500
_DECODER = json.JSONDecoder()


def _record_at(text: str, start: int) -> tuple[dict[str, Any], int] | None:
    """Returns the record at `start` and its end, or None for an object nested in a torn record."""
    try:
        end = _DECODER.raw_decode(text, start)[1]
        record = jsonio.loads(text[start:end].encode())
    except (ValueError, RecursionError):
        return None
    is_whole = "type" in record and any(key in record for key in _OF_A_RECORD)
    return (record, end) if is_whole and _AFTER_A_RECORD.match(text, end) else None


def records_in_a_bad_line(line: bytes) -> Iterator[dict[str, Any] | None]:
    """Yields each whole record in the line, and None for each stretch that is lost."""
    text, done = line.decode(errors="replace").lstrip("\ufeff"), 0
    starts = (each.start() for each in _START.finditer(text) if each.start() >= done)
    for start in islice(starts, _MOST_TRIES):
        if found := _record_at(text, start):
            yield from [None] * bool(text[done:start].strip())
            yield found[0]
            done = found[1]
    yield from [None] * bool(text[done:].strip())
