"""The ballots that a log shows: which tasks asked for a vote, and what each seat's answer chooses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from accord_archive.model.events.voting import BallotKind
from accord_archive.readings.blocks import Span
from accord_archive.sources.documents.labels import labelled
from accord_archive.sources.documents.logged import whole
from accord_archive.sources.documents.voting.choices import Choice, choice_in
from accord_archive.sources.documents.voting.words import CHOICE, REMARKS
from accord_archive.sources.hosts.council.tasks import Task, ballot_kind

_ASKS_FOR_A_VOTE = re.compile(
    r"final vote|\bballot\b|run-?off|cast your vote|\bvote (?:for|on|now)\b|^\W*vote\b|\W vote$", re.I
)
_LEAD_IN = re.compile(
    r"\W*(?:i(?:'ll| will| still)? (?:vote|choose|pick|select)|my (?:final )?vote (?:is|goes to))\b", re.I
)
_PIECE = re.compile(r"[^;]+")
_OPENING_LINES = 3


class Said(NamedTuple):
    """One choice in a seat's answer."""

    subject: Span | None
    """A label that may name an item."""
    value: Span
    choice: Choice


@dataclass
class Poll:
    """The seats' answers on one occasion."""

    round: int
    kind: BallotKind
    tasks: list[Task] = field(default_factory=list)


def _said(subject: Span | None, value: Span) -> Said:
    lead_in = _LEAD_IN.match(value.text)
    value = value.after(value.at(lead_in)) if lead_in else value
    return Said(subject, value, choice_in(value))


def choices_of(task: Task) -> list[Said]:
    """Those under a label come first, then the answer's opening lines."""
    lines = [line for line in whole(task.step.output or "").lines if line.content.words]
    found = []
    for line, (label, value) in ((line, pair) for line in lines if (pair := labelled(line))):
        if len(pieces := _PIECE.findall(line.content.raw)) > 1 and all(":" in piece for piece in pieces):
            pairs = filter(None, (labelled(whole(piece.strip()).line) for piece in pieces))
            found += [_said(*pair) for pair in pairs]
        elif not REMARKS.search(label.text) and choice_in(label).kind != "id":
            is_plain = CHOICE.search(label.text) and len(label.words) < 3 and not re.search(r"\d", label.text)
            found.append(
                _said(
                    None if is_plain else label, value.between(value.start, max(value.start, line.span.end))
                )
            )
    opening = (line for line in lines[:_OPENING_LINES] if line.kind != "heading" or len(lines) == 1)
    return [*found, *(_said(None, line.content) for line in opening)]


def polls_in(tasks: Sequence[Task], voting_rounds: set[int]) -> Iterator[Poll]:
    """A seat that is asked again starts another."""
    poll = None
    for task in tasks:
        step, opening = task.step, f"{task.step.name}. {task.step.text[:200]}"
        kind = ballot_kind(step.name) or ballot_kind(step.text[:200])
        is_a_vote = kind or task.round in voting_rounds or _ASKS_FOR_A_VOTE.search(opening)
        if not (task.round and is_a_vote and (step.output or "").strip()) or step.failed:
            continue
        is_same = poll is not None and poll.round == task.round and poll.kind == (kind or poll.kind)
        if poll is None or not is_same or any(each.seat == task.seat for each in poll.tasks):
            yield from filter(None, [poll])
            poll = Poll(task.round, kind or ("rerun" if is_same else "vote"))
        poll.tasks.append(task)
    yield from filter(None, [poll])


def as_minutes(polls: Sequence[Poll]) -> str:
    """For a council that has yet to write its own, so that its items and options can be read."""
    lines = []
    for poll in polls:
        by_subject: dict[str, dict[str, str]] = {}
        for task in poll.tasks:
            said = [each for each in choices_of(task) if each.choice.kind != "unclear"]
            for each in [each for each in said if each.subject and each.choice.kind == "id"] or said[:1]:
                subject = " ".join(each.subject.text.split()) if each.subject else ""
                by_subject.setdefault(subject, {}).setdefault(
                    task.seat, " ".join(each.choice.span.text.split())
                )
        for subject, votes in by_subject.items():
            lines += [
                f"## Round {poll.round}, {poll.kind}: {subject}",
                "",
                *(f"- {s}: {v}" for s, v in votes.items()),
                "",
            ]
    return "\n".join(lines)
