"""Checks a counsel's reading, whether given or built in, against the prescribed form of its documents."""

import re
from collections.abc import Iterable

from accord_archive.model.events.common import Disposition, Dissent
from accord_archive.protocols.counsel.events import Proposal, Review, Ruling
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.examination import Complaint, Examination
from accord_archive.readings.forms.counsel.proposals import proposal_facts
from accord_archive.readings.forms.counsel.record import STATUS, ChairsRecord, record_facts, titles_in
from accord_archive.readings.forms.counsel.reports import ReviewerReport, verdict_on
from accord_archive.readings.forms.counsel.words import VERDICT, term
from accord_archive.readings.kinds import PROPOSAL, REPORT
from accord_archive.readings.names import mentions

UNREAD_RECORD = 'this may be the record; title it "Counsel: SUBJECT — STATUS after N rounds"'
_SINCE_ALTITUDE = re.compile(r"altitude|plan[ -]++verdict", re.I)


def predates_altitude(documents: Iterable[Blocks]) -> bool:
    """True if no document mentions altitude or a plan verdict, which the protocol once lacked."""
    return not any(_SINCE_ALTITUDE.search(document.folded) for document in documents)


def _check_review(examination: Examination, review: Review) -> None:
    cited = examination.spans(review)
    stated = {term(found): found for span in cited if (found := verdict_on(span.line))}
    if stated and review.verdict not in stated and (review.verdict or "no-verdict" in (review.flaws or ())):
        written, place = stated.popitem()
        examination.contradict(review, "the verdict", review.verdict, place, written)
    if review.verdict and not any(mentions(span, review.verdict) for span in cited):
        examination.inferred.add(review.id)
    if examination.run.header.has_given_reading:
        listed = ReviewerReport(cited[0].document, review.actor, 0).findings
        if sum(bool(e.severity) for e in listed) > sum(bool(e.severity) for e in review.findings):
            examination.inferred.add(review.id)
            examination.doubt("dispositions", cited[0], "this report has more findings than are read")


def _check_proposal(examination: Examination, proposal: Proposal) -> None:
    place = examination.spans(proposal)[0]
    for stated in proposal_facts(place.document, 1) if proposal.parts is not None else ():
        if lacking := set(stated.fields.get("parts") or ()).difference(proposal.parts or ()):
            examination.doubt("proposal", place, f"this has a part that is not read: {min(lacking)}")


def _check_ruling(examination: Examination, ruling: Ruling) -> None:
    run, cited = examination.run, examination.spans(ruling)
    if ruling.status and not any(mentions(span, ruling.status) for span in cited):
        examination.inferred.add(ruling.id)
    titles = [span.line for span in cited if span.line in titles_in(span.document)]
    for record in map(ChairsRecord, titles[:1]):
        compared: list[tuple[str, object, object]] = [
            ("the label", ruling.label, record.status and record.label),
            ("the status", ruling.status, record.status),
            ("the number of rounds", ruling.rounds, record.rounds),
        ]
        for cell in ruling.table:
            what = f"{cell.seat}'s verdict in round {cell.round}"
            compared.append((what, cell.verdict, record.cells.get((cell.round, cell.seat))))
        for what, given, written in compared:
            if written and given != written:
                examination.contradict(ruling, what, given, record.title, written)
        if run.header.has_given_reading:
            stated = record_facts(record.title.document, run.actors("participant"))
            if sum(each.kind == "dissent" for each in stated) > len(run.of(Dissent)):
                examination.doubt("dissent", record.title, "this record has more dissent than is read")


def _doubt_uncited_documents(examination: Examination) -> None:
    run = examination.run
    cited = {each.document for event in run.events for each in event.cite or ()}
    for name, document in examination.documents.items():
        if name in cited or not (lines := document.whole.lines):
            continue
        report, is_named = (
            ReviewerReport(document, "", 0),
            REPORT.search(document.name) or PROPOSAL.search(document.name),
        )
        if is_named or report.has_plan_verdict or report.verdict:
            hint = (
                "this may be a report or a proposal; name it review-SEAT-rN.md or proposal-vN.md, or move it"
            )
            examination.doubt("round", lines[0].span, hint)
        elif not run.of(Ruling) and (STATUS.search(document.folded) or VERDICT.search(document.folded)):
            examination.doubt("record", lines[0].span, UNREAD_RECORD)


def examine(examination: Examination) -> None:
    run = examination.run
    for proposal in run.of(Proposal) if run.header.has_given_reading else ():
        _check_proposal(examination, proposal)
    for review in run.of(Review):
        _check_review(examination, review)
    for ruling in run.of(Ruling):
        _check_ruling(examination, ruling)
    raised = {None, *(finding.id for review in run.of(Review) for finding in review.findings)}
    for each in (each for each in run.of(Disposition) if each.finding not in raised):
        examination.complaints.append(Complaint(each, f"no report has a finding with the id {each.finding}"))
    _doubt_uncited_documents(examination)
    examination.in_full.append("text")
    has_papers = bool(run.of(Proposal)), bool(run.of(Review))
    if all(has_papers) and all(each.about != "round" for each in examination.unread):
        examination.in_full.append("rounds")
    if any(has_papers) and predates_altitude(examination.documents.values()):
        examination.predates.append("altitude")
