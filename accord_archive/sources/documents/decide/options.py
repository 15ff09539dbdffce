"""The question and the options, as a request or a decision space gives them."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from accord_archive.model.base import shown
from accord_archive.model.events.common import Option
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.names import spelling
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.sections import (
    entries,
    is_set_off,
    opening,
    sections,
    titled_cells,
    unmarked,
)

_PARTS = {
    "end": stems(
        "criteri critère kriteri constraint contrainte restricci context$ instruction files$ assessments$ "
        "evaluate_only"
    ),
    "options": stems(
        "options$ candidates$ alternatives$ choices$ opciones optionen opções opzioni 选项 選択肢"
    ),
    "question": re.compile(r"^\W*(?:the )?(?:decision question|question|decision)\W*$", re.I),
}
_FIELD = re.compile(r"""\b(?:option_)?(id|label|description)"?\s*[:=]\s*""", re.I)
_ID = r"[\w][\w./+-]{0,39}?"
_NAMED = r"(?:op[ct]\w{2,3}\s+)?"
_ID_FIRST = re.compile(rf"\W*{_NAMED}({_ID})\s*(?:[:.)\]](?=\s|$)|[·|]|-(?=\s)|(?=\()|\n|$)[\s:-]*", re.I)
_ID_IN_BRACKETS = re.compile(rf"\((?:id:?\s*({_ID})|\s({_ID})\s)\s*\)[\s:,.-]*", re.I)
_LABEL_END = re.compile(r" {0,4}(?:[:.](?=\s)|\n|[·|]| -(?=\s)|(?<=\)),?(?=\s))[\s:-]*")
_BOLD = re.compile(r"\*\*([^*\n]{1,80})\*\*\s*$")
_COLUMNS = {
    "id": re.compile(r"^\W*(?:(?:option[ _]?)?id|key|#|)\W*$", re.I),
    "label": stems("label name$ option$"),
    "description": stems("desc detail summary what"),
}
_BETWEEN_NAMES = re.compile(r" ?: | ?[()]| ?[—–·] ?| - |, |\. ")
_LONGEST_LABEL = 3


class Listed(NamedTuple):
    """One option, where a document gives it."""

    place: Span
    id: str
    label: str | None
    description: Span | None

    @property
    def option(self) -> Option:
        words = " ".join(self.description.raw.split()) if self.description else None
        return Option(id=self.id, label=self.label, description=words)


def plain(span: Span) -> str:
    """Its words without their emphasis."""
    return " ".join(re.sub(r"[*`\\]|__", "", span.raw).split()).strip(' ,;:|"—–-')[:200]


def _listed(name: Span, label: Span | None, description: Span | None) -> Listed | None:
    told = description and opening(description)
    words = label and plain(label).removesuffix(".")
    words = words[1:-1] if words and re.fullmatch(r"\([^()]*\)", words) else words
    return Listed(name, plain(name), words or None, told) if name.words else None


def _from_row(line: Line) -> Listed | None:
    cells = {
        key: next((c for t, c in titled_cells(line) if w.search(t.text)), None) for key, w in _COLUMNS.items()
    }
    name, *rest = line.cells
    if cells["id"] and cells["id"] != name and cells["id"].words:
        name, rest = cells["id"], [cell for cell in line.cells if cell != cells["id"]]
    if len(rest) == 1:
        inner = _ID_FIRST.match(name.text)
        if inner and name.after(name.at(inner)).words:
            return _listed(name.at(inner, 1), name.after(name.at(inner)), rest[0])
        return _with_text(name, rest[0])
    label = cells["label"] if cells["label"] in rest else next(iter(rest), None)
    return _listed(name, label, cells["description"] or rest[-1]) if rest else None


def _fields(entry: Span) -> dict[str, Span]:
    marks = list(_FIELD.finditer(entry.text))
    ends = [*(entry.at(mark).start for mark in marks[1:]), entry.end]
    values = (entry.between(entry.at(mark).end, end) for mark, end in zip(marks, ends, strict=False))
    return {mark[1].lower(): opening(value) or value for mark, value in zip(marks, values, strict=True)}


def _with_text(name: Span, rest: Span) -> Listed | None:
    start = opening(rest)
    rest = rest.between(start.start, rest.end) if start else rest
    end = _LABEL_END.search(rest.text.rstrip(" .\n"), 1)
    label, description = (rest.before(rest.at(end)), rest.after(rest.at(end))) if end else (rest, None)
    is_a_sentence = len(label.text.split()) > _LONGEST_LABEL
    if description is None and (is_a_sentence or rest.line is not name.line):
        return _listed(name, name, label)  # a name serves as both id and label
    return _listed(name, label, description)


