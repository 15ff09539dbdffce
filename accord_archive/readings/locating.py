"""The first check: each quotation is in its document. One that only moved to another line is found again."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

from accord_archive.model.homes import without_home
from accord_archive.readings.blocks import Blocks, Line, Span, fold
from accord_archive.readings.names import EDGE_AFTER, EDGE_BEFORE

_WHOLE_WORDS = re.compile(EDGE_BEFORE), re.compile(EDGE_AFTER)


@lru_cache(maxsize=4096)
def _forms(quote: str) -> list[str]:
    """Without what typing and saving change: spaces, emphasis, the shape of dashes and of accents."""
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


@lru_cache(maxsize=1024)
def find(quote: str, line: Line) -> Span | None:
    """Its first place on the line as whole words, or else as part of one."""
    (before, after), text, places = _WHOLE_WORDS, line.span.document.folded, _places(quote, line.span)
    whole = (place for place in places if before.match(text, place.start) and after.match(text, place.end))
    return next(whole, None) or next(_places(quote, line.span), None)


class Locator:
    """Lines move together, so one that a short quotation cannot identify follows its neighbours."""

    def __init__(self, document: Blocks, quotes: dict[int, set[str]]) -> None:
        """`quotes` has all that the reading quotes from the document, by the line that it gives."""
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
        """`with_it` is what the same event quotes from that line, which must have moved with it."""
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
