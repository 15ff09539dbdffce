"""The results that a `Project` returns. A check or verification is false if the command would fail."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from accord_archive.model.base import Severity
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Location
from accord_archive.reports import as_json, shape
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked, Problem
from accord_archive.rules.status import StatusName


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    message: str
    where: Location
    fix: str | None
    fails: bool
    """False if it is waived, or too mild to fail the check."""

    @classmethod
    def of(cls, problem: Problem) -> "Finding":
        return cls(
            problem.rule, problem.severity, problem.message, problem.location, problem.fix, problem.fails
        )


@dataclass(frozen=True)
class Unproven:
    rule: str
    why: str
    where: Location


@dataclass(frozen=True)
class RunResult:
    id: str
    status: StatusName
    why_unconfirmed: str | None
    title: str
    protocol: str
    source: str
    claimed: str
    recomputed: str
    findings: list[Finding]
    unproven: list[Unproven]
    notes: list[str]
    questions: list[str]
    corrected: list[str]
    """The ids of the steps that the facilitator corrected."""

    @classmethod
    def of(cls, audit: Audit, problems: Sequence[Problem]) -> "RunResult":
        gaps = ((result.rule, result.gaps[0]) for result in audit.report.having("unproven"))
        return cls(
            audit.id,
            audit.status.name,
            audit.status.reason,
            audit.title,
            audit.protocol,
            audit.source,
            audit.report.outcome.claimed,
            audit.report.outcome.recomputed,
            [Finding.of(each) for each in problems if not each.unconfirmed],
            [Unproven(rule, gap.message, audit.places[gap.line or 1]) for rule, gap in gaps],
            [message for _, message in audit.notes],
            [message for _, message in audit.questions],
            audit.corrected,
        )


@dataclass(frozen=True)
class CheckResult:
    passed: bool
    exit_status: int
    runs: list[RunResult]
    errors: list[AccordError]
    """The inputs that could not be read."""
    findings: list[Finding]
    """The findings about the project as a whole, such as an expired waiver."""
    notes: list[str]
    _checked: Checked = field(repr=False, compare=False)

    @classmethod
    def of(cls, checked: Checked) -> "CheckResult":
        runs = [RunResult.of(*each) for each in checked.run_problems]
        own = [*map(Finding.of, checked.remarks)]
        return cls(checked.passed, checked.exit_status, runs, checked.errors, own, checked.notes, checked)

    def __bool__(self) -> bool:
        return self.passed

    def as_json(self) -> shape.Report:
        """Returns the report of `check --format json`."""
        return as_json.report(self._checked)


@dataclass(frozen=True)
class SealedRun:
    id: str
    action: str
    """One of new, changed, rechecked, disclosed, unchanged, older and guessed."""
    withheld: int
    """How many of its texts were kept private."""


@dataclass(frozen=True)
class SealResult:
    archive: Path
    entries: int
    runs: list[SealedRun]
    warnings: list[str]
    site: Path | None = None
    """The folder in which `build` published the site. None after `seal`."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"archive": str(self.archive), "site": self.site and str(self.site)}


@dataclass(frozen=True)
class VerifyResult:
    verified: bool
    """True only if every check passed and a trusted key signed the archive."""
    intact: bool
    origin: str | None
    runs: int
    runs_with_breach: list[str]
    problems: list[AccordError]
    notes: list[str]
    _report: dict[str, Any] = field(repr=False, compare=False)

    @classmethod
    def of(cls, report: dict[str, Any]) -> "VerifyResult":
        placed = (*report["problems"], *report["needs_newer_release"], *report["unvouched"])
        same = {
            key: report[key] for key in ("verified", "intact", "origin", "runs", "runs_with_breach", "notes")
        }
        problems = [AccordError(each["message"], each["path"], each["line"]) for each in placed]
        return cls(**same, problems=problems, _report=report)

    def __bool__(self) -> bool:
        return self.verified

    def as_json(self) -> dict[str, Any]:
        """Returns the report of `verify --format json`."""
        return self._report
