"""Turns a run's events into the entries of a transcript."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from accord_archive.model.base import Text, timestamp
from accord_archive.model.events import Event
from accord_archive.model.events.common import AS_WRITTEN, Message
from accord_archive.publish.view import RunView

_FOLD_OVER = 1500


class Passage(NamedTuple):
    label: str
    html: Markup
    folded: bool
    text_id: str


class TranscriptEntry(NamedTuple):
    event: Event
    anchor: str
    line: int
    actor: str | None
    what: str
    when: str
    basis: str | None
    """How the event is known. None if that is the run's usual basis."""
    passages: list[Passage]
    heading: str | None
    reply_to: str | None
    """The address of the event that this one replies to."""


def _is_folded(event: Event, label: str, text: Text) -> bool:
    if not isinstance(text, str) or event.type == "document":
        return False
    return len(text) > _FOLD_OVER or event.is_folded or label == AS_WRITTEN


def narrate(view: RunView, events: Sequence[Event]) -> Iterator[TranscriptEntry]:
    run = view.run
    for event in events:
        passages = [
            Passage(label, view.html(text), _is_folded(event, label, text), f"{event.id}.{field}")
            for label, field, text in event.passages()
            if text
        ]
        parent = run.get(event.reply_to, Event) if isinstance(event, Message) else None
        yield TranscriptEntry(
            event,
            view.anchor(event),
            run.line(event),
            event.__dict__.get("actor"),
            event.in_words(),
            timestamp(event.at)[:19].replace("T", " ") if event.at else "",
            "interpreted"
            if event.cite and event.basis
            else event.basis
            if event.basis != run.header.basis
            else None,
            passages,
            event.heading(),
            view.link(parent) if parent else None,
        )
