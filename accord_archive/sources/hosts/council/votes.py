"""Replaces the ballots that the documents describe with those that the log shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Item, Option, Topic, Unread
from accord_archive.model.events.voting import Ballot, Elimination, Exclusion, Resolution, Tally, Vote
from accord_archive.model.stances import is_abstention
from accord_archive.protocols.council.events import Dossier
from accord_archive.readings.blocks import Span
from accord_archive.sources.hosts.council.answers import LoggedAgenda, LoggedChoice, LoggedOptions
from accord_archive.sources.hosts.council.papers import WrittenEntry, events_in
from accord_archive.sources.hosts.council.tasks import Poll, Task
from accord_archive.sources.hosts.council.texts import whole

_LOCKED = re.compile(r"\blocked\b|\bexact", re.I)
_NO_TASK = "a document has a ballot for which no task was found in the log"
_NOT_COMPARED = "the documents do not give this vote in a form that can be held against the log"
_WHICH_BALLOT = "it is unclear which of the log's ballots this is about"


@dataclass(eq=False)
class _LoggedBallot:
    """A ballot that the log shows."""

    ballot: Ballot
    poll: Poll
    choices: dict[Task, LoggedChoice]
    told: WrittenEntry | None = None
    """The same ballot as the documents describe it, if the two could be paired."""


def _doubt(topic: Topic, hint: str, at: Event, item: str | None = None) -> WrittenEntry:
    return WrittenEntry(Unread(about=topic, hint=hint, source=at.source, only_item=item))


def _is_eliminated_before(entry: WrittenEntry, poll: Poll) -> bool:
    """True if the elimination preceded the poll. Within the poll's round, only a dossier's counts."""
    return entry.round < poll.round or (entry.round == poll.round and entry.told_in == "dossier")


def _locked_options(item: str, brief: Span, agenda: LoggedAgenda, *, is_alone: bool) -> Iterator[list[str]]:
    """Yields each locked list of options that a brief gives for `item`. `is_alone` means no other item."""
    for line in (line for line in brief.lines if line.block is line):
        items = agenda.items_in(line.whole_block)
        for sentence in line.sentences if items == [item] or (is_alone and not items) else ():
            if word := _LOCKED.search(sentence.text):
                yield agenda.options_of(item).named_in(sentence.after(sentence.at(word)))


def _ballots_of(
    poll: Poll, told: Sequence[WrittenEntry], agenda: LoggedAgenda, number: int
) -> Iterator[_LoggedBallot]:
    """Yields the poll's ballot on each item."""
    first = poll.tasks[0].step
    dossiers = [shown(each.text) for each in events_in(told, Dossier) if each.round == poll.round]
    brief = whole("\n\n".join([first.text, *dossiers]))
    choices = {task: agenda.choices_in(task, brief) for task in poll.tasks}
    before = [e for e in told if isinstance(e.event, Elimination) and _is_eliminated_before(e, poll)]
    eliminated = {each.option: each.item for each in events_in(before, Elimination)}
    if poll.kind == "runoff":  # it may share its round, and so its dossier, with the ballot that tied
        brief = whole(first.text)
    is_locked = poll.kind != "runoff" and _LOCKED.search(brief.text)
    items = dict.fromkeys(item for own in choices.values() for item in own)
    for item in items:
        own = {task: choices[task].get(item, LoggedChoice()) for task in poll.tasks}
        chosen = {choice.option for choice in own.values()}
        asked = _locked_options(item, brief, agenda, is_alone=len(items) == 1)
        live = [each for each in agenda.options_of(item).listed if is_locked and eliminated.get(each) != item]
        options = next((each for each in asked if len(each) > 1 and chosen.intersection(each)), live or None)
        for task, (option, *_) in own.items() if options is None else ():
            # With no list to hold it against, a vote that may be invalid is not counted as valid.
            if option and ((is_locked and option not in brief.words) or eliminated.get(option, item) != item):
                own[task] = LoggedChoice()
        ballot = Ballot(item=item, round=poll.round, kind=poll.kind, options=options, **first.began)
        ballot.id = f"logged-{number}-{item}"
        yield _LoggedBallot(ballot, poll, own)


def _pair(held: Sequence[_LoggedBallot], told: Sequence[WrittenEntry]) -> None:
    """Pairs an item's logged ballots with the documents', but only if they match one to one, in order."""

    def fits(own: _LoggedBallot, entry: WrittenEntry) -> bool:
        is_a_repeat = vars(entry.event)["kind"] == own.ballot.kind != "vote"
        return entry.round in (0, own.poll.round) or entry.told_in != "transcript" or is_a_repeat

    if len(held) == len(told) and all(map(fits, held, told)):
        for own, entry in zip(held, told, strict=True):
            own.told, own.ballot.id = entry, entry.event.id


def _vote_events(
    held: _LoggedBallot, told: Sequence[Vote], options: LoggedOptions, answered: set[str] | None
) -> Iterator[Event]:
    """Yields the ballot, its votes, and the documents' account of each. `answered` is None if unknown."""
    ballot, logged = held.ballot, dict[str, str]()
    yield ballot
    for number, (task, choice) in enumerate(held.choices.items(), 1):
        logged[task.member] = f"{ballot.id}-{number}"
        fields = choice._asdict() | task.step.ended
        yield Vote(
            id=logged[task.member], actor=task.member, ballot=ballot.id, text=task.step.output, **fields
        )
    for claim in told:
        is_made_up = answered is not None and claim.actor not in answered and ballot.kind == "vote"
        if claim.option and options.is_exact(claim.option) and (claim.actor in logged or is_made_up):
            of = logged.get(claim.actor)
            yield Account(actor=claim.actor, subject="vote", of=of, value=claim.option, source=claim.source)
        elif claim.option or {t.member: c.option for t, c in held.choices.items()}.get(claim.actor):
            yield _doubt("record", _NOT_COMPARED, claim).event


