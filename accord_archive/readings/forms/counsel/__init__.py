"""Reads a counsel's proposals, reports and record, in the form that the protocol prescribes.

Text that does not plainly follow the form leaves a rule unproven, and never causes a breach.
"""

import re
from collections.abc import Sequence

from accord_archive.readings.blocks import Blocks
from accord_archive.readings.forms.counsel.checks import UNREAD_RECORD, examine, predates_altitude
from accord_archive.readings.forms.counsel.papers import (
    CounselFiles,
    is_a_last_attempt,
    read,
    reviewer_and_round,
)
from accord_archive.readings.forms.counsel.proposals import opens_with_altitude, proposal_facts
from accord_archive.readings.forms.counsel.record import CHAIR, STATUS, ChairsRecord, record_facts, records_in
from accord_archive.readings.forms.counsel.reports import ReviewerReport, report_facts
from accord_archive.readings.kinds import REPORT, protocol_by_names

__all__ = [
    "CHAIR",
    "STATUS",
    "UNREAD_RECORD",
    "CounselFiles",
    "ReviewerReport",
    "examine",
    "fits",
    "is_a_last_attempt",
    "later_starts",
    "opens_with_altitude",
    "predates_altitude",
    "proposal_facts",
    "read",
    "record_facts",
    "records_in",
    "report_facts",
    "reviewer_and_round",
]

_A_TITLE = re.compile(r"counsel|second[ -]opinion", re.I)
_A_BLANK_TO_FILL = re.compile(r"<decision>|after n round", re.I)
_AN_EXAMPLE = re.compile(r"\b(?:example|template|skill)s?\b")


def _complete_records(document: Blocks) -> list[ChairsRecord]:
    # Few files have the word, and the rest need no closer look.
    return (
        [each for each in records_in(document) if each.is_in_form] if _A_TITLE.search(document.folded) else []
    )


def _is_an_example(record: ChairsRecord) -> bool:
    """True if the record only illustrates the form: its file has the template, or calls it an example."""
    document, line = record.title.document, record.title.line
    above = [each.span.key for each in (line.lead_in, *line.headings) if each and each.kind != "code"]
    has_template = _A_BLANK_TO_FILL.search(document.folded)
    return bool(has_template) or any(map(_AN_EXAMPLE.search, [document.name.lower(), *above]))


def fits(documents: Sequence[Blocks]) -> bool:
    """True for a folder with the prescribed file names and a verdict, or a file that holds a record."""
    if len(documents) > 1:
        return protocol_by_names([each.name for each in documents]) == "counsel" and any(
            ReviewerReport(each, "", 0).verdict if REPORT.search(each.name) else _complete_records(each)
            for each in documents
        )
    records = [record for each in documents for record in _complete_records(each)]
    return bool(records) and not any(map(_is_an_example, records))


def later_starts(document: Blocks) -> list[int]:
    """Returns the title line of each record after the first."""
    return [record.title.line.number for record in _complete_records(document)[1:]]
