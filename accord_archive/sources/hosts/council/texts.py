"""Small helpers for the prompts, answers and file names in a council's log."""

import re

from accord_archive.readings.blocks import Blocks, Span

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
ROUND = re.compile(rf"(?<![^\W_])round[\s_/-]{{0,3}}(\d\d?|(?-i:[A-H])|{'|'.join(_NUMBERS)})(?![^\W_])", re.I)


def whole(text: str) -> Span:
    return Blocks("text.md", text).whole


def squeezed(text: str) -> str:
    """Returns a text's words in lower case, for comparisons that ignore spacing and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def without_title(text: str) -> str:
    """Returns a text after its first line. If no word follows, the whole text is its body."""
    rest = text.partition("\n")[2]
    return rest if squeezed(rest) else text


def round_number(text: str) -> int | None:
    if not (found := ROUND.search(text)):
        return None
    word = found[1].lower()
    return int(word) if word.isdecimal() else 1 + (_NUMBERS if len(word) > 1 else "abcdefgh").index(word)
