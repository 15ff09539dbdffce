"""Finds the runs in host logs, and joins each to the documents that were given beside it."""

from collections.abc import Iterator, Sequence
from functools import partial

from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run, stable_id
from accord_archive.sources.files import FileNote, Input, Skipped
from accord_archive.sources.hosts import HOSTS, host_of
from accord_archive.sources.hosts.council import council_runs
from accord_archive.sources.hosts.counsel import counsel_runs
from accord_archive.sources.hosts.decide import decide_runs
from accord_archive.sources.hosts.folders import Claims, Folders
from accord_archive.sources.hosts.steps import SessionReader
from accord_archive.sources.records import MarkdownRecord
from accord_archive.system.parallel import ordered_map


def _read_by(
    readers: Sequence[SessionReader], folders: Folders, number: int
) -> tuple[list[Run | AccordError], set[str], list[FileNote]]:
    """Returns one reader's runs and errors, the ids of the records that they replace, and any notes.

    The reader is given by index, so that the state that readers share is not sent with each task.
    """
    found, claims = list[Run | AccordError](), Claims(folders)
    for session in readers[number]():
        if isinstance(session, AccordError):
            found.append(session)
            continue
        try:
            found += [*decide_runs(session), *counsel_runs(session, claims), *council_runs(session, claims)]
        except AccordError as error:
            found.append(error)  # one damaged session does not hide the others
    return found, claims.taken, claims.notes


def read(
    logs: Sequence[Input], records: Sequence[MarkdownRecord], workers: int, *, with_draft: bool
) -> Iterator[Run | FileNote | Skipped | AccordError]:
    folders, hosts = (
        Folders(records, workers, with_draft=with_draft),
        {log.name: host_of(log, log.head()) for log in logs},
    )
    readers = [
        reader for host in HOSTS for reader in host.readers([log for log in logs if hosts[log.name] is host])
    ]
    runs, taken, notes = dict[str, Run](), set[str](), list[FileNote]()
    for found, ids, own_notes in ordered_map(
        partial(_read_by, readers, folders), range(len(readers)), workers
    ):
        taken |= ids
        notes += own_notes
        for each in found:
            if isinstance(each, Run):
                _add(each, runs)
            else:
                yield each
    yield from folders.remarks
    yield from notes
    yield from sorted(runs.values(), key=lambda run: run.date.timestamp() if run.date else 0)
    yield from folders.other_than(taken)


def _add(run: Run, runs: dict[str, Run]) -> None:
    if run.id in runs and _are_unrelated(run, runs[run.id]):
        run.header = run.header.model_copy(update={"id": stable_id(run.protocol, f"{run.id} {run.date}")})
    # A fork repeats a run under the same id. The copy that got furthest is kept.
    if run.id not in runs or _progress(run) > _progress(runs[run.id]):
        runs[run.id] = run


def _progress(run: Run) -> int:
    return sum(event.type != "cut" for event in run.events)


def _are_unrelated(first: Run, second: Run) -> bool:
    """True if two runs with one id are different runs.

    An id comes from the first call's id, and some providers number their calls anew in each session.
    """
    texts = [
        {text for e in run.events if isinstance(text := vars(e).get("text"), str)} for run in (first, second)
    ]
    return first.date != second.date and 2 * len(texts[0] & texts[1]) < min(map(len, texts))
