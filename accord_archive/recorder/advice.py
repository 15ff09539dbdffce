"""Finds what is wrong with the steps just recorded, while they can still be corrected."""

from collections.abc import Iterator

from accord_archive.model.base import Severity
from accord_archive.model.run import Run
from accord_archive.protocols import audit, find_rule, protocol_of
from accord_archive.rules.results import Advice


def _findings(run: Run) -> dict[tuple[str, str, int], Severity]:
    results = audit(run).results
    return {(result.rule, f.message, f.line): f.severity for result in results for f in result.findings}


def warnings_of(run: Run) -> list[Advice]:
    """Returns the protocol's early warnings about the run's last step."""
    protocol, step = protocol_of(run), run.events[-1]
    return list(protocol.early_warnings(protocol.state(run), step))


def new_findings(before: Run, after: Run) -> Iterator[tuple[int, Advice]]:
    """Yields each finding that `after` has and `before` lacks, with its line."""
    known = _findings(before)
    for (name, message, line), severity in _findings(after).items():
        if (rule := find_rule(name)) and (name, message, line) not in known:
            yield line, Advice(name, severity, f"{message}. {rule.guide['Fix']}")
    doubts = find_rule("log/corrections") if len(after.slips) > len(before.slips) else None
    for gap in doubts.apply(after, after).gaps if doubts else ():
        if gap.line and gap.line > len(before.events) + 1:
            yield gap.line, Advice("log/corrections", "note", f"{gap.message}, so the rule is unproven.")
