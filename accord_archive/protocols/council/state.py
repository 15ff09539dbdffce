"""A council, with every ballot counted again."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Message, Topic
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Round, Vote
from accord_archive.model.run import Run
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import notes_on
from accord_archive.protocols.ballots.papers import Papers
from accord_archive.protocols.council.events import Dossier
from accord_archive.rules.results import Note, Outcome
from accord_archive.signatures.judging import lacks_signatures, uncounted

COUNT: tuple[Topic, ...] = ("vote", "elimination", "seats")
"""The topics on which unread text could change a recount."""


class Council:
    def __init__(self, run: Run) -> None:
        self.run, self.convening, self.charter = run, run.last(Convening), run.header.charter
        self.members = self.members_at(None)
        self.rounds = list({event.round: event for event in run.of(Round)}.values())
        self._stated_quorums = {
            each.round: each.quorum for each in run.of(Dossier) if each.quorum is not None
        }
        self.papers = papers = Papers(run, uncounted(run), has_motions=False, quorum=self.quorum)
        self.resolutions = {q.id: q.resolutions[-1] for q in papers.questions.values() if q.resolutions}
        self.voted = {item: each for item, each in self.resolutions.items() if each.by != "user"}
        """The resolutions, except those that the user made."""
        at_the_end = [Count(papers, paper) for paper in papers.all]
        self.latest = {count.item: count for count in at_the_end}
        """Each item's last ballot, as it stands at the end of the run."""
        self.deciding = {
            item: self.count_at(item, self.resolutions[item]) or count if item in self.resolutions else count
            for item, count in self.latest.items()
        }
        """Each item's ballot as it stood at its resolution, or else its last one."""
        self.counts = [
            own if (own := self.deciding[count.item]).paper is count.paper else count for count in at_the_end
        ]

    @property
    def never_put(self) -> list[str]:
        """The items that have neither a ballot nor a resolution."""
        return [
            each for each in self.papers.questions if each not in self.latest and each not in self.resolutions
        ]

    @cached_property
    def lacks_signatures(self) -> bool:
        return lacks_signatures(self.run)

    def count_at(self, item: str, event: Event) -> Count | None:
        paper = self.papers.deciding(item, event)
        return Count(self.papers, paper, event, vars(event).get("version")) if paper else None

    def members_at(self, moment: Event | None) -> list[str] | None:
        """Returns the voting members at `moment`: the charter's, or else the latest convening's."""
        convening = self.run.latest(self.run.of(Convening), moment) or self.run.first(Convening)
        return (self.charter and self.charter.named_members) or (convening.seats if convening else None)

    @cached_property
    def _turns(self) -> dict[int | None, list[Message]]:
        turns: dict[int | None, list[Message]] = {}
        debated = None
        for event in self.run.steps:
            if isinstance(event, Round | Ballot | Resolution):
                debated = event.round if isinstance(event, Round) and self.run.records("order") else None
            elif isinstance(event, Message):
                turns.setdefault(debated or None if event.round is None else event.round, []).append(event)
        return turns

    def turns(self, number: int) -> list[Message]:
        """Returns a round's messages. One that names no round belongs to the debate that it stands in."""
        return self._turns.get(number, [])

    @cached_property
    def voters_by_round(self) -> dict[int | None, set[str]]:
        voters: dict[int | None, set[str]] = {}
        for count in self.counts:
            voters.setdefault(count.paper.round, set()).update(count.answered)
        return voters

    def quorum(self, round_number: int | None, members: Sequence[str] | None) -> int:
        """Returns the number of members that a round needs."""
        everyone = len(members or ())
        if self.charter and (self.charter.quorum or self.run.header.charter_from):
            return self.charter.quorum_of(everyone) or everyone
        stated = None if round_number is None else self._stated_quorums.get(round_number)
        rule = (self.convening and self.convening.quorum) if stated is None else stated
        return min(rule, everyone) if isinstance(rule, int) else everyone

    def has_votes(self, item: str) -> bool:
        return item in self.deciding and bool(self.deciding[item].paper.cast)

    def ending(self) -> Event | None:
        """Returns the claim or the resolution that ended the council, if any."""
        claim = self.run.last(Claim)
        return claim if claim and claim.outcome != "in-progress" else self.run.last(Resolution)

    def acted_on(self, count: Count) -> bool:
        return count.paper.later is not None or count.item in self.voted


