"""Markdown as lines, for chat messages and front matter."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from markdown_it.token import Token

from accord_archive.readings.blocks import _parser as block_parser

K = TypeVar("K")

_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\([^()\s]{0,2000}\)")
_MARKUP = re.compile(
    r"\\([!-/:-@\[-`{-~])|[*`]|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])|</?(?:b|i|em|strong|br ?/?)>"
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒−", "-") | dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'"))
_ORNAMENT = re.compile(r"^(?:\[[ xX]\] |[^\w\"'(\[#@$~./<]+)")
_BOLD_LEAD = re.compile(r"[^\w*]{0,4}(\*\*|__)(.{1,120}?)\1(.*)", re.S)
_SEPARATOR = re.compile(r":(?=\s|$)|\s(?:-{1,2}|→|->|=|·)\s|[—–]")
_FRONT_MATTER = re.compile(r"\A\s{0,20}---[ \t]*\n(.{0,20000}?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_GLOSS = re.compile(
    r"[^()]{2,60} \((adopted|decision|(?:final )?(?:tally|verdict)|votes?|seats?|purpose|live \w+"
    r"|eliminated\b[\w ]*"
    r"|questions|fault lines|status|plan verdict|findings|below altitude|rejected\b[\w +]*|dissent"
    r"|your actions"
    r"|final proposal|findings that changed[\w ]*|outcome|winner|options)\)",
    re.I,
)
_NUMBERING = re.compile(r"^(?:§ ?)?\d{1,2}(?:\.\d{1,2})*[.)] +|^\d{1,2}(?:\.\d{1,2})+ +")
_NOTHING = re.compile(
    r"\W*(?:(?:none|nothing|n/?a|nil|no\b[\w -]{0,40}|ningun\w*|aucune?|keine?r?|nenhum\w*"
    r"|nessun\w*)\b.{0,80})?\W*",
    re.I | re.S,
)


def plain(markdown: str) -> str:
    """Inline Markdown as the words that it shows."""
    text = _MARKUP.sub(
        lambda match: match[1] or (" " if match[0].startswith("<br") else ""), _LINK.sub(r"\1", markdown)
    )
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def tidied(text: str) -> str:
    """As it was before a terminal or a word processor had it: no colour codes, and plain spaces."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ").replace("\0", "")
    return _COLOUR.sub("", text) if "\x1b" in text else text


def squeezed(markdown: str) -> str:
    """To tell whether one text holds another, whatever their case, spacing or emphasis."""
    return " ".join(filter(None, map(plain, markdown.split("\n")))).casefold()


def unglossed(label: str) -> str:
    """A label in another language may give the protocol's own word in brackets: "Ergebnis (tally)"."""
    gloss = _GLOSS.fullmatch(label)
    return gloss[1] if gloss else label


def says_none(text: str) -> bool:
    """Whether `text` is empty, or a short way of saying so."""
    return len(text) < 160 and bool(_NOTHING.fullmatch(text))


@dataclass(eq=False)
class Line:
    number: int
    kind: Literal["heading", "text", "row", "code"]
    raw: str
    level: int = 0
    """Of a heading."""
    depth: int = 0
    """How many lists it is in."""
    item: bool = False
    """It starts a list item."""
    opens: bool = True
    """It starts a paragraph."""
    quoted: bool = False
    cells: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The heading row of its table; the same list for every row of it."""

    @cached_property
    def text(self) -> str:
        if self.kind == "code":
            return self.raw
        text = _ORNAMENT.sub("", plain(self.raw))
        return _NUMBERING.sub("", text) if self.kind == "heading" else text

    @cached_property
    def labelled(self) -> tuple[str, str]:
        """The line as a label and a value, however it sets them apart. The label may be empty."""
        label, value = self._split()
        return unglossed(label), value

    def _split(self) -> tuple[str, str]:
        if self.kind == "row":
            return self.cells[0].rstrip(":"), " | ".join(self.cells[1:])
        if self.kind == "code":
            return "", self.raw
        bold = _BOLD_LEAD.match(self.raw)
        if bold and not _SEPARATOR.search(plain(bold[2]).rstrip(":—– ")):
            label, rest = _ORNAMENT.sub("", plain(bold[2])), plain(bold[3])
            if not rest or label.endswith((":", ".", "?")) or rest[0] in ":-—–→=·":
                return label.rstrip(":. "), rest.lstrip(":-—–→=·> ")
        if (split := _SEPARATOR.search(self.text, 0, 100)) and split.start():
            return self.text[: split.start()].strip(), self.text[split.end() :].strip()
        return (self.text, "") if self.kind == "heading" else ("", self.text)

    @property
    def is_title(self) -> bool:
        """A heading, or a label on a line of its own that does a heading's work."""
        if self.kind == "text" and not self.depth:
            whole = _BOLD_LEAD.match(self.raw)
            return bool(whole and not whole[3].strip(": ")) or (
                self.text.endswith(":") and len(self.text) < 80
            )
        return self.kind == "heading"


