"""Counsels, from the chair's writes and the seats' launches."""

import re
from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Cut, Document, Read, Window
from accord_archive.model.header import Evidence
from accord_archive.model.run import DAWN, Run
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.counsel.events import Launch, Proposal, Review
from accord_archive.sources.documents.counsel import CounselDocuments, sort_documents
from accord_archive.sources.documents.counsel.review import review_events, seat_and_round
from accord_archive.sources.documents.page import Page
from accord_archive.sources.hosts.counsel.cases import Case, cases_in
from accord_archive.sources.hosts.folders import Folders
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


def _accounts(copies: list[tuple[int, str, Page]], reviews: list[Review], case: Case) -> Iterator[Account]:
    for number, seat, page in copies:
        logged = [review for review in reviews if (review.round, review.actor) == (number, seat)]
        verdict = next(
            event.verdict for event in review_events(page, seat, number) if isinstance(event, Review)
        )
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
        elif all(s.step.failed for s in case.seat_calls if (s.round, s.seat) == (number, seat)) and not any(
            isinstance(e, Cut) for e in case.remarks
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


def _observed(case: Case, events: list[Event], copies: list[tuple[int, str, Page]]) -> list[Event]:
    reported = [seat_call for seat_call in case.seat_calls if seat_call.report]
    reviews = [event for event in events if isinstance(event, Review)]
    by_seat_call = dict(
        zip(map(id, sorted(reported, key=lambda s: (s.round or 0, s.seat or ""))), reviews, strict=True)
    )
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
    for read, seen, own in reads:
        if own:
            _keep_in_order(ordered, read, seen, own)
    return [
        *ordered,
        *(e for e in timed if not e.at),
        *_accounts(copies, reviews, case),
        *(e for e in case.remarks if not e.at),
    ]


def _run(session: Session, case: Case, folders: Folders) -> Run:
    copies = [(number, seat, page) for page in case.saved for seat, number in [seat_and_round(page)] if seat]
    sorted_documents = CounselDocuments(case.proposals, record=case.record)
    pages = folders.take("counsel", sorted_documents.header([]).id, "".join(case.folder))
    filed = sort_documents(pages)[0]
    for seat_call in case.seat_calls:  # a seat that ran where the log cannot see, and left only its file
        kept = [
            page
            for number, seat, page in (*copies, *filed.reviews)
            if (number, seat) == (seat_call.round, seat_call.seat)
        ]
        if seat_call.report is None and kept and not seat_call.step.failed and seat_call.step.end:
            seat_call.report = Page(kept[-1].path, kept[-1].text, kept[-1].logged, seat_call.step.end)
    sorted_documents.reviews = sorted(
        ((s.round or 1, s.seat or "?", s.report) for s in case.seat_calls if s.report),
        key=lambda review: review[:2],
    )
    if filed.record and not (case.record and case.record.page.text.split() == filed.record.page.text.split()):
        filed.record.page.at = case.record.page.at if case.record else None
        sorted_documents.record = filed.record
    sorted_documents.others = filed.others
    events = _observed(case, sorted_documents.events(), [*copies, *filed.reviews])
    written = {page.text for page in case.proposals}
    events += [
        Document(name=page.name, text=page.text, **page.stamp())
        for page in filed.proposals
        if page.text not in written
    ]
    header = sorted_documents.header(
        events,
        records=_evidence(case),
        tool=session.host,
        **(filed.header([]).model_dump(include={"id", "amends", "reverses"}) if filed.pages else {}),
    )
    for actor in header.actors:
        actor.model = next((s.model[:200] for s in case.seat_calls if s.seat == actor.id and s.model), None)
        actor.vendor = vendor_of(actor.model)
    return Run(header, events, session.path)


def counsel_runs(session: Session, folders: Folders) -> Iterator[Run]:
    return (_run(session, case, folders) for case in cases_in(session))
