"""Rounds, each seat's turn in them, and their dossiers."""

import re
from typing import get_args

from accord_archive.model.events.common import Claim, Message
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Round, Vote
from accord_archive.protocols.council.events import Dossier, DossierPart
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.parts import stretch_of
from accord_archive.readings.vocabulary import (
    CONDITIONAL,
    DOSSIER,
    ELIMINATED,
    EVERYONE,
    EXCEPT,
    FAILED,
    NEGATED,
    QUORUM,
    claims,
    is_english,
    stems,
)
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.figures import Figures

_ROUND = re.compile(r"(?:round|ronda|runde|tour|rodada|r)\s*(\d{1,2})\b", re.I)
_LABELLED = re.compile(r"[^:.\n]{1,40}(?::|\.\s\s|\s{3})")
_MET = stems("met$ reached$")
_SIGNS: dict[DossierPart, re.Pattern[str]] = {
    "purpose": stems("purpose goal aim objective"),
    "live": stems("live candidat option finalist remain still"),
    "eliminated": ELIMINATED,
    "questions": stems("question ask answer"),
    "fault-lines": stems("fault risk tension disagree unresolved open"),
    "quorum": QUORUM,
}


def _is_of_all(examination: Examination, agenda: Agenda, actor: str, quote: Span) -> bool:
    """As in "All five answered", with no seat singled out and no other number."""
    sentence = quote.sentence
    numbers = Figures(examination, [sentence]).values
    present = examination.run.actors("participant") + examination.run.actors("adviser")
    sizes = {len(group) for group in (agenda.seats, present) if actor in group}
    demanded = QUORUM.search(sentence.text) and not _MET.search(sentence.text)
    hedged = NEGATED.search(sentence.before(quote).text + quote.text.partition(";")[0]) or CONDITIONAL.search(
        sentence.text
    )
    singled_out = examination.seats.find(sentence) or EXCEPT.search(sentence.text) or claims(FAILED, sentence)
    narrowed = demanded or hedged or singled_out
    return not narrowed and (numbers[0] in sizes if numbers else bool(EVERYONE.search(sentence.text)))


def _check_turn(examination: Examination, agenda: Agenda, turn: Message) -> None:
    cited = examination.spans(turn)
    if turn.actor not in (*examination.named_around(cited), *examination.run.actors("facilitator")):
        if turn.failed or turn.awaited or not _is_of_all(examination, agenda, turn.actor, cited[0]):
            examination.refuse_unnamed(turn, cited[0], turn.actor)
        examination.interpret(turn)
    if turn.failed:
        examination.interpret(turn, unless=FAILED.search(cited[-1].sentence.text))


def _has_every_turn(examination: Examination, agenda: Agenda, event: Round) -> bool:
    """A seat is missing from a round only if the round has no unread text, and never names it."""
    heard: list[Message | Vote] = [turn for turn in examination.run.of(Message) if turn.round == event.round]
    heard += [vote for poll in agenda.polls.values() if poll.round == event.round for vote in poll.votes]
    if not (missing := set(agenda.seats) - {each.actor for each in heard}):
        return True
    if any(
        _is_of_all(examination, agenda, actor, examination.spans(each)[0])
        for each in heard
        for actor in missing
    ):
        return False
    sections = {examination.spans(each)[-1].line.section for each in (event, *heard)}
    named = examination.seats.ids(sections).union(
        *map(examination.seats.in_path, examination.documents.values())
    )
    sentences = (each for section in sections for each in section.sentences)
    unread = (s for s in sentences if s.line.kind != "heading" and s.line is not s.line.header)
    return bool(heard) and not missing & named and all(map(examination.is_read, unread))


def _find_rounds(examination: Examination) -> None:
    rounds = {event.round: event for event in examination.run.of(Round)}
    for number in (each for each in rounds if each > 1 and each - 1 not in rounds):
        examination.doubt(
            "round", examination.spans(rounds[number])[0], f"the reading has no round {number - 1}"
        )
    for line in examination.lines:
        numbered = _ROUND.match(line.content.text) if line.kind == "heading" else None
        if numbered and int(numbered[1]) not in rounds and not examination.is_read(line.span):
            examination.overlooked("round", line.span, "a round")


def _check_dossier(examination: Examination, dossier: Dossier) -> None:
    """A part is missing only from a dossier of labelled parts, all of which are accounted for."""
    examination.interpret(dossier, unless=dossier.to is None)
    if dossier.parts is None or not (missing := [p for p in get_args(DossierPart) if p not in dossier.parts]):
        return
    stretch = stretch_of(examination.spans(dossier))
    labelled = sum(line.kind == "heading" for line in stretch.lines[1:]) or sum(
        line.is_entry or bool(_LABELLED.match(line.content.text)) for line in stretch.lines[1:]
    )
    hinted = any(_SIGNS[part].search(stretch.text) for part in missing)
    if hinted or not examination.is_english(stretch.document) or not 2 <= labelled <= len(dossier.parts):
        examination.could_be("dossier", stretch, f'"{missing[0]}" among this dossier\'s parts')


def _has_every_dossier(examination: Examination) -> bool:
    """One is missing only if the others each have a section, and nothing else speaks of one."""
    run = examination.run
    dossiers = run.of(Dossier)
    if {event.round for event in run.of(Round) if event.round > 1} <= {each.round for each in dossiers}:
        return bool(dossiers)
    read = [stretch_of(examination.spans(dossier)) for dossier in dossiers]
    if not read or any(stretch.line.kind != "heading" or "|" in stretch.text for stretch in read):
        return False
    for document in examination.documents.values():
        kinds, whole = examination.event_of(document).kinds, document.whole
        if not is_english(whole) or ("dossier" in kinds and not examination.citing(whole, Dossier)):
            return False
    rest = (line for line in examination.lines if not any(stretch.holds(line.span) for stretch in read))
    hints = (line for line in rest if DOSSIER.search(line.span.text) or QUORUM.search(line.span.text))
    return all(examination.is_read(line.whole_block, Convening) for line in hints)


def examine(examination: Examination, agenda: Agenda) -> None:
    run = examination.run
    for turn in run.of(Message):
        _check_turn(examination, agenda, turn)
    for dossier in run.of(Dossier):
        _check_dossier(examination, dossier)
    for event in run.of(Round):
        examination.interpret(event, unless=event.present is None)
    _find_rounds(examination)
    if run.of(Round) and all(_has_every_turn(examination, agenda, event) for event in run.of(Round)):
        examination.in_full.append("rounds")
    if not any(isinstance(event, Round | Ballot | Resolution | Claim) for event in run.events):
        # Nothing of what happened was read, so nothing may be taken not to have happened.
        examination.in_full.remove("text")
    elif _has_every_dossier(examination):
        examination.in_full.append("dossiers")
