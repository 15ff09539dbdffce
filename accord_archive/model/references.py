"""The actors and the other events that an event names."""

from collections.abc import Iterator
from functools import cache

from accord_archive.model.base import ActorId, EventId, leaves
from accord_archive.model.events import Event


@cache
def _fields(kind: type[Event]) -> tuple[tuple[str, ...], ...]:
    annotations = {name: f.rebuild_annotation() for name, f in kind.model_fields.items() if name != "id"}
    return tuple(
        tuple(n for n, a in annotations.items() if alias in leaves(a)) for alias in (ActorId, EventId)
    )


def actors_in(event: Event) -> list[str]:
    found: list[str] = []
    for name in _fields(type(event))[0]:
        value = event.__dict__[name]
        if isinstance(value, str):
            found.append(value)
        elif value and name == "voters":
            found += (actor for actors in value.values() for actor in actors)
        elif value:
            # Of a roster's `readers` this takes only the authors. A rule of the accord judges the readers.
            found += value
    return found


def references_in(event: Event) -> Iterator[str]:
    return filter(None, map(event.__dict__.get, _fields(type(event))[1]))
