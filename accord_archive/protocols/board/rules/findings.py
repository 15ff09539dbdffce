"""What a board's rules have in common."""

from accord_archive.model.events import Event
from accord_archive.model.events.common import Topic
from accord_archive.protocols.board.count import Count
from accord_archive.protocols.board.state import COUNT, Board, Decision
from accord_archive.rules.rule import Broken, Observations, Unsure, absent

UNCLEAR = "a vote is unreadable, or its stance is unclear; a stance for each option would settle it"


def by_count(
    board: Board, count: Count, message: str, at: Event, decision: Decision | None = None
) -> Broken | Unsure:
    """A breach that is only as sure as the count, and as the `decision` being meant for this item."""
    if decision and not decision.is_plain:
        return Unsure(f"it is unclear whether this claim is meant for item {count.item}", decision.event)
    see = {"the ballot": count.opened, "the outcome": decision.event if decision else None}
    breach = Broken(
        message,
        at,
        {label: event for label, event in see.items() if event is not at},
        inferred=board.is_inferred(count),
        unless_unread=(*COUNT, "version"),
        item=count.item,
    )
    return absent(board.run, "ballots", breach)


def unread_rule(board: Board, topic: Topic) -> Observations:
    if unread := board.unread_rule(topic):
        yield Unsure(unread.hint, unread, unread=True)
