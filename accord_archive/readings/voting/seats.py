"""The seats and the quorum are the ones that the documents give."""

from itertools import pairwise

from accord_archive.model.charter import Charter
from accord_archive.model.events import Event
from accord_archive.model.events.common import Message
from accord_archive.model.events.voting import Convening, StatedCharter, Vote
from accord_archive.protocols.council.events import Dossier
from accord_archive.readings.blocks import Line
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import EARLY, NO_VOTE, QUORUM, RECUSED, claims, is_english, stems
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.figures import Figures

_WITHOUT_A_VOTE = stems("non_?voting has_no_vote without_a_vote observer$ guest$")


def _check_quorum(examination: Examination, event: Convening | Dossier, seats: int) -> None:
    cited = [span.sentence for span in examination.spans(event)]
    stating = [span for span in cited if QUORUM.search(span.text)]
    numbers = Figures(examination, stating or cited).values
    needed = seats if event.quorum == "all" else event.quorum
    if needed is None or needed in numbers:
        return
    if stating and numbers and max(numbers) <= seats:
        examination.refuse_differing(event, "the quorum", event.quorum, stating[0], numbers[0])
    elif needed != seats:  # all the seats are needed anyway, unless the record says otherwise
        examination.doubt("quorum", cited[-1], f"a quorum of {needed} is given, and no quotation shows it")


def _find_quorums(examination: Examination, agenda: Agenda) -> None:
    """Where a seat is missing, a smaller quorum that went unread would excuse it."""
    run, seats = examination.run, len(agenda.seats)
    short = any(len(poll.votes) < seats for poll in agenda.polls.values())
    if not short and not any(turn.failed for turn in run.of(Message)):
        return
    stating: list[Convening | Charter | Dossier | None] = [agenda.convening, agenda.charter, *run.of(Dossier)]
    known = {None, *(each.quorum for each in stating if each)}
    least = min([seats, *(each for each in known if isinstance(each, int))])
    reading: list[type[Event]] = [Convening, Dossier]
    reading += [StatedCharter] if agenda.charter and agenda.charter.quorum else []
    for sentence in examination.sentences:
        if QUORUM.search(sentence.text) and not examination.is_read(sentence, *reading):
            smaller = any(seats / 2 <= number < least for number in Figures(examination, [sentence]).values)
            if smaller or known == {None}:
                examination.overlooked("quorum", sentence, "a quorum")


def _check_roles(
    examination: Examination, agenda: Agenda, convening: Convening, roster: dict[str, list[Line]]
) -> None:
    for seat in convening.seats:
        for line in (each for each in roster.get(seat, ()) if each.is_entry):
            named = examination.seats.find(line.span)
            said = line.span.after(named[-1].span).text.rpartition(",")[2]
            if len({each.id for each in named}) == 1 and NO_VOTE.search(said):
                examination.doubt("seats", line.span, f"{seat} is given a vote, and this may deny it one")
    # A seat votes unless the record says otherwise, so a reader's word alone does not make it an adviser.
    for vote in (each for each in examination.run.of(Vote) if each.actor in convening.advisers):
        for line in roster.get(vote.actor, ())[:1]:
            if any(NO_VOTE.search(each.section.text) for each in roster[vote.actor]):
                continue
            examination.interpret(vote)
            if is_english(line.span.document.whole):
                hint = "some who vote here are given as advisers, and nothing shows that they had no vote"
                examination.doubt("seats", line.span, hint, agenda.item_of(vote))


def _find_unlisted(examination: Examination, convening: Convening, lines: list[Line]) -> None:
    """A seat that the reading forgot would be accused of voting, or its council of being too small."""
    unlisted = {vote.actor for vote in examination.run.of(Vote)} - {*convening.seats, *convening.advisers}
    for line in (each for group in dict.fromkeys(line.group for line in lines) for each in group.whole_group):
        is_beside = not line.block.is_entry and not any(
            line.span.overlaps(each.content.sentence) for each in lines
        )
        named = set() if is_beside else examination.seats.ids([line.span])
        nameless = line.is_entry and not named and not examination.is_read(line.span)
        if named & unlisted or (nameless and len(lines) > 1 and "facilitat" not in line.span.text.lower()):
            examination.overlooked("seats", line.span, "a seat")


def _check_convening(examination: Examination, agenda: Agenda, convening: Convening, fewest: int) -> None:
    cited, listed = examination.spans(convening), [*convening.seats, *convening.advisers]
    roster: dict[str, list[Line]] = {}
    for seat in (each for span in cited for each in examination.seats.find(span.sentence)):
        roster.setdefault(seat.id, []).append(seat.span.line)
    for seat_id in (each for each in listed if each not in roster):
        examination.refuse_unnamed(convening, cited[0], seat_id)
    _check_quorum(examination, convening, len(convening.seats))
    _check_roles(examination, agenda, convening, roster)
    _find_unlisted(examination, convening, [*dict.fromkeys(line for own in roster.values() for line in own)])
    examination.interpret(convening, unless=len(set(listed)) >= fewest)
    if convening.high_stakes and not convening.converged_early:
        wholes = [document.whole for document in examination.documents.values()]
        if any(EARLY.search(whole.text) or not is_english(whole) for whole in wholes):
            examination.could_be("round", cited[0], "word on converging early")


def _find_guests(examination: Examination) -> None:
    """Without a roster, everybody who votes is taken to have a vote."""
    voters = {vote.actor for vote in examination.run.of(Vote) if vote.option}
    for sentence in (line.span for line in examination.lines if _WITHOUT_A_VOTE.search(line.span.text)):
        if len(named := examination.seats.ids([sentence])) == 1 and named <= voters:
            examination.doubt("seats", sentence, f"{min(named)} is given a vote, and this may deny it one")


def _find_recusals(examination: Examination, agenda: Agenda) -> None:
    for sentence in (
        each for each in examination.sentences if claims(RECUSED, each) and not examination.is_aside(each)
    ):
        named, item = examination.seats.ids([sentence]) & set(agenda.seats), agenda.item_at(sentence)
        for poll in (each for each in agenda.polls.values() if item in (None, each.item) and len(named) == 1):
            if any(vote.actor in named and vote.option for vote in poll.votes):
                examination.doubt(
                    "seats", sentence, f"{min(named)} votes, and this may deny it a vote", poll.item
                )


def examine(examination: Examination, agenda: Agenda, *, fewest: int) -> None:
    """With fewer seats than `fewest`, the run would break a rule."""
    for convening in examination.run.of(Convening):
        _check_convening(examination, agenda, convening, fewest)
    for dossier in examination.run.of(Dossier):
        _check_quorum(examination, dossier, len(agenda.seats))
    for earlier, later in pairwise(examination.run.of(Convening)):
        if not set(earlier.seats) & set(later.seats):
            examination.refuse(later, "it replaces the convening above it, so it must list every seat")
    _find_recusals(examination, agenda)
    if not agenda.convening:
        _find_guests(examination)
    if agenda.convening or agenda.seats_vary or (agenda.charter and agenda.charter.members):
        _find_quorums(examination, agenda)
    else:
        examination.doubt("seats", examination.start, "the reading does not say which seats have a vote")
