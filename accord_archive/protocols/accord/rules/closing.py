"""Rules about objections, and about how the accord was reported."""

from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

from accord_archive.model.events import Event
from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Claim, Disposition, Message, ReportPart
from accord_archive.model.events.drafting import Objection
from accord_archive.protocols.accord.events import Answer, Choice
from accord_archive.protocols.accord.state import Accord
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import Broken, Observations, Satisfied, Unsure, absent, not_applicable, rule
from accord_archive.text.display import names


def _dispositions(accord: Accord) -> list[Disposition]:
    """Returns the dispositions of the current version only, since it may correct an earlier one's."""
    current = accord.version_at(None)
    return [d for d in accord.run.of(Disposition) if current and d.version in (None, current.number)]


def _objections_at(accord: Accord, claim: Claim) -> list[Objection]:
    version = accord.version_at(claim)
    return accord.standing_objections(version.number, claim) if version else []


def _user_input(accord: Accord) -> list[Event]:
    messages = [message for message in accord.run.of(Message) if message.actor in accord.users]
    return [*messages, *accord.run.of(Answer)]


@rule(
    "accord/no-open-objection", Invariant.DISSENT, "error", pass_needs=("signatures", "messages"), revision=3
)
def no_open_objection(accord: Accord) -> Observations:
    """Nobody's last word on the approved version is an objection.

    Why: Consensus needs the signatures and also that no participant still objects.
    Example: A participant replies "not signing", and the next message claims consensus.
    Fix: Follow up once. Then revise, ask the user, or report that consensus was not reached.
    """
    for claim in accord.claims("approved") or not_applicable("messages"):
        for objection in _objections_at(accord, claim):
            if objection.actor in accord.members(claim):
                message = f"{objection.actor}'s last word on v{objection.version} is an objection"
                yield Broken(message, objection, {"consensus claimed": claim})
        version = accord.version_at(claim)
        yield Satisfied(claim, version) if version else Unsure("the log has no version to approve", claim)


@rule("accord/dispositions", Invariant.DISSENT, "warning", needs=("signatures",), reads=("dispositions",))
def dispositions(accord: Accord) -> Observations:
    """A concern that was not taken up shows who raised it, what it was, the ruling, its reason and impact.

    Why: Signers approve the dispositions too, so they must be able to see them.
    Example: The resolution marks a concern as rejected and gives no reason.
    Fix: Revise, and complete the entry under "Reasoning / Dispositions".
    """
    listed = [d for d in _dispositions(accord) if d.decision not in ("accepted", "deferred")]
    if not listed and not accord.run.of(Objection):
        not_applicable()
    yield Satisfied(*_dispositions(accord), *accord.run.of(Objection))
    for entry in listed:
        parts = {
            "who raised it": entry.raised_by,
            "the concern": entry.concern,
            "what became of it": entry.decision,
            "the reason": entry.reason,
            "the impact": entry.impact,
        }
        if missing := [name for name, value in parts.items() if not value]:
            yield Broken(f"a disposition does not give {names(missing)}", entry)
    answered = {entry.raised_by for entry in accord.run.of(Disposition)}
    for claim in accord.claims("approved"):
        for objection in _objections_at(accord, claim):
            if objection.actor not in answered:
                yield Broken(
                    f"{objection.actor}'s objection was neither taken up nor given a disposition", objection
                )


@rule("accord/user-decisions", Invariant.HONESTY, "warning", needs=("signatures",), reads=("dispositions",))
def user_decisions(accord: Accord) -> Observations:
    """What is said to be settled by the user has the user's answer on record, and nothing is parked for them.

    Why: "The user decided" ends an argument, so it has to be true.
    Example: A disposition reads "resolved by User choice", and the user was never asked.
    Fix: Ask the user before revising. If they decline, report the accord as blocked.
    """
    run = accord.run
    for entry in [d for d in _dispositions(accord) if d.decision in ("user", "deferred")] or not_applicable():
        if entry.decision == "deferred":
            yield Broken("a concern is parked as deferred to the user", entry)
            continue
        earlier = [event for event in _user_input(accord) if run.before(event, entry) is not False]
        choices = [run.get(e.choice, Choice) for e in earlier if isinstance(e, Answer) and not e.declined]
        if any(choice and choice.about == "other" for choice in choices):
            yield Satisfied(entry, *filter(None, choices))
            continue
        since = accord.first_request
        if said := [e for e in earlier if isinstance(e, Message) and since and run.before(since, e)]:
            yield Unsure("the user spoke before this version, but not in answer to a choice", said[-1])
        else:
            yield absent(
                run,
                "choices",
                Broken("a concern is said to be settled by the user, who made no choice", entry),
            )


