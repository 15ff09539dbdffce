"""Finds members and options by name. It matches whole words, and has no vocabulary of its own."""

import re
from collections.abc import Collection, Iterable, Iterator

from accord_archive.readings.blocks import Span, key_of

CLAUSE_END = re.compile(r"[.,;:!](?=\s|$)|[(\[]|\s-+\s|→|$")
NAME_END = re.compile(r":(?!//)|\s-+\s|→")
"""What sets a name apart from its value, on a line such as "Security: block"."""
_WORD_END = re.compile(r"(?<=\S)(?![\w+#])")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_LONGEST_NAME = 150


def id_of(name: str) -> str:
    """Returns the id of a member: "Tech Lead" is tech-lead, and "GPT-5.5" is gpt-5.5."""
    return "-".join(re.findall(r"\w+(?:[./]\w+)*", name.casefold()))[:200] or name[:200]


def mentions(span: Span, name: str) -> bool:
    """True if `name` stands in `span` as whole words, or at all in a script without spaces."""
    key, text = key_of(name), span.key
    if not any(letter.isalnum() for letter in key):
        return bool(key) and (key in span.text or key in span.raw)
    return key in text if _UNSPACED.search(key) else f" {key} " in f" {text} "


class Names:
    """Names, each of which stands for an id. A name that is given twice keeps its first id."""

    def __init__(self, names: Iterable[tuple[str, str]] = ()) -> None:
        self._ids: dict[str, str] = {}
        self._names: dict[str, list[str]] = {}
        for name, meant in names:
            self.add(name, meant)

    def add(self, name: str, meant: str) -> None:
        if key := key_of(name):
            self._ids.setdefault(key, meant)
            self._names.setdefault(meant, []).append(name)

    def add_option(self, option: str, *labels: str) -> None:
        """Adds the ways to write an option: "A", "Option A", "Weekly" and "A (Weekly)"."""
        for name in (option, f"option {option}", *labels, *(f"{option} {label}" for label in labels)):
            self.add(name, option)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __contains__(self, meant: object) -> bool:
        return meant in self._names

    def __bool__(self) -> bool:
        return bool(self._names)

    def keys(self, ids: Collection[str]) -> list[str]:
        """Returns the comparison keys of all the names of `ids`."""
        return [key for key, meant in self._ids.items() if meant in ids]

    def get(self, span: Span) -> str | None:
        """Returns the id that the whole of `span` names."""
        return self._ids.get(span.key)

    def _longest(self, span: Span, ends: re.Pattern[str]) -> tuple[str, Span] | None:
        if whole := self.get(span):
            return whole, span.between(span.end, span.end)
        places = [span.start + end.start() for end in ends.finditer(span.text[: _LONGEST_NAME + 1])]
        for place in reversed(places):
            if found := self.get(span.between(span.start, place)):
                return found, span.between(place, span.end)
        return None

    def leading(self, span: Span) -> tuple[str, Span] | None:
        """Returns the id that the opening clauses of `span` name, and the text after them."""
        return self._longest(span, CLAUSE_END)

    def starting(self, span: Span) -> tuple[str, Span] | None:
        """Returns the id that the opening words of `span` name, and the text after them."""
        return self._longest(span, _WORD_END)

    def is_in(self, meant: str, spans: Iterable[Span]) -> bool:
        """True if one of `spans` mentions a name of the id `meant`."""
        return any(mentions(span, name) for span in spans for name in self._names.get(meant, ()))

    def within(self, span: Span) -> list[str]:
        """Returns every id that has a name somewhere in `span`."""
        return [meant for meant in self._names if self.is_in(meant, [span])]
