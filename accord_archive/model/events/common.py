"""Events that occur in more than one protocol."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from accord_archive.model.base import (
    ActorId,
    Basis,
    Citation,
    Count,
    EventId,
    Id,
    Model,
    Severity,
    Source,
    Text,
    Time,
)
from accord_archive.model.signing import Signed
from accord_archive.model.stances import Stance
from accord_archive.text.display import names

EVENT_TYPES: "dict[str, type[Event]]" = {}
"""The event classes imported so far, by their `type` name."""

Mark = Literal["said", "wrote", "agreed", "objected"]
Passages = Iterator[tuple[str, str, Text | None]]
"""The label, the field name and the text of each passage in a transcript."""

AS_WRITTEN = "As it was written"
"""The label of a raw text whose parts a transcript shows above it."""

_LABELS = {
    "title": "",
    "text": "",
    "prompt": "Prompt",
    "note": "Note",
    "reason": "Reason",
    "why": "In the reader's words",
    "motion": "Motion",
    "threshold": "Threshold",
    "write_in": "Write-in",
}


class Window(Model):
    """Bounds on a time that was not recorded exactly. An absent bound is open."""

    earliest: Time | None = None
    latest: Time | None = None


class Event(Model):
    type: str
    id: EventId = ""
    """The event's id. By default it is "e" and the event's number, from 1."""
    at: Time | None = None
    """When the event ended. A message counts as said at that time."""
    start: Time | None = None
    window: Window | None = None
    """Bounds on the event's time. If present, they decide its order instead of its line."""
    basis: Basis | None = None
    source: Source | None = None
    cite: list[Citation] | None = None

    is_document: ClassVar[bool] = False
    """True if the event's text is a whole file, or a whole section of one."""
    is_folded: ClassVar[bool] = False
    """True if a transcript shows the event's texts only on request."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if isinstance(name := cls.model_fields["type"].default, str):
            EVENT_TYPES[name] = cls

    def in_words(self) -> str:
        """Returns what a transcript says after the actor's name. It may name ids, but quotes no text."""
        raise NotImplementedError

    def passages(self) -> Passages:
        """Returns the texts that a transcript shows."""
        return ((label, field, self.__dict__.get(field)) for field, label in _LABELS.items())

    def heading(self) -> str | None:
        """Returns a heading if the event starts a part of the transcript."""
        return None

    def mark(self) -> Mark | None:
        """Returns the event's mark on a timeline, or None to leave it off."""
        return None


class Signable(Event):
    """A step that its actor can sign with a key of their own."""

    actor: ActorId
    signed: Signed | None = None


class Judgement(Event):
    """An answer that picks one of a few values, such as a vote."""

    @property
    def choice(self) -> str | None:
        raise NotImplementedError

    @property
    def is_unreadable(self) -> bool:
        return self.choice is None


class Message(Event):
    """Something said: a turn in a chat, a member's answer in a round, an evaluator's reply."""

    type: Literal["message"] = "message"
    actor: ActorId
    text: Text
    reply_to: EventId | None = None
    round: Count | None = None
    failed: bool = False
    """True if the turn ended in an error, so that the text is not an answer."""
    awaited: bool = False
    """True if the record says that this answer has yet to come."""
    version: Count | None = None
    """The version that the message is about. By default, the latest."""
    dismissed: bool = False
    """True if the message was a vote that was later dismissed."""

    def in_words(self) -> str:
        if self.dismissed:
            return "gave a review that was dismissed"
        if self.version is not None and not self.failed:
            return f"commented on version {self.version}"
        return "has yet to answer" if self.awaited else "failed to answer" if self.failed else ""

    def mark(self) -> Mark:
        return "objected" if self.failed else "said"


class Tool(Event):
    """A tool call. The rules know "read-artifact", "request-status" and "close"."""

    type: Literal["tool"] = "tool"
    actor: ActorId
    name: Id
    turn: Id | None = None
    """An id shared by everything that the actor did in one turn."""

    def in_words(self) -> str:
        return f"called {self.name}"


class Read(Event):
    """An actor saw a draft or a review."""

    type: Literal["read"] = "read"
    actor: ActorId
    of: EventId

    def in_words(self) -> str:
        return f"read {self.of}"


class Option(Model):
    id: Id
    label: Text | None = None
    description: Text | None = None
    aliases: list[Text] = []
    """Other words that the documents use for it."""
    stance: Stance | None = None
    """On a board, the side that a vote for it takes. "reserved" counts for, and is dissent."""
    author: ActorId | None = None
    """The actor who wrote the answer that this option stands for."""
    declared: bool = True
    """False if the option was never put to the vote, and is listed only because somebody chose it."""


class Item(Event):
    """A question to decide, with its options. Repeat it to add options."""

    type: Literal["item"] = "item"
    item: Id = "1"
    title: Text | None = None
    options: list[Option] = []
    motion: Text | None = None
    """The wording that was put to the vote."""
    reworded: bool = False
    """True if the motion differs from the item's last one. The program sets it, as texts can be erased."""

    def in_words(self) -> str:
        return f"Item {self.item}" + (
            f", with the options {names(option.id for option in self.options)}" if self.options else ""
        )


ReportPart = Literal["agreed", "blocking-issue", "objections", "decision-needed"]


