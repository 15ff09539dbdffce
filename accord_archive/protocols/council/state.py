"""A council, with every ballot counted again."""

from accord_archive.model.charter import carries, pass_in_words
from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Item, Message, Topic
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Round, Tally, Vote
from accord_archive.model.run import Run
from accord_archive.protocols.council.events import Dossier, Elimination, Exclusion
from accord_archive.protocols.council.recount import Recount
from accord_archive.rules.results import ItemOutcome, Outcome
from accord_archive.signatures.judging import uncounted

COUNT: tuple[Topic, ...] = ("vote", "elimination", "seats")
"""Unread text about any of these could change a recount."""


class Council:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.convening = run.last(Convening)
        self.charter = run.header.charter
        self.seats = self.seats_at(None)
        self.rounds = list({event.round: event for event in run.of(Round)}.values())
        self.recounts: list[Recount] = []
        self.deciding: dict[str, Recount] = {}
        """Each item's last ballot."""
        self.resolutions: dict[str, Resolution] = {}
        self.loose_tallies: list[Tally] = []
        """Those of an item that has no ballot in the log."""
        self._round_of: dict[str, int | None] = {}
        self._rounds_of_messages: dict[int, int] = {}
        self._replay()

    def seats_at(self, moment: Event | None) -> list[str] | None:
        """A later convening changes the seats from then on."""
        convening = self.run.latest(self.run.of(Convening), moment) or self.run.first(Convening)
        return (self.charter.members if self.charter else None) or (convening.seats if convening else None)

    def _item_meant(self, elimination: Elimination, current: str | None) -> str | None:
        """The only one that offers the option, or else the one under way. None stands for all."""
        offering = {i.item for i in self.run.of(Item) if any(o.id == elimination.option for o in i.options)}
        return elimination.item or (offering.pop() if len(offering) == 1 else current)

    def _replay(self) -> None:
        item, current_round, is_named, is_debating = "1", None, False, False
        eliminated: list[tuple[Elimination, str | None]] = []
        void = uncounted(self.run)
        for event in (each for each in self.run.steps if id(each) not in void):
            if isinstance(event, Item | Ballot | Resolution):
                item, is_named = event.item or item, True
                is_debating &= isinstance(event, Item)
            if isinstance(event, Round):
                current_round, is_debating = event.round, self.run.records("order")
            elif isinstance(event, Message) and is_debating and current_round:
                self._rounds_of_messages[id(event)] = current_round
            elif isinstance(event, Elimination):
                eliminated.append((event, self._item_meant(event, item if is_named else None)))
            elif isinstance(event, Ballot):
                self._round_of[event.id] = current_round if event.round is None else event.round
                fallen = frozenset(each.option for each, meant in eliminated if meant in (None, item))
                self._open(Recount(event, item, fallen))
            elif isinstance(event, Resolution):
                self.resolutions[item] = event
            elif isinstance(event, Vote | Tally | Exclusion):
                self._add(event)
        self._sort_votes([each for each, _ in eliminated])

    def _sort_votes(self, eliminated: list[Elimination]) -> None:
        earlier: dict[str, Recount] = {}
        for recount in self.recounts:
            recount.seats = self.seats_at([recount.ballot, *recount.votes][-1])
            recount.sort_votes(earlier.get(recount.item))
            earlier[recount.item] = recount
            fallen = {vote.option for vote, fault in recount.invalid if fault == "eliminated"}
            facts = [recount.ballot, *recount.votes, *(e for e in eliminated if e.option in fallen)]
            recount.inferred = any(self.run.basis(fact) == "inferred" for fact in facts)

    def _open(self, recount: Recount) -> None:
        if previous := self.deciding.get(recount.item):
            previous.successor = recount
        self.deciding[recount.item] = recount
        self.recounts.append(recount)

    def _add(self, event: Vote | Tally | Exclusion) -> None:
        if isinstance(event, Tally) and event.ballot is None and event.item:
            recount = self.deciding.get(event.item)
        else:
            recount = next((r for r in reversed(self.recounts) if event.ballot in (None, r.ballot.id)), None)
        if isinstance(event, Tally):
            (recount.tallies if recount else self.loose_tallies).append(event)
        elif recount and isinstance(event, Vote):
            recount.votes.append(event)
        elif recount and isinstance(event, Exclusion):
            recount.exclusions.append(event)

    def round_of(self, recount: Recount) -> int | None:
        return self._round_of[recount.ballot.id]

    def turns(self, number: int) -> list[Message]:
        """A message that names no round belongs to the one whose debate it stands in."""
        messages = self.run.of(Message)
        return [
            m
            for m in messages
            if (self._rounds_of_messages.get(id(m)) if m.round is None else m.round) == number
        ]

    def quorum_of(self, recount: Recount) -> int:
        return self.quorum(self.round_of(recount), recount.seats)

    def quorum(self, round_number: int | None, seats: list[str] | None) -> int:
        """How many of its seats a round needs."""
        everyone = len(seats or ())
        if self.charter and (self.charter.quorum or self.run.header.charter_from):
            return self.charter.quorum_of(everyone) or everyone
        stated = [d.quorum for d in self.run.of(Dossier) if d.round == round_number and d.quorum is not None]
        rule = stated[-1] if stated else self.convening and self.convening.quorum
        return min(rule, everyone) if isinstance(rule, int) else everyone

    def missed_threshold(self, recount: Recount) -> str | None:
        """What the charter asks of a ballot's winner, if it got less."""
        rule, members = self.charter.passes if self.charter else None, len(recount.seats or recount.voters)
        if rule is None or not recount.winner:
            return None
        won = recount.counts[recount.winner]
        against = recount.counts.total() - won if rule == "no-block" else 0
        return None if carries(rule, won, against, members) else pass_in_words(rule, members)

    def voted(self) -> dict[str, Resolution]:
        """The resolutions, but for those that the user made."""
        return {item: resolution for item, resolution in self.resolutions.items() if resolution.by != "user"}

    def has_votes(self, item: str) -> bool:
        return item in self.deciding and bool(self.deciding[item].votes)

    def ending(self) -> Event | None:
        """What shows that the council is over."""
        claim = self.run.last(Claim)
        return claim if claim and claim.outcome != "in-progress" else self.run.last(Resolution)

    def acted_on(self, recount: Recount) -> bool:
        return recount.successor is not None or recount.item in self.voted()


