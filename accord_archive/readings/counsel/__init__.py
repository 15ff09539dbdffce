"""Holds a counsel's reading to its proposals, reports and record."""

from accord_archive.protocols.counsel.events import Proposal, Review
from accord_archive.readings.counsel import dispositions, proposals, record, reports
from accord_archive.readings.examination import Examination


def examine(examination: Examination) -> None:
    for topic in (proposals, reports, record, dispositions):
        topic.examine(examination)
    run = examination.run
    whole = run.first(Proposal) is not None and run.first(Review) is not None
    if whole and all(each.about != "round" for each in examination.unread):
        examination.in_full.append("rounds")
