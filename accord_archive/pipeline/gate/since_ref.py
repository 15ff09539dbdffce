"""Checks a change under the rules of its base commit, so that a pull request cannot loosen its own check.

Invariants:

- The settings in `_POLICY`, and a list of signers in the repository, come from the base commit. Only the
  command line overrides them. If the base has no settings, the change's apply, without its charters.
- A source that is dropped from the list in the settings is still checked.
- A new waiver is reported. If the base refuses new waivers, it is not applied and the check fails.
- Turning on `publish-drafts` fails, unless the base has neither settings nor runs.
- Calling facts "inferred" in a run log cannot soften a new breach.
- A run that had concluded may not be edited or deleted without a reason (`edits`).
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from accord_archive import runlog
from accord_archive.model.run import Run
from accord_archive.pipeline.checking import check, place_in_settings, waiver_problem
from accord_archive.pipeline.finding.keyrings import keyring_of, signers_in
from accord_archive.pipeline.finding.runs import ReadRequest, RunFilter, RunFinder
from accord_archive.pipeline.gate.base_commit import Base, base_of, runs_at, whole
from accord_archive.pipeline.gate.edits import edits
from accord_archive.protocols import audit
from accord_archive.reports.checked import Checked, Problem
from accord_archive.rules.policy import Policy
from accord_archive.settings import ProjectSettings
from accord_archive.signatures.signers import Keyring

# Taken from the base commit. A change to any other setting is harmless, or has a rule of its own below.
_POLICY = (
    "fail_on",
    "select",
    "ignore",
    "severity",
    "require",
    "require_outcome",
    "allow_unconfirmed",
    "new_waivers",
    "limits",
    "trust",
    "charters",
    "mappings",
    "exclude",
    "require_signatures",
)


def _as_declared(run: Run) -> Run:
    """Returns the run with each "inferred" fact marked as "declared"."""
    records = runlog.to_records(run)
    return runlog.from_records(
        [each | {"basis": "declared"} if each.get("basis") == "inferred" else each for each in records],
        run.source,
    )


def _failures(run: Run, policy: Policy) -> dict[tuple[str, str], int]:
    """Returns the line of each unwaived finding that fails the policy, by its rule and message."""
    return {
        (result.rule, finding.message): finding.line
        for result in policy.apply(audit(run)).results
        for finding in result.findings
        if policy.fails(finding.severity) and not policy.waiver(run.id, result.rule)
    }


def _softened(request: ReadRequest, checked: Checked, earlier: Mapping[str, Run]) -> Iterator[Problem]:
    """Yields a problem for each new breach that passes only because its log says "inferred"."""
    doubtful = {
        each.id: Path(each.source)
        for each, problems in checked.run_problems
        if each.from_run_log and "inferred" in each.facts and problems
        if not any(problem.fails and not problem.unconfirmed for problem in problems)
    }
    paths = [path for path in doubtful.values() if path.is_file()]
    for run in RunFinder(replace(request, paths=paths), whole) if paths else ():
        known = _failures(_as_declared(earlier[run.id]), checked.policy) if run.id in earlier else {}
        for (rule, message), line in _failures(_as_declared(run), checked.policy).items():
            if (rule, message) not in known:
                said = (
                    f'{rule} is a warning only because this log calls its facts "inferred": {message}; '
                    "fix the breach, or waive that rule"
                )
                yield Problem("policy/basis", "error", said, run.locate(line), True, run.id)


def _drafts_made_public(project: ProjectSettings, ref: str) -> Problem:
    said = (
        f"publish-drafts was off at {ref}, and the next seal would disclose all drafts for good; "
        "if that is meant, a maintainer must merge it past this check"
    )
    return Problem("policy/publish-drafts", "error", said, place_in_settings(project, "publish-drafts"), True)


def _keys_at(base: Base, project: ProjectSettings, given: str | None) -> tuple[Keyring, str | None]:
    """Returns the base commit's keyring, and a note if today's differs.

    A list of signers outside the repository is read as it is now.
    """
    today, required = keyring_of(project), project.settings.require_signatures
    named = base.project.settings.signers
    if not (base.project.file or given):
        return today, None
    path = Path(given) if given else base.project.path(named) if named else None
    # The path is not resolved, since a change could turn the file into a link that leads anywhere.
    place = path and Path(os.path.normpath(path.absolute()))
    if place and place.is_relative_to(base.commit.root):
        place = base.copy / place.relative_to(base.commit.root)
    copies = [] if place is None else base.fetch([place]) if place.is_relative_to(base.copy) else [place]
    keyring = Keyring(signers_in(project, copies[0]) if copies else None, required)
    note = f"signers: changed since {base.commit.ref}, so the earlier setting applies to this check"
    return keyring, note if keyring != today else None


def check_since(
    request: ReadRequest, ref: str, flags: Mapping[str, Any], limits: Mapping[str, int]
) -> Checked:
    """Checks the request under the policy at `ref`. `flags` and `limits` override all settings."""
    proposed = request.project.settings
    with base_of(request.project, ref) as base:
        # A project's first settings apply at once, except charters, which could loosen a run's own.
        agreed = base.project.settings if base.project.file else proposed.model_copy(update={"charters": {}})
        if limits:
            agreed = agreed.model_copy(
                update={"limits": ProjectSettings(agreed, None).limits.model_copy(update=limits)}
            )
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
        project = ProjectSettings(proposed.model_copy(update=policy), request.project.file).changed(**flags)
        archive = project.path(project.settings.archive)
        keyring, keys_note = _keys_at(base, project, flags.get("signers"))
        request = replace(request, keyring=keyring)
        everything = replace(
            request, project=project, selection=RunFilter(), archive=archive, charters=base.charters
        )
        earlier = runs_at(base, everything)
        charters = base.charters_with(earlier)
        request = replace(request, project=project, charters=charters)
        checked = check(request)
        checked.remarks += list(_softened(request, checked, earlier))
        is_first = not (base.project.file or earlier)
        if proposed.publish_drafts and not (base.project.settings.publish_drafts or is_first):
            checked.remarks.append(_drafts_made_public(project, ref))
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
        checked.notes += filter(None, [keys_note])
        checked.remarks += edits(everything, base, earlier, proposed)
    return checked
