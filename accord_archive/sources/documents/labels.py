"""The label that a line starts with, and the name in it."""

import re
from functools import lru_cache

from accord_archive.readings.blocks import Line, Span

_SET_OFF = re.compile(
    r"[^\w*`\[【]{0,8}(?:\*\*(.{1,70}?)\*\*|`(.{1,70}?)`|\[(?!\[)(.{1,70}?)\](?!\()|【(.{1,40}?)】)"
)
_ENDS_A_LABEL = re.compile(r":(?=\s|$|[^\x00-\x7f])| -{1,3} |→|[-=]{1,3}>| = | · ")
_WIDE_COLON, _IN_CODE = re.compile("："), re.compile(r"：|(?<=\S) {2,}")
_TIME = re.compile(r"[\s\[(]{0,4}\d\d?:\d\d(?::\d\d)?[\])]?\s+")
_AFTER_A_LABEL = re.compile(r"(?:\s*\([^()]{0,60}\))?[\s\]】:=→>·,.-]*")
_NUMBERED = re.compile(
    r"(?:(?:seat|member|reviewer|juror|voter) ?\d{1,2}\s*[-:.]|\d{1,2}(?:\.\d\d?|[.)]) )\s*(?=\w)", re.I
)
_ENDS_A_NAME = re.compile(r"[(\[,;|]| [-/·] |:(?:\s|$)|(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bMs)\.\s")
_LIST = re.compile(r"[,;·•]| [&+/] |\b(?:and|und|et|y|e|и)\b(?=\s)|和")
_REMARK = re.compile(r"\([^()]{0,200}\)")
_FIRST_TO_LAST_LETTER = re.compile(r"[^\W_](?:.*[^\W_])?", re.S)
_LONGEST_LABEL, _MOST_WORDS = 90, 5


def trimmed(span: Span) -> Span:
    """Without the decoration and punctuation at its ends."""
    text = span.text
    if text[:1].isalnum() and text[-1].isalnum():
        return span
    found = _FIRST_TO_LAST_LETTER.search(text)
    return span.at(found) if found else span.between(span.start, span.start)


def is_the_title(line: Line) -> bool:
    """Of the whole document, so that it says nothing of any one part."""
    return line.kind == "heading" and line.level == 1 and line.heading is None


def up_to(span: Span, marks: re.Pattern[str]) -> Span:
    found = marks.search(span.text)
    return span.between(span.start, span.start + found.start()) if found else span


def _end_of_label(head: Span, *, in_code: bool) -> Span | None:
    start, text = trimmed(head).start, head.text
    marks = (mark for mark in _ENDS_A_LABEL.finditer(text) if head.at(mark).start > start)
    ends = [head.at(m) for m in marks if text.count("(", 0, m.start()) <= text.count(")", 0, m.start())]
    ends += map(head.at, (_IN_CODE if in_code else _WIDE_COLON).finditer(head.raw))
    return min(ends, key=lambda end: end.start, default=None)


def _set_off(line: Line, start: int) -> Span | None:
    """What is in bold, in code or in brackets at `start`."""
    opening = line.span.between(max(line.span.start, start - 2), min(start + _LONGEST_LABEL, line.span.end))
    found = _SET_OFF.search(opening.raw)
    inner = opening.at(found, found.lastindex or 0) if found else None
    return inner if inner and inner.start <= start else None


@lru_cache(maxsize=4096)
def labelled(line: Line) -> tuple[Span, Span] | None:
    """A line's label and the rest of its block: "Ann: yes", "**Ann** yes", "[Ann] yes", "Ann → yes"."""
    content, time = line.content, _TIME.match(line.content.text)
    content = content.after(content.at(time)) if time else content
    head = content.between(content.start, min(content.end, content.start + _LONGEST_LABEL))
    end, inner = _end_of_label(head, in_code=line.kind == "code"), _set_off(line, trimmed(head).start)
    label = head.before(end) if end else None
    if inner and (label is None or inner.end < trimmed(label).end):
        label = inner
    if label is None or not label.words:
        return None
    rest = content.between(
        label.end, max(label.end, line.span.end if line.kind == "code" else line.whole_block.end)
    )
    gap = _AFTER_A_LABEL.match(rest.text)
    # An emoji is blank to the eye of a pattern, and may be the whole answer.
    skipped = rest.raw[: gap.end() if gap else 0]
    lead = next((n for n, letter in enumerate(skipped) if letter in "✅❌👍👎"), len(skipped))
    return label, rest.between(rest.start + lead, rest.end)


@lru_cache(maxsize=1024)
def name_in(span: Span) -> Span | None:
    """The name that a label, a heading or a cell starts with, if it is short enough to be one."""
    span = trimmed(span)
    if numbered := _NUMBERED.match(span.text):
        span = span.after(span.at(numbered))
    name = trimmed(up_to(span, _ENDS_A_NAME))
    is_short = 0 < len(name.text.split()) <= _MOST_WORDS and len(name.text) <= 60
    return name if is_short and any(map(str.isalpha, name.text)) and "\n" not in name.text else None


def listed(span: Span) -> list[Span]:
    """The pieces of a list in running text, each with any remark in brackets."""
    text = _REMARK.sub(lambda remark: "(" * len(remark[0]), span.text)
    edges = [0, *(at for mark in _LIST.finditer(text) for at in mark.span()), len(text)]
    pieces = (
        span.between(span.start + a, span.start + b) for a, b in zip(edges[::2], edges[1::2], strict=True)
    )
    return [piece for piece in pieces if piece.words]
