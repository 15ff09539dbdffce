"""Reads a step's fields from its text, so that a facilitator need not spell them out."""

from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.events.voting import Convening
from accord_archive.model.run import Run
from accord_archive.sources.documents import logged
from accord_archive.sources.documents.decide.synthesis import synthesis_of
from accord_archive.sources.documents.page import Page


def _read(run: Run, kind: str, page: Page, fields: dict[str, Any]) -> list[Event]:
    actor, number = fields.get("actor", "?"), fields.get("round", 1)
    options = [option for item in run.of(Item) for option in item.options]
    if kind == "dossier":
        return logged.dossier_events(page, number, len(seats.seats) if (seats := run.last(Convening)) else 0)
    if kind == "proposal":
        return logged.proposal_events(page)
    if kind == "review":
        return logged.review_events(page, actor, number)
    if kind == "ruling":
        return logged.record_events(page, run.actors("participant"))
    if kind == "synthesis":
        return [synthesis_of(page.text, options, actor=actor)]
    return logged.result_events(page, options) if kind == "result" else []


def steps_from_text(run: Run, kind: str, fields: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The step, and any that its text holds besides. What the facilitator gave outranks what is read."""
    events = _read(run, kind, Page("", fields["text"]), fields) if "text" in fields else []
    read = [
        (event.type, event.model_dump(mode="json", exclude_defaults=True, exclude={"id", "source", "basis"}))
        for event in events
    ]
    own = next((each for name, each in read if name == kind), {})
    if "actor" not in fields:
        own.pop("actor", None)
    return [*((name, each) for name, each in read if name != kind), (kind, own | fields)]
