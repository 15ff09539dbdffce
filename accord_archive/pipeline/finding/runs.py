"""Finds the runs that were asked for, and hands each to a function, on all cores."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from os.path import relpath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from accord_archive.archive.layout import CHECKPOINT
from accord_archive.model.base import LogLine, suggestion
from accord_archive.model.errors import AccordError, InternalError
from accord_archive.model.run import Run
from accord_archive.pipeline.finding.charters import Charters
from accord_archive.pipeline.finding.keyrings import keyring_of
from accord_archive.pipeline.finding.own_archive import load_with_secret
from accord_archive.pipeline.finding.run_ids import OWN_ID, SealedRuns, later_copy
from accord_archive.protocols import protocol_of
from accord_archive.settings import ProjectSettings
from accord_archive.signatures.signers import Keyring
from accord_archive.sources import DataJob, Found, Job, Plan, mapping_advice, plan
from accord_archive.sources.files import FileNote, Skipped
from accord_archive.sources.records import Layout
from accord_archive.system.parallel import Progress, no_progress, ordered_map

if TYPE_CHECKING:
    from accord_archive.archive.keys import SigningKey

T = TypeVar("T")


@dataclass(frozen=True)
class RunFilter:
    """Which runs are wanted. An id may be cut short."""

    runs: Sequence[str] = ()
    protocols: Sequence[str] = ()
    first_day: date | None = None
    last_day: date | None = None

    def __bool__(self) -> bool:
        return bool(self.runs or self.protocols or self.first_day or self.last_day)

    def unknown(self, ids: Collection[str]) -> Iterator[AccordError]:
        """Yields an error for each wanted id that no run has, so that a typo cannot pass as a clean run."""
        for wanted in (each for each in self.runs if not any(matches(run_id, each) for run_id in ids)):
            yield AccordError(f'no run has the id "{wanted}"{suggestion(wanted, ids)}')

    def admits(self, run_id: str, protocol: str, day: date | None) -> bool:
        if (self.runs and not any(matches(run_id, wanted) for wanted in self.runs)) or (
            self.protocols and protocol not in self.protocols
        ):
            return False
        # A run with no date is kept, so that a filter never lets it slip past a gate.
        return day is None or (self.first_day or day) <= day <= (self.last_day or day)


def matches(run_id: str, wanted: str) -> bool:
    """True if `wanted` is the run's id, or a generated id cut short to four digits or more."""
    digits = run_id.rpartition("-")[2]
    generated = len(digits) == 12 and not digits.strip("0123456789abcdef")
    return run_id == wanted or (generated and run_id.startswith(wanted) and len(run_id) - len(wanted) <= 8)


@dataclass(frozen=True)
class ReadRequest:
    """What to read, and how."""

    project: ProjectSettings
    paths: Sequence[Path] = ()
    selection: RunFilter = field(default_factory=RunFilter)
    workers: int = 1
    progress: Progress = no_progress
    reading: Path | None = None
    """A reading to use for the single path, in place of any that is saved with it."""
    archive: Path | None = None
    """The archive whose runs keep their ids. By default, the project's."""
    refuse_clashes: bool = True
    """Whether it is an error for a run to have the id of another, sealed or not."""
    logs: Sequence[Sequence[LogLine]] = ()
    """Runs that are given as data, beside any paths."""
    charters: Charters | None = None
    """The charters to apply. By default, the project's."""
    keyring: Keyring | None = None
    """The signers' keys to apply. By default, the project's."""
    continues_archive: bool = False
    """Whether a sealed run's events keep the ids that they were sealed with."""
    key: "SigningKey | None" = None
    """The archive's key, to recognise documents that were erased. By default, the project's."""
    home: Path | None = None
    """The folder that a record's path is relative to when it gives the id. By default, the project's."""
    with_drafts: bool = False
    """Whether to guess the votes of unchecked Markdown, and include loose files that seem to have any."""
    overviews: Literal["none", "first", "all"] = "none"
    """The runs for which `check` also builds an overview, which takes time."""

    @property
    def layout(self) -> Layout:
        settings = self.project.settings
        runs = {path: run.protocol for path, run in settings.runs.items()}
        return Layout((self.home or self.project.home).resolve(), runs, settings.exclude, settings.mappings)

    @property
    def sealed(self) -> SealedRuns:
        root = self.archive or self.project.path(self.project.settings.archive)
        exists = (root / CHECKPOINT).is_file()
        ledger, secret = load_with_secret(self.project, root, self.key) if exists else (None, None)
        return SealedRuns(root, ledger, secret, self.project.settings.edits)

    def plan(self, paths: Sequence[Path], cleanup: ExitStack) -> Plan:
        return plan(
            paths,
            self.project.limits,
            cleanup,
            self.layout,
            reading=self.reading,
            workers=self.workers,
            with_drafts=self.with_drafts,
        )

    @property
    def sources(self) -> Sequence[Path]:
        return self.paths if self.paths or self.logs else self.project.sources

    @property
    def found_nothing(self) -> AccordError:
        return AccordError(f"no run found in {', '.join(map(str, self.sources))}")

    @property
    def applied_charters(self) -> Charters:
        return self.charters or Charters.of(self.project)


