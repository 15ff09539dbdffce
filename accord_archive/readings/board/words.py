"""Finds the words that take a side."""

import re
from collections.abc import Iterable

from accord_archive.model.stances import STANCES, Stance, stance_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.vocabulary import asserted, stems

_FOR = stems(
    "approved$ accepted$ adopted$ carrie[sd]$ passe[sd]$ ratified$ merged$ granted$ angenommen genehmigt "
    "beschlossen freigegeben aprobad[oa] aprovad[oa] approuvé adopté принят 通过 可決 承認"
)
_AGAINST = stems(
    "rejected$ denied$ blocked$ vetoed$ defeated$ declined$ fail(?:s|ed)$ lost$ abgelehnt rechazad[oa] "
    "rejeitad[oa] rejeté отклон 否决 否決 却下"
)
_RIDER = re.compile(r"[,;(]| - ")


def side(stance: Stance | None) -> Stance | None:
    return "for" if stance == "reserved" else stance


def outcomes_in(spans: Iterable[Span]) -> set[Stance]:
    """What some words say became of a motion. "Not approved" is against."""
    found: set[Stance] = set()
    for span in spans:
        text = span.sentence.text
        words = ((word, words is _FOR) for words in (_FOR, _AGAINST) for word in words.finditer(text))
        for word, is_for in (each for each in words if span.sentence.at(each[0]).overlaps(span)):
            if asserted(word):
                found.add("for" if is_for else "against")
            elif is_for and re.search(r"\b(?:not|nicht|no)\s+$", text[: word.start()], re.I):
                found.add("against")
        found.update(filter(None, [side(stance_of(span.raw))] if not found else ()))
    return found


def verdict_in(span: Span) -> Stance | None:
    """If a cell, or what follows a label, is a verdict and at most a rider."""
    head = _RIDER.split(span.text.strip(), maxsplit=1)[0].partition(". ")[0]
    return STANCES.get(span.raw.strip()) or stance_of(head)
