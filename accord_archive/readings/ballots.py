"""The checks on a reading of a vote. They go by names, figures and layout, and know no language."""

import re
from collections.abc import Collection, Iterator

from accord_archive.model.base import Text, shown
from accord_archive.model.events.common import Aside, Claim, Document, Item, Message
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Tally, Vote
from accord_archive.model.homes import without_home
from accord_archive.model.stances import stance_of
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import NAME_END, Names
from accord_archive.readings.tallies import tally_in

_NO_VOTES = "no member's own vote is given here, so the count cannot be checked"
_UNREAD_MEMBER = "this paragraph names a member whose vote is not read"
_UNCITED = "this line pairs a member with an option, and is not read as a vote"


def _written(name: Text | None) -> str:
    """Gives a name as the documents have it, and as it will be sealed."""
    return without_home(shown(name))


def _field_of(span: Span) -> Span | None:
    """Gives the cell, or the value of the labelled line, that a quotation lies in."""
    line = span.line
    fields = line.cells or (line.pair or ())[1:]
    return next((each for each in fields if each.start <= span.start and span.end <= each.end), None)


def _covered(span: Span) -> list[Line]:
    """An aside covers its table, list or paragraph, and the one that a heading or a lead-in introduces."""
    line, below = span.line, span.line.below
    if below is None or below.kind == "heading":
        return line.whole_group
    leads_in = line.kind == "text" and not line.level and (below.kind != "text" or below.is_item)
    return line.whole_group + (below.whole_group if leads_in or line.kind == "heading" else [])


