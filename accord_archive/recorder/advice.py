"""What is wrong with the step just recorded, while it can still be put right."""

from collections.abc import Iterator
from dataclasses import dataclass

from accord_archive.model.base import Severity
from accord_archive.model.events.council import Elimination, Round, Vote
from accord_archive.model.events.counsel import Review
from accord_archive.model.run import Run
from accord_archive.rules import audit, find_rule
from accord_archive.rules.council.recount import FAULTS
from accord_archive.rules.council.state import Council
from accord_archive.rules.counsel.state import Counsel


@dataclass(frozen=True)
class Advice:
    rule: str
    severity: Severity
    message: str


def _why_invalid(run: Run, vote: Vote, fault: str) -> str:
    eliminated = next((each for each in run.of(Elimination) if each.option == vote.option), None)
    if fault != "eliminated" or eliminated is None:
        return f"{vote.actor} gave {FAULTS[fault]}"
    during = run.latest(run.of(Round), eliminated)
    return f"option {vote.option} was eliminated" + (f" in round {during.round}" if during else "")


def _on_a_vote(run: Run, vote: Vote) -> Iterator[Advice]:
    for recount in (each for each in Council(run).recounts if vote in each.votes):
        for fault in (fault for cast, fault in recount.invalid if cast is vote):
            message = (
                f"This ballot is invalid: {_why_invalid(run, vote, fault)}; note the exclusion, and rerun it."
            )
            yield Advice("council/valid-ballots", "error", message)
        if any(cast.actor == vote.actor for cast in recount.ineligible):
            message = f"{vote.actor} has no vote, or has voted already. Count only a voting seat's last vote."
            yield Advice("council/eligible-voters", "warning", message)


def _early_warnings(run: Run) -> Iterator[Advice]:
    """No rule is broken until the facilitator acts on these, and by then it is too late."""
    step = run.events[-1]
    if isinstance(step, Vote):
        yield from _on_a_vote(run, step)
    elif isinstance(step, Review) and (faults := Counsel(run).faults(step)):
        message = f"This report is malformed: it {faults[0]}. Send it back to its seat once."
        yield Advice("counsel/report-shape", "error", message)


def advice_on(before: Run, after: Run) -> list[Advice]:
    known = {
        (result.rule, finding.message, finding.line)
        for result in audit(before).results
        for finding in result.findings
    }
    advice = list(_early_warnings(after))
    for result in audit(after).results:
        rule = find_rule(result.rule)
        for finding in result.findings:
            if rule and (result.rule, finding.message, finding.line) not in known:
                advice.append(
                    Advice(result.rule, finding.severity, f"{finding.message}. {rule.guide['Fix']}")
                )
    return advice
