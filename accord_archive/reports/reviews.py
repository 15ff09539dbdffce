"""Counts the merged pull requests whose merged commit was reviewed, by reviewer and month."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from accord_archive.model.events.common import Claim, Message
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Vote
from accord_archive.model.header import GITHUB
from accord_archive.model.run import Run
from accord_archive.reports import shape

_MONTHS_SHOWN, _REVIEWERS_SHOWN = 6, 10
_UNDATED = "undated"


class Reviewed(NamedTuple):
    """The reviews that one pull request had when it was merged."""

    month: str
    reviewers: dict[str, bool]
    """For each reviewer, True if they reviewed the merged commit, and False if only earlier ones."""

    @classmethod
    def of(cls, run: Run) -> "Reviewed | None":
        """Returns the run's reviews, or None unless it is a merged pull request whose commits are known."""
        if run.header.tool != GITHUB or run.unread("vote", "version"):
            return None
        if not ((merge := run.last(Claim)) and (head := run.last(Version))):
            return None
        reviewers: dict[str, bool] = {}
        for each in run.steps[: run.position(merge)]:
            if isinstance(each, Vote | Message) and not each.failed:
                is_current = each.version == head.number and not head.is_later_than(each)
                reviewers[each.actor] = is_current or reviewers.get(each.actor, False)
        return cls(f"{merge.at:%Y-%m}" if merge.at else _UNDATED, reviewers)


def by_month(pulls: Iterable[Reviewed]) -> list[shape.ReviewedInMonth]:
    months: dict[str, shape.ReviewedInMonth] = {}
    for month, reviewers in pulls:
        own = months.setdefault(
            month, {"month": month, "merged": 0, "as_merged": 0, "only_earlier": 0, "reviewers": {}}
        )
        own["merged"] += 1
        if reviewers:
            own["as_merged" if any(reviewers.values()) else "only_earlier"] += 1
        for who, is_current in reviewers.items():
            counts = own["reviewers"].setdefault(who, {"as_merged": 0, "only_earlier": 0})
            counts["as_merged" if is_current else "only_earlier"] += 1
    return [months[month] for month in sorted(months)]


def table(months: Sequence[shape.ReviewedInMonth]) -> Iterator[list[str]]:
    """Yields a heading, and rows for the latest months and the busiest reviewers."""

    def row(name: str, counts: Sequence[int], more: str = "") -> list[str]:
        return [name, *(f"{count:,}" for count in (*counts[-_MONTHS_SHOWN:], sum(counts))), more]

    yield ["", *(each["month"] for each in months[-_MONTHS_SHOWN:]), "in all", "earlier commits only"]
    yield row("Merged", [each["merged"] for each in months])
    yield row(
        "With no review", [each["merged"] - each["as_merged"] - each["only_earlier"] for each in months]
    )
    earlier = sum(each["only_earlier"] for each in months)
    yield row("Reviewed as merged", [each["as_merged"] for each in months], f"{earlier:,}")
    totals = Counter[str]()
    for month in months:
        totals.update({who: n["as_merged"] + n["only_earlier"] for who, n in month["reviewers"].items()})
    for who, total in totals.most_common(_REVIEWERS_SHOWN):
        counts = [own["as_merged"] if (own := each["reviewers"].get(who)) else 0 for each in months]
        yield row(f"  by {who}", counts, f"{total - sum(counts):,}")


def is_cut_short(months: Sequence[shape.ReviewedInMonth]) -> bool:
    reviewers = {who for each in months for who in each["reviewers"]}
    return len(months) > _MONTHS_SHOWN or len(reviewers) > _REVIEWERS_SHOWN
