"""Runs the rules again on what a record discloses, and holds its sealed report to the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.record import Opened
from accord_archive.protocols import audit
from accord_archive.rules.results import Result


@dataclass(frozen=True)
class NotRecomputed:
    """A sealed verdict that could not be worked out again. That is no sign of tampering."""

    run: str
    entry: int
    rule: str
    reason: str


def _excuse(sealed: Result | None, fresh: Result | None) -> str | None:
    if sealed is None or fresh is None:
        return (
            "the sealed report does not have this rule" if fresh else "this release does not have this rule"
        )
    if sealed.revision != fresh.revision:
        return "it was sealed under another revision of the rule"
    found = {(finding.line, finding.message) for finding in sealed.findings}
    if any(gap.hidden for gap in fresh.gaps) and all((f.line, f.message) in found for f in fresh.findings):
        return "a text that it reads is withheld or erased"
    return None


def _citations(record: Opened) -> Iterator[NotRecomputed | TamperError]:
    from accord_archive.readings.checker import check_again

    entry, run = record.entry, record.run
    complaints, excuse = check_again(run)
    for event, cause in complaints:
        line = run.line(event)
        yield TamperError(
            f"its reading does not fit its documents: {cause}", layout.log_path(entry.index), line
        )
    if excuse:
        yield NotRecomputed(entry.run, entry.index, "citations", excuse)


def recompute(record: Opened) -> Iterator[NotRecomputed | TamperError]:
    entry, sealed, fresh = record.entry, record.report, audit(record.run)
    path = layout.report_path(entry.index)
    before, now = ({result.rule: result for result in report.results} for report in (sealed, fresh))
    if sealed.run != entry.run or len(before) != len(sealed.results) or not before.keys() & now.keys():
        yield TamperError("it is not a report on the run that its entry names", path)
        return
    if record.run.header.reading or any(event.cite for event in record.run.events):
        yield from _citations(record)
    for rule in before | now:
        old, new = before.get(rule), now.get(rule)
        if excuse := _excuse(old, new):
            if not (old and new and old.verdict == new.verdict):
                yield NotRecomputed(
                    entry.run,
                    entry.index,
                    rule,
                    excuse + ("; today it is violated" if new and new.findings else ""),
                )
        elif (
            old
            and new
            and (old.verdict, old.gravest, old.invariant) != (new.verdict, new.gravest, new.invariant)
        ):
            yield TamperError(
                f"it gives {rule} as {old.verdict} ({old.gravest}), but the sealed run gives "
                f"{new.verdict} ({new.gravest})",
                path,
            )
        elif old and new and old.evidence not in ((), new.evidence):
            yield TamperError(f"it rests {rule} on other lines than the sealed run does", path)
    if sealed.outcome.revision != fresh.outcome.revision:
        yield NotRecomputed(
            entry.run, entry.index, "outcome", "it was sealed under another revision of the rule"
        )
    elif sealed.outcome != fresh.outcome:
        yield TamperError(
            f"its outcome is not the one that the sealed run gives ({fresh.outcome.recomputed})", path
        )
