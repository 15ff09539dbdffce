"""Finds where the text of a recorded resolution calls its vote unanimous."""

import re
from collections.abc import Collection

from accord_archive.model.events.voting import Resolution
from accord_archive.model.run import Run
from accord_archive.protocols.ballots.count import Count
from accord_archive.rules.rule import Broken, Observations, Unsure, hidden

_WORD = re.compile(r"\bunanimous(?:ly)?\b", re.I)
_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”|`[^`\n]*`')
_CLAUSE = re.compile(r"(?:[^.,;:!?()\n]|(?<=\d)\.(?=\d))+\??")
_DENIAL = re.compile(r"\b(?:not|no|never|nearly|almost|near)\b|n't|\?", re.I)
_HYPOTHETICAL = re.compile(r"\b(?:be|been|if|unless|when|once|must|needs?|requires?|required)\b", re.I)
_FEW_WORDS = 3


def _claims_unanimity(text: str, other_options: Collection[str]) -> bool | None:
    """True if the text plainly calls this vote unanimous, and None if it may mean a rule or another vote."""
    clauses = list(enumerate(_CLAUSE.findall(_QUOTED.sub(" ", text))))
    said = [(place, each) for place, each in clauses if _WORD.search(each) and not _DENIAL.search(each)]
    # Only the opening clause, or a short one such as "carried unanimously", is surely about this vote.
    for place, clause in said:
        words = clause.split()
        is_of_another = _HYPOTHETICAL.search(clause) or not set(words).isdisjoint(other_options)
        if not is_of_another and (place == 0 or len(words) <= _FEW_WORDS):
            return True
    return None if said else False


def unanimity_in(run: Run, resolution: Resolution, count: Count, breach: Broken | Unsure) -> Observations:
    """Yields `breach` if the text claims unanimity. Call it for a resolution whose vote was split.

    A reading states such a claim as an event of its own, so the text that it quotes is left alone.
    """
    if resolution.text is None or resolution.cite or run.records("documents"):
        return
    if not isinstance(resolution.text, str):
        yield hidden(resolution)
        return
    adopted = count.question.option_named(resolution.option or "")
    others = set() if count.is_motion else {*count.question.options, *count.tally} - {adopted}
    if claims := _claims_unanimity(resolution.text, others):
        yield breach
    elif claims is None:
        yield Unsure("this speaks of unanimity, and it is unclear whether it means this vote", resolution)
