"""Finds the labels and titles in a chat message, which follows no template."""

import re

from accord_archive.readings.blocks import Line
from accord_archive.sources.prose import inline_of, plain, words_of

_BOLD_LEAD = re.compile(r"[^\w*]{0,4}(\*\*|__)(.{1,120}?)\1(.*)")
_SEPARATOR = re.compile(r":(?=\s|$)|\s(?:-{1,2}|→|->|=|·)\s|[—–]")
_LONGEST_TITLE = 80


def label_of(line: Line) -> str:
    """Returns the words that a line sets apart at its start, or an empty string."""
    text = words_of(line)
    if line.kind == "code" or not text:
        return ""
    if line.kind == "row":
        return plain(line.cell(0).raw).rstrip(":")
    bold = _BOLD_LEAD.match(inline_of(line))
    if bold and not _SEPARATOR.search(plain(bold[2]).rstrip(":—– ")):
        label, rest = plain(bold[2]), plain(bold[3])
        if not rest or label.endswith((":", ".", "?")) or rest[0] in ":-—–→=·":
            return label.rstrip(":. ")
    if (separator := _SEPARATOR.search(text, 0, 100)) and separator.start():
        return text[: separator.start()].strip()
    return text if line.kind == "heading" else ""


def is_title(line: Line) -> bool:
    """True for a heading, and for a label on a line of its own that does a heading's work."""
    if line.kind != "text" or line.level:
        return line.kind == "heading"
    bold, text = _BOLD_LEAD.match(inline_of(line)), words_of(line)
    return bool(bold and not bold[3].strip(": ")) or (text.endswith(":") and len(text) < _LONGEST_TITLE)


def lines_under(title: Line) -> list[Line]:
    """Returns the lines below a title, as far as the next heading of its rank or a higher one."""
    below = title.section.after(title.span).lines[1:]
    ends = (n for n, line in enumerate(below) if line.kind == "heading" and title.kind != "heading")
    return below[: next(ends, None)]
