"""Options as a council lists them, and a seat's choice among them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from accord_archive.model.events.voting import Fault
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents.council.seating import Seat
from accord_archive.sources.markdown import Line, says_none
from accord_archive.sources.prose import negated

ID_SHAPE = (
    r"(?:[A-Za-z]{1,8}[-_]?\d{1,2}[a-z]?|(?i:opt(?:ion)?)[-_]\w{1,20}|[A-Z]{1,6}-[A-Z]|[A-Z])(?![\w'-])"
)

_ID_THEN_LABEL = re.compile(
    rf"(?i:option )?\(?({ID_SHAPE}|[a-z](?=\))|(?<=(?i:option) )\d\b|[\w-]{{1,30}}(?=: | = "
    r"| [—–] ))\)?[ :.=—–-]*(.*)"
)
_LABEL_THEN_ID = re.compile(rf"(.{{1,80}}?) \((?i:option )?({ID_SHAPE})\)")
_NEXT_ID = re.compile(rf"(?:[,;·•|/]| and | or | vs\.? ) ?(?=(?i:option )?\(?{ID_SHAPE})")
_ASIDE = re.compile(r" ?\([^()]{0,200}\)")
_ID_COLUMN = re.compile(r"^(?:option )?id$|^#$", re.I)
_PREAMBLE = re.compile(
    r"(?:[\s\"'(\[~]|(?:my |final )?(?:vote|choice|ballot)(?: is)?\b:?|option\b(?![-_])|the\b"
    r"|(?:i )?(?:vote[sd]?|choose|chose|pick|select|support)\b(?: for\b)?){0,12}",
    re.I,
)
_SECOND_CHOICE = re.compile(
    r"\W{0,4}(?:→|->|or\b|/|and\b|\+|&|fallback\b|else\b|otherwise\b|second choice\b)\W{0,4}", re.I
)
_AFTER_A_LETTER = re.compile(
    r"$|[^\w ]| ?[^\w ]| (?:because|since|as|for|with|but|and|or|if|is|was|wins?|won|by|over|\d)", re.I
)
_NO_CONTEXT = re.compile(
    r"(?:insufficient|not enough|too little|lack(?:s|ing|ed)?(?: of| the| enough| sufficient)?|(?:not"
    r"|n't) have (?:enough|sufficient|the)|need more|without more|\bno)"
    r" (?:context|information)",
    re.I,
)
_ABSTAINS = re.compile(r"(?:i )?abst(?:ain|en)", re.I)
ABSENT = re.compile(
    r"\W*(?:$|absent|n/a\b|no (?:vote|response|answer|reply|ballot|output)\b|did not (?:vote|respond"
    r"|answer|reply|return)|not (?:cast|received|present)|timed? ?out|unavailable|session (?:failed"
    r"|lost|error))",
    re.I,
)


def _entry(text: str) -> tuple[str, str] | None:
    text = text.strip(' ."')
    if says_none(text) or not text:
        return None
    if found := _ID_THEN_LABEL.fullmatch(text):
        label = re.split(r" [—–-] |[:.] |—", found[2])[0].strip()
        return found[1], (label[1:-1] if re.fullmatch(r"\([^()]*\)", label) else _ASIDE.sub("", label)).strip(
            '"'
        )[:200]
    if found := _LABEL_THEN_ID.match(text):
        return found[2], found[1].strip('"')
    name = _ASIDE.sub("", re.split(r" [—–-] |[:.] |—", text)[0]).strip('"')
    return (name, name) if 0 < len(name.split()) < 7 and len(name) < 100 else None


def listed_in(text: str) -> dict[str, str]:
    """The options in a line, by id, with their labels."""
    pieces = _NEXT_ID.split(text) if _ID_THEN_LABEL.match(text) else [text]
    if len(pieces) == 1 and not re.match(rf"\(?{ID_SHAPE}", text):
        pieces = re.split(
            r"[,;·•]| and | or | vs\.? ", _ASIDE.sub(lambda aside: re.sub("[,;]", " ", aside[0]), text)
        )
    return dict(filter(None, map(_entry, pieces)))


def listed_on(line: Line) -> dict[str, str]:
    if line.kind == "row":
        rest = [cell for cell in line.cells if cell != line.cell(_ID_COLUMN)]
        if option_id := line.cell(_ID_COLUMN):
            return {option_id[:200]: rest[0][:200] if rest else ""}
        found = _entry(line.cells[0])
        return {found[0]: found[1] or "".join(line.cells[1:2])[:200]} if found else {}
    if line.item and len(_NEXT_ID.split(line.text)) == 1:
        return dict(filter(None, [_entry(line.text)]))
    return listed_in(line.text)


class Options:
    """Finds known options in text, by id or by label."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = dict(labels)
        by_label = {label.casefold(): key for key, label in labels.items() if len(label) > 1}
        self._ids = by_label | {key.casefold(): key for key in labels}

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        spellings = "|".join(re.escape(name) for name in sorted(self._ids, key=len, reverse=True))
        return re.compile(rf"(?<![\w'])(?<!\w-)(?:{spellings or '(?!)'})(?![\w']|-[^\W\d])", re.I)

    def matches(self, text: str) -> Iterator[tuple[str, re.Match[str]]]:
        for match in self.pattern.finditer(text):
            if (key := self._ids.get(match[0].casefold())) and (
                len(match[0]) > 1 or self._is_letter_id(key, text, match)
            ):
                yield key, match

    def _is_letter_id(self, key: str, text: str, match: re.Match[str]) -> bool:
        """Not the article in "a hybrid"."""
        rest, label = text[match.end() : match.end() + 200], self.labels[key].casefold()
        return match[0] not in "aAiI" or bool(
            _AFTER_A_LETTER.match(rest)
            or (label and rest.casefold().lstrip().startswith(label[:4]))
            or (match[0] == "A" and text[: match.start()].strip(" .\"'")[-1:].isalpha())
        )

    def mentioned(self, text: str) -> list[str]:
        return list(dict.fromkeys(key for key, _ in self.matches(text)))

    def leading(self, text: str) -> tuple[str | None, str]:
        """The option that `text` opens with, and the rest of it."""
        for start in dict.fromkeys((0, _PREAMBLE.match(text).end())):  # type: ignore[union-attr]
            key, match = next(self.matches(text[start : start + 400]), (None, None))
            if key and match and match.start() == 0:
                return key, text[start + match.end() :]
        return None, text

    def plus(self, ids: Iterable[str]) -> "Options":
        return Options(dict.fromkeys(ids, "") | self.labels)