class BallotChecks:
    def __init__(self, examination: Examination) -> None:
        self._examination, run = examination, examination.run
        actors = [actor for actor in run.header.actors if actor.role != "facilitator"]
        self._members = Names((_written(n), a.id) for a in actors for n in (a.id, a.name, *a.aliases))
        self._options: dict[str, Names] = {}
        self._any_option = Names()
        self._items: dict[str, str] = {}
        """The item of each ballot, vote, tally and resolution, by the event's id."""
        item = "1"
        for event in run.events:
            if isinstance(event, Item | Ballot | Resolution):
                item = event.item or item
            if isinstance(event, Item):
                for option in event.options:
                    self._add(item, option.id, *map(_written, filter(None, (option.label, *option.aliases))))
            elif isinstance(event, Ballot | Resolution):
                self._items[event.id] = item
            elif isinstance(event, Vote | Tally):
                own = self._items.get(event.ballot or "") or vars(event).get("item") or item
                self._items[event.id] = own
        for vote in run.of(Vote):
            if vote.option and vote.option not in self._options.get(self._items[vote.id], ()):
                self._add(self._items[vote.id], vote.option)

    def _add(self, item: str, option: str, *labels: str) -> None:
        self._options.setdefault(item, Names()).add_option(option, *labels)
        if option not in self._any_option or labels:
            self._any_option.add_option(option, *labels)

    def _other_option(self, event: Vote | Resolution, span: Span) -> str | None:
        """Gives the option that the cited cell or value plainly is, if the event gives another."""
        options, field = self._options.get(self._items[event.id], Names()), _field_of(span)
        if field is None or not (found := options.leading(field)):
            return None
        # A changed vote, such as "A → B", has both.
        is_there = event.option and not options.get(field) and options.is_in(event.option, [field])
        return None if found[0] == event.option or is_there else found[0]

    def _owner(self, span: Span) -> str | None:
        """Gives the member whose row, column or labelled line a quotation is in."""
        line, field = span.line, _field_of(span)
        if field is None:
            return None
        if line.header is None:
            return self._members.get(line.pair[0]) if line.pair else None
        titles = (line.cells[0], line.header.cell(line.cells.index(field)))
        return next(filter(None, map(self._members.get, titles)), None)

    def _check_vote(self, vote: Vote) -> None:
        examination, options = self._examination, self._options.get(self._items[vote.id], Names())
        cited = examination.spans(vote)
        headings = [heading.content for heading in cited[-1].line.headings]
        has_option = vote.option is None or options.is_in(vote.option, cited)
        if not (has_option and self._members.is_in(vote.actor, [*cited, *headings])):
            examination.inferred.add(vote.id)
        choices = [span for span in cited if (field := _field_of(span)) and options.leading(field)]
        for span in choices[-1:]:
            if (owner := self._owner(span)) not in (
                None,
                vote.actor,
            ) and vote.actor not in self._members.within(span.line.span):
                examination.contradict(vote, "the member", vote.actor, span, owner)
            elif not vote.fault and (other := self._other_option(vote, span)):
                examination.contradict(vote, f"{vote.actor}'s vote", vote.option, span, other)

    def _check_tally(self, tally: Tally) -> None:
        examination, options = self._examination, self._options.get(self._items[tally.id], Names())
        cited = examination.spans(tally)
        digits = {int(number) for span in cited for number in re.findall(r"\d{1,9}", span.text)}
        if not digits.issuperset(filter(None, (tally.counts or {}).values() or tally.ranks or ())):
            examination.inferred.add(tally.id)
        for field in filter(None, map(_field_of, cited)):
            written = tally_in(field, options.get) or {}
            for option, number in written.get("counts", {}).items():
                if tally.counts and tally.counts.get(option, number) != number:
                    examination.contradict(tally, option, str(tally.counts[option]), field, number)

    def _check_resolution(self, resolution: Resolution) -> None:
        span = self._examination.spans(resolution)[-1]
        other = self._other_option(resolution, span) if resolution.option else None
        if other and not self._are_on_one_side(self._items[resolution.id], other, resolution.option):
            self._examination.contradict(resolution, "the option", resolution.option, span, other)

    def _are_on_one_side(self, item: str, *options: str | None) -> bool:
        """A motion is adopted under any word of the side that won."""
        listed = (o for each in self._examination.run.of(Item) if each.item == item for o in each.options)
        given = {option.id: option.stance for option in listed}
        stances = [given.get(option or "") or stance_of(option or "") for option in options]
        return all(stances) and len({stance == "against" for stance in stances}) == 1

    def _count_pairs(self, line: Line) -> int:
        """Counts the places on a line that pair a member with an option, either way round."""
        members, options = self._members, self._any_option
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

    def _doubt(self, span: Span, hint: str, items: Collection[str]) -> None:
        self._examination.doubt("vote", span, hint, min(items) if len(items) == 1 else None)

    def _accounted_for(self, ballots: Collection[Line]) -> Iterator[Line]:
        """Gives the lines that are set aside, or cited for something other than a vote."""
        for event in self._examination.run.events:
            if isinstance(event, Aside):
                yield from (line for span in self._examination.spans(event) for line in _covered(span))
            elif not isinstance(event, Vote | Document):
                # Members and options are often cited from the ballot, which says nothing of its votes.
                may_be_a_vote = isinstance(event, Convening | Item | Ballot | Tally)
                lines = (span.line for span in self._examination.spans(event, with_parts=True))
                yield from (line for line in lines if not (may_be_a_vote and line.group in ballots))

    def _find_uncited(self) -> None:
        examination = self._examination
        votes: dict[Line, set[str]] = {}
        items: dict[Line, set[str]] = {}
        for vote in examination.run.of(Vote):
            for span in examination.spans(vote, with_parts=True):
                votes.setdefault(span.line, set()).add(vote.id)
                items.setdefault(span.line.group, set()).add(self._items[vote.id])
        accounted = set(self._accounted_for(items))
        most: dict[Line, int] = {}
        for line, own in votes.items():
            most[line.group] = max(most.get(line.group, 0), len(own) * (line is not line.header))
        for document in examination.documents.values():
            for line in (each for each in document.lines if each.kind != "blank" and each not in accounted):
                read = len(votes.get(line, ()))
                # A row may hold several votes. It lacks one only if another row of its table has more.
                if read and not (line.cells and read < most[line.group]):
                    continue
                if self._count_pairs(line) > read:
                    self._doubt(line.span, _UNCITED, items.get(line.group, ()))

    def _find_unread_members(self) -> None:
        """A paragraph may hold several votes. One that names a member who has none was not read in full."""
        run, ballots = self._examination.run, dict[str | None, list[Vote]]()
        absent = {turn.actor for turn in run.of(Message) if turn.failed}
        for vote in run.of(Vote):
            ballots.setdefault(vote.ballot, []).append(vote)
        for votes in ballots.values():
            silent = set(run.actors("participant")) - absent - {vote.actor for vote in votes}
            lines = (span.line for vote in votes for span in self._examination.spans(vote)) if silent else ()
            for prose in dict.fromkeys(
                line.whole_block for line in lines if line.kind == "text" and not line.level
            ):
                if any(self._members.is_in(member, [prose]) for member in silent):
                    self._doubt(prose, _UNREAD_MEMBER, [self._items[votes[0].id]])

    def _find_ballots_without_votes(self) -> None:
        spans, run = self._examination.spans, self._examination.run
        ballots = {vote.ballot for vote in run.of(Vote)}
        voted = {self._items[vote.id] for vote in run.of(Vote)}
        last = {self._items[ballot.id]: ballot for ballot in run.of(Ballot) if not ballot.void}
        for item, ballot in last.items():
            if ballot.id not in ballots and not (None in ballots and item in voted):
                self._doubt(spans(ballot)[0], _NO_VOTES, [item])
        for resolution in run.of(Resolution):
            if (
                (item := self._items[resolution.id]) not in voted
                and item not in last
                and resolution.by == "vote"
            ):
                self._doubt(spans(resolution)[0], _NO_VOTES, [item])
        for claim in run.of(Claim)[-1:]:
            if claim.outcome != "in-progress" and not self._items.keys() - {e.id for e in run.of(Tally)}:
                self._doubt(spans(claim)[0], _NO_VOTES, ())

    def examine(self) -> None:
        run = self._examination.run
        for vote in run.of(Vote):
            self._check_vote(vote)
        for tally in run.of(Tally):
            self._check_tally(tally)
        for resolution in run.of(Resolution):
            self._check_resolution(resolution)
        self._find_uncited()
        self._find_unread_members()
        if not run.of(Resolution) and not run.of(Claim):
            start = next(iter(self._examination.documents.values())).whole
            self._examination.doubt(
                "resolution", start, "the reading does not say how the vote ended, or that it is open"
            )
        self._find_ballots_without_votes()
