"""The state that the checker's checks share: a run, its documents, and the findings so far."""

from typing import Literal, NamedTuple

from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, Topic, Unread
from accord_archive.model.header import Evidence
from accord_archive.model.run import Run
from accord_archive.readings.blocks import Blocks, Span


class Complaint(NamedTuple):
    """A reason to refuse a reading. It names ids and places, and quotes no text."""

    event: Event | None
    cause: str


class Examination:
    def __init__(self, run: Run, documents: dict[str, Blocks]) -> None:
        """`documents` maps the id of each `Document` event to its parsed text."""
        self.run, self.documents = run, documents
        self.complaints: list[Complaint] = []
        self.inferred: set[str] = set()
        """The ids of the events that their quotations do not literally show."""
        self.unread: list[Unread] = []
        self.in_full: list[Evidence] = []
        self.predates: list[Literal["altitude"]] = []
        self._sources = {documents[event.id]: event.source for event in run.of(Document)}

    def spans(self, event: Event, *, with_parts: bool = False) -> list[Span]:
        """Returns the spans cited for an event as a whole and, if `with_parts`, those for its fields."""
        found = []
        for each in event.cite or ():
            if with_parts or each.of is None:
                line = self.documents[each.document].lines[each.line - 1].span
                found.append(line.between(line.start + each.start, line.start + each.end))
        return found

    def contradict(self, event: Event, what: str, given: object, place: Span, written: object) -> None:
        cause = f"it gives {what} as {given or 'none'}, but {place} has {written}"
        self.complaints.append(Complaint(event, cause))

    def doubt(self, topic: Topic, span: Span, hint: str, item: str | None = None) -> None:
        """Leaves the rules about `topic` unproven, for one item or for all."""
        source = self._sources[span.document]
        placed = source and source.model_copy(update={"line": span.line.number})
        self.unread.append(Unread(about=topic, hint=hint[:200], only_item=item, source=placed))
