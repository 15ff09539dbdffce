"""Finds the passages of a council's documents that the grammar did not read."""

import re
from collections.abc import Collection, Iterator

from accord_archive.model.events.common import Topic, Unread
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.kinds import kind_of
from accord_archive.readings.minutes.statements import label_of, statements_in
from accord_archive.sources.hosts.council.papers import CouncilFiles
from accord_archive.sources.hosts.council.tasks import names_of

IN_PROSE = "this may be given in prose, which is not read; a label of the minutes' grammar would state it"
_NUMBERED = re.compile(r"\b(?:item|resolution|round) \d+", re.I)


class Prose:
    def __init__(self, papers: CouncilFiles) -> None:
        self._papers, self._members = papers, names_of(papers.header.actors)
        documents = [each for each in papers.documents if kind_of(each.name) != "seat-note"]
        self.lines = [line.span for each in documents for line in each.whole.lines]
        self.sentences = [sentence for each in documents for sentence in self._unread_in(each)]
        self.deciding = {line.span.document for line in self._lines_of(["resolution"])}
        """The documents that have a decision."""
        planning = {e for e in documents if kind_of(e.name) in ("overview", "dossier")} - self.deciding
        self.closing = next((each for each in self.sentences if each.document not in planning), None)
        """The first unread sentence outside the documents that only plan the council."""

    def _lines_of(self, kinds: Collection[str]) -> set[Line]:
        return {span.line for e in self._papers.entries if e.event.type in kinds for span in e.cited}

    def _unread_in(self, document: Blocks) -> Iterator[Span]:
        """Yields each sentence or cell that gave no fact, including prose after a vote, tally or decision."""
        taken = {line.block for line in self._lines_of(["message", "dissent", "exclusion"])}
        for statement in statements_in(document):
            if statement.label not in (None, "votes", "tally", "decision"):
                taken.update(line.block for line in (statement.line, *statement.body))
        cited: dict[Line, list[Span]] = {}
        for span in (s for e in self._papers.entries if e.event.type != "unread" for s in e.cited):
            cited.setdefault(span.line.block, []).append(span)
        for line in document.whole.lines:
            if line.kind == "heading" or line.block is not line or line.header is line or line in taken:
                continue
            for sentence in line.sentences:
                is_a_label = label_of(sentence.line) and sentence.text.rstrip().endswith(":")
                if sentence.words and not is_a_label and not any(map(sentence.holds, cited.get(line, ()))):
                    yield sentence

    def about(self, member: str, *but_for: str) -> Span | None:
        """Returns a passage that may be about a member, skipping lines read as the event types `but_for`."""
        read = self._lines_of(["convening", "vote", "message", *but_for])
        named = (each for each in self.lines if each.line not in read and self._members.is_in(member, [each]))
        return next(named, None) or self.closing

    def matching(self, pattern: re.Pattern[str], places: Collection[Span], *but_for: str) -> Span | None:
        """Returns the first of `places` that matches, skipping lines read as the event types `but_for`."""
        read = self._lines_of(but_for)
        found = (e for e in places if e.line not in read and pattern.search(_NUMBERED.sub("", e.text)))
        return next(found, None)

    def doubt(self, topic: Topic, place: Span | None, item: str | None = None) -> Iterator[Unread]:
        """Yields a doubt at `place`, or nothing if it is None."""
        if place:
            stamp = self._papers.pages[place.document].stamp(place.line.number)
            yield Unread(about=topic, hint=IN_PROSE, only_item=item, **stamp)
