"""GitHub Actions' workflow commands, which put a note on the very line."""

from pathlib import Path

from accord_archive.model.display import visible
from accord_archive.model.run import Location
from accord_archive.reports.audit import Checked, Problem
from accord_archive.reports.summary import first_few, repository_path, repository_root, totals


def _data(text: str) -> str:
    # The runner also obeys the older ##[command] form, anywhere in a line.
    return visible(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _annotation(level: str, title: str, message: str, location: Location | None, root: Path) -> str:
    place = (
        f"file={_property(repository_path(location.path, root))},line={location.line or 1},"
        if location
        else ""
    )
    return f"::{level} {place}title={_property(title)}::{_data(message)}\n"


def _problem(problem: Problem, root: Path) -> str:
    level = (
        "error" if problem.fails else "notice" if problem.waiver or problem.severity == "note" else "warning"
    )
    lines = [problem.message, *(f"{label}: {place}" for label, place in problem.related)]
    details = {
        "At": problem.location.pointer,
        "Run": problem.run,
        "Waived": problem.waiver and problem.waiver.reason,
        "Fix": problem.fix,
    }
    lines += [f"{name}: {text}" for name, text in details.items() if text]
    return _annotation(level, problem.rule, "\n".join(lines), problem.location, root)


def render(checked: Checked) -> str:
    root = repository_root()
    lines = [_problem(problem, root) for problem in checked.problems]
    for error in checked.errors:
        location = Location(error.path, error.line) if error.path else None
        lines.append(_annotation("error", "unreadable input", error.cause, location, root))
    if checked.skipped:
        lines.append(_annotation("notice", "skipped files", first_few(checked.skipped), None, root))
    return "".join(lines) + totals(checked) + "\n"
