"""What a board's rules have in common."""

from collections.abc import Callable
from functools import wraps

from accord_archive.model.events import Event
from accord_archive.model.events.common import Topic
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.board.state import COUNT, Board, BoardDecision
from accord_archive.rules.rule import Broken, Observations, Unsure, absent
from accord_archive.text.display import names

Check = Callable[[Board], Observations]

UNDER_KNOWN_RULES: list[Check] = []
"""The checks whose findings become notes where the header says that the group's rules are unknown."""


def under_known_rules(check: Check) -> Check:
    UNDER_KNOWN_RULES.append(check)

    @wraps(check)
    def guarded(board: Board) -> Observations:
        doubt = Unsure("the group's rules are unknown; give them as a charter")
        return iter([doubt]) if board.has_unknown_rules else check(board)

    return guarded


def by_count(count: Count, message: str, at: Event, decision: BoardDecision | None = None) -> Broken | Unsure:
    """Returns a breach that rests on `count`, or a doubt if `decision` may be about another item."""
    if decision and not decision.is_plain:
        return Unsure(f"it is unclear whether this claim is meant for item {count.item}", decision.event)
    see = {"the ballot": count.opened, "the outcome": decision.event if decision else None}
    return Broken(
        message,
        at,
        {label: event for label, event in see.items() if event is not at},
        inferred=count.is_inferred,
        unless_unread=(*COUNT, "version"),
        item=count.item,
    )


def if_ballots_recorded(board: Board, seen: Broken | Unsure) -> Broken | Unsure:
    """Returns `seen`, but turns a breach into a doubt if the source does not keep every vote."""
    return absent(board.run, "ballots", seen) if isinstance(seen, Broken) else seen


def why_unheard(count: Count) -> Unsure:
    message, gap = (
        f"the source does not show that {names(count.unheard)} answered",
        count.unread_answer(count.unheard[0]),
    )
    return Unsure(
        f"{message}: {gap.hint}" if gap and gap.about == "answer" else message, count.opened, unread=True
    )


def unread_rule(board: Board, topic: Topic) -> Observations:
    if unread := board.unread_rule(topic):
        yield Unsure(unread.hint, unread, unread=True)