class Claim(Event):
    """The facilitator's word on how a run ended."""

    type: Literal["claim"] = "claim"
    actor: ActorId | None = None
    outcome: Literal[
        "approved", "rejected", "not-reached", "blocked", "resolved", "unresolved", "in-progress"
    ]
    message: EventId | None = None
    names: list[ActorId] = []
    """The members who are said to approve, or to object."""
    parts: list[ReportPart] | None = None
    """What a report of "not reached" covers."""

    def in_words(self) -> str:
        return f"reported the outcome as {self.outcome}"


Ruled = Literal["accepted", "reframed", "rejected", "user", "deferred"]


class Disposition(Event):
    """What became of a concern or a finding."""

    type: Literal["disposition"] = "disposition"
    decision: Ruled | None
    """The ruling. With "user" the user settled it; with "deferred" it is parked for the user."""
    raised_by: ActorId | None = None
    finding: Id | None = None
    """The id of the review's finding, in a counsel."""
    round: Count | None = None
    version: Count | None = None
    """The version of the resolution or the proposal that shows it."""
    concern: Text | None = None
    reason: Text | None = None
    impact: Text | None = None

    def in_words(self) -> str:
        return (
            f"A concern{f' of {self.raised_by}' if self.raised_by else ''} was "
            f"{({'user': 'settled by the user', None: 'ruled on'}).get(self.decision, self.decision)}"
        )

    def passages(self) -> Passages:
        return (
            (field.capitalize(), field, getattr(self, field)) for field in ("concern", "reason", "impact")
        )


class Dissent(Event):
    """An objection as the run's own record keeps it."""

    type: Literal["dissent"] = "dissent"
    actor: ActorId | None = None
    item: Id | None = None
    text: Text
    reason: Text | None = None
    """Why the objection was overruled."""
    fate: Literal["accepted", "overruled", "withdrawn", "open"] | None = None
    """What the record says became of the objection."""

    def in_words(self) -> str:
        return ("dissented" if self.actor else "Dissent") + (f" ({self.fate})" if self.fate else "")


DocumentKind = Literal[
    "overview",
    "dossier",
    "ballot",
    "resolutions",
    "transcript",
    "dissent",
    "seat-note",
    "special-participant",
    "addendum",
    "retrospective",
    "other",
]


class Document(Event):
    """A file of the run, whole."""

    type: Literal["document"] = "document"
    kinds: list[DocumentKind] = ["other"]
    name: Text | None = None
    text: Text
    actor: ActorId | None = None
    """The actor that the document is attributed to."""
    written_by: ActorId | None = None
    """The actor who really wrote the document."""
    item: Id | None = None
    """The item whose resolution an addendum follows."""

    is_document: ClassVar[bool] = True

    def in_words(self) -> str:
        return names(kind.replace("-", " ") for kind in self.kinds).capitalize() + (
            f", following item {self.item}" if self.item else ""
        )


class Account(Event):
    """What a document says that an actor gave, beside what the runtime's log has."""

    type: Literal["account"] = "account"
    actor: ActorId
    subject: Literal["vote", "review", "note", "answer"]
    of: EventId | None
    """The log's own event, or null if the log shows that there was none."""
    value: Id | None = None
    """The option or the verdict that the document reports."""
    text: Text | None = None

    def in_words(self) -> str:
        return f"is credited by a document with this {self.subject}{f': {self.value}' if self.value else ''}"


class Correction(Event):
    """A slip is put right. The next event takes its place if it has the same id; otherwise none does."""

    type: Literal["correction"] = "correction"
    of: EventId
    reason: Text

    def in_words(self) -> str:
        return f"The facilitator corrected {self.of}"


class Cut(Event):
    """A sign that part of the source is missing."""

    type: Literal["cut"] = "cut"
    sign: Literal["torn-line", "damaged-line", "sequence-gap", "missing-child"]

    def in_words(self) -> str:
        return f"Part of the source is missing ({self.sign.replace('-', ' ')})"


Topic = Literal[
    "answer",
    "blindness",
    "limits",
    "claim",
    "consensus",
    "dispositions",
    "dissent",
    "document",
    "dossier",
    "elimination",
    "exclusion",
    "findings",
    "options",
    "proposal",
    "quorum",
    "threshold",
    "record",
    "resolution",
    "result",
    "round",
    "seats",
    "tally",
    "verdict",
    "version",
    "vote",
]


class Unread(Event):
    """Something that the reader saw but could not read with confidence."""

    type: Literal["unread"] = "unread"
    about: Topic
    hint: Id
    """A hint at what would settle the doubt. It quotes nothing from the source."""
    only_item: Id | None = None
    """The only item that the unread text can be about."""
    only_actors: list[ActorId] | None = None
    """The only actors whose answer the unread text can be."""

    def in_words(self) -> str:
        return f"Not read: {self.hint}"


class Aside(Event):
    """A passage that looks like a fact, but that the reader says is not one."""

    type: Literal["aside"] = "aside"
    why: Text

    def in_words(self) -> str:
        return "The reader set a passage aside"


class Breach(Event):
    """A finding carried along from a text that this log withholds."""

    type: Literal["breach"] = "breach"
    rule: Id
    message: str
    severity: Severity
    of: EventId | None = None

    def in_words(self) -> str:
        return f"A finding carried over from a withheld text: {self.message}"
