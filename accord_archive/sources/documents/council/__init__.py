"""A council from its folder, or from the one file that it was kept in."""

import re
from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, DocumentKind, Item, Option
from accord_archive.model.events.voting import Round, Stage
from accord_archive.sources.documents.council import overview
from accord_archive.sources.documents.council.agenda import Agenda, Topic
from accord_archive.sources.documents.council.ballots import Ballots, tally_event
from accord_archive.sources.documents.council.dissent import dissents
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.places import Mention, item_in
from accord_archive.sources.documents.page import Page


def _items(minutes: Minutes) -> Iterator[Item]:
    for topic in minutes.agenda.topics:
        labels = minutes.agenda.options(Mention(topic.number, topic.title)).labels
        own = {
            key: label
            for key, label in labels.items()
            if len(minutes.agenda.topics) == 1 or key in topic.voted_for
        }
        stamp = next((poll.stamp for poll in minutes.polls if poll.topic is topic), {})
        yield Item(
            item=topic.id,
            title=topic.title or None,
            options=[Option(id=key, label=label or None) for key, label in sorted(own.items())],
            source=stamp.get("source"),
        )


def _rounds(minutes: Minutes, ballots: Ballots) -> Iterator[Event]:
    stage: Stage | None = None
    for number, debate_round in sorted(minutes.debate_rounds.items()):
        own = debate_round.stage(stage)
        stage = own or stage
        yield Round(round=number, stage=own, present=debate_round.present, **debate_round.stamp)
        yield from (*debate_round.dossiers, *debate_round.turns)
        yield from (event for poll in minutes.polls if poll.round == number for event in ballots.events(poll))
    yield from (
        event
        for poll in minutes.polls
        if poll.round not in minutes.debate_rounds
        for event in ballots.events(poll)
    )


def _follows(addendum: Page, agenda: Agenda) -> Topic | None:
    opening = "\n".join(line.text for line in addendum.lines[:3])
    if cited := re.search(r"\b(?:resolution|res|item|r|q)[ #-]?\d+(?: \(.{1,80}?\))?", opening, re.I):
        return agenda.find(item_in(cited[0]))
    candidates = agenda.named_in(opening) or agenda.topics
    return candidates[0] if len(candidates) == 1 else None


def _documents(minutes: Minutes) -> Iterator[Event]:
    for page, lines in minutes.placed:
        kind = minutes.kinds[page]
        kinds: list[DocumentKind] = list(dict.fromkeys([kind, *(place.kind for _, place in lines)]))
        seats = (
            (minutes.seating.names.find(page.stem) or minutes.seating.names.find(page.markdown.title))
            if kind == "seat-note"
            else []
        )
        follows = _follows(page, minutes.agenda) if kind == "addendum" else None
        yield Document(
            kinds=kinds,
            name=page.name,
            text=page.text,
            actor=seats[0] if len(seats) == 1 else None,
            item=follows.id if follows else None,
            **page.stamp(),
        )
        if kinds == ["other"] and len(minutes.pages) > 1:
            yield page.unread(
                "document", "a document's kind is unclear; a name such as transcript.md would settle it"
            )


def council_events(minutes: Minutes) -> list[Event]:
    stated, outcomes = minutes.conclude()
    events = [*overview.convening(minutes), *_items(minutes), *_rounds(minutes, Ballots(minutes, stated))]
    events += [tally_event(each, None) for each in stated if each.poll is None]
    events += [*outcomes.resolutions.values(), *outcomes.remarks]
    return [
        *events,
        *dissents(minutes, outcomes),
        *overview.claim(minutes, outcomes),
        *minutes.remarks,
        *_documents(minutes),
    ]
