"""Reads a member's vote from their answer, if the answer plainly gives one option."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accord_archive.model.base import shown
from accord_archive.model.events.common import Item
from accord_archive.model.events.voting import Ballot, Elimination, Fault, Vote
from accord_archive.model.stances import is_abstention
from accord_archive.readings.blocks import Span, key_of
from accord_archive.readings.minutes.statements import LABELS
from accord_archive.readings.names import CLAUSE_END, NAME_END, Names, mentions
from accord_archive.sources.hosts.council.papers import WrittenEntry, events_in
from accord_archive.sources.hosts.council.tasks import Task
from accord_archive.sources.hosts.council.texts import ROUND, whole

OPTION_ID = re.compile(r"[A-HXYZ]|[A-Z]{1,4}-?\d\d?")
_ITEM = re.compile(r"\bitem (\d{1,3})\b", re.I)
_LEAD_IN = re.compile(
    r"(?:i(?:'ll| will| still)? (?:vote(?: for)?|choose|pick|select|(?=abstain))"
    r"|my (?:final )?vote (?:is(?: for)?|goes to))\b",
    re.I,
)
_REASON = re.compile(r"[.;:!](?=\s|$)|\s-+\s|\s(?:because|since)\s")
_REMARK = re.compile(r"\s*+(?:\([^()]*\))?")
_PLEA = re.compile(r"\b(?:insufficient|(?:not|n't) have enough) context\b", re.I)
_BETWEEN_ITEMS = re.compile(r";(?=[^;:]{1,100}:)")


class LoggedChoice(NamedTuple):
    """The fields of a vote. If none is set, the vote could not be read."""

    option: str | None = None
    abstains: bool = False
    fault: Fault | None = None


class LoggedOptions:
    """The options of one item."""

    def __init__(self, item: str, told: Sequence[WrittenEntry]) -> None:
        every = [(each.item, option) for each in events_in(told, Item) for option in each.options]
        ballots = [each for each in events_in(told, Ballot) if each.item == item]
        self.voted_for = {v.option for v in events_in(told, Vote) if any(b.id == v.ballot for b in ballots)}
        offered = {option for ballot in ballots for option in ballot.options or ()}
        offered |= {each.option for each in events_in(told, Elimination) if each.item == item}
        own = [option for owner, option in every if owner == item]
        # The grammar also adds an option when a vote or a later item's tally names it.
        has_only_listed = not ballots and bool(own) and item == every[0][0]
        listed = [each for each in own if each.label or each.id in offered or has_only_listed]
        self.listed = [option.id for option in listed]
        # A dossier may have one list for all items, and a table may call an option by a name of its own.
        known = listed or [e for _, e in every if e.label or OPTION_ID.fullmatch(e.id)] or own
        self._known = {option.id: shown(option.label) for option in reversed(known)}
        self._names = Names()
        for option in known:
            self._names.add_option(option.id, *filter(None, [shown(option.label)]))

    def is_exact(self, option: str) -> bool:
        """True if `option` is a known id, or is plainly an id and not another name for a known option."""
        return option in self._known or all(map(OPTION_ID.fullmatch, (option, *self._known)))

    def named_in(self, span: Span) -> list[str]:
        """Returns the options that `span` names. Short ids must match in case, so "a" is not option A."""
        words = whole(ROUND.sub("", _ITEM.sub("", span.text))).words
        ids = (word for word in words if self.is_exact(word) and not self._known)
        named = (
            option
            for option, label in self._known.items()
            if (option in words if len(option) < 3 else mentions(span, option)) or mentions(span, label)
        )
        return sorted({*ids, *named})

    def choice_in(self, value: Span, scope: Span | None = None) -> LoggedChoice:
        """Returns the choice that `value` starts with, unless `scope` or its first clause names another."""
        head = value.partition(_REASON)[0]
        word = head.partition(CLAUSE_END)[0]
        if is_abstention(word.key):
            return LoggedChoice(abstains=True)
        written = word.plain.removeprefix("Option ").removeprefix("option ")
        unknown = written if self.is_exact(written) else None
        option, rest = self._names.leading(head) or (unknown, head.after(word))
        remark = _REMARK.match(rest.text)
        goes_on = (rest.after(rest.at(remark)) if remark else rest).text.strip()[:1] not in ("", ",")
        is_alone = not goes_on and set(self.named_in(scope or head)) <= {option}
        return LoggedChoice(option) if is_alone else LoggedChoice()


class LoggedAgenda:
    """The council's items and options, against which the members' answers are read."""

    def __init__(self, told: Sequence[WrittenEntry]) -> None:
        self._told, self._items = told, events_in(told, Item)
        self._options: dict[str, LoggedOptions] = {}

    def options_of(self, item: str) -> LoggedOptions:
        if item not in self._options:
            self._options[item] = LoggedOptions(item, self._told)
        return self._options[item]

    def items_in(self, span: Span) -> list[str]:
        numbered = {str(int(number)) for number in _ITEM.findall(span.text)}
        return sorted(numbered or {each.item for each in self._items if mentions(span, shown(each.title))})

    def _labelled_item(self, label: Span) -> str | None:
        """Returns the item that a label names, as "Item 2" does and "Reason for item 2" does not."""
        titles = {each.item: key_of(shown(each.title)) for each in self._items}
        words = _ITEM.sub("", label.key).removeprefix("vote on").removesuffix("vote").strip()
        items = self.items_in(label)
        is_bare = len(items) == 1 and (words in ("", titles.get(items[0])) or _ITEM.match(label.key))
        return items[0] if is_bare else None

    def _item_asked(self, task: Task) -> str | None:
        named = self.items_in(whole(f"{task.step.name}. {task.step.text[:200]}"))
        items = named or [each.item for each in self._items] or ["1"]
        return items[0] if len(items) == 1 else None

    def _item_offering(self, value: Span) -> str | None:
        found = [
            each.item
            for each in self._items
            if (own := self.options_of(each.item)).choice_in(value).option in own.voted_for - {None}
        ]
        return found[0] if len(found) == 1 else None

    def _candidate_votes(self, answer: Span, brief: Span) -> Iterator[tuple[str | None, Span, Span | None]]:
        """Yields each possible vote as (item, text, scope). Only the opening line has a scope: the answer."""
        posed = {line.pair[0].key for line in brief.lines if line.pair and line.is_item} - LABELS.keys()
        lines = [line for line in answer.lines if not line.quoted and line.content.words]
        opening = next((line for line in lines if line.kind != "heading"), None)
        for line in lines:
            above = self._labelled_item(line.heading.content) if line.heading else None
            for piece in line.content.split(_BETWEEN_ITEMS):
                label, value = piece.partition(NAME_END)
                item = self._labelled_item(label)
                is_a_vote = LABELS.get(label.key.removeprefix("my ")) == "votes"
                if not value.is_blank and (item or is_a_vote):
                    yield item or above, _without_lead_in(value), None
                elif _LEAD_IN.match(piece.text):
                    yield above, _without_lead_in(piece), None
                elif line is opening:
                    yield above, value if label.key in posed else piece, answer

    def choices_in(self, task: Task, brief: Span) -> dict[str, LoggedChoice]:
        """Returns the member's choice on each item. `brief` is the prompt and dossier that they answered."""
        answer, asked = whole(task.step.output or ""), self._item_asked(task)
        stated: dict[str, set[LoggedChoice]] = {}
        opened: dict[str, LoggedChoice] = {asked: LoggedChoice()} if asked else {}
        for named, value, scope in self._candidate_votes(answer, brief):
            if item := named or asked or self._item_offering(value):
                choice = self.options_of(item).choice_in(value, scope)
                if choice == LoggedChoice() and _PLEA.search(value.partition(_REASON)[0].text):
                    choice = LoggedChoice(fault="no-context")
                elif choice == LoggedChoice() and not scope and value.key == key_of(task.member):
                    choice = LoggedChoice(fault="brand")
                if scope:
                    opened[item] = choice
                else:
                    stated.setdefault(item, set()).add(choice)
        # A labelled vote outranks the opening, and two that differ are no vote.
        return opened | {item: own.pop() if len(own) == 1 else LoggedChoice() for item, own in stated.items()}


def _without_lead_in(value: Span) -> Span:
    lead_in = _LEAD_IN.match(value.text)
    return value.after(value.at(lead_in)).stripped if lead_in else value
