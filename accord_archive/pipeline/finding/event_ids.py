"""Keeps a sealed run's event ids when the run grows, so that links and text ids stay valid.

Readers number events by their place, and a document that is added can come before the others.
"""

import re
from collections import deque
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cache
from itertools import count
from typing import Any

from accord_archive.model.base import EventId, Model, leaves, shown
from accord_archive.model.events import Event
from accord_archive.model.run import Run
from accord_archive.model.texts import event_slots
from accord_archive.text.homes import without_home

_DEFAULT_ID = re.compile(r"e\d+")
_READER_ID = re.compile(r"[a-z]+[-:]?\d{1,6}")
_PLAIN_FIELDS = ("actor", "raised_by", "round", "number", "item")


def _kind(event: Event) -> Hashable:
    return event.type, *map(event.__dict__.get, _PLAIN_FIELDS)


def _content(event: Event) -> Hashable:
    texts = (without_home(shown(slot.value)) for slot in event_slots(event))
    return _kind(event), event.__dict__.get("option"), event.at, *texts


def _file(event: Event) -> str:
    return shown(event.source.path).replace("\\", "/").rpartition("/")[2] if event.source else ""


# Ways to match an old event with a new one, from the most reliable to the least.
_KEYS: tuple[Callable[[Event], Hashable], ...] = (
    lambda event: (_content(event), _file(event), event.source and event.source.line),
    lambda event: (_content(event), _file(event)),
    _content,
    lambda event: (_kind(event), _file(event)),
)


def _matched_ids(old: list[Event], new: list[Event]) -> dict[str, str]:
    """Returns the id of the matching old event for each new event that has one, by the new event's id."""
    found: dict[str, str] = {}
    # Where the path is withheld or erased as well as the text, the kind is all that is left to go by.
    unplaced = [event for event in old if event.source and not isinstance(event.source.path, str)]
    for key, candidates in (*((key, old) for key in _KEYS), (_kind, unplaced)):
        taken, waiting = set(found.values()), dict[Hashable, deque[str]]()
        for event in (each for each in candidates if each.id not in taken):
            waiting.setdefault(key(event), deque()).append(event.id)
        for event in (each for each in new if each.id not in found):
            if alike := waiting.get(key(event)):
                found[event.id] = alike.popleft()
    return found


@cache
def _id_fields(kind: type[Model]) -> frozenset[str]:
    return frozenset(
        name for name, field in kind.model_fields.items() if EventId in leaves(field.rebuild_annotation())
    )


def _renamed(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(each, ids) for each in value]
    if not isinstance(value, Model):
        return value
    own = _id_fields(type(value))
    fields = {
        name: ids.get(each, each) if name in own else _renamed(each, ids)
        for name, each in vars(value).items()
    }
    return value.model_copy(update=fields)


def with_ids_of(sealed: Run, run: Run, used: Collection[str]) -> Run:
    """Returns the run with the event ids of `sealed`. An id that a log's writer chose is left alone.

    `used` has the ids in all the run's sealed records, so that a new event gets none of them.
    """
    numbered, own = _READER_ID if run.lines is None else _DEFAULT_ID, {event.id for event in run.events}
    if len(own) < len(run.events):
        return run
    new = [event for event in run.events if numbered.fullmatch(event.id)]
    chosen = own.difference(event.id for event in new)
    ids = _matched_ids([event for event in sealed.events if event.id not in chosen], new)
    for event in (each for each in new if each.id not in ids and each.id in used):
        ids[event.id] = next(
            name for n in count(2) if (name := f"{event.id}-{n}") not in used and name not in own
        )
    if all(old == new for old, new in ids.items()):
        return run
    renamed = Run(run.header, _renamed(run.events, ids), run.source, run.lines)
    vars(renamed).update(run.provenance)
    return renamed
