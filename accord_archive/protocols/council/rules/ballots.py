"""Rules about votes and tallies."""

from collections.abc import Sequence

from accord_archive.model.events.voting import Tally, Vote
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.findings import why_unclear
from accord_archive.protocols.ballots.tallies import as_stated, is_tally_of, stated_total
from accord_archive.protocols.ballots.votes import FAULTS
from accord_archive.protocols.council.rules.findings import by_count
from accord_archive.protocols.council.rules.rounds import NO_MEMBERS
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
)
from accord_archive.text.display import in_figures, names


def _counts(council: Council) -> list[Count]:
    if not council.counts and not council.voted:
        not_applicable("ballots")
    return council.counts


def _check_left_out(council: Council, count: Count, votes: Sequence[object]) -> Observations:
    """Yields a pass for a ballot, or a doubt if `votes` may be in a tally that the log does not show."""
    if votes and (unread := council.run.unread("tally", item=count.item)):
        yield Unsure(unread.hint, unread, unread=True)
    elif votes and council.acted_on(count) and not count.paper.tallies and count.paper.later is None:
        yield Unsure("no tally shows which of these votes were counted", count.opened, unread=True)
    elif count.cast:
        yield Satisfied(count.opened, *count.cast, *count.paper.tallies)


def _missing_vote_doubts(council: Council) -> Observations:
    """Yields a doubt for each resolved item whose votes the source does not have."""
    for item, resolution in council.voted.items():
        if not council.has_votes(item):
            yield lacks("ballots", resolution)


def _tally_includes(count: Count, tally: Tally, votes: list[Vote]) -> bool:
    """True if `tally` exceeds the valid votes by some or all of `votes`. `count` is as of that tally."""
    if not votes or is_tally_of(count, tally, count.valid) or count.unreadable:
        return False
    counted = count.tally.total()
    is_all_of_them = is_tally_of(count, tally, [*count.valid, *votes])
    return is_all_of_them or len(count.valid) < stated_total(tally) <= counted + len(votes)


@rule(
    "council/eligible-voters",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=("vote", "seats"),
    revision=3,
)
def eligible_voters(council: Council) -> Observations:
    """A tally counts voting seats only, and each of them once.

    Why: Otherwise the facilitator can add votes until the result is right.
    Example: A proposal-only seat's preference is in the tally.
    Fix: Count again without it.
    """
    for count in _counts(council):
        for tally in count.paper.tallies:
            then = count.at(tally)
            for vote in then.ineligible if _tally_includes(then, tally, then.ineligible) else ():
                why = "twice" if vote.actor in then.members else "though it has no vote"
                why = "without a good signature" if vote in then.unsigned else why
                why = "though that vote was made up" if vote.made_up else why
                yield by_count(
                    count,
                    f"the tally of item {count.item} counts {vote.actor} {why}",
                    vote,
                    {"the tally": tally},
                )
        yield from _check_left_out(council, count, count.ineligible)
    if council.members is None:
        yield Unsure(NO_MEMBERS, unread=True)
    yield from _missing_vote_doubts(council)


def _corrected(count: Count) -> bool:
    noted = {exclusion.actor for exclusion in count.paper.exclusions}
    return count.paper.ballot.void or (
        count.paper.later is not None and all(vote.actor in noted for vote, _ in count.invalid)
    )


@rule("council/valid-ballots", Invariant.BALLOTS, "error", pass_needs=("ballots",), reads=COUNT, revision=3)
def valid_ballots(council: Council) -> Observations:
    """No tally counts an invalid vote.

    Why: A vote for an eliminated or invented option, for the seat's own brand, or a plea of too little
    context shows that the seat had lost the thread.
    Example: The final tally has one vote for an option that fell in round 2.
    Fix: Exclude the vote, note it, and rerun that ballot.
    """
    for count in _counts(council):
        if count.unreadable:
            yield why_unclear(count)
        for tally in () if _corrected(count) else count.paper.tallies:
            then = count.at(tally)
            if _tally_includes(then, tally, [vote for vote, _ in then.invalid]):
                for vote, fault in then.invalid:
                    yield by_count(
                        count,
                        f"the tally of item {count.item} counts {FAULTS[fault]}, from {vote.actor}",
                        vote,
                        {"the tally": tally},
                        ("exclusion",) if count.paper.later else (),
                    )
                break
        yield from _check_left_out(council, count, () if _corrected(count) else count.invalid)
    yield from _missing_vote_doubts(council)


def _require_invalid_votes(council: Council) -> Observations:
    """Yields the doubts about invalid votes, and ends the rule if there can be no such vote."""
    doubts = [*_missing_vote_doubts(council), *(why_unclear(r) for r in council.counts if r.unreadable)]
    if not doubts and not any(count.invalid for count in council.counts):
        not_applicable("ballots")
    yield from doubts


