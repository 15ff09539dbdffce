"""What the chair says became of each finding: in a later proposal, the record or a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from accord_archive.readings.blocks import Span
from accord_archive.readings.counsel.terms import DECISIONS
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.counsel.findings import Finding
from accord_archive.sources.documents.counsel.listing import Entry
from accord_archive.sources.documents.counsel.matching import Matcher, roots
from accord_archive.sources.documents.labels import trimmed
from accord_archive.sources.documents.sections import (
    opening,
    titled_cells,
)

_WHY = stems("reason justif why rationale revision note change response how$ motivo raison begründung 理由")
_CLAUSE = re.compile(
    r"[.;:](?=\s|[^\x00-\x7f])| - |→|, (?=because|since|as )| (?=because |since )|\)\s(?=\w)"
)
_REST_OF_A_WORD = re.compile(r"\w*")
_PIECE = re.compile(r"(?:[^;()]|\([^()]*\))+")


def _reason(entry: Entry, finding: Finding | None) -> Span | None:
    """Its column, the words after the decision, or its second clause; unless they only repeat the finding."""
    place = entry.place
    term = entry.decision[1] if entry.decision else "rejected"
    word = next((word for word, own in DECISIONS.find(place) if own == term), None)
    candidates = [cell for title, cell in titled_cells(place.line) if _WHY.search(title.text)]
    if word and (ending := _REST_OF_A_WORD.match(place.after(word).text)):
        candidates.append(place.between(word.end + ending.end(), place.end))
    marks = (place.at(mark) for mark in _CLAUSE.finditer(place.text.rstrip(" .")))
    if not place.line.cells and (mark := next((each for each in marks if roots(place.before(each))), None)):
        candidates.append(place.after(mark))
    known = roots(finding.place) if finding else set()
    reasons = (each for each in candidates if roots(each) - known and len(each.words) > (1 if word else 2))
    return next((opening(trimmed(each)) for each in reasons), None)


@dataclass
class _Ruling:
    entry: Entry
    finding: Finding | None
    reason: Span | None = None
    repeats: list[Span] = field(default_factory=list)

    def as_fact(self) -> Fact:
        place, scope, decision = self.entry
        seats = {self.finding.seat} if self.finding else scope.seats
        cells = [cell for cell in place.line.cells if len(cell.words) > 1]
        return fact(
            "disposition",
            *self.repeats,
            *([decision[0]] if decision else []),
            *(line.content for line in place.lines[1:] if line.content.words),
            cells[0] if cells else place,
            finding=self.finding and self.finding.id,
            raised_by=min(seats) if len(seats) == 1 else None,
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
        if len(sure) == 1:
            matcher.learn(sure[0], entry.place)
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
