"""An answer in a line."""

import re

_MARKUP = re.compile(
    r"\*+|`|(?<!\w)_+|_+(?!\w)|\]\([^()\s]*\)|\[(?=[^\[\]]*\]\()|^\s{0,40}(?:>|[-+] |\d+[.)] )", re.M
)
_NAMES = r"(?:final )?(?:decision|resolution|resolved|adopted|outcome)(?: \([^()]{0,40}\))?"
_LABEL = re.compile(rf"(?:^|(?<=\n))(?:#+ {_NAMES}\s*\n|{_NAMES}\s*[:.])\s*", re.I)
_NO_ANSWER = re.compile(r"#|altitude\b|\||---|~~~", re.I)
LONGEST = 240


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


def gist_of(text: str) -> str:
    """What stands under "Decision", or else the first paragraph."""
    plain = without_markup(text[:20_000])
    label = _LABEL.search(plain)
    lines = (line.strip() for line in plain[label.end() if label else 0 :].split("\n"))
    paragraph: list[str] = []
    for line in lines:
        is_over = not line or _NO_ANSWER.match(line) or (paragraph and re.match(r"[A-Z][\w ]{1,20}:", line))
        if is_over and paragraph:
            break
        paragraph += [] if is_over else [line]
    gist = " ".join(paragraph) or " ".join(plain.lstrip("# ").split())
    return gist if len(gist) <= LONGEST else f"{gist[: LONGEST - 1].rstrip()}…"
