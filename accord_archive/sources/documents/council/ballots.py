"""A council's polls as events: what was on each ballot, the votes, and the notes on invalid ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Unread
from accord_archive.model.events.voting import Ballot, Tally, Vote
from accord_archive.protocols.council.events import Elimination, Exclusion
from accord_archive.sources.documents.council.counts import Stated, invalid_notes, options_of
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.places import item_in
from accord_archive.sources.documents.council.polls import Cast, Poll
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line

_EXACT = re.compile(r"\bexact|\blocked\b|\bone (?:option )?id\b|\bonly\b.{0,20}\bids?\b", re.I)
_ON_OFFER = re.compile(r"\bids?\b|\boptions?\b|\bbetween\b|\bamong\b|\bvs\b|\bchoose\b", re.I)
_NOT_ON_OFFER = re.compile(r"invalid|eliminat|excluded|tally|voted|\d ?[-–] ?\d|dropped", re.I)
_STRANGER = "a voter's name is none of the seats'; the same name as in the list of seats would settle it"


def tally_event(stated: Stated, ballot: str | None) -> Tally:
    return Tally(
        ballot=ballot,
        item=stated.topic.id if stated.topic else None,
        counts=stated.figures.counts,
        ranks=stated.figures.ranks,
        basis="inferred" if stated.in_prose else None,
        **stated.page.stamp(stated.line),
    )


def vote_id(ballot: str, index: int) -> str:
    return f"{ballot}-vote-{index + 1}"


class Ballots:
    def __init__(self, minutes: Minutes, stated: Sequence[Stated]) -> None:
        self._minutes, self._stated = minutes, stated
        self._notes = [
            (page, line, seats)
            for page, lines in minutes.placed
            for line, seats in invalid_notes(lines, minutes.seating)
        ]
        self.ids = {poll: f"ballot-{number}" for number, poll in enumerate(minutes.polls, 1)}

    def _wording(self, poll: Poll) -> list[str]:
        """What stands between a ballot's heading and its first vote."""
        if poll.page is None or poll.place is None:
            return poll.wording.split("\n")
        start = poll.place.heading.number if poll.place.heading else 0
        return [
            *poll.wording.split("\n"),
            *(line.text for line in poll.page.lines if start <= line.number < poll.first_line),
        ]

    def _offered(self, poll: Poll) -> list[str] | None:
        """The exact ids on a locked ballot."""
        minutes, wording = self._minutes, self._wording(poll)
        debate_round = minutes.debate_rounds.get(poll.round or 0)
        live = minutes.agenda.live(minutes.mention_of(poll), poll.round)
        if poll.kind != "vote":
            options = options_of(minutes.agenda, poll.topic, minutes.polls)
            offers = [
                s
                for text in wording
                for s in re.split(r"(?<=\.) ", text)
                if _ON_OFFER.search(s) and not _NOT_ON_OFFER.search(s)
            ]
            named = [
                key
                for key in options.mentioned(" ".join(offers))
                if key not in minutes.agenda.eliminated(minutes.mention_of(poll), poll.round)
            ]
            if len(named) > 1 or poll.kind == "runoff":
                return named if len(named) > 1 else None
        locked = poll.locked or _EXACT.search(
            " ".join([*wording, debate_round.words if debate_round and poll.kind == "vote" else ""])
        )
        return live if locked and len(live) > 1 else None

    def _may_concern(self, page: Page, line: Line, poll: Poll) -> bool:
        """A note is about the item that it cites, and the ballots that it stands under; or else a first
        ballot."""
        cited = self._minutes.agenda.find(item_in(line.text))
        above = [each for each in self._minutes.polls if each.page is page and each.first_line <= line.number]
        last = max(above, key=lambda each: each.first_line, default=None)
        beside = [
            each
            for each in above
            if last and each.place and last.place and each.place.heading is last.place.heading
        ]
        in_section = last and last.place and last.place.heading in (None, *line.headings())
        return cited in (None, poll.topic) and (
            poll.kind == "vote"
            if not in_section
            else poll in beside
            or (
                poll.kind == "vote" and last is not None and last.kind == "rerun" and last.topic is poll.topic
            )
        )

    def _note_on(self, cast: Cast, poll: Poll, doubtful: bool) -> tuple[Page, Line] | None:
        notes = [note for note in self._notes if self._may_concern(note[0], note[1], poll)]
        own = [(page, line) for page, line, seats in notes if cast.seat in seats]
        if doubtful:
            return next(
                iter(own or [(page, line) for page, line, seats in notes if not seats and cast.choice]), None
            )
        rerun = poll.kind == "vote" and any(
            other.topic is poll.topic and other.kind == "rerun" for other in self._minutes.polls
        )
        return next((note for note in own if rerun or note[1] is cast.line), None)

    def _cast(self, poll: Poll, index: int, gone: list[str], offered: list[str] | None) -> Iterator[Event]:
        cast, minutes = poll.casts[index], self._minutes
        choice, live = cast.choice, minutes.agenda.live(minutes.mention_of(poll), poll.round)
        doubtful = not choice.abstains and (
            choice.option is None
            or choice.option in gone
            or choice.option not in (offered or live or [choice.option])
        )
        note = self._note_on(cast, poll, doubtful)
        # Where the documents do not show why a vote was struck out, their word for it is taken.
        if note and not choice.fault and choice.option not in (*gone, *live):
            choice = replace(choice, fault="brand" if "brand" in note[1].text.lower() else "invented")
        text = cast.text if cast.text != choice.option else None
        yield Vote(
            id=vote_id(self.ids[poll], index),
            actor=cast.seat,
            ballot=self.ids[poll],
            text=text,
            **vars(choice),
            **cast.stamp,
        )
        if cast.claimed and cast.claimed.choice.option:
            yield Account(
                actor=cast.seat,
                subject="vote",
                of=vote_id(self.ids[poll], index),
                value=cast.claimed.choice.option,
                source=cast.claimed.stamp["source"],
            )
        if note:
            yield Exclusion(
                actor=cast.seat, ballot=self.ids[poll], text=note[1].text, **note[0].stamp(note[1])
            )

    def events(self, poll: Poll) -> Iterator[Event]:
        minutes, item = self._minutes, poll.topic.id if poll.topic else None
        gone, offered = minutes.agenda.eliminated(minutes.mention_of(poll), poll.round), self._offered(poll)
        if poll is next(other for other in minutes.polls if other.topic is poll.topic) or poll.kind == "vote":
            yield from (Elimination(option=option, item=item, **poll.stamp) for option in gone)
        yield Ballot(
            id=self.ids[poll], item=item, round=poll.round, kind=poll.kind, options=offered, **poll.stamp
        )
        complete = {seat.id for seat in minutes.seating.seats.values() if seat.votes} <= {
            cast.seat for cast in poll.casts
        }
        for index, cast in enumerate(poll.casts):
            if cast.stranger and not complete:
                yield Unread(about="vote", hint=_STRANGER, **cast.stamp)
            else:
                yield from self._cast(poll, index, gone, offered)
        yield from (tally_event(stated, self.ids[poll]) for stated in self._stated if stated.poll is poll)
