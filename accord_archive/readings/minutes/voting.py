"""The statements of minutes that lead to a count: options, eliminations, absences, votes and tallies."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.facts import fact
from accord_archive.readings.minutes.items import NO_ANSWER, MinutedItem
from accord_archive.readings.minutes.members import COLUMNS, Members
from accord_archive.readings.minutes.outline import Outline
from accord_archive.readings.minutes.statements import (
    MinutedStatement,
    MistakeError,
    Mistakes,
    column_of,
    says_none,
)
from accord_archive.readings.names import NAME_END

_AFTER_A_VOTE = re.compile(r"[.;](?=\s|$)|\s-+\s")
_VOTED = re.compile(r"\svoted(?: for)?\s")
_VERSION = re.compile(r"(?:version |v)?(\d{1,4})")


class _Row(NamedTuple):
    member: Span
    vote: Span
    reason: Span
    version: Span | None = None


class Voting:
    def __init__(self, outline: Outline, members: Members, mistakes: Mistakes) -> None:
        self._outline, self._members, self._mistakes = outline, members, mistakes
        self.ballots = 0

    def take_options(self, statement: MinutedStatement) -> None:
        outline, place = self._outline, statement.line.content
        if len(outline.items) > 1 and outline.current is None and outline.dossier_around(statement.line):
            return  # a dossier on several items only repeats their options
        rows = statement.body[1:] if statement.table else []
        entries: list[tuple[Span, Span | None]] = [(row.cell(0), row.cell(1)) for row in rows] or [
            (each, None) for each in statement.entries()
        ]
        if not entries:
            raise MistakeError(place, "list the options below, as in `- A: Weekly`", "options")
        item = outline.item(place)
        listed = [item.list_option(*entry) for entry in entries]
        item.locked = listed if outline.ballot_kind != "vote" else None

    def take_eliminations(self, statement: MinutedStatement) -> None:
        outline = self._outline
        for entry in statement.names():
            items = [outline.current] if outline.current else outline.items.values()
            found = [(item, own[0]) for item in items if (own := item.names.leading(entry))]
            if len(found) != 1:
                cause = "name only options that are listed above, as in `Eliminated: C. It costs too much.`"
                raise MistakeError(entry, cause, "elimination")
            ((item, option),) = found
            if option not in item.eliminated and outline.protocol == "council":
                outline.add(fact("elimination", entry, item=item.id, option=option))
            item.eliminated.add(option)

    def take_absences(self, statement: MinutedStatement) -> None:
        for name in statement.names():
            self._add_absence(name, is_awaited=False)

    def _add_absence(self, name: Span, *, is_awaited: bool) -> None:
        fields = {"actor": self._members.known(name), "round": self._outline.round, "awaited": is_awaited}
        self._outline.add(fact("message", name, text=name.line.content, failed=True, **fields))

    def _open_ballot(self, item: MinutedItem, place: Span) -> None:
        outline = self._outline
        if item.early_tally:
            self._mistakes.append(MistakeError(item.early_tally, "put the tally below its votes", "tally"))
        if item.decided_at == outline.fresh_starts:
            cause = (
                "these votes follow a decision; put them under a heading such as `## Item 2` or `## Round 2`"
            )
            self._mistakes.append(MistakeError(place, cause, "vote"))
        # A runoff is between the options that tied, whichever were listed at first.
        live = [] if outline.ballot_kind == "runoff" else [o for o in item.listed if o not in item.eliminated]
        self.ballots += 1
        fields = {"id": f"b{self.ballots}", "item": item.id, "round": outline.round}
        kind = outline.ballot_kind if item.ballot else "vote"
        ballot = outline.add(fact("ballot", place, kind=kind, options=item.locked or live or None, **fields))
        for overtaken in item.reopen(ballot):
            outline.remove(overtaken)

    def _version_in(self, cell: Span | None) -> int | None:
        if cell is None or says_none(cell):
            return None
        if not (number := _VERSION.fullmatch(cell.key)) or not 0 < int(number[1]) <= self._outline.version:
            cause = "give the number of a version that has a heading above, such as `## Version 1`"
            raise MistakeError(cell, cause, "version")
        return int(number[1])

    def _cast(self, item: MinutedItem, row: _Row) -> None:
        if row.vote.key in NO_ANSWER:
            self._add_absence(row.member, is_awaited=row.vote.key != "absent")
            return
        fields = item.vote_in(row.vote) | {"ballot": item.ballot_id}
        fields["actor"] = member = self._members.id_for(row.member)
        item.choices[member] = fields.get("option")
        reason, version = None if says_none(row.reason) else row.reason, self._version_in(row.version)
        version = version or self._outline.version_of(item)
        self._outline.add(fact("vote", row.member, row.vote, text=reason, version=version, **fields))

    def _take_ballot(self, item: MinutedItem, place: Span, rows: Sequence[_Row]) -> None:
        self._open_ballot(item, place)
        silent = self._members.without([row.member for row in rows])
        for row in rows:
            with self._mistakes.noted():
                self._members.refuse_misspelling(row.member, silent)
                self._cast(item, row)

    def _take_list(self, place: Span, pairs: Sequence[tuple[Span, Span]]) -> None:
        rows = [_Row(name, *value.partition(_AFTER_A_VOTE)) for name, value in pairs]
        self._take_ballot(self._outline.item(place), place, rows)
        self._outline.ballot_kind = "vote"

    def take_table(self, statement: MinutedStatement) -> None:
        """Records the votes in a table that has a `Vote` column, or a column for each item."""
        outline, (header, *rows) = self._outline, statement.body
        member, vote = column_of(header, *COLUMNS), column_of(header, "vote", "verdict")
        titled = ((column, outline.item_named(cell)) for column, cell in enumerate(header.cells))
        columns = [(vote, None)] if vote is not None else [each for each in titled if each[1]]
        if member is None or not columns:
            self._refuse_table_of_members(statement)
            return
        reason, version = column_of(header, "reason"), column_of(header, "version")
        for column, number in columns:
            title = header.cell(column)
            item = outline.open_item(number, title) if number else outline.item(title)
            votes = [_Row(r.cell(member), r.cell(column), r.cell(reason), r.cell(version)) for r in rows]
            self._take_ballot(item, title, votes)
        outline.ballot_kind = "vote"

    def _refuse_table_of_members(self, statement: MinutedStatement) -> None:
        header, *rows = statement.body
        lines = (header.cells, *([row.cell(column) for row in rows] for column in range(2)))
        has_members = any(
            len({self._members.names.get(cell) for cell in cells} - {None}) > 1 for cells in lines
        )
        if has_members or column_of(header, *COLUMNS, "vote") is not None or statement.label == "votes":
            cause = (
                "a table of members must have the columns `Member` and `Vote`, or stand under `## Members`"
            )
            raise MistakeError(header.span, cause, "vote")

    def take_votes(self, statement: MinutedStatement) -> None:
        """Records the table or list under `Votes`. A `Votes` heading over prose is ignored."""
        place = statement.line.content
        if statement.table:
            self.take_table(statement)
        elif statement.is_a_list:
            pairs = [entry.partition(NAME_END) for entry in statement.entries()]
            if unnamed := next((name for name, value in pairs if value.is_blank), None):
                raise MistakeError(unnamed, "write a vote as `- Security: block. The reason.`", "vote")
            self._take_list(place, pairs)
        elif statement.line.kind != "heading":
            raise MistakeError(
                place, "give the votes below, in a table with the columns `Member` and `Vote`", "vote"
            )

    def take_voted(self, first: Line) -> None:
        """Records a ballot from a list in which every line is like `- Security voted block`."""
        pairs = [line.content.partition(_VOTED) for line in first.whole_group]
        if len(pairs) > 1 and all(self._members.names.get(name) and not v.is_blank for name, v in pairs):
            self._take_list(first.content, pairs)

    def take_invalid(self, statement: MinutedStatement) -> None:
        entries = statement.entries() if statement.is_a_list else [statement.value]
        for entry in (each for each in entries if not says_none(each)):
            item = self._outline.item(entry, "exclusion")
            if not (named := self._members.at_start_of(entry)[0]) or item.ballot is None:
                cause = (
                    "below the votes, say whose is invalid and why, as in `Invalid: Legal. C was eliminated.`"
                )
                raise MistakeError(entry, cause, "exclusion")
            for member in named if self._outline.protocol == "council" else ():
                self._outline.add(fact("exclusion", entry, actor=member, ballot=item.ballot_id, text=entry))

    def take_tally(self, statement: MinutedStatement) -> None:
        """Records one tally, or a list that has a tally for each item."""
        entries = statement.entries() if statement.is_a_list else [statement.value]
        for entry in entries:
            name, value = entry.partition(NAME_END)
            item = None if value.is_blank else self._outline.items.get(self._outline.item_named(name) or "")
            if item is None and len(entries) > 1:
                raise MistakeError(
                    entry, "give the whole count on one line, as in `Tally: A 2, B 1`", "tally"
                )
            self.add_tally(item or self._item_counted_in(entry), value if item else entry)

    def _item_counted_in(self, count: Span) -> MinutedItem:
        """Returns the item that a tally is for. Outside any item's section, the options it names decide."""
        items = () if self._outline.current else self._outline.items.values()
        found = [item for item in items if any(item.names.is_in(option, [count]) for option in item.votes)]
        return found[0] if len(found) == 1 else self._outline.item(count, "tally")

    def add_tally(self, item: MinutedItem, value: Span) -> None:
        fields, outline = item.tally_in(value), self._outline
        is_of_a_later_vote = item.ballot and (
            outline.ballot_kind != "vote" or 0 < (item.ballot.fields.get("round") or 0) < (outline.round or 0)
        )
        if is_of_a_later_vote and not item.is_concluded:
            self._open_ballot(item, value)  # the minutes give this ballot's tally, but not its votes
            outline.ballot_kind = "vote"
        lines = (line.content for line in value.lines[1:])
        self._outline.add(fact("tally", value, *lines, item=item.id, ballot=item.ballot_id, **fields))
        item.early_tally = None if item.ballot else value
