"""Who sits, as the record lists them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from accord_archive.model.base import actor_id
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.names import spelling
from accord_archive.readings.vocabulary import NO_VOTE, TALLY, VOTE, stems
from accord_archive.sources.documents.labels import labelled, listed, name_in, trimmed, up_to
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.voting.answers import name_column
from accord_archive.sources.documents.voting.words import CHAIR, MEMBERS, NOBODY

_INTRODUCES = re.compile(
    r":|\b(?:namely|are|were|agents,|seats,|son|sind|sont)\s|\[|(?:(?<=seats )|(?<=members ))\("
)
_SEATED = stems("seated each_with_(?:a|one)_vote consists_of convened composed made_up sits?$ sat$ take_part")
_NO_ROSTER = stems("absent dissent special note$ notes$ position memo theme question required$ output")
_NUMBERED = re.compile(r"\W*(?:seat|member) ?\d", re.I)
_WHO_VOTES = re.compile(r"votes?\?|voting|has a vote", re.I)
_CLOSING = re.compile(r"\)")
_INITIAL = re.compile(r", [A-Z]\. [A-Z]")
_MARKED = re.compile(r"[*`\[]")
_NO = re.compile(r"\s*(?:no|✗|-)\s*", re.I)


@dataclass(eq=False)
class Seat:
    name: Span
    about: str = ""
    """The rest of its entry."""
    is_barred: bool = False
    """A column or a title says that it has no vote."""
    aliases: list[str] = field(default_factory=list)
    model: str | None = None

    @property
    def votes(self) -> bool:
        return not (self.is_barred or NO_VOTE.search(self.about))

    @cached_property
    def written(self) -> str:
        return " ".join(self.name.text.split())

    @property
    def is_capitalised(self) -> bool:
        return not self.written.removeprefix("the ")[0].islower()

    @property
    def is_said_to_vote(self) -> bool:
        return bool(VOTE.search(self.about)) and not TALLY.search(self.about)

    @property
    def id(self) -> str:
        return actor_id(self.written)


@dataclass(eq=False)
class Listing:
    """Some names that stand together."""

    seats: list[Seat]
    title: str
    """What introduces them."""
    is_loose: bool = False
    """They are lines in a row, and the last may be about something else."""

    @property
    def is_called_a_roster(self) -> bool:
        return bool(MEMBERS.search(self.title) or _SEATED.search(self.title)) and not _NO_ROSTER.search(
            self.title[-60:]
        )


def _entry(span: Span, about: Span) -> Seat | None:
    if (name := name_in(span)) is None or NOBODY.match(name.text):
        return None
    return Seat(name, about.after(name).text)


def _above(line: Line) -> str:
    lead_in = line.lead_in
    near = lead_in.content.text[-120:] if lead_in and lead_in.kind in ("text", "heading") else ""
    return (
        near
        if MEMBERS.search(near) or NO_VOTE.search(near) or not line.heading
        else line.heading.content.text
    )


def _in_table(header: Line) -> Iterator[Listing]:
    rows = [row for row in header.whole_group if row.is_entry and row.cells]
    column, seats = name_column(rows), []
    for row in rows:
        if seat := _entry(row.cells[column], row.span):
            for title, cell in zip(header.cells, row.cells, strict=False):
                seat.is_barred |= bool(_NO.fullmatch(cell.text) and VOTE.search(title.text))
                if "model" in title.text.lower() and cell.words and not cell.holds(seat.name):
                    seat.model = trimmed(cell).text[:200]
            seats.append(seat)
        for cell in (
            row.cells[1:2]
            if MEMBERS.search(row.cells[0].text) or "council" in row.cells[0].text.lower()
            else ()
        ):
            yield from _in_text(cell, "members")
    if not any(re.search(r"verdict|reason|objection|position", cell.text, re.I) for cell in header.cells):
        is_of_members = MEMBERS.search(_above(header)) or _WHO_VOTES.search(header.span.text)
        yield Listing(seats, f"{header.cells[column].text} {_above(header)}" if is_of_members else "")


def _in_text(span: Span, title: str = "") -> Iterator[Listing]:
    span = span.between(span.start, span.start + len(span.text.rstrip(" .")))
    starts = [span.at(each).end for each in _INTRODUCES.finditer(span.text[:200])][:3]
    for start in starts or ([span.start] if title else []):
        rest, seats = span.between(start, span.end), []
        rest = up_to(rest, _CLOSING) if span.before(rest).text.endswith("(") else rest
        for piece in listed(rest):
            seat = _entry(piece, piece)
            is_a_name = seat and (
                seat.is_capitalised or len(seat.name.text.split()) == 1 or _MARKED.search(piece.raw)
            )
            if not seat or not is_a_name or len(seat.name.text.split()) > 4:
                break
            seats.append(seat)
        if seats:
            yield Listing(seats, title or span.before(rest).text)


def _entry_at(line: Line) -> Seat | None:
    is_defined = any(each.span.text.startswith(":") for each in line.whole_block.lines[1:2])
    has_block = line.kind == "text" and (line.is_item or is_defined)
    about = line.section if line.kind == "heading" else line.whole_block if has_block else line.span
    label = None if _NUMBERED.match(line.content.text) else labelled(line)
    return _entry(label[0] if label else line.content, about)


def _in_entries(lines: Sequence[Line], title: str) -> Listing:
    return Listing(
        [*filter(None, map(_entry_at, lines))], title, lines[0].kind == "text" and not lines[0].is_item
    )


def _series(document: Blocks) -> Iterator[Listing]:
    """Headings of one level, the items of a list, a key's entries, or short lines in a row."""
    found: dict[tuple[str, Line | None], list[Line]] = {}
    key: Line | None = None
    for line in document.whole.lines:
        text = line.span.text
        if line.kind == "heading":
            found.setdefault(("headings", line.heading), []).append(line)
        elif line.kind == "code" and text.lstrip().startswith("- "):
            found.setdefault(("entries", key), []).append(line)
        elif line.kind == "code":
            key = line if text.rstrip().endswith(":") else key
        elif line.is_item and line.level == 1:
            found.setdefault(("items", line.group), []).append(line)
        elif (
            line.kind == "text"
            and not line.level
            and text[:1] != ":"
            and (labelled(line) or len(line.content.words) < 4)
        ):
            found.setdefault(("lines", line.heading), []).append(line)
    for (form, above), lines in found.items():
        yield _in_entries(lines, _above(lines[0]) if form == "items" else above.content.text if above else "")


