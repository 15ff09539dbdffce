"""Finds the runs that were asked for, and hands each to a function, on all cores."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError, InternalError
from accord_archive.model.run import Run
from accord_archive.parallel import Progress, no_progress, ordered_map
from accord_archive.settings import Project
from accord_archive.sources import Job, plan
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


@dataclass(frozen=True)
class _Passed:
    """A run that was read but not wanted."""

    id: str


def _work(
    use: Callable[[Run], T], selection: Selection, overrides: dict[Path, Any], job: Job
) -> list[tuple[str, T] | _Passed | Note | AccordError]:
    done: list[tuple[str, T] | _Passed | Note | AccordError] = []
    for found in job.read(selection.protocols):
        if not isinstance(found, Run):
            done.append(found)
            continue
        if overrides and (fixed := overrides.get(Path(found.source).resolve())):
            found.header = found.header.model_copy(update=fixed)
        try:
            wanted = selection.admits(found.id, found.protocol, found.date and found.date.date())
            done.append((found.id, use(found)) if wanted else _Passed(found.id))
        except AccordError as error:
            done.append(error)
        except Exception as error:
            done.append(InternalError.of(error, found.source))
    return done


class Reading(Generic[T]):
    """Iterate it once for `use(run)` of each run. What went wrong is in its attributes afterwards."""

    def __init__(self, request: Request, use: Callable[[Run], T]) -> None:
        self._request, self._use = request, use
        self.errors: list[AccordError] = []
        self.notes: list[str] = []
        self.skipped = 0

    def __iter__(self) -> Iterator[T]:
        request, project = self._request, self._request.project
        overrides = {
            project.path(p).resolve(): run.model_dump(exclude_none=True)
            for p, run in project.settings.runs.items()
        }
        work = partial(_work, self._use, request.selection, overrides)
        ids: list[str] = []
        with ExitStack() as cleanup:
            todo = plan(request.paths or project.sources, project.limits, cleanup)
            self.errors, self.notes, self.skipped = todo.errors, list(map(str, todo.notes)), todo.skipped
            for done in request.progress(
                ordered_map(work, todo.jobs, request.workers), len(todo.jobs), "Reading"
            ):
                for found in done:
                    if isinstance(found, AccordError):
                        self.errors.append(found)
                    elif isinstance(found, Note):
                        self.notes.append(str(found))
                    elif isinstance(found, _Passed):
                        ids.append(found.id)
                    else:
                        ids.append(found[0])
                        yield found[1]
        for wanted in request.selection.runs:
            if not any(matches(run_id, wanted) for run_id in ids):
                self.errors.append(AccordError(f'no run has the id "{wanted}"{suggestion(wanted, ids)}'))
