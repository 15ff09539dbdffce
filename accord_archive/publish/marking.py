"""A document line by line, with an address for each stretch of words that a fact cites."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup, escape

from accord_archive.model.base import Citation, shown
from accord_archive.model.events.common import Document
from accord_archive.model.run import Run
from accord_archive.publish.view import mark_id


def citations_by_document(run: Run) -> dict[str, dict[int, list[Citation]]]:
    """Returns the run's citations by document, and then by line."""
    found: dict[str, dict[int, list[Citation]]] = {}
    for citation in (each for event in run.events for each in event.cite or ()):
        found.setdefault(citation.document, {}).setdefault(citation.line, []).append(citation)
    return found


def _pieces(line: str, citations: Sequence[Citation]) -> Iterator[str]:
    """Yields a line's HTML with nested marks. A mark that would cross the end of another stops there."""
    done, ends = 0, list[int]()
    distinct = {mark_id(each): each for each in sorted(citations, key=lambda each: (each.start, -each.end))}
    for name, citation in (*distinct.items(), ("", None)):
        start = len(line) if citation is None else min(citation.start, len(line))
        while ends and ends[-1] <= start:
            yield f"{escape(line[done : ends[-1]])}</mark>"
            done = ends.pop()
        yield escape(line[done:start])
        done = start
        if citation:
            yield f'<mark id="{name}">'
            ends.append(max(start, min(citation.end, len(line), *ends[-1:])))


def marked_lines(document: Document, citations: Mapping[int, Sequence[Citation]]) -> Iterator[Markup]:
    for number, line in enumerate(shown(document.text).split("\n"), 1):
        yield Markup("".join(_pieces(line, citations.get(number, ()))))
