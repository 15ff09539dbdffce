"""Tells whether two runs are one, by what stays the same when a run is retitled or read anew: its words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import Literal

from accord_archive.model.base import Text, shown
from accord_archive.model.events.common import Document, Event, Item
from accord_archive.model.frontmatter import FRONT_MATTER
from accord_archive.model.homes import without_home
from accord_archive.model.run import Run
from accord_archive.model.texts import texts

Kinship = Literal["same", "unclear", "different"]

_DERIVED_ID = re.compile(r"[a-z]+-[0-9a-f]{12}")
_HEADING = re.compile(r"^(?:#{1,6} (.*)|(.+)\n=+ *)$", re.M)
_NAMING_KEY = re.compile(r"^(?:id|amends|reverses|answers|title):.*$", re.M)
_TITLE_KEY = re.compile(r"^title:(.*)$", re.M)
_QUESTION = re.compile(
    r"^(?:\W{0,6}(?:question|decision|topic|subject|motion)\W{0,3}:.*|.*[?？]\W{0,4})$", re.I | re.M
)
SAID = ("message", "launch", "inquiry", "synthesis")
PAPERS_AND_CALLS = ("proposal", "review", "document", "backend", "tool", "read", "cut")
IN_PROSE = ("council", "counsel", "decide")
ENDINGS = ("ruling", "result")
_LABEL_LENGTH = 24
_KEPT_BY_AN_EDIT = 0.75
_KEPT_BY_A_REWRITE = 0.5


def squeezed(text: str) -> str:
    return " ".join(re.findall(r"\w+|[✓✔✅]", without_home(text).casefold()))


def file_of(event: Event) -> str:
    return PurePosixPath(shown(event.source.path).replace("\\", "/")).name if event.source else ""


def whole_texts(run: Run) -> list[tuple[str, Text]]:
    """The run's documents, each with its file's name."""
    events = run.of(Document) if run.header.reading else run.events
    return [
        (file_of(event), text)
        for event in events
        if event.is_document and (text := event.__dict__["text"]) is not None
    ]


def lines_of(text: str) -> set[str]:
    return set(filter(None, map(squeezed, text.split("\n"))))


def _title_and_body(text: str) -> tuple[list[str], str]:
    front = FRONT_MATTER.match(text)
    keys, body = (front[1], text[front.end() :]) if front else ("", text)
    titles = [*_TITLE_KEY.findall(keys), *map("".join, _HEADING.findall(body)[:1])]
    return titles, f"{_NAMING_KEY.sub('', keys)}\n{_HEADING.sub('', body, count=1)}"


def _restates(line: str, title: str) -> bool:
    return bool(title) and title in line and len(line) < len(title) + _LABEL_LENGTH


def _pairs(lines: Iterable[str]) -> set[tuple[str, ...]]:
    """Neighbouring words; or, in a script without spaces, neighbouring letters."""
    sequences = (line.split() if line.isascii() or " " in line[:12] else list(line) for line in lines)
    return {tuple(words[n : n + 2]) for words in sequences for n in range(max(len(words) - 1, 1))}


@dataclass(frozen=True)
class Likeness:
    id: str
    id_is_derived: bool
    title: str
    date: datetime | None
    files: frozenset[str]
    headings: frozenset[str]
    """Each document's own title."""
    lines: frozenset[str]
    """But for those titles, and for the keys that name a run."""
    subject: frozenset[str]
    """Its questions and its options, where the documents have them word for word."""
    text: str

    @classmethod
    def of(cls, run: Run) -> "Likeness":
        documents = whole_texts(run)
        written = [shown(text) for _, text in documents] or [
            shown(s.value) for s in texts(run)[1:] if not s.is_path
        ]
        parts, text = [_title_and_body(each) for each in written], squeezed(" ".join(written))
        asked = [run.header.question, *(item.title for item in run.of(Item))]
        asked += [option.label for item in run.of(Item) for option in item.options]
        # A reader may miss the question, and a template's other lines would then outweigh it.
        asked += [found[0] for _, body in parts if (found := _QUESTION.search(body))]
        title = squeezed(shown(run.header.title))
        return cls(
            run.id,
            run.id_is_derived if run.from_documents else bool(documents and _DERIVED_ID.fullmatch(run.id)),
            title,
            run.header.date,
            frozenset(name for name, _ in documents if name),
            frozenset(squeezed(each) for titles, _ in parts for each in titles),
            frozenset().union(*(lines_of(body) for _, body in parts)),
            frozenset(
                each
                for each in map(squeezed, map(shown, asked))
                if each in text and not _restates(each, title)
            ),
            text,
        )


class Comparison:
    """A sealed run beside one that has just been read."""

    def __init__(self, sealed: Likeness, read: Likeness) -> None:
        self._sealed, self._read = sealed, read
        titles = sealed.title, read.title
        self._old, self._new = (
            {line for line in each.lines if not any(_restates(line, title) for title in titles)}
            for each in (sealed, read)
        )
        self._grew = bool(self._old and self._new) and (self._old <= self._new or self._new <= self._old)
        self._retitled = not (sealed.headings <= read.headings or read.headings <= sealed.headings)
        self._same_files = bool(sealed.files & read.files) or not sealed.files

    def _kept(self) -> float:
        old, new = _pairs(self._old), _pairs(self._new)
        return len(old & new) / min(len(old), len(new)) if old and new else 1

    def _is_an_edit(self) -> bool:
        same_subject = all(each in self._read.text for each in self._sealed.subject)
        return self._same_files and same_subject and self._kept() >= _KEPT_BY_AN_EDIT

    def under_one_id(self) -> Kinship:
        """An id that somebody chose is believed, unless next to nothing else agrees."""
        if self._read.id_is_derived:
            return "same" if self._grew or self._is_an_edit() else "unclear"
        renamed = self._sealed.title and self._read.title and self._sealed.title != self._read.title
        return "unclear" if renamed and self._kept() < _KEPT_BY_A_REWRITE else "same"

    def under_two_ids(self) -> Kinship:
        sealed, read = self._sealed, self._read
        # An id that is new to the documents is how their author says that this is another run.
        chosen = not read.id_is_derived and f"id {squeezed(read.id)}" not in sealed.text
        if not self._old or (sealed.date and read.date and sealed.date != read.date):
            return "different"
        if not self._retitled and (self._grew or (self._is_an_edit() and not chosen)):
            return "same"
        if self._old == self._new and self._same_files and (sealed.id_is_derived or not chosen):
            return "same"
        return "unclear" if not chosen and (self._grew or self._is_an_edit()) else "different"
