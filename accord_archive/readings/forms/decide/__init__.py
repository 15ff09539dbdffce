"""Reads a saved Decision Result and the options listed above it.

Text that does not follow the protocol's template leaves a rule unproven, and never causes a breach.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from accord_archive.model.base import shown
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.facts import Fact, Reading, doubt, fact
from accord_archive.readings.forms.decide.checks import HINTS, examine
from accord_archive.readings.forms.decide.layout import first_passage, has_label, lines_in
from accord_archive.readings.forms.decide.options import ListedOption, options_in, question_in
from accord_archive.readings.forms.decide.result import OWED, ShownResult, results_in
from accord_archive.readings.forms.decide.tying import TiedResult

__all__ = ["examine", "fits", "later_starts", "read"]

ORCHESTRATOR, EVALUATOR = "orchestrator", "evaluator"
_TITLE = re.compile(r"decision {1,8}result", re.I)
_OF_THE_TEMPLATE = re.compile(
    r"\W*(?:the )?(?:decision(?: result| space)?|options?(?: assessments| \w\b.*)?)\W*", re.I
)
_LABELS, _SENTENCE_END = ("options", "outcome", "winner"), re.compile(r"(?<=[a-z)][.?!]) (?=[A-Z])")
_PLACEHOLDER = re.compile(r"\s*[{<\[$]")


def _results(document: Blocks) -> Iterator[ShownResult]:
    found = results_in(document.whole) if _TITLE.search(document.folded) else []
    starts = [title.span.start for title, _ in found if title]
    for start, end in pairwise([*starts, document.whole.end]):
        yield ShownResult(document.whole.between(start, end))


def _is_a_record(document: Blocks) -> bool:
    results = list(_results(document))
    values = (value for each in results for value in (each.outcome_at, each.winner_at) if value)
    if not results or any(_PLACEHOLDER.match(value.text) for value in values):
        return False  # next to a template, a result is only an example
    is_a_skill = {"name", "description"} <= document.front_matter.keys()
    return not is_a_skill and any(
        "winner" in each.fields and (each.outcome or any(one.disposition for one in each.assessed))
        for each in results
    )


def fits(documents: Sequence[Blocks]) -> bool:
    """True if a document has the template's title and labels, filled in and not quoted."""
    return any(map(_is_a_record, documents))


def later_starts(document: Blocks) -> Iterator[int]:
    """Yields the first line of each decision after the first, in a file that holds several."""
    for result, following in pairwise(_results(document)):
        last = max((value for values in result.fields.values() for value in values), key=lambda v: v.start)
        # The last part of a result is taken to be one paragraph or list.
        body = (first_passage([last]) or last).line
        rest = (line for line in lines_in(last) if line.number > body.number and line.group is not body.group)
        yield next(rest, following.part.line).number


def _item(listed: Sequence[ListedOption], question: Span | None) -> Fact:
    options = [
        {"id": each.option.id, "label": each.option.label, "cite": [each.name]}
        | ({"description": each.description} if each.description else {})
        for each in listed
    ]
    return fact("item", question or listed[0].name, title=question and question.plain[:200], options=options)


def result_facts(tied: TiedResult) -> list[Fact]:
    """Returns the result, and then a doubt for each part of it that could not be read."""
    result, title = tied.result, tied.result.part.stripped.line.span
    assessments = [
        {"option": option, "disposition": each.disposition, "confidence": each.confidence}
        | each.remarks
        | {"cite": [each.entry]}
        for option, each in tied.assessments
    ]
    decision = {"outcome": result.outcome, "winner": tied.winner, "assessments": assessments} | result.texts
    cited = [result.outcome_at if result.outcome else None, result.winner_at if tied.winner else None]
    stated = fact(
        "result",
        title,
        *filter(None, cited),
        actor=ORCHESTRATOR,
        text=result.part.document.whole,
        decision=decision,
        raw_shown=result.raw_reply is not None,
    )
    doubts = [doubt("result", line.span, HINTS["assessment"]) for line in dict.fromkeys(tied.unread_lines())]
    if not tied.states_its_outcome:
        doubts.append(doubt("result", result.outcome_at or title, HINTS["outcome"]))
    elif (owed := OWED.get(result.outcome or "")) and owed not in decision:
        doubts.append(doubt("result", result.outcome_at or title, HINTS[owed]))
    return [stated, *doubts]


def _title_without_a_question(space: Span, listed: Sequence[ListedOption]) -> str:
    """Returns a run's title from the document's own title, its first sentence, or the options.

    The template's headings are skipped, because they are the same in every result.
    """
    if (own := space.document.title) and not _OF_THE_TEMPLATE.fullmatch(own):
        return own
    opening = next((line for line in lines_in(space) if line.kind != "heading" and line.content.words), None)
    if opening and opening.kind == "text" and not opening.is_entry and not has_label(opening, _LABELS):
        sentence = _SENTENCE_END.split(opening.content.plain)[0]
        is_an_option = listed and listed[0].name.line.number <= opening.number
        if not (is_an_option or sentence.endswith(":") or _OF_THE_TEMPLATE.fullmatch(sentence)):
            return sentence
    labels = [shown(each.option.label) for each in listed]
    return f"{', '.join(labels[:-1])} or {labels[-1]}?" if len(labels) > 1 else space.document.name


def read(documents: Sequence[Blocks]) -> Reading:
    found = [result for document in documents for result in _results(document)]
    if len(found) != 1:
        return Reading("decide", documents[0].title or documents[0].name)
    (result,), whole = found, found[0].part.document.whole
    space = whole.between(0, result.fields["outcome"][0].line.span.start)
    listed = options_in(space, result.named)
    asked = (line.content for line in lines_in(space) if line.content.plain.endswith("?"))
    question = question_in(space) or next(asked, None)
    facts = [_item(listed, question) if listed else doubt("options", result.part, HINTS["options"])]
    facts += result_facts(TiedResult(result, [each.option for each in listed]))
    title = question.plain if question else _title_without_a_question(space, listed)
    return Reading("decide", title[:200], facts)
