"""Counsels, from the chair's writes and the seats' launches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Cut, Disposition, Document, Read
from accord_archive.model.events.counsel import Launch, Proposal, Review
from accord_archive.model.header import Evidence
from accord_archive.model.run import Run
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents.counsel import CHAIR, Papers, papers_of
from accord_archive.sources.documents.counsel.proposal import proposal_number
from accord_archive.sources.documents.counsel.record import Record, records_in
from accord_archive.sources.documents.counsel.review import review_events, seat_and_round
from accord_archive.sources.documents.kinds import counsel_kind
from accord_archive.sources.documents.page import Page
from accord_archive.sources.hosts.folders import Folders
from accord_archive.sources.hosts.seats import REPORT_FILE, Sitting, is_launch, model_in, sitting_of
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.markdown import Markdown, plain
from accord_archive.sources.prose import asserted, sentences

_RULING = re.compile(r"\bI(?:'m| am)? (?:accept|reject)(?:ing)?\b|^(?:accepting|rejecting)\b", re.I)
_PROPOSAL_PATH = re.compile(r"/([\w.-]{1,100})/proposal-v1\.md")
_DAWN = datetime.min.replace(tzinfo=UTC)


@dataclass
class _Case:
    folder: tuple[str, ...]
    proposals: list[Page] = field(default_factory=list)
    sittings: list[Sitting] = field(default_factory=list)
    saved: list[Page] = field(default_factory=list)
    """Reports as the chair saved them."""
    record: Record | None = None
    remarks: list[Event] = field(default_factory=list)
    mentioned: set[tuple[str, int]] = field(default_factory=set)

    @property
    def round(self) -> int:
        return max(map(proposal_number, self.proposals), default=1)

    def take(self, page: Page) -> None:
        kind = counsel_kind(page)
        if kind in ("proposal", "draft") and self.record is None:
            self.proposals.append(page)
        elif kind == "review":
            self.saved.append(page)
        elif (
            kind == "record"
            and (records := records_in(page))
            and not (self.record and self.record.page.name and not page.name)
        ):
            self.record = records[-1]

    def hear(self, step: Step) -> None:
        """What the chair's other steps show of the seats, and of the chair's own haste."""
        if step.kind == "said":
            waiting = any(
                s.round == self.round and s.over and step.start and step.start < s.over for s in self.sittings
            )
            if waiting and any(
                _RULING.search(s) and asserted(s) for _, s in sentences(Markdown(step.text).lines)
            ):
                self.remarks.append(
                    Disposition(decision=None, round=self.round, **{**step.began, "basis": "inferred"})
                )
        elif step.kind in ("read", "shell") and not step.failed:
            named = {(seat, int(number)) for seat, number in REPORT_FILE.findall(step.text)}
            self.mentioned |= named
            if (
                len(named) == 1
                and "findings" in (step.output or "").lower()
                and not model_in(step.output or "")
            ):
                self._read_back(step, *named.pop())
            nameless = [
                s for s in self.sittings if s.step.kind == "shell" and not s.model and not s.step.failed
            ]
            if len(nameless) == 1 and nameless[0].round == self.round:  # its output went to a file
                nameless[0].model = model_in(step.output or "")

    def _read_back(self, step: Step, seat: str, number: int) -> None:
        own = [sitting for sitting in self.sittings if (sitting.seat, sitting.round) == (seat, number)]
        if not own and not any(seat_and_round(page) == (seat, number) for page in self.saved):
            self.sittings += (
                own := [Sitting(step, seat, number)]
            )  # launched in a way that is not known here
        for sitting in (each for each in own[-1:] if each.report is None):
            done_by = min(filter(None, (sitting.step.end, step.start)), default=None)
            sitting.report = Page(f"review-{seat}-r{number}.md", step.output or "", step.ended_in, done_by)

    @property
    def all_seen(self) -> bool:
        """No report is spoken of that the log cannot account for."""
        seen = {(sitting.seat, sitting.round) for sitting in self.sittings} | set(
            map(seat_and_round, self.saved)
        )
        return self.mentioned <= seen


def _launched(case: _Case, sitting: Sitting) -> None:
    if sitting.step.child and (
        earlier := next((s for s in case.sittings if s.step.child == sitting.step.child), None)
    ):
        sitting.seat, sitting.model = earlier.seat, sitting.model or earlier.model
    sitting.round = max(sitting.round or 0, case.round)
    if sitting.seat:
        case.sittings.append(sitting)
        for page in sitting.writes:
            page.writer = sitting.seat
        case.proposals += [page for page in sitting.writes if counsel_kind(page) in ("proposal", "draft")]


def _cases(session: Session) -> list[_Case]:
    cases: list[_Case] = []
    workspace = Workspace()
    for step in session.steps:
        for page in workspace.apply(step, CHAIR):
            known = next((case for case in reversed(cases) if case.folder == page.steps[-2:-1]), None)
            opens = counsel_kind(page) in ("proposal", "draft") and (
                known is None or (known.record and proposal_number(page) == 1)
            )
            if opens:
                cases.append(known := _Case(page.steps[-2:-1]))
            for owner in [known] if known else cases[-1:]:
                owner.take(page)
        unseen = _PROPOSAL_PATH.search(step.text) if is_launch(step) else None
        if unseen and all(case.record for case in cases):  # the proposal was written some other way
            cases.append(_Case((unseen[1],)))
        open_cases = [case for case in cases if case.record is None]
        case = next(
            (case for case in reversed(open_cases) if f"/{''.join(case.folder)}/" in step.text),
            open_cases[-1] if open_cases else None,
        )
        if case and step.cut:
            case.remarks.append(step.cut)
        elif case and is_launch(step):
            _launched(case, sitting_of(step, session, workspace))
        elif case:
            case.hear(step)
            if (
                step.kind == "said"
                and counsel_kind(page := Page("", step.text, step.source, step.start)) == "record"
            ):
                case.take(page)
    return [case for case in cases if case.sittings or case.record]


def _reads(case: _Case, reviews: dict[int, Review]) -> Iterator[Read]:
    for reader in case.sittings:
        for other in case.sittings:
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
                own_by_then = (
                    reader.report and reader.report.at and look.start and reader.report.at < look.start
                )
                if (
                    aimed
                    and not look.failed
                    and not own_by_then
                    and telling in " ".join(map(plain, (look.output or "").split("\n")))
                ):
                    yield Read(
                        actor=reader.seat or "?",
                        of=review.id,
                        **{**look.began, "at": max(filter(None, (look.start, review.at)), default=None)},
                    )


def _accounts(copies: list[tuple[int, str, Page]], reviews: list[Review], case: _Case) -> Iterator[Account]:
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
        elif all(s.step.failed for s in case.sittings if (s.round, s.seat) == (number, seat)) and not any(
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


def _evidence(case: _Case) -> list[Evidence]:
    answered = [sitting for sitting in case.sittings if not sitting.step.failed]
    whole = not any(isinstance(event, Cut) and event.sign != "missing-child" for event in case.remarks)
    kept: dict[Evidence, bool] = {
        "order": True,
        "prompts": True,
        "vendors": True,
        "rounds": whole and case.all_seen and bool(answered) and all(sitting.report for sitting in answered),
        "reads": bool(answered) and all(sitting.looks is not None for sitting in answered),
        "authors": all(sitting.looks is not None or sitting.step.kind == "shell" for sitting in answered),
    }
    return [kind for kind, there in kept.items() if there]


def _observed(case: _Case, events: list[Event], copies: list[tuple[int, str, Page]]) -> list[Event]:
    reported = [sitting for sitting in case.sittings if sitting.report]
    reviews = [event for event in events if isinstance(event, Review)]
    by_sitting = dict(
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
        for s in case.sittings
    ]
    missing = [
        Cut(sign="missing-child", **s.step.began)
        for s in case.sittings
        if s.step.kind == "agent" and s.looks is None and s.step.output is not None and not s.step.failed
    ]
    timed = [*events, *launches, *_reads(case, by_sitting), *missing, *(e for e in case.remarks if e.at)]
    ordered = sorted((e for e in timed if e.at), key=lambda event: event.at or _DAWN)
    return [
        *ordered,
        *(e for e in timed if not e.at),
        *_accounts(copies, reviews, case),
        *(e for e in case.remarks if not e.at),
    ]


def _run(session: Session, case: _Case, folders: Folders) -> Run:
    copies = [(number, seat, page) for page in case.saved for seat, number in [seat_and_round(page)] if seat]
    papers = Papers(case.proposals, record=case.record)
    pages = folders.take("counsel", papers.header([]).id, "".join(case.folder))
    filed = papers_of(pages)[0]
    for sitting in case.sittings:  # a seat that ran where the log cannot see, and left only its file
        kept = [
            page
            for number, seat, page in (*copies, *filed.reviews)
            if (number, seat) == (sitting.round, sitting.seat)
        ]
        if sitting.report is None and kept and not sitting.step.failed and sitting.step.end:
            sitting.report = Page(kept[-1].path, kept[-1].text, kept[-1].logged, sitting.step.end)
    papers.reviews = sorted(
        ((s.round or 1, s.seat or "?", s.report) for s in case.sittings if s.report),
        key=lambda review: review[:2],
    )
    if filed.record and not (case.record and case.record.page.text.split() == filed.record.page.text.split()):
        filed.record.page.at = case.record.page.at if case.record else None
        papers.record = filed.record
    papers.others = filed.others
    events = _observed(case, papers.events(), [*copies, *filed.reviews])
    written = {page.text for page in case.proposals}
    events += [
        Document(name=page.name, text=page.text, **page.stamp())
        for page in filed.proposals
        if page.text not in written
    ]
    header = papers.header(
        events,
        records=_evidence(case),
        tool=session.host,
        **(filed.header([]).model_dump(include={"id", "amends", "reverses"}) if filed.pages else {}),
    )
    for actor in header.actors:
        actor.model = next((s.model[:200] for s in case.sittings if s.seat == actor.id and s.model), None)
        actor.vendor = vendor_of(actor.model)
    return Run(header, events, session.path)


def counsel_runs(session: Session, folders: Folders) -> Iterator[Run]:
    return (_run(session, case, folders) for case in _cases(session))
