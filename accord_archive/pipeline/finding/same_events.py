"""Compares two run logs by their events, ignoring where their sources were and their formats' versions."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from accord_archive.model.base import LogLine

_IGNORED = {"source", "format"}


def _same(first: Any, second: Any) -> bool:
    if first == second:
        return True
    if isinstance(first, dict) and isinstance(second, dict):
        if "sha256" in first and "sha256" in second:
            return bool(first["sha256"] == second["sha256"])
        if "withheld" not in first and "withheld" not in second:
            keys = first.keys() - _IGNORED
            return keys == second.keys() - _IGNORED and all(_same(first[key], second[key]) for key in keys)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_same, first, second))
    # A text that `convert` left out may have been anything.
    return any(isinstance(text, dict) and text.keys() == {"withheld"} for text in (first, second))


def _events(records: Sequence[LogLine]) -> list[LogLine]:
    return [record for record in records[1:] if record["type"] != "breach"]


def same_run(first: Sequence[LogLine], second: Sequence[LogLine]) -> bool:
    return _same(first[0], second[0]) and _same(_events(first), _events(second))


def with_settings_of(sealed: Sequence[LogLine], run: Sequence[LogLine]) -> Sequence[LogLine]:
    """Returns `run` with the charter and keys that the settings gave `sealed`, in place of today's."""
    keys: list[str] = [
        key for key in ("actor_keys", "require_signatures") if key in sealed[0] or key in run[0]
    ]
    keys += ["charter", "charter_from"] * ("charter_from" in sealed[0] or "charter_from" in run[0])
    header = {key: value for key, value in run[0].items() if key not in keys}
    return [header | {key: sealed[0][key] for key in keys if key in sealed[0]}, *run[1:]]


def is_prefix_of(shorter: Sequence[LogLine], longer: Sequence[LogLine]) -> bool:
    """True if `longer` starts with all of `shorter`'s events, and has more."""
    start, whole = ([event for event in _events(run) if event["type"] != "cut"] for run in (shorter, longer))
    return len(start) < len(whole) and _same(start, whole[: len(start)])


def _last_time(records: Sequence[LogLine]) -> datetime | None:
    return max((datetime.fromisoformat(record["at"]) for record in records if "at" in record), default=None)


def is_later(run: Sequence[LogLine], other: Sequence[LogLine]) -> bool:
    """True if `other` is certainly an older copy of `run`."""
    if is_prefix_of(other, run):
        return True
    last, other_last = _last_time(run), _last_time(other)
    return bool(last and other_last and other_last < last and _same(run[1], other[1]))


def only_grew(old: Sequence[LogLine], new: Sequence[LogLine]) -> bool:
    """True if `new` keeps all that `old` had. It may have later events, and more documents."""
    remaining = iter(_events(new))
    for event in (event for event in _events(old) if event["type"] != "cut"):
        same = (
            other
            for other in remaining
            if other["type"] not in ("document", "unread") or _same(event | {"id": ""}, other | {"id": ""})
        )
        if not _same(event | {"id": ""}, next(same, {}) | {"id": ""}):
            return False
    may_grow: LogLine = {"records": [], "actor_keys": []}
    return _same(old[0] | may_grow, new[0] | may_grow) and set(old[0]["records"]) <= set(new[0]["records"])


def first_difference(first: Sequence[LogLine], second: Sequence[LogLine]) -> int:
    """Returns the number of the first line at which two run logs differ."""
    pairs = enumerate(zip(first, second, strict=False), 1)
    return next((line for line, pair in pairs if not _same(*pair)), min(len(first), len(second)) + 1)
