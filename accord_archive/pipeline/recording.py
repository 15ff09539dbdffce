"""Reads a step's fields from its text, so that a facilitator need not spell them out."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.events.voting import Convening
from accord_archive.model.run import Run
from accord_archive.sources.documents.council.dossiers import dossier_of
from accord_archive.sources.documents.counsel import CounselDocuments
from accord_archive.sources.documents.counsel.proposal import proposal_of
from accord_archive.sources.documents.counsel.record import record_events, records_in
from accord_archive.sources.documents.counsel.review import review_events
from accord_archive.sources.documents.decide.result import result_events
from accord_archive.sources.documents.decide.synthesis import synthesis_of
from accord_archive.sources.documents.page import Page


def _read(run: Run, kind: str, page: Page, fields: dict[str, Any]) -> Iterator[Event]:
    actor, number = fields.get("actor", "?"), fields.get("round", 1)
    options = [option for item in run.of(Item) for option in item.options]
    if kind == "dossier":
        yield dossier_of(
            page.lines, page.text, number, len(seats.seats) if (seats := run.last(Convening)) else 0
        )[0]
    elif kind == "proposal":
        yield proposal_of(page)
    elif kind == "review":
        yield from review_events(page, actor, number)
    elif kind == "ruling":
        names = CounselDocuments(reviews=[(1, seat, page) for seat in run.actors("participant")]).names
        yield from (event for record in records_in(page)[:1] for event in record_events(record, names, actor))
    elif kind == "synthesis":
        yield synthesis_of(page.text, options, actor=actor)
    elif kind == "result" and page.lines:
        yield from result_events(page, page.lines, options, actor)


def steps_from_text(run: Run, kind: str, fields: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The step, and any that its text holds besides. What the facilitator gave outranks what is read."""
    events = list(_read(run, kind, Page("", fields["text"]), fields)) if "text" in fields else []
    read = [
        (event.type, event.model_dump(mode="json", exclude_defaults=True, exclude={"source", "basis"}))
        for event in events
    ]
    own = next((each for name, each in read if name == kind), {})
    if "actor" not in fields:
        own.pop("actor", None)
    return [*((name, each) for name, each in read if name != kind), (kind, own | fields)]
