"""Counts a ballot again from the seats' own votes."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from accord_archive.model.events.council import Ballot, Exclusion, Tally, Vote

FAULTS = {
    "eliminated": "a vote for an eliminated option",
    "invented": "a vote for an option that is not on the locked ballot",
    "brand": "a vote for the seat's own brand",
    "no-context": "a plea of insufficient context",
}


def count(votes: Iterable[Vote]) -> Counter[str]:
    return Counter(vote.option for vote in votes if vote.option)


@dataclass(eq=False)
class Recount:
    ballot: Ballot
    item: str
    eliminated: frozenset[str]
    votes: list[Vote] = field(default_factory=list)
    """All that were cast, by anyone."""
    tallies: list[Tally] = field(default_factory=list)
    exclusions: list[Exclusion] = field(default_factory=list)
    valid: list[Vote] = field(default_factory=list)
    invalid: list[tuple[Vote, str]] = field(default_factory=list)
    ineligible: list[Vote] = field(default_factory=list)
    """From somebody without a vote, or overtaken by the same seat's later one."""
    unreadable: list[Vote] = field(default_factory=list)
    successor: "Recount | None" = None
    """The next ballot on the same item."""
    inferred: bool = False
    """The ballot, a vote on it or an elimination before it is only inferred from prose."""

    def sort_votes(self, seats: Collection[str] | None, earlier: "Recount | None") -> None:
        last = {vote.actor: vote for vote in self.votes}
        for vote in self.votes:
            if last[vote.actor] is not vote or (seats is not None and vote.actor not in seats):
                self.ineligible.append(vote)
            elif fault := self._fault(vote):
                self.invalid.append((vote, fault))
            else:
                (self.valid if vote.option or vote.abstains else self.unreadable).append(vote)
        # "Rerun only the affected ballot" is also taken to mean that only the seats that drifted vote again.
        if (
            earlier
            and last
            and self.ballot.kind == "rerun"
            and last.keys() <= {vote.actor for vote, _ in earlier.invalid}
        ):
            self.valid[:0] = earlier.valid

    def _fault(self, vote: Vote) -> str | None:
        if vote.fault or vote.option is None:
            return vote.fault
        if vote.option in self.eliminated and vote.option not in (self.ballot.options or ()):
            return "eliminated"
        return (
            "invented" if self.ballot.options is not None and vote.option not in self.ballot.options else None
        )

    @property
    def counts(self) -> Counter[str]:
        return count(self.valid)

    @property
    def voters(self) -> set[str]:
        return {vote.actor for vote in (*self.valid, *self.unreadable, *(vote for vote, _ in self.invalid))}

    @property
    def leaders(self) -> list[str]:
        counts = self.counts
        return [option for option, votes in counts.items() if votes == max(counts.values())]

    @property
    def winner(self) -> str | None:
        return self.leaders[0] if len(self.leaders) == 1 else None

    @property
    def exact(self) -> bool:
        """Every vote is there, and names one option."""
        return bool(self.votes) and not self.unreadable and not any(vote.alternative for vote in self.valid)

    @property
    def decisive(self) -> bool:
        """The leaders are the same however the unclear votes are read."""
        return self.exact or self.leads_by_more_than(len(self.unreadable))

    def leads_by_more_than(self, margin: int) -> bool:
        if self.winner is None:
            return False
        sure = sum(vote.option == self.winner and not vote.alternative for vote in self.valid)
        rivals = Counter(
            choice
            for vote in self.valid
            for choice in (vote.option, vote.alternative)
            if choice not in (None, self.winner)
        )
        return sure > max(rivals.values(), default=0) + margin

    def agrees_with(self, tally: Tally, also: Iterable[Vote] = ()) -> bool:
        """Whether `tally` is the count of the valid votes, and of `also`. It may leave options out."""
        extra = list(also)
        counts = self.counts + count(extra)
        if not self._has_details_of(tally, extra):
            return False
        if tally.counts is not None:
            unnamed = sum(vote.option is None for vote in extra)
            differences = [stated - counts[option] for option, stated in tally.counts.items()]
            return min(differences, default=0) >= 0 and sum(differences) == unnamed
        stated = sorted(filter(None, tally.ranks or ()), reverse=True)
        ranks = [*counts.values(), *(1 for vote in extra if vote.option is None)]
        abstentions = sum(vote.abstains for vote in self.valid)
        readings = (sorted(filter(None, numbers), reverse=True) for numbers in (ranks, [*ranks, abstentions]))
        return any(
            stated == reading or (len(tally.ranks or ()) == 1 and stated == reading[:1])
            for reading in readings
        )

    def _has_details_of(self, tally: Tally, extra: list[Vote]) -> bool:
        chosen = {vote.actor: vote.option for vote in self.valid}
        return tally.abstentions in (None, sum(vote.abstains for vote in self.valid)) and all(
            chosen.get(actor) == option or any(vote.actor == actor for vote in extra)
            for option, actors in (tally.voters or {}).items()
            for actor in actors
        )


def stated_total(tally: Tally) -> int:
    return sum(tally.counts.values() if tally.counts is not None else tally.ranks or ())


def in_figures(counts: dict[str, int]) -> str:
    return (
        ", ".join(f"{option} {votes}" for option, votes in sorted(counts.items(), key=lambda pair: -pair[1]))
        or "no votes"
    )
