"""A request's own events."""

from typing import Literal

from accord_archive.model.base import ActorId, EventId
from accord_archive.model.events.common import Event


class Approval(Event):
    """The user allowed or refused a request."""

    type: Literal["approval"] = "approval"
    request: EventId
    granted: bool = True

    def in_words(self) -> str:
        return f"The user {'allowed' if self.granted else 'refused'} the request"


class Attribution(Event):
    """A requester reports what somebody else did."""

    type: Literal["attribution"] = "attribution"
    actor: ActorId
    about: ActorId
    what: Literal["answered", "signed", "allowed"]
    message: EventId | None = None

    def in_words(self) -> str:
        return f"reported that {self.about} had {self.what}"


class Departure(Event):
    """A participant left the chat."""

    type: Literal["departure"] = "departure"
    actor: ActorId

    def in_words(self) -> str:
        return "left the chat"
