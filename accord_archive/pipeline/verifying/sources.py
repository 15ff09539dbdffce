"""Compares an archive's records with the logs that they were sealed from."""

from collections.abc import Iterator
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.verification import Verification
from accord_archive.model.same_documents import comparable, same_documents, same_log
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.finding.same_events import (
    first_difference,
    is_prefix_of,
    same_run,
    with_settings_of,
)
from accord_archive.pipeline.sealing.batch import Batch
from accord_archive.pipeline.verifying.options import VerifyOptions
from accord_archive.privacy import Wishes
from accord_archive.rules.results import Report
from accord_archive.runlog import slots
from accord_archive.settings import ProjectSettings
from accord_archive.text.display import counted


def _reread_note(run_id: str, sealed: Report, today: Report) -> str:
    """Returns the note for a run whose source is unchanged, but is read differently than it was sealed."""
    graver = {result.rule for result in today.breaches} - {result.rule for result in sealed.breaches}
    return f"{run_id} has the words that were sealed, but they are read otherwise here" + (
        f", and so break {', '.join(sorted(graver))}." if graver else "."
    )


def compare_with_sources(
    project: ProjectSettings, options: VerifyOptions, archive: Path, ledger: Ledger, result: Verification
) -> Iterator[TamperError | str]:
    """Compares the archive with the runs in the sources. Yields problems as errors, and notes as strings."""
    compared = hidden = 0
    request = ReadRequest(
        project, options.sources, workers=options.workers, archive=archive, refuse_clashes=False
    )
    with Batch(request, Wishes()) as batch:
        if batch.errors:
            raise batch.errors[0]
        for run in batch:
            if (history := ledger.runs.get(run.id)) is None:
                result.omitted.append(run.id)
                yield f"{run.id}, in {run.source}, is not in the archive."
                continue
            record = Opened(layout.Folder(archive), history.latest, history)
            charter = record.run.header.charter_from  # before its records are changed below
            is_same = same_documents if run.from_documents else same_log
            untouched, sealed = (
                (run.from_documents or run.from_chat) and is_same(record.run, run.run()),
                record.records,
            )
            for slot in (slot for slot in slots(sealed) if not isinstance(slot.value, str)):
                slot.holder[slot.key], hidden = {"withheld": True}, hidden + 1
            # An earlier release may have sealed a home folder or a comment that is cut out now.
            for slot in (
                slot for slot in (*slots(sealed), *slots(run.records)) if isinstance(slot.value, str)
            ):
                slot.holder[slot.key] = comparable(slot.value)
            compared += 1
            if charter and not same_run(sealed[:1], run.records[:1]):
                yield f"{run.id} was sealed under the charter {charter}, from its publisher's settings."
            run.records = list(with_settings_of(sealed, run.records))
            if untouched and not same_run(sealed, run.records):
                yield _reread_note(run.id, record.report, run.report)
            elif is_prefix_of(sealed, run.records):
                yield TamperError(
                    f"{run.id} has gone on since entry {history.latest.index} sealed it", run.source
                )
            elif not same_run(sealed, run.records):
                yield TamperError(
                    f"{run.id} differs from its record, first at line "
                    f"{first_difference(sealed, run.records)} of "
                    f"{layout.log_path(history.latest.index)}",
                    run.source,
                )
    if not compared:
        yield TamperError("it has no run that the archive has", ", ".join(map(str, options.sources)))
    yield f"Compared {counted(compared, 'run')} with the source" + (
        f", but for {counted(hidden, 'text')} withheld or erased." if hidden else "."
    )
