"""The objection of a member who lost a vote, for councils and boards alike."""

from collections.abc import Sequence
from typing import NamedTuple

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent
from accord_archive.model.events.voting import Vote
from accord_archive.model.run import Run
from accord_archive.model.story import Disagreement, Status, option_named
from accord_archive.model.voices import is_own_voice, said_in, without_reason

_FATES = {"accepted": "Accepted", "overruled": "Overruled", "withdrawn": "Withdrawn", "open": "Left open"}


def _act(run: Run, item: str | None, vote: Vote | None) -> Sequence[Text]:
    if vote is None or vote.choice is None:
        return ()
    second = (
        [", with ", *option_named(run, item, vote.alternative), " as a second choice"]
        if vote.alternative
        else []
    )
    return ["Voted for ", *option_named(run, item, vote.choice), *second, "."]


def is_only_the_choice(vote: Vote) -> bool:
    """Its text was cut from a cell that does no more than name the option."""
    return bool(
        vote.cite and vote.option and len(vote.option) > 2 and shown(vote.text).startswith(vote.option)
    )


class Outvoted(NamedTuple):
    """What follows from the vote alone."""

    item: str | None
    to: Text
    fate: str | None = None
    status: Status = "stands"

    def by_vote(self, run: Run, vote: Vote, turn: Event | None = None) -> Disagreement:
        """`turn` holds the member's words, if the vote does not."""
        event = turn or vote
        return Disagreement(
            event=event,
            who=vote.actor,
            act=_act(run, self.item, vote),
            words=None if event is vote and is_only_the_choice(vote) else event.__dict__.get("text"),
            is_own=is_own_voice(run, event),
            **self._asdict(),
        )

    def as_recorded(self, run: Run, dissent: Dissent, vote: Vote | None) -> Disagreement:
        own = said_in(run, dissent)
        return Disagreement(
            event=own or dissent,
            who=dissent.actor,
            item=self.item,
            to=self.to,
            act=_act(run, self.item, vote),
            words=dissent.text if own else without_reason(dissent.text, dissent.reason),
            is_own=own is not None,
            fate=_FATES.get(dissent.fate or "", self.fate),
            why=dissent.reason,
            status="settled" if dissent.fate in ("accepted", "withdrawn") else self.status,
        )
