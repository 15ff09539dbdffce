"""A seat's report: its plan verdict, its findings and its closing verdict."""

import re

from accord_archive.protocols.counsel.events import Flaw
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.findings import severity_on
from accord_archive.readings.counsel.terms import PLAN_VERDICT, SEVERITIES, VERDICTS
from accord_archive.readings.vocabulary import is_english, stems
from accord_archive.sources.documents.citing import Fact, fact, quoted
from accord_archive.sources.documents.counsel.findings import Finding, graded
from accord_archive.sources.documents.sections import (
    Section,
    below,
    by_line,
    opening,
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
_SENTENCE_END = re.compile(r"[.?!;](?:\s|$)|[。；]|\n[^\S\n]*+\S")
_ASIDE = re.compile(r"\([^()]*\)")
_BEFORE_A_VERDICT = 5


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


class Report:
    def __init__(self, part: Span, seat: str, number: int) -> None:
        self.part, self.seat, self.round = part, seat, number
        self._sections = {each.name: each for each in reversed(sections(part, _PARTS))}
        self.closing = self._closing()
        self.findings = [
            Finding(f"{seat[:150]}-r{number}-{n}", seat, number, n, *each)
            for n, each in enumerate(graded(self._listing()), 1)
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
        """In another language, it is the first part of any length."""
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
        has_findings = bool(self.findings) or "findings" in self._sections
        findings = self._sections["findings"].title if "findings" in self._sections else self._listing()
        above = self.part.before((plan.title if plan else findings).line.span)
        prose = [e for e in above.sentences if above.holds(e) and e.line.kind == "text" and len(e.words) > 7]
        if plan is None:
            return has_findings and not prose
        titled = (
            each for each in prose if (title := each.line.heading) and title.level == plan.title.line.level
        )
        is_summary = any(not _METADATA.search(each.line.section.line.span.text) for each in titled)
        return is_summary or (has_findings and findings.precedes(plan.title))

    def _grades_a_note(self) -> bool:
        notes = self._before_closing(self._sections["below"].body) if "below" in self._sections else None
        starts = (e.between(e.start, min(e.end, e.start + 24)) for e in (by_line(notes) if notes else ()))
        return any(severity_on(start.line) and SEVERITIES.stated(start) for start in starts)

    def _is_traced(self) -> bool | None:
        """Whether its verdict names the answer that drives it. None if that cannot be told."""
        if not self.closing:
            return None
        verdict = self.closing[-1][0]
        tail = self.part.after(verdict)
        if _TRACE.search(verdict.line.span.text + tail.text) or (
            len(tail.text) > 12 and not is_english(self.part)
        ):
            return True
        return None if tail.words else False

    def _has_five_answers(self, plan: Section | None) -> bool | None:
        """None if that cannot be told, since answers need not use the questions' words."""
        if plan is None:
            return None
        answers = self._before_closing(plan.body)
        sentences = len(_SENTENCE_END.findall(answers.raw))
        unnamed = sum(not words.search(answers.text) for words in _ANSWERS)
        if not unnamed or (sentences >= len(_ANSWERS) and (unnamed < 2 or not is_english(self.part))):
            return True
        is_too_short = sentences < 4 and len(answers.text.strip()) < 120 and answers.text.isascii()
        return False if is_too_short and unnamed > 2 else None

    def _flaws(self, plan: Section | None) -> list[Flaw] | None:
        """None if it has no flaw to be seen, and yet cannot be seen to be in order."""
        is_answered, is_traced = self._has_five_answers(plan), self._is_traced()
        would_show_a_verdict = is_english(self.part) or len(self.part.text) < 80
        found: dict[Flaw, bool] = {
            "plan-verdict-not-first": self._opens_otherwise(plan),
            "severity-below-altitude": self._grades_a_note(),
            "no-verdict": would_show_a_verdict and not VERDICTS.find(self.part),
            "several-verdicts": len({verdict for _, verdict in self.closing}) > 1,
            "answers-missing": is_answered is False,
            "verdict-untraced": is_traced is False,
        }
        return [flaw for flaw, is_there in found.items() if is_there] or (
            [] if is_answered and is_traced else None
        )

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
