"""Lists the decisions in some sources or an archive, each with how later decisions changed it."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from accord_archive.overview.decision import Overview
from accord_archive.overview.links import IN_FORCE, relations_of
from accord_archive.pipeline.checking import check
from accord_archive.pipeline.finding.runs import ReadRequest, RunFilter
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked


class Listed(NamedTuple):
    audit: Audit
    overview: Overview

    def as_data(self, today: date) -> dict[str, Any]:
        audit, overview = self
        objection_keys = ("ref", "who", "to", "act", "words", "own_words", "fate")
        return {
            "id": audit.id,
            "protocol": audit.protocol,
            "date": overview.date or None,
            "title": audit.title,
            "source": audit.source,
            "status": audit.status.name,
            "claimed": audit.report.outcome.claimed,
            "recomputed": audit.report.outcome.recomputed,
            "standing": overview.standing,
            "answer": overview.answer,
            "open_dissent": [
                {key: getattr(e, key) for key in objection_keys} for e in overview.dissent if e.stands
            ],
            "revisits": [
                {
                    "words": each.words,
                    "on": each.due and str(each.due),
                    "due": each in overview.due(today),
                    "reviewed_in": each.reviewed_in,
                }
                for each in overview.revisits
            ],
        }


@dataclass(frozen=True)
class Wanted:
    """A filter on the listed decisions."""

    standings: frozenset[str] = frozenset()
    """The standings to list. "in force" includes runs that are amended, or in force only in part."""
    open_dissent: bool = False
    due_by: date | None = None

    def admits(self, overview: Overview) -> bool:
        broadly = "in force" if overview.standing in IN_FORCE else "not in force"
        own = (
            {overview.standing}
            if overview.standing in ("claimed", "unknown")
            else {overview.standing, broadly}
        )
        return (
            not (self.standings and own.isdisjoint(self.standings))
            and not (self.open_dissent and not any(each.stands for each in overview.dissent))
            and not (self.due_by and not overview.due(self.due_by))
        )


def listing(request: ReadRequest, wanted: Wanted) -> tuple[list[Listed], Checked]:
    # All are read, since a run that is not chosen may have reversed one that is.
    checked = check(replace(request, refuse_clashes=False, selection=RunFilter(), overviews="all"))
    everything = [Listed(audit, audit.overview) for audit in checked.audits if audit.overview]
    by_id = {each.audit.id: each for each in everything}
    relations = relations_of(
        {run: each.audit.links for run, each in by_id.items()},
        by_id,
        lambda run: by_id[run].overview.as_known(by_id[run].audit.title),
    )
    checked.errors += request.selection.unknown(by_id)
    chosen = (
        Listed(audit, overview.after(relations.get(audit.id, [])))
        for audit, overview in everything
        if request.selection.admits(
            audit.id, audit.protocol, date.fromisoformat(overview.date[:10]) if overview.date else None
        )
    )
    return [each for each in chosen if wanted.admits(each.overview)], checked
