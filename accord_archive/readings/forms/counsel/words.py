"""The counsel protocol's fixed terms, and helpers that find them and the labelled parts of a document."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span

VERDICT = re.compile(r"\b(?:ship[ -]++as[ -]++is|ship[ -]++with[ -]++changes|rethink)\b", re.I)
SEVERITY = re.compile(r"\b(?:blocker|major|minor)\b", re.I)

_STATED_VERDICT = re.compile(
    rf"""[^\w"']*+(?:(?:[a-z]++ ++)?verdict\b(?: ++is\b)?[^\w"']*+)?({VERDICT.pattern}) *+(?![\w?/])""", re.I
)
# Emphasis is blanked, so it shows as a run of spaces.
_CLAUSE_EDGE = re.compile(r"[:;,.!?()\[\]|·/→\n]| -++ | {2,}")
_NUMBERING = re.compile(r"\W*+(?:(?:\d[\d.]{0,5}|[A-Z]{1,3}[.)]) ++)?")
_END_OF_LABEL = re.compile(r" *+(?:\([^()]{0,80}\))? *+(?:$|[:.][*_]*|-++ )")
_NONE = re.compile(r"(?:none(?! of)|nothing|n a|no(?: \w+)? (?:findings|dissent))\b")


class Part(NamedTuple):
    title: Line
    body: Span


def term(span: Span) -> str:
    """Returns one of the protocol's words as events spell it, such as "ship-as-is"."""
    return span.key.replace(" ", "-")


def own_lines(span: Span) -> list[Line]:
    """Returns the lines of `span` that are neither code nor quotations."""
    return [line for line in span.lines if line.kind != "code" and not line.quoted]


def clauses(span: Span) -> list[Span]:
    """Returns the pieces that punctuation or emphasis sets apart."""
    return [piece for piece in span.split(_CLAUSE_EDGE) if piece.words]


def says_none(span: Span) -> bool:
    """True if a cell or a part is empty, is a dash, or opens with a word such as "none"."""
    return not span.words or bool(_NONE.match(span.key))


def verdict_opening(span: Span) -> Span | None:
    """Returns the verdict that a cell or a closing line opens with, unless it goes on to name another."""
    if not (found := _STATED_VERDICT.match(span.text)):
        return None
    verdict = span.at(found, 1)
    # In small letters, "rethink" is an ordinary verb.
    named = {term(span.at(each)) for each in VERDICT.finditer(span.text) if each[0] != "rethink"}
    return verdict if named <= {term(verdict)} else None


def _after_label(line: Line, label: re.Pattern[str]) -> int | None:
    """Returns the offset at which the text after `label` starts, or None if the line lacks that label."""
    content, numbering = line.content, _NUMBERING.match(line.content.text)
    if line.kind == "row" or not (found := label.match(content.text, numbering.end() if numbering else 0)):
        return None
    if end := _END_OF_LABEL.match(content.text, found.end()):
        return line.span.end - len(content.raw[end.end() :].lstrip("*_"))
    return line.span.end if line.kind == "heading" else None


def parts_of(span: Span, labels: Mapping[str, re.Pattern[str]]) -> dict[str, Part]:
    """Returns the first part under each label. A part ends at the next one, or with its section."""
    titles: dict[str, tuple[Line, int]] = {}
    for line in own_lines(span):
        for name, label in labels.items():
            if name not in titles and line.level * line.is_item < 2 and (start := _after_label(line, label)):
                titles[name] = line, start
    starts = [*(line.span.start - 1 for line, _ in titles.values()), span.end][1:]
    return {
        name: Part(line, span.between(start, max(start, min(end, line.section.end))).stripped)
        for (name, (line, start)), end in zip(titles.items(), starts, strict=False)
    }


def entries_at(starts: list[Line], end: int) -> list[Span]:
    """Returns the text from each of these lines to the next, and from the last one to `end`."""
    ends = [*(line.span.start for line in starts[1:]), end]
    return [
        line.span.between(line.span.start, stop).stripped for line, stop in zip(starts, ends, strict=False)
    ]
