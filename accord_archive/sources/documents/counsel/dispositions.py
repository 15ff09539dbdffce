"""What the chair says became of each finding: in a later proposal, the record or a note."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.terms import DECISIONS
from accord_archive.readings.names import Names
from accord_archive.readings.vocabulary import EVERYONE, NEGATED, stems
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.counsel.matching import Matcher, Scope, roots
from accord_archive.sources.documents.counsel.record import PARTS
from accord_archive.sources.documents.counsel.review import TAG, Finding
from accord_archive.sources.documents.labels import trimmed
from accord_archive.sources.documents.numbering import without_numbering
from accord_archive.sources.documents.sections import (
    below,
    entries,
    is_set_off,
    opening,
    says_none,
    sections,
    titled_cells,
)

_LISTS = {
    "edits": re.compile(r"^\W*(?:\w+\W+){0,2}what(?:'s| has)? changed(?! the design)", re.I),
    **PARTS,
    "findings": stems("findings?$ dispositions?$ hallazgo constat befund achado 发现 处置 指摘"),
}
_FATES = {"changes": "accepted", "rejections": "rejected", "findings": None}
_WHY = stems("reason justif why rationale revision note change response how$ motivo raison begründung 理由")
_CLAUSE = re.compile(
    r"[.;:](?=\s|[^\x00-\x7f])| - |→|, (?=because|since|as )| (?=because |since )|\)\s(?=\w)"
)
_PIECE = re.compile(r"(?:[^;()]|\([^()]*\))+")


class Entry(NamedTuple):
    place: Span
    scope: Scope
    decision: tuple[Span, str] | None
    """With the word or the title that gives it."""


def _own_decision(entry: Span) -> tuple[Span, str] | None:
    """A word that stands apart, as a label or a cell does. In a sentence it may be the finding's own."""
    for cell in entry.line.cells:
        if DECISIONS.leading(cell) and not cell.before(DECISIONS.find(cell)[0][0]).words:
            return DECISIONS.find(cell)[0]
    found = [
        each
        for each in DECISIONS.find(entry)
        if not NEGATED.search(entry.before(each[0]).text[-8:])
        or not entry.before(each[0]).text.rstrip()[-1:].isalpha()
    ]
    apart = [
        e for e in found if not entry.before(e[0]).text.rstrip()[-1:].isalpha() or e[0].text[0].isupper()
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
            start = entry.between(max(entry.start, entry.line.content.start), entry.end)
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
            place = line.whole_block.between(line.content.start, line.whole_block.end)
            if (decision := _own_decision(place)) and (self._seats.find(place) or TAG.search(place.text)):
                yield Entry(place, self._matcher.scope_of(place, scope), decision)


def _reason(entry: Entry, finding: Finding | None) -> Span | None:
    """The words after the decision, or else the last clause, unless they only repeat the finding."""
    place, said = (
        entry.place,
        entry.decision[0] if entry.decision and entry.place.holds(entry.decision[0]) else None,
    )
    own = said or next((word for word, term in DECISIONS.find(place) if term == "rejected"), None)
    candidates = [cell for title, cell in titled_cells(place.line) if _WHY.search(title.text) and cell != own]
    if own:
        rest = place.after(own)
        candidates += [rest.after(rest.at(end)) for end in re.finditer(r"\b(?!\w)|^(?!\w)", rest.text)][:1]
    marks = [
        mark for mark in _CLAUSE.finditer(place.text.rstrip(" .")) if roots(place.before(place.at(mark)))
    ]
    candidates += [] if place.line.cells else [place.after(place.at(mark)) for mark in marks[:1]]
    for each in candidates:
        if len(roots(each) - (roots(finding.place) if finding else set())) > 0 and len(each.words) > 1 + (
            own is None
        ):
            return opening(trimmed(each))
    return None


@dataclass
class _Ruling:
    entry: Entry
    finding: Finding | None
    reason: Span | None = None
    repeats: list[Span] = field(default_factory=list)

    def as_fact(self) -> Fact:
        place, scope, decision = self.entry
        cells = [cell for cell in place.line.cells if len(cell.words) > 1]
        return fact(
            "disposition",
            *self.repeats,
            *([decision[0]] if decision else []),
            *(line.content for line in place.lines[1:] if line.content.words),
            cells[0] if cells else place,
            finding=self.finding and self.finding.id,
            raised_by=self.finding.seat
            if self.finding
            else min(scope.seats)
            if len(scope.seats) == 1
            else None,
            round=self.finding and self.finding.round,
            version=scope.before,
            reason=self.reason,
        ) | {"decision": decision and decision[1]}


def _about(entry: Entry, matcher: Matcher) -> tuple[list[Finding], list[Finding], bool]:
    """The findings that it rules on, those that it may also be about, and whether some of it is of none."""
    place, scope, decision = entry
    is_a_list = decision is not None and decision[1] == "accepted" and not place.holds(decision[0])
    pieces = (
        [place.at(each) for each in _PIECE.finditer(place.text)]
        if is_a_list and not place.line.cells
        else [place]
    )
    sure, likely, has_rest = matcher.by_reference(place, scope), list[Finding](), False
    for piece in (each for each in pieces if not matcher.by_reference(each, scope)):
        own = matcher.scope_of(piece, scope)
        found = matcher.by_wording(piece, own) if not sure or len(pieces) > 1 else []
        sure, likely = sure + found, likely + matcher.resembled(piece, own)
        has_rest |= not found
    return list(dict.fromkeys(sure)), likely, has_rest and not (sure and len(pieces) == 1)


def dispositions(listed: Sequence[Entry], matcher: Matcher) -> list[Fact]:
    """One for each finding, and another if the ruling changes. An entry that fits none stands for any."""
    rulings: dict[tuple[str, str | None], _Ruling] = {}
    loose: list[_Ruling] = []
    doubtful: list[tuple[Entry, list[Finding]]] = []
    for entry in listed:
        sure, likely, has_rest = _about(entry, matcher)
        decision = entry.decision and entry.decision[1]
        for finding in sure:
            ruling = rulings.setdefault((finding.id, decision), _Ruling(entry, finding))
            ruling.repeats += [entry.place] if ruling.entry is not entry else []
            ruling.reason = ruling.reason or (
                _reason(entry, finding) if decision == "rejected" or len(sure) == 1 else None
            )
        for finding in sure[:1] if len(sure) == 1 else ():
            matcher.learn(finding, entry.place)
        if not sure:
            loose.append(_Ruling(entry, None, _reason(entry, None)))
        elif has_rest or likely:
            doubtful.append((entry, [] if has_rest else likely))
    decided = {name for name, decision in rulings if decision}
    for entry, likely in doubtful:
        if any(each.id not in decided for each in likely or matcher.resembled(entry.place, entry.scope, 0)):
            loose.append(_Ruling(entry._replace(decision=None), None))
    known = (each for (name, decision), each in rulings.items() if decision or name not in decided)
    return [each.as_fact() for each in (*known, *loose)]
