"""What a result says of each option."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.decide.assessments import CONFIDENCES, DISPOSITIONS
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.citing import Fact, quoted
from accord_archive.sources.documents.decide.options import OptionIds, plain
from accord_archive.sources.documents.labels import trimmed, up_to
from accord_archive.sources.documents.sections import (
    entries,
    is_set_off,
    opening,
    says_none,
    titled_cells,
    unmarked,
)

_FIELDS = {
    "pros": stems("pros$ avantages ventajas vorteile prós 优点 利点"),
    "cons": stems("cons$ inconvénients contras desventajas nachteile 缺点 欠点"),
    "risks": stems("blocking(?:_risks?)? blockers$ risques_bloquants riesgos_bloqueantes 阻断风险"),
    "disposition": stems("disposition"),
    "confidence": stems("confiden confian konfidenz vertrauen 置信 確信度 信頼度"),
}
_LABEL = re.compile(
    rf"(?:{'|'.join(f'(?P<{k}>{w.pattern})' for k, w in _FIELDS.items())})\w*\W{{0,3}}?[:=]", re.I
)
_GRADE = re.compile(r"\W*(\d{1,3}(?:[.,]\d+)?|[^\W\d][\w-]*)")
_A_FIGURE = re.compile(r"(?<![\w.])(?:[01][.,]\d+|\d{1,3}(?= ?%))")
_NAME_END = re.compile(r"[(|\[\n]| - |,")


class Assessed(NamedTuple):
    name: Span
    head: list[Span]
    """What stands beside the name, under no label."""
    fields: dict[str, Span]

    @property
    def disposition(self) -> tuple[Span, str] | None:
        stated = self.fields.get("disposition")
        known = [
            found for place in ([stated] if stated else self.head) for found in DISPOSITIONS.stated(place)
        ]
        if known:
            return known[0]
        # Another word is a breach, so it is taken only where it is labelled as the protocol has it.
        word = _GRADE.match(stated.text) if stated and not DISPOSITIONS.find(stated) else None
        return (stated.at(word, 1), word[1].lower()) if stated and word and word[1].isascii() else None

    @property
    def confidence(self) -> tuple[Span, str] | None:
        stated = self.fields.get("confidence")
        if stated and (word := _GRADE.match(stated.text)) and not says_none(stated):
            return stated.at(word, 1), word[1].lower()
        beside = [*self.head, *filter(None, [self.fields.get("disposition")])]
        figures = [(e.at(found), found[0]) for e in beside for found in _A_FIGURE.finditer(e.text)]
        return next(iter([*(found for each in beside for found in CONFIDENCES.find(each)), *figures]), None)

    def as_fact(self, ids: OptionIds) -> Fact:
        grades = {"disposition": self.disposition, "confidence": self.confidence}
        places = [self.name, *(grade[0] for grade in grades.values() if grade)]
        told = {key: opening(self.fields[key]) for key in ("pros", "cons", "risks") if key in self.fields}
        return {
            "option": ids.of(plain(self.name)),
            **{key: grade[1] for key, grade in grades.items() if grade},
            **{key: [quoted(words)] for key, words in told.items() if words and not says_none(words)},
            "cite": [*map(quoted, places)],
        }


def _from_cells(name: Span, cells: Sequence[tuple[Span, Span]]) -> Assessed:
    keys = [
        next((key for key, words in _FIELDS.items() if words.search(title.text)), None) for title, _ in cells
    ]
    fields = {key: cell for key, (_, cell) in zip(keys, cells, strict=True) if key}
    short = [cell for key, (_, cell) in zip(keys, cells, strict=True) if not key and len(cell.words) < 5]
    return Assessed(trimmed(name), short, fields)


def _from_entry(entry: Span) -> Assessed:
    if entry.line.cells:
        (_, first), *cells = [cell for cell in titled_cells(entry.line) if cell[1].words]
        return _from_cells(first, cells)
    entry = unmarked(entry)
    marks = list(_LABEL.finditer(entry.text))
    edges = [*(entry.at(mark).start for mark in marks), entry.end]
    fields = {
        str(m.lastgroup): entry.between(entry.at(m).end, end) for m, end in zip(marks, edges[1:], strict=True)
    }
    head = entry.between(entry.start, edges[0])
    name = trimmed(up_to(trimmed(head), _NAME_END))
    grades = (place for place, _ in DISPOSITIONS.find(name) if place.start > name.start)
    name = (
        trimmed(name.before(next(grades)))
        if DISPOSITIONS.find(name.between(name.start + 1, name.end))
        else name
    )
    return Assessed(name, [head.after(name)], fields)


def _starts_one(line: Line) -> bool:
    is_a_field = _LABEL.match(line.content.text.lstrip())
    return not is_a_field and bool(is_set_off(line) or DISPOSITIONS.find(line.span))


def _by_column(body: Span) -> Iterator[Assessed]:
    """Of a table with a column for each option."""
    for line in body.lines:
        if line.header and sum(bool(DISPOSITIONS.find(cell)) for cell in line.cells) > 1:
            rows = [row.cells for row in line.whole_group[1:] if len(row.cells) == len(line.header.cells)]
            for n, name in enumerate(line.header.cells[1:], 1):
                yield _from_cells(name, [(cells[0], cells[n]) for cells in rows])
            return


def assessments_in(body: Span) -> list[Assessed]:
    found = list(_by_column(body)) or map(_from_entry, entries(body, _starts_one))
    return [
        each for each in found if each.name.words and (each.disposition or each.confidence or each.fields)
    ]
