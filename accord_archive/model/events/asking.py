"""Events in which a member, or the recorder, asks others."""

from typing import ClassVar, Literal

from accord_archive.model.base import ActorId, EventId, Id, Model, Text
from accord_archive.model.events.common import Event, Mark, Passages
from accord_archive.text.display import names


class Ask(Model):
    target: ActorId
    prompt: Text | None = None
    leading: bool = False
    """True if the prompt asks the reviewer to confirm, instead of looking for faults."""


RequestStatus = Literal["pending", "running", "answered", "denied", "failed"]


class Request(Event):
    """One request to one or more participants. Replies are messages that point at it."""

    type: Literal["request"] = "request"
    actor: ActorId
    asks: list[Ask]
    purpose: Literal["draft", "sign", "follow-up", "other"] = "other"
    via: Literal["request", "mention"] = "request"
    needs_approval: bool = False
    status: RequestStatus | None = None
    turn: Id | None = None
    """The id of the message that ended the turn."""

    def in_words(self) -> str:
        return f"asked {names(ask.target for ask in self.asks)}"

    def mark(self) -> Mark:
        return "said"

    def passages(self) -> Passages:
        return ((f"To {ask.target}", f"asks.{n}.prompt", ask.prompt) for n, ask in enumerate(self.asks))


class Prompt(Event):
    """The whole prompt that the recorder sent to a member."""

    type: Literal["prompt"] = "prompt"
    actor: ActorId
    text: Text

    is_folded: ClassVar[bool] = True

    def in_words(self) -> str:
        return "was asked"


class Arrival(Event):
    """A member's answer came. Its words follow once the round has closed."""

    type: Literal["arrival"] = "arrival"
    actor: ActorId
    of: EventId
    """The prompt that it answers."""

    def in_words(self) -> str:
        return "gave an answer, which was kept from the others"
