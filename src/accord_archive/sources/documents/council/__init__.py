"""A council from its folder, or from the one file that it was kept in."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Dissent, Document, DocumentKind, Item, Option, Unread
from accord_archive.model.events.council import Convening, Resolution, Round, Stage, Tally, Vote
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.references import actors_in
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents.council.agenda import Agenda, Topic
from accord_archive.sources.documents.council.ballots import Ballots, tally_event
from accord_archive.sources.documents.council.bench import FACILITATOR
from accord_archive.sources.documents.council.dossiers import PARTS, quorum_in
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.outcomes import (
    Outcomes,
    agreement_in,
    dissents_in,
    dissents_in_prose,
)
from accord_archive.sources.documents.council.places import Mention, item_in
from accord_archive.sources.documents.kinds import CORE, KIND_WORDS
from accord_archive.sources.documents.page import Page, date_of, declared
from accord_archive.sources.markdown import parts, vocabulary
from accord_archive.sources.prose import asserted, conditional, negated, sentences

_OVERVIEW = vocabulary(
    {
        "status": r"(?:council )?status$",
        "outputs": r"(?:required|promised|expected)? ?(?:outputs|deliverables)",
        "question": r"(?:the )?(?:question|topic|mandate)$",
    }
)
_HIGH_STAKES = re.compile(r"high.stakes|public identity|governance (?:is|was) at stake", re.I)
_EARLY = re.compile(r"converge|high.consensus|instead of (?:7|seven)", re.I)
_RUNNING = re.compile(r"\W*(?:in.progress|ongoing|running|open\b|pending|draft|awaiting|collecting)", re.I)
_UNRESOLVED = re.compile(
    r"(?<!no )(?<!nothing )\b(?:unresolved|not resolved|no decision|deadlock"
    r"|without (?:a )?(?:decision|resolution))",
    re.I,
)


def _convening(minutes: Minutes) -> Iterator[Event]:
    bench = minutes.bench
    if bench.named_at is None:
        return
    page, line = bench.named_at
    if len(bench.seats) < 3 and any(cast.stranger for poll in minutes.polls for cast in poll.casts):
        yield page.unread(
            "seats", "the list of seats could not be read in full; one seat to a line would settle it", line
        )
        return
    said = [sentence for _, sentence in sentences(page.lines, quoted=True)]
    promised = [
        entry
        for part in parts(page.lines, _OVERVIEW)
        if part.key == "outputs"
        for entry in re.split(r"[,;\n]", part.text.replace("_", " "))
    ]
    stated = (
        next((part.text for part in parts(page.lines, PARTS) if part.key == "quorum"), "")
        if minutes.kinds[page] == "overview"
        else ""
    )
    yield Convening(
        seats=[seat.id for seat in bench.seats.values() if seat.votes],
        advisers=[seat.id for seat in bench.seats.values() if not seat.votes],
        high_stakes=any(_HIGH_STAKES.search(sentence) and asserted(sentence) for sentence in said),
        converged_early=any(
            _EARLY.search(s) and not re.search("(?:not|never) converge", s)
            for each in minutes.pages
            for _, s in sentences(each.lines, quoted=True)
        ),
        quorum=quorum_in(stated, len(bench.seats)),
        outputs=[
            kind
            for kind, words in KIND_WORDS.items()
            if kind not in ("ballot", "dossier")
            and any(
                words.search(entry) and not conditional(entry) and not negated(entry) for entry in promised
            )
        ],
        **page.stamp(line),
    )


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
    for number, sitting in sorted(minutes.sittings.items()):
        own = sitting.stage(stage)
        stage = own or stage
        yield Round(round=number, stage=own, present=sitting.present, **sitting.stamp)
        yield from (*sitting.dossiers, *sitting.turns)
        yield from (event for poll in minutes.polls if poll.round == number for event in ballots.events(poll))
    yield from (
        event
        for poll in minutes.polls
        if poll.round not in minutes.sittings
        for event in ballots.events(poll)
    )


def _claim(minutes: Minutes, outcomes: Outcomes) -> Iterator[Event]:
    page = next((page for page in minutes.pages if minutes.kinds[page] in ("overview", "other")), None)
    status = (
        next((part for part in parts(page.lines, _OVERVIEW) if part.key == "status"), None) if page else None
    )
    text = status.text if status else page.markdown.front_matter.get("status", "") if page else ""
    outcome: Literal["in-progress", "unresolved"] | None = (
        "in-progress" if _RUNNING.match(text) else "unresolved" if _UNRESOLVED.search(text) else None
    )
    if page and status and len(minutes.agenda.topics) == 1:
        yield from agreement_in(page, [status.line, *status.body], minutes.agenda.topics[0].id, minutes.bench)
    if page and outcome:
        yield Claim(actor=FACILITATOR, outcome=outcome, **page.stamp(status.line if status else None))
    elif outcomes.open:
        where, line = next(iter(outcomes.open.values()))
        yield Claim(actor=FACILITATOR, outcome="unresolved", **where.stamp(line))
    elif not outcomes.resolutions and (
        written := next(
            (p for p in minutes.pages if minutes.kinds[p] == "resolutions"), page if text else None
        )
    ):
        yield written.unread(
            "resolution",
            "no resolution could be read; a line such as `Adopted: A` under each item would settle it",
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
            (minutes.bench.names.find(page.stem) or minutes.bench.names.find(page.markdown.title))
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


def _dissents(minutes: Minutes, outcomes: Outcomes) -> Iterator[Dissent]:
    found = [
        each
        for page, lines in minutes.placed
        for each in dissents_in(page, lines, minutes.bench, minutes.agenda)
    ]
    yield from found
    if len(minutes.pages) != 1:
        return
    found += (told := list(dissents_in_prose(*minutes.placed[0], minutes.bench, minutes.agenda, found)))
    yield from told
    # A lone file keeps dissent under its item, and a minority vote with its reason is just that.
    for poll in {poll.topic: poll for poll in minutes.polls}.values():
        resolution = outcomes.resolutions.get(poll.topic.id if poll.topic else "")
        for cast in poll.casts if resolution and resolution.option else ():
            reason = max(
                [cast.text, *(cast.line.cells if cast.line and len(cast.line.cells) < 5 else ())], key=len
            )
            known = any(
                each.actor == cast.seat and each.item in (None, resolution and resolution.item)
                for each in found
            )
            if (
                resolution
                and cast.choice.option not in (None, resolution.option)
                and len(reason.split()) > 4
                and not known
            ):
                yield Dissent(actor=cast.seat, item=resolution.item, text=reason, **cast.stamp)


def council_events(minutes: Minutes) -> list[Event]:
    stated, outcomes = minutes.conclude()
    events = [*_convening(minutes), *_items(minutes), *_rounds(minutes, Ballots(minutes, stated))]
    events += [tally_event(each, None) for each in stated if each.poll is None]
    events += [*outcomes.resolutions.values(), *outcomes.remarks]
    return [
        *events,
        *_dissents(minutes, outcomes),
        *_claim(minutes, outcomes),
        *minutes.remarks,
        *_documents(minutes),
    ]


def _evidence(minutes: Minutes, events: Sequence[Event]) -> list[Evidence]:
    unread = {event.about for event in events if isinstance(event, Unread)}
    voted = {poll.topic for poll in minutes.polls}
    seats = {seat.id for seat in minutes.bench.seats.values() if seat.votes}
    # In a list, a seat's line may have been missed. In a ballot laid out as one, a missing seat is missing.
    whole = all(
        poll.sure or poll.kind == "rerun" or seats <= {cast.seat for cast in poll.casts}
        for poll in minutes.polls
    )
    # An item without a ballot had none only if it adopts a listed option and no count of it is given.
    polled = {topic.id for topic in voted if topic}
    unseen = [
        e
        for e in events
        if isinstance(e, Tally)
        or (isinstance(e, Resolution) and e.by == "vote" and (e.option is None or len(minutes.pages) == 1))
        if e.item not in polled
    ]
    kept: dict[Evidence, bool] = {
        "dossiers": any(sitting.dossiers for sitting in minutes.sittings.values())
        and not unread & {"dossier", "document"},
        "ballots": bool(voted) and whole and not unseen and "vote" not in unread,
        "documents": len(minutes.pages) > 1 and bool(CORE & set(minutes.kinds.values())),
    }
    return [kind for kind, there in kept.items() if there]


def council_header(minutes: Minutes, events: Sequence[Event], **fields: Any) -> Header:
    first = minutes.pages[0] if minutes.pages else None
    title = (
        first.markdown.front_matter.get("title") or first.markdown.title or first.stem if first else "Council"
    )
    seats, day = minutes.bench.seats, date_of(minutes.pages)
    actors = [Actor(id=FACILITATOR, role="facilitator")]
    actors += [
        Actor(
            id=s.id,
            role="participant" if s.votes else "adviser",
            name=s.name,
            model=s.model,
            vendor=vendor_of(s.model),
        )
        for s in seats.values()
        if s.id != FACILITATOR
    ]
    actors += [
        Actor(id=a, role="other")
        for a in dict.fromkeys(a for event in events for a in actors_in(event))
        if a not in (*seats, FACILITATOR)
    ]
    question = (
        next(
            (
                part.text
                for part in parts(first.lines, _OVERVIEW)
                if (part.key == "question" and not part.line.parent)
                or (part.key == "question" and minutes.kinds[first] == "overview")
            ),
            None,
        )
        if first
        else None
    )
    return Header.model_validate(
        {
            "format": FORMAT,
            "id": stable_id("council", title.casefold(), *sorted(seats), str(day)),
            "protocol": "council",
            "title": title,
            "question": question or None,
            "date": day,
            "actors": actors,
            "records": _evidence(minutes, events),
            **declared(
                page for page in minutes.pages if minutes.kinds[page] in ("overview", "other", "resolutions")
            ),
            **fields,
        }
    )


def read_council(pages: Sequence[Page], source: str) -> Iterator[Run]:
    minutes = Minutes(pages)
    events = council_events(minutes)
    if (
        len(minutes.bench.seats) > 1
        or any(isinstance(event, Vote) for event in events)
        or len(CORE & set(minutes.kinds.values())) > 1
    ):
        yield Run(council_header(minutes, events), events, source)
