"""Shortens an answer to one line."""

import re
from itertools import dropwhile

_MARKUP = re.compile(
    r"\*+|`|(?<!\w)_+|_+(?!\w)|\]\([^()\s]*\)|\[(?=[^\[\]]*\]\()|^\s{0,40}(?:>|[-+] |\d+[.)] )", re.M
)
_HEADING = re.compile(r"^ {0,3}#{1,6} (.*?):?$")
LONGEST = 240


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


def gist_of(text: str) -> str:
    """Returns the start of the text below its first headings. Wherever more follows, an ellipsis says so."""
    lines = without_markup(text[: 20 * LONGEST]).split("\n")
    body = dropwhile(
        lambda line: line.lstrip()[:1] in ("", "#"), (e for e in lines if e.lstrip()[:3] != "---")
    )
    # A later heading, such as "Exceptions", changes the meaning of what is below it.
    prose = [_HEADING.sub(r"\1:", line) for line in body]
    gist = " ".join(" ".join(prose).split()) or " ".join(" ".join(lines).lstrip("# ").split())
    if len(gist) <= LONGEST and len(text) <= 20 * LONGEST:
        return gist
    # Half of a word or of a number would mislead. Some scripts have no spaces to cut at.
    space = gist.rfind(" ", LONGEST - 40, LONGEST) if len(gist) >= LONGEST else -1
    return f"{gist[: space if space > 0 else LONGEST - 1].rstrip()}…"
