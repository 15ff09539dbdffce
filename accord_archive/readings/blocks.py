"""A document cut into addressable pieces: lines, blocks, cells, sentences and sections."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate, islice, pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from accord_archive.model.frontmatter import FRONT_MATTER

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
_UNUSUAL = re.compile(r"[^\n -~]")
_DECORATION = re.compile(
    r"\x1b\[[0-9;]{0,20}m|~~[^~\n]{1,200}~~|\]\([^()\s]{0,2000}\)|</?(?:b|i|em|strong|br ?/?)>"
    r"|\\(?=[_*\[\]])|[*`]|==|\[\[|\]\]|(?<![^\W_])_+|_+(?![^\W_])"
)
_HAS_NO_MARK = re.compile(r"[A-Za-z0-9 .,:;()'-]*")
_WORD = re.compile(r"\w+")
_MARKERS = re.compile(r"(?:[ >#+•·-]|\d{1,3}[.)] |\[[ xX]\] )*")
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
    """`text` with decoration blanked and typography made plain. Every character keeps its place."""
    if _HAS_NO_MARK.fullmatch(text):
        return text
    return _UNUSUAL.sub(_folded, _DECORATION.sub(lambda match: " " * len(match[0]), text))


_new = tuple.__new__  # a record makes thousands of spans, and `Span(...)` takes twice as long


class Span(NamedTuple):
    document: "Blocks"
    start: int
    end: int

    @property
    def text(self) -> str:
        """Folded."""
        return self.document.folded[self.start : self.end]

    @property
    def raw(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def line(self) -> "Line":
        return self.document.lines[bisect_right(self.document.breaks, self.start)]

    @property
    def lines(self) -> list["Line"]:
        """But for the blank ones."""
        breaks = self.document.breaks
        lines = self.document.lines[bisect_right(breaks, self.start) : bisect_right(breaks, self.end) + 1]
        return [line for line in lines if line.kind != "blank"]

    @property
    def sentences(self) -> Iterator["Span"]:
        """Those of the blocks that start in it. A row counts as one."""
        for line in self.lines:
            if line.block is line:
                yield from [line.content] if line.kind == "row" else line.sentences

    def between(self, start: int, end: int) -> "Span":
        return _new(Span, (self.document, start, end))

    def at(self, match: re.Match[str], group: int = 0) -> "Span":
        """The place of a match in its `text`."""
        return _new(Span, (self.document, self.start + match.start(group), self.start + match.end(group)))

    def before(self, inner: "Span") -> "Span":
        return _new(Span, (self.document, self.start, inner.start))

    def after(self, inner: "Span") -> "Span":
        return _new(Span, (self.document, inner.end, self.end))

    def gap_to(self, later: "Span") -> str:
        return self.document.folded[self.end : later.start] if self.document is later.document else ""

    @property
    def words(self) -> list[str]:
        return _WORD.findall(self.document.folded, self.start, self.end)

    def has_more_words_than(self, number: int) -> bool:
        """It looks no further than it must, so that a long sentence costs little."""
        return any(islice(_WORD.finditer(self.document.folded, self.start, self.end), number, None))

    @property
    def last_word(self) -> str:
        found = _WORD.search(self.text[::-1])  # backwards, so that a long sentence costs little
        return found[0][::-1] if found else ""

    def holds(self, other: "Span") -> bool:
        return self.document is other.document and self.start <= other.start <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.document is other.document and self.start < other.end and other.start < self.end

    def precedes(self, other: "Span") -> bool:
        return self.document is other.document and self.start < other.start

    @property
    def sentence(self) -> "Span":
        """The whole sentences, or cells, that it touches."""
        touched = [each for each in self.line.block.sentences if each.overlaps(self)] or [self]
        return self.between(min(touched[0].start, self.start), max(touched[-1].end, self.end))

    def __str__(self) -> str:
        return f"{self.document.name}:{self.line.number}"


@dataclass(eq=False)
class Line:
    span: Span
    number: int
    kind: Literal["heading", "row", "text", "code", "blank"] = "blank"
    level: int = 0
    """Of a heading; or how many lists a line is in."""
    is_item: bool = False
    quoted: bool = False
    heading: "Line | None" = None
    """The one that it stands under."""
    header: "Line | None" = None
    """The first row of its table."""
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
        """Without the marks of its heading, list or quotation."""
        markers = _MARKERS.match(self.span.text)
        return self.span.between(self.span.start + (markers.end() if markers else 0), self.span.end)

    @cached_property
    def cells(self) -> list[Span]:
        if self.kind != "row":
            return []
        edges = [self.span.start + edge.start() for edge in _CELL_EDGE.finditer(self.span.raw)]
        cells = [
            self.span.between(a + 1, b) for a, b in pairwise([self.span.start - 1, *edges, self.span.end])
        ]
        return cells[not cells[0].text.strip(" >") : len(cells) - (not cells[-1].text.strip())]

    @property
    def is_entry(self) -> bool:
        """It starts an item of a list, or is a row in a table's body."""
        return self.is_item or (self.kind == "row" and self.header is not self)

    @property
    def whole_group(self) -> list["Line"]:
        first = self.group
        return first.span.between(first.span.start, max(first.group_end, self.span.end)).lines

    @property
    def below(self) -> "Line | None":
        """What follows its block."""
        lines = self.span.document.lines
        rest = (lines[n] for n in range(self.span.document.line_at(self.block.block_end).number, len(lines)))
        return next((line for line in rest if line.kind != "blank"), None)

    @property
    def lead_in(self) -> "Line | None":
        """What comes before its table, list or paragraph."""
        lines = self.span.document.lines
        return next(
            (lines[n] for n in range(self.group.number - 2, -1, -1) if lines[n].kind != "blank"), None
        )

    @cached_property
    def whole_block(self) -> Span:
        return self.span.between(self.block.span.start, self.block.block_end)

    @property
    def section(self) -> Span:
        """The heading that it is or stands under, with all below; or the whole document."""
        heading = self if self.kind == "heading" else self.heading
        return (
            self.span.between(heading.span.start, heading.section_end)
            if heading
            else self.span.document.whole
        )

    @property
    def headings(self) -> Iterator["Line"]:
        """Those above it, the nearest first."""
        heading = self.heading
        while heading:
            yield heading
            heading = heading.heading

    @cached_property
    def sentences(self) -> list[Span]:
        """Of the block that it starts. A row's are its cells."""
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
def block_parser() -> MarkdownIt:
    # Blocks only: inline markup is stripped afterwards, in linear time. HTML is just text.
    return (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .disable(["inline", "text_join", "reference"])
    )


