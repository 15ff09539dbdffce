"""Counsels, from the chair's writes and the seats' launches."""

import re
from collections.abc import Iterator
from dataclasses import replace

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Cut, Document, Read, Window
from accord_archive.model.header import Actor, Evidence
from accord_archive.model.run import DAWN, Run
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.counsel.events import Launch, Proposal, Review
from accord_archive.sources.documents import headers
from accord_archive.sources.documents.counsel.kinds import counsel_kind
from accord_archive.sources.documents.counsel.papers import attempts_in_order, seat_and_round
from accord_archive.sources.documents.logged import review_events
from accord_archive.sources.page import Page
from accord_archive.sources.hosts.counsel.cases import Case, cases_in
from accord_archive.sources.hosts.counsel.papers import FiledReport, read_papers
from accord_archive.sources.hosts.folders import Claims
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.markdown import plain


def _reads(case: Case, reviews: dict[int, Review]) -> Iterator[tuple[Read, Review, Review | None]]:
    """Each look at another seat's report before the reader's own was written, with both reports."""
    for reader in case.seat_calls:
        for other in case.seat_calls:
            review = reviews.get(id(other))
            if (
                review is None
                or other.report is None
                or other.seat == reader.seat
                or other.round != reader.round
            ):
                continue
            telling = max((plain(line) for line in other.report.text.split("\n")), key=len)[:200]
            for look in reader.looks or ():
                aimed = f"review-{other.seat}-r{other.round}" in look.text or (
                    re.search(r"\*|\b(?:grep|rg)\b", look.text)
                    and f"review-{reader.seat}-r{reader.round}" not in look.text
                )
                own_by_then = look in reader.late_looks or (
                    reader.report and reader.report.at and look.start and reader.report.at < look.start
                )
                if (
                    aimed
                    and not look.failed
                    and not own_by_then
                    and telling in " ".join(map(plain, (look.output or "").split("\n")))
                ):
                    at = max(filter(None, (look.start, review.at)), default=None)
                    read = Read(actor=reader.seat or "?", of=review.id, **{**look.began, "at": at})
                    yield read, review, reviews.get(id(reader))


def _keep_in_order(ordered: list[Event], read: Read, seen: Review, own: Review) -> None:
    """Times may tie, but the seat's own log shows the read before its report."""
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
    for number, seat, page in copies:
        logged = [review for review in reviews if (review.round, review.actor) == (number, seat)]
        verdict = next((e.verdict for e in review_events(page, seat, number) if isinstance(e, Review)), None)
        same = next(
            (
                review
                for review in logged
                if " ".join(str(review.text).split()) in " ".join(page.text.split())
            ),
            None,
        )
        if logged:
            yield Account(
                actor=seat,
                subject="review",
                of=(same or logged[-1]).id,
                value=verdict,
                text=None if same else page.text,
                basis="declared",
                **page.stamp(),
            )
        elif all(s.step.failed for s in case.seat_calls if (s.round, s.seat) == (number, seat)) and not (
            case.has_unread_launch or any(isinstance(e, Cut) for e in case.remarks)
        ):
            yield Account(
                actor=seat,
                subject="review",
                of=None,
                value=verdict,
                text=page.text,
                basis="declared",
                **page.stamp(),
            )


def _evidence(case: Case) -> list[Evidence]:
    answered = [seat_call for seat_call in case.seat_calls if not seat_call.step.failed]
    whole = not any(isinstance(event, Cut) and event.sign != "missing-child" for event in case.remarks)
    kept: dict[Evidence, bool] = {
        "order": True,
        "prompts": True,
        "vendors": True,
        "rounds": whole
        and case.all_seen
        and bool(answered)
        and all(seat_call.report for seat_call in answered),
        "reads": bool(answered) and all(seat_call.looks is not None for seat_call in answered),
        "authors": all(
            seat_call.looks is not None or seat_call.step.kind == "shell" for seat_call in answered
        ),
    }
    return [kind for kind, there in kept.items() if there]


def _observed(case: Case, read: list[tuple[Event, Page | None]], copies: list[FiledReport]) -> list[Event]:
    events, by_page = [event for event, _ in read], {page: e for e, page in read if isinstance(e, Review)}
    reviews = list(by_page.values())
    by_seat_call = {id(each): by_page[each.report] for each in case.seat_calls if each.report in by_page}
    for number, review in enumerate(reviews, 1):
        review.id = f"review-{number}"
    for event in events:
        event.basis = event.basis or ("observed" if isinstance(event, Review | Proposal) else None)
    launches = [
        Launch(
            actor=s.seat or "?",
            round=s.round or 1,
            prompt=s.prompt,
            model=s.model and s.model[:200],
            failed=s.step.failed,
            **s.step.began,
        )
        for s in case.seat_calls
    ]
    missing = [
        Cut(sign="missing-child", **s.step.began)
        for s in case.seat_calls
        if s.step.kind == "agent" and s.looks is None and s.step.output is not None and not s.step.failed
    ]
    reads = list(_reads(case, by_seat_call))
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


def _reports_among(pages: list[Page]) -> list[FiledReport]:
    named = ((page, *seat_and_round(page)) for page in pages if counsel_kind(page) == "review")
    return [FiledReport(number or 1, seat, page) for page, seat, number in named if seat]


def _run(session: Session, case: Case, folders: Claims) -> Run:
    own = [*case.proposals, *filter(None, [case.record])]
    filed = folders.take(
        "counsel", read_papers(case.proposals, [], case.record, [])[0].id, "".join(case.folder)
    )
    copies = [*_reports_among(case.saved), *_reports_among(sorted(filed, key=attempts_in_order))]
    for seat_call in case.seat_calls:  # a seat that ran where the log cannot see, and left only its file
        kept = [page for number, seat, page in copies if (number, seat) == (seat_call.round, seat_call.seat)]
        if seat_call.report is None and kept and not seat_call.step.failed and seat_call.step.end:
            seat_call.report = Page(kept[-1].path, kept[-1].text, kept[-1].logged, seat_call.step.end)
    reports = [FiledReport(s.round or 1, s.seat or "?", s.report) for s in case.seat_calls if s.report]
    record = next((page for page in reversed(filed) if counsel_kind(page) == "record"), case.record)
    if case.record and record and record is not case.record:
        is_same = case.record.text.split() == record.text.split()
        record = case.record if is_same else replace(record, at=case.record.at)
    others = [page for page in filed if counsel_kind(page) in (None, "note")]
    header, read = read_papers(case.proposals, sorted(reports, key=lambda each: each[:2]), record, others)
    written = {page.text for page in own}
    unwritten = (
        page for page in filed if counsel_kind(page) in ("proposal", "draft") and page.text not in written
    )
    events = [
        *_observed(case, read, copies),
        *(Document(name=e.name, text=e.text, **e.stamp()) for e in unwritten),
    ]
    fields = headers.of_a_counsel(filed, str(header.title)) if filed else {}
    header = header.model_copy(
        update=fields | {"records": _evidence(case), "tool": session.host, "reading": None}
    )
    known = {actor.id for actor in header.actors}
    header.actors += [
        Actor(id=s) for s in dict.fromkeys(e.seat or "?" for e in case.seat_calls) if s not in known
    ]
    for actor in header.actors:
        actor.model = next((s.model[:200] for s in case.seat_calls if s.seat == actor.id and s.model), None)
        actor.vendor, actor.aliases = vendor_of(actor.model), []
    return Run(header, events, session.path)


def counsel_runs(session: Session, folders: Claims) -> Iterator[Run]:
    return (_run(session, case, folders) for case in cases_in(session))
