"""Makes a run of a reading and its documents, with each citation as a place and each text from the source."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from accord_archive import runlog
from accord_archive.model.base import Citation, Source, suggestion
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.model.events.voting import Convening
from accord_archive.model.header import Actor
from accord_archive.model.texts import event_slots
from accord_archive.readings import parts
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.locating import Locator
from accord_archive.readings.schema import OWN_WORDS, Entry, Quotation, Reading, form_of

_WORDS = {
    "message": "text",
    "dissent": "text",
    "exclusion": "text",
    "resolution": "text",
    "disposition": "concern",
    "draft": "text",
    "version": "text",
}
"""The events that are somebody's words, which their last citation quotes."""


class RefusedError(AccordError):
    """A reading that its documents do not bear out. It says so for each place."""

    complaints: Sequence[AccordError] = ()

    @classmethod
    def of(cls, complaints: Sequence[AccordError]) -> "RefusedError":
        error = cls(complaints[0].cause, complaints[0].path, complaints[0].line)
        error.complaints = complaints
        return error


def cited_name(path: str) -> str:
    return str(PurePosixPath(path.replace("\\", "/")))


def _put(fields: Any, path: str, value: str) -> None:
    *steps, last = path.split(".")
    for step in steps:
        fields = fields[int(step) if isinstance(fields, list) else step]
    fields[int(last) if isinstance(fields, list) else last] = value


def is_own_words(text_id: str) -> bool:
    return not OWN_WORDS.isdisjoint(text_id.split("."))


