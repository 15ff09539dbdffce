"""Finds wording that two texts share, whatever their case, spacing or Markdown."""

import re
import string
import unicodedata
from collections.abc import Iterator

RUN_LENGTH = 8

Phrase = tuple[str, ...]

_SPACES = str.maketrans(string.punctuation, " " * len(string.punctuation))
_LINK_TARGET = re.compile(r"\]\([^()\s\]]*\)")
_LIST_NUMBER = re.compile(r"\n[ \t>]*\d{1,3}[.)] ")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SEPARATOR = re.compile(r"[^\w\x00-\x7f]")


def words(text: str) -> list[str]:
    if "](" in text:
        text = _LINK_TARGET.sub(" ", text)
    text = _LIST_NUMBER.sub(" ", "\n" + text)
    if not text.isascii():
        text = _SEPARATOR.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))
    return text.casefold().translate(_SPACES).split()


def phrases(sequence: list[str], length: int = RUN_LENGTH) -> Iterator[Phrase]:
    return zip(*(sequence[offset:] for offset in range(length)), strict=False)


def probes(sequence: list[str]) -> Iterator[Phrase]:
    """Every fourth group of four words. Any run of eight words contains one of them."""
    return zip(*[iter(sequence)] * 4, strict=False)
