"""The objections that a counsel's record keeps, each with the chair's reason."""

import re
from collections.abc import Iterator

from accord_archive.readings.blocks import Span
from accord_archive.readings.names import Names
from accord_archive.readings.vocabulary import NEGATED, stems
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.counsel.record import Record
from accord_archive.sources.documents.labels import trimmed
from accord_archive.sources.documents.sections import (
    by_line,
    entries,
    inline,
    opening,
    says_none,
    unmarked,
)

_OVERRULED = stems(
    "chair overrul why$ reason ruling rejected$ i_(?:overrul|rule) présiden president desestim "
    "überstimm vorsitz 主席 議長"
)
_GOES_ON = re.compile(r"\W*(?:the )?(?:objection|why|reason|ruling|overrul|chair|i overrul)", re.I)
_NO_REASON = stems("the$ chair s$ i$ overrul reject ruled ruling it$ this$ was$ objection anyway why$ reason")


def _entries(record: Record) -> list[Span]:
    """One may be spread over several, each with a label such as Seat, Objection or Why."""
    found: list[Span] = []
    for body in (each.body for each in record.sections if each.name == "dissent"):
        if says_none(opening(body) or body):
            continue
        for entry in [body] if inline(body) else entries(body):
            if found and _GOES_ON.match(entry.line.content.text):
                found[-1] = entry.between(found[-1].start, entry.end)
            elif not says_none(entry):
                found.append(entry)
    return found


def _objection_and_reason(entry: Span) -> tuple[Span, Span | None]:
    if len(cells := [cell for cell in entry.line.cells if len(cell.words) > 2]) > 1:
        return cells[0], cells[-1]
    marks = (entry.at(mark) for mark in _OVERRULED.finditer(entry.text))
    ruled = next((mark for mark in marks if len(entry.before(mark).text.strip()) > 20), None)
    if ruled is None:
        return entry, None
    reason = entry.between(ruled.start, entry.end)
    is_explained = len(_NO_REASON.sub("", reason.text).split()) > 1 + reason.text.isascii()
    return entry.before(ruled), reason if is_explained else None


def dissents(record: Record, seats: Names) -> Iterator[Fact]:
    for entry in map(unmarked, _entries(record)):
        if not seats.find(entry) and NEGATED.search(" ".join(entry.words[:6])):
            continue  # it may only say that there was none
        objection, reason = _objection_and_reason(entry)
        named = seats.find(entry.line.span if entry.line.cells else objection)[:1]
        is_its_own = named and (len(seats.ids([objection])) < 2 or len(entry.before(named[0].span).words) < 3)
        words = next(
            (each for each in by_line(objection) if len(each.words) > 3), opening(objection) or entry
        )
        actor = named[0].id if is_its_own else None
        yield fact("dissent", *(each.span for each in named), trimmed(words), actor=actor, reason=reason)
