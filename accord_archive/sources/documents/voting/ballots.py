"""The members, the items and the ballots of a record."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from accord_archive.model.base import actor_id
from accord_archive.model.events.voting import BallotKind
from accord_archive.model.stances import stance_of
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.names import Name, Names, spelling
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.labels import is_the_title
from accord_archive.sources.documents.numbering import (
    item_number,
    round_number,
    round_of_file,
    without_numbering,
)
from accord_archive.sources.documents.voting.answers import Answer, answers_in
from accord_archive.sources.documents.voting.rollcalls import RollCall, by_option, lanes_of, roll_calls
from accord_archive.sources.documents.voting.roster import Seat, Spellings, listings_in, roster_of
from accord_archive.sources.documents.voting.words import (
    AGAIN,
    CHAIR,
    CHOICE,
    DEBATE,
    MEMBERS,
    RERUN,
    RUNOFF,
    TRIAL,
    VOTING,
)

_GENERIC = re.compile(
    "|".join(words.pattern for words in (VOTING, CHOICE, MEMBERS, RERUN, RUNOFF, AGAIN))
    + "|"
    + stems(
        "the$ and$ of$ on$ by$ per$ an?$ first$ lock void$ tall results?$ summary$ review respons "
        "transcript record breakdown cast$ as$ received$ how$ went$ independent$ only$ raw$ output$ phase$ "
        "tied$ minutes$ post$ 最终 最終 final"
    ).pattern,
    re.I,
)
_AN_ITEM = re.compile(r"\bitem \d", re.I)
_NUMBERED = re.compile(r"\W*(\d{1,2})[.)]\s")
_WORD = re.compile(r"[^\W\d_]+")
_A_COUNT = re.compile(r"\(\d+ [^()]{1,40}\)")
_CONCLUDES = re.compile(r"^\W*final (?:consensus|decision|resolution|verdict|outcome)", re.I)
_OF_THE_MEETING = re.compile(r"\W*(?:date|time|status|chair|present|attendees|location|author)\W*:", re.I)
_SENTENCE = re.compile(r"[.!?]\W*$")


@lru_cache(maxsize=256)
def topic_words(text: str) -> frozenset[str]:
    return frozenset(
        word.lower()
        for word in _WORD.findall(without_numbering(_A_COUNT.sub(" ", text)))
        if not _GENERIC.match(word)
    )


@dataclass(eq=False)
class Item:
    id: str
    place: Span
    number: int | None = None
    words: frozenset[str] = frozenset()
    """Of its title."""
    ballots: list["Ballot"] = field(default_factory=list)
    options: dict[str, str | None] = field(default_factory=dict)
    """Each id with its label."""

    @property
    def is_motion(self) -> bool:
        return any(map(stance_of, self.options))


@dataclass(eq=False)
class Ballot:
    id: str
    call: RollCall
    item: Item
    kind: BallotKind
    round: int | None
    votes: dict[str, Answer]
    """By member."""
    chosen: dict[str, str] = field(default_factory=dict)
    """By member, the id of the option."""

    @property
    def counts(self) -> Counter[str]:
        return Counter(self.chosen.values())

    @cached_property
    def keys(self) -> dict[str, str]:
        return _keys(self.votes)

    @cached_property
    def place(self) -> Span:
        """From its first vote to its last."""
        lines = {span.line for answer in self.votes.values() for span in (answer.name, answer.value)}
        own = [line for line in lines if line.span.document is self.call.line.span.document]
        rows = [line.span for line in own if line.header is not line] or [line.span for line in own]
        return rows[0].between(min(span.start for span in rows), max(span.end for span in rows))


def round_at(line: Line) -> int | None:
    titles = (each.content.text for each in (line, *line.headings) if each.kind == "heading")
    return next(filter(None, map(round_number, titles)), None) or round_of_file(line.span.document.name)


class _Subject(NamedTuple):
    """What stands over a ballot and says what it is about."""

    place: Span
    number: int | None = None
    words: frozenset[str] = frozenset()


def _is_a_title(span: Span) -> bool:
    return span.line.kind != "text" or len(span.words) < 7


def _is_the_only_title(line: Line) -> bool:
    return is_the_title(line) and not line.span.document.has_several_titles


def _subject(call: RollCall) -> _Subject:
    above = [span for span in call.context if not _OF_THE_MEETING.match(span.text)]
    context = [span for span in above if not _is_the_only_title(span.line) or item_number(span.text)]
    for span in context:
        tells_of_several = not span.line.cells and len(_AN_ITEM.findall(span.line.whole_block.text)) > 1
        if (number := item_number(span.text)) and not tells_of_several:
            return _Subject(span, number, topic_words(span.text))
    for span in filter(_is_a_title, context):
        is_a_sentence = span.line.kind == "text" and _SENTENCE.search(span.text)
        if not is_a_sentence and not round_number(span.text) and (words := topic_words(span.text)):
            leading = _NUMBERED.match(span.text) if span.line.cells else None
            return _Subject(span, int(leading[1]) if leading else None, words)
    return _Subject(next((span for span in above[:1] if span.words), call.line.span))


def _kind(call: RollCall) -> BallotKind:
    for span in filter(_is_a_title, call.context[:4]):
        if RUNOFF.search(span.text) or RERUN.search(span.text):
            return "runoff" if RUNOFF.search(span.text) else "rerun"
    return "vote"


def _rounds(calls: Sequence[RollCall]) -> Iterator[int | None]:
    """A rerun or a runoff that has none of its own is in that of the ballot before it."""
    latest = None
    for call in calls:
        own = (round_number(span.text) for span in filter(_is_a_title, call.context[:2]))
        inherited = latest if _kind(call) != "vote" else None
        yield (latest := next(filter(None, own), None) or round_at(call.line) or inherited)


def _repeats_last(calls: Sequence[RollCall]) -> list[RollCall]:
    """A rerun's own file may come, by its name, before that of the vote which it repeats."""
    voting = {call.line.span.document for call in calls if _kind(call) == "vote"}
    seen: set[str] = set()
    early: set[RollCall] = set()
    for call in calls:
        keys = {spelling(answer.choice.key) for answer in call.answers} - {""}
        if call.line.span.document in voting:
            seen |= keys
        elif seen.isdisjoint(keys):
            early.add(call)
    return sorted(calls, key=early.__contains__)


