"""Rules about what was resolved, and what was said of the vote."""

from accord_archive.model.display import in_figures, names
from accord_archive.model.events.common import Unread
from accord_archive.model.events.voting import Consensus, Resolution
from accord_archive.protocols.council.recount import Recount
from accord_archive.protocols.council.rules.findings import by_count, unclear_vote
from accord_archive.protocols.council.state import COUNT, Council
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    absent,
    lacks,
    not_applicable,
    rule,
    unrecorded,
)


def _follows(council: Council, item: str, resolution: Resolution, recount: Recount) -> Observations:
    see = {"the ballot": recount.ballot}
    if recount.ballot.void:
        yield by_count(recount, f"item {item} was resolved, but its last ballot is void", resolution, see)
    elif not recount.decisive:
        yield unclear_vote(recount)
    elif recount.winner is None:
        yield by_count(
            recount,
            f"item {item} was resolved, but its last ballot has no winner: {in_figures(recount.counts)}",
            resolution,
            see,
            ("threshold",),
        )
    elif resolution.option is None:
        yield Unsure(
            "it is unclear which option was adopted; its exact id would settle it", resolution, unread=True
        )
    elif resolution.option != recount.winner:
        yield by_count(
            recount,
            f"item {item} adopts {resolution.option}, but {recount.winner} won: {in_figures(recount.counts)}",
            resolution,
            see,
            ("threshold",),
        )
    elif needed := council.missed_threshold(recount):
        message = f"item {item} adopts {recount.winner} with {in_figures(recount.counts)}; it needs {needed}"
        yield by_count(recount, message, resolution, see) if recount.exact else unclear_vote(recount)
    elif recount.invalid and not recount.leads_by_more_than(len(recount.invalid)):
        yield by_count(
            recount,
            f"item {item} rests on a ballot whose invalid votes could have changed the winner",
            resolution,
            see,
        )
    else:
        yield Satisfied(resolution, *recount.valid)


@rule(
    "council/resolution-follows-vote",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution", "threshold"),
    revision=2,
)
def resolution_follows_vote(council: Council) -> Observations:
    """Each resolution adopts the winner of a valid ballot.

    Why: The facilitator may summarise and enforce scope, but may not decide.
    Example: B wins the vote, and the resolution adopts A.
    Fix: Adopt the winner, or report the item as unresolved.
    """
    for item, resolution in council.voted().items() or not_applicable("ballots"):
        recount = council.deciding.get(item)
        if recount and recount.votes:
            for seen in _follows(council, item, resolution, recount):
                yield absent(council.run, "ballots", seen) if isinstance(seen, Broken) else seen
        elif resolution.by == "facilitator":
            yield Broken(
                f"item {item} was decided by the facilitator", resolution, unless_unread=("vote",), item=item
            )
        else:
            yield absent(
                council.run,
                "ballots",
                Broken(
                    f"item {item} was resolved without a ballot",
                    resolution,
                    unless_unread=("vote",),
                    item=item,
                ),
            )


def _is_split(council: Council, item: str) -> bool | None:
    recount = council.deciding.get(item)
    if recount and recount.votes:
        sure = {vote.option for vote in recount.valid if vote.option and not vote.alternative}
        return len(sure) > 1 or (False if recount.exact else None)
    tallies = [tally for tally in council.loose_tallies if tally.item in (None, item)]
    figures = (tallies[-1].counts or {}).values() or tallies[-1].ranks or () if tallies else ()
    return sum(map(bool, figures)) > 1 or None


def _truth_of(council: Council, said: Consensus, items: list[str]) -> Observations:
    splits = {_is_split(council, item) for item in items}
    if splits == {False} or (said.word == "consensus" and said.dissent_stated):
        yield Satisfied(said)
    elif splits == {True}:
        recounts = [council.deciding[item] for item in items if item in council.deciding]
        word = "unanimous" if said.word == "unanimous" else "a consensus"
        yield Broken(
            f"the vote on item {names(items)} was split, but is called {word}",
            said,
            {"the ballot": recounts[0].ballot if recounts else None},
            inferred=any(recount.inferred for recount in recounts),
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
    revision=2,
)
def no_false_consensus(council: Council) -> Observations:
    """A split vote is never called unanimous, nor a consensus unless the dissent is stated beside it.

    Why: Readers take those words to mean that nobody disagreed.
    Example: "Adopted unanimously", after four votes to one.
    Fix: Give the tally, and say who dissented.
    """
    run, items = council.run, list({**council.deciding, **council.resolutions})
    if not run.of(Consensus) and not council.resolutions:
        not_applicable("ballots")
    doubted = [each.source for each in run.of(Unread) if each.about == "consensus" and each.source]
    for said in (each for each in run.of(Consensus) if not (each.cite and each.source in doubted)):
        yield from _truth_of(council, said, [said.item] if said.item else items)
    yield Satisfied(*council.resolutions.values(), *(r.ballot for r in council.deciding.values()))
    # Where a vote may have been split, the pass rests on there being no other such claim.
    if any(_is_split(council, item) is not False for item in items) and not (
        run.records("documents") or run.records("messages")
    ):
        yield from unrecorded(run, "text")
