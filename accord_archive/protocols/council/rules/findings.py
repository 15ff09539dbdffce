"""Findings that are only as sure as a recount."""

from collections.abc import Mapping

from accord_archive.model.events import Event
from accord_archive.model.events.common import Topic
from accord_archive.protocols.council.recount import Recount
from accord_archive.protocols.council.state import COUNT
from accord_archive.rules.evidence import lacking
from accord_archive.rules.rule import (
    Broken,
    Unsure,
)

UNCLEAR = "a vote is unreadable, or names two options; one exact option id per seat would settle it"


def by_count(
    recount: Recount,
    message: str,
    at: Event,
    see: Mapping[str, Event] | None = None,
    also: tuple[Topic, ...] = (),
) -> Broken:
    """A breach that is only as sure as the recount."""
    return Broken(
        message, at, see or {}, inferred=recount.inferred, unless_unread=COUNT + also, item=recount.item
    )


def unclear_vote(recount: Recount) -> Unsure:
    vote = next(
        (v for v in (*recount.unreadable, *recount.valid) if v.alternative or not (v.option or v.abstains)),
        None,
    )
    return Unsure(UNCLEAR if vote else lacking("ballots"), vote or recount.ballot, unread=True)
