"""What a council still calls for."""

from collections.abc import Iterator, Sequence
from typing import get_args

from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.events.voting import Ballot, Elimination, Round, Vote
from accord_archive.model.run import Run
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.votes import FAULTS
from accord_archive.protocols.council.events import Dossier, DossierPart
from accord_archive.protocols.council.state import Council, minority
from accord_archive.rules.results import Advice
from accord_archive.text.display import names


def _ballot(council: Council, count: Count) -> Iterator[str]:
    item = f"item {count.item}"
    if count.silent:
        yield f"a vote on {item} from {names(count.silent)}"
    elif count.invalid:
        noted = {exclusion.actor for exclusion in count.paper.exclusions}
        yield from (
            f"an exclusion that notes {vote.actor}'s invalid vote"
            for vote, _ in count.invalid
            if vote.actor not in noted
        )
        yield f"a rerun of the ballot on {item}, on exact option ids"
    elif len(count.leaders) > 1:
        yield f"a runoff on {item}, between {names(count.leaders)}"
    else:
        if not count.paper.tallies:
            yield f"the tally of {item}"
        if count.item not in council.resolutions:
            yield f"the resolution of {item}"


def needs(council: Council) -> Iterator[str]:
    run = council.run
    if council.members is None or not council.rounds:
        yield "the convening, which names the seats" if council.members is None else "round 1"
        return
    number = council.rounds[-1].round
    if number > 1 and not any(dossier.round == number for dossier in run.of(Dossier)):
        yield f"the dossier for round {number}"
    if not any(count.paper.round == number for count in council.counts):
        spoke = {message.actor for message in council.turns(number) if not message.failed}
        waiting = [member for member in council.members if member not in spoke]
        yield (
            f"an answer in round {number} from {names(waiting)}" if waiting else "the next round, or a ballot"
        )
    for count in council.deciding.values():
        yield from _ballot(council, count)
    yield from (
        f"a ballot on item {item}"
        for item in dict.fromkeys(each.item for each in run.of(Item))
        if council.counts and item not in council.deciding
    )
    for item, vote in minority(council):
        if not council.papers.dissent_of(vote.actor, item):
            yield f"the dissent of {vote.actor}, who was outvoted on item {item}"


def ballot_of_exclusion(council: Council, actor: str, among: Sequence[str] | None) -> str | None:
    """Returns the id of the latest ballot with an invalid vote by `actor` that is not yet noted.

    Failing that, returns the latest ballot that they voted on.
    """
    own = [
        r
        for r in council.counts
        if isinstance(r.opened, Ballot)
        and (among is None or r.opened.id in among)
        and any(v.actor == actor for v in r.cast)
    ]
    unnoted = [
        each
        for each in own
        if any(vote.actor == actor for vote, _ in each.invalid)
        and all(e.actor != actor for e in each.paper.exclusions)
    ]
    return (unnoted or own)[-1].opened.id if own else None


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
    for count in (each.at(None) for each in council.counts if any(own is vote for own in each.paper.cast)):
        for fault in (fault for cast, fault in count.invalid if cast is vote):
            message = (
                f"This ballot is invalid: {_why_invalid(run, vote, fault)}; note the exclusion, and rerun it."
            )
            yield Advice("council/valid-ballots", "error", message)
        if any(cast.actor == vote.actor for cast in count.ineligible):
            message = f"{vote.actor} has no vote, or has voted already. Count only a voting seat's last vote."
            yield Advice("council/eligible-voters", "warning", message)
