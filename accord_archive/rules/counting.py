"""Compares a stated tally with votes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from accord_archive.model.display import in_figures, names
from accord_archive.model.events.voting import Tally, Vote


def count(votes: Iterable[Vote]) -> Counter[str]:
    return Counter(vote.option for vote in votes if vote.option)


def stated_total(tally: Tally) -> int:
    return sum(tally.counts.values() if tally.counts is not None else tally.ranks or ())


def as_stated(tally: Tally) -> str:
    figures = in_figures(tally.counts) if tally.counts is not None else "-".join(map(str, tally.ranks or ()))
    details = [f"{option} by {names(actors)}" for option, actors in (tally.voters or {}).items()]
    details += [] if tally.abstentions is None else [f"{tally.abstentions} abstaining"]
    return f"{figures} ({'; '.join(details)})" if details else figures


def _has_details(tally: Tally, valid: Sequence[Vote], extra: Sequence[Vote]) -> bool:
    chosen = {vote.actor: vote.option for vote in valid}
    return tally.abstentions in (None, sum(vote.abstains for vote in valid)) and all(
        chosen.get(actor) == option or any(vote.actor == actor for vote in extra)
        for option, actors in (tally.voters or {}).items()
        for actor in actors
    )


def is_count_of(tally: Tally, valid: Sequence[Vote], extra: Sequence[Vote] = ()) -> bool:
    """Whether `tally` counts the `valid` votes and the `extra` ones. It may leave options out."""
    counts = count(valid) + count(extra)
    if not _has_details(tally, valid, extra):
        return False
    if tally.counts is not None:
        unnamed = sum(vote.option is None for vote in extra)
        differences = [stated - counts[option] for option, stated in tally.counts.items()]
        return min(differences, default=0) >= 0 and sum(differences) == unnamed
    stated = sorted(filter(None, tally.ranks or ()), reverse=True)
    ranks = [*counts.values(), *(1 for vote in extra if vote.option is None)]
    abstentions = sum(vote.abstains for vote in valid)
    readings = (sorted(filter(None, numbers), reverse=True) for numbers in (ranks, [*ranks, abstentions]))
    return any(
        stated == reading or (len(tally.ranks or ()) == 1 and stated == reading[:1]) for reading in readings
    )