class Blocks:
    def __init__(self, name: str, text: str) -> None:
        self.name, self.text, self.folded = name, text, fold(text)
        self.whole = Span(self, 0, len(text))
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.breaks = self._starts[1:-1]
        """Where each line but the first starts."""
        self.lines = [Line(Span(self, a, b - 1), n) for n, (a, b) in enumerate(pairwise(self._starts), 1)]
        if name.lower().endswith(DATA_SUFFIXES):
            self._data(self.lines)
        else:
            self._markdown()
        self._nest()

    @cached_property
    def has_several_titles(self) -> bool:
        return sum(line.kind == "heading" and line.level == 1 for line in self.lines) > 1

    @cached_property
    def words_of_name(self) -> Span:
        """As a document of their own, in which to look for names."""
        return Blocks("", re.sub(r"[\W_]+", " ", self.name)).whole

    def line_at(self, offset: int) -> Line:
        return self.lines[bisect_right(self.breaks, offset)]

    def runs_on(self, offset: int) -> bool:
        """Whether a sentence goes on past an abbreviation, or a line that an editor wrapped."""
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
        self._data(self.lines[:skipped])
        open_blocks: list[Token] = []
        for token in block_parser().parse(re.sub(r"\x1b\[[0-9;]{0,20}m|\0", "", body).replace("\u00a0", " ")):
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
