"""A counsel's proposal: its number, and the parts that it has."""

import re

from accord_archive.protocols.counsel.events import ProposalPart
from accord_archive.readings.blocks import Span
from accord_archive.readings.counsel.proposals import SIGNS
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.page import Page
from accord_archive.sources.documents.sections import title_of

_NUMBER = re.compile(
    r"(?<![^\W_])(?:v|version|r|round|prop\w{3,8}|draft|vorschlag|entwurf)[ _-]?0?(\d{1,2})\b", re.I
)
_VERSION_FOLDER = re.compile(r"^(?:v|r|round)\W?\d\d?$", re.I)
_OPENING_LINES = 8
_PATH = re.compile(r"[\w.-]{1,80}/[\w.*-]{1,80}\.\w{1,6}\b|`[\w.-]{1,80}[/.][\w./*-]{0,200}`")


def proposal_number(page: Page) -> int:
    clues = (page.stem, *_VERSION_FOLDER.findall("".join(page.steps[-2:-1])), page.markdown.title)
    return next((int(found[1]) for found in map(_NUMBER.search, clues) if found), 1)


def _parts(part: Span, *, has_dispositions: bool) -> list[ProposalPart]:
    start = part.between(part.start, part.lines[:_OPENING_LINES][-1].span.end).text
    labels = (line.span if line is line.header else (title_of(line) or [None])[0] for line in part.lines)
    titles = "\n".join(label.text for label in labels if label)
    found = {name: words.search(titles) for name, words in SIGNS.items()}
    shown: dict[ProposalPart, object] = {
        "altitude": SIGNS["altitude"].search(start),
        "deferrals": SIGNS["deferrals"].search(start) or found["deferrals"],
        "sources": found["sources"] or _PATH.search(part.raw),
        "prior-findings": found["prior-findings"] or has_dispositions,
        "changes": found["changes"],
    }
    return [name for name, is_there in shown.items() if is_there]


def proposal_fact(part: Span, number: int, *, has_dispositions: bool = False) -> Fact:
    return fact(
        "proposal", part.lines[0].span, number=number, parts=_parts(part, has_dispositions=has_dispositions)
    )
