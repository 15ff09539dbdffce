"""Finds labelled values and the entries of a list, whether they are set as headings, lines or rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from accord_archive.readings.blocks import Line, Span

NAME = re.compile(
    r"[^\w(]{0,8}(?P<option>option {1,5})?(?P<name>\w[^:()·|\n]{0,59}?) {0,5}"
    r"(?P<end>[:(·|]|[.)](?= )|(?<= )-+(?= )|\.?\s*+$)",
    re.I,
)
"""The name that an entry starts with, and the mark that sets it apart."""
IDS = ("id", "option id")
_BULLET = re.compile(r"(?:[\s>#]|(?:[-+*]|\d{1,3}[.)])\s)*+")
_QUOTED = re.compile(r'^\s*+>|(?:^|\{)\s*+"\w+":')
_AROUND_A_VALUE = " \n,;|·"

Fields = dict[str, list[Span]]
"""The values of each label. The template uses a label once, so a second value is suspect."""


@cache
def _label(labels: tuple[str, ...]) -> re.Pattern[str]:
    words = "|".join(label.replace(" ", "[ _]") for label in labels)
    first = rf"^\W{{0,8}}({words}) {{0,5}}(?:\([^()]{{0,60}}\) {{0,5}})?(?::|- |\.?\s*+$)"
    after_a_mark = rf'(?:^|(?<=[(,;|·{{.-])|(?<=  ))[^\w(]{{0,8}}({words})[" ]{{0,5}}[:=]'
    return re.compile(f"{first}|{after_a_mark}", re.I)


def has_label(line: Line, labels: tuple[str, ...]) -> bool:
    """True if the line starts with one of `labels`."""
    return line.kind != "row" and bool(_label(labels).match(line.content.text))


def is_quoted(line: Line) -> bool:
    """True for a quotation, for code, and for JSON that was pasted without a fence."""
    return line.quoted or line.kind == "code" or bool(_QUOTED.search(line.span.raw))


def lines_in(part: Span) -> list[Line]:
    """Returns the lines that start within `part`."""
    return [line for line in part.lines if part.start <= line.span.start < part.end]


def _cells(line: Line, labels: tuple[str, ...]) -> Iterator[tuple[Span, Span]]:
    if line.cell(0).key in labels and line.cell(1).key not in labels:
        yield line.cell(0), line.cell(1)
    elif line.header and line.header is not line:
        yield from (
            each for each in zip(line.header.cells, line.cells, strict=False) if each[0].key in labels
        )


def labelled(part: Span, labels: tuple[str, ...], *, or_quoted: bool = False) -> list[tuple[Span, Span]]:
    """Returns each label with its value, which is a cell or runs on to the next label."""
    lines = [line for line in lines_in(part) if or_quoted or not is_quoted(line)]
    found = [pair for line in lines if line.kind == "row" for pair in _cells(line, labels)]
    marks = [
        (line.content.at(mark, mark.lastindex or 0), line.content.at(mark))
        for line in lines
        if line.kind != "row"
        for mark in _label(labels).finditer(line.content.text)
    ]
    starts = [m.line.span.start if m.start == m.line.content.start else m.start for _, m in marks]
    for (label, mark), end in zip(marks, [*starts[1:], part.end], strict=False):
        value = part.between(mark.end, max(mark.end, end))
        found.append((label, value.between(value.end - len(value.raw.lstrip("*_")), value.end)))
    return sorted(found, key=lambda pair: pair[0].start)


def fields_in(part: Span, labels: tuple[str, ...], *, or_quoted: bool = False) -> Fields:
    fields: Fields = {}
    for label, value in labelled(part, labels, or_quoted=or_quoted):
        fields.setdefault(label.key, []).append(value)
    return fields


def passages(value: Span) -> list[Span]:
    """Returns the part of `value` in each paragraph or list item, without bullets or separators."""
    found = []
    for line in (each for each in value.lines if each.block is each or each.span.holds(value)):
        start = max(value.start, line.span.end - len(_BULLET.sub("", line.span.raw, count=1)))
        own = value.between(start, max(start, min(value.end, line.whole_block.end)))
        start = own.end - len(own.raw.lstrip(_AROUND_A_VALUE))
        found.append(own.between(start, start + len(own.raw.strip(_AROUND_A_VALUE))))
    return [each for each in found if each.words]


def first_passage(values: Sequence[Span]) -> Span | None:
    return next((each for value in values[:1] for each in passages(value)), None)


def _shape(line: Line, labels: tuple[str, ...]) -> object:
    """Returns a value that is equal for lines that start sibling entries, or None if `line` starts none."""
    if has_label(line, IDS):
        return "id"
    if has_label(line, labels) or line.kind == "code" or line.header is line:
        return None
    if line.is_entry or line.kind == "heading":
        return line.kind, line.level
    name = NAME.match(line.content.text)
    return (line.level, bool(name["option"]), name["end"].strip()) if name else None


def entries(first: Line, below: Iterable[Line], labels: tuple[str, ...]) -> list[Span]:
    """Returns the entry that `first` starts, and its siblings. A line with one of `labels` starts none."""
    if not (shape := _shape(first, labels)):
        return []
    found = [first.span]
    for line in below:
        if line.kind == "heading" and (first.kind != "heading" or line.level < first.level):
            break
        if (first.is_entry or first.kind == "code") and line.group is not first.group:
            break
        start = line.span.start if _shape(line, labels) == shape else found.pop().start
        found.append(line.span.between(start, line.span.end))
    return found
