"""A document's titled parts and their entries, whether they are set as headings, labels, lists or rows."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.sources.documents.labels import labelled, trimmed

_LONGEST_TITLE = 8
_NOTHING = re.compile(
    r"(?:there (?:is|are|was|were) )?(?:none|nothing|not (?:given|stated|provided)|tbd|nil|null|n/?a|no"
    r"|ningun[oa]?|nada|aucune?|néant"
    r"|kein\w{0,2}|nenhuma?|nessun[oa]?|geen|brak|нет"
    r"|无|なし|없음)(?:\s*$|\s*[.,;:(-]|\s+(?:\w+ ){0,3}(?:findings?|reasons?|objections?|dissent|raised"
    r"|identified|stand"
    r"|remain|recorded|known|found|were|was|at)\w*\b)",
    re.I,
)
_IN_BOLD = re.compile(r"[^\w*_`]{0,6}(?:\*\*|__|`)")


class Section(NamedTuple):
    name: str
    title: Span
    body: Span


def says_none(span: Span) -> bool:
    return not span.words or bool(_NOTHING.match(trimmed(span).text))


def is_set_off(line: Line) -> bool:
    """It starts in bold or in code."""
    return bool(_IN_BOLD.match(line.span.raw))


def is_nested(line: Line) -> bool:
    """A line that only follows a list, with no blank line and no indent, is not."""
    return line.is_entry or line.span.raw[:1].isspace()


def title_of(line: Line) -> tuple[Span, int] | None:
    """The words by which a line could open a part, and where that part's body would start."""
    if len(line.cells) == 2:
        return line.cells[0], line.cells[1].start
    if line.kind not in ("heading", "text"):
        return None
    if (label := labelled(line)) and (line.kind == "text" or ":" in label[0].gap_to(label[1])):
        return label[0], min(label[1].start, line.span.end)
    is_short = len(line.content.words) <= _LONGEST_TITLE and not line.span.raw.rstrip().endswith(".")
    return (line.content, line.span.end) if is_short or line.kind == "heading" else None


def _openings(
    part: Span, names: Mapping[str, re.Pattern[str]]
) -> Iterator[tuple[Line, str | None, Span, int]]:
    """Each line that opens a part, or that ends one by its rank. Entries within a part open no other."""
    opened: Line | None = None
    seen: set[str] = set()
    for line in (each for each in part.lines if each.span.start >= part.start):
        title, start = title_of(line) or (line.span.between(0, 0), 0)
        name = next((name for name, words in names.items() if words.search(title.text)), None)
        if line.kind == "heading":
            is_within = opened is not None and opened.kind == "heading" and line.level > opened.level
            if is_within and (name is None or name in seen):
                continue
        elif (
            name is None
            or name in seen
            or len(title.words) > _LONGEST_TITLE
            or (opened and is_nested(line) and (line.level > opened.level or opened.kind == "heading"))
        ):
            continue
        is_one_line = line.kind != "heading" and line.span.between(start, line.span.end).words
        opened = line if name and not is_one_line else None
        seen |= {name} if name else set()
        yield line, name, title, start


def sections(part: Span, names: Mapping[str, re.Pattern[str]]) -> list[Section]:
    """The parts whose titles have one of `names`. The first name that fits is taken."""
    found = list(_openings(part, names))
    ends = [*(line.span.start - 1 for line, *_ in found[1:]), part.end]
    return [
        Section(name, title, part.between(start, max(start, line.cells[1].end if line.cells else end)))
        for (line, name, title, start), end in zip(found, ends, strict=False)
        if name
    ]


def _item(first: Line, lines: list[Line]) -> Span:
    """With all that is nested in it. `lines` are those after it."""
    last = first
    for line in lines:
        if line.level < first.level + line.is_item or line.kind == "heading":
            break
        last = line
    return first.span.between(first.span.start, last.span.end)


def _cut(body: Span, starts: list[Line]) -> list[Span]:
    edges = [*(line.span.start for line in starts), body.end + 1]
    return [body.between(start, end - 1) for start, end in pairwise(edges)]


def entries(body: Span, leads: Callable[[Line], object] = is_set_off) -> list[Span]:
    """Its sub-sections, items, rows or paragraphs that `leads` picks, whichever come first."""
    lines = [e for e in body.lines if e.span.start >= body.start and e.span.words and e is not e.header]
    lines = [line for line in lines if line.span.start <= body.end and line.kind != "code"]
    leading = [line for line in lines if line.kind == "text" and not line.level and leads(line)]
    first = next((e for e in lines if e.kind == "heading" or e.is_entry or e in leading[:1]), None)
    if first is None:
        paragraphs = [line.whole_block for line in lines if line.block is line]
        return [*filter(None, [inline(body)]), *paragraphs]
    if first.kind == "heading":
        return _cut(body, [line for line in lines if line.kind == "heading" and line.level <= first.level])
    if first.kind == "row":
        return [line.span for line in lines if line.kind == "row"]
    if not first.is_item:
        return _cut(body, leading)
    starts = [n for n, line in enumerate(lines) if line.is_item and line.level <= first.level]
    return [_item(lines[n], lines[n + 1 : end]) for n, end in pairwise([*starts, len(lines)])]


def below(entry: Span) -> Span:
    """All of it but its first line."""
    return entry.between(min(entry.line.span.end + 1, entry.end), entry.end)


def titled_cells(line: Line) -> list[tuple[Span, Span]]:
    return list(zip(line.header.cells, line.cells, strict=False)) if line.header else []


def unmarked(entry: Span) -> Span:
    """Without the marks of its list or heading."""
    return entry.between(max(entry.start, entry.line.content.start), entry.end)


def by_line(span: Span) -> list[Span]:
    """What it has of each line, where that is any word."""
    own = (span.between(max(span.start, e.content.start), min(span.end, e.span.end)) for e in span.lines)
    return [piece for piece in own if piece.words]


def inline(body: Span) -> Span | None:
    """What follows a part's label in the label's own block."""
    rest = body.between(body.start, min(body.end, body.line.whole_block.end))
    return rest if body.start > body.line.span.start and rest.words else None


def opening(span: Span) -> Span | None:
    """Its first words, on whichever line they are."""
    return next(iter(by_line(span)), None)
