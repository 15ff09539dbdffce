"""The rules count a plain plurality, so a record's own rule for what wins, or for ties, is a doubt."""

from collections import Counter

from accord_archive.model.base import shown
from accord_archive.readings.council.agenda import Agenda
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import REQUIRES, SPECIAL_MAJORITY, VOTE, VOTED_AGAIN, stems

_WINNING = stems("major motion pass carr adopt decision win")
_TIE = stems("tie[sd]?$ deadlock casting_vote")
_LOSES = stems("fail falls$ lost$ reject defeat status_quo")


def examine(examination: Examination, agenda: Agenda) -> None:
    cited = shown(agenda.convening.threshold) if agenda.convening else ""
    special, on_ties = [], []
    for sentence in (each for each in examination.sentences if not examination.is_aside(each)):
        text = sentence.text
        is_cited = bool(cited) and (cited in sentence.raw or sentence.raw in cited)
        is_a_rule = is_cited or (REQUIRES.search(text) and (VOTE.search(text) or _WINNING.search(text)))
        special += [sentence] if is_a_rule and SPECIAL_MAJORITY.search(text) else []
        on_ties += (
            [sentence] if _TIE.search(text) and _LOSES.search(text) and not VOTED_AGAIN.search(text) else []
        )
    for poll in filter(None, map(agenda.last_poll, agenda.by_item)):
        first, second, *_ = (
            *sorted(Counter(v.option for v in poll.votes if v.option).values(), reverse=True),
            0,
            0,
        )
        for place in [*(special if first < len(agenda.seats) else ()), *(on_ties if first == second else ())][
            :1
        ]:
            hint = "this sets its own rule for what wins, which the audit does not apply"
            examination.doubt("threshold", place, hint, poll.item)
