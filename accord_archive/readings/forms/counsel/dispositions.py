"""Reads whether each finding was accepted or rejected.

Only an exact reference links an entry to a finding.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, Reading, doubt, fact
from accord_archive.readings.forms.counsel.record import ChairsRecord
from accord_archive.readings.forms.counsel.reports import ReportedFinding
from accord_archive.readings.forms.counsel.words import SEVERITY, clauses, entries_at, own_lines, says_none
from accord_archive.readings.names import Names

_DECISION = re.compile(r"(accept|reject)(?:ed)?(?: in v\d+)?")
_ROUND = re.compile(r"\b(?:r|round ++)(\d)\b", re.I)
_GAP = r"[ ,/|()-]{1,12}"
_REVIEWER = r"(?<![\w.])([a-z][\w.]{1,40}+(?:-(?!r\d)[\w.]{1,20}+){0,3}?)"
# A bare number needs punctuation after it, or "openai, 3 retries" would cite a third finding.
_NUMBER = r"(?:(?:#|finding ++#?)(\d{1,2})\b|(\d{1,2})(?= *+(?:[:(|)\]]|[,.-]++ |$)))"
_REFERENCE = re.compile(
    rf"(?:{_ROUND.pattern}{_GAP})?{_REVIEWER}{_GAP}(?:{_ROUND.pattern}{_GAP})?{_NUMBER}",
    re.I,
)
_OWN_LABEL = re.compile(r"\b([a-z]{1,4})-?(\d{1,2})\b", re.I)
_BEFORE_A_REASON = re.compile(r"[:;.](?= )| -++ |→|\n")


class _DispositionEntry(NamedTuple):
    """A table row or list item that accepts or rejects something."""

    text: Span
    decision: str | None
    subject: Span
    """The text before the reason, which is searched for references to findings."""
    reason: Span | None
    version: int | None
    """The number of the proposal that has the entry, or None if the chair's record has it."""


def _decisions(entry: Span) -> list[Span]:
    """Returns each "accepted" or "rejected" that stands by itself, or that opens the Disposition column."""
    line = entry.line
    titles = line.header.cells if line.header else []
    cells = [line.cell(n) for n, title in enumerate(titles) if title.key == "disposition"]
    opening = [cell.at(found) for cell in cells if (found := re.search(r"\w+", cell.text))]
    return [each for each in opening or clauses(entry) if _DECISION.fullmatch(each.key)]


def _own_words(span: Span, names: Names) -> list[str]:
    """Returns the words that are not a reviewer's name, a number, a label or a severity."""
    words = (word for word in span.words if word.isalpha() and not SEVERITY.fullmatch(word))
    return [word for word in words if word.lower() not in (*names.keys(list(names)), "round", "finding")]


def _entry(text: Span, names: Names, version: int | None, listed_as: str | None = None) -> _DispositionEntry:
    said = _decisions(text)
    decisions = {f"{each.key[:6]}ed" for each in said} | ({listed_as} if listed_as else set())
    subject, rest = text, text.after(text)
    if said:
        subject, rest = text.before(said[0]), text.after(said[0])
    elif listed_as == "rejected":
        # With no "Rejected", the finding is named first and the justification follows it.
        cuts = (text.at(found) for found in _BEFORE_A_REASON.finditer(text.text))
        if cut := next((each for each in cuts if _own_words(text.before(each), names)), None):
            subject, rest = text.before(cut), text.after(cut)
    start = re.search(r"\w", rest.text)
    reason = rest.between(rest.at(start).start, rest.start + len(rest.raw.rstrip("| "))) if start else None
    if reason and reason.document.text[reason.start - 1] in "`*_":
        reason = reason.between(reason.start - 1, reason.end)
    return _DispositionEntry(text, decisions.pop() if len(decisions) == 1 else None, subject, reason, version)


def _items(body: Span) -> list[Span]:
    """Returns the rows and the outermost list items, each with what is nested in it."""
    lines = [line for line in own_lines(body) if line.is_entry and line.span.start >= body.line.span.start]
    outermost: dict[Line, int] = {}
    starts = [line for line in lines if line.level <= outermost.setdefault(line.group, line.level)]
    spans = entries_at(starts, body.end)
    return [each.between(each.start, min(each.end, each.line.group.group_end)) for each in spans]


