"""Sorts a counsel's documents into proposals, reports, record and notes, and reads them as one run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from accord_archive.model.base import actor_id
from accord_archive.model.header import Actor
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.facts import Fact, Reading, doubt
from accord_archive.readings.forms.counsel.dispositions import add_dispositions
from accord_archive.readings.forms.counsel.proposals import proposal_facts
from accord_archive.readings.forms.counsel.record import CHAIR, ChairsRecord, records_in, titles_in
from accord_archive.readings.forms.counsel.reports import ReviewerReport
from accord_archive.readings.kinds import PROPOSAL, REPORT


def _sort_key(each: Fact) -> tuple[float, int]:
    """Returns a fact's sort key: by round, then dispositions, the proposal and its reports in that order."""
    order = {"disposition": "version", "proposal": "number", "review": "round"}
    if each.kind not in order:
        return float("inf"), len(order)
    return each.fields[order[each.kind]] or float("inf"), list(order).index(each.kind)


@dataclass
class CounselFiles:
    proposals: list[tuple[int, Blocks]] = field(default_factory=list)
    """Each proposal with its version number. Several states of one version are oldest first."""
    reports: list[ReviewerReport] = field(default_factory=list)
    """The reports. A reviewer's several attempts at one round are oldest first."""
    record: Blocks | None = None
    notes: list[Blocks] = field(default_factory=list)

    def reading(self, title: str) -> Reading:
        """Returns the counsel's reading. `title` is used if the record names no subject."""
        drafts, counted = dict(self.proposals), {(each.round, each.reviewer): each for each in self.reports}
        reviewers = list(dict.fromkeys(reviewer for _, reviewer in counted))
        titles = titles_in(self.record) if self.record else []
        record = ChairsRecord(titles[-1], reviewers) if titles else None
        reading = Reading("counsel", ((record and record.subject) or title)[:200])
        for number, document in self.proposals:
            reading.facts += proposal_facts(document, number, drafts.get(number - 1))
        reading.facts += [each for report in self.reports for each in report.facts()]
        findings = [finding for report in counted.values() for finding in report.findings]
        add_dispositions(reading, findings, drafts, record, has_notes=bool(self.notes))
        reading.facts += record.facts(counted) if record else []
        reading.facts.sort(key=_sort_key)
        for fields in (each.fields for each in reading.facts):
            reviewers += [fields.get("actor", ""), fields.get("raised_by", ""), *fields.get("absent", ())]
        reviewers += [reviewer for _, reviewer in record.cells] if record else []
        reading.actors = [
            Actor(id=reviewer) for reviewer in dict.fromkeys(reviewers) if reviewer and reviewer != CHAIR
        ]
        return reading


def reviewer_and_round(name: str) -> tuple[str, int] | None:
    """Returns the reviewer and the round in a report's file name, or None for any other name."""
    named = REPORT.search(name)
    return (actor_id(named[1]), int(named[2])) if named else None


def is_a_last_attempt(name: str) -> bool:
    """True if a report's file name ends with its round. A longer name may be a copy or a prompt."""
    return bool(re.search(r"r\d\d?\.[a-z.]+$", name, re.I))


def _classify(documents: Sequence[Blocks]) -> CounselFiles:
    """Sorts documents by their names. Files that compete for a name are left for the checker to flag."""
    drafts: dict[int, list[Blocks]] = {}
    attempts: dict[tuple[str, int], list[Blocks]] = {}
    papers, rest = CounselFiles(), []
    for document in (each for each in documents if each.whole.lines):
        if place := reviewer_and_round(document.name):
            attempts.setdefault(place, []).append(document)
        elif named := PROPOSAL.search(document.name):
            drafts.setdefault(int(named[1]), []).append(document)
        else:
            rest.append(document)
    papers.proposals = [(number, own[0]) for number, own in sorted(drafts.items()) if len(own) == 1]
    for (reviewer, number), own in sorted(attempts.items()):
        returned = [each for each in own if "malformed" in each.name.lower()]
        counted = [each for each in own if each not in returned]
        if len(counted) == 1 and is_a_last_attempt(counted[0].name):
            papers.reports += [ReviewerReport(each, reviewer, number) for each in (*returned, *counted)]
    records = [record for each in rest for record in records_in(each)]
    best = max(records, key=lambda each: (each.is_in_form, len(each.parts)), default=None)
    papers.record = best.title.document if best else None
    papers.notes = [each for each in rest if each is not papers.record]
    return papers


def read(documents: Sequence[Blocks]) -> Reading:
    papers = _classify(documents)
    titled = [*(document for _, document in papers.proposals), *documents]
    reading = papers.reading(next((each.title for each in titled if each.title), "Counsel"))
    records = [each for document in documents for each in records_in(document) if each.is_in_form]
    if len({(each.label, each.status, each.rounds, *each.cells.items()) for each in records}) > 1:
        reading.facts.append(doubt("round", records[0].title, "these records differ; keep one to a folder"))
    return reading
