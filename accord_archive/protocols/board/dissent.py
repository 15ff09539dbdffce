"""Who stood against a board's outcome, and their words."""

from accord_archive.model.events.common import Message
from accord_archive.model.events.drafting import Draft
from accord_archive.model.events.voting import Vote
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.board.state import Board, BoardDecision


def dissenters(decision: BoardDecision, count: Count) -> list[Vote]:
    """Returns the votes that went against the decision. On an approval, reservations count too."""
    votes = [vote for vote in count.valid if not vote.alternative and not count.abstains(vote)]
    if decision.said == "approved":
        return [vote for vote in votes if count.stance_of(vote.choice) in ("against", "reserved")]
    if decision.said == "rejected":
        return [vote for vote in votes if count.is_in_favour(vote)]
    return [vote for vote in votes if decision.said == "resolved" and not decision.supports(vote)]


def words_of(board: Board, count: Count, vote: Vote) -> Vote | Message | Draft | None:
    """Returns the event that holds a member's words on a ballot: the vote, a message or a draft."""
    if vote.text:
        return vote
    is_only = len(board.by_item) == 1 and len(board.counts) == 1
    turns = (
        turn
        for turn, number in reversed(board.papers.turns)
        if turn.actor == vote.actor and turn.text and not turn.failed
        if is_only or (number is not None and number == count.paper.round)
    )
    drafts = (each for each in reversed(board.run.of(Draft)) if is_only and each.actor == vote.actor)
    return next(turns, None) or next(drafts, None)
