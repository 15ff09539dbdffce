"""Reads a reviewer's report: its plan verdict, its findings and its closing verdict."""

import re
from typing import NamedTuple

from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, doubt, fact
from accord_archive.readings.forms.counsel.words import (
    SEVERITY,
    VERDICT,
    clauses,
    entries_at,
    own_lines,
    parts_of,
    says_none,
    term,
    verdict_opening,
)

SECTIONS = {
    "plan": re.compile(r"plan[ -]++verdict\b", re.I),
    "below": re.compile(r"below[ -]++altitude\b", re.I),
    "findings": re.compile(r"findings\b(?![ (]++below)", re.I),
}
_TAG = re.compile(rf"(?:severity |[a-z]{{0,4}}\d+ )?({SEVERITY.pattern})(?: severity)?")
_LABEL = re.compile(r"(?:finding )?([a-z]{0,4}) ?(\d{1,2})(?: (?:blocker|major|minor))?")
_GROUP = re.compile(r"(blocker|major|minor)s?(?: findings)?")
_OPENING_TAG = re.compile(rf"[\[( ]*+{SEVERITY.pattern} *+(?:[:\])]|- |$)", re.I)
_FIX = re.compile(r"\bfix *+:", re.I)


class ReportedFinding(NamedTuple):
    id: str
    reviewer: str
    round: int
    letters: str
    """The letters of the finding's label, such as "f" for "F2". Empty if the label is only a number."""
    number: int
    severity: str | None
    entry: Span


def verdict_on(line: Line) -> Span | None:
    """Returns the verdict that a line states. Inside a list, only a labelled verdict counts."""
    is_nested = line.is_item or (line.level > 0 and line.span.raw.startswith((" ", "\t")))
    verdict = verdict_opening(line.content)
    return verdict if verdict and (not is_nested or line.content.before(verdict).words) else None


def _tags(span: Span) -> list[str]:
    """Returns each severity that stands by itself, and not as a word in a sentence."""
    tags = [found[1] for clause in clauses(span) if (found := _TAG.fullmatch(clause.key))]
    opening = span.line.content.words[:1] if span.line.is_item else []
    return tags or [word.lower() for word in opening if word.isupper() and SEVERITY.fullmatch(word)]


def _label(line: Line) -> tuple[str, int] | None:
    labels = (_LABEL.fullmatch(clause.key) for clause in clauses(line.span)[:2])
    return max(((found[1], int(found[2])) for found in labels if found), key=lambda e: e[0], default=None)


def _starts(lines: list[Line]) -> list[Line]:
    """Returns the first line of each finding. The first one shows how the report lays them out."""

    def could_start(line: Line) -> bool:
        if line.kind == "heading" or line.is_entry:
            return True
        is_a_field = line.content.key.startswith("severity")
        return line.level == 0 and not is_a_field and bool(_label(line) or _tags(line.span))

    found = [line for line in lines if could_start(line)]
    layouts = [(line.kind, line.level) for line in found]
    return [line for line, layout in zip(found, layouts, strict=True) if layout == layouts[0]]


def _plainly_has_no_severity(entry: Span) -> bool:
    """True for a numbered finding with a fix, in which no single word could be a severity of its own."""
    claim, fix = entry.line.content.partition(_FIX)
    is_worded = all(len(clause.words) > 1 for clause in clauses(claim))
    return bool(_label(entry.line) and fix.words and is_worded and not SEVERITY.search(entry.text))


