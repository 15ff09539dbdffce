"""Finds each quotation of a reading in its document, even if it has moved to another line."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import PurePosixPath, PureWindowsPath

from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.readings.blocks import Blocks, Line, Span, fold, key_of
from accord_archive.readings.names import mentions
from accord_archive.readings.schema import Quotation
from accord_archive.text.homes import without_home

_WHOLE_WORDS = re.compile(r"(?<![^\W_])(?<![^\W_][-'])"), re.compile(r"(?![^\W_])(?!-[^\W_])(?!\.\d)")


def cited_name(path: str) -> str:
    return str(PurePosixPath(path.replace("\\", "/")))


@lru_cache(maxsize=4096)
def _forms(quote: str) -> list[str]:
    """Returns a quotation's NFC and NFD forms, without whitespace, emphasis or special typography."""
    forms = (fold(unicodedata.normalize(form, without_home(quote))) for form in ("NFC", "NFD"))
    return [*dict.fromkeys(filter(None, ("".join(form.split()) for form in forms)))]


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    return "".join(text.split())


def _places(quote: str, line: Span) -> Iterator[Span]:
    if (typed := without_home(quote).strip()) in line.raw:
        yield from (
            line.between(line.start + m.start(), line.start + m.end())
            for m in re.finditer(re.escape(typed), line.raw)
        )
    for form in _forms(quote):
        if form in _bare(line.text):
            offsets = [line.start + n for n, letter in enumerate(line.text) if not letter.isspace()]
            for match in re.finditer(re.escape(form), _bare(line.text)):
                yield line.between(offsets[match.start()], offsets[match.end() - 1] + 1)


def find(quote: str, line: Line) -> Span | None:
    """Returns the quotation's first match on the line, preferring a match of whole words."""
    (before, after), text, places = _WHOLE_WORDS, line.span.document.folded, _places(quote, line.span)
    whole = (place for place in places if before.match(text, place.start) and after.match(text, place.end))
    return next(whole, None) or next(_places(quote, line.span), None)


class _MovedLines:
    """Finds quotations in a document whose lines may have moved.

    Lines move together, so a line that its quotations cannot identify is shifted as its neighbours were.
    """

    def __init__(self, document: Blocks, quotes: dict[int, set[str]]) -> None:
        """`quotes` has the reading's quotations from this document, keyed by their stated line."""
        self._lines, self._quotes = document.lines, quotes
        self._shifts: dict[int, int] = {}
        if not all(self._has(number, each) for number, each in quotes.items()):
            for number, each in sorted(quotes.items()):
                found = [line.number for line in self._lines if self._has(line.number, each)]
                self._shifts |= {number: found[0] - number} if len(found) == 1 else {}
        self._anchors = list(self._shifts)

    def _has(self, number: int, quotes: Iterable[str]) -> bool:
        return 0 < number <= len(self._lines) and all(
            find(quote, self._lines[number - 1]) for quote in quotes
        )

    def locate(self, number: int, quote: str, with_it: Iterable[str]) -> Span | None:
        """Returns the quotation's span. `with_it` has the same event's quotations from the same line."""
        place = bisect_left(self._anchors, number)
        near = sorted(self._anchors[max(place - 1, 0) : place + 1], key=lambda anchor: abs(anchor - number))
        expected = [number + self._shifts[anchor] for anchor in near] or [number]
        for quotes in (self._quotes[number], set(with_it)):
            for each in (*expected, number):
                if self._has(each, quotes):
                    return find(quote, self._lines[each - 1])
        found = [line for line in self._lines if self._has(line.number, with_it)]
        nearest = min(found, key=lambda line: abs(line.number - expected[0]), default=None)
        return find(quote, nearest) if nearest else None


def _in_its_cell(span: Span, quotation: Quotation, of_its_event: Sequence[Quotation]) -> Span:
    """Returns the quotation's span in the cell that is meant, preferring a column that the event cites."""
    row, key = span.line, key_of(quotation.quote)
    titles = {key_of(each.quote) for each in of_its_event if each.line < quotation.line}
    header = row.header or row
    titled = (row.cell(column) for column, title in enumerate(header.cells) if title.key in titles)
    for cell in (*titled, *(cell for cell in row.cells if cell.key == key)):
        if found := next(_places(quotation.quote, cell), None) if mentions(cell, quotation.quote) else None:
            return found
    return span


class Locator:
    """Finds a reading's quotations in its documents."""

    def __init__(self, documents: Sequence[Blocks], quotations: Iterable[Quotation]) -> None:
        by_line: dict[str, dict[int, set[str]]] = {}
        for each in quotations:
            by_line.setdefault(cited_name(each.path), {}).setdefault(each.line, set()).add(each.quote)
        self._documents = {each.name: _MovedLines(each, by_line.get(each.name, {})) for each in documents}

    def locate(self, quotation: Quotation, of_its_event: Sequence[Quotation]) -> Span:
        """Returns the quotation's span. Raises AccordError if its document does not have it."""
        name, place = cited_name(quotation.path), f"{quotation.path[:200]}:{quotation.line}"
        if name not in self._documents:
            if PureWindowsPath(quotation.path).anchor or ".." in PurePosixPath(name).parts:
                raise AccordError(f"it cites {place}, which is outside the run's folder")
            hint = suggestion(quotation.path, self._documents)
            raise AccordError(f"it cites {place}, which is not one of the run's documents{hint}")
        with_it = [e.quote for e in of_its_event if (e.path, e.line) == (quotation.path, quotation.line)]
        if (span := self._documents[name].locate(quotation.line, quotation.quote, with_it)) is None:
            raise AccordError(f"what it quotes from {place} is not on that line, nor on any other")
        return _in_its_cell(span, quotation, of_its_event) if span.line.cells else span
