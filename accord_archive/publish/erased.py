"""Explains a text that was kept out of a record because an earlier entry had erased it."""

from collections.abc import Sequence

from accord_archive.archive.ledger import Ledger
from accord_archive.archive.statement import Embargo, Erasure

Erasures = Sequence[Erasure | Embargo]
_MOST_REASONS = 3


def erasures_in(ledger: Ledger) -> Erasures:
    """Returns the erasures and embargoes of every run, since an erased text stays out of all runs."""
    return [entry for entry in ledger.entries.values() if isinstance(entry, Erasure | Embargo)]


def why_kept_out(erasures: Erasures, run: str, sealed_in: int, erased_by: int | None) -> str:
    """Returns which entry kept a text out, and why. If that is not recorded, it lists the candidates."""
    earlier = [each for each in erasures if each.index < sealed_in and erased_by in (None, each.index)]
    # One request makes an entry for each run that it touches, and the run's own is the one to cite.
    own = [each for each in earlier if isinstance(each, Erasure) and each.run == run]
    entries: dict[str, int] = {}
    for each in (*own, *earlier):
        entries.setdefault(each.reason, each.index)
    reasons = sorted((index, reason) for reason, index in entries.items())
    if not reasons:
        return "Erased."
    if len(reasons) == 1:
        return "Erased by entry {}: {}".format(*reasons[0])
    told = "Erased for the reason of an earlier entry; the archive does not record which."
    listed = reasons if len(reasons) <= _MOST_REASONS else []
    return " ".join([told, *(f"Entry {index}: {reason}" for index, reason in listed)])
