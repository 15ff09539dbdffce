"""Blind drafts, the versions of a text, and approvals of them."""

from typing import Literal

from accord_archive.model.base import ActorId, Count, EventId, Model, Text
from accord_archive.model.events.common import Event, Mark, Signable
from accord_archive.model.signing import Signed
from accord_archive.text.display import names


class Draft(Signable):
    """A blind draft, at the moment when it was frozen."""

    type: Literal["draft"] = "draft"
    actor: ActorId
    text: Text
    readers: list[ActorId] = []
    """The actors who may read the draft, besides the user and its author."""
    frozen: bool = True
    """False for a draft that was only saved."""
    replaces: EventId | None = None

    def in_words(self) -> str:
        readers = f", which {names(self.readers)} could read" if self.readers else ""
        return ("froze a blind draft" if self.frozen else "saved a draft") + readers

    def mark(self) -> Mark:
        return "wrote"


class DraftEdit(Event):
    """A frozen draft came to hold another text."""

    type: Literal["draft-edit"] = "draft-edit"
    draft: EventId
    text: Text

    def in_words(self) -> str:
        return "A frozen draft was changed"


class Commitment(Signable):
    """An actor bound themselves to a draft or a vote, without showing it."""

    type: Literal["commitment"] = "commitment"
    to: Literal["draft", "vote"]
    signed: Signed
    ballot: EventId | None = None
    version: Count | None = None

    def in_words(self) -> str:
        return f"committed to a {self.to}, without showing it"

    def mark(self) -> Mark:
        return "wrote"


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
    """The members who must sign. Null keeps the earlier set."""
    manifest: list[ManifestEntry] | None = None

    def is_later_than(self, answer: Event) -> bool:
        """True if both have a time, and `answer` is older than this version.

        That can happen because GitHub moves a review to the commit that a rebase made.
        """
        return self.at is not None and answer.at is not None and answer.at < self.at

    def in_words(self) -> str:
        signers = f", to be signed by {names(self.signers)}" if self.signers else ""
        return f"published version {self.number}{signers}"

    def mark(self) -> Mark:
        return "wrote"


class Signature(Signable):
    """A participant's approval of one version."""

    type: Literal["signature"] = "signature"
    actor: ActorId
    version: Count

    def in_words(self) -> str:
        return f"approved version {self.version}"

    def mark(self) -> Mark:
        return "agreed"


class Objection(Signable):
    """A participant answered a signing round with a concern."""

    type: Literal["objection"] = "objection"
    actor: ActorId
    version: Count
    message: EventId | None = None
    text: Text | None = None
    """The objection's words. They are needed only if no message holds them."""

    def in_words(self) -> str:
        return f"objected to version {self.version}"

    def mark(self) -> Mark:
        return "objected"
