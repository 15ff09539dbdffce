"""Compares a run's sealed verdicts with those of today's rules, which may have been revised since."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from accord_archive.archive.record import Opened
from accord_archive.protocols import audit, protocol_of, rules_of
from accord_archive.rules.results import SEVERITIES, Outcome, Report, Result

OUTCOME = "outcome"


@dataclass(frozen=True)
class WorsenedVerdict:
    """A verdict that is worse today than the sealed one."""

    run: str
    entry: int
    rule: str
    sealed: str
    today: str


def _badness(result: Result | None) -> int:
    """Returns a rank for how bad a result is. A note, or a gap that a hidden text causes, ranks 0."""
    if result is None or result.gravest == "note":
        return 0
    if result.findings:
        return 1 + SEVERITIES.index(result.gravest)
    return int(any(not gap.hidden for gap in result.gaps))


def _describe_result(result: Result | None) -> str:
    if result is None:
        return "not checked"
    return f"violated ({result.gravest})" if result.findings else result.verdict


def _describe_outcome(outcome: Outcome) -> str:
    winners = ", ".join(item.winner for item in outcome.items if item.winner)
    result = f"{outcome.claimed}, unconfirmed" if outcome.recomputed == "unknown" else outcome.recomputed
    return f"{result} ({winners})" if winners else result


def _is_undermined(then: Outcome, now: Outcome, in_force: Collection[str]) -> bool:
    """True if today's outcome contradicts the run's claim, or takes back what the sealed one confirmed."""
    if then.recomputed in in_force:
        winners = {item.item: item.winner for item in now.items}
        return now.recomputed != then.recomputed or any(
            item.winner not in (None, winners.get(item.item)) for item in then.items
        )
    return then.claimed != now.claimed or (now.differs and not then.differs)


def worsened_verdicts(record: Opened, fresh: Report) -> Iterator[WorsenedVerdict]:
    """Yields the verdicts that a new or revised rule makes worse than they were sealed.

    Only a run's latest record counts, since a publisher answers such a verdict by sealing a recheck.
    """
    entry, sealed = record.entry, record.report
    if entry.index != record.history.latest.index:
        return
    before = {result.rule: result for result in sealed.results}
    for new in fresh.results:
        old = before.get(new.rule)
        if (old is None or old.revision < new.revision) and _badness(new) > _badness(old):
            yield WorsenedVerdict(
                entry.run, entry.index, new.rule, _describe_result(old), _describe_result(new)
            )
    then, now = sealed.outcome, fresh.outcome
    if then.revision < now.revision and _is_undermined(then, now, protocol_of(record.run).in_force):
        yield WorsenedVerdict(
            entry.run, entry.index, OUTCOME, _describe_outcome(then), _describe_outcome(now)
        )


def as_of_today(record: Opened) -> tuple[Report, list[WorsenedVerdict]]:
    """Returns the sealed report with today's verdict wherever that is worse, and those verdicts."""
    sealed, run = record.report, record.run
    revisions = {result.rule: result.revision for result in sealed.results}
    protocol = protocol_of(run)
    if all(revisions.get(rule.id) == rule.revision for rule in rules_of(run)) and (
        sealed.outcome.revision == protocol.outcome(protocol.state(run)).revision
    ):
        return sealed, []
    fresh = audit(run)
    graver = list(worsened_verdicts(record, fresh))
    return with_worsened(sealed, fresh, graver), graver


def with_worsened(sealed: Report, fresh: Report, graver: list[WorsenedVerdict]) -> Report:
    """Returns the sealed report, with the results of the `graver` rules taken from `fresh`."""
    rules = {each.rule for each in graver}
    results = {r.rule: r for r in sealed.results} | {r.rule: r for r in fresh.results if r.rule in rules}
    outcome = fresh.outcome if OUTCOME in rules else sealed.outcome
    return replace(sealed, outcome=outcome, results=tuple(results.values()))


def merge_reports(sealed: Report, fresh: Report) -> Report:
    """Returns today's report, but with the sealed result of each rule that needs a hidden text."""
    old = {result.rule: result for result in sealed.results}

    def chosen(result: Result) -> Result:
        return old.get(result.rule, result) if any(gap.hidden for gap in result.gaps) else result

    return replace(fresh, results=tuple(map(chosen, fresh.results)))
