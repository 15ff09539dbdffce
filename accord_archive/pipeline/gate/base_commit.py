"""The commit that a change builds on, with its settings and its runs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from accord_archive.model.header import Header
from accord_archive.model.run import Run
from accord_archive.pipeline.finding.charters import Charters
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.pipeline.gate.git import Commit
from accord_archive.settings import FILE_NAME, ProjectSettings, default_project, load_project, project_in
from accord_archive.sources.records import reading_of


@dataclass(frozen=True)
class Base:
    """A base commit and its project settings. Its files are extracted to `copy` on demand."""

    commit: Commit
    copy: Path
    project: ProjectSettings

    def fetch(self, paths: Sequence[Path]) -> list[Path]:
        """Extracts those of `paths` that the commit has, and returns their copies.

        Each path may be in the working tree or in `copy`.
        """
        inside = (
            PurePosixPath(p.resolve().relative_to(self.copy).as_posix())
            if p.resolve().is_relative_to(self.copy)
            else self.commit.relative(p)
            for p in paths
        )
        roots = list(dict.fromkeys(path for path in inside if path is not None))
        self.commit.extract(self.copy, lambda name: any(name.is_relative_to(root) for root in roots))
        return [self.copy / root for root in roots if (self.copy / root).exists()]

    @property
    def charters(self) -> Charters:
        """The commit's charters, with their patterns applied to the working tree."""
        charters = Charters.of(self.project)
        return (
            replace(charters, home=self.commit.root / self.original(str(charters.home)))
            if self.project.file
            else charters
        )

    def charters_with(self, runs: Mapping[str, Run]) -> Charters:
        earlier: dict[str | Path, Header] = {run.id: run.header for run in runs.values()}
        earlier |= {self.commit.root / self.original(run.source): run.header for run in runs.values()}
        return replace(self.charters, earlier=earlier, is_gate=True)

    def original(self, path: str) -> str:
        """Returns the path in the repository of a file in `copy`."""
        return str(Path(path).resolve().relative_to(self.copy))


@contextmanager
def base_of(project: ProjectSettings, ref: str) -> Iterator[Base]:
    commit = Commit.named(ref)
    with TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        own = commit.relative(project.file) if project.file else None
        commit.extract(copy, lambda name: name.name in (FILE_NAME, "pyproject.toml") or name == own)
        if own and own.name not in (FILE_NAME, "pyproject.toml") and (copy / own).exists():
            earlier = load_project(copy / own)
        else:
            here = copy / (commit.relative(Path.cwd()) or "")
            folders = [copy / own.parent] if own else []
            folders += [each for each in (here, *here.parents) if each.is_relative_to(copy)]
            earlier = next(filter(None, map(project_in, folders)), default_project())
        yield Base(commit, copy, earlier)


def whole(run: Run) -> Run:
    """Returns the run itself, for a `RunFinder` that should yield whole runs."""
    return run


def runs_at(base: Base, request: ReadRequest) -> dict[str, Run]:
    """Returns the runs that the base commit has at the request's paths, by id."""
    paths = list(request.paths or (base.project.sources if base.project.file else request.project.sources))
    base.fetch([reading_of(path) for path in paths if not path.is_dir()])
    if not (earlier := base.fetch(paths)):
        return {}
    home = base.copy / (base.commit.relative(request.project.home) or "")
    then = replace(request, project=base.project, paths=earlier, reading=None, charters=None, home=home)
    return {run.id: run for run in RunFinder(then, whole)}
