"""A board: its members, its ballots, and what it claims to have decided."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from accord_archive.model.charter import Charter
from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Item, Message, Topic, Unread
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import (
    Ballot,
    Convening,
    Resolution,
    Round,
    StatedCharter,
    Tally,
    Vote,
)
from accord_archive.model.run import Run
from accord_archive.model.stances import Stance, stance_of
from accord_archive.protocols.board.count import Count
from accord_archive.signatures.judging import uncounted

COUNT: tuple[Topic, ...] = ("vote", "seats", "options")
"""Unread text about any of these could change a count."""

Said = Literal["approved", "rejected", "resolved", "unresolved", "unknown"]

_CLAIMS: dict[str, Said] = {"approved": "approved", "rejected": "rejected", "resolved": "unknown"}


@dataclass(eq=False)
class Decision:
    """What a resolution or a claim says of one item, and the ballot that has to bear it out."""

    event: Resolution | Claim
    item: str
    said: Said
    option: str | None
    count: Count | None
    is_plain: bool = True
    """False where a claim about several items may not be meant for this one."""

    @property
    def adopts(self) -> bool:
        return self.said in ("approved", "resolved")

    @property
    def by_user(self) -> bool:
        return isinstance(self.event, Resolution) and self.event.by == "user"

    @property
    def is_outvoted(self) -> bool:
        """It approves one thing, where more approved what may be another."""
        rivals = self.count.rivals if self.count and self.adopts else Counter()
        return 0 < rivals[self.option or ""] < max(rivals.values(), default=0)

    def supports(self, vote: Vote) -> bool:
        """Whether a vote is for the motion, or for the option that is said to have won."""
        if self.said == "resolved" and not (self.count and self.count.has_stances):
            return vote.option == self.option
        return bool(self.count and self.count.is_in_favour(vote))


def read_labels(run: Run) -> None:
    for option in (each for item in run.of(Item) for each in item.options):
        if option.stance is None and not stance_of(option.id) and isinstance(option.label, str):
            option.stance = stance_of(option.label)
    spelling: dict[str, str] = {}
    for event in run.steps:
        if isinstance(event, Ballot):
            spelling = {each.casefold(): each for each in event.options or () if not stance_of(each)}
        elif isinstance(event, Vote) and event.option and not event.signed and len(spelling) > 1:
            event.option = spelling.get(event.option.casefold(), event.option)


class Board:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.charter = run.header.charter or Charter()
        self.is_imposed = run.header.charter_from is not None
        """Its charter is from the settings, so its own word on its rules counts for nothing."""
        self.counts: list[Count] = []
        self.by_item: dict[str, list[Count]] = {}
        self.stances: dict[str, dict[str, Stance]] = {}
        self.resolutions: dict[str, Resolution] = {}
        self.loose_tallies: list[Tally] = []
        """Those with no ballot in the log."""
        self.turns: list[tuple[Message, int | None]] = []
        """Each with its round."""
        self._item = "1"
        self._round: int | None = None
        self._open: Count | None = None
        self._offered: dict[str, set[str]] = {}
        self._by_id: dict[str, Count] = {}
        self._failed: dict[str, tuple[Message, int | None]] = {}
        for event in run.steps:
            self._replay(event)
        void = uncounted(run)
        for item, counts in self.by_item.items():
            for earlier, count in zip([None, *counts], counts, strict=False):
                count.members, count.stances = self._members(count), self.stances.get(item, {})
                count.offered = self._offered.get(item, ())
                count.sort_votes(earlier, void)

    def _replay(self, event: Event) -> None:
        if isinstance(event, Item | Ballot | Resolution):
            self._item = event.item or self._item
        if self._open and self._ends(self._open, event):
            self._open = None
        if isinstance(event, Item):
            given = {option.id: option.stance for option in event.options if option.stance}
            self.stances.setdefault(event.item, {}).update(given)
            self._offered.setdefault(event.item, set()).update(option.id for option in event.options)
        elif isinstance(event, Round):
            self._round = event.round
        elif isinstance(event, Message):
            self._take_turn(event)
        elif isinstance(event, Ballot):
            self._by_id[event.id] = self._start(event, self._round if event.round is None else event.round)
        elif isinstance(event, Vote):
            self._take_vote(event)
        elif isinstance(event, Tally):
            counts = self.by_item.get(event.item, []) if event.item else self.counts
            count = self._by_id.get(event.ballot) if event.ballot else next(reversed(counts), None)
            (count.tallies if count else self.loose_tallies).append(event)
        elif isinstance(event, Resolution):
            self.resolutions[self._item] = event

    def _ends(self, count: Count, event: Event) -> bool:
        """Whether a vote that names no ballot, after `event`, starts a new one."""
        if isinstance(event, Item):
            return bool(count.cast) and event.item != count.item
        if isinstance(event, Round):
            return bool(count.cast) and event.round != count.round
        return isinstance(event, Resolution | Version) and not isinstance(count.opened, Ballot)

    def _start(self, opened: Ballot | Vote, number: int | None) -> Count:
        self._open = Count(opened, self._item, number)
        self.counts.append(self._open)
        self.by_item.setdefault(self._item, []).append(self._open)
        return self._open

    def _take_turn(self, turn: Message) -> None:
        self.turns.append((turn, self._round if turn.round is None else turn.round))
        if turn.failed and not turn.awaited:
            self._failed[turn.actor] = self.turns[-1]
        else:
            self._failed.pop(turn.actor, None)

    def _take_vote(self, vote: Vote) -> None:
        count = self._by_id.get(vote.ballot or "") or self._open or self._start(vote, self._round)
        count.cast.append(vote)
        turn, number = self._failed.pop(vote.actor, (None, None))
        if turn and number == count.round and vote.text is None and not vote.cite:
            count.after_failure[vote.id] = turn

    def convening_of(self, count: Count | None) -> Convening | None:
        convenings = self.run.of(Convening)
        latest = self.run.latest(convenings, count.cast[-1] if count and count.cast else None)
        return latest or self.run.first(Convening)

    def _members(self, count: Count) -> list[str]:
        if self.charter.members:
            return self.charter.members
        if convening := self.convening_of(count):
            return list(dict.fromkeys(convening.seats))
        # Nothing names them, so they are those who were heard on this item, or whose call failed.
        own = self.by_item[count.item]
        asked = [vote.actor for each in own for vote in each.cast]
        asked += [actor for each in own for actor in self.absent(each) if actor in self._participants]
        without_a_vote = self.run.actors("adviser")
        return [actor for actor in dict.fromkeys(asked) if actor not in without_a_vote]

    @cached_property
    def _participants(self) -> list[str]:
        return self.run.actors("participant")

    def absent(self, count: Count) -> dict[str, Message]:
        """Those of whom the record says that they gave no answer, and who were not heard again before it."""
        position, found = self.run.position, {}
        for turn, number in (each for each in self.turns if each[0].failed):
            heard = (each for each in self._answers.get(turn.actor, ()) if position(turn) < position(each))
            is_back = any(position(each) < position(count.opened) for each in heard)
            if (count.round in (None, number) or number is None) and not is_back:
                found[turn.actor] = turn
        return found

    @cached_property
    def _answers(self) -> dict[str, list[Vote | Message]]:
        answers: dict[str, list[Vote | Message]] = {}
        for event in self.run.steps:
            if (isinstance(event, Vote) and not event.made_up) or (
                isinstance(event, Message) and not event.failed
            ):
                answers.setdefault(event.actor, []).append(event)
        return answers

    def unseated(self, count: Count) -> list[str]:
        """Participants who never voted, where nothing says whether they are members."""
        if self.charter.members or self.run.of(Convening) or self.run.header.reading:
            return []
        voters = {vote.actor for vote in self.run.of(Vote)}.union(count.members)
        return [actor for actor in self._participants if actor not in voters]

    def quorum(self, count: Count) -> int | None:
        """None if no quorum is stated."""
        if self.charter.quorum or self.is_imposed:
            return self.charter.quorum_of(len(count.members))
        stated = convening.quorum if (convening := self.convening_of(count)) else None
        return len(count.members) if stated == "all" else stated

    def unread_rule(self, *topics: Topic, item: str | None = None) -> Unread | None:
        """Text that may set a rule of the board's own."""
        return None if self.is_imposed else self.run.unread(*topics, item=item)

    def is_inferred(self, count: Count) -> bool:
        """Whether some of what a count rests on is only inferred from prose."""
        items = (item for item in self.run.of(Item) if item.item == count.item)
        rules = () if self.is_imposed else self.run.of(StatedCharter)
        facts = (count.opened, *count.cast, *items, *rules, *self.run.of(Convening))
        return any(self.run.basis(fact) == "inferred" for fact in facts)

    def count_at(self, item: str, event: Event) -> Count | None:
        """The item's last ballot; or, in a log that keeps its order, the last one before `event`."""
        counts, run = self.by_item.get(item, []), self.run
        earlier = [c for c in counts if run.records("order") and run.position(c.opened) < run.position(event)]
        return next(reversed(earlier or counts), None)

    def _resolved(self, item: str, resolution: Resolution) -> Decision:
        count, option = self.count_at(item, resolution), resolution.option
        stance = (
            count.stance_of(option)
            if count
            else self.stances.get(item, {}).get(option or "") or stance_of(option or "")
        )
        is_choice = option and not (count.has_stances if count else self.stances.get(item))
        said: Said = "rejected" if stance == "against" else "approved" if stance else "unknown"
        return Decision(resolution, item, "resolved" if is_choice and not stance else said, option, count)

    @property
    def items(self) -> list[str]:
        """With those that nobody has voted on."""
        return list({**self.stances, **self.by_item, **self.resolutions}) or ["1"]

    def _claimed(self, claim: Claim, resolved: dict[str, Decision]) -> Iterator[Decision]:
        """What it adds to the resolutions. Of several items, one that failed bears out a failure."""
        said, items = _CLAIMS.get(claim.outcome, "unresolved"), self.items
        is_borne_out = said != "approved" and any(each.said == said for each in resolved.values())
        for item in items:
            own = resolved.get(item)
            repeats = own and (said in ("unknown", own.said) or (said, own.said) == ("approved", "resolved"))
            if not (own and (repeats or own.by_user or is_borne_out)):
                yield Decision(claim, item, said, None, self.count_at(item, claim), len(items) == 1)

    @cached_property
    def decisions(self) -> list[Decision]:
        resolved = {item: self._resolved(item, each) for item, each in self.resolutions.items()}
        claim = self.run.last(Claim)
        claimed = list(self._claimed(claim, resolved)) if claim and claim.outcome != "in-progress" else []
        explained = {decision.item for decision in claimed}
        return [*(d for d in resolved.values() if d.said != "unknown" or d.item not in explained), *claimed]

    @cached_property
    def decided(self) -> dict[str, Decision]:
        """By item: its resolution, or else the claim."""
        firsts = {decision.item: decision for decision in reversed(self.decisions)}
        return {item: firsts[item] for item in self.items if item in firsts}

    @cached_property
    def deciding(self) -> list[Decision]:
        """Those by which a vote is said to have settled something."""
        return [each for each in self.decided.values() if each.said != "unresolved" and not each.by_user]
