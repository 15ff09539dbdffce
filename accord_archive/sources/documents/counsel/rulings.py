"""Matches what the chair wrote about findings with the findings themselves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from accord_archive.model.base import shown
from accord_archive.model.events.common import Disposition
from accord_archive.protocols.counsel.events import Remark, Review
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, says_none
from accord_archive.sources.prose import Names

Fate = Literal["accepted", "rejected"]

_REJECTED = re.compile(
    r"\b(?:rejected|reject\b(?! \w)|declined|overruled|dismissed(?! \w)|not (?:accepted|adopted)|won't fix)",
    re.I,
)
_ACCEPTED = re.compile(r"\b(?:accepted|accept\b(?! \w)|adopted|incorporated|fixed|addressed)", re.I)
_FATE_COLUMN = re.compile(r"disposition|ruling|status|outcome|decision", re.I)
_REASON_COLUMN = re.compile(r"reason|justif|why|rationale|revision|note|change|response", re.I)
_ROUND = re.compile(r"\b(?:r|round )(\d)\b", re.I)
_NUMBER = re.compile(r"(?:#|\bfinding |\bno\. ?|\bF)(\d{1,2})\b", re.I)
_TAG = re.compile(r"\b[A-Z]{1,3}-?\d{1,2}(?:[.-]\d)?\b")
_CLAUSE = re.compile(r"[.;:] | [—–→-] |—|, (?=because|since|as )| (?=because |since )")
_WORD = re.compile(r"[^\W\d_]{4,}")
_COMMON = frozenset(
    [
        "accepted",
        "rejected",
        "blocker",
        "major",
        "minor",
        "openai",
        "anthropic",
        "round",
        "finding",
        "claim",
        "that",
        "this",
        "with",
        "from",
        "have",
        "will",
        "would",
    ]
)


@dataclass(frozen=True)
class Ruled:
    """One entry in a list or table of dispositions."""

    page: Page
    line: Line
    text: str
    decision: Fate | None
    reason: str | None
    version: int | None
    """The proposal that has it; None in the record."""


def _fate(text: str) -> tuple[Fate | None, int]:
    """The last word of ruling, since a finding's own wording comes first. And where that word ends."""
    rejected, accepted = list(_REJECTED.finditer(text)), list(_ACCEPTED.finditer(text))
    marked = [
        m
        for m in (*rejected, *accepted)
        if not text[: m.start()].rstrip()[-1:].isalpha() or m[0][0].isupper()
    ]
    word = min(marked, key=lambda match: match.start(), default=None) or next(
        iter([*rejected, *accepted]), None
    )
    return (None, 0) if word is None else ("rejected" if word in rejected else "accepted", word.end())


def _reason(text: str, after: int) -> str | None:
    rest = text[after:].strip(" :,.;—–-→)|") if after else ""
    if len(rest.split()) > 1:
        return rest
    clauses = [
        clause for clause in _CLAUSE.split(text[:after] if after else text) if len(_WORD.findall(clause)) > 1
    ]
    return clauses[-1].strip() if len(clauses) > 1 or (not after and len(text.split()) > 14) else None


def ruled_entries(
    page: Page, lines: Sequence[Line], fate: Fate | None, version: int | None = None
) -> Iterator[Ruled]:
    """`fate` is what the list's own title says became of its entries."""
    top = min((line.depth for line in lines if line.item), default=0)
    entries: list[tuple[Line, str]] = []
    for line in lines:
        if (
            entries
            and line.kind == "text"
            and entries[-1][0].kind == "text"
            and not entries[-1][0].is_title
            and (line.depth > top or (not line.item and not line.opens))
        ):
            entries[-1] = (
                entries[-1][0],
                f"{entries[-1][1]}; {line.text}" if line.item else f"{entries[-1][1]} {line.text}",
            )
        elif line.kind != "code":
            entries.append((line, line.text))
    for line, text in entries:
        if (says_none(line.labelled[1] or text) and not _TAG.search(text) and len(text.split()) < 9) or (
            line.is_title and len(text.split()) < 6
        ):
            continue
        stated = line.cell(_FATE_COLUMN)
        decision, end = _fate(stated or text)
        reason = line.cell(_REASON_COLUMN) or _reason(
            stated or text, end if decision == (fate or decision) else 0
        )
        yield Ruled(
            page, line, text, fate or decision, reason if reason and reason.strip("—–- ") else None, version
        )


def _stems(text: str) -> set[str]:
    return {word[:5] for word in _WORD.findall(text.lower()) if word not in _COMMON}


def _overlap(entry: Ruled, finding: Remark) -> float:
    theirs, ours = _stems(shown(finding.text)), _stems(entry.text)
    return len(theirs & ours) / max(min(len(theirs), len(ours)), 3)


def _number(entry: Ruled) -> int | None:
    cited = _NUMBER.search(entry.text)
    return int(cited[1]) if cited else None


def _matches(entry: Ruled, reviews: Sequence[Review], seats: list[str]) -> list[tuple[Review, Remark]]:
    cited_round = _ROUND.search(entry.text) or next(
        filter(None, (_ROUND.search(h.text) for h in entry.line.headings() if entry.version)), None
    )
    possible = [r for r in reviews if (not seats or r.actor in seats) and r.round < (entry.version or 99)]
    in_round = [r for r in possible if cited_round and r.round == int(cited_round[1]) and r.findings]
    pairs = [(review, finding) for review in in_round or possible for finding in review.findings]
    tags = set(_TAG.findall(entry.text))
    tagged = [(r, f) for r, f in pairs if tags.intersection(_TAG.findall(shown(f.text)[:24]))]
    numbered = [(r, f) for r, f in pairs if seats and f.id.endswith(f"-{_number(entry)}")]
    cited = tagged or numbered
    if len(cited) == 1 or (len(tags) > 1 and len(tagged) == len(tags)):
        return cited
    found = []
    for seat in dict.fromkeys(review.actor for review, _ in cited or pairs):
        own = [pair for pair in cited or pairs if pair[0].actor == seat]
        best = max(reversed(own), key=lambda pair: _overlap(entry, pair[1]))
        if _overlap(entry, best[1]) >= (0.3 if seats else 0.5) or (
            seats and len(own) == 1 and (_overlap(entry, best[1]) or in_round)
        ):
            found.append(best)
    return found


def dispositions(entries: Sequence[Ruled], reviews: Sequence[Review], names: Names) -> Iterator[Disposition]:
    """One for each finding, where it is first ruled on, and again only if the ruling changes."""
    known: dict[str, tuple[Fate | None, bool]] = {}
    for entry in entries:
        seats = (
            names.find(entry.text)
            or [s for h in entry.line.headings() if entry.version for s in names.find(h.text)][:1]
        )
        fields = {
            "decision": entry.decision,
            "concern": entry.text,
            "reason": entry.reason,
            "version": entry.version,
            **entry.page.stamp(entry.line),
        }
        matches = _matches(entry, reviews, seats)
        if not matches:
            yield Disposition(raised_by=seats[0] if len(seats) == 1 else None, **fields)
        for review, finding in matches:
            earlier, explained = known.get(finding.id, (None, False))
            if finding.id not in known or (
                entry.decision and (entry.decision != earlier or (entry.reason and not explained))
            ):
                known[finding.id] = (entry.decision, bool(entry.reason))
                yield Disposition(raised_by=review.actor, finding=finding.id, round=review.round, **fields)
