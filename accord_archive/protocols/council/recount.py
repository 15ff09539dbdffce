"""Counts a ballot again from the seats' own votes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from accord_archive.model.events.voting import Ballot, Tally, Vote
from accord_archive.model.stances import is_abstention
from accord_archive.protocols.council.events import Exclusion
from accord_archive.rules.counting import count, is_count_of

FAULTS = {
    "eliminated": "a vote for an eliminated option",
    "invented": "a vote for an option that is not on the locked ballot",
    "brand": "a vote for the seat's own brand",
    "no-context": "a plea of insufficient context",
}


@dataclass(eq=False)
class Recount:
    ballot: Ballot
    item: str
    eliminated: frozenset[str]
    seats: list[str] | None = None
    """Those that had a vote at the time."""
    votes: list[Vote] = field(default_factory=list)
    """All that were cast, by anyone."""
    tallies: list[Tally] = field(default_factory=list)
    exclusions: list[Exclusion] = field(default_factory=list)
    valid: list[Vote] = field(default_factory=list)
    invalid: list[tuple[Vote, str]] = field(default_factory=list)
    ineligible: list[Vote] = field(default_factory=list)
    """From somebody without a vote, made up, or overtaken by the same seat's later one."""
    unreadable: list[Vote] = field(default_factory=list)
    successor: "Recount | None" = None
    """The next ballot on the same item."""
    inferred: bool = False
    """The ballot, a vote on it or an elimination before it is only inferred from prose."""

    def sort_votes(self, earlier: "Recount | None") -> None:
        last, seats = {vote.actor: vote for vote in self.votes if not vote.made_up}, self.seats
        for vote in self.votes:
            if last.get(vote.actor) is not vote or (seats is not None and vote.actor not in seats):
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
        stated = tally.counts or {}
        if abstaining := [key for key in stated if is_abstention(key) and key not in self.counts]:
            counts = {key: number for key, number in stated.items() if key not in abstaining}
            tally = tally.model_copy(
                update={"counts": counts, "abstentions": sum(map(stated.__getitem__, abstaining))}
            )
        return is_count_of(tally, self.valid, list(also))
