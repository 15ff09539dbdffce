"""What a board claims, and what its votes give."""

from collections.abc import Iterable

from accord_archive.model.events.common import Claim
from accord_archive.model.events.drafting import Version
from accord_archive.protocols.board.count import Count
from accord_archive.protocols.board.state import COUNT, Board, Decision
from accord_archive.protocols.board.threshold import is_quorate, leader, standing_of
from accord_archive.rules.counting import count as by_option
from accord_archive.rules.results import ItemOutcome, Outcome

_WEAKEST_FIRST = ("in-progress", "unresolved", "rejected", "unknown", "resolved", "approved")


def _weakest(outcomes: Iterable[str]) -> str:
    """A board with several items has agreed only if it has agreed on each."""
    return min(outcomes, key=_WEAKEST_FIRST.index, default="in-progress")


def is_reopened(board: Board, decision: Decision) -> bool:
    """Whether a new ballot or version followed it. That leaves it true of its own time."""
    run, counts, version = board.run, board.by_item.get(decision.item, []), board.run.last(Version)
    revised = (
        version and len(board.by_item) == 1 and run.records("order") and run.before(decision.event, version)
    )
    return bool(revised or (counts and decision.count is not counts[-1]))


def _by_the_votes(board: Board, decision: Decision, count: Count) -> str:
    quorate, standing = is_quorate(board, count), standing_of(board, decision, count)
    if len(count.answered) < len(count.members) and board.unread_rule("quorum"):
        return "unknown"
    if count.is_void or quorate is False or (decision.said == "unresolved" and not standing.carried):
        return "unresolved"
    if quorate is None or standing.carried is None or decision.said == "unknown" or decision.is_outvoted:
        return "unknown"
    if standing.carried:
        return decision.said if decision.adopts else "unknown"
    if standing.is_choice:
        return "unknown" if leader(count) not in (None, decision.option) else "unresolved"
    could_still = len(count.members) - standing.in_favour - standing.against
    return "unresolved" if decision.adopts and standing.could_carry_with(could_still) else "rejected"


def recomputed(board: Board, decision: Decision) -> str:
    run = board.run
    if is_reopened(board, decision):
        return "in-progress"
    if decision.count is None or decision.by_user or not run.records("ballots"):
        return "unknown"
    return (
        "unknown"
        if run.unread(*COUNT, "version", item=decision.item)
        else _by_the_votes(board, decision, decision.count)
    )


def _claimed(board: Board, undecided: list[str]) -> str:
    claim = board.run.last(Claim)
    by_item = _weakest([*(decision.said for decision in board.decisions), *undecided])
    if claim is None or claim.outcome == "resolved" or (claim.outcome, by_item) == ("approved", "resolved"):
        return "resolved" if claim and by_item == "unknown" else by_item
    return claim.outcome if claim.outcome in _WEAKEST_FIRST else "unresolved"


def outcome(board: Board) -> Outcome:
    run, decided = board.run, board.decided
    undecided = [
        "unknown" if run.unread("resolution", "claim", item=item) else "in-progress"
        for item in board.items
        if item not in decided
    ]
    claimed = _claimed(board, undecided)
    found = _weakest([*(recomputed(board, decision) for decision in board.decisions), *undecided])
    items = (
        ItemOutcome(
            item, None if run.unread(*COUNT, item=item) else leader(last), dict(by_option(last.valid))
        )
        for item, (*_, last) in board.by_item.items()
    )
    return Outcome(claimed, "in-progress" if claimed == "in-progress" else found, items=tuple(items))
