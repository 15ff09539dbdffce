"""The figures of the page on the process."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from accord_archive.publish.summary import Member, Summary

_MOST_RULES, _MOST_ROWS = 3, 100


@dataclass(frozen=True)
class Month:
    name: str
    """Empty for the runs of unknown date."""
    soundness: Counter[str]
    rules: list[tuple[str, int]]
    """Those most often broken, each with the number of runs."""


@dataclass
class Voter:
    """Each count is of items."""

    name: str
    positions: int = 0
    against: int = 0
    overruled: int = 0
    """It stood against, and the answer took effect all the same."""


def months(summaries: Sequence[Summary]) -> list[Month]:
    runs: dict[str, list[Summary]] = {}
    for summary in summaries:
        runs.setdefault(summary.date[:7], []).append(summary)
    return [
        Month(
            name,
            Counter(each.soundness for each in own),
            Counter(sorted(rule for each in own for rule in each.breached)).most_common(_MOST_RULES),
        )
        for name, own in sorted(runs.items(), reverse=True)
    ]


def voters(summaries: Sequence[Summary], name_of: Callable[[Member], str | None]) -> list[Voter]:
    """Those with the most positions."""
    found: dict[str, Voter] = {}
    for summary in summaries:
        names = {member.id: name_of(member) for member in summary.members}
        for answer in summary.answers:
            for actor, stood in answer.positions.items():
                if name := names.get(actor):
                    voter = found.setdefault(name, Voter(name))
                    voter.positions += 1
                    voter.against += stood == "against"
                    voter.overruled += stood == "against" and answer.took_effect
    return sorted(found.values(), key=lambda voter: (-voter.positions, voter.name))[:_MOST_ROWS]
