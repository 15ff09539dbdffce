"""Finds votes, tallies and dissent that a reading may have left out, and leaves their rules unproven."""

import re
from collections.abc import Collection, Iterator

from accord_archive.model.events.common import Aside, Claim, Dissent, Document, Item, Message, Topic
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Tally, Vote
from accord_archive.readings.agenda import Agenda
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import NAME_END
from accord_archive.readings.tallies import BETWEEN_COUNTS, tally_in

_NO_VOTES = "no member's own vote is given here, so the count cannot be checked"
_UNCITED = "this line pairs a member with an option, and is not read as a vote"
_UNREAD_MEMBER = "this names a member among the votes, and none of theirs is read"
_MAY_BE_IN_PROSE = "the votes are in prose, and a member has neither a vote nor an absence"
_UNREAD_TALLY = "this pairs options with figures, and is not read as a tally"
_UNREAD_DISSENT = "this names a member in the record of dissent, and no objection of theirs is read"
_NO_ENDING = "the reading says neither how the vote ended nor that it is still open"


def _covered(span: Span) -> list[Line]:
    """Returns the lines that an aside covers: its table, list or paragraph, and any that it introduces."""
    line, below = span.line, span.line.below
    if below is None or below.kind == "heading":
        return line.whole_group
    leads_in = line.kind == "text" and not line.level and (below.kind != "text" or below.is_item)
    return line.whole_group + (below.whole_group if leads_in or line.kind == "heading" else [])


def _name_on(line: Line) -> Span:
    """Returns the part of a line where the name of whoever votes there would be."""
    if line.cells:
        return line.cells[0]
    return line.content.partition(NAME_END)[0] if line.level or line.pair else line.span


