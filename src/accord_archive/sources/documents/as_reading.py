"""What the built-in readers found, written as a reading for a person to correct."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from accord_archive.model import runlog
from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.model.references import actors_in
from accord_archive.model.run import Run
from accord_archive.model.texts import event_slots
from accord_archive.readings.assembly import is_own_words
from accord_archive.readings.blocks import Blocks, Line, fold
from accord_archive.readings.names import Name, Names, spelling
from accord_archive.readings.parts import WHOLE_PARTS
from accord_archive.readings.schema import EVENTS, FORMAT, NOT_GIVEN, ReadProtocol
from accord_archive.readings.vocabulary import QUORUM

BY = "the built-in reader"

_OPENING = 40
_FROM_THE_CITATION = ("message", "dissent", "exclusion", "resolution", "dossier", "document", *WHOLE_PARTS)


def _cite(line: Line) -> dict[str, Any]:
    return {"path": line.span.document.name, "line": line.number, "quote": line.span.raw.strip()}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text))).lower()


def _written(document: Blocks) -> list[Line]:
    return [line for line in document.lines if line.span.raw.strip()]


def _nearest(line: Line, wanted: Callable[[Line], object]) -> list[Line]:
    """The line itself, its table's heading, or the closest above it; failing those, any."""
    lines = _written(line.span.document)
    order = (
        line,
        line.header or line,
        *reversed([each for each in lines if each.number < line.number]),
        *lines,
    )
    return [*filter(wanted, order)][:1]


def _opening(text: str, near: Line) -> list[Line]:
    start = _letters(text.strip().partition("\n")[0])[:_OPENING]
    return _nearest(near, lambda line: start and start in _letters(line.span.raw))


class _Writer:
    def __init__(self, run: Run, documents: dict[str, Blocks]) -> None:
        self._run, self._documents = run, documents
        actors = [(name, Name("", a.id)) for a in run.header.actors for name in (shown(a.name), a.id)]
        self._seats = Names(actors)

    def _anywhere(self, near: Line, wanted: Callable[[Line], object]) -> list[Line]:
        others = (
            line for document in self._documents.values() for line in _written(document) if wanted(line)
        )
        return _nearest(near, wanted) or [*others][:1]

    def _naming(self, name: str, near: Line) -> list[Line]:
        names = Names([(name, Name("", name))])
        return self._anywhere(near, lambda line: names.find(line.span))

    def _shown_by(self, event: Event, line: Line) -> Iterator[Line]:
        if event.type in WHOLE_PARTS:
            yield from _opening(shown(event.__dict__["text"]), line)
        for actor in actors_in(event) if event.type not in WHOLE_PARTS else ():
            yield from _nearest(line, lambda each, actor=actor: actor in self._seats.ids([each.span]))  # type: ignore[misc]
        if event.__dict__.get("quorum") is not None:
            yield from self._anywhere(
                line, lambda each: QUORUM.search(each.span.text) and each.number >= line.number
            )
        if event.type == "result":
            yield from (
                each
                for each in _written(line.span.document)
                if spelling(each.content.text).startswith(("outcome", "winner"))
            )
        if event.type == "tally" and line.header:
            yield from (
                each
                for each in line.section.lines
                if each.header is line.header and each.number > line.number
            )

    def record(self, event: Event) -> dict[str, Any] | None:
        document = (
            self._documents.get(shown(event.source.path))
            if event.source
            else next(iter(self._documents.values()))
        )
        lines = _written(document) if document else []
        if not (
            line := next(
                (each for each in lines if each.number >= ((event.source and event.source.line) or 1)), None
            )
        ):
            return None
        copy = event.model_copy(deep=True)
        record = {
            k: v
            for k, v in runlog.event_record(copy).items()
            if k not in NOT_GIVEN and (k != "id" or event.type == "ballot")
        }
        for slot in reversed(event_slots(copy)):
            if not is_own_words(slot.id):
                whole = slot.id == "text" and event.type in _FROM_THE_CITATION
                _replace(record, slot.id, [] if whole else self._anywhere_opening(shown(slot.value), line))
        for part in (
            (*record.get("options", ()), *record.get("decision", {}).get("assessments", ()))
            if event.type in ("item", "result")
            else ()
        ):
            after = (
                [
                    each
                    for each in lines
                    if each.number > line.number and (each.is_item or each.kind != "text")
                ]
                if event.type == "result"
                else []
            )
            own = (
                [each for each in after if spelling(part["option"]) in spelling(each.span.raw)][:1]
                if after
                else self._naming(part.get("id") or part["option"], line)
            )
            part["cite"] = [*map(_cite, own)]
        return record | {"cite": [*map(_cite, dict.fromkeys([*self._shown_by(event, line), line]))]}

    def _anywhere_opening(self, text: str, near: Line) -> list[Line]:
        start = _letters(text.strip().partition("\n")[0])[:_OPENING]
        return self._anywhere(near, lambda line: start and start in _letters(line.span.raw))


def _replace(record: Any, path: str, lines: Sequence[Line]) -> None:
    *steps, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    for step in steps:
        record = record[step]
    if lines:
        record[last] = _cite(lines[0])
    else:
        del record[last]


def as_reading(run: Run | None, protocol: ReadProtocol, documents: dict[str, Blocks]) -> list[dict[str, Any]]:
    """`documents` are by the paths that the run's events give. Without a run, it is a start with no facts."""
    actors = [a for a in run.header.actors if a.role not in ("facilitator", "evaluator")] if run else []
    header = {
        "format": FORMAT,
        "protocol": protocol,
        "title": run.title if run else next(iter(documents.values())).name,
        "by": BY,
        "actors": [{"id": actor.id, "name": shown(actor.name) or actor.id} for actor in actors],
    }
    if run is None:
        return [header]
    writer = _Writer(run, documents)
    events = (
        e
        for e in run.events
        if e.type in EVENTS[protocol] and not (isinstance(e, Document) and e.kinds == ["other"])
    )
    return [header, *filter(None, map(writer.record, events))]