class ReviewerReport:
    def __init__(self, document: Blocks, reviewer: str, number: int) -> None:
        self.document, self.reviewer, self.round = document, reviewer, number
        self._parts = parts_of(document.whole, SECTIONS)
        self.has_plan_verdict = "plan" in self._parts
        self._closing = self._closing_line()
        self.verdict = verdict_on(self._closing) if self._closing else None
        found = self._findings()
        self.findings, self._are_findings_read = found or [], found is not None

    def _closing_line(self) -> Line | None:
        start = max((part.title.span.end for name, part in self._parts.items() if name != "below"), default=0)
        lines = own_lines(self.document.whole)
        stated = {
            line: term(found) for line in lines if line.span.end > start and (found := verdict_on(line))
        }
        if len(set(stated.values())) != 1:
            return None
        first = next(iter(stated))
        return (
            first if verdict_opening(first.content.between(first.content.start, lines[-1].span.end)) else None
        )

    def _body(self, name: str) -> Span | None:
        """Returns a section without the closing verdict, which has no heading of its own."""
        if name not in self._parts:
            return None
        body = self._parts[name].body
        closing = self._closing.span if self._closing else None
        return body.before(closing).stripped if closing and body.holds(closing) else body

    def _findings(self) -> list[ReportedFinding] | None:
        """Returns the findings, or None unless each can be told from the others and from the text around."""
        if (body := self._body("findings")) is None:
            return None
        lines = [line for line in own_lines(body) if line.span.start < body.end]
        lines = [e for e in lines if e is not self._parts["findings"].title and e.content.key != "verdict"]
        groups = {line: found[1] for line in lines if (found := _GROUP.fullmatch(line.content.key))}
        groups = {line: name for line, name in groups.items() if line.kind == "heading"}
        starts = _starts([line for line in lines if line not in groups])
        if self._has_stray_severity(body.between(starts[0].span.start, body.end) if starts else None, groups):
            return None
        if says_none(body) and len(starts) < 2 and not _tags(body):
            return []
        labels = [label for line in starts if (label := _label(line))]
        if len(set(labels)) < len(starts):
            labels = [("", place) for place in range(1, len(starts) + 1)]
            # A second list may be of something else, such as last round's findings.
            if not groups and len({line.group for line in starts if line.is_entry}) > 1:
                return None
        findings = []
        for place, (entry, label) in enumerate(zip(entries_at(starts, body.end), labels, strict=True), 1):
            entry = entry.between(entry.start, min(entry.end, entry.line.section.end))
            tags = _tags(entry) or [groups[each] for each in entry.line.headings if each in groups]
            if len(tags) != 1 and not _plainly_has_no_severity(entry):
                return None
            name = f"{self.reviewer}-r{self.round}-{place}"
            findings.append(
                ReportedFinding(name, self.reviewer, self.round, *label, next(iter(tags), None), entry)
            )
        return findings or None

    def _has_stray_severity(self, listed: Span | None, groups: dict[Line, str]) -> bool:
        """True if there may be findings outside the list, such as under a second heading."""
        start = self._parts["findings"].body.start
        end = self._closing.span.start if self._closing else self.document.whole.end
        known = [span for span in (listed, self._body("below"), self._body("plan")) if span]
        lines = (e for e in own_lines(self.document.whole) if start < e.span.end < end and e not in groups)
        return any(_tags(line.span) and not any(map(line.span.overlaps, known)) for line in lines)

    def _flaws(self) -> dict[str, bool | None]:
        """Returns, for each possible flaw, True if it is certain, False if it is ruled out, or else None."""
        whole, plan, findings = self.document.whole, self._parts.get("plan"), self._parts.get("findings")
        first = min((part.title for part in (plan, findings) if part), key=lambda e: e.number, default=None)
        above = [line for line in own_lines(whole) if first and line.number < first.number]
        # A title and metadata may come first. A section of prose may or may not be substantive.
        prose = [line for line in above if line.kind == "text" and not line.pair]
        has_preface = len(prose) > 1 or any(
            e.heading and first and e.heading is not first.heading for e in prose
        )
        is_late: bool | None = None
        if plan and findings:
            is_late = first is findings.title or (None if has_preface else False)
        elif findings and not prose and not SECTIONS["plan"].search(whole.text):
            is_late = True
        below = self._body("below")
        notes = [line.content for line in own_lines(below)] if below else []
        has_severity = any(_OPENING_TAG.match(note.text) for note in notes)
        may_have_severity = below and (_tags(below) or any(map(str.isupper, SEVERITY.findall(below.text))))
        ends_in_a_finding = bool(self.findings) and self.findings[-1].entry.line is whole.lines[-1].block
        has_no_verdict = ends_in_a_finding and not VERDICT.search(whole.text)
        return {
            "plan-verdict-not-first": is_late,
            "severity-below-altitude": has_severity or (None if may_have_severity else False),
            "no-verdict": has_no_verdict or (False if self.verdict else None),
        }

    def facts(self) -> list[Fact]:
        whole, flaws, plan = self.document.whole, self._flaws(), self._body("plan")
        certain = [name for name, is_there in flaws.items() if is_there]
        is_read = self._are_findings_read and None not in flaws.values()
        review = fact(
            "review",
            whole.lines[0].span,
            *([self.verdict] if self.verdict else []),
            actor=self.reviewer,
            round=self.round,
            verdict=self.verdict and term(self.verdict),
            text=whole,
            plan_verdict=plan if plan and plan.words else None,
            findings=[
                {"id": each.id, "severity": each.severity, "text": each.entry} for each in self.findings
            ],
            flaws=certain if certain or is_read else None,
        )
        doubts = []
        if not self._are_findings_read:
            hint = 'the findings could not be read; list them under "Findings", each with one severity'
            doubts += [doubt(topic, whole.lines[0].span, hint) for topic in ("findings", "dispositions")]
        if flaws["no-verdict"] is None:
            hint = (
                "the verdict could not be read; end with one line that opens with one of the three verdicts"
            )
            doubts.append(doubt("verdict", whole.lines[-1].span, hint))
        return [review, *doubts]


def report_facts(document: Blocks, reviewer: str, number: int) -> list[Fact]:
    """Returns the fact of one reviewer's report on round `number`, and then any doubts about it."""
    return ReviewerReport(document, reviewer, number).facts() if document.whole.lines else []
