"""Which seat each of a council's tasks was for, and in which round."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from accord_archive.model.base import actor_id, shown
from accord_archive.model.events.common import Unread
from accord_archive.model.events.voting import BallotKind
from accord_archive.model.header import Actor
from accord_archive.readings.names import Name, Names
from accord_archive.sources.documents.logged import whole
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.voting.words import RERUN, RUNOFF
from accord_archive.sources.hosts.steps import Step
from accord_archive.sources.jsonfiles import text_of

FACILITATOR = "facilitator"
_ASKS_FOR_A_NOTE = re.compile(r"seat.note|first.person|own note|your note", re.I)
_NAMED_A_NOTE = re.compile(r"\bnote:|: note\b", re.I)
_OF_THE_SEATS_WORDS = re.compile(
    r"(?:not|n't|never|without) repeat\w*|repeat\w* (?:your|what|the other)", re.I
)

_GENERAL = ("", "general", "general-purpose", "explore", "default", "worker", "build", "plan")
_NAMED_SEAT = re.compile(r"(?:hold|are|as) the ([\w -]{2,30}?) seat|^round \w+\W{1,3}([\w -]{2,30})$", re.I)
_UNCLEAR = "it is unclear which seat a task was for; the seat's name in its description would settle it"


@dataclass(frozen=True)
class Task:
    step: Step
    seat: str
    round: int | None
    """None if it asked for the seat's own note."""


def round_of(step: Step) -> int | None:
    places = (step.name.replace("_", " "), step.text.partition("\n\n")[0], step.text)
    return next(filter(None, (round_number(place, short=False) for place in places)), None)


def asks_for_a_note(step: Step) -> bool:
    return bool(_ASKS_FOR_A_NOTE.search(f"{step.name} {step.text[:300]}") or _NAMED_A_NOTE.search(step.name))


def ballot_kind(text: str) -> BallotKind | None:
    text = _OF_THE_SEATS_WORDS.sub("", text)
    return "runoff" if RUNOFF.search(text) else "rerun" if RERUN.search(text) else None


def seat_name(step: Step) -> str:
    agent = text_of(step.arguments.get("subagenttype") or step.arguments.get("agenttype"))
    named = _NAMED_SEAT.search(step.text) or _NAMED_SEAT.search(step.name)
    return agent if agent.lower() not in _GENERAL else (named[1] or named[2]) if named else ""


def names_of(actors: Sequence[Actor]) -> Names:
    seats = [actor for actor in actors if actor.role != "facilitator"]
    return Names((shown(word), Name("", a.id)) for a in seats for word in (a.id, a.name, *a.aliases))


def seats_of(steps: Sequence[Step]) -> list[Actor]:
    """For a council whose documents do not name them."""
    named = {actor_id(name.replace(" ", "-")): name for name in map(seat_name, steps) if name}
    return [Actor(id=seat, name=name) for seat, name in named.items()]


def tasks_of(steps: Sequence[Step], seats: Names) -> Iterator[Task | Unread]:
    number = 1
    for step in steps:
        clues = (seat_name(step), step.name.replace("_", " "), step.text.partition(". ")[0])
        named = next(filter(None, (seats.ids([whole(clue)]) for clue in clues)), set[str]())
        is_note = asks_for_a_note(step)
        number = number if is_note else round_of(step) or number
        if len(named) == 1:
            yield Task(step, min(named), None if is_note else number)
        elif round_of(step):
            yield Unread(about="round", hint=_UNCLEAR, **step.began)
