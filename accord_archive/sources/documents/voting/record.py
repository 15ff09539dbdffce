"""A voting record, with the names that were found in it and what each part of it is."""

from collections.abc import Iterator
from functools import cached_property

from accord_archive.model.events.common import DocumentKind
from accord_archive.model.stances import stance_of
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.board.versions import versions_in
from accord_archive.readings.vocabulary import DISSENT, DOSSIER, INVALID, claims
from accord_archive.sources.documents.kinds import kind_of
from accord_archive.sources.documents.labels import is_the_title, labelled
from accord_archive.sources.documents.numbering import item_number
from accord_archive.sources.documents.voting.ballots import Ballot, Item, Minutes, round_at, topic_words
from accord_archive.sources.documents.voting.options import OptionList, Options
from accord_archive.sources.documents.voting.words import RESOLVES

_TITLED = {"dissent": DISSENT, "resolutions": RESOLVES, "dossier": DOSSIER}
_BESIDE_THE_VOTE = ("retrospective", "addendum", "seat-note", "special-participant")


def _lines_of(ballot: Ballot) -> Iterator[Line]:
    """What follows the last member's vote under its heading may be the tally, so it is left out."""
    for n, answer in enumerate(ballot.votes.values(), 1):
        if answer.words and answer.name.line.kind == "heading" and n < len(ballot.votes):
            yield from answer.words.lines
        else:
            yield from (
                answer.value.line.whole_block.lines if answer.name.line.is_entry else [answer.value.line]
            )


