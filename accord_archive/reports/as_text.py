"""The report for a terminal: a card for one run or a line for each of many, and each finding."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from accord_archive.protocols import find_rule
from accord_archive.reports import reviews
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked, Problem
from accord_archive.reports.summary import first_few, outcome_of, totals
from accord_archive.rules.basis import AS_LOGGED, MEANING
from accord_archive.signatures.summary import by_standing
from accord_archive.text.display import counted, one_line

Paint = Callable[[str, str], str]
"""A function that styles a text for its role: a severity, a verdict, a status, "strong" or "faint"."""

_SHOWN_PER_RULE = 5
_SHOWN_NOTES, _TITLE_WIDTH = 12, 50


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


def _unconfirmed(problems: Sequence[tuple[Audit, Problem]], paint: Paint) -> Iterator[str]:
    """Yields each reason for being unconfirmed once, with the number of other runs that share it."""
    alike: dict[tuple[str, str | None], list[tuple[Audit, Problem]]] = {}
    for audit, problem in problems:
        alike.setdefault((problem.message, problem.fix), []).append((audit, problem))
    for (audit, problem), *others in alike.values():
        *lines, blank = _problems(audit, [problem], paint)
        more = f"   {paint('=', 'faint')}  and so for {counted(len(others), 'more run')}"
        yield from (*lines, *[more] * bool(others), blank)


def _findings(checked: Checked, paint: Paint, *, quiet: bool) -> Iterator[str]:
    doubts: list[tuple[Audit, Problem]] = []
    for audit, problems in checked.run_problems:
        shown = [each for each in problems if each.fails or not quiet]
        doubts += ((audit, each) for each in shown if each.unconfirmed and not each.waiver)
        yield from _problems(audit, [each for each in shown if each.waiver or not each.unconfirmed], paint)
    yield from _unconfirmed(doubts, paint)
    yield from _problems(None, [each for each in checked.remarks if each.fails or not quiet], paint)


def _rules(audit: Audit, paint: Paint) -> Iterator[str]:
    width = max(len(result.rule) for result in audit.report.results)
    for result in audit.report.results:
        rule, verdict = find_rule(result.rule), result.verdict.replace("-", " ")
        summary = rule.summary if rule else ""
        yield f"  {paint(f'{verdict:14}', result.verdict)}  {result.rule:{width}}  {summary}"
        for gap in result.gaps if result.verdict == "unproven" else ():
            place = f" ({audit.places[gap.line]})" if gap.line else ""
            yield paint(f"{'':18}{one_line(audit.missing(gap) + place)}", "faint")


def _hints(audits: Sequence[Audit], paint: Paint) -> Iterator[str]:
    gaps = ((audit, gap) for audit in audits for r in audit.report.having("unproven") for gap in r.gaps)
    hints = list(dict.fromkeys(filter(None, (audit.hint(gap) for audit, gap in gaps))))
    for hint in hints[:_SHOWN_PER_RULE]:
        yield f"{paint('hint', 'note')}: {one_line(hint)}"
    if len(hints) > _SHOWN_PER_RULE:
        yield f"{paint('hint', 'note')}: and so for {len(hints) - _SHOWN_PER_RULE:,} more runs"


def _questions(checked: Checked, paint: Paint) -> Iterator[str]:
    for location, message in checked.questions:
        yield f"{paint('question', 'note')}: {one_line(message)}"
        yield f"  {paint('-->', 'faint')} {one_line(location)}"
        yield ""


def _notes(checked: Checked, paint: Paint, *, verbose: bool) -> Iterator[str]:
    is_one = len(checked.audits) == 1
    notes = [
        (at, said if is_one else f"{each.id}: {said}") for each in checked.audits for at, said in each.notes
    ]
    shown = notes if verbose else notes[:_SHOWN_NOTES]
    for location, message in shown:
        yield f"{paint('note', 'note')}: {one_line(message)} ({one_line(location)})"
    if len(shown) < len(notes):
        yield f"{paint('note', 'note')}: --verbose shows {len(notes) - len(shown):,} more"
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


def _card(audit: Audit, paint: Paint) -> Iterator[str]:
    from accord_archive.reports.card import not_checked, story_lines

    title = f"{one_line(audit.title, 120):{_TITLE_WIDTH}}"
    yield f"{paint(title, 'strong')}  {paint(audit.status.name, audit.status.name)}"
    yield from (f"  {one_line(line, 400)}" for line in (*story_lines(audit), *not_checked([audit])))


def _lines(audits: Sequence[Audit], paint: Paint, *, verbose: bool) -> Iterator[str]:
    from accord_archive.reports.card import not_checked

    titles = [one_line(audit.title, _TITLE_WIDTH) for audit in audits]
    outcomes = [outcome_of(audit) for audit in audits]
    widths = [max(map(len, column)) for column in ([each.status.name for each in audits], titles, outcomes)]
    for audit, title, outcome in zip(audits, titles, outcomes, strict=True):
        status = paint(f"{audit.status.name:{widths[0]}}", audit.status.name)
        yield f"{status}  {title:{widths[1]}}  {outcome:{widths[2]}}  {paint(one_line(audit.id), 'faint')}"
        yield from (*_rules(audit, paint), "") if verbose else ()
    yield from map(one_line, not_checked(audits))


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
            yield paint(f"These kinds of event were {meaning[basis]}: {', '.join(kinds)}.", "faint")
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


def _remarks(checked: Checked, paint: Paint, *, verbose: bool) -> Iterator[str]:
    yield from _findings(checked, paint, quiet=False)
    yield from _questions(checked, paint)
    yield from _notes(checked, paint, verbose=verbose)
    yield from _readings(checked.audits, paint)


def _footnotes(audits: Sequence[Audit], paint: Paint, *, verbose: bool) -> Iterator[str]:
    yield from (*_hints(audits, paint), *_signatures(audits, paint), *_corrections(audits, paint))
    yield from (*_charters(audits, paint), *_basis(audits, paint)) if verbose else ()


def render(checked: Checked, paint: Paint, *, quiet: bool = False, verbose: bool = False) -> str:
    """Returns the report. `quiet` keeps only what fails, and `verbose` adds every rule of every run."""
    if quiet:
        return "".join(f"{line}\n" for line in _findings(checked, paint, quiet=True))
    audits, remarks = checked.audits, list(_remarks(checked, paint, verbose=verbose))
    footnotes = list(_footnotes(audits, paint, verbose=verbose))
    if len(audits) == 1:
        rules = ["", f"  Its id is {one_line(audits[0].id)}.", *_rules(audits[0], paint)] if verbose else []
        lines = [*_card(audits[0], paint), *(f"  {each}" for each in footnotes), *rules, "", *remarks]
    else:
        # The list of runs comes last, so that it does not scroll off the screen.
        lines = [*remarks, *_lines(audits, paint, verbose=verbose), *footnotes, ""] if audits else remarks
    if checked.skipped:
        lines.append(paint(f"skipped: {one_line(first_few(checked.skipped), 2000)}", "faint"))
    lines += [paint(totals(checked), "strong"), *(_reviews(checked, paint) if len(audits) > 1 else ())]
    return "".join(f"{line}\n" for line in lines)
