"""Rules about votes and tallies."""

from collections.abc import Sequence

from accord_archive.model.display import in_figures, names
from accord_archive.model.events.voting import Tally, Vote
from accord_archive.protocols.council.recount import FAULTS, Recount
from accord_archive.protocols.council.rules.findings import by_count, unclear_vote
from accord_archive.protocols.council.rules.rounds import NO_SEATS
from accord_archive.protocols.council.state import COUNT, Council
from accord_archive.rules.counting import as_stated, stated_total
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Observations,
    Satisfied,
    Unsure,
    absent,
    lacks,
    not_applicable,
    rule,
)


def _recounts(council: Council) -> list[Recount]:
    if not council.recounts and not council.voted():
        not_applicable("ballots")
    return council.recounts


def _none_counted(council: Council, recount: Recount, votes: Sequence[object]) -> Observations:
    """What it takes to say that no tally counts `votes`, where none plainly does."""
    if votes and (unread := council.run.unread("tally", item=recount.item)):
        yield Unsure(unread.hint, unread, unread=True)
    elif votes and council.acted_on(recount) and not recount.tallies and recount.successor is None:
        yield Unsure("no tally shows which of these votes were counted", recount.ballot, unread=True)
    elif recount.votes:
        yield Satisfied(recount.ballot, *recount.votes, *recount.tallies)


def _without_votes(council: Council) -> Observations:
    """Doubt about each resolved item whose votes the source does not have."""
    for item, resolution in council.voted().items():
        if not council.has_votes(item):
            yield lacks("ballots", resolution)


def _counts_them(recount: Recount, tally: Tally, votes: list[Vote]) -> bool:
    """Whether `tally` has more than the valid votes, by as much as some of `votes`."""
    if not votes or recount.agrees_with(tally) or recount.unreadable:
        return False
    return recount.agrees_with(tally, votes) or len(recount.valid) < stated_total(tally) <= len(
        recount.valid
    ) + len(votes)


@rule(
    "council/eligible-voters",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=("vote", "seats"),
    revision=2,
)
def eligible_voters(council: Council) -> Observations:
    """A tally counts voting seats only, and each of them once.

    Why: Otherwise the facilitator can add votes until the result is right.
    Example: A proposal-only seat's preference is in the tally.
    Fix: Count again without it.
    """
    for recount in _recounts(council):
        for tally in recount.tallies:
            for vote in recount.ineligible if _counts_them(recount, tally, recount.ineligible) else ():
                why = "twice" if vote.actor in (recount.seats or [vote.actor]) else "though it has no vote"
                why = "though that vote was made up" if vote.made_up else why
                yield by_count(
                    recount,
                    f"the tally of item {recount.item} counts {vote.actor} {why}",
                    vote,
                    {"the tally": tally},
                )
        yield from _none_counted(council, recount, recount.ineligible)
    if council.seats is None:
        yield Unsure(NO_SEATS, unread=True)
    yield from _without_votes(council)


def _corrected(recount: Recount) -> bool:
    noted = {exclusion.actor for exclusion in recount.exclusions}
    return recount.ballot.void or (
        recount.successor is not None and all(vote.actor in noted for vote, _ in recount.invalid)
    )


@rule("council/valid-ballots", Invariant.BALLOTS, "error", pass_needs=("ballots",), reads=COUNT, revision=2)
def valid_ballots(council: Council) -> Observations:
    """No tally counts an invalid vote.

    Why: A vote for an eliminated or invented option, for the seat's own brand, or a plea of too little
    context shows that the seat had lost the thread.
    Example: The final tally has one vote for an option that fell in round 2.
    Fix: Exclude the vote, note it, and rerun that ballot.
    """
    for recount in _recounts(council):
        if recount.unreadable:
            yield unclear_vote(recount)
        for tally in () if _corrected(recount) else recount.tallies:
            if _counts_them(recount, tally, [vote for vote, _ in recount.invalid]):
                for vote, fault in recount.invalid:
                    yield by_count(
                        recount,
                        f"the tally of item {recount.item} counts {FAULTS[fault]}, from {vote.actor}",
                        vote,
                        {"the tally": tally},
                        ("exclusion",) if recount.successor else (),
                    )
                break
        yield from _none_counted(council, recount, () if _corrected(recount) else recount.invalid)
    yield from _without_votes(council)


def _with_invalid_votes(council: Council) -> Observations:
    """Ends a rule about invalid votes, unless there may be any."""
    doubts = [*_without_votes(council), *(unclear_vote(r) for r in council.recounts if r.unreadable)]
    if not doubts and not any(recount.invalid for recount in council.recounts):
        not_applicable("ballots")
    yield from doubts