def _entries(
    drafts: Mapping[int, Blocks], record: ChairsRecord | None, names: Names
) -> Iterator[_DispositionEntry]:
    """Yields the chair's rulings on findings: those in each revised proposal, and then the record's lists."""
    for number, draft in drafts.items():
        entries = (_entry(each, names, number) for each in _items(draft.whole) if number > 1)
        yield from (entry for entry in entries if entry.decision)
    for name, decision in (("changes", "accepted"), ("rejections", "rejected")):
        if record and name in record.parts and not says_none(body := record.parts[name].body):
            yield from (_entry(each, names, None, decision) for each in _items(body) or [body])


def _cited(
    entry: _DispositionEntry, findings: Sequence[ReportedFinding], names: Names
) -> Iterator[ReportedFinding]:
    """Yields each finding that a reference in the entry identifies unambiguously."""
    subject, line = entry.subject, entry.text.line
    earlier = [each for each in findings if entry.version is None or each.round < entry.version]
    titles = [each.span for each in (line.lead_in, line.heading) if each and entry.version]
    stated = next(filter(None, (set(_ROUND.findall(each.text)) for each in (subject, *titles))), set[str]())
    candidates = []
    for found in _REFERENCE.finditer(subject.text):
        reviewer, number, own_round = (
            names.get(subject.at(found, 2)),
            found[4] or found[5],
            found[3] or found[1],
        )
        fitting = [each for each in earlier if (each.reviewer, each.number) == (reviewer, int(number))]
        candidates.append([each for each in fitting if own_round in (None, str(each.round))])
    reviewers = names.within(subject)
    for letters, number in _OWN_LABEL.findall(subject.text):
        fitting = [each for each in earlier if (each.letters, each.number) == (letters.lower(), int(number))]
        candidates.append([each for each in fitting if not reviewers or each.reviewer in reviewers])
    for fitting in candidates:
        if len(fitting) > 1 and len(stated) == 1:
            fitting = [each for each in fitting if str(each.round) in stated]
        yield from fitting if len(fitting) == 1 else ()


def _fact(entry: _DispositionEntry, **fields: object) -> Fact:
    shown = {"concern": entry.text, "reason": entry.reason}
    return fact("disposition", entry.text, decision=entry.decision, version=entry.version, **shown, **fields)


def add_dispositions(
    reading: Reading,
    findings: Sequence[ReportedFinding],
    drafts: Mapping[int, Blocks],
    record: ChairsRecord | None,
    *,
    has_notes: bool,
) -> None:
    """Adds a disposition for each finding that an entry cites, and a question for each that none does."""
    names = record.names if record else Names((each.reviewer, each.reviewer) for each in findings)
    tied: dict[str, list[_DispositionEntry]] = {each.id: [] for each in findings}
    entries, loose = list(_entries(drafts, record, names)), []
    for entry in entries:
        cited = list(_cited(entry, findings, names))
        for finding in cited:
            tied[finding.id].append(entry)
        loose += [] if cited else [entry]
    is_in_form = record is not None and {"changes", "rejections"} <= record.parts.keys() and not record.prose
    has_dissent = record and "dissent" in record.parts and not says_none(record.parts["dissent"].body)
    has_other_text = has_notes or has_dissent or not is_in_form
    is_settled = bool(findings)
    for finding in findings:
        own, is_revised = tied[finding.id], max(drafts, default=0) > finding.round
        if len({entry.decision for entry in own}) == 1 and own[0].decision:
            entry = next((each for each in own if each.reason), own[0])
            reading.facts.append(
                _fact(entry, finding=finding.id, raised_by=finding.reviewer, round=finding.round)
            )
            is_bare = not (loose or has_other_text or any(len(_own_words(e.text, names)) > 1 for e in own))
            if entry.decision == "rejected" and not entry.reason and not is_bare:
                hint = f'no reason was found for rejecting {finding.id}; put it after "Rejected:"'
                reading.facts.append(doubt("dispositions", entry.text, hint))
            continue
        is_settled = False
        # A chair merges findings, and a revision can answer one without naming it.
        if is_revised or (record and (entries or has_other_text)):
            cause = f"finding {finding.id} could not be tied to one disposition"
            reading.facts.append(
                doubt("dispositions", finding.entry, f"{cause}; citing its id would settle it")
            )
            reading.questions.append(
                (finding.entry, f"F{cause[1:]}. Was it accepted, or rejected with a reason?")
            )
    for entry in (each for each in loose if each.version is None and not is_settled):
        reviewers = names.within(entry.subject)
        reading.facts.append(_fact(entry, raised_by=reviewers[0] if len(reviewers) == 1 else None))
