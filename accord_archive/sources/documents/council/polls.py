"""Finds the seats' votes, in whichever layout a page has them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from accord_archive.model.base import actor_id
from accord_archive.model.events.voting import BallotKind
from accord_archive.sources.documents.council.agenda import Agenda, Topic
from accord_archive.sources.documents.council.options import ABSENT, Choice, Options, choice_in, head_of
from accord_archive.sources.documents.council.places import Mention, Place, item_in, kind_in, subject_of
from accord_archive.sources.documents.council.seating import CHAIRING, FACILITATOR, SEAT_COLUMN, Seating
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line

_VOTE_LABEL = re.compile(
    r"(?:[\w-]+ ){0,2}(?:votes?|voted|ballot|choice|voto|stimme)(?: cast| id| \d)?(?: \(.*)?$"
    r"|option(?: id)?$|re-?run$|run-?off$",
    re.I,
)
_NOT_A_VOTE = re.compile(
    r"\b(?:reasons?|rationale|why|valid\w*|notes?|comments?|confidence|second choice|counted"
    r"|motivo)\b|^(?:model|role|status|vendor|provider)$|position$",
    re.I,
)
_ITEM_COLUMN = re.compile(r"^(?:item|question|q|motion|topic)$", re.I)
_SUM = re.compile(r"total|tally|count|result|sum\b|winner|valid", re.I)
_REMARK = re.compile(r"valid|exclu|void|dissent|objection|note|absent|correction", re.I)
_TICK = re.compile(r"[xX✓✔✅●]\W?|[Yy]es")
_CASTS = re.compile(r"([^,]{1,60}?) ((?:vot(?:es|ed)|chose|chooses|abstain).*)", re.I)
VOTING_PAGES = ("ballot", "transcript", "resolutions", "overview", "other")


@dataclass
class Cast:
    seat: str
    text: str
    stamp: dict[str, Any]
    line: Line | None = None
    choice: Choice = field(default_factory=Choice)
    stranger: bool = False
    """Its name is none of the seats'."""
    claimed: "Cast | None" = None
    """What the documents make of a vote that a log has."""


@dataclass(eq=False)
class Poll:
    mention: Mention
    kind: BallotKind
    round: int | None
    stamp: dict[str, Any]
    page: Page | None = None
    place: Place | None = None
    casts: list[Cast] = field(default_factory=list)
    locked: bool = False
    sure: bool = False
    """It is laid out as a ballot, so a vote in it that cannot be read is still a vote."""
    topic: Topic | None = None
    wording: str = ""
    """What the seats were told about it."""

    @property
    def first_line(self) -> int:
        return min((cast.line.number for cast in self.casts if cast.line), default=0)


@dataclass(frozen=True)
class _Found:
    seat: str
    text: str
    item: Mention = field(default_factory=Mention)
    kind: BallotKind | None = None
    sure: bool = True
    stranger: bool = False
    is_option: bool = False
    """The text heads a row for one option, so it is an option even if no list has it."""


def by_item(text: str, agenda: Agenda) -> list[tuple[Mention, str]]:
    """One answer to several items, as in "Name: N1; Slogan: S2", split up. Empty if it is not one."""
    pieces = [
        re.match(r"(?:(item \w+|q\d)\W{1,3}|([^:=]{2,40})(?::| =) )(.+)", piece.strip(), re.I)
        for piece in re.split(r"[;·,|]|\. ", text)
    ]
    found = [(item_in(p[1] or p[2]) or Mention(title=p[2] or ""), p[3]) for p in pieces if p]
    found = [
        (mention, rest)
        for mention, rest in found
        if agenda.options(mention).leading(rest)[0] or mention.number
    ]
    return found if len(found) > 1 or (found and found[0][0].number) else []


def _seat_row(line: Line, place: Place, seating: Seating, agenda: Agenda) -> Iterator[_Found]:
    name = line.cell(SEAT_COLUMN) or line.cells[0]
    seat = seating.called(name) or (FACILITATOR if CHAIRING.match(name) else None)
    if seat is None and (not line.cell(SEAT_COLUMN) or _SUM.match(name) or not name or len(name) > 40):
        return
    item = line.cell(_ITEM_COLUMN)
    of_row = (item_in(item) or item_in(f"item {item}") or Mention(title=item)) if item else Mention()
    for heading, cell in zip(line.columns, line.cells, strict=False):
        if cell is name or _NOT_A_VOTE.search(heading) or _ITEM_COLUMN.match(heading):
            continue
        of_column = item_in(heading) or Mention(title=subject_of(heading))
        named = bool(_VOTE_LABEL.match(heading) or (of_column.number and place.voting))
        if (option := agenda.options().leading(heading)[0]) and place.voting:
            if _TICK.fullmatch(cell) or cell == "1":
                yield _Found(seat or actor_id(name), option, of_row, stranger=seat is None)
        elif named or place.voting:
            yield _Found(
                seat or actor_id(name), cell, of_row or of_column, kind_in(heading), named, seat is None
            )


