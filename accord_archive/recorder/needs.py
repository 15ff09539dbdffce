"""What a run's protocol still calls for."""

from collections.abc import Callable, Iterator

from accord_archive.model.events.accord import Request, Roster, Selection
from accord_archive.model.events.common import Claim, Item, Message
from accord_archive.model.events.council import Dossier
from accord_archive.model.run import Run
from accord_archive.rules.accord.state import Accord
from accord_archive.rules.council.recount import Recount
from accord_archive.rules.council.state import Council
from accord_archive.rules.counsel.state import MAX_ROUNDS, Counsel
from accord_archive.rules.decide import Decide
from accord_archive.rules.rule import names


def _accord(run: Run) -> Iterator[str]:
    accord, claim = Accord(run), run.last(Claim)
    version = accord.version_at(None)
    if claim and claim.outcome in ("not-reached", "blocked"):
        return
    if version is None:
        yield from ["the user's choice of participants"] * (not run.of(Selection)) + [
            "the roster of draft authors"
        ] * (not run.of(Roster))
        missing = [member for member in accord.members() if not accord.current_drafts(member)]
        yield f"a frozen draft from {names(missing)}" if missing else "version 1"
    elif unsigned := [member for member in accord.members() if not accord.signatures(member, version.number)]:
        yield f"a signature on v{version.number} from {names(unsigned)}"
    elif claim is None or run.before(claim, version):
        yield "the claim that consensus is approved"


def _ballot(council: Council, recount: Recount) -> Iterator[str]:
    item = f"item {recount.item}"
    voted = recount.voters
    if waiting := [seat for seat in council.seats or () if seat not in voted]:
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
        yield from [f"the tally of {item}"] * (not recount.tallies) + [f"the resolution of {item}"] * (
            recount.item not in council.resolutions
        )


def _council(run: Run) -> Iterator[str]:
    council = Council(run)
    if council.seats is None or not council.rounds:
        yield "the convening, which names the seats" if council.seats is None else "round 1"
        return
    number = council.rounds[-1].round
    if number > 1 and not any(dossier.round == number for dossier in run.of(Dossier)):
        yield f"the dossier for round {number}"
    if not any(council.round_of(recount) == number for recount in council.recounts):
        spoke = {
            message.actor for message in run.of(Message) if message.round == number and not message.failed
        }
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


def _counsel(run: Run) -> Iterator[str]:
    counsel = Counsel(run)
    number = max(counsel.proposals, default=0)
    reviews = counsel.counted(number)
    if counsel.ruling:
        return
    if not number:
        yield "proposal v1"
    elif waiting := [
        seat for seat in run.actors("participant") if seat not in {review.actor for review in reviews}
    ]:
        yield f"a valid report on proposal v{number} from {names(waiting)}"
    elif open_ones := [
        finding.id for review in reviews for finding in review.findings if not counsel.decision(finding)
    ]:
        yield f"a disposition of {names(open_ones)}"
    else:
        accepted = [
            finding
            for review in reviews
            for finding in review.findings
            if counsel.decided(finding, "accepted")
        ]
        blocked = any(f.severity == "blocker" for f in accepted) or (
            accepted and any(review.verdict == "rethink" for review in reviews)
        )
        yield (
            f"proposal v{number + 1}, and another round" if blocked and number < MAX_ROUNDS else "the ruling"
        )


def _decide(run: Run) -> Iterator[str]:
    decide = Decide(run)
    steps = {
        "the options": decide.options,
        "the request to the evaluator": decide.inquiry,
        "the evaluator's first assessment": decide.replies,
        "the evaluator's synthesis": decide.synthesis,
        "the result, as shown to the user": decide.result,
    }
    return (name for name, done in steps.items() if not done)


def _request(run: Run) -> Iterator[str]:
    if not run.of(Request):
        yield "the request"
    for request in run.of(Request):
        answered = {message.actor for message in run.of(Message) if message.reply_to == request.id}
        yield from (f"a reply from {ask.target}" for ask in request.asks if ask.target not in answered)


_BY_PROTOCOL: dict[str, Callable[[Run], Iterator[str]]] = {
    "accord": _accord,
    "council": _council,
    "counsel": _counsel,
    "decide": _decide,
    "request": _request,
}


def needs(run: Run) -> list[str]:
    return list(_BY_PROTOCOL[run.protocol](run))
