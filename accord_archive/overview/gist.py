"""Shortens an answer to one line."""

import re

_MARKUP = re.compile(
    r"\*+|`|(?<!\w)_+|_+(?!\w)|\]\([^()\s]*\)|\[(?=[^\[\]]*\]\()|^\s{0,40}(?:>|[-+] |\d+[.)] )", re.M
)
LONGEST = 240


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


def gist_of(text: str) -> str:
    """Returns the start of the text without its headings. Wherever more follows, an ellipsis says so."""
    lines = without_markup(text[: 20 * LONGEST]).split("\n")
    prose = [line for line in lines if not line.lstrip().startswith(("#", "---"))]
    gist = " ".join(" ".join(prose).split()) or " ".join(" ".join(lines).lstrip("# ").split())
    return gist if len(gist) <= LONGEST and len(text) <= 20 * LONGEST else f"{gist[: LONGEST - 1].rstrip()}…"
