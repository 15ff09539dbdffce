"""A log from the recorder, together with the documents of the same run."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from accord_archive.model.errors import AccordError
from accord_archive.model.header import RECORDER
from accord_archive.model.run import Run
from accord_archive.sources import documents, readings, runlog
from accord_archive.sources.files import Input, Note
from accord_archive.sources.recorded.joining import joined

_BY_THE_RECORDER = re.compile(rf'"tool"\s*:\s*"{RECORDER}"'.encode())
_LOGS_ID = re.compile(rb'"id"\s*:\s*"([^"\\]{1,200})"')
_STATED_ID = re.compile(rb"\A\s*---\s*\n(?:.*\n){0,40}?id:[ \t]*[\"']?([^\s\"']{1,200})")


_TO_JOIN = "if they are one run, put the log's id in a document's front matter"


def _home(group: Sequence[Input]) -> Path:
    """The folder of some documents, or the one file without its suffix."""
    home = group[0].within or (
        group[0].path if len(group) == 1 else Path(os.path.commonpath([f.path.absolute() for f in group]))
    )
    return (home if home.is_dir() else home.with_suffix("")).resolve()


def _places(log: Input) -> tuple[Path, Path]:
    path = log.path.resolve()
    return path.with_name(log.filename.partition(".")[0]), path.parent


def paired(logs: Sequence[Input], groups: Sequence[list[Input]]) -> Iterator[tuple[Input, list[Input]]]:
    """By an id in front matter, the log's name, or its lying in the folder; only if no other fits."""
    heads = [(log, head) for log in logs if _BY_THE_RECORDER.search(head := log.head().partition(b"\n")[0])]
    wanted: dict[object, list[Input]] = {}
    for log, head in heads:
        for key in (*_LOGS_ID.findall(head)[:1], *_places(log)):
            wanted.setdefault(key, []).append(log)
    taken: set[str] = set()
    for group in groups if wanted else ():
        stated = [found[1] for file in group if (found := _STATED_ID.match(file.head()))]
        fitting = next(filter(None, map(wanted.get, (*stated, _home(group)))), [])
        if len(fitting) == 1 and fitting[0].name not in taken:
            taken.add(fitting[0].name)
            yield fitting[0], group


def _is_the_same(log: Run, told: Run) -> bool:
    if not told.id_is_derived:
        return told.id == log.id
    seats, named = ({*run.actors("participant")} for run in (log, told))
    is_akin = log.protocol == told.protocol or {log.protocol, told.protocol} == {"council", "board"}
    return is_akin and 2 * len(seats & named) > len(seats | named)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | Note | AccordError]:
    """The log is first."""
    log = runlog.read_file(files[0])
    try:
        found = list((readings if files[1].within else documents).read(files[1:], protocols))
    except AccordError as error:
        found = [error]
    same = [each for each in found if isinstance(each, Run) and _is_the_same(log, each)]
    yield joined(log, same[0]) if len(same) == 1 else log
    if not same and (other := next((each for each in found if isinstance(each, Run)), None)):
        yield Note(
            log.source, f"it is not joined to {other.source}, whose protocol, seats or id differ; {_TO_JOIN}"
        )
    yield from (each for each in found if len(same) != 1 or each is not same[0])
