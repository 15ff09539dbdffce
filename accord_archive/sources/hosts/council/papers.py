"""Reads the documents that a council's facilitator wrote, using the grammar of minutes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeVar

from accord_archive.model.events import Event
from accord_archive.model.events.common import DocumentKind
from accord_archive.model.events.voting import Round
from accord_archive.model.header import FORMAT, Header
from accord_archive.model.run import stable_id
from accord_archive.readings import minutes
from accord_archive.readings.assembly import actors_of
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.facts import Reading
from accord_archive.readings.kinds import kind_of
from accord_archive.sources.documents import stated_in, title_of
from accord_archive.sources.page import Page, logged_events, natural_order

E = TypeVar("E", bound=Event)


def kind_of_page(page: Page) -> DocumentKind | None:
    """Returns a page's kind from its file name and folder, or else from its title up to any colon."""
    return kind_of("/".join(page.parts[-2:])) or kind_of(page.blocks.title.partition(":")[0][:40])


def by_name(pages: Sequence[Page]) -> dict[str, Page]:
    """Returns the pages, keyed by their paths from the folder that they share."""
    folders = zip(*(page.parts[:-1] for page in pages), strict=False)
    home = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return {"/".join(page.parts[home:]): page for page in sorted(pages, key=natural_order)}


@dataclass(eq=False)
class WrittenEntry:
    """An event, with the round that it belongs to and the spans that state it."""

    event: Event
    round: int = 0
    """The round's number, or 0 before the first round."""
    cited: list[Span] = field(default_factory=list)
    """The spans of the documents that state the event. Empty for an event from the log."""

    @property
    def told_in(self) -> DocumentKind | None:
        return kind_of(self.cited[0].document.name) if self.cited else None


def events_in(entries: Sequence[WrittenEntry], kind: type[E]) -> list[E]:
    return [entry.event for entry in entries if isinstance(entry.event, kind)]


def _name_with_kind(name: str, page: Page) -> str:
    """Returns a name that shows the page's kind, because the grammar tells kinds only by name."""
    kind = kind_of_page(page)
    return name if kind_of(name) or not kind else f"{kind}/{name}"


class CouncilFiles:
    def __init__(self, pages: dict[str, Page], fallback_id: str) -> None:
        """`fallback_id` is the run's id if the council has no documents."""
        self.pages = {Blocks(_name_with_kind(n, p), p.text, p.path): p for n, p in pages.items()}
        self.documents = documents = list(self.pages)
        title = title_of(documents) if documents else "Council"
        reading = (
            minutes.read_tolerantly(documents, "council", title) if documents else Reading("council", title)
        )
        self.entries = list(self._entries(reading, list(pages)))
        stated = stated_in(documents)
        members = sorted(actor.id for actor in reading.actors)
        derived = stable_id("council", title.casefold(), *members, str(stated["date"]))
        self.id_is_derived = bool(documents) and "id" not in stated
        stated.setdefault("id", derived if documents else fallback_id)
        self.header = Header(
            format=FORMAT,
            protocol="council",
            title=title,
            question=reading.question,
            actors=list(actors_of(reading, [entry.event for entry in self.entries])),
            records=[],
            **stated,
        )

    def _entries(self, reading: Reading, names: Sequence[str]) -> Iterator[WrittenEntry]:
        events, number = [event for event, _ in logged_events(reading, self.pages)], 0
        for event, fact in zip(events, reading.facts, strict=False):
            number = event.round if isinstance(event, Round) else number
            yield WrittenEntry(event, number, fact.own)
        for event, name, document in zip(events[len(reading.facts) :], names, self.documents, strict=True):
            kinds = [kind_of(document.name) or "other"]
            yield WrittenEntry(event.model_copy(update={"name": name, "kinds": kinds}))
