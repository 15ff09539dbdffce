"""Turns files into runs. A format is recognised by its content.

A source is a module with `recognises(file, head)` and `read(files, protocols)`. Host logs are all read
together, by `hosts.runs`, and Markdown is first sorted into records, by `records`. A file that a mapping
in the settings names is read by `mapped`.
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
from accord_archive.model.errors import AccordError, InternalError
from accord_archive.model.limits import Limits
from accord_archive.model.run import Run
from accord_archive.readings.kinds import PROPOSAL, REPORT
from accord_archive.settings.mappings import TABLE_SUFFIXES, DataMapping
from accord_archive.sources.files import FileNote, Input, Skipped
from accord_archive.sources.ignored import out_of_sight
from accord_archive.sources.jsonfiles import is_wrapped_json
from accord_archive.sources.records import (
    DATA_SUFFIXES,
    READING,
    Layout,
    MarkdownRecord,
    is_markdown,
    reading_of,
    records_among,
    subject_of,
)
from accord_archive.sources.walk import walk
from accord_archive.text.display import names
from accord_archive.text.jsonio import encodable

# In the order in which they are tried. Each is imported only when those before it have declined.
SOURCES = ("runlog", "accordagents", "journal", "aicounsel", "massgen", "llmcouncil", "hosts", "pulls")

UNKNOWN_FORMAT = (
    "not a format that this program reads: a run log, an AccordAgents database, an AgentCouncil journal, "
    "an ai-counsel result, a MassGen log, an llm-council conversation, "
    "a pull request, a Claude Code, Codex or OpenCode log, or Markdown"
)
_MAPPABLE = (".json", ".jsonl", ".ndjson", ".yaml", ".yml", *TABLE_SUFFIXES)
_USE_A_MAPPING = (
    "To read your own JSON, JSON Lines, YAML or CSV, describe it under [mappings.NAME] in the settings, "
    "as docs/sources/mappings.md shows"
)
# The JSON may follow a line or two of something else.
_STARTS_AS_JSON = re.compile(rb"(?:.*\n){0,2}[ \t]*[{\[]")
# Matches a run log's header, or an event type that only a run log has.
_A_LOST_LOG = re.compile(
    rb'^[ \t\[]*+(?:\{.*)?"(?:format" ?: ?"accord-run-log'
    rb'|type" ?: ?"(?:vote|convening|roster|signature)")',
    re.M,
)
_READING_FORMAT = re.compile(rb'"format"\s*:\s*"accord-reading')

Found = Run | FileNote | Skipped | AccordError


@cache
def _source(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def _is_a_reading(head: bytes) -> bool:
    return head.lstrip().startswith((b"{", b"[")) and bool(_READING_FORMAT.search(head))


class Job(ABC):
    """A unit of input that is read on its own, and so can go to a worker."""

    name: str
    limits: Limits

    @abstractmethod
    def _found(self, protocols: Sequence[str]) -> Iterable[Found]: ...

    def read(self, protocols: Sequence[str] = ()) -> Iterator[Found]:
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

    def _found(self, protocols: Sequence[str]) -> Iterable[Found]:
        yield from _source(self.source).read(self.files, protocols)


class MappedJob(Job):
    """A data file, with the mapping that names it."""

    def __init__(self, file: Input, mapping_name: str, mapping: DataMapping) -> None:
        self.name, self.limits = file.name, file.limits
        self._file, self._mapping_name, self._mapping = file, mapping_name, mapping

    def _found(self, protocols: Sequence[str]) -> Iterable[Found]:
        yield from _source("mapped").read(self._file, self._mapping_name, self._mapping)


class RecordJob(Job):
    """A record in Markdown, with the recorder's log of the same run if there is one."""

    def __init__(
        self, record: MarkdownRecord, limits: Limits, *, with_draft: bool, log: Input | None = None
    ) -> None:
        self.name, self.limits = log.name if log else record.source, limits
        self._record, self._with_draft, self._log = record, with_draft, log

    def _found(self, protocols: Sequence[str]) -> Iterable[Found]:
        if self._log:
            yield from _source("recorded").read(self._log, self._record, with_draft=self._with_draft)
        else:
            yield from _source("documents").read(self._record, with_draft=self._with_draft)


