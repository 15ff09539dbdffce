"""Builds the breaches that rest on a council's recount."""

from collections.abc import Mapping

from accord_archive.model.events import Event
from accord_archive.model.events.common import Topic
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.council.state import COUNT
from accord_archive.rules.rule import (
    Broken,
)


def by_count(
    count: Count,
    message: str,
    at: Event,
    see: Mapping[str, Event] | None = None,
    also: tuple[Topic, ...] = (),
) -> Broken:
    """Returns a breach that rests on `count`, so that unread or inferred votes weaken it."""
    return Broken(
        message, at, see or {}, inferred=count.is_inferred, unless_unread=COUNT + also, item=count.item
    )
