"""Tells which lists of answers are votes."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from accord_archive.model.stances import stance_of
from accord_archive.model.vendors import vendor_of
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.names import Names, spelling
from accord_archive.readings.vocabulary import DISSENT, DOSSIER, INVALID, NEGATED, TALLY, claims
from accord_archive.sources.documents.labels import is_the_title, labelled, listed, name_in, trimmed
from accord_archive.sources.documents.numbering import item_number, round_number
from accord_archive.sources.documents.voting.answers import Answer, name_column
from accord_archive.sources.documents.voting.choices import choice_in
from accord_archive.sources.documents.voting.words import (
    CHAIR,
    CHOICE,
    MEMBERS,
    NOBODY,
    REMARKS,
    RESOLVES,
    THINGS,
    VOTING,
)

_FOR = re.compile(r"\s*(?:votes? |voting )?for\s+(?=\S)", re.I)
_OF_A_PANEL = re.compile(rf"{MEMBERS.pattern}|\breviews?\b", re.I)
_AN_EXAMPLE = re.compile(
    r"\b(?:examples?|samples?|looks? like(?: this)?|template|e\.g)\W*$|^\W*(?:example|sample)\b", re.I
)
_NOTES = re.compile("remarks|comments|notes|reasons", re.I)
_COUNT = re.compile(r"\s*\d+\s*(?:votes?)?[\s:(-]*")
_OF_A_MEMBER = re.compile("recommend|verdict|vote", re.I)
_HAS_A_VOTE = {"voting", "votes", "vote", "voting seat", "yes", "✅"}
_PLAIN = ("id", "stance", "abstains", "failed", "no-context")
_A_MOTION = re.compile(r"\W*motion\b", re.I)
_NOT_FOR = re.compile(r"against|oppos|dissent|object|propos|author|champion", re.I)


@dataclass(eq=False)
class RollCall:
    answers: list[Answer]

    @cached_property
    def line(self) -> Line:
        first = self.answers[0]
        return first.value.line if first.name.line.header is first.name.line else first.name.line

    @property
    def title(self) -> Span | None:
        return self.answers[0].title

    @cached_property
    def context(self) -> list[Span]:
        """What stands over it, the nearest first."""
        line = self.line
        lead_in = line.lead_in if line.kind != "heading" else None
        above = (
            lead_in.block.sentences[-1:] if lead_in and lead_in.kind == "text" and not lead_in.level else []
        )
        own = [line.content] if line.kind == "heading" and round_number(line.span.text) else []
        return [*filter(None, [self.title]), *own, *above, *(each.content for each in line.headings)]

    @property
    def is_titled_a_vote(self) -> bool:
        return bool(self.title and CHOICE.search(self.title.text))

    @property
    def is_called_a_vote(self) -> bool:
        if self.is_titled_a_vote:
            return True
        near = [
            span.text
            for span in self.context[: 4 if self.title else 3]
            if span.line.level != 1 or len(self.context) < 3
        ]
        by_word = 2 * sum(answer.is_called_a_vote for answer in self.answers) > len(self.answers)
        return by_word or any(
            map(VOTING.search, [*near, re.sub(r"[\W_]", " ", self.line.span.document.name)[-30:]])
        )

    @property
    def is_counted(self) -> bool:
        """A line that is called a tally follows it."""
        below = self.answers[-1].value.line.whole_group[-1].below
        return bool(below and TALLY.search(below.content.text[:30]) and re.search(r"\d", below.span.text))

    @property
    def is_by_option(self) -> bool:
        lane = self.answers[0].lane
        return isinstance(lane, tuple) and lane[-1] in ("by option", "sides")

    def is_of(self, seats: Names) -> bool:
        return 2 * sum(bool(seats.find(answer.name)) for answer in self.answers) > len(self.answers)

    def share(self, *kinds: str) -> float:
        return sum(answer.choice.kind in kinds for answer in self.answers) / len(self.answers)


def lanes_of(answers: Iterable[Answer]) -> list[RollCall]:
    """A name that comes up again starts another."""
    found: list[RollCall] = []
    latest: dict[Hashable, tuple[RollCall, set[str]]] = {}
    for answer in answers:
        if answer.lane not in latest or answer.who in latest[answer.lane][1]:
            latest[answer.lane] = RollCall([]), set()
            found.append(latest[answer.lane][0])
        latest[answer.lane][0].answers.append(answer)
        latest[answer.lane][1].add(answer.who)
    return found


def _is_of_people(call: RollCall, seats: Names) -> bool | None:
    """False where a table says that its rows are things."""
    if 2 * sum(bool(seats.find(a.name) or vendor_of(a.who.replace(" ", "-"))) for a in call.answers) > len(
        call.answers
    ):
        return True
    header = call.line.header
    if header is None or call.answers[0].name.line is header:
        return None
    title = header.cells[
        name_column([each for each in header.whole_group if each.is_entry and each.cells])
    ].text
    return False if THINGS.search(title) else True if MEMBERS.search(title) else None


def _is_a_resolution(answer: Answer, seats: Names) -> bool:
    """A heading that names an item, over "Decision: B"."""
    label = answer.value.line.content.before(answer.value).text
    is_of_an_item = not seats.find(answer.name) or (answer.words and TALLY.search(answer.words.text))
    is_an_outcome = RESOLVES.search(label) and not _OF_A_MEMBER.search(label)
    return bool(answer.name.line.kind == "heading" and is_of_an_item and is_an_outcome)


def _is_something_else(call: RollCall, seats: Names) -> bool:
    """Its place or its values show that it is no vote."""
    answers, headings = call.answers, [span.text for span in call.context[:3] if span.line.kind == "heading"]
    places = (*headings[:1], call.line.span.document.name)
    if any(DISSENT.search(p) or DOSSIER.search(p) for p in places) or all(
        _is_a_resolution(a, seats) for a in answers
    ):
        return True
    if any(_AN_EXAMPLE.search(span.text) for span in call.context[:2] if not is_the_title(span.line)):
        return True
    keys = {spelling(answer.choice.key) for answer in answers} - {""}
    notes = (span for span in call.context[:1] if span.line.kind == "text")
    if any(claims(INVALID, span) or _NOTES.match(span.text.strip()) for span in notes):
        return not keys or all(
            answer.choice.kind != "id" or len(answer.value.words) > 3 for answer in answers
        )
    are_members = all(answer.choice.kind == "name" and seats.find(answer.choice.span) for answer in answers)
    has_a_vote = keys <= _HAS_A_VOTE and not answers[0].is_called_a_vote and _is_a_roster(call)
    are_roles = all(MEMBERS.fullmatch(key) for key in keys)  # as in "Ann: voting seat"
    return are_roles or (are_members and len(keys) == 1) or has_a_vote


def _is_of_verdicts(call: RollCall) -> bool:
    verdicts = sum(answer.choice.is_verdict for answer in call.answers)
    return verdicts > 1 and (2 * verdicts >= len(call.answers) or call.is_titled_a_vote)


def _is_of_options(call: RollCall, *, of_people: bool) -> bool:
    """Something must call it a vote, and its values must be ids or recur."""
    title = call.title.text if call.title else ""
    if call.share("stance") == 1 and any(_A_MOTION.match(span.text) for span in call.context[:1]):
        return True
    is_marked = call.is_counted or item_number(title) or round_number(title)
    if not (call.is_called_a_vote or (of_people and is_marked)) or call.share("unclear") > 0.4:
        return False
    keys = Counter(spelling(answer.choice.key) for answer in call.answers if answer.choice.key)
    recurs = max(keys.values()) > 1 or call.is_counted
    if keys.keys() <= {"yes", "no"} and not (of_people or call.is_counted or call.is_titled_a_vote):
        return False
    by_word = all(answer.is_called_a_vote for answer in call.answers)
    of_voters = of_people or by_word
    if by_word and of_people:
        return True
    if call.share(*_PLAIN) > 0.5 and (of_voters or recurs):
        return True
    return recurs and len(call.answers) > 2 and (of_voters or call.is_counted or call.is_titled_a_vote)


def _is_a_ballot(call: RollCall, seats: Names) -> bool:
    title, of_people = call.title.text if call.title else "", _is_of_people(call, seats)
    if of_people is False or _is_something_else(call, seats):
        return False
    # A column may be titled with its item, whatever that is called.
    is_of_ids = of_people and call.share("id") == 1 and call.is_called_a_vote and len(title.split()) > 1
    if not is_of_ids and ((REMARKS.search(title) and not call.is_titled_a_vote) or "?" in title):
        return bool(of_people) and "status" in title.lower() and _is_of_verdicts(call)
    if len(call.answers) < 2:
        is_called_so = call.answers[0].is_called_a_vote or call.is_titled_a_vote
        return bool(of_people and call.share(*_PLAIN) and is_called_so)
    if _is_of_verdicts(call):
        # A column of decisions may be what became of each row.
        is_called_so = call.is_called_a_vote and title.strip().lower() != "decision"
        return of_people or is_called_so or any(_OF_A_PANEL.search(s.text) for s in call.context[:2])
    if of_people and call.is_by_option and call.share("stance") == 1:
        return True
    return _is_of_options(call, of_people=bool(of_people))


def _is_a_roster(call: RollCall) -> bool:
    """Its values say who has a vote."""
    of_members = any(MEMBERS.search(span.text) for span in call.context[:3] if span != call.title)
    in_a_round = any(round_number(span.text) for span in call.context[:2] if span.line.kind == "heading")
    return of_members and not (in_a_round or call.is_counted or VOTING.search(call.context[-1].text))


def _best_of_table(calls: list[RollCall]) -> list[RollCall]:
    """One way round, and only the columns that are called votes if there are any."""

    def merit(way: list[RollCall]) -> tuple[float, int]:
        return max(call.share("id", "stance") for call in way), sum(len(call.answers) for call in way)

    ways: dict[object, list[RollCall]] = {}
    for call in calls:
        lane = call.answers[0].lane
        ways.setdefault(
            lane[1] if isinstance(lane, tuple) and isinstance(lane[1], str) else type(lane), []
        ).append(call)
    best = max(ways.values(), key=merit)
    return [call for call in best if call.is_titled_a_vote] or best


def _seats_listed(span: Span, seats: Names) -> list[Span]:
    """If it is a list of members, and no remark about them."""
    pieces = [name_in(piece) for piece in listed(span)]
    named = [
        found[0].span
        for piece in pieces
        if piece and (found := seats.find(piece)) and len(piece.words) <= len(found[0].span.words) + 1
    ]
    return named if 2 * len(named) > len(pieces) else []


def _voters_in_row(row: Line, header: Line, seats: Names) -> Iterator[Answer]:
    first = row.cells[0]
    for title, cell in list(zip(header.cells, row.cells, strict=False))[1:]:
        is_side = bool(stance_of(title.text)) and title.text.strip().lower() != "for"
        by_column = is_side or (
            title.text.strip().lower() == "for" and any(stance_of(c.text) == "against" for c in header.cells)
        )
        if not by_column and (_NOT_FOR.search(title.text) or NEGATED.search(title.text) or seats.find(first)):
            continue
        for name in _seats_listed(cell, seats):
            yield (
                Answer(name, title, (row, "sides"), first)
                if by_column
                else Answer(name, first, (header, "by option"))
            )


def _is_an_option(label: Span, seats: Names) -> bool:
    if seats.find(label) or CHAIR.search(label.text) or item_number(label.text) or len(label.words) > 8:
        return False
    kind = choice_in(label).kind
    if kind != "name":
        return kind in ("id", "stance", "abstains")
    is_counted = bool(_FOR.match(label.text) or re.search(r"\d", label.line.span.text))
    is_a_part = MEMBERS.search(label.text) or NOBODY.match(trimmed(label).text) or round_number(label.text)
    return is_counted and not is_a_part


def _voters_below(line: Line, seats: Names) -> Iterator[tuple[Span, Span]]:
    """The members in the list under a line, each with its words."""
    entries = line.below.whole_group if line.below and line.below.is_item else []
    for entry in (each for each in entries if each.is_item and each.number > line.number):
        if line.kind == "text" and entry.level <= line.level:
            return
        for seat in seats.find(entry.content)[:1]:
            said = entry.whole_block.after(seat.span)
            own = choice_in(said)
            repeats = own.kind == "stance" and stance_of(own.key) == stance_of(line.content.text)
            if not entry.content.before(seat.span).words and (repeats or own.kind not in ("id", "stance")):
                yield seat.span, said


def _has_seats_near(line: Line, seats: Names) -> bool:
    below = line.below
    return bool(seats.find(line.span) or (below and below.is_item))


def by_option(document: Blocks, seats: Names) -> Iterator[Answer]:
    """An option, and then those who voted for it: in its row, on its line, or in a list below."""
    for line in document.whole.lines:
        if line.header and line.is_entry and line.cells:
            yield from _voters_in_row(line, line.header, seats)
        label, rest = labelled(line) or (line.content, line.content.after(line.content))
        if line.kind not in ("text", "heading") or not _has_seats_near(line, seats):
            continue
        if not _is_an_option(label, seats):
            continue
        lane, own = (line.heading or document, "by option"), rest.between(rest.start, line.span.end)
        count = _COUNT.match(own.text)
        own = own.after(own.at(count)) if count else own
        yield from (Answer(name, label, lane) for name in _seats_listed(own, seats))
        if not seats.find(own) and len(own.words) < 4:
            yield from (Answer(name, label, lane, words=said) for name, said in _voters_below(line, seats))


def roll_calls(lanes: Sequence[RollCall], seats: Names) -> list[RollCall]:
    """In the order of `lanes`."""
    found = [call for call in lanes if _is_a_ballot(call, seats)]
    tables: dict[Line, list[RollCall]] = {}
    for call in found:
        if call.line.header:
            tables.setdefault(call.line.header, []).append(call)
    kept = {call for calls in tables.values() for call in _best_of_table(calls)}
    return [call for call in found if call.line.header is None or call in kept]