@dataclass(frozen=True)
class _FoundRun(Generic[T]):
    id: str
    source: str
    used: tuple[T] | None
    """The result of `use`, or None for a run that was read but not selected."""
    replaces_documents: bool
    """True if its path gives it the id of a sealed run that had other documents."""
    possible_originals: Sequence[str]
    """The sealed runs that it may be an edit of, under a new id."""


@dataclass(frozen=True)
class _PlaceInJob:
    """Where to find a run again."""

    job: Job
    number: int


@dataclass(frozen=True)
class _Worker(Generic[T]):
    use: Callable[[Run], T]
    selection: RunFilter
    overrides: dict[Path, Any]
    sealed: SealedRuns
    continues_archive: bool
    refuse_clashes: bool
    charters: Charters
    keyring: Keyring

    def _identified(self, run: Run) -> Iterator[Found]:
        if self.overrides and (fixed := self.overrides.get(Path(run.source).resolve())):
            if run.signed_steps and fixed.get("id", run.id) != run.id:
                yield AccordError(
                    f"its steps are signed under the id {run.id}, which no setting can change", run.source
                )
                return
            run.header = run.header.model_copy(update=fixed)
            run.id_is_derived &= "id" not in fixed
        if (sealed_as := self.sealed.id_for(run)) != run.id:
            if not run.id_is_derived:
                yield FileNote(
                    run.source, f"it was sealed as {sealed_as}, and keeps that id in place of {run.id}"
                )
            run.header = run.header.model_copy(update={"id": sealed_as})
        is_stray = run.is_loose and run.draft is None and run.id not in self.sealed
        yield Skipped(run.source, is_markdown=True) if is_stray else run

    def read(self, job: Job) -> Iterator[Found]:
        for found in job.read(self.selection.protocols):
            yield from self._identified(found) if isinstance(found, Run) else [found]

    def _take(self, run: Run) -> Iterator[_FoundRun[T] | AccordError]:
        for each in filter(None, (run, run.draft)):
            self.charters.impose(each)
            protocol_of(each).read_labels(each)
        self.keyring.impose(run)
        if not self.selection.admits(run.id, run.protocol, run.date and run.date.date()):
            yield _FoundRun(run.id, run.source, None, False, ())
            return
        sealed, checks_ids = self.sealed, self.refuse_clashes
        yield from filter(None, [sealed.clash(run)] if checks_ids else ())
        replaces = checks_ids and sealed.has_other_documents(run)
        earlier = sealed.possible_originals(run) if checks_ids and not run.is_loose else []
        used = self.use(sealed.with_sealed_event_ids(run) if self.continues_archive else run)
        yield _FoundRun(run.id, run.source, (used,), replaces, earlier)

    def __call__(self, job: Job) -> list[tuple[int, _FoundRun[T] | FileNote | Skipped | AccordError]]:
        """Returns all that the job finds, each with its position among the job's results."""
        done: list[tuple[int, _FoundRun[T] | FileNote | Skipped | AccordError]] = []
        for number, found in enumerate(self.read(job)):
            try:
                done += (
                    (number, each) for each in (self._take(found) if isinstance(found, Run) else [found])
                )
            except AccordError as error:
                done.append((number, error))
            except Exception as error:
                done.append(
                    (number, InternalError.of(error, found.source if isinstance(found, Run) else job.name))
                )
        return done


def _duplicate_id(run_id: str, source: str, other: str) -> AccordError:
    return AccordError(
        f"it has the same id, {run_id}, as the different run in {other}; give one of them {OWN_ID}", source
    )


