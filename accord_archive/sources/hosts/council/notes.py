"""Works out who wrote each note that is presented as a member's own."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from accord_archive.model.base import shown
from accord_archive.model.events.common import Account, Document
from accord_archive.readings.names import Names
from accord_archive.sources.hosts.council.sittings import Sitting
from accord_archive.sources.hosts.council.tasks import FACILITATOR, Task, members_in
from accord_archive.sources.hosts.council.texts import squeezed, whole, without_title
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.workspace import Workspace

_LONGEST_CAPTION = 60


def _said_and_written(steps: Sequence[Step], session: Session) -> Iterator[str]:
    workspace = Workspace()
    for step in steps:
        yield step.output or ""
        for each in session.child(step) or ():
            yield from (page.text for page in workspace.apply(each, ""))


def _is_mostly_from(note: str, texts: Sequence[str]) -> bool:
    lines = (line.content.plain for line in whole(note).lines if line.kind == "text")
    body = [line for line in lines if len(line) > _LONGEST_CAPTION] or [without_title(note)]
    return 2 * sum(any(line in text for text in texts) for line in map(squeezed, body)) > len(body)


def attribute_notes(
    documents: Sequence[Document], members: Names, tasks: Sequence[Task], sitting: Sitting, session: Session
) -> Iterator[Account]:
    """Sets each note's member and writer, and yields an `Account` for each that the facilitator wrote."""
    is_whole = all(task.step.output is not None for task in tasks) and not sitting.cuts
    for note in (each for each in documents if "seat-note" in each.kinds):
        named = members_in(PurePosixPath(shown(note.name)).stem, members)
        if len(named) != 1:
            continue
        note.actor = named[0]
        own = [task.step for task in tasks if task.member == note.actor and not task.step.failed]
        text = shown(note.text)
        # One short line may differ from the member's words only by a caption, so it accuses nobody.
        is_one_short_line = without_title(text) == text and len(text) <= _LONGEST_CAPTION
        if _is_mostly_from(text, [squeezed(said) for said in _said_and_written(own, session)]):
            note.written_by = note.actor
        elif is_whole and not is_one_short_line and any(page.text == note.text for page in sitting.writes):
            note.written_by = FACILITATOR
            yield Account(actor=note.actor, subject="note", of=None, source=note.source)
