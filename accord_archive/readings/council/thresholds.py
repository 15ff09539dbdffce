"""The rules count a plain plurality, so a record's own rule for what wins, or for ties, is a doubt."""

from accord_archive.model.base import shown
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import REQUIRES, SPECIAL_MAJORITY, VOTE, VOTED_AGAIN, stems
from accord_archive.readings.voting.agenda import Agenda

_WINNING = stems("major motion pass carr adopt decision win")
_TIE = stems("tie[sd]?$ deadlock casting_vote")
_LOSES = stems("fail falls$ lost$ reject defeat status_quo")


def _asks_for_more(sentence: Span, threshold: str) -> bool:
    text = sentence.text
    is_cited = bool(threshold) and (threshold in sentence.raw or sentence.raw in threshold)
    is_a_rule = is_cited or (REQUIRES.search(text) and (VOTE.search(text) or _WINNING.search(text)))
    return bool(is_a_rule and SPECIAL_MAJORITY.search(text))


def _settles_ties(sentence: Span) -> bool:
    text = sentence.text
    return bool(_TIE.search(text) and _LOSES.search(text) and not VOTED_AGAIN.search(text))


def examine(examination: Examination, agenda: Agenda) -> None:
    threshold = shown(agenda.convening.threshold) if agenda.convening else ""
    sentences = [each for each in examination.sentences if not examination.is_aside(each)]
    asking = (each for each in sentences if _asks_for_more(each, threshold))
    for_more = None if agenda.charter and agenda.charter.passes else next(asking, None)
    for_ties = next(filter(_settles_ties, sentences), None)
    for poll in filter(None, map(agenda.last_poll, agenda.by_item)):
        counts = [*poll.counts.values()]
        most = max(counts, default=0)
        place = for_more if most < len(agenda.seats) else None
        if place := place or (for_ties if counts.count(most) > 1 else None):
            hint = "this sets its own rule for what wins, which the audit does not apply"
            examination.doubt("threshold", place, hint, poll.item)
