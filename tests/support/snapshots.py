"""Each rule's sealed results on a fixed set of runs, kept under the rule's revision.

`make snapshots` writes them. It adds runs and takes a raised revision, but never changes a kept result.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from support import ROOT, cli

FOLDER = ROOT / "tests/rules/snapshots"
RUNS = [
    ROOT / "tests/frozen/1/every-verdict/runs",
    ROOT / "tests/frozen/2/runs",
    ROOT / "tests/frozen/2/boards/runs",
    ROOT / "tests/frozen/2/signed/runs",
    ROOT / "tests/frozen/2/corrected/runs",
    *(path for path in (ROOT / "tests/frozen/3/runs").iterdir() if path.stem != "council"),
    ROOT / "tests/rules/runs",
]


def sealed_reports(archive):
    return [json.loads(path.read_bytes()) for path in sorted(Path(archive).glob("records/*/*/report.json"))]


def in_words(result):
    lines = [f"{result['verdict']} ({result['severity']}, {result['invariant']})"]
    for found in result["findings"]:
        related = "".join(f"; {mark['label']} at {mark['line']}" for mark in found["related"])
        lines.append(f"{found['basis']} {found['severity']} at {found['line']} - {found['message']}{related}")
    lines += [f"missing at {gap['line'] or 1} - {gap['message']}" for gap in result["gaps"]]
    if result.get("evidence"):
        lines.append(" ".join(map(str, ["rests on", *result["evidence"], *result["in_full"]])))
    return lines


def by_rule(reports):
    """As {rule: (revision, {run: lines})}. A protocol's outcome counts as a rule."""
    found = {}
    for report in reports:
        run, outcome = report["run"], dict(report["outcome"])
        for result in report["results"]:
            found.setdefault(result["rule"], (result["revision"], {}))[1][run] = in_words(result)
        name = f"{report['results'][0]['rule'].partition('/')[0]}/outcome"
        found.setdefault(name, (outcome.pop("revision"), {}))[1][run] = [json.dumps(outcome)]
    return found


def today():
    with TemporaryDirectory() as folder:
        cli("keygen", f"{folder}/key")
        cli(
            "seal",
            *filter(Path.exists, RUNS),
            "--archive",
            f"{folder}/archive",
            "--key",
            f"{folder}/key",
            "--signers",
            ROOT / "tests/frozen/2/signed/allowed_signers",
        )
        return by_rule(sealed_reports(f"{folder}/archive"))


def kept(rule):
    """The revision and the results of a rule's snapshot."""
    for path in FOLDER.glob(f"{rule}.*.yaml"):
        groups = yaml.safe_load(path.read_text("utf-8"))
        return int(path.suffixes[0][1:]), {run: g["result"] for g in groups for run in g["runs"].split()}
    return 0, {}


def refusal(rule, revision, results):
    """Why these results may not stand under this revision, if they may not."""
    old_revision, old = kept(rule)
    changed = [run for run in old if results.get(run) != old[run]]
    if revision < old_revision:
        return f"{rule} went back from revision {old_revision} to {revision}"
    if changed and revision == old_revision:
        return (
            f"{rule} gave {old[changed[0]]} on {changed[0]}, and now gives {results.get(changed[0])}; "
            f"raise its revision to {revision + 1}, or honest archives will fail verify"
        )
    return None


def _write(rule, revision, results):
    groups = {}
    for run, lines in sorted(results.items()):
        groups.setdefault(tuple(lines), []).append(run)
    for path in FOLDER.glob(f"{rule}.*.yaml"):
        path.unlink()
    path = FOLDER / f"{rule}.{revision}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    entries = [{"runs": " ".join(runs), "result": list(lines)} for lines, runs in groups.items()]
    path.write_text(yaml.safe_dump(entries, sort_keys=False, width=160), "utf-8")


if __name__ == "__main__":
    rules = today()
    if refusals := [why for rule, now in rules.items() if (why := refusal(rule, *now))]:
        sys.exit("\n".join(refusals))
    for rule, now in rules.items():
        _write(rule, *now)
