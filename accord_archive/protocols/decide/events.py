"""Events of a decide run. Its options are an `item`, and the evaluator's replies are messages."""

from typing import Literal

from accord_archive.model.base import ActorId, EventId, Id, Model, Text
from accord_archive.model.events.common import Event, Mark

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
    """The user had been shown the options."""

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
    """Those that block."""


class Decision(Model):
    outcome: Id | None
    winner: Id | None = None
    summary: Text | None = None
    assessments: list[Assessment] = []
    defer_reason: Text | None = None
    experiment_plan: Text | None = None
    triggers: list[Text] = []
    next_action: Text | None = None


class Synthesis(Event):
    """The evaluator's final answer."""

    type: Literal["synthesis"] = "synthesis"
    actor: ActorId
    text: Text | None = None
    decision: Decision | None
    """Null if it could not be parsed."""
    misshapen: list[Id] | None = None
    """The protocol's keys that are missing or of the wrong type. Null if nobody looked."""

    def in_words(self) -> str:
        return "gave the synthesis"

    def mark(self) -> Mark:
        return "wrote"


class Result(Event):
    """What the user was shown."""

    type: Literal["result"] = "result"
    actor: ActorId | None = None
    text: Text | None = None
    decision: Decision
    raw_shown: bool = False
    """The evaluator's raw reply came with it."""

    def in_words(self) -> str:
        return f"showed the result as {self.decision.outcome or 'unclear'}"

    def mark(self) -> Mark:
        return "wrote"
