"""Parses a stated count, such as "A 2, B 1", "2 approve, 1 block" or "4-1"."""

import re
from collections.abc import Callable
from typing import Any

from accord_archive.readings.blocks import Span

BETWEEN_COUNTS = re.compile(r":|[.!](?=\s|$)")
"""What sets a count apart from the other words on its line."""
_BARE = re.compile(r"\W*(\d{1,3}(?: *(?:-|to) *\d{1,3})+)[\s.]*")  # four digits would take a date too
_BETWEEN = re.compile(r"[,;·|/](?![^()]{0,200}\))")
_REMARK = r"(?: ++votes?)?(?: *+\([^()]*+\))?[\s.]*+"
_NAME_FIRST = re.compile(rf"\A(?P<name>.*?[^\s:=])[\s:=]++(?:- ++)?(?P<number>\d{{1,4}}){_REMARK}")
_NUMBER_FIRST = re.compile(r"\A\s*+(?P<number>\d{1,4}) ++(?:votes? ++)?(?P<name>.+)")
_NUMBER_FOR = re.compile(r"\A\s*+(?P<number>\d{1,4}) ++(?:votes? ++)?for ++(?P<name>.+)")
_LONGEST = 500


def tally_in(value: Span, option_named: Callable[[Span], str | None]) -> dict[str, Any] | None:
    """Returns a tally event's fields, or None unless the whole of `value` is a count of known options."""
    if len(value.text) > _LONGEST:
        return None
    if bare := _BARE.fullmatch(value.text):
        return {"ranks": [int(number) for number in re.findall(r"\d+", bare[1])]}
    counts: dict[str, int] = {}
    for piece in value.split(_BETWEEN):
        forms = filter(
            None, (form.fullmatch(piece.text) for form in (_NAME_FIRST, _NUMBER_FIRST, _NUMBER_FOR))
        )
        named = ((option_named(piece.between(*(piece.start + e for e in f.span("name")))), f) for f in forms)
        option, form = next((each for each in named if each[0]), (None, None))
        if option is None or form is None or option in counts:
            return None
        counts[option] = int(form["number"])
    return {"counts": counts} if counts else None
