"""Derives a run's status from its report. The status is never sealed.

Invariants:
- An error is a "breach", whatever else holds. The settings decide which rules give errors.
- Doubts come from the whole report, so switching a rule off cannot remove one.
- A record that nobody has read is never "open" or "confirmed".
- "confirmed" needs a known outcome that equals the claim, and rests on no inferred vote. Each term of the
  charter must have a rule that applies it, with no gap and no error.
- A header that calls its events "inferred" may soften an error, but the run is then not "confirmed".
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from accord_archive.model.events.voting import Vote
from accord_archive.model.run import Run
from accord_archive.rules.results import Invariant, Report
from accord_archive.text.display import names

StatusName = Literal["confirmed", "open", "breach", "unconfirmed"]
_BEARING_ON_THE_OUTCOME = (Invariant.HONESTY, Invariant.SIGNATURES, Invariant.BALLOTS, Invariant.QUORUM)


@dataclass(frozen=True, slots=True)
class Status:
    name: StatusName
    reason: str | None = None
    """One sentence that says why the run is unconfirmed. No other status has one."""
    line: int = 1
    """The line of the run log that the reason is about."""


def find_status(run: Run, report: Report, shaped: Report, charter_terms: Mapping[str, str]) -> Status:
    """Returns the status of a run. `charter_terms` names the rule that applies each term of a charter.

    `shaped` is the report as the settings left it, and it decides only what is a breach.
    """
    if any(result.gravest == "error" for result in shaped.having("violated")):
        return Status("breach")
    if run.is_unchecked:
        return _unconfirmed(
            "The record was not checked: it declares no protocol, and has no accepted reading."
        )
    if report.outcome.claimed == "in-progress":
        return Status("open")
    if run.header.rules_unknown and run.header.charter is None:
        return _unconfirmed(
            "No charter applies to it, so the group's rules are unknown. Give them in accord-archive.toml, "
            'for example as [charters.ours] with members = "any" and pass = 1.'
        )
    doubts = (
        *_outcome_doubts(report),
        *_charter_doubts(run, report, charter_terms),
        *_inferred_votes(run, report),
        *_softened_by_header(run, report),
    )
    return doubts[0] if doubts else Status("confirmed")


def _unconfirmed(reason: str, line: int | None = None) -> Status:
    return Status("unconfirmed", reason, line or 1)


def _outcome_doubts(report: Report) -> Iterator[Status]:
    outcome = report.outcome
    if outcome.differs:
        said, found = (each.replace("-", " ") for each in (outcome.claimed, outcome.recomputed))
        yield _unconfirmed(f"The record says {said}, but by its own evidence it is {found}.")
    elif "unknown" in (outcome.claimed, outcome.recomputed):
        cannot = (
            "does not show what was decided" if outcome.claimed == "unknown" else "cannot show its result"
        )
        unproven = report.having("unproven")
        gaps = (
            each.gaps[0] for group in _BEARING_ON_THE_OUTCOME for each in unproven if each.invariant == group
        )
        gap = next(gaps, None)
        cause = f": {gap.message.removesuffix('.')}" if gap else ""
        yield _unconfirmed(f"The record {cannot}{cause}.", gap.line if gap else None)


def _charter_doubts(run: Run, report: Report, charter_terms: Mapping[str, str]) -> Iterator[Status]:
    if run.header.charter is None:
        return
    terms = run.header.charter.terms
    if unapplied := [f'"{term}"' for term in terms if term not in charter_terms]:
        yield _unconfirmed(f"The charter sets {names(unapplied)}, which no {run.protocol} can be held to.")
    for result in report.results:
        if not (applied := [f'"{term}"' for term in terms if charter_terms.get(term) == result.rule]):
            continue
        sets = f"The charter sets {names(applied)}, but {result.rule}"
        for gap in result.gaps:
            yield _unconfirmed(f"{sets} is unproven: {gap.message.removesuffix('.')}.", gap.line)
        # A breach that the settings hide, or that is mild only because it is inferred, is no proof either.
        for finding in result.findings:
            if finding.severity == "error" or finding.basis == "inferred":
                yield _unconfirmed(f"{sets} found that {finding.message}.", finding.line)


def _inferred_votes(run: Run, report: Report) -> Iterator[Status]:
    for result in report.having("holds"):
        for line in result.evidence if result.invariant == Invariant.HONESTY else ():
            vote = run.at_line(line)
            if isinstance(vote, Vote) and run.basis(vote) == "inferred":
                yield _unconfirmed(
                    f"The outcome rests on a vote by {vote.actor} that is only inferred.", line
                )


def _softened_by_header(run: Run, report: Report) -> Iterator[Status]:
    for result in report.having("violated") if run.header.basis == "inferred" else ():
        for finding in (each for each in result.findings if result.severity == "error"):
            said = f'{result.rule} is broken, and that is no error only because the header says "inferred".'
            yield _unconfirmed(f"The rule {said}", finding.line)