class HostJob(Job):
    """All host logs, with the records that any of them may have produced."""

    def __init__(
        self, logs: Sequence[Input], records: Sequence[MarkdownRecord], workers: int, *, with_draft: bool
    ) -> None:
        self.name, self.limits = logs[0].name, logs[0].limits
        self._logs, self._records, self._workers, self._with_draft = logs, records, workers, with_draft

    def _found(self, protocols: Sequence[str]) -> Iterable[Found]:
        yield from _source("hosts.runs").read(
            self._logs, self._records, self._workers, with_draft=self._with_draft
        )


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
    notes: list[FileNote] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    records: list[MarkdownRecord] = field(default_factory=list)

    def skip(self, file: Input) -> None:
        """Records a file of unknown format as skipped, or as an error if it was named or looks like a log."""
        head = file.head()
        is_a_log = _STARTS_AS_JSON.match(head) and _A_LOST_LOG.search(head) and b"accord-reading/" not in head
        if _is_a_reading(head) and (file.named or not file.name.endswith(".bak")):
            advice = f"call it {READING} in its run's folder, or give it to --reading"
            cause = f"this is a reading, and nothing says of what; {advice}"
            if file.named:
                self.errors.append(AccordError(cause, file.name))
            else:
                self.notes.append(FileNote(file.name, cause))
        elif not file.named and not is_a_log:
            self.skipped += [Skipped(file.name)] * (file.filename != ".gitkeep")
        elif is_wrapped_json(head):
            self.errors.append(
                AccordError("JSON cannot follow a code fence or a comment; remove that line", file.name, 1)
            )
        elif not file.named:
            cause = "it looks like a run log, but its first line is no header; mend it, or move it away"
            self.errors.append(AccordError(cause, file.name, 1))
        elif head and file.filename.lower().endswith(_MAPPABLE):
            self.errors.append(AccordError(f"{UNKNOWN_FORMAT}. {_USE_A_MAPPING}", file.name))
        else:
            self.errors.append(AccordError(UNKNOWN_FORMAT if head else "the file is empty", file.name))


def mapping_advice(skipped: Sequence[Skipped]) -> list[FileNote]:
    """Returns one note that suggests a mapping, if any skipped file is a data file."""
    data = (each.name for each in skipped if each.name.lower().endswith(_MAPPABLE))
    return [FileNote(name, f"its format is unknown. {_USE_A_MAPPING}") for name in data][:1]


def _recognised(file: Input) -> str | None:
    head = file.head()
    if _is_a_reading(head):
        return None
    if source := next((name for name in SOURCES if _source(name).recognises(file, head)), None):
        return source
    # A pipe has no name to go by, so any text in one is taken for Markdown.
    is_piped = file.name != str(file.path) and not head.lstrip().startswith((b"{", b"["))
    is_meant = file.named or bool(PROPOSAL.search(file.filename) or REPORT.search(file.filename))
    is_text = is_meant and (is_piped or file.filename.lower().endswith(".txt")) and b"\0" not in head
    is_wanted = is_markdown(file) or (is_text and not is_wrapped_json(head))
    return "documents" if is_wanted and (head.strip() or not file.named) else None


def _subject(path: Path) -> Path:
    """Returns the folder or file that `path` is a reading of, or else `path` itself."""
    subject = subject_of(path)
    return subject if subject and path.is_file() and subject.exists() else path


def _is_meant_as_a_reading(file: Input) -> bool:
    """True if the file is a reading, even a broken one, and not an unrelated file of that name."""
    try:
        head = file.head()
    except AccordError:
        return True
    return not head.strip() or b"accord-reading" in head or b'"cite"' in head or b'"actors"' in head


def _readings(paths: Sequence[Path], files: Sequence[Input], limits: Limits) -> dict[Path, Input]:
    """Returns the readings stored with their documents, keyed by the folder or file that each describes."""
    beside = (reading_of(path) for path in paths if path.is_file())
    found = [Input(p, encodable(str(p)), limits) for p in beside if p.is_file() and not p.is_symlink()]
    found += [file for file in files if file.name.endswith(READING)]
    subjects = ((subject_of(file.path), file) for file in found if _is_meant_as_a_reading(file))
    return {subject: file for subject, file in subjects if subject and subject.exists()}


