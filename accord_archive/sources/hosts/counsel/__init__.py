"""Reads counsels from a host's log: the files that the chair wrote, and the reviewers that it launched."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Cut, Document, Read, Unread, Window
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.run import DAWN, Run
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.counsel.events import Launch, Proposal, Review
from accord_archive.readings.assembly import actors_of
from accord_archive.readings.blocks import fold
from accord_archive.readings.forms import counsel
from accord_archive.sources.hosts.counsel.cases import Case, cases_in
from accord_archive.sources.hosts.counsel.papers import FiledReport, identity_of, kind_of, read_papers
from accord_archive.sources.hosts.counsel.reviewers import vendor_in
from accord_archive.sources.hosts.folders import Claims
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.page import Page


def _plain(text: str) -> str:
    return " ".join(fold(text).split())


def _reads(case: Case, reviews: dict[int, Review]) -> Iterator[tuple[Read, Review, Review | None]]:
    """Yields each read of another reviewer's report before the reader wrote theirs, with both reports."""
    for reader in case.reviewer_calls:
        for other in case.reviewer_calls:
            review = reviews.get(id(other))
            if (
                review is None
                or other.report is None
                or other.reviewer == reader.reviewer
                or other.round != reader.round
            ):
                continue
            longest_line = max(map(_plain, other.report.text.split("\n")), key=len)[:200]
            for look in reader.looks or ():
                aimed = f"review-{other.reviewer}-r{other.round}" in look.text or (
                    re.search(r"\*|\b(?:grep|rg)\b", look.text)
                    and f"review-{reader.reviewer}-r{reader.round}" not in look.text
                )
                own_by_then = look in reader.late_looks or (
                    reader.report and reader.report.at and look.start and reader.report.at < look.start
                )
                if (
                    aimed
                    and not look.failed
                    and not own_by_then
                    and longest_line in " ".join(map(_plain, (look.output or "").split("\n")))
                ):
                    at = max(filter(None, (look.start, review.at)), default=None)
                    read = Read(actor=reader.reviewer or "?", of=review.id, **{**look.began, "at": at})
                    yield read, review, reviews.get(id(reader))


def _keep_in_order(ordered: list[Event], read: Read, seen: Review, own: Review) -> None:
    """Moves a read before the reader's own report if their times tie, as the reader's log shows it.

    If the times are missing or say otherwise, it marks the read's time as unknown.
    """
    if not (own.at and seen.at and read.at == own.at):
        if not own.at or not read.at or own.at < read.at:
            read.window = Window()  # the clocks say otherwise, or nothing
        return
    places = {id(event): place for place, event in enumerate(ordered)}
    late = [event for event in (seen, read) if places[id(event)] > places[id(own)]]
    for event in sorted(late, key=lambda event: -places[id(event)]):
        del ordered[places[id(event)]]
    ordered[places[id(own)] : places[id(own)]] = late


def _accounts(copies: list[FiledReport], reviews: list[Review], case: Case) -> Iterator[Account]:
    """Yields an `Account` of each saved copy of a report, to compare with what the reviewer returned."""
    is_whole = not (case.has_unread_launch or any(isinstance(e, Cut) for e in case.remarks))
    for number, reviewer, page in copies:
        logged = [review for review in reviews if (review.round, review.actor) == (number, reviewer)]
        calls = [each for each in case.reviewer_calls if (each.round, each.reviewer) == (number, reviewer)]
        if not logged and not (is_whole and all(each.step.failed for each in calls)):
            continue
        copy = " ".join(page.text.split())
        same = next((review for review in logged if " ".join(str(review.text).split()) in copy), None)
        yield Account(
            actor=reviewer,
            subject="review",
            of=(same or logged[-1]).id if logged else None,
            value=counsel.report_facts(page.blocks, reviewer, number)[0].fields["verdict"],
            text=None if same else page.text,
            basis="declared",
            **page.stamp(),
        )


def _evidence(case: Case) -> list[Evidence]:
    answered = [call for call in case.reviewer_calls if not call.step.failed]
    whole = not any(isinstance(event, Cut) and event.sign != "missing-child" for event in case.remarks)
    kept: dict[Evidence, bool] = {
        "order": True,
        "prompts": True,
        "vendors": True,
        "rounds": whole and case.all_seen and bool(answered) and all(call.report for call in answered),
        "reads": bool(answered) and all(call.looks is not None for call in answered),
        "authors": all(call.looks is not None or call.step.kind == "shell" for call in answered),
    }
    return [kind for kind, there in kept.items() if there]


