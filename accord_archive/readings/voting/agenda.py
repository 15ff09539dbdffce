"""The items and ballots of a reading, with the place of each in the documents."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent, Item, Message
from accord_archive.model.events.voting import (
    Ballot,
    Consensus,
    Convening,
    Resolution,
    Round,
    StatedCharter,
    Tally,
    Vote,
)
from accord_archive.model.frontmatter import charter_in
from accord_archive.protocols.council.events import Dossier, Elimination, Exclusion
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.voting.figures import stated_by


@dataclass(eq=False)
class Poll:
    """A ballot, with all that the reading says of it."""

    ballot: Ballot
    item: str
    round: int | None
    votes: list[Vote] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    exclusions: list[Exclusion] = field(default_factory=list)
    cited: list[Span] = field(default_factory=list)
    """What its votes quote."""

    @cached_property
    def regions(self) -> list[Span]:
        """In each document that has its votes, the smallest section that has them all."""
        found = []
        for document in dict.fromkeys(span.document for span in self.cited):
            own = self.cited_in(document)
            sections = (heading.section for heading in own[0].line.headings)
            found.append(next((each for each in sections if all(map(each.holds, own))), document.whole))
        return found

    @property
    def counts(self) -> Counter[str]:
        """Of the votes for an option, valid or not."""
        return Counter(vote.option for vote in self.votes if vote.option)

    @property
    def is_overcounted(self) -> bool:
        return any(sum(stated_by(tally)) > len(self.votes) for tally in self.tallies)

    def fits(self, tally: Tally) -> bool:
        """Whether it is the plain count of the votes."""
        if tally.counts is not None:
            return +Counter(tally.counts) == self.counts
        return sorted(filter(None, tally.ranks or ())) == sorted(self.counts.values())

    def cited_in(self, document: Blocks) -> list[Span]:
        return [span for span in self.cited if span.document is document]

    def holds(self, span: Span) -> bool:
        return any(region.holds(span) for region in self.regions)


class Agenda:
    def __init__(self, examination: Examination, *, seats_vary: bool = False) -> None:
        """If `seats_vary` and nothing names them, an item's seats are those who vote on it."""
        self._examination, run = examination, examination.run
        self.options: dict[str, set[str]] = {}
        for item in run.of(Item):
            self.options.setdefault(item.item, set()).update(option.id for option in item.options)
        self.convening = run.last(Convening)
        stated = (charter_in(document.text, document.name) for document in examination.documents.values())
        self.charter = next(filter(None, stated), None) or (
            event.terms if (event := run.last(StatedCharter)) else None
        )
        members = self.charter.members if self.charter else None
        self.seats = members or (self.convening.seats if self.convening else run.actors("participant"))
        self.seats_vary = seats_vary and not (members or self.convening)
        self.polls: dict[str, Poll] = {}
        self.by_item: dict[str, list[Poll]] = {item: [] for item in self.options}
        self._items: dict[int, str] = {}
        self._rounds: dict[Line | Blocks, int] = {}
        self._replay()
        self._check_names()

    def _replay(self) -> None:
        current = None
        for event in self._examination.run.events:
            if isinstance(event, Round):
                current = event.round
            if isinstance(event, Round | Message | Dossier) and event.round is not None:
                line = self._examination.spans(event)[-1 if isinstance(event, Message) else 0].line
                self._rounds.setdefault(
                    line if line.kind == "heading" else line.heading or line.span.document, event.round
                )
            elif isinstance(event, Vote | Exclusion) or (isinstance(event, Tally) and event.ballot):
                self._join(event)
            elif isinstance(event, Ballot | Elimination | Resolution | Tally | Consensus | Dissent):
                self._place(event, current)

    def _place(
        self, event: Ballot | Elimination | Resolution | Tally | Consensus | Dissent, round_now: int | None
    ) -> None:
        item = event.item or (next(iter(self.options)) if len(self.options) == 1 else None)
        if item is None and self.options and isinstance(event, Consensus | Dissent):
            return
        if item not in self.options:
            self._examination.refuse(event, f"no item has the id {item}" if item else '"item" is missing')
            return
        self._items[id(event)] = item
        if isinstance(event, Ballot):
            self.polls[event.id] = Poll(event, item, round_now if event.round is None else event.round)
            self.by_item[item].append(self.polls[event.id])
        elif isinstance(event, Tally) and self.by_item[item]:
            self.by_item[item][-1].tallies.append(event)

    def _join(self, event: Vote | Exclusion | Tally) -> None:
        if (poll := self.polls.get(event.ballot or next(reversed(self.polls), ""))) is None:
            self._examination.refuse(event, "it belongs to no ballot above it")
            return
        self._items[id(event)] = poll.item
        if isinstance(event, Vote):
            poll.votes.append(event)
            poll.cited += self._examination.spans(event)
        elif isinstance(event, Tally):
            poll.tallies.append(event)
        else:
            poll.exclusions.append(event)

    def _check_names(self) -> None:
        """A name that two options share would let one's votes pass for the other's."""
        examination = self._examination
        for first, second in examination.options.clashes:
            event = next(each for each in examination.run.of(Item) if each.item == first.scope)
            examination.refuse(event, f"the options {first.id} and {second.id} have a name in common")

    def seats_on(self, poll: Poll) -> list[str]:
        if not self.seats_vary:
            return self.seats
        return list(dict.fromkeys(vote.actor for each in self.by_item[poll.item] for vote in each.votes))

    def item_of(self, event: Event) -> str | None:
        return self._items.get(id(event))

    def last_poll(self, item: str | None) -> Poll | None:
        return next(reversed(self.by_item.get(item or "", [])), None)

    def fallen_before(self, poll: Poll) -> set[str]:
        run = self._examination.run
        earlier = (each for each in run.of(Elimination) if run.position(each) < run.position(poll.ballot))
        return {each.option for each in earlier if self.item_of(each) == poll.item}

    def round_at(self, span: Span) -> int | None:
        places = (span.line, *span.line.headings, span.document)
        return next((self._rounds[place] for place in places if place in self._rounds), None)

    def item_at(self, span: Span) -> str | None:
        """The one item that the events on this line, or else in this section, are about."""
        if len(self.options) == 1:
            return next(iter(self.options))
        for scope in (span.line.whole_block, span.line.section):
            events = self._examination.citing(scope) if scope != span.document.whole else []
            items = {event.item if isinstance(event, Item) else self.item_of(event) for event in events} - {
                None
            }
            if items:
                return items.pop() if len(items) == 1 else None
        return None

    def is_before(self, span: Span, poll: Poll) -> bool:
        """Whether `span` surely tells of a time before the votes of `poll`."""
        if own := poll.cited_in(span.document):
            return all(span.precedes(cited) for cited in own)
        held = self.round_at(span)
        return held is not None and poll.round is not None and held < poll.round

    def is_after(self, span: Span, poll: Poll) -> bool:
        if own := poll.cited_in(span.document):
            return all(cited.precedes(span) for cited in own)
        kinds, held = set(self._examination.event_of(span.document).kinds), self.round_at(span)
        later = held is not None and poll.round is not None and held > poll.round
        return later or kinds <= {"resolutions", "dissent", "addendum"}
