"""Events of an accord and of the participant requests in it."""

from typing import Literal

from accord_archive.model.base import ActorId, Count, EventId, Id, Model, Text
from accord_archive.model.events.common import Event


class Selection(Event):
    """The user named or approved the participants."""

    type: Literal["selection"] = "selection"
    participants: list[ActorId] | None
    """Null if the user spoke of them but it is unclear who was meant."""


class Choice(Event):
    """A question put to the user."""

    type: Literal["choice"] = "choice"
    actor: ActorId
    about: Literal["participants", "other"] = "other"
    text: Text | None = None
    turn: Id | None = None


class Answer(Event):
    """The user's answer to a choice."""

    type: Literal["answer"] = "answer"
    choice: EventId
    text: Text | None = None
    declined: bool = False


class Collection(Event):
    """A resolution artifact was created."""

    type: Literal["collection"] = "collection"
    actor: ActorId
    name: Text | None = None


class Roster(Event):
    """Who must submit a draft, and who may read each."""

    type: Literal["roster"] = "roster"
    authors: list[ActorId] | None
    size: Count | None = None
    """Their number, where their names are lost."""
    readers: dict[ActorId, list[ActorId]] | None = None


class Draft(Event):
    """A blind draft, at the moment when it was frozen."""

    type: Literal["draft"] = "draft"
    actor: ActorId
    text: Text
    readers: list[ActorId] = []
    """Besides the user and the author."""
    frozen: bool = True
    """False for a draft that was only saved."""
    replaces: EventId | None = None


class DraftEdit(Event):
    """A frozen draft came to hold another text."""

    type: Literal["draft-edit"] = "draft-edit"
    draft: EventId
    text: Text


class Withdrawal(Event):
    type: Literal["withdrawal"] = "withdrawal"
    draft: EventId


class Operation(Event):
    """The retry key under which a step was taken."""

    type: Literal["operation"] = "operation"
    actor: ActorId
    key: Text
    root: Id
    """The id of the thread's first message."""


class ManifestEntry(Model):
    draft: EventId
    digest: Text | None = None
    """The hex SHA-256 of the draft. It is a text, since it would confirm a guess."""
    considered: bool = True


class Version(Event):
    """A published version of the resolution."""

    type: Literal["version"] = "version"
    actor: ActorId
    number: Count
    text: Text
    note: Text | None = None
    signers: list[ActorId] | None = None
    """Who must sign. Null keeps the earlier set."""
    manifest: list[ManifestEntry] | None = None


class Signers(Event):
    """The set of required signers changed."""

    type: Literal["signers"] = "signers"
    signers: list[ActorId]


class Signature(Event):
    """A participant's approval of one version."""

    type: Literal["signature"] = "signature"
    actor: ActorId
    version: Count


class Objection(Event):
    """A participant answered a signing round with a concern."""

    type: Literal["objection"] = "objection"
    actor: ActorId
    version: Count
    message: EventId | None = None
    text: Text | None = None
    """Needed only if no message holds it."""


class Ask(Model):
    target: ActorId
    prompt: Text | None = None
    leading: bool = False
    """It asks for confirmation of a review and not for faults."""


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


class Approval(Event):
    """The user allowed or refused a request."""

    type: Literal["approval"] = "approval"
    request: EventId
    granted: bool = True


class Attribution(Event):
    """A requester reports what somebody else did."""

    type: Literal["attribution"] = "attribution"
    actor: ActorId
    about: ActorId
    what: Literal["answered", "signed", "allowed"]
    message: EventId | None = None


class Departure(Event):
    """A participant left the chat."""

    type: Literal["departure"] = "departure"
    actor: ActorId
