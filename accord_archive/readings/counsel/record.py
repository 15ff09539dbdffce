"""The ruling and the dissent are as the chair's record states them, right or wrong."""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from accord_archive.model.events.common import Dissent
from accord_archive.protocols.counsel.events import Ruling, RulingPart
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.terms import LABELS, NUMBERED, STATUSES, VERDICTS
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Names
from accord_archive.readings.vocabulary import DISSENT, FAILED, NEGATED, NUMBER_WORDS, is_english, stems

_NUMBERS = NUMBER_WORDS | {"single": 1}
_ROUNDS = re.compile(
    rf"\b(\d{{1,2}}|{'|'.join(_NUMBERS)})(?: ?(?:/|(?:out )?of (?:the |a )?(?:max\w*\.? )?) ?\w+)?\s+"
    r"(?:round|rond|rund|tour|rodada)|(\d)\s?[轮ラ]|\brounds\W{1,6}(\d{1,2})\b",
    re.I,
)
_BARE_NUMBER = re.compile(r"\W*(\d{1,2})\b")
_DISSENT_LABEL = re.compile(r"\w*\W*(?:if any\W*)?", re.I)
_NOTHING = re.compile(rf"$|n/a\b|(?:there \w+ )?(?:{NEGATED.pattern})", re.I)
_CLAUSE_END = re.compile(r"[.;]\s| - |→|\||\n")
_REASON = stems(r"because since$ reason why$ ground given$ as_the overrul\w*\W+(?:\w+\W+){4}")
_SIGNS: dict[RulingPart, re.Pattern[str]] = {
    "table": stems("verdict"),
    "changes": stems("chang accepted"),
    "rejections": stems("reject"),
    "final-proposal": stems("final"),
    "actions": stems("action"),
}


class StatedVerdict(NamedTuple):
    """A verdict in the record. Its round and its seat may not be plain."""

    place: Span
    verdict: str
    round: int | None
    seats: set[str]


def round_in(span: Span) -> int | None:
    found = NUMBERED.search(span.text) or _BARE_NUMBER.match(span.text)
    return int(found[1]) if found else None


def rounds_stated(span: Span) -> list[tuple[Span, int]]:
    """Of "2 of 3 rounds", it is the first number."""
    words = ((span.at(found), found[found.lastindex or 0].lower()) for found in _ROUNDS.finditer(span.text))
    return [(place, _NUMBERS[word] if word in _NUMBERS else int(word)) for place, word in words]


def verdicts_on(names: Names, line: Line) -> Iterator[StatedVerdict]:
    if line.header:
        for title, cell in zip(line.header.cells, line.cells, strict=False):
            if verdict := VERDICTS.leading(cell):
                seats = names.ids([title]) or names.ids(line.cells[:2])
                yield StatedVerdict(cell, verdict, round_in(title) or round_in(line.cells[0]), seats)
    elif numbered := NUMBERED.match(line.content.text):
        for place, verdict in VERDICTS.find(line.content):
            for seat in names.find(line.content.before(place))[-1:]:
                if len(line.content.before(place).after(seat.span).words) <= 1:
                    yield StatedVerdict(place, verdict, int(numbered[1]), {seat.id})


def _check_table(examination: Examination, ruling: Ruling, part: Span) -> None:
    given = {(cell.round, cell.seat): cell.verdict for cell in ruling.table}
    cells = [cell for line in part.lines for cell in verdicts_on(examination.seats, line)]
    unplaced = [cell for cell in cells if not cell.round or len(cell.seats) != 1]
    plain = {(cell.round or 0, min(cell.seats)): cell for cell in reversed(cells) if cell not in unplaced}
    for (number, seat), cell in plain.items():
        if (number, seat) not in given:
            examination.overlooked("record", cell.place, "a verdict in the record")
        elif given[number, seat] != cell.verdict:
            what = f"{seat}'s verdict in round {number}"
            examination.refuse_differing(ruling, what, given[number, seat], cell.place, cell.verdict)
    tables = dict.fromkeys(cell.place.line.group for cell in plain.values())
    for row in (line for table in tables for line in table.whole_group[1:] if line.cells):
        if (stated := round_in(row.cells[0])) and sum(key[0] == stated for key in given) < len(
            {seat for _, seat in plain}
        ):
            examination.overlooked("record", row.span, "a verdict in the record")
    shown = all(key in plain for key, verdict in given.items() if verdict)
    examination.interpret(ruling, unless=shown and (plain or not VERDICTS.find(part)))
    if unplaced and len(plain) + len(unplaced) > sum(map(bool, given.values())):
        examination.overlooked("record", unplaced[0].place, "a verdict in the record")


