"""Holds a change to the commit that it builds on, so that a pull request cannot mark its own work."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from accord_archive import runlog
from accord_archive.model.compare import first_difference, only_grew, same_run
from accord_archive.model.events.common import Dissent
from accord_archive.model.header import Header
from accord_archive.model.likeness import same_documents
from accord_archive.model.run import Location, Run
from accord_archive.pipeline.charters import Charters
from accord_archive.pipeline.checking import check, waiver_problem
from accord_archive.pipeline.git import Commit
from accord_archive.pipeline.reading import Request, RunFinder, Selection
from accord_archive.protocols import audit
from accord_archive.reports.audit import Checked, Problem
from accord_archive.settings import FILE_NAME, Project, Settings, default_project, load_project, project_in
from accord_archive.sources.readings import reading_of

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
    "charters",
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

    @property
    def charters(self) -> Charters:
        """Its own, for the files as they lie now."""
        charters = Charters.of(self.project)
        return (
            replace(charters, home=self.commit.root / self.original(str(charters.home)))
            if self.project.file
            else charters
        )

    def charters_with(self, runs: Mapping[str, Run]) -> Charters:
        earlier: dict[str | Path, Header] = {run.id: run.header for run in runs.values()}
        earlier |= {self.commit.root / self.original(run.source): run.header for run in runs.values()}
        return replace(self.charters, earlier=earlier)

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


def _whole(run: Run) -> Run:
    return run


def _lost_by_reading(before: Run, now: Run) -> list[str]:
    """The breaches and objections that a run no longer has."""
    graded = {result.rule: result.gravest for result in audit(now).breaches}
    lost = [
        f"a breach of {r.rule}"
        for r in audit(before).breaches
        if graded.get(r.rule) not in ("error", r.gravest)
    ]
    fewer = Counter(dissent.actor for dissent in before.of(Dissent)) - Counter(
        d.actor for d in now.of(Dissent)
    )
    if len(now.of(Dissent)) < len(before.of(Dissent)) or before.header.has_given_reading:
        lost += [f"an objection by {actor or 'a seat'}" for actor in fewer]
    return lost


def _change(before: Run, now: Run) -> tuple[str, Location, bool] | None:
    """What became of a concluded run, where, and whether that is an edit."""
    old, new = runlog.to_records(before), runlog.to_records(now)
    was_given, is_given = before.header.has_given_reading, now.header.has_given_reading
    is_read = before.header.reading or now.header.reading
    if is_read and same_documents(before, now, or_more=True):
        if lost := _lost_by_reading(before, now):
            what = "its reading" if was_given or is_given else "what is read in it"
            return f"{what} changed, which removes {', '.join(lost)}", Location(now.source), True
        if same_run(old, new) or not (was_given or is_given):
            return None
        what = "was removed" if not is_given else "changed" if was_given else "is new"
        return f"its reading {what}", Location(now.source), False
    if only_grew(old, new):
        return None
    return "its source was edited", now.locate(min(first_difference(old, new), len(new))), True


def _runs_at(base: Base, request: Request) -> dict[str, Run]:
    paths = list(request.paths or (base.project.sources if base.project.file else request.project.sources))
    base.fetch([reading_of(path) for path in paths if not path.is_dir()])
    if not (earlier := base.fetch(paths)):
        return {}
    then = replace(request, project=base.project, paths=earlier, reading=None, charters=None)
    return {run.id: run for run in RunFinder(then, _whole)}


def _edits(
    everything: Request, base: Base, earlier: Mapping[str, Run], settings: Settings
) -> Iterator[Problem]:
    before = {run.id: run for run in earlier.values() if audit(run).outcome.claimed != "in-progress"}
    reasons = {edit.run: edit.reason for edit in settings.edits if edit not in base.project.settings.edits}
    changes: dict[str, tuple[str, Location, bool]] = {}
    gone, charters = dict(before), base.charters_with(earlier)
    for run in RunFinder(everything, _whole) if earlier else ():
        gone.pop(run.id, None)
        if charters.changed_from(run):
            said = f"{run.id}'s charter changed since {base.commit.ref}; the earlier one applies here"
            yield Problem("policy/edited-source", "note", said, run.locate(1), False, run.id)
        if (
            run.id in before
            and (change := _change(before[run.id], run))
            and (change[2] or run.id not in changes)
        ):
            changes[run.id] = change
    for run in gone.values():
        changes[run.id] = (
            "its source was deleted, or no longer has its id",
            Location(base.original(run.source)),
            True,
        )
    for run_id, (what, location, is_edit) in changes.items():
        said = f"{run_id} had concluded at {base.commit.ref}, and {what}"
        if is_edit and run_id not in reasons:
            advice = "restore it, or give the reason under [[edits]] in the settings"
            yield Problem("policy/edited-source", "error", f"{said}; {advice}", location, True, run_id)
        else:
            reason = f": {reasons[run_id]}" if is_edit else ""
            yield Problem("policy/edited-source", "note", said + reason, location, False, run_id)


def check_since(request: Request, ref: str, flags: Mapping[str, Any]) -> Checked:
    proposed = request.project.settings
    with base_of(request.project, ref) as base:
        # First settings are taken at their word, but for charters, which could loosen a run's own.
        agreed = base.project.settings if base.project.file else proposed.model_copy(update={"charters": {}})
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
        archive = project.path(project.settings.archive)
        everything = replace(
            request, project=project, selection=Selection(), archive=archive, charters=base.charters
        )
        earlier = _runs_at(base, everything)
        charters = base.charters_with(earlier)
        checked = check(replace(request, project=project, charters=charters))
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
        checked.remarks += _edits(everything, base, earlier, proposed)
    return checked
