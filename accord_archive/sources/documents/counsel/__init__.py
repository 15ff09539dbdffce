"""A counsel from its proposals, its reports and its record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Document
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.references import actors_in
from accord_archive.model.run import Run, stable_id
from accord_archive.protocols.counsel.events import Review, Ruling
from accord_archive.sources.documents.counsel.proposal import appendix, proposal_number, proposal_of
from accord_archive.sources.documents.counsel.record import RulingSection, record_events, records_in
from accord_archive.sources.documents.counsel.review import review_events, seat_and_round
from accord_archive.sources.documents.counsel.rulings import dispositions
from accord_archive.sources.documents.kinds import counsel_kind
from accord_archive.sources.documents.page import Page, date_of, declared, natural_order
from accord_archive.sources.prose import Names

CHAIR = "chair"

_NEWER_PROTOCOL = re.compile(r"altitude|plan verdict", re.I)
_SENT_BACK = re.compile(r"malformed|invalid|returned|rejected|attempt ?1|first|orig", re.I)
_ALIASES = {
    "openai": "openai",
    "codex": "openai",
    "gpt": "openai",
    "anthropic": "anthropic",
    "claude": "anthropic",
}


@dataclass
class CounselDocuments:
    """A counsel's documents, sorted by what they are."""

    proposals: list[Page] = field(default_factory=list)
    reviews: list[tuple[int, str, Page]] = field(default_factory=list)
    """Round, seat and report. A seat's later attempt follows its earlier one."""
    record: RulingSection | None = None
    others: list[Page] = field(default_factory=list)

    @property
    def pages(self) -> list[Page]:
        return [
            *([self.record.page] if self.record else []),
            *self.proposals,
            *(page for _, _, page in self.reviews),
        ]

    @property
    def names(self) -> Names:
        return Names(_ALIASES | {seat: seat for _, seat, _ in self.reviews})

    def events(self) -> list[Event]:
        """Round by round: the proposal, the reports, and what became of their findings."""
        steps: list[tuple[int, int, Event]] = [
            (proposal_number(page), 0, proposal_of(page)) for page in self.proposals
        ]
        steps += [
            (number, 1, event)
            for number, seat, page in self.reviews
            for event in review_events(page, seat, number)
        ]
        latest = {(e.round, e.actor): e for _, _, e in steps if isinstance(e, Review)}
        current = {proposal_number(page): page for page in self.proposals}
        entries = [
            entry
            for number, page in sorted(current.items())
            if number > 1
            for entry in appendix(page, number)
        ]
        entries += self.record.entries() if self.record else ()
        steps += [(d.version or 99, 0, d) for d in dispositions(entries, list(latest.values()), self.names)]
        events = [event for _, _, event in sorted(steps, key=lambda step: step[:2])]
        events += record_events(self.record, self.names, CHAIR) if self.record else ()
        for page in self.others:
            events.append(Document(name=page.name, text=page.text, **page.stamp()))
            if counsel_kind(page) == "review":
                events.append(
                    page.unread(
                        "verdict",
                        "a report's seat is unclear; a name like review-openai-r1.md would settle it",
                    )
                )
        if self.record and self.record.lines != self.record.page.lines and self.record.page.logged is None:
            events.append(
                Document(name=self.record.page.name, text=self.record.page.text, **self.record.page.stamp())
            )
        return events

    def header(self, events: Sequence[Event], **fields: Any) -> Header:
        first = min(reversed(self.proposals), key=proposal_number, default=None)
        title = self.record.subject if self.record else first and first.markdown.title
        if not title or title.lower() in ("decision", "proposal") or _NEWER_PROTOCOL.match(title):
            title = next((step for page in self.pages for step in page.steps[-2:-1]), "Counsel").replace(
                "-", " "
            )
        seats = [actor for event in events for actor in actors_in(event)]
        seats += [cell.seat for event in events if isinstance(event, Ruling) for cell in event.table]
        identity = " ".join(first.text.split()) if first else f"{title} {date_of(self.pages)}"
        whole: list[Evidence] = (
            ["rounds"]
            if self.proposals
            and self.reviews
            and self.record
            and not any(counsel_kind(page) == "review" for page in self.others)
            else []
        )
        return Header.model_validate(
            {
                "format": FORMAT,
                "id": stable_id("counsel", identity),
                "protocol": "counsel",
                "title": title,
                "date": date_of(self.pages),
                "actors": [
                    Actor(id=CHAIR, role="facilitator"),
                    *(Actor(id=s) for s in dict.fromkeys(seats) if s != CHAIR),
                ],
                "records": whole,
                "predates": ["altitude"]
                if (self.proposals or self.reviews)
                and not any(_NEWER_PROTOCOL.search(page.text) for page in self.pages)
                else [],
                **declared(self.pages),
                **fields,
            }
        )


def sort_documents(pages: Sequence[Page]) -> tuple[CounselDocuments, list[RulingSection]]:
    """The papers, with the last record among them; and any further records."""
    sorted_documents, records = CounselDocuments(), list[RulingSection]()
    for page in sorted(
        pages, key=lambda page: (not _SENT_BACK.search(page.stem), len(page.stem), natural_order(page))
    ):
        kind = counsel_kind(page)
        seat, number = seat_and_round(page) if kind == "review" else (None, 0)
        if kind in ("proposal", "draft"):
            sorted_documents.proposals.append(page)
        elif seat:
            sorted_documents.reviews.append((number, seat, page))
        elif kind == "record" and (found := records_in(page)):
            records += found
        else:
            sorted_documents.others.append(page)
    sorted_documents.reviews.sort(key=lambda review: review[:2])
    sorted_documents.record = records.pop() if records else None
    return sorted_documents, [
        record
        for record in records
        if sorted_documents.record and record.subject != sorted_documents.record.subject
    ]


def read_counsel(pages: Sequence[Page], source: str) -> Iterator[Run]:
    sorted_documents, further = sort_documents(pages)
    for each in (*(CounselDocuments(record=record) for record in further), sorted_documents):
        if each.pages:
            events = each.events()
            yield Run(each.header(events), events, source)
