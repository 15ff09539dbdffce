"""A reading's charter is the one that its documents state."""

import re
from collections.abc import Sequence

from accord_archive.model.events.common import Topic
from accord_archive.model.events.voting import StatedCharter
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import (
    EVERYONE,
    NUMBER_WORDS,
    QUORUM,
    SPECIAL_MAJORITY,
    UNANIMOUS,
    stems,
)
from accord_archive.readings.voting.agenda import Agenda

VETO = stems("vet[oa] вето 否决权 拒否権")
ROUNDS = stems("rounds?$ rondas?$ runden?$ tours?$ rodadas?$ iterations?$ раунд 轮")
VENDORS = stems("vendor provider anbieter proveedor fournisseur")
BLIND = stems("blind ciegas verdeckt aveugle unseen (?:without|before)_(?:seeing|reading) independently$")
MAJORITY = stems("majorit mehrheit mayoría maioria большинств 多数 過半")

_SIGNS = {"quorum": QUORUM, "max-rounds": ROUNDS, "vendors": VENDORS, "veto": VETO, "blind": BLIND}
_TOPICS: dict[str, Topic] = {
    "quorum": "quorum",
    "max-rounds": "limits",
    "vendors": "limits",
    "blind": "blindness",
    "members": "seats",
}
_WORDS = {
    "all": EVERYONE,
    "majority": MAJORITY,
    "plurality": re.compile(rf"{MAJORITY.pattern}|plural|\bmost\b|\bmore\b", re.I),
    "unanimous": re.compile(f"{UNANIMOUS.pattern}|{EVERYONE.pattern}", re.I),
    "no-block": stems("block object veto against reject"),
}
_SHARES = {
    "1/2": "half",
    "2/3": "two_thirds zwei_?drittel dos_tercios deux_tiers 三分之二",
    "3/4": "three_(?:quarters|fourths) 75_?%",
}
_ATTENDS = stems("vote$ answer respond present$ attend take_part participat")
PASSES = stems("pass$ passes$ carr(?:y|ies)$ approv adopt accept favou?r yes$ ayes?$ zustimm ja$ aprob")
_CLAUSE = re.compile(r"[^,;|·]+")
_WORD = re.compile(r"(/ ?|\b(?:of|de|von|sur|из)(?: the| los| den)? )?(\w+)", re.I)


def numbers_in(span: Span) -> list[int]:
    """But for the size of the board, as in "3 of 5"."""
    found: list[int] = []
    for out_of, word in _WORD.findall(span.text.lower()):
        number = int(word) if word.isdecimal() and len(word) < 4 else NUMBER_WORDS.get(word)
        found += [number] if number is not None and not (out_of and found) else []
    return found


def clauses(span: Span) -> list[Span]:
    return [span.at(each) for each in _CLAUSE.finditer(span.text)]


def _stating(term: str, sentences: Sequence[Span]) -> list[Span]:
    """The clauses that could give a term. What it takes to pass has no word of its own."""
    every = [clause for sentence in sentences for clause in clauses(sentence)]
    if sign := _SIGNS.get(term):
        own = [clause for clause in every if sign.search(clause.text)]
        if not any(map(numbers_in, own)):  # as in "It is quorate, if four vote", or in a table's row
            own = [sentence for sentence in sentences if sign.search(sentence.text)]
        return own or [clause for clause in every if term == "quorum" and _ATTENDS.search(clause.text)]
    others = (QUORUM, ROUNDS, VENDORS, _ATTENDS)
    rows = [
        sentence for sentence in sentences if sentence.line.kind == "row" and PASSES.search(sentence.text)
    ]
    passing = [clause for clause in every if PASSES.search(clause.text)]
    if any(map(numbers_in, (*rows, *passing))) and not any(SPECIAL_MAJORITY.search(c.text) for c in every):
        return [*rows, *passing, *(clause for clause in every if not numbers_in(clause))]
    return [
        c
        for c in every
        if len(numbers_in(c)) != 1 or c in passing or not any(s.search(c.text) for s in others)
    ]


def _is_shown(examination: Examination, term: str, value: object, sentences: Sequence[Span]) -> bool:
    stating = _stating(term, sentences)
    if isinstance(value, list):
        return bool(stating) and set(value) <= examination.seats.ids(sentences)
    if isinstance(value, bool):
        return bool(stating)
    if isinstance(value, int):
        return any(value in numbers_in(clause) for clause in stating)
    words = _WORDS.get(str(value)) or stems(
        f"{str(value).replace('/', '_?(?:/|of|de|von)_?')}$ {_SHARES.get(str(value), '')}"
    )
    return any(words.search(clause.text) for clause in stating)


def _check_terms(examination: Examination, event: StatedCharter) -> None:
    cited = examination.spans(event)
    sentences = [span.line.content if span.line.kind == "row" else span.sentence for span in cited]
    for term, value in event.terms.terms.items():
        if _is_shown(examination, term, value, sentences):
            continue
        written = [
            (c, n)
            for c in _stating(term, sentences)
            for n in numbers_in(c)
            if not SPECIAL_MAJORITY.search(c.text)
        ]
        if type(value) is int and term in _SIGNS and written and _SIGNS[term].search(written[0][0].text):
            examination.refuse_differing(event, f'"{term}"', value, *written[0])
        else:
            hint = f'the charter gives "{term}" a value that no quotation shows'
            examination.doubt(_TOPICS.get(term, "threshold"), cited[0], hint)


def examine(examination: Examination, agenda: Agenda) -> None:
    for event in examination.run.of(StatedCharter):
        _check_terms(examination, event)
    # Under another id, a member would be accused of voting without a seat.
    actors = {actor.id for actor in examination.run.header.actors}
    named = (*(agenda.charter.members or ()), *agenda.charter.veto) if agenda.charter else ()
    for member in (each for each in dict.fromkeys(named) if each not in actors):
        examination.refuse(None, f"the charter names {member}, and no actor has that id")
