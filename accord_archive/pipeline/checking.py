"""Reads runs and checks them under a project's policy."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.model.policy import Waiver
from accord_archive.model.run import Location, Run
from accord_archive.model.texts import texts
from accord_archive.overview.links import Target
from accord_archive.pipeline.authoring.questions import questions_about, votes_of
from accord_archive.pipeline.finding.archives import is_sealed, latest_records
from accord_archive.pipeline.finding.charters import Charters
from accord_archive.pipeline.finding.own_archive import privacy_of
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.privacy import Privacy
from accord_archive.protocols import FAMILIES, audit_with_remarks, catalogue, find_rule, story_of
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked, Problem, unconfirmed_problem
from accord_archive.rules.policy import Policy, invariants_named
from accord_archive.rules.results import Report
from accord_archive.settings import FILE_NAME, ProjectSettings
from accord_archive.sources.files import Skipped
from accord_archive.sources.records import is_readme
from accord_archive.system.parallel import ordered_map

if TYPE_CHECKING:
    from accord_archive.archive.record import Opened


def policy_of(project: ProjectSettings) -> Policy:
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
        allow_unconfirmed=settings.allow_unconfirmed,
        waivers={(waiver.run, waiver.rule): waiver for waiver in settings.waivers},
    )


def _with_story(found: Audit, run: Run, report: Report, waived: Container[str]) -> Audit:
    from accord_archive.overview.decision import Teller

    story, teller = story_of(run), Teller()
    wording = [teller.words(part.text) for item in story.items for part in item.answer]
    return replace(found, overview=teller.overview(run, report, story, waived), wording=wording)


class _Overviews:
    """Tells, for each run in turn, whether its overview is wanted: for none, the first or all."""

    def __init__(self, wanted: str) -> None:
        self._wanted = wanted

    def __call__(self) -> bool:
        is_wanted = self._wanted != "none"
        self._wanted = "none" if self._wanted == "first" else self._wanted
        return is_wanted


def audited(policy: Policy, charters: Charters, privacy: Privacy, overviews: _Overviews, run: Run) -> Audit:
    with_overview = overviews()
    (report, remarks), screen = audit_with_remarks(run), privacy.screen(run)
    if run.draft and any(screen.is_kept_out(slot) for slot in texts(run) if isinstance(slot.value, str)):
        run.draft = None  # the draft's members and options could quote a private text
    run.questions += questions_about(run.draft) if run.draft else ()
    found = Audit.of(run, report, remarks, policy, screen, charters.escaped_by(run))
    waived = {
        result.rule for result in report.results if with_overview and policy.waiver(run.id, result.rule)
    }
    if run.draft:
        ballots = votes_of(run.draft)
        shown = [
            (at, [(screen.printable(m), screen.printable(v)) for m, v in votes]) for at, votes in ballots
        ]
        found = replace(found, drafted=shown)
    return _with_story(found, screen.run(), report, waived) if with_overview else found


def _sealed_audit(policy: Policy, overviews: _Overviews, source: str, record: "Opened") -> Audit:
    from accord_archive.archive.revised import merge_reports

    today, remarks = audit_with_remarks(run := record.run)
    report = merge_reports(record.report, today)
    found = Audit.of(run, report, remarks, policy, Privacy().screen(run))
    found = replace(found, source=source, from_run_log=True)
    return _with_story(found, run, report, record.history.waived_on(policy.today)) if overviews() else found


def _sealed_audits(request: ReadRequest, policy: Policy, path: Path) -> list[Audit]:
    work = partial(_sealed_audit, policy, _Overviews(request.overviews), str(path))
    with latest_records(path, request.project.limits, request.workers) as records:
        return list(ordered_map(work, records, request.workers))


def place_in_settings(project: ProjectSettings, word: str, beside: str = "") -> Location:
    """Returns the first line of the settings that has `word`, with `beside` on it or next to it."""
    lines = project.file.read_text("utf-8", "replace").splitlines() if project.file else []
    near = (
        n for n, line in enumerate(lines) if word in line and beside in "".join(lines[max(n - 1, 0) : n + 2])
    )
    line = next((number + 1 for number in near), None)
    return Location(str(project.path(project.file.name)) if project.file else FILE_NAME, line)


def waiver_problem(project: ProjectSettings, waiver: Waiver, message: str, *, fails: bool = False) -> Problem:
    location = place_in_settings(project, waiver.rule, waiver.run)
    text = f"the waiver of {waiver.rule} for {waiver.run} {message}"
    return Problem("policy/waiver", "error" if fails else "warning", text, location, fails, waiver.run)


def _stale_waivers(request: ReadRequest, checked: Checked) -> Iterator[Problem]:
    used = {(problem.run, problem.rule) for problem in checked.problems if problem.waiver}
    seen = {each.id for each in checked.audits}
    everything = not (request.paths or request.logs or request.selection or checked.errors)
    for key, waiver in checked.policy.waivers.items():
        if waiver.expired(checked.policy.today):
            yield waiver_problem(request.project, waiver, f"expired on {waiver.until}")
        elif key not in used and (everything or waiver.run in seen):
            yield waiver_problem(request.project, waiver, "is unused; remove it")


def _link_fault(target: Target, is_known: bool, other: Audit | None) -> str | None:
    if not is_known:
        return "no run with that id was read or is sealed"
    items = [each.item for each in other.report.outcome.items] if other else []
    if other and target.item and target.item not in items:
        return f"that run has no item {target.item}" + (
            f"; its items are {', '.join(items)}" if items else ""
        )
    return (
        f"{target.actor} took no part in that run"
        if other and target.actor not in (None, *other.actors)
        else None
    )


def _dangling_links(audits: Sequence[Audit], knows: Callable[[str], bool]) -> Iterator[Problem]:
    by_id = {each.id: each for each in audits}

    def is_known(run: str) -> bool:
        return run in by_id or knows(run)

    for each in audits:
        for verb, written in each.links:
            target = Target.of(written, is_known)
            if fault := _link_fault(target, is_known(target.run), by_id.get(target.run)):
                close = "" if is_known(target.run) else suggestion(target.run, by_id.keys() - {each.id})
                message = f"it {verb} {written}, but {fault}{close}"
                yield Problem("policy/link", "warning", message, each.places[1], False, each.id)


def _unchecked_sources(
    project: ProjectSettings, policy: Policy, skipped: Sequence[Skipped]
) -> Iterator[Problem]:
    """Yields a problem for each skipped Markdown source, so that unrecognised minutes cannot pass unseen."""
    message = (
        "This Markdown file is among the sources, but was not checked. Declare its protocol, "
        "give it a reading, or list it under `exclude` in the settings."
    )
    for each in skipped:
        if each.is_markdown and not is_readme(Path(each.name)) and project.is_source(Path(each.name)):
            yield unconfirmed_problem(policy, "policy/unchecked-source", message, Location(each.name))


def check(request: ReadRequest) -> Checked:
    policy, sealed = policy_of(request.project), [path for path in request.paths if is_sealed(path)]
    rest = replace(request, paths=[path for path in request.paths if path not in sealed], with_drafts=True)
    privacy = privacy_of(request.project, request.archive)
    in_archives, errors = list[Audit](), list[AccordError]()
    for path in sealed:
        try:
            in_archives += _sealed_audits(request, policy, path)
        except AccordError as error:
            errors.append(error)
    sealed_ids = {each.id for each in in_archives}
    use = partial(audited, policy, request.applied_charters, privacy, _Overviews(request.overviews))
    finder, is_read = RunFinder(rest, use, sealed_ids), rest.paths or rest.logs or not sealed
    checked = Checked(policy, list(finder) if is_read else [])
    checked.errors = [*(finder.errors if is_read else request.selection.unknown(sealed_ids)), *errors]
    checked.notes, checked.skipped = finder.notes, sorted(each.name for each in finder.skipped)
    checked.audits += (
        each
        for each in in_archives
        if request.selection.admits(each.id, each.protocol, each.date and each.date.date())
    )
    if sealed and (request.project.settings.signers or request.project.settings.require_signatures):
        checked.notes.append(
            "sealed runs keep the keys that were sealed with them; verify --signers uses yours"
        )
    checked.remarks += _unchecked_sources(request.project, policy, finder.skipped)
    if policy.waivers:
        checked.remarks += list(_stale_waivers(request, checked))
    checked.remarks += list(
        _dangling_links(checked.audits, lambda run: run in sealed_ids or finder.knows(run))
    )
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
