"""What pages say of a run, in one shape for every protocol. Each part points at its event."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from accord_archive.model.base import Text
from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.run import Run

Stood = Literal["agreed", "reserved", "against", "abstained"]


@dataclass(frozen=True)
class Position:
    actor: str
    stood: Stood
    """With "reserved" it agreed, but with reservations."""
    event: Event


@dataclass(frozen=True)
class AnswerPart:
    heading: Text
    text: Text
    event: Event


@dataclass(frozen=True)
class ItemStory:
    item: str | None
    """None where the run as a whole is one question."""
    answer: Sequence[AnswerPart]
    positions: Sequence[Position] = ()
    """Whoever has none was not asked, or the record does not say."""


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """An objection, with its fate."""

    event: Event
    who: str | None
    to: Text
    words: Text | None
    fate: str
    why: Text | None = None
    stands: bool = True


@dataclass(frozen=True)
class Correction:
    event: Event
    what: Sequence[Text]
    """One sentence, in pieces, since a title in it may be withheld."""
    how: str


@dataclass(frozen=True)
class Story:
    items: Sequence[ItemStory] = ()
    objections: Sequence[Disagreement] = ()
    corrections: Sequence[Correction] = ()
    revisit_triggers: Sequence[Disagreement] = ()
    versions: Sequence[tuple[int, Text]] = ()
    """Of the text that was decided on, by number."""
    blind_periods: Sequence[tuple[Event, Event]] = ()
    """From when to when the participants were meant to work apart."""


def item_title(run: Run, item: str | None) -> Text:
    titles = [each.title for each in run.of(Item) if each.item == item and each.title]
    return titles[-1] if titles else f"item {item}" if item else "the resolution"


def still_objecting(objections: Sequence[Disagreement]) -> dict[str, Position]:
    return {
        each.who: Position(each.who, "against", each.event) for each in objections if each.who and each.stands
    }