def _timeline(case: Case, read: list[tuple[Event, Page]], copies: list[FiledReport]) -> list[Event]:
    events, by_page = [event for event, _ in read], {page: e for e, page in read if isinstance(e, Review)}
    reviews = list(by_page.values())
    by_call = {id(each): by_page[each.report] for each in case.reviewer_calls if each.report in by_page}
    for number, review in enumerate(reviews, 1):
        review.id = f"review-{number}"
    for event in events:
        event.basis = event.basis or ("observed" if isinstance(event, Review | Proposal) else None)
    launches = [
        Launch(
            actor=s.reviewer or "?",
            round=s.round or 1,
            prompt=s.prompt,
            model=s.model and s.model[:200],
            failed=s.step.failed,
            **s.step.began,
        )
        for s in case.reviewer_calls
    ]
    missing = [
        Cut(sign="missing-child", **s.step.began)
        for s in case.reviewer_calls
        if s.step.kind == "agent" and s.looks is None and s.step.output is not None and not s.step.failed
    ]
    reads = list(_reads(case, by_call))
    timed = [*events, *launches, *(each[0] for each in reads), *missing, *(e for e in case.remarks if e.at)]
    ordered = sorted((e for e in timed if e.at), key=lambda event: event.at or DAWN)
    for look, seen, own in reads:
        if own:
            _keep_in_order(ordered, look, seen, own)
    return [
        *ordered,
        *(e for e in timed if not e.at),
        *_accounts(copies, reviews, case),
        *(e for e in case.remarks if not e.at),
    ]


def _reports_among(pages: list[Page], case: Case) -> Iterator[FiledReport]:
    """Yields the pages that are reports. A file named for a model goes to that vendor's reviewer."""
    launched = {call.reviewer for call in case.reviewer_calls if call.reviewer}
    for page in pages:
        named = counsel.reviewer_and_round(page.name)
        is_an_attempt = counsel.is_a_last_attempt(page.name) or "malformed" in page.name.lower()
        if named and is_an_attempt and kind_of(page) == "review" and page.blocks.whole.lines:
            reviewer, number = named
            same = [
                each for each in launched if vendor_in(reviewer) and vendor_in(each) == vendor_in(reviewer)
            ]
            yield FiledReport(
                number, same[0] if reviewer not in launched and len(same) == 1 else reviewer, page
            )


def _record(case: Case, filed: list[Page]) -> Page | None:
    """Returns the chair's record, preferring the folder's, which may have been finished outside the log."""
    record = next((page for page in reversed(filed) if kind_of(page) == "record"), None)
    if not (record and case.record):
        return record or case.record
    return (
        case.record if case.record.text.split() == record.text.split() else replace(record, at=case.record.at)
    )


def _with_models(actors: list[Actor], case: Case) -> list[Actor]:
    known = {actor.id for actor in actors}
    actors += [
        Actor(id=s) for s in dict.fromkeys(e.reviewer or "?" for e in case.reviewer_calls) if s not in known
    ]
    for actor in actors:
        actor.model = next(
            (s.model[:200] for s in case.reviewer_calls if s.reviewer == actor.id and s.model), None
        )
        actor.vendor = vendor_of(actor.model)
    return actors


def _run(session: Session, case: Case, claims: Claims) -> Run:
    own_id, stated = identity_of(case.proposals, case.record)
    identity: dict[str, Any] = {"id": own_id, **stated}
    last_states = list({page.name: page for page in case.proposals}.values())
    folder = claims.take("counsel", identity["id"], "".join(case.folder), last_states)
    filed = folder.pages if folder else []
    in_order = sorted(filed, key=lambda page: counsel.is_a_last_attempt(page.name))
    copies = list(_reports_among([*case.saved, *in_order], case))
    for call in case.reviewer_calls:  # one may have run outside the log, leaving only a file
        kept = [
            page for number, reviewer, page in copies if (number, reviewer) == (call.round, call.reviewer)
        ]
        if call.report is None and kept and not call.step.failed and call.step.end:
            call.report = Page(kept[-1].path, kept[-1].text, kept[-1].logged, call.step.end)
    reports = [
        FiledReport(s.round or 1, s.reviewer or "?", s.report) for s in case.reviewer_calls if s.report
    ]
    reports.sort(key=lambda each: each[:2])
    record, notes = _record(case, filed), [page for page in filed if kind_of(page) is None]
    reading, read = read_papers(case.proposals, reports, record, notes)
    written = {page.text for page in case.proposals}
    unwritten = (page for page in filed if kind_of(page) == "proposal" and page.text not in written)
    events = [
        *_timeline(case, read, copies),
        *(Document(name=e.name, text=e.text, **e.stamp()) for e in unwritten),
    ]
    if record is None and case.unread_record:
        events.append(Unread(about="record", hint=counsel.UNREAD_RECORD, **case.unread_record.stamp()))
    papers = [page.blocks for _, page in read]
    header = Header(
        format=FORMAT,
        protocol="counsel",
        title=reading.title,
        actors=_with_models(list(actors_of(reading, events)), case),
        records=_evidence(case),
        tool=session.host,
        predates=["altitude"] if (case.proposals or reports) and counsel.predates_altitude(papers) else [],
        **identity,
    )
    run = Run(header, events, session.path)
    run.id_is_derived = "id" not in stated
    places = {page.blocks: run.locate(run.line(event)) for event, page in read if isinstance(event, Review)}
    run.questions = [(places[span.document], question) for span, question in reading.questions]
    if folder:
        folder.lend_identity_to(run)
    return run


def counsel_runs(session: Session, claims: Claims) -> Iterator[Run]:
    return (_run(session, case, claims) for case in cases_in(session))
