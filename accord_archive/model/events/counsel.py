"""Events of a counsel."""

from typing import Literal

from accord_archive.model.base import ActorId, Count, Id, Model, Text
from accord_archive.model.events.common import Event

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


class Launch(Event):
    """A seat was started on a round."""

    type: Literal["launch"] = "launch"
    actor: ActorId
    round: Count
    prompt: Text | None = None
    model: Id | None = None
    failed: bool = False


class Remark(Model):
    """One finding of a review."""

    id: Id
    severity: Weight | None = None
    text: Text | None = None


class Review(Event):
    """A seat's report. If a seat has several in a round, the earlier ones were sent back."""

    type: Literal["review"] = "review"
    actor: ActorId
    round: Count
    verdict: Verdict | None
    text: Text | None = None
    plan_verdict: Text | None = None
    findings: list[Remark] = []
    flaws: list[Flaw] | None = None
    """Null if nobody looked at its shape."""


class TableCell(Model):
    round: Count
    seat: ActorId
    verdict: Verdict | None
    """Null where the record says that the seat gave none."""


class Ruling(Event):
    """The chair's record."""

    type: Literal["ruling"] = "ruling"
    actor: ActorId | None = None
    label: Label = "counsel"
    status: Status | None
    rounds: Count | None = None
    table: list[TableCell] = []
    absent: list[ActorId] = []
    """The seats that it names as missing."""
    parts: list[RulingPart] | None = None
    text: Text | None = None
