"""Finds the stretches of a session that are counsels, with their proposals, launches and record."""

import re
from dataclasses import dataclass, field

from accord_archive.model.events import Event
from accord_archive.model.events.common import Disposition
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.forms.counsel import CHAIR, STATUS, reviewer_and_round
from accord_archive.sources.hosts.counsel.papers import kind_of, proposal_number
from accord_archive.sources.hosts.counsel.reviewers import (
    REPORT_FILE,
    ReviewerCall,
    is_launch,
    launches_several,
    model_in,
    reviewer_call_of,
)
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.page import Page
from accord_archive.sources.prose import asserted, sentences

_RULING = re.compile(r"\bI(?:'m| am)? (?:accept|reject)(?:ing)?\b|^(?:accepting|rejecting)\b", re.I)
_VERDICT_TABLE = re.compile(r"\|[ *]{0,9}(?:ship.as.is|ship.with.changes|rethink)", re.I)
_PROPOSAL_PATH = re.compile(r"/([\w.-]{1,100})/proposal-v1\.md")


@dataclass
class Case:
    """The part of a session that is one counsel."""

    folder: tuple[str, ...]
    proposals: list[Page] = field(default_factory=list)
    reviewer_calls: list[ReviewerCall] = field(default_factory=list)
    saved: list[Page] = field(default_factory=list)
    """Reports as the chair saved them."""
    record: Page | None = None
    remarks: list[Event] = field(default_factory=list)
    mentioned: set[tuple[str, int]] = field(default_factory=set)
    has_unread_launch: bool = False
    unread_record: Page | None = None
    """A page that has a verdict table and a status, but not a record's title."""

    @property
    def round(self) -> int:
        return max(map(proposal_number, self.proposals), default=1)

    def take(self, page: Page) -> None:
        kind = kind_of(page)
        if kind == "proposal" and self.record is None:
            self.proposals.append(page)
        elif kind == "review":
            self.saved.append(page)
        elif kind == "record" and not (self.record and self.record.name and not page.name):
            self.record = page
        elif _VERDICT_TABLE.search(page.text) and STATUS.search(page.text):
            self.unread_record = page

    def note_chairs_step(self, step: Step) -> None:
        """Records the reports and models that a chair's step reveals, and any ruling made too early."""
        if step.kind == "said":
            waiting = any(
                s.round == self.round and s.over and step.start and step.start < s.over
                for s in self.reviewer_calls
            )
            if waiting and any(
                _RULING.search(s) and asserted(s) for _, s in sentences(Blocks("", step.text).lines)
            ):
                self.remarks.append(
                    Disposition(decision=None, round=self.round, **{**step.began, "basis": "inferred"})
                )
        elif step.kind in ("read", "shell") and not step.failed:
            named = {(reviewer, int(number)) for reviewer, number in REPORT_FILE.findall(step.text)}
            self.mentioned |= named
            if (
                len(named) == 1
                and "findings" in (step.output or "").lower()
                and not model_in(step.output or "")
            ):
                self._read_back(step, *named.pop())
            nameless = [
                s for s in self.reviewer_calls if s.step.kind == "shell" and not s.model and not s.step.failed
            ]
            if len(nameless) == 1 and nameless[0].round == self.round:  # its output went to a file
                nameless[0].model = model_in(step.output or "")

    def _read_back(self, step: Step, reviewer: str, number: int) -> None:
        own = [call for call in self.reviewer_calls if (call.reviewer, call.round) == (reviewer, number)]
        if not own and not any(reviewer_and_round(page.name) == (reviewer, number) for page in self.saved):
            self.reviewer_calls += (
                own := [ReviewerCall(step, reviewer, number)]
            )  # launched in a way that is not known here
        for call in (each for each in own[-1:] if each.report is None):
            done_by = min(filter(None, (call.step.end, step.start)), default=None)
            call.report = Page(f"review-{reviewer}-r{number}.md", step.output or "", step.ended_in, done_by)

    @property
    def all_seen(self) -> bool:
        """True if every report file that the chair mentioned belongs to a logged launch or a saved copy."""
        launched = {(call.reviewer, call.round) for call in self.reviewer_calls}
        return self.mentioned <= launched | {reviewer_and_round(page.name) for page in self.saved}


def _add_launch(case: Case, call: ReviewerCall) -> None:
    if call.step.child and (
        earlier := next((s for s in case.reviewer_calls if s.step.child == call.step.child), None)
    ):
        call.reviewer, call.model = earlier.reviewer, call.model or earlier.model
    call.round = max(call.round or 0, case.round)
    if call.reviewer:
        case.reviewer_calls.append(call)
        for page in call.writes:
            page.writer = call.reviewer
        case.proposals += [page for page in call.writes if kind_of(page) == "proposal"]


def cases_in(session: Session) -> list[Case]:
    cases: list[Case] = []
    workspace = Workspace()
    for step in session.steps:
        for page in workspace.apply(step, CHAIR):
            known = next((case for case in reversed(cases) if case.folder == page.parts[-2:-1]), None)
            opens = kind_of(page) == "proposal" and (
                known is None or (known.record and proposal_number(page) == 1)
            )
            if opens:
                cases.append(known := Case(page.parts[-2:-1]))
            for owner in [known] if known else cases[-1:]:
                owner.take(page)
        unseen = _PROPOSAL_PATH.search(step.text) if is_launch(step) else None
        if unseen and all(case.record for case in cases):  # the proposal was written some other way
            cases.append(Case((unseen[1],)))
        open_cases = [case for case in cases if case.record is None]
        case = next(
            (case for case in reversed(open_cases) if f"/{''.join(case.folder)}/" in step.text),
            open_cases[-1] if open_cases else None,
        )
        if case and step.cut:
            case.remarks.append(step.cut)
        elif case and is_launch(step):
            _add_launch(case, reviewer_call_of(step, session, workspace))
        elif case:
            case.has_unread_launch |= launches_several(step)
            case.note_chairs_step(step)
            if step.kind == "said" and kind_of(page := Page("", step.text, step.source, step.start)) in (
                None,
                "record",
            ):
                case.take(page)
    return [case for case in cases if case.reviewer_calls or case.record]
