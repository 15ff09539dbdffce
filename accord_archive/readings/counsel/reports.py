"""A report's seat, round, closing verdict and flaws are its own, and no report is left out."""

from accord_archive.protocols.counsel.events import Flaw, Review, Ruling
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel import findings
from accord_archive.readings.counsel.terms import NUMBERED, PLAN_VERDICT, SEVERITIES, STATUSES, VERDICTS
from accord_archive.readings.examination import Examination
from accord_archive.readings.parts import WHOLE_PARTS

_ALWAYS_INFERRED: set[Flaw] = {"answers-missing", "verdict-untraced"}
_TITLE_LINES = 8


def _verdict_lines(part: Span) -> list[Line]:
    """Those that start with a verdict in capitals. "Rethink the cache" is only advice."""
    lines = (line for line in part.lines if line.kind in ("text", "heading") and not line.is_item)
    led = (line for line in lines if VERDICTS.leading(line.content))
    return [line for line in led if not VERDICTS.find(line.content)[0][0].text[1:].islower()]


def _check_owner(examination: Examination, review: Review, part: Span) -> None:
    is_file = part == part.document.whole
    filed = examination.seats.in_path(part.document) if is_file else set()
    named = examination.seats.ids([*examination.spans(review), *(e.span for e in part.lines[:_TITLE_LINES])])
    if filed and review.actor not in filed:
        examination.refuse_differing(review, "its seat", review.actor, part, min(filed))
    examination.interpret(review, unless=review.actor in filed | named)
    rounds = NUMBERED.findall(part.document.name) if is_file else []
    if rounds and review.round not in map(int, rounds):
        examination.refuse_differing(review, "its round", review.round, part, rounds[-1])


def _check_verdict(examination: Examination, review: Review, part: Span, extents: list[Span]) -> set[Flaw]:
    """Returns the flaws that are plain."""
    stated, declared = _verdict_lines(part), set(review.flaws or ())
    closing = [line for line in stated if all(each.precedes(line.span) for each in extents)] or stated[-1:]
    written = VERDICTS.within(
        line.content.between(line.content.start, line.content.start + 1).sentence for line in closing
    )
    several = len(set(written)) > 1
    if review.verdict:
        VERDICTS.check(examination, review, review.verdict, examination.spans(review))
    if (
        written
        and not several
        and review.verdict != written[0]
        and (review.verdict or "no-verdict" in declared)
    ):
        examination.refuse_differing(review, "the verdict", review.verdict, closing[-1].span, written[0])
    if (several or review.verdict is None) and declared.isdisjoint({"no-verdict", "several-verdicts"}):
        examination.could_be("verdict", closing[-1].span if closing else part, "one verdict for this report")
    return {"several-verdicts"} if several else set() if VERDICTS.find(part) else {"no-verdict"}


def _check(examination: Examination, review: Review) -> None:
    part, declared = examination.part(review), set(review.flaws or ())
    _check_owner(examination, review, part)
    extents = findings.checked(examination, review)
    plain = _check_verdict(examination, review, part, extents)
    for line in findings.unread(examination, review, extents):
        if "severity-below-altitude" in declared:
            plain.add("severity-below-altitude")
        else:
            examination.overlooked("findings", line.span, "a finding")
    titled = [line.span for line in part.lines if PLAN_VERDICT.match(line.content.text)]
    plan = titled or examination.spans(review, "plan_verdict")
    if not examination.predates and (not plan or any(each.precedes(plan[0]) for each in extents)):
        plain.add("plan-verdict-not-first")
        if review.flaws is not None and "plan-verdict-not-first" not in declared:
            examination.doubt("verdict", part, "this report may not open with its plan verdict")
    examination.interpret(review, unless=declared <= plain | _ALWAYS_INFERRED)


def _find_unread_papers(examination: Examination) -> None:
    run = examination.run
    read = {examination.part(event).document for event in run.events if event.type in WHOLE_PARTS}
    for document in (each for each in examination.documents.values() if each not in read):
        whole = document.whole
        if not whole.lines or examination.is_aside(whole.lines[0].span):
            continue
        is_record = not run.of(Ruling) and STATUSES.find(whole)
        if not is_record and (
            VERDICTS.find(whole) or SEVERITIES.find(whole) or NUMBERED.search(document.name)
        ):
            examination.overlooked("round", whole, "a proposal or a report")
        if is_record or (not run.of(Ruling) and examination.event_of(document).cite is None):
            examination.could_be("record", whole, "record")
    for part in map(examination.part, run.of(Ruling)):
        for line in _verdict_lines(part) if PLAN_VERDICT.search(part.text) else ():
            if not examination.is_read(line.span):
                examination.overlooked("round", line.span, "the end of a report")


def examine(examination: Examination) -> None:
    owners: dict[str, tuple[int, str]] = {}
    for review in examination.run.of(Review):
        _check(examination, review)
        for finding in review.findings:
            # A report that was sent back and its second attempt may number their findings alike.
            if owners.setdefault(finding.id, (review.round, review.actor)) != (review.round, review.actor):
                examination.refuse(review, f"the id {finding.id} is taken by another finding")
    _find_unread_papers(examination)
