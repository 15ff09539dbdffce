"""Runs the rules again on a record's public texts, and compares the result with its sealed report.

Invariants:

- At the same revision of a rule, a different result is tampering, unless a hidden text can explain it.
- A difference from an earlier revision is `NotRecomputed`, and a later revision needs a newer release.
  Neither is tampering.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.record import Opened
from accord_archive.archive.revised import OUTCOME
from accord_archive.model.errors import NewerFormatError
from accord_archive.rules.results import Report, Result

_REVISED = "it was sealed under another revision of the rule"


@dataclass(frozen=True)
class NotRecomputed:
    """A sealed verdict that could not be worked out again. That is no sign of tampering."""

    run: str
    entry: int
    rule: str
    reason: str


Recomputed = NotRecomputed | TamperError | NewerFormatError


def _unknown_revision(what: str, revision: int, path: str) -> NewerFormatError | TamperError:
    """Returns the error for a revision that this release does not have."""
    if revision < 1:
        return TamperError(f"it rests on revision {revision} of {what}, which no release has had", path)
    return NewerFormatError(
        f"it rests on revision {revision} of {what}, which this release does not know; "
        "it needs a newer release",
        path,
    )


def _check_citations(record: Opened) -> Iterator[Recomputed]:
    """Yields what is wrong with a record's reading when it is checked against its documents again."""
    from accord_archive.readings.checker import check_again
    from accord_archive.readings.schema import REVISION

    entry, run, path = record.entry, record.run, layout.log_path(record.entry.index)
    complaints, reason = check_again(run)
    for event, cause in complaints:
        yield TamperError(f"its reading does not fit its documents: {cause}", path, run.line(event))
    if run.header.reading and (run.header.reading.checker or 0) > REVISION:
        yield _unknown_revision("the checker of readings", run.header.reading.checker or 0, path)
    elif reason:
        yield NotRecomputed(entry.run, entry.index, "citations", reason)


def _is_coherent(result: Result) -> bool:
    """True if the verdict fits the result's own findings and gaps, as it has in every release."""
    return bool(result.findings) == (result.verdict == "violated") and (
        result.verdict != "unproven" or bool(result.gaps)
    )


def _hidden_text_explains(old: Result, new: Result) -> bool:
    """True if a hidden text can explain why the sealer, who had every text, found `old`."""
    return any(gap.hidden for gap in new.gaps) and set(new.findings) <= set(old.findings)


def _contradiction(old: Result, new: Result) -> str | None:
    """Returns how the sealed result contradicts today's at the same revision, or None."""
    if (old.invariant, old.severity) != (new.invariant, new.severity):
        return f"it gives {old.rule} another invariant or severity than that rule has"
    if _hidden_text_explains(old, new):
        return None
    if (old.verdict, old.gravest) != (new.verdict, new.gravest):
        return (
            f"it gives {old.rule} as {old.verdict} ({old.gravest}), but the sealed run gives "
            f"{new.verdict} ({new.gravest})"
        )
    if old.findings != new.findings:
        return f"its findings of {old.rule} are not those that the sealed run gives"
    if old.evidence not in ((), new.evidence):
        return f"it rests {old.rule} on other lines than the sealed run does"
    return None


def _compare(record: Opened, old: Result | None, new: Result) -> Recomputed | None:
    entry, path = record.entry, layout.report_path(record.entry.index)
    if old is None and new.verdict == "not-applicable":
        return None
    if old is None:
        reason = "the sealed report does not have this rule"
    elif not 1 <= old.revision <= new.revision:
        return _unknown_revision(old.rule, old.revision, path)
    elif not _is_coherent(old):
        return TamperError(f"its verdict on {old.rule} does not follow from its own findings", path)
    elif old.revision == new.revision and (cause := _contradiction(old, new)):
        return TamperError(cause, path)
    elif (old.verdict, old.gravest, old.findings) == (new.verdict, new.gravest, new.findings):
        return None
    else:
        reason = _REVISED if old.revision < new.revision else "a text that it reads is withheld or erased"
    return NotRecomputed(
        entry.run, entry.index, new.rule, reason + "; today it is violated" * bool(new.findings)
    )


def recompute(record: Opened, fresh: Report) -> Iterator[Recomputed]:
    """Yields each difference between the sealed report and `fresh`, today's report on the same run."""
    entry, sealed, path = record.entry, record.report, layout.report_path(record.entry.index)
    before, now = ({result.rule: result for result in report.results} for report in (sealed, fresh))
    if sealed.run != entry.run or len(before) != len(sealed.results) or not before.keys() & now.keys():
        yield TamperError("it is not a report on the run that its entry names", path)
        return
    if record.run.header.reading or any(event.cite for event in record.run.events):
        yield from _check_citations(record)
    yield from (
        _unknown_revision(rule, old.revision, path) for rule, old in before.items() if rule not in now
    )
    yield from filter(None, (_compare(record, before.get(rule), new) for rule, new in now.items()))
    if not 1 <= sealed.outcome.revision <= fresh.outcome.revision:
        yield _unknown_revision("the outcome's rule", sealed.outcome.revision, path)
    elif sealed.outcome.revision < fresh.outcome.revision:
        yield NotRecomputed(entry.run, entry.index, OUTCOME, _REVISED)
    elif sealed.outcome != fresh.outcome:
        yield TamperError(
            f"its outcome is not the one that the sealed run gives ({fresh.outcome.recomputed})", path
        )
