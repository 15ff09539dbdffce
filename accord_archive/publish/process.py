"""The figures on the Process page. Each counts decisions, and links to a filtered list of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from accord_archive.publish.summary import Summary

_MOST_RULES, _MOST_ROWS = 3, 100
UNDATED = "unknown"


@dataclass
class Row:
    """The decisions of one month, member or model."""

    by: str
    """The name of the decision list's filter whose value is `name`."""
    name: str
    total: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    """The number of decisions with each status, with "dissent", and with somebody "overruled"."""
    rules: Counter[str] = field(default_factory=Counter)

    def add(self, summary: Summary, *, has_dissent: bool, is_overruled: bool = False) -> None:
        self.total += 1
        self.counts.update({summary.status: 1, "dissent": int(has_dissent), "overruled": int(is_overruled)})

    @property
    def most_broken(self) -> list[tuple[str, int]]:
        return sorted(self.rules.items(), key=lambda each: (-each[1], each[0]))[:_MOST_RULES]

    def address(self, figure: str | None = None) -> str:
        """Returns the address of the decisions that a figure counts, or of all of the row's."""
        filters = {self.by: self.name}
        if figure:
            filters |= {figure: "1"} if figure in ("dissent", "overruled") else {"status": figure}
        return f"decisions/?{urlencode(filters)}"


def months(summaries: Sequence[Summary]) -> list[Row]:
    """Returns a row for each month, oldest first. The row of undated decisions comes last."""
    rows: dict[str, Row] = {}
    for summary in summaries:
        name = summary.date[:7] or UNDATED
        row = rows.get(name) or rows.setdefault(name, Row("month", name))
        row.add(summary, has_dissent=bool(summary.dissenters))
        row.rules.update(summary.breached)
    return [rows[name] for name in sorted(rows)]


def _busiest(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (-row.total, row.name))[:_MOST_ROWS]


def members_and_models(summaries: Sequence[Summary]) -> tuple[list[Row], list[Row]]:
    """Returns rows for the most active members and models. Each counts only its own dissent."""
    rows: dict[str, dict[str, Row]] = {"participant": {}, "model": {}}
    for summary in summaries:
        dissenters, overruled = summary.dissenters, summary.overruled
        for by, names in (("participant", {m.id: m.id for m in summary.members}), ("model", summary.models)):
            dissenting, outvoted = set(map(names.get, dissenters)), set(map(names.get, overruled))
            for name in set(names.values()):
                row = rows[by].get(name) or rows[by].setdefault(name, Row(by, name))
                row.add(summary, has_dissent=name in dissenting, is_overruled=name in outvoted)
    return _busiest(rows["participant"].values()), _busiest(rows["model"].values())
