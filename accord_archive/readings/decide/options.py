"""The options are those that were given before the result, and none is left out."""

import re

from accord_archive.model.events.common import Item, Option
from accord_archive.protocols.decide.events import Result
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import spelling

_ANOTHER_PART = re.compile(r"\W*(?:question|criteria|constraints)\W{0,4}:|[^:]{0,30}:\W*$", re.I)


def names(examination: Examination, span: Span, option: str) -> bool:
    """A result may name something that was never an option, so the very word counts too."""
    known = any(each.id == option for each in examination.options.find(span))
    word = re.escape(spelling(option))
    return known or bool(re.search(rf"(?<![a-z\d]){word}(?![a-z\d])", spelling(span.raw)))


def _is_one_of(line: Line, entries: list[Line]) -> bool:
    """Whether it is in their list or table; or is a heading beside theirs, punctuated as they all are."""
    if line.kind != "heading":
        lists = {(each.group, each.level) for each in entries if each.is_entry}
        return line.is_entry and (line.group, line.level) in lists
    beside = (e for e in entries if (e.kind, e.heading, e.level) == ("heading", line.heading, line.level))
    marks = [set(":(-").intersection(each.content.text) for each in beside]
    return bool(marks) and set.intersection(*marks) <= set(line.content.text)


def _may_say_more(line: Line, option: Option) -> bool:
    read = len(re.findall(r"\w+", f"{option.id} {option.label or ''}"))
    goes_on = line.below is not None and (line.kind == "heading" or line.below.level > line.level)
    return goes_on or len(line.whole_block.words) > read + 1


def examine(examination: Examination, item: Item, result: Span | None) -> None:
    cited = examination.spans(item, every_part=True)
    blocks, entries = [span.line.whole_block for span in cited], list[Line]()
    for number, option in enumerate(item.options):
        own = [span.line for span in examination.spans(item, f"options.{number}")]
        entries += own[:1]
        if option.id not in examination.options.ids(
            [*blocks, *(e.heading.span for e in own if e.heading)], item.item
        ):
            examination.refuse_unnamed(item, cited[0], option.id)
        elif own and result and result.holds(own[0].span) and not result.holds(cited[0]):
            examination.refuse(item, f"{option.id} is given as an option, but {own[0].span} is in the result")
        if not (option.label and option.description) and (not own or _may_say_more(own[0], option)):
            examination.could_be("options", own[0].span if own else cited[0], f"description of {option.id}")
    if max(len({option.id for option in item.options}), len(set(entries))) < len(item.options):
        examination.refuse(item, "it lists an option twice")
    for line in cited[0].document.whole.lines:
        own_text = line.section if line.kind == "heading" else line.whole_block
        if _is_one_of(line, entries) and not examination.is_read(own_text):
            examination.overlooked("options", line.span, "an option")


def find_unlisted(examination: Examination, item: Item, result: Result, part: Span) -> None:
    """What a result names is no option only if nothing above the result names it."""
    above, known = part.document.whole.before(part), {option.id for option in item.options}
    named = {result.decision.winner, *(each.option for each in result.decision.assessments)} - known
    for name in sorted(filter(None, named)):
        for line in (each for each in above.lines if above.overlaps(each.span)):
            if names(examination, line.span, name) and not examination.is_aside(line.span):
                examination.overlooked("options", line.span, f"the option {name}")
    if len(known) < 2:
        rest = (
            s
            for s in examination.spans(item, every_part=True)[-1].line.section.sentences
            if above.overlaps(s)
        )
        for sentence in (
            each
            for each in rest
            if each.line.kind != "heading"
            and not examination.is_read(each)
            and not _ANOTHER_PART.match(each.text)
        ):
            examination.could_be("options", sentence, "second option")
