"""A log from the recorder, together with the documents of the same run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from accord_archive.model.errors import AccordError
from accord_archive.model.header import RECORDER
from accord_archive.model.run import Run
from accord_archive.sources import documents, runlog
from accord_archive.sources.files import FileNote, Input, Skipped
from accord_archive.sources.recorded.joining import joined
from accord_archive.sources.records import MarkdownRecord

_BY_THE_RECORDER = re.compile(rf'"tool"\s*:\s*"{RECORDER}"'.encode())
_LOGS_ID = re.compile(rb'"id"\s*:\s*"([^"\\]{1,200})"')
_STATED_ID = re.compile(rb"\A\s*---\s*\n(?:.*\n){0,40}?id:[ \t]*[\"']?([^\s\"']{1,200})")


_TO_JOIN = "if they are one run, put the log's id in a document's front matter"


def _home(record: MarkdownRecord) -> Path:
    """Returns the record's folder, or its one file without the suffix."""
    return (record.path if record.path.is_dir() else record.path.with_suffix("")).resolve()


def _places(log: Input) -> tuple[Path, Path]:
    path = log.path.resolve()
    return path.with_name(log.filename.partition(".")[0]), path.parent


def paired(
    logs: Sequence[Input], records: Sequence[MarkdownRecord]
) -> Iterator[tuple[Input, MarkdownRecord]]:
    """Yields each record with the only recorder log that matches its stated id, its name or its folder."""
    heads = [(log, head) for log in logs if _BY_THE_RECORDER.search(head := log.head().partition(b"\n")[0])]
    wanted: dict[object, list[Input]] = {}
    for log, head in heads:
        for key in (*_LOGS_ID.findall(head)[:1], *_places(log)):
            wanted.setdefault(key, []).append(log)
    taken: set[str] = set()
    for record in records if wanted else ():
        stated = [found[1] for file in record.files.values() if (found := _STATED_ID.match(file.head()))]
        fitting = next(filter(None, map(wanted.get, (*stated, _home(record)))), [])
        if len(fitting) == 1 and fitting[0].name not in taken:
            taken.add(fitting[0].name)
            yield fitting[0], record


def _is_the_same(log: Run, told: Run) -> bool:
    if not told.id_is_derived:
        return told.id == log.id
    if told.is_unchecked:  # only its location links it to the log
        return not told.is_loose
    members, named = ({*run.actors("participant")} for run in (log, told))
    is_akin = log.protocol == told.protocol or {log.protocol, told.protocol} == {"council", "board"}
    return is_akin and 2 * len(members & named) > len(members | named)


def read(
    file: Input, record: MarkdownRecord, *, with_draft: bool
) -> Iterator[Run | FileNote | Skipped | AccordError]:
    log, found = runlog.read_file(file), list(documents.read(record, with_draft=with_draft))
    same = [each for each in found if isinstance(each, Run) and _is_the_same(log, each)]
    yield joined(log, same[0]) if len(same) == 1 else log
    if not same and (other := next((each for each in found if isinstance(each, Run)), None)):
        yield FileNote(
            log.source, f"it is not joined to {other.source}, whose protocol, seats or id differ; {_TO_JOIN}"
        )
    yield from (each for each in found if len(same) != 1 or each is not same[0])
