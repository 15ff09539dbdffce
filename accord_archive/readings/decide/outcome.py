"""The outcome and the winner are as the result states them."""

import re

from accord_archive.protocols.decide.events import Result
from accord_archive.readings.blocks import Span
from accord_archive.readings.decide.options import names
from accord_archive.readings.examination import Examination
from accord_archive.readings.terms import Terms
from accord_archive.readings.vocabulary import is_english, stems

OUTCOMES = Terms("outcome", {"decided": "decided$", "deferred": "deferred$", "experiment": "experiment$"})

_NOBODY = re.compile(r"\W*(?:none|null|n/?a\b|$)", re.I)
_REMARK = re.compile(
    r"\([^()]*\b(?:over|than|instead|replac\w+|not|beat\w*|vs)\b|\b(?:over|rather than|instead of)\b", re.I
)
_OWED = {
    "deferred": ("defer_reason", stems("reason why because until insufficient")),
    "experiment": ("experiment_plan", stems("plan$ trial pilot prototype spike measure benchmark")),
}


def _values_of(label: str, part: Span) -> list[Span]:
    pattern = re.compile(rf"(?:^|[·|,;])\W*{label}[\w ]{{0,12}}\"?\s*[:|=]", re.I)
    found = ((sentence, pattern.search(sentence.text)) for sentence in part.sentences)
    return [sentence.after(sentence.at(match)) for sentence, match in found if match]


def _check_outcome(examination: Examination, result: Result, part: Span) -> None:
    outcome, cited = result.decision.outcome, examination.spans(result)
    stated = [value for value in _values_of("outcome", part) if OUTCOMES.leading(value)]
    first = next(iter(stated), None)
    if first and outcome != OUTCOMES.leading(first):
        examination.refuse_differing(result, "the outcome", outcome, first, OUTCOMES.leading(first))
    elif outcome is None:
        examination.could_be("result", cited[0], "outcome")
    elif first is None:
        OUTCOMES.check(examination, result, outcome, cited)
    for other in stated[1:]:
        if not examination.is_read(other.line.span):
            examination.overlooked("result", other, "another outcome")
    name, signs = _OWED.get(outcome or "", ("", None))
    prose = (each for each in part.sentences if not each.line.is_entry and len(each.words) > 6)
    has_more = not is_english(part) or any(not examination.is_read(each) for each in prose)
    if signs and not getattr(result.decision, name) and (signs.search(part.text) or has_more):
        examination.could_be("result", cited[0], name.replace("_", " "))


def _check_winner(examination: Examination, result: Result, part: Span) -> None:
    winner, cited = result.decision.winner, examination.spans(result)
    value = next(iter(_values_of("winner", part)), None)
    if value is None:
        if winner and not any(names(examination, span.line.span, winner) for span in cited):
            examination.refuse_unnamed(result, cited[-1], winner)
        examination.interpret(result, unless=winner is None and result.decision.outcome != "decided")
        return
    if (remark := _REMARK.search(value.text)) and value.before(value.at(remark)).words:
        value = value.before(value.at(remark))
    named = [each.id for each in examination.options.find(value)]
    if winner is None and (named or not _NOBODY.match(value.text)):
        examination.overlooked("result", value, "a winner")
    elif winner and not names(examination, value, winner):
        examination.refuse_differing(result, "the winner", winner, value, named[0] if named else "another")
    elif winner and named:
        examination.interpret(result, unless=named[0] == winner)


def examine(examination: Examination, result: Result, part: Span) -> None:
    _check_outcome(examination, result, part)
    _check_winner(examination, result, part)
