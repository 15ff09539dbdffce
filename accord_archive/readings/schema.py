"""A reading's file: a header, then a run log's events with quotations in place of sources and texts."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal

from pydantic import StringConstraints

from accord_archive.model.base import ActorId, Count, Id, Model
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.header import ProtocolName, Role
from accord_archive.protocols import protocol_named
from accord_archive.rules.protocol import ReadingForm

FORMAT: Final = "accord-reading/1"
REVISION = 4
"""The checker's revision. Raise it whenever a change can alter what the checker makes of a sealed run."""
OWN_WORDS = frozenset({"title", "label", "aliases", "name", "why", "by"})
"""The only texts that a reading writes itself."""
NOT_GIVEN = ("source", "basis", "at", "start", "window", "signed")
"""The event fields that a reading may not set."""


class Quotation(Model):
    path: Annotated[str, StringConstraints(min_length=1)]
    """The document's path from the run's folder. A lone file is cited by its name."""
    line: Count
    quote: Annotated[str, StringConstraints(pattern=r"\S")]
    """Text copied from that one line."""


class ReadActor(Model):
    id: ActorId
    name: str | None = None
    aliases: list[str] = []
    role: Role | None = None
    """The actor's role. By default, it is the role that the events imply."""
    model: Id | None = None


class ReadCharter(Charter):
    cite: list[Quotation] = []
    """Where the documents state the charter. By default, this is what the convening cites."""


class ReadingHeader(Model):
    """The first line of a reading."""

    format: Literal["accord-reading/1"]
    protocol: ProtocolName
    title: str
    by: str | None = None
    """Who read the documents."""
    draft: bool = False
    """True if nobody has accepted the reading yet, so that it only raises questions."""
    actors: list[ReadActor] = []
    charter: ReadCharter | None = None
    documents: dict[str, str] | None = None
    """The digest of each document as it was read."""


class RefusedError(AccordError):
    """A reading does not fit its documents. The error has one complaint for each place."""

    complaints: Sequence[AccordError] = ()

    @classmethod
    def of(cls, complaints: Sequence[AccordError]) -> "RefusedError":
        error = cls(complaints[0].cause, complaints[0].path, complaints[0].line)
        error.complaints = complaints
        return error


def form_of(protocol: str) -> ReadingForm:
    form = protocol_named(protocol).reading
    assert form is not None
    return form


def is_own_words(text_id: str) -> bool:
    return not OWN_WORDS.isdisjoint(text_id.split("."))
