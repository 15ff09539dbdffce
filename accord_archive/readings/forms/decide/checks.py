"""Checks a reading of a Decision Result against its document, so that a misreading causes no breach."""

from collections.abc import Iterator

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Aside, Item, Topic
from accord_archive.protocols.decide.events import Result
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Complaint, Examination
from accord_archive.readings.forms.decide.options import list_from, options_in
from accord_archive.readings.forms.decide.result import OWED, ShownResult
from accord_archive.readings.forms.decide.tying import TiedResult
from accord_archive.readings.names import mentions

HINTS = {
    "result": "no single result was found; the protocol's Decision Result template would settle it",
    "options": "the options could not all be read; list each under Options as `id: label. description`",
    "outcome": "the outcome or the winner could not be read; write `Outcome: decided` and `Winner: <id>`",
    "assessment": "this may be an assessment; write `id: label (disposition: viable, confidence: high)`",
    "defer_reason": "no reason for deferring is labelled; add a line that starts with `Defer reason:`",
    "experiment_plan": "no plan is labelled; add a line that starts with `Experiment plan:`",
}

Cited = dict[str | None, list[Line]]
"""The lines that an event cites, keyed by the field that they show."""
Doubts = Iterator[tuple[Topic, Span, str]]


def _cited(examination: Examination, event: Event) -> Cited:
    found: Cited = {}
    for each, span in zip(event.cite or (), examination.spans(event, with_parts=True), strict=True):
        found.setdefault(each.of, []).append(span.line)
    return found


def _outcome(examination: Examination, result: Result, tied: TiedResult) -> Doubts:
    decision, form, quoted = result.decision, tied.result, examination.spans(result)
    outcome, winner, cited = decision.outcome, decision.winner, {span.line for span in quoted}
    holds_outcome = not outcome or any(mentions(span, outcome) for span in quoted)
    holds_winner = not winner or tied.names.is_in(winner, quoted) or any(mentions(s, winner) for s in quoted)
    if not (holds_outcome and holds_winner):
        examination.inferred.add(result.id)

    if form.outcome and form.outcome_at and outcome != form.outcome:
        if form.outcome_at.line in cited:
            examination.contradict(result, "the outcome", outcome, form.outcome_at, form.outcome)
        yield "result", form.outcome_at, HINTS["outcome"]
    if form.winner_at and winner != tied.winner and form.winner_at.line in cited:
        if tied.has_no_winner or tied.winner in tied.option_ids or (tied.winner and not holds_winner):
            examination.contradict(result, "the winner", winner, form.winner_at, tied.winner or "none")
    elif form.winner_at and form.winner_at.line not in cited and (winner or not tied.has_no_winner):
        yield "result", form.winner_at, HINTS["outcome"]

    owes_a_winner = outcome == "decided" or ("winner" in form.fields and not form.winner_at)
    if not outcome or (owes_a_winner and not (winner or tied.has_no_winner)):
        yield "result", quoted[0], HINTS["outcome"]
    elif (owed := OWED.get(outcome)) and not getattr(decision, owed):
        yield "result", quoted[0], HINTS[owed]


def _siblings(line: Line) -> list[Line]:
    return [each for each in line.whole_group if each.is_entry and each.level == line.level]


def _assessments(
    examination: Examination, result: Result, tied: TiedResult, cited: Cited, aside: set[Line]
) -> Doubts:
    options = {each.entry: option for option, each in tied.assessments}
    covered, due = set(aside), {*tied.unread_lines(), *(entry.line for entry in options)}
    for number, given in enumerate(result.decision.assessments):
        lines = cited.get(f"decision.assessments.{number}", [])
        covered.update(lines)
        if not (given.disposition and given.confidence):
            yield "result", lines[0].span if lines else tied.result.part, HINTS["assessment"]
        if lines and (written := tied.result.entry_at.get(lines[0])):
            covered.add(written.entry.line)
            if given.disposition and written.disposition not in (None, given.disposition):
                what = f"the disposition of {given.option}"
                examination.contradict(result, what, given.disposition, written.entry, written.disposition)
            if (option := options.get(written.entry)) in tied.option_ids and option != given.option:
                examination.contradict(result, "an assessed option", given.option, written.entry, option)
        elif lines and lines[0].is_entry:  # the list is not under the template's heading
            due.update(_siblings(lines[0]))
    for line in sorted(due - covered, key=lambda line: line.number):
        yield "result", line.span, HINTS["assessment"]


def _options(item: Item, result: Span, cited: Cited, aside: set[Line]) -> Doubts:
    places = [lines[0] for n in range(len(item.options)) if (lines := cited.get(f"options.{n}"))]
    first = min(places or cited[None], key=lambda line: line.number)
    whole = first.span.document.whole
    space = whole.before(result) if first.span.precedes(result) else whole
    covered = aside.union(*cited.values())
    named = [[option.id, shown(option.label)] for option in item.options]
    listed = options_in(space, named) or options_in(space)
    entries = list_from(_siblings(first)[0], space.end) if places and first.is_entry else []
    for entry in (*entries, *(each.name for each in listed)):
        if covered.isdisjoint(entry.lines):
            yield "options", entry, HINTS["options"]
    bare = {each.option.id for each in listed if not each.description}
    is_short = len(item.options) < 2 and len(listed) != 1
    if is_short or any(not each.label or not (each.description or each.id in bare) for each in item.options):
        yield "options", first.span, HINTS["options"]


def examine(examination: Examination) -> None:
    run = examination.run
    if not run.of(Result):
        examination.doubt("result", next(iter(examination.documents.values())).whole, HINTS["result"])
        return
    result, *others = run.of(Result)
    examination.complaints += [Complaint(other, "a reading is of one result") for other in others]
    examination.in_full.append("text")
    start = examination.spans(result)[0].line.span
    form = ShownResult(start.between(start.start, start.document.whole.end))
    tied = TiedResult(form, [option for item in run.of(Item) for option in item.options])
    aside = {span.line for event in run.of(Aside) for span in examination.spans(event)}
    doubts = [
        *_outcome(examination, result, tied),
        *_assessments(examination, result, tied, _cited(examination, result), aside),
    ]
    for item in run.of(Item):
        doubts += _options(item, form.outcome_at or start, _cited(examination, item), aside)
    for topic, line, hint in dict.fromkeys((topic, span.line, hint) for topic, span, hint in doubts):
        if not run.unread(topic):  # otherwise the built-in reader has said so already
            examination.doubt(topic, line.span, hint)
