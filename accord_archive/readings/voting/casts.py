"""The votes that a document gives plainly: by a cell, a labelled line, or a seat and a verb of voting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Mention
from accord_archive.readings.vocabulary import ABSTAINS, NEGATED, VOTE, asserted, stems
from accord_archive.readings.voting.layout import Layout

# What may stand between the two halves of "Legal (gpt): B", of "B, 2 votes: Legal", and of "voted for B".
_SEAT_TO_OPTION = re.compile(
    r"""[ "'\]]*+(?:\([^()]{0,60}\))?[ "'\]:=→>(\[-]*+(?:op[ct]\w+ +)?[(\[ ]*+""", re.I
)
_OPTION_TO_SEAT = re.compile(
    r"""[ "')]*+(?:\([^()]{0,60}\))?[ \d]*+(?:votes? *+)?[:=(←-][ \d:(\["-]*""", re.I
)
_LITTLE_WORDS = r"for|is|goes|to|por|pour|para|für|за|the|[ln]?[aeo]l?|op[ct]\w+"
_VERB_TO_OPTION = re.compile(rf"""[ "':=→(\[-]*(?:(?:{_LITTLE_WORDS})\b[ (]*){{0,3}}""", re.I)

_VOTING = stems(
    r"vot[aeioé]\w* ballot$ chose$ chooses?$ choice$ picks?$ picked$ stimm\w* wähl\w* голос\w* 投票?给? 选择"
)
_OF_OTHERS = re.compile(r"\b(?:who|whoever|those|others?|that)$", re.I)
_FIRST_PERSON = re.compile(r"\b(?:I|my)\b[^.;]{0,14}$", re.I)
_VERB_FOLLOWS = re.compile(r"[にへ]一?(?:投票|票)")
_AGAINST = stems("against oppos dissent object reject propos author")

_KEY_AND_VALUE = re.compile(r"""([\w -]{1,40})"?\s{0,20}+[:=]\s*+([^,{}\n]*)""")
_MARK = re.compile(r"\s*[✓xX×1]\s*")
_TICKED, _UNTICKED = re.compile(r"\W*\[[xX]\]"), re.compile(r"\W*\[ \]")
_BEFORE_AN_ENTRY = re.compile(r"(?:^|[,·;/&+]|\band|\bthe) *$", re.I)
_AFTER_AN_ENTRY = re.compile(r" *(?:$|[,·;/&+]|and\b)")
_LONGEST_NAME, _NEAR = 40, 20


@dataclass(eq=False)
class Cast:
    seat: Mention
    value: Span
    choice: Mention | Literal["abstains", "other"]
    called_a_vote: bool
    lane: object = None
    """In a table, what the votes of one ballot share: a column or a row."""

    def option(self, item: str) -> str | None:
        return self.choice.within(item) if isinstance(self.choice, Mention) else None


