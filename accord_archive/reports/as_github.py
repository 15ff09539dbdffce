"""The report as GitHub Actions workflow commands, which annotate the line of each problem."""

from pathlib import Path
from typing import NamedTuple

from accord_archive.model.run import Location
from accord_archive.reports.checked import POLICY_RULES, Checked, Problem
from accord_archive.reports.summary import first_few, repository_path, repository_root, totals
from accord_archive.text.display import one_line, visible

_SHOWN_PER_LEVEL = 10
"""The most annotations of one level that GitHub shows for a step. It silently drops the rest."""


class _Annotation(NamedTuple):
    level: str
    title: str
    message: str
    location: Location | None = None


def _data(text: str) -> str:
    # The runner also obeys the older ##[command] form, anywhere in a line.
    return visible(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _command(note: _Annotation, root: Path) -> str:
    place = (
        f"file={_property(repository_path(note.location.path, root))},line={note.location.line or 1},"
        if note.location
        else ""
    )
    return f"::{note.level} {place}title={_property(note.title)}::{_data(note.message)}\n"


def _logged(note: _Annotation) -> str:
    said = one_line(f"{note.level}[{note.title}]: {note.location or ''}: {note.message}", 2000)
    return said.replace("##[", "## [") + "\n"


def _problem(problem: Problem) -> _Annotation:
    level = (
        "error" if problem.fails else "notice" if problem.waiver or problem.severity == "note" else "warning"
    )
    lines = [problem.headline, *(f"{label}: {place}" for label, place in problem.related)]
    details = {
        "At": problem.location.pointer,
        "Run": problem.run,
        "Waived": problem.waiver and problem.waiver.reason,
        "Fix": problem.fix,
    }
    lines += [f"{name}: {text}" for name, text in details.items() if text]
    return _Annotation(level, problem.rule, "\n".join(lines), problem.location)


def render(checked: Checked) -> str:
    notes = [
        _Annotation("error", "unreadable input", e.cause, Location(e.path, e.line) if e.path else None)
        for e in checked.errors
    ]
    notes += [_Annotation("notice", "skipped files", first_few(checked.skipped))] * bool(checked.skipped)
    # Policy problems come first, so that other findings cannot push them over GitHub's limit.
    notes += map(_problem, sorted(checked.problems, key=lambda problem: problem.rule not in POLICY_RULES))
    notes += [_Annotation("notice", "question", one_line(text), place) for place, text in checked.questions]
    root, lines = repository_root(), list[str]()
    for level in ("error", "warning", "notice"):
        shown, rest = [note for note in notes if note.level == level], []
        if len(shown) > _SHOWN_PER_LEVEL:
            shown, rest = shown[: _SHOWN_PER_LEVEL - 1], shown[_SHOWN_PER_LEVEL - 1 :]
            shown.append(_Annotation(level, "more", f"{len(rest):,} more like these are in this step's log."))
        lines += [*(_command(note, root) for note in shown), *map(_logged, rest)]
    return "".join(lines) + totals(checked) + "\n"
