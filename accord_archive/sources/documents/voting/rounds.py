"""A council's rounds: who spoke in each, its dossier, and which options fell."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from accord_archive.model.events.voting import Stage
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.council.eliminations import eliminated_in
from accord_archive.readings.vocabulary import (
    EVERYONE,
    FAILED,
    NEGATED,
    asserted,
    claims,
    stems,
)
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.labels import labelled
from accord_archive.sources.documents.numbering import round_number, round_of_file
from accord_archive.sources.documents.voting.ballots import Item, round_at
from accord_archive.sources.documents.voting.record import Proceedings

STAGES: dict[Stage, re.Pattern[str]] = {
    "proposal": stems("propos pitch ideas$ propuesta vorschl 提案"),
    "critique": stems("critiq critic crític kritik 互评"),
    "narrowing": stems("narrow finalist shortlist"),
    "expansion": stems("expan"),
    "stress-test": stems("stress scenario"),
    "locking": stems("locking implementation_lock"),
    "vote": stems("vot[aeioéç] ballot run_?off abstimm scrutin голос 投票 表决 表決 採決 투표"),
}
_ANSWERED = stems("answered$ replied$ responded$ responses?$ spoke$ present$ took_part in$")
_NO_ANSWER = stems(
    "no_(?:response|answer|reply) timed?_?out absent did_not_(?:answer|respond|reply) pending await "
    "unavailable session_(?:failed|crashed) failed_to_(?:answer|respond) returned_nothing "
    "never_(?:answered|replied)"
)
_ELIMINATE = stems("elimin 淘汰")
_AFTERWARDS = ("resolutions", "dissent", "retrospective", "addendum", "seat-note")
_AWAITED = stems("pending await waiting")


class Placed(NamedTuple):
    """A fact, with when it happened."""

    round: int | None
    place: Span
    fact: Fact


def stage_of(text: str) -> Stage | None:
    """None if it names several, as "Revised proposals after critique" does."""
    found = [stage for stage, words in STAGES.items() if words.search(text)]
    return found[0] if len(found) == 1 else None


def round_titles(record: Proceedings) -> dict[int, list[Line]]:
    """The headings of each round, those of its transcript first."""
    found: dict[int, list[Line]] = {}
    documents = (each for each in record.documents if record.kinds[each] not in _AFTERWARDS)
    for document in sorted(documents, key=lambda each: record.kinds[each] == "dossier"):
        for line in (
            each for each in document.lines if each.kind == "heading" and not record.is_dissent(each.span)
        ):
            number = round_number(line.span.text, short=not record.is_resolution(line.span))
            if number := number or (None if line.heading else round_of_file(document.name)):
                found.setdefault(number, []).append(line)
    return found


def _words_of(name: Span, sentence: Span) -> Span | None:
    """What stands under a name that starts a line."""
    line = name.line
    label = labelled(line) if line.kind != "row" else None
    if line.content.before(name).has_more_words_than(0):
        return None
    if line.below and len(line.whole_block.words) <= len(name.words) + 2 * (line.kind == "heading"):
        return line.below.content
    return label[1] if label and label[1].words else sentence if line.is_entry else None


@lru_cache(maxsize=1)  # it is asked for each name in a sentence
def _tells_of_a_failure(sentence: Span) -> bool:
    return bool(FAILED.search(sentence.text))


class _Turn(NamedTuple):
    name: Span
    words: Span
    is_labelled: bool

    @property
    def first_clause(self) -> str:
        text = self.words.text if self.is_labelled else self.words.after(self.name).text
        return text.partition(";")[0].partition(".")[0]

    @property
    def failed(self) -> bool:
        return len(self.first_clause.split(maxsplit=9)) < 9 and bool(_NO_ANSWER.search(self.first_clause))

    @property
    def spoke(self) -> bool:
        """In running text, a name may as well be that of someone who is missed."""
        if self.is_labelled or self.failed:
            return not self.failed
        opening = " ".join(self.first_clause.split(maxsplit=5)[:5])
        return not (opening.startswith("'s") or NEGATED.search(opening) or _tells_of_a_failure(self.words))


def _turns(record: Proceedings, number: int, sentences: list[Span]) -> Iterator[Fact]:
    voted = {member for ballot in record.ballots if ballot.round == number for member in ballot.votes}
    turns: dict[str, list[_Turn]] = {}
    for sentence in sentences:
        for seat in (each for each in record.seats.find(sentence) if each.id not in voted):
            words = _words_of(seat.span, sentence)
            turns.setdefault(seat.id, []).append(_Turn(seat.span, words or sentence, words is not None))
    for actor, own in turns.items():
        failed = next((turn for turn in own if turn.failed), None)
        spoken = [
            t for t in own if t.spoke and (not failed or (t.is_labelled and failed.name.precedes(t.name)))
        ]
        if failed is not None:
            awaited = bool(_AWAITED.search(failed.words.text)) or None
            yield fact(
                "message", failed.name, failed.words, actor=actor, round=number, failed=True, awaited=awaited
            )
        if spoken:
            turn = max(spoken, key=lambda each: each.is_labelled)
            yield fact("message", turn.name, turn.words, actor=actor, round=number)
    of_all = (s for s in sentences if claims(EVERYONE, s) and _ANSWERED.search(s.text) and len(s.words) < 9)
    if (told := next(of_all, None)) and not any(turn.failed for own in turns.values() for turn in own):
        silent = (seat.id for seat in record.minutes.roster if seat.votes and seat.id not in {*turns, *voted})
        yield from (fact("message", told, actor=seat, round=number) for seat in silent)


def rounds(record: Proceedings, dossier_places: list[Span], *, with_turns: bool) -> Iterator[Placed]:
    said: dict[int | None, list[Span]] = {}
    titles = round_titles(record)
    for sentence in record.sentences if with_turns else ():
        is_told = (
            record.kinds[sentence.document] in (None, "transcript", "ballot")
            and not record.is_resolution(sentence)
            and not record.is_dissent(sentence)
        )
        if is_told and not any(each.holds(sentence) for each in dossier_places):
            said.setdefault(round_at(sentence.line), []).append(sentence)
    for number, lines in sorted(titles.items()):
        stage = (
            next(filter(None, (stage_of(line.content.text) for line in lines)), None) if with_turns else None
        )
        start = lines[0].span.between(0, 0)
        yield Placed(
            number, start, fact("round", *(line.content for line in lines), round=number, stage=stage)
        )
        yield from (
            Placed(number, lines[0].span, each) for each in _turns(record, number, said.get(number, []))
        )


def _fallen(record: Proceedings) -> Iterator[tuple[Item, str, Span]]:
    for entry in (e for listing in record.listed.lists if listing.is_of_the_fallen for e in listing.entries):
        item, named = record.listed.item_of(entry), record.options.find(entry.choice.span)
        if item and named and (option := named[0].within(item.id)):
            yield item, option, entry.choice.span
    for sentence in (each for each in record.sentences if _ELIMINATE.search(each.text)):
        is_later = (
            record.is_a_vote(sentence) or record.ballots_above(sentence) or record.is_resolution(sentence)
        )
        if not is_later and record.kinds[sentence.document] in (None, "transcript", "dossier"):
            for each in (each for each in eliminated_in(record, sentence, asserted) if len(each.names) == 1):
                yield record.by_id[min(each.names)], each.id, sentence


def eliminations(record: Proceedings) -> Iterator[tuple[Item, str, Placed]]:
    """Each option once, where it is first said to have fallen."""
    seen: set[tuple[Item, str]] = set()
    for item, option, place in sorted(_fallen(record), key=lambda each: round_at(each[2].line) or math.inf):
        if (item, option) not in seen:
            seen.add((item, option))
            yield (
                item,
                option,
                Placed(round_at(place.line), place, fact("elimination", place, item=item.id, option=option)),
            )
