"""Finds the runs that were asked for, and hands each to a function, on all cores."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from accord_archive.model.base import LogLine, suggestion
from accord_archive.model.errors import AccordError, InternalError
from accord_archive.model.likeness import Likeness
from accord_archive.model.run import Run
from accord_archive.parallel import Progress, no_progress, ordered_map
from accord_archive.pipeline.charters import Charters
from accord_archive.pipeline.identity import OWN_ID, Sealed, Stamp, later_copy
from accord_archive.pipeline.keyrings import keyring_of
from accord_archive.protocols import protocol_of
from accord_archive.settings import Project
from accord_archive.signatures.signers import Keyring
from accord_archive.sources import DataJob, Job, plan
from accord_archive.sources.files import Note

T = TypeVar("T")


@dataclass(frozen=True)
class Selection:
    """Which runs are wanted. An id may be cut short."""

    runs: Sequence[str] = ()
    protocols: Sequence[str] = ()
    first_day: date | None = None
    last_day: date | None = None

    def __bool__(self) -> bool:
        return bool(self.runs or self.protocols or self.first_day or self.last_day)

    def unknown(self, ids: Collection[str]) -> Iterator[AccordError]:
        """A mistyped id must not pass for a run that has nothing wrong."""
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
    """A generated id may be cut short, like a commit's, to four digits or more."""
    digits = run_id.rpartition("-")[2]
    generated = len(digits) == 12 and not digits.strip("0123456789abcdef")
    return run_id == wanted or (generated and run_id.startswith(wanted) and len(run_id) - len(wanted) <= 8)


@dataclass(frozen=True)
class Request:
    """What to read, and how."""

    project: Project
    paths: Sequence[Path] = ()
    selection: Selection = field(default_factory=Selection)
    workers: int = 1
    progress: Progress = no_progress
    reading: Path | None = None
    """To use for the one path, in place of any that lies with it."""
    archive: Path | None = None
    """Whose runs keep their ids. By default, the project's."""
    refuse_clashes: bool = True
    """Whether it is an error for a run to have the id of another, sealed or not."""
    logs: Sequence[Sequence[LogLine]] = ()
    """Runs that are given as data, beside any paths."""
    charters: Charters | None = None
    """By default, the project's."""
    keyring: Keyring | None = None
    """By default, the project's."""
    continues_archive: bool = False
    """Whether a sealed run's events keep the ids that they were sealed with."""

    @property
    def sources(self) -> Sequence[Path]:
        return self.paths if self.paths or self.logs else self.project.sources

    @property
    def applied_charters(self) -> Charters:
        return self.charters or Charters.of(self.project)


@dataclass(frozen=True)
class _Found(Generic[T]):
    stamp: Stamp
    used: tuple[T] | None
    """None for a run that was read but not wanted."""


@dataclass(frozen=True)
class _Place:
    """Where to find a run again."""

    job: Job
    number: int


@dataclass(frozen=True)
class _Worker(Generic[T]):
    use: Callable[[Run], T]
    selection: Selection
    overrides: dict[Path, Any]
    sealed: Sealed
    continues_archive: bool
    charters: Charters
    keyring: Keyring

    def read(self, job: Job) -> Iterator[Run | Note | AccordError]:
        for found in job.read(self.selection.protocols):
            if (
                isinstance(found, Run)
                and self.overrides
                and (fixed := self.overrides.get(Path(found.source).resolve()))
            ):
                if found.signed_steps and fixed.get("id", found.id) != found.id:
                    cause = f"its steps are signed under the id {found.id}, which no setting can change"
                    yield AccordError(cause, found.source)
                    continue
                found.header = found.header.model_copy(update=fixed)
                found.id_is_derived &= "id" not in fixed
            yield found

    def take(self, run: Run) -> _Found[T] | AccordError:
        try:
            protocol_of(run).read_labels(run)
            self.charters.impose(run)
            self.keyring.impose(run)
            wanted = self.selection.admits(run.id, run.protocol, run.date and run.date.date())
            run = self.sealed.continued(run) if wanted and self.continues_archive else run
            return _Found(Stamp.of(run, archived=self.sealed.exists), (self.use(run),) if wanted else None)
        except AccordError as error:
            return error
        except Exception as error:
            return InternalError.of(error, run.source)

    def __call__(self, job: Job) -> list[_Found[T] | Note | AccordError]:
        return [self.take(found) if isinstance(found, Run) else found for found in self.read(job)]


def _twin(run_id: str, source: str, other: str) -> AccordError:
    return AccordError(
        f"it has the same id, {run_id}, as the different run in {other}; give one of them {OWN_ID}", source
    )