def _visible_files(paths: Sequence[Path], files: Sequence[Input], layout: Layout) -> set[Input]:
    """Returns the files that the user named, and those that are not hidden, ignored by git or excluded."""
    test_under, folders = cache(out_of_sight), set(filter(Path.is_dir, paths))

    def is_left_out(file: Input) -> bool:
        root = next(folder for folder in file.path.parents if folder in folders)
        return test_under(root)(file.path) or layout.excludes(file.path)

    return {file for file in files if file.named or not is_left_out(file)}


def _mapped_job(file: Input, layout: Layout) -> MappedJob | None:
    """Returns the job for a file that a mapping names. Run logs and Markdown are never mapped."""
    fitting = layout.mappings_for(file)
    if not fitting or is_markdown(file) or _source("runlog").recognises(file, file.head()):
        return None
    if len(fitting) > 1:
        raise AccordError(f'the mappings {names(fitting)} all name it; narrow their "files"', file.name)
    return MappedJob(file, fitting[0], layout.mappings[fitting[0]])


def _sorted_by_source(result: Plan, files: Sequence[Input], layout: Layout) -> dict[str | None, list[Input]]:
    found: dict[str | None, list[Input]] = {None: [], "documents": [], "hosts": []}
    for file in files:
        try:
            if job := _mapped_job(file, layout):
                result.jobs.append(job)
                continue
            source = _recognised(file)
        except AccordError as error:
            result.errors.append(error)
            continue
        if source in found:
            found[source].append(file)
        elif source:
            result.jobs.append(FileJob(source, [file]))
    return found


def plan(
    paths: Sequence[Path],
    limits: Limits,
    cleanup: ExitStack,
    layout: Layout,
    *,
    reading: Path | None = None,
    workers: int = 1,
    with_drafts: bool = False,
) -> Plan:
    """Sorts the files under `paths` into jobs. `cleanup` must outlive them."""
    if reading is not None and (len(paths) != 1 or not (paths[0].is_dir() or paths[0].is_file())):
        raise AccordError("give the one folder or file that this is a reading of", reading)
    paths = list(dict.fromkeys(map(_subject, paths)))
    walked = list(walk(paths, limits, cleanup))
    result = Plan(
        errors=[each for each in walked if isinstance(each, AccordError)],
        notes=[each for each in walked if isinstance(each, FileNote)],
        skipped=[each for each in walked if isinstance(each, Skipped)],
    )
    files = [each for each in walked if isinstance(each, Input)]
    readings = _readings(paths, files, limits)
    taken = set(readings.values())
    if reading is not None:
        readings[paths[0]] = Input(reading, encodable(str(reading)), limits, named=True)
        taken.update(file for file in files if file.path.resolve() == reading.resolve())
    found = _sorted_by_source(result, [file for file in files if file not in taken], layout)
    data = [f for f in found[None] if f.path in readings or f.filename.lower().endswith(DATA_SUFFIXES)]
    data = [file for file in data if not file.named or file.path in readings] if readings else []
    if found["documents"] or readings:
        visible = _visible_files(paths, [*found["documents"], *data], layout)
        documents, data = ([file for file in own if file in visible] for own in (found["documents"], data))
        result.records = records_among(documents, data, set(paths), readings, layout)
    taken = {file for record in result.records for file in record.files.values()}
    result.skipped += [Skipped(file.name) for file in found["documents"] if file not in taken]
    for file in (each for each in found[None] if each not in taken):
        result.skip(file)
    _plan_records(result, found["hosts"], limits, workers, with_drafts)
    return result


def _plan_records(result: Plan, logs: list[Input], limits: Limits, workers: int, with_draft: bool) -> None:
    """Adds the jobs for Markdown records. Each is read with its recorder log, or else with the host logs."""
    run_logs = {
        j.files[0]: n for n, j in enumerate(result.jobs) if isinstance(j, FileJob) and j.source == "runlog"
    }
    joined: set[Path] = set()
    for log, record in (
        _source("recorded").paired([*run_logs], result.records) if run_logs and result.records else ()
    ):
        result.jobs[run_logs[log]] = RecordJob(record, limits, with_draft=with_draft, log=log)
        joined.add(record.path)
    records = [record for record in result.records if record.path not in joined]
    if logs:
        result.jobs.append(HostJob(logs, records, workers, with_draft=with_draft))
    else:
        result.jobs += [RecordJob(record, limits, with_draft=with_draft) for record in records]