def _row(line: Line, place: Place, seating: Seating, agenda: Agenda) -> Iterator[_Found]:
    columns = [seating.called(heading) for heading in line.columns]
    if sum(map(bool, columns)) > 1:
        first = line.cells[0]
        item = item_in(first) or item_in(f"item {first}") or Mention(title=subject_of(first))
        if any(map(_TICK.fullmatch, line.cells[1:])):  # a row for each option, with a tick under its voters
            ticked = (
                seat
                for seat, cell in zip(columns, line.cells, strict=False)
                if seat and _TICK.fullmatch(cell)
            )
            yield from (_Found(seat, first, sure=False, is_option=True) for seat in ticked)
        elif place.voting or any(_SUM.match(heading) for heading in line.columns):
            yield from (
                _Found(seat, cell, item, kind_in(first), sure=False)
                for seat, cell in zip(columns, line.cells, strict=False)
                if seat
            )
    elif (
        (voters := _voters(line.cells[1:], seating))
        and not seating.called(line.cells[0])
        and (place.voting or any(re.search(r"\bvot", h, re.I) for h in line.columns))
    ):
        if choice_in(line.cells[0], agenda.options(place.item)) or (
            not _SUM.match(line.cells[0])
            and not seating.called(line.cell(SEAT_COLUMN) or "?")
            and place.voting
        ):
            yield from (_Found(seat, line.cells[0], is_option=True) for seat in voters)
        else:
            yield from _seat_row(line, place, seating, agenda)
    else:
        yield from _seat_row(line, place, seating, agenda)


def _voters(texts: Sequence[str], seating: Seating) -> list[str]:
    """The seats in the first text that is nothing but a list of them, with perhaps their number."""
    for text in texts:
        rest = re.sub(
            r"\b(?:and|votes?|seats?|from|by)\b|[\W\d]", "", seating.names.without(text), flags=re.I
        )
        if not rest and (seats := seating.names.find(text)):
            return seats
    return []


def _text(line: Line, place: Place, seating: Seating, agenda: Agenda) -> Iterator[_Found]:
    label, value = line.labelled
    seat = seating.called(label) if label else None
    if place.seat and not seat:
        item = item_in(label) or Mention(title=subject_of(label))
        if _VOTE_LABEL.match(label) and value:
            yield from [_Found(place.seat, text, mention) for mention, text in by_item(value, agenda)] or [
                _Found(place.seat, value, item, kind_in(label))
            ]
        elif (
            place.voting
            and label
            and not _NOT_A_VOTE.search(label)
            and not _SUM.search(label)
            and not agenda.options().leading(label)[0]
        ):
            yield _Found(place.seat, value, item, sure=False)
        elif place.voting and not _SUM.search(label) and choice_in(line.text, agenda.options(place.item)):
            yield _Found(place.seat, line.text, sure=False)
    elif not place.voting:
        return
    elif seat and value:
        yield from [_Found(seat, text, mention) for mention, text in by_item(value, agenda)] or [
            _Found(seat, value, kind=kind_in(label), sure=False)
        ]
    elif label and (voters := _voters([value], seating)) and choice_in(label, agenda.options(place.item)):
        yield from (_Found(seat, label) for seat in voters)
    elif (said := _CASTS.fullmatch(line.text)) and (seat := seating.called(said[1])):
        yield _Found(seat, said[2], sure=False)


def _is_remark(line: Line, intro: Line | None) -> bool:
    """Whether `line` comments on votes, as under "These votes are invalid:", and casts none."""
    titles = [title.text for title in (intro, line.parent) if title]
    return any(
        _REMARK.search(title)
        and not kind_in(title)
        and not re.search(r"\bvalid (?:votes|ballots)", title, re.I)
        for title in titles
    )


def _choice(found: _Found, options: Options, seating: Seating) -> Choice:
    choice = choice_in(found.text, options, seating.seats.get(found.seat))
    unlisted = found.is_option and not options.labels and not _REMARK.search(found.text)
    return choice or Choice(head_of(found.text)[:200] or None if unlisted else None)


def polls_in(page: Page, lines: Sequence[tuple[Line, Place]], seating: Seating, agenda: Agenda) -> list[Poll]:
    polls: list[Poll] = []
    open_polls: dict[tuple[object, ...], Poll] = {}
    intro: Line | None = None
    tallies = {
        id(place.heading): line.text for line, place in lines if re.search("tally", line.labelled[0], re.I)
    }
    for line, own in lines:
        # An item's section that has a tally is about a vote, whatever its heading says.
        place = replace(own, voting=True) if own.item and id(own.heading) in tallies and not own.seat else own
        if line.is_title or (line.kind == "text" and not line.depth and line.text.endswith(":")):
            intro = line
            continue
        intro = intro if line.depth or line.kind == "row" else None
        if place.kind not in VOTING_PAGES or line.kind == "code" or _is_remark(line, intro):
            continue
        for found in (_row if line.kind == "row" else _text)(line, place, seating, agenda):
            mention = found.item or place.item or Mention(title=place.subject)
            kind = found.kind or (kind_in(intro.text) if intro else None) or place.ballot
            key = (id(place.heading), id(line.columns) if line.kind == "row" else 0, mention, kind)
            if key not in open_polls:
                open_polls[key] = Poll(
                    mention, kind, place.round, page.stamp(line), page, place, locked=place.locked
                )
                polls.append(open_polls[key])
            poll = open_polls[key]
            poll.sure |= found.sure
            choice = _choice(found, agenda.options(mention), seating)
            repeats = not found.sure and any(cast.seat == found.seat for cast in poll.casts)
            if (choice or not ABSENT.match(found.text)) and not (repeats and (place.seat or not choice)):
                poll.casts.append(
                    Cast(found.seat, found.text, page.stamp(line), line, choice, found.stranger)
                )
    return [
        poll
        for poll in polls
        if poll.casts
        and (poll.sure or _names_options(poll, tallies.get(id(poll.place and poll.place.heading), "")))
    ]


def _names_options(poll: Poll, tally: str) -> bool:
    """Talk is no ballot unless most of it names an option. Nor is a table in which seats pick a question."""
    listed = [cast.choice.option for cast in poll.casts if cast.choice.option]
    counted = [
        head
        for cast in poll.casts
        if not cast.choice.option and len(head := head_of(cast.text)) > 2 and head in tally
    ]
    return 2 * sum(not re.fullmatch(r"Q\d+", option) for option in (*listed, *counted)) >= len(poll.casts)
