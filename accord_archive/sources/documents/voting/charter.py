"""A board's own rules, where its record states them in so many words."""

import re
from collections.abc import Iterator
from typing import Any

from accord_archive.model.charter import Charter
from accord_archive.readings.blocks import Span
from accord_archive.readings.board.own_rules import rules_in
from accord_archive.readings.vocabulary import NEGATED, QUORUM, UNANIMOUS, claims
from accord_archive.readings.voting.charter import MAJORITY, PASSES, ROUNDS, VETO, clauses, numbers_in
from accord_archive.sources.documents.citing import quoted
from accord_archive.sources.documents.voting.dossiers import quorum_in
from accord_archive.sources.documents.voting.record import Proceedings

_SHARES = {
    "2/3": re.compile(r"two.thirds|2/3 (?:of|major)|zwei.?drittel|dos tercios|三分之二", re.I),
    "3/4": re.compile(r"three.(?:quarters|fourths)|75 ?%", re.I),
}
_TELLS_THE_RESULT = re.compile(r"^\W*(?:all|both|every)\b[^.]{0,40}\b(?:approved|voted|agreed)\b", re.I)
_OF_THOSE_VOTING = re.compile(r"\bcast\b|present|voting|abgegeben|emitid", re.I)


def _passing(sentence: Span, members: int, everybody_voted: bool) -> int | str | None:
    text = sentence.text
    if _OF_THOSE_VOTING.search(text) and not everybody_voted:
        return None
    if share := next((share for share, words in _SHARES.items() if words.search(text)), None):
        return share
    numbers = {
        n
        for clause in clauses(sentence)
        if PASSES.search(clause.text) or sentence.line.cells
        for n in numbers_in(clause)
        if not QUORUM.search(clause.text) and not ROUNDS.search(clause.text)
    }
    if len(numbers) == 1 and members / 3 <= min(numbers) <= members:
        return min(numbers)
    if numbers:
        return None
    return (
        "unanimous"
        if UNANIMOUS.search(text) and not NEGATED.search(text)
        else "majority"
        if MAJORITY.search(text) and everybody_voted
        else None
    )


def _terms_in(record: Proceedings, sentence: Span, members: int) -> Iterator[tuple[str, Any]]:
    topics = rules_in(sentence, Charter())
    everybody_voted = all(len(item.ballots[-1].chosen) == members for item in record.items)
    if QUORUM.search(sentence.text) and not re.search(r"\b(?:met|reached|was|erreicht)\b", sentence.text):
        yield "quorum", quorum_in(sentence, members)
    if "threshold" in topics and claims(VETO, sentence):
        holders = [c for c in re.split(r"[,;]| and (?=\w+ ha)", sentence.text) if VETO.search(c)]
        named = [
            each.id
            for each in record.seats.find(sentence)
            if any(each.span.text in clause for clause in holders)
        ]
        yield "veto", named if named and not re.search(r"vetoed|exercis|used", sentence.text) else None
    if "threshold" in topics and all(item.is_motion for item in record.items):
        yield (
            "pass",
            None if _TELLS_THE_RESULT.search(sentence.text) else _passing(sentence, members, everybody_voted),
        )
    for clause in clauses(sentence) if "limits" in topics else ():
        if ROUNDS.search(clause.text) and len(numbers := numbers_in(clause)) == 1 and numbers[0]:
            yield "max-rounds", numbers[0]


def charter_in_prose(record: Proceedings, members: int) -> dict[str, Any] | None:
    """A term that is given two values is left unread."""
    found: dict[str, list[tuple[Any, Span]]] = {}
    for sentence in record.sentences:
        is_a_quotation = sentence.line.content.text.lstrip().startswith('"')
        if not record.is_a_vote(sentence) and sentence.line.kind != "heading" and not is_a_quotation:
            for term, value in _terms_in(record, sentence, members):
                found.setdefault(term, []).extend([(value, sentence)] if value else [])
    sure = {term: own for term, own in found.items() if own and all(value == own[0][0] for value, _ in own)}
    cited = dict.fromkeys(sentence for own in sure.values() for _, sentence in own)
    return {term: own[0][0] for term, own in sure.items()} | {"cite": [*map(quoted, cited)]} if sure else None
