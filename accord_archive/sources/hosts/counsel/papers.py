"""The papers that a log shows, read as one counsel."""

from collections.abc import Sequence
from typing import NamedTuple

from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.model.header import Header
from accord_archive.protocols.counsel.events import Proposal
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.sources.documents import counsel, headers, logged, reader
from accord_archive.sources.documents.counsel.papers import Papers
from accord_archive.sources.documents.counsel.proposal import proposal_number
from accord_archive.sources.documents.counsel.review import Report
from accord_archive.sources.page import Page


class FiledReport(NamedTuple):
    round: int
    seat: str
    page: Page


def read_papers(
    proposals: Sequence[Page], reports: Sequence[FiledReport], record: Page | None, others: Sequence[Page]
) -> tuple[Header, list[tuple[Event, Page | None]]]:
    """The log knows each one's seat and round, and may have several states of one file."""
    pages: dict[str, Page] = {}
    documents: list[Blocks] = []

    def whole(page: Page, name: str) -> Span:
        documents.append(Blocks(f"{len(documents)}/{name}.md", page.text))
        pages[documents[-1].name] = page
        return documents[-1].whole

    drafts = [(proposal_number(page), page) for page in proposals if page.text.strip()]
    papers = Papers(
        [(number, whole(page, f"proposal-v{number}")) for number, page in drafts],
        [Report(whole(p, f"review-{seat}-r{n}"), seat, n) for n, seat, p in reports if p.text.strip()],
        others=[whole(page, "note") for page in others],
    )
    if record:
        papers.add_record(whole(record, "record"))
    own = [*proposals, *filter(None, [record])]
    reading = reader.completed(counsel.reading_of(papers), headers.counsel_title(own))
    fields = headers.of_a_counsel(own, reading[0]["title"])
    run = reader.checked(reading, documents, {name: name for name in pages}, "", **fields)
    events = []
    for event, page in logged.placed(run.events, pages):
        if isinstance(event, Proposal) and page:
            event.actor = page.writer
        if isinstance(event, Document) and page:
            event.name = page.name
        if not isinstance(event, Document) or page in others:
            events.append((event, page))
    return run.header, events
