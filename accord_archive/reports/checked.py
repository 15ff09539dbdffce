"""The problems of all the runs that were checked, and whether they fail the gate."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from accord_archive.model.base import Severity
from accord_archive.model.errors import AccordError
from accord_archive.model.policy import Waiver
from accord_archive.model.run import Location
from accord_archive.protocols import find_rule, protocol_named
from accord_archive.reports import shape
from accord_archive.reports.audit import Audit
from accord_archive.reports.reviews import by_month
from accord_archive.rules.policy import Policy

PASSED, FAILED, BAD_INPUT, UNCONFIRMED = 0, 1, 2, 3
"""The exit statuses of `check`."""

POLICY_RULES = {
    "policy/outcome": "The run's own evidence confirms its outcome, which is agreement if that is required.",
    "policy/unchecked-source": "Each Markdown file in the settings' sources is checked, or is excluded.",
    "policy/edited-source": "A concluded run's source was not edited or deleted without a stated reason.",
    "policy/basis": "A change does not make a breach milder by calling its own facts inferred.",
    "policy/publish-drafts": "A change does not make blind drafts public.",
    "policy/link": "A run amends, reverses, answers or reviews only what is known.",
    "policy/waiver": "Each waiver is current, in use, and known to the base commit.",
}


@dataclass(frozen=True)
class Problem:
    """One finding or policy failure to report, independent of the output format."""

    rule: str
    severity: Severity
    message: str
    location: Location
    fails: bool
    run: str | None = None
    related: tuple[tuple[str, Location], ...] = ()
    excerpt: str | None = None
    waiver: Waiver | None = None
    unproven: bool = False
    """True if no rule was broken, but the policy requires proof that is missing."""
    unconfirmed: bool = False
    """True if the check could not tell. If this fails the gate, the exit status is 3 and not 1."""

    remedy: str | None = None
    """Advice specific to this problem, which replaces the rule's general fix."""

    @property
    def label(self) -> str:
        return "waived" if self.waiver else "unconfirmed" if self.unconfirmed else self.severity

    @property
    def headline(self) -> str:
        """The message for a format whose own levels cannot say that something is unconfirmed."""
        return f"Unconfirmed: {self.message}" if self.unconfirmed else self.message

    @property
    def fix(self) -> str | None:
        if self.remedy:
            return self.remedy
        if self.unconfirmed and self.fails and self.run:
            return "To let such a run pass, give --allow-unconfirmed, or waive policy/outcome for it."
        rule = find_rule(self.rule)
        return rule.guide.get("Fix") if rule and not self.unproven else None


def unconfirmed_problem(
    policy: Policy, rule: str, message: str, location: Location, run: str | None = None
) -> Problem:
    """Returns a problem that gives exit status 3, unless the policy or a waiver allows it."""
    waiver = policy.waiver(run, rule) if run else None
    fails = policy.fails_unconfirmed and not waiver
    severity: Severity = "error" if fails else "warning"
    return Problem(rule, severity, message, location, fails, run, waiver=waiver, unconfirmed=True)


def _not_agreed(audit: Audit) -> str | None:
    outcome = audit.report.outcome
    if outcome.recomputed in protocol_named(audit.protocol).agreed:
        return audit.why_not_agreed
    return f"the run claims {outcome.claimed}, and its evidence gives {outcome.recomputed}"


def problems_of(audit: Audit, policy: Policy) -> Iterator[Problem]:
    for result in audit.report.results:
        if result.verdict not in ("violated", "unproven"):
            continue
        waiver = policy.waiver(audit.id, result.rule)
        for f in result.findings:
            related = tuple((mark.label, audit.places[mark.line]) for mark in f.related)
            fails = (policy.fails(f.severity) or policy.forbids(result, f)) and not waiver
            yield Problem(
                result.rule,
                f.severity,
                f.message,
                audit.places[f.line],
                fails,
                audit.id,
                related,
                audit.excerpts.get(f.line),
                waiver,
            )
        if result.verdict == "unproven" and policy.demands_proof(result):
            gap = result.gaps[0]
            message = f"unproven, though {result.invariant} is required: {audit.missing(gap)}"
            yield Problem(
                result.rule,
                "error",
                message,
                audit.places[gap.line or 1],
                not waiver,
                audit.id,
                waiver=waiver,
                unproven=True,
            )
    if policy.require_outcome and (why := _not_agreed(audit)):
        message = f"an agreed outcome is required; {why}"
        waiver = policy.waiver(audit.id, "policy/outcome")
        yield Problem(
            "policy/outcome", "error", message, audit.places[1], not waiver, audit.id, waiver=waiver
        )
    if reason := audit.status.reason:
        problem = unconfirmed_problem(
            policy, "policy/outcome", reason, audit.places[audit.status.line], audit.id
        )
        yield replace(problem, remedy=audit.next_step)


@dataclass
class Checked:
    """Everything that one `check` found."""

    policy: Policy
    audits: list[Audit] = field(default_factory=list)
    errors: list[AccordError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files in folders that are of no known format."""
    remarks: list[Problem] = field(default_factory=list)
    """The problems of the repository as a whole: its waivers, links between runs, and edits to sources."""

    @cached_property
    def run_problems(self) -> list[tuple[Audit, list[Problem]]]:
        return [(audit, list(problems_of(audit, self.policy))) for audit in self.audits]

    @property
    def problems(self) -> list[Problem]:
        return [*(problem for _, problems in self.run_problems for problem in problems), *self.remarks]

    @property
    def questions(self) -> list[tuple[Location, str]]:
        return [question for audit in self.audits for question in audit.questions]

    @property
    def run_notes(self) -> list[tuple[Location, str]]:
        return [note for audit in self.audits for note in audit.notes]

    @cached_property
    def reviewed(self) -> list[shape.ReviewedInMonth]:
        return by_month(audit.reviewed for audit in self.audits if audit.reviewed)

    @property
    def exit_status(self) -> int:
        """The exit status of `check`. Unreadable input outranks a failure, which outranks unconfirmed."""
        if self.errors:
            return BAD_INPUT
        failing = [problem for problem in self.problems if problem.fails]
        if not failing:
            return PASSED
        return UNCONFIRMED if all(problem.unconfirmed for problem in failing) else FAILED

    @property
    def passed(self) -> bool:
        return self.exit_status == PASSED
