"""A council's seats, under all the names that its documents use for them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from accord_archive.model.base import actor_id
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, says_none
from accord_archive.sources.prose import Names

FACILITATOR = "facilitator"
SEAT_COLUMN = re.compile(r"\b(?:seats?|member|voter|agent|participant|dissenter|who)\b|^name$", re.I)
CHAIRING = re.compile(r"facilitat|orchestrat|moderator|^chair\b", re.I)

_NO_VOTE = re.compile(
    r"proposal.only|proposals only|non.?voting|no vote|not vot|without (?:a )?vote|advis[eo]r"
    r"|observer|proposes only",
    re.I,
)
_ROSTER = re.compile(
    r"(?:[\w-]+ ){0,3}\(?(?:seats|roster|members|participants|voters|council (?:size"
    r"|composition))\b(?! (?:must|were|voted|said))",
    re.I,
)
_NOT_A_ROSTER = re.compile(
    r"special|question|note|position|memo|absent|present|quorum|dissent|required|for each|theme|minority",
    re.I,
)
_IN_PROSE = re.compile(r"\bseats(?: are| were)?: ([^.]{3,300})", re.I)
_VOTES_COLUMN = re.compile(r"^(?:votes?|voting)\??$", re.I)
_MODEL_COLUMN = re.compile(r"model", re.I)
_NAME_END = re.compile(r" ?[(\[:—–|,]| - |\. ")
_LIST = re.compile(r"[,;·•]| and | & ")
_ASIDE = re.compile(r"\([^()]{0,200}\)")


@dataclass
class Seat:
    name: str
    votes: bool = True
    aliases: list[str] = field(default_factory=list)
    about: str = ""
    """The rest of its entry, which may name its maker."""
    model: str | None = None

    @property
    def id(self) -> str:
        return actor_id(self.name)


class Seating:
    def __init__(self, seats: Sequence[Seat], named_at: tuple[Page, Line | None] | None = None) -> None:
        self.seats: dict[str, Seat] = {}
        for seat in seats:
            known = self.seats.setdefault(seat.id, seat)
            known.votes &= seat.votes
            known.aliases = [*known.aliases, *seat.aliases]
        self.named_at = named_at

    @cached_property
    def names(self) -> Names:
        aliases: dict[str, set[str]] = {}
        for seat in self.seats.values():
            capitals = "".join(letter for letter in seat.name if letter.isupper())
            spellings = [re.sub(r"[-_]", " ", seat.name), seat.name.replace(" ", "-"), *seat.aliases]
            for alias in [*spellings, *([capitals] if len(capitals) > 2 and " " in seat.name else [])]:
                aliases.setdefault(actor_id(alias), set()).add(seat.id)
        unique = {alias: next(iter(ids)) for alias, ids in aliases.items() if len(ids) == 1}
        return Names(unique | {seat: seat for seat in self.seats})

    def called(self, text: str) -> str | None:
        """The seat that a label, a heading or a cell is the name of."""
        name = re.sub(
            r"^(?:the |seat(?: \d+)?\W{1,3})|(?: seat)$",
            "",
            _NAME_END.split(text.strip())[0].strip(),
            flags=re.I,
        )
        if not name or len(name) > 60:
            return None
        if found := self.names.get(name):
            return found
        # "Claude" for "Claude Opus 4.6", or the other way about; but never "Claude's vote".
        words = set(re.split(r"[ /_-]+", actor_id(name)))
        close = [
            seat
            for seat in self.seats
            if (own := set(re.split(r"[ /_-]+", seat))) > words
            or (own < words and len(words - own) < 3 and any(map(str.isdigit, name)))
        ]
        return close[0] if len(close) == 1 and len(name) > 2 else None


def _seat(entry: str, votes: bool, model: str | None = None) -> Seat | None:
    entry = re.sub(r"^(?:and |the |seat \d+\W{1,3})", "", entry.strip(" ."), flags=re.I)
    name, *aliases = [piece.strip() for piece in _NAME_END.split(entry)[0].split(" / ")]
    if (
        not name
        or len(name.split()) > 4
        or says_none(name)
        or name.isdecimal()
        or (CHAIRING.search(entry) and not re.search(r"\bvoting\b", entry, re.I))
        or CHAIRING.match(name)
    ):
        return None
    aliases += re.findall(r"\(([A-Z]{2,6})\)", entry)
    return Seat(name, votes and not _NO_VOTE.search(entry), aliases, entry, model)


def _inline(text: str, votes: bool) -> list[Seat]:
    if re.match(r"\d+(?: \w+){0,2} \(", text):
        text = text.partition("(")[2].rpartition(")")[0].rpartition(": ")[2]
    # A comma within brackets separates no seats.
    guarded = _ASIDE.sub(lambda aside: re.sub(r"[,;]| and ", " ", aside[0]), text.partition(". ")[0])
    seats = [
        _seat(piece, votes) for piece in _LIST.split(guarded) if piece.strip() and not CHAIRING.search(piece)
    ]
    return [seat for seat in seats if seat] if all(seats) else []


def _row(line: Line, votes: bool) -> Seat | None:
    name = line.cell(SEAT_COLUMN) or next((cell for cell in line.cells if not cell.isdecimal()), "")
    name = next((cell for cell in line.cells if not cell.isdecimal()), "") if name.isdecimal() else name
    refused = re.match(r"no\b|false|✗|❌|[—–-]$", line.cell(_VOTES_COLUMN) or "", re.I)
    roles = " | ".join(cell for cell in line.cells if cell != name and len(cell) < 40)
    return _seat(f"{name} | {roles}", votes and not refused, (line.cell(_MODEL_COLUMN) or "")[:200] or None)


def _is_roster(label: str) -> bool:
    return bool(
        (_ROSTER.match(label) or _NO_VOTE.match(label)) and not _NOT_A_ROSTER.search(label.partition("(")[0])
    )


def _listed(lines: Sequence[Line]) -> Iterator[tuple[Line, Seat]]:
    """Walks the lines, knowing whether it is in a roster, and whether that part of it votes."""
    start: Line | None = None
    votes, depth = True, None
    for line in lines:
        label, value = (line.text.rstrip(":"), "") if line.is_title else line.labelled
        if _is_roster(label) or (start and re.match(r"voting$", label, re.I)):
            votes, depth = (
                not _NO_VOTE.search(label) or bool(re.search(r"\bvoting (?:and|vs)", label, re.I)),
                None,
            )
            start = (
                start
                if start and start.kind == "heading" and not 0 < line.level <= start.level
                else None
                if value
                else line
            )
            yield from ((line, seat) for seat in _inline(value, votes))
        elif start and (
            line.kind == "heading"
            or (line.is_title and not line.item)
            or (start.kind != "heading" and line.depth <= start.depth and line.kind == "text")
        ):
            start = None
        elif start and line.kind == "row":
            yield from ((line, seat) for seat in filter(None, [_row(line, votes)]))
        elif (start and line.item and line.depth == (depth := depth or line.depth)) or (
            start
            and not line.depth
            and label
            and (_NO_VOTE.search(value) or re.search(r"\bvot(?:ing|es)\b", value, re.I))
        ):
            yield from ((line, seat) for seat in filter(None, [_seat(line.text, votes)]))
        elif start and not line.depth and not label and len(seats := _inline(line.text, votes)) > 2:
            yield from ((line, seat) for seat in seats)
        elif not start and (prose := _IN_PROSE.search(line.text)):
            yield from (
                (line, seat)
                for seat in _inline(prose[1], not _NO_VOTE.search(line.text[: prose.start()][-30:]))
            )


def seating_of(pages: Sequence[Page]) -> Seating:
    """The seats as the first page to list any has them."""
    for page in pages:
        found = list(_listed(page.lines))
        front = [
            seat
            for key, value in page.markdown.front_matter.items()
            if _is_roster(key.replace("_", " "))
            for seat in _inline(value, not _NO_VOTE.search(key))
        ]
        if found or front:
            seating = Seating([*front, *(seat for _, seat in found)], (page, found[0][0] if found else None))
            for line in page.lines:
                for sentence in (
                    re.split(r"[.;] ", line.text) if line.kind == "text" and not line.depth else ()
                ):
                    seat = seating.names.leading(sentence)
                    if seat and _NO_VOTE.search(sentence) and len(seating.names.find(sentence)) == 1:
                        seating.seats[seat].votes = False
            return seating
    return Seating([])


def seating_from_tables(pages: Sequence[Page]) -> Seating:
    """Where no page lists the seats, those that have a row in a table of votes."""
    rows = [
        line
        for page in pages
        for line in page.lines
        if line.kind == "row" and any(re.search(r"\bvote|ballot", c, re.I) for c in line.columns)
    ]
    return Seating(
        [
            seat
            for line in rows
            if (name := line.cell(SEAT_COLUMN)) and "," not in name and (seat := _seat(name, True))
        ]
    )