def _is_a_trial(call: RollCall) -> bool:
    """A straw poll, or the options that members leant to while they debated."""
    titles = " ".join(span.text for span in call.context[:2] if len(span.words) < 9)
    is_debate = DEBATE.search(titles) and not call.share("stance") and not call.answers[0].is_called_a_vote
    return bool(TRIAL.search(titles) or (is_debate and not call.is_counted and not call.is_titled_a_vote))


def _is_a_strangers_vote(answer: Answer) -> bool:
    """A name that the roster lacks may as well be the chair's, or the label of a remark."""
    kind, line = answer.choice.kind, answer.name.line
    is_marked = kind in ("id", "stance", "abstains") or line.is_entry or answer.is_called_a_vote
    return is_marked and (kind != "unclear" or bool(line.cells)) and not CHAIR.search(answer.name.text)


def _is_concluded(item: Item, later: Span) -> bool:
    """Whether a part that gives its outcome stands between its last ballot and the heading `later`."""
    last = item.ballots[-1].place
    if later.line.kind != "heading" or later.document is not last.document or not last.precedes(later):
        return False
    between = (line for line in last.between(last.end, later.line.span.start).lines if line is not later.line)
    return any(line.kind == "heading" and _CONCLUDES.search(line.content.text) for line in between)


def _keys(votes: dict[str, Answer]) -> dict[str, str]:
    return {member: spelling(answer.choice.key) for member, answer in votes.items()}


