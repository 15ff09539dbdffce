"""The first line of a run log."""

from typing import Annotated, Final, Literal

from pydantic import StringConstraints

from accord_archive.model.base import ActorId, Basis, Count, Id, Model, Text, Time
from accord_archive.model.charter import Charter
from accord_archive.model.signing import ActorKey

FORMAT: Final = "accord-run-log/3"
"""The format that is written. Each version only added keys, so earlier ones are read by the same code."""
FORMATS: Final = ("accord-run-log/1", "accord-run-log/2", FORMAT)
RECORDER: Final = "accord-archive record"
GITHUB: Final = "GitHub"

LINKS: Final = ("amends", "reverses", "answers", "reviews")
"""The header's fields that name earlier runs."""

ProtocolName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z-]{0,39}$")]
"""A protocol's name. The parser checks it against the registry, which the model cannot import."""

Role = Literal["user", "facilitator", "participant", "adviser", "evaluator", "other"]

Evidence = Literal[
    "order",
    "messages",
    "choices",
    "requests",
    "drafts",
    "readers",
    "signatures",
    "operations",
    "tools",
    "prompts",
    "reads",
    "vendors",
    "authors",
    "rounds",
    "dossiers",
    "ballots",
    "documents",
    "replies",
    "text",
]


class Actor(Model):
    id: ActorId
    role: Role = "participant"
    """The actor's role. A chair or an orchestrator is a facilitator; an adviser has no vote."""
    name: Text | None = None
    vendor: Id | None = None
    model: Id | None = None
    aliases: list[Text] = []
    """Other names that the documents use."""


class Reader(Model):
    """Who read the run from its documents."""

    by: Text | None = None
    checker: Count
    """The revision of the checker that accepted the reading."""
    built_in: bool = False
    """True if no reading was supplied: this program read the documents or, without `by`, nobody did."""
    outdated: bool = False
    """True if a document changed after it was read, though every quotation is still in it."""


class Header(Model):
    """The first line of a run log."""

    format: Literal["accord-run-log/1", "accord-run-log/2", "accord-run-log/3"]
    id: Id
    """The run's id, which stays the same whenever and wherever the run is read again."""
    protocol: ProtocolName
    title: Text
    actors: list[Actor]
    records: list[Evidence]
    """The kinds of evidence that this log keeps in full. Only then does absence prove anything."""
    basis: Basis = "declared"
    """How the events are known, unless an event gives its own basis."""
    question: Text | None = None
    date: Time | None = None
    """When the run took place, if its events have no times."""
    tool: Id | None = None
    """The tool that kept the original record."""
    predates: list[Literal["altitude"]] = []
    """Parts of the protocol that did not exist yet when the run took place."""
    amends: Id | None = None
    """An earlier run, or one item of it as RUN#ITEM. Several are separated by a comma and a space."""
    reverses: Id | None = None
    answers: Id | None = None
    """Objections in an earlier run, as RUN@ACTOR or RUN#ITEM@ACTOR."""
    reviews: Id | None = None
    """An earlier run, or one item of it, that this run looked at again."""
    reading: Reader | None = None
    charter: Charter | None = None
    """The rules that the run is held to."""
    rules_unknown: bool = False
    """True if the log does not give the group's rules, as on a pull request. No custom is assumed."""
    charter_from: Id | None = None
    """The charter's name, if it came from the settings. A source cannot set this."""
    actor_keys: list[ActorKey] | None = None
    """The actors' keys, from the list of signers that the run was checked with. A source cannot set this."""
    require_signatures: bool = False
    """True if the settings require signatures. A source cannot set this."""

    @property
    def must_be_signed(self) -> bool:
        return self.require_signatures or bool(self.charter and self.charter.signed)

    @property
    def has_given_reading(self) -> bool:
        """True if somebody supplied the reading, and this program did not write it."""
        return self.reading is not None and not self.reading.built_in
