"""A Markdown document as a host's log shows it, or as the recorder is given it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.readings.assembly import events_of
from accord_archive.readings.blocks import Blocks, with_line_feeds
from accord_archive.readings.facts import Fact, Reading


@dataclass(eq=False)
class Page:
    path: str
    text: str
    logged: Source | None = None
    """The place in a host's log at which the page was written."""
    at: datetime | None = None
    writer: str | None = None

    def __post_init__(self) -> None:
        self.text = with_line_feeds(self.text)

    @cached_property
    def parts(self) -> tuple[str, ...]:
        """The components of the page's path, without any suffix for compression."""
        return PurePosixPath(self.path.replace("\\", "/").removesuffix(".gz").removesuffix(".zst")).parts

    @property
    def name(self) -> str:
        return self.parts[-1] if self.parts else ""

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.name, self.text, self.path)

    def stamp(self, line: int | None = None) -> dict[str, Any]:
        """Returns the fields that place an event on `line`."""
        return {"source": self.logged or Source(path=self.path, line=line or 1), "at": self.at}

    def events(self, protocol: str, facts: list[Fact]) -> list[Event]:
        """Returns the events of facts that were read from this page, without one for the page itself."""
        events = logged_events(Reading(protocol, "", facts), {self.blocks: self})
        return [event for event, _ in events if not isinstance(event, Document)]


def natural_order(page: Page) -> list[tuple[int, str]]:
    pieces = re.split(r"(\d{1,9})", "/".join(page.parts).casefold())
    return [(int(piece), "") if piece.isdecimal() else (-1, piece) for piece in pieces]


def logged_events(reading: Reading, pages: Mapping[Blocks, Page]) -> Iterator[tuple[Event, Page]]:
    """Yields the reading's events, then each document's, placed where the log shows their pages.

    They cite nothing, and only a ballot keeps its id, since the caller puts them among the log's own events.
    """
    documents = iter(pages)
    for event, fact in events_of(reading, list(pages)):
        page = pages[fact.own[0].document if fact else next(documents)]
        own_id = event.id if event.type == "ballot" else ""
        stamp = page.stamp(event.source.line if event.source else None)
        yield event.model_copy(update={"id": own_id, "cite": None, **stamp}), page
