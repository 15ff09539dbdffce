"""The ways in which a board may state a count."""

from collections.abc import Iterator, Sequence

from accord_archive.model.events.voting import Tally, Vote
from accord_archive.model.stances import Stance, is_abstention
from accord_archive.protocols.board.count import Count, abstains
from accord_archive.protocols.board.state import Board
from accord_archive.protocols.board.versions import approvals
from accord_archive.rules.counting import is_count_of

_GROUPINGS: tuple[dict[Stance | None, str], ...] = (
    {},
    {"for": "for", "reserved": "reserved", "against": "against"},
    {"for": "for", "reserved": "for", "against": "against"},
)
"""By option, by stance, and by side."""


def is_tally_of(count: Count, tally: Tally, votes: Sequence[Vote]) -> bool:
    stated = {key: n for key, n in (tally.counts or {}).items() if not is_abstention(key)}
    abstaining = [n for key, n in (tally.counts or {}).items() if key not in stated]
    # It may also say, in any word, how many gave no vote.
    chosen, silent = {vote.option for vote in count.cast}, len(set(count.members) - count.answered)
    unvoted = [
        key for key, n in stated.items() if n == silent > 0 and key not in chosen and not count.stance_of(key)
    ]
    if unvoted and unvoted[0] not in count.offered:
        del stated[unvoted[0]]
    for grouping in _GROUPINGS:
        options = (*stated, *(tally.voters or ()), *(vote.option for vote in votes if vote.option))
        group = {option: grouping.get(count.stance_of(option), option) for option in options}
        counts = {group[option]: n for option, n in stated.items()}
        regrouped = Tally(
            counts=None if tally.counts is None else counts,
            ranks=tally.ranks,
            abstentions=sum(abstaining) if abstaining else tally.abstentions,
            voters={group[option]: actors for option, actors in (tally.voters or {}).items()},
        )
        cast = [
            Vote(actor=vote.actor, abstains=True)
            if abstains(vote)
            else Vote(actor=vote.actor, option=group.get(vote.option or ""))
            for vote in votes
        ]
        # A tally that tells two options of one side apart is held to each.
        if len(counts) == len(stated) and is_count_of(regrouped, cast):
            return True
    return False


def without_stale(board: Board, count: Count) -> list[Vote]:
    adopting = (each for each in board.deciding if each.count is count and each.adopts)
    stale = {id(vote) for decision in adopting for vote, _ in approvals(board, decision).stale}
    return [vote for vote in count.valid if id(vote) not in stale]


def sums_up_to(board: Board, count: Count) -> Iterator[list[Vote]]:
    """The ballot's valid votes; then with those of the one before it, and so on."""
    counts, votes = board.by_item[count.item], list[Vote]()
    for each in reversed(counts[: counts.index(count) + 1]):
        votes = [*each.valid, *filter(abstains, each.made_up), *votes]
        yield votes


def lawful_reading(board: Board, count: Count, tally: Tally) -> Sequence[Vote] | None:
    """The votes that a tally rightly counts, if it does."""
    run, real = board.run, set(map(id, (*count.valid, *count.overtaken)))
    so_far = [
        v
        for v in count.cast
        if id(v) in real and run.records("order") and run.position(v) < run.position(tally)
    ]
    candidates = (
        count.valid,
        without_stale(board, count),
        [vote for vote in count.cast if id(vote) in real and vote not in count.overtaken],  # of a rerun alone
        list({vote.actor: vote for vote in so_far}.values()),
        *sums_up_to(board, count),
    )
    fitting = (
        votes for votes in candidates if (votes or not count.valid) and is_tally_of(count, tally, votes)
    )
    return next(fitting, None)
