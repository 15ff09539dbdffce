"""A summary for a job's page or a comment on a pull request."""

from accord_archive.reports.card import not_checked
from accord_archive.reports.checked import PASSED, UNCONFIRMED, Checked, Problem
from accord_archive.reports.summary import outcome_of, totals
from accord_archive.text.display import code_span, one_line

# GitHub cuts a comment off at 65,536 characters.
_MOST_ROWS = 60


def _literal(text: object) -> str:
    return code_span(one_line(text, 200))


def _problem(problem: Problem) -> str:
    label = f"**{problem.label}**" if problem.fails else problem.label
    waived = f"<br>Waived: {_literal(problem.waiver.reason)}" if problem.waiver else ""
    return (
        f"| {label} | `{problem.rule}` | {_literal(problem.message)}{waived} | {_literal(problem.location)} |"
    )


def _table(heading: str, rows: list[str]) -> list[str]:
    if not rows:
        return []
    more = ["", f"And {len(rows) - _MOST_ROWS:,} more."] if len(rows) > _MOST_ROWS else []
    return [f"| {heading} |", "|---" * (heading.count("|") + 1) + "|", *rows[:_MOST_ROWS], *more, ""]


def render(checked: Checked) -> str:
    result = {PASSED: "passed", UNCONFIRMED: "unconfirmed"}.get(checked.exit_status, "failed")
    lines = [f"## Decision logs: {result}", "", totals(checked), ""]
    problems = sorted(checked.problems, key=lambda problem: not problem.fails)
    lines += _table("Level | Rule | Finding | Where", [_problem(problem) for problem in problems])
    lines += _table("Unreadable input", [f"| {_literal(error)} |" for error in checked.errors])
    lines += _table("Skipped: of no known format", [f"| {_literal(path)} |" for path in checked.skipped])
    asides = [
        f"| {_literal(why)} | {_literal(place)} |"
        for audit in checked.audits
        for place, why in (audit.given_reading.asides if audit.given_reading else ())
    ]
    lines += _table("Set aside by a reading | Where", asides)
    questions = [f"| {_literal(message)} | {_literal(place)} |" for place, message in checked.questions]
    lines += _table("Question | Where", questions)
    notes = [f"| {_literal(message)} | {_literal(place)} |" for place, message in checked.run_notes]
    lines += _table("Note | Where", notes)
    audits = sorted(
        checked.audits,
        key=lambda a: (a.status.name != "breach", a.status.name != "unconfirmed", not a.report.breaches),
    )
    rows = [f"| {audit.status.name} | {_literal(audit.title)} | {outcome_of(audit)} |" for audit in audits]
    lines += _table("Status | Run | Outcome", rows)
    lines += not_checked(audits, with_cause=False)
    return "\n".join(lines) + "\n"