def _item_state(council: Council, item: str) -> str:
    recount, resolution = council.deciding.get(item), council.resolutions.get(item)
    if recount is None or not recount.decisive or council.run.unread(*COUNT, "threshold", item=item):
        return "unknown"
    if recount.ballot.void:
        return "unresolved"
    present = len(recount.valid) + len(recount.unreadable)
    if present < council.quorum_of(recount):
        return (
            "unresolved" if council.run.records("ballots") and not council.run.unread("quorum") else "unknown"
        )
    if resolution is None and council.run.unread("resolution", item=item):
        return "unknown"
    if recount.winner is None or resolution is None:
        return "unresolved"
    if council.missed_threshold(recount):
        return "unresolved" if recount.exact and council.run.records("ballots") else "unknown"
    return "resolved" if resolution.option == recount.winner else "unknown"


def outcome(council: Council) -> Outcome:
    claim = council.run.last(Claim)
    unread = council.run.unread("resolution")
    claimed = (
        claim.outcome
        if claim
        else "resolved"
        if council.resolutions
        else "unknown"
        if unread
        else "in-progress"
    )
    # A vote that nobody resolved on was a straw poll, unless the council says that something is open.
    items = council.voted() if claimed == "resolved" else {**council.deciding, **council.voted()}
    states = {_item_state(council, item) for item in items}
    if claimed == "in-progress":
        recomputed = "in-progress"
    elif claimed == "unknown":
        recomputed = "unknown"
    else:
        recomputed = next(
            (state for state in ("unresolved", "unknown", "resolved") if state in states), "unknown"
        )
    counted = (
        ItemOutcome(
            item,
            r.winner if r.decisive and not council.run.unread(*COUNT, item=item) else None,
            dict(r.counts),
        )
        for item, r in council.deciding.items()
    )
    return Outcome(claimed, recomputed, items=tuple(counted), revision=2)


def minority(council: Council) -> list[tuple[str, Vote]]:
    """Each vote on a deciding ballot that went against its resolution, with its item."""
    found = []
    for item, resolution in council.voted().items():
        recount = council.deciding.get(item)
        adopted = resolution.option or (recount and recount.winner)
        for vote in recount.valid if recount and adopted else ():
            if vote.option and adopted not in (vote.option, vote.alternative):
                found.append((item, vote))
    return found