def vocabulary(patterns: Mapping[K, str]) -> dict[K, re.Pattern[str]]:
    return {key: re.compile(pattern, re.I) for key, pattern in patterns.items()}


class _Builder:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.depth = self.quotes = 0
        self.item = False
        self.columns: list[str] = []

    def add(self, line: Line) -> None:
        line.depth, line.item, line.quoted = self.depth, self.item, self.quotes > 0
        self.item = False
        self.lines.append(line)

    def take(self, tokens: list[Token], index: int) -> None:
        token = tokens[index]
        number = token.map[0] + 1 if token.map else 0
        match token.type:
            case "list_item_open" | "list_item_close":
                self.depth += token.nesting
                self.item = token.nesting > 0
            case "blockquote_open" | "blockquote_close":
                self.quotes += token.nesting
            case "heading_open":
                self.add(Line(number, "heading", tokens[index + 1].content, level=int(token.tag[1])))
            case "paragraph_open":
                for offset, raw in enumerate(tokens[index + 1].content.split("\n")):
                    self.add(Line(number + offset, "text", raw.strip().removesuffix("\\"), opens=not offset))
            case "fence" | "code_block":
                self.add(Line(number, "code", token.content))
            case "tr_open":
                self._row(tokens, index, number)

    def _row(self, tokens: list[Token], index: int, number: int) -> None:
        raw, cursor = [], index
        while tokens[cursor := cursor + 1].type != "tr_close":
            if tokens[cursor].type == "inline":
                raw.append(tokens[cursor].content)
        cells = [plain(cell) for cell in raw]
        if tokens[index - 1].type == "thead_open":
            self.columns = [unglossed(cell) for cell in cells]
        else:
            self.add(Line(number, "row", " | ".join(raw), cells=cells, columns=self.columns))


class Markdown:
    def __init__(self, text: str) -> None:
        self.text = tidied(text)
        front = _FRONT_MATTER.match(self.text)
        self.front_matter = _front_matter(front[1]) if front else {}
        self._body_start = front.end() if front and self.front_matter else 0

    @cached_property
    def lines(self) -> list[Line]:
        body = "\n" * self.text.count("\n", 0, self._body_start) + self.text[self._body_start :]
        builder, tokens = _Builder(), block_parser().parse(body)
        for index in range(len(tokens)):
            builder.take(tokens, index)
        return builder.lines

    @property
    def title(self) -> str:
        return next((line.text for line in self.lines if line.kind == "heading"), "")

    def section(self, heading: Line) -> list[Line]:
        """The lines under `heading`, up to the next heading of its level."""
        below = self.lines[self.lines.index(heading) + 1 :]
        level = heading.level or 7
        return below[: next((i for i, line in enumerate(below) if 0 < line.level <= level), None)]


def _front_matter(block: str) -> dict[str, str]:
    import yaml

    try:
        # BaseLoader makes strings only. Nested values are not expanded, so aliases cannot blow up.
        data = yaml.load(block, Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    fields = {}
    for key, value in data.items() if isinstance(data, dict) else ():
        values = value if isinstance(value, list) else [value]
        fields[str(key).lower()] = ", ".join(each for each in values if isinstance(each, str))
    return fields
