"""Other tools' JSON, JSON Lines, YAML and CSV, read by a mapping in the settings."""

import asyncio
import json
import os
from pathlib import Path

import mcp
import pytest
from support import EXAMPLES, broken, cli, contents, json_lines, samples, shell, verdicts, write

import accord_archive

SETTINGS = "accord-archive.toml"
PANEL = {
    "files": ["logs/*"],
    "complete": True,
    "id": "id",
    "votes": "reviews",
    "member": "model",
    "vote": "verdict",
    "outcome": "decision",
}
MEMBERS = ("ann", "bob", "cy")


def settle(more="", **changes):
    """Writes the settings. A change to None leaves that setting out."""
    terms = {key.replace("_", "-"): value for key, value in (PANEL | changes).items() if value is not None}
    lines = "".join(f"{key} = {json.dumps(value)}\n" for key, value in terms.items())
    write({SETTINGS: f'sources = ["logs"]\n[mappings.panel]\n{lines}{more}'})


def panel(*votes, decision="approved", **fields):
    """A vote is its word, or its fields."""
    reviews = [
        {"model": member} | (vote if isinstance(vote, dict) else {"verdict": vote})
        for member, vote in zip(MEMBERS, votes, strict=False)
    ]
    return {"id": 1, "reviews": reviews, "decision": decision} | fields


def save(*runs):
    write({"logs/runs.jsonl": json_lines(runs)})


def checked():
    report = accord_archive.check(config=SETTINGS)
    assert report["errors"] == []
    return report["runs"]


def statuses():
    return [run["status"] for run in checked()]


def refusal():
    return cli("check", status=2).output


