"""Finds wording that two texts share, whatever their case, spacing or Markdown."""

import re
import string
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

RUN_LENGTH = 8

Phrase = tuple[str, ...]

_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_FOLDED = _SPACES.lower()
_ASCII = bytes(range(128))
_TYPOGRAPHY = "–—‘’“”„«»•·→←×§°✓✅❌"
_LINK_TARGET = re.compile(r"\]\([^()\s\]]*\)")
_LIST_NUMBER = re.compile(r"\n[ \t>]*\d{1,3}[.)] ")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_UNSPACED = re.compile("([\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff])")
# A path, an address or a time, which anybody may name, is one word.
_ONE_THING = re.compile(r"(?<![!-~])[!-.0-9;-~]*+(?:/|:(?=[\d/]))[!-~]*+")
_LEADS_TO_A_CHOICE = (
    r"(?i:I (?:vote(?: for| to)? |choose |pick )?"
    r"|(?:my |final )?(?:vote|choice|verdict)(?:[*]*:[*]*| is) )?(?i:option )?"
)
_JOINED = str.maketrans("", "", string.punctuation)
_SEPARATOR = re.compile(r"[^\x00-\x7f\w]")


def _translated(text: str, table: bytes | None, dropped: bytes = b"") -> str:
    """Returns `text` translated as bytes, since one dash makes `str.translate` ten times slower."""
    return text.encode(errors="surrogatepass").translate(table, dropped).decode(errors="surrogatepass")


def beyond_ascii(text: str) -> str:
    """Returns the non-ASCII characters of `text`. They are few, and so quicker to search than all of it."""
    return "" if text.isascii() else _translated(text, None, _ASCII)


def _is_plain(text: str) -> bool:
    """True if `text` is ASCII, apart from dashes, quotation marks and other signs that separate words."""
    return not beyond_ascii(text).strip(_TYPOGRAPHY)


def _without_markup(text: str) -> str:
    return _LIST_NUMBER.sub(" ", "\n" + (_LINK_TARGET.sub(" ", text) if "]" in text else text))


def _plain_words(text: str) -> list[str]:
    return _without_markup(text).encode("ascii", "replace").translate(_FOLDED).decode().split()


def words(text: str) -> list[str]:
    if _is_plain(text):
        return _plain_words(text)
    others = beyond_ascii(text := unicodedata.normalize("NFKC", _without_markup(text)))
    text = _INVISIBLE.sub("", text) if _INVISIBLE.search(others) else text
    text = _SEPARATOR.sub(" ", text) if _SEPARATOR.search(others) else text
    return _translated(text.casefold(), _SPACES).split()


def phrases(sequence: list[str], length: int = RUN_LENGTH) -> Iterator[Phrase]:
    return zip(*(sequence[offset:] for offset in range(length)), strict=False)


def probes(sequence: list[str]) -> Iterator[Phrase]:
    """Returns consecutive groups of four words. Any eight words in a row contain one of them."""
    return zip(*[iter(sequence)] * 4, strict=False)


def units(text: str) -> list[str]:
    """Returns the words of `text` or, in a script without spaces, its letters. Vowel signs are dropped."""
    if "/" in text or ":" in text:
        text = _ONE_THING.sub(lambda found: found[0].translate(_JOINED), _LINK_TARGET.sub("]", text))
    if _is_plain(text):
        return _plain_words(text)
    signs = {letter for letter in set(beyond_ascii(text)) if unicodedata.category(letter)[0] == "M"}
    text = unicodedata.normalize("NFKC", text)
    text = text.translate(dict.fromkeys(map(ord, signs))) if signs else text
    return words(_UNSPACED.sub(r" \1 ", text) if _UNSPACED.search(beyond_ascii(text)) else text)


def _share_of_a_word(unit: str) -> float:
    return 1 if len(unit) > 1 or not _UNSPACED.match(unit) else 0.6 if unit >= "\u3400" else 0.35


def length_in_words(sequence: list[str]) -> float:
    return sum(map(_share_of_a_word, sequence))


def runs(sequence: list[str]) -> Iterator[Phrase]:
    """Yields every stretch of `sequence` that is eight words long, or the equivalent in letters."""
    if not _UNSPACED.search("".join(sequence)):
        yield from phrases(sequence)
        return
    sums = [0, *accumulate(round(100 * _share_of_a_word(unit)) for unit in sequence)]
    for start, before in enumerate(sums):
        if (end := bisect_left(sums, before + 100 * RUN_LENGTH)) < len(sums):
            yield tuple(sequence[start:end])


def is_part_of(part: str, whole: str) -> bool:
    """True if `part` occurs in `whole`, as whole words where the script has spaces."""
    inner, outer = (" ".join(words(_UNSPACED.sub(r" \1 ", text))) for text in (part, whole))
    return not inner or f" {inner} " in f" {outer} "


def states_choice(text: str, option: str | None, *, and_no_more: bool) -> bool:
    """True if the text's first sentence is `option`, or a phrase such as "I vote for" and `option`.

    A mere mention is not enough, since it may be a refusal. With `and_no_more`, nothing may follow.

    A short id counts only in its own case, since "a" is also a word.
    """
    spelt = re.escape(option or "").replace(r"\-", "[ -]")
    ending = r"[.!]?\s*\Z" if and_no_more else r"(?:[.!\n]|\Z)"
    name = f"(?i:{spelt})" if len(option or "") > 2 else spelt
    return bool(option and re.match(rf"[\s*`]*{_LEADS_TO_A_CHOICE}[*`]*{name}[*`]*{ending}", text))
