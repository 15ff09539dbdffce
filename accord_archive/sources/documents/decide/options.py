"""The question and the options, as a request or a decision space gives them."""

import re
from collections.abc import Sequence

from accord_archive.model.base import shown
from accord_archive.model.events.common import Option
from accord_archive.sources.markdown import Line, Markdown, parts, plain, vocabulary

_SPACE = vocabulary(
    {
        "question": r"(?:the )?(?:decision question|question|decision)$",
        "options": r"(?:the )?(?:options|candidates|alternatives)\b(?! assess)",
        "end": r"(?:evaluation )?criteria|constraints|context|instructions?|decision result|files",
    }
)
_FIELD = re.compile(r"\b(id|label|description) ?[:=] ?", re.I)
_ID = r"(?:option )?\(?([\w][\w./+-]{0,39}?)\)?"
_ID_FIRST = re.compile(rf"{_ID}(?:[:.)] | ?[—–|] ?| - |\s(?=\()|$)(.*)", re.I | re.S)
_CODE_ID = re.compile(r"`([^`\s]{1,40})`")
_LABEL_END = re.compile(r"[:.] |\n| ?[—–|] ?| - |(?<=\)),? ")
_ORDER = re.compile(r"evaluate only", re.I)
_COLUMNS = {
    name: re.compile(pattern, re.I)
    for name, pattern in (
        ("id", r"^(?:option[ _]?)?id$|^#$"),
        ("label", r"label|name|^option$"),
        ("description", r"desc|detail|summary|what"),
    )
}


def _option(option_id: str, label: str | None, description: str | None) -> Option:
    return Option(
        id=option_id[:200],
        label=(label or "").strip() or None,
        description=(description or "").strip() or None,
    )


def _from_row(line: Line) -> Option | None:
    cells = {name: line.cell(column) for name, column in _COLUMNS.items()}
    if not any(cells.values()) or len(line.cells) < 2 or not line.cells[0]:
        return None
    rest = line.cells[1:]
    label = cells["label"] if cells["id"] or len(rest) < 2 else rest[0]
    return _option(
        cells["id"] or line.cells[0],
        label or rest[0],
        cells["description"] or (rest[-1] if len(rest) > 1 else None),
    )


def _from_entry(lines: Sequence[Line]) -> Option | None:
    text = "\n".join(plain(line.raw) for line in lines)
    pieces = _FIELD.split(text)
    fields = {
        key.lower(): value.strip(' ,;|"\n') for key, value in zip(pieces[1::2], pieces[2::2], strict=True)
    }
    if fields.get("id") and len(fields) > 1:
        return _option(
            fields["id"].strip("()"), fields.get("label") or pieces[0].strip(" (:"), fields.get("description")
        )
    found = _ID_FIRST.match(
        text.replace("\n", ": ", 1) if " " not in text.partition("\n")[0].strip(":") else text
    )
    if found and fields:
        return _option(found[1], fields.get("label") or _FIELD.split(found[2])[0], fields.get("description"))
    code = _CODE_ID.search(lines[0].raw)
    if code and f"({code[1]})" in text:
        label, _, description = text.partition(f"({code[1]})")
        return _option(code[1], label, description.lstrip(" :—–-.\n"))
    if not found:
        return None
    label, description = [*_LABEL_END.split(found[2].strip(" :"), maxsplit=1), ""][:2]
    if not description and lines[0].kind != "heading" and len(label.split()) > 3:
        return _option(found[1], found[1], label)  # a name, which serves as id and label, and a sentence
    return _option(found[1], label.strip("()"), description.lstrip(" :—–-"))


def _entries(body: Sequence[Line]) -> list[list[Line]]:
    headed = any(line.kind == "heading" for line in body[:1])
    listed = any(line.item for line in body[:2])
    top = min((line.depth for line in body if line.item), default=0)
    entries: list[list[Line]] = []
    for line in body:
        if line.kind == "code" or _ORDER.search(line.text):
            break
        field = _FIELD.match(line.text)
        if headed:
            starts = line.kind == "heading" and line.level <= body[0].level
        elif listed:
            starts = line.item and line.depth == top and not (field and field[1].lower() != "id")
            if not line.depth and entries and line.opens:
                break
        else:
            starts = line.kind == "row" or (
                bool(_ID_FIRST.match(line.text)) and not (field and field[1].lower() != "id")
            )
        if starts:
            entries.append([line])
        elif entries:
            entries[-1].append(line)
    return entries


def _below(lines: Sequence[Line], start: Line) -> list[Line]:
    """From a label to the next part of the decision space. A request may end the list without a blank
    line."""
    below = lines[lines.index(start) + 1 :]

    def ends(line: Line) -> bool:
        outranks = line.kind == "heading" and line.level <= start.level
        return outranks or (
            bool(_SPACE["end"].match(line.labelled[0])) and not (line.item and line.depth > start.depth)
        )

    return list(below[: next((i for i, line in enumerate(below) if ends(line)), None)])


def options_in(lines: Sequence[Line]) -> tuple[Line | None, list[Option]]:
    """Where the options are listed, and the options. There are none unless every entry could be read."""
    start = next((part.line for part in parts(lines, _SPACE) if part.key == "options"), None)
    if start is None:
        return None, []
    read = [_from_row(e[0]) if e[0].kind == "row" else _from_entry(e) for e in _entries(_below(lines, start))]
    return start, [option for option in read if option] if all(read) else []


def question_in(lines: Sequence[Line]) -> str | None:
    return next(
        (
            part.text.partition("\n")[0]
            for part in parts(lines, _SPACE)
            if part.key == "question" and part.text
        ),
        None,
    )


def journal_options(prompt: str) -> list[Option]:
    """The library writes these without escaping, so a description may hold any Markdown."""
    listed = re.split(r"\n## Options\s*\n", prompt, maxsplit=1)[1:]
    if not listed:
        return options_in(Markdown(prompt).lines)[1]
    body = re.split(r"\n## (?:Criteria|Constraints)\b|\nEvaluate ONLY", listed[0], maxsplit=1)[0]
    pieces = re.split(r"(?:\A|\n\n)### ([^\n:]{1,200}):(?: ([^\n]*))?(?=\n|\Z)", body)
    return [_option(*pieces[i : i + 3]) for i in range(1, len(pieces), 3)]


def canonical(name: str, options: Sequence[Option]) -> str:
    """The id that `name` stands for: it may be a label, or either with the other after it."""
    if any(option.id == name for option in options):
        return name
    wanted = re.sub(r"^option ", "", name.strip(" .").casefold())
    head = re.split(r": | \(| ?[—–] ?| - ", wanted)[0]
    for spelling in (wanted, head):
        for option in options:
            if spelling in (option.id.casefold(), shown(option.label).casefold().rstrip(".")):
                return option.id
    return (re.split(r": | \(| ?[—–] ?| - ", name.strip(" ."))[0] or "?")[:200]
