"""What the report says of each run."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from accord_archive.archive import layout
from accord_archive.archive.ledger import History, Ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.revised import as_of_today
from accord_archive.archive.verification import Verification
from accord_archive.archive.witnessed import first_sightings
from accord_archive.rules.results import Report
from accord_archive.signatures.summary import Step, told_steps


@dataclass(frozen=True)
class AuditedRun:
    id: str
    title: str
    history: History
    report: Report
    """As it was sealed, with today's verdict wherever that is graver."""
    earlier: list[tuple[int, Report]]
    """Of its superseded records, by entry."""
    steps: list[Step]
    """By the auditor's list of signers, or else by the sealed one."""
    hidden_texts: int
    existed_by: datetime | None
    """By the quorum of the auditor's policy."""


def audited_runs(files: layout.Files, ledger: Ledger, result: Verification) -> Iterator[AuditedRun]:
    sightings = first_sightings(ledger.cosigned, (history.latest.index for history in ledger.runs.values()))
    for name, history in ledger.runs.items():
        record = Opened(files, history.latest, history)
        steps = result.by_signers.steps[name] if result.by_signers else told_steps(record.run)
        yield AuditedRun(
            name,
            record.run.title,
            history,
            as_of_today(record)[0],
            [(entry.index, Opened(files, entry, history).report) for entry in history.records[:-1]],
            steps,
            sum(text["sha256"] not in record.texts for text in record.sealed.values()),
            result.by_policy.existed_by(sightings[history.latest.index]) if result.by_policy else None,
        )
