"""Works out the member and the round of each of a council's tasks, and which tasks asked for a vote."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from accord_archive.model.base import actor_id, shown
from accord_archive.model.events.common import Unread
from accord_archive.model.events.voting import BallotKind
from accord_archive.model.header import Actor
from accord_archive.readings.names import Names
from accord_archive.sources.hosts.council.texts import round_number, squeezed, whole
from accord_archive.sources.hosts.steps import Step
from accord_archive.sources.jsonfiles import text_of

FACILITATOR = "facilitator"
_ASKS_FOR_A_NOTE = re.compile(r"seat.note|first.person|own note|your note", re.I)
_NAMED_A_NOTE = re.compile(r"\bnote:|: note\b", re.I)
_ASKS_FOR_A_VOTE = re.compile(
    r"final vote|\bballot\b|cast your vote|\bvote (?:for|on|now)\b|^\W*vote\b|\W vote$", re.I
)
_RUNOFF = re.compile(r"(?<![^\W_])(?:run[ _-]?off|tie[ _-]?break)", re.I)
_RERUN = re.compile(r"(?<![^\W_])re[ _-]?(?:run|vot)", re.I)

_GENERAL = ("", "general", "general-purpose", "explore", "default", "worker", "build", "plan")
_NAMED_MEMBER = re.compile(r"(?:hold|are|as) the ([\w -]{2,30}?) seat|^round \w+\W{1,3}([\w -]{2,30})$", re.I)
_UNCLEAR = "it is unclear which seat a task was for; the seat's name in its description would settle it"


@dataclass(frozen=True)
class Task:
    step: Step
    member: str
    round: int | None
    """The round, or None if the task asked for the member's own note."""


@dataclass
class Poll:
    """The tasks that asked the members for a vote on one occasion."""

    round: int
    kind: BallotKind
    tasks: list[Task] = field(default_factory=list)


def round_of(step: Step) -> int | None:
    places = (step.name.replace("_", " "), step.text.partition("\n\n")[0], step.text)
    return next(filter(None, map(round_number, places)), None)


def asks_for_a_note(step: Step) -> bool:
    return bool(_ASKS_FOR_A_NOTE.search(f"{step.name} {step.text[:300]}") or _NAMED_A_NOTE.search(step.name))


def ballot_kind(text: str) -> BallotKind | None:
    return "runoff" if _RUNOFF.search(text) else "rerun" if _RERUN.search(text) else None


def member_name(step: Step) -> str:
    agent = text_of(step.arguments.get("subagenttype") or step.arguments.get("agenttype"))
    named = _NAMED_MEMBER.search(step.text) or _NAMED_MEMBER.search(step.name)
    return agent if agent.lower() not in _GENERAL else (named[1] or named[2]) if named else ""


def names_of(actors: Sequence[Actor]) -> Names:
    members = [actor for actor in actors if actor.role != "facilitator"]
    return Names((shown(word), actor.id) for actor in members for word in (actor.id, actor.name))


def members_in(text: str, members: Names) -> list[str]:
    """Returns the members that a text names. "Security lead" does not name "Security" as well."""
    named = {member: f" {squeezed(member)} " for member in members.within(whole(text))}
    return [member for member, own in named.items() if sum(own in other for other in named.values()) == 1]


def members_of(steps: Sequence[Step]) -> list[Actor]:
    """Returns the members of a council whose documents do not name them."""
    named = {actor_id(name.replace(" ", "-")): name for name in map(member_name, steps) if name}
    return [Actor(id=member, name=name) for member, name in named.items()]


def tasks_of(steps: Sequence[Step], members: Names) -> Iterator[Task | Unread]:
    number = 1
    for step in steps:
        clues = (member_name(step), step.name.replace("_", " "), step.text.partition(". ")[0])
        named = next(filter(None, (members_in(clue, members) for clue in clues)), list[str]())
        is_note = asks_for_a_note(step)
        number = number if is_note else round_of(step) or number
        if len(named) == 1:
            yield Task(step, named[0], None if is_note else number)
        elif round_of(step):
            yield Unread(about="round", hint=_UNCLEAR, **step.began)


def polls_in(tasks: Sequence[Task], voting_rounds: set[int]) -> Iterator[Poll]:
    """Yields the polls among the tasks. Asking a member a second time starts a new poll."""
    poll = None
    for task in tasks:
        step, opening = task.step, f"{task.step.name}. {task.step.text[:200]}"
        kind = ballot_kind(step.name) or ballot_kind(step.text[:200])
        is_a_vote = kind or task.round in voting_rounds or _ASKS_FOR_A_VOTE.search(opening)
        if not (task.round and is_a_vote and (step.output or "").strip()) or step.failed:
            continue
        is_same = poll is not None and poll.round == task.round and poll.kind == (kind or poll.kind)
        if poll is None or not is_same or any(each.member == task.member for each in poll.tasks):
            yield from filter(None, [poll])
            poll = Poll(task.round, kind or ("rerun" if is_same else "vote"))
        poll.tasks.append(task)
    yield from filter(None, [poll])
