"""Puts the votes that the seats returned in place of those that the documents give."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Item, Unread
from accord_archive.model.events.voting import Ballot, Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.names import Name, Names, spelling
from accord_archive.readings.vocabulary import NEGATED
from accord_archive.sources.documents.logged import whole
from accord_archive.sources.documents.numbering import item_number
from accord_archive.sources.documents.voting.ballots import topic_words
from accord_archive.sources.hosts.council.answers import Poll, Said, choices_of
from accord_archive.sources.hosts.council.tasks import Task

_LOCKED = re.compile(r"\blocked\b|\bexact", re.I)
_NO_TASK = "a document has a ballot for which no task was found in the log"


class Agenda:
    """The items and options that the documents give."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._options = Names(
            (shown(word), Name(item.item, option.id))
            for item in items
            for option in item.options
            for word in (option.id, option.label, *option.aliases)
        )

    def named(self, place: Span) -> str | None:
        number, words = str(item_number(place.text)), topic_words(place.text)
        titled = [
            e.item
            for e in self._items
            if (own := topic_words(shown(e.title))) and words and (own <= words or words <= own)
        ]
        by_option = {
            scope for each in self._options.find(place) if not each.bare_number for scope in each.names
        }
        found = [each.item for each in self._items if each.item == number] or titled or sorted(by_option)
        return found[0] if len(found) == 1 else None

    def options_in(self, place: Span, item: str) -> list[str]:
        return sorted(self._options.ids([place], item))

    def _chosen(self, said: Said, item: str) -> str | None:
        """The option that an answer starts with."""
        first = next((each for each in self._options.find(said.value) if each.within(item)), None)
        lead = said.value.before(first.span) if first else said.value
        is_meant = (
            first and not NEGATED.search(lead.text) and (said.choice.span.holds(first.span) or not lead.words)
        )
        is_in_doubt = said.choice.kind == "unclear" and len(self.options_in(said.value.sentence, item)) > 1
        return first.within(item) if first and is_meant and not is_in_doubt else None

    def votes_of(self, task: Task) -> dict[str, dict[str, Any]]:
        """The fields of its vote on each item."""
        only = self._items[0].item if len(self._items) == 1 else self.named(whole(task.step.text[:200]))
        sure: dict[str, dict[str, Any]] = {}
        unsure: dict[str, dict[str, Any]] = {only: {}} if only else {}
        for said in choices_of(task):
            item = (said.subject and self.named(said.subject)) or self.named(said.choice.span) or only
            if item is None:
                continue
            if option := self._chosen(said, item) or (said.choice.kind == "id" and said.choice.key):
                sure.setdefault(item, {"option": option})
            elif said.choice.kind in ("abstains", "no-context"):
                sure.setdefault(
                    item, {"abstains": True} if said.choice.kind == "abstains" else {"fault": "no-context"}
                )
            else:
                is_its_brand = said.choice.kind == "name" and spelling(said.choice.key) == spelling(task.seat)
                unsure[item] = unsure.get(item) or ({"fault": "brand"} if is_its_brand else {})
        return unsure | sure


def _cast(ballot: Ballot, casts: dict[Task, dict[str, Any]], told: Sequence[Vote]) -> Iterator[Event]:
    claims = {vote.actor: vote for vote in told}
    for number, (task, fields) in enumerate(casts.items(), 1):
        claim = claims.get(task.seat)
        # Whether odd words are an invented option is for the record to say.
        fields = fields or {"fault": claim and claim.fault}
        vote = Vote(
            id=f"{ballot.id}-{number}",
            actor=task.seat,
            ballot=ballot.id,
            text=task.step.output,
            **fields,
            **task.step.ended,
        )
        yield vote
        if claim and not (claim.fault and not claim.option):
            yield Account(
                actor=task.seat, subject="vote", of=vote.id, value=claim.option, source=claim.source
            )


def with_logged_votes(
    events: list[Event], polls: Sequence[Poll], tasks: Sequence[Task], *, are_told: bool
) -> tuple[list[Event], list[Event]]:
    """The events, and what the log does not bear out. Unless `are_told`, no document gave their votes."""
    agenda, unmatched = (
        Agenda([e for e in events if isinstance(e, Item)]),
        [e for e in events if isinstance(e, Ballot)],
    )
    replacing: dict[str, list[Event]] = {}
    added: list[Event] = []
    doubts: list[Event] = []
    for poll in polls:
        by_item: dict[str, dict[Task, dict[str, Any]]] = {}
        for task in poll.tasks:
            for item, fields in agenda.votes_of(task).items():
                by_item.setdefault(item, {})[task] = fields
        for item, casts in by_item.items():
            own = [each for each in unmatched if each.item == item]
            filed = next((each for each in own if each.kind == poll.kind), None) or next(
                (e for e in own if "vote" not in (e.kind, poll.kind)), None
            )
            first = poll.tasks[0].step
            asked = agenda.options_in(whole(first.text), item) if _LOCKED.search(first.text) else []
            ballot = (filed or Ballot(id=f"logged-{len(added)}", item=item, kind=poll.kind)).model_copy(
                update={"round": poll.round, **first.began}
            )
            ballot.options = ballot.options or (asked if len(asked) > 1 else None)
            told = [e for e in events if isinstance(e, Vote) and filed and e.ballot == filed.id and are_told]
            (replacing.setdefault(filed.id, []) if filed else added).extend(
                [ballot, *_cast(ballot, casts, told)]
            )
            unmatched = [each for each in unmatched if each is not filed]
            answered = {task.seat for task in tasks if task.round == poll.round and not task.step.failed}
            doubts += [
                Account(actor=e.actor, subject="vote", of=None, value=e.option, source=e.source)
                for e in told
                if e.actor not in answered and e.option
            ]
    doubts += [Unread(about="vote", hint=_NO_TASK, source=each.source) for each in unmatched]
    kept = (each for each in events if not (isinstance(each, Vote) and each.ballot in replacing))
    result = [
        own
        for each in kept
        for own in (replacing.get(each.id, [each]) if isinstance(each, Ballot) else [each])
    ]
    end = start_of_ending(result)
    return [*result[:end], *added, *result[end:]], doubts


def start_of_ending(events: Sequence[Event]) -> int:
    ending = ("resolution", "consensus", "claim", "dissent", "aside", "document", "unread")
    return next((place for place, each in enumerate(events) if each.type in ending), len(events))
