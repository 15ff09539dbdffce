"""The one model of Markdown: a document as lines, cells, sentences and sections, each with its place.

Emphasis, emoji, comments and the targets of links are blanked and not removed, so that whatever is found
in the plain text can be cited in the text as it was written.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from accord_archive.model.errors import AccordError
from accord_archive.model.frontmatter import FRONT_MATTER, keys_in
from accord_archive.text.comments import without_comments

DATA_SUFFIXES = (".json", ".yaml", ".yml")

_SAME = {
    "-": "‐‑‒–—―−",
    '"': "“”„«»「」",
    "'": "‘’",
    "✓": "✔✅☑√●",
    "✗": "✘❌✖",
    ",": "、",
    ".": "。",
    " ": "\t\0",
}
_FOLDED = {other: plain for plain, others in _SAME.items() for other in (plain, *others)}
_NOT_A_BREAK = re.compile(".")
_UNUSUAL = re.compile(r"[^\n -~]")
_COMMENT = r"(?:^ {0,3}<!--(?s:.*?)(?:-->|\Z)|<!--[^\n<]{0,500}-->)"
_UNPARSED = re.compile(rf"\x1b\[[0-9;]{{0,20}}m|\0|{_COMMENT}", re.M)
_DECORATION = re.compile(
    rf"{_COMMENT}|\[\[[^\[\]|\n]{{1,200}}\||!?\[(?=[^\[\]\n]{{0,300}}\]\()"
    r"|\x1b\[[0-9;]{0,20}m|~~[^~\n]{1,200}~~|\]\([^()\s]{0,2000}\)|</?(?:b|i|em|strong|br ?/?)>"
    r"|\\(?=[_*\[\]])|[*`]|==|\[\[|\]\]|(?<![^\W_])_+|_+(?![^\W_])",
    re.M,
)
_HAS_NO_MARK = re.compile(r"[A-Za-z0-9 .,:;()'#|\n-]*")
# A sign belongs to "+1" and to "C++", and not to "GPT-5".
_WORD = re.compile(r"(?<![\w+-])[+-]\d\b|[^\W_]+[+#]*")
_MARKERS = re.compile(r"(?:[ >#•·]|[+-](?!\d)|\d{1,3}[.)] |\[[ xX]\] )*")
_LABEL = re.compile(r"([^:\n]{1,100}):(?!//)")
_EMPHASIS = "*_`"
_SPACE_LEFT_BY_EMPHASIS = re.compile(r"(?<! ) +(?=[,.;:)](?: |$))|(?<=\() +")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_SENTENCE_END = re.compile(r"""(?<=[.!?])["')*_]*(?=\s)|(?<=[。！？])|(?=\n)""")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|etc|cf|no|nem)\.$", re.I)
_NEW_RECORD = re.compile(r"\s*+(?:- |\{|[^\n]*\{\s*$)")
_LABELLED = re.compile(r"[^:.\n]{1,40}:")
_WRAPS_AT = 60


def _folded(match: re.Match[str]) -> str:
    letter = match[0]
    if letter in _FOLDED:
        return _FOLDED[letter]
    if unicodedata.category(letter) in ("So", "Zs", "Cf") or letter == "\ufe0f":
        return "→" if letter in "➡➜➔" else " "
    plain = unicodedata.normalize("NFKC", letter)
    return plain if len(plain) == 1 else letter


def fold(text: str) -> str:
    """Returns `text` with markup blanked and typography made plain. Every character keeps its offset."""
    if _HAS_NO_MARK.fullmatch(text):
        return text
    return _UNUSUAL.sub(_folded, _DECORATION.sub(lambda match: _NOT_A_BREAK.sub(" ", match[0]), text))


@lru_cache(maxsize=8192)
def _key(folded: str, written: str) -> str:
    words = _WORD.findall(unicodedata.normalize("NFKC", folded).casefold())
    return " ".join(words) or "".join(folded.split()) or written.strip(f"{_EMPHASIS} \ufe0f")


def key_of(name: str) -> str:
    """Returns a name's comparison key, which ignores case, emphasis, punctuation and emoji."""
    return _key(fold(name), name)


_new = tuple.__new__  # a record makes thousands of spans, and `Span(...)` takes twice as long


