"""A seat's report: its plan verdict, its findings and its closing verdict."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from accord_archive.protocols.counsel.events import Flaw
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.findings import severity_on
from accord_archive.readings.counsel.terms import PLAN_VERDICT, SEVERITIES, VERDICTS
from accord_archive.readings.vocabulary import NEGATED, is_english, stems
from accord_archive.sources.documents.citing import Fact, fact, quoted
from accord_archive.sources.documents.sections import (
    Section,
    below,
    entries,
    is_set_off,
    opening,
    says_none,
    sections,
)

_PARTS = {
    "plan": re.compile(
        rf"{PLAN_VERDICT.pattern}|(?:veredi[ct]+o|verdict) (?:del|do|du|sur le) plan|计划裁|方案裁", re.I
    ),
    "below": stems("below_(?:the_)?altitud debajo unterhalb sous_l abaixo 低于 高度以下"),
    "findings": stems("findings$ hallazgos constats befunde feststellungen achados rilievi 发现 指摘 所見"),
}
_METADATA = stems(
    "runtime attest metadata model seat round review session vendor date proposal engine source verif"
)
_ANSWERS = [
    stems(each)
    for each in (
        "problem right_(?:thing|target|goal|question)",
        "sound unsound proportion approach",
        "important matter key$ above_all crux",
        "simple smaller cheaper",
        "defer",
    )
]
_TRACE = stems(
    "problem sound unsound proportion important matter key$ simple defer answer question driv trace q[1-5]$"
)
_DETAIL = stems("fix claim severity evidence why impact concern concrete suggested")
TAG = re.compile(r"(?<![\w-])([A-Z]{1,4}(?:\d?-[A-Z]{1,3})?)[-.]?(\d{1,2}(?:[.-]\d{1,2})?)(?![\w]|\.\d)")
"""How a seat or the chair labels a finding: F2, OAI-1, R2-O1, A2.1."""
_NUMBERED = re.compile(r"\W*(?:finding\W*|#)\d", re.I)
_ASIDE = re.compile(r"\([^()]*\)")
_BEFORE_A_VERDICT = 5


class Finding(NamedTuple):
    id: str
    seat: str
    round: int
    number: int
    place: Span
    severity: str | None

    @property
    def tag(self) -> str | None:
        """The label that its own report gives it."""
        start = self.place.line.content
        found = TAG.search(start.text[:30])
        return found[0].replace("-", "") if found and len(start.before(start.at(found)).words) < 2 else None

    @property
    def words(self) -> Span:
        """Where its own wording starts."""
        line = self.place.line
        return next((cell for cell in line.cells if len(cell.words) > 2), line.content)


def _stated_verdicts(line: Line) -> list[tuple[Span, str]]:
    """Those that a sentence of the line starts with, after a few words such as "My verdict is"."""
    found = VERDICTS.stated(line.span)
    if not found or len(line.cells) > 2:
        return []
    place, verdict = found[0]
    before = _ASIDE.sub("", line.content.before(place).text)
    # Only a verdict that was denied or replaced may come before it at greater length.
    is_near = len(before.split()) <= _BEFORE_A_VERDICT or VERDICTS.find(line.span)[0][0] != place
    is_advice = verdict == "rethink" and re.match(r"\s+[a-z]", line.span.after(place).text)
    is_labelled = not any(map(str.isalpha, before)) or "verdict" in before.lower()
    if not is_near or before.endswith('"') or not (place.text.isupper() or (is_labelled and not is_advice)):
        return []
    return [found[0], *(e for e in found[1:2] if re.fullmatch(r"\W*(?:/|or)\W*", place.gap_to(e[0])))]


def _starts_a_finding(line: Line) -> bool:
    start = line.content.text.lstrip()
    is_tagged = TAG.match(start) or _NUMBERED.match(start)
    is_graded = severity_on(line) and (len(line.content.words) > 2 or is_set_off(line))
    return bool(
        is_tagged
        or (is_graded and not _DETAIL.match(start))
        or (
            is_set_off(line)
            and line.block is line
            and not _DETAIL.match(start)
            and not line.content.text.partition(":")[2].strip()
        )
    )


def _graded(body: Span, severity: str | None = None) -> Iterator[tuple[Span, str | None]]:
    """Findings may be grouped under titles that give their severity."""
    has_none = says_none(opening(body) or body)  # what follows may list what was checked
    for entry in entries(body, _starts_a_finding):
        title = entry.line.content
        if (
            len(title.words) < 3
            and (group := SEVERITIES.leading(title))
            and any(e.is_item for e in below(entry).lines)
            and not TAG.search(title.text)
        ):
            yield from _graded(below(entry), group)
        else:
            own = next(filter(None, map(severity_on, entry.lines)), severity)
            is_an_entry = entry.line.is_entry or entry.line.kind == "heading" or _starts_a_finding(entry.line)
            is_empty = says_none(entry.between(title.start, entry.end)) or (
                len(entry.words) < 3 and entry.text.isascii()
            )
            if not is_empty and (own or (is_an_entry and not has_none)):
                yield entry, own


class Report:
    def __init__(self, part: Span, seat: str, number: int) -> None:
        self.part, self.seat, self.round = part, seat, number
        self._sections = {each.name: each for each in reversed(sections(part, _PARTS))}
        self.closing = self._closing()
        self.findings = [
            Finding(f"{seat[:150]}-r{number}-{n}", seat, number, n, *each)
            for n, each in enumerate(_graded(self._listing()), 1)
        ]

    def _closing(self) -> list[tuple[Span, str]]:
        """The verdicts at its end. One that only mentions a verdict, as an earlier round's, comes before."""
        titles = [each.title.line.number for each in self._sections.values() if each.name != "below"]
        lines = [line for line in self.part.lines if _stated_verdicts(line)]
        outside = [line for line in lines if not line.level] or lines[-1:]
        last = [line for line in outside if line.number > max(titles, default=0)] or outside[-1:]
        leading = [line for line in last if VERDICTS.leading(line.content)] or last[-1:]
        return [each for line in leading for each in _stated_verdicts(line)]

    def _before_closing(self, body: Span) -> Span:
        line = self.closing[0][0].line if self.closing else None
        if line is None or not body.holds(line.span):
            return body
        title = line.heading
        has_own_title = title is not None and body.start <= title.span.start and title.below is line
        return body.between(
            body.start, max(body.start, (title if title and has_own_title else line).span.start - 1)
        )

    def _listing(self) -> Span:
        """Under a title in other words, findings are known by their severities."""
        if "findings" in self._sections:
            return self._before_closing(self._sections["findings"].body)
        rest = self._before_closing(self.part)
        end = self._sections["below"].title.line.span.start - 1 if "below" in self._sections else rest.end
        first = next((line for line in rest.lines if severity_on(line) and line.span.start < end), None)
        if first is None:
            return rest.between(rest.end, rest.end)
        section = first.heading.section if first.heading else rest
        return rest.between(first.group.span.start, min(end, section.end))

    def _plan(self) -> Section | None:
        """In another language, it is the last part before the findings' own."""
        if "plan" in self._sections or is_english(self.part):
            return self._sections.get("plan")
        headings = (
            e for e in self.part.lines if e.kind == "heading" and e.below and e.below.kind != "heading"
        )
        first = next(
            (e for e in headings if len(e.section.words) > 12 and not e.section.holds(self._listing())), None
        )
        return Section("plan", first.content, below(first.section)) if first else None

    def _opens_otherwise(self, plan: Section | None) -> bool:
        """With findings, or with a section of substance."""
        findings = self._sections["findings"].title if "findings" in self._sections else self._listing()
        above = self.part.before((plan.title if plan else findings).line.span)
        prose = [e for e in above.sentences if above.holds(e) and e.line.kind == "text" and len(e.words) > 7]
        if plan is None:
            return bool(self.findings or "findings" in self._sections) and not prose
        titled = (
            each for each in prose if (title := each.line.heading) and title.level == plan.title.line.level
        )
        is_summary = any(not _METADATA.search(each.line.section.line.span.text) for each in titled)
        return (
            bool(self.findings or "findings" in self._sections) and findings.precedes(plan.title)
        ) or is_summary

    def _flaws(self, plan: Section | None) -> list[Flaw] | None:
        """None if it has no flaw to be seen, and yet cannot be seen to be in order."""
        notes = (
            self._before_closing(self._sections["below"].body).lines[1:] if "below" in self._sections else []
        )
        answers = self._before_closing(plan.body) if plan else self.part.between(0, 0)
        sentences = len(re.findall(r"[.?!;](?:\s|$)|[。；]|\n\s*\S", answers.raw))
        unnamed = sum(not words.search(answers.text) for words in _ANSWERS)
        tail = self.part.after(self.closing[-1][0]) if self.closing else answers
        found: dict[Flaw, object] = {
            "plan-verdict-not-first": self._opens_otherwise(plan),
            "severity-below-altitude": any(
                severity_on(e)
                and not NEGATED.search(e.span.text[:20])
                and SEVERITIES.find(e.span)[0][0].start < e.content.start + 24
                for e in notes
            ),
            "no-verdict": not VERDICTS.find(self.part)
            and (is_english(self.part) or len(self.part.text) < 80),
            "several-verdicts": len({verdict for _, verdict in self.closing}) > 1,
            "answers-missing": plan
            and unnamed > 2
            and sentences < 4
            and len(answers.text.strip()) < 120
            and answers.text.isascii(),
            "verdict-untraced": self.closing
            and not tail.words
            and not _TRACE.search(self.closing[-1][0].line.whole_block.text),
        }
        is_answered = not unnamed or (
            sentences >= len(_ANSWERS) and (unnamed < 2 or not is_english(self.part))
        )
        is_traced = _TRACE.search(tail.text) or (len(tail.text) > 12 and not is_english(self.part))
        flaws = [flaw for flaw, is_there in found.items() if is_there]
        return flaws or ([] if is_answered and is_traced else None)

    def as_fact(self) -> Fact:
        plan = self._plan()
        verdicts = {verdict for _, verdict in self.closing}
        findings = [{"id": e.id, "severity": e.severity, "text": quoted(e.words)} for e in self.findings]
        return fact(
            "review",
            self.part.lines[0].span,
            *(place for place, _ in self.closing[-1:]),
            actor=self.seat,
            round=self.round,
            plan_verdict=plan and opening(plan.body) and plan.title,
            findings=findings,
            flaws=self._flaws(plan),
        ) | {"verdict": verdicts.pop() if len(verdicts) == 1 else None}
