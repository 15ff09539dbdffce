"""How a rule is written and run.

A rule is a generator. It yields a `Broken` for each breach, an `Unsure` for each thing that it cannot
tell, and a `Satisfied` for the events that keep it. Any breach makes it `violated`, and otherwise any doubt
makes it `unproven`. It holds only by its `Satisfied` events: a rule that yields nothing is unproven too.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from accord_archive.model.base import Basis, Severity
from accord_archive.model.events import Event
from accord_archive.model.events.common import Breach, Topic, Unread
from accord_archive.model.header import Evidence
from accord_archive.model.run import Run
from accord_archive.rules.evidence import IN_DOCUMENTS, lacking
from accord_archive.rules.results import (
    CLAIM_RULES,
    SEVERITIES,
    Finding,
    Gap,
    Invariant,
    Mark,
    Result,
    Verdict,
)


@dataclass(slots=True)
class Broken:
    """A breach. The message may name ids, and never quotes a text."""

    message: str
    at: Event | None
    see: Mapping[str, Event | None] = field(default_factory=dict)
    at_most: Severity = "error"
    inferred: bool = False
    unless_unread: tuple[Topic, ...] = ()
    """Topics on which unread text could explain the breach away, which makes it only a doubt."""
    item: str | None = None
    """Narrows `unless_unread` to one item."""


@dataclass(slots=True)
class Unsure:
    message: str
    at: Event | None = None
    hidden: bool = False
    unread: bool = False


class Satisfied:
    """Events that keep the rule. None stands for the header."""

    __slots__ = ("events",)

    def __init__(self, *events: Event | None) -> None:
        self.events = events


Observations = Iterator[Broken | Unsure | Satisfied]

NOT_CHECKED = "the record was not checked: it declares no protocol, and has no accepted reading"
NOTHING_TO_CHECK = "the source shows nothing that this rule could be checked on"


class _NotApplicableError(Exception):
    pass


def not_applicable(*going_by: Evidence) -> NoReturn:
    """Raises to end a rule whose situation the run never reached.

    If `going_by` is given and the source keeps none of it in full, the rule is unproven instead.
    """
    raise _NotApplicableError(*going_by)


def breaches_in(observations: Observations) -> Iterator[Broken]:
    with suppress(_NotApplicableError):
        yield from (each for each in observations if isinstance(each, Broken))


def lacks(kind: Evidence, at: Event | None = None) -> Unsure:
    return Unsure(lacking(kind), at, unread=kind in IN_DOCUMENTS)


def hidden(at: Event | None) -> Unsure:
    return Unsure("a text that this rule reads is withheld or erased", at, hidden=True)


def unrecorded(run: Run, *kinds: Evidence) -> Iterator[Unsure]:
    return (lacks(kind) for kind in kinds if not run.records(kind))


def absent(run: Run, kind: Evidence, breach: Broken) -> Broken | Unsure:
    """Returns `breach` if the source keeps `kind` in full, and otherwise a doubt."""
    return breach if run.records(kind) else lacks(kind, breach.at)


def unless_before(run: Run, events: Iterable[Event], moment: Event, breach: Broken) -> Observations:
    """Yields a pass if one of `events` came before `moment`, a doubt if one may have, or else `breach`."""
    answers = {run.before(event, moment): event for event in events}
    if True in answers:
        yield Satisfied(answers[True], moment)
    elif None in answers:
        yield Unsure("the log leaves the order of these events open", moment)
    else:
        yield breach


def _doubt(event: Unread) -> Unsure:
    return Unsure(event.hint, event, unread=True)


def _distinct(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))


@dataclass(frozen=True)
class Rule:
    id: str
    invariant: Invariant
    severity: Severity
    check: Callable[[Any], Observations]
    needs: tuple[Evidence, ...]
    pass_needs: tuple[Evidence, ...]
    reads: tuple[Topic, ...]
    unless_unread: tuple[Topic, ...]
    revision: int
    is_shown_by_events: bool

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

    def _observe(self, run: Run, state: object) -> tuple[list[Broken | Unsure | Satisfied], bool]:
        """Returns what the check yields, and whether the rule applies."""
        seen: list[Broken | Unsure | Satisfied] = [
            lacks(kind) for kind in self.needs if not run.records(kind)
        ]
        try:
            if not seen:
                seen += self.check(state)
            elif self.is_shown_by_events:
                seen += breaches_in(self.check(state))
        except _NotApplicableError as ended:
            if ended.args and not any(map(run.records, ended.args)) and not seen:
                seen.append(lacks(ended.args[0]))
            return seen, False
        return seen, True

    def apply(self, run: Run, state: object) -> Result:
        observations, applies = self._observe(run, state)
        findings = self._carried_findings(run) if run.of(Breach) else []
        doubts = (
            [_doubt(event) for event in run.of(Unread) if event.about in self.reads] if self.reads else []
        )
        lines: set[int] = set()
        for seen in observations:
            if isinstance(seen, Satisfied):
                lines.update(map(run.line, seen.events))
            elif isinstance(seen, Unsure):
                doubts.append(seen)
            elif unread := run.unread(*self.unless_unread, *seen.unless_unread, item=seen.item):
                doubts.append(_doubt(unread))
            else:
                findings.append(self._finding(run, seen))
        if applies and not findings and not doubts:
            if not lines:
                doubts.append(Unsure(NOTHING_TO_CHECK, unread=True))
            elif self.pass_needs:
                doubts += unrecorded(run, *self.pass_needs)
        if findings or doubts:
            gaps = (Gap(d.message, run.line(d.at) if d.at else None, d.hidden, d.unread) for d in doubts)
            return self._result("violated" if findings else "unproven", _distinct(findings), _distinct(gaps))
        if not applies:
            return self._not_applicable
        return self._result("holds", (), (), tuple(sorted(lines)), self.needs + self.pass_needs)

    @cached_property
    def unchecked(self) -> Result:
        """The rule's result on documents that nobody has read."""
        return self._result("unproven", (), (Gap(NOT_CHECKED, unread=True),))

    @cached_property
    def _not_applicable(self) -> Result:
        return self._result("not-applicable")

    def _result(self, verdict: Verdict, *details: Any) -> Result:
        return Result(self.id, self.invariant, verdict, self.severity, self.revision, *details)

    def _carried_findings(self, run: Run) -> list[Finding]:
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
        if self.id in CLAIM_RULES and run.header.basis == "inferred":  # a header cannot soften a false claim
            bases = {
                event.basis or "declared" for event in (broken.at, *related.values()) if event is not None
            }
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
    pass_needs: tuple[Evidence, ...] = (),
    reads: tuple[Topic, ...] = (),
    unless_unread: tuple[Topic, ...] = (),
    revision: int = 1,
    is_shown_by_events: bool = False,
) -> Callable[[Check], Check]:
    """Returns a decorator that registers a rule.

    It is unproven without the evidence that it `needs`. Without what `pass_needs` names, or if something
    that it `reads` was left unread, it can still find a breach but cannot hold. Unread text about what
    `unless_unread` names could explain away any of its breaches.
    If its breach `is_shown_by_events`, and never by their absence, no header can switch that off.
    Raise `revision` whenever a change can alter its result on a sealed run.
    """

    def register(check: Check) -> Check:
        REGISTRY[rule_id] = Rule(
            rule_id,
            invariant,
            severity,
            check,
            needs,
            pass_needs,
            reads + unless_unread,
            unless_unread,
            revision,
            is_shown_by_events,
        )
        return check

    return register