@dataclass(frozen=True)
class Choice:
    option: str | None = None
    alternative: str | None = None
    fault: Fault | None = None
    abstains: bool = False

    def __bool__(self) -> bool:
        return bool(self.option or self.fault or self.abstains)


def head_of(text: str) -> str:
    """A vote without its reasons."""
    return re.split(r""" [—–-] |[—(]|[.,;:!] |"|$""", text[_PREAMBLE.match(text).end() :])[0].strip(" .")  # type: ignore[union-attr]


def _is_own_brand(head: str, seat: Seat | None) -> bool:
    if seat is None or len(head.split()) > 6:
        return False
    words = [
        *re.findall(r"\w{3,}", f"{seat.name} {' '.join(re.findall(r'[(](.{1,40}?)[)]', seat.about))}"),
        vendor_of(seat.model or seat.name) or seat.name,
    ]
    return any(
        re.search(rf"\b{re.escape(word)}", head, re.I)
        for word in words
        if word.lower() not in ("voting", "seat", "the")
    )


def choice_in(text: str, options: Options, seat: Seat | None = None) -> Choice:
    option, rest = options.leading(text)
    if option and not re.match(r" (?:is not|isn't|would|cannot|can't|should not)", rest):
        second = _SECOND_CHOICE.match(rest)
        other = options.leading(rest[second.end() :])[0] if second else None
        return Choice(option, other if other != option else None)
    head = head_of(text)
    if _NO_CONTEXT.search(text[:300]):
        return Choice(fault="no-context")
    if _ABSTAINS.match(head):
        return Choice(abstains=True)
    if stranger := re.fullmatch(rf"({ID_SHAPE}|[a-z])\)?(?: [A-Z].{{0,60}})?", head):
        return (
            Choice(stranger[1])
            if stranger[1] != "I" and not (stranger[1] == "A" and " " in head)
            else Choice()
        )
    first = re.split(r"[.;!] |\n", text)[0]
    stated = re.search(
        r"\b(?:vot\w+|choose|chose|pick|go with|support)\b(?: is| goes| for| to| por)* (.{1,200})",
        first,
        re.I,
    )
    if stated and not negated(first[: stated.start(1)]) and (option := options.leading(stated[1])[0]):
        return Choice(option)
    return Choice(fault="brand") if not options.mentioned(head) and _is_own_brand(head, seat) else Choice()
