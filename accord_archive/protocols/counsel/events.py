"""Events of a counsel."""

from typing import ClassVar, Literal

from accord_archive.model.base import ActorId, Count, Id, Model, Text
from accord_archive.model.events.common import Event, Judgement, Mark, Passages

Verdict = Literal["ship-as-is", "ship-with-changes", "rethink"]
Weight = Literal["blocker", "major", "minor"]
Label = Literal["counsel", "second-opinion", "one-vendor-review"]
Status = Literal["converged", "dissent", "exhausted"]
ProposalPart = Literal["altitude", "deferrals", "sources", "prior-findings", "changes"]
RulingPart = Literal["table", "changes", "rejections", "final-proposal", "actions"]
Flaw = Literal[
    "plan-verdict-not-first",
    "severity-below-altitude",
    "no-verdict",
    "several-verdicts",
    "answers-missing",
    "verdict-untraced",
]


class Proposal(Event):
    """A draft of the proposal was written. Round N reviews number N."""

    type: Literal["proposal"] = "proposal"
    actor: ActorId | None = None
    number: Count
    text: Text
    parts: list[ProposalPart] | None = None

    is_document: ClassVar[bool] = True

    def in_words(self) -> str:
        return f"wrote proposal v{self.number}" if self.actor else f"Proposal v{self.number}"

    def mark(self) -> Mark:
        return "wrote"

    def heading(self) -> str:
        return f"Version {self.number} of the proposal"


class Launch(Event):
    """A seat was started on a round."""

    type: Literal["launch"] = "launch"
    actor: ActorId
    round: Count
    prompt: Text | None = None
    model: Id | None = None
    failed: bool = False

    is_folded: ClassVar[bool] = True

    def in_words(self) -> str:
        return ("failed to start" if self.failed else "was started") + (
            f" on {self.model}" if self.model else ""
        )

    def mark(self) -> Mark:
        return "objected" if self.failed else "said"


class Remark(Model):
    """One finding of a review."""

    id: Id
    severity: Weight | None = None
    text: Text | None = None


class Review(Judgement):
    """A seat's report. If a seat has several in a round, the earlier ones were sent back."""

    type: Literal["review"] = "review"
    actor: ActorId
    round: Count
    verdict: Verdict | None
    text: Text | None = None
    plan_verdict: Text | None = None
    findings: list[Remark] = []
    flaws: list[Flaw] | None = None
    """The faults in the report's shape, or null if it was not checked."""

    is_document: ClassVar[bool] = True

    @property
    def choice(self) -> str | None:
        return self.verdict

    def in_words(self) -> str:
        verdict = (self.verdict or "no verdict").replace("ship-", "ship ").replace("with-", "with ")
        return f"reported: {verdict.upper()}"

    def mark(self) -> Mark:
        return "objected" if self.verdict == "rethink" else "wrote"

    def passages(self) -> Passages:
        """Returns the whole report or, if the log lacks it, its plan verdict and findings."""
        if self.text is not None:
            return super().passages()
        findings = ((f"Finding {f.id}", f"findings.{n}.text", f.text) for n, f in enumerate(self.findings))
        return iter([("Plan verdict", "plan_verdict", self.plan_verdict), *findings])


class TableCell(Model):
    round: Count
    seat: ActorId
    verdict: Verdict | None
    """The member's verdict, or null where the record says that they gave none."""


class Ruling(Event):
    """The chair's record."""

    type: Literal["ruling"] = "ruling"
    actor: ActorId | None = None
    label: Label = "counsel"
    status: Status | None
    rounds: Count | None = None
    table: list[TableCell] = []
    absent: list[ActorId] = []
    """The members that the record names as missing."""
    parts: list[RulingPart] | None = None
    text: Text | None = None

    is_document: ClassVar[bool] = True

    def in_words(self) -> str:
        return f"ruled: {self.status or 'no status'}"

    def mark(self) -> Mark:
        return "wrote"

    def heading(self) -> str:
        return "The record"
