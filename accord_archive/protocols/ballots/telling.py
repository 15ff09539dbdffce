"""Tells how a ballot went, for the story of a board or a council."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from accord_archive.model.base import Text
from accord_archive.model.events.voting import Vote
from accord_archive.model.story import EarlierVote, Position, Stood
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.papers import Paper

_SIDES: dict[str | None, Stood] = {"for": "agreed", "reserved": "reserved", "against": "against"}
_NEEDED = {
    "majority": "a majority {was} needed",
    "unanimous": "all {were} needed",
    "plurality": "the most votes win",
    "no-block": "one vote against is enough to stop it",
}


def stood_on(count: Count, vote: Vote, chosen: str | None) -> Stood:
    if count.abstains(vote):
        return "abstained"
    if count.is_motion:
        return "unclear" if vote.alternative else _SIDES.get(count.stance_of(vote.choice), "unclear")
    if chosen is None:
        return "chose"
    if count.choice_of(vote) == chosen:
        return "agreed"
    return "reserved" if vote.alternative == chosen else "against"


def _label(count: Count, vote: Vote) -> Text | None:
    option = count.question.options.get(count.choice_of(vote) or "")
    return (option and option.label) or count.choice_of(vote)


def positions_on(count: Count, chosen: str | None) -> Iterator[Position]:
    """On a motion, each member is for or against the motion. On a choice, it is for or against `chosen`."""
    for vote in count.valid:
        stood = stood_on(count, vote, chosen)
        if stood in ("agreed", "reserved") and (vote.actor in count.in_doubt or count.wording.predates(vote)):
            stood = "unclear"  # the count does not rely on it either
        is_stale = stood in ("agreed", "reserved") and count.wording.is_stale(vote)
        earlier = (count.wording.version_of(vote) or 0) if is_stale else None
        choice = _label(count, vote) if stood == "unclear" or not count.is_motion else None
        yield Position(vote.actor, stood, vote, earlier, choice)
    for vote in (*count.unreadable, *(each for each, _ in count.invalid)):
        yield Position(vote.actor, "unclear", vote, choice=_label(count, vote))


def names_of(counts: Sequence[Count]) -> dict[Paper, str]:
    """Returns a name such as "Round 2" for each of an item's ballots, which sets it apart from the others."""
    rounds = [each.paper.round for each in counts]
    is_by_round = None not in rounds and len(set(rounds)) == len(rounds)
    return {
        each.paper: f"Round {each.paper.round}" if is_by_round else f"Vote {number}"
        for number, each in enumerate(counts, 1)
    }


def name_of(count: Count, counts: Sequence[Count]) -> str | None:
    """Returns the name of the deciding ballot or, if it is the only one, of its version."""
    if len(counts) < 2:
        is_named = len(count.papers.versions) > 1 and count.wording.is_sure
        return f"Version {count.wording.adopted}" if is_named else None
    return names_of(counts)[count.paper]


def earlier_votes(count: Count, counts: Sequence[Count], chosen: str | None) -> list[EarlierVote]:
    """Returns the ballots before `count` or, where one ballot ran over several versions, those versions."""
    before = counts[: [each.paper for each in counts].index(count.paper)]
    found, names = [], names_of(counts)
    for each in before:
        then = each.at(each.cast[-1]) if each.cast else each
        found.append(EarlierVote(names[each.paper], list(positions_on(then, chosen))))
    by_version: dict[int, dict[str, Position]] = {}
    for vote in () if before else (*count.overtaken, *count.valid):
        if count.wording.is_stale(vote) and (number := count.wording.version_of(vote)):
            choice = None if count.is_motion else _label(count, vote)
            position = Position(vote.actor, stood_on(count, vote, chosen), vote, choice=choice)
            by_version.setdefault(number, {})[vote.actor] = position
    return found or [EarlierVote(f"Version {n}", list(own.values())) for n, own in sorted(by_version.items())]


def _needed(count: Count, base: int, *, is_over: bool) -> str:
    rule, (was, were) = count.charter.passes, ("was", "were") if is_over else ("is", "are")
    if count.has_unapplied_rule:
        return "the record's own rule for passing was not applied"
    if rule is None:
        if count.may_need_no_vote and count.charter.asks_of_individuals:
            return f"no number of approvals {was} needed"
        return "no rule for passing is on record" if count.is_motion else _NEEDED["plurality"]
    if rule in _NEEDED:
        return _NEEDED[str(rule)].format(was=was, were=were)
    number = rule if isinstance(rule, int) else ceil(base * Fraction(rule))
    return f"{number} {was if number == 1 else were} needed"


def result_of(count: Count, said: str | None, chosen: str | None, *, is_borne_out: bool) -> str:
    """Returns a sentence with the reported result, how many were for it, and how many were needed."""
    if not count.is_motion and chosen is None:
        voted = f"{len(count.valid)} of {len(count.members)} members voted"
        return f"No option was chosen; {voted}." if said else f"So far {voted}."
    standing = count.standing(None if count.is_motion else chosen)
    stopped = f"; {standing.stopped[0]}" if standing.stopped else ""
    needed = f"{_needed(count, standing.base, is_over=bool(said))}{stopped}."
    verb = {"resolved": "chosen", "unresolved": "undecided", "unknown": None}.get(said or "", said)
    # Where anybody may vote, the number of members says nothing.
    has_no_fixed_members = count.charter.members == "any" or not count.members
    has_no_fixed_members |= count.papers.run.header.rules_unknown and not count.are_members_named
    if has_no_fixed_members or standing.base == 0:
        figures = f"{standing.in_favour} for and {standing.against} against"
    elif is_borne_out and verb in ("approved", "chosen"):
        return f"{verb.capitalize()} by {standing.in_favour} of {standing.base}, and {needed}"
    else:
        figures = f"{standing.in_favour} of {standing.base} for it"
    if verb is None:
        return f"{'It' if said else 'So far it'} has {figures}, and {needed}"
    opening = verb.capitalize() if is_borne_out else f"Reported as {verb}"
    return f"{opening}, with {figures}, and {needed}"
