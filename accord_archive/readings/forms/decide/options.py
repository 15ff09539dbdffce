"""Reads the question and the options that the orchestrator shows before it asks the evaluator."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from accord_archive.model.events.common import Option
from accord_archive.readings.blocks import Line, Span, key_of
from accord_archive.readings.forms.decide.layout import (
    IDS,
    NAME,
    entries,
    fields_in,
    first_passage,
    has_label,
    labelled,
    lines_in,
)
from accord_archive.readings.names import mentions

_FIELDS = (*IDS, "label", "description")
_AFTER_THE_OPTIONS = (
    "criteria",
    "evaluation criteria",
    "constraints",
    "criteria and constraints",
    "decision result",
)
_BRACKET_END = re.compile(r"\)[ :.,-]*")
_LABEL_END = re.compile(r"[:.](?=\s)|[\n·|]| -+(?= )")
_LONGEST_BARE_LABEL = 3
_LONGEST_TITLE = 12


class ListedOption(NamedTuple):
    """The spans of one option in a document. If it has no label, its name serves as one."""

    name: Span
    label: Span | None
    description: Span | None

    @property
    def option(self) -> Option:
        label = _words(self.label or self.name)
        described = self.description and " ".join(self.description.raw.split())
        return Option(id=_words(self.name), label=label, description=described)


def _words(span: Span) -> str:
    return span.plain.replace(" _", "_").strip(' ",.{}')[:200]


def question_in(space: Span) -> Span | None:
    asked = labelled(space, ("decision question", "question", "decision"))
    return next(filter(None, (first_passage([value]) for _, value in asked)), None)


def _from_text(text: Span) -> ListedOption | None:
    """Returns the option in `id: label. description`, with any of the usual marks between the three."""
    if not (named := NAME.match(text.text.partition("\n")[0])):
        return None
    name, rest = text.at(named, 2), text.after(text.at(named))
    if named["end"] == "(":
        inner, rest = rest.partition(_BRACKET_END)
        prefix = re.match(r" *id[: ]+", inner.text, re.I)
        inner = inner.after(inner.at(prefix)) if prefix else inner
        name, inner = (inner, name) if prefix or "`" in inner.raw else (name, inner)
        return ListedOption(name, inner, first_passage([rest])) if name.words and inner.words else None
    if not (said := first_passage([rest])):
        return ListedOption(name, None, None)
    label, more = rest.between(said.start, rest.end).partition(_LABEL_END)
    if said.line is name.line and label.words and (description := first_passage([more])):
        return ListedOption(name, label, description)
    is_a_label = said.line is name.line and len(said.words) <= _LONGEST_BARE_LABEL
    return ListedOption(name, said, None) if is_a_label else ListedOption(name, None, said)


def _from_row(row: Line, header: Line) -> ListedOption | None:
    cells = {title.key: row.cell(column) for column, title in enumerate(header.cells)}
    first = header.cell(0).key
    name = cells.pop(next((title for title in IDS if title in cells), first))
    label, description = cells.pop("label", None) or cells.pop("option", None), cells.pop("description", None)
    others = list(cells.values())
    if description is None and len(others) == 1:
        description = others.pop()
    if not (listed := _from_text(name)):
        return None
    labels = [label] if label else others
    return ListedOption(
        listed.name, first_passage(labels) or listed.label, description and first_passage([description])
    )


def _from_entry(entry: Span) -> ListedOption | None:
    """Reads one option from a table's row, from fields such as `id:` and `label:`, or from plain text."""
    line = entry.line
    if line.header:
        return _from_row(line, line.header)
    given = {
        label: first_passage(values) for label, values in fields_in(entry, _FIELDS, or_quoted=True).items()
    }
    name = given.get("id") or given.get("option id")
    label, description = given.get("label"), given.get("description")
    if name and has_label(line, IDS):
        return ListedOption(name, label, description) if label else None
    if not (listed := _from_text(entry.between(line.content.start, entry.end))):
        return None
    return (
        ListedOption(name or listed.name, label or listed.label, description)
        if label or description
        else listed
    )


def _is_called_an_option(line: Line) -> bool:
    named = NAME.match(line.content.text)
    return bool(named and named["option"] and len(named["name"].split()) == 1)


