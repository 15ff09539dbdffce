"""One run's report, with the places and excerpts that messages need."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from accord_archive.model.base import Basis
from accord_archive.model.charter import Charter
from accord_archive.model.run import Location, Run
from accord_archive.model.texts import Slot, texts
from accord_archive.overview.links import links_in
from accord_archive.protocols import status_of
from accord_archive.reports.reading import HowRead, TextFilter
from accord_archive.reports.reviews import Reviewed
from accord_archive.rules.basis import facts_by_basis
from accord_archive.rules.policy import Policy
from accord_archive.rules.results import Gap, Remarks, Report
from accord_archive.rules.status import Status
from accord_archive.signatures.summary import SignatureSummary, told_steps
from accord_archive.text.display import read_command

if TYPE_CHECKING:
    from accord_archive.overview.decision import Overview

EXCERPT_LENGTH = 160


class Places:
    """The source location of each line of a run log. Few are shown, so most are made on request."""

    def __init__(self, run: Run, lines: Iterable[int]) -> None:
        self._source, self._numbers = run.source, run.lines or ()
        self._elsewhere = {line: run.locate(line) for line in lines if line > len(self._numbers)}

    def __getitem__(self, line: int) -> Location:
        return self._elsewhere.get(line) or Location(self._source, self._numbers[line - 1])


@dataclass(frozen=True)
class Audit:
    """What the reports need to know about one checked run. It does not keep the run itself."""

    id: str
    protocol: str
    title: str
    source: str
    date: datetime | None
    report: Report
    status: Status
    facts: dict[Basis, list[str]]
    places: Places
    """The source locations, by the line numbers that the report uses."""
    excerpts: dict[int, str]
    from_documents: bool
    from_run_log: bool
    reading: HowRead | None
    charter: Charter | None
    charter_from: str | None
    why_not_agreed: str | None
    """Why the run fails --require-outcome whatever its outcome, as when it escapes the charters."""
    links: list[tuple[str, str]]
    """The run's links to earlier runs, each as a verb such as "amends" and its target."""
    actors: list[str]
    signatures: list[SignatureSummary]
    corrected: list[str]
    """The ids of the steps that the facilitator corrected."""
    questions: list[tuple[Location, str]]
    """Guesses from prose, which decide nothing."""
    notes: list[tuple[Location, str]]
    """Facts that are worth knowing, and break no rule."""
    is_unchecked: bool
    reviewed: Reviewed | None
    drafted: Sequence[tuple[Location, Sequence[tuple[str, str]]]] = ()
    """For an unchecked run, each ballot that a draft reading finds, with each member's vote."""
    overview: "Overview | None" = None
    wording: Sequence[str] = ()
    """The full public text of the run's answers. It is set only along with `overview`."""

    @property
    def next_step(self) -> str | None:
        """Advice on how to get an unchecked Markdown record checked. None for any other run."""
        if not (self.is_unchecked and self.from_documents):
            return None
        if self.drafted:
            return f"Look at the draft and accept it, with: {read_command(self.source)}"
        return f"Declare its protocol, or have a model read it: {read_command(self.source)} --prompt"

    @property
    def given_reading(self) -> HowRead | None:
        """The run's reading if a person or a model wrote it, and None if it is built in."""
        return self.reading if self.reading and not self.reading.built_in else None

    def hint(self, gap: Gap) -> str | None:
        """Returns the command that may close a gap, if the gap is at a passage that was left unread."""
        is_unread = self.reading and any(gap.message == hint for _, hint in self.reading.unread)
        may_help = self.from_documents and gap.unread and is_unread
        return f"a reading can settle this: {read_command(self.source)} --prompt" if may_help else None

    def missing(self, gap: Gap) -> str:
        return "; ".join(filter(None, (gap.message, self.hint(gap))))

    @classmethod
    def of(
        cls,
        run: Run,
        whole_report: Report,
        remarks: Remarks,
        policy: Policy,
        screen: TextFilter,
        escapes_charters: str | None = None,
    ) -> "Audit":
        report = policy.apply(whole_report)
        status = status_of(run, whole_report, report)
        findings = [finding for result in report.results for finding in result.findings]
        lines = {
            1,
            status.line,
            *(f.line for f in findings),
            *(mark.line for f in findings for mark in f.related),
        }
        lines |= {gap.line for result in report.results for gap in result.gaps if gap.line}
        lines.update(*(result.evidence for result in report.results))
        signatures = told_steps(run)
        lines.update(step.line for step in signatures)
        title_slot = Slot("title", 1, run.header.__dict__, "title")
        title = run.id if isinstance(title_slot.value, str) and screen.hides(title_slot) else run.title
        excerpts = _excerpts(run, {finding.line for finding in findings}, screen) if findings else {}
        return cls(
            run.id,
            run.protocol,
            title,
            run.source,
            run.date,
            report,
            status,
            facts_by_basis(run),
            Places(run, lines),
            excerpts,
            run.from_documents,
            run.lines is not None,
            HowRead.of(run, screen),
            run.header.charter,
            run.header.charter_from,
            escapes_charters or remarks.why_no_agreement,
            links_in(vars(run.header)),
            [actor.id for actor in run.header.actors],
            signatures,
            [slip.old.id for slip in run.slips],
            [(place, screen.printable(text)) for place, text in run.questions],
            [(run.locate(run.line(at)), screen.printable(text)) for text, at in remarks.notes],
            run.is_unchecked,
            Reviewed.of(run),
        )


def _excerpts(run: Run, lines: set[int], screen: TextFilter) -> dict[int, str]:
    """Returns the start of the text of the event on each of these lines."""
    by_line: dict[int, list[Slot]] = {}
    for slot in texts(run):
        if slot.key in ("text", "prompt", "concern") and isinstance(slot.value, str):
            by_line.setdefault(slot.line, []).append(slot)
    excerpts = {}
    for line in lines:
        message = getattr(run.at_line(line), "message", None)
        said = (
            next((run.line(event) for event in run.events if event.id == message), line) if message else line
        )
        text = next((slot.value for slot in by_line.get(said, ()) if not screen.hides(slot)), "")
        if words := " ".join(text[: 4 * EXCERPT_LENGTH].split()):
            excerpts[line] = words if len(words) <= EXCERPT_LENGTH else f"{words[: EXCERPT_LENGTH - 1]}…"
    return excerpts
