"""Which of a run's facts a runtime observed, and which somebody only declared."""

from accord_archive.model.base import Basis
from accord_archive.model.run import Run

MEANING: dict[Basis, str] = {
    "observed": "observed by the runtime",
    "declared": "declared by the facilitator",
    "inferred": "inferred from prose",
}

AS_LOGGED: dict[Basis, str] = MEANING | {
    "observed": "observed by the runtime, on the word of the log's writer"
}
"""The meanings to show for a run log, whose writer can claim any basis."""

_ABOUT_THE_LOG = ("cut", "unread", "breach")


def facts_by_basis(run: Run) -> dict[Basis, list[str]]:
    """Returns the types of event that the run has under each basis."""
    seen = {(event.basis or run.header.basis, event.type) for event in run.events}
    facts = {
        basis: sorted(kind for b, kind in seen if b == basis and kind not in _ABOUT_THE_LOG)
        for basis in MEANING
    }
    return {basis: kinds for basis, kinds in facts.items() if kinds}
