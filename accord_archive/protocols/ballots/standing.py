"""Whether a motion or an option carried.

What is unclear is tried both ways. An answer is given only if both ways agree, and is otherwise None.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from accord_archive.model.charter import PassRule, carries

CUSTOMS: tuple[PassRule, ...] = ("majority", "2/3", "no-block")
"""The usual pass rules. A motion whose charter sets none is tried under each."""
STRICTEST_AND_LAXEST: tuple[PassRule, ...] = ("unanimous", 1)


@dataclass(frozen=True)
class Support:
    in_favour: int
    against: int
    """The votes against a motion or, on a choice, the votes for the option's strongest rival."""
    most_in_favour: int
    most_against: int
    """`most_in_favour` and `most_against` are the figures if every unclear vote went that way."""
    others: int
    """On a choice, the votes for all its rivals together."""
    base: int
    """The total that a share such as "2/3" applies to: the members, or the votes cast."""
    stopped: Sequence[str]
    """The reasons why it fails however many are in favour, such as "security vetoed it"."""
    may_be_stopped: bool
    rules: Sequence[PassRule]
    is_choice: bool

    def _by_each_rule(self, in_favour: int, against: int) -> list[bool]:
        if not self.is_choice:
            return [carries(rule, in_favour, against, self.base) for rule in self.rules]
        # "no-block" may or may not be meant to take a vote for another option as a block.
        ways = [(rule, blocks) for rule in self.rules for blocks in (0, self.others * (rule == "no-block"))]
        return [in_favour > against and carries(rule, in_favour, blocks, self.base) for rule, blocks in ways]

    @property
    def carried(self) -> bool | None:
        if self.stopped or not any(self._by_each_rule(self.most_in_favour, self.against)):
            return False
        at_worst = self._by_each_rule(self.in_favour, self.most_against)
        return True if all(at_worst) and not self.may_be_stopped else None

    @property
    def may_have_carried(self) -> bool:
        """True unless it certainly failed.

        Without a pass rule, more votes for than against is enough: that rule is too common to call a breach.
        """
        is_untried = self.rules is CUSTOMS and not self.stopped
        return self.carried is not False or (is_untried and self.most_in_favour > self.against)

    def could_carry_with(self, more: int) -> bool:
        return not self.stopped and any(self._by_each_rule(self.in_favour + more, self.against))