class Span(NamedTuple):
    """A range of characters in a document."""

    document: "Blocks"
    start: int
    end: int

    @property
    def text(self) -> str:
        """The text with its decoration blanked. It is as long as `raw`."""
        return self.document.folded[self.start : self.end]

    @property
    def raw(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def plain(self) -> str:
        """The words as a reader sees them, on one line."""
        if (raw := self.raw) != (text := self.text):
            raw = "".join(
                " " if folded == " " else written for folded, written in zip(text, raw, strict=True)
            )
            raw = _SPACE_LEFT_BY_EMPHASIS.sub("", raw)
        return " ".join(raw.split())

    @property
    def key(self) -> str:
        """The text's comparison key; see `key_of`."""
        return _key(self.text, self.raw)

    @property
    def is_blank(self) -> bool:
        return not self.key

    @property
    def stripped(self) -> "Span":
        """The same span without leading and trailing whitespace."""
        raw = self.raw
        start = self.end - len(raw.lstrip())
        return self.between(start, max(start, self.start + len(raw.rstrip())))

    def split(self, separator: re.Pattern[str]) -> list["Span"]:
        """Returns the non-blank pieces between the matches of `separator`."""
        edges = (self.start + edge for found in separator.finditer(self.text) for edge in found.span())
        bounds = [self.start, *edges, self.end]
        pieces = map(self.between, bounds[::2], bounds[1::2])
        return [piece.stripped for piece in pieces if not piece.is_blank]

    def partition(self, separator: re.Pattern[str]) -> tuple["Span", "Span"]:
        """Returns the spans before and after the first `separator`. Without one, the second is empty."""
        found = separator.search(self.text)
        middle = self.at(found) if found else self.between(self.end, self.end)
        return self.before(middle).stripped, self.after(middle).stripped

    @property
    def line(self) -> "Line":
        return self.document.lines[bisect_right(self.document.breaks, self.start)]

    @property
    def lines(self) -> list["Line"]:
        """The non-blank lines that this span touches."""
        breaks = self.document.breaks
        lines = self.document.lines[bisect_right(breaks, self.start) : bisect_right(breaks, self.end) + 1]
        return [line for line in lines if line.kind != "blank"]

    def between(self, start: int, end: int) -> "Span":
        return _new(Span, (self.document, start, end))

    def at(self, match: re.Match[str], group: int = 0) -> "Span":
        """Returns the span of a match that was made against `self.text`."""
        return _new(Span, (self.document, self.start + match.start(group), self.start + match.end(group)))

    def before(self, inner: "Span") -> "Span":
        return _new(Span, (self.document, self.start, inner.start))

    def after(self, inner: "Span") -> "Span":
        return _new(Span, (self.document, inner.end, self.end))

    @property
    def words(self) -> list[str]:
        return _WORD.findall(self.document.folded, self.start, self.end)

    def holds(self, other: "Span") -> bool:
        """True if `other` starts within this span."""
        return self.document is other.document and self.start <= other.start <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.document is other.document and self.start < other.end and other.start < self.end

    def precedes(self, other: "Span") -> bool:
        return self.document is other.document and self.start < other.start

    @property
    def sentence(self) -> "Span":
        """This span, widened to the whole sentences or table cells that it touches."""
        touched = [each for each in self.line.block.sentences if each.overlaps(self)] or [self]
        return self.between(min(touched[0].start, self.start), max(touched[-1].end, self.end))

    def error(self, cause: str) -> AccordError:
        return AccordError(cause, self.document.path, self.line.number)

    def __str__(self) -> str:
        return f"{self.document.name}:{self.line.number}"


@dataclass(eq=False)
class Line:
    """One line of a document, with its place in the document's structure."""

    span: Span
    number: int
    kind: Literal["heading", "row", "text", "code", "blank"] = "blank"
    level: int = 0
    """A heading's level, or how many lists a line is in."""
    is_item: bool = False
    quoted: bool = False
    heading: "Line | None" = None
    """The nearest heading that this line is under."""
    header: "Line | None" = None
    """The header row of this line's table."""
    block: "Line" = field(init=False)
    """The first line of its paragraph, list item, row, or record of data."""
    group: "Line" = field(init=False)
    """The first line of its table, list, code block or paragraph."""
    block_end: int = 0
    group_end: int = 0
    section_end: int = 0

    def __post_init__(self) -> None:
        self.block = self.group = self
        self.block_end = self.group_end = self.section_end = self.span.end

    @cached_property
    def content(self) -> Span:
        """The line without the marks of its heading, list or quotation."""
        markers = _MARKERS.match(self.span.text)
        return self.span.between(self.span.start + (markers.end() if markers else 0), self.span.end)

    @cached_property
    def pair(self) -> tuple[Span, Span] | None:
        """The label before the line's first colon, and the value after it."""
        content = self.content
        if self.kind == "row" or not (found := _LABEL.match(content.text)):
            return None
        value = content.between(content.start + found.end(), content.end)
        # In "**Label:** value", the first emphasis after the colon is the label's.
        closing = len(value.raw) - len(value.raw.lstrip(_EMPHASIS))
        return content.at(found, 1).stripped, value.between(value.start + closing, value.end).stripped

    @cached_property
    def cells(self) -> list[Span]:
        if self.kind != "row":
            return []
        edges = [self.span.start + edge.start() for edge in _CELL_EDGE.finditer(self.span.text)]
        cells = [
            self.span.between(a + 1, b) for a, b in pairwise([self.span.start - 1, *edges, self.span.end])
        ]
        has_first, has_last = (bool(_UNPARSED.sub("", cells[end].raw).strip(" >\t\u00a0")) for end in (0, -1))
        inner = cells[not has_first : len(cells) - (not has_last)]
        return [cell.stripped for cell in inner]

    def cell(self, column: int | None) -> Span:
        """Returns the cell in `column`, or an empty span if the row has none."""
        has_it = column is not None and column < len(self.cells)
        return self.cells[column or 0] if has_it else self.span.between(self.span.end, self.span.end)

    @property
    def is_entry(self) -> bool:
        """True if the line starts a list item, or is a row in a table's body."""
        return self.is_item or (self.kind == "row" and self.header is not self)

    @property
    def whole_group(self) -> list["Line"]:
        """The non-blank lines of this line's table, list, code block or paragraph."""
        first = self.group
        return first.span.between(first.span.start, max(first.group_end, self.span.end)).lines

    @property
    def below(self) -> "Line | None":
        """The first non-blank line after this line's block."""
        lines = self.span.document.lines
        rest = (lines[n] for n in range(self.span.document.line_at(self.block.block_end).number, len(lines)))
        return next((line for line in rest if line.kind != "blank"), None)

    @property
    def lead_in(self) -> "Line | None":
        """The last non-blank line before this line's table, list or paragraph."""
        lines = self.span.document.lines
        return next(
            (lines[n] for n in range(self.group.number - 2, -1, -1) if lines[n].kind != "blank"), None
        )

    @cached_property
    def whole_block(self) -> Span:
        return self.span.between(self.block.span.start, self.block.block_end)

    @property
    def section(self) -> Span:
        """The section that this line opens or is in. Above the first heading, it is the whole document."""
        heading = self if self.kind == "heading" else self.heading
        return (
            self.span.between(heading.span.start, heading.section_end)
            if heading
            else self.span.document.whole
        )

    @property
    def headings(self) -> Iterator["Line"]:
        """The headings that this line is under, nearest first."""
        heading = self.heading
        while heading:
            yield heading
            heading = heading.heading

    @cached_property
    def sentences(self) -> list[Span]:
        """The sentences of the block that this line starts or, for a table row, its cells."""
        if self.kind == "row":
            return self.cells
        found, start, whole = [], self.content.start, self.whole_block
        ends = (whole.start + end.end() for end in _SENTENCE_END.finditer(whole.raw))
        for end in (*ends, whole.end):
            if end > start and (end == whole.end or not whole.document.runs_on(end)):
                text = whole.document.text[start:end]
                found += [whole.between(end - len(text.lstrip()), end)] if text.strip() else []
                start = end
        return found


@cache
def _parser() -> MarkdownIt:
    # Blocks only: inline markup is stripped afterwards, in linear time. HTML is just text.
    return (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .disable(["inline", "text_join", "reference"])
    )


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Blocks:
    """A parsed document. A reading cites it by `name`, and messages give its `path`."""

    def __init__(self, name: str, text: str, path: str | None = None) -> None:
        text = self.written = with_line_feeds(text)
        self.name, self.path, self.text, self.folded = name, path or name, text, fold(text)
        self.whole = Span(self, 0, len(text))
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.breaks = self._starts[1:-1]
        """The offset at which each line after the first starts."""
        self.lines = [Line(Span(self, a, b - 1), n) for n, (a, b) in enumerate(pairwise(self._starts), 1)]
        if name.lower().endswith(DATA_SUFFIXES):
            self._data(self.lines)
        else:
            self._markdown()
        self._nest()

    @classmethod
    def without_comments(cls, name: str, text: str, path: str) -> "Blocks":
        text = with_line_feeds(text)
        document = cls(name, text if name.lower().endswith(DATA_SUFFIXES) else without_comments(text), path)
        document.written = text
        return document

    @cached_property
    def front_matter(self) -> dict[str, str]:
        return keys_in(self.text)

    @property
    def digest(self) -> str:
        """The SHA-256 of the document's text, ignoring differences in whitespace."""
        return sha256(" ".join(self.written.split()).encode()).hexdigest()

    @property
    def title(self) -> str:
        """The title in the front matter, or else the first heading, or else an empty string."""
        headings = (line.content.plain for line in self.lines if line.kind == "heading")
        return self.front_matter.get("title") or next(headings, "")

    def line_at(self, offset: int) -> Line:
        return self.lines[bisect_right(self.breaks, offset)]

    def runs_on(self, offset: int) -> bool:
        """True if the sentence continues past `offset`, after an abbreviation or a wrapped line."""
        if _ABBREVIATION.search(self.folded[max(offset - 6, 0) : offset]):
            return True
        line = self.line_at(offset)
        if offset != line.span.end or line.kind != "text" or line.number == len(self.lines):
            return False
        return (
            offset - line.span.start >= _WRAPS_AT
            and not line.span.text.rstrip("\"') ").endswith((".", "!", "?", ":"))
            and not _LABELLED.match(self.lines[line.number].content.text)
        )

    def _data(self, lines: list[Line]) -> None:
        previous = None
        for line in lines:
            if line.span.text.strip():
                line.kind, line.group = "code", lines[0]
                line.block = previous.block if previous and not _NEW_RECORD.match(line.span.text) else line
                line.block.block_end = line.span.end
            previous = line if line.kind == "code" and "}" not in line.span.text else None

    def _markdown(self) -> None:
        front = FRONT_MATTER.match(self.text)
        skipped = front[0].count("\n") + 1 if front and ":" in front[0] else 0
        body = "\n" * skipped + self.text[self._starts[skipped] :]
        body = _UNPARSED.sub(lambda found: "\n" * found[0].count("\n"), body)
        self._data(self.lines[:skipped])
        open_blocks: list[Token] = []
        for token in _parser().parse(body.replace("\u00a0", " ")):
            if token.nesting < 0:
                open_blocks.pop()
            elif token.map:
                self._take(token, self.lines[token.map[0] : token.map[1]], open_blocks)
            if token.nesting > 0:
                open_blocks.append(token)

    def _take(self, token: Token, lines: list[Line], within: list[Token]) -> None:
        if token.type in ("fence", "code_block"):
            self._data(lines)
        elif token.type == "heading_open":
            lines[0].kind, lines[0].level = "heading", int(token.tag[1])
            lines[0].quoted = any(each.type == "blockquote_open" for each in within)
        elif token.type in ("tr_open", "paragraph_open"):
            starts = [(each.type, self.lines[each.map[0]]) for each in within if each.map]
            items = [line for kind, line in starts if kind == "list_item_open"]
            table = next((line for kind, line in starts if kind == "table_open"), None)
            lines[0].is_item, lines[0].block_end = lines[0] in items, lines[-1].span.end
            for line in lines:
                line.kind, line.level, line.header = "row" if table else "text", len(items), table
                line.block, line.group = lines[0], table or (starts[0][1] if starts else lines[0])
                line.quoted = any(kind == "blockquote_open" for kind, _ in starts)

    def _nest(self) -> None:
        above: list[Line] = []
        for line in self.lines:
            while line.kind == "heading" and above and above[-1].level >= line.level:
                above.pop()
            line.group.group_end = line.span.end
            line.heading = above[-1] if above else None
            above += [line] if line.kind == "heading" else []
            for heading in above:
                heading.section_end = line.span.end
