"""How a rule is written and run.

A rule is a generator. It yields a `Broken` for each breach and an `Unsure` for each thing that it
cannot tell. Any breach makes it `violated`; otherwise any doubt makes it `unproven`; otherwise it holds.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from accord_archive.model.base import Basis, Severity
from accord_archive.model.events import Event
from accord_archive.model.events.common import Breach, Topic, Unread
from accord_archive.model.header import Evidence
from accord_archive.model.run import Run
from accord_archive.rules.evidence import lacking
from accord_archive.rules.results import SEVERITIES, Finding, Gap, Invariant, Mark, Result, Verdict


@dataclass(slots=True)
class Broken:
    """A breach. The message may name ids, and never quotes a text."""

    message: str
    at: Event | None
    see: Mapping[str, Event | None] = field(default_factory=dict)
    at_most: Severity = "error"
    inferred: bool = False


@dataclass(slots=True)
class Unsure:
    message: str
    at: Event | None = None
    hidden: bool = False


Observations = Iterator[Broken | Unsure]


class _NotApplicableError(Exception):
    pass


def not_applicable() -> NoReturn:
    """Ends a rule whose situation the run never reached."""
    raise _NotApplicableError


def hidden(at: Event | None) -> Unsure:
    return Unsure("a text that this rule reads is withheld or erased", at, hidden=True)


def unrecorded(run: Run, *kinds: Evidence) -> Iterator[Unsure]:
    return (Unsure(lacking(kind)) for kind in kinds if not run.records(kind))


def absent(run: Run, kind: Evidence, breach: Broken) -> Broken | Unsure:
    """Something is missing. That is a breach only if the source would have kept it."""
    return breach if run.records(kind) else Unsure(lacking(kind), breach.at)


def unless_before(run: Run, events: Iterable[Event], moment: Event, breach: Broken) -> Observations:
    """`breach`, unless one of `events` came before `moment`."""
    answers = {run.before(event, moment) for event in events}
    if None in answers and True not in answers:
        yield Unsure("the log leaves the order of these events open", moment)
    elif True not in answers:
        yield breach


def names(actors: Iterable[str]) -> str:
    *rest, last = list(actors) or ["nobody"]
    return f"{', '.join(rest)} and {last}" if rest else last


@dataclass(frozen=True)
class Rule:
    id: str
    invariant: Invariant
    severity: Severity
    check: Callable[[Any], Observations]
    needs: tuple[Evidence, ...]
    reads: tuple[Topic, ...]
    revision: int

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @cached_property
    def guide(self) -> dict[str, str]:
        """The docstring's parts: Summary, Why, Example and Fix."""
        summary, *parts = re.split(r"\n\s*(Why|Example|Fix):", self.check.__doc__ or "")
        texts = {"Summary": summary, **dict(zip(parts[::2], parts[1::2], strict=True))}
        return {name: " ".join(text.split()) for name, text in texts.items()}

    @property
    def summary(self) -> str:
        return self.guide["Summary"]

    def apply(self, run: Run, view: object) -> Result:
        findings, gaps = self._carried(run), self._unread(run)
        verdict: Verdict = "holds"
        missing = [Gap(lacking(kind)) for kind in self.needs if not run.records(kind)]
        try:
            for seen in () if missing else self.check(view):
                if isinstance(seen, Broken):
                    findings.append(self._finding(run, seen))
                else:
                    gaps.append(Gap(seen.message, run.line(seen.at) if seen.at else None, seen.hidden))
        except _NotApplicableError:
            verdict = "not-applicable"
        gaps += missing
        if findings or gaps:
            verdict = "violated" if findings else "unproven"
        found, unsure = tuple(dict.fromkeys(findings)), tuple(dict.fromkeys(gaps))
        return Result(self.id, self.invariant, verdict, self.severity, self.revision, found, unsure)

    def _unread(self, run: Run) -> list[Gap]:
        return [Gap(event.hint, run.line(event)) for event in run.of(Unread) if event.about in self.reads]

    def _carried(self, run: Run) -> list[Finding]:
        return [
            Finding(event.message, run.line(run.get(event.of, Event)), event.severity, run.basis(event))
            for event in run.of(Breach)
            if event.rule == self.id
        ]

    def _finding(self, run: Run, broken: Broken) -> Finding:
        related = {label: event for label, event in broken.see.items() if event is not None}
        bases = {run.basis(event) for event in (broken.at, *related.values()) if event is not None}
        basis: Basis = "declared" if "declared" in bases else "observed" if bases else run.header.basis
        severity = min(self.severity, broken.at_most, key=SEVERITIES.index)
        message = broken.message
        if broken.inferred or "inferred" in bases:
            basis, severity = "inferred", min(severity, "warning", key=SEVERITIES.index)
            message += " (inferred from prose)"
        marks = tuple(Mark(run.line(event), label) for label, event in related.items())
        return Finding(message, run.line(broken.at), severity, basis, marks)


REGISTRY: dict[str, Rule] = {}

Check = TypeVar("Check", bound=Callable[[Any], Observations])


def rule(
    rule_id: str,
    invariant: Invariant,
    severity: Severity,
    *,
    needs: tuple[Evidence, ...] = (),
    reads: tuple[Topic, ...] = (),
    revision: int = 1,
) -> Callable[[Check], Check]:
    """Register a rule.

    It is unproven without the evidence that it `needs`, or if something that it `reads` was unreadable.
    Raise `revision` whenever a change can alter its result on a sealed run.
    """

    def register(check: Check) -> Check:
        REGISTRY[rule_id] = Rule(rule_id, invariant, severity, check, needs, reads, revision)
        return check

    return register
