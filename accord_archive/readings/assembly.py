"""Turns a reading and its documents into events and actors. It is the only way from Markdown to events."""

from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive import runlog
from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.model.events.voting import Convening
from accord_archive.model.header import Actor
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.facts import Fact, Reading
from accord_archive.readings.kinds import kind_of
from accord_archive.readings.parts import SPOKEN
from accord_archive.readings.schema import RefusedError, form_of


def refusal(reading: Reading, fact: Fact | None, cause: str) -> AccordError:
    """Returns an error located in the reading's file or, for a built-in reading, in the cited document."""
    if reading.path is None and fact is not None:
        return fact.own[0].error(cause)
    return AccordError(cause, reading.path, fact.line if fact else 1)


def _event(fact: Fact, ids: dict[Blocks, str]) -> Event:
    cite: list[dict[str, Any]] = []
    for part, span in fact.cited:
        line = span.line
        place = {
            "line": line.number,
            "start": span.start - line.span.start,
            "end": span.end - line.span.start,
        }
        cite.append({"document": ids[span.document], **place, "of": part and part[:200]})
    shown = fact.own[-1 if fact.kind in (*SPOKEN, "vote", "review") else 0]
    source = {"path": shown.document.path, "line": shown.line.number}
    return runlog.parse_event({**fact.fields, "source": source, "cite": cite}, "", None)


def events_of(reading: Reading, documents: Sequence[Blocks]) -> list[tuple[Event, Fact | None]]:
    """Returns each fact's event, then a `Document` event for each document. Raises RefusedError."""
    ids = {document: f"document-{number}" for number, document in enumerate(documents, 1)}
    found: list[tuple[Event, Fact | None]] = []
    described: dict[Blocks, Document] = {}
    complaints = []
    for fact in reading.facts:
        try:
            event = _event(fact, ids)
        except AccordError as error:
            complaints.append(refusal(reading, fact, error.cause))
            continue
        if not isinstance(event, Document):
            found.append((event, fact))
        elif (first := described.setdefault(fact.own[0].document, event)) is not event:
            first.kinds = list(dict.fromkeys(first.kinds + event.kinds))
    if complaints:
        raise RefusedError.of(complaints)
    for document, name in ids.items():
        kind = kind_of(document.name) if len(documents) > 1 else None
        whole = described.get(document) or Document(text="", kinds=[kind or "other"])
        source = Source(path=document.path, line=1)
        found.append(
            (
                whole.model_copy(
                    update={"id": name, "name": document.name, "text": document.text, "source": source}
                ),
                None,
            )
        )
    return found


def actors_of(reading: Reading, events: Sequence[Event]) -> Iterator[Actor]:
    """Yields the protocol's built-in actors, then the reading's, with any unset role filled in."""
    conveners = form_of(reading.protocol).conveners
    roles, convenings = dict(conveners), [event for event in events if isinstance(event, Convening)]
    for convening in convenings:
        roles |= dict.fromkeys(convening.advisers, "adviser")
        roles |= dict.fromkeys(convening.seats, "participant")
    listed = [
        actor
        if "role" in actor.model_fields_set
        else actor.model_copy(update={"role": roles.get(actor.id, "other" if convenings else "participant")})
        for actor in reading.actors
    ]
    taken = {name for actor in listed for name in (actor.id, actor.role)}
    yield from (Actor(id=name, role=role) for name, role in conveners.items() if not {name, role} & taken)
    yield from listed