def adopted_by(resolution: Resolution, count: Count) -> str | None:
    """Returns the id of the option that the resolution names, however it spells it."""
    return resolution.option and count.question.option_named(resolution.option)


def item_state(council: Council, item: str) -> str:
    run, count, resolution = council.run, council.deciding.get(item), council.resolutions.get(item)
    if count is None or run.unread(*COUNT, "threshold", item=item):
        return "unknown"
    last = council.latest[item]
    if last.paper is not count.paper or (last.outcome, last.winner) != (count.outcome, count.winner):
        return "in-progress"  # a later ballot or vote has reopened it
    if count.outcome == "unknown" or not count.paper.cast:
        return "unknown"
    # A member whose vote is invalid has answered, but the ballot waits for its rerun.
    if not count.paper.ballot.void and len(count.answered) - len(count.invalid) < (count.quorum or 0):
        return "unresolved" if run.records("ballots") and not run.unread("quorum") else "unknown"
    if resolution is None and run.unread("resolution", item=item):
        return "unknown"
    if count.outcome == "unresolved" or resolution is None:
        return "unresolved"
    return "resolved" if adopted_by(resolution, count) == count.winner else "unknown"


def is_shown_adopted(council: Council, item: str) -> bool:
    """True if the user decided the item, or the evidence that the run requires bears out its resolution."""
    is_borne_out = item not in council.voted or item_state(council, item) == "resolved"
    return is_borne_out and not council.lacks_signatures


def outcome(council: Council) -> Outcome:
    run, claim = council.run, council.run.last(Claim)
    unclaimed = (
        "resolved" if council.resolutions else "unknown" if run.unread("resolution") else "in-progress"
    )
    claimed = claim.outcome if claim else unclaimed
    # A vote that nobody resolved on was a straw poll, unless the council says that something is open.
    items = council.voted if claimed == "resolved" else {**council.deciding, **council.voted}
    states = {item_state(council, item) for item in items}
    if claimed == "unresolved" and council.never_put:
        states.add("unknown" if run.unread(*COUNT, "resolution") else "unresolved")
    weakest = (state for state in ("unresolved", "in-progress", "unknown", "resolved") if state in states)
    recomputed = claimed if claimed in ("in-progress", "unknown") else next(weakest, "unknown")
    # One item's honest failure must not vouch for what the others adopted.
    if claimed == recomputed == "unresolved" and not all(is_shown_adopted(council, e) for e in council.voted):
        recomputed = "unknown"
    counted = (
        count.as_reported(is_all_read=not run.unread(*COUNT, item=item))
        for item, count in council.deciding.items()
    )
    return Outcome(claimed, recomputed, items=tuple(counted), revision=4)


def minority(council: Council) -> list[tuple[str, Vote]]:
    """Returns each vote on a deciding ballot that went against its resolution, with its item."""
    found = []
    for item, resolution in council.voted.items():
        if (count := council.deciding.get(item)) and (
            adopted := adopted_by(resolution, count) or count.winner
        ):
            chosen = ((vote, count.choice_of(vote)) for vote in count.valid)
            found += [(item, vote) for vote, own in chosen if own and adopted not in (own, vote.alternative)]
    return found


def notes(council: Council) -> Iterator[Note]:
    for item, count in council.deciding.items():
        if ending := council.resolutions.get(item) or council.ending():
            yield from notes_on(count, ending)
            is_unread = council.run.unread(*COUNT, "resolution", item=item)
            if item not in council.resolutions and count.outcome == "resolved" and not is_unread:
                yield Note(f"Item {item} has no resolution, although {count.winner} won its vote.", ending)


def why_no_agreement(council: Council) -> str | None:
    counts = (council.deciding[item] for item in council.voted if item in council.deciding)
    refused = next((each for each in counts if each.stance_of(each.winner) == "against"), None)
    return f'item {refused.item} chose "{refused.winner}", which is a refusal' if refused else None