def listings_in(document: Blocks) -> Iterator[Listing]:
    for line in document.whole.lines:
        if line.header is line:
            yield from _in_table(line)
        elif line.kind == "code":
            yield from _in_text(line.content)
        elif line.kind == "text" and line.block is line:
            yield from (each for sentence in line.sentences for each in _in_text(sentence))
            # An initial looks like the end of a sentence.
            yield from (
                each
                for e in line.whole_block.lines
                if _INITIAL.search(e.span.text)
                for each in _in_text(e.content)
            )
            for label, sentence in pairwise(line.sentences):
                if len(label.words) < 3 and MEMBERS.search(label.text) and ":" not in sentence.text:
                    yield from _in_text(sentence, label.text)
            title = line.lead_in
            if title and title.kind == "heading" and MEMBERS.search(title.span.text) and not line.is_item:
                opening = (each for each in line.sentences[:1] if ":" not in each.text)
                yield from (each for sentence in opening for each in _in_text(sentence, title.content.text))
    yield from _series(document)


class Spellings:
    """Finds the seats that a name may mean: "Claude" for "Claude Opus", or "VPDR" for "VP DevRel"."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        self._whole: dict[str, list[Seat]] = {}
        self._short: dict[str, list[Seat]] = {}
        for seat in seats:
            self._whole.setdefault(spelling(seat.written), []).append(seat)
            for form in _short_forms(seat.written):
                self._short.setdefault(form, []).append(seat)

    def meant_by(self, name: str) -> list[Seat]:
        longer = self._short.get(spelling(name), [])
        shorter = (seat for form in _short_forms(name) for seat in self._whole.get(form, ()))
        return self._whole.get(spelling(name)) or list(dict.fromkeys([*longer, *shorter]))


def _short_forms(name: str) -> list[str]:
    words, capitals = spelling(name).split(), re.sub(r"[^A-Z]", "", name).lower()
    ends = [" ".join(part) for n in range(1, len(words)) for part in (words[:n], words[n:])]
    return [*ends, capitals] if len(capitals) > 2 else ends


def _recurs(seat: Seat, text: str) -> bool:
    return text.count(spelling(seat.written)) > 1


def _merit(listing: Listing, voters: Sequence[str], text: str | None) -> tuple[bool, bool, bool, int]:
    """First whether it can be the roster at all."""
    seats = listing.seats
    is_described = len(seats) > 2 and 2 * sum(seat.is_said_to_vote for seat in seats) > len(seats)
    is_called_so = (listing.is_called_a_roster or is_described) and not NO_VOTE.search(
        listing.title.rpartition(".")[2]
    )
    if not voters:
        recurring = sum(text is None or _recurs(seat, text) for seat in seats)
        return is_called_so and 2 * recurring > len(seats) > 1, True, True, 0
    known = sum(map(bool, map(Spellings(seats).meant_by, voters)))
    is_before_all = round_number(" ".join(each.span.text for each in seats[0].name.line.headings)) is None
    # "Critic review" and "Security review" are what the members wrote.
    are_works = len({seat.id.split()[-1] for seat in seats}) == 1 != len({v.split()[-1] for v in voters})
    is_exact = len(seats) == known == len(voters) > 2 and is_before_all and not are_works
    has_most = 2 * known > len(voters) and known > 1
    return (is_called_so and has_most) or is_exact, is_called_so, known == len(voters), known


def roster_of(documents: Sequence[Blocks], found: Sequence[Listing], voters: Sequence[str]) -> list[Seat]:
    """The listing that has most of `voters`; or, without any, the first that is called a roster."""
    text = " ".join(spelling(document.text) for document in documents)
    merits = {each: _merit(each, voters, text if len(documents) > 1 else None) for each in found}
    best = max(found, key=merits.__getitem__, default=None)
    if best is None or not merits[best][0]:
        return []

    voting = {seat for own in map(Spellings(best.seats).meant_by, voters) for seat in own}

    def is_listed(seat: Seat) -> bool:
        is_sure = not best.is_loose and (
            seat.name.line.is_entry
            or seat.name.line.kind != "text"
            or (seat.is_capitalised and seat.written.isascii())
        )
        is_chair = CHAIR.search(seat.written) or CHAIR.search(seat.about[:30])
        return seat in voting or (
            not is_chair and (is_sure or _recurs(seat, text) or (not voters and len(documents) == 1))
        )

    seats = {seat.id: seat for seat in best.seats if is_listed(seat)}
    for listing in (each for each in found if NO_VOTE.search(each.title[-60:])):
        beside = (each for each in listing.seats if each.name.document is best.seats[0].name.document)
        for seat in (
            each
            for each in beside
            if each.id not in seats and _recurs(each, text) and not CHAIR.search(each.written)
        ):
            seats[seat.id] = Seat(seat.name, is_barred=True)
    return list(seats.values())
