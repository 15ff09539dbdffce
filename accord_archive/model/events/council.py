"""Events of a council. Where `item` or `ballot` is left out, the latest one is meant."""

from typing import Literal

from accord_archive.model.base import ActorId, Count, EventId, Id, Text
from accord_archive.model.events.common import DocumentKind, Event

Quorum = Count | Literal["all"]
Stage = Literal["proposal", "critique", "narrowing", "expansion", "stress-test", "locking", "vote"]
DossierPart = Literal["purpose", "live", "eliminated", "questions", "fault-lines", "quorum"]
Fault = Literal["invented", "brand", "no-context"]
BallotKind = Literal["vote", "rerun", "runoff"]


class Convening(Event):
    """The seats were named."""

    type: Literal["convening"] = "convening"
    seats: list[ActorId]
    """Those that vote."""
    advisers: list[ActorId] = []
    high_stakes: bool = False
    converged_early: bool = False
    quorum: Quorum | None = None
    outputs: list[DocumentKind] = []
    """The documents promised at the start."""
    threshold: Text | None = None
    """What the record says it takes to carry a vote."""


class Round(Event):
    type: Literal["round"] = "round"
    round: Count
    stage: Stage | None = None
    present: Count | None = None
    """How many seats the facilitator says took part."""


class Dossier(Event):
    """What seats were given before a round."""

    type: Literal["dossier"] = "dossier"
    round: Count
    text: Text | None = None
    to: list[ActorId] | None = None
    """The seats that got this text. Null is all of them."""
    parts: list[DossierPart] | None = None
    quorum: Quorum | None = None


class Elimination(Event):
    type: Literal["elimination"] = "elimination"
    option: Id
    item: Id | None = None


class Ballot(Event):
    """A vote on one item was opened."""

    type: Literal["ballot"] = "ballot"
    item: Id | None = None
    round: Count | None = None
    kind: BallotKind = "vote"
    options: list[Id] | None = None
    """The exact ids, if the ballot is locked."""
    void: bool = False
    """The record declares that it decides nothing."""


class Vote(Event):
    """One seat's answer on a ballot. With no option, fault or abstention it is unreadable."""

    type: Literal["vote"] = "vote"
    actor: ActorId
    ballot: EventId | None = None
    option: Id | None = None
    alternative: Id | None = None
    """A second choice given in the same breath."""
    fault: Fault | None = None
    abstains: bool = False
    write_in: Text | None = None
    """What the seat named, if that was not on the ballot."""
    text: Text | None = None


class Tally(Event):
    """A count as the facilitator states it."""

    type: Literal["tally"] = "tally"
    ballot: EventId | None = None
    """Without it, this is the count of the item's latest ballot."""
    item: Id | None = None
    counts: dict[Id, Count] | None = None
    ranks: list[Count] | None = None
    """A bare count such as 4-2-1, largest first."""
    abstentions: Count | None = None
    voters: dict[Id, list[ActorId]] | None = None
    """Whom it names for each option."""


class Exclusion(Event):
    """The archive notes that a vote is invalid."""

    type: Literal["exclusion"] = "exclusion"
    actor: ActorId
    ballot: EventId | None = None
    text: Text | None = None


class Resolution(Event):
    type: Literal["resolution"] = "resolution"
    item: Id | None = None
    option: Id | None = None
    by: Literal["vote", "facilitator", "user"] = "vote"
    text: Text | None = None
    conditions: list[Text] = []


class Consensus(Event):
    """A vote is called unanimous, or a consensus."""

    type: Literal["consensus"] = "consensus"
    word: Literal["unanimous", "consensus"]
    item: Id | None = None
    dissent_stated: bool = False
