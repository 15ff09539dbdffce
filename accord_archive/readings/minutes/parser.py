"""Goes through the statements of declared minutes, and keeps track of the item, the round and the ballot."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, get_args

from accord_archive.model.charter import Charter
from accord_archive.model.events.voting import Stage
from accord_archive.protocols.council.events import DossierPart
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, Reading, doubt, fact, first_line_of
from accord_archive.readings.kinds import kind_of
from accord_archive.readings.minutes.dissent import DissentReader
from accord_archive.readings.minutes.items import NO_ANSWER, Item
from accord_archive.readings.minutes.members import COLUMNS, Members
from accord_archive.readings.minutes.statements import (
    Label,
    MistakeError,
    Statement,
    column_of,
    in_order,
    says_none,
    statements_in,
)
from accord_archive.readings.names import CLAUSE_END, NAME_END, Names

_ITEM = re.compile(r"\b(?:item|resolution) +(\d{1,4})\b(?![.,]\d)", re.I)
_ITEM_HEADING = re.compile(rf"\W*(?:(?:rerun|runoff|vote)\b[\w ]{{0,6}})?{_ITEM.pattern}[\s:.)-]*", re.I)
_ROUND = re.compile(r"\W*(?:dossier\b\W*(?:for )?)?round +(\d{1,3}|(?-i:[A-G]))\b", re.I)
_VERSION = re.compile(r"\W*(?:version +|v)?(\d{1,4})\s*(?:[:(-]|$)", re.I)
_BALLOT_KIND = re.compile(r"\b(?:(re-?run)|run-?off)\b", re.I)
_NUMBERING = re.compile(r"\W*\d{1,3}[.)] +")
_STAGES: dict[str, Stage] = {stage.replace("-", " "): stage for stage in get_args(Stage)}
_DOSSIER_PARTS: dict[Label | None, DossierPart] = {
    "purpose": "purpose",
    "options": "live",
    "eliminated": "eliminated",
    "question": "questions",
    "fault lines": "fault-lines",
    "quorum": "quorum",
}
_QUORUM = re.compile(r"\W*(?:(all)\b|(\d{1,4})\b(?![/%.]\d|%))", re.I)
_AFTER_A_VOTE = re.compile(r"[.;](?=\s|$)|\s-+\s")
_CALLED_UNANIMOUS = re.compile(r"\b(?:unanim|consensus)", re.I)
_DECIDERS = {"vote": "vote", "chair": "facilitator", "facilitator": "facilitator", "user": "user"}
_AT_THE_END = 10_000


class Parser:
    def __init__(self, reading: Reading, charter: Charter | None) -> None:
        self.reading, self.mistakes = reading, list[MistakeError]()
        self._members = Members(reading.actors, charter)
        self._items: dict[str, Item] = {}
        self._titles = Names()
        self._current: Item | None = None
        self._dissent = DissentReader(self._members, self._item_named)
        self._facts: list[tuple[int, Fact]] = []
        """Each with the round that it belongs to, by which a folder's facts are put in order."""
        self._rounds: dict[int, Fact] = {}
        self._round: int | None = None
        self._place = 0
        self._convening: Fact | None = None
        self._dossier: Fact | None = None
        self._sections: dict[str, Line] = {}
        """The headings of the round, the dossier and the dissent that are under way."""
        self._ballots = self._version = 0
        self._ballot_kind = "vote"

    def _add(self, new: Fact) -> Fact:
        self._facts.append((self._place, new))
        return new

    def _open_item(self, number: str, place: Span) -> Item:
        if number not in self._items:
            self._items[number] = Item(number, self._add(fact("item", place, item=number, options=[])))
        return self._items[number]

    def _item(self, place: Span) -> Item:
        """Gives the item under way. Minutes without item headings have one."""
        if self._current is None and len(self._items) > 1:
            cause = "the minutes have several items, so put this under a heading such as `## Item 1`"
            raise MistakeError(place, cause, "vote")
        self._current = self._current or self._open_item(next(iter(self._items), "1"), place)
        return self._current

    def _item_named(self, name: Span) -> str | None:
        found = _ITEM.search(name.text) or re.fullmatch(r"\W*R?(\d{1,4})\W*", name.text)
        numbering = _NUMBERING.match(name.text)
        return (
            str(int(found[1]))
            if found
            else self._titles.get(name.after(name.at(numbering)) if numbering else name)
        )

    def _is_in(self, section: str, line: Line) -> bool:
        heading = self._sections.get(section)
        return (
            heading is not None and heading.section.holds(line.span) and line.span.start < heading.section_end
        )

    def _take_heading(self, line: Line) -> None:
        title = line.content
        if number := _ROUND.match(title.text):
            self._start_round(
                line, int(number[1]) if number[1].isdecimal() else ord(number[1]) - ord("A") + 1
            )
        if "dossier" in title.key.split() and self._round and self.reading.protocol == "council":
            self._dossier = self._add(fact("dossier", title, round=self._round, text=line.section, parts=[]))
            self._sections["dossier"] = line
        if named := _ITEM_HEADING.match(title.text):
            self._current = item = self._open_item(str(int(named[1])), title)
            if not (own := title.after(title.at(named))).is_blank and "title" not in item.fact.fields:
                item.fact.fields["title"] = own.plain[:200]
                self._titles.add(own.plain, item.id)
        elif known := self._item_named(title):
            self._current = self._items.get(known, self._current)
        if kind := _BALLOT_KIND.search(title.text):
            self._ballot_kind = "rerun" if kind[1] else "runoff"
        if title.key.startswith("version ") and (version := _VERSION.match(title.text)):
            self._start_version(line, int(version[1]))

    def _start_round(self, line: Line, number: int) -> None:
        self._round = self._place = number
        self._sections["round"] = line
        if number not in self._rounds:
            self._rounds[number] = self._add(fact("round", line.content, round=number))
        words = f" {line.content.key} "
        if stage := next((stage for name, stage in _STAGES.items() if f" {name}" in words), None):
            self._rounds[number].fields.setdefault("stage", stage)

    def _start_version(self, line: Line, number: int) -> None:
        if number <= self._version:
            cause = f"version numbers go up through the whole minutes, so this must be above {self._version}"
            raise MistakeError(line.content, cause, "version")
        self._version, below = number, line.below
        is_prose = below and below.kind == "text" and line.section.holds(below.span)
        text = below.whole_block if below and is_prose else line.content
        self._add(fact("version", line.content, actor="facilitator", number=number, text=text))

    def _take_members(self, statement: Statement) -> None:
        self._members.add(statement)
        convening = self._members.convening()
        if self._convening is None or (statement.label == "members" and self._ballots):
            self._convening = self._add(convening)
        self._convening.fields |= convening.fields
        self._convening.cited = convening.cited

    def _take_absence(self, name: Span, *, is_awaited: bool = False) -> None:
        member = self._members.known(name)
        fields = {"actor": member, "round": self._round, "failed": True, "awaited": is_awaited}
        self._add(
            fact(
                "message", name, text=name.line.content if not name.line.header else name.line.span, **fields
            )
        )

    def _take_quorum(self, statement: Statement) -> None:
        if not (found := _QUORUM.match(statement.value.text)):
            raise MistakeError(statement.value, "a quorum is a number or all, as in `Quorum: 4`", "quorum")
        holder = self._dossier if self._is_in("dossier", statement.line) else self._convening
        if holder is None:
            raise MistakeError(statement.value, "name the members before their quorum", "quorum")
        holder.fields["quorum"] = "all" if found[1] else int(found[2])
        holder.cited.append((None, first_line_of(statement.value)))

    def _take_options(self, statement: Statement) -> None:
        entries = [row.cell(0) for row in statement.body[1:]] if statement.table else statement.entries()
        if len(self._items) > 1 and self._current is None and self._is_in("dossier", statement.line):
            return  # a dossier on several items only repeats their options
        if not entries:
            raise MistakeError(
                statement.line.content, "list the options below, as in `- A: Weekly`", "options"
            )
        item = self._item(statement.line.content)
        listed = [item.list_option(each, each.line.cell(1) if statement.table else None) for each in entries]
        item.locked = listed if self._ballot_kind != "vote" else None

    def _take_eliminations(self, statement: Statement) -> None:
        for entry in statement.entries():
            items = [self._current] if self._current else self._items.values()
            found = [(item, own[0]) for item in items if (own := item.names.starting(entry))]
            if len(found) != 1:
                cause = "name options that were listed above, as in `Eliminated: C`"
                raise MistakeError(entry, cause, "elimination")
            ((item, option),) = found
            if option not in item.eliminated and self.reading.protocol == "council":
                self._add(fact("elimination", entry, item=item.id, option=option))
            item.eliminated.add(option)

    def _open_ballot(self, item: Item, place: Span) -> None:
        self._ballots += 1
        is_locked = item.listed and self._ballot_kind != "runoff"
        live = item.locked or [
            option for option in item.listed if option not in item.eliminated and is_locked
        ]
        fields = {"id": f"b{self._ballots}", "item": item.id, "round": self._round, "options": live or None}
        item.ballot = self._add(
            fact("ballot", place, kind=self._ballot_kind if item.ballot else "vote", **fields)
        )
        item.votes.clear()
        item.locked = None

    def _cast(self, item: Item, name: Span, value: Span, reason: Span, version: Span | None = None) -> None:
        if value.key in NO_ANSWER:
            self._take_absence(name, is_awaited=value.key != "absent")
            return
        fields: dict[str, Any] = item.vote_in(value)
        if version and not says_none(version):
            if not (number := _VERSION.match(version.text)) or not 0 < int(number[1]) <= self._version:
                cause = "give the number of a version that has a heading above, such as `## Version 1`"
                raise MistakeError(version, cause, "version")
            fields["version"] = int(number[1])
        assert item.ballot is not None
        ballot, text = item.ballot.fields["id"], None if says_none(reason) else reason
        self._add(
            fact("vote", name, value, actor=self._members.id_for(name), ballot=ballot, text=text, **fields)
        )
        item.votes.update(filter(None, [fields.get("option")]))

    def _take_ballot(self, item: Item, place: Span, votes: Sequence[tuple[Span, ...]]) -> None:
        self._open_ballot(item, place)
        voters = {self._members.id_for(name) for name, *_ in votes}
        for name, *rest in votes:
            with self._noting_mistakes():
                self._members.refuse_misspelling(name, voters)
                self._cast(item, name, *rest)

    def _take_table(self, statement: Statement) -> None:
        header, rows = statement.body[0], statement.body[1:]
        member = column_of(header, *COLUMNS)
        reason, version = column_of(header, "reason"), column_of(header, "version")
        named = {
            n: item for n, cell in enumerate(header.cells) if n != member and (item := self._item_named(cell))
        }
        vote = column_of(header, "vote", "verdict")
        if member is None or (vote is None and not named):
            self._refuse_table_of_members(statement)
            return
        for column, number in ({vote: None} if vote is not None else named).items():
            item = self._open_item(number, header.cell(column)) if number else self._item(header.span)
            votes = [(r.cell(member), r.cell(column), r.cell(reason), r.cell(version)) for r in rows]
            self._take_ballot(item, header.cell(column), votes)
        self._ballot_kind = "vote"

    def _refuse_table_of_members(self, statement: Statement) -> None:
        header, names = statement.body[0], self._members.names
        in_rows = any(sum(bool(names.get(r.cell(n))) for r in statement.body[1:]) > 1 for n in range(2))
        in_header = sum(bool(names.get(cell)) for cell in header.cells) > 1
        if (
            in_rows
            or in_header
            or column_of(header, *COLUMNS, "vote") is not None
            or statement.label == "votes"
        ):
            cause = (
                "a table of members must have the columns `Member` and `Vote`, or stand under `## Members`"
            )
            raise MistakeError(header.span, cause, "vote")

    def _take_votes(self, statement: Statement) -> None:
        """Takes the list under `Votes`. A heading over prose only introduces a table further down."""
        if statement.table:
            self._take_table(statement)
        elif statement.body and statement.body[0].is_item:
            pairs = [entry.partition(NAME_END) for entry in statement.entries()]
            if unnamed := next((name for name, value in pairs if value.is_blank), None):
                raise MistakeError(unnamed, "write a vote as `- Security: block. The reason.`", "vote")
            votes = [(name, *value.partition(_AFTER_A_VOTE)) for name, value in pairs]
            self._take_ballot(self._item(statement.line.content), statement.line.content, votes)
            self._ballot_kind = "vote"
        elif statement.line.kind != "heading":
            cause = "give the votes below, in a table with the columns `Member` and `Vote`"
            raise MistakeError(statement.line.content, cause, "vote")

    def _ballot_id(self, item: Item) -> str | None:
        return item.ballot.fields["id"] if item.ballot else None

    def _take_invalid(self, statement: Statement) -> None:
        item = self._item(statement.line.content)
        for entry in (
            statement.entries() if statement.body else [statement.value] * (not says_none(statement.value))
        ):
            if not (named := self._members.names.starting(entry)) or item.ballot is None:
                cause = "after a ballot, name whose vote is invalid and why, as in `Invalid: Legal. C was eliminated.`"
                raise MistakeError(entry, cause, "exclusion")
            if self.reading.protocol == "council":
                self._add(fact("exclusion", entry, actor=named[0], ballot=self._ballot_id(item), text=entry))

    def _take_tally(self, statement: Statement) -> None:
        entries = statement.entries() if statement.body and statement.body[0].is_item else [statement.value]
        for entry in entries:
            name, value = entry.partition(NAME_END)
            number = None if value.is_blank else self._item_named(name)
            item = self._items.get(number or "") or self._item(statement.line.content)
            if len(entries) > 1 and number is None:
                raise MistakeError(
                    entry, "give the whole count on one line, as in `Tally: A 2, B 1`", "tally"
                )
            self._add_tally(item, value if number else entry)

    def _add_tally(self, item: Item, value: Span) -> None:
        fields = item.tally_in(value)
        self._add(
            fact(
                "tally",
                *(line.span for line in value.lines[1:]),
                value,
                item=item.id,
                ballot=self._ballot_id(item),
                **fields,
            )
        )

    def _take_decision(self, statement: Statement) -> None:
        item, value = self._item(statement.line.content), statement.value
        item.ending = "in-progress", statement.line.content
        ending, option, unanimity, count = item.decision_in(value)
        item.ending, item.resolution = (ending, value), None
        if option is None:
            return
        if count:
            self._add_tally(item, count)
        item.resolution = self._add(fact("resolution", value, item=item.id, option=option, text=value))
        if unanimity:
            word = "consensus" if "consensus" in unanimity.key else "unanimous"
            # A consensus is honest where the dissent is stated with it.
            is_beside = word == "consensus" and self._members.names.within(value.after(unanimity))
            self._add(fact("consensus", unanimity, item=item.id, word=word, dissent_stated=bool(is_beside)))
        elif _CALLED_UNANIMOUS.search(value.text):
            hint = "the decision speaks of unanimity or consensus in prose; `approved unanimously` would state it"
            self._add(doubt("consensus", value, hint, item.id))

    def _take_decider(self, statement: Statement) -> None:
        item, who = self._item(statement.line.content), statement.value.partition(CLAUSE_END)[0]
        by = _DECIDERS.get(who.key.removeprefix("the "))
        if by is None or item.ending is None:
            cause = "below the decision, write `Decided by:` and then vote, chair or user"
            raise MistakeError(statement.value, cause, "resolution")
        if item.resolution:
            item.resolution.fields["by"] = by

    def _take_labelled(self, statement: Statement) -> None:
        line, label = statement.line, statement.label
        if self._dossier and label in _DOSSIER_PARTS and self._is_in("dossier", line):
            self._dossier.fields["parts"] += [_DOSSIER_PARTS[label]]
        elif label == "question" and not self._items and not statement.value.is_blank:
            self.reading.question = self.reading.question or statement.value.plain
        is_only_a_title = line.kind == "heading" and not statement.body and statement.inline is None
        match label:
            case "dissent" | "reply":
                self._sections |= {"dissent": line} if label == "dissent" and line.kind == "heading" else {}
                self._take_dissent(statement)
            case _ if is_only_a_title:
                pass
            case "members" | "advisers":
                self._take_members(statement)
            case "absent":
                for name in statement.entries():
                    self._take_absence(name)
            case "motion" if not statement.value.is_blank:
                motion = self._item(line.content).fact
                motion.fields["motion"] = statement.value.raw.strip()
                motion.cited.append(("motion", first_line_of(statement.value)))
            case _ if label in self._TAKERS:
                self._TAKERS[label](self, statement)

    _TAKERS: ClassVar[dict[Label | None, Callable[["Parser", Statement], None]]] = {
        "quorum": _take_quorum,
        "options": _take_options,
        "eliminated": _take_eliminations,
        "votes": _take_votes,
        "invalid": _take_invalid,
        "tally": _take_tally,
        "decision": _take_decision,
        "decided by": _take_decider,
    }

    def _take_dissent(self, statement: Statement) -> None:
        for found in self._dissent.facts_in(statement, self._current and self._current.id):
            self._add(found)

    def _take_turn(self, line: Line) -> None:
        if line.pair and not line.pair[1].is_blank and (member := self._members.names.get(line.pair[0])):
            end = line.block.block_end if line.is_item else line.span.end
            words = line.span.between(line.pair[1].start, end)
            self._add(fact("message", line.pair[0], words, actor=member, round=self._round, text=words))

    def _take(self, statement: Statement, *, is_registry: bool) -> None:
        line = statement.line
        if line.kind == "heading":
            self._take_heading(line)
        if statement.label:
            self._take_labelled(statement)
        elif is_registry or self._is_in("dissent", line):
            self._take_dissent(statement)
        elif statement.table:
            self._take_table(statement)
        elif line.kind == "text" and self._is_in("round", line) and not self._is_in("dossier", line):
            self._take_turn(line)

    @contextmanager
    def _noting_mistakes(self) -> Iterator[None]:
        try:
            yield
        except MistakeError as mistake:
            self.mistakes.append(mistake)

    def _conclude(self, start: Span) -> None:
        for item in self._items.values() or [self._open_item("1", start)]:
            if item.ending is None:
                which = f" for item {item.id}" if len(self._items) > 1 else ""
                cause = f"no decision was found{which}. Add a line such as `Decision: approved` or `Decision: pending`"
                self.mistakes.append(MistakeError(item.fact.own[0], cause, "resolution"))
        endings = dict(item.ending for item in self._items.values() if item.ending)
        if outcome := next((each for each in ("in-progress", "unresolved") if each in endings), None):
            self._facts.append((_AT_THE_END, fact("claim", endings[outcome], outcome=outcome)))

    def parse(self, documents: Sequence[Blocks]) -> None:
        ordered = in_order(documents)
        for document in ordered:
            kind = kind_of(document.name) if len(documents) > 1 else None
            self._current, self._sections = None, {}
            self._round = max(self._rounds, default=None) if kind == "ballot" else None
            self._place = _AT_THE_END if kind in ("resolutions", "dissent") else self._round or 0
            for statement in statements_in(document):
                with self._noting_mistakes():
                    self._take(statement, is_registry=kind == "dissent")
        self._conclude((ordered or documents)[0].whole)
        facts = sorted(self._facts, key=lambda each: each[0]) if len(ordered) > 1 else self._facts
        self.reading.facts = [each for _, each in facts]
