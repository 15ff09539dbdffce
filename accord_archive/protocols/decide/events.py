"""Events of a decide run. Its options are an `item`, and the evaluator's replies are messages."""

from typing import Literal

from accord_archive.model.base import ActorId, EventId, Id, Model, Text
from accord_archive.model.events.common import AS_WRITTEN, Event, Mark, Passages

InquiryPart = Literal["question", "options", "only-these"]


class Backend(Event):
    """The evaluator's capabilities were asked for."""

    type: Literal["backend"] = "backend"
    access: Literal["native", "assisted", "none"] | None = None

    def in_words(self) -> str:
        return f"The evaluator's workspace access is {self.access or 'unknown'}"


class Inquiry(Event):
    """A prompt to the evaluator."""

    type: Literal["inquiry"] = "inquiry"
    actor: ActorId
    asks: Literal["assessment", "synthesis", "other"]
    text: Text | None = None
    parts: list[InquiryPart] | None = None
    files: Literal["paths", "contents"] | None = None
    shown: bool | None = None
    """Whether the user had been shown the options."""

    def in_words(self) -> str:
        return f"asked for {'the ' + self.asks if self.asks != 'other' else 'more'}"

    def mark(self) -> Mark:
        return "said"


class Opinion(Event):
    """The orchestrator gave an assessment of its own."""

    type: Literal["opinion"] = "opinion"
    actor: ActorId
    message: EventId | None = None

    def in_words(self) -> str:
        return "gave an assessment of its own"


class Assessment(Model):
    option: Id
    disposition: Id | None = None
    confidence: Id | None = None
    pros: list[Text] = []
    cons: list[Text] = []
    risks: list[Text] = []
    """The risks that block the option."""


class Decision(Model):
    outcome: Id | None
    winner: Id | None = None
    summary: Text | None = None
    assessments: list[Assessment] = []
    defer_reason: Text | None = None
    experiment_plan: Text | None = None
    triggers: list[Text] = []
    next_action: Text | None = None

    def passages(self) -> Passages:
        yield "Summary", "decision.summary", self.summary
        yield "Why it was deferred", "decision.defer_reason", self.defer_reason
        yield "Experiment", "decision.experiment_plan", self.experiment_plan
        yield "Next action", "decision.next_action", self.next_action
        yield from (("Revisit if", f"decision.triggers.{n}", text) for n, text in enumerate(self.triggers))


class Synthesis(Event):
    """The evaluator's final answer."""

    type: Literal["synthesis"] = "synthesis"
    actor: ActorId
    text: Text | None = None
    decision: Decision | None
    """The decision, or null if the answer could not be parsed."""
    misshapen: list[Id] | None = None
    """The protocol's keys that are missing or of the wrong type. Null if nobody looked."""

    def in_words(self) -> str:
        if self.decision is None:
            return "gave a synthesis that could not be parsed"
        return f"gave the synthesis: {', '.join(filter(None, (self.decision.outcome, self.decision.winner)))}"

    def passages(self) -> Passages:
        yield from self.decision.passages() if self.decision else ()
        yield AS_WRITTEN if self.decision else "", "text", self.text

    def mark(self) -> Mark:
        return "wrote"


class Result(Event):
    """What the user was shown."""

    type: Literal["result"] = "result"
    actor: ActorId | None = None
    text: Text | None = None
    decision: Decision
    raw_shown: bool = False
    """True if the evaluator's raw reply was shown too."""

    def in_words(self) -> str:
        return f"showed the result as {self.decision.outcome or 'unclear'}"

    def mark(self) -> Mark:
        return "wrote"
