"""Reads and writes JSON strictly, so that no two parsers can disagree about its meaning."""

import json
import re
from typing import Any

import jiter
import pydantic_core

_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_SURROGATE_ESCAPE = re.compile(
    rb"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|(\\u[dD][89a-fA-F][0-9a-fA-F]{2})"
)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_POSITION = re.compile(r" at line (\d+) column (\d+)$")


class JsonError(ValueError):
    def __init__(self, error: ValueError) -> None:
        message = str(error)
        position = _POSITION.search(message)
        self.line = int(position[1]) if position else None
        self.cut_short = message.startswith("EOF while")
        self.duplicate_key = "duplicate key" in message
        cause = _POSITION.sub(r" at column \2", message).replace("Detected duplicate", "duplicate")
        cause = cause.replace("recursion limit exceeded", "nested more than 200 levels deep")
        super().__init__(f"not valid JSON: {cause[:200]}")


def loads(data: bytes) -> Any:
    """Returns the parsed JSON, refusing duplicate keys. Half a surrogate pair becomes U+FFFD."""
    try:
        return jiter.from_json(data, allow_inf_nan=False, catch_duplicate_keys=True, cache_mode="keys")
    except ValueError as error:
        mended = _SURROGATE_ESCAPE.sub(lambda match: rb"\ufffd" if match[1] else match[0], data)
        if mended == data:
            raise JsonError(error) from None
    return loads(mended)


def dumps(value: Any) -> str:
    return _ENCODER.encode(value)


def line(value: Any) -> bytes:
    """Returns `value` as a line of JSON.

    It is four times as fast as `dumps`, but may spell floats otherwise.
    """
    return pydantic_core.to_json(value) + b"\n"


def encodable(text: str) -> str:
    """Returns `text` with U+FFFD for each lone surrogate, such as an undecodable file name has."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
