"""Cuts a document of minutes into statements: labels with their values, headings, tables and other lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from accord_archive.model.events.common import Topic
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, doubt
from accord_archive.readings.kinds import kind_of

Label = Literal[
    *("members", "advisers", "absent", "quorum", "question", "motion", "options", "eliminated", "votes"),
    *("invalid", "tally", "decision", "decided by", "dissent", "reply", "purpose", "fault lines"),
]
_SPELLINGS: dict[Label, str] = {
    "members": "members, seats, voting members, voting seats",
    "advisers": "advisers, advisors",
    "absent": "absent",
    "quorum": "quorum, quorum rule",
    "question": "question, questions",
    "motion": "motion",
    "options": "options, live options",
    "eliminated": "eliminated, eliminated options",
    "votes": "votes, vote, final vote, ballot",
    "invalid": "invalid",
    "tally": "tally, final tally",
    "decision": "decision, adopted, resolved",
    "decided by": "decided by",
    "dissent": "dissent, dissent registry",
    "reply": "reply",
    "purpose": "purpose, round and purpose",
    "fault lines": "fault lines",
}
LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
_ORDER = ("overview", None, "dossier", "transcript", "ballot", "resolutions", "dissent")
_NUMBERING = re.compile(r"^\d{1,3} (?=\D)")
_SEPARATOR = re.compile(r"(?:[,;](?:\s+and\b)?|\s(?:and|&)\s)(?![^()]{0,200}\))", re.I)
_NONE = re.compile(r"\W*(?:none|nobody|n/a)(?: yet| recorded| so far)?\s*(?:[.(].*)?|\W*", re.I | re.S)


@dataclass
class MistakeError(Exception):
    """A line has one of the grammar's labels, and does not parse."""

    span: Span
    cause: str
    topic: Topic

    def as_doubt(self) -> Fact:
        return doubt(
            self.topic, self.span, "this line does not follow the grammar of minutes, so it was not read"
        )


def says_none(span: Span) -> bool:
    return bool(_NONE.fullmatch(span.text))


def label_of(line: Line) -> Label | None:
    """Gives the label that a line starts with, or that a heading is."""
    if line.pair:
        return LABELS.get(line.pair[0].key)
    return LABELS.get(_NUMBERING.sub("", line.content.key)) if line.kind == "heading" else None


@dataclass
class Statement:
    line: Line
    label: Label | None = None
    inline: Span | None = None
    """What follows the label's colon, to the end of the paragraph or to the next label."""
    body: list[Line] = field(default_factory=list)
    """The lines of the list, table or paragraph that belongs to the label, or a table's own lines."""

    @property
    def value(self) -> Span:
        """The label's value, on its own line or in the paragraph below."""
        if self.inline is None and self.body:
            return self.line.span.between(self.body[0].content.start, self.body[-1].span.end).stripped
        return self.inline or self.line.span.between(self.line.span.end, self.line.span.end)

    @property
    def table(self) -> Line | None:
        """The header of its table, if it has one."""
        return self.body[0].header if self.body else None

    def entries(self, separator: re.Pattern[str] = _SEPARATOR) -> list[Span]:
        """Gives the items of its list, or the pieces of its value."""
        if self.body and self.body[0].is_item:
            items = [line for line in self.body if line.is_item and line.level == self.body[0].level]
            found = [line.span.between(line.content.start, line.block_end).stripped for line in items]
        else:
            found = [] if says_none(self.value) else self.value.split(separator)
        return [each for each in found if not says_none(each)]


def _run_of(lines: list[Line], start: int) -> list[Line]:
    """Gives the lines from `start` on that are of one table, list or paragraph, up to the next label."""
    first, end = lines[start], start + 1
    while end < len(lines) and lines[end].group is first.group and lines[end].level >= first.level:
        if label_of(lines[end]) and lines[end].level == first.level:
            break
        end += 1
    return lines[start:end]


def _labelled(lines: list[Line], start: int, label: Label) -> tuple[Statement, int]:
    line, end = lines[start], start + 1
    if line.pair and not line.pair[1].is_blank:
        while end < len(lines) and lines[end].block is line.block and not lines[end].pair:
            end += 1
        return Statement(line, label, line.span.between(line.pair[1].start, lines[end - 1].span.end)), end
    following = lines[end] if end < len(lines) else None
    is_its_own = following and following.kind != "heading" and not label_of(following)
    if (
        following is None
        or not is_its_own
        or (line.level and line.kind == "text" and following.level <= line.level)
    ):
        return Statement(line, label), end
    # A sentence may introduce the list or the table.
    run = _run_of(lines, end)
    after = lines[end + len(run)] if end + len(run) < len(lines) else None
    if line.kind == "heading" and not (following.is_item or following.header) and label != "decision":
        if after and (after.header or (after.is_item and not label_of(after))):
            end += len(run)
            run = _run_of(lines, end)
    return Statement(line, label, None, run), end + len(run)


def statements_in(document: Blocks) -> Iterator[Statement]:
    """Quotations, code and comments are left out, since they state nothing."""
    lines = [line for line in document.lines if line.kind in ("heading", "text", "row") and not line.quoted]
    position = 0
    while position < len(lines):
        line = lines[position]
        if line.header:
            statement = Statement(line, body=_run_of(lines, position))
            position += len(statement.body)
        elif label := label_of(line):
            statement, position = _labelled(lines, position, label)
        else:
            statement, position = Statement(line), position + 1
        yield statement


def column_of(header: Line, *titles: str) -> int | None:
    return next((number for number, cell in enumerate(header.cells) if cell.key in titles), None)


def in_order(documents: Sequence[Blocks]) -> list[Blocks]:
    """Puts a folder's documents in the order of events. One such as an addendum is prose, and is left out."""
    if len(documents) < 2:
        return list(documents)
    stating = (document for document in documents if kind_of(document.name) in _ORDER)
    return sorted(stating, key=lambda document: _ORDER.index(kind_of(document.name)))
