"""Finds a run's strings that are not texts, such as ids and names. They cannot be withheld or erased."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

from accord_archive.model.base import HiddenText, LogLine, leaves
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.rules.credentials import find_credential
from accord_archive.runlog import slots
from accord_archive.text import jsonio

_SHORTEST_INSIDE = 6
# A signature or a digest may spell any short phrase by chance.
_ENCODED = re.compile(r"(?<![\w+/])(?=[A-Za-z+/]{0,39}\d)[A-Za-z0-9+/]{40,}")


@cache
def _is_free_form(model: type[BaseModel], name: str) -> bool:
    """True if the field may hold a string that a user chose, and is not a text."""
    kinds = list(leaves(model.model_fields[name].annotation))
    return str in kinds and HiddenText not in kinds


def _names(value: object, field: str, is_free_form: bool) -> Iterator[tuple[str, str]]:
    if isinstance(value, BaseModel):
        for name in () if isinstance(value, HiddenText) else type(value).model_fields:
            yield from _names(value.__dict__[name], name, _is_free_form(type(value), name))
    elif isinstance(value, dict | list | tuple):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _names(inner, field, is_free_form)
    elif isinstance(value, str) and is_free_form:
        yield field, _ENCODED.sub(" ", value)


def names_in(run: Run) -> Iterator[tuple[int, str, str]]:
    """Yields the line, field and value of each string that a user chose and that is not a text."""
    for line, node in enumerate((run.header, *run.events), 1):
        yield from ((line, field, name) for field, name in _names(node, "", is_free_form=False))


def may_have_lost_its_case(name: str, letters: int) -> bool:
    """True if a phrase of so many letters inside `name` may have been a word before its case was folded."""
    return letters >= _SHORTEST_INSIDE and name == name.casefold()


def strings_in(value: Any) -> Iterator[str]:
    """Yields every key and string of a sealed line, except those in its texts' placeholders."""
    if isinstance(value, dict) and "sha256" not in value:
        yield from (each for key, inner in value.items() for each in (key, *strings_in(inner)))
    elif isinstance(value, list):
        yield from (each for inner in value for each in strings_in(inner))
    elif isinstance(value, str):
        yield value


def refuse_credentials(run: Run, records: list[LogLine]) -> None:
    """Raises if `records` hold a credential outside their texts, where it could not be withheld."""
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
