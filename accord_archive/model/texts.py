"""Finds the texts in a run: the fields that can be withheld or erased."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from accord_archive.model.base import HiddenText, Model, Source, Text, leaves
from accord_archive.model.events import EVENT_TYPES, Event
from accord_archive.model.header import Header
from accord_archive.model.run import Run


class Slot(NamedTuple):
    """One text's place. `holder[key]` is its value."""

    id: str
    line: int
    holder: Any
    key: str | int

    @property
    def value(self) -> Any:
        return self.holder[self.key]

    @property
    def is_path(self) -> bool:
        return self.key == "path"


@cache
def _text_fields(model: type[Model]) -> tuple[tuple[str, type[Model] | None], ...]:
    """Returns each field that holds a text (paired with None) or a model with texts (paired with it)."""
    fields: list[tuple[str, type[Model] | None]] = []
    for name, field in model.model_fields.items():
        for leaf in leaves(field.annotation):
            if leaf is HiddenText:
                fields.append((name, None))
            elif leaf is not Source and type(leaf) is type(Model) and _text_fields(leaf):
                fields.append((name, leaf))
    return tuple(fields)


def _walk(node: Any, model: type[Model], prefix: str, line: int, found: list[Slot]) -> None:
    fields = node if isinstance(node, dict) else node.__dict__
    for name, inner in _text_fields(model):
        value = fields.get(name)
        if value is None:
            continue
        if isinstance(value, list):
            for index, element in enumerate(value):
                if inner:
                    _walk(element, inner, f"{prefix}{name}.{index}.", line, found)
                else:
                    found.append(Slot(f"{prefix}{name}.{index}", line, value, index))
        elif inner:
            _walk(value, inner, f"{prefix}{name}.", line, found)
        else:
            found.append(Slot(prefix + name, line, fields, name))


def slots(nodes: Sequence[Any], kinds: Mapping[str, type[Event]]) -> list[Slot]:
    """Returns a slot for every text of a header and its events, given as models or as records.

    Events that name the same source file share one id, `path.N`.
    """
    found: list[Slot] = []
    _walk(nodes[0], Header, "", 1, found)
    seen: set[str] = set()
    paths: dict[str, int] = {}
    for line, node in enumerate(nodes[1:], 2):
        fields = node if isinstance(node, dict) else node.__dict__
        name = fields["id"] if fields["id"] not in seen else f"{fields['id']}~{line}"
        seen.add(name)
        _walk(fields, kinds[fields["type"]], f"{name}.", line, found)
        if source := fields.get("source"):
            source = source if isinstance(source, dict) else source.__dict__
            number = paths.setdefault(str(source["path"]), len(paths) + 1)
            found.append(Slot(f"path.{number}", line, source, "path"))
    return found


def _gather(nodes: Sequence[Model], found: list[Text]) -> list[Text]:
    for node in nodes:
        for name, inner in _text_fields(type(node)):
            if (value := node.__dict__[name]) is None:
                continue
            if inner:
                _gather(value if isinstance(value, list) else (value,), found)
            elif isinstance(value, list):
                found += value
            else:
                found.append(value)
    return found


def text_values(run: Run) -> list[Text]:
    """Returns the values of the run's texts, without source paths. It is three times as fast as `texts`."""
    return _gather([run.header, *run.events], [])


def event_slots(event: Event) -> list[Slot]:
    """Returns a slot for each text of one event, with the field's path as its id."""
    found: list[Slot] = []
    _walk(event, type(event), "", 0, found)
    return found


def texts(run: Run) -> list[Slot]:
    return slots([run.header, *run.events], EVENT_TYPES)