AS_CSV = "id,model,verdict,decision\n1,ann,yes,approved\n2,ann,no,approved\n1,bob,yes,\n2,bob,no,Approved.\n"
TWO_RUNS = [panel("yes", "yes"), panel("no", "no", id=2)]
AS_YAML = """
id: 1
reviews: [&ann {model: ann, verdict: yes}, {<<: *ann, model: bob}]
decision: approved
---
id: 2
reviews: [{model: ann, verdict: no}, {model: bob, verdict: false}]
decision: true
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps(TWO_RUNS, indent=2)),
        ("a.jsonl", json_lines(TWO_RUNS)),
        ("a.yaml", AS_YAML),
        ("a.csv", AS_CSV),
        ("a.csv", "\ufeff" + AS_CSV.replace(",", ";").replace("\n", "\r\n") + ";;;\r\n"),
        ("a.csv", "sep=;\n" + AS_CSV.replace(",", ";")),
        ("a.tsv", AS_CSV.replace(",", "\t").encode("utf-16")),
    ],
)
def test_each_format_gives_the_same_runs(name, text):
    settle(votes=None if name.endswith("sv") else "reviews")
    write({f"logs/{name}": text})
    assert [(run["id"], run["status"]) for run in checked()] == [
        ("panel-1", "confirmed"),
        ("panel-2", "breach"),
    ]


def test_a_column_is_named_as_it_is_written_and_a_finding_names_its_line():
    settle(files=["logs/*.csv"], votes=None, member="Reviewer name", failed="timed-out")
    header = "id,Reviewer name,verdict,decision,timed-out\n"
    write({"logs/a.csv": f"{header}1,ann,yes,approved,TRUE\n1,bob,no,approved,FALSE\n"})
    output = cli("check", status=1).output
    assert "0 of 2 members are for it, and 1 against" in output
    assert "a.csv:3" in output


CHARTER = '[charters.all]\nmembers = ["ann", "bob", "cy"]\n'


@pytest.mark.parametrize(
    ("run", "terms"),
    [
        (panel("no", "no", "yes"), None),
        (panel("A", "A", "B", decision="B"), None),
        (panel(), None),
        (panel("yes", "yes"), "quorum = 3"),
        (panel("yes", "yes", "no"), 'veto = ["cy"]'),
        (panel("yes", "yes", "yes"), 'heard = ["bot"]'),
        (panel("yes", "yes", "yes", decision="rejected"), 'pass = "majority"'),
    ],
)
def test_only_a_log_that_is_declared_complete_has_a_breach(run, terms):
    save(run)
    charter = CHARTER + terms if terms else ""
    settle(charter)
    assert statuses() == ["breach"]
    settle(charter, complete=None)
    assert [(each["status"], broken(each)) for each in checked()] == [("unconfirmed", set())]
    assert "set complete = true under [mappings.panel]" in cli("check", status=3).output


@pytest.mark.parametrize(
    ("decision", "status"), [("approved", "confirmed"), (None, "open"), ("pending", "open")]
)
def test_a_log_that_is_not_declared_complete_never_passes(decision, status):
    save(panel("yes", "yes", decision=decision))
    settle()
    assert statuses() == [status]
    settle(complete=None)
    assert statuses() == ["unconfirmed"]


@pytest.mark.parametrize(
    "run",
    [
        {"id": 1, "decision": "approved"},
        {"id": 1, "reviews": panel("yes", "yes")["reviews"]},
        panel("no", {}, {}),
        panel("no", {"verdict": "yes", "model": None}),
        panel("yes", *[{"model": "ann", "verdict": word} for word in ("yes", "no")]),
        panel("SAFE", "SAFE", decision="deploy"),
        panel("A", "B", decision="B"),
        panel("18", "18.00", "20", decision="18"),
    ],
)
def test_what_the_log_leaves_open_is_neither_a_breach_nor_a_pass(run):
    settle()
    save(run, panel("yes", "yes", id=2))
    assert statuses() == ["unconfirmed", "confirmed"]


def test_members_who_are_named_otherwise_than_the_voters_are_not_accused():
    settle(members="seats")
    save(panel("yes", "yes", seats=["Ann Lee", "Bob Ray"]), panel("yes", "yes", id=2, seats=["Ann", "Bob"]))
    assert statuses() == ["unconfirmed", "confirmed"]


def test_words_give_sides_and_unknown_rules_accuse_nobody():
    save(panel("SAFE", "SAFE", decision="deploy"), panel("UNSAFE", "UNSAFE", decision="deploy", id=2))
    words = 'words = { safe = "for", unsafe = "against", deploy = "for" }'
    settle(words)
    assert statuses() == ["confirmed", "breach"]
    settle(words, rules_unknown=True)
    assert statuses() == ["unconfirmed", "unconfirmed"]


def test_the_last_round_decides_wherever_it_stands_in_the_file():
    settle(round="_run.round")
    rejected = panel("no", "no", decision="rejected", round=1)
    save(panel("yes", "yes", round=2), rejected, rejected | {"id": 2}, panel("yes", round=2, id=2))
    assert statuses() == ["confirmed", "unconfirmed"]


@pytest.mark.parametrize("setting", [None, "round"])
def test_the_outcome_may_have_a_line_of_its_own(setting):
    settle(votes=None, round=setting)
    votes = [{"id": 1, "round": 1, "model": member, "verdict": "yes"} for member in MEMBERS]
    save(*votes, {"id": 1, "round": 1, "decision": "approved"})
    assert statuses() == ["confirmed"]


def test_a_runoff_among_some_of_the_members_is_no_breach():
    settle(time="at")
    cast = [("ann", "A", 9), ("bob", "A", 9), ("cy", "C", 9), ("cy", "B", 10)]
    votes = [{"model": who, "verdict": what, "at": f"2027-01-01T{hour:02}:00"} for who, what, hour in cast]
    save(panel(decision="B", reviews=votes))
    assert statuses() == ["unconfirmed"]


def test_a_vote_after_the_decision_does_not_carry_it():
    settle(time="at", decided_at="closed")
    votes = [{"model": "ann", "verdict": "yes", "at": "2027-01-01T12:00:00Z"}]
    votes += [{"model": "ann", "verdict": "no", "at": "2027-01-01T10:00:00Z"}]
    save(*(panel(*votes, id=hour, closed=f"2027-01-01T{hour}:00:00Z") for hour in (11, 13)))
    assert statuses() == ["breach", "confirmed"]


@pytest.mark.parametrize(
    ("voted_on", "adopted", "verdict"),
    [
        ("1.10", "1.10", "holds"),
        ("1.1", "1.10", "violated"),
        ("abc1234", "abc1234def", "holds"),
        ("null", "2", "unproven"),
        ("2", "null", "unproven"),
    ],
)
def test_versions_are_compared_as_they_are_written(voted_on, adopted, verdict):
    settle(version="on", adopted="head")
    votes = "".join(f"- {{model: {member}, verdict: yes, on: {voted_on}}}\n" for member in MEMBERS)
    write({"logs/a.yml": f"id: 1\nhead: {adopted}\ndecision: approved\nreviews:\n{votes}"})
    assert verdicts(checked()[0])["board/current-version"] == verdict


def test_whoever_decides_is_not_accused_of_giving_no_reason():
    settle(CHARTER + 'decides = ["cto"]', decided_by="by")
    save(panel("no", "no", "yes", by="cto"))
    assert statuses() == ["unconfirmed"]


def test_an_optional_field_is_an_error_only_if_the_whole_file_lacks_it():
    settle(failed="error")
    for vote in ({"error": "timeout"}, {"verdict": "yes", "error": None}):
        save(panel("yes", "yes", vote))
        assert statuses() == ["confirmed"]
    save(panel("yes", "yes"))
    assert "logs/runs.jsonl:1: in vote 1, mappings.panel.failed = `error` finds nothing" in refusal()
    settle(failed="not_null(error, '')")
    assert statuses() == ["confirmed"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"vote": "verdikt"}, 'the keys there are model, verdict (did you mean "verdict"?)'),
        ({"votes": "reviews[?kind == 'vote']"}, "the keys there are id, reviews, decision, meta"),
        ({"outcome": "meta.result"}, "the keys under meta are day"),
        ({"runs": "sessions"}, "the keys of the first element of the list there are id, reviews"),
        ({"id": "[id, part]"}, "mappings.panel.id = `[id, part]` finds nothing"),
        ({"id": "decision"}, "gives two runs the same id"),
        ({"vote": "@"}, "gives an object, and not one value"),
        ({"member": None}, "a list of votes needs it"),
        ({"date": "meta.day"}, "gives no time that is certain"),
        ({"title": "length(id)"}, "gives length() a value that it cannot take"),
        ({"votes": "reviews["}, f'{SETTINGS}: "mappings.panel": "votes" is no valid JMESPath expression'),
        ({"title": "lenght(id)"}, 'there is no function "lenght" (did you mean "length"?)'),
        ({"version": "commit"}, "give both or neither"),
        ({"reasons": "why"}, 'unknown key "mappings.panel.reasons" (did you mean "reason"?)'),
    ],
)
def test_a_wrong_mapping_is_refused_with_its_cause(changes, message):
    settle(**changes)
    save(*(run | {"meta": {"day": "01/02/2027"}} for run in TWO_RUNS))
    assert message in refusal()


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", BOMB, "over the limit of 200 for expansion"),
        ("a.yaml", "a: &a [*a]", "names no earlier value"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.yaml", "id: 1\nid: 2", "has a key twice"),
        ("a.yaml", "id: 1\n- 2", "a.yaml:2: not valid YAML"),
        ("a.csv", "id,id\n1,2", 'two columns are named "id"'),
        ("a.csv", "id,model\n1,ann,yes", "a.csv:2: this row has more cells"),
        ("a.csv", 'id,model\n1,"ann\n2,bob', "a.csv:2: not valid CSV"),
        ("a.jsonl", json_lines(TWO_RUNS)[:-9], "a.jsonl:2: the last line is cut off"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file_is_refused(name, text, message):
    settle()
    write({f"logs/{name}": text})
    assert message in refusal()


@pytest.mark.parametrize("path", ["logs", "logs/runs.jsonl"])
def test_an_unknown_data_file_points_to_mappings(path):
    save(*TWO_RUNS)
    assert "[mappings.NAME]" in cli("check", path, status=2).output


def test_free_text_never_becomes_an_id(key):
    secret = "buy the Zebra company before its results are out"
    settle(id="question")
    save(
        panel(
            secret, {"model": f"one who would {secret}", "verdict": secret}, decision=secret, question=secret
        )
    )
    cli("seal")
    assert statuses() == ["confirmed"]
    holding = [name for name, data in contents("archive").items() if b"zebra" in data.lower()]
    assert [Path(name).name for name in holding] == ["texts.jsonl"]


def test_runs_keep_their_ids_through_every_command_as_their_file_moves_and_grows(key):
    settle()
    save(TWO_RUNS[0])
    cli("build")
    assert Path("build/site/decisions/panel-1/index.html").is_file()
    sealed = contents("archive")
    Path("logs/runs.jsonl").rename("logs/moved.jsonl")
    cli("seal")
    assert contents("archive") == sealed
    write({"logs/moved.jsonl": json_lines([panel("yes", "yes", id=0), TWO_RUNS[0]])})
    verify = ("verify", "archive", "--trust", f"{key}.pub", "--source", "logs")
    assert "Compared 1 run" in cli(*verify).output
    assert "panel-0" in cli("list").output
    cli("convert", "logs", "--run", "panel-1", "--out", "converted")
    assert "panel-1" in cli("check", "converted", "--verbose").output
    write({"logs/moved.jsonl": json_lines([panel("yes", "no")])})
    assert "differs from its record" in cli(*verify, status=1).output


def test_a_change_is_read_by_the_mapping_of_its_base_commit():
    settle()
    save(TWO_RUNS[0])
    shell("git init -q && git add . && git commit -qm base")
    cli("check", "--since-ref", "HEAD")
    save(*TWO_RUNS)
    settle(vote="'yes'")
    cli("check")
    output = cli("check", "--since-ref", "HEAD", status=1).output
    assert "error[board/threshold]" in output
    assert "mappings: changed since HEAD" in output
    save(panel("yes", "yes", "yes"))
    assert "its source was edited" in cli("check", "--since-ref", "HEAD", status=1).output


def test_many_files_are_read_by_worker_processes():
    settle(id="_name")
    write({f"logs/{n}.json": json.dumps(panel("yes", "yes")) for n in range(70)})
    assert "70 runs checked" in shell("accord-archive check")


def test_the_mcp_server_applies_mappings():
    settle()
    save(*TWO_RUNS)

    async def ask():
        async with mcp.Client(
            mcp.StdioServerParameters(command="accord-archive", args=["mcp"], env=dict(os.environ))
        ) as client:
            return await client.call_tool("check_path", {"path": "logs"})

    answer = json.loads(asyncio.run(ask()).content[0].text)
    assert [run["status"] for run in answer["runs"]] == ["breach", "confirmed"]


def by_example(name):
    report = accord_archive.check(samples("data/mapped"), config=EXAMPLES / "mappings" / f"{name}.toml")
    assert report["errors"] == []
    return report["runs"]


def test_aragora_calls_two_of_four_a_majority():
    split, unanimous = by_example("aragora")
    assert (broken(split), unanimous["status"], broken(unanimous)) == (
        {"board/threshold"},
        "confirmed",
        set(),
    )


def test_the_benchmark_has_two_missing_votes_and_a_tie_that_the_chair_breaks():
    runs = by_example("benchmark-votes")
    assert [run["status"] for run in runs] == [*["confirmed"] * 4, "unconfirmed", "confirmed"]
    notes = [" ".join(note["message"] for note in run["notes"]) for run in runs]
    assert [n for n, note in enumerate(notes) if "mistral-7b-instruct gave no vote" in note] == [2, 4]
    assert "chairman who broke a tie" in notes[4]
    assert not any(map(broken, runs))


def test_codev_is_not_accused_for_the_round_that_it_does_not_log():
    assert [(run["status"], broken(run)) for run in by_example("codev")] == [("unconfirmed", set())] * 2