def _from_entry(entry: Span) -> Listed | None:
    if entry.line.cells:
        return _from_row(entry.line)
    entry = unmarked(entry)
    fields, first = _fields(entry), _ID_FIRST.match(entry.text)
    if "id" in fields and len(fields) > 1:
        word = re.search(r"[\w./+-]+", fields["id"].text)
        label = fields.get("label") or entry.before(entry.at(next(_FIELD.finditer(entry.text))))
        return _listed(fields["id"].at(word), label, fields.get("description")) if word else None
    if first and "id" not in fields and fields:
        return _listed(
            entry.at(first, 1), fields.get("label") or entry.at(first, 1), fields.get("description")
        )
    if (inner := _ID_IN_BRACKETS.search(entry.text[:160])) and (inner[1] or "`" in entry.at(inner).raw):
        before = entry.before(entry.at(inner))
        label = before.at(bold, 1) if (bold := _BOLD.search(before.raw)) else before
        if label.words and not (first and entry.at(first).end < label.end and not bold):
            return _listed(entry.at(inner, inner.lastindex or 0), label, entry.after(entry.at(inner)))
    if first:
        return _with_text(entry.at(first, 1), entry.after(entry.at(first)))
    end = _LABEL_END.search(entry.text, 3)
    name = entry.before(entry.at(end)) if end else entry
    return _listed(name, name, entry.after(entry.at(end))) if end and len(name.words) < 6 else None


def _starts_one(line: Line) -> bool:
    field = _FIELD.match(line.content.text.lstrip(' "{'))
    return field[1].lower() == "id" if field else bool(is_set_off(line) or _ID_FIRST.match(line.content.text))


def _in_fields(body: Span) -> list[Span]:
    """Data, or a list whose items are each one field."""
    ids = [body.at(mark) for mark in _FIELD.finditer(body.text) if mark[1].lower() == "id"]
    ends = [*(each.start for each in ids[1:]), body.end]
    found = [body.between(each.start, end) for each, end in zip(ids, ends, strict=False)]
    return found if found and all("label" in _fields(each) for each in found) else []


def _lists(space: Span) -> Iterator[tuple[bool, list[Span]]]:
    """Every run of like entries, with whether its title calls it the options."""
    for section in (each for each in sections(space, _PARTS) if each.name == "options"):
        found = entries(section.body, _starts_one)
        yield (
            True,
            [each for each in found if not each.line.is_entry or each.line.group is found[0].line.group],
        )
    yield True, _in_fields(space)
    lines = [line for line in space.lines if line.span.start < space.end]
    for group in dict.fromkeys(line.group for line in lines if line.is_entry):
        yield False, entries(space.between(group.span.start, min(space.end, group.group_end)))
    beside: dict[tuple[Line | None, int], list[Span]] = {}
    for line in (each for each in lines if each.kind == "heading" and _ID_FIRST.match(each.content.text)):
        if line.content.text.partition(" ")[2].strip():
            own = space.between(line.span.start, min(line.section_end, space.end))
            beside.setdefault((line.heading, line.level), []).append(own)
    yield from ((False, own) for own in beside.values())
    paragraphs = (line for line in lines if line.kind == "text" and not line.level)
    yield False, [e.whole_block for e in paragraphs if e.block is e and is_set_off(e) and not _is_a_part(e)]
    yield False, [each for each in space.sentences if _ID_IN_BRACKETS.search(each.text) and "`" in each.raw]


def _is_a_part(line: Line) -> bool:
    return bool(sections(line.span, _PARTS))


def options_in(space: Span, assessed: Collection[str] = ()) -> list[Listed]:
    """The list that has most of what was `assessed`, or else the one so titled, if all of it can be read."""
    wanted, best = set(map(spelling, assessed)), list[Listed]()
    most = (0, False)
    for is_titled, own in _lists(space):
        found = [each for each in map(_from_entry, own) if each]
        known = sum(not wanted.isdisjoint(map(spelling, (e.id, e.label or ""))) for e in found)
        is_credible = is_titled or (known > 1 and 2 * known >= len(found))
        if found and len(found) == len(own) and is_credible and (known, is_titled) > most:
            best, most = found, (known, is_titled)
    return best


def question_in(space: Span) -> Span | None:
    titled = (opening(each.body) for each in sections(space, _PARTS) if each.name == "question")
    return next(filter(None, titled), None)


class OptionIds:
    def __init__(self, options: Sequence[Option]) -> None:
        self.given = {option.id for option in options}
        by_label = {spelling(shown(option.label)): option.id for option in reversed(options) if option.label}
        self._by_spelling = by_label | {spelling(option.id): option.id for option in reversed(options)}

    def of(self, name: str) -> str:
        """The id that `name` stands for: it may be a label, or either with the other after it."""
        if name in self.given:
            return name
        pieces = _BETWEEN_NAMES.split(re.sub(rf"^{_NAMED}", "", name.strip(" ."), flags=re.I))
        known = (self._by_spelling.get(spelling(written)) for written in (name, *pieces[:2]))
        return next(filter(None, known), (pieces[0] or "?")[:200])
