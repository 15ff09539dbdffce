"""Each example's and sample's published items, members and objections, against a plain count of its run.

The count reads the run log as data. It uses none of the code that tells a run's story.
"""

import json
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
from support import EXAMPLES, cli, samples

import accord_archive
from accord_archive.model.stances import is_abstention, stance_of

SIDES = {"for": "agreed", "reserved": "reserved", "against": "against"}
VERDICTS = {"ship-as-is": "agreed", "ship-with-changes": "reserved", "rethink": "against"}
OBJECTING = ("against", "reserved")
FOLDERS = ["accordagents", "counsel", "decide", "hosts", "hosts-untidy", "varied/counsel", "varied/decide"]
FOLDERS += ["data/massgen", "data/llm-council", "data/mapped"]
UNDECLARED = ["public", "traps"]
WITH_READINGS = {"council": "council-readings", "varied/council": "varied/readings"}


def of(events, kind):
    return [each for each in events if each["type"] == kind]


class Counted:
    def __init__(self):
        self.items = {}
        """By item, each member's side at each of their votes, in order. None is a side that is unclear."""
        self.objectors = set()
        self.words = []
        """Each text that an objection or its reply must show, with the objector."""

    def vote(self, item, actor, side, *texts):
        self.items.setdefault(item, {}).setdefault(actor, []).append(side)
        if side in OBJECTING:
            self.objects(actor, *texts)

    def objects(self, actor, *texts):
        self.objectors.add(actor)
        self.words += [(actor, text) for text in texts if text]


def count_accord(events, found):
    found.items[None] = {}
    said = {each.get("id"): each.get("text") for each in of(events, "message")}
    for each in events:
        if each["type"] == "signature":
            found.vote(None, each["actor"], "agreed")
        elif each["type"] == "objection":
            found.vote(None, each["actor"], "against", each.get("text") or said.get(each.get("message")))
    for each in {(e.get("raised_by"), e.get("concern")): e for e in of(events, "disposition")}.values():
        if each["decision"] != "accepted":
            found.objects(each.get("raised_by"), each.get("concern"), each.get("reason"))


def count_counsel(events, found):
    found.items[None] = {}
    cells = (cell for ruling in of(events, "ruling") for cell in ruling.get("table", ()))
    last = {(cell["round"], cell["seat"]): cell for cell in cells if cell["verdict"]}
    last |= {(each["round"], each["actor"]): each for each in of(events, "review") if each["verdict"]}
    for (_, seat), each in sorted(last.items()):
        findings = (finding.get("text") for finding in each.get("findings", ()))
        found.vote(None, seat, VERDICTS[each["verdict"]], each.get("plan_verdict"), *findings)
    authors = {
        f["id"]: review["actor"] for review in of(events, "review") for f in review.get("findings", ())
    }
    for each in (each for each in of(events, "disposition") if each["decision"] == "rejected"):
        found.objects(authors.get(each.get("finding"), each.get("raised_by")), each.get("reason"))


def side_of(vote, options, adopted, is_board):
    choice = vote.get("option") or next(iter(vote.get("ranking", ())), None)
    if vote.get("abstains") or is_abstention(choice or ""):
        return "abstained"
    if not choice or vote.get("fault"):
        return None
    if is_board and (stance := options.get(choice, {}).get("stance") or stance_of(choice)):
        return SIDES[stance]
    if adopted is None or choice.casefold() == adopted.casefold():
        return adopted and "agreed"
    return "reserved" if vote.get("alternative") == adopted else "against"


def count_ballots(events, found, is_board):
    item, item_of, options, adopted, votes = "1", {}, defaultdict(dict), {}, []
    ballot, locked, out = None, {}, set()
    for each in events:
        if each["type"] in ("item", "ballot"):
            item = each.get("item", "1" if each["type"] == "item" else item)
        if each["type"] == "item":
            options[item] |= {option["id"]: option for option in each.get("options", ())}
        elif each["type"] == "ballot":
            ballot = each.get("id")
            item_of[ballot], locked[ballot] = item, each.get("options")
        elif each["type"] == "elimination":
            out.add((each.get("item", item), each["option"]))
        elif each["type"] == "resolution":
            adopted[each.get("item", item)] = each.get("option")
        elif each["type"] == "vote" and not each.get("made_up"):
            own, choice = each.get("ballot", ballot), each.get("option")
            on = item_of[own] if "ballot" in each else item
            is_valid = choice in locked[own] if locked.get(own) and choice else (on, choice) not in out
            votes.append((on, each, is_valid))
    found.items |= {name: {} for name in (*item_of.values(), *adopted)}
    seats = {seat for each in of(events, "convening") for seat in each["seats"]}
    for on, vote, is_valid in votes:
        side = side_of(vote, options[on], adopted.get(on), is_board) if is_valid else None
        if seats and vote["actor"] not in seats:
            if is_board and side == "against":
                found.objects(vote["actor"], vote.get("text"))
            continue
        found.vote(on, vote["actor"], side, None if vote.get("cite") else vote.get("text"))
        if side is None and vote.get("alternative") and on in adopted:
            found.objects(vote["actor"])


