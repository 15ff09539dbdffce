"""Puts rounds, dossiers, eliminations and ballots in the order in which they happened."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accord_archive.sources.documents.citing import Fact
from accord_archive.sources.documents.voting import rounds
from accord_archive.sources.documents.voting.ballots import Ballot, Item
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.rounds import Placed
from accord_archive.sources.documents.voting.tallies import tallies
from accord_archive.sources.documents.voting.votes import Voting


class _When(NamedTuple):
    round: float = 0
    after_opening: bool = False
    document: int = 0
    offset: int = 0


class Timeline:
    def __init__(self, record: Proceedings, dossiers: Sequence[Placed], *, is_board: bool) -> None:
        self._record, self._dossiers, self._is_board = record, dossiers, is_board
        # Within a round, a document without ballots tells of what led up to them.
        voting = {ballot.place.document for ballot in record.ballots}
        self._order = {each: n if each in voting else -1 for n, each in enumerate(record.documents)}
        self._fallen: dict[Item, dict[str, Placed]] = {item: {} for item in record.items}
        for item, option, placed in () if is_board else rounds.eliminations(record):
            self._fallen[item][option] = placed
        self._votings = {each: Voting(record, each, self._fallen_before(each)) for each in record.ballots}
        self.valid = {ballot: voting.valid_counts for ballot, voting in self._votings.items()}
        """Each ballot's count without its invalid votes."""

    def _of_ballot(self, ballot: Ballot) -> _When:
        return _When(ballot.round or math.inf, True, self._order[ballot.place.document], ballot.place.start)

    def _when(self, placed: Placed) -> _When:
        document, kind = placed.place.document, placed.fact["type"]
        opens = kind in ("round", "dossier") or self._record.kinds[document] == "dossier"
        number = placed.round or (0 if opens or self._record.kinds[document] else math.inf)
        return _When(number, not opens, -1 if kind == "round" else self._order[document], placed.place.start)

    def _fallen_before(self, ballot: Ballot) -> set[str]:
        fallen = self._fallen[ballot.item].items()
        return {option for option, placed in fallen if self._when(placed) < self._of_ballot(ballot)}

    def facts(self) -> Iterator[Fact]:
        record = self._record
        counted: dict[Ballot, list[Fact]] = {ballot: [] for ballot in record.ballots}
        for ballot, tally in tallies(record, self.valid):
            counted[ballot].append(tally)
        placed = [
            *rounds.rounds(record, [each.place for each in self._dossiers], with_turns=not self._is_board)
        ]
        placed += [] if self._is_board else self._dossiers
        placed += (each for own in self._fallen.values() for each in own.values())
        steps, latest = [(self._when(each), [each.fact]) for each in placed], _When()
        for ballot, voting in self._votings.items():  # they keep their order, whatever their rounds
            latest = max(latest, self._of_ballot(ballot))
            steps.append((latest, [*voting.facts(is_board=self._is_board), *counted[ballot]]))
        return (each for _, facts in sorted(steps, key=lambda step: step[0]) for each in facts)
