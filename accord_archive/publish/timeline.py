"""A lane for each actor, with the run's events in order and its blind periods."""

from dataclasses import dataclass

from accord_archive.publish.view import RunView

KINDS = {
    "said": "message",
    "wrote": "draft, version or report",
    "agreed": "approval or vote",
    "objected": "objection or failure",
}


@dataclass(frozen=True)
class Timeline:
    lanes: dict[str, dict[tuple[int, str], str]]
    """The titles of each actor's marks, by position (in hundredths) and kind."""
    blind: list[tuple[int, int]]


def timeline_of(view: RunView) -> Timeline | None:
    run = view.run
    chair = next(iter(run.actors("facilitator")), "facilitator")
    marked = [event for event in run.steps if event.mark()]
    if len(marked) < 2:
        return None
    places = {id(event): 2 * round(50 * index / (len(marked) - 1)) for index, event in enumerate(marked)}
    lanes: dict[str, dict[tuple[int, str], str]] = {actor.id: {} for actor in run.header.actors}
    for event in marked:
        lane = lanes.setdefault(event.__dict__.get("actor") or chair, {})
        lane[places[id(event)], str(event.mark())] = event.in_words() or "message"
    periods = [
        (places.get(id(start), 0), places.get(id(end), 100)) for start, end in view.story.blind_periods
    ]
    return Timeline(
        {actor: marks for actor, marks in lanes.items() if marks},
        [(a, b) for a, b in periods if a < b and run.records("order")],
    )
