"""Wording that several formats share."""

import os
from collections.abc import Sequence
from pathlib import Path

from accord_archive.overview.words import outcome_in_words
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked
from accord_archive.text.display import counted

SKIPPED = "skipped: it is no record of a known format"
_NAMED = 20


def outcome_of(audit: Audit) -> str:
    if audit.is_unchecked:
        return "not checked"
    return outcome_in_words(audit.protocol, audit.report.outcome)


def totals(checked: Checked) -> str:
    problems = checked.problems
    # What is unconfirmed is counted as that, and not also as an error or a warning.
    severities = [p.severity for p in problems if not (p.waiver or p.unconfirmed)]
    counts = [
        counted(severities.count(severity), severity)
        for severity in ("error", "warning", "note")
        if severity in severities
    ]
    if unconfirmed := sum(audit.status.name == "unconfirmed" for audit in checked.audits):
        counts.append(f"{unconfirmed:,} unconfirmed")
    if files := sum(problem.unconfirmed and not problem.run for problem in problems):
        counts.append(f"{counted(files, 'source')} not checked")
    if waived := sum(bool(problem.waiver) for problem in problems):
        counts.append(f"{waived:,} waived")
    parts = [f"{counted(len(checked.audits), 'run')} checked: {', '.join(counts) or 'no breach'}"]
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
    """Returns the path as code hosts want it: from the repository's root, with forward slashes."""
    absolute = Path(os.path.normpath(Path(path).absolute()))
    return (absolute.relative_to(root) if absolute.is_relative_to(root) else absolute).as_posix()
