"""A report's findings have the severities that it gives them, and none is left out."""

import re
from collections.abc import Iterator

from accord_archive.protocols.counsel.events import Review
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.terms import SEVERITIES, VERDICTS
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import NEGATED, is_english, stems

_IN_OTHER_WORDS = stems("critical$ high$ medium$ low$ blocking$ nit$ p[0-3]$ sev")
_STARTS_A_LABEL = re.compile(
    r"(?:^(?:\W*(?:finding\W*)?[A-Z]{0,4}-?\d+)?|[(\[|·]|\s-|\bseverity)\W{0,6}$", re.I
)
_ENDS_A_LABEL = re.compile(r"\s*(?:[\]):|·,.(]|-\s|$)")


def severity_on(line: Line) -> str | None:
    """One that a line gives in capitals, as its label, or as all of a cell or a field."""
    for place, term in SEVERITIES.find(line.content):
        if place.text.isupper() and not NEGATED.search(line.content.before(place).text[-12:]):
            return term
        if _STARTS_A_LABEL.search(line.content.before(place).text[-80:]) and _ENDS_A_LABEL.match(
            line.content.after(place).text
        ):
            return term
    short = (place for place in line.cells or [line.content] if len(place.words) < 3)
    return next(filter(None, map(SEVERITIES.leading, short)), None)


def _extent(cited: Span) -> Span:
    """A finding's heading with its section, or its list item with all that is nested in it."""
    first = last = cited.line.block
    if cited.line is not first and severity_on(cited.line):  # one paragraph has a finding on each line
        return cited.line.span
    if first.kind == "heading":
        return first.section
    while first.is_item and (below := last.below) and below.level >= first.level + below.is_item:
        last = below
    return cited.between(first.span.start, last.whole_block.end)


def checked(examination: Examination, review: Review) -> list[Span]:
    """Where each finding stands."""
    extents = []
    for number, finding in enumerate(review.findings):
        if not (cited := examination.spans(review, f"findings.{number}")):
            examination.refuse(review, f"finding {finding.id} has no citation")
            continue
        own = [*map(_extent, cited)]
        extents += own
        written = next(filter(None, (severity_on(line) for extent in own for line in extent.lines)), None)
        titles = [line.span for line in (cited[0].line.heading, cited[0].line.lead_in) if line]
        shown = SEVERITIES.within([*own, *titles])
        if written and written != finding.severity:
            examination.refuse_differing(
                review, f"the severity of {finding.id}", finding.severity, cited[0], written
            )
        if not finding.severity and (
            _IN_OTHER_WORDS.search(own[0].text[:80]) or not is_english(own[0].document.whole)
        ):
            examination.could_be("round", cited[0], f"severity of {finding.id}")
        examination.interpret(review, unless=finding.severity in shown if finding.severity else not shown)
    return extents


def unread(examination: Examination, review: Review, extents: list[Span]) -> Iterator[Line]:
    """The lines that have a severity, or stand in the findings' own list, and are none of them."""
    part = examination.part(review)
    lists = {(extent.line.group, extent.line.level) for extent in extents if extent.line.is_entry}
    plan = [
        span.line.section for span in examination.spans(review, "plan_verdict") if span.line.kind == "heading"
    ]
    # A closing verdict may list the findings that it wants changed.
    verdicts = (span for span in examination.spans(review)[1:] if VERDICTS.find(span.line.span))
    closing = [
        part.between(s.line.span.start, part.end) for s in verdicts if all(e.precedes(s) for e in extents)
    ]
    for line in part.lines:
        if line.kind == "code" or line is line.header or examination.is_read(line.span):
            continue
        graded = severity_on(line) and len(line.content.words) > 2
        listed = line.is_entry and (line.group, line.level) in lists
        if (graded or listed) and not any(each.holds(line.span) for each in (*extents, *plan, *closing)):
            yield line
