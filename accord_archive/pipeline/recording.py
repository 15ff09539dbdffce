"""Builds a recorder that applies its project's settings, and reads a step's fields from its text."""

from pathlib import Path

from accord_archive.model.base import LogLine
from accord_archive.model.events import Event
from accord_archive.model.run import Run
from accord_archive.pipeline.finding.charters import Charters
from accord_archive.pipeline.finding.keyrings import keyring_of
from accord_archive.recorder.shorthands import WholeRun
from accord_archive.recorder.writer import Writer
from accord_archive.settings import ProjectSettings

_READ_FROM_TEXT = ("dossier", "proposal", "review", "ruling", "synthesis", "result")


def _read(run: Run, kind: str, fields: LogLine) -> list[Event]:
    # Most steps need no reader, and it is slow to load.
    from accord_archive.sources.step_text import events_in

    number = fields.get("round", 1)
    if not isinstance(number, int) or not 0 < number < 10_000:
        return []  # validating the step will report the bad round
    return events_in(fields["text"], kind, str(fields.get("actor") or "?"), number, run)


def read_text(whole: WholeRun, step: LogLine) -> list[LogLine]:
    """Returns any other steps found in a step's text, and then the step with the fields read from it.

    A field that the caller gave overrides one that is read.
    """
    kind = step.get("type")
    if kind not in _READ_FROM_TEXT or not isinstance(step.get("text"), str):
        return [step]
    read = [
        {
            "type": event.type,
            **event.model_dump(mode="json", exclude_defaults=True, exclude={"id", "source", "basis"}),
        }
        for event in _read(whole(), kind, step)
    ]
    own = next((each for each in read if each["type"] == kind), {})
    if "actor" not in step:
        own.pop("actor", None)
    return [*(each for each in read if each["type"] != kind), own | step]


def writer_in(project: ProjectSettings, log: Path) -> Writer:
    charters, keyring = Charters.of(project), keyring_of(project)

    def impose_settings(run: Run) -> None:
        charters.impose(run)
        keyring.impose(run)

    return Writer(log, impose_settings, read_text, project.limits)
