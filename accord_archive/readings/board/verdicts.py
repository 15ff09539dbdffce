"""Each stance is its word's, no verdict is left out, and the outcome is the one that is claimed."""

from collections.abc import Iterator

from accord_archive.model.base import shown
from accord_archive.model.events.common import Claim, Item, Message, Option, Read
from accord_archive.model.events.drafting import Draft
from accord_archive.model.events.voting import Resolution, Tally, Vote
from accord_archive.model.stances import Stance, stance_of
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.board.words import outcomes_in, side, verdict_in
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import FAILED, claims, stems
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.casts import Casts
from accord_archive.readings.voting.resolutions import check_resolution

_MADE_UP = stems(
    "auto_?generat default on_(?:\\w+_){0,2}behalf assum presum (?:counted|entered|recorded|treated)_as"
)
_UNRESOLVED = stems(
    "unresolved undecided deadlock escalat defer inquorate no_(?:decision|quorum|consensus) not_reached"
)


def _of_its_word(option: Option) -> Stance | None:
    return stance_of(option.id) or stance_of(shown(option.label))


def stances(examination: Examination, item: str | None) -> dict[str, Stance]:
    options = (option for each in examination.run.of(Item) if each.item == item for option in each.options)
    return {option.id: stance for option in options if (stance := option.stance or _of_its_word(option))}


def _check_stances(examination: Examination, item: Item) -> None:
    cited = examination.spans(item)[0]
    for option in item.options:
        own = [
            _of_its_word(option),
            stance_of(shown(option.label)),
            *(stance_of(shown(a)) for a in option.aliases),
        ]
        given = option.stance or own[0]
        if other := next((each for each in own if each and side(each) != side(given)), None):
            examination.refuse(
                item, f"it gives {option.id} the stance {given or 'none'}, but a word for it is {other}"
            )
        elif given != own[0] and own[0]:
            examination.refuse_differing(item, f"the stance of {option.id}", given, cited, own[0])


def _check_vote(examination: Examination, agenda: Agenda, vote: Vote) -> None:
    item, cited = agenda.item_of(vote), examination.spans(vote)
    options = (option for each in examination.run.of(Item) if each.item == item for option in each.options)
    if any(option.id == vote.option and option.stance and not _of_its_word(option) for option in options):
        examination.interpret(vote)
    own = cited[-1].sentence if len(examination.seats.ids([cited[-1].line.span])) > 1 else cited[-1].line.span
    if vote.made_up:
        examination.interpret(vote, unless=_MADE_UP.search(own.text))
    elif _MADE_UP.search(own.text) and claims(FAILED, own) and vote.text is None:
        examination.doubt("vote", own, f"this may be a vote that was entered on {vote.actor}'s behalf", item)


def _check_outcome(examination: Examination, event: Claim | Resolution, given: Stance | None) -> None:
    cited = examination.spans(event)
    written = outcomes_in(cited)
    if given and written and side(given) not in written:
        words = {"for": "approved", "against": "rejected"}
        examination.refuse_differing(
            event, "the outcome", words[str(side(given))], cited[-1], words[min(written)]
        )
    elif not given and written == {"for"} and not any(_UNRESOLVED.search(s.sentence.text) for s in cited):
        examination.doubt("claim", cited[-1], "this seems to say that it was approved")
    examination.interpret(event, unless=not given or written == {side(given)})


def _values(examination: Examination, line: Line) -> Iterator[Span]:
    """Where a line could hold a verdict: in a cell, or after a label."""
    if line.kind == "row":
        yield from line.cells[1:] if line.is_entry else ()
    elif line.kind != "heading" or examination.seats.find(line.span):
        marks = [i for mark in (":", " - ", "→", "=") if (i := line.content.text.find(mark)) > 0]
        yield from (
            line.content.between(line.content.start + i + 2 - (line.content.text[i] != " "), line.content.end)
            for i in marks
        )


def _find_verdicts(examination: Examination, agenda: Agenda, casts: Casts) -> None:
    """Those in a word that the reading has no option for, or by somebody whom it does not know."""
    groups = {
        span.line.group: poll
        for poll in agenda.polls.values()
        for span in poll.cited
        if span.line.kind != "heading"
    }
    for line in examination.lines:
        seat = casts.layout.label(line) or casts.speakers.get(line)
        in_columns = bool(line.header and casts.layout.seats_in(line.header.span))
        if not (seat or in_columns or line.group in groups):
            continue
        for value in _values(examination, line):
            is_known = examination.options.find(value) and (seat or in_columns)
            if (
                verdict_in(value)
                and not is_known
                and not examination.is_read(value if seat or in_columns else line.span)
            ):
                if line.cells and not _is_among_verdicts(examination, line, value, in_columns):
                    continue
                poll = groups.get(line.group)
                examination.overlooked(
                    "vote", value, "a verdict", poll.item if poll and len(agenda.options) == 1 else None
                )


def _is_among_verdicts(examination: Examination, row: Line, cell: Span, in_columns: bool) -> bool:
    """A table that has votes may also have a column of yes and no about something else."""
    column = row.cells.index(cell)
    lane = (
        row.cells
        if in_columns
        else [each.cells[column] for each in row.whole_group if len(each.cells) > column]
    )
    is_answer = cell.text.strip().lower() in ("yes", "no") or not cell.words
    return not is_answer or any(examination.citing(each, Vote, Tally) for each in lane)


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
    run = examination.run
    for item in run.of(Item):
        _check_stances(examination, item)
    for vote in run.of(Vote):
        _check_vote(examination, agenda, vote)
    for resolution in run.of(Resolution):
        stance = stances(examination, agenda.item_of(resolution)).get(resolution.option or "")
        if stance and resolution.by == "vote":
            _check_outcome(examination, resolution, stance)
        else:
            check_resolution(examination, agenda, resolution)
    for claim in (each for each in run.of(Claim) if each.outcome != "resolved"):
        sides: dict[str, Stance] = {"approved": "for", "rejected": "against"}
        _check_outcome(examination, claim, sides.get(claim.outcome))
    for event in (*run.of(Read), *run.of(Draft)):
        examination.interpret(event)
    _find_verdicts(examination, agenda, casts)
    _find_absences(examination, agenda)
