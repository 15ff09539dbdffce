"""Reads a saved Decision Result, with the options above it, by its structure."""

from collections.abc import Sequence
from itertools import pairwise

from accord_archive.readings.blocks import Blocks, Span
from accord_archive.sources.documents.citing import Fact, fact, quoted
from accord_archive.sources.documents.decide.options import Listed, options_in, plain, question_in
from accord_archive.sources.documents.decide.result import ShownResult, results_in

ORCHESTRATOR, EVALUATOR = "orchestrator", "evaluator"


def _item(listed: Sequence[Listed], question: Span | None) -> Fact:
    options = [
        {"id": each.id, "label": each.label, "cite": [quoted(each.place)]}
        | ({"description": quoted(each.description)} if each.description else {})
        for each in listed
    ]
    return fact("item", question or listed[0].place, title=question and plain(question), options=options)


def read(documents: Sequence[Blocks]) -> list[Fact]:
    """A reading, but for its header's format. It has a title only if the record gives one."""
    header: Fact = {"protocol": "decide", "actors": []}
    start = next((line for document in documents for line in results_in(document.whole)), None)
    if start is None:
        return [header]
    whole = start.span.document.whole
    above, result = whole.before(start.span), ShownResult(whole.between(start.span.start, whole.end))
    listed, question = options_in(above, result.names), question_in(above)
    headings = (line.content for line in above.lines if line.kind == "heading" and line is not start)
    name = question or next(headings, None)
    return [
        header | ({"title": plain(name)} if name else {}),
        *([_item(listed, question)] if listed else []),
        result.as_fact([each.option for each in listed]) | {"actor": ORCHESTRATOR},
    ]


def ends_of_runs(whole: Span) -> list[int]:
    """The line at which each but the last of a file's results gives way to the next one's decision space."""
    starts, ends = results_in(whole), []
    for start, following in pairwise(starts):
        between = whole.between(start.span.end, following.span.start).lines[1:]
        ends.append(
            next((e for e in between if e.kind == "heading" and e.level <= start.level), following).number
        )
    return ends
