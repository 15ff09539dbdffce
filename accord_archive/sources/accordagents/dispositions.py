"""Reads the Reasoning / Dispositions section of a resolution."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Disposition, Ruled, Unread
from accord_archive.readings.blocks import Blocks, Line
from accord_archive.sources.accordagents.labels import is_title, lines_under
from accord_archive.sources.prose import NamesInProse, negated, plain, sentences, words_of

_FIELDS = {
    "raised_by": r"raised by|raised|from|who|by|participant|member",
    "concern": r"(?:original )?(?:concern|objection)|issue",
    "decision": r"disposition|outcome|decision|status",
    "reason": r"reason(?:ing)?|rationale|why|justification",
    "impact": r"impact|effect|consequences?",
}
_LABEL = re.compile(rf"(?<![\w-])({'|'.join(_FIELDS.values())})\s*(?::|[—–]|\s-\s)|\b(raised by)\b", re.I)
_DECISIONS: dict[Ruled, str] = {
    "deferred": r"\b(?:deferred|left|parked) (?:to|for) (?:the )?user\b",
    "user": r"\buser(?:'s)?[ -](?:choice|decision|resolved|decided)|\bby (?:the )?user\b",
    "reframed": r"\breframed?\b",
    "rejected": r"\b(?:rejected|declined|not (?:accepted|adopted))\b",
    "accepted": r"\b(?:accepted|incorporated|adopted|addressed)\b",
}
_NOTHING = re.compile(r"\W*+(?:(?:none|nothing|n/?a|nil|no\b[\w -]{0,40})\b.{0,80})?\W*+", re.I | re.S)
_HINT = "this part of the dispositions is free prose; label each concern's five parts, or use a table"


def _field(label: str) -> str | None:
    return next((key for key, pattern in _FIELDS.items() if re.fullmatch(pattern, label.strip(), re.I)), None)


def _says_none(text: str) -> bool:
    """True if `text` is empty, or a short way of saying so."""
    return len(text) < 160 and bool(_NOTHING.fullmatch(text))


def _labelled(text: str) -> Iterator[tuple[str | None, str]]:
    """Yields each piece of `text` with the field that labels it, or None before the first label."""
    key, position = None, 0
    for match in _LABEL.finditer(text):
        yield key, text[position : match.start()].strip(" ;.,—–-(")
        key, position = _field(match[1] or match[2]), match.end()
    yield key, text[position:].strip(" ;")


def _entries(lines: Sequence[Line]) -> list[dict[str | None, str]]:
    entries: list[dict[str | None, str]] = []
    last: str | None = None
    for line in (each for each in lines if each.header is not each):
        cells = [plain(cell.raw) for cell in line.cells]
        columns = [_field(plain(cell.raw)) for cell in line.header.cells] if line.header else []
        if sum(map(bool, columns)) > 1:
            entries.append(
                {key: cell for key, cell in zip(columns, cells, strict=False) if cell.strip("—–- ")}
            )
            last = None
            continue
        for key, value in _labelled(": ".join(cells) or words_of(line)):
            if key is None and not value:
                continue
            if key is None and entries and last and (line.block is not line or not entries[-1][last]):
                entries[-1][last] += f" {value}"
                continue
            if not entries or key in entries[-1] or key is None:
                entries.append({})
            entries[-1][key], last = value, key
    return entries


def _disposition(entry: dict[str | None, str], names: NamesInProse) -> dict[str, Any] | None:
    lead, verdict = entry.get(None, ""), entry.get("decision", "")
    if len(entry.keys() - {None}) < 2:
        return None
    decision = next(
        (key for key, pattern in _DECISIONS.items() if re.search(pattern, verdict or lead, re.I)), None
    )
    raiser = entry.get("raised_by", "")
    raised_by = names.find(raiser or f"{lead} {entry.get('concern', '')}") or (
        ["user"] if "user" in raiser.lower() else []
    )
    fields = {
        "decision": decision,
        "raised_by": next(iter(raised_by), None),
        "concern": entry.get("concern") or lead or None,
        "reason": entry.get("reason") or (verdict if len(verdict.split()) > 5 else None),
        "impact": entry.get("impact") or None,
    }
    # A part in unfamiliar words must count as unread, not as missing.
    unknown = (
        (verdict and not decision)
        or (raiser and not raised_by)
        or (len(lead.split()) > 12 and not all(fields.values()))
    )
    return None if unknown else fields


def read_dispositions(text: str, version: int, names: NamesInProse, **stamp: Any) -> Iterator[Event]:
    document = Blocks("resolution", text)
    heading = next(
        (
            line
            for line in document.lines
            if is_title(line) and re.search(r"dispositions\b", words_of(line), re.I)
        ),
        None,
    )
    section = lines_under(heading) if heading else []
    deferred = False
    for entry in _entries(section):
        if fields := _disposition(entry, names):
            deferred |= fields["decision"] == "deferred"
            yield Disposition(version=version, basis="declared", **fields, **stamp)
        elif not _says_none(" ".join(entry.values())):
            yield Unread(about="dispositions", hint=_HINT, **stamp)
    for _, sentence in () if deferred else sentences(document.lines):
        if (
            re.search(_DECISIONS["deferred"], sentence, re.I)
            and "deferred" in sentence.lower()
            and not negated(sentence)
        ):
            yield Disposition(
                decision="deferred", version=version, concern=sentence, basis="inferred", **stamp
            )
