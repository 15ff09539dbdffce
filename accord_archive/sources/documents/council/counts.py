"""Puts each stated tally, and each note of an invalid vote, with the ballot that it is about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from accord_archive.model.events.common import Unread
from accord_archive.sources.documents.council.agenda import Agenda, Topic
from accord_archive.sources.documents.council.options import Choice, Options, head_of
from accord_archive.sources.documents.council.places import Mention, Place, item_in, kind_in
from accord_archive.sources.documents.council.polls import VOTING_PAGES, Poll
from accord_archive.sources.documents.council.seating import SEAT_COLUMN, Seating
from accord_archive.sources.documents.council.tallies import (
    COUNT_COLUMN,
    TALLY_LABEL,
    Figures,
    figures_in,
    may_be_a_count,
    row_count,
)
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line

Lines = Sequence[tuple[Line, Place]]

_IN_PROSE = re.compile(
    r"\b(?:tally|wins?|won|carrie[sd]|passe[sd]|adopted|vote of|by \w+ votes?|votes? to|tied?)\b", re.I
)
_PIECES = re.compile(r"(?<=\.) (?=[A-Z])|→|; (?=[^\d;]{0,30}(?:re-?run|run-?off))|, then ")
_LEAD_IN = re.compile(r"^[^:]{0,80}(?<=[a-z)]{3}):")
_ONLY_FIGURES = re.compile(r"(?:[^,;·]{1,40} \d{1,2} ?[,;·] ){1,8}[^,;·]{1,40} \d{1,2}\.?")
_EARLIER = re.compile(r"\b(?:first|initial|original|earlier|before|superseded|not final|provisional)\b", re.I)
_INVALID = re.compile(
    r"(?<!\bno )(?<!\bnot )\b(?:invalid\w*|not valid|excluded|void(?:ed)?|disqualif\w+|struck"
    r"|spoil\w+|not counted|thrown out|discarded|inv[aá]lid\w+)",
    re.I,
)
_NOTHING_INVALID = re.compile(
    r"\b(?:no|none|zero|0)\b[^.;]{0,30}\b(?:invalid|excluded)|(?:invalid"
    r"|excluded)[\w ]{0,12}: (?:none|0|no)\b|\b(?:will|would|if|any)\b",
    re.I,
)
_UNREAD = "a stated count could not be read; a line such as `Tally: A 3, B 2` would settle it"


@dataclass(frozen=True)
class Stated:
    figures: Figures
    topic: Topic | None
    poll: Poll | None
    page: Page
    line: Line
    in_prose: bool = False


def options_of(agenda: Agenda, topic: Topic | None, polls: Sequence[Poll]) -> Options:
    """The listed options, and whatever else was voted for."""
    casts = [cast for poll in polls if topic in (None, poll.topic) for cast in poll.casts]
    known = agenda.options(Mention(topic.number, topic.title) if topic else Mention())
    strange = [head_of(cast.text) for cast in casts if not cast.choice.option]
    return known.plus(
        [
            *filter(None, (cast.choice.option for cast in casts)),
            *(name for name in strange if 2 < len(name) < 60),
        ]
    )


def topic_at(
    line: Line, place: Place, agenda: Agenda, polls: Sequence[Poll], page: Page, text: str
) -> Topic | None:
    label = line.labelled[0]
    own = item_in(label) or (Mention(title=label) if not TALLY_LABEL.match(label) else Mention())
    if len(agenda.topics) == 1 and not (own.number or place.item.number):
        return agenda.topics[0]
    found = agenda.find(own) if own else None
    found = found or agenda.find(
        place.item or Mention(title=place.subject), options_of(agenda, None, polls).mentioned(text)
    )
    above = [
        poll
        for poll in polls
        if poll.page is page
        and poll.first_line <= line.number
        and poll.place
        and poll.place.heading is place.heading
    ]
    return found or (above[0].topic if len(above) == 1 else None)


def _poll_for(text: str, own: list[Poll], page: Page, line: Line, place: Place) -> Poll | None:
    kind = kind_in(re.split(r"\d", text)[0]) or kind_in(line.labelled[0])
    if _EARLIER.search(text.partition(":")[0] if ":" in text else text) and not re.search(
        r"\bafter\b", text, re.I
    ):
        return own[0] if own else None
    above = [poll for poll in own if poll.page is page and poll.first_line <= line.number]
    if (
        kind
        and (named := [poll for poll in own if poll.kind == kind])
        and not re.search(r"\b(?:to|needs?|before)\b[^\d]{0,12}(?:re-?run|run-?off)", text, re.I)
    ):
        return ([poll for poll in above if poll.kind == kind] or named)[-1]
    if above and place.kind != "resolutions":
        return above[-1]
    same = (
        [poll for poll in own if poll.kind == place.ballot and place.round in (None, poll.round)]
        if place.voting and place.kind != "resolutions"
        else []
    )
    return next(reversed(same or own), None)


def _cells(line: Line, seating: Seating) -> list[str]:
    of_a_seat = seating.called(line.cells[0]) or seating.called(line.cell(SEAT_COLUMN) or "?")
    if (cell := line.cell(COUNT_COLUMN)) and not of_a_seat:
        return [cell]
    return line.cells[1:] if len(line.cells) == 2 and TALLY_LABEL.match(line.labelled[0]) else []


def _texts(line: Line, place: Place, seating: Seating) -> tuple[list[str], bool]:
    """The pieces of a line that may each be a count, and whether they are set out as one."""
    label = line.labelled[0]
    if line.kind == "row":
        return _cells(line, seating), True
    if line.kind != "text" or seating.called(label or "?") or (place.seat and re.match("vot", label, re.I)):
        return [], False
    pieces = _PIECES.split(line.text)
    under_a_title = place.voting and line.parent and TALLY_LABEL.match(line.parent.text)
    if TALLY_LABEL.match(label) or under_a_title or (place.voting and _ONLY_FIGURES.fullmatch(line.text)):
        return pieces, True
    if not (place.kind == "resolutions" or place.voting or re.match("decision|resol", label, re.I)):
        return [], False
    tagged = [
        piece
        for piece in pieces
        if (tag := TALLY_LABEL.match(piece)) and re.match(r"[^:]{0,60}:| \d", piece[tag.end() :])
    ]
    return tagged or [piece for piece in pieces if _IN_PROSE.search(piece)], bool(tagged)


def _figures(piece: str, options: Options) -> Figures | None:
    return figures_in(piece if options.leading(piece)[0] else _LEAD_IN.sub("", piece), options)


def _tables(page: Page, lines: Lines, agenda: Agenda, polls: Sequence[Poll]) -> Iterator[Stated]:
    """Counts with a row or a list item for each option."""
    groups: dict[tuple[int, int], list[tuple[Line, Place, str, int]]] = {}
    options = options_of(agenda, None, polls)
    title: Line | None = None
    for line, place in lines:
        title = line if line.is_title else title
        if line.kind == "row" and (pair := row_count(line, options)):
            groups.setdefault((id(line.columns), 0), []).append((line, place, *pair))
        elif (
            line.item
            and title
            and (place.voting or TALLY_LABEL.match(title.text))
            and options.leading(line.text)[0]
        ):
            figures = figures_in(line.text, options)
            if figures and figures.counts and len(figures.counts) == 1:
                groups.setdefault((0, id(title)), []).append(
                    (line, place, *next(iter(figures.counts.items())))
                )
    for rows in groups.values():
        line, place = rows[0][:2]
        counts = {option: number for _, _, option, number in rows}
        topic = topic_at(Line(line.number, "text", ""), place, agenda, polls, page, " ".join(counts))
        if len(counts) == len(rows) and place.kind in VOTING_PAGES:
            yield Stated(
                Figures(counts),
                topic,
                _poll_for("", [p for p in polls if p.topic is topic], page, line, place),
                page,
                line,
            )


def tallies_in(
    page: Page, lines: Lines, seating: Seating, agenda: Agenda, polls: Sequence[Poll]
) -> Iterator[Stated | Unread]:
    tables = list(_tables(page, lines, agenda, polls))
    yield from tables
    everything = options_of(agenda, None, polls)
    for line, place in lines:
        pieces, labelled = _texts(line, place, seating) if place.kind in VOTING_PAGES else ([], False)
        if not pieces or (tables and (line.item or line.kind == "row") and everything.leading(line.text)[0]):
            continue
        topic = topic_at(line, place, agenda, polls, page, line.text)
        options, own = options_of(agenda, topic, polls), [poll for poll in polls if poll.topic is topic]
        counted = [(piece, figures) for piece in pieces if (figures := _figures(piece, options))]
        for index, (piece, figures) in enumerate(counted):
            superseded = len(own) > 1 and index < len(counted) - 1 and not kind_in(piece)
            yield Stated(
                figures,
                topic,
                own[0] if superseded else _poll_for(piece, own, page, line, place),
                page,
                line,
                not labelled,
            )
        if (
            not counted
            and any(may_be_a_count(piece.partition(":")[2] or piece, options) for piece in pieces)
            and (not labelled or re.search("tally|count", line.text, re.I))
        ):
            yield page.unread("tally", _UNREAD, line)


def invalid_notes(lines: Lines, seating: Seating) -> Iterator[tuple[Line, list[str]]]:
    """Each line that says that a vote was invalid, with the seats that it names."""
    intro = False
    for line, place in lines:
        says = bool(_INVALID.search(line.text) and not _NOTHING_INVALID.search(line.text)) or (
            line.cell(re.compile(r"^valid|^counted", re.I)) or ""
        )[:2].lower() in ("no", "✗", "❌")
        if (
            line.kind != "code"
            and place.kind != "dossier"
            and (says or (intro and (line.item or line.kind == "row")))
            and line.kind != "heading"
        ):
            yield line, seating.names.find(line.text) or [*filter(None, [place.seat])]
        intro = says if line.is_title or (line.kind == "text" and not line.depth) else intro


def name_strange_votes(poll: Poll, stated: Sequence[Stated]) -> None:
    """A vote that names no listed option is for whatever the tally calls it."""
    counted = {option for each in stated if each.topic is poll.topic for option in each.figures.counts or ()}
    for cast in poll.casts:
        if not cast.choice.option and head_of(cast.text) in counted:
            cast.choice = replace(cast.choice or Choice(), option=head_of(cast.text))
