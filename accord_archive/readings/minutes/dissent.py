"""The objections that minutes keep under `Dissent`, each with its author and any reply."""

from collections.abc import Iterator

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.facts import Fact, doubt, fact
from accord_archive.readings.kinds import is_named_as_a_part, kind_of
from accord_archive.readings.minutes.members import COLUMNS, Members, name_in
from accord_archive.readings.minutes.outline import Outline
from accord_archive.readings.minutes.passages import entry_at, has_an_author, whole_passage
from accord_archive.readings.minutes.statements import (
    MinutedStatement,
    MistakeError,
    column_of,
    label_of,
    says_none,
)
from accord_archive.readings.names import NAME_END

_UNNAMED = "this objection does not start with a member's name, so it is unclear whose it is"
_OF_A_SUPPORTER = "this names a member who voted for the decision, so it may be no objection"


def is_under_dissent(line: Line) -> bool:
    """True if the line is in a folder's dissent file, or under a `Dissent` heading."""
    name = line.span.document.name
    is_the_registry = kind_of(name) == "dissent" and is_named_as_a_part(name)
    return is_the_registry or any(label_of(heading) == "dissent" for heading in line.headings)


class DissentReader:
    def __init__(self, members: Members, outline: Outline) -> None:
        self._members, self._outline = members, outline
        self._latest: list[Fact] = []
        self._taken: Span | None = None
        """The words of the latest objection or reply."""

    def _agrees(self, member: str, item: str | None) -> bool:
        items = self._outline.items
        about = [items[item]] if item in items else items.values()
        return bool(about) and all(each.agrees(member) for each in about)

    def _is_nested(self, line: Line) -> bool:
        """True if the line is inside the list item of the objection or reply above it."""
        above = self._taken and self._taken.line
        return above is not None and above.kind == "text" and 0 < above.level < line.level

    def _objection(self, name: Span, words: Span | None, item: str | None) -> list[Fact]:
        """Returns one dissent for each member that `name` starts with. `words` defaults to what follows."""
        authors, _ = self._members.at_start_of(name)
        if not authors:
            return [doubt("dissent", name, _UNNAMED, item)]
        head, said = name.partition(NAME_END)
        is_only_a_name = head.end < name.end and self._members.at_start_of(name_in(head))[1].is_blank
        is_an_entry = words or is_only_a_name or name.line.is_item or name.line.kind == "heading"
        is_their_own = is_an_entry and not self._is_nested(name.line)
        if not is_their_own and all(self._agrees(each, item) for each in authors):
            return [doubt("dissent", name, _OF_A_SUPPORTER, item)]
        whole = name if words else whole_passage(name, self._members.names)
        text = words or (whole.between(said.start, whole.end).stripped if is_only_a_name else whole)
        if name.line.kind == "heading" and self._members.at_start_of(name)[1].is_blank:
            text = whole.after(name).stripped
        if text.is_blank:
            below = name.line.below
            text = below.whole_block if below and below.kind == "text" else name
        self._taken = text
        self._latest = [fact("dissent", name, text, actor=author, item=item, text=text) for author in authors]
        return self._latest

    def _reply(self, words: Span) -> None:
        if not self._latest:
            raise MistakeError(words, "a reply must follow the objection that it answers", "dissent")
        if words.line.kind != "row" and not words.is_blank:
            self._taken = words = whole_passage(words, self._members.names)
        for objection in () if says_none(words) else self._latest:
            objection.quote("reason", words)

    def _in_table(self, statement: MinutedStatement, item: str | None) -> Iterator[Fact]:
        header = statement.body[0]
        member, words = column_of(header, *COLUMNS), column_of(header, "objection", "reason", "dissent")
        if member is None or words is None:
            raise MistakeError(
                header.span, "a table of dissent has the columns `Member` and `Objection`", "dissent"
            )
        for row in statement.body[1:]:
            about = row.cell(column_of(header, "item", "resolution"))
            yield from self._objection(
                row.cell(member), row.cell(words), self._outline.item_named(about) or item
            )
            if self._latest:
                self._reply(row.cell(column_of(header, "reply")))

    def facts_in(self, statement: MinutedStatement, item: str | None) -> Iterator[Fact]:
        if statement.label == "reply":
            self._reply(statement.value)
        elif statement.table and not self._is_taken(statement.line):
            yield from self._in_table(statement, item)
        elif statement.inline:
            yield from [] if says_none(statement.inline) else self._objection(statement.inline, None, item)
        else:
            yield from self._in_lines(statement.body or [statement.line] * (not statement.label), item)

    def _in_lines(self, lines: list[Line], item: str | None) -> Iterator[Fact]:
        members = self._members.names
        for line in lines:
            entry = entry_at(line, members)
            if label_of(line) == "reply" and line.pair:
                self._reply(entry.between(line.pair[1].start, entry.end))
            elif line.kind == "heading":
                yield from self._objection(entry, None, item) if members.starting(entry) else ()
            elif has_an_author(line, members) or (
                line.block is line and not says_none(entry) and not self._is_taken(line)
            ):
                yield from self._objection(entry, None, item)

    def _is_taken(self, line: Line) -> bool:
        """True if the line holds words of the objection above it."""
        return self._taken is not None and self._taken.overlaps(line.span)
