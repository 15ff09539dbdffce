"""Checks that each fact's quotations show it, and that no cited cell or labelled line contradicts it."""

import re

from accord_archive.model.events.common import Message
from accord_archive.model.events.voting import Resolution, Tally, Vote
from accord_archive.readings.agenda import Agenda
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Names
from accord_archive.readings.tallies import tally_in


def _fields_of(span: Span) -> list[Span]:
    """Returns the cells that a quotation touches, or the value of its labelled line."""
    line = span.line
    return [cell for cell in line.cells if cell.overlaps(span)] or list((line.pair or ())[1:])


def _choice_in(cited: list[Span], options: Names) -> tuple[Span, str] | None:
    """Returns the last cited cell or value that starts with an option, with that option.

    Returns None if there is none, or if that quotation covers several.
    """
    for span in reversed(cited):
        if found := [(field, own[0]) for field in _fields_of(span) if (own := options.leading(field))]:
            return found[0] if len(found) == 1 else None
    return None


def _contradicts(field: Span, written: str, given: str | None, options: Names) -> bool:
    """True if `field` states an option other than `given`.

    A changed vote such as "A → B" starts with one option and means another, so it contradicts neither.
    """
    return written != given and not (given and not options.get(field) and options.is_in(given, [field]))


def _owner_of(field: Span, members: Names) -> str | None:
    """Returns the member whose row, column or labelled line a value is in."""
    line = field.line
    if line.header is None:
        return members.get(line.pair[0]) if line.pair else None
    return members.get(line.cells[0]) or members.get(line.header.cell(line.cells.index(field)))


def _check_vote(examination: Examination, agenda: Agenda, vote: Vote) -> None:
    cited, options, members = examination.spans(vote), agenda.options_of(vote), agenda.members
    headings = [heading.content for heading in cited[-1].line.headings]
    is_shown = members.is_in(vote.actor, [*cited, *headings])
    is_shown &= vote.option is None or options.is_in(vote.option, cited)
    if choice := _choice_in(cited, options):
        field, written = choice
        owner = _owner_of(field, members)
        if owner not in (None, vote.actor) and not members.is_in(vote.actor, [field]):
            examination.contradict(vote, "the member", vote.actor, field, owner)
        elif not vote.fault and _contradicts(field, written, vote.option, options):
            examination.contradict(vote, f"{vote.actor}'s vote", vote.option, field, written)
    if not is_shown:
        examination.inferred.add(vote.id)


def _check_absence(examination: Examination, agenda: Agenda, turn: Message) -> None:
    for field in (each for span in examination.spans(turn) for each in _fields_of(span)):
        is_only_one = len(list(filter(agenda.any_option.get, field.line.cells))) == len(field.line.cells[1:2])
        if (
            (option := agenda.any_option.get(field))
            and is_only_one
            and _owner_of(field, agenda.members) == turn.actor
        ):
            examination.contradict(turn, f"{turn.actor}'s vote", None, field, option)


def _check_tally(examination: Examination, agenda: Agenda, tally: Tally) -> None:
    cited, given = examination.spans(tally), list((tally.counts or {}).values() or tally.ranks or ())
    digits = {int(number) for span in cited for number in re.findall(r"\d{1,9}", span.text)}
    if not digits.issuperset(filter(None, given)):
        examination.inferred.add(tally.id)
    for field in (each for span in cited for each in _fields_of(span)):
        written = tally_in(field, agenda.options_of(tally).get) or {}
        for option, number in written.get("counts", {}).items() if tally.counts else ():
            if (own := (tally.counts or {}).get(option, number)) != number:
                examination.contradict(tally, option, str(own), field, number)
        if tally.ranks and not {*filter(None, tally.ranks)} <= {*written.get("ranks", tally.ranks)}:
            examination.contradict(tally, "the count", tally.ranks, field, written["ranks"])


def _check_resolution(examination: Examination, agenda: Agenda, resolution: Resolution) -> None:
    options, given = agenda.options_of(resolution), resolution.option
    if given and (choice := _choice_in(examination.spans(resolution)[-1:], options)):
        field, written = choice
        # A motion is adopted under any word of the side that won.
        is_one_side = agenda.are_on_one_side(agenda.item_of(resolution), given, written)
        if _contradicts(field, written, given, options) and not is_one_side:
            examination.contradict(resolution, "the option", given, field, written)


def find_contradictions(examination: Examination, agenda: Agenda) -> None:
    for event in examination.run.events:
        if isinstance(event, Vote):
            _check_vote(examination, agenda, event)
        elif isinstance(event, Tally):
            _check_tally(examination, agenda, event)
        elif isinstance(event, Resolution):
            _check_resolution(examination, agenda, event)
        elif isinstance(event, Message) and event.failed:
            _check_absence(examination, agenda, event)