def _check_label(examination: Examination, ruling: Ruling, part: Span, title: Span) -> None:
    titled = "counsel" if title.text.lower().startswith("counsel:") else LABELS.leading(title)
    if titled and (titled == "counsel") != (ruling.label == "counsel"):
        examination.refuse_differing(ruling, "the label", ruling.label, title, titled)
    elif ruling.label != "counsel":
        examination.interpret(ruling, unless=LABELS.find(part))
        if not ruling.absent and (FAILED.search(part.text) or not is_english(part)):
            examination.could_be("record", part, "name of the missing seat")


def _check_rounds(examination: Examination, ruling: Ruling, title: Span) -> None:
    lines = (title, *(span.line.span for span in examination.spans(ruling)))
    numbers = [number for line in lines for _, number in rounds_stated(line)]
    if numbers and ruling.rounds is None:
        examination.overlooked("record", title, "the number of rounds")
    elif numbers and ruling.rounds not in numbers:
        examination.refuse_differing(ruling, "the number of rounds", ruling.rounds, title, numbers[0])
    examination.interpret(ruling, unless=numbers or ruling.rounds is None)


def _check_dissent(examination: Examination, dissent: Dissent, title: Span) -> None:
    cited = examination.spans(dissent)
    line, heading = cited[-1].line, cited[-1].line.heading
    has_section = heading and heading is not title.line and DISSENT.search(heading.span.text)
    own = line.section if has_section else line.whole_block
    clauses = sum(len(clause.split()) > 3 for clause in _CLAUSE_END.split(own.text))
    if not dissent.reason and (clauses > 1 or _REASON.search(own.text) or not is_english(own.document.whole)):
        examination.could_be("dissent", cited[-1], "reason for overruling the dissent")
    named = examination.seats.ids([own, *(span.line.span for span in cited)])
    if dissent.actor and named and dissent.actor not in named:
        examination.refuse_differing(dissent, "its seat", dissent.actor, cited[0], min(named))


def _find_dissent(examination: Examination, ruling: Ruling, part: Span) -> None:
    for line in part.lines:
        if DISSENT.match(line.content.text) and not examination.is_read(line.span):
            is_label = line.kind == "heading" or line.span.text.rstrip().endswith(":")
            last = line.below if is_label and line.below else line
            body = line.span.between(
                line.content.start, last.whole_group[-1].span.end if is_label else last.whole_block.end
            )
            if not _NOTHING.match(_DISSENT_LABEL.sub("", body.text, count=1)) and not examination.citing(
                body, Dissent
            ):
                examination.overlooked("dissent", line.span, "dissent")
    unknown_words = not is_english(part) and not DISSENT.search(part.text)
    if (
        unknown_words
        and not examination.run.of(Dissent)
        and any(c.verdict == "rethink" for c in ruling.table[-2:])
    ):
        examination.could_be("dissent", part, "dissent")


def examine(examination: Examination) -> None:
    for ruling in examination.run.of(Ruling):
        part, cited = examination.part(ruling), examination.spans(ruling)
        titles = (line for line in part.lines if line.kind == "heading" and STATUSES.find(line.span))
        title = next(titles, cited[0].line).content
        if ruling.status:
            STATUSES.check(examination, ruling, ruling.status, cited)
        _check_label(examination, ruling, part, title)
        _check_rounds(examination, ruling, title)
        _check_table(examination, ruling, part)
        for dissent in examination.run.of(Dissent):
            _check_dissent(examination, dissent, title)
        _find_dissent(examination, ruling, part)
        for name in get_args(RulingPart) if ruling.parts is not None else ():
            if name not in (ruling.parts or ()) and (_SIGNS[name].search(part.text) or not is_english(part)):
                examination.could_be("document", part, f'"{name}" among the record\'s parts')
