"""Finds a phrase in a text, whatever its case, spacing or Markdown."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

_MARKUP = re.compile(r"\]\([^()\s]*\)|\]\[[^\[\]]*\]|\[\^?\d+\]|</?\w[^<>]*>|\\n")
_ESCAPE = re.compile(r"\\[nrt]|%[0-9A-Fa-f]{2}")
_SCRIPTS_WITHOUT_SPACES = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_CONTEXT = 30


class Match(NamedTuple):
    context: str
    """The phrase as it is written, in brackets, with the text around it."""
    is_whole: bool
    """False if it starts or ends inside a longer word."""


def folded(text: str) -> str:
    """Returns only the text's letters and digits, normalised and case-folded."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def renderings(text: str) -> list[str]:
    """Returns the text as it is written, and as it reads without tags, link targets or escapes."""
    stripped = html.unescape(_MARKUP.sub("", text))
    return list(dict.fromkeys((text, stripped, _ESCAPE.sub(" ", text), unquote(text))))


def _is_unspaced(letter: str) -> bool:
    is_wide = unicodedata.east_asian_width(letter) == "W"
    return is_wide or unicodedata.name(letter, "").startswith(_SCRIPTS_WITHOUT_SPACES)


def _is_between_words(text: str, place: int) -> bool:
    """True if `place` is a word boundary: a non-letter, a change of case, or a script without spaces."""

    def stripped(part: str) -> str:
        return "".join(each for each in part if not unicodedata.category(each).startswith("M"))

    *_, earlier, last = list(stripped(text[max(place - 8, 0) : place]).rjust(2))
    first, later, *_ = list(stripped(text[place : place + 8]).ljust(2))
    if not (last.isalpha() and first.isalpha()) or _is_unspaced(last) or _is_unspaced(first):
        return True
    if first.isupper():
        return not last.isupper() or later.islower()
    return earlier.isupper() and last.isupper()


def matches(text: str, letters: str) -> Iterator[Match]:
    """Yields each occurrence of `letters`, a folded phrase, in any rendering of the text."""
    for rendering in (each for each in renderings(text) if letters in folded(each)):
        written = unicodedata.normalize("NFKC", rendering)
        kept = [(place, e) for place, char in enumerate(written) for e in char.casefold() if e.isalnum()]
        for found in re.finditer(f"(?={re.escape(letters)})", "".join(each for _, each in kept)):
            start, end = kept[found.start()][0], kept[found.start() + len(letters) - 1][0] + 1
            before, after = written[max(start - _CONTEXT, 0) : start], written[end : end + _CONTEXT]
            yield Match(
                " ".join(f"{before}[{written[start:end]}]{after}".split()),
                _is_between_words(written, start) and _is_between_words(written, end),
            )


def best_match(text: str, letters: str) -> Match | None:
    """Returns the first match of whole words or, if there is none, the first of any kind."""
    whole = (each for each in matches(text, letters) if each.is_whole)
    return next(whole, None) or next(matches(text, letters), None)