def _opens_a_list(line: Line, previous: Line | None) -> bool:
    """True if `line` is called an option, or follows a title or the head of a table that says so."""
    if _is_called_an_option(line) or has_label(line, IDS):
        return True
    if previous is None or line.header is line:
        return False
    if previous is line.header:
        titles = {cell.key for cell in previous.cells}
        return bool(titles & {"option", "label", *IDS}) or _is_the_title(previous.lead_in)
    # A sentence may stand between a heading and its list.
    is_after_a_sentence = line.is_item and not previous.level and previous.lead_in is line.heading
    return _is_the_title(previous) or (is_after_a_sentence and _is_the_title(line.heading))


def _is_the_title(line: Line | None) -> bool:
    if line is None or line.is_entry or not mentions(line.content, "options"):
        return False
    text = line.content.text.rstrip()
    return len(line.content.words) <= _LONGEST_TITLE and not text.endswith((".", "?"))


def list_from(first: Line, end: int) -> list[Span]:
    """Returns the entries of the list of options that `first` starts, as far as the offset `end`."""
    below = takewhile(
        lambda line: (
            line.span.start < end and (line.span.raw[:1] == " " or not has_label(line, _AFTER_THE_OPTIONS))
        ),
        (line for line in islice(first.span.document.lines, first.number, None) if line.kind != "blank"),
    )
    found = entries(first, below, ("label", "description", "pros", "cons"))
    called = [each for each in found if _is_called_an_option(each.line)]
    return called if len(called) > 1 and not first.is_entry else found


def _lists(space: Span) -> Iterator[list[ListedOption]]:
    """Yields each list of options of which every entry can be read."""
    lines, end = lines_in(space), -1
    for previous, line in zip([None, *lines], lines, strict=False):
        if line.span.start > end and _opens_a_list(line, previous) and (found := list_from(line, space.end)):
            listed = [each for each in map(_from_entry, found) if each]
            yield from [listed] if len(listed) == len(found) else []
            end = found[-1].end if len(found) > 1 else end


def _could_be_a_remark(listed: ListedOption) -> bool:
    """True if the entry lacks a label or a description, or is a plain line such as "Note: Both are new."."""
    line = listed.name.line
    is_labelled = line.kind == "text" and not line.level and line.pair and line.pair[0].key == listed.name.key
    return bool(is_labelled or not (listed.label and listed.description))


def _is_unambiguous(listed: Sequence[ListedOption], space: Span, named: Sequence[Sequence[str]]) -> bool:
    """True if the list was read reliably enough that no breach could come from misreading it."""
    keys = [{key_of(name).removeprefix("option ") for name in names} for names in named]
    used, ids = set[str]().union(*keys), Counter(each.name.key for each in listed)
    known = {name.key for each in listed for name in (each.name, each.label) if name}
    strangers = [names[0] for names, own in zip(named, keys, strict=True) if known.isdisjoint(own)]
    unused = [each for each in listed if used.isdisjoint((each.name.key, (each.label or each.name).key))]
    prose = [line.span for line in space.lines if line.kind != "code"]

    has_a_remark = bool(named) and any(map(_could_be_a_remark, unused))
    is_abridged = not all(each.description for each in listed) and all(map(_could_be_a_remark, listed))
    # Where one text follows the id, only the answer can tell a label from a description.
    labels = [(each.label or each.name).key for each in listed if not each.description]
    descriptions = [each.description.key for each in listed if each.description and not each.label]
    is_mistaken = not used.issuperset(labels) or not used.isdisjoint(descriptions)
    has_other_ids = any(times > 1 and key not in used for key, times in ids.items())
    is_another_list = len(strangers) == len(named) > 1
    is_cut_short = (len(listed) == 1 and bool(unused or strangers)) or any(
        mentions(line, name) for name in strangers for line in prose
    )
    return not (
        has_a_remark or is_abridged or is_mistaken or has_other_ids or is_another_list or is_cut_short
    )


def options_in(space: Span, named: Sequence[Sequence[str]] = ()) -> list[ListedOption]:
    """Returns the options, or an empty list unless `space` has one unambiguous list of them.

    `named` has the id, and any label, of each option that the evaluator's answer mentions.
    """
    plain = [listed for listed in _lists(space) if _is_unambiguous(listed, space, named)]
    return plain[0] if len({tuple(each.name.key for each in listed) for listed in plain}) == 1 else []
