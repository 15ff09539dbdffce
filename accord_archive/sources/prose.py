"""Finds what prose asserts. A phrase that is negated, quoted, asked or in code claims nothing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from accord_archive.model.base import actor_id
from accord_archive.readings.blocks import Line

_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\([^()\s]{0,2000}\)")
_MARKUP = re.compile(
    r"\\([!-/:-@\[-`{-~])|[*`\0]|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])|</?(?:b|i|em|strong|br ?/?)>"
    r"|\x1b\[[0-9;]{0,20}m"
)
_TYPOGRAPHY = str.maketrans("‐‑‒−“”„‘’", '----"""\'\'')
_MARKERS = re.compile(r"(?:[\s>]|(?:[-+*]|\d{1,9}[.)]|#{1,6})\s)*+")
_ORNAMENT = re.compile(r"^(?:\[[ xX]\] |[^\w\"'(\[#@$~./<]+)")
_NUMBERING = re.compile(r"^(?:§ ?)?\d{1,2}(?:\.\d{1,2})*[.)] +|^\d{1,2}(?:\.\d{1,2})+ +")
_SENTENCE = re.compile(r"(?<=[.!?;])\s+")
_QUOTED = re.compile(r'"[^"]{0,400}"|«[^«»]{0,400}»|(?<!\w)\'[^\']{0,400}\'(?!\w)')
_CODE = re.compile(r"`[^`]{0,400}`")
_NEGATION = re.compile(
    r"\b(?:no|not|never|neither|nor|none|nobody|nothing|without|cannot|non|near|nearly|almost"
    r"|short of|rather than"
    r"|instead of|lack\w*|fail\w*|false|fake|sin|ni|pas|kein\w*|nicht|não)\b|n't\b",
    re.I,
)
_CONDITION = re.compile(
    r"\b(?:if|once|when|whenever|until|unless|whether|before|as soon as|will|would|shall|should|could"
    r"|may|might|must"
    r"|needs?|needed|requires?|required|await\w*|wait\w*|pending|hope\w*|expect\w*|aim\w*|seek\w*"
    r"|only after|to be)\b|'ll\b",
    re.I,
)


def plain(markdown: str) -> str:
    """Returns the text that inline Markdown shows. Unlike `Span.plain`, it leaves no gap for a mark."""
    text = _MARKUP.sub(
        lambda match: match[1] or (" " if match[0].startswith("<br") else ""), _LINK.sub(r"\1", markdown)
    )
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


def inline_of(line: Line) -> str:
    """Returns a line's Markdown without the marks of its list, heading, quotation or table."""
    if line.kind == "row":
        return "" if line.header is line else " | ".join(cell.raw for cell in line.cells)
    return _MARKERS.sub("", line.span.raw, count=1).rstrip().removesuffix("\\")


def words_of(line: Line) -> str:
    """Returns what a line says, without its markup or an ornament before it."""
    if line.kind == "code":
        return "" if line.span.raw.lstrip().startswith(("```", "~~~")) else line.span.raw
    text = "" if line.kind == "blank" else _ORNAMENT.sub("", plain(inline_of(line)))
    return _NUMBERING.sub("", text) if line.kind == "heading" else text


def sentences(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    """Yields the statements in `lines`, and leaves out code, questions and quotations."""
    for line in lines:
        if line.kind in ("code", "blank") or line.quoted or line.span.raw.lstrip().startswith(">"):
            continue
        text = plain(_CODE.sub(" ", inline_of(line))) if "`" in line.span.raw else words_of(line)
        for sentence in _SENTENCE.split(_QUOTED.sub(" ", text)):
            if sentence.strip() and not sentence.rstrip(") ").endswith("?"):
                yield line, sentence.strip()


def negated(sentence: str) -> bool:
    return bool(_NEGATION.search(sentence))


def conditional(sentence: str) -> bool:
    return bool(_CONDITION.search(sentence))


def asserted(sentence: str) -> bool:
    return not negated(sentence) and not conditional(sentence)


class NamesInProse:
    """Finds known names in text, whatever their case. Each stands for an id."""

    def __init__(self, ids: Mapping[str, str] | Iterable[str]) -> None:
        pairs = ids.items() if isinstance(ids, Mapping) else ((name, name) for name in ids)
        self._ids = {actor_id(name): value for name, value in pairs if name.strip()}
        longest_first = sorted(self._ids, key=len, reverse=True)
        self.pattern = rf"(?<![\w-])@?(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w|-\w)"
        self._regex = re.compile(self.pattern, re.I)
        self.list_pattern = rf"{self.pattern}(?:(?:\s*[,&+]\s*(?:and\s+)?|\s+and\s+|\s+(?=@)){self.pattern})*"

    def get(self, name: str) -> str | None:
        return self._ids.get(actor_id(name))

    def find(self, text: str) -> list[str]:
        found = (self.get(match[0]) for match in self._regex.finditer(text))
        return list(dict.fromkeys(filter(None, found)))

    def leading(self, text: str) -> str | None:
        """Returns the id whose name `text` starts with."""
        match = self._regex.match(text)
        return self.get(match[0]) if match else None

    def without(self, text: str) -> str:
        return self._regex.sub(" ", text)