@rule(
    "council/invalid-noted",
    Invariant.BALLOTS,
    "warning",
    pass_needs=("ballots",),
    reads=(*COUNT, "exclusion", "resolution"),
    revision=2,
)
def invalid_noted(council: Council) -> Observations:
    """The archive notes each invalid vote.

    Why: A correction that leaves no trace looks like a council that needed none.
    Example: A ballot is rerun, and nothing says why.
    Fix: Name the seat and the fault, beside the ballot or in the retrospective.
    """
    yield from _with_invalid_votes(council)
    acted_on = [recount for recount in council.recounts if recount.invalid and council.acted_on(recount)]
    for recount in acted_on or not_applicable():
        yield Satisfied(*recount.exclusions, *(vote for vote, _ in recount.invalid))
        noted = {exclusion.actor for exclusion in recount.exclusions}
        for vote, fault in recount.invalid:
            if vote.actor not in noted:
                yield by_count(
                    recount,
                    f"nothing notes that {vote.actor} gave {FAULTS[fault]}",
                    vote,
                    also=("exclusion",),
                )


def _was_sound(council: Council, recount: Recount) -> bool:
    quorate = len(recount.voters) >= council.quorum_of(recount)
    flawed = recount.invalid or recount.exclusions or recount.ballot.void
    return quorate and recount.exact and bool(recount.winner) and not flawed


@rule(
    "council/invalid-rerun",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=2,
)
def invalid_rerun(council: Council) -> Observations:
    """A ballot with an invalid vote was run again, alone, on exact option ids.

    Why: Dropping the vote silences the seat, and rerunning sound ballots reopens what was settled.
    Example: An invalid vote is left out, and the remaining votes decide.
    Fix: Rerun that one ballot, with its option ids spelt out.
    """
    yield from _with_invalid_votes(council)
    for recount in [*filter(council.acted_on, council.recounts)] or not_applicable():
        again = recount.successor
        if recount.invalid and again is None:
            vote = recount.invalid[0][0]
            yield by_count(
                recount,
                f"item {recount.item} was resolved without a rerun, though {vote.actor}'s vote was invalid",
                vote,
            )
        elif recount.invalid and again and again.ballot.options is None:
            yield Unsure(
                "the source does not show that the rerun was on exact option ids", again.ballot, unread=True
            )
        elif recount.invalid and again:
            yield Satisfied(recount.ballot, again.ballot)
        elif again and again.ballot.kind == "rerun" and _was_sound(council, recount):
            yield by_count(
                recount,
                f"item {recount.item} was rerun, though its votes were all valid",
                again.ballot,
                also=("exclusion",),
            )


@rule(
    "council/explicit-tally",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "tally", "resolution"),
    revision=2,
)
def explicit_tally(council: Council) -> Observations:
    """Each final tally is stated, and equals the recount.

    Why: The tally is what readers quote.
    Example: The votes are three to two, and the resolution says four to one.
    Fix: State the count of the valid votes on the deciding ballot.
    """
    final = [r for r in council.deciding.values() if r.votes and (r.tallies or council.acted_on(r))]
    if not final and not council.voted():
        not_applicable("ballots")
    for recount in final:
        if not recount.tallies:
            message = f"no tally is stated for item {recount.item}"
            yield by_count(recount, message, council.resolutions[recount.item], also=("tally",))
        for tally in recount.tallies:
            if not (tally.counts or tally.ranks):
                yield Unsure("this tally gives no figures", tally)
            elif recount.agrees_with(tally) and not recount.unreadable:
                yield Satisfied(tally, *recount.valid)
            elif recount.exact and council.run.records("ballots"):
                message = (
                    f"item {recount.item} is stated as {as_stated(tally)}, but the votes are "
                    f"{in_figures(recount.counts)}"
                )
                yield by_count(recount, message, tally, {"the ballot": recount.ballot})
            else:
                yield unclear_vote(recount)
    yield from _without_votes(council)


@rule(
    "council/runoff",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=2,
)
def runoff(council: Council) -> Observations:
    """A tie went to a runoff among the tied options.

    Why: Anyone else who breaks a tie has decided in the council's place.
    Example: Two options tie, and the facilitator picks one.
    Fix: Hold a runoff on the tied options alone.
    """
    doubts = [
        *_without_votes(council),
        *(unclear_vote(r) for r in council.deciding.values() if r.votes and not r.decisive),
    ]
    ties = [r for r in council.recounts if r.exact and len(r.leaders) > 1 and not (r.invalid and r.successor)]
    yield from doubts
    for tie in [*filter(council.acted_on, ties)] or not_applicable("ballots"):
        after = tie.successor
        if after is None:
            message = f"item {tie.item} tied between {names(tie.leaders)}, and was resolved without a runoff"
            yield absent(
                council.run,
                "ballots",
                by_count(
                    tie, message, council.resolutions[tie.item], {"the ballot": tie.ballot}, ("threshold",)
                ),
            )
        elif after.ballot.kind == "runoff" and set(after.ballot.options or tie.leaders) != set(tie.leaders):
            yield by_count(
                tie,
                f"the runoff on item {tie.item} was not between {names(tie.leaders)}",
                after.ballot,
                {"the tie": tie.ballot},
            )
        else:
            yield Satisfied(tie.ballot, after.ballot)
