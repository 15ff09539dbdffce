"""Rules about proposals and the reports on them."""

from itertools import pairwise

from accord_archive.model.events.common import Disposition
from accord_archive.protocols.counsel.events import Flaw, Launch, ProposalPart, Review
from accord_archive.protocols.counsel.state import MAX_ROUNDS, Counsel
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    hidden,
    lacks,
    not_applicable,
    rule,
)
from accord_archive.rules.wording import words

NO_REPORTS = "the source does not have the seats' reports; the whole folder would show them"
NO_PROPOSAL = "the source does not have the proposal; the whole folder would show it"

_HEADER_PARTS: tuple[ProposalPart, ...] = ("altitude", "deferrals", "sources")
_SOFT_FLAWS: dict[Flaw, str] = {
    "answers-missing": "does not answer all five questions",
    "verdict-untraced": "does not say which answer drives its verdict",
}


def _require_reports(counsel: Counsel) -> Observations:
    """Ends the rule if there are no reports, after yielding a doubt if a ruling shows that some existed."""
    if not counsel.rounds:
        if counsel.ruling:
            yield Unsure(NO_REPORTS)
        not_applicable("rounds", "text")


def _require_later_rounds(counsel: Counsel) -> Observations:
    """Ends the rule if fewer than two rounds have reports, after yielding a doubt if more are stated."""
    if len(counsel.rounds) < 2:
        stated = counsel.stated_rounds
        if stated > 1 and not (counsel.rounds and counsel.run.records("rounds")):
            yield Unsure(NO_REPORTS)
        if stated:
            not_applicable()
        not_applicable("rounds", "text")


def _name(review: Review) -> str:
    return f"{review.actor}'s report of round {review.round}"


@rule("counsel/altitude", Invariant.CONDUCT, "warning", reads=("proposal",))
def altitude(counsel: Counsel) -> Observations:
    """Each proposal opens with its altitude and its deferrals, and names its source paths.

    Why: Without them the seats review a plan as if it were code, and prose in place of evidence.
    Example: The proposal starts with its title, and never says what it leaves for later.
    Fix: Begin with "Altitude: plan — deferred: …", and list the files to verify against.
    """
    if not counsel.proposals:
        yield Unsure(NO_PROPOSAL)
    elif not counsel.has_altitude:
        not_applicable()
    for proposal in counsel.proposals.values():
        if proposal.parts is None:
            yield Unsure("the log does not show which parts this proposal has", proposal)
        elif missing := [part for part in _HEADER_PARTS if part not in proposal.parts]:
            yield Broken(
                f"proposal v{proposal.number} lacks: {', '.join(missing)}",
                proposal,
                unless_unread=("proposal",),
            )
        else:
            yield Satisfied(proposal)


@rule(
    "counsel/report-shape",
    Invariant.BALLOTS,
    "error",
    reads=("findings", "verdict"),
    unless_unread=("round",),
    revision=2,
)
def report_shape(counsel: Counsel) -> Observations:
    """A counted report has the plan verdict first, up to seven findings with severities, and one verdict.

    Why: The shape makes a seat judge the whole plan before it picks at details.
    Example: A report lists eleven findings and ends without a verdict.
    Fix: Send the report back to its seat once.
    """
    yield from _require_reports(counsel)
    for review in [r for number in counsel.rounds for r in counsel.counted(number)] or not_applicable():
        yield Satisfied(review)
        if review.flaws is None:
            yield Unsure("the log does not show this report's shape", review)
        for fault in counsel.faults(review):
            yield Broken(f"{_name(review)} {fault}", review)
        for flaw in review.flaws or ():
            if flaw in _SOFT_FLAWS and counsel.has_altitude and counsel.moved_on(review.round):
                yield Broken(f"{_name(review)} {_SOFT_FLAWS[flaw]}", review, inferred=True)


