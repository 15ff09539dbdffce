"""A counsel's papers, sorted by what they are, by round and by seat."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.counsel.terms import NUMBERED, PLAN_VERDICT
from accord_archive.sources.documents.counsel.kinds import counsel_kind
from accord_archive.sources.documents.counsel.proposal import proposal_number
from accord_archive.sources.documents.counsel.record import Record, records_in
from accord_archive.sources.documents.counsel.review import Report
from accord_archive.sources.documents.counsel.seats import name_within, seat_called, vendor_in
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.page import Page, natural_order

_SENT_BACK = re.compile(r"malformed|invalid|returned|rejected|attempt ?1|first|orig", re.I)
_SENT_AGAIN = re.compile(r"resubmit|retry|attempt ?2|second", re.I)
_LAST_FIGURE = re.compile(r"(?<![\d] )\b(?:v ?)?0?([1-9])$", re.I)
_SEAT_FIELD = re.compile(r"^\W{0,8}(?:seat|reviewer)\W{0,4}:\W{0,8}([\w.-]+)", re.I | re.M)
_OPENING = 300


def opening_of(text: str) -> str:
    """What a report says of itself, before its first section."""
    return PLAN_VERDICT.split(text[:_OPENING], maxsplit=1)[0]


def seat_and_round(page: Page) -> tuple[str | None, int | None]:
    """By its name, its folder or its opening lines."""
    steps = [page.stem, *(re.sub(r"[\W_]+", " ", step) for step in page.steps[-2:-1])]
    start = opening_of(page.tidy)
    number = next(filter(None, map(round_number, (*steps, re.sub(r"[:*]", "", start)))), None)
    number = number or next((int(found[1]) for found in map(NUMBERED.fullmatch, steps[1:]) if found), None)
    last = None if number else _LAST_FIGURE.search(page.stem)
    stem = page.stem[: last.start()] if last else page.stem
    name = re.sub(r"^(?:\d+-)+|^\d+$", "", name_within(stem.partition("review ")[2]) or name_within(stem))
    is_plain = "review " in page.stem.lower() and name
    stated = _SEAT_FIELD.search(start)
    vendor = next((vendor for step in steps[1:] if (vendor := vendor_in(step))), None) or vendor_in(start)
    seat = name if is_plain or vendor_in(name) else vendor or name or (stated and stated[1].lower())
    return seat_called(seat) if seat else None, number or (last and int(last[1]))


@dataclass
class Papers:
    proposals: list[tuple[int, Span]] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    """A seat's later attempt follows its earlier one."""
    record: Record | None = None
    others: list[Span] = field(default_factory=list)

    def add_record(self, whole: Span) -> None:
        if titles := records_in(whole):
            self.others += [self.record.part] if self.record else []
            self.record = Record(titles[-1], whole.end)


def attempts_in_order(page: Page) -> tuple[bool, bool, int, list[tuple[int, str]]]:
    return (
        not _SENT_BACK.search(page.stem),
        bool(_SENT_AGAIN.search(page.stem)),
        len(page.stem),
        natural_order(page),
    )


def sorted_papers(documents: Sequence[Blocks]) -> Papers:
    pages: Mapping[Page, Span] = {
        Page(each.name, each.text): each.whole for each in documents if each.whole.lines
    }
    kinds, papers = {page: counsel_kind(page) for page in pages}, Papers()
    reports = [page for page, kind in kinds.items() if kind in ("review", "verdict")]
    drafts = [page for page, kind in kinds.items() if kind in ("proposal", "draft")]
    for page in sorted(pages, key=attempts_in_order):
        seat, number = seat_and_round(page) if page in reports else (None, None)
        if page in drafts and proposal_number(page) not in dict(papers.proposals):
            papers.proposals.append((proposal_number(page), pages[page]))
        elif seat and (number or len(drafts) < 2 or len(reports) < 3):
            papers.reports.append(Report(pages[page], seat, number or 1))
        elif kinds[page] == "record":
            papers.add_record(pages[page])
        else:
            papers.others.append(pages[page])
    papers.proposals.sort(key=lambda each: each[0])
    papers.reports.sort(key=lambda each: (each.round, each.seat))
    return papers
