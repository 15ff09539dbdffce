"""Reads runs and checks them under a project's policy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import partial

from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.model.policy import Waiver
from accord_archive.model.run import Location, Run
from accord_archive.pipeline.charters import Charters
from accord_archive.pipeline.reading import Request, RunFinder
from accord_archive.pipeline.withholding import Withholding, publishable
from accord_archive.protocols import FAMILIES, audit, catalogue, find_rule
from accord_archive.reports.audit import Audit, Checked, Problem
from accord_archive.rules.policy import Policy, invariants_named
from accord_archive.settings import FILE_NAME, Project


def policy_of(project: Project) -> Policy:
    settings, place = project.settings, str(project.file) if project.file else None
    check_rule_names([*settings.select, *settings.ignore], place, families=True)
    check_rule_names(
        [*settings.severity, *(w.rule for w in settings.waivers if w.rule != "policy/outcome")], place
    )
    return Policy(
        today=datetime.now(UTC).date(),
        fail_on=settings.fail_on,
        select=settings.select,
        ignore=settings.ignore,
        severity=settings.severity,
        require=invariants_named(settings.require, place),
        require_outcome=settings.require_outcome,
        waivers={(waiver.run, waiver.rule): waiver for waiver in settings.waivers},
    )


def audited(policy: Policy, charters: Charters, withholding: Withholding | None, run: Run) -> Audit:
    report, escapes = policy.apply(audit(run)), charters.escaped_by(run)
    return Audit.of(run, report, escapes, withholding.judge(run) if withholding else publishable)


def place_in_settings(project: Project, word: str, beside: str = "") -> Location:
    """The first line with `word`, on or next to one with `beside`."""
    lines = project.file.read_text("utf-8", "replace").splitlines() if project.file else []
    near = (
        n for n, line in enumerate(lines) if word in line and beside in "".join(lines[max(n - 1, 0) : n + 2])
    )
    line = next((number + 1 for number in near), None)
    return Location(str(project.path(project.file.name)) if project.file else FILE_NAME, line)


def waiver_problem(project: Project, waiver: Waiver, message: str, *, fails: bool = False) -> Problem:
    location = place_in_settings(project, waiver.rule, waiver.run)
    text = f"the waiver of {waiver.rule} for {waiver.run} {message}"
    return Problem("policy/waiver", "error" if fails else "warning", text, location, fails, waiver.run)


def _stale_waivers(request: Request, checked: Checked) -> Iterator[Problem]:
    used = {(problem.run, problem.rule) for problem in checked.problems if problem.waiver}
    seen = {each.id for each in checked.audits}
    everything = not (request.paths or request.logs or request.selection or checked.errors)
    for key, waiver in checked.policy.waivers.items():
        if waiver.expired(checked.policy.today):
            yield waiver_problem(request.project, waiver, f"expired on {waiver.until}")
        elif key not in used and (everything or waiver.run in seen):
            yield waiver_problem(request.project, waiver, "is unused; remove it")


def _dangling_links(audits: Sequence[Audit], is_known: Callable[[str], bool]) -> Iterator[Problem]:
    for each in audits:
        for verb, target in (link for link in each.links.items() if not is_known(link[1])):
            close = suggestion(target, [other.id for other in audits if other is not each])
            message = f"it {verb} {target}, but no run with that id was read or is sealed{close}"
            yield Problem("policy/link", "warning", message, each.places[1], False, each.id)


def check(request: Request) -> Checked:
    policy = policy_of(request.project)
    withholding = Withholding.of_project(request.project, request.archive)
    reading = RunFinder(request, partial(audited, policy, request.applied_charters, withholding))
    checked = Checked(policy, list(reading), reading.errors, reading.notes, reading.skipped)
    if policy.waivers:
        checked.remarks += list(_stale_waivers(request, checked))
    checked.remarks += list(_dangling_links(checked.audits, reading.knows))
    return checked


def check_rule_names(names: Iterable[str], place: str | None, *, families: bool = False) -> None:
    for name in names:
        if not (families and name in FAMILIES) and find_rule(name) is None:
            short = {rule_id.partition("/")[2]: rule_id for rule_id in catalogue()}
            known = [*catalogue(), *(FAMILIES if families else ())]
            meant = next((short[close] for close in get_close_matches(name[:200], short, n=1)), name)
            raise AccordError(
                f'unknown rule "{name}"{suggestion(name if "/" in name else meant, known)}', place
            )
