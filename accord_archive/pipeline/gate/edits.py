"""Reports what a change did to the runs that had concluded at its base commit.

Invariants, unless a new entry under [[edits]] gives a reason:

- Such a run may grow, but its source may not be edited or deleted.
- What is added may not remove an objection, or a breach that is an error.
- A new or changed reading of the same documents may not remove a breach or an objection.
- A breach that a run log carried may not be removed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from accord_archive import runlog
from accord_archive.model.base import LogLine, shown
from accord_archive.model.events.common import Breach, Dissent
from accord_archive.model.events.voting import Vote
from accord_archive.model.run import Location, Run
from accord_archive.model.same_documents import same_documents, whole_texts
from accord_archive.model.texts import texts
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.pipeline.finding.same_events import first_difference, only_grew, same_run
from accord_archive.pipeline.gate.base_commit import Base, whole
from accord_archive.protocols import audit, story_of
from accord_archive.reports.checked import Problem
from accord_archive.runlog import slots
from accord_archive.settings import Settings


class _Change(NamedTuple):
    what: str
    location: Location
    is_edit: bool
    """True if it fails the gate unless the settings give a reason."""


def _lost_by_reading(before: Run, now: Run) -> list[str]:
    """Returns the breaches and objections that a run loses when its documents are read differently."""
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


def _objectors(run: Run) -> Counter[str | None]:
    """Counts objections by member. In a run with votes, one counts only if a vote or dissent upholds it."""
    recorded = {each.actor for each in run.of(Dissent)}
    return Counter(
        each.who
        for each in story_of(run).objections
        if each.status in ("stands", "reserved") or each.who in recorded or not run.of(Vote)
    )


def _lost_by_growth(before: Run, now: Run) -> list[str]:
    """Returns the errors and objections that added events remove, as when a later vote replaces one."""
    old, new = _objectors(before), _objectors(now)
    kept = {result.rule for result in audit(now).breaches}
    lost = [
        f"a breach of {r.rule}" for r in audit(before).breaches if r.gravest == "error" and r.rule not in kept
    ]
    return lost + [f"an objection by {actor or 'a seat'}" for actor in old - new]


def _documents_only_grew(before: Run, now: Run) -> bool:
    later = [(name, shown(text).split()) for name, text in whole_texts(now)]
    return all(
        words and any(name == other and longer[: len(words)] == words for other, longer in later)
        for name, words in ((name, shown(text).split()) for name, text in whole_texts(before))
    )


def _literal_records(run: Run) -> list[LogLine]:
    """Returns the run's log with a marker for each withheld text, so that it cannot match any wording."""
    records = runlog.to_records(run)
    for slot in (each for each in slots(records) if not isinstance(each.value, str)):
        slot.holder[slot.key] = f"\0{slot.value.get('sha256')}"
    return records


def _hidden_count(run: Run) -> int:
    return sum(not isinstance(slot.value, str) for slot in texts(run))


def _change(before: Run, now: Run) -> _Change | None:
    """Returns how a concluded run changed, or None if there is nothing to report."""
    old, new = _literal_records(before), _literal_records(now)
    was_given, is_given = before.header.has_given_reading, now.header.has_given_reading
    is_read = before.header.reading or now.header.reading
    carried = [{(each.rule, each.severity, each.basis) for each in run.of(Breach)} for run in (before, now)]
    if before.lines is not None and not carried[0] <= carried[1]:
        return _Change("a breach that its log carried was removed", Location(now.source), True)
    if (
        is_read
        and _hidden_count(before) == _hidden_count(now)
        and same_documents(before, now, or_more=True, or_declared=before.is_unchecked)
    ):
        if lost := _lost_by_reading(before, now):
            what = "its reading" if was_given or is_given else "what is read in it"
            return _Change(f"{what} changed, which removes {', '.join(lost)}", Location(now.source), True)
        if same_run(old, new) or not (was_given or is_given):
            return None
        what = "was removed" if not is_given else "changed" if was_given else "is new"
        return _Change(f"its reading {what}", Location(now.source), False)
    if only_grew(old, new) or (is_read and now.from_documents and _documents_only_grew(before, now)):
        lost = _lost_by_growth(before, now) if len(new) > len(old) or is_read else []
        what = f"what was added to it removes {', '.join(lost)}"
        return _Change(what, Location(now.source), True) if lost else None
    return _Change("its source was edited", now.locate(min(first_difference(old, new), len(new))), True)


def edits(
    everything: ReadRequest, base: Base, earlier: Mapping[str, Run], settings: Settings
) -> Iterator[Problem]:
    before = {run.id: run for run in earlier.values() if audit(run).outcome.claimed != "in-progress"}
    reasons = {edit.run: edit.reason for edit in settings.edits if edit not in base.project.settings.edits}
    changes: dict[str, _Change] = {}
    gone, charters = dict(before), base.charters_with(earlier)
    for run in RunFinder(everything, whole) if earlier else ():
        if run.id not in earlier and run.id_is_derived:  # its path gives it its id, so it may only have moved
            moved = (each.id for each in gone.values() if each.id_is_derived and same_documents(each, run))
            run.header.id = next(moved, run.id)
        gone.pop(run.id, None)
        if charters.changed_from(run):
            said = f"{run.id}'s charter changed since {base.commit.ref}; the earlier one applies here"
            yield Problem("policy/edited-source", "note", said, run.locate(1), False, run.id)
        if (
            run.id in before
            and (change := _change(before[run.id], run))
            and (change.is_edit or run.id not in changes)
        ):
            changes[run.id] = change
    for run in gone.values():
        what = "its source was deleted, or no longer has its id"
        changes[run.id] = _Change(what, Location(base.original(run.source)), True)
    for run_id, (what, location, is_edit) in changes.items():
        said = f"{run_id} had concluded at {base.commit.ref}, and {what}"
        if is_edit and run_id not in reasons:
            advice = "restore it, or give the reason under [[edits]] in the settings"
            yield Problem("policy/edited-source", "error", f"{said}; {advice}", location, True, run_id)
        else:
            reason = f": {reasons[run_id]}" if is_edit else ""
            yield Problem("policy/edited-source", "note", said + reason, location, False, run_id)
