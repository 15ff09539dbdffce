"""Reads a text that a host's log shows, or that the recorder is given, as that log's own events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, Option, Unread
from accord_archive.readings import schema
from accord_archive.readings.assembly import Assembly
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.sources.documents import counsel, reader
from accord_archive.sources.documents.citing import Fact
from accord_archive.sources.documents.counsel.papers import Papers
from accord_archive.sources.documents.counsel.proposal import proposal_fact, proposal_number
from accord_archive.sources.documents.counsel.review import Report
from accord_archive.sources.documents.decide.result import ShownResult
from accord_archive.sources.documents.page import Page
from accord_archive.sources.documents.voting.dossiers import dossier_fact, shows_all_its_parts

_UNREAD_RESULT = "part of the result could not be read; the protocol's template would settle it"


def placed(events: Iterable[Event], pages: Mapping[str, Page]) -> Iterator[tuple[Event, Page | None]]:
    """Each event stands where the log shows its page, and cites nothing. `pages` are by the events' paths."""
    for event in events:
        page = pages.get(shown(event.source.path)) if event.source else None
        stamp = page.stamp(event.source.line) if page and event.source else {}
        own_id = event.id if event.type == "ballot" else ""
        yield event.model_copy(update={"id": own_id, "cite": None, **stamp}), page


def whole(text: str) -> Span:
    return Blocks("text.md", text).whole


def _events(protocol: str, facts: Sequence[Fact], part: Span, page: Page) -> list[Event]:
    """A single text cannot be held against the rest of its record, so the checker is not asked."""
    name = part.document.name

    def assembled(records: list[Fact]) -> list[Event]:
        return Assembly(schema.parse(enumerate(records, 1), name), [part.document], {name: name}).events

    events = reader.accepted(reader.completed([{"protocol": protocol}, *facts], name), assembled)[0]
    return [event for event, _ in placed(events, {name: page}) if not isinstance(event, Document)]


def dossier_events(page: Page, number: int, seats: int) -> list[Event]:
    part = whole(page.text)
    found = _events("council", [dossier_fact(part, number, seats)], part, page) if part.lines else []
    unsure: dict[str, None] = {} if shows_all_its_parts(part) else {"parts": None}
    return [each.model_copy(update={"text": page.text, **unsure}) for each in found]


def proposal_events(page: Page) -> list[Event]:
    part = whole(page.text)
    return _events("counsel", [proposal_fact(part, proposal_number(page))], part, page) if part.lines else []


def review_events(page: Page, seat: str, number: int) -> list[Event]:
    part = whole(page.text)
    return _events("counsel", [Report(part, seat, number).as_fact()], part, page) if part.lines else []


def record_events(page: Page, seats: Sequence[str]) -> list[Event]:
    """The ruling, and its dissent."""
    part, papers = whole(page.text), Papers()
    papers.add_record(part)
    facts = [each for each in counsel.reading_of(papers, seats)[1:] if each["type"] != "disposition"]
    return _events("counsel", facts, part, page)


def result_events(page: Page, options: Sequence[Option]) -> list[Event]:
    """`page` starts at the result's first line."""
    part = whole(page.text)
    if not part.lines:
        return []
    result = ShownResult(part.between(part.lines[0].span.start, part.end))
    events = _events("decide", [result.as_fact(options)], part, page)
    is_whole = result.outcome and all(each.disposition and each.confidence for each in result.assessed)
    return events + ([] if is_whole else [Unread(about="result", hint=_UNREAD_RESULT, **page.stamp())])
