"""Applies a log's corrections. A corrected event stays in the log, but rules no longer see it."""

from collections.abc import Sequence
from typing import NamedTuple

from accord_archive.model.events import Event
from accord_archive.model.events.common import Correction, Cut, Unread

NOT_CORRECTABLE = (Correction, Cut, Unread)


class Slip(NamedTuple):
    correction: Correction
    old: Event
    new: Event | None
    """The replacement, or None if the step was struck out."""

    @property
    def changed(self) -> list[str]:
        """The fields in which the replacement differs from the old event."""
        new = vars(self.new) if self.new else {}
        return [name for name, value in vars(self.old).items() if new and new.get(name) != value]


def can_be_corrected(event: Event) -> bool:
    """True unless the event is about the log itself, or is signed.

    Only its actor can take back a signed step, by signing another.
    """
    return not (isinstance(event, NOT_CORRECTABLE) or event.type == "breach" or vars(event).get("signed"))


def corrected(events: Sequence[Event]) -> tuple[list[Event], list[Slip], dict[int, int]]:
    """Returns the events after corrections, the corrections applied, and each event's position by `id()`."""
    standing: dict[int, Event] = {}
    places: dict[int, int] = {}
    by_id: dict[str, Event] = {}
    slips = []
    for index, (event, following) in enumerate(zip(events, [*events[1:], None], strict=True)):
        standing[places.setdefault(id(event), index)] = event
        by_id.setdefault(event.id, event)
        if isinstance(event, Correction) and (old := by_id.get(event.of)) and can_be_corrected(old):
            new = following if following and (following.id, following.type) == (old.id, old.type) else None
            del standing[places[id(old)]], by_id[old.id]
            places |= {id(new): places[id(old)]} if new else {}
            slips.append(Slip(event, old, new))
    return [standing[place] for place in sorted(standing)], slips, places
