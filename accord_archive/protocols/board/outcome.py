"""What a board claims, and what its votes give."""

from collections.abc import Iterable

from accord_archive.model.events.common import Claim
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Resolution
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.board.state import COUNT, Board, BoardDecision
from accord_archive.rules.results import FAILURES, Outcome

_WEAKEST_FIRST = ("in-progress", "unresolved", "rejected", "unknown", "resolved", "approved")


def _weakest(outcomes: Iterable[str]) -> str:
    """Returns the weakest outcome, since a board has agreed only if it agreed on every item."""
    return min(outcomes, key=_WEAKEST_FIRST.index, default="in-progress")


def is_reopened(board: Board, decision: BoardDecision) -> bool:
    """True if the decision was followed by a new ballot or wording, or by votes that change the result.

    That leaves it true, or false, of its own time.
    """
    run, event, then, version = board.run, decision.event, decision.count, board.run.last(Version)
    if version and len(board.by_item) == 1 and run.records("order") and run.before(event, version):
        return True
    if then is None or then.paper.later:
        return then is not None
    if any(board.papers.precedes(each, event) is False for each in then.question.rewordings):
        return True
    if len(then.cast) == len(then.paper.cast) or not decision.is_by_vote:
        return False
    now = then.at(None, then.wording.adopted)
    return now.outcome != then.outcome or (not now.is_motion and now.winner != then.winner)


def _by_the_votes(board: Board, decision: BoardDecision, count: Count) -> str:
    standing, outcome = decision.standing(count), count.outcome
    if count.silent and board.unread_rule("quorum"):
        return "unknown"
    if outcome == "unresolved" or (decision.said == "unresolved" and not standing.carried):
        return "unresolved"
    if outcome == "rejected" and decision.adopts:
        could_still = standing.could_carry_with(len(count.members) - standing.in_favour - standing.against)
        return "unknown" if standing.may_have_carried else "unresolved" if could_still else "rejected"
    is_the_winner = outcome != "resolved" or count.winner == decision.option
    return outcome if outcome == decision.said and is_the_winner and not decision.is_outvoted else "unknown"


def is_by_authority(board: Board, decision: BoardDecision) -> bool:
    """True if the decision was made by an actor in the charter's `decides`, by name and with a reason."""
    event = decision.event
    return isinstance(event, Resolution) and event.actor in board.charter.decides and event.reason is not None


def recomputed(board: Board, decision: BoardDecision) -> str:
    run = board.run
    if is_reopened(board, decision):
        return "in-progress"
    if is_by_authority(board, decision):
        return decision.said if decision.count and decision.count.has_required_answers else "unknown"
    if decision.count is None or not decision.is_by_vote or board.has_unknown_rules:
        return "unknown"
    if not run.records("ballots") or run.unread(*COUNT, "version", item=decision.item):
        return "unknown"
    return _by_the_votes(board, decision, decision.count)


def why_no_agreement(board: Board) -> str | None:
    """Returns why a chosen word may not be a go-ahead: it is no declared option, or it takes a side."""
    for each in (each for each in board.decisions if each.said == "resolved" and each.count):
        if each.count and (each.option not in each.count.alternatives or each.count.stance_of(each.option)):
            return (
                f'item {each.item} chose "{each.option}", and nothing says that this is a go-ahead. '
                "Declare the item's options, or the word's side under `words` in the charter"
            )
    return None


def _claimed(board: Board, undecided: list[str]) -> str:
    claim = board.run.last(Claim)
    by_item = _weakest([*(decision.said for decision in board.decisions), *undecided])
    if claim is None or claim.outcome == "resolved" or (claim.outcome, by_item) == ("approved", "resolved"):
        return "resolved" if claim and by_item == "unknown" else by_item
    return claim.outcome if claim.outcome in _WEAKEST_FIRST else "unresolved"


def is_shown_adopted(board: Board, decision: BoardDecision) -> bool:
    """True if the decision adopts something, and the evidence that the run requires bears that out."""
    return decision.adopts and recomputed(board, decision) == decision.said and not board.lacks_signatures


def outcome(board: Board) -> Outcome:
    run, decided = board.run, board.decided
    undecided = [
        "unknown" if run.unread("resolution", "claim", item=item) else "in-progress"
        for item in board.items
        if item not in decided
    ]
    claimed = _claimed(board, undecided)
    found = _weakest([*(recomputed(board, decision) for decision in board.decisions), *undecided])
    # One item's honest failure must not vouch for what the others adopted.
    adopting = (each for each in board.decisions if each.adopts)
    if claimed == found and found in FAILURES and not all(is_shown_adopted(board, each) for each in adopting):
        found = "unknown"
    items = (
        last.as_reported(is_all_read=not run.unread(*COUNT, item=item))
        for item, (*_, last) in board.by_item.items()
    )
    return Outcome(
        claimed, "in-progress" if claimed == "in-progress" else found, items=tuple(items), revision=3
    )
