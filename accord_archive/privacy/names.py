"""Finds what a run says outside its texts. That can be neither withheld nor erased."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model import jsonio
from accord_archive.model.base import LogLine
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.rules.credentials import find_credential
from accord_archive.runlog import slots

_KEYED_BY_NAMES = ("counts", "voters", "words")
_NAMES = frozenset(
    {"id", "item", "option", "options", "alternative", "ranking", "winner", "model", "vendor", "tool"}
    | {"members", "required", "heard", "veto", "decides", "failed-if", "amends", "reverses", "answers"}
)
"""Every actor that an event names is in the header, under `id`."""


def names_in(value: object, field: str = "") -> Iterator[tuple[str, str]]:
    """Gives the ids and names that a user chose in a line of a run log, each with its field."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [(field, key)] if field in _KEYED_BY_NAMES else ()
            yield from names_in(inner, field if field in _KEYED_BY_NAMES else key)
    elif isinstance(value, list):
        yield from (each for inner in value for each in names_in(inner, field))
    elif isinstance(value, str) and field in _NAMES:
        yield field, value


def strings_in(value: Any) -> Iterator[str]:
    """Gives every string in a sealed line but its texts' digests, the format's own words too."""
    if isinstance(value, dict) and "sha256" not in value:
        yield from (each for key, inner in value.items() for each in (key, *strings_in(inner)))
    elif isinstance(value, list):
        yield from (each for inner in value for each in strings_in(inner))
    elif isinstance(value, str):
        yield value


def refuse_credentials(run: Run, records: list[LogLine]) -> None:
    """The texts are taken out of `records` for the search, and put back."""
    taken = [(slot, slot.value) for slot in slots(records)]
    for slot, _ in taken:
        slot.holder[slot.key] = ""
    for line, record in enumerate(records if find_credential(jsonio.line(records).decode()) else (), 1):
        if (found := find_credential(jsonio.line(record).decode())) and found.certain:
            place = run.locate(line)
            raise AccordError(
                f"an id holds {found.kind}, and ids cannot be withheld; change it in the source",
                place.path,
                place.line,
            )
    for slot, text in taken:
        slot.holder[slot.key] = text
