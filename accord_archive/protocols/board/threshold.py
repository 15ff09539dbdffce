"""Whether a ballot was quorate, and whether it carried.

What is unclear is tried both ways. An answer is given only if both ways agree, and is otherwise None.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from accord_archive.model.charter import PassRule, carries
from accord_archive.model.events.voting import Vote
from accord_archive.protocols.board.count import Count, abstains, is_unclear
from accord_archive.protocols.board.state import Board, Decision
from accord_archive.protocols.board.versions import approvals

CUSTOMS: tuple[PassRule, ...] = ("majority", "2/3", "no-block")
"""A motion without a charter is tried by each."""
_STRICTEST_AND_LAXEST: tuple[PassRule, ...] = ("unanimous", 1)


def missing_from(board: Board, count: Count) -> list[str]:
    """The members who owe an answer. Without a quorum, one who is on record as absent owes none."""
    silent = [member for member in count.members if member not in count.answered]
    if board.quorum(count) is not None or not count.answered:
        return silent
    excused = board.absent(count).keys() - {vote.actor for vote in count.made_up}
    return [member for member in silent if member not in excused]


def is_quorate(board: Board, count: Count) -> bool | None:
    needed, doubtful = board.quorum(count), sum(vote.id in count.after_failure for vote in count.valid)
    spare = -len(missing_from(board, count)) if needed is None else len(count.answered) - needed
    if spare < 0 or not count.answered:
        return False
    return None if spare < doubtful else True


def has_unapplied_rule(board: Board, count: Count) -> bool:
    """Whether the record sets a threshold in words, which no charter gives as data."""
    convening = board.convening_of(count)
    in_words = convening and convening.threshold is not None and not board.charter.passes
    return bool(board.unread_rule("threshold", item=count.item) or (in_words and not board.is_imposed))


def unknown_veto(board: Board, count: Count) -> list[str]:
    """Those with a veto who are no members here. The settings may have misspelt one."""
    return [actor for actor in board.charter.veto if actor not in count.members]


@dataclass(frozen=True)
class Standing:
    """How a motion, or one option, fared."""

    in_favour: int
    against: int
    """On a choice, the votes for its strongest rival."""
    unclear: int
    members: int
    vetoed_by: Sequence[str]
    may_be_vetoed: bool
    rules: Sequence[PassRule]
    is_choice: bool

    def _by_each_rule(self, in_favour: int, against: int) -> list[bool]:
        if self.is_choice:
            return [in_favour > against and carries(r, in_favour, 0, self.members) for r in self.rules]
        return [carries(rule, in_favour, against, self.members) for rule in self.rules]

    @property
    def carried(self) -> bool | None:
        if self.vetoed_by or not any(self._by_each_rule(self.in_favour + self.unclear, self.against)):
            return False
        at_worst = self._by_each_rule(self.in_favour, self.against + self.unclear)
        return True if all(at_worst) and not self.may_be_vetoed else None

    def could_carry_with(self, more: int) -> bool:
        return not self.vetoed_by and any(self._by_each_rule(self.in_favour + more, self.against))


def _rules(board: Board, count: Count, *, is_choice: bool) -> Sequence[PassRule]:
    if has_unapplied_rule(board, count):
        return _STRICTEST_AND_LAXEST
    return [board.charter.passes] if board.charter.passes else ["plurality"] if is_choice else CUSTOMS


def standing(board: Board, count: Count, option: str | None, votes: Sequence[Vote]) -> Standing:
    """Of `option`; or, without one, of the motion."""
    doubtful = [vote for vote in votes if is_unclear(vote) or vote.id in count.after_failure]
    unclear = {vote.actor for vote in (*doubtful, *(() if option else count.without_a_side()))}
    clear = [vote for vote in votes if vote.actor not in unclear and not abstains(vote)]
    opposed = [] if option else [vote.actor for vote in clear if count.is_against(vote)]
    chosen = Counter(vote.option for vote in clear)
    in_favour = chosen.pop(option, 0) if option else sum(map(count.is_in_favour, clear))
    unseated = board.unseated(count)
    unclear.update(vote.actor for vote in count.stray_objections)
    if not board.run.records("ballots"):
        unclear.update(set(count.members) - count.answered)
    could_veto = {vote.actor for vote in count.stray_objections} if option else unclear
    return Standing(
        in_favour=in_favour,
        against=max(chosen.values(), default=0) if option else len(opposed),
        unclear=len(unclear) + len(unseated),
        members=len(count.members) + len(unseated),
        vetoed_by=[actor for actor in opposed if actor in board.charter.veto],
        may_be_vetoed=bool(could_veto.intersection(board.charter.veto) or unknown_veto(board, count)),
        rules=_rules(board, count, is_choice=bool(option)),
        is_choice=bool(option),
    )


def leader(count: Count) -> str | None:
    """The one option with the most votes."""
    ranked = Counter(vote.option for vote in count.valid if vote.option and not abstains(vote)).most_common(2)
    return ranked[0][0] if ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]) else None


def standing_of(board: Board, decision: Decision, count: Count, also: Sequence[Vote] = ()) -> Standing:
    """Of what the decision is about, by the votes that count for it, and `also`."""
    stale = {id(vote) for vote, _ in approvals(board, decision).stale} if decision.adopts else set()
    option = decision.option if decision.said == "resolved" else None
    if decision.said == "unresolved" and not count.has_stances:
        option = leader(count) or next((vote.option for vote in count.valid if vote.option), None)
    return standing(board, count, option, [*(vote for vote in count.valid if id(vote) not in stale), *also])
