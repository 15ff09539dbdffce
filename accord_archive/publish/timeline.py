"""A lane for each actor, with the run's events in order and its blind periods."""

from collections.abc import Iterator
from dataclasses import dataclass

from accord_archive.model.events import Event
from accord_archive.model.events.accord import Draft, Version
from accord_archive.model.events.counsel import Launch, Review
from accord_archive.model.events.decide import Inquiry
from accord_archive.model.run import Run
from accord_archive.publish.narration import telling
from accord_archive.publish.view import RunView
from accord_archive.rules.decide import Decide

KINDS = {
    "said": "message",
    "wrote": "draft, version or report",
    "agreed": "approval or vote",
    "objected": "objection or failure",
}

_KIND_OF = {
    **dict.fromkeys(("message", "request", "inquiry", "launch"), "said"),
    **dict.fromkeys(("draft", "version", "proposal", "review", "synthesis", "result", "ruling"), "wrote"),
    **dict.fromkeys(("signature", "vote"), "agreed"),
    "objection": "objected",
}


@dataclass(frozen=True)
class Timeline:
    lanes: dict[str, dict[tuple[int, str], str]]
    """By actor, each mark's title by its place (in hundredths) and kind."""
    blind: list[tuple[int, int]]


def _blind_periods(run: Run) -> Iterator[tuple[Event, Event]]:
    if draft := run.first(Draft):
        yield draft, run.first(Version) or run.events[-1]
    for number in dict.fromkeys(review.round for review in run.of(Review)):
        if launch := next((each for each in run.of(Launch) if each.round == number), None):
            yield launch, [review for review in run.of(Review) if review.round == number][-1]
    if (inquiry := run.first(Inquiry)) and (replies := Decide(run).replies):
        yield inquiry, replies[0]


def timeline_of(view: RunView) -> Timeline | None:
    run = view.run
    chair = next(iter(run.actors("facilitator")), "facilitator")
    marked = [event for event in run.events if event.type in _KIND_OF]
    if len(marked) < 2:
        return None
    places = {id(event): 2 * round(50 * index / (len(marked) - 1)) for index, event in enumerate(marked)}
    lanes: dict[str, dict[tuple[int, str], str]] = {actor.id: {} for actor in run.header.actors}
    for event in marked:
        failed = event.__dict__.get("failed") or event.__dict__.get("verdict") == "rethink"
        kind = "objected" if failed else _KIND_OF[event.type]
        lanes.setdefault(event.__dict__.get("actor") or chair, {})[places[id(event)], kind] = (
            telling(event) or "message"
        )
    periods = [(places.get(id(start), 0), places.get(id(end), 100)) for start, end in _blind_periods(run)]
    return Timeline(
        {actor: marks for actor, marks in lanes.items() if marks},
        [(a, b) for a, b in periods if a < b and run.records("order")],
    )
