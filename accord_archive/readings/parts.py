"""Expands a reading's short quotations to the passages that they stand for, so every text is a document's."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.facts import Fact

WHOLE_PARTS = ("proposal", "review", "ruling", "result")
"""The event types whose text is a whole document, or a section of one."""

SPOKEN = {
    "message": "text",
    "dissent": "text",
    "exclusion": "text",
    "resolution": "text",
    "disposition": "concern",
    "draft": "text",
    "version": "text",
}
"""The event types whose last citation quotes somebody's words, with the field that holds those words."""
_LABEL = re.compile(r"\W{0,4}[^\n:.]{1,40}:[*_\s]*")
_OPEN_EMPHASIS = re.compile(r"[*_`]{1,3}$")


def _trimmed(span: Span) -> Span:
    start = max(span.start, span.line.content.start) if span.line.kind != "row" else span.start
    emphasis = _OPEN_EMPHASIS.search(span.document.text[max(start - 3, span.line.span.start) : start])
    return span.between(start - len(emphasis[0]) if emphasis else start, span.end)


def sentences_of(quoted: Span) -> Span:
    """Returns a quotation's whole sentences, without a leading label, so that no "not" is cut off."""
    whole = quoted.sentence
    label = _LABEL.match(whole.raw)
    start = whole.start + label.end() if label and whole.start + label.end() <= quoted.start else whole.start
    return _trimmed(whole.between(start, whole.end))


def passage_from(quoted: Span, others: Sequence[Span]) -> Span:
    """Returns the text from a quotation to the end of its paragraph or cell, or to the next of `others`."""
    start, line = sentences_of(quoted), quoted.line
    if line.kind in ("row", "code"):
        return start
    block = line.whole_block
    ends = (other.sentence.start for other in others if block.holds(other) and other.start >= start.end)
    return start.between(start.start, min(ends, default=block.end))


def with_what_follows(passage: Span, cited: Set[Line]) -> Span:
    """Returns a passage with whatever is nested in it, follows its colon or is under its heading.

    It stops at a line that is among `cited`, since that holds another fact.
    """
    first, end = passage.line, passage.end
    if first.kind not in ("heading", "text") or end < first.whole_block.stripped.end:
        return passage
    introduced, line = None, first.below
    while line and line.kind != "heading" and cited.isdisjoint(line.whole_block.lines):
        is_a_sibling = line.is_item and first.kind == "text" and line.level <= first.level
        if passage.between(passage.start, end).text.rstrip().endswith(":"):
            introduced = line.group
        is_within = first.kind == "heading" or 0 < first.level <= line.level
        if is_a_sibling or not (is_within or line.group is introduced):
            break
        end, line = line.whole_block.end, line.below
    return passage.between(passage.start, end)


def labelled_after(quoted: Span) -> list[Span]:
    """Returns the labelled sentences that follow a quotation in its block."""
    return [each for each in quoted.line.block.sentences if quoted.precedes(each) and _LABEL.match(each.raw)]


def section_from(quoted: Span) -> Span:
    """Returns the body under a heading, or the text from any other line to the end of its section."""
    line = quoted.line
    if line.kind == "heading":
        return quoted.between(min(line.span.end + 1, line.section.end), line.section.end)
    below = (each for each in line.section.lines if each.kind == "heading" and each.number > line.number)
    return quoted.between(line.span.start, next((each.span.start for each in below), line.section.end))


def stretch_of(cited: Sequence[Span]) -> Span:
    """Returns a cited heading's section, or else the text from the first cited block to the last."""
    first = cited[0]
    if first.line.kind == "heading":
        return first.line.section
    blocks = [span.line.whole_block for span in cited if span.document is first.document]
    return first.between(min(block.start for block in blocks), max(block.end for block in blocks))


def part_of(first: Span, firsts: Sequence[Span]) -> Span:
    """Returns the whole document of `first`, or only its own part if others of `firsts` share the file."""
    starts = sorted(each.line.span.start for each in firsts if each.document is first.document)
    if len(starts) < 2:
        return first.document.whole
    own = first.line.span.start
    return first.between(own, next((start - 1 for start in starts if start > own), first.document.whole.end))


class Passages:
    """Works out where each quoted text ends, which depends on the reading's other quotations."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._parts = [fact.own[0] for fact in facts if fact.kind in WHOLE_PARTS]
        self._cited = {span.line for fact in facts for _, span in fact.cited}
        self._starts: dict[tuple[str, Line], list[Span]] = {}
        for fact in facts:
            self._starts.setdefault((fact.kind, fact.own[-1].line.block), []).append(fact.own[-1])

    def of(self, fact: Fact, quoted: Mapping[str, Span]) -> Iterator[tuple[str, Span]]:
        """Yields each of the fact's texts, with its path in the event.

        `quoted` has the fields that it cites.
        """
        kind, own, beside = fact.kind, fact.own, list(quoted.values())
        if kind in WHOLE_PARTS:
            yield "text", part_of(own[0], self._parts)
        elif kind == "dossier":
            yield "text", stretch_of(own)
        elif kind == "message":
            yield "text", sentences_of(own[-1])
        elif kind in SPOKEN:
            passage = passage_from(own[-1], [*self._starts[kind, own[-1].line.block], *beside])
            yield SPOKEN[kind], with_what_follows(passage, self._cited) if kind == "dissent" else passage
        for path, span in quoted.items():
            if path == "plan_verdict":
                yield path, section_from(span)
            elif kind == "review" and path.startswith("findings."):
                yield path, with_what_follows(passage_from(span, beside), self._cited)
            elif kind == "result":
                yield path, passage_from(span, [*beside, *labelled_after(span)])
            elif kind in WHOLE_PARTS or kind in ("dissent", "disposition"):
                yield path, passage_from(span, beside)
            else:
                yield path, sentences_of(span)
