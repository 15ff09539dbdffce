"""One ballot, with its votes sorted into those that count and those that do not."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from accord_archive.model.events.common import Message
from accord_archive.model.events.voting import Ballot, Tally, Vote
from accord_archive.model.stances import Stance, is_abstention, is_stance_word, stance_of


def abstains(vote: Vote) -> bool:
    return vote.abstains or bool(vote.option and is_abstention(vote.option))


def is_unclear(vote: Vote) -> bool:
    return vote.is_unreadable or vote.alternative is not None


@dataclass(eq=False)
class Count:
    opened: Ballot | Vote
    """A log need not open a ballot. Then its first vote does."""
    item: str
    round: int | None
    cast: list[Vote] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    after_failure: dict[str, Message] = field(default_factory=dict)
    """By a vote's id, its member's failed call, if nothing shows that a later one succeeded."""
    members: Sequence[str] = ()
    offered: Collection[str] = ()
    """The item's options."""
    stances: Mapping[str, Stance] = field(default_factory=dict)
    """Those that the item gives its options."""
    valid: list[Vote] = field(default_factory=list)
    made_up: list[Vote] = field(default_factory=list)
    overtaken: list[Vote] = field(default_factory=list)
    """By the same member's later vote."""
    outsiders: list[Vote] = field(default_factory=list)
    off_ballot: list[Vote] = field(default_factory=list)
    unsigned: list[Vote] = field(default_factory=list)
    """Without a good signature. One against still counts, or to spoil its signature would silence it."""

    @property
    def is_void(self) -> bool:
        return isinstance(self.opened, Ballot) and self.opened.void

    def sort_votes(self, earlier: "Count | None", void: Collection[int]) -> None:
        ballot = self.opened if isinstance(self.opened, Ballot) else Ballot()
        # Tools enter an abstention for a call that failed.
        self.made_up = [v for v in self.cast if v.made_up or (abstains(v) and v.id in self.after_failure)]
        self.unsigned = [vote for vote in self.cast if id(vote) in void and not self.is_against(vote)]
        unreal, members = set(map(id, (*self.made_up, *self.unsigned))), set(self.members)
        own = [vote for vote in self.cast if id(vote) not in unreal]
        listed = None if ballot.options is None else {option.casefold() for option in ballot.options}
        last = {vote.actor: vote for vote in own}
        for vote in own:
            is_listed = (
                listed is None or not vote.option or vote.option.casefold() in listed or abstains(vote)
            )
            if vote.actor not in members:
                self.outsiders.append(vote)
            elif last[vote.actor] is not vote:
                self.overtaken.append(vote)
            else:
                (self.valid if is_listed and not vote.fault else self.off_ballot).append(vote)
        if earlier and own and ballot.kind == "rerun" and not earlier.is_void:
            asked_again = {vote.actor for vote in self.cast}
            self.valid[:0] = [v for v in earlier.valid if v.actor in members and v.actor not in asked_again]

    @property
    def uncountable(self) -> list[tuple[Vote, str]]:
        """Each with what a tally that has it would be counting."""
        return [
            *((vote, f"{vote.actor}, who is no member") for vote in self.outsiders),
            *((vote, f"{vote.actor} twice") for vote in self.overtaken),
            *((vote, f"{vote.actor}'s vote, which has no good signature") for vote in self.unsigned),
            *(
                (vote, f"{vote.actor}'s vote for an option that is not on the ballot")
                for vote in self.off_ballot
            ),
        ]

    @property
    def answered(self) -> set[str]:
        return {vote.actor for vote in (*self.valid, *self.off_ballot)}

    def stance_of(self, option: str | None) -> Stance | None:
        """None if a run gives a plain word, such as "block", the other side."""
        given, plain = self.stances.get(option or ""), stance_of(option or "")
        return None if given and plain and (given == "against") != (plain == "against") else given or plain

    @property
    def rivals(self) -> Counter[str]:
        """Votes that are all in favour, but may be for different things, such as "Approve: MySQL"."""
        named = (vote.option for vote in self.valid if vote.option and self.stance_of(vote.option) == "for")
        counts = Counter(option for option in named if not is_stance_word(option))
        return counts if len(counts) > 1 else Counter()

    @property
    def stray_objections(self) -> list[Vote]:
        """Members' votes against, in a word that the ballot does not have. They may be meant all the same."""
        return [vote for vote in self.off_ballot if self.is_against(vote)]

    def is_in_favour(self, vote: Vote) -> bool:
        return self.stance_of(vote.option) in ("for", "reserved")

    def is_against(self, vote: Vote) -> bool:
        return self.stance_of(vote.option) == "against"

    @property
    def has_stances(self) -> bool:
        """It is a vote on a motion, and no choice among options."""
        locked = self.opened.options or () if isinstance(self.opened, Ballot) else ()
        options = (*self.offered, *locked, *(vote.option for vote in self.valid))
        return bool(self.stances) or any(map(self.stance_of, options))

    def without_a_side(self) -> list[Vote]:
        """On a motion, the votes that could be for it or against it."""
        voted = (vote for vote in self.valid if not abstains(vote))
        return [vote for vote in voted if is_unclear(vote) or not self.stance_of(vote.option)]