def _ballot_of_tally(
    entry: WrittenEntry, tally: Tally, held: Sequence[_LoggedBallot], told: Sequence[WrittenEntry]
) -> _LoggedBallot | None:
    """Returns the logged ballot that a tally counts, or None if that is uncertain."""
    beside = [e for e in told if e.cited and e.cited[0].document is entry.cited[0].document]
    rivals = [e for e in events_in(beside, Tally) if (e.item, e.ballot) == (tally.item, tally.ballot)]
    if len(held) > 1 and any((e.counts, e.ranks) != (tally.counts, tally.ranks) for e in rivals):
        return None
    if paired := next((each for each in held if each.ballot.id == tally.ballot), None):
        return paired
    is_final = entry.told_in == "resolutions" or (len(held) == 1 and entry.round == held[0].poll.round)
    return held[-1] if is_final else None


def _tallies_and_exclusions(
    item: str, held: Sequence[_LoggedBallot], told: Sequence[WrittenEntry], options: LoggedOptions
) -> tuple[dict[_LoggedBallot, list[Event]], list[WrittenEntry]]:
    """Returns the tallies and exclusions of each of an item's ballots, and doubts about the others."""
    ballots = [e for e in told if isinstance(e.event, Ballot) and e.event.item == item]
    _pair(held, ballots)
    remarks, doubts = {each: list[Event]() for each in held}, []
    if held[0].told is None and ballots:
        is_one_unlogged = len(ballots) >= len(held)
        topic: Topic = "vote" if is_one_unlogged else "record"
        doubts.append(_doubt(topic, _NO_TASK if is_one_unlogged else _WHICH_BALLOT, ballots[0].event, item))
    for entry in told:
        event = entry.event
        if isinstance(event, Tally) and event.item == item:
            is_exact = all(options.is_exact(each) or is_abstention(each) for each in event.counts or ())
            if is_exact and (own := _ballot_of_tally(entry, event, held, told)):
                remarks[own].append(event.model_copy(update={"ballot": own.ballot.id}))
            else:
                doubts.append(_doubt("tally", _WHICH_BALLOT if is_exact else _NOT_COMPARED, event, item))
        elif isinstance(event, Exclusion) and any(event.ballot == e.event.id for e in ballots):
            if own := next((each for each in held if each.ballot.id == event.ballot), None):
                remarks[own].append(event)
            else:
                doubts.append(_doubt("exclusion", _WHICH_BALLOT, event, item))
        elif isinstance(event, Resolution) and event.item == item:
            event.option = event.option if options.is_exact(event.option or "") else None
    return remarks, doubts


def _new_options(held: Sequence[_LoggedBallot], told: Sequence[WrittenEntry]) -> Iterator[WrittenEntry]:
    """Yields the items and options that only the answers have."""
    known = {(each.item, option.id) for each in events_in(told, Item) for option in each.options}
    for item in dict.fromkeys(each.ballot.item or "" for each in held):
        own = (choice.option for e in held if e.ballot.item == item for choice in e.choices.values())
        if new := sorted({option for option in own if option and (item, option) not in known}):
            yield WrittenEntry(Item(item=item, options=[Option(id=option) for option in new]))


def with_logged_votes(
    told: Sequence[WrittenEntry], polls: Sequence[Poll], tasks: Sequence[Task], *, is_whole: bool
) -> list[WrittenEntry]:
    """Returns the entries with the log's ballots in place of the documents'.

    Unless the log `is_whole`, a vote that only a document has may be in the log's missing part.
    """
    agenda = LoggedAgenda(told)
    held = [each for number, poll in enumerate(polls, 1) for each in _ballots_of(poll, told, agenda, number)]
    items = list(dict.fromkeys(each.ballot.item or "" for each in held))
    replaced = {each.id for each in events_in(told, Ballot) if each.item in items}
    remarks: dict[_LoggedBallot, list[Event]] = {}
    doubts = [_doubt("vote", _NO_TASK, e, e.item) for e in events_in(told, Ballot) if e.id not in replaced]
    for item in items:
        own = [each for each in held if each.ballot.item == item]
        found, own_doubts = _tallies_and_exclusions(item, own, told, agenda.options_of(item))
        remarks, doubts = remarks | found, doubts + own_doubts
    logged = []
    for each in held:
        claims = [vote for vote in events_in(told, Vote) if each.told and vote.ballot == each.ballot.id]
        answered = {task.member for task in tasks if task.round == each.poll.round and not task.step.failed}
        cast = _vote_events(
            each, claims, agenda.options_of(each.ballot.item or ""), answered if is_whole else None
        )
        logged += [WrittenEntry(event, each.poll.round) for event in (*cast, *remarks[each])]

    def is_replaced(event: Event) -> bool:
        if isinstance(event, Ballot | Tally):
            return event.item in items
        return isinstance(event, Vote | Exclusion) and event.ballot in replaced

    kept = [entry for entry in told if not is_replaced(entry.event)]
    late = [e for e in kept if isinstance(e.event, Elimination) and e.told_in != "dossier"]
    return [*(e for e in kept if e not in late), *_new_options(held, told), *logged, *late, *doubts]
