"""Reads this program's own run logs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from accord_archive import runlog
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.protocols import NAMES
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import FileNote, Input

_FORMAT = re.compile(rb'"format"\s*:\s*"accord-run-log')
# A header whose format is missing or misspelt deserves an error, where an unknown file is skipped.
_HEADER = re.compile(rf'"protocol"\s*:\s*"(?:{"|".join(NAMES)})"'.encode())


def recognises(file: Input, head: bytes) -> bool:
    if not head.lstrip().startswith((b"{", b"[")):
        return False
    first_line = head.partition(b"\n")[0]
    return bool(_FORMAT.search(head) or (b'"actors"' in first_line and _HEADER.search(first_line)))


def _records(file: Input) -> Iterator[tuple[int, Any]]:
    limit = file.limits.events
    for count, (line, record) in enumerate(jsonfiles.records(file)):
        if count > limit:
            file.limits.enforce("events", count, file.name, line)
        yield (
            line,
            {"type": "cut", "sign": "torn-line", "basis": "observed"} if record is jsonfiles.TORN else record,
        )


def _check_citations(run: Run) -> None:
    """Raises AccordError if the reading in a run log does not fit the documents in it."""
    from accord_archive.readings.checker import check_again

    for event, cause in check_again(run)[0]:
        place = run.locate(run.line(event))
        raise AccordError(f"its reading does not fit its documents: {cause}", place.path, place.line)


def run_of(records: Iterable[tuple[int, Any]], path: str) -> Run:
    run = runlog.parse(records, path)
    runlog.refuse_impossible_charter(run)
    run.header.charter_from = None
    if run.header.reading or any(event.cite for event in run.events):
        _check_citations(run)
    return run


def read_file(file: Input) -> Run:
    return run_of(_records(file), file.name)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | FileNote]:
    for run in map(read_file, files):
        yield run
        if run.header.reading:
            from accord_archive.readings.schema import REVISION

            if run.header.reading.checker != REVISION:
                yield FileNote(
                    run.source, "its reading is from another release, so only its quotations were checked"
                )
