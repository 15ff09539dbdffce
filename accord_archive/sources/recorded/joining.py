"""Adds a run's documents to its recorded log.

The rules use the log, and the documents are compared with it.
"""

import re
from collections.abc import Iterator
from hashlib import sha256

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Dissent, Document, Item, Judgement, Message, Unread
from accord_archive.model.events.voting import Ballot, Consensus, Resolution, Tally, Vote
from accord_archive.model.run import Run
from accord_archive.readings.blocks import key_of

_OF_THE_DOCUMENTS_ALONE = ("consensus", "document")
_UNCHECKED = "the documents declare no protocol and have no reading, so they were not compared with the log"
_OTHER_DISSENT = "the documents and the log differ on dissent; the same words in both would settle it"
_UNMATCHED = (
    "this could not be matched with the recorded log; the same item and option ids in both would settle it"
)


class _Ballots:
    """A run's items, with each one's options and ballots."""

    def __init__(self, run: Run) -> None:
        self.options: dict[str, dict[str, str]] = {}
        """For each item, the option id for each id and label in lower case."""
        self.ballots: dict[str, list[str]] = {}
        self.votes: dict[str, dict[str, Vote]] = {}
        self.item_of: dict[str, str] = {}
        """The item of each event, keyed by event id."""
        item = "1"
        for event in run.steps:
            item = event.item or item if isinstance(event, Item | Ballot | Resolution) else item
            self.item_of[event.id] = vars(event).get("item") or item
            self._take(event, self.options.setdefault(item, {}), item)

    def _take(self, event: Event, options: dict[str, str], item: str) -> None:
        if isinstance(event, Item):
            options |= {
                name.casefold(): o.id for o in event.options for name in (shown(o.label), o.id) if name
            }
        elif isinstance(event, Ballot) or (isinstance(event, Vote) and not self.votes):
            self.ballots.setdefault(item, []).append(event.id)
            self.votes[event.id] = {}
        if isinstance(event, Vote):
            ballot = event.ballot if event.ballot in self.votes else next(reversed(self.votes))
            self.votes[ballot][event.actor] = event
            self.options[self.item_of[ballot]] |= (
                {event.option.casefold(): event.option} if event.option else {}
            )


class _Comparison:
    def __init__(self, log: Run, told: Run) -> None:
        self._log, self._ours, self._theirs = log, _Ballots(log), _Ballots(told)
        ours, theirs = self._ours.ballots, self._theirs.ballots
        is_by_order = len(ours) == len(theirs) and not theirs.keys() <= ours.keys()
        items = dict(zip(theirs, ours, strict=True)) if is_by_order else {i: i for i in theirs if i in ours}
        # Pair items only if they share an option, since the two may number them differently.
        self._items = {
            a: b for a, b in items.items() if self._theirs.options[a].keys() & self._ours.options[b].keys()
        }
        self._ballots = {
            told_ballot: logged
            for a, b in self._items.items()
            for told_ballot, logged in zip(theirs[a], ours[b], strict=False)
            if len(theirs[a]) == len(ours[b])
        }

    def _option(self, item: str, option: str | None) -> str | None:
        names = [name for name, own in self._theirs.options[item].items() if own == option]
        known = self._ours.options[self._items[item]]
        found = {known[name] for name in (*names, (option or "").casefold()) if name in known}
        return found.pop() if len(found) == 1 else None

    def _vote(self, vote: Vote) -> Event | None:
        ballot = vote.ballot or ""
        if ballot not in self._ballots or vote.actor not in self._log.actors("participant", "adviser"):
            return None
        logged = self._ours.votes[self._ballots[ballot]].get(vote.actor)
        option = self._option(self._theirs.item_of[ballot], vote.option)
        is_comparable = (option or not vote.option) and not (logged and logged.fault)
        return (
            Account(actor=vote.actor, subject="vote", of=logged.id if logged else None, value=option)
            if is_comparable
            else None
        )

    def _tally(self, tally: Tally) -> Event | None:
        if (ballot := tally.ballot or "") not in self._ballots:
            return None
        item = self._theirs.item_of[ballot]
        counts = {self._option(item, option) or "": number for option, number in (tally.counts or {}).items()}
        own = Tally(ballot=self._ballots[ballot], counts=counts or None, ranks=tally.ranks)
        return None if "" in counts else own

    def _resolution(self, told: Resolution) -> list[Event] | None:
        """Returns the documents' resolution if it differs from the log's, [] if not, or None if unmatched."""
        item = self._theirs.item_of[told.id]
        if item not in self._items or (option := self._option(item, told.option)) is None:
            return None
        logged = [e for e in self._log.of(Resolution) if self._ours.item_of[e.id] == self._items[item]]
        if not logged or logged[-1].option is None:
            return None
        is_same = logged[-1].option == option
        return [] if is_same else [Resolution(item=self._items[item], option=option, text=told.text)]

    def _review(self, told: Judgement) -> Event | None:
        own = vars(told)
        alike = [
            e for e in self._log.of(type(told)) if all(vars(e).get(k) == own[k] for k in ("actor", "round"))
        ]
        # A report that was sent back may have been filed too.
        logged = next((each for each in alike if each.choice == told.choice), alike[-1] if alike else None)
        return (
            Account(actor=own["actor"], subject="review", of=logged.id, value=told.choice) if logged else None
        )

    def events_for(self, told: Event) -> list[Event]:
        """Returns the events that a fact from the documents adds to the log."""
        found: Event | list[Event] | None = []
        if isinstance(told, Vote):
            found = self._vote(told)
        elif isinstance(told, Judgement):
            found = self._review(told)
        elif isinstance(told, Tally):
            found = self._tally(told)
        elif isinstance(told, Resolution):
            found = self._resolution(told)
        elif isinstance(told, Consensus):
            item = self._items.get(told.item or "")
            found = told.model_copy(update={"item": item}) if item or not told.item else None
        elif isinstance(told, Unread) and told.about in _OF_THE_DOCUMENTS_ALONE:
            found = told.model_copy(update={"only_item": None})
        if found is None:
            return [Unread(about="consensus" if isinstance(told, Consensus) else "record", hint=_UNMATCHED)]
        return found if isinstance(found, list) else [found]


