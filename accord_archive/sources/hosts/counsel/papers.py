"""Classifies a log's pages as proposals, reports or the record, and reads them as one counsel."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.model.run import stable_id
from accord_archive.protocols.counsel.events import Proposal
from accord_archive.readings.facts import Reading
from accord_archive.readings.forms import counsel
from accord_archive.sources.documents import stated_in
from accord_archive.sources.page import Page, logged_events

_NAMED_AS_A_PROPOSAL = re.compile(r"(?<![^\W_])(?:proposal|draft)[ _-]?(?:v|r|round[ _-]?)?(\d{1,2})", re.I)
_VERSION = re.compile(r"(?<![^\W_])v(\d{1,2})\b", re.I)
# Most pages of a session are code or talk, and are not worth parsing.
_ANY_SIGN = re.compile(r"altitude|verdict|findings|counsel|second.opinion|rethink|ship.(?:as|with)", re.I)


class FiledReport(NamedTuple):
    round: int
    reviewer: str
    page: Page


def kind_of(page: Page) -> Literal["proposal", "review", "record"] | None:
    """Returns a page's kind by name or content, since a logged page need not have a prescribed name."""
    has_sign = bool(_ANY_SIGN.search(page.text))
    if counsel.reviewer_and_round(page.name):
        return "review" if has_sign else None
    if has_sign and any(
        each.status and (each.cells or each.parts) for each in counsel.records_in(page.blocks)
    ):
        return "record"
    if _NAMED_AS_A_PROPOSAL.search(page.name):
        return "proposal"
    if has_sign and counsel.ReviewerReport(page.blocks, "", 0).has_plan_verdict:
        return "review"
    return "proposal" if has_sign and counsel.opens_with_altitude(page.blocks) else None


def proposal_number(page: Page) -> int:
    named = _NAMED_AS_A_PROPOSAL.search(page.name) or _VERSION.search("/".join(page.parts[-2:]))
    found = named or _VERSION.search(page.blocks.title)
    return int(found[1]) if found else 1


def _first(proposals: Sequence[Page]) -> Page | None:
    """Returns the last state of the first draft."""
    return min(reversed(proposals), key=proposal_number, default=None)


def read_papers(
    proposals: Sequence[Page], reports: Sequence[FiledReport], record: Page | None, notes: Sequence[Page]
) -> tuple[Reading, list[tuple[Event, Page]]]:
    """Returns the reading, and each event with its page. A log may have several states of one file."""
    papers = counsel.CounselFiles(
        [(proposal_number(page), page.blocks) for page in proposals],
        [
            counsel.ReviewerReport(page.blocks, reviewer, n)
            for n, reviewer, page in reports
            if page.blocks.whole.lines
        ],
        record.blocks if record else None,
        [page.blocks for page in notes],
    )
    first, own = _first(proposals), [*proposals, *filter(None, [record])]
    folder = next((step for page in own for step in page.parts[-2:-1]), "Counsel").replace("-", " ")
    reading = papers.reading((first and first.blocks.title) or folder)
    pages = {page.blocks: page for page in (*own, *(each.page for each in reports), *notes)}
    events = [
        (e, page) for e, page in logged_events(reading, pages) if page in notes or not isinstance(e, Document)
    ]
    for event, page in events:
        if isinstance(event, Proposal):
            event.actor = page.writer
    return reading, events


def identity_of(proposals: Sequence[Page], record: Page | None) -> tuple[str, dict[str, Any]]:
    """Returns the run id derived from the chair's documents, and the header fields that they state."""
    own = [page.blocks for page in (*filter(None, [record]), *proposals)]
    stated = stated_in(own) if own else {"date": None}
    if first := _first(proposals):
        return stable_id("counsel", " ".join(first.text.split())), stated
    title = read_papers([], [], record, [])[0].title
    return stable_id("counsel", f"{title} {stated['date']}"), stated