class Omissions:
    def __init__(self, examination: Examination, agenda: Agenda) -> None:
        self._examination, self._run, self._agenda = examination, examination.run, agenda
        self._votes: dict[Line, set[str]] = {}
        """The ids of the votes that cite each line."""
        self._items: dict[Line, set[str]] = {}
        """The items that are voted on in each table, list or paragraph, keyed by its first line."""
        for vote in self._run.of(Vote):
            for span in examination.spans(vote, with_parts=True):
                self._votes.setdefault(span.line, set()).add(vote.id)
                self._items.setdefault(span.line.group, set()).add(agenda.item_of(vote))
        accounted = set(self._accounted_for())
        lines = (line for document in examination.documents.values() for line in document.lines)
        self._lines = [line for line in lines if line.kind != "blank" and line not in accounted]

    def _accounted_for(self) -> Iterator[Line]:
        """Yields the lines that are set aside, or cited for something other than a vote."""
        for event in self._run.events:
            if isinstance(event, Aside):
                yield from (line for span in self._examination.spans(event) for line in _covered(span))
            elif not isinstance(event, Vote | Document):
                # Members and options are often cited from the ballot, which says nothing of its votes.
                may_be_a_vote = isinstance(event, Convening | Item | Ballot | Tally)
                lines = (span.line for span in self._examination.spans(event, with_parts=True))
                yield from (line for line in lines if not (may_be_a_vote and line.group in self._items))

    def _doubt(self, topic: Topic, span: Span, hint: str, items: Collection[str] = ()) -> None:
        self._examination.doubt(topic, span, hint, min(items) if len(items) == 1 else None)

    def _count_pairs(self, line: Line) -> int:
        """Counts the places on a line that pair a member with an option, either way round."""
        members, options = self._agenda.members, self._agenda.any_option
        if line.header and line.header is not line and line.cells:
            is_a_members, is_an_options = any(map(members.get, line.cells[:2])), options.get(line.cells[0])
            return sum(
                bool((is_a_members or members.get(line.header.cell(column))) and options.leading(cell))
                or bool(is_an_options and members.leading(cell))
                for column, cell in enumerate(line.cells[1:], 1)
            )
        if line.kind == "code" or not (line.pair or line.is_item):
            return 0
        name, value = line.content.partition(NAME_END)
        if members.leading(name):
            return bool(options.leading(value))
        return bool(options.get(name) and members.leading(value))

    def _find_uncited_votes(self) -> None:
        most: dict[Line, int] = {}
        for line, own in self._votes.items():
            most[line.group] = max(most.get(line.group, 0), len(own) * (line is not line.header))
        for line in self._lines:
            read = len(self._votes.get(line, ()))
            # A row may hold several votes. It lacks one only if another row of its table has more.
            if (not read or (line.cells and read < most[line.group])) and self._count_pairs(line) > read:
                self._doubt("vote", line.span, _UNCITED, self._items.get(line.group, ()))

    def _find_unread_members(self) -> None:
        """Adds a doubt where a member without a vote may have one that the reading missed.

        A member counts as silent only if the ballot's votes are rows or list items, and none names them.
        """
        run, spans, ballots = self._run, self._examination.spans, dict[str | None, list[Vote]]()
        present = set(run.actors("participant")) - {turn.actor for turn in run.of(Message) if turn.failed}
        for vote in run.of(Vote):
            ballots.setdefault(vote.ballot, []).append(vote)
        for votes in ballots.values():
            if not (silent := present - {vote.actor for vote in votes}):
                continue
            lines, item = [spans(vote)[-1].line for vote in votes], self._agenda.item_of(votes[0])
            if in_prose := next(
                (line for line in lines if not (line.cells or line.level or line.pair)), None
            ):
                self._doubt("vote", in_prose.span, _MAY_BE_IN_PROSE, [item])
                continue
            for line in (
                line for group in dict.fromkeys(e.group for e in lines) for line in group.whole_group
            ):
                is_ones_own = line.is_entry and len(self._votes.get(line, ())) < 2
                names = [_name_on(line) if is_ones_own else line.span]
                if any(self._agenda.members.is_in(member, names) for member in silent):
                    self._doubt("vote", line.span, _UNREAD_MEMBER, [item])

    def _find_ballots_without_votes(self) -> None:
        run, spans, item_of = self._run, self._examination.spans, self._agenda.item_of
        ballots, voted = {vote.ballot for vote in run.of(Vote)}, set(map(item_of, run.of(Vote)))
        last = {item_of(ballot): ballot for ballot in run.of(Ballot) if not ballot.void}
        for item, ballot in last.items():
            if ballot.id not in ballots and not (None in ballots and item in voted):
                self._doubt("vote", spans(ballot)[0], _NO_VOTES, [item])
        for resolution in (each for each in run.of(Resolution) if each.by == "vote"):
            if (item := item_of(resolution)) not in voted and item not in last:
                self._doubt("vote", spans(resolution)[0], _NO_VOTES, [item])
        for claim in () if voted or last or run.of(Resolution) else run.of(Claim)[-1:]:
            if claim.outcome != "in-progress":
                self._doubt("vote", spans(claim)[0], _NO_VOTES)

    def _find_unread_tallies(self) -> None:
        item_of = self._agenda.item_of
        untallied = set(map(item_of, self._run.of(Ballot))) - set(map(item_of, self._run.of(Tally)))
        for line in (each for each in self._lines if re.search(r"\d", each.span.text)) if untallied else ():
            pieces = line.cells or line.content.split(BETWEEN_COUNTS)
            if any(tally_in(piece, self._agenda.any_option.get) for piece in pieces):
                self._doubt("tally", line.span, _UNREAD_TALLY, untallied)

    def _find_unread_dissent(self) -> None:
        run, members = self._run, self._agenda.members
        registries = {self._examination.documents[e.id] for e in run.of(Document) if "dissent" in e.kinds}
        silent = set(run.actors("participant")) - {dissent.actor for dissent in run.of(Dissent)}
        for line in (
            each for each in self._lines if each.span.document in registries and (each.is_entry or each.pair)
        ):
            if line not in self._votes and any(members.is_in(member, [_name_on(line)]) for member in silent):
                self._doubt("dissent", line.span, _UNREAD_DISSENT)

    def find(self) -> None:
        self._find_uncited_votes()
        self._find_unread_members()
        self._find_ballots_without_votes()
        self._find_unread_tallies()
        self._find_unread_dissent()
        if not self._run.of(Resolution) and not self._run.of(Claim):
            self._doubt("resolution", next(iter(self._examination.documents.values())).whole, _NO_ENDING)