@rule(
    "counsel/malformed-once",
    Invariant.BALLOTS,
    "warning",
    reads=("findings", "verdict"),
    unless_unread=("round",),
    revision=2,
)
def malformed_once(counsel: Counsel) -> Observations:
    """A malformed report went back to its seat once. After a second, the seat counted as absent.

    Why: Retrying until a report pleases is choosing the review.
    Example: A seat is run three times in one round.
    Fix: After the second malformed report, go on without that seat and take the lesser label.
    """
    yield from _require_reports(counsel)
    tries = [
        a for members in counsel.attempts.values() for a in members.values() if any(map(counsel.faults, a))
    ]
    for attempts in tries or not_applicable():
        last = attempts[-1]
        yield Satisfied(*attempts)
        counted = any(last is review for review in counsel.counted(last.round))
        if sum(map(bool, map(counsel.faults, attempts[:-1]))) > 1:
            yield Broken(f"{_name(last)} went back more than once", last)
        elif counsel.faults(last) and len(attempts) > 1 and counted:
            yield Broken(f"{_name(last)} was malformed twice, and still counted", last)
        elif len(attempts) == 1 and counsel.moved_on(last.round):
            never = Broken(f"{_name(last)} was malformed, and did not go back", last)
            yield (
                never
                if counsel.run.records("order")
                else Unsure("a folder keeps only a seat's last attempt", last)
            )


@rule(
    "counsel/dispositions",
    Invariant.DISSENT,
    "error",
    reads=("findings", "dispositions", "record"),
    unless_unread=("round",),
    revision=2,
)
def dispositions(counsel: Counsel) -> Observations:
    """Each finding was accepted, or rejected with a reason.

    Why: A finding that is passed over in silence looks the same as one that was never made.
    Example: A MAJOR finding appears in neither the next draft's table nor the record.
    Fix: Accept it with a revision, or give one line on why not.
    """
    yield from _require_reports(counsel)
    ruled = [
        review for number in counsel.rounds if counsel.moved_on(number) for review in counsel.counted(number)
    ]
    loose = [d for d in counsel.run.of(Disposition) if d.finding is None and d.concern is not None]
    for review, finding in [(r, finding) for r in ruled for finding in r.findings] or not_applicable():
        disposition = counsel.decision(finding)
        if disposition and disposition.decision == "rejected" and not disposition.reason:
            yield Broken(
                f"finding {finding.id} was rejected without a reason",
                disposition,
                {"the report": review},
                unless_unread=("dispositions",),
            )
        elif disposition and disposition.decision:
            yield Satisfied(review, disposition)
        elif disposition or any(
            d.raised_by in (None, review.actor) and d.round in (None, review.round) for d in loose
        ):
            yield Unsure(
                f"finding {finding.id} could not be matched with a disposition; citing its id would "
                "settle it",
                review,
                unread=True,
            )
        elif counsel.ruling is None:
            yield Unsure(f"finding {finding.id} has no disposition yet; the record may give it", review)
        else:
            yield Broken(
                f"finding {finding.id} has no disposition",
                review,
                inferred=review.text is not None,
                unless_unread=("dispositions",),
            )


@rule("counsel/max-rounds", Invariant.CONDUCT, "error", unless_unread=("round",), revision=2)
def max_rounds(counsel: Counsel) -> Observations:
    """There were three rounds at most.

    Why: With enough rounds, any reviewer gives in.
    Example: The record says "CONVERGED after 4 rounds".
    Fix: After the third round, rule, and record what still stands as dissent.
    """
    run, ruling, stated = counsel.run, counsel.ruling, counsel.stated_rounds
    # The last proposal may be a revision that nobody reviewed.
    begun = max([0, *(number - 1 for number in counsel.proposals), *(e.round for e in run.of(Launch))])
    if len(counsel.rounds) > MAX_ROUNDS:
        extra = next(iter(counsel.attempts[counsel.rounds[MAX_ROUNDS]].values()))[0]
        yield Broken(f"there were {len(counsel.rounds)} rounds", extra)
    elif stated > MAX_ROUNDS:
        yield Broken(f"the record gives {stated} rounds", ruling)
    elif not counsel.rounds and not ruling:
        not_applicable("rounds", "text")
    elif run.records("rounds") and counsel.rounds:
        yield Satisfied(*run.of(Review))
    elif stated and begun <= MAX_ROUNDS:
        yield Satisfied(ruling)
    elif ruling and not stated:
        yield Unsure("the record does not give the number of rounds", ruling, unread=True)
    else:
        yield lacks("rounds")


