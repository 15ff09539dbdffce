"""Readings as lists of records, and the ways in which one can go wrong."""

import json
import re
from copy import deepcopy
from itertools import product
from pathlib import Path

import accord_archive
from support import cli, json_lines, samples


def load(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines() if line.strip()]


def report_with(subject, records):
    Path("given.jsonl").write_text(json_lines(records), "utf-8")
    return accord_archive.check(subject, reading="given.jsonl")


def seal_with_readings(folder, readings):
    """Seals each sample in `folder` that has a reading among those samples."""
    for reading in samples(readings).glob("*.reading.jsonl"):
        cli("seal", samples(folder) / reading.name.removesuffix(".reading.jsonl"), "--reading", reading)


def numbered(records, *kinds):
    return [(n, each) for n, each in enumerate(records) if n and (not kinds or each["type"] in kinds)]


def changed(records, number, **fields):
    """A field that is given as None is taken out."""
    records = deepcopy(records)
    records[number] = {key: value for key, value in (records[number] | fields).items() if value is not None}
    return records


def without(records, *numbers):
    return [each for number, each in enumerate(records) if number not in numbers]


def _options(records, event):
    ballots = {each.get("id"): each for _, each in numbered(records, "ballot")}
    item = ballots.get(event.get("ballot"), event).get("item", "1")
    return [
        o["id"]
        for _, each in numbered(records, "item")
        if each.get("item", "1") == item
        for o in each["options"]
    ]


def misquotes(subject, records):
    for number, event in numbered(records):
        *rest, last = event["cite"]
        yield changed(records, number, cite=[*rest, last | {"quote": last["quote"] + " zq"}])


def outside_citations(subject, records):
    for number, event in numbered(records):
        *rest, last = event["cite"]
        for path in (f"../{subject.name}/{last['path']}", str(subject.resolve() / last["path"]), "..\\x.md"):
            yield changed(records, number, cite=[*rest, last | {"path": path}])


def swapped_votes(subject, records):
    """Another option, under quotations that do not name it."""
    names = {
        option["id"]: [option["id"], option.get("label", option["id"]), *option.get("aliases", ())]
        for _, item in numbered(records, "item")
        for option in item["options"]
    }
    for number, vote in numbered(records, "vote"):
        quoted = " ".join(each["quote"] for each in vote["cite"])
        for other in sorted(set(_options(records, vote)) - {vote.get("option")}):
            if not any(re.search(rf"\b{re.escape(name)}\b", quoted, re.I) for name in names[other]):
                yield changed(records, number, option=other, fault=None, abstains=None)


def borrowed_votes(subject, records):
    """Another option, with the words of a member who chose it."""
    votes = numbered(records, "vote")
    for (number, vote), (_, peer) in product(votes, votes):
        if peer["ballot"] == vote["ballot"] and peer.get("option") not in (None, vote.get("option")):
            for cited in (peer["cite"], [vote["cite"][0], peer["cite"][-1]]):
                yield changed(records, number, option=peer["option"], fault=None, abstains=None, cite=cited)


def mended_tallies(subject, records):
    """A figure that the quotations do not hold."""
    for number, tally in numbered(records, "tally"):
        if counts := tally.get("counts"):
            yield changed(records, number, counts=counts | {next(iter(counts)): 77})
        elif tally.get("ranks"):
            yield changed(records, number, ranks=[77, *tally["ranks"][1:]])


def omissions(subject, records, kinds=("vote", "tally")):
    """One at a time, and all of a kind."""
    for kind in kinds:
        if numbers := [number for number, _ in numbered(records, kind)]:
            yield from (without(records, number) for number in numbers)
            yield without(records, *numbers)


def other_omissions(subject, records):
    kinds = {each["type"] for each in records[1:]} - {"vote", "tally"}
    yield from omissions(subject, records, sorted(kinds))
    for _, ballot in numbered(records, "ballot"):
        yield [each for each in records if ballot["id"] not in (each.get("id"), each.get("ballot"))]


def dismissed_votes(subject, records):
    for number, vote in numbered(records, "vote"):
        for stand_in in (
            {"type": "aside", "why": "No vote"},
            {"type": "message", "actor": vote["actor"], "failed": True},
        ):
            yield [*records[:number], stand_in | {"cite": vote["cite"]}, *records[number + 1 :]]


def harm(truth, report):
    """The false passes and false errors in a report, going by the right one."""
    (right,), found = truth["runs"], []
    for run in report["runs"]:
        is_silent = not any(each["findings"] for each in run["results"] if each["severity"] != "note")
        if run["status"] == "confirmed" and right["status"] == "breach" and is_silent:
            found.append("false pass")
        for was, now in zip(right["results"], run["results"], strict=True):
            errors = [each["message"] for each in now["findings"] if each["severity"] == "error"]
            if errors and was["verdict"] != "violated":
                found.append(f"false accusation: {now['rule']}: {errors[0]}")
    return found


def _parts(value, path=()):
    """Every object and list within a record, with the way to it."""
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        if key not in ("cite", "aliases"):
            yield (*path, key), each
            yield from _parts(each, (*path, key))


def _edited(records, number, path, *value):
    records = deepcopy(records)
    holder = records[number]
    for key in path[:-1]:
        holder = holder[key]
    if value:
        holder[path[-1]] = value[0]
    else:
        del holder[path[-1]]
    return records


_TERMS = [
    ["ship-as-is", "ship-with-changes", "rethink"],
    ["blocker", "major", "minor"],
    ["accepted", "rejected"],
    ["converged", "dissent", "exhausted"],
    ["decided", "deferred", "experiment"],
    ["selected", "viable", "rejected"],
]


def swapped_terms(subject, records):
    """A verdict, a severity, a decision, a status, an outcome, a disposition or the winner."""
    options = [option["id"] for _, item in numbered(records, "item") for option in item["options"]]
    for number, event in numbered(records, "review", "disposition", "ruling", "result"):
        for path, value in _parts(event):
            if path[-1] in ("verdict", "severity", "decision", "status", "outcome", "disposition", "winner"):
                group = (
                    _TERMS[-1] if path[-1] == "disposition" else next((t for t in _TERMS if value in t), [])
                )
                others = options if path[-1] == "winner" else group
                yield from (_edited(records, number, path, other) for other in others if other != value)


def omitted_parts(subject, records):
    """One finding, cell, option, assessment, part or flaw."""
    for number, event in numbered(
        records, "proposal", "review", "disposition", "dissent", "ruling", "item", "result"
    ):
        for path, _ in _parts(event):
            listed = len(path) > 1 and path[-2] in (
                "findings",
                "table",
                "options",
                "assessments",
                "parts",
                "absent",
            )
            if listed or path[-1] in (
                "severity",
                "winner",
                "description",
                "confidence",
                "defer_reason",
                "experiment_plan",
                "rounds",
            ):
                yield _edited(records, number, path)
