"""The versioned JSON report, for scripts."""

import json

from accord_archive.model.base import timestamp
from accord_archive.model.run import Location
from accord_archive.reports import shape
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import POLICY_RULES, Checked
from accord_archive.reports.reading import HowRead
from accord_archive.rules.policy import Policy
from accord_archive.rules.results import Finding, Result


def _place(location: Location) -> shape.Place:
    return {"path": location.path, "line": location.line, "pointer": location.pointer}


def _finding(audit: Audit, finding: Finding) -> shape.Finding:
    return {
        "message": finding.message,
        "location": _place(audit.places[finding.line]),
        "severity": finding.severity,
        "basis": finding.basis,
        "related": [
            {"label": mark.label, "location": _place(audit.places[mark.line])} for mark in finding.related
        ],
    }


def _result(audit: Audit, result: Result, policy: Policy) -> shape.Result:
    waiver = policy.waiver(audit.id, result.rule) if policy.waivers else None
    return {
        "rule": result.rule,
        "verdict": result.verdict,
        "severity": result.gravest,
        "invariant": result.invariant,
        "findings": [_finding(audit, finding) for finding in result.findings],
        "missing": [
            {"message": audit.missing(g), "location": _place(audit.places[g.line]) if g.line else None}
            for g in result.gaps
        ],
        "evidence": [*map(_place, dict.fromkeys(audit.places[line] for line in result.evidence))],
        "in_full": list(result.in_full),
        "waiver": {
            "reason": waiver.reason,
            "until": str(waiver.until) if waiver.until else None,
            "granted_by": waiver.granted_by,
        }
        if waiver
        else None,
    }


def _remarks(found: list[tuple[Location, str]]) -> list[shape.Remark]:
    return [{"message": message, "location": _place(location)} for location, message in found]


def _reading(how: HowRead) -> shape.Reading:
    return {
        "by": how.by,
        "asides": _remarks(how.asides),
        "interpreted": _remarks(how.interpreted),
        "unread": _remarks(how.unread),
    }


def _run(audit: Audit, policy: Policy) -> shape.Run:
    outcome = audit.report.outcome
    return {
        "id": audit.id,
        "status": audit.status.name,
        "protocol": audit.protocol,
        "title": audit.title,
        "source": audit.source,
        "date": timestamp(audit.date) if audit.date else None,
        "claimed": outcome.claimed,
        "recomputed": outcome.recomputed,
        "label": outcome.label,
        "items": [{"item": item.item, "winner": item.winner, "tally": item.tally} for item in outcome.items],
        "invariants": audit.report.invariants(),
        "facts": audit.facts,
        "basis_is_writers_word": audit.from_run_log,
        "reading": _reading(audit.given_reading) if audit.given_reading else None,
        "charter": {"name": audit.charter_from, "terms": audit.charter.terms} if audit.charter else None,
        "signatures": [
            {
                "actor": s.actor,
                "step": s.kind,
                "standing": s.standing,
                "key": s.key,
                "covers": list(s.covers),
                "location": _place(audit.places[s.line]),
            }
            for s in audit.signatures
        ],
        "results": [_result(audit, result, policy) for result in audit.report.results],
        "questions": _remarks(audit.questions),
        "notes": _remarks(audit.notes),
    }


def _without_runs(checked: Checked) -> shape.Report:
    of_policy = [p for p in checked.problems if p.rule in POLICY_RULES or p.unproven]
    return {
        "format": 1,
        "passed": checked.passed,
        "runs": [],
        "errors": [
            {"path": error.path, "line": error.line, "message": error.cause} for error in checked.errors
        ],
        "policy": [
            {
                "rule": p.rule,
                "run": p.run,
                "severity": p.severity,
                "message": p.message,
                "location": _place(p.location),
                "fails": p.fails,
            }
            for p in of_policy
        ],
        "notes": checked.notes,
        "skipped": len(checked.skipped),
        "skipped_files": checked.skipped,
        "pull_requests": checked.reviewed,
    }


def report(checked: Checked) -> shape.Report:
    return {**_without_runs(checked), "runs": [_run(audit, checked.policy) for audit in checked.audits]}


def render(checked: Checked) -> str:
    # One run to a line: it greps and diffs well, and the whole report is never in memory as objects.
    runs = ",".join(f"\n{json.dumps(_run(audit, checked.policy))}" for audit in checked.audits)
    before, _, after = json.dumps(_without_runs(checked)).partition('"runs": []')
    return f'{before}"runs": [{runs}\n]{after}\n'
