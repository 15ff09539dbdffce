"""What a council still calls for."""

from collections.abc import Iterator, Sequence
from typing import get_args

from accord_archive.model.display import names
from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent, Item
from accord_archive.model.events.voting import Round, Vote
from accord_archive.model.run import Run
from accord_archive.protocols.council.events import Dossier, DossierPart, Elimination
from accord_archive.protocols.council.recount import FAULTS, Recount
from accord_archive.protocols.council.state import Council, minority
from accord_archive.rules.results import Advice


def _ballot(council: Council, recount: Recount) -> Iterator[str]:
    item = f"item {recount.item}"
    voted = recount.voters
    if waiting := [seat for seat in recount.seats or () if seat not in voted]:
        yield f"a vote on {item} from {names(waiting)}"
    elif recount.invalid:
        noted = {exclusion.actor for exclusion in recount.exclusions}
        yield from (
            f"an exclusion that notes {vote.actor}'s invalid vote"
            for vote, _ in recount.invalid
            if vote.actor not in noted
        )
        yield f"a rerun of the ballot on {item}, on exact option ids"
    elif len(recount.leaders) > 1:
        yield f"a runoff on {item}, between {names(recount.leaders)}"
    else:
        if not recount.tallies:
            yield f"the tally of {item}"
        if recount.item not in council.resolutions:
            yield f"the resolution of {item}"


def needs(council: Council) -> Iterator[str]:
    run = council.run
    if council.seats is None or not council.rounds:
        yield "the convening, which names the seats" if council.seats is None else "round 1"
        return
    number = council.rounds[-1].round
    if number > 1 and not any(dossier.round == number for dossier in run.of(Dossier)):
        yield f"the dossier for round {number}"
    if not any(council.round_of(recount) == number for recount in council.recounts):
        spoke = {message.actor for message in council.turns(number) if not message.failed}
        waiting = [seat for seat in council.seats if seat not in spoke]
        yield (
            f"an answer in round {number} from {names(waiting)}" if waiting else "the next round, or a ballot"
        )
    for recount in council.deciding.values():
        yield from _ballot(council, recount)
    yield from (
        f"a ballot on item {item}"
        for item in dict.fromkeys(each.item for each in run.of(Item))
        if council.recounts and item not in council.deciding
    )
    for item, vote in minority(council):
        if not any(each.actor == vote.actor and each.item in (None, item) for each in run.of(Dissent)):
            yield f"the dissent of {vote.actor}, who was outvoted on item {item}"


def ballot_of_exclusion(council: Council, actor: str, among: Sequence[str] | None) -> str | None:
    """The latest on which the vote is invalid and not noted yet; or else the latest with a vote of theirs."""
    own = [
        r
        for r in council.recounts
        if (among is None or r.ballot.id in among) and any(v.actor == actor for v in r.votes)
    ]
    unnoted = [
        each
        for each in own
        if any(vote.actor == actor for vote, _ in each.invalid)
        and all(e.actor != actor for e in each.exclusions)
    ]
    return (unnoted or own)[-1].ballot.id if own else None


def _why_invalid(run: Run, vote: Vote, fault: str) -> str:
    eliminated = next((each for each in run.of(Elimination) if each.option == vote.option), None)
    if fault != "eliminated" or eliminated is None:
        return f"{vote.actor} gave {FAULTS[fault]}"
    during = run.latest(run.of(Round), eliminated)
    return f"option {vote.option} was eliminated" + (f" in round {during.round}" if during else "")


def early_warnings(council: Council, step: Event) -> Iterator[Advice]:
    if isinstance(step, Dossier) and step.parts is None and step.round > 1:
        parts = ", ".join(get_args(DossierPart))
        message = (
            f'Its parts could not be told from its text. To prove them, correct it and set "parts": {parts}.'
        )
        yield Advice("council/dossier-complete", "note", message)
    if not isinstance(step, Vote):
        return
    run, vote = council.run, step
    for recount in (each for each in council.recounts if vote in each.votes):
        for fault in (fault for cast, fault in recount.invalid if cast is vote):
            message = (
                f"This ballot is invalid: {_why_invalid(run, vote, fault)}; note the exclusion, and rerun it."
            )
            yield Advice("council/valid-ballots", "error", message)
        if any(cast.actor == vote.actor for cast in recount.ineligible):
            message = f"{vote.actor} has no vote, or has voted already. Count only a voting seat's last vote."
            yield Advice("council/eligible-voters", "warning", message)
