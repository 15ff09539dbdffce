"""For a person at a terminal: each breach with its evidence, then one line per run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from accord_archive.model.display import counted, one_line
from accord_archive.reports import reviews
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked, Problem
from accord_archive.reports.summary import LEGEND, LETTERS, MARK_LEGEND, MARKS, first_few, outcome_of, totals
from accord_archive.rules.basis import AS_LOGGED, MEANING
from accord_archive.signatures.summary import by_standing

Paint = Callable[[str, str], str]
"""Takes a text and its role: a severity, a verdict, a status, "strong" or "faint"."""

_SHOWN_PER_RULE = 5
_SHOWN_GAPS = _SHOWN_NOTES = 12


def _problem(problem: Problem, paint: Paint) -> Iterator[str]:
    label = problem.label
    yield f"{paint(f'{label}[{problem.rule}]', label)}: {paint(one_line(problem.message), 'strong')}"
    yield f"  {paint('-->', 'faint')} {one_line(problem.location)}"
    if problem.excerpt:
        yield f"   {paint('|', 'faint')}  {one_line(problem.excerpt)}"
    for name, location in problem.related:
        yield f"   {paint('=', 'faint')}  {one_line(name)}: {one_line(location)}"


def _drafted(audit: Audit) -> str:
    ballots = (
        f"{', '.join(map(' '.join, votes))} ({place})" for place, votes in audit.drafted[-_SHOWN_PER_RULE:]
    )
    return one_line("; ".join(ballots), 1000)


def _problems(audit: Audit | None, problems: Sequence[Problem], paint: Paint) -> Iterator[str]:
    ordered = sorted(problems, key=lambda problem: ("error", "warning", "note").index(problem.severity))
    for _, same_rule in groupby(ordered, key=lambda problem: problem.rule):
        group = list(same_rule)
        shown = group[:_SHOWN_PER_RULE] if audit else group
        for problem in shown:
            yield from _problem(problem, paint)
        trailer = {
            "draft": audit and group[0].remedy and _drafted(audit),
            "more": len(group) > len(shown) and f"{len(group) - len(shown)} like these; see --format json",
            "run": audit and f"{audit.title[:80]} ({audit.id})",
            "waiver": group[0].waiver and group[0].waiver.in_words,
            "fix": group[0].fix,
        }
        yield from (
            f"   {paint('=', 'faint')}  {name}: {one_line(text)}" for name, text in trailer.items() if text
        )
        yield ""


def _unproven(checked: Checked, paint: Paint) -> Iterator[str]:
    """Grouped by what is missing, which is mostly the same for every run from one source."""
    missing: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for audit in (each for each in checked.audits if not each.is_unchecked):
        for result in audit.report.having("unproven"):
            gap = result.gaps[0]
            rules, places = missing.setdefault(gap.message, ({}, {}))
            rules[result.rule] = None
            places[str(audit.places[gap.line]) if gap.line else audit.id] = None
    for message, (rules, places) in list(missing.items())[:_SHOWN_GAPS]:
        others = f" and {counted(len(places) - 1, 'other place')}" if len(places) > 1 else ""
        yield f"{paint('unproven', 'unproven')}: {', '.join(rules)} ({one_line(next(iter(places)))}{others})"
        yield paint(f"   {one_line(message)}", "faint")
    if len(missing) > _SHOWN_GAPS:
        yield f"{paint('unproven', 'unproven')}: {len(missing) - _SHOWN_GAPS} more causes; see --format json"
    hints = dict.fromkeys(
        filter(
            None, (a.hint(gap) for a in checked.audits for r in a.report.having("unproven") for gap in r.gaps)
        )
    )
    for hint in list(hints)[:_SHOWN_PER_RULE]:
        yield f"{paint('hint', 'note')}: {one_line(hint)}"
    if len(hints) > _SHOWN_PER_RULE:
        yield f"{paint('hint', 'note')}: and so for {len(hints) - _SHOWN_PER_RULE:,} more runs"
    if missing:
        yield ""


def _questions(checked: Checked, paint: Paint) -> Iterator[str]:
    for location, message in checked.questions:
        yield f"{paint('question', 'note')}: {one_line(message)}"
        yield f"  {paint('-->', 'faint')} {one_line(location)}"
        yield ""


def _notes(checked: Checked, paint: Paint) -> Iterator[str]:
    notes = checked.run_notes
    for location, message in notes[:_SHOWN_NOTES]:
        yield f"{paint('note', 'note')}: {one_line(message)} ({one_line(location)})"
    if len(notes) > _SHOWN_NOTES:
        yield f"{paint('note', 'note')}: {len(notes) - _SHOWN_NOTES:,} more; see --format json"
    yield from [""] * bool(notes)


def _readings(audits: Sequence[Audit], paint: Paint) -> Iterator[str]:
    for audit in audits:
        if (how := audit.given_reading) and (len(audits) == 1 or how.asides):
            reader = one_line(how.by or "somebody unnamed", 80)
            yield f"{paint('read', 'note')}: {one_line(audit.source)}, by {reader}"
            yield from (f"   set aside: {one_line(place)}: {one_line(why, 200)}" for place, why in how.asides)
            if how.interpreted:
                facts = ", ".join(f"{kind} at {place}" for place, kind in how.interpreted)
                yield paint(f"   interpreted: {one_line(facts, 400)}", "faint")
            yield ""


def _table(audits: Sequence[Audit], paint: Paint) -> Iterator[str]:
    ids = [one_line(audit.id, 40) for audit in audits]
    titles = [one_line(audit.title, 40) for audit in audits]
    id_width, title_width = max(map(len, ids)), max(map(len, titles))
    status_width = max(len("status"), *(len(audit.status.name) for audit in audits))
    heading = f"{' '.join(LETTERS.values())}  {'run':{id_width}}  {'title':{title_width}}  outcome"
    yield paint(f"{'status':{status_width}}  {heading}", "faint")
    painted = {verdict: paint(mark, verdict) for verdict, mark in MARKS.items()}
    for audit, run_id, title in zip(audits, ids, titles, strict=True):
        marks = " ".join(painted[verdict] for verdict in audit.report.invariants().values())
        outcome = paint(outcome_of(audit), "violated") if audit.report.outcome.differs else outcome_of(audit)
        status = paint(f"{audit.status.name:{status_width}}", audit.status.name)
        yield f"{status}  {marks}  {run_id:{id_width}}  {title:{title_width}}  {outcome}"
    yield paint(f"{MARK_LEGEND}\n{LEGEND}", "faint")


def _charters(audits: Sequence[Audit], paint: Paint) -> Iterator[str]:
    held = Counter(audit.charter_from for audit in audits if audit.charter)
    for name, runs in held.items():
        whose = f"the charter {one_line(name)}, from the settings" if name else "a charter of the run's own"
        yield paint(f"Held to {whose}" + (f": {counted(runs, 'run')}" if len(audits) > 1 else ""), "faint")


def _signatures(audits: Sequence[Audit], paint: Paint) -> Iterator[str]:
    keyed = [audit for audit in audits if audit.signatures]
    for audit in keyed[:_SHOWN_PER_RULE]:
        run = f"{audit.id}: " * (len(audits) > 1)
        yield from (paint(one_line(run + line), "faint") for line in by_standing(audit.signatures))
    if len(keyed) > _SHOWN_PER_RULE:
        yield paint(
            f"Keys play a part in {len(keyed) - _SHOWN_PER_RULE:,} more runs; see --format json", "faint"
        )


def _corrections(audits: Sequence[Audit], paint: Paint) -> Iterator[str]:
    if found := [f"{a.id}/{step}" if len(audits) > 1 else step for a in audits for step in a.corrected]:
        yield paint(f"Corrected by the facilitator: {one_line(', '.join(found), 2000)}", "faint")


def _basis(checked: Sequence[Audit], paint: Paint) -> Iterator[str]:
    audits = [audit for audit in checked if not audit.is_unchecked]
    if len(audits) == len(checked) == 1:
        meaning = AS_LOGGED if audits[0].from_run_log else MEANING
        for basis, kinds in audits[0].facts.items():
            yield paint(f"{meaning[basis].capitalize()}: {', '.join(kinds)}", "faint")
        return
    if declared := sum("observed" not in audit.facts for audit in audits):
        yield paint(
            f"In {declared:,} of these runs no runtime observed anything: the facilitator declared it all.",
            "faint",
        )
    if vouched := sum("observed" in audit.facts and audit.from_run_log for audit in audits):
        yield paint(
            f"In {vouched:,} of these runs, that a runtime observed it is the log's writer's word.", "faint"
        )


def _reviews(checked: Checked, paint: Paint) -> Iterator[str]:
    if not checked.reviewed:
        return
    rows = [
        [one_line(cell, 40).rjust(len(cell[:40])) for cell in row] for row in reviews.table(checked.reviewed)
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    yield ""
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
    if reviews.is_cut_short(checked.reviewed):
        yield paint("--format json has every month and reviewer.", "faint")


def render(checked: Checked, paint: Paint, *, quiet: bool = False) -> str:
    """If `quiet`, only what fails the check."""
    lines: list[str] = []
    for audit, problems in (*checked.run_problems, (None, checked.remarks)):
        lines += _problems(audit, [problem for problem in problems if problem.fails or not quiet], paint)
    if not quiet:
        if checked.audits:
            lines += [
                *_unproven(checked, paint),
                *_questions(checked, paint),
                *_notes(checked, paint),
                *_readings(checked.audits, paint),
                *_table(checked.audits, paint),
                *_charters(checked.audits, paint),
                *_signatures(checked.audits, paint),
                *_corrections(checked.audits, paint),
                *_basis(checked.audits, paint),
                "",
            ]
        if checked.skipped:
            lines.append(paint(f"skipped: {one_line(first_few(checked.skipped), 2000)}", "faint"))
        lines.append(paint(totals(checked), "strong"))
        lines += _reviews(checked, paint)
    return "".join(f"{line}\n" for line in lines)
