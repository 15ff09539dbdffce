"""What pages say of a run, in one shape for every protocol. Each part points at its event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.run import Run

Stood = Literal["agreed", "reserved", "against", "abstained", "chose", "unclear"]
"""Towards the motion, or the option that was chosen. With "chose", no option was."""
Status = Literal["stands", "reserved", "unconfirmed", "settled"]
"""By the objector's last word: against; for, with a reservation; none since the ruling; or for."""


@dataclass(frozen=True)
class Position:
    actor: str
    stood: Stood
    """With "reserved" it agreed, but with reservations."""
    event: Event
    earlier_version: int | None = None
    """Its last word was on this version, and the answer is a later one."""
    choice: Text | None = None
    """What it voted for, where that is more than for or against."""


@dataclass(frozen=True)
class EarlierVote:
    name: str
    """Such as "Round 1" or "Version 2"."""
    positions: Sequence[Position]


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
    title: Text | None = None
    gist: Sequence[Text] | None = None
    """The answer in pieces, where that is not just its first part. With none, `result` is all there is."""
    result: str = ""
    """A sentence that says who decided it, by how many, and what was needed. It quotes no text."""
    absent: Sequence[str] = ()
    """The members who have no position."""
    voted_on: str | None = None
    """The name of the deciding round or version, if there were several."""
    earlier: Sequence[EarlierVote] = ()


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """An objection, with what became of it."""

    event: Event
    """The one that holds its words, or else the vote."""
    who: str | None
    item: str | None = None
    to: Text
    act: Sequence[Text] = ()
    """What the objector did, in pieces, since a label in it may be withheld."""
    words: Text | None = None
    is_own: bool = False
    """The words are the objector's own, and not an account of them."""
    fate: str | None = None
    """None unless the record ties one to this very objection."""
    why: Text | None = None
    """The reply that the record gives."""
    status: Status = "stands"
    more: Sequence["Disagreement"] = ()
    """The same member's other votes and words against the same item."""


def by_member(objections: Iterable[Disagreement]) -> list[Disagreement]:
    """Makes one entry of all that a member said against an item. The first of the least settled leads it.

    No text is compared, so an erasure cannot change which entries there are.
    """
    groups: dict[tuple[str | None, str | None], list[Disagreement]] = {}
    for each in objections:
        groups.setdefault((each.who, each.item), []).append(each)
    ranked = (sorted(own, key=lambda each: get_args(Status).index(each.status)) for own in groups.values())
    return [replace(first, more=rest) for first, *rest in ranked]


@dataclass(frozen=True)
class Remedy:
    event: Event
    what: Sequence[Text]
    """One sentence, in pieces, since a title in it may be withheld."""
    how: str


@dataclass(frozen=True)
class Story:
    items: Sequence[ItemStory] = ()
    objections: Sequence[Disagreement] = ()
    corrections: Sequence[Remedy] = ()
    revisit_triggers: Sequence[tuple[Event, Text]] = ()
    versions: Sequence[tuple[int, Text]] = ()
    """Of the text that was decided on, by number."""
    blind_periods: Sequence[tuple[Event, Event]] = ()
    """From when to when the participants were meant to work apart."""
    overtaken: str | None = None
    """Why the claimed outcome no longer holds, if it was true when it was made."""


def item_title(run: Run, item: str | None) -> Text:
    titles = [each.title for each in run.items.get(item or "", ()) if each.title]
    is_only = len(run.items) < 2
    return titles[-1] if titles else f"item {item}" if item and not is_only else "the resolution"


def option_named(run: Run, item: str | None, option: str) -> list[Text]:
    """Its id, and its label if that says more."""
    labels = (o.label for each in run.items.get(item or "", ()) for o in each.options if o.id == option)
    label = next(filter(None, labels), option)
    return [option] if shown(label).casefold() == option.casefold() else [f"{option} (", label, ")"]
