"""Writes a reading's citations."""

from typing import Any

from accord_archive.readings.blocks import Span

Fact = dict[str, Any]
"""One line of a reading."""

_LONGEST = 200


def quoted(span: Span) -> Fact:
    """A quotation lies within one line, so of a longer span it is the start."""
    start = span.start + len(span.raw) - len(span.raw.lstrip())
    line = span.document.line_at(start)
    words = span.between(start, min(span.end, line.span.end, start + _LONGEST))
    return {
        "path": span.document.name,
        "line": line.number,
        "quote": (words if words.text.strip() else line.span).raw.strip(),
    }


def fact(kind: str, /, *cited: Span, **fields: Any) -> Fact:
    """A field that is None is left out, and one that is a span is quoted."""
    given = {key: quoted(v) if isinstance(v, Span) else v for key, v in fields.items() if v is not None}
    by_line = (
        span.between(max(span.start, line.span.start), min(span.end, line.span.end))
        for span in cited
        for line in span.lines
    )
    return {"type": kind, **given, "cite": [quoted(span) for span in (by_line if kind == "tally" else cited)]}
