"""A run beside its documents, and what the checks find as they compare the two."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Aside, Document, Item, Topic, Unread
from accord_archive.model.header import Evidence
from accord_archive.model.homes import without_home
from accord_archive.model.run import Run
from accord_archive.readings import parts
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.names import Name, Names
from accord_archive.readings.vocabulary import is_english


class Complaint(NamedTuple):
    """Why a reading is refused. It names ids and places, and quotes no text."""

    event: Event | None
    cause: str


def _tidy(name: Text | None) -> str:
    """As the documents have it, and as it will be sealed."""
    return without_home(shown(name))


def _seats(run: Run) -> Iterator[tuple[str, Name]]:
    actors = [actor for actor in run.header.actors if actor.role != "facilitator"]
    yield from ((_tidy(actor.name), Name("", actor.id)) for actor in actors)
    yield from ((actor.id, Name("", actor.id)) for actor in actors)
    yield from ((_tidy(alias), Name("", actor.id, True)) for actor in actors for alias in actor.aliases)


def _options(run: Run) -> Iterator[tuple[str, Name]]:
    options = [(item.item, option) for item in run.of(Item) for option in item.options]
    yield from ((option.id, Name(item, option.id)) for item, option in options)
    yield from ((_tidy(option.label), Name(item, option.id)) for item, option in options)
    for item, option in options:
        yield from ((_tidy(alias), Name(item, option.id, True)) for alias in option.aliases)


class Examination:
    def __init__(self, run: Run, documents: dict[str, Blocks]) -> None:
        """`documents` are by the ids of their events."""
        self.run, self.documents = run, documents
        self.seats, self.options = Names(_seats(run)), Names(_options(run))
        self.complaints: list[Complaint] = []
        self.interpreted: set[str] = set()
        self.unread: list[Unread] = []
        self.in_full: list[Evidence] = ["text"]
        self.predates: list[Literal["altitude"]] = []
        self._events = {documents[event.id]: event for event in run.of(Document)}
        self._citing: dict[Line, list[tuple[Event, Span]]] = {}
        for event in run.events:
            for span in self.spans(event, every_part=True) if not isinstance(event, Document) else ():
                self._citing.setdefault(span.line, []).append((event, span))
        self._aside = {
            line for aside in run.of(Aside) for span in self.spans(aside) for line in _covered(span)
        }
        self._doubted: set[tuple[Topic, Line, str | None]] = set()

    def spans(self, event: Event, part: str | None = None, *, every_part: bool = False) -> list[Span]:
        """What an event cites for itself, or for one of its parts with all that is in it."""
        found = []
        for each in event.cite or ():
            if every_part or each.of == part or (part and str(each.of).startswith(f"{part}.")):
                line = self.documents[each.document].lines[each.line - 1].span
                found.append(line.between(line.start + each.start, line.start + each.end))
        return found

    def part(self, event: Event) -> Span:
        """The file or the stretch that is this proposal, report, record or result."""
        firsts = [self.spans(each)[0] for each in self.run.events if each.type in parts.WHOLE_PARTS]
        return parts.part_of(self.spans(event)[0], firsts)

    def event_of(self, document: Blocks) -> Document:
        return self._events[document]

    @cached_property
    def lines(self) -> list[Line]:
        return [line for document in self.documents.values() for line in document.whole.lines]

    @cached_property
    def sentences(self) -> list[Span]:
        return [each for document in self.documents.values() for each in document.whole.sentences]

    @property
    def start(self) -> Span:
        """Where to place a doubt about the documents as a whole."""
        return next(iter(self.documents.values())).whole

    def named_around(self, cited: Sequence[Span]) -> set[str]:
        """The seats named in the cited blocks, in the headings over the last, or in its file's path."""
        around = [
            *(span.line.whole_block for span in cited),
            *(each.span for each in cited[-1].line.headings),
        ]
        return self.seats.ids(around) | self.seats.in_path(cited[-1].document)

    def citing(self, span: Span, *kinds: type[Event]) -> list[Event]:
        """The events, of `kinds` if any are given, that quote some of `span`."""
        found = (each for line in span.lines for each in self._citing.get(line, ()))
        return [
            event for event, quoted in found if quoted.overlaps(span) and isinstance(event, kinds or Event)
        ]

    def is_aside(self, span: Span) -> bool:
        return span.line in self._aside

    def is_read(self, span: Span, *kinds: type[Event]) -> bool:
        return self.is_aside(span) or bool(self.citing(span, *kinds))

    def refuse(self, event: Event | None, cause: str) -> None:
        self.complaints.append(Complaint(event, cause))

    def refuse_unnamed(self, event: Event, place: Span, name: str) -> None:
        self.refuse(event, f"what it quotes from {place} does not name {name}")

    def refuse_differing(self, event: Event, what: str, given: object, place: Span, written: object) -> None:
        self.refuse(event, f"it gives {what} as {given or 'none'}, but {place} has {written}")

    def interpret(self, event: Event, *, unless: object = False) -> None:
        """Its quotations are there, but only a reader can tell that they mean this."""
        if not unless:
            self.interpreted.add(event.id)

    def doubt(self, topic: Topic, span: Span, hint: str, item: str | None = None) -> None:
        """Something here is unread, so what it bears on is unproven."""
        if (topic, span.line, item) not in self._doubted:
            self._doubted.add((topic, span.line, item))
            source = self._events[span.document].source
            placed = source and source.model_copy(update={"line": span.line.number})
            self.unread.append(Unread(about=topic, hint=hint[:200], only_item=item, source=placed))

    def overlooked(self, topic: Topic, span: Span, what: str, item: str | None = None) -> None:
        self.doubt(topic, span, f"this looks like {what}, and the reading does not have it", item)

    def could_be(self, topic: Topic, span: Span, what: str, item: str | None = None) -> None:
        """Something is missing only if no unread text could be it."""
        self.doubt(topic, span, f"the reading has no {what}, and this could be it", item)

    def is_english(self, document: Blocks) -> bool:
        """A page of lists and tables shows no language, and is taken to be in that of the rest."""
        return document in self._english or (bool(self._english) and document.folded.isascii())

    @cached_property
    def _english(self) -> set[Blocks]:
        return {each for each in self.documents.values() if is_english(each.whole)}


def _covered(span: Span) -> list[Line]:
    """An aside covers its table, list or paragraph, and the one that a heading or a lead-in introduces."""
    line, below = span.line, span.line.below
    if line.kind == "code" and line.group.number == 1:  # a file of data is one long group
        return line.whole_block.lines
    if below is None or below.kind == "heading":
        return line.whole_group
    leads_in = line.kind == "text" and not line.level and (below.kind != "text" or below.is_item)
    return line.whole_group + (below.whole_group if leads_in or line.kind == "heading" else [])
