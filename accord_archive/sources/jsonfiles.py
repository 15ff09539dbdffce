"""JSON files and JSON Lines, in the shapes that editors and other tools leave them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from accord_archive.model.errors import AccordError
from accord_archive.sources.files import Input
from accord_archive.text import jsonio

TORN = object()
"""Stands for a last record that was cut off."""

_BETWEEN = re.compile(r"[\s,\ufeff]*")
_WRAPPED = re.compile(rb"\s{0,20}(?:```|//|#)[^\n]{0,200}\n\s{0,20}[{\[]\s{0,20}[\"{]")
_ONE_PER_LINE = re.compile(rb"\s*\{[^\r\n]*\}[ \t]*(?:[\r\n]|$)")


def parse(data: bytes, path: str, line: int = 1) -> Any:
    try:
        return jsonio.loads(data)
    except jsonio.JsonError as error:
        raise AccordError(str(error), path, line + (error.line or 1) - 1) from None


def key_pattern(names: str, then: str = "") -> re.Pattern[bytes]:
    """Returns a pattern that captures a key with one of `names`, unless it is quoted inside a string."""
    # A pattern that starts with its quote is found several times sooner than one that looks behind first.
    return re.compile(rf'"(?<!\\")({names})"\s*:{then}'.encode())


def is_wrapped_json(head: bytes) -> bool:
    return bool(_WRAPPED.match(head))


def one_per_line(data: bytes) -> bool:
    return bool(_ONE_PER_LINE.match(data))


def records(file: Input) -> Iterator[tuple[int, Any]]:
    """Yields each record with its line, whether they are one to a line, pretty-printed or in an array."""
    data = file.read()
    if not one_per_line(data):
        yield from _spread_records(data, file.name)
        return
    lines = data.splitlines()
    if len(data) > file.limits.line_bytes:
        longest = max(lines, key=len)
        file.limits.enforce("line_bytes", len(longest), file.name, lines.index(longest) + 1)
    for number, line in enumerate(lines, 1):
        try:
            yield number, jsonio.loads(line)
        except jsonio.JsonError as error:
            if not line.strip():
                continue
            if error.duplicate_key or any(rest.strip() for rest in lines[number:]) or not _torn(line, error):
                raise AccordError(str(error), file.name, number) from None
            yield number, TORN


def _torn(line: bytes, error: jsonio.JsonError) -> bool:
    return error.cut_short and line.lstrip().startswith(b"{")


def _spread_records(data: bytes, path: str) -> Iterator[tuple[int, Any]]:
    text = decode(data, path).rstrip()
    position, end = len(text) - len(text.lstrip()), len(text)
    if text.startswith("[", position):
        parse(data, path)
        position, end = position + 1, end - 1
    line, counted = 1, 0
    while (position := _BETWEEN.match(text, position).end()) < end:  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        try:
            stop = json.JSONDecoder().raw_decode(text, position)[1]  # only to find where it ends
        except (ValueError, RecursionError):
            stop = end
        yield line, parse(text[position:stop].encode(), path, line)
        position = stop


def decode(data: bytes, path: str) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise AccordError("not UTF-8 or UTF-16 text; save it again as UTF-8", path, line) from None


# Logs written by other programs promise no shape, so their values are taken only if of the right type.


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else ""


def dict_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def dicts_of(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def texts_of(value: Any) -> list[str]:
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = dict_of(value).get(key)
    return value


def embedded(value: Any) -> Any:
    """Returns a string parsed as JSON, or None if it is invalid. Any other value is returned as it is."""
    if not isinstance(value, str | bytes):
        return value
    try:
        return jsonio.loads(value if isinstance(value, bytes) else value.encode())
    except jsonio.JsonError:
        return None
