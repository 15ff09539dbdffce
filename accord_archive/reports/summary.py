"""Wording that several formats share."""

import os
from collections.abc import Sequence
from pathlib import Path

from accord_archive.model.display import counted
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked
from accord_archive.rules.results import Invariant, Verdict

SKIPPED = "skipped: it is no record of a known format"
_NAMED = 20
MARKS: dict[Verdict, str] = {"holds": "✓", "violated": "✗", "unproven": "?", "not-applicable": "·"}
LETTERS = dict(zip(Invariant, "QBSVHDC", strict=True))
LEGEND = ", ".join(f"{letter} {invariant.label.lower()}" for invariant, letter in LETTERS.items())
MARK_LEGEND = "  ".join(f"{mark} {verdict.replace('-', ' ')}" for verdict, mark in MARKS.items())


def outcome_of(audit: Audit) -> str:
    if audit.is_unchecked:
        return "not checked"
    outcome = audit.report.outcome
    label = f" ({outcome.label})" if outcome.label not in (None, audit.protocol) else ""
    if outcome.claimed == outcome.recomputed:
        return outcome.claimed + label
    return f"claims {outcome.claimed}, recomputed {outcome.recomputed}{label}"


def totals(checked: Checked) -> str:
    problems = checked.problems
    # What is unconfirmed is counted as that, and not also as an error or a warning.
    open_ones = [p.severity for p in problems if not (p.waiver or p.unconfirmed)]
    counts = [
        counted(open_ones.count(severity), severity)
        for severity in ("error", "warning", "note")
        if severity in open_ones
    ]
    if unconfirmed := sum(audit.status.name == "unconfirmed" for audit in checked.audits):
        counts.append(f"{unconfirmed:,} unconfirmed")
    if files := sum(problem.unconfirmed and not problem.run for problem in problems):
        counts.append(f"{counted(files, 'source')} not checked")
    if waived := sum(bool(problem.waiver) for problem in problems):
        counts.append(f"{waived:,} waived")
    unproven = sum(len(audit.report.having("unproven")) for audit in checked.audits if not audit.is_unchecked)
    parts = [f"{counted(len(checked.audits), 'run')} checked: {', '.join(counts) or 'no breach'}"]
    parts += [f"{counted(unproven, 'rule')} unproven"] if unproven else []
    parts += [f"{counted(len(checked.errors), 'input')} unreadable"] if checked.errors else []
    parts += [f"{counted(len(checked.skipped), 'other file')} skipped"] if checked.skipped else []
    return "; ".join(parts) + "."


def first_few(paths: Sequence[str]) -> str:
    more = f" and {len(paths) - _NAMED:,} more, which --format json lists" if len(paths) > _NAMED else ""
    return ", ".join(paths[:_NAMED]) + more


def repository_root() -> Path:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def repository_path(path: str, root: Path) -> str:
    """As code hosts want it: from the repository's root, with forward slashes."""
    absolute = Path(os.path.normpath(Path(path).absolute()))
    return (absolute.relative_to(root) if absolute.is_relative_to(root) else absolute).as_posix()
