"""The rules' verdicts, gathered under the questions that they answer."""

from collections.abc import Iterator
from typing import NamedTuple

from accord_archive.overview.words import question_of
from accord_archive.publish.view import RunView
from accord_archive.rules.results import CLAIM_RULES, Invariant, Result, Verdict

_ORDER = ("violated", "unproven", "holds")
_SHOW_A_FALSE_REPORT = CLAIM_RULES | {
    "board/no-false-consensus",
    "council/no-false-consensus",
    "counsel/record-matches",
    "decide/faithful-report",
}
"""The rules whose errors prove a false report. For any other, a plain "No" would overstate."""


class Check(NamedTuple):
    question: str
    style: str
    """A verdict, or "warning"."""
    answer: str
    results: list[Result]
    """The results of the rules that apply: violated first, then unproven, then those that hold."""


def _answer(view: RunView, invariant: Invariant, verdict: Verdict, results: list[Result]) -> tuple[str, str]:
    if verdict == "violated":
        errors = {each.rule for each in results if each.findings and each.gravest == "error"}
        if invariant == Invariant.HONESTY and errors & _SHOW_A_FALSE_REPORT:
            return verdict, "No"
        return (verdict, "A rule was broken") if errors else ("warning", "Warning")
    outcome = view.report.outcome
    if invariant == Invariant.HONESTY and outcome.differs:
        return "warning", "No longer" if view.story.overtaken else "In doubt"
    if invariant == Invariant.HONESTY and outcome.recomputed == "unknown":
        return "unproven", "Cannot tell"
    if verdict == "unproven":
        return verdict, "Partly checked" if any(e.verdict == "holds" for e in results) else "Cannot tell"
    if view.status.name == "open":
        return verdict, "No fault so far"
    is_about_votes = invariant == Invariant.SIGNATURES and view.run.protocol != "counsel"
    if is_about_votes and any(each.earlier or each.absent for each in view.overview.answers):
        return verdict, "All who were counted"
    return verdict, "Yes"


def checks_of(view: RunView) -> Iterator[Check]:
    """Yields a check for each question. Honesty comes first, with every rule that a false claim broke."""
    verdicts = view.report.invariants()
    applied = [each for name in _ORDER for each in view.report.results if each.verdict == name]
    for invariant in sorted(Invariant, key=lambda each: each != Invariant.HONESTY):
        results = [
            each
            for each in applied
            if each.invariant == invariant
            or (invariant == Invariant.HONESTY and each.findings and each.rule in CLAIM_RULES)
        ]
        style, answer = _answer(view, invariant, verdicts[invariant], results)
        yield Check(question_of(view.run.protocol, invariant), style, answer, results)
