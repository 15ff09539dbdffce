"""An accord's own events."""

from typing import Literal

from accord_archive.model.base import ActorId, Count, EventId, Id, Text
from accord_archive.model.events.common import Event
from accord_archive.text.display import names


class Selection(Event):
    """The user named or approved the participants."""

    type: Literal["selection"] = "selection"
    participants: list[ActorId] | None
    """The members that the user chose, or null if it is unclear who was meant."""

    def in_words(self) -> str:
        return (
            f"The user chose {names(self.participants)}"
            if self.participants is not None
            else "The user spoke of the participants"
        )


class Choice(Event):
    """A question put to the user."""

    type: Literal["choice"] = "choice"
    actor: ActorId
    about: Literal["participants", "other"] = "other"
    text: Text | None = None
    turn: Id | None = None

    def in_words(self) -> str:
        return "put a choice to the user"


class Answer(Event):
    """The user's answer to a choice."""

    type: Literal["answer"] = "answer"
    choice: EventId
    text: Text | None = None
    declined: bool = False

    def in_words(self) -> str:
        return "The user declined to choose" if self.declined else "The user answered"


class Collection(Event):
    """A resolution artifact was created."""

    type: Literal["collection"] = "collection"
    actor: ActorId
    name: Text | None = None

    def in_words(self) -> str:
        return "opened the collection of drafts"


class Roster(Event):
    """Who must submit a draft, and who may read each."""

    type: Literal["roster"] = "roster"
    authors: list[ActorId] | None
    size: Count | None = None
    """The number of authors, where their names are lost."""
    readers: dict[ActorId, list[ActorId]] | None = None

    def in_words(self) -> str:
        required = (
            f"Drafts were required of {names(self.authors)}"
            if self.authors is not None
            else "A roster of authors was set"
        )
        readers = (f"{names(own)} may read {author}'s" for author, own in (self.readers or {}).items() if own)
        return "; ".join((required, *readers))


class Withdrawal(Event):
    """A draft was withdrawn."""

    type: Literal["withdrawal"] = "withdrawal"
    draft: EventId

    def in_words(self) -> str:
        return "A draft was withdrawn"


class Operation(Event):
    """The retry key under which a step was taken."""

    type: Literal["operation"] = "operation"
    actor: ActorId
    key: Text
    root: Id
    """The id of the thread's first message."""

    def in_words(self) -> str:
        return "took a step under a retry key"


class Signers(Event):
    """The set of required signers changed."""

    type: Literal["signers"] = "signers"
    signers: list[ActorId]

    def in_words(self) -> str:
        return f"The required signers became {names(self.signers)}"
