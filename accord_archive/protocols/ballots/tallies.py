"""Compares a stated tally with the votes that were cast before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from accord_archive.model.events.voting import Tally, Vote
from accord_archive.model.stances import Stance, is_abstention, is_no_answer
from accord_archive.protocols.ballots.count import Count
from accord_archive.text.display import in_figures, names

_GROUPINGS: tuple[dict[Stance | None, str], ...] = (
    {},
    {"for": "for", "reserved": "reserved", "against": "against"},
    {"for": "for", "reserved": "for", "against": "against"},
)
"""A tally may count by option, by stance, or by side."""


def stated_total(tally: Tally) -> int:
    return sum(tally.counts.values() if tally.counts is not None else tally.ranks or ())


def as_stated(tally: Tally) -> str:
    figures = in_figures(tally.counts) if tally.counts is not None else "-".join(map(str, tally.ranks or ()))
    details = [f"{option} by {names(actors)}" for option, actors in (tally.voters or {}).items()]
    details += [] if tally.abstentions is None else [f"{tally.abstentions} abstaining"]
    return f"{figures} ({'; '.join(details)})" if details else figures


def _has_ranks(ranks: Sequence[int], counted: Sequence[int], abstentions: int) -> bool:
    """True if a bare count such as 4-2 fits.

    It may leave out abstentions, or give only the winner's votes.
    """
    stated = sorted(filter(None, ranks), reverse=True)
    ways = (sorted(filter(None, numbers), reverse=True) for numbers in (counted, [*counted, abstentions]))
    return any(stated == way or (len(ranks) == 1 and stated == way[:1]) for way in ways)


def _figures_of(count: Count, tally: Tally) -> dict[str, int]:
    """Returns the tally's figures for options, without those for abstentions and for silent members."""
    stated = {key: number for key, number in (tally.counts or {}).items() if not is_abstention(key)}
    known = {*count.question.options, *map(count.choice_of, (*count.valid, *(v for v, _ in count.invalid)))}
    others = [
        key for key in stated if count.question.option_named(key) not in known and not count.stance_of(key)
    ]
    silent = len(count.silent)
    if (
        silent
        and sum(stated[key] for key in others) == silent
        and (len(others) == 1 or all(map(is_no_answer, others)))
    ):
        return {key: number for key, number in stated.items() if key not in others}
    return stated


def is_tally_of(count: Count, tally: Tally, votes: Sequence[Vote]) -> bool:
    """True if `tally` counts just these votes. It may leave options out."""
    stated, abstaining = _figures_of(count, tally), sum(map(count.abstains, votes))
    said = [number for key, number in (tally.counts or {}).items() if is_abstention(key)]
    if (sum(said) if said else tally.abstentions) not in (None, abstaining):
        return False
    for grouping in _GROUPINGS[: 3 if count.papers.has_motions else 1]:
        words = {*stated, *(tally.voters or ()), *(vote.choice for vote in votes if vote.choice)}
        group = {w: grouping.get(count.stance_of(w), count.question.option_named(w)) for w in words}
        chosen = [(vote.actor, group.get(vote.choice or "")) for vote in votes if not count.abstains(vote)]
        counted = Counter(option for _, option in chosen)
        unnamed = counted.pop(None, 0)  # an invalid vote may name no option, and be counted for any
        named = ((actor, group[word]) for word, actors in (tally.voters or {}).items() for actor in actors)
        if not all(each in chosen or (each[0], None) in chosen for each in named):
            continue
        excess = [number - counted[group[word]] for word, number in stated.items()]
        # A tally that tells two options of one side apart is held to each.
        is_told_apart = len({group[word] for word in stated}) < len(stated)
        if tally.counts is None:
            if _has_ranks(tally.ranks or (), [*counted.values(), *[1] * unnamed], abstaining):
                return True
        elif not is_told_apart and min(excess, default=0) >= 0 and sum(excess) == unnamed:
            return True
    return False


def is_true(count: Count, tally: Tally) -> bool:
    """True if `tally` counts the valid votes that were cast before it."""
    then = count.at(tally)
    return is_tally_of(then, tally, then.valid)


def cumulative_votes(count: Count) -> Iterator[list[Vote]]:
    """Yields the ballot's valid votes, and then running totals that add each earlier ballot's votes."""
    votes, each = list[Vote](), count
    while True:
        votes = [*each.valid, *filter(each.abstains, each.made_up), *votes]
        yield votes
        if each.paper.earlier is None:
            return
        each = Count(count.papers, each.paper.earlier, count.moment)


def matching_votes(count: Count, tally: Tally) -> Sequence[Vote] | None:
    """Returns the votes that a board's tally rightly counts, or None. `count` is as of that tally."""
    own = set(map(id, count.cast))
    of_this_ballot = (count.valid, count.without_stale, [vote for vote in count.valid if id(vote) in own])
    for votes in chain(of_this_ballot, cumulative_votes(count)):
        if (votes or not count.valid) and is_tally_of(count, tally, votes):
            return votes
    return None