class Minutes:
    """Found by structure: a roll call is a list of names that each have one short value."""

    def __init__(self, documents: Sequence[Blocks]) -> None:
        self.documents = documents
        self.items: list[Item] = []
        self.ballots: list[Ballot] = []
        self.trials: list[RollCall] = []
        """Straw polls, and what members said before any vote."""
        self._voted_in: set[Blocks] = set()
        self._ids: dict[str, str | None] = {}
        lanes = lanes_of(answer for document in documents for answer in answers_in(document))
        calls = roll_calls(lanes, Names(()))
        self.roster = self._roster([answer for call in calls for answer in call.answers])
        self.members = {seat.id: seat for seat in self.roster}
        self._spellings = Spellings(self.roster)
        self._take_all(self._in_order(self._seated_calls(lanes) if self.roster else calls))
        # A later run names an item by its id, and its author goes by the record's own numbers.
        if len({item.number for item in self.items} - {None}) == len(self.items):
            for item in self.items:
                item.id = str(item.number)
        self.seats = self._names()
        votes = {answer.value.line for ballot in self.ballots for answer in ballot.votes.values()}
        self.trials += [
            lane
            for lane in lanes
            if 2 * sum(bool(self.seats.find(answer.name)) for answer in lane.answers) > len(lane.answers) > 1
            and votes.isdisjoint(answer.value.line for answer in lane.answers)
        ]

    def _roster(self, answers: Sequence[Answer]) -> list[Seat]:
        voters = list(dict.fromkeys(each.name.text for each in answers if each.choice.kind != "unclear"))
        voting = {each.name.line for each in answers}
        listings = [
            listing
            for document in self.documents
            for listing in listings_in(document)
            if listing.seats and voting.isdisjoint(seat.name.line for seat in listing.seats)
        ]
        found = roster_of(self.documents, listings, voters)
        return found if found or not 0 < len(voters) <= 2 else roster_of(self.documents, listings, [])

    def _seated_calls(self, lanes: Sequence[RollCall]) -> list[RollCall]:
        """With the roster known, lists by option can be read too."""
        known = self._names()
        calls = roll_calls(lanes, known)
        voting = {answer.name.line for call in calls for answer in call.answers if call.is_of(known)}
        others = (a for each in self.documents for a in by_option(each, known) if a.name.line not in voting)
        if more := lanes_of(others):
            calls = roll_calls([*lanes, *more], known)
        return [call for call in calls if 2 * sum(map(self._is_seated, call.answers)) >= len(call.answers)]

    def _in_order(self, calls: Sequence[RollCall]) -> list[RollCall]:
        order = {document: n for n, document in enumerate(self.documents)}
        return sorted(calls, key=lambda call: (order[call.line.span.document], call.line.number))

    def _names(self) -> Names:
        return Names(
            (name, Name("", seat.id))
            for seat in self.members.values()
            for name in (seat.written, *seat.aliases)
        )

    def _is_seated(self, answer: Answer) -> bool:
        return bool(self._spellings.meant_by(answer.name.text))

    def _member(self, answer: Answer) -> str | None:
        written = " ".join(answer.name.text.split())
        if answer.who not in self._ids:
            alike = self._spellings.meant_by(written)
            self._ids[answer.who] = alike[0].id if len(alike) == 1 else None
            if len(alike) == 1 and spelling(alike[0].written) != answer.who:
                alike[0].aliases.append(written)
        if self._ids[answer.who] is None and _is_a_strangers_vote(answer):
            self._ids[answer.who] = actor_id(written)
            self.members.setdefault(actor_id(written), Seat(answer.name))
        return self._ids[answer.who]

    def _take_all(self, found: Sequence[RollCall]) -> None:
        calls = _repeats_last(found)
        numbered = list(zip(calls, _rounds(calls), strict=True))
        if all(number for _, number in numbered) and len({call.line.span.document for call in calls}) > 1:
            numbered.sort(key=lambda each: each[1] or 0)
        for call, number in numbered:
            if self._ranks_items(call):
                continue
            if _is_a_trial(call) and call is not calls[-1]:
                self.trials.append(call)
            else:
                self._take(call, number)

    def _ranks_items(self, call: RollCall) -> bool:
        """Members who each name one of the items, such as the hardest, decide nothing by that."""
        numbers = {item.number for item in self.items}
        named = [item_number(answer.choice.key) for answer in call.answers]
        return all(named) and len(numbers.intersection(named)) > 1

    def _is_known(self, call: RollCall, votes: dict[str, Answer]) -> bool:
        """The same votes in another file, or by option under the votes themselves, are no new ballot."""
        line, kind, keys = call.line, _kind(call), _keys(votes)
        is_alone = len(votes) > 1 and self._voted_in <= {line.span.document}
        for earlier in () if is_alone else self.ballots:
            is_elsewhere = earlier.call.line.span.document is not line.span.document or len(votes) == 1
            if is_elsewhere and kind in ("vote", earlier.kind) and keys.items() <= earlier.keys.items():
                return True
        return call.is_by_option and any(
            last.call.line.heading is line.heading
            and last.call.line.group is not line.group
            and last.votes.keys() >= votes.keys()
            for last in self.ballots[-1:]
        )

    def _take(self, call: RollCall, number: int | None) -> None:
        votes = {member: answer for answer in call.answers if (member := self._member(answer))}
        kind, subject, keys = _kind(call), _subject(call), set(_keys(votes).values()) - {""}
        # Far more likely than a new set of members is a sentence whose clauses look like votes.
        are_strangers = self.ballots and all(votes.keys().isdisjoint(each.votes) for each in self.ballots)
        is_in_one_line = len({answer.name.line for answer in call.answers}) == 1 and not call.line.cells
        if not keys or self._is_known(call, votes) or (are_strangers and is_in_one_line and not self.roster):
            return
        item = self._item_of(call, number, subject, keys)
        if len(votes) == 1 and not (item and kind == "rerun"):
            return
        if item is None:
            item = Item(str(len(self.items) + 1), *subject)
            self.items.append(item)
        elif kind == "vote" and votes.keys() < (before := item.ballots[-1].votes.keys()):
            kind = "rerun" if 2 * len(votes) <= len(before) + 1 else kind
        item.ballots.append(Ballot(f"b{len(self.ballots) + 1}", call, item, kind, number, votes))
        self.ballots.append(item.ballots[-1])
        self._voted_in.add(call.line.span.document)

    def _item_of(self, call: RollCall, number: int | None, subject: _Subject, keys: set[str]) -> Item | None:
        """The item that a ballot repeats. In doubt it is a new one, since that accuses nobody."""
        kind, title, table = _kind(call), call.title.text if call.title else "", call.line.header
        is_repeated = kind != "vote" or round_number(title) or AGAIN.search(title)

        def may_be_meant(item: Item) -> bool:
            return bool(is_repeated or not table or item.ballots[-1].call.line.header is not table)

        own, words = subject.number, subject.words
        same = (
            i
            for i in reversed(self.items)
            if (i.number == own if own and i.number else words and words == i.words)
        )
        if item := next(filter(may_be_meant, same), None):
            return item
        if own and any(item.number for item in self.items):
            return None
        alike = [item for item in self.items if may_be_meant(item) and _share_options(item.ballots[-1], keys)]
        if not alike:
            return None
        own_titles = call.context[:1] if subject.words else call.context[:2]
        is_again = (
            kind != "vote"
            or (number or 0) > (alike[-1].ballots[-1].round or number or 0)
            or any(AGAIN.search(span.text) for span in own_titles if span.line.kind != "text")
        )
        if subject.words and not is_again and (alike[-1].words or len(self.items) > 1):
            return None
        if subject.words and not is_again and _is_concluded(alike[-1], subject.place):
            return None
        named = [item for item in alike if subject.words & item.words]
        tied = [item for item in alike if kind == "runoff" and _is_tied(item.ballots[-1])]
        return (named or tied or alike)[-1]


def _share_options(ballot: Ballot, keys: set[str]) -> bool:
    earlier = set(ballot.keys.values())
    return bool(keys & earlier) or (any(map(stance_of, keys)) and any(map(stance_of, earlier)))


def _is_tied(ballot: Ballot) -> bool:
    counts = [n for _, n in Counter(ballot.keys.values()).most_common(2)]
    return len(counts) == 2 and counts[0] == counts[1]