class RunFinder(Generic[T]):
    """Iterate it once for `use(run)` of each run. What went wrong is in its attributes afterwards.

    A run that is sealed keeps the id that it was sealed under, and two runs with one id are an error.
    """

    def __init__(self, request: Request, use: Callable[[Run], T], elsewhere: Collection[str] = ()) -> None:
        """`elsewhere` are the ids of runs that were given too, and are read by another."""
        project = request.project
        overrides = {
            project.path(p).resolve(): run.model_dump(exclude_none=True)
            for p, run in project.settings.runs.items()
        }
        self._request, self._elsewhere = request, elsewhere
        self.sealed = Sealed(
            request.archive or project.path(project.settings.archive), project.settings.edits
        )
        self._worker = _Worker(
            use,
            request.selection,
            overrides,
            self.sealed,
            request.continues_archive,
            request.applied_charters,
            request.keyring or keyring_of(project),
        )
        self._ids: set[str] = set()
        self._wanted: dict[str, list[_Place]] = {}
        self._last_read: tuple[Job, list[Run | Note | AccordError]] | None = None
        self.errors: list[AccordError] = []
        self.notes: list[str] = []
        self.skipped: list[str] = []

    def __iter__(self) -> Iterator[T]:
        request = self._request
        with ExitStack() as cleanup:
            todo = plan(request.sources, request.project.limits, cleanup, request.reading, request.workers)
            todo.jobs += [
                DataJob(f"<run {n}>", log, request.project.limits) for n, log in enumerate(request.logs, 1)
            ]
            self.errors, self.notes, self.skipped = todo.errors, list(map(str, todo.notes)), todo.skipped
            # One that resembles a sealed run waits, since another in this batch may prove to be that run.
            waiting: list[tuple[_Place, Stamp, list[str]]] = []
            for place, found in self._all_runs(todo.jobs):
                stamp = found.stamp
                lines = stamp.likeness.lines if stamp.likeness and stamp.id not in self.sealed else None
                if lines and (alike := self.sealed.having(stamp.protocol, lines)):
                    waiting.append((place, stamp, alike))
                else:
                    yield from self._accept(place, found)
            taken = set(self._ids)
            for place, stamp, alike in waiting:
                yield from self._settle(
                    place, stamp, [i for i in alike if i not in taken and not self._original(i, stamp)]
                )
            self._find_twins()
        self.errors += request.selection.unknown(self._ids.union(self._elsewhere))

    def knows(self, run_id: str) -> bool:
        """Whether a run with that id was read, is sealed, or is among the project's documents."""
        return (
            run_id in self._ids or run_id in self.sealed or any(e.id == run_id for e in self._not_asked_for)
        )

    def _all_runs(self, jobs: Sequence[Job]) -> Iterator[tuple[_Place, _Found[T]]]:
        work = ordered_map(self._worker, jobs, self._request.workers)
        for done, job in zip(self._request.progress(work, len(jobs), "Reading"), jobs, strict=True):
            for number, found in enumerate(done):
                if isinstance(found, AccordError):
                    self.errors.append(found)
                elif isinstance(found, Note):
                    self.notes.append(str(found))
                else:
                    yield _Place(job, number), found

    def _again(self, place: _Place) -> Run:
        """Few runs need a second look, so none is kept for it."""
        if self._last_read is None or self._last_read[0] is not place.job:
            self._last_read = place.job, list(self._worker.read(place.job))
        for run in self._last_read[1][place.number : place.number + 1]:
            if isinstance(run, Run):
                return run
        raise AccordError("it changed while it was being read; try again", place.job.name)

    @cached_property
    def _not_asked_for(self) -> list[Stamp]:
        """The project's runs from documents, where other paths were given."""
        project = self._request.project
        if not (self._request.paths and project.settings.sources):
            return []
        with ExitStack() as cleanup:
            jobs = plan(
                [path for path in project.sources if path.exists()], project.limits, cleanup, None
            ).jobs
            runs = (run for job in jobs for run in self._worker.read(job) if isinstance(run, Run))
            return [Stamp.of(run, archived=True) for run in runs if run.from_documents]

    def _original(self, run_id: str, stamp: Stamp) -> str | None:
        """Where the sealed run still lies untouched. Then `stamp` is no edit of it, however alike."""
        if not (stamp.likeness and stamp.likeness.id_is_derived) or self.sealed.is_unchanged(
            run_id, stamp.likeness
        ):
            return None
        return next(
            (each.source for each in self._not_asked_for if self.sealed.is_unchanged(run_id, each.likeness)),
            None,
        )

    def _accept(self, place: _Place, found: _Found[T], *, settled: bool = False) -> Iterator[T]:
        stamp = found.stamp
        self._ids.add(stamp.id)
        if found.used is None:
            return
        doubtful = (
            self._request.refuse_clashes
            and not settled
            and stamp.id in self.sealed
            and (stamp.likeness or not self.sealed.looks_familiar(stamp))
        )
        if doubtful and (
            clash := self.sealed.clash(stamp, stamp.likeness or Likeness.of(self._again(place)))
        ):
            self.errors.append(clash)
        elif doubtful and (original := self._original(stamp.id, stamp)):
            self.errors.append(_twin(stamp.id, stamp.source, original))
        else:
            self._wanted.setdefault(stamp.id, []).append(place)
        yield from found.used

    def _settle(self, place: _Place, stamp: Stamp, candidates: list[str]) -> Iterator[T]:
        run, unclear = self._again(place), None
        try:
            run.header = run.header.model_copy(update={"id": self.sealed.id_for(stamp, candidates)})
        except AccordError as error:
            unclear = error
        found = self._worker.take(run)
        if isinstance(found, AccordError):
            self.errors.append(found)
            return
        self.errors += [unclear] if unclear and found.used else []
        if run.id != stamp.id and not run.id_is_derived and found.used:
            self.notes.append(
                f"{run.source}: it was sealed as {run.id}, and keeps that id in place of {stamp.id}"
            )
        yield from self._accept(place, found, settled=True)

    def _find_twins(self) -> None:
        for run_id, places in self._wanted.items():
            if len(places) > 1 and self._request.refuse_clashes:
                latest = self._again(places[0])
                for run in map(self._again, places[1:]):
                    if (later := later_copy(latest, run)) is None:
                        self.errors.append(_twin(run_id, run.source, latest.source))
                    latest = later or latest
