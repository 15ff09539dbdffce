"""Which findings an entry of the chair's is about: by a cited label or number, or else by its wording."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accord_archive.readings.blocks import Span
from accord_archive.readings.names import Names
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.counsel.findings import TAG, Finding
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.sections import titled_cells

_ROUND = r"(?<![\w-])(?i:r|round |ronda |runde |tour )(?P<round>\d)\b(?!-[A-Z])"
_NUMBER = r"(?:#|\b(?i:findings?|no\.) )(?P<number>\d\d?)\b"
_AFTER_A_SEAT = re.compile(r"(?:[\s/:|-]|(?i:r\d[\s-]))*(\d\d?)\b(?!\s?[a-z%]|[.,]\d)")
_A_FIGURE = re.compile(r"\s*\d\d?\s*")
_REFERENCE = re.compile(rf"{_ROUND}|{_NUMBER}|(?P<tag>{TAG.pattern})")
_ROOT = re.compile(r"[^\W\d_\u3040-\u9fff]{4,}|(?=([\u3040-\u9fff]{2}))")
_COMMON = stems(
    "accept reject blocker major minor openai anthropic round finding claim severity that$ this$ with$ "
    "from$ have$ will$ would$ should$ than$ then$ when$ were$ into$ only$ each$ does$ they$ their$ already$ "
    "because$"
)


def roots(span: Span) -> set[str]:
    """Word by word; in a script without spaces, pair by pair."""
    words = (found[0] or found[1] for found in _ROOT.finditer(span.text.lower()))
    return {word[:5] for word in words if not _COMMON.match(word)}


class Scope(NamedTuple):
    """What an entry's titles, and the paper that it is in, say of the findings that it may be about."""

    seats: set[str]
    round: int | None
    before: int | None
    """The proposal's own number."""


class _Reference(NamedTuple):
    seats: set[str]
    round: int | None
    tag: str | None
    number: str


def _abbreviates(letters: str, name: str) -> bool:
    rest = iter(name)
    return name.startswith(letters[0]) and all(letter in rest for letter in letters)


class Matcher:
    def __init__(self, findings: Sequence[Finding], seats: Names, spellings: dict[str, str]) -> None:
        self._findings, self._seats, self._spellings = findings, seats, spellings
        self._reported = {each.seat for each in findings}
        self._roots = {each.id: roots(each.place) for each in findings}

    def learn(self, finding: Finding, entry: Span) -> None:
        """The record often repeats the words of a proposal's appendix, and not the seat's."""
        self._roots[finding.id] |= roots(entry)

    def scope_of(self, entry: Span, outer: Scope) -> Scope:
        named = self._seats.ids([entry])
        # A name that is no report's may be another for one of them.
        seats = named & self._reported if self._reported else named
        return outer._replace(seats=seats or outer.seats, round=round_number(entry.text) or outer.round)

    def _references(self, entry: Span, scope: Scope) -> Iterator[_Reference]:
        """Each is of the seat and the round named last before it, or else of the entry's."""
        mentions = self._seats.find(entry)
        marks = [
            (entry.at(mark).start, mark["round"], mark["tag"], mark["number"])
            for mark in _REFERENCE.finditer(entry.text)
        ]
        for mention in mentions:
            if after := _AFTER_A_SEAT.match(entry.after(mention.span).text):
                marks.append((mention.span.end + after.start(1), None, None, after[1]))
        number, is_cited = scope.round, any(tag or own for _, _, tag, own in marks)
        for title, cell in (each for each in titled_cells(entry.line) if _A_FIGURE.fullmatch(each[1].text)):
            if round_number(f"{title.text.strip()} 1"):
                number = int(cell.text)
            elif not is_cited and title.words:  # under a bare "#", it may only number the rows
                marks.append((cell.start, None, None, cell.text.strip()))
        for start, stated, tag, own in sorted(marks, key=lambda mark: mark[0]):
            last = [each.id for each in mentions if each.span.start < start][-1:]
            if stated:
                number = int(stated)
            else:
                yield _Reference(set(last) or scope.seats, number, tag, own or "")

    def _possible(self, seats: set[str], number: int | None, before: int | None) -> list[Finding]:
        own = [e for e in self._findings if (not seats or e.seat in seats) and e.round < (before or 99)]
        return [each for each in own if each.round == number] or own

    def _cited(self, reference: _Reference, scope: Scope) -> list[Finding]:
        seats, number, tag, own = reference
        if tag:
            same = [e for e in self._possible(set(), number, scope.before) if e.tag == tag.replace("-", "")]
            if same:
                return [each for each in same if each.seat in seats] or same
            letters = re.sub(r"R\d|[^A-Z]", "", tag).lower()
            figures = re.findall(r"\d+", tag)
            number, own = int(figures[0]) if len(figures) > 1 else number, figures[-1]
            named = {
                seat for word, seat in self._spellings.items() if letters and _abbreviates(letters, word)
            }
            seats = (named & seats or named) if letters != "f" and letters else seats
            if not seats and letters != "f":
                return []
        return [each for each in self._possible(seats, number, scope.before) if each.number == int(own)]

    def _likeness(self, piece: Span, possible: Sequence[Finding]) -> dict[Finding, float]:
        """A word that several findings have counts for little."""
        words = roots(piece)
        shared = {each: words & self._roots[each.id] for each in possible}
        times = Counter(root for own in shared.values() for root in own)
        return {each: sum(1 / times[root] for root in own) for each, own in shared.items()}

    def _best(self, piece: Span, possible: Sequence[Finding], *, is_cited: bool) -> Finding | None:
        likeness = self._likeness(piece, possible)
        first, *rest = sorted(possible, key=lambda each: (-likeness[each], -each.round))
        lead = likeness[first] - max((likeness[each] for each in rest), default=0)
        return first if lead >= 1 or (is_cited and (not rest or lead > 0)) else None

    def by_reference(self, entry: Span, scope: Scope) -> list[Finding]:
        found = []
        for reference in self._references(entry, scope):
            cited = self._cited(reference, scope)
            # An appendix is first of all about the round before.
            latest = [each for each in cited if each.round + 1 == scope.before]
            best = self._best(entry, cited, is_cited=True) if cited else None
            found += [best] if best else latest if len(latest) == 1 else []
        return list(dict.fromkeys(found))

    def by_wording(self, piece: Span, scope: Scope) -> list[Finding]:
        """One for each seat that it names, since two may have found the same."""
        found = []
        for seats in [{seat} for seat in sorted(scope.seats)] or [set()]:
            every, in_round = (self._possible(seats, number, scope.before) for number in (None, scope.round))
            is_the_only_one = len(scope.seats) == len(in_round) == 1
            best = every and self._best(piece, every, is_cited=False)
            found += [best] if best else in_round if is_the_only_one else []
        return found

    def resembled(self, piece: Span, scope: Scope, least: float = 1) -> list[Finding]:
        likeness = self._likeness(piece, self._possible(scope.seats, None, scope.before))
        return [each for each, own in likeness.items() if own >= least]