class Assembly:
    def __init__(self, reading: Reading, documents: Sequence[Blocks], paths: Mapping[str, str]) -> None:
        """`paths` gives the path to show for each document's name."""
        self._reading, self._paths = reading, paths
        self._documents = {document.name: document for document in documents}
        self._ids = {document: f"document-{n}" for n, document in enumerate(documents, 1)}
        self._complaints: list[AccordError] = []
        self._spans: dict[int, Span] = {}
        self._locate()
        self._stop_if_refused()
        self._starts: dict[str, list[Span]] = {}
        for entry in reading.entries:
            kind, own = entry.fields["type"], self._own(entry)
            whole = kind in parts.WHOLE_PARTS
            self._starts.setdefault("part" if whole else kind, []).append(own[0 if whole else -1])
        self.lines: dict[int, int] = {}
        """Each event's line in the reading, by the event's identity."""
        self.events = [*self._events(), *self._document_events()]
        self._stop_if_refused()

    def _refuse(self, entry: Entry, cause: str) -> None:
        self._complaints.append(
            AccordError(f"{entry.fields['type']}: {cause}", self._reading.path, entry.line)
        )

    def _stop_if_refused(self) -> None:
        if self._complaints:
            raise RefusedError.of(self._complaints)

    def _why_not_a_document(self, path: str) -> str:
        if PureWindowsPath(path).anchor or ".." in PurePosixPath(cited_name(path)).parts:
            return "which is outside the run's folder"
        return f"which is not one of the run's documents{suggestion(path, self._documents)}"

    def _locate(self) -> None:
        quoted = [
            (e, q) for e in self._reading.entries for q in (*(q for _, q in e.cited), *e.texts.values())
        ]
        by_line: dict[str, dict[int, set[str]]] = {}
        together: dict[tuple[int, str, int], list[str]] = {}
        for entry, each in quoted:
            by_line.setdefault(cited_name(each.path), {}).setdefault(each.line, set()).add(each.quote)
            together.setdefault((id(entry), each.path, each.line), []).append(each.quote)
        locators = {name: Locator(doc, by_line.get(name, {})) for name, doc in self._documents.items()}
        for entry, each in quoted:
            place = f"{each.path[:200]}:{each.line}"
            if (locator := locators.get(cited_name(each.path))) is None:
                self._refuse(entry, f"it cites {place}, {self._why_not_a_document(each.path)}")
            elif span := locator.locate(each.line, each.quote, together[id(entry), each.path, each.line]):
                self._spans[id(each)] = span
            else:
                self._refuse(entry, f"what it quotes from {place} is not on that line, nor on any other")

    def _own(self, entry: Entry) -> list[Span]:
        return [self._spans[id(each)] for part, each in entry.cited if part is None]

    def _words(self, entry: Entry) -> Iterator[tuple[str, Span]]:
        kind, own = entry.fields["type"], self._own(entry)
        beside = [self._spans[id(each)] for each in entry.texts.values()]
        if kind in parts.WHOLE_PARTS:
            yield "text", parts.part_of(own[0], self._starts["part"])
        elif kind == "dossier":
            yield "text", parts.stretch_of(own)
        elif kind == "message":
            yield "text", parts.sentences_of(own[-1])
        elif kind in _WORDS:
            yield _WORDS[kind], parts.passage_from(own[-1], [*self._starts[kind], *beside])
        for path, each in entry.texts.items():
            span = self._spans[id(each)]
            if path == "plan_verdict":
                yield path, parts.section_from(span)
            elif kind == "result":
                yield path, parts.passage_from(span, [*beside, *parts.labelled_after(span)])
            elif kind in parts.WHOLE_PARTS or kind in ("dissent", "disposition"):
                yield path, parts.passage_from(span, beside)
            else:
                yield path, parts.sentences_of(span)

    def _citation(self, part: str | None, quotation: Quotation) -> Citation:
        span = self._spans[id(quotation)]
        start = span.line.span.start
        return Citation(
            document=self._ids[span.document],
            line=span.line.number,
            start=span.start - start,
            end=span.end - start,
            of=part and part[:200],
        )

    def _event(self, entry: Entry) -> Event:
        filled = set()
        for path, span in self._words(entry):
            if path in entry.texts or entry.fields.get(path) is None:
                _put(entry.fields, path, span.raw.strip())
                filled.add(path)
        if entry.fields["type"] == "version":  # minutes seldom say who wrote one
            named = (actor.id for actor in self._reading.header.actors if actor.role == "facilitator")
            entry.fields.setdefault("actor", next(named, "facilitator"))
        if entry.fields["type"] == "document":
            entry.fields = {"text": "", **entry.fields}
            filled |= {"text"} if entry.fields["text"] == "" else set()
        event = runlog.parse_event(entry.fields, self._reading.path, entry.line)
        for slot in event_slots(event):
            if not isinstance(slot.value, str) or not (slot.id in filled or is_own_words(slot.id)):
                cause = f'"{slot.id}" must be a citation, since only the documents are ever quoted'
                raise AccordError(f"{event.type}: {cause}", self._reading.path, entry.line)
        own = self._own(entry)
        shown = own[-1] if event.type in (*_WORDS, "vote", "review") else own[0]
        event.source = Source(path=self._paths[shown.document.name], line=shown.line.number)
        event.cite = [self._citation(*each) for each in (*entry.cited, *entry.texts.items())]
        self.lines[id(event)] = entry.line
        return event

    def _events(self) -> Iterator[Event]:
        self._described: dict[str, Document] = {}
        for entry in self._reading.entries:
            try:
                event = self._event(entry)
            except AccordError as error:
                self._complaints.append(error)
                continue
            if not isinstance(event, Document):
                yield event
            elif (first := self._described.setdefault(self._own(entry)[0].document.name, event)) is not event:
                first.kinds = list(dict.fromkeys(first.kinds + event.kinds))

    def _document_events(self) -> Iterator[Document]:
        for name, document in self._documents.items():
            event = self._described.get(name) or Document(text="")
            event.id, event.name, event.text = self._ids[document], name, document.text
            event.source = Source(path=self._paths[name], line=1)
            yield event

    def actors(self) -> list[Actor]:
        header = self._reading.header
        roles = dict(form_of(header.protocol).conveners)
        convenings = [event for event in self.events if isinstance(event, Convening)]
        for convening in convenings:
            roles |= dict.fromkeys(convening.advisers, "adviser")
            roles |= dict.fromkeys(convening.seats, "participant")
        listed = [
            Actor(
                id=actor.id,
                role=actor.role or roles.get(actor.id, "other" if convenings else "participant"),
                name=actor.name,
                aliases=list(actor.aliases),
                model=actor.model,
            )
            for actor in header.actors
        ]
        conveners = form_of(header.protocol).conveners.items()
        taken = {name for actor in listed for name in (actor.id, actor.role)}
        return [*(Actor(id=name, role=role) for name, role in conveners if not {name, role} & taken), *listed]
