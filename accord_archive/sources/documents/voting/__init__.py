"""Reads a council or a board from its documents, by their structure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import multimode

from accord_archive.model.frontmatter import charter_in
from accord_archive.model.stances import stance_of
from accord_archive.readings.board.words import side
from accord_archive.readings.vocabulary import DECIDED, DISSENT, DOSSIER, QUORUM, claims
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.voting import outcomes, seating, surroundings
from accord_archive.sources.documents.voting.ballots import Ballot, Item, Minutes
from accord_archive.sources.documents.voting.charter import charter_in_prose
from accord_archive.sources.documents.voting.dissent import dissents
from accord_archive.sources.documents.voting.dossiers import dossiers_in
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.rounds import Placed
from accord_archive.sources.documents.voting.timeline import Timeline
from accord_archive.sources.documents.voting.words import COUNCIL, SEATS


def _is_a_council(record: Proceedings, dossiers: Sequence[Placed]) -> bool:
    text, kinds = " ".join(each.folded for each in record.documents), set(record.kinds.values())
    if dossiers or "dossier" in kinds or ({"transcript", "resolutions"} <= kinds and record.minutes.roster):
        return True
    if all(words.search(text) for words in (DOSSIER, QUORUM, SEATS)):
        return True
    is_titled_so = any(COUNCIL.search(each.whole.line.span.text) for each in record.documents)
    has_motions = bool(record.items) and all(item.is_motion for item in record.items)
    has_seats = SEATS.search(text) and (COUNCIL.search(text) or DISSENT.search(text))
    return not has_motions and bool(has_seats or is_titled_so)


def _outvoted(item: Item, resolution: Fact) -> set[str]:
    won, counts = resolution.get("option", ""), item.ballots[-1].counts
    if not won and (leaders := multimode(counts.elements())) and len(leaders) == 1:
        won = leaders[0]
    standing = item.ballots[-2 if item.ballots[-1].kind == "rerun" else -1 :]
    chosen = {member: option for ballot in standing for member, option in ballot.chosen.items()}
    return {
        m for m, option in chosen.items() if (stance_of(option) or option) != (side(stance_of(won)) or won)
    }


def _ending(record: Proceedings, valid: dict[Ballot, Counter[str]]) -> Iterator[Fact]:
    claim = outcomes.stated_state(record)
    resolved = {} if claim and len(record.items) < 2 else dict(outcomes.resolutions(record, valid))
    yield from resolved.values()
    yield from outcomes.consensus(record)
    if claim and not resolved:
        yield claim
    elif not record.items:
        told = (s for s in record.sentences if record.is_resolution(s) and s.line.kind != "heading")
        yield from [fact("resolution", each, item="1") for each in told if claims(DECIDED, each)][:1]
    yield from dissents(record, {item: _outvoted(item, own) for item, own in resolved.items()})


def _listed_title(record: Proceedings, item: Item) -> str | None:
    """Of an item that its ballot only numbers, from the agenda's table."""
    name = item.place.text.strip()
    for row in record.rows_by_name.get(name, ()) if item.number else ():
        if not record.is_a_vote(row.span) and len(row.cells[1].words) > 1:
            return f"{name}: {' '.join(row.cells[1].text.split())}"[:200]
    return None


def _items(record: Proceedings) -> Iterator[Fact]:
    for item in record.items:
        title = (
            " ".join(item.place.text.split()).strip(" :")[:200] if item.words else _listed_title(record, item)
        )
        options = [{"id": key} | ({"label": label} if label else {}) for key, label in item.options.items()]
        yield fact("item", item.place, item=item.id, title=title, options=options)
    # Something was before it, though no vote could be read.
    first = [line.span for each in record.documents for line in each.whole.lines[:1]]
    yield from (fact("item", span, item="1") for span in first[:1] if not record.items)


def _header(record: Proceedings, protocol: str, size: int) -> Fact:
    actors = [
        {"id": seat.id, "name": seat.written, "aliases": seat.aliases}
        | ({"model": seat.model} if seat.model else {})
        for seat in record.minutes.members.values()
    ]
    has_data = any(charter_in(each.text, each.name) for each in record.documents)
    charter = charter_in_prose(record, size) if protocol == "board" and not has_data else None
    return {"protocol": protocol, "actors": actors} | ({"charter": charter} if charter else {})


def read(minutes: Minutes, protocol: str | None = None) -> list[Fact]:
    """A reading, but for its header's format and title."""
    record, seats = Proceedings(minutes), seating.seated(minutes)
    size = len(seats) or len({member for ballot in record.ballots for member in ballot.votes})
    dossiers = list(dossiers_in(record, size))
    protocol = protocol or ("council" if _is_a_council(record, dossiers) else "board")
    is_board = protocol == "board"
    timeline = Timeline(record, dossiers, is_board=is_board)
    events = [*timeline.facts(), *_ending(record, timeline.valid)]  # a resolution may add an option
    return [
        _header(record, protocol, size),
        *([seating.convening(record, seats, dossiers, is_board=is_board)] if seats else []),
        *_items(record),
        *(seating.absences(record, seats) if is_board else []),
        *events,
        *surroundings.asides(record),
        *surroundings.documents(record, seats),
    ]
