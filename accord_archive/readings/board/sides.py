"""Tallies that count sides and name no option, such as "four in favour, one against"."""

import re
from collections import Counter

from accord_archive.model.events.voting import StatedCharter, Tally
from accord_archive.model.stances import Stance, stance_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.board.verdicts import stances
from accord_archive.readings.board.words import side
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Naming
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.figures import Figures

_PIECE = re.compile(r"(?:(?!\b(?:and|und|y|to)\b)[^,;/·|()])+")
_FILLER = re.compile(r"\b(?:votes?|stimmen?|votos?)\b|(?<=[a-z]{3})s\b", re.I)


def counted_in(names: Naming, span: Span) -> dict[Stance, int]:
    """Each side whose word stands with one number, before it or after."""
    found = Counter[Stance]()
    for piece in map(span.at, _PIECE.finditer(span.text)):
        for figure in Figures(names, [piece]).numbers[-1:]:
            after, before = piece.after(figure.span).text, piece.before(figure.span).text.rstrip(": =")
            words = (after, _FILLER.sub("", after), before.rpartition(":")[2])
            if stance := side(next(filter(None, map(stance_of, words)), None)):
                found[stance] += figure.value
    return dict(found)


def _stated(examination: Examination, agenda: Agenda, tally: Tally) -> dict[Stance, int]:
    own, found = stances(examination, agenda.item_of(tally)), Counter[Stance]()
    for key, votes in (tally.counts or {}).items():
        if stance := side(own.get(key) or stance_of(key)):
            found[stance] += votes
    return dict(found)


def examine(examination: Examination, agenda: Agenda) -> None:
    known = [sorted(tally.ranks) for tally in examination.run.of(Tally) if tally.ranks]
    read = []
    for tally in (each for each in examination.run.of(Tally) if each.counts):
        cited, stated = examination.spans(tally), _stated(examination, agenda, tally)
        written = sum(
            (Counter(counted_in(examination, span)) for span in dict.fromkeys(cited)), Counter[Stance]()
        )
        read.append(+Counter(stated))
        if not (tally.counts or {}).keys() <= agenda.options[str(agenda.item_of(tally))]:
            is_swapped = sorted(written.values()) == sorted(read[-1].values())
            if written and written != read[-1] and (is_swapped or len(written) > 1):
                examination.refuse(tally, f"{cited[0]} gives the sides other figures")
            examination.interpret(tally, unless=written == read[-1])
    for sentence in examination.sentences:
        counted = (
            {} if examination.is_read(sentence, Tally, StatedCharter) else counted_in(examination, sentence)
        )
        if len(counted) > 1 and +Counter(counted) not in read and sorted(counted.values()) not in known:
            examination.overlooked("tally", sentence, "a tally", agenda.item_at(sentence))
