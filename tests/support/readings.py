"""Readings as lists of records, and the ways in which one can go wrong."""

import json
from copy import deepcopy
from pathlib import Path

import accord_archive
from support import json_lines


def load(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines() if line.strip()]


def report_with(subject, records):
    Path("given.jsonl").write_text(json_lines(records), "utf-8")
    return accord_archive.check(subject, reading="given.jsonl")


def numbered(records, *kinds):
    return [(n, each) for n, each in enumerate(records) if n and (not kinds or each["type"] in kinds)]


def changed(records, number, **fields):
    """A field that is given as None is taken out."""
    records = deepcopy(records)
    records[number] = {key: value for key, value in (records[number] | fields).items() if value is not None}
    return records


def without(records, *numbers):
    return [each for number, each in enumerate(records) if number not in numbers]


def _lines(subject, citation):
    return (subject if subject.is_file() else subject / citation["path"]).read_text("utf-8").split("\n")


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
    """With the old quotations, with whole lines, and with another's words for the new option."""
    for number, vote in numbered(records, "vote"):
        whole = [each | {"quote": _lines(subject, each)[each["line"] - 1]} for each in vote["cite"]]
        for other in set(_options(records, vote)) - {vote.get("option")}:
            fields = {"option": other, "fault": None, "abstains": None}
            yield changed(records, number, **fields)
            yield changed(records, number, **fields, cite=whole)
            for _, peer in [each for each in numbered(records, "vote") if each[1].get("option") == other][:2]:
                yield changed(records, number, **fields, cite=[vote["cite"][0], peer["cite"][-1]])
                yield changed(records, number, **fields, cite=peer["cite"])
        if vote.get("option"):
            yield changed(records, number, option=None, abstains=True)


def _with_digits(records):
    return [
        (n, t)
        for n, t in numbered(records, "tally")
        if any(
            map(
                str.isdecimal,
                "".join(c["quote"] for c in t["cite"])
                .replace("-", " ")
                .replace("–", " ")
                .replace(",", " ")
                .split(),
            )
        )
    ]


def mended_tallies(subject, records):
    for number, tally in _with_digits(records):
        key = "counts" if tally.get("counts") else "ranks"
        first, second, *rest = [*(tally["counts"].values() if key == "counts" else tally["ranks"]), 0][
            : max(len(tally[key]), 2)
        ]
        for values in ([first - 1, second + 1, *rest], [first - 1, second, *rest], [second, first, *rest]):
            new = (
                dict(zip(tally["counts"], values, strict=False))
                if key == "counts"
                else sorted(values, reverse=True)
            )
            if min(values) >= 0 and new != tally[key]:
                yield changed(records, number, **{key: new})


def omissions(subject, records, kinds=("vote", "tally", "elimination", "consensus")):
    """One at a time, and all of a kind."""
    for kind in kinds:
        if numbers := [number for number, _ in numbered(records, kind)]:
            yield from (without(records, number) for number in numbers)
            yield without(records, *numbers)


def other_omissions(subject, records):
    kinds = {each["type"] for each in records[1:]} - {"vote", "tally", "elimination", "consensus"}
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


def bent_charters(subject, records):
    """Without a term, with another value for it, and with no charter at all."""
    charter = records[0].get("charter", {})
    for term, value in ((term, value) for term, value in charter.items() if term != "cite"):
        yield changed(records, 0, charter={key: each for key, each in charter.items() if key != term})
        others = [value - 1, value + 1] if type(value) is int else []
        others += [each for each in ("majority", "unanimous", 2) if term == "pass"]
        yield from (
            changed(records, 0, charter=charter | {term: each}) for each in others if each not in (0, value)
        )
    yield from [changed(records, 0, charter=None)] if charter else []


def bent_verdicts(subject, records):
    """Another stance, another outcome, and another version or none."""
    for number, item in numbered(records, "item"):
        for n, option in enumerate(item["options"]):
            for stance in {"for", "against"} - {option.get("stance")} if "stance" in option else ():
                yield _edited(records, number, ("options", n, "stance"), stance)
    for number, event in numbered(records, "resolution", "claim", "vote"):
        if event["type"] == "resolution":
            yield from (
                changed(records, number, option=o)
                for o in _options(records, event)
                if o != event.get("option")
            )
        elif event["type"] == "claim":
            yield from (
                changed(records, number, outcome=o) for o in ("approved", "rejected") if o != event["outcome"]
            )
        if "version" in event:
            yield from (changed(records, number, version=each) for each in (None, event["version"] + 1))


def vanished_members(subject, records):
    """With all that they said, their seat, and the options that only they chose."""
    for gone in {vote["actor"] for _, vote in numbered(records, "vote")}:
        rest = [
            each
            for each in records[1:]
            if each.get("actor") != gone and each["type"] not in ("convening", "tally")
        ]
        used = {each.get("option") for each in rest}
        rest = [
            e | {"options": [o for o in e["options"] if o["id"] in used]} if e["type"] == "item" else e
            for e in rest
        ]
        yield [records[0] | {"actors": [each for each in records[0]["actors"] if each["id"] != gone]}, *rest]


def harm(truth, report):
    """The false passes and false accusations in a report, going by the right one."""
    (right,), found = truth["runs"], []
    for run in report["runs"]:
        if run.get("recomputed") == "approved" and right["recomputed"] in ("rejected", "unresolved"):
            found.append("false pass: the outcome")
        for was, now in zip(right["results"], run["results"], strict=True):
            if was["verdict"] == "violated" and now["verdict"] in ("holds", "not-applicable"):
                found.append(f"false pass: {now['rule']}")
            elif was["verdict"] != "violated" and now["verdict"] == "violated":
                found.append(f"false accusation: {now['rule']}: {now['findings'][0]['message']}")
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
    """One finding, cell, option, assessment, reason, part or flaw."""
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
                "reason",
                "severity",
                "winner",
                "description",
                "confidence",
                "defer_reason",
                "experiment_plan",
                "rounds",
            ):
                yield _edited(records, number, path)
