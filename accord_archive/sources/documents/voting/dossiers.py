"""A council's dossiers: where each stands, its parts and its quorum."""

import re
from collections.abc import Iterator

from accord_archive.protocols.council.events import DossierPart
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.vocabulary import (
    DOSSIER,
    ELIMINATED,
    EVERYONE,
    QUORUM,
    stems,
)
from accord_archive.readings.voting.charter import numbers_in
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.labels import is_the_title, labelled
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.voting.ballots import round_at
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.rounds import STAGES, Placed
from accord_archive.sources.documents.voting.words import LIVE

PARTS: dict[DossierPart, re.Pattern[str]] = {
    "purpose": stems("purpose goal aim objective propósito ziel zweck 目的"),
    "live": LIVE,
    "eliminated": ELIMINATED,
    "questions": stems("question please_answer pregunta frage 回答 问题 質問"),
    "fault-lines": stems("fault risk tension disagree fricci konflikt 分歧 风险 対立"),
    "quorum": QUORUM,
}


_OPENS_A_DOSSIER = re.compile(r"round \w+\W+that", re.I)


def quorum_in(span: Span, seats: int) -> int | str | None:
    word = QUORUM.search(span.text)
    near = span.between(span.start + (span.text.rfind(".", 0, word.start()) + 1 if word else 0), span.end)
    opening = _OPENS_A_DOSSIER.search(near.text)
    numbers = [
        n for n in numbers_in(near.after(near.at(opening)) if opening else near) if seats / 2 <= n <= seats
    ]
    if numbers:
        return "all" if numbers[0] == seats else numbers[0]
    return "all" if EVERYONE.search(near.text) else None


def _as_a_dossier(line: Line, *, in_dossiers: bool) -> tuple[int | None, Span] | None:
    """The round and the stretch of the dossier that a heading or a paragraph would start."""
    label = line.content.between(line.content.start, min(line.content.end, line.content.start + 80)).text
    is_called_so = bool(DOSSIER.search(label))
    if line.kind == "heading":
        has_rounds = any(
            each.kind == "heading" and round_number(each.span.text) for each in line.section.lines[1:]
        )
        return (round_at(line), line.section) if (is_called_so or in_dossiers) and not has_rounds else None
    own_round = round_number(label) if in_dossiers else None
    if line.block is not line or line.kind != "text" or not (is_called_so or own_round):
        return None
    below = line.below if len(line.whole_block.words) < 25 else None
    end = below.group.group_end if below and below.kind != "heading" else line.whole_block.end
    return own_round or round_at(line), line.span.between(line.span.start, end)


def _dossier_places(record: Proceedings) -> Iterator[tuple[int, Span]]:
    for document in record.documents:
        end = 0
        for line in document.whole.lines:
            found = (
                _as_a_dossier(line, in_dossiers=record.kinds[document] == "dossier")
                if line.span.start >= end
                else None
            )
            if found and found[0] and sum(bool(words.search(found[1].text)) for words in PARTS.values()) > 1:
                end = found[1].end
                yield found[0], found[1]


def _stating_quorum(stretch: Span) -> list[Span]:
    for line in reversed(stretch.lines):
        if QUORUM.search(line.span.text):
            if line.kind == "heading" and line.below and len(line.content.words) < 3:
                return [line.below.content]
            own = line.block.sentences if line.kind == "text" else [line.content]
            return [each for each in own if QUORUM.search(each.text)] or [line.content]
    return []


def parts_in(stretch: Span) -> list[DossierPart]:
    parts = [part for part, words in PARTS.items() if words.search(stretch.text)]
    names_a_stage = any(
        words.search(line.span.text) for line in stretch.lines[:2] for words in STAGES.values()
    )
    return ["purpose", *parts] if names_a_stage and "purpose" not in parts else parts


def shows_all_its_parts(stretch: Span) -> bool:
    """Whether a part that was not found is not there. Prose, or a label of its own, may say it otherwise."""
    found = parts_in(stretch)
    headings = [line.content for line in stretch.lines if line.kind == "heading" and not is_the_title(line)]
    lines = (line for line in stretch.lines if line.kind == "text" and line.level <= 1)
    labels = headings if len(headings) > 2 else [label[0] for line in lines if (label := labelled(line))]
    are_known = all(any(words.search(label.text) for words in PARTS.values()) for label in labels)
    return len(found) == len(PARTS) or (are_known and len(labels) >= len(found))


def dossier_fact(stretch: Span, number: int, seats: int) -> Fact:
    parts, stating = parts_in(stretch), _stating_quorum(stretch)
    quorum = quorum_in(stating[-1].line.content, seats) if stating else None
    cited = dict.fromkeys([stretch.lines[0].content, *stating, stretch.lines[-1].content])
    # With few parts it may be any other brief, and is not held to a dossier's form.
    return fact("dossier", *cited, round=number, parts=parts if len(parts) > 3 else None, quorum=quorum)


def dossiers_in(record: Proceedings, seats: int) -> Iterator[Placed]:
    for number, stretch in dict(_dossier_places(record)).items():
        yield Placed(number, stretch, dossier_fact(stretch, number, seats))
