"""Follows the headings of minutes, to know which item, round, dossier and version a statement belongs to."""

import re
from typing import get_args

from accord_archive.model.events.common import DocumentKind, Topic
from accord_archive.model.events.voting import BallotKind, Stage
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, fact
from accord_archive.readings.minutes.items import MinutedItem
from accord_archive.readings.minutes.statements import BALLOT_KIND, MistakeError, label_of
from accord_archive.readings.names import Names

_ITEM = re.compile(r"\b(?:item|motion|resolution) +(\d{1,4})\b(?![.,]\d)", re.I)
_ITEM_HEADING = re.compile(rf"\W*{_ITEM.pattern}[\s:.)-]*", re.I)
_BARE_ITEM = re.compile(r"\W*R?(\d{1,4})\W*")
_NUMBERED = re.compile(r"\W*(\d{1,3})[.)] +(?=\S)")
_NUMBERING = re.compile(r"\W*(?:\d{1,3}[.)] +)?")
_ROUND = re.compile(r"\W*(?:dossier\b\W*(?:for )?)?round +(\d{1,3}|(?-i:[A-G]))\b(?![.,]\d)", re.I)
_VERSION = re.compile(r"\W*version +(\d{1,4})\s*(?:[:(-]|$)", re.I)
_STAGES: dict[str, Stage] = {stage.replace("-", " "): stage for stage in get_args(Stage)}
_AT_THE_END = 10_000


def _is_under(heading: Line | None, line: Line) -> bool:
    return heading is not None and (heading is line or heading in line.headings)