class RunFinder(Generic[T]):
    """Yields `use(run)` for each run of a request. Iterate it once, then read `errors` and `notes`.

    A run that is sealed keeps the id that it was sealed under, and two different runs with one id are an
    error.
    """

    def __init__(
        self, request: ReadRequest, use: Callable[[Run], T], elsewhere: Collection[str] = ()
    ) -> None:
        """`elsewhere` has the ids of runs that the caller reads itself, which the request may select too."""
        project = request.project
        overrides = {
            project.path(p).resolve(): run.model_dump(exclude_none=True, exclude={"protocol"})
            for p, run in project.settings.runs.items()
        }
        self._request, self._elsewhere = request, elsewhere
        self.sealed = request.sealed
        self._worker = _Worker(
            use,
            request.selection,
            overrides,
            self.sealed,
            request.continues_archive,
            request.refuse_clashes,
            request.applied_charters,
            request.keyring or keyring_of(project),
        )
        self._ids: set[str] = set()
        self._wanted: dict[str, list[_PlaceInJob]] = {}
        self._last_read: tuple[Job, list[Found]] | None = None
        self.errors: list[AccordError] = []
        self.notes: list[str] = []
        self.skipped: list[Skipped] = []

    def __iter__(self) -> Iterator[T]:
        request = self._request
        with ExitStack() as cleanup:
            todo = request.plan(request.sources, cleanup)
            todo.jobs += [
                DataJob(f"<run {n}>", log, request.project.limits) for n, log in enumerate(request.logs, 1)
            ]
            self.errors, self.notes, self.skipped = todo.errors, list(map(str, todo.notes)), todo.skipped
            doubtful: list[_FoundRun[None]] = []
            for place, found in self._all_runs(todo.jobs):
                self._ids.add(found.id)
                if found.replaces_documents or found.possible_originals:
                    doubtful.append(
                        _FoundRun(
                            found.id, found.source, None, found.replaces_documents, found.possible_originals
                        )
                    )
                if found.used is not None:
                    self._wanted.setdefault(found.id, []).append(place)
                    yield from found.used
            self.errors += (error for found in doubtful for error in self._identity_errors(found))
            self._find_duplicate_ids()
        if not self._ids:
            self.notes += map(str, mapping_advice(self.skipped))
        self.errors += request.selection.unknown(self._ids.union(self._elsewhere))

    def knows(self, run_id: str) -> bool:
        """True if a run with that id was read, is sealed, or is among the project's documents."""
        return run_id in self._ids or run_id in self.sealed or run_id in self._project_runs

    def _all_runs(self, jobs: Sequence[Job]) -> Iterator[tuple[_PlaceInJob, _FoundRun[T]]]:
        work = ordered_map(self._worker, jobs, self._request.workers)
        for done, job in zip(self._request.progress(work, len(jobs), "Reading"), jobs, strict=True):
            for number, found in done:
                if isinstance(found, AccordError):
                    self.errors.append(found)
                elif isinstance(found, FileNote):
                    self.notes.append(str(found))
                elif isinstance(found, Skipped):
                    self.skipped.append(found)
                else:
                    yield _PlaceInJob(job, number), found

    def _reread(self, place: _PlaceInJob) -> Run:
        """Reads a run again. Few runs need a second look, so none is kept in memory for it."""
        if self._last_read is None or self._last_read[0] is not place.job:
            self._last_read = place.job, list(self._worker.read(place.job))
        for run in self._last_read[1][place.number : place.number + 1]:
            if isinstance(run, Run):
                return run
        raise AccordError("it changed while it was being read; try again", place.job.name)

    @cached_property
    def _project_runs(self) -> dict[str, set[Path]]:
        """The paths of the project's runs from documents, by id. Empty unless the request names paths."""
        project, places = self._request.project, dict[str, set[Path]]()
        if not (self._request.paths and project.settings.sources):
            return places
        with ExitStack() as cleanup:
            request = replace(self._request, reading=None, with_drafts=False)
            for job in request.plan([path for path in project.sources if path.exists()], cleanup).jobs:
                for run in self._worker.read(job):
                    if isinstance(run, Run) and run.from_documents:
                        places.setdefault(run.id, set()).add(Path(run.source).resolve())
        return places

    def _identity_errors(self, found: _FoundRun[None]) -> Iterator[AccordError]:
        """Yields an error if the run takes the id of one that still exists, or may be one that is gone."""
        if found.replaces_documents and len(self._wanted[found.id]) == 1:
            others = self._project_runs.get(found.id, set()) - {Path(found.source).resolve()}
            if others:
                yield _duplicate_id(found.id, found.source, relpath(min(others)))
        gone = (
            each
            for each in found.possible_originals
            if each not in self._ids and each not in self._project_runs
        )
        if earlier := next(gone, None):
            cause = (
                f"its files are named as those of the sealed run {earlier}, but their words differ. "
                f"If it is that run, put `id: {earlier}` in its front matter; if not, give it {OWN_ID}"
            )
            yield AccordError(cause, found.source)

    def _find_duplicate_ids(self) -> None:
        for run_id, places in self._wanted.items():
            if len(places) > 1 and self._request.refuse_clashes:
                latest = self._reread(places[0])
                for run in map(self._reread, places[1:]):
                    if (later := later_copy(latest, run)) is None:
                        self.errors.append(_duplicate_id(run_id, run.source, latest.source))
                    latest = later or latest