@rule(
    "council/invalid-noted",
    Invariant.BALLOTS,
    "warning",
    pass_needs=("ballots",),
    reads=(*COUNT, "exclusion", "resolution"),
    revision=3,
)
def invalid_noted(council: Council) -> Observations:
    """The archive notes each invalid vote.

    Why: A correction that leaves no trace looks like a council that needed none.
    Example: A ballot is rerun, and nothing says why.
    Fix: Name the seat and the fault, beside the ballot or in the retrospective.
    """
    yield from _require_invalid_votes(council)
    acted_on = [count for count in council.counts if count.invalid and council.acted_on(count)]
    for count in acted_on or not_applicable():
        yield Satisfied(*count.paper.exclusions, *(vote for vote, _ in count.invalid))
        noted = {exclusion.actor for exclusion in count.paper.exclusions}
        for vote, fault in count.invalid:
            if vote.actor not in noted:
                yield by_count(
                    count,
                    f"nothing notes that {vote.actor} gave {FAULTS[fault]}",
                    vote,
                    also=("exclusion",),
                )


def _was_sound(count: Count) -> bool:
    flawed = count.invalid or count.paper.exclusions or count.paper.ballot.void
    return count.is_exact and count.outcome == "resolved" and not flawed


@rule(
    "council/invalid-rerun",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=3,
)
def invalid_rerun(council: Council) -> Observations:
    """A ballot with an invalid vote was run again, alone, on exact option ids.

    Why: Dropping the vote silences the seat, and rerunning sound ballots reopens what was settled.
    Example: An invalid vote is left out, and the remaining votes decide.
    Fix: Rerun that one ballot, with its option ids spelt out.
    """
    yield from _require_invalid_votes(council)
    for count in [*filter(council.acted_on, council.counts)] or not_applicable():
        again = count.paper.later
        if count.invalid and again is None:
            vote = count.invalid[0][0]
            yield by_count(
                count,
                f"item {count.item} was resolved without a rerun, though {vote.actor}'s vote was invalid",
                vote,
            )
        elif count.invalid and again and again.ballot.options is None:
            yield Unsure(
                "the source does not show that the rerun was on exact option ids", again.opened, unread=True
            )
        elif count.invalid and again:
            yield Satisfied(count.opened, again.opened)
        elif again and again.ballot.kind == "rerun" and _was_sound(count):
            yield by_count(
                count,
                f"item {count.item} was rerun, though its votes were all valid",
                again.opened,
                also=("exclusion",),
            )


def _check_tally(count: Count, tally: Tally) -> Broken | Unsure | Satisfied:
    """Returns a pass, a doubt or a breach for a stated tally. `count` is as of that tally."""
    if not (tally.counts or tally.ranks):
        return Unsure("this tally gives no figures", tally)
    if is_tally_of(count, tally, count.valid) and not count.unreadable:
        return Satisfied(tally, *count.valid)
    if count.in_doubt or count.unclear or count.papers.may_lack_votes:
        return why_unclear(count)
    whose = "the votes before it" if len(count.cast) < len(count.paper.cast) else "the votes"
    message = f"item {count.item} is stated as {as_stated(tally)}, but {whose} are {in_figures(count.tally)}"
    return by_count(count, message, tally, {"the ballot": count.opened})


@rule(
    "council/explicit-tally",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "tally", "resolution"),
    revision=3,
)
def explicit_tally(council: Council) -> Observations:
    """Each final tally is stated, and equals the recount.

    Why: The tally is what readers quote.
    Example: The votes are three to two, and the resolution says four to one.
    Fix: State the count of the valid votes on the deciding ballot. In a run log, that is a `tally` event.
    """
    final = [r for r in council.deciding.values() if r.cast and (r.paper.tallies or council.acted_on(r))]
    if not final and not council.voted:
        not_applicable("ballots")
    for count in final:
        if not count.paper.tallies:
            message = f"no tally is stated for item {count.item}"
            yield by_count(count, message, council.resolutions[count.item], also=("tally",))
        seen = [_check_tally(count.at(tally), tally) for tally in count.paper.tallies]
        is_final = any(len(count.at(tally).cast) >= len(count.cast) for tally in count.paper.tallies)
        yield from seen
        if seen and not is_final:
            yield Unsure(f"no tally of item {count.item} follows its last votes", count.opened)
    yield from _missing_vote_doubts(council)


@rule(
    "council/runoff",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=3,
)
def runoff(council: Council) -> Observations:
    """A tie went to a runoff among the tied options.

    Why: Anyone else who breaks a tie has decided in the council's place.
    Example: Two options tie, and the facilitator picks one.
    Fix: Hold a runoff on the tied options alone.
    """
    doubts = [
        *_missing_vote_doubts(council),
        *(why_unclear(r) for r in council.deciding.values() if r.cast and not r.is_decisive),
    ]
    ties = [
        r
        for r in council.counts
        if r.is_exact and r.is_decisive and len(r.leaders) > 1 and not (r.invalid and r.paper.later)
    ]
    yield from doubts
    for tie in [*filter(council.acted_on, ties)] or not_applicable("ballots"):
        after = tie.paper.later
        if after is None:
            message = f"item {tie.item} tied between {names(tie.leaders)}, and was resolved without a runoff"
            yield absent(
                council.run,
                "ballots",
                by_count(
                    tie, message, council.resolutions[tie.item], {"the ballot": tie.opened}, ("threshold",)
                ),
            )
        elif after.ballot.kind == "runoff" and set(after.ballot.options or tie.leaders) != set(tie.leaders):
            yield by_count(
                tie,
                f"the runoff on item {tie.item} was not between {names(tie.leaders)}",
                after.opened,
                {"the tie": tie.opened},
            )
        else:
            yield Satisfied(tie.opened, after.opened)
