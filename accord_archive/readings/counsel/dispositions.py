"""What became of each finding. One has no disposition only if no unread text could be it."""

import re
from collections.abc import Iterable, Iterator

from accord_archive.model.events.common import Disposition
from accord_archive.protocols.counsel.events import Proposal, Review, Ruling
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.terms import DECISIONS
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import NEGATED, is_english, stems

_ABOUT_FINDINGS = stems("finding disposition")
_ENOUGH_FOR_A_REASON = 3


def _roots(spans: Iterable[Span]) -> set[str]:
    return {word[:6] for span in spans for word in re.findall(r"\w{4,}", span.text.lower())}


def _is_short(line: Line) -> bool:
    return len(line.whole_block.words) < 7


def _titles(line: Line) -> list[Span]:
    """The label over its list or table, its heading, and its table's first row."""
    lead_in = line.lead_in
    introduces = lead_in and (line.is_entry or _is_short(lead_in) or lead_in.span.text.rstrip().endswith(":"))
    return [each.span for each in (lead_in if introduces else None, line.heading, line.header) if each]


def _check_decision(examination: Examination, disposition: Disposition) -> None:
    cited = examination.spans(disposition)
    line = cited[-1].line
    labels = [*filter(None, map(DECISIONS.leading, line.cells or line.block.sentences))]
    near = DECISIONS.within([*cited, line.whole_block, *_titles(line)[:1]])
    if (plain := labels or near) and disposition.decision not in plain:
        examination.refuse_differing(disposition, "the decision", disposition.decision, cited[-1], plain[0])
    examination.interpret(disposition, unless=disposition.decision in near)


def _could_have_a_reason(examination: Examination, disposition: Disposition, finding: set[str]) -> bool:
    line = examination.spans(disposition)[-1].line
    entry = line.section if line.kind == "heading" else line.whole_block
    decided = DECISIONS.find(entry)
    rest = _roots([entry.after(decided[0][0])]) if decided else _roots([entry]) - finding
    has_more = line.below is not None and line.below.level > line.level and line.below.kind != "heading"
    return has_more or len(rest) >= _ENOUGH_FOR_A_REASON or not is_english(entry.document.whole)


def _entries(examination: Examination, part: Span) -> Iterator[Span]:
    """The rows, items and sentences that stand where dispositions do."""
    lists = {span.line.group for each in examination.run.of(Disposition) for span in examination.spans(each)}
    english = is_english(part)
    for line in part.lines:
        is_a_title = not line.is_entry and _is_short(line) and line.below and line.below.is_entry
        if line.block is line and line.kind != "heading" and line is not line.header and not is_a_title:
            around = (*_titles(line), line.whole_block)
            titled = any(_ABOUT_FINDINGS.search(each.text) or DECISIONS.find(each) for each in around)
            if titled or line.group in lists or (line.is_item and not english):
                yield from [line.whole_block] if line.is_entry else line.sentences


def _unread_entries(examination: Examination, after_round: int) -> Iterator[Span]:
    """In the later proposals, in the record, and in any document that is none of those nor a report."""
    run = examination.run
    later = [*(each for each in run.of(Proposal) if each.number > after_round), *run.of(Ruling)]
    wholes = (document.whole for document in examination.documents.values())
    others = [whole for whole in wholes if not examination.citing(whole, Proposal, Review, Ruling)]
    for part in (*map(examination.part, later), *others):
        for entry in _entries(examination, part):
            value = entry.text.rpartition(":")[2].strip(" -")
            says_none = not value or (NEGATED.match(value) and len(value) < 12)
            if len(_roots([entry])) > 1 and not says_none and not examination.is_read(entry):
                yield entry


def examine(examination: Examination) -> None:
    run = examination.run
    wording = {
        finding.id: _roots(span.line.whole_block for span in examination.spans(review, f"findings.{number}"))
        for review in run.of(Review)
        for number, finding in enumerate(review.findings)
    }
    for each in run.of(Disposition):
        if each.finding is not None and each.finding not in wording:
            examination.refuse(each, f"no report has a finding with the id {each.finding}")
        if each.decision in ("accepted", "rejected"):
            _check_decision(examination, each)
        unexplained = each.decision == "rejected" and not each.reason
        if unexplained and _could_have_a_reason(examination, each, wording.get(each.finding or "", set())):
            examination.could_be("dispositions", examination.spans(each)[-1], "reason for this rejection")
    disposed = {each.finding: each.decision for each in run.of(Disposition)}
    for each in run.of(Disposition):
        if each.finding and each.decision != disposed[each.finding]:
            hint = f"the reading has finding {each.finding} both accepted and rejected"
            examination.doubt("findings", examination.spans(each)[-1], hint)
    # An earlier attempt was sent back, so its findings are owed nothing.
    for review in {(review.round, review.actor): review for review in run.of(Review)}.values():
        for name in (finding.id for finding in review.findings if finding.id not in disposed):
            for entry in _unread_entries(examination, review.round):
                likeness = {other: len(roots & _roots([entry])) for other, roots in wording.items()}
                if likeness[name] >= max(likeness.values()) - 1:  # else it plainly repeats another's
                    examination.could_be("dispositions", entry, f"disposition of finding {name}")
                    break