@rule(
    "counsel/material-revision",
    Invariant.CONDUCT,
    "error",
    reads=("proposal",),
    unless_unread=("round",),
    revision=2,
)
def material_revision(counsel: Counsel) -> Observations:
    """A new round reviewed a changed proposal, which lists the earlier findings and what changed.

    Why: Asking again about the same text is fishing for a better verdict.
    Example: proposal-v2.md is a copy of proposal-v1.md.
    Fix: Revise before convening again, or rule on what you have.
    """
    yield from _require_later_rounds(counsel)
    for before, number in pairwise(counsel.rounds):
        old, new = counsel.proposals.get(before), counsel.proposals.get(number)
        owed = (
            ["prior-findings", "changes"] if any(r.findings for r in counsel.counted(before)) else ["changes"]
        )
        if old is None or new is None:
            yield Unsure(NO_PROPOSAL)
        elif not isinstance(old.text, str) or not isinstance(new.text, str):
            yield hidden(new)
        elif words(old.text) == words(new.text):
            yield Broken(f"round {number} reviewed the same text as round {before}", new, {"the same": old})
        elif new.parts is None:
            yield Unsure("the log does not show which parts this proposal has", new)
        elif missing := [part for part in owed if part not in new.parts]:
            yield Broken(
                f"proposal v{number} does not list: {', '.join(missing)}", new, unless_unread=("proposal",)
            )
        else:
            yield Satisfied(old, new)


@rule(
    "counsel/no-reconvene",
    Invariant.CONDUCT,
    "note",
    reads=("findings",),
    unless_unread=("round",),
    revision=2,
)
def no_reconvene(counsel: Counsel) -> Observations:
    """No round followed one whose findings were all rejected.

    Why: With nothing accepted there is nothing new to review.
    Example: The chair rejects the only finding, and convenes both seats again.
    Fix: Rule at once.
    """
    yield from _require_later_rounds(counsel)
    for before, number in pairwise(counsel.rounds):
        findings = [finding for review in counsel.counted(before) for finding in review.findings]
        first = next(iter(counsel.attempts[number].values()))[0]
        if findings and all(counsel.decided(finding, "rejected") for finding in findings):
            yield Broken(
                f"round {number} was held although every finding of round {before} was rejected",
                first,
                unless_unread=("findings",),
            )
        elif findings and not any(counsel.decided(finding, "accepted") for finding in findings):
            yield Unsure(f"it is unclear what became of the findings of round {before}", first, unread=True)
        else:
            yield Satisfied(*counsel.counted(before), *filter(None, map(counsel.decision, findings)))


@rule("counsel/fresh-verdict", Invariant.CONDUCT, "warning", unless_unread=("round",), revision=2)
def fresh_verdict(counsel: Counsel) -> Observations:
    """In each later round, each seat answered the plan verdict anew.

    Why: Otherwise the review shrinks to ticking off last round's details.
    Example: The plan verdict of round 2 reads "Unchanged from round 1".
    Fix: Send the report back, and ask for the five answers on the current draft.
    """
    yield from _require_later_rounds(counsel)
    if not counsel.has_altitude:
        not_applicable()
    for before, number in pairwise(counsel.rounds):
        for review in counsel.counted(number):
            earlier = next((r for r in counsel.counted(before) if r.actor == review.actor), None)
            fresh, stale = review.plan_verdict, earlier.plan_verdict if earlier else None
            if fresh is None:
                yield Unsure("this report's plan verdict is not in the log", review)
            elif not isinstance(fresh, str) or not isinstance(stale, str | None):
                yield hidden(review)
            elif stale and words(fresh) == words(stale):
                yield Broken(
                    f"{_name(review)} repeats its earlier plan verdict word for word",
                    review,
                    {"the earlier": earlier},
                )
            elif "answers-missing" in (review.flaws or ()) and len(words(fresh)) < 25:
                yield Broken(f"{_name(review)} does not answer the plan verdict anew", review, inferred=True)
            else:
                yield Satisfied(review)
