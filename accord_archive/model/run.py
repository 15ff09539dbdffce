"""A run: a header and its events, in order."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from typing import Any, TypeVar

from accord_archive.model.base import Basis, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import (
    Breach,
    Correction,
    Document,
    Item,
    Message,
    Signable,
    Topic,
    Unread,
)
from accord_archive.model.events.voting import Vote
from accord_archive.model.header import Evidence, Header, Role
from accord_archive.model.slips import Slip, corrected

E = TypeVar("E", bound=Event)
K = TypeVar("K")
V = TypeVar("V")

DAWN = datetime.min.replace(tzinfo=UTC)
DUSK = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Location:
    path: str
    line: int | None = None
    pointer: str | None = None

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place} ({self.pointer})" if self.pointer else place


def stable_id(prefix: str, *identity: str) -> str:
    """Returns a short id that depends on nothing but `identity`."""
    digest = sha256("\0".join(identity).encode(errors="replace")).hexdigest()
    return f"{prefix}-{digest[:12]}"


def grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    """Returns the values that go with each key, in order."""
    found: dict[K, list[V]] = {}
    for key, value in pairs:
        found.setdefault(key, []).append(value)
    return found


class Run:
    """One run of a protocol, as read from `source`."""

    def __init__(
        self, header: Header, events: Iterable[Event], source: str, lines: Sequence[int] | None = None
    ) -> None:
        """If `source` is itself a run log, `lines` gives the line of the header and of each event in it."""
        self.header = header
        self.events = list(events)
        self.source = source
        self.lines = lines
        self.from_documents = False
        """True if the source is documents that people can read, so that a reading may add to the run."""
        self.id_is_derived = False
        """True if nobody chose the id. The id of a sealed run with the same documents then replaces it."""
        self.commented: Sequence[str] = ()
        """The original text of each document that had HTML comments. Earlier releases sealed that text."""
        self.is_loose = False
        """True for Markdown that was only found in a given folder, and that nobody called a record."""
        self.draft: Run | None = None
        """A guess at an unchecked run's votes. It may raise questions, and is never judged."""
        self.faulted: Collection[int] | None = None
        """The lines of the signed steps that failed the check at sealing. None unless the run is sealed."""
        self.questions: list[tuple[Location, str]] = []
        """Guesses from prose, for a person to look at. They decide nothing, and are not in the run log."""
        self._by_kind: dict[type[Event], list[Any]] = {}
        self._by_id: dict[str, Event] = {}
        self._positions: dict[int, int] = {}
        for position, event in enumerate(self.events):
            if not event.id:
                event.__dict__["id"] = f"e{position + 1}"  # pydantic's __setattr__ is slow
            self._by_kind.setdefault(type(event), []).append(event)
            self._by_id.setdefault(event.id, event)
            self._positions[id(event)] = position
        self._indexes, self._logged = self._positions, self._by_kind
        self.steps = self.events
        """The events after corrections, each in the place of the one that it replaces. Rules use these."""
        self.slips: list[Slip] = []
        if Correction in self._by_kind:
            self._correct()

    def _correct(self) -> None:
        self.steps, self.slips, self._positions = corrected(self.events)
        self._by_id, self._by_kind = {event.id: event for event in reversed(self.steps)}, {}
        for event in self.steps:
            self._by_kind.setdefault(type(event), []).append(event)

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self.header, self.events, self.source, self.lines), self.provenance

    @property
    def provenance(self) -> dict[str, Any]:
        """The attributes that the source set, which are not stored in the run log."""
        names = ("from_documents", "id_is_derived", "commented", "is_loose", "draft", "questions")
        return {name: vars(self)[name] for name in names}

    @property
    def id(self) -> str:
        return self.header.id

    @property
    def protocol(self) -> str:
        return self.header.protocol

    @property
    def title(self) -> str:
        return shown(self.header.title) or self.id

    @cached_property
    def date(self) -> datetime | None:
        """When the run began, if anything says so."""
        times = (event.start or event.at for event in self.events)
        return self.header.date or next(filter(None, times), None)

    @cached_property
    def items(self) -> dict[str, list[Item]]:
        """The events that declare each item."""
        return grouped((item.item, item) for item in self.of(Item))

    @cached_property
    def turns_by_actor(self) -> dict[str, list[Message | Vote]]:
        """The messages and votes that have a text, by actor. An actor's messages come first."""
        turns: list[Message | Vote] = [*self.of(Message), *self.of(Vote)]
        return grouped((turn.actor, turn) for turn in turns if turn.text)

    @cached_property
    def signed_steps(self) -> list[Signable]:
        kinds = (events for kind, events in self._by_kind.items() if issubclass(kind, Signable))
        return sorted((each for events in kinds for each in events if each.signed), key=self.position)

    @property
    def is_unchecked(self) -> bool:
        """True if the run is only documents that nobody has read, so its protocol's rules cannot apply."""
        reader = self.header.reading
        is_unread = reader is not None and reader.built_in and reader.by is None
        return is_unread and all(isinstance(event, Document | Breach) for event in self.events)

    @property
    def uses_keys(self) -> bool:
        return bool(self.signed_steps) or self.header.must_be_signed

    def of(self, kind: type[E]) -> Sequence[E]:
        return self._by_kind.get(kind, ())

    def as_logged(self, kind: type[E]) -> Sequence[E]:
        """Returns the events of this kind, including those that a correction replaced or struck out."""
        return self._logged.get(kind, ())

    def first(self, kind: type[E]) -> E | None:
        return next(iter(self.of(kind)), None)

    def last(self, kind: type[E]) -> E | None:
        return next(reversed(self.of(kind)), None)

    def get(self, event_id: str | None, kind: type[E]) -> E | None:
        event = self._by_id.get(event_id or "")
        return event if isinstance(event, kind) else None

    def actors(self, *roles: Role) -> list[str]:
        return [actor.id for actor in self.header.actors if actor.role in roles]

    def records(self, evidence: Evidence) -> bool:
        return evidence in self.header.records

    def unread(self, *topics: Topic, item: str | None = None) -> Unread | None:
        """Returns the first `Unread` event that is about one of `topics` and may concern `item`."""
        about = (event for event in self.of(Unread) if event.about in topics)
        return next((event for event in about if item is None or event.only_item in (None, item)), None)

    def basis(self, event: Event) -> Basis:
        return event.basis or self.header.basis

    def position(self, event: Event) -> int:
        return self._positions[id(event)]

    def line(self, event: Event | None) -> int:
        """Returns the event's line in this run's own log, where the header is line 1."""
        return 1 if event is None else self._indexes[id(event)] + 2

    def at_line(self, line: int) -> Event | None:
        return self.events[line - 2] if 2 <= line < len(self.events) + 2 else None

    def locate(self, line: int) -> Location:
        """Returns the place in the source that a line of the run log came from."""
        if self.lines is not None and line <= len(self.lines):
            return Location(self.source, self.lines[line - 1])
        event = self.at_line(line)
        if event is None or event.source is None:
            return Location(self.source)
        return Location(shown(event.source.path) or self.source, event.source.line, event.source.pointer)

    def before(self, first: Event, second: Event) -> bool | None:
        """True if `first` happened before `second`, and None if the log cannot tell."""
        if first.window or second.window:
            (first_from, first_to), (second_from, second_to) = _bounds(first), _bounds(second)
            if first_to <= second_from:
                return True
            return False if second_to <= first_from else None
        by_line = self._positions[id(first)] < self._positions[id(second)]
        if first.at and second.at and first.at != second.at and (first.at < second.at) != by_line:
            return None
        return by_line

    def latest(self, events: Sequence[E], before: Event | None) -> E | None:
        """Returns the last of `events` above `before` in the log, or the very last without `before`."""
        limit = len(self.events) if before is None else self.position(before)
        return next((event for event in reversed(events) if self.position(event) < limit), None)


def _bounds(event: Event) -> tuple[datetime, datetime]:
    if event.window:
        return event.window.earliest or DAWN, event.window.latest or DUSK
    return event.at or DAWN, event.at or DUSK
