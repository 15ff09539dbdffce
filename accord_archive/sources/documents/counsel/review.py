"""A seat's report: its plan verdict, its findings and its closing verdict."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from accord_archive.model.base import actor_id
from accord_archive.model.events import Event
from accord_archive.protocols.counsel.events import Flaw, Remark, Review, Verdict, Weight
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, says_none, unglossed, vocabulary

_VERDICTS: dict[Verdict, str] = {
    "ship-as-is": r"ship[ _-]as[ _-]is",
    "ship-with-changes": r"ship[ _-]with[ _-]changes",
    "rethink": r"re-?think",
}
_ANY_VERDICT = "|".join(_VERDICTS.values())
_VERDICT_LINE = re.compile(
    rf"(?:(?:my |final |overall )?(?:verdict|recommendation)(?: is)?\W{{1,6}}"
    rf"|[^\W\d]{{3,12}}: )?({_ANY_VERDICT})\b(?! (?:the|this|your|how|whether|of|is|was|would)\b)",
    re.I,
)
_SECTIONS = vocabulary(
    {
        "plan": r"plan verdict",
        "findings": r"(?:\w{1,20} )?findings\b",
        "below": r"(?:notes )?below.altitude",
        "verdict": r"(?:final |overall )?verdict$",
    }
)
_METADATA = re.compile(
    r"runtime|attest|metadata|model|seat|round|review|session|vendor|date|proposal|engine|sources?|verified",
    re.I,
)
_SEVERITY = re.compile(
    r"\b(BLOCKER|MAJOR|MINOR)\b|(?i:(?:^|[(\[|—–·:.)-] ?|severity\W{1,4})(blocker|major"
    r"|minor)(?= ?(?:[)\]|—–·:,.(-]|$)))"
)
_DETAIL = re.compile(r"(?:concrete |suggested )?(?:fix|claim|severity|evidence|why|impact|concerns?)\b", re.I)
_ANSWERS = [
    re.compile(p, re.I)
    for p in (
        r"problem",
        r"\b(?:un)?sound|proportion",
        r"important|matters most|key (?:thing|point)",
        r"simple",
        r"defer",
    )
]
_TRACE = re.compile(
    r"problem|sound|proportion|important|simple|defer|answer|question|driv|trace|plan.verdict"
    r"|follows from|\bq[1-5]\b",
    re.I,
)
_ROUND = re.compile(r"\b(?:r|round ?|v)(\d{1,2})\b", re.I)
_SEAT_IN_NAME = re.compile(r"review (.{1,80}?) (?:r|round ?)\d", re.I)
_SEAT_WORDS = {
    "openai": re.compile(r"openai|codex|\bgpt", re.I),
    "anthropic": re.compile(r"anthropic|claude", re.I),
}


def verdict_in(text: str) -> Verdict | None:
    """The verdict that `text` starts with."""
    found = _VERDICT_LINE.match(text)
    return (
        next(v for v, pattern in _VERDICTS.items() if re.fullmatch(pattern, found[1], re.I))
        if found
        else None
    )


def seat_in(text: str) -> str | None:
    seats = [seat for seat, pattern in _SEAT_WORDS.items() if pattern.search(text)]
    return seats[0] if len(seats) == 1 else None


def seat_and_round(page: Page) -> tuple[str | None, int]:
    front = page.markdown.front_matter
    clues = [
        page.stem,
        f"{front.get('seat', '')} round {front.get('round', '?')}",
        *(s.replace("_", " ").replace("-", " ") for s in page.steps[-2:-1]),
        page.markdown.title,
    ]
    named = _SEAT_IN_NAME.search(page.stem)
    seat = actor_id(named[1].replace(" ", "-")) if named else None
    if seat is None or seat in ("codex", "claude", "gpt"):
        seat = next(filter(None, map(seat_in, clues)), None)
    return seat, next((int(found[1]) for found in map(_ROUND.search, clues) if found), 1)


def _section_of(line: Line) -> str | None:
    label = (
        unglossed(line.text.rstrip(":"))
        if line.is_title
        else line.labelled[0]
        if line.kind == "text" and line.depth < 2
        else ""
    )
    return next((key for key, pattern in _SECTIONS.items() if label and pattern.match(label)), None)


def _sections(lines: Sequence[Line]) -> dict[str | None, list[Line]]:
    sections: dict[str | None, list[Line]] = {None: []}
    key, level = None, 0
    for line in lines:
        if (named := _section_of(line)) and named != key:
            key, level = named, line.level
            sections.setdefault(key, [])
            if line.is_title or not line.labelled[1]:
                continue
        elif key and line.kind == "heading" and line.level <= level and not _SEVERITY.search(line.text):
            key = "other"
        sections.setdefault(key, []).append(line)
    return sections


def _findings(lines: Sequence[Line]) -> list[tuple[str, Weight | None]]:
    headed = any(
        line.is_title and not _DETAIL.match(line.text) and len(line.text.split()) > 1 for line in lines[:2]
    )
    top = min((line.depth for line in lines if line.item), default=0)
    entries: list[str] = []
    group = ""
    for line in lines:
        if line.is_title and re.fullmatch(r"(?:blocker|major|minor)s?:?", line.text, re.I):
            group = f"{line.text.rstrip(':sS').upper()} — "
            continue
        leads = not line.depth and line.kind == "text" and bool(_SEVERITY.search(line.text[:30]))
        starts = (
            line.is_title
            if headed and not group
            else line.kind == "row" or leads or (line.item and line.depth == top)
        )
        if (
            starts
            and not _DETAIL.match(line.text)
            and not (says_none(line.text) and not _SEVERITY.search(line.text) and len(lines) < 3)
        ):
            entries.append(group + line.text)
        elif entries:
            entries[-1] += f"\n{line.text}"
    graded = [
        (entry, _SEVERITY.search(entry) or re.match(r"(blocker|major|minor)\b", entry, re.I))
        for entry in entries
    ]
    return [(entry, cast(Weight, s[s.lastindex or 0].lower()) if s else None) for entry, s in graded]


def _closing(lines: Sequence[Line]) -> list[Line]:
    """The verdict lines that end a report. One may be followed by its list of changes."""
    found = [line for line in lines if line.kind in ("text", "heading") and verdict_in(line.text)]
    titles = [line.number for line in lines if _section_of(line) in ("plan", "findings")]
    return [line for line in found if line.number > max(titles, default=0)] or found[-1:]


def _is_substantive(line: Line) -> bool:
    label = line.labelled[0]
    return (
        line.kind == "text" and len(line.text.split()) > 30 and not _METADATA.search(label or line.text[:60])
    )


def _flaws(
    sections: dict[str | None, list[Line]], closing: list[Line], tail: str, mentioned: bool
) -> Iterator[Flaw]:
    keys = [key for key in sections if key]
    if keys[:1] != ["plan"] or any(
        _is_substantive(line) and not (line.parent and _METADATA.match(line.parent.text))
        for line in sections[None]
    ):
        yield "plan-verdict-not-first"
    if any(_SEVERITY.search(line.text[:24]) for line in sections.get("below", ()) if line not in closing):
        yield "severity-below-altitude"
    if not closing and not mentioned:
        yield "no-verdict"
    if len({verdict_in(line.text) for line in closing}) > 1 or re.match(
        rf"(?:verdict\W+)?(?:{_ANY_VERDICT}) ?(?:/|or) ?(?:{_ANY_VERDICT})", tail, re.I
    ):
        yield "several-verdicts"
    plan = sections.get("plan", [])
    text = " ".join(line.text for line in plan)
    # Five answers need not use the questions' words, least of all in another language.
    if (
        plan
        and sum(not pattern.search(text) for pattern in _ANSWERS) > 1
        and max(len(plan), len(re.findall(r"[.?!;](?: |$)", text))) < len(_ANSWERS)
    ):
        yield "answers-missing"
    if closing and not _TRACE.search(tail) and text.isascii():
        yield "verdict-untraced"


def review_events(page: Page, seat: str, number: int) -> Iterator[Event]:
    lines, closing = page.lines, _closing(page.lines)
    sections = _sections(lines)
    end = (
        closing[0].number
        if closing and closing[0].number > lines[0].number + 2
        else lines[-1].number + 1
        if lines
        else 0
    )
    listed = [line for line in sections.get("findings", ()) if line.number < end and line not in closing]
    if "findings" not in sections:
        listed = [
            line
            for line in sections[None]
            if line.number < end and _SEVERITY.search(line.text[:30]) and line not in closing
        ]
    findings = _findings(listed)
    tail = " ".join(line.text for line in lines if closing and line.number >= closing[-1].number)
    mentioned = any(re.search(_ANY_VERDICT.upper(), line.text) for line in lines[-3:])
    flaws = list(_flaws(sections, closing, tail, mentioned))
    yield Review(
        actor=seat,
        round=number,
        verdict=verdict_in(closing[-1].text) if closing and "several-verdicts" not in flaws else None,
        text=page.text,
        plan_verdict=page.markdown.source([line for line in sections.get("plan", []) if line not in closing])
        or None,
        findings=[
            Remark(id=f"{seat[:150]}-r{number}-{n}", severity=weight, text=text)
            for n, (text, weight) in enumerate(findings, 1)
        ],
        flaws=flaws,
        **page.stamp(closing[-1] if closing else None),
    )
    if mentioned and not closing:
        yield page.unread(
            "verdict",
            "the verdict is inside a sentence; a last line that starts with it would settle it",
            lines[-1],
        )
    if listed and not findings and not says_none(listed[0].text.partition(". ")[0]):
        yield page.unread(
            "findings",
            "the findings could not be told apart; a list with a severity on each would settle it",
            listed[0],
        )
