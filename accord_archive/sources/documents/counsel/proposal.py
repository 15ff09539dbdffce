"""A counsel's proposal: the parts that it has, and the dispositions in its appendix."""

import re
from collections.abc import Iterator

from accord_archive.protocols.counsel.events import Proposal, ProposalPart
from accord_archive.sources.documents.counsel.rulings import Ruled, ruled_entries
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line

_NUMBER = re.compile(r"\b(?:v|version ?|r|round ?|(?:proposal|draft) ?)(\d{1,2})\b", re.I)
_OPENING_LINES = 6
_PATH = re.compile(r"[\w.-]{1,80}/[\w.*-]{1,80}\.\w{1,6}\b|`[\w.-]{1,80}[/.][\w./*-]{0,200}`")
_LABELS: dict[ProposalPart, re.Pattern[str]] = {
    "sources": re.compile(r"\bsources?\b|verify against|\bpaths\b|files to|\bevidence\b", re.I),
    "prior-findings": re.compile(r"\bfindings?\b|disposition", re.I),
    "changes": re.compile(
        r"what(?:'s| has)? changed|\bchange(?:s|log)\b|\bchanged (?:in|since|from)|\brevisions?\b", re.I
    ),
}


def proposal_number(page: Page) -> int:
    found = (
        _NUMBER.search(page.stem)
        or _NUMBER.search(page.markdown.title)
        or _NUMBER.search(page.steps[-2] if len(page.steps) > 1 else "")
    )
    return int(found[1]) if found else 1


def _labels(page: Page) -> Iterator[str]:
    yield from page.markdown.front_matter
    for line in page.lines:
        yield " ".join([line.text if line.is_title else line.labelled[0], *line.columns])


def _parts(page: Page) -> list[ProposalPart]:
    opening = " ".join(
        [*page.markdown.front_matter, *(line.text for line in page.lines[:_OPENING_LINES])]
    ).lower()
    labels = "\n".join(_labels(page))
    found: dict[ProposalPart, object] = {"altitude": "altitude" in opening}
    found["deferrals"] = "defer" in opening or "defer" in labels.lower()
    found |= {part: pattern.search(labels) for part, pattern in _LABELS.items()}
    found["sources"] = found["sources"] or _PATH.search(page.text)
    found["prior-findings"] = found["prior-findings"] or any(entry.decision for entry in appendix(page, 0))
    return [part for part, there in found.items() if there]


def proposal_of(page: Page) -> Proposal:
    return Proposal(
        actor=page.writer, number=proposal_number(page), text=page.text, parts=_parts(page), **page.stamp()
    )


def appendix(page: Page, number: int) -> list[Ruled]:
    """What the proposal says became of earlier findings."""
    chosen: list[Line] = []
    inside = False
    for line in page.lines:
        if line.is_title or (line.labelled[0] and not line.depth and line.kind == "text"):
            label = line.text if line.is_title else line.labelled[0]
            nested = line.kind == "heading" and any(
                _LABELS["prior-findings"].search(h.text) for h in line.headings()
            )
            inside = bool(
                _LABELS["prior-findings"].search(label) or nested or (inside and not line.is_title)
            ) and not _LABELS["changes"].search(label)
        if inside or any(_LABELS["prior-findings"].search(column) for column in line.columns):
            chosen.append(line)
    return [
        entry
        for entry in ruled_entries(page, chosen, None, version=number)
        if entry.decision or not entry.line.is_title
    ]
