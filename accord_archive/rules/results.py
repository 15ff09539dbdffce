"""What an audit finds. It points at lines of the run log and quotes no text, so it can be sealed."""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import Any, Final, Literal, NamedTuple

from accord_archive.model.base import Basis, Severity
from accord_archive.model.events import Event
from accord_archive.model.header import Evidence

Verdict = Literal["holds", "violated", "unproven", "not-applicable"]

REPORT_FORMAT: Final = "accord-report/2"

SEVERITIES: tuple[Severity, ...] = ("note", "warning", "error")


class Invariant(StrEnum):
    QUORUM = "quorum"
    BLIND = "blind-drafts"
    SIGNATURES = "current-signatures"
    BALLOTS = "valid-ballots"
    HONESTY = "honest-outcome"
    DISSENT = "dissent-preserved"
    CONDUCT = "conduct"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


CLAIM_RULES = frozenset(
    {"accord/current-signatures", "accord/no-open-objection", "counsel/verdict-gate"}
    | {"board/current-version", "board/quorum", "board/threshold", "council/resolution-follows-vote"}
)
"""The rules under which an error means that an outcome was claimed against the evidence."""

_NONE_APPLIES: dict[Invariant, Verdict] = dict.fromkeys(Invariant, "not-applicable")
_WEAKNESS: dict[Verdict, int] = {"not-applicable": 0, "holds": 1, "unproven": 2, "violated": 3}


@dataclass(frozen=True, slots=True)
class Mark:
    """A further place that shows a finding."""

    line: int
    label: str


@dataclass(frozen=True, slots=True)
class Finding:
    message: str
    line: int
    severity: Severity
    basis: Basis
    related: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True)
class Gap:
    """What is missing for a proof."""

    message: str
    line: int | None = None
    hidden: bool = False
    """True if only a withheld or erased text prevents the proof."""
    unread: bool = False
    """True if a fuller reading of the run's documents may close the gap."""


@dataclass(frozen=True, slots=True)
class Result:
    rule: str
    invariant: Invariant
    verdict: Verdict
    severity: Severity
    revision: int
    findings: tuple[Finding, ...] = ()
    gaps: tuple[Gap, ...] = ()
    evidence: tuple[int, ...] = ()
    """The lines that a pass rests on."""
    in_full: tuple[Evidence, ...] = ()
    """The evidence that a pass assumes the source to have kept in full."""

    @property
    def gravest(self) -> Severity:
        """The rule's severity, unless all its findings are milder."""
        if not self.findings:
            return self.severity
        return max((f.severity for f in self.findings), key=SEVERITIES.index)

    def __reduce__(self) -> tuple[Any, ...]:
        # Workers send many, and a frozen dataclass's own pickling costs as much as most rules do.
        return Result, _fields_of_a_result(self)


_fields_of_a_result = attrgetter(*(field.name for field in fields(Result)))


FAILURES = ("rejected", "unresolved")
"""The outcomes that a council or a board has as soon as one of its items has them."""


@dataclass(frozen=True, slots=True)
class ItemOutcome:
    """The recounted result of one item of a council or a board."""

    item: str
    winner: str | None
    tally: dict[str, int]


@dataclass(frozen=True, slots=True)
class Outcome:
    claimed: str
    recomputed: str
    label: str | None = None
    """What a counsel may call itself."""
    items: tuple[ItemOutcome, ...] = ()
    revision: int = 1

    @property
    def differs(self) -> bool:
        pair = {self.claimed, self.recomputed}
        return len(pair) == 2 and "unknown" not in pair


@dataclass(frozen=True, slots=True)
class Report:
    run: str
    outcome: Outcome
    results: tuple[Result, ...]
    format: Literal["accord-report/1", "accord-report/2"] = "accord-report/1"
    """The report's format. Format 1 has no such key, and no evidence for its passes."""

    def having(self, verdict: Verdict) -> list[Result]:
        return [result for result in self.results if result.verdict == verdict]

    @property
    def breaches(self) -> list[Result]:
        """Violations graver than a note, the gravest first."""
        found = [result for result in self.having("violated") if result.gravest != "note"]
        return sorted(found, key=lambda result: result.gravest != "error")

    def invariants(self) -> dict[Invariant, Verdict]:
        """Returns each invariant's worst verdict among its rules. Notes are advice, and are ignored.

        An error under one of `CLAIM_RULES` makes the claimed outcome false, so it violates honesty too.
        """
        summary = _NONE_APPLIES.copy()
        for result in self.results:
            if _WEAKNESS[result.verdict] > _WEAKNESS[summary[result.invariant]] and result.gravest != "note":
                summary[result.invariant] = result.verdict
            if result.findings and result.rule in CLAIM_RULES and result.gravest == "error":
                summary[Invariant.HONESTY] = "violated"
        return summary


@dataclass(frozen=True)
class Advice:
    """What is wrong with a step that was just recorded."""

    rule: str
    severity: Severity
    message: str


class Note(NamedTuple):
    """A fact that is worth knowing and breaks no rule. It names ids, and quotes no text."""

    message: str
    at: Event | None


class Remarks(NamedTuple):
    """What a protocol says of a run besides its verdicts. It is never sealed."""

    notes: list[Note]
    why_no_agreement: str | None
    """Why the outcome must not pass --require-outcome, whatever it is."""
