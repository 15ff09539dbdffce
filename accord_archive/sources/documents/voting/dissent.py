"""Who objected, and what became of it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from accord_archive.readings.blocks import Span
from accord_archive.readings.names import Mention
from accord_archive.readings.vocabulary import (
    CONDITIONAL,
    DISSENT,
    NEGATED,
    asserted,
    claims,
)
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.voting.ballots import Item
from accord_archive.sources.documents.voting.outcomes import DOES_NOT, IN_A_LIST
from accord_archive.sources.documents.voting.record import Proceedings

_WITHDREW = re.compile(
    r"\b(?:withdrew|has withdrawn|retracted) (?:the|his|her|its|their|this|that) (?:objection|dissent)", re.I
)


def _objection(sentence: Span) -> Span:
    line = sentence.line
    is_title = line.kind == "heading" or len(line.whole_block.words) < 4
    if is_title and line.below and line.below.kind != "heading":
        return line.below.content
    return max(line.cells, key=lambda cell: len(cell.text.strip()), default=sentence)


def _is_where_dissent_is_kept(record: Proceedings, sentence: Span) -> bool:
    """Unlike a remark under the heading of an item that was not read, or in a review of the whole."""
    headings = (sentence.line, *sentence.line.headings)
    titles = [each.content.text for each in headings if each.kind == "heading"]
    return record.kinds[sentence.document] in ("dissent", "resolutions") or any(map(DISSENT.search, titles))


def _subjects(record: Proceedings, sentence: Span) -> list[Mention]:
    """The members whom a sentence is about: the first that it names, and those listed with that one."""
    named = list(record.seats.find(sentence))
    for count, (seat, following) in enumerate(pairwise(named), 1):
        between = sentence.between(seat.span.end, following.span.start).text
        if not IN_A_LIST.search(between):
            return named[:count]
    return named


def _withdraws(sentence: Span) -> bool:
    found = _WITHDREW.search(sentence.text)
    return bool(found and asserted(found) and not CONDITIONAL.search(sentence.text))


def dissents(record: Proceedings, outvoted: dict[Item, set[str]]) -> Iterator[Fact]:
    """Of those who are named where dissent is kept."""
    seen: set[tuple[str, Item | None]] = set()
    told = [each for each in record.sentences if not record.is_a_vote(each)]
    withdrawals: dict[str, list[Span]] = {}
    for sentence in (each for each in told if record.is_dissent(each) and _withdraws(each)):
        for seat in _subjects(record, sentence):
            withdrawals.setdefault(seat.id, []).append(sentence)
    in_passing = (each for each in told if claims(DISSENT, each) and len(each.line.whole_block.words) > 15)
    for sentence in dict.fromkeys((*filter(record.is_dissent, told), *in_passing)):
        item = record.item_over(sentence) or record.item_at(sentence.line.whole_block)
        if item is None and not _is_where_dissent_is_kept(record, sentence):
            continue
        for seat in _subjects(record, sentence):
            lost = [each for each in ([item] if item else outvoted) if seat.id in outvoted.get(each, ())]
            own = lost[0] if len(lost) == 1 else None
            if (
                lost
                and (seat.id, own) not in seen
                and not NEGATED.search(sentence.before(seat.span).text[-20:])
                and not DOES_NOT.match(sentence.after(seat.span).text)
            ):
                seen.add((seat.id, own))
                gone = [each for each in withdrawals.get(seat.id, ()) if len(lost) == 1]
                yield fact(
                    "dissent",
                    seat.span,
                    _objection(sentence),
                    *gone[:1],
                    actor=seat.id,
                    item=own and own.id,
                    fate="withdrawn" if gone else None,
                )