def _document(log: Run, document: Document) -> Document:
    """Returns the document's event. A note counts as a member's own if the log has them saying its words."""
    members, stem = (
        log.actors("participant", "adviser"),
        f" {key_of(shown(document.name).rpartition('.')[0])} ",
    )
    named = [member for member in members if "seat-note" in document.kinds and f" {key_of(member)} " in stem]
    actor = document.actor if document.actor in members else named[0] if len(named) == 1 else None
    said = " ".join(key_of(shown(each.text)) for each in log.of(Message) if each.actor == actor)
    lines = [key_of(line) for line in shown(document.text).split("\n") if line.strip() and line[0] != "#"]
    is_own = "seat-note" in document.kinds and lines and all(line in said for line in lines)
    name = f"doc-{sha256(shown(document.name).encode()).hexdigest()[:8]}"
    return document.model_copy(
        update={"id": name, "actor": actor, "written_by": actor if is_own else None, "item": None}
    )


def _shares_its_dissent(log: Run, told: Run) -> bool:
    """True if the log and the documents give each member's dissent in much the same words."""
    logged, written = (
        {
            actor: {word for each in run.of(Dissent) if each.actor == actor for word in _long_words(each)}
            for actor in log.actors("participant", "adviser")
        }
        for run in (log, told)
    )
    return all(
        2 * len(words & written[actor]) >= len(words) and bool(words) >= bool(written[actor])
        for actor, words in logged.items()
    )


def _long_words(dissent: Dissent) -> list[str]:
    return re.findall(r"[a-z]{4,}|[^\W\x00-\x7f]", shown(dissent.text).casefold())


def _added(log: Run, told: Run) -> Iterator[Event]:
    comparison = _Comparison(log, told)
    yield from (_document(log, each).model_copy(update={"cite": None}) for each in told.of(Document))
    events_for = ((each, fact) for fact in told.steps for each in comparison.events_for(fact))
    for number, (event, fact) in enumerate(events_for, 1):
        own = {"id": f"told-{number}", "source": fact.source, "basis": fact.basis, "cite": None}
        yield event.model_copy(update=own)
    if told.is_unchecked:
        yield Unread(id="told-unchecked", about="record", hint=_UNCHECKED)
    elif not _shares_its_dissent(log, told):
        yield Unread(id="told-dissent", about="record", hint=_OTHER_DISSENT)


def joined(log: Run, told: Run) -> Run:
    added = list(_added(log, told))
    whole = [kind for kind in ("documents", "text") if told.records(kind)]
    authors = ["authors"] * any(vars(each).get("written_by") for each in added)
    header = log.header.model_copy(
        update={"records": [*dict.fromkeys([*log.header.records, *whole, *authors])]}
    )
    return Run(header, [*log.events, *added], log.source, log.lines)
