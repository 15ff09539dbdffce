"""Finds where a document names a seat or an option."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Protocol

from accord_archive.readings.blocks import Blocks, Span, fold

# Scripts that set no spaces between words have no word edges either.
_UNSPACED = r"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_IN_SUCH_A_SCRIPT = re.compile(f"[{_UNSPACED}]")
_LETTER = rf"[^\W_{_UNSPACED}]"
EDGE_BEFORE, EDGE_AFTER = rf"(?<!{_LETTER})(?<!{_LETTER}[-'])", rf"(?!{_LETTER})(?!-{_LETTER})(?!\.\d)"
JOINED = re.compile(r"(?:[^\w.;:|\n()]|\b(?:and|the|y|e|et|und|en|i|и)\b|[和与及と]|\([^()]{0,40}\))*", re.I)
"""What may stand between two names in one list."""
_STARTS, _ENDS = f"(?:(?!{_LETTER})|{EDGE_BEFORE})", f"(?:(?<!{_LETTER})|{EDGE_AFTER})"
_JOINS = re.compile(r"[\s_-]+")
_WORD_FOLLOWS = re.compile(r"\s+[a-z]|'")
_AS_AN_ID = re.compile(
    r"(?:[(\[#]|\b(?:op[ct]\w*|choice|proposal|plan|alternative|variant\w*)\s*|方案|选项)$", re.I
)


class Name(NamedTuple):
    """What a spelling stands for. An option's scope is its item; a seat has none."""

    scope: str
    id: str
    is_alias: bool = False


class Mention(NamedTuple):
    span: Span
    names: dict[str, Name]
    """By scope."""
    bare_number: bool
    """It is an id such as 2, and may as well be a count."""

    @property
    def id(self) -> str:
        return next(iter(self.names.values())).id

    def within(self, scope: str) -> str | None:
        return self.names[scope].id if scope in self.names else None


@lru_cache(maxsize=256)
def spelling(name: str) -> str:
    """One form for all the ways to space, hyphenate and capitalise a name."""
    words = _JOINS.sub(" ", fold(unicodedata.normalize("NFC", name))).strip(" .\"'").lower()
    return words.removeprefix("the ") or words


def _pattern(key: str) -> str:
    forms = dict.fromkeys((key, unicodedata.normalize("NFD", key)))
    return "|".join(r"[\s_-]{1,6}".join(map(re.escape, form.split())) for form in forms)


class Names:
    def __init__(self, names: Iterable[tuple[str, Name]]) -> None:
        """Where a spelling is given twice in a scope, the first stands and the pair is in `clashes`."""
        self._names: dict[str, dict[str, Name]] = {}
        self._capitals: set[str] = set()
        self.clashes: list[tuple[Name, Name]] = []
        for text, name in names:
            if key := spelling(text):
                first = self._names.setdefault(key, {}).setdefault(name.scope, name)
                self.clashes += [(first, name)] if first.id != name.id else []
                self._capitals |= {key} if len(key) <= 2 and text.isupper() and key.isalpha() else set()
        # Grouped by their first letter, so that few are tried at each place however many there are.
        by_initial: dict[str, list[str]] = {}
        for key in sorted(self._names, key=len, reverse=True):
            by_initial.setdefault(unicodedata.normalize("NFD", key)[0] + key[0], []).append(_pattern(key))
        groups = (f"(?=[{re.escape(initial)}])(?:{'|'.join(each)})" for initial, each in by_initial.items())
        initials = re.escape("".join(by_initial))
        self._pattern = f"(?i:(?=[{initials}])){_STARTS}(?i:{'|'.join(groups)}){_ENDS}"
        self._found: dict[Blocks, tuple[list[int], list[Mention]]] = {}

    def _is_a_word(self, key: str, match: re.Match[str]) -> bool:
        """Whether a short id such as A is only the word "a" here."""
        marked = _AS_AN_ID.search(match.string[max(match.start() - 16, 0) : match.start()])
        if marked or not match[0].islower():
            return False
        return key in self._capitals or (
            len(key) == 1 and bool(_WORD_FOLLOWS.match(match.string, match.end()))
        )

    def _all(self, document: Blocks) -> tuple[list[int], list[Mention]]:
        text, found = document.folded, []
        # Those scripts take milliseconds to compile, and each record has a pattern of its own.
        pattern = self._pattern if _IN_SUCH_A_SCRIPT.search(text) else self._pattern.replace(_UNSPACED, "")
        for match in re.finditer(pattern, text):
            key = _JOINS.sub(" ", unicodedata.normalize("NFC", match[0])).lower()
            if key in self._names and not self._is_a_word(key, match):
                before = text[max(match.start() - 16, 0) : match.start()]
                bare = key.isdecimal() and not _AS_AN_ID.search(before)
                found.append(Mention(Span(document, *match.span()), self._names[key], bare))
        return self._found.setdefault(document, ([mention.span.start for mention in found], found))

    def find(self, span: Span) -> list[Mention]:
        """Those that start in `span`."""
        if not self._names:
            return []
        starts, found = self._found.get(span.document) or self._all(span.document)
        return found[bisect_left(starts, span.start) : bisect_left(starts, span.end)]

    def ids(self, spans: Iterable[Span], scope: str = "") -> set[str]:
        return {name for span in spans for mention in self.find(span) if (name := mention.within(scope))}

    def in_path(self, document: Blocks) -> set[str]:
        return self.ids([document.words_of_name])


class Naming(Protocol):
    """Whatever knows a record's names: its reader, or the checker."""

    seats: Names
    options: Names
