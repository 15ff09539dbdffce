"""A council's header: its id, its actors, and the evidence that its documents hold in full."""

from collections.abc import Sequence
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Unread
from accord_archive.model.events.voting import Resolution, Tally
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.references import actors_in
from accord_archive.model.run import stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents.council import overview
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.seating import FACILITATOR, Seat
from accord_archive.sources.documents.kinds import CORE
from accord_archive.sources.documents.page import date_of, declared


def _has_every_vote(minutes: Minutes, events: Sequence[Event]) -> bool:
    seats = {seat.id for seat in minutes.seating.seats.values() if seat.votes}
    # In a list, a seat's line may have been missed. In a ballot laid out as one, a missing seat is missing.
    whole = all(
        poll.sure or poll.kind == "rerun" or seats <= {cast.seat for cast in poll.casts}
        for poll in minutes.polls
    )
    # An item surely had no ballot only if a folder adopts a listed option for it, and gives no count.
    in_doubt = {event.item for event in events if isinstance(event, Tally)}
    in_doubt |= {
        event.item
        for event in events
        if isinstance(event, Resolution)
        and event.by == "vote"
        and (event.option is None or len(minutes.pages) == 1)
    }
    return (
        bool(minutes.polls) and whole and in_doubt <= {poll.topic.id for poll in minutes.polls if poll.topic}
    )


def _evidence(minutes: Minutes, events: Sequence[Event]) -> list[Evidence]:
    unread = {event.about for event in events if isinstance(event, Unread)}
    any_dossier = any(debate_round.dossiers for debate_round in minutes.debate_rounds.values())
    kept: dict[Evidence, bool] = {
        "dossiers": any_dossier and not unread & {"dossier", "document"},
        "ballots": _has_every_vote(minutes, events) and "vote" not in unread,
        "documents": len(minutes.pages) > 1 and minutes.first(*CORE) is not None,
    }
    return [kind for kind, there in kept.items() if there]


def _seated(seat: Seat) -> Actor:
    return Actor(
        id=seat.id,
        role="participant" if seat.votes else "adviser",
        name=seat.name,
        model=seat.model,
        vendor=vendor_of(seat.model),
    )


def _actors(minutes: Minutes, events: Sequence[Event]) -> list[Actor]:
    known = {FACILITATOR: Actor(id=FACILITATOR, role="facilitator")}
    known |= {seat.id: _seated(seat) for seat in minutes.seating.seats.values() if seat.id != FACILITATOR}
    others = dict.fromkeys(actor for event in events for actor in actors_in(event) if actor not in known)
    return [*known.values(), *(Actor(id=actor, role="other") for actor in others)]


def council_header(minutes: Minutes, events: Sequence[Event], **fields: Any) -> Header:
    """`fields` outrank what the documents give."""
    titles = (
        page.markdown.front_matter.get("title") or page.markdown.title or page.stem for page in minutes.pages
    )
    title, day = next(titles, "Council"), date_of(minutes.pages)
    main_pages = [
        page for page in minutes.pages if minutes.kinds[page] in ("overview", "other", "resolutions")
    ]
    read = {
        "format": FORMAT,
        "id": stable_id("council", title.casefold(), *sorted(minutes.seating.seats), str(day)),
        "protocol": "council",
        "title": title,
        "question": overview.question(minutes),
        "date": day,
        "actors": _actors(minutes, events),
        "records": _evidence(minutes, events),
    }
    return Header.model_validate(read | declared(main_pages) | fields)
