"""What pages say of a run, in one shape for every protocol. Each part points at its event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.run import Run

Stood = Literal["agreed", "reserved", "against", "abstained", "chose", "unclear"]
"""A member's position on the motion or the chosen option. It is "chose" if no option was chosen."""
Adoption = Literal["shown", "claimed"]
Status = Literal["stands", "reserved", "unconfirmed", "settled"]
"""What became of an objection, going by the objector's last word.

It "stands" if they are still against, is "reserved" if they agreed with a reservation, "unconfirmed" if they
have not answered since, and "settled" if they agreed.
"""


@dataclass(frozen=True)
class Position:
    actor: str
    stood: Stood
    event: Event
    earlier_version: int | None = None
    """The version that the member last answered on, if a later one was decided."""
    choice: Text | None = None
    """The option that the member voted for, where that says more than for or against."""


@dataclass(frozen=True)
class EarlierVote:
    name: str
    """The vote's name, such as "Round 1" or "Version 2"."""
    positions: Sequence[Position]


@dataclass(frozen=True)
class AnswerPart:
    heading: Text
    text: Text
    event: Event


@dataclass(frozen=True)
class ItemStory:
    item: str | None
    """The item's id, or None if the run as a whole is one question."""
    answer: Sequence[AnswerPart]
    positions: Sequence[Position] = ()
    """The members' positions. A member without one was not asked, or the record does not say."""
    title: Text | None = None
    gist: Sequence[Text] | None = None
    """A short form of the answer, in pieces. None means its first part; empty means only `result`."""
    result: str = ""
    """A sentence that says who decided it, by how many, and what was needed. It quotes no text."""
    absent: Sequence[str] = ()
    """The members who have no position."""
    voted_on: str | None = None
    """The name of the deciding round or version, if there were several."""
    earlier: Sequence[EarlierVote] = ()
    adoption: Adoption | None = None
    """For a council or a board that adopted something on this item, whether the evidence shows that."""


@dataclass(frozen=True, kw_only=True)
class Disagreement:
    """An objection, with what became of it."""

    event: Event
    """The event that holds the objector's words, or else the vote."""
    who: str | None
    item: str | None = None
    to: Text
    act: Sequence[Text] = ()
    """What the objector did, in pieces, since a label in it may be withheld."""
    words: Text | None = None
    is_own: bool = False
    """True if the words are the objector's own, and not somebody's account of them."""
    fate: str | None = None
    """What became of the objection, or None unless the record says so of this very objection."""
    why: Text | None = None
    """The reply that the record gives."""
    status: Status = "stands"
    more: Sequence["Disagreement"] = ()
    """The same member's other votes and words against the same item."""


def by_member(objections: Iterable[Disagreement]) -> list[Disagreement]:
    """Returns one entry for each member and item, led by the first of its least settled objections.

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
    """The number and the wording of each version of the text that was decided on."""
    blind_periods: Sequence[tuple[Event, Event]] = ()
    """The first and last event of each period in which the members were meant to work apart."""
    overtaken: str | None = None
    """Why the claimed outcome no longer holds, if it was true when it was made."""


def item_title(run: Run, item: str | None) -> Text:
    titles = [each.title for each in run.items.get(item or "", ()) if each.title]
    is_only = len(run.items) < 2
    return titles[-1] if titles else f"item {item}" if item and not is_only else "the resolution"


def option_label(run: Run, item: str | None, option: str) -> Text:
    """Returns the first label that the item gives an option, or else the option's id."""
    labels = (o.label for each in run.items.get(item or "", ()) for o in each.options if o.id == option)
    return next(filter(None, labels), option)


def option_named(run: Run, item: str | None, option: str) -> list[Text]:
    """Returns an option's name in pieces: its id, and its label if that says more."""
    label = option_label(run, item, option)
    return [option] if shown(label).casefold() == option.casefold() else [f"{option} (", label, ")"]
