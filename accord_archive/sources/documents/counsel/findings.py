"""A report's findings, however they are listed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.findings import severity_on
from accord_archive.readings.counsel.terms import SEVERITIES
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.sections import (
    below,
    entries,
    is_set_off,
    opening,
    says_none,
    unmarked,
)

_DETAIL = stems("fix claim severity evidence why impact concern concrete suggested")
TAG = re.compile(r"(?<![\w-])([A-Z]{1,4}(?:\d?-[A-Z]{1,3})?)[-.]?(\d{1,2}(?:[.-]\d{1,2})?)(?![\w]|\.\d)")
"""How a seat or the chair labels a finding: F2, OAI-1, R2-O1, A2.1."""
_NUMBERED = re.compile(r"\W*(?:finding\W*|#)\d", re.I)


@dataclass(eq=False)
class Finding:
    id: str
    seat: str
    round: int
    number: int
    place: Span
    severity: str | None

    @cached_property
    def tag(self) -> str | None:
        """The label that its own report gives it."""
        start = self.place.line.content
        found = TAG.search(start.text[:30])
        return found[0].replace("-", "") if found and len(start.before(start.at(found)).words) < 2 else None

    @property
    def words(self) -> Span:
        """Where its own wording starts."""
        line = self.place.line
        return next((cell for cell in line.cells if len(cell.words) > 2), line.content)


def _starts_a_finding(line: Line) -> bool:
    start = line.content.text.lstrip()
    if TAG.match(start) or _NUMBERED.match(start):
        return True
    is_graded = severity_on(line) and (len(line.content.words) > 2 or is_set_off(line))
    is_a_title = is_set_off(line) and line.block is line and not start.partition(":")[2].strip()
    return bool(is_graded or is_a_title) and not _DETAIL.match(start)


def _group_severity(entry: Span) -> str | None:
    """Of a title such as "Blockers", over a list of findings."""
    title = entry.line.content
    is_a_group = len(title.words) < 3 and any(line.is_item for line in below(entry).lines)
    return SEVERITIES.leading(title) if is_a_group and not TAG.search(title.text) else None


def graded(body: Span, severity: str | None = None) -> Iterator[tuple[Span, str | None]]:
    """Each finding with its severity."""
    has_none = says_none(opening(body) or body)  # what follows may list what was checked
    for entry in entries(body, _starts_a_finding):
        own = next(filter(None, map(severity_on, entry.lines)), severity)
        is_listed = entry.line.is_entry or entry.line.kind == "heading" or _starts_a_finding(entry.line)
        is_empty = says_none(unmarked(entry)) or (len(entry.words) < 3 and entry.text.isascii())
        if group := _group_severity(entry):
            yield from graded(below(entry), group)
        elif not is_empty and (own or (is_listed and not has_none)):
            yield entry, own
