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


def _early_warnings(run: Run) -> Iterator[Advice]:
    """No rule is broken until the facilitator acts on these, and by then it is too late."""
    step = run.events[-1]
    for recount in Council(run).recounts if isinstance(step, Vote) else ():
        for vote, fault in (pair for pair in recount.invalid if pair[0] is step):
            yield Advice(
                "council/valid-ballots",
                "error",
                f"This ballot is invalid: {_why_invalid(run, vote, fault)}; note the exclusion, and rerun it.",
            )
        if recount.votes[-1:] == [step] and (
            any(vote is step for vote in recount.ineligible)
            or [vote.actor for vote in recount.votes].count(step.actor) > 1
        ):
            yield Advice(
                "council/eligible-voters",
                "warning",
                f"{step.actor} has no vote, or has voted already. Count only a voting seat's last vote.",
            )
    if isinstance(step, Review) and (faults := Counsel(run).faults(step)):
        yield Advice(
            "counsel/report-shape",
            "error",
            f"This report is malformed: it {faults[0]}. Send it back to its seat once.",
        )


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
