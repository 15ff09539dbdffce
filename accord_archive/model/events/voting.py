"""Events of a group that votes. Where `item` or `ballot` is left out, the latest one is meant."""

from typing import Literal

from accord_archive.model.base import ActorId, Citation, Count, EventId, Id, Text
from accord_archive.model.charter import Charter
from accord_archive.model.events.common import DocumentKind, Event, Judgement, Mark, Passages, Signable
from accord_archive.text.display import names

Quorum = Count | Literal["all"]
Stage = Literal["proposal", "critique", "narrowing", "expansion", "stress-test", "locking", "vote"]
Fault = Literal["invented", "brand", "no-context"]
BallotKind = Literal["vote", "rerun", "runoff"]


class Convening(Event):
    """The members were named."""

    type: Literal["convening"] = "convening"
    seats: list[ActorId]
    """The members who vote."""
    advisers: list[ActorId] = []
    high_stakes: bool = False
    converged_early: bool = False
    quorum: Quorum | None = None
    outputs: list[DocumentKind] = []
    """The documents promised at the start."""
    threshold: Text | None = None
    """What the record says it takes to carry a vote."""

    def in_words(self) -> str:
        return f"The voting members are {names(self.seats)}" + (
            f"; {names(self.advisers)} may only propose" if self.advisers else ""
        )


class StatedCharter(Event):
    """The place where a run's documents state its rules. The run is held to the header's charter."""

    type: Literal["charter"] = "charter"
    terms: Charter
    cite: list[Citation]

    def in_words(self) -> str:
        return f"The record states its rules: {names(self.terms.terms)}"


class Round(Event):
    """A round of the debate began."""

    type: Literal["round"] = "round"
    round: Count
    stage: Stage | None = None
    present: Count | None = None
    """How many members took part, according to the facilitator."""

    def in_words(self) -> str:
        return f"Round {self.round} began"

    def heading(self) -> str:
        return f"Round {self.round}" + (f": {self.stage.replace('-', ' ')}" if self.stage else "")


class Ballot(Event):
    """A vote on one item was opened."""

    type: Literal["ballot"] = "ballot"
    item: Id | None = None
    round: Count | None = None
    kind: BallotKind = "vote"
    options: list[Id] | None = None
    """The ids of the options, if the ballot is locked to them."""
    void: bool = False
    """True if the record declares that the ballot decides nothing."""

    def in_words(self) -> str:
        return (
            f"A {'ballot' if self.kind == 'vote' else self.kind} was opened"
            + (f" on item {self.item}" if self.item else "")
            + (", and declared void" if self.void else "")
        )


class Vote(Judgement, Signable):
    """One member's answer on a ballot. With no option, ranking, fault or abstention it is unreadable."""

    type: Literal["vote"] = "vote"
    actor: ActorId
    ballot: EventId | None = None
    option: Id | Literal[""] | None = None
    """The id of the chosen option. An empty string counts as no answer."""
    alternative: Id | None = None
    """A second choice, given in the same vote."""
    fault: Fault | None = None
    abstains: bool = False
    write_in: Text | None = None
    """What the member chose, if that was not on the ballot."""
    text: Text | None = None
    version: Count | None = None
    """The version that the vote is on. By default, the latest."""
    made_up: bool = False
    """True if a tool or a facilitator entered the vote on the actor's behalf."""
    ranking: list[Id] | None = None
    """All the options, best first. The first is the vote's choice."""
    failed: bool = False
    """True if the vote is not a real answer, as when the reviewer never ran."""

    @property
    def choice(self) -> str | None:
        return self.option or next(iter(self.ranking or ()), None)

    @property
    def is_unreadable(self) -> bool:
        return not (self.choice or self.fault or self.abstains)

    def in_words(self) -> str:
        if self.made_up:
            return f"gave no vote; {self.option or 'an abstention'} was entered in its name"
        if self.failed or self.ranking:
            return "gave no answer" if self.failed else f"ranked {', '.join(self.ranking or ())}"
        choice = (
            f"voted for {self.option}" if self.option else "abstained" if self.abstains else "named no option"
        )
        choice += f", with {self.alternative} as a second choice" if self.alternative else ""
        return choice if self.version is None else f"{choice}, on version {self.version}"

    def mark(self) -> Mark | None:
        return None if self.made_up else "agreed"


class Tally(Event):
    """A count as the facilitator states it."""

    type: Literal["tally"] = "tally"
    ballot: EventId | None = None
    """The ballot that was counted. By default, the item's latest."""
    item: Id | None = None
    counts: dict[Id, Count] | None = None
    ranks: list[Count] | None = None
    """A bare count such as 4-2-1, largest first."""
    abstentions: Count | None = None
    voters: dict[Id, list[ActorId]] | None = None
    """The voters that the tally names for each option."""

    def in_words(self) -> str:
        if self.voters and self.counts is None and self.ranks is None:
            return (
                f"The votes of {names(actor for own in self.voters.values() for actor in own)} were counted"
            )
        counts = ", ".join(f"{votes} for {option}" for option, votes in (self.counts or {}).items())
        figures = counts or "-".join(map(str, self.ranks or ())) or "no votes"
        abstaining = f", with {self.abstentions} abstaining" if self.abstentions else ""
        return f"The count was stated as {figures}{abstaining}"


class Resolution(Event):
    """What was decided on one item."""

    type: Literal["resolution"] = "resolution"
    item: Id | None = None
    option: Id | None = None
    by: Literal["vote", "facilitator", "user"] = "vote"
    text: Text | None = None
    conditions: list[Text] = []
    version: Count | None = None
    """The version that it adopts. By default, the latest."""
    actor: ActorId | None = None
    """The actor who decided, if the vote did not."""
    reason: Text | None = None
    """The reason that the deciding actor gave."""

    def in_words(self) -> str:
        option = f": {self.option}" if self.option else ""
        if self.actor:
            return f"decided{option}"
        return f"Resolved{option}" + (f", by the {self.by}" if self.by != "vote" else "")

    def passages(self) -> Passages:
        yield from super().passages()
        yield from (("Condition", f"conditions.{n}", text) for n, text in enumerate(self.conditions))


class Consensus(Event):
    """A vote is called unanimous, or a consensus."""

    type: Literal["consensus"] = "consensus"
    word: Literal["unanimous", "consensus"]
    item: Id | None = None
    dissent_stated: bool = False

    def in_words(self) -> str:
        return f"The vote was called {'unanimous' if self.word == 'unanimous' else 'a consensus'}"


class Elimination(Event):
    """An option was dropped, so that later votes may not name it."""

    type: Literal["elimination"] = "elimination"
    option: Id
    item: Id | None = None

    def in_words(self) -> str:
        return f"Option {self.option} was eliminated"


class Exclusion(Event):
    """The archive notes that a vote is invalid."""

    type: Literal["exclusion"] = "exclusion"
    actor: ActorId
    ballot: EventId | None = None
    text: Text | None = None

    def in_words(self) -> str:
        return "had a vote noted as invalid"
