"""Rules about what was resolved, and what was said of the vote."""

from accord_archive.model.charter import pass_in_words
from accord_archive.model.events.common import Claim, Unread
from accord_archive.model.events.voting import Consensus, Resolution
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.findings import why_unclear
from accord_archive.protocols.ballots.unanimity import unanimity_in
from accord_archive.protocols.council.rules.findings import by_count
from accord_archive.protocols.council.state import COUNT, Council, adopted_by
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    absent,
    breaches_in,
    lacks,
    not_applicable,
    rule,
)
from accord_archive.text.display import in_figures, names


def _check_against_votes(item: str, resolution: Resolution, count: Count) -> Observations:
    standing = count.standing(count.winner)
    see = {"the ballot": count.opened}
    if count.paper.ballot.void:
        yield by_count(count, f"item {item} was resolved, but its last ballot is void", resolution, see)
    elif not count.is_decisive:
        yield why_unclear(count)
    elif count.winner is None:
        tie = by_count(
            count,
            f"item {item} was resolved, but its last ballot has no winner: {in_figures(count.tally)}",
            resolution,
            see,
            ("threshold",),
        )
        yield absent(count.papers.run, "ballots", tie)
    elif resolution.option is None:
        yield Unsure(
            "it is unclear which option was adopted; its exact id would settle it", resolution, unread=True
        )
    elif adopted_by(resolution, count) != count.winner:
        yield by_count(
            count,
            f"item {item} adopts {resolution.option}, but {count.winner} won: {in_figures(count.tally)}",
            resolution,
            see,
            ("threshold",),
        )
    elif standing.carried is False:
        needed = pass_in_words(standing.rules[0], standing.base, count.charter.of)
        message = f"item {item} adopts {count.winner} with {in_figures(count.tally)}; it needs {needed}"
        stale = f"item {item} adopts {count.winner} by votes on another wording"
        yield by_count(count, message if standing.in_favour > standing.against else stale, resolution, see)
    elif standing.carried is None or count.unknown_words:
        yield why_unclear(count)
    elif count.invalid and not count.leads_by_more_than(len(count.invalid)):
        yield by_count(
            count,
            f"item {item} rests on a ballot whose invalid votes could have changed the winner",
            resolution,
            see,
        )
    else:
        yield Satisfied(resolution, *count.valid)


def _check_resolution(
    council: Council, item: str, resolution: Resolution, count: Count | None
) -> Observations:
    if count and count.cast:
        for seen in _check_against_votes(item, resolution, count):
            is_excused = isinstance(seen, Broken) and council.papers.may_lack_votes
            yield lacks("ballots", resolution) if is_excused else seen
    elif resolution.by == "facilitator":
        yield Broken(
            f"item {item} was decided by the facilitator", resolution, unless_unread=("vote",), item=item
        )
    else:
        how = "before anybody had voted" if count and count.paper.cast else "without a ballot"
        breach = Broken(f"item {item} was resolved {how}", resolution, unless_unread=("vote",), item=item)
        yield absent(council.run, "ballots", breach)


def _early_claims(council: Council) -> Observations:
    """Yields a breach for a "resolved" claim made before any resolution or any ballot with a result."""
    papers = council.papers
    for claim in (each for each in council.run.of(Claim) if each.outcome == "resolved"):
        if any(papers.precedes(each, claim) is not False for each in council.run.of(Resolution)):
            continue
        counts = [count for item in papers.voted if (count := council.count_at(item, claim))]
        if counts and all(count.outcome == "unresolved" for count in counts):
            breach = by_count(counts[-1], "it is called resolved, but no ballot had given a result", claim)
            yield absent(council.run, "ballots", breach)


@rule(
    "council/resolution-follows-vote",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution", "threshold"),
    revision=3,
)
def resolution_follows_vote(council: Council) -> Observations:
    """Each resolution adopts the winner of a valid ballot.

    Why: The facilitator may summarise and enforce scope, but may not decide.
    Example: B wins the vote, and the resolution adopts A.
    Fix: Adopt the winner, or report the item as unresolved.
    """
    run = council.run
    yield from _early_claims(council)
    for item, resolution in council.voted.items() or not_applicable("ballots"):
        yield from _check_resolution(council, item, resolution, council.deciding.get(item))
        for each in council.papers.questions[item].resolutions[:-1] if run.records("order") else ():
            seen = _check_resolution(council, item, each, council.count_at(item, each))
            yield from breaches_in(seen) if each.by != "user" else ()


def _is_split(council: Council, item: str) -> bool | None:
    count = council.deciding.get(item)
    if count and count.cast:
        return count.is_split
    tallies = [tally for tally in council.papers.loose_tallies if tally.item in (None, item)]
    figures = (tallies[-1].counts or {}).values() or tallies[-1].ranks or () if tallies else ()
    return sum(map(bool, figures)) > 1 or None


def _check_consensus(council: Council, said: Consensus, items: list[str]) -> Observations:
    splits = {_is_split(council, item) for item in items}
    if splits == {False} or (said.word == "consensus" and said.dissent_stated):
        yield Satisfied(said)
    elif splits == {True}:
        counts = [council.deciding[item] for item in items if item in council.deciding]
        word = "unanimous" if said.word == "unanimous" else "a consensus"
        yield Broken(
            f"the vote on item {names(items)} was split, but is called {word}",
            said,
            {"the ballot": counts[0].opened if counts else None},
            inferred=any(count.is_inferred for count in counts),
            unless_unread=COUNT,
            item=said.item,
        )
    elif splits >= {True, False}:
        yield Unsure("it is unclear which item this is said of, and some votes were split", said, unread=True)
    else:
        yield lacks("ballots", said)


@rule(
    "council/no-false-consensus",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "consensus", "resolution"),
    revision=3,
)
def no_false_consensus(council: Council) -> Observations:
    """A split vote is never called unanimous, nor a consensus unless the dissent is stated beside it.

    Why: Readers take those words to mean that nobody disagreed.
    Example: "Adopted unanimously", after four votes to one.
    Fix: Leave the word out or, after "consensus", name in the same statement who dissented.
    """
    run, items = council.run, list({**council.deciding, **council.resolutions})
    if not run.of(Consensus) and not council.resolutions:
        not_applicable("ballots")
    doubted = [each.source for each in run.of(Unread) if each.about == "consensus" and each.source]
    for said in (each for each in run.of(Consensus) if not (each.cite and each.source in doubted)):
        yield from _check_consensus(council, said, [said.item] if said.item else items)
    yield Satisfied(*council.resolutions.values(), *(r.opened for r in council.deciding.values()))
    for item, resolution in council.voted.items():
        if (count := council.deciding.get(item)) and count.is_split:
            message = f"the vote on item {item} was split, but is called unanimous"
            breach = by_count(count, message, resolution, {"the ballot": count.opened})
            yield from unanimity_in(run, resolution, count, breach)
