"""Turns files into runs. A format is recognised by its content.

A source is a module with `recognises(file, head)` and `read(files, protocols)`. Host logs are all read
together, by `hosts.runs`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pydantic import ValidationError

from accord_archive.model.base import LogLine
from accord_archive.model.display import reading_hint
from accord_archive.model.errors import AccordError, InternalError
from accord_archive.model.jsonio import encodable
from accord_archive.model.limits import Limits
from accord_archive.model.run import Run
from accord_archive.sources import readings
from accord_archive.sources.files import Input, Note
from accord_archive.sources.jsonfiles import is_wrapped_json
from accord_archive.sources.walk import Passed, walk

# In the order in which they are tried. Each is imported only when those before it have declined.
SOURCES = ("readings", "runlog", "accordagents", "journal", "aicounsel", "hosts", "documents")

UNKNOWN_FORMAT = (
    "not a format that this program reads: a run log, an AccordAgents database, an AgentCouncil journal, "
    "an ai-counsel result, a Claude Code, Codex or OpenCode log, or the Markdown of a council, a board, a "
    "counsel or a decide run"
)
# Perhaps after a line or two of something else.
_STARTS_AS_JSON = re.compile(rb"(?:.*\n){0,2}[ \t]*[{\[]")
# A line that is a run log's header, or one of its telling events.
_A_LOST_LOG = re.compile(
    rb'^[ \t\[]*+(?:\{.*)?"(?:format" ?: ?"accord-run-log'
    rb'|type" ?: ?"(?:vote|convening|roster|signature)")',
    re.M,
)


@cache
def _source(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


class Job(ABC):
    """What is read together, apart from all else."""

    name: str
    limits: Limits

    @abstractmethod
    def _found(self, protocols: Sequence[str]) -> Iterable[Run | Note | AccordError]: ...

    def read(self, protocols: Sequence[str] = ()) -> Iterator[Run | Note | AccordError]:
        try:
            for found in self._found(protocols):
                if isinstance(found, Run):
                    self.limits.enforce("events", len(found.events), found.source)
                yield found
        except AccordError as error:
            yield error
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"][:1]))
            yield AccordError(f'its value for "{field}" is outside what a run log can hold', self.name)
        except MemoryError:
            yield AccordError("there is not enough memory to read it", self.name)
        except Exception as error:
            yield InternalError.of(error, self.name)


class FileJob(Job):
    def __init__(self, source: str, files: Sequence[Input]) -> None:
        self.source, self.files, self.name, self.limits = source, files, files[0].name, files[0].limits

    def _found(self, protocols: Sequence[str]) -> Iterable[Run | Note | AccordError]:
        yield from _source(self.source).read(self.files, protocols)


class HostJob(Job):
    """All host logs, with the groups of documents that any of them may have produced."""

    def __init__(self, logs: Sequence[Input], groups: Sequence[Sequence[Input]], workers: int) -> None:
        self.name, self.limits = logs[0].name, logs[0].limits
        self._logs, self._groups, self._workers = logs, groups, workers

    def _found(self, protocols: Sequence[str]) -> Iterable[Run | Note | AccordError]:
        yield from _source("hosts.runs").read(self._logs, self._groups, self._workers)


class DataJob(Job):
    """A run log that a program holds in memory."""

    def __init__(self, name: str, log: Sequence[LogLine], limits: Limits) -> None:
        self.name, self.log, self.limits = name, log, limits

    def _found(self, protocols: Sequence[str]) -> Iterable[Run]:
        yield _source("runlog").run_of(enumerate(self.log, 1), self.name)


@dataclass
class Plan:
    jobs: list[Job] = field(default_factory=list)
    errors: list[AccordError] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def skip(self, file: Input) -> None:
        """One that was named, or that looks like a record, may not go unread."""
        head = file.head()
        is_a_log = _STARTS_AS_JSON.match(head) and _A_LOST_LOG.search(head) and b"accord-reading/" not in head
        if not file.named and not is_a_log:
            self.skipped.append(file.name)
        elif is_wrapped_json(head):
            self.errors.append(
                AccordError("JSON cannot follow a code fence or a comment; remove that line", file.name, 1)
            )
        elif not file.named:
            cause = "it looks like a run log, but its first line is no header; mend it, or move it away"
            self.errors.append(AccordError(cause, file.name, 1))
        elif head and _source("documents").recognises(file, head) and file.path.name == file.filename:
            self.errors.append(
                AccordError(f"{UNKNOWN_FORMAT}. If it is such a record, {reading_hint(file.name)}", file.name)
            )
        else:
            self.errors.append(AccordError(UNKNOWN_FORMAT if head else "the file is empty", file.name))


def _recognised(file: Input) -> str | None:
    head = file.head()
    return next((name for name in SOURCES if _source(name).recognises(file, head)), None)


def _subject(path: Path) -> Path:
    """To name a reading is to name what it is about."""
    subject = readings.subject_of(path)
    return subject if subject and path.is_file() and subject.exists() else path


def _readings(paths: Sequence[Path], files: Sequence[Input], limits: Limits) -> dict[Path, Input]:
    """Those that lie with their documents, by the folder or file that each is about."""
    beside = (readings.reading_of(path) for path in paths if path.is_file())
    found = [
        Input(path, encodable(str(path)), limits)
        for path in beside
        if path.is_file() and not path.is_symlink()
    ]
    found += [file for file in files if file.name.endswith(readings.FILE_NAME)]
    subjects = ((readings.subject_of(file.path), file) for file in found if readings.is_meant_as_one(file))
    return {subject: file for subject, file in subjects if subject and subject.exists()}


def _with_readings(
    paths: Sequence[Path], files: list[Input], limits: Limits, reading: Path | None
) -> tuple[list[list[Input]], list[Input]]:
    by_subject = _readings(paths, files, limits)
    if reading is not None:
        replaced = by_subject.get(paths[0])
        files = [
            f
            for f in files
            if f.path.resolve() not in (reading.resolve(), replaced and replaced.path.resolve())
        ]
        by_subject[paths[0]] = Input(reading, encodable(str(reading)), limits, named=True)
    return readings.sort_out(files, by_subject) if by_subject else ([], files)


def plan(
    paths: Sequence[Path], limits: Limits, cleanup: ExitStack, reading: Path | None = None, workers: int = 1
) -> Plan:
    """Sort the files under `paths` into jobs. `cleanup` must outlive them."""
    if reading is not None and (len(paths) != 1 or not (paths[0].is_dir() or paths[0].is_file())):
        raise AccordError("give the one folder or file that this is a reading of", reading)
    result, files, paths = Plan(), list[Input](), list(dict.fromkeys(map(_subject, paths)))
    for each in walk(paths, limits, cleanup):
        if isinstance(each, Input):
            files.append(each)
        elif isinstance(each, Note):
            result.notes.append(each)
        elif isinstance(each, Passed):
            result.skipped.append(each.name)
        else:
            result.errors.append(each)
    read, files = _with_readings(paths, files, limits, reading)
    together: dict[str, list[Input]] = {"hosts": [], "documents": []}
    for found in files:
        try:
            source = _recognised(found)
        except AccordError as error:
            result.errors.append(error)
            continue
        if source is None:
            result.skip(found)
        elif source in together:
            together[source].append(found)
        else:
            result.jobs.append(FileJob(source, [found]))
    _plan_documents(result, together["documents"], together["hosts"], read, workers)
    return result


def _plan_documents(
    result: Plan, documents: list[Input], logs: list[Input], read: list[list[Input]], workers: int
) -> None:
    """A run's documents are read as one, with its recorded log, or else with any host log."""
    bundles: list[list[Input]] = (
        _source("documents").bundles(documents, result.errors, workers) if documents else []
    )
    bundled = [file for bundle in bundles for file in bundle]
    accounted = {file.name for file in bundled} | {error.path for error in result.errors}
    for file in documents:
        if file.name not in accounted:
            result.skip(file)
    run_logs = [job for job in result.jobs if isinstance(job, FileJob) and job.source == "runlog"]
    if run_logs and (bundles or read):
        jobs = {job.name: job for job in run_logs}
        for log, group in list(
            _source("recorded").paired([job.files[0] for job in run_logs], [*bundles, *read])
        ):
            jobs[log.name].source, jobs[log.name].files = "recorded", [log, *group]
            bundles, read = ([each for each in groups if each is not group] for groups in (bundles, read))
    if logs:
        result.jobs.append(HostJob(logs, [*read, *bundles], workers))
    else:
        result.jobs += [FileJob("documents", bundle) for bundle in bundles]
        result.jobs += [FileJob("readings", group) for group in read]
