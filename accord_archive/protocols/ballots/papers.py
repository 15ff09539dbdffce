"""Goes through a run once, and files each vote, tally and resolution under its item and its ballot."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, time
from heapq import merge
from itertools import islice

from accord_archive.model.charter import Charter
from accord_archive.model.events import Event
from accord_archive.model.events.common import Cut, Dissent, Item, Message, Option
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import (
    Ballot,
    Convening,
    Elimination,
    Exclusion,
    Resolution,
    Round,
    Tally,
    Vote,
)
from accord_archive.model.run import Run
from accord_archive.protocols.ballots.answers import has_failed, is_reworded

_ANY_ROUND = -1
_COSMETIC_FIELDS = frozenset({"text", "write_in", "source", "cite"})

QuorumRule = Callable[[int | None, Sequence[str]], int | None]
"""Returns the number of answers that a ballot needs, given its round and its members."""


@dataclass(eq=False)
class Question:
    """One item, with all that the run says about it."""

    id: str
    items: list[Item] = field(default_factory=list)
    options: dict[str, Option] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    """The id of each option that was offered or voted for, by its spelling in lower case."""
    rewordings: list[Item] = field(default_factory=list)
    papers: list["Paper"] = field(default_factory=list)
    resolutions: list[Resolution] = field(default_factory=list)

    def option_named(self, word: str) -> str:
        return word if word in self.options else self.spellings.get(word.casefold(), word)


@dataclass(eq=False)
class Paper:
    """All that was recorded on one ballot."""

    opened: Ballot | Vote
    """The event that opened the ballot. That is its first vote if the log has no `ballot` event."""
    question: Question
    round: int | None
    eliminated: dict[str, Elimination]
    convening: Convening | None
    """The latest convening before the ballot's last vote."""
    earlier: "Paper | None" = None
    later: "Paper | None" = None
    cast: list[Vote] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    exclusions: list[Exclusion] = field(default_factory=list)
    after_failure: dict[str, Message] = field(default_factory=dict)
    """The failed call that a vote follows, by the vote's id, if no successful call came between them."""
    tampered: set[str] = field(default_factory=set)
    """The members whose vote a correction changed or struck out, and who did not vote again."""
    early_voters: set[str] = field(default_factory=set)
    """The actors who voted just before the ballot was opened, and may have meant to vote on it."""
    valid_at_the_end: list[Vote] | None = None
    """A cache of the valid votes at the end of the run, so that a chain of reruns is counted once."""

    @property
    def ballot(self) -> Ballot:
        return self.opened if isinstance(self.opened, Ballot) else _PLAIN_BALLOT


_PLAIN_BALLOT = Ballot.model_construct()


def _is_only_a_date(moment: datetime) -> bool:
    return moment.astimezone(UTC).time() == time.min


def earlier_by_the_clock(first: Event, second: Event) -> bool | None:
    """True if `first` has an earlier time than `second`, and None if their times do not tell.

    A plain date stands for its whole day.
    """
    if first.at is None or second.at is None or first.at == second.at:
        return None
    sooner, later = sorted((first.at, second.at))
    return None if _is_only_a_date(sooner) and (later - sooner).days == 0 else first.at < second.at


