"""A board: its ballots, and what it claims to have decided."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Message, Topic, Unread
from accord_archive.model.events.drafting import Draft
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.model.run import Run
from accord_archive.model.stances import stance_of
from accord_archive.protocols.ballots.count import Count, Result
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.ballots.papers import Papers
from accord_archive.protocols.ballots.standing import Support
from accord_archive.rules.results import FAILURES
from accord_archive.signatures.judging import lacks_signatures, uncounted

COUNT: tuple[Topic, ...] = ("vote", "seats", "options")
"""The topics on which unread text could change a count."""

_CLAIMS: dict[str, Result] = {"approved": "approved", "rejected": "rejected", "resolved": "unknown"}


@dataclass(eq=False)
class BoardDecision:
    """What a resolution or a claim says of one item, and the ballot as it stood then."""

    event: Resolution | Claim
    item: str
    said: Result
    option: str | None
    count: Count | None
    is_plain: bool = True
    """False where a claim about several items may not be meant for this one."""
    is_by_vote: bool = True
    """False if somebody openly decided in place of the vote, and no charter forbids that."""

    @property
    def adopts(self) -> bool:
        return self.said in ("approved", "resolved")

    @property
    def is_outvoted(self) -> bool:
        """True if the adopted option got fewer approvals than another that may mean something else."""
        rivals = self.count.rival_approvals if self.count and self.adopts else None
        return bool(rivals and 0 < rivals[self.option or ""] < max(rivals.values()))

    def supports(self, vote: Vote) -> bool:
        """True if the vote is for the motion, or for the option that is said to have won."""
        if self.count and self.said == "resolved":
            return self.count.choice_of(vote) == self.option
        return bool(self.count and self.count.is_in_favour(vote))

    def standing(self, count: Count, *also: Vote) -> Support:
        """Returns the support on `count` for the motion or option that this decision is about."""
        option = self.option if self.said == "resolved" else None
        if self.said == "unresolved" and not count.is_motion:
            option = next(iter(count.leaders), None)
        return count.standing(option, also)


class Board:
    def __init__(self, run: Run) -> None:
        self.run, self.papers = run, Papers(run, uncounted(run), has_motions=True)
        self.charter = self.papers.charter
        self.is_imposed = run.header.charter_from is not None
        """True if the charter is from the settings, so that any rules the record states are ignored."""
        self.has_unknown_rules = run.header.rules_unknown and run.header.charter is None
        self.counts = [Count(self.papers, paper) for paper in self.papers.all]
        """Every ballot, as it stands at the end of the run."""
        self.by_item: dict[str, list[Count]] = {}
        for count in self.counts:
            self.by_item.setdefault(count.item, []).append(count)
        self.items = list(self.papers.questions) or ["1"]
        """The ids of all items, including those that nobody has voted on."""
        self.resolutions = {q.id: q.resolutions[-1] for q in self.papers.questions.values() if q.resolutions}

    def unread_rule(self, *topics: Topic, item: str | None = None) -> Unread | None:
        """Returns unread text that may set a rule, unless the charter is from the settings."""
        return None if self.is_imposed else self.run.unread(*topics, item=item)

    @cached_property
    def lacks_signatures(self) -> bool:
        return lacks_signatures(self.run)

    def count_at(self, item: str, event: Event, version: int | None = None) -> Count | None:
        paper = self.papers.deciding(item, event)
        return Count(self.papers, paper, event, version) if paper else None

    def _resolved(self, item: str, resolution: Resolution) -> BoardDecision:
        count, question = self.count_at(item, resolution, resolution.version), self.papers.questions[item]
        option = resolution.option and question.option_named(resolution.option)
        if count:
            stance, is_choice = count.stance_of(option), not count.is_motion
            stance = None if is_choice and option in count.alternatives else stance
        else:
            sides = {each.id: each.stance for each in question.options.values() if each.stance}
            stance, is_choice = sides.get(option or "") or stance_of(option or ""), not sides
        said: Result = "resolved" if option and is_choice else "unknown"
        said = "rejected" if stance == "against" else "approved" if stance else said
        decision = BoardDecision(resolution, item, said, option, count)
        if decider_of(resolution) and resolution.actor in self.charter.decides:
            # A decider who only announces the vote's result need not give a reason.
            may_agree = count is not None and (
                count.depends_on_method or decision.standing(count).carried in (None, decision.adopts)
            )
            decision.is_by_vote = may_agree and resolution.reason is None
        elif decider_of(resolution) and self.run.header.charter is None:
            decision.is_by_vote = False
        return decision

    def _claimed(self, claim: Claim, resolved: dict[str, BoardDecision]) -> Iterator[BoardDecision]:
        """Yields the decisions that a claim adds to the resolutions.

        A claim of failure over several items is borne out by any one item that failed. While some item has
        no resolution, it is not about those that were adopted.
        """
        said = _CLAIMS.get(claim.outcome, "unresolved")
        is_borne_out = said != "approved" and any(each.said == said for each in resolved.values())
        spares_adopted = said in FAILURES and len(resolved) < len(self.items)
        for item in self.items if claim.outcome != "in-progress" else ():
            own = resolved.get(item)
            repeats = own and (said in ("unknown", own.said) or (said, own.said) == ("approved", "resolved"))
            is_after = own and self.papers.precedes(own.event, claim) is not False
            is_spared = own and (is_borne_out or not own.is_by_vote or (spares_adopted and own.adopts))
            if not (is_after and (repeats or is_spared)):
                version = self.resolutions[item].version if is_after else None
                yield BoardDecision(
                    claim, item, said, None, self.count_at(item, claim, version), len(self.items) == 1
                )

    @cached_property
    def decisions(self) -> list[BoardDecision]:
        """Each item's last resolution, and whatever the last claim adds to them."""
        resolved = {item: self._resolved(item, each) for item, each in self.resolutions.items()}
        claim = self.run.last(Claim)
        claimed = list(self._claimed(claim, resolved)) if claim else []
        explained = {decision.item for decision in claimed}
        return [*(d for d in resolved.values() if d.said != "unknown" or d.item not in explained), *claimed]

    @cached_property
    def superseded(self) -> list[BoardDecision]:
        """The earlier resolutions and claims that said that something was adopted or rejected."""
        questions = self.papers.questions.values() if self.run.records("order") else ()
        found = [
            self._resolved(question.id, each) for question in questions for each in question.resolutions[:-1]
        ]
        for claim in self.run.of(Claim)[:-1] if len(questions) == 1 else ():
            earlier = (e for e in reversed(self.run.of(Resolution)) if self.papers.precedes(e, claim))
            item, last = self.items[0], next(earlier, None)
            found += self._claimed(claim, {item: self._resolved(item, last)} if last else {})
        return [each for each in found if each.is_by_vote and each.said not in ("unresolved", "unknown")]

    @cached_property
    def decided(self) -> dict[str, BoardDecision]:
        """Each item's resolution, or else the claim."""
        firsts = {decision.item: decision for decision in reversed(self.decisions)}
        return {item: firsts[item] for item in self.items if item in firsts}

    @cached_property
    def deciding(self) -> list[BoardDecision]:
        """The decisions by which a vote is said to have settled something."""
        return [each for each in self.decided.values() if each.said != "unresolved" and each.is_by_vote]

    @cached_property
    def speakers(self) -> set[str]:
        """The actors who have any text in a message, a draft or a vote."""
        return {*self.run.turns_by_actor, *(draft.actor for draft in self.run.of(Draft) if draft.text)}

    @cached_property
    def last_words(self) -> dict[tuple[str, int | None], Message]:
        """Each actor's last message with a text in each round."""
        return {
            (turn.actor, number): turn for turn, number in self.papers.turns if turn.text and not turn.failed
        }

    def decision_on(self, count: Count) -> BoardDecision | None:
        """Returns the decision that rests on this ballot, if one does."""
        own = self.decided.get(count.item)
        rests_on_it = own and own.count and own.count.paper is count.paper
        return own if own and rests_on_it and own.is_by_vote and own.said != "unresolved" else None