class Proceedings:
    def __init__(self, minutes: Minutes) -> None:
        self.minutes, self.documents = minutes, minutes.documents
        self.items, self.ballots, self.seats = minutes.items, minutes.ballots, minutes.seats
        self.listed = Options(minutes)
        self.options = self.listed.names()
        self.kinds: dict[Blocks, DocumentKind | None] = {
            document: kind_of(document) if len(self.documents) > 1 else None for document in self.documents
        }
        self.sentences = [each for document in self.documents for each in document.whole.sentences]
        self._voted = {line for ballot in self.ballots for line in _lines_of(ballot)}
        self._parts: dict[tuple[Line, DocumentKind], bool] = {}
        self._last_before = self._ballots_before()
        self.by_id = {item.id: item for item in self.items}
        self._by_number = {item.number: item for item in self.items if item.number}
        self._by_words = {item.words: item for item in self.items if item.words}
        self._by_heading = {item.place.line: item for item in self.items if len(self.items) > 1}
        self._by_first_word: dict[str, list[Item]] = {}
        for words, item in self._by_words.items():
            self._by_first_word.setdefault(min(words), []).append(item)

    def _ballots_before(self) -> dict[Line, list[Ballot]]:
        starting: dict[Line, list[Ballot]] = {}
        for ballot in self.ballots:
            starting.setdefault(ballot.call.line.header or ballot.place.line, []).append(ballot)
        found: dict[Line, list[Ballot]] = {}
        for document in self.documents:
            latest: list[Ballot] = []
            for line in document.lines:
                found[line] = latest = starting.get(line, latest)
        return found

    @cached_property
    def live_options(self) -> dict[int, list[OptionList]]:
        """The lists of them, by round."""
        found: dict[int, list[OptionList]] = {}
        for each in self.listed.lists:
            if not each.is_of_the_fallen and (number := round_at(each.label.line)):
                found.setdefault(number, []).append(each)
        return found

    @cached_property
    def notes_of_invalidity(self) -> list[Span]:
        return [each for each in self.sentences if claims(INVALID, each)]

    @cached_property
    def rows_by_name(self) -> dict[str, list[Line]]:
        """The rows of tables, by their first cell."""
        rows: dict[str, list[Line]] = {}
        for line in (each for document in self.documents for each in document.lines if len(each.cells) > 1):
            rows.setdefault(line.cells[0].text.strip(), []).append(line)
        return rows

    def is_versioned(self, ballot: Ballot) -> bool:
        """Whether each vote names a version, so that a number in one is no chance remark."""
        lines = (
            [answer.name.line.span, answer.choice.span.line.span]
            for answer in ballot.votes.values()
            if answer.choice.names_an_option
        )
        return all(len(set(versions_in(each))) == 1 for each in lines)

    def is_a_vote(self, span: Span) -> bool:
        return span.line in self._voted

    def ballots_above(self, span: Span) -> list[Ballot]:
        """The last list or table of votes before it, if it is still in the part that they belong to."""
        ballots, line = self._last_before[span.line], span.line
        own = ballots[0].call.line.heading if ballots else None
        heading = line if line.kind == "heading" else line.heading
        if own is None or heading is None or own.section.holds(span):
            return ballots
        is_near = heading.span.start - own.section.end < 3 or (
            own.heading and own.heading.section.holds(span)
        )
        has_subject = topic_words(RESOLVES.sub(" ", heading.content.text)) - {"count", "ion", "s", "validity"}
        return ballots if is_near and not has_subject and round_at(line) in (None, ballots[0].round) else []

    def ballot_in_row(self, span: Span) -> Ballot | None:
        """In a table with a row for each item, and a column for each member."""
        own = (each for each in self.ballots_above(span) if each.call.line is span.line)
        return next((each for each in own if each.call.answers[0].name.line is span.line.header), None)

    def titles(self, span: Span) -> Iterator[Span]:
        """Its own label, and the headings above it."""
        line = span.line.block
        if line.cells:
            yield line.cells[0]
        elif label := labelled(line):
            yield label[0]
        yield from (each.content for each in (line, *line.headings) if each.kind == "heading")

    def _is_in(self, span: Span, kind: DocumentKind) -> bool:
        if (key := (span.line.block, kind)) not in self._parts:
            titles = (title.text for title in self.titles(span) if not is_the_title(title.line))
            self._parts[key] = self.kinds[span.document] == kind or any(map(_TITLED[kind].search, titles))
        return self._parts[key]

    def is_dissent(self, span: Span) -> bool:
        return self._is_in(span, "dissent")

    def is_resolution(self, span: Span) -> bool:
        return self._is_in(span, "resolutions") and not self.is_dissent(span)

    def is_background(self, span: Span) -> bool:
        """It tells of what was to be voted on, or of something afterwards, or is quoted from elsewhere."""
        kind, heading = self.kinds[span.document], span.line.heading
        is_quoted = (
            span.line.quoted and heading is not None and not is_the_title(heading) and kind != "overview"
        )
        return kind in _BESIDE_THE_VOTE or is_quoted or self._is_in(span, "dossier")

    def is_narration(self, span: Span) -> bool:
        """The record's own account of what happened."""
        return not self.is_a_vote(span) and not self.is_background(span)

    def _is_of_another(self, span: Span, item: Item) -> bool:
        """It stands in a part like the item's own, of which no ballot could be read."""
        own = item.place.line
        for heading in (each for each in (span.line, *span.line.headings) if each.kind == "heading"):
            number, words = item_number(heading.content.text), topic_words(heading.content.text)
            if number and item.number and not self.is_resolution(span):
                return number != item.number
            is_beside = own.kind == "heading" and (heading.heading, heading.level) == (own.heading, own.level)
            if is_beside and item.words and words.isdisjoint(item.words) and heading.span.precedes(own.span):
                return bool(words) and not RESOLVES.search(heading.content.text)
        return False

    def _named_in(self, place: Span, *, in_resolutions: bool) -> Item | None:
        number, words = item_number(place.text, short=in_resolutions), topic_words(place.text)
        if item := self._by_words.get(words) or self._by_number.get(number or 0):
            return item
        own = (each for each in self.options.find(place) if not each.bare_number and not stance_of(each.id))
        named = (each for each in own if len(each.names) == 1)
        if scopes := {scope for each in named for scope in each.names}:
            found = [self.by_id[scope] for scope in scopes]
        else:
            found = [
                item for word in words for item in self._by_first_word.get(word, ()) if item.words <= words
            ]
        if len(found) != 1 and number and not self._by_number:
            found = self.items[number - 1 : number]
        return found[0] if len(found) == 1 else None

    def item_over(self, span: Span) -> Item | None:
        """The item under whose own heading it stands."""
        return self._by_heading.get(span.line.heading) if span.line.heading else None

    def item_at(self, span: Span) -> Item | None:
        if len(self.items) == 1:
            return None if self._is_of_another(span, self.items[0]) else self.items[0]
        in_resolutions = self.is_resolution(span) or self.is_dissent(span)
        for place in (span, *self.titles(span)):
            if item := self._named_in(place, in_resolutions=in_resolutions):
                return item
        above = self.ballots_above(span)
        above = [ballot for ballot in above if len(above) == 1 or ballot.call.line is span.line]
        return above[0].item if len(above) == 1 else None
