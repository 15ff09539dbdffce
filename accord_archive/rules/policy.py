"""Applies a team's settings to the results: which rules count, and which fail the gate."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from accord_archive.model.base import Severity, suggestion
from accord_archive.model.errors import AccordError
from accord_archive.model.policy import Waiver
from accord_archive.rules.results import SEVERITIES, Finding, Invariant, Report, Result

FailOn = Literal["error", "warning", "never"]


def invariants_named(names: Iterable[str], place: str | None) -> frozenset[Invariant]:
    found = set()
    for name in names:
        if name not in (*Invariant, "all"):
            hint = suggestion(name, Invariant) or f"; they are {', '.join(Invariant)}"
            raise AccordError(f'unknown invariant "{name}"{hint}', place)
        found |= set(Invariant) if name == "all" else {Invariant(name)}
    return frozenset(found)


@dataclass(frozen=True)
class Policy:
    today: date
    fail_on: FailOn = "error"
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    severity: Mapping[str, Severity] = field(default_factory=dict)
    require: frozenset[Invariant] = frozenset()
    require_outcome: bool = False
    allow_unconfirmed: bool = False
    waivers: Mapping[tuple[str, str], Waiver] = field(default_factory=dict)

    def apply(self, report: Report) -> Report:
        """Returns the report with only the selected rules, at the severities that the settings give."""
        if not (self.select or self.ignore or self.severity):
            return report
        return replace(
            report, results=tuple(self._with_severity(r) for r in report.results if self._wanted(r.rule))
        )

    def _wanted(self, rule: str) -> bool:
        names = {rule, rule.partition("/")[0]}
        return names.isdisjoint(self.ignore) and not (self.select and names.isdisjoint(self.select))

    def _with_severity(self, result: Result) -> Result:
        if (severity := self.severity.get(result.rule)) is None:
            return result
        if result.invariant in self.require and result.gravest != "note":
            severity = max(severity, "warning", key=SEVERITIES.index)
        capped = min(severity, "warning", key=SEVERITIES.index)
        findings = tuple(
            replace(f, severity=capped if f.basis == "inferred" else severity) for f in result.findings
        )
        return replace(result, severity=severity, findings=findings)

    def waiver(self, run: str, rule: str) -> Waiver | None:
        waiver = self.waivers.get((run, rule))
        return waiver if waiver and not waiver.expired(self.today) else None

    def fails(self, severity: Severity) -> bool:
        return self.fail_on != "never" and SEVERITIES.index(severity) >= SEVERITIES.index(self.fail_on)

    @property
    def fails_unconfirmed(self) -> bool:
        return self.fail_on != "never" and not self.allow_unconfirmed

    def demands_proof(self, result: Result) -> bool:
        return result.invariant in self.require and result.severity != "note"

    def forbids(self, result: Result, finding: Finding) -> bool:
        """True if the finding breaks a required invariant. A warning is enough, but a note is only advice."""
        return result.invariant in self.require and finding.severity != "note"
