"""A "Decision Result", as the user was shown it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Option
from accord_archive.protocols.decide.events import Assessment, Decision, Result
from accord_archive.sources.documents.decide.options import canonical
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, Part, parts, says_none, vocabulary
from accord_archive.sources.prose import Names

_TITLE = re.compile(r"decision result\b", re.I)
_PARTS = vocabulary(
    {
        "outcome": r"outcome$",
        "winner": r"winner|selected option$",
        "summary": r"(?:decision )?summary$",
        "assessments": r"(?:option )?assessments?$",
        "triggers": r"revisit",
        "next": r"next (?:action|step)",
        "reason": r"defer(?:ral|red)? reason|reason for defer|why deferred|reason$",
        "plan": r"experiment(?: plan)?$",
        "raw": r"raw",
    }
)
_OUTCOME = re.compile(r"\W*(decided|deferred|experiment)\b", re.I)
_DISPOSITION = re.compile(
    r"(?:disposition\W{1,4}|[(|—–,] ?)(selected|viable|rejected|insufficient.information)\b"
    r"|disposition\W{1,4}(\w+)",
    re.I,
)
_CONFIDENCE = re.compile(
    r"confidence\W{1,4}(high|medium|low|moderate|[\d.]+)|\b(high|medium|low) confidence|(?:selected"
    r"|viable|rejected|information) ?[,/|] ?(high|medium|low)\b",
    re.I,
)
_DETAIL = re.compile(r"\b(pros|cons|blocking risks?) ?: ?", re.I)
_NAME_END = re.compile(r" ?[(|]|\n| [—–-] ")


def titles(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.is_title and not line.quoted and _TITLE.match(line.text)]


def _listed(text: str) -> list[Any]:
    return [] if says_none(text) else [piece.strip() for piece in re.split(r"[;\n]", text) if piece.strip()]


def _assessment(text: str, options: Sequence[Option]) -> Assessment | None:
    head, *pieces = _DETAIL.split(text)
    details = {
        key.lower()[:4]: value.strip(" |") for key, value in zip(pieces[::2], pieces[1::2], strict=True)
    }
    disposition, confidence = _DISPOSITION.search(head) or _DISPOSITION.search(text), _CONFIDENCE.search(text)
    if not disposition and not confidence:
        return None
    return Assessment(
        option=canonical(_NAME_END.split(head)[0], options),
        disposition=re.sub(r"\W", "_", disposition[disposition.lastindex or 0].lower())
        if disposition
        else None,
        confidence=confidence[confidence.lastindex or 0].lower() if confidence else None,
        pros=_listed(details.get("pros", "")),
        cons=_listed(details.get("cons", "")),
        risks=_listed(details.get("bloc", "")),
    )


def _entries(body: Sequence[Line], options: Sequence[Option]) -> list[str]:
    known = Names({name: o.id for o in options for name in (o.id, shown(o.label))})
    entries: list[str] = []
    top = min((line.depth for line in body), default=0)
    for line in body:
        detail = _DETAIL.match(line.text) or re.match(r"disposition|confidence", line.text, re.I)
        if line.kind == "row":
            cells = (f"{name}: {cell}" for name, cell in zip(line.columns[1:], line.cells[1:], strict=False))
            entries.append(
                "\n".join([line.cells[0], *sorted(cells, key=lambda cell: bool(_DETAIL.match(cell)))])
            )
        elif (line.is_title and not detail) or (
            not detail
            and line.depth == top
            and (line.item or known.leading(line.text) or _DISPOSITION.search(line.text))
        ):
            entries.append(line.text)
        elif entries:
            entries[-1] += f"\n{line.text}"
    return entries


def _assessments_below(lines: Sequence[Line], found: dict[str, Part[str]]) -> list[Line]:
    start = found["assessments"].line
    ends = [part.line.number for part in found.values() if part.line.number > start.number]
    return [line for line in lines if start.number < line.number < min(ends, default=lines[-1].number + 1)]


def result_events(
    page: Page, lines: Sequence[Line], options: Sequence[Option], actor: str
) -> Iterator[Event]:
    """`lines` start at the result's title."""
    found = {part.key: part for part in reversed(parts(lines, _PARTS))}
    text = {key: part.text for key, part in found.items()}
    outcome = _OUTCOME.match(text.get("outcome", ""))
    winner = text.get("winner", "").partition("\n")[0]
    entries = _entries(_assessments_below(lines, found), options) if "assessments" in found else []
    assessments = [_assessment(entry, options) for entry in entries if not says_none(entry)]
    raw = "raw" in found or any(
        line.kind == "code" or line.quoted or '"outcome"' in line.text for line in lines
    )
    # The protocol's template has no place for a reason or a plan, so the summary stands in for them.
    why = text.get("summary") or text.get("next") or (text.get("outcome") if raw else None)
    word = outcome[1].lower() if outcome else None
    decision = Decision(
        outcome=word,
        winner=None if says_none(winner) or winner.lower() == "null" else canonical(winner, options),
        summary=text.get("summary") or None,
        assessments=[each for each in assessments if each],
        defer_reason=(text.get("reason") or why) if word == "deferred" else None,
        experiment_plan=(text.get("plan") or why) if word == "experiment" else None,
        triggers=[entry for _, entry in found["triggers"].entries if not says_none(entry)]
        if "triggers" in found
        else [],
        next_action=text.get("next") or None,
    )
    yield Result(
        actor=actor,
        text=page.markdown.source(lines),
        decision=decision,
        raw_shown=raw,
        **page.stamp(lines[0]),
    )
    if not outcome or not all(assessments):
        hint = "part of the result could not be read; the protocol's template would settle it"
        yield page.unread("result", hint, lines[0])
