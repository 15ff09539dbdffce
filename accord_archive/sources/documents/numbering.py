"""The numbers of rounds and items, as headings give them."""

import re
from functools import lru_cache

from accord_archive.readings.vocabulary import NUMBER_WORDS

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_NUMBERS = NUMBER_WORDS | {word: n for n, word in enumerate(_ORDINALS, 1)}
_SPELT = "|".join(_NUMBERS)
_ROUND = re.compile(
    r"(?<![^\W_])(?:(?:round|ronda|runde|tour|rodada|turno|ronde|раунд|ラウンド)s?[\s_/-]{0,3}"
    rf"(\d\d?|(?-i:[A-H])|{_SPELT})|({'|'.join(_ORDINALS)}|\d(?=\.)).? (?:round|runde))(?![^\W_])"
    rf"|第\s?(\d\d?|{_SPELT})\s?[轮輪回ラ]|(\d)\s?라운드",
    re.I,
)
_SHORT_ROUND = re.compile(r"(?<![^\W_])r(\d\d?)(?![^\W_])", re.I)
_ITEM = re.compile(
    rf"(?<![^\W_])(?:item|question|q|resolution|res|motion|topic|punto|point|top|frage|вопрос)[\s#.-]{{0,2}}"
    rf"(\d{{1,3}}|(?<= )(?:{_SPELT}))(?![^\W_])|(?:议题|決議|决议|議題|議案)\s?(\d\d?|{_SPELT})",
    re.I,
)


def _number(found: re.Match[str] | None) -> int | None:
    word = found[found.lastindex or 0].lower() if found else ""
    return (
        int(word)
        if word.isdecimal()
        else _NUMBERS.get(word, "_abcdefgh".find(word) if len(word) == 1 else None)
    )


@lru_cache(maxsize=256)
def round_number(text: str, *, short: bool = True) -> int | None:
    """With `short`, "R2" is a round too. Among resolutions it is none."""
    return _number(_ROUND.search(text) or (_SHORT_ROUND.search(text) if short else None))


def round_of_file(name: str) -> int | None:
    """A file that is called only "r15.md" may as well be the fifteenth record."""
    return round_number(name, short=not re.fullmatch(r"r\d+\.\w+", name, re.I))


@lru_cache(maxsize=256)
def item_number(text: str, *, short: bool = False) -> int | None:
    return _number(_ITEM.search(text) or (re.search(r"\bR-?(\d{1,3})\b", text) if short else None))


def without_numbering(text: str) -> str:
    return _SHORT_ROUND.sub(" ", _ITEM.sub(" ", _ROUND.sub(" ", text)))
