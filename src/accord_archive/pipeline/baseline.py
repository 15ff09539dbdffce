"""Holds a change to the commit that it builds on, so that a pull request cannot mark its own work."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from accord_archive.model import runlog
from accord_archive.model.compare import first_difference, only_grew
from accord_archive.model.run import Location, Run
from accord_archive.pipeline.checking import check, waiver_problem
from accord_archive.pipeline.git import Commit
from accord_archive.pipeline.reading import Reading, Request, Selection
from accord_archive.reports.audit import Checked, Problem
from accord_archive.rules import audit
from accord_archive.settings import FILE_NAME, Project, Settings, default_project, load_project, project_in

_POLICY = (
    "fail_on",
    "select",
    "ignore",
    "severity",
    "require",
    "require_outcome",
    "new_waivers",
    "limits",
    "trust",
)


@dataclass(frozen=True)
class Base:
    """A commit, and the project as it had it. Its files are copied to `copy` as they are asked for."""

    commit: Commit
    copy: Path
    project: Project

    def fetch(self, paths: Sequence[Path]) -> list[Path]:
        """The copies of those of `paths` that the commit had. They may be here or in the copy."""
        inside = (
            PurePosixPath(p.resolve().relative_to(self.copy).as_posix())
            if p.resolve().is_relative_to(self.copy)
            else self.commit.relative(p)
            for p in paths
        )
        roots = list(dict.fromkeys(path for path in inside if path is not None))
        self.commit.extract(self.copy, lambda name: any(name.is_relative_to(root) for root in roots))
        return [self.copy / root for root in roots if (self.copy / root).exists()]

    def original(self, path: str) -> str:
        return str(Path(path).resolve().relative_to(self.copy))


@contextmanager
def base_of(project: Project, ref: str) -> Iterator[Base]:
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


def _concluded(run: Run) -> tuple[str, str, list[runlog.Record]] | None:
    return (
        (run.id, run.source, runlog.to_records(run)) if audit(run).outcome.claimed != "in-progress" else None
    )


def _whole(run: Run) -> Run:
    return run


def _edits(request: Request, base: Base, settings: Settings) -> Iterator[Problem]:
    paths = list(request.paths or (base.project.sources if base.project.file else request.project.sources))
    if not (earlier := base.fetch(paths)):
        return
    everything = replace(request, selection=Selection())
    before = {
        found[0]: found[1:]
        for found in Reading(replace(everything, project=base.project, paths=earlier), _concluded)
        if found
    }
    reasons = {edit.run: edit.reason for edit in settings.edits if edit not in base.project.settings.edits}
    changes: dict[str, tuple[str, Location]] = {
        run_id: ("was deleted, or no longer has its id", Location(base.original(source)))
        for run_id, (source, _) in before.items()
    }
    edited = set()
    for run in Reading(everything, _whole) if before else ():
        if run.id in before and not only_grew(before[run.id][1], now := runlog.to_records(run)):
            edited.add(run.id)
            changes[run.id] = (
                "was edited",
                run.locate(min(first_difference(before[run.id][1], now), len(now))),
            )
        elif run.id not in edited:
            changes.pop(run.id, None)
    for run_id, (what, location) in changes.items():
        said = f"{run_id} had concluded at {base.commit.ref}, and its source {what}"
        if run_id in reasons:
            yield Problem(
                "policy/edited-source", "note", f"{said}: {reasons[run_id]}", location, False, run_id
            )
        else:
            yield Problem(
                "policy/edited-source",
                "error",
                f"{said}; restore it, or give the reason under [[edits]] in the settings",
                location,
                True,
                run_id,
            )


def check_since(request: Request, ref: str, flags: Mapping[str, Any]) -> Checked:
    proposed = request.project.settings
    with base_of(request.project, ref) as base:
        agreed = base.project.settings if base.project.file else proposed
        new = [waiver for waiver in proposed.waivers if waiver not in base.project.settings.waivers]
        refused = new if agreed.new_waivers == "refuse" else []
        policy = {name: getattr(agreed, name) for name in _POLICY} | {
            "waivers": [w for w in proposed.waivers if w not in refused]
        }
        # Dropping a source from the settings must not hide what is added to it.
        policy["sources"] = (
            [
                *proposed.sources,
                *(
                    s
                    for s in agreed.sources
                    if s not in proposed.sources and request.project.path(s).exists()
                ),
            ]
            if proposed.sources
            else []
        )
        project = Project(proposed.model_copy(update=policy), request.project.file).changed(**flags)
        checked = check(replace(request, project=project))
        for waiver in new:
            message = f"is new since {ref}" + (
                "; the settings there refuse new waivers" if refused else f": {waiver.reason}"
            )
            checked.remarks.append(waiver_problem(request.project, waiver, message, fails=bool(refused)))
        if changed := [
            name.replace("_", "-") for name in _POLICY if getattr(agreed, name) != getattr(proposed, name)
        ]:
            checked.notes.append(
                f"{', '.join(changed)}: changed since {ref}, so the earlier setting applies to this check"
            )
        checked.remarks += _edits(replace(request, project=project), base, proposed)
    return checked
