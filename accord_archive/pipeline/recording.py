"""A recorder that knows its project's settings, and reads a step's fields from its text."""

from pathlib import Path

from accord_archive.model.base import LogLine
from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.events.voting import Convening
from accord_archive.model.run import Run
from accord_archive.pipeline.charters import Charters
from accord_archive.pipeline.keyrings import keyring_of
from accord_archive.recorder import Recorder, recorder_with
from accord_archive.settings import Project

_READ_FROM_TEXT = ("dossier", "proposal", "review", "ruling", "synthesis", "result")


def _read(run: Run, kind: str, fields: LogLine) -> list[Event]:
    # Most steps need no reader, and it is slow to load.
    from accord_archive.sources.documents import logged
    from accord_archive.sources.documents.decide.synthesis import synthesis_of
    from accord_archive.sources.page import Page

    page, actor, number = Page("", fields["text"]), str(fields.get("actor") or "?"), fields.get("round", 1)
    if not isinstance(number, int) or not 0 < number < 10_000:
        return []  # the step's own check will say so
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
    return logged.result_events(page, options)


def read_text(run: Run, step: LogLine) -> list[LogLine]:
    """The step, after any that its text holds besides. What the facilitator gave outranks what is read."""
    kind = step.get("type")
    if kind not in _READ_FROM_TEXT or not isinstance(step.get("text"), str):
        return [step]
    read = [
        {
            "type": event.type,
            **event.model_dump(mode="json", exclude_defaults=True, exclude={"id", "source", "basis"}),
        }
        for event in _read(run, kind, step)
    ]
    own = next((each for each in read if each["type"] == kind), {})
    if "actor" not in step:
        own.pop("actor", None)
    return [*(each for each in read if each["type"] != kind), own | step]


def recorder_in(project: Project, log: Path) -> Recorder:
    return recorder_with(log, keyring_of(project), read_text, Charters.of(project).impose)
