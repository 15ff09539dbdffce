"""No verdict is left out, even one in a word or by a member that the reading does not know."""

import re
from collections.abc import Iterator

from accord_archive.model.events.common import Claim, Message
from accord_archive.model.events.voting import Consensus, Convening, Resolution, StatedCharter, Tally, Vote
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.board.words import verdict_in
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import FAILED
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.casts import Casts

_FACTS = (Vote, Tally, Resolution, Claim, Consensus, Convening, StatedCharter)
_AFTER_A_LABEL = re.compile(r"[:→=]| - ")


def _values(line: Line) -> Iterator[Span]:
    """Where a line could hold a verdict: in a cell, or after a label."""
    if line.kind == "row":
        yield from line.cells[1:] if line.is_entry else ()
    else:
        content = line.content
        yield from (content.after(content.at(mark)) for mark in _AFTER_A_LABEL.finditer(content.text[:200]))


def _is_among_votes(examination: Examination, row: Line, cell: Span, in_columns: bool) -> bool:
    """A table of votes may also have a column of yes and no about something else."""
    column = row.cells.index(cell)
    lane = (
        row.cells
        if in_columns
        else [each.cells[column] for each in row.whole_group if len(each.cells) > column]
    )
    is_answer = cell.text.strip().lower() in ("yes", "no") or not cell.words
    return not is_answer or any(examination.citing(each, Vote, Tally) for each in lane)


def _company(line: Line) -> object:
    """What the lines of one roll call share: a table or list, or the heading over them."""
    return line.group if line.block.is_entry else (line.heading, line.kind, line.level)


def _find_verdicts(examination: Examination, agenda: Agenda, casts: Casts) -> None:
    polls = {_company(span.line): poll for poll in agenda.polls.values() for span in poll.cited}
    for line in examination.lines:
        in_columns = bool(line.header and casts.layout.seats_in(line.header.span))
        is_known = bool(casts.layout.label(line) or casts.speakers.get(line) or in_columns)
        poll = polls.get(_company(line))
        if not is_known and (poll is None or examination.is_read(line.span, *_FACTS)):
            continue
        for value in (each for each in _values(line) if verdict_in(each)):
            title = line.header.cells[line.cells.index(value) :][:1] if in_columns and line.header else []
            is_whose = all(map(casts.layout.seats_in, title)) and is_known
            has_an_option = is_whose and (examination.options.find(value) or examination.is_read(value))
            if not has_an_option and (
                not line.cells or _is_among_votes(examination, line, value, in_columns)
            ):
                examination.overlooked("vote", value, "a verdict")


def _check_failures(examination: Examination) -> None:
    for turn in (each for each in examination.run.of(Message) if each.failed):
        line = examination.spans(turn)[-1].line
        is_alone = examination.seats.ids([line.span]) <= {turn.actor} and not examination.citing(
            line.span, Vote
        )
        if (
            is_alone
            and (verdict := next(filter(verdict_in, _values(line)), None))
            and not FAILED.search(line.span.text)
        ):
            examination.overlooked("vote", verdict, f"a verdict from {turn.actor}")


def _find_absences(examination: Examination, agenda: Agenda) -> None:
    """A member who is on record as absent owes no answer."""
    told = {turn.actor for turn in examination.run.of(Message) if turn.failed}
    for poll in filter(None, map(agenda.last_poll, agenda.by_item)):
        silent = set(agenda.seats_on(poll)) - {vote.actor for vote in poll.votes} - told
        for sentence in examination.sentences if silent else ():
            if silent & examination.seats.ids([sentence]) and (
                FAILED.search(sentence.text) or not examination.is_read(sentence)
            ):
                examination.could_be("quorum", sentence, f"word on why {min(silent)} gave no vote", poll.item)
                break


def examine(examination: Examination, agenda: Agenda, casts: Casts) -> None:
    _find_verdicts(examination, agenda, casts)
    _check_failures(examination)
    _find_absences(examination, agenda)