class Outline:
    def __init__(self, protocol: str) -> None:
        self.protocol = protocol
        self.items: dict[str, MinutedItem] = {}
        self.current: MinutedItem | None = None
        self.round: int | None = None
        self.version = 0
        self.ballot_kind: BallotKind = "vote"
        """The kind of the next ballot."""
        self.fresh_starts = 0
        """How many documents, rounds, reruns and versions have begun. Only those reopen a decided item."""
        self._versions: dict[str | None, int] = {}
        self._titles = Names()
        self._foreseen: dict[str, str] = {}
        self._rounds: dict[int, Fact] = {}
        self._item_heading: Line | None = None
        self._round_heading: Line | None = None
        self._dossier: tuple[Line, Fact] | None = None
        self._place = 0
        self._facts: dict[int, tuple[int, Fact]] = {}
        """Each fact with its round, by which a folder's facts are sorted."""

    def add(self, new: Fact) -> Fact:
        self._facts[id(new)] = self._place, new
        return new

    def remove(self, old: Fact) -> None:
        del self._facts[id(old)]

    def facts(self, *, by_round: bool) -> list[Fact]:
        placed = self._facts.values()
        return [each for _, each in (sorted(placed, key=lambda each: each[0]) if by_round else placed)]

    def foresee_items(self, resolutions: Blocks) -> None:
        """Learns the titles of headings such as `## 1. Licence`, which earlier documents may use."""
        for line in resolutions.lines:
            heading = line.heading if label_of(line) == "decision" else None
            if heading and (numbered := _NUMBERED.match(heading.span.text)):
                number, title = str(int(numbered[1])), heading.span.after(heading.span.at(numbered)).plain
                self._foreseen[number] = title[:200]
                self._titles.add(title, number)

    def start_document(self, kind: DocumentKind | None) -> None:
        self.current, self.ballot_kind = None, "vote"
        self.fresh_starts += 1
        self.round = max(self._rounds, default=None) if kind == "ballot" else None
        self._place = _AT_THE_END if kind in ("resolutions", "dissent") else self.round or 0

    def open_item(self, number: str, place: Span) -> MinutedItem:
        if number not in self.items:
            title = {"title": self._foreseen[number]} if number in self._foreseen else {}
            first = next(iter(self.items.values()), None)
            self.items[number] = MinutedItem(
                number, fact("item", place, item=number, options=[], **title), first
            )
            # In a folder, a ballot of an early round may stand in a later document than this one.
            self._facts[id(self.items[number].fact)] = 0, self.items[number].fact
        return self.items[number]

    def item(self, place: Span, topic: Topic = "vote") -> MinutedItem:
        """Returns the current item. Minutes without item headings have a single one."""
        if self.current is None and len(self.items) > 1:
            cause = "the minutes have several items, so put this under a heading such as `## Item 1`"
            raise MistakeError(place, cause, topic)
        return self.current or self.open_item(next(iter(self.items), "1"), place)

    def item_named(self, name: Span) -> str | None:
        """Returns the item that a heading, a cell or a label names, by its number or its title."""
        if found := _ITEM.search(name.text) or _BARE_ITEM.fullmatch(name.text):
            return str(int(found[1]))
        numbering = _NUMBERING.match(name.text)
        return self._titles.get(name.after(name.at(numbering)) if numbering else name)

    def item_around(self, line: Line) -> str | None:
        return self.current.id if self.current and _is_under(self._item_heading, line) else None

    def dossier_around(self, line: Line) -> Fact | None:
        return self._dossier[1] if self._dossier and _is_under(self._dossier[0], line) else None

    def is_in_a_debate(self, line: Line) -> bool:
        return _is_under(self._round_heading, line) and not self.dossier_around(line)

    def take_heading(self, line: Line) -> Fact | None:
        """Moves on to a heading. Returns the version that it starts, if any, which still lacks its text."""
        title = line.content
        if number := _ROUND.match(title.text):
            self._start_round(line, number)
        if "dossier" in title.key.split() and self.round and self.protocol == "council":
            self._dossier = (
                line,
                self.add(fact("dossier", title, round=self.round, text=line.section, parts=[])),
            )
        self._choose_item(line)
        if kind := BALLOT_KIND.search(title.text):
            self.ballot_kind = "rerun" if kind[1] else "runoff"
        version = _VERSION.match(title.text)
        self.fresh_starts += bool(number or kind or version)
        return self._start_version(line, int(version[1])) if version else None

    def progress(self) -> object:
        """Returns a value that changes whenever a statement is more than prose."""
        return len(self._facts), self.fresh_starts, self._item_heading

    def own_version(self) -> int | None:
        """Returns the latest version under the current item's heading, or under no item's outside of one."""
        return self._versions.get(self.current.id if self.current else None)

    def version_of(self, item: MinutedItem) -> int | None:
        """Returns the latest version that stands under the item's heading, or under no item's."""
        return max(self._versions.get(item.id, 0), self._versions.get(None, 0)) or None

    def _choose_item(self, line: Line) -> None:
        title = line.content
        if named := _ITEM_HEADING.match(title.text):
            self.current, self._item_heading = self.open_item(str(int(named[1])), title), line
            self.ballot_kind = "vote"
            if not (own := title.after(title.at(named))).is_blank and "title" not in self.current.fact.fields:
                self.current.fact.fields["title"] = own.plain[:200]
                self._titles.add(own.plain, self.current.id)
        elif (known := self.item_named(title)) and (known in self.items or known in self._foreseen):
            self.current, self._item_heading = self.open_item(known, title), line
        elif self.current and (ballot := self.current.ballot):
            # Where an item's votes stand under its heading, what follows that section is no longer its own.
            is_nested = _is_under(self._item_heading, ballot.own[0].line)
            if is_nested and not _is_under(self._item_heading, line):
                self.current = None

    def _start_round(self, line: Line, found: re.Match[str]) -> None:
        number = int(found[1]) if found[1].isdecimal() else ord(found[1]) - ord("A") + 1
        self.round = self._place = number
        self._round_heading = line
        if number not in self._rounds:
            self._rounds[number] = self.add(fact("round", line.content, round=number))
        words = line.content.after(line.content.at(found)).key.removeprefix("final ")
        if stage := next((stage for name, stage in _STAGES.items() if words.startswith(name)), None):
            self._rounds[number].fields.setdefault("stage", stage)

    def _start_version(self, line: Line, number: int) -> Fact:
        if number <= self.version:
            cause = f"version numbers go up through the whole minutes, so this must be above {self.version}"
            raise MistakeError(line.content, cause, "version")
        self.version = self._versions[self.current.id if self.current else None] = number
        return self.add(fact("version", line.content, actor="facilitator", number=number))
