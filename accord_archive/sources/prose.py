"""What a sentence asserts. A phrase that is negated, quoted, asked or in code claims nothing."""

import re
from collections.abc import Iterable, Iterator, Mapping

from accord_archive.model.base import actor_id
from accord_archive.sources.markdown import Line, plain

_SENTENCE = re.compile(r"(?<=[.!?;])\s+")
_QUOTED = re.compile(r'"[^"]{0,400}"|«[^«»]{0,400}»|(?<!\w)\'[^\']{0,400}\'(?!\w)')
_CODE = re.compile(r"`[^`]{0,400}`")
_NEGATION = re.compile(
    r"\b(?:no|not|never|neither|nor|none|nobody|nothing|without|cannot|non|near|nearly|almost"
    r"|short of|rather than"
    r"|instead of|lack\w*|fail\w*|false|fake|sin|ni|pas|kein\w*|nicht|não)\b|n't\b",
    re.I,
)
_CONDITION = re.compile(
    r"\b(?:if|once|when|whenever|until|unless|whether|before|as soon as|will|would|shall|should|could"
    r"|may|might|must"
    r"|needs?|needed|requires?|required|await\w*|wait\w*|pending|hope\w*|expect\w*|aim\w*|seek\w*"
    r"|only after|to be)\b|'ll\b",
    re.I,
)


def sentences(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    """The statements in `lines`: without code, questions or quotations."""
    for line in lines:
        if line.kind == "code" or line.quoted:
            continue
        text = plain(_CODE.sub(" ", line.raw)) if "`" in line.raw else line.text
        for sentence in _SENTENCE.split(_QUOTED.sub(" ", text)):
            if sentence.strip() and not sentence.rstrip(") ").endswith("?"):
                yield line, sentence.strip()


def negated(sentence: str) -> bool:
    return bool(_NEGATION.search(sentence))


def conditional(sentence: str) -> bool:
    return bool(_CONDITION.search(sentence))


def asserted(sentence: str) -> bool:
    return not negated(sentence) and not conditional(sentence)


class Names:
    """Finds known names in text, whatever their case. Each stands for an id."""

    def __init__(self, ids: Mapping[str, str] | Iterable[str]) -> None:
        pairs = ids.items() if isinstance(ids, Mapping) else ((name, name) for name in ids)
        self._ids = {actor_id(name): value for name, value in pairs if name.strip()}
        longest_first = sorted(self._ids, key=len, reverse=True)
        self.pattern = rf"(?<![\w-])@?(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w|-\w)"
        self._regex = re.compile(self.pattern, re.I)
        self.list_pattern = rf"{self.pattern}(?:(?:\s*[,&+]\s*(?:and\s+)?|\s+and\s+|\s+(?=@)){self.pattern})*"

    def get(self, name: str) -> str | None:
        return self._ids.get(actor_id(name))

    def find(self, text: str) -> list[str]:
        found = (self.get(match[0]) for match in self._regex.finditer(text))
        return list(dict.fromkeys(filter(None, found)))

    def leading(self, text: str) -> str | None:
        """The name that `text` starts with."""
        match = self._regex.match(text)
        return self.get(match[0]) if match else None

    def without(self, text: str) -> str:
        return self._regex.sub(" ", text)
