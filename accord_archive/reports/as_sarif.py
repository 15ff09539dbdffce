"""SARIF 2.1.0, for code scanning."""

import json
from collections import Counter
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from accord_archive.model.run import Location
from accord_archive.protocols import catalogue
from accord_archive.reports.checked import POLICY_RULES, Checked, Problem
from accord_archive.reports.summary import SKIPPED, repository_path, repository_root
from accord_archive.rules.results import SEVERITIES
from accord_archive.text.display import one_line

# GitHub keeps at most this many results, and refuses a file with five times as many.
_MOST_RESULTS = 5000


def _message(text: str) -> dict[str, str]:
    """Returns a SARIF message, escaping square brackets (links) and braces (placeholders)."""
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": one_line(text).translate(str.maketrans(escapes))}


def _location(location: Location, root: Path) -> dict[str, Any]:
    path = repository_path(location.path, root)
    artifact = (
        {"uri": Path(path).as_uri()}
        if Path(path).is_absolute()
        else {"uri": quote(path), "uriBaseId": "%SRCROOT%"}
    )
    line = location.line or 1
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 2}
    found: dict[str, Any] = {"physicalLocation": {"artifactLocation": artifact, "region": region}}
    if location.pointer:
        found["logicalLocations"] = [{"fullyQualifiedName": location.pointer}]
    return found


def _rules() -> list[dict[str, Any]]:
    rules: list[dict[str, Any]] = [
        {
            "id": rule.id,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.guide["Why"]},
            "help": {"text": "\n\n".join(f"{name}: {text}" for name, text in rule.guide.items())},
            "defaultConfiguration": {"level": rule.severity},
            "properties": {"tags": [rule.invariant]},
        }
        for rule in catalogue().values()
    ]
    return rules + [
        {"id": name} | {part: {"text": text} for part in ("shortDescription", "fullDescription", "help")}
        for name, text in POLICY_RULES.items()
    ]


def _result(problem: Problem, occurrence: int, root: Path) -> dict[str, Any]:
    # The fingerprint has no path or line, so an alert follows its run when the file moves or grows.
    fingerprint = sha256(
        json.dumps([problem.run, problem.rule, problem.message, occurrence]).encode()
    ).hexdigest()
    waived = f" Waived: {problem.waiver.reason}" if problem.waiver else ""
    result = {
        "ruleId": problem.rule,
        # GitHub ignores suppressions, and fails a pull request by the level.
        "level": "note" if waived else "error" if problem.fails else problem.severity,
        "message": _message(f"{problem.headline.removesuffix('.')}.{waived}" if waived else problem.headline),
        "locations": [_location(problem.location, root)],
        "relatedLocations": [
            {"id": number, "message": _message(label), **_location(place, root)}
            for number, (label, place) in enumerate(problem.related, 1)
        ],
        "partialFingerprints": {
            "primaryLocationLineHash": f"{fingerprint[:16]}:1",
            "accordArchive/v1": fingerprint,
        },
        "properties": {"run": problem.run},
    }
    if problem.waiver:
        result["suppressions"] = [
            {"kind": "external", "status": "accepted", "justification": problem.waiver.reason}
        ]
    return result


def render(checked: Checked) -> str:
    root, seen, results = repository_root(), Counter[tuple[str | None, str, str]](), []
    for problem in checked.problems:
        seen[key := (problem.run, problem.rule, problem.message)] += 1
        results.append(_result(problem, seen[key], root))
    notifications = [
        {
            "level": "error",
            "message": _message(e.cause),
            "locations": [_location(Location(e.path, e.line), root)] if e.path else [],
        }
        for e in checked.errors
    ]
    notifications += [
        {"level": "note", "message": _message(SKIPPED), "locations": [_location(Location(path, None), root)]}
        for path in checked.skipped
    ]
    if (more := len(results) - _MOST_RESULTS) > 0:
        results = sorted(results, key=lambda result: -SEVERITIES.index(result["level"]))[:_MOST_RESULTS]
        left_out = f"{more:,} more results are left out; --format json has them all"
        notifications.append({"level": "warning", "message": _message(left_out)})
    run = {
        "tool": {
            "driver": {"name": "accord-archive", "version": version("accord-archive"), "rules": _rules()}
        },
        "invocations": [
            {"executionSuccessful": not checked.errors, "toolExecutionNotifications": notifications}
        ],
        "results": results,
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"