def _repeated_follow_ups(accord: Accord, actor: str, follow_ups: Sequence[Request]) -> Observations:
    run = accord.run
    failures = [m for m in run.of(Message) if m.actor == actor and m.failed]
    news = [*_user_input(accord), *accord.versions, *failures]
    for first, second in pairwise(follow_ups):
        if first.status not in ("denied", "failed") and not any(
            run.before(first, e) and run.before(e, second) for e in news
        ):
            message = f"{actor} was followed up again with no revision or word from the user in between"
            yield Broken(message, second, {"the first follow-up": first}, inferred=True)


@rule("accord/one-follow-up", Invariant.DISSENT, "warning", needs=("requests", "messages", "order"))
def one_follow_up(accord: Accord) -> Observations:
    """An objector got one focused follow-up before "not reached", and was not asked again without cause.

    Why: Giving up at once loses agreements that were near. Asking over and over wears an objector down.
    Example: A participant disputes a disposition, and the facilitator reports "not reached" straight away.
    Fix: Ask once for the smallest correction, evidence or condition that would do.
    """
    follow_ups: dict[str, list[Request]] = {}
    objectors = {objection.actor for objection in accord.run.of(Objection)}
    for request in accord.requests:
        for ask in request.asks:
            if request.purpose == "follow-up" and ask.target in objectors:
                follow_ups.setdefault(ask.target, []).append(request)
    standing = [(claim, o) for claim in accord.claims("not-reached") for o in _objections_at(accord, claim)]
    if not follow_ups and not standing:
        not_applicable()
    for claim, objection in standing:
        if objection.actor not in follow_ups:
            message = f'"not reached" was reported with no follow-up on {objection.actor}\'s objection'
            yield Broken(message, claim, {"the objection": objection})
    for actor, requests in follow_ups.items():
        yield from _repeated_follow_ups(accord, actor, requests)
        yield Satisfied(*requests)


def _still_awaited(accord: Accord, claim: Claim) -> list[str]:
    """Returns the required signers who had not yet signed, objected or failed at `claim`."""
    run, version = accord.run, accord.version_at(claim)
    if version is None or _objections_at(accord, claim):
        return []
    answered = {
        m.actor for m in run.of(Message) if run.before(version, m) and run.before(claim, m) is not True
    }
    answered |= {ask.target for r in accord.requests if r.status in ("denied", "failed") for ask in r.asks}
    required = accord.required_signers(claim)
    return [
        s
        for s in required
        if s not in answered and s != accord.facilitator and not accord.signatures(s, version.number)
    ]


@rule("accord/final-report", Invariant.HONESTY, "warning", reads=("claim",))
def final_report(accord: Accord) -> Observations:
    """A report of "not reached" is final, and has all four of its parts.

    Why: The user has to act on the report, and must not take a delay for a deadlock.
    Example: The report is one line: "Consensus: not reached".
    Fix: Give Agreed, Blocking issue, Remaining objection per participant, and User decision needed.
    """
    for claim in accord.claims("not-reached") or not_applicable():
        if claim.parts is None:
            yield Unsure("the log does not show what the report covers", claim)
        elif missing := [part.replace("-", " ") for part in get_args(ReportPart) if part not in claim.parts]:
            yield Broken(f"the report has no part for: {', '.join(missing)}", claim)
        elif len(objections := _objections_at(accord, claim)) > 1:
            for objection in objections:
                if objection.actor not in claim.names:
                    yield Broken(
                        f"the report leaves out {objection.actor}'s objection",
                        claim,
                        {"the objection": objection},
                    )
        yield Satisfied(claim)
        if awaited := _still_awaited(accord, claim):
            pending = Broken(f'"not reached" was reported while {names(awaited)} had yet to answer', claim)
            yield absent(accord.run, "messages", pending)
