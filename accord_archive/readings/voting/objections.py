"""Dissent, and notes of invalid votes. Either is missing only if no unread text could be it."""

from collections.abc import Iterator

from accord_archive.model.events.common import Dissent
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.protocols.council.events import Exclusion
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import DISSENT, INVALID, NEGATED, VOTE, claims, is_english, stems
from accord_archive.readings.voting.agenda import Agenda, Poll

_A_PLEA = stems("(?:insufficient|not_enough|too_little|lack\\w*_(?:of_|the_)?)_?context")


def _could_be_dissent(
    examination: Examination, document: Blocks, actor: str, adopted: Span
) -> Iterator[Span]:
    event, whole = examination.event_of(document), document.whole
    is_unknown = event.cite is None or (event.kinds == ["other"] and not examination.is_english(document))
    registry = is_unknown or event.kinds[:1] == ["dissent"] or DISSENT.search(document.name)
    named = [each.span for each in examination.seats.find(whole) if each.id == actor]
    if registry and not named and not examination.citing(whole) and not NEGATED.search(whole.text):
        yield whole
    for place in (each for each in named if not examination.citing(each, Vote, Dissent)):
        titles = (line for line in (place.line, *place.line.headings) if line.kind == "heading")
        if registry or any(DISSENT.search(title.span.text) for title in titles):
            yield place
        elif adopted.document is document:
            set_apart = place.line.heading is not adopted.line.heading or not is_english(whole)
            if DISSENT.search(place.line.whole_block.text) or (adopted.precedes(place) and set_apart):
                yield place


def _find_dissent(examination: Examination, resolution: Resolution, poll: Poll) -> None:
    recorded = {each.actor for each in examination.run.of(Dissent) if each.item in (None, poll.item)}
    adopted, documents = examination.spans(resolution)[-1], examination.documents.values()
    for vote in poll.votes:
        if vote.option not in (None, resolution.option) and vote.actor not in recorded:
            places = (
                p for each in documents for p in _could_be_dissent(examination, each, vote.actor, adopted)
            )
            if place := next(places, None):
                examination.could_be("dissent", place, f"dissent from {vote.actor}", poll.item)


def _find_disowned(examination: Examination, poll: Poll, known: set[str]) -> None:
    """Beside a ballot, the record calls a vote invalid that the reading has as a good one."""
    voters = {vote.actor for vote in poll.votes if vote.option} - known
    for vote in (each for each in poll.votes if each.actor in voters):
        own = examination.spans(vote)[-1].line.span
        if _A_PLEA.search(own.text) and all(each is vote for each in examination.citing(own, Vote)):
            examination.overlooked("vote", own, f"a plea of too little context by {vote.actor}", poll.item)
    last = examination.spans(poll.votes[-1])[-1] if voters else None
    for sentence in last.line.section.after(last).sentences if last else ():
        named = examination.seats.ids([sentence])
        is_a_note = claims(INVALID, sentence) and VOTE.search(sentence.text)
        if (
            len(named) == 1
            and named <= voters
            and is_a_note
            and not examination.is_read(sentence, Exclusion, Vote)
        ):
            examination.overlooked("vote", sentence, f"an invalid vote by {min(named)}", poll.item)


def _find_exclusions(examination: Examination, agenda: Agenda, poll: Poll) -> None:
    allowed = set(poll.ballot.options or agenda.options[poll.item] - agenda.fallen_before(poll))
    invalid = {vote.actor for vote in poll.votes if vote.fault or vote.option not in (None, *allowed)}
    noted, polls = {exclusion.actor for exclusion in poll.exclusions}, agenda.by_item[poll.item]
    rerun = any(later.ballot.kind == "rerun" for later in polls[polls.index(poll) + 1 :][:1])
    _find_disowned(examination, poll, invalid | noted)
    if not invalid - noted and (noted or not rerun):
        return
    for sentence in examination.sentences:
        may_note = claims(INVALID, sentence) or (rerun and not examination.is_english(sentence.document))
        if may_note and not examination.is_read(sentence, Exclusion):
            examination.could_be(
                "exclusion", sentence, f"note of an invalid vote on {poll.ballot.id}", poll.item
            )
            return


def check_dissent(examination: Examination) -> None:
    for dissent in examination.run.of(Dissent):
        cited = examination.spans(dissent)
        if dissent.actor and dissent.actor not in examination.named_around(cited):
            examination.refuse_unnamed(dissent, cited[0], dissent.actor)


def examine(examination: Examination, agenda: Agenda) -> None:
    run = examination.run
    check_dissent(examination)
    for exclusion in run.of(Exclusion):
        named = examination.named_around(examination.spans(exclusion))
        examination.interpret(exclusion, unless=exclusion.actor in named)
    for resolution in run.of(Resolution):
        if poll := agenda.last_poll(agenda.item_of(resolution)):
            _find_dissent(examination, resolution, poll)
    for poll in agenda.polls.values():
        _find_exclusions(examination, agenda, poll)
        for each in (
            each for each in poll.exclusions if each.actor not in (None, *(v.actor for v in poll.votes))
        ):
            examination.overlooked("vote", examination.spans(each)[0], f"a vote by {each.actor}", poll.item)
