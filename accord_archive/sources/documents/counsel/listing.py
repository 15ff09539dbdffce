"""Finds the entries in which the chair rules on findings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.terms import DECISIONS
from accord_archive.readings.names import Names
from accord_archive.readings.vocabulary import EVERYONE, stems
from accord_archive.sources.documents.counsel.findings import TAG
from accord_archive.sources.documents.counsel.matching import Matcher, Scope
from accord_archive.sources.documents.counsel.record import PARTS
from accord_archive.sources.documents.numbering import without_numbering
from accord_archive.sources.documents.sections import (
    below,
    entries,
    is_set_off,
    says_none,
    sections,
    unmarked,
)

_LISTS = {
    "edits": re.compile(r"^\W*(?:\w+\W+){0,2}what(?:'s| has)? changed(?! the design)", re.I),
    **PARTS,
    "findings": stems("findings?$ dispositions?$ hallazgo constat befund achado 发现 处置 指摘"),
}
_FATES = {"changes": "accepted", "rejections": "rejected", "findings": None}


class Entry(NamedTuple):
    place: Span
    scope: Scope
    decision: tuple[Span, str] | None
    """With the word or the title that gives it."""


def _own_decision(entry: Span) -> tuple[Span, str] | None:
    """A word that stands apart, as a label or a cell does. In a sentence it may be the finding's own."""
    found = [
        each
        for cell in entry.line.cells
        for each in DECISIONS.find(cell)[:1]
        if not cell.before(each[0]).words
    ]
    found = found or DECISIONS.stated(entry)
    apart = [
        e for e in found if e[0].text[0].isupper() or not entry.before(e[0]).text.rstrip()[-1:].isalpha()
    ]
    return next(iter(apart or (found if len({term for _, term in found}) == 1 else [])), None)


class Listing:
    """Finds the entries of one paper."""

    def __init__(self, seats: Names, matcher: Matcher) -> None:
        self._seats, self._matcher = seats, matcher

    def _is_a_title(self, line: Line) -> bool:
        """Of a group of entries: it gives only a seat, a round or a decision."""
        words = without_numbering(line.content.text)
        for place in (
            *(each.span for each in self._seats.find(line.content)),
            *(p for p, _ in DECISIONS.find(line.content)),
        ):
            words = words.replace(place.text, " ")
        return not line.cells and not re.search(r"\d", words) and len(words.split()) < 4

    def _leaves(self, body: Span, scope: Scope, titled: tuple[Span, str] | None) -> Iterator[Entry]:
        def leads(line: Line) -> bool:
            return bool(is_set_off(line) or TAG.match(line.content.text) or self._is_a_title(line))

        for entry in entries(body, leads):
            start = unmarked(entry)
            if (
                entry.start <= entry.line.content.start
                and below(entry).words
                and self._is_a_title(entry.line)
            ):
                title = entry.line.content
                yield from self._leaves(
                    below(entry), self._matcher.scope_of(title, scope), _own_decision(title) or titled
                )
            elif not says_none(start) or (EVERYONE.search(start.text) and DECISIONS.find(start)):
                decision = None if says_none(start) else titled or _own_decision(start)
                yield Entry(start, self._matcher.scope_of(start, scope), decision)

    def entries_in(self, part: Span, before: int | None) -> Iterator[Entry]:
        scope, taken = Scope(set(), None, before), list[Span]()
        for name, title, body in (each for each in sections(part, _LISTS) if each.name in _FATES):
            stated = {term for _, term in DECISIONS.find(title)}
            fate = _FATES[name] if len(stated) < 2 else None
            taken.append(body)
            yield from self._leaves(
                body, self._matcher.scope_of(title, scope), (title, fate) if fate else None
            )
        # Under a title in other words, an entry is known by its decision and its reference.
        for line in (e for e in part.lines if e.is_entry and not any(body.holds(e.span) for body in taken)):
            place = unmarked(line.whole_block)
            if (decision := _own_decision(place)) and (self._seats.find(place) or TAG.search(place.text)):
                yield Entry(place, self._matcher.scope_of(place, scope), decision)