class Papers:
    def __init__(
        self, run: Run, unsigned: Collection[int], *, has_motions: bool, quorum: QuorumRule | None = None
    ) -> None:
        """Files the run's votes. `unsigned` has the `id()` of each vote that lacks a good signature.

        Without `has_motions`, every ballot is a choice. `quorum` replaces the charter's and the convening's.
        """
        self.run, self.unsigned, self.has_motions, self.quorum_rule = run, unsigned, has_motions, quorum
        self.charter = run.header.charter or Charter()
        self.questions: dict[str, Question] = {}
        self.all: list[Paper] = []
        self.loose_tallies: list[Tally] = []
        """The tallies that have no ballot in the log."""
        self.dismissed: list[Message] = []
        self.turns: list[tuple[Message, int | None]] = []
        """Every message, with its round."""
        self.version_before: dict[int, Version] = {}
        """The latest version above each vote, resolution and claim, by the event's `id()`."""
        self.versions = {version.number: version for version in run.of(Version)}
        self.may_lack_votes = not run.records("ballots") and bool(run.of(Cut) or run.header.reading)
        """True if the log shows that votes may be missing.

        Leaving "ballots" out of the header is not enough.
        """
        self.voters = {vote.actor for vote in run.of(Vote)}
        self._dissent: dict[tuple[str | None, str | None], list[Dissent]] = {}
        for dissent in run.of(Dissent):
            self._dissent.setdefault((dissent.actor, dissent.item), []).append(dissent)
        self._item: str | None = None
        self._round: int | None = None
        self._round_began = -1
        self._convening = run.first(Convening)
        self._open: Paper | None = None
        self._by_ballot: dict[str, Paper] = {}
        self._eliminated: dict[str | None, dict[str, Elimination]] = {}
        self._offering: dict[str, set[str]] = {}
        self._unanswered: dict[str, tuple[Message, int | None]] = {}
        self._failures: dict[str, dict[int | None, list[Message]]] = {}
        self._heard_at: dict[str, list[int]] = {}
        self._replay()
        self.voted = {item: each for item, each in self.questions.items() if each.papers}
        """The items that have a ballot."""

    def _replay(self) -> None:
        run, version = self.run, None
        for item in run.of(Item):
            for option in item.options:
                self._offering.setdefault(option.id, set()).add(item.item)
        slips = [
            each
            for each in run.slips
            if isinstance(each.old, Vote) and not (each.new and _COSMETIC_FIELDS.issuperset(each.changed))
        ]
        replaced = {id(each.old) for each in slips}
        touched = replaced | {id(each.new) for each in slips}
        steps = sorted([*run.steps, *(each.old for each in slips)], key=run.position) if slips else run.steps
        for event in steps:
            version = event if isinstance(event, Version) else version
            if version:
                self.version_before[id(event)] = version
            if not isinstance(event, Vote):
                self._take(event)
                continue
            paper = self._paper_for(event)
            (paper.tampered.add if id(event) in touched else paper.tampered.discard)(event.actor)
            if id(event) not in replaced:
                self._take_vote(paper, event)

    def _question(self) -> Question:
        item = self._item or "1"
        if item not in self.questions:
            self.questions[item] = Question(item)
        return self.questions[item]

    def _take(self, event: Event) -> None:
        if isinstance(event, Item | Ballot | Resolution):
            self._item = event.item or self._item or "1"
        if isinstance(event, Message):
            self._take_turn(event)
        elif isinstance(event, Item):
            self._take_item(event)
        elif isinstance(event, Round):
            self._round, self._round_began = event.round, self.run.position(event)
        elif isinstance(event, Convening):
            self._convening = event
        elif isinstance(event, Elimination):
            offering = self._offering.get(event.option, ())
            item = event.item or (min(offering) if len(offering) == 1 else self._item)
            self._eliminated.setdefault(item, {})[event.option] = event  # None stands for every item
        elif isinstance(event, Ballot):
            paper = self._by_ballot[event.id] = self._start(event)
            paper.question.spellings |= {each.casefold(): each for each in event.options or ()}
        elif isinstance(event, Resolution):
            self._question().resolutions.append(event)
        elif isinstance(event, Tally):
            (own.tallies if (own := self._paper_named_by(event)) else self.loose_tallies).append(event)
        elif isinstance(event, Exclusion) and (own := self._paper_named_by(event)):
            own.exclusions.append(event)

    def _take_item(self, item: Item) -> None:
        question = self._question()
        if is_reworded(item, question.items):
            question.rewordings.append(item)
        question.items.append(item)
        for option in item.options:
            known = question.options.get(option.id)
            question.options[option.id] = known if known and not option.stance else option
            question.spellings[option.id.casefold()] = option.id

    def _take_turn(self, turn: Message) -> None:
        if turn.dismissed:
            self.dismissed.append(turn)
        self.turns.append((turn, self._round if turn.round is None else turn.round))
        self._unanswered.pop(turn.actor, None)
        if not has_failed(turn, self.charter):
            self._heard_at.setdefault(turn.actor, []).append(self.run.position(turn))
            return
        for number in (self.turns[-1][1], _ANY_ROUND):
            self._failures.setdefault(turn.actor, {}).setdefault(number, []).append(turn)
        if not turn.awaited:
            self._unanswered[turn.actor] = self.turns[-1]

    def _start(self, opened: Ballot | Vote) -> Paper:
        question = self._question()
        number = opened.round if isinstance(opened, Ballot) and opened.round is not None else self._round
        eliminated = self._eliminated.get(None, {}) | self._eliminated.get(question.id, {})
        self._open = paper = Paper(opened, question, number, eliminated, self._convening)
        if question.papers:
            paper.earlier, question.papers[-1].later = question.papers[-1], paper
            paper.tampered = set(paper.earlier.tampered if paper.ballot.kind == "rerun" else ())
        if (
            (early := paper.earlier)
            and isinstance(early.opened, Vote)
            and early.round == number
            and not early.tallies
        ):
            is_one_wording = self.version_before.get(id(early.opened)) is self.version_before.get(id(opened))
            paper.early_voters = {vote.actor for vote in early.cast if is_one_wording}
        question.papers.append(paper)
        self.all.append(paper)
        return paper

    def _paper_for(self, vote: Vote) -> Paper:
        """Returns the ballot that a vote belongs to, opening one if needed.

        That is the ballot that it names, one that awaits its first vote, or its item's ballot in this round.
        """
        if named := self._by_ballot.get(vote.ballot or ""):
            return named
        paper = self._open
        if paper is None or (paper.cast and paper.question.id != (self._item or "1")):
            paper = next(reversed(self._question().papers), None)
        if paper is None or self._is_of_an_earlier_round(paper):
            return self._start(vote)
        self._open, self._item = paper, paper.question.id
        return paper

    def _is_of_an_earlier_round(self, paper: Paper) -> bool:
        has_begun_since = paper.cast and self._round_began > self.run.position(paper.cast[-1])
        return bool(has_begun_since) and paper.round != self._round

    def _take_vote(self, paper: Paper, vote: Vote) -> None:
        paper.cast.append(vote)
        paper.convening = self._convening
        if word := vote.choice:
            paper.question.spellings.setdefault(word.casefold(), word)
        turn, number = self._unanswered.pop(vote.actor, (None, None))
        if turn and number == paper.round and vote.text is None and not vote.cite:
            paper.after_failure[vote.id] = turn
        if not vote.made_up:
            self._heard_at.setdefault(vote.actor, []).append(self.run.position(vote))

    def _paper_named_by(self, event: Tally | Exclusion) -> Paper | None:
        if event.ballot:
            return self._by_ballot.get(event.ballot)
        if isinstance(event, Tally) and event.item:
            return next(reversed(self.questions.get(event.item, Question("")).papers), None)
        return self._open

    def dissent_of(self, actor: str | None, item: str) -> list[Dissent]:
        """Returns the actor's recorded dissent on this item, and then any that names no item."""
        return [*self._dissent.get((actor, item), ()), *self._dissent.get((actor, None), ())]

    def precedes(self, event: Event, moment: Event | None) -> bool | None:
        """True if `event` had happened by `moment`, and None if the log leaves that open."""
        run = self.run
        if moment is None:
            return True
        if event.window or moment.window:
            return run.before(event, moment) is not False
        if (by_the_clock := earlier_by_the_clock(event, moment)) is not None:
            return by_the_clock
        if run.position(event) <= run.position(moment):
            return True
        # Documents often give the decision first, so their order says nothing.
        return False if run.records("order") else True if run.header.reading else None

    def deciding(self, item: str, moment: Event | None) -> Paper | None:
        """Returns the item's latest ballot at `moment` or, if none had been opened, its first."""
        own = self.questions[item].papers if item in self.questions else []
        opened = (paper for paper in reversed(own) if self.precedes(paper.opened, moment) is not False)
        return next(opened, own[0] if own else None)

    def failed_turns(self, paper: Paper, moment: Event | None) -> Iterator[Message]:
        """Yields a failed call of each actor who did not answer again before the ballot was opened."""
        position = self.run.position
        for actor, by_round in self._failures.items():
            heard = self._heard_at.get(actor, [])
            earlier = bisect_left(heard, position(paper.opened))
            last_heard = heard[earlier - 1] if earlier else -1
            rounds = [_ANY_ROUND] if paper.round is None else [paper.round, None]
            since = (_after(by_round.get(each, []), last_heard, position) for each in rounds)
            failures = merge(*since, key=position)
            yield from islice((turn for turn in failures if self.precedes(turn, moment) is not False), 1)


def _after(turns: Sequence[Message], place: int, position: Callable[[Event], int]) -> Iterator[Message]:
    return (turns[each] for each in range(bisect_left(turns, place, key=position), len(turns)))
