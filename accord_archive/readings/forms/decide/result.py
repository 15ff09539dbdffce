"""Reads a Decision Result by the protocol's template."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any, NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.forms.decide.layout import (
    IDS,
    NAME,
    Fields,
    entries,
    fields_in,
    first_passage,
    is_quoted,
    labelled,
    lines_in,
    passages,
)
from accord_archive.readings.names import mentions

OUTCOMES = ("decided", "deferred", "experiment")
OWED = {"deferred": "defer_reason", "experiment": "experiment_plan"}
"""The field that each outcome requires. The template has no place for it, so only a label can show it."""
_DISPOSITIONS = ("selected", "viable", "rejected", "insufficient_information")
_TEXTS = {
    "decision summary": "summary",
    "defer reason": "defer_reason",
    "experiment plan": "experiment_plan",
    "next action": "next_action",
}
_PARTS = ("outcome", "winner", "option assessments", "revisit triggers", "raw response", *_TEXTS)
_REMARKS = {"pros": "pros", "cons": "cons", "blocking risks": "risks"}
GRADES = ("disposition", "confidence", *_REMARKS)
_CLAUSE_END = re.compile(r"[()\[\]|·\n]|[,;:.](?!\S)| -+ ")
_LONGEST_TITLE = 12


def _is_title(line: Line) -> bool:
    is_short = line.kind == "heading" or len(line.content.words) <= _LONGEST_TITLE
    return (
        is_short and not line.is_entry and not is_quoted(line) and mentions(line.content, "decision result")
    )


def results_in(whole: Span) -> list[tuple[Line | None, Line]]:
    """Returns the title, if it has one, and the Outcome line of each result."""
    stated = {label.line for label, _ in labelled(whole, ("outcome",))}
    found, title = list[tuple[Line | None, Line]](), None
    for line in lines_in(whole):
        title = line if _is_title(line) else title
        if line in stated:
            found.append((title, line))
            title = None
    return found


def _clauses(value: Span | None) -> list[Span]:
    """Returns the clauses of a value's first line."""
    return value.between(value.start, min(value.end, value.line.span.end)).split(_CLAUSE_END) if value else []


def _only(fields: Fields, label: str) -> Span | None:
    """Returns a label's value, unless the label is given again with another."""
    values = [first_passage([value]) for value in fields.get(label, ())]
    return values[0] if len({tuple(c.key for c in _clauses(value)[:1]) for value in values}) == 1 else None


def _one_of(value: Span | None, choices: Sequence[str]) -> str | None:
    """Returns the choice that the value's first clause is, unless another clause has a different one."""
    clauses = _clauses(value)
    said = [choice for choice in choices if any(mentions(clause, choice) for clause in clauses)]
    return said[0] if len(said) == 1 and clauses[0].key == said[0].replace("_", " ") else None


def _says_none(value: Span) -> bool:
    return any(clause.key in ("none", "null") for clause in _clauses(value)[:1])


def _said(value: Span) -> list[Span]:
    return [each for each in passages(value) if not _says_none(each)]


def names_in(text: Span) -> list[Span]:
    """Returns the id that `text` starts with, and the label after it."""
    named = NAME.match(text.text.partition("\n")[0])
    return [text.at(named, 2), *_clauses(text.after(text.at(named)))[:1]] if named else []


class Assessed(NamedTuple):
    """One entry under Option Assessments."""

    entry: Span
    names: list[Span]
    disposition: str | None
    confidence: str | None
    remarks: dict[str, list[Span]]


def _assessed(entry: Span) -> Assessed:
    line, fields = entry.line, fields_in(entry, GRADES)
    names = names_in(next((cell for cell in line.cells if cell.words), line.content))
    names += line.cells[1:2] if line.header and line.header.cell(1).key in ("label", "option", *IDS) else []
    # With two dispositions, the entry has run into the next one.
    stated = fields.get("disposition", [])
    disposition = _one_of(first_passage(stated), _DISPOSITIONS) if len(stated) == 1 else None
    grades = [each for each in _clauses(_only(fields, "confidence"))[:1] if not _says_none(each)]
    confidence = grades[0].plain.lower()[:40] if grades else None
    remarks = {key: _said(fields[label][0]) for label, key in _REMARKS.items() if label in fields}
    return Assessed(
        entry, [name for name in names if name.key not in GRADES], disposition, confidence, remarks
    )


def _starts_the_entries(line: Line) -> bool:
    """True if the line starts the assessments, and is not just a sentence that introduces them."""
    named = NAME.match(line.content.text)
    is_a_name = named and len(named["name"].split()) <= 2
    return bool(line.is_entry or line.kind == "heading" or is_a_name or fields_in(line.span, GRADES))


class ShownResult:
    """The parsed parts of one Decision Result, before its names are matched to the options."""

    def __init__(self, part: Span) -> None:
        self.part, self.fields = part, fields_in(part, _PARTS)
        self.outcome_at, self.winner_at = _only(self.fields, "outcome"), _only(self.fields, "winner")
        self.outcome = _one_of(self.outcome_at, OUTCOMES)
        bodies = self.fields.get("option assessments", ())[:1]
        lines = [line for body in bodies for line in lines_in(body) if line.header is not line]
        own = list(dropwhile(lambda line: not _starts_the_entries(line), lines))
        self.assessed = [_assessed(entry) for entry in entries(own[0], own[1:], GRADES)] if own else []
        self.entry_at = {line: each for each in self.assessed for line in each.entry.lines}
        self.other_lines = [line for line in lines if line not in self.entry_at]
        """The lines under Option Assessments that are in no entry."""

    @property
    def says_no_winner(self) -> bool:
        return bool(self.winner_at and _says_none(self.winner_at))

    @property
    def named(self) -> list[list[str]]:
        """The id and the label of each option that the result mentions."""
        winner = names_in(self.winner_at) if self.winner_at and not self.says_no_winner else []
        graded = [each.names for each in self.assessed if each.names and each.disposition]
        is_new = winner and all(winner[0].key != name.key for names in graded for name in names)
        return [[name.plain for name in names] for names in (*graded, *([winner] if is_new else []))]

    @property
    def raw_reply(self) -> Span | None:
        """The span in which the result shows the evaluator's raw reply, if it does."""
        lines = (line for line in self.part.lines if not line.span.raw.lstrip().startswith("```"))
        quoted = (line.content for line in lines if is_quoted(line) or '"outcome"' in line.span.text)
        return first_passage(self.fields.get("raw response", ())) or next(quoted, None)

    @property
    def texts(self) -> dict[str, Any]:
        said = {key: _said(self.fields[label][0]) for label, key in _TEXTS.items() if label in self.fields}
        texts: dict[str, Any] = {key: own[0] for key, own in said.items() if own}
        # The protocol defers, and shows the reply, when it cannot parse one.
        if self.outcome == "deferred" and not self.assessed and self.raw_reply:
            texts.setdefault("defer_reason", self.raw_reply)
        return texts | {
            "triggers": [e for value in self.fields.get("revisit triggers", ()) for e in _said(value)]
        }
