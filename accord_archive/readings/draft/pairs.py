"""Finds name-value pairs in Markdown tables, lists and lines, and picks the groups that look like ballots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from accord_archive.model.stances import is_abstention, stance_of
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.minutes.dissent import is_under_dissent
from accord_archive.readings.minutes.members import COLUMNS, name_in
from accord_archive.readings.minutes.statements import label_of
from accord_archive.readings.names import CLAUSE_END, NAME_END

_A_VOTE = re.compile(r"\b(?:vot|verdict|ballot|run-?off)", re.I)
_A_REVIEW = re.compile(rf"\b(?:review|position|{'|'.join(COLUMNS)}|agent|model|judge)", re.I)
_VOTES_FOR = re.compile(r"\s(?:again )?vot\w*(?: for)?\s|\s{2,}(?=\S+\s*$)")
_AN_ID = re.compile(r"\W*[A-Z]{1,4}-?\d{0,2}\W*")
_STARTS_WITH_AN_ID = re.compile(r"[\W_]*(?:\((\w{1,3})\)|([A-Z]{1,4}-?\d{1,2}|[A-Z])\s+(?=[A-Z\"]))")
_NO_NAME = re.compile(r"(?:item |round )?\d+")
_ANSWER_LABELS = ("vote", "verdict", "option", "final vote")
_MOST_WORDS = 5


class Pair(NamedTuple):
    name: Span
    value: Span
    reason: Span | None = None


class Group(NamedTuple):
    """The pairs of one column, row or list, with their title and the text that introduces them."""

    title: Span
    context: str
    pairs: list[Pair]


def _pair(name: Span, said: Span) -> Pair:
    value, reason = said.partition(CLAUSE_END)
    if short := _STARTS_WITH_AN_ID.match(said.text):
        value = said.at(short, short.lastindex or 0)
    return Pair(name_in(name), value, reason if reason and reason.words else None)


def _context(line: Line) -> str:
    return " ".join(each.content.text[:200] for each in (line.heading, line.lead_in) if each)


def _in_table(header: Line) -> Iterator[Group]:
    rows = [row for row in header.whole_group if row is not header and row.cells]
    first = header.cell(0)
    # In a grid of ticks, each row is an option and each member's column has one mark.
    marked = [[row for row in rows if row.cell(column).key] for column in range(1, len(header.cells))]
    is_ticked = all(len(own) == 1 and len(own[0].cell(n).key) == 1 for n, own in enumerate(marked, 1))
    if len(rows) > 1 and len(marked) > 2 and is_ticked:
        ticks = zip(header.cells[1:], marked, strict=True)
        yield Group(
            first,
            _context(header),
            [_pair(name, row.cells[0])._replace(reason=None) for name, (row,) in ticks],
        )
        return
    for column, title in list(enumerate(header.cells))[1:]:
        pairs = [_pair(row.cells[0], row.cell(column)) for row in rows]
        reasons = [row.cell(column + 1) for row in rows]
        pairs = [p._replace(reason=r) if len(r.words) > 1 else p for p, r in zip(pairs, reasons, strict=True)]
        yield Group(title, f"{first.text} {_context(header) * (len(header.cells) < 4)}", pairs)
    for row in rows if len(header.cells) > 3 else ():  # the members may be across the top
        across = [_pair(title, row.cell(column)) for column, title in enumerate(header.cells) if column]
        yield Group(row.cells[0], "", across)


def _answer_under(line: Line) -> tuple[Line, Span] | None:
    """Returns the line that names the voter, and the vote, if `line` has a label such as "Vote"."""
    label, value = line.pair or (line.content, line.below.content if line.below else line.content)
    if label.key not in _ANSWER_LABELS or (not line.pair and line.kind != "heading"):
        return None
    lines = line.span.document.lines
    above = lines[line.number - 2] if line.kind == "code" else line.lead_in if line.is_item else None
    owner = above or line.heading
    return (owner, value) if owner else None


def _name_and_value(line: Line) -> tuple[Span, Span] | None:
    """Returns the name and the value of a line such as "Legal: B" or "Legal voted for B"."""
    name, value = line.content.partition(_VOTES_FOR)
    if value.is_blank or NAME_END.search(name.text):
        name, value = line.content.partition(NAME_END)
    if value.is_blank and line.pair and line.below and line.below.quoted:
        value = line.below.content
    return (name, value) if not value.is_blank and 0 < len(name_in(name).words) <= _MOST_WORDS else None


def _on_lines(document: Blocks) -> Iterator[Group]:
    groups: dict[tuple[Line | None, object], Group] = {}

    def add(parent: Line | None, kind: object, line: Line, title: Span, pair: Pair) -> None:
        context = f"{parent.content.text if parent else ''} {_context(line)}"
        groups.setdefault((parent, kind), Group(title, context, [])).pairs.append(pair)

    for line in (each for each in document.lines if each.kind in ("text", "heading", "code")):
        if answer := _answer_under(line):
            owner, value = answer
            name = owner.pair[1] if owner.pair and owner.pair[1].words else owner.content
            add(owner.heading, "labelled", owner, line.content, _pair(name, value))
            continue
        if not label_of(line) and (named := _name_and_value(line)):
            title = line.span.between(named[0].end, min(named[1].start, line.span.end))
            add(line.heading, line.group if line.level else line.kind, line, title, _pair(*named))
    yield from groups.values()


def _has_a_side(value: Span) -> bool:
    return bool(stance_of(value.plain) or stance_of(value.key) or is_abstention(value.key))


def _as_ballot(group: Group, *, is_decided: bool) -> Group | None:
    """Returns the group with only its vote-like pairs, or None if it does not look like a ballot."""
    short = [
        p for p in group.pairs if 0 < len(p.name.words) <= _MOST_WORDS >= len(p.value.words) and p.value.key
    ]
    short = [
        pair for pair in short if not _NO_NAME.fullmatch(pair.name.key) and not pair.value.key.isdecimal()
    ]
    values = [pair.value for pair in short]
    if (
        len(short) < 2
        or len({pair.name.key for pair in short}) < len(short)
        or 2 * len(short) <= len(group.pairs)
    ):
        return None
    is_titled, sides = _A_VOTE.search(group.title.text), sum(map(_has_a_side, values))
    is_introduced = _A_VOTE.search(group.context)
    is_a_review = (
        is_introduced
        or (is_decided and sides == len(values))
        or _A_REVIEW.search(f"{group.title.text} {group.context}")
    )
    is_repeated = len({value.key for value in values}) < len(values)
    are_ids = len(values) > 2 and is_repeated and all(_AN_ID.fullmatch(value.text) for value in values)
    # A table may say many things of a member, so there the column itself has to be called a vote.
    is_a_choice = is_repeated and is_introduced and not group.title.line.header
    if (
        is_titled
        or (is_a_review and 3 * sides > len(values))
        or is_a_choice
        or (are_ids and not sides and group.title.line.header)
    ):
        return group._replace(pairs=short)
    return None


def ballots_in(document: Blocks) -> list[Group]:
    tables = (line for line in document.lines if line.header is line and line.cells)
    groups = (*(group for header in tables for group in _in_table(header)), *_on_lines(document))
    is_decided = any(label_of(line) == "decision" for line in document.lines if line.kind == "text")
    # A list of dissenters repeats some members' votes, so it is not a ballot.
    others = (group for group in groups if not is_under_dissent(group.title.line))
    ballots = filter(None, (_as_ballot(group, is_decided=is_decided) for group in others))
    return sorted(ballots, key=lambda group: group.pairs[0].value.start)
