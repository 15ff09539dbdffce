"""What the readers of counsel and decide runs found, written as a reading for a person to correct."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import Any

from accord_archive import runlog
from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, Item
from accord_archive.model.references import actors_in
from accord_archive.model.run import Run
from accord_archive.model.texts import event_slots
from accord_archive.protocols.decide.events import Result
from accord_archive.readings.assembly import is_own_words
from accord_archive.readings.blocks import Blocks, Line, fold
from accord_archive.readings.names import Name, Names
from accord_archive.readings.parts import WHOLE_PARTS
from accord_archive.readings.schema import FORMAT, NOT_GIVEN, form_of
from accord_archive.sources.documents.reader import BY

Wanted = Callable[[Line], object]


_OPENING = 40
_STATES_A_RESULT = re.compile("outcome|winner", re.I)
_FROM_THE_CITATION = ("message", "dissent", "resolution", "document", *WHOLE_PARTS)


def _cite(line: Line) -> dict[str, Any]:
    return {"path": line.span.document.name, "line": line.number, "quote": line.span.raw.strip()}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text))).lower()


def _starts(text: Text | None) -> Wanted:
    start = _letters(shown(text).strip().partition("\n")[0])[:_OPENING]
    return lambda line: start and start in _letters(line.span.raw)


def _names(*spellings: Text | None) -> Wanted:
    names = Names((shown(each), Name("", "")) for each in spellings)
    return lambda line: names.find(line.span)


class _Writer:
    """The built-in readers know only each event's line, so the rest of what shows it is looked for."""

    def __init__(self, run: Run, documents: dict[str, Blocks]) -> None:
        self._documents = documents
        self._lines = [line for document in documents.values() for line in document.whole.lines]
        self._seats = {actor.id: _names(actor.id, actor.name) for actor in run.header.actors}
        self._options = {
            (item.item, o.id): _names(o.id, o.label) for item in run.of(Item) for o in item.options
        }

    def _nearest(self, line: Line, wanted: Wanted) -> list[Line]:
        """The line itself, its table's heading, or the closest above or below it; failing those, any."""
        own = line.span.document.whole.lines
        above = (each for each in reversed(own) if each.number < line.number)
        return [*islice(filter(wanted, chain([line, line.header or line], above, own, self._lines)), 1)]

    def _cited(self, event: Event, line: Line) -> list[Line]:
        below = line.span.between(line.span.start, line.span.document.whole.end).lines
        if event.type in WHOLE_PARTS:
            stating = [
                e for e in below if isinstance(event, Result) and _STATES_A_RESULT.match(e.content.text)
            ]
            return [*self._nearest(line, _starts(event.__dict__["text"])), *stating[:2], line]
        names = [each for actor in actors_in(event) for each in self._nearest(line, self._seats[actor])]
        return [*names, line]

    def _cite_parts(self, event: Event, record: dict[str, Any], line: Line) -> None:
        if isinstance(event, Item):
            for option in record.get("options", ()):
                option["cite"] = [*map(_cite, self._nearest(line, self._options[event.item, option["id"]]))]
        elif isinstance(event, Result):
            below = [e for e in line.span.document.whole.lines if e.number > line.number]
            entries = [each for each in below if each.is_entry or each.kind == "heading"]
            for part in record["decision"].get("assessments", ()):
                part["cite"] = [*map(_cite, islice(filter(_names(part["option"]), entries), 1))]

    def record(self, event: Event) -> dict[str, Any] | None:
        document = self._documents.get(shown(event.source.path)) if event.source else None
        number = (event.source and event.source.line) or 1
        lines = document.whole.lines if document else self._lines
        line = next((each for each in lines if each.number >= number), None)
        if line is None or not (cited := self._cited(event, line)):
            return None
        unwanted = (*NOT_GIVEN, "id")
        record = {key: value for key, value in runlog.event_record(event).items() if key not in unwanted}
        for slot in (each for each in reversed(event_slots(event)) if not is_own_words(each.id)):
            whole = slot.id == "text" and event.type in _FROM_THE_CITATION
            _replace(record, slot.id, [] if whole else self._nearest(line, _starts(slot.value)))
        self._cite_parts(event, record, line)
        return record | {"cite": [*map(_cite, dict.fromkeys(cited))]}


def _replace(record: Any, path: str, lines: Sequence[Line]) -> None:
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    for step in steps:
        record = record[step]
    if lines:
        record[last] = _cite(lines[0])
    else:
        del record[last]


def as_reading(run: Run, documents: dict[str, Blocks]) -> list[dict[str, Any]]:
    """`documents` are by the paths that the run's events give."""
    actors = [actor for actor in run.header.actors if actor.role not in ("facilitator", "evaluator")]
    header = {
        "format": FORMAT,
        "protocol": run.protocol,
        "title": run.title,
        "by": BY,
        "actors": [{"id": actor.id, "name": shown(actor.name) or actor.id} for actor in actors],
    }
    writer, known = _Writer(run, documents), form_of(run.protocol).events
    events = (
        e for e in run.events if e.type in known and not (isinstance(e, Document) and e.kinds == ["other"])
    )
    return [header, *filter(None, map(writer.record, events))]
