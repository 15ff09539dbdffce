"""Tells who objected to an item of a board or a council, on any of its ballots, and what became of that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent
from accord_archive.model.events.voting import Vote
from accord_archive.model.outvoted import as_recorded, is_closed, is_only_the_choice
from accord_archive.model.run import Run
from accord_archive.model.story import Disagreement, Status, Stood, option_named
from accord_archive.model.voices import is_own_voice
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.papers import Paper
from accord_archive.protocols.ballots.telling import names_of, stood_on
from accord_archive.text.display import upper_first


def option_in_words(run: Run, item: str, option: str) -> str:
    """Returns an option's id and label, or its id alone if the label is hidden."""
    pieces = option_named(run, item, option)
    return "".join(map(shown, pieces)) if all(map(shown, pieces)) else option


class _Cast(NamedTuple):
    ballot: Count
    vote: Vote
    stood: Stood
    is_counted: bool


@dataclass(frozen=True)
class ItemVotes:
    counts: Sequence[Count]
    """All the item's ballots, in order."""
    deciding: Count
    chosen: str | None
    """The option that was adopted, if the item is a choice."""
    title: Text
    outcome: str | None
    """A phrase for how the item ended. It is empty if that is unclear, and None while the item is open."""
    words_of: Callable[[Count, Vote], Event | None] = lambda _, vote: vote
    """Returns the event that holds a member's words on a ballot."""

    @cached_property
    def _names(self) -> dict[Paper, str]:
        return names_of(self.counts)

    def _by_member(self) -> dict[str, list[_Cast]]:
        """Returns each voter's votes, the last word first. A vote that a rerun keeps is listed once."""
        found: dict[str, dict[int, _Cast]] = {}
        for count in self.counts:
            uncounted = [*count.unreadable, *count.outsiders, *(vote for vote, _ in count.invalid)]
            strays = {id(vote) for vote in uncounted}
            for vote in (*count.overtaken, *count.valid, *uncounted):
                is_counted = id(vote) not in strays and bool(vote.choice or vote.abstains)
                stood = stood_on(count, vote, self.chosen) if is_counted else "unclear"
                if count.papers.has_motions and count.is_against(vote) and stood in ("chose", "unclear"):
                    stood = "unclear" if vote.alternative else "against"
                found.setdefault(vote.actor, {}).setdefault(id(vote), _Cast(count, vote, stood, is_counted))
        return {actor: self._last_word_first([*own.values()][::-1]) for actor, own in found.items()}

    def _last_word_first(self, own: list[_Cast]) -> list[_Cast]:
        """Returns a member's votes with the one that gives their position first.

        A vote after the decision can raise an objection, but cannot take back one that was overruled.
        """
        in_time = next((each for each in own if not self._is_late(each)), None)
        if in_time and self._is_objection(in_time) and own[0].stood != "against":
            return [in_time, *(each for each in own if each is not in_time)]
        return own

    def _is_late(self, cast: _Cast) -> bool:
        return self.deciding.papers.precedes(cast.vote, self.deciding.moment) is False

    def _is_objection(self, cast: _Cast) -> bool:
        """True if the vote is against or reserved, or names two options on an item that ended unclearly."""
        is_hedged = cast.stood == "chose" and bool(cast.vote.alternative) and self.outcome is not None
        return is_hedged or cast.stood in ("against", "reserved")

    def _status(self, last: _Cast) -> Status:
        if last.stood == "agreed":
            return "settled"
        is_final = last.ballot.paper is self.deciding.paper or self._is_late(last)
        if is_final or any(vote is last.vote for vote in self.deciding.valid):
            if last.stood == "against":
                return "stands"
            if last.stood == "reserved" and not self.deciding.wording.is_stale(last.vote):
                return "reserved"
        return "unconfirmed"

    def _vote_in_words(self, cast: _Cast) -> str:
        count, vote, run = cast.ballot, cast.vote, cast.ballot.papers.run
        sides = {"agreed": "for it", "reserved": "for it with reservations", "against": "against it"}
        if count.abstains(vote):
            did = "abstained"
        elif count.is_motion and cast.stood in sides:
            did = f"voted {sides[cast.stood]}"
        elif vote.choice:
            did = f"voted for {option_in_words(run, count.item, vote.choice)}"
        else:
            did = "cast a vote that could not be read"
        version = count.wording.version_of(vote) if len(count.papers.versions) > 1 else None
        if self._is_late(cast):
            did += " after the decision"
        elif len(self.counts) > 1:
            did += f" in {self._names[count.paper].lower()}"
        elif version:
            did += f" on version {version}"
        if vote.alternative:
            did += f", with {option_in_words(run, count.item, vote.alternative)} as a second choice"
        return did if cast.is_counted else f"{did}, which does not count"

    def _fate(self, cast: _Cast, last: _Cast) -> str | None:
        if self._is_late(cast) and (cast is last or not self._is_late(last)):
            return None
        if cast is not last:
            return f"Later {self._vote_in_words(last)}"
        if self.chosen and cast.vote.alternative == self.chosen:
            return f"Its second choice, {self.chosen}, was adopted"
        return self.outcome or None

    def _by_vote(self, cast: _Cast, last: _Cast, status: Status) -> Disagreement:
        count, vote, did = cast.ballot, cast.vote, self._vote_in_words(cast)
        # A member's turn in a round explains the vote that stood, and not one that it replaced.
        is_replaced = any(each is vote for each in count.overtaken)
        event = vote if is_replaced else self.words_of(count, vote) or vote
        return Disagreement(
            event=event,
            who=vote.actor,
            item=count.item,
            to=self.title,
            act=[f"{upper_first(did)}."],
            words=None if event is vote and is_only_the_choice(vote) else vars(event).get("text"),
            is_own=is_own_voice(count.papers.run, event),
            fate=self._fate(cast, last),
            status=status,
        )

    def _recorded(self, dissent: Dissent, last: _Cast | None, voted: Sequence[Disagreement]) -> Disagreement:
        papers, item = self.deciding.papers, self.deciding.item
        if last is None:
            return as_recorded(papers.run, dissent, item, self.title)
        status, fate = self._status(last), self._fate(last, last) if self._is_objection(last) else None
        if last.stood == "agreed" and not (voted and papers.precedes(dissent, last.vote)):
            # The vote does not take back an objection that may have followed it.
            status = "stands" if papers.has_motions else "reserved"
        elif status == "unconfirmed" and not voted:
            status = "stands"
        entry = as_recorded(papers.run, dissent, item, self.title, fate, status)
        return replace(entry, act=self._by_vote(last, last, status).act)

    def objections(self, dissents: Sequence[Dissent]) -> Iterator[Disagreement]:
        """Yields the recorded `dissents` on the item, and every vote against it or with a reservation."""
        votes, voted = self._by_member(), dict[str, list[Disagreement]]()
        closed = {each.actor for each in dissents} - {each.actor for each in dissents if not is_closed(each)}
        for actor, own in votes.items():
            status = "settled" if actor in closed else self._status(own[0])
            voted[actor] = [self._by_vote(each, own[0], status) for each in own if self._is_objection(each)]
        told: dict[str | None, list[Disagreement]] = {}
        for dissent in dissents:
            last = votes[dissent.actor][0] if dissent.actor in votes else None
            entry = self._recorded(dissent, last, voted.get(dissent.actor or "", []))
            told.setdefault(dissent.actor, []).append(entry)
            yield entry
        for actor, said in voted.items():
            yield from (each for each in said if not any(_repeats(each, e) for e in told.get(actor, ())))


def _repeats(vote: Disagreement, dissent: Disagreement) -> bool:
    has_no_other_words = not vote.words or (
        isinstance(vote.words, str) and vote.words in shown(dissent.words)
    )
    return vote.act == dissent.act and has_no_other_words
