"""Who stood against a board's outcome, and their words."""

from collections.abc import Iterator
from itertools import chain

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
    if len(board.by_item) != 1 or len(board.counts) != 1:
        return None if count.paper.round is None else board.last_words.get((vote.actor, count.paper.round))
    turns = (turn for turn, _ in reversed(board.papers.turns) if turn.text and not turn.failed)
    said: Iterator[Message | Draft] = chain(turns, reversed(board.run.of(Draft)))
    return next((each for each in said if each.actor == vote.actor), None)