def counted(header, events):
    found = Counted()
    if header["protocol"] in ("board", "council"):
        count_ballots(events, found, header["protocol"] == "board")
    elif header["protocol"] in ("accord", "counsel"):
        {"accord": count_accord, "counsel": count_counsel}[header["protocol"]](events, found)
    elif of(events, "synthesis") or of(events, "result"):
        found.items[None] = {}
    for each in of(events, "dissent"):
        reason = each.get("reason")
        found.objects(each.get("actor"), None if reason and reason in each["text"] else each["text"], reason)
    return found


def differences_in_items(found, header, events, row):
    if {each["item"] for each in row["items"]} != set(found.items):
        yield "items", [each["item"] for each in row["items"]], list(found.items)
    if not set(row["participants"]) <= {actor["id"] for actor in header["actors"]}:
        yield "participants", row["participants"]
    recorded = {each.get("actor") for each in of(events, "dissent")}
    for item in row["items"] if header["protocol"] != "decide" else ():
        votes, shown = found.items.get(item["item"], {}), item["positions"]
        if missing := votes.keys() - {*shown, *item["earlier"], *item["absent"]}:
            yield "members", item["item"], missing
        for actor, stood in shown.items():
            # A counsel's seat whose dissent is on record is against, whatever changes it asked for.
            is_by_dissent = header["protocol"] == "counsel" and actor in recorded and stood == "against"
            sides = [votes[actor][-1]] if actor in votes else []
            if not is_by_dissent and (None if stood in ("chose", "unclear") else stood) not in sides:
                yield "position", item["item"], actor, stood, sides


def differences_in_dissent(found, entries):
    listed = [(entry["who"], entry["item"]) for entry in entries]
    if {who for who, _ in listed} != found.objectors or len(set(listed)) != len(listed):
        yield "objectors", listed, found.objectors
    for item, votes in found.items.items():
        for actor in (actor for actor, sides in votes.items() if set(sides) & set(OBJECTING)):
            if (actor, item) not in listed:
                yield "objection", item, actor
    for actor, text in found.words:
        points = (point for entry in entries if entry["who"] == actor for point in (entry, *entry["more"]))
        if not any(text in point["words"] or text in point["why"] for point in points):
            yield "words", actor, text[:80]


def sources(name):
    """Returns each path to seal, with the options that it needs."""
    if name == "examples":
        return [(EXAMPLES, {})]
    if name == "data/mapped":
        return [(samples(name), {"config": shutil.copy(each, ".")}) for each in EXAMPLES.glob("mappings/*")]
    if name in FOLDERS:
        return [(samples(name), {})]
    paths = sorted(path for path in samples(name).iterdir() if path.name != "expected.json")
    if name in UNDECLARED:
        return [(path, {}) for path in paths]
    readings = (samples(WITH_READINGS[name]) / f"{path.name}.reading.jsonl" for path in paths)
    return [(path, {"reading": r} if r.exists() else {}) for path, r in zip(paths, readings, strict=True)]


@pytest.mark.parametrize("name", ["examples", *FOLDERS, *UNDECLARED, *WITH_READINGS])
def test_the_site_has_each_runs_items_members_and_objections(key, name):
    logs = {}
    for path, options in sources(name):
        logs |= {log[0]["id"]: log for log in accord_archive.read(path, **options)}
        cli("seal", path, *(f"--{option}={value}" for option, value in options.items()))
    cli("site")
    rows, dissent = (
        json.loads(Path(f"build/site/data/{each}.json").read_text())[each]
        for each in ("decisions", "dissent")
    )
    assert {row["id"] for row in rows} == logs.keys() != set()
    found = []
    for row in rows:
        header, *events = logs[row["id"]]
        entries = [entry for entry in dissent if entry["run"] == row["id"]]
        count = counted(header, events)
        differences = (
            *differences_in_items(count, header, events, row),
            *differences_in_dissent(count, entries),
        )
        found += [(row["title"], *each) for each in differences]
    assert found == [], "\n".join(map(str, found))
