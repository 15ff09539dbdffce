"""Takes HTML comments out of Markdown, since nobody who reviewed the rendered document has seen them."""

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_OPENING, _CLOSING = "<!--", "-->"
_IN_A_PARAGRAPH = re.compile(r"\\.|`+|<!--")
_IN_HTML = re.compile(_OPENING)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])


def comments_in(text: str) -> list[tuple[int, int]]:
    """Returns where each HTML comment starts and ends. One inside code is visible, so it is left out."""
    if _OPENING not in text:
        return []
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    found, place = [], 0
    for token in _parser().parse(text.replace("\r", " ")):
        if token.type not in ("inline", "html_block") or not token.map:
            continue
        place, end = max(place, starts[token.map[0]]), starts[token.map[1]]
        is_html = token.type == "html_block"
        while mark := (_IN_HTML if is_html else _IN_A_PARAGRAPH).search(text, place, end):
            place = mark.end()
            if mark[0] == _OPENING:
                # Raw HTML hides all up to the closing mark. In a paragraph, an unclosed comment is text.
                closing = text.find(_CLOSING, mark.start() + 2, len(text) if is_html else end)
                if closing < 0 and not is_html:
                    break
                place = len(text) if closing < 0 else closing + len(_CLOSING)
                found.append((mark.start(), place))
            elif mark[0].startswith("`"):
                code = re.compile(f"(?<!`){mark[0]}(?!`)").search(text, place, end)
                place = code.end() if code else place
        place = max(place, end)
    return found


def without_comments(text: str) -> str:
    """Returns `text` without its HTML comments. Every line keeps its number."""
    parts, place = [], 0
    for start, end in comments_in(text):
        parts += [text[place:start], "\n" * text.count("\n", start, end)]
        place = end
    return "".join([*parts, text[place:]])
