"""Cuts a document of minutes into statements: labels with their values, headings, tables and other lines."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from accord_archive.model.events.common import Topic
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, doubt
from accord_archive.readings.kinds import kind_of

Label = str
"""One of the keys of `_SPELLINGS`."""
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
    "revisit": "revisit",
    "purpose": "purpose, round and purpose",
    "fault lines": "fault lines",
}
LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
_LISTS = ("members", "advisers", "options", "votes")
"""Under a heading with one of these labels, a sentence may introduce the list or the table."""
_ORDER = ("overview", None, "dossier", "transcript", "ballot", "resolutions", "dissent")
_LAST = 10**9
BALLOT_KIND = re.compile(r"(?<!no )\b(?:(re-?run)|run-?off)\b", re.I)
_NUMBERING = re.compile(r"^\d{1,3} (?=\D)")
_SEPARATOR = re.compile(r"(?:[,;](?:\s+and\b)?|\s(?:and|&)\s)(?![^()]{0,200}\))", re.I)
SENTENCE_END = re.compile(r"\.(?=\s|$)")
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


class Mistakes(list[MistakeError]):
    @contextmanager
    def noted(self) -> Iterator[None]:
        """Collects a MistakeError and carries on, so that the author sees all mistakes at once."""
        try:
            yield
        except MistakeError as mistake:
            self.append(mistake)


def says_none(span: Span) -> bool:
    return bool(_NONE.fullmatch(span.text))


def label_of(line: Line) -> Label | None:
    """Returns the label that a line starts with, or that a heading is."""
    if line.pair:
        # A top heading is a title, even if it reads "Decision: which database?"
        is_a_title = line.kind == "heading" and line.level == 1
        return None if is_a_title else LABELS.get(line.pair[0].key)
    return LABELS.get(_NUMBERING.sub("", line.content.key)) if line.kind == "heading" else None


@dataclass
class MinutedStatement:
    line: Line
    label: Label | None = None
    inline: Span | None = None
    """What follows the label's colon, to the end of the paragraph or to the next label."""
    body: list[Line] = field(default_factory=list)
    """The lines of the list, table or paragraph that belongs to the label, or a table's own lines."""

    @property
    def value(self) -> Span:
        """The label's value, from the label's line or from the block below it."""
        if self.inline is None and self.body:
            return self.line.span.between(self.body[0].content.start, self.body[-1].span.end).stripped
        return self.inline or self.line.span.between(self.line.span.end, self.line.span.end)

    @property
    def table(self) -> Line | None:
        """The header row of the statement's table, if it has one."""
        return self.body[0].header if self.body else None

    @property
    def is_a_list(self) -> bool:
        return bool(self.body) and self.body[0].is_item

    @property
    def is_only_a_title(self) -> bool:
        return self.line.kind == "heading" and not self.body and self.inline is None

    def _pieces(self, value: Span) -> list[Span]:
        if self.is_a_list:
            items = [line for line in self.body if line.is_item and line.level == self.body[0].level]
            found = [line.span.between(line.content.start, line.block_end).stripped for line in items]
        else:
            found = [] if says_none(value) else value.split(_SEPARATOR)
        return [each for each in found if not says_none(each)]

    def entries(self) -> list[Span]:
        """Returns the statement's list items, or the comma-separated pieces of its value."""
        return self._pieces(self.value)

    def names(self) -> list[Span]:
        """Returns what `entries` does, but ignores everything after an inline value's first sentence."""
        return self._pieces(self.value.partition(SENTENCE_END)[0])


def _run_of(lines: list[Line], start: int) -> list[Line]:
    """Returns the lines from `start` on that are of one table, list or paragraph, up to the next label."""
    first, end = lines[start], start + 1
    while end < len(lines) and lines[end].group is first.group and lines[end].level >= first.level:
        if label_of(lines[end]) and lines[end].level == first.level:
            break
        end += 1
    return lines[start:end]


def _has_its_own_label(lines: list[Line], start: int, label: Label) -> bool:
    """True if a line below this heading has the label too, as `Decision:` under `## Decision` does."""
    for line in (lines[position] for position in range(start + 1, len(lines))):
        if line.kind == "heading" or label_of(line) == label:
            return line.kind != "heading"
    return False


def _body_at(lines: list[Line], start: int, label: Label) -> tuple[list[Line], int]:
    """Returns the list, table or paragraph that belongs to the label at `start`, and where it ends."""
    line, end = lines[start], start + 1
    following = lines[end] if end < len(lines) else None
    if following is None or following.kind == "heading" or label_of(following):
        return [], end
    is_a_sibling = line.kind == "text" and 0 < line.level >= following.level
    if is_a_sibling or (line.kind == "heading" and _has_its_own_label(lines, start, label)):
        return [], end
    run = _run_of(lines, end)
    after = lines[end + len(run)] if end + len(run) < len(lines) else None
    is_introduced = after and (after.header or (after.is_item and not label_of(after)))
    if (
        is_introduced
        and line.kind == "heading"
        and not following.is_item
        and label in _LISTS
        and not following.header
    ):
        end += len(run)
        run = _run_of(lines, end)
    return run, end + len(run)


def _labelled(lines: list[Line], start: int, label: Label) -> tuple[MinutedStatement, int]:
    line, end = lines[start], start + 1
    if not line.pair or line.pair[1].is_blank:
        body, end = _body_at(lines, start, label)
        return MinutedStatement(line, label, None, body), end
    while end < len(lines) and lines[end].block is line.block and not lines[end].pair:
        end += 1
    return MinutedStatement(line, label, line.span.between(line.pair[1].start, lines[end - 1].span.end)), end


def statements_in(document: Blocks) -> Iterator[MinutedStatement]:
    """Yields a document's statements, skipping quotations, code and comments."""
    lines = [line for line in document.lines if line.kind in ("heading", "text", "row") and not line.quoted]
    position = 0
    while position < len(lines):
        line = lines[position]
        if line.header:
            statement = MinutedStatement(line, body=_run_of(lines, position))
            position += len(statement.body)
        elif label := label_of(line):
            statement, position = _labelled(lines, position, label)
        else:
            statement, position = MinutedStatement(line), position + 1
        yield statement


def column_of(header: Line, *titles: str) -> int | None:
    return next((number for number, cell in enumerate(header.cells) if cell.key in titles), None)


def _sort_key(document: Blocks) -> tuple[int, list[int], bool]:
    """Returns a document's sort key: its kind, then the numbers in its name, with reruns last."""
    numbers = [int(number) for number in re.findall(r"\d{1,9}", document.name)]
    is_later = bool(BALLOT_KIND.search(f"{document.name} {document.title}"))
    return _ORDER.index(kind_of(document.name)), numbers or [_LAST * is_later], is_later


def in_order(documents: Sequence[Blocks]) -> list[Blocks]:
    """Returns a folder's documents in the order of events, without prose ones such as an addendum."""
    if len(documents) < 2:
        return list(documents)
    stating = (document for document in documents if kind_of(document.name) in _ORDER)
    return sorted(stating, key=_sort_key)
