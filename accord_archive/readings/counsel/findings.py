"""A report's findings have the severities that it gives them, and none is left out."""

import re
from collections.abc import Iterator

from accord_archive.protocols.counsel.events import Review
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.terms import SEVERITIES, VERDICTS
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import NEGATED

_ENDS_A_LABEL = re.compile(r"\s*[\]):|·-]")


def _severity_on(line: Line) -> str | None:
    """One that a line gives in capitals, as its label, or as all of a cell or a field."""
    for place, term in SEVERITIES.find(line.content):
        if place.text.isupper() and not NEGATED.search(line.content.before(place).text[-12:]):
            return term
        if not line.content.before(place).words and _ENDS_A_LABEL.match(line.content.after(place).text):
            return term
    short = (place for place in line.cells or [line.content] if len(place.words) < 3)
    return next(filter(None, map(SEVERITIES.leading, short)), None)


def _extent(cited: Span) -> Span:
    """A finding's heading with its section, or its list item with all that is nested in it."""
    first = last = cited.line.block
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
        written = next(filter(None, (_severity_on(line) for extent in own for line in extent.lines)), None)
        titles = [line.span for line in (cited[0].line.heading, cited[0].line.lead_in) if line]
        shown = SEVERITIES.within([*own, *titles])
        if written and written != finding.severity:
            examination.refuse_differing(
                review, f"the severity of {finding.id}", finding.severity, cited[0], written
            )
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
        graded = _severity_on(line) and len(line.content.words) > 2
        listed = line.is_entry and (line.group, line.level) in lists
        if (graded or listed) and not any(each.holds(line.span) for each in (*extents, *plan, *closing)):
            yield line
