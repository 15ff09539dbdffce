"""Keeps logged text from steering a terminal, or reordering what a reader sees."""

import re
import shlex
from collections.abc import Iterable

_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_PLAIN = bytes(range(0x20, 0x7F)) + b"\t\n"


def visible(text: str, form: str = "<{}>") -> str:
    """Returns `text` with each control character spelt out. Tabs and line feeds stay."""
    # On a whole page it is much quicker to search only the characters that are not plain ASCII.
    unusual = text.encode(errors="surrogatepass").translate(None, _PLAIN).decode(errors="surrogatepass")
    if not _CONTROLS.search(unusual):
        return text
    return _CONTROLS.sub(lambda match: form.format(f"U+{ord(match[0]):04X}"), text.replace("\r\n", "\n"))


def one_line(text: object, width: int | None = None) -> str:
    line = visible(str(text)).replace("\n", " ").replace("\t", " ")
    return line if width is None or len(line) <= width else f"{line[: width - 1]}…"


def read_command(path: str) -> str:
    return shlex.join(["accord-archive", "read", f"./{path}" if path.startswith("-") else path])


def upper_first(words: str) -> str:
    """Returns the words as a sentence starts. `str.capitalize` would put names and ids in lower case."""
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def names(actors: Iterable[str]) -> str:
    *rest, last = list(actors) or ["nobody"]
    return f"{', '.join(rest)} and {last}" if rest else last


def in_figures(counts: dict[str, int]) -> str:
    return (
        ", ".join(f"{option} {votes}" for option, votes in sorted(counts.items(), key=lambda pair: -pair[1]))
        or "no votes"
    )


def code_span(line: str) -> str:
    """Returns a line as Markdown code, which alone is safe from GitHub's links, mentions, maths and emoji."""
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return f"{fence} {line.replace('|', '¦')} {fence}"