class Casts:
    def __init__(self, examination: Examination) -> None:
        self.layout = layout = Layout(examination)
        self.speakers: dict[Line, Mention] = {}
        self._topics: dict[Line, Mention] = {}
        for document in examination.documents.values():
            self.speakers |= layout.speakers(document.whole.lines)
            self._topics |= layout.topics(document.whole.lines)
        self.all: list[Cast] = []
        for line in examination.lines:
            for cast in self._on(line):
                cast.called_a_vote |= any(VOTE.search(each.span.text) for each in list(line.headings)[:2])
                self.all.append(cast)

    def _on(self, line: Line) -> list[Cast]:
        if line.header:
            return list(self._in_row(line, line.header)) if line.is_entry else []
        if line.kind == "code" and (owner := self._owner_of_record(line)):
            fields = ((key, value) for key, value in _fields(line.span) if not value.holds(owner.span))
            return [c for key, value in fields for c in self._in_cell(owner, value, key, (line.group, key))]
        return list(self._in_sentences(line)) or list(self._by_context(line))

    def _in_sentences(self, line: Line) -> Iterator[Cast]:
        content, label = line.content, self.layout.label(line)
        for company, following in pairwise([*self.layout.companies(content), []]):
            speaks = company[0] == label and bool(re.search(r"[:\]】]", content.text[: 2 * _LONGEST_NAME]))
            rest = content.after(company[-1].span)
            rest = rest.before(following[0].span) if following and not speaks else rest
            casts = [*self._after_name(company[0], rest, speaks)] or [
                *self._after_option(company[0], content)
            ]
            for seat in {each.id: each for each in company}.values():
                yield from (replace(cast, seat=seat) for cast in casts)

    def _by_context(self, line: Line) -> Iterator[Cast]:
        label, speaker = self.layout.label(line), self.speakers.get(line)
        if label and (topic := self._topics.get(line)):
            yield Cast(label, topic.span, topic, False)
        elif speaker and not label and not _UNTICKED.match(line.span.text):
            # A seat's first line may be its bare choice. A later one must be ticked, or say that it is.
            opens = speaker.span.line.below is line or not speaker.span.line.span.gap_to(line.span).strip()
            first = opens if speaker.span.precedes(line.span) else line.group is line
            if not first and any(seat.id != speaker.id for seat in self.layout.seats_in(line.content)):
                return
            read = self._after_name if first or _TICKED.match(line.span.text) else self._by_verb
            yield from read(speaker, line.content, True)

    def _after_name(self, seat: Mention, rest: Span, own_words: bool) -> Iterator[Cast]:
        gap = _SEAT_TO_OPTION.match(rest.text)
        if choice := self.layout.value(rest, _SEAT_TO_OPTION):
            yield Cast(seat, choice.span, choice, False)
        elif gap and ABSTAINS.match(rest.text, gap.end()):
            yield Cast(seat, rest, "abstains", True)
        else:
            yield from self._by_verb(seat, rest, own_words)

    def _by_verb(self, seat: Mention, rest: Span, own_words: bool) -> Iterator[Cast]:
        """A verb of voting with its object: in the seat's sentence, or said by the seat of itself."""
        for option in self.layout.options.find(rest) if own_words and not self.layout.seats_in(rest) else ():
            if _VERB_FOLLOWS.match(rest.after(option.span).text):
                yield Cast(seat, option.span, option, True)
        for verb in filter(asserted, _VOTING.finditer(rest.text)):
            before, after = rest.before(rest.at(verb)), rest.after(rest.at(verb))
            is_a_label = before.text.rstrip().endswith((".", "!")) and after.text.lstrip().startswith(":")
            is_its_vote = (
                (is_a_label or _is_said_of_itself(before)) if own_words else not _is_of_others(before)
            )
            if not is_its_vote:
                continue
            if choice := self.layout.leading_option(after, _VERB_TO_OPTION):
                yield Cast(seat, choice.span, choice, True)
            elif value := re.match(
                r'"?\s*:\s*([^\s,][^,]*)' if rest.line.kind == "code" else r"\s*:(.+)", after.text
            ):
                yield Cast(
                    seat,
                    after.at(value, 1),
                    "abstains" if ABSTAINS.search(value[1][:_LONGEST_NAME]) else "other",
                    True,
                )

    def _after_option(self, seat: Mention, content: Span) -> Iterator[Cast]:
        """An option, then its voters."""
        for option in self.layout.options.find(content.before(seat.span))[-1:]:
            opposed = _AGAINST.search(content.before(option.span).text[-_LONGEST_NAME:])
            is_subject = re.match(r" +(?!and\b)[a-z]", content.after(seat.span).text)
            if _OPTION_TO_SEAT.fullmatch(option.span.gap_to(seat.span)) and not opposed and not is_subject:
                yield Cast(seat, option.span, option, False)

    def _owner_of_record(self, line: Line) -> Mention | None:
        """The one seat that a record of YAML or JSON gives as a value."""
        values = (value for _, value in _fields(line.whole_block) if len(value.text) < _LONGEST_NAME)
        named = [*filter(None, map(self.layout.leading_seat, values))]
        return named[0] if len({seat.id for seat in named}) == 1 else None

    def _in_cell(self, seat: Mention, cell: Span, title: str, lane: object) -> Iterator[Cast]:
        voting = bool(VOTE.search(title)) and "?" not in title
        if choice := (self.layout.leading_option if voting else self.layout.value)(cell):
            yield Cast(seat, cell, choice, voting, lane)
        elif ABSTAINS.match(cell.text.strip(' "')):
            yield Cast(seat, cell, "abstains", True, lane)
        elif voting and cell.words and not re.search(r"s\b|ing\b", title):  # a roster's "Votes" or "Voting"
            yield Cast(seat, cell, "other", True, lane)

    def _voters(self, cell: Span, option: Mention, lane: object) -> Iterator[Cast]:
        """A cell that is a list of names, and not a remark about them."""
        text = re.sub(r"\([^()]*\)", lambda remark: " " * len(remark[0]), cell.text)
        for seat in self.layout.seats_in(cell):
            before, after = text[: seat.span.start - cell.start], text[seat.span.end - cell.start :]
            if _BEFORE_AN_ENTRY.search(before) and _AFTER_AN_ENTRY.match(after):
                yield Cast(seat, option.span, option, False, lane)

    def _subject(self, row: Line) -> tuple[Mention | None, Mention | None]:
        """The seat or the option that a row is about."""
        for cell in row.cells[:2]:
            seat, option = self.layout.leading_seat(cell), self.layout.leading_option(cell)
            if seat or (option and not option.bare_number):
                return seat, option
        return None, None

    def _in_row(self, row: Line, table: Line) -> Iterator[Cast]:
        seat, option = self._subject(row)
        for column, (title, cell) in enumerate(zip(table.cells, row.cells, strict=False)):
            column_seat, column_option = self.layout.leading_seat(title), self.layout.value(title)
            if column_seat and option and _MARK.fullmatch(cell.text):
                yield Cast(column_seat, cell, option, True, table)
            elif column_seat and not seat:
                yield from self._in_cell(column_seat, cell, row.cells[0].text, row)
            elif seat and column_option and _MARK.fullmatch(cell.text):
                yield Cast(seat, cell, column_option, True, table)
            elif column_option and not _AGAINST.search(row.cells[0].text):
                yield from self._voters(cell, column_option, row)
            elif seat and not cell.holds(seat.span):
                yield from self._in_cell(seat, cell, title.text, (table, column))
            elif option and not (_AGAINST.search(title.text) or NEGATED.search(title.text)):
                yield from self._voters(cell, option, table)


def _is_said_of_itself(before: Span) -> bool:
    near = max(len(before.text) - _NEAR, 0)
    return not before.has_more_words_than(3) or bool(_FIRST_PERSON.search(before.text, near))


def _is_of_others(before: Span) -> bool:
    text = before.text.rstrip()
    return "." in text or ";" in text or bool(_OF_OTHERS.search(text, max(len(text) - _NEAR, 0)))


def _fields(span: Span) -> Iterator[tuple[str, Span]]:
    return ((field[1].strip(" -"), span.at(field, 2)) for field in _KEY_AND_VALUE.finditer(span.text))
