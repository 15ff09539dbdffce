"""What an answer's first words choose."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from accord_archive.model.stances import is_stance_word, stance_of
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.names import spelling
from accord_archive.readings.vocabulary import ABSTAINS, FAILED, NO_CONTEXT
from accord_archive.sources.documents.labels import trimmed, up_to
from accord_archive.sources.documents.voting.words import LIVE

Kind = Literal["id", "stance", "name", "abstains", "failed", "no-context", "unclear"]

_OPTION = r"(?i:op[ct]\w{0,4}|variante?|plan|proposal|scheme|方案|选项|案)"
ID = (
    rf"(?:{_OPTION}\s{{0,3}}\(?(?P<named>[A-Zα-ω]|\d\d?|[A-Z]{{1,3}}-?\d\d?)(?![\w-])"
    r"|(?P<plain>(?i:opt)[-_]\w{1,2}|[A-Z]{1,4}-?\d\d?|(?<=\()[a-h](?=\))|[A-HXYZ](?!'))"
    r"(?![A-Za-z\d-]|\.\d))"
)
_ID, _ID_IN_BRACKETS = re.compile(ID), re.compile(rf"[^().;:]{{1,60}}\({ID}\)")
_FILLER = re.compile(r"""(?:[\s"'(\[:]|(?:for|the|por|pour|für|la|el|за|给)\b(?=\s+\S)(?!\s+[-(]))*""", re.I)
_ENDS = re.compile(
    r"""[,;!("\n|]|[.:](?:\s|$)|[.:](?=[^\x00-\x7f])| -+ |→"""
    r"| (?:and \w+ vot\w+|because|since|as|porque|weil|on v\d)\b"
)
_OR = re.compile(r"\s*+(?:\([^()]*\)\s*+)?(?:or\b|/|\(?\s*(?:→|->)|\(or\b)")
_FALLS_BACK = re.compile(r"\s*+\(\s*+(?:→|->)\s*+")
_WEAK = {
    "yes",
    "no",
    "pass",
    "passed",
    "fail",
    "support",
    "for",
    "ja",
    "nein",
    "sí",
    "oui",
    "non",
    "да",
    "нет",
}
_IS_SPOKEN_OF = re.compile(r" (?:would|could|might|was|had)\b")
_EMOJI = re.compile(r"[\s*]*([✅❌👍👎])")
_WAS_CHANGED = re.compile(r"\W{1,6}(?:\w+ ){0,2}(?:changed|switched|revised|amended|moved) to\b", re.I)
_RIDER = re.compile(r" (?:pending|until|unless|once|subject to)\b")
_MOST_WORDS = 5


class Choice(NamedTuple):
    kind: Kind
    span: Span
    key: str = ""
    """An option's id, or its name as written."""
    alternative: str = ""
    """The id of a second choice, as in "C (→ B as a compromise)"."""

    @property
    def names_an_option(self) -> bool:
        return self.kind in ("id", "stance", "name")

    @property
    def is_verdict(self) -> bool:
        """A word that little but a vote is answered with, unlike "yes" or a tick."""
        return self.kind == "stance" and spelling(self.key) not in _WEAK and bool(self.span.words)


def id_of(found: re.Match[str], span: Span) -> Choice:
    group = "named" if found["named"] else "plain"
    return Choice("id", span.between(span.start + found.start(), span.start + found.end()), found[group])


def _stance(head: Span) -> Span | None:
    """The verdict that some words start with, with its rider if it has one."""
    if stance_of(head.text):
        return head
    words = list(re.finditer(r"\S+", head.text))[:3]
    starts = (head.between(head.start, head.at(word).end) for word in reversed(words))
    is_marked = (each for each in starts if each.text.isupper() or _RIDER.match(head.after(each).text))
    return next((each for each in is_marked if is_stance_word(each.text)), None)


def _id_in(first: Span, rest: Span) -> Choice | None:
    """`rest` is `first` without the small words that it starts with."""
    if found := _ID.match(first.text, rest.start - first.start):
        after = first.text[found.end() :]
        if (arrow := _FALLS_BACK.match(after)) and (second := _ID.match(after, arrow.end())):
            both = first.between(first.start + found.start(), first.start + found.end() + second.end())
            return Choice("id", both, id_of(found, first).key, second["named"] or second["plain"])
        if (_OR.match(after) and _ID.search(after[:20])) or (
            _IS_SPOKEN_OF.match(after) and not found["named"]
        ):
            return Choice("unclear", first)
        if found[0] != "A" or not re.match(r" [a-z]", after):
            return id_of(found, first)
    found = _ID_IN_BRACKETS.match(rest.text)
    return id_of(found, rest) if found else None


@lru_cache(maxsize=16)
def _offered(document: Blocks) -> set[str]:
    """How the entries of its lists of options start."""
    listed = (line for line in document.lines if line.kind == "text" and line.level and line.heading)
    entries = (line for line in listed if line.heading and LIVE.search(line.heading.content.text))
    return {spelling(trimmed(up_to(line.content, _ENDS)).text) for line in entries}


def _is_offered(name: Span) -> bool:
    """An option may be called "Offline first"."""
    return spelling(name.text) in _offered(name.document)


def _in_words(head: Span) -> Choice | None:
    words = head.text.split()
    if NO_CONTEXT.search(head.text):
        return Choice("no-context", head)
    if len(words) <= _MOST_WORDS + 2 and FAILED.search(head.text) and not _is_offered(head):
        return Choice("failed", head)
    is_short = len(words) <= _MOST_WORDS and len(head.text) <= 40 and "or" not in words
    return Choice("name", head, " ".join(words)) if is_short and any(map(str.isalpha, head.text)) else None


@lru_cache(maxsize=1024)
def choice_in(value: Span) -> Choice:
    first = value.between(value.start, min(value.end, value.start + 300))
    filler = _FILLER.match(first.text)
    rest = first.after(first.at(filler)) if filler else first
    head = trimmed(up_to(rest, _ENDS))
    if not first.has_more_words_than(0):
        emoji = _EMOJI.match(first.raw)
        return Choice("stance", first.at(emoji, 1), emoji[1]) if emoji else Choice("unclear", first)
    if _WAS_CHANGED.match(first.after(head).text):
        return Choice("unclear", first)
    if re.fullmatch(r"[a-h]", first.text.strip()):
        return Choice("id", head, head.text)
    if ABSTAINS.match(head.text) and not stance_of(head.text):
        return Choice("abstains", head)
    if not head.has_more_words_than(2 * _MOST_WORDS) and (verdict := _stance(head)):
        return Choice("stance", verdict, " ".join(verdict.text.split()))
    return _id_in(first, rest) or _in_words(head) or Choice("unclear", first)
