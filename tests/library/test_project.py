"""`Project`, and that it cannot disagree with the command line or MCP."""

import json
import os
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, cli, contents, shell, write
from support.github import OLD, pull, review
from support.logs import ACCORD, BOARD, COUNCIL, DRAFTS, UNSIGNED, event
from support.mcp import session

import accord_archive
from accord_archive import AccordError, Project, Recorder

STRICT = '[charters.ours]\npass = "unanimous"'
WAIVED = '[[waivers]]\nrun = "accord"\nrule = "accord/current-signatures"\nreason = "Old."'
STALE = json.dumps(pull(review("ann", "APPROVED", OLD, 9)))
MINUTES = (EXAMPLES / "minutes/release-4-3.md").read_text()
CASES = {
    "lawful": (BOARD, "", "confirmed", 0),
    "under the project's charter": (BOARD, STRICT, "breach", 1),
    "undecided": (BOARD.until("tally"), "", "open", 0),
    "unsigned": (UNSIGNED, "", "breach", 1),
    "waived": (UNSIGNED, WAIVED, "breach", 0),
    "a graver warning": (
        COUNCIL.drop("dissent"),
        'severity = {"council/dissent-recorded" = "error"}',
        "breach",
        1,
    ),
    "signatures are required": (BOARD, "require-signatures = true", "breach", 1),
    "minutes": ({"case/minutes.md": MINUTES}, "", "breach", 1),
    "a pull request": ({"case/7.json": STALE}, "allow-unconfirmed = true", "unconfirmed", 0),
    "unchecked": (
        {"case/transcript.md": "# Notes\n", "case/resolutions.md": "We ship.\n"},
        "",
        "unconfirmed",
        3,
    ),
}


@pytest.mark.parametrize(("source", "settings", "status", "exit_status"), CASES.values(), ids=CASES)
@pytest.mark.usefixtures("warm_start")
def test_every_interface_gives_the_same_status_and_findings(source, settings, status, exit_status):
    write(source) if isinstance(source, dict) else source.save("case/run.jsonl")
    write({"accord-archive.toml": settings})
    report = json.loads(cli("check", "case", "--format", "json", status=exit_status).stdout)
    (run,) = report["runs"]
    findings = [
        (result["rule"], each["severity"], each["message"])
        for result in run["results"]
        for each in result["findings"]
    ]
    expected = (exit_status == 0, status, findings)
    assert (report["passed"], run["status"], bool(findings)) == (exit_status == 0, status, status == "breach")

    result = Project().check("case")
    own = [(each.rule, each.severity, each.message) for each in result.runs[0].findings]
    assert (bool(result), result.runs[0].status, own) == expected
    assert result.as_json() == accord_archive.check("case") == report

    async def talk(call):
        answer = await call("check_path", path="case")
        own = [(each["rule"], each["severity"], each["message"]) for each in answer["runs"][0]["findings"]]
        assert (answer["passed"], answer["runs"][0]["status"], own) == expected

    session(talk)


def test_the_settings_apply_unless_a_call_says_otherwise():
    write({"accord-archive.toml": STRICT})
    assert not accord_archive.check(BOARD.save())["passed"]
    assert accord_archive.check("board.jsonl", config=False)["passed"]
    BOARD.until("tally").save("open.jsonl")
    advice = Recorder("open.jsonl").add("claim", outcome="approved").advice
    assert "board/threshold" in [each.rule for each in advice]


def test_finding_no_run_is_no_pass():
    Path("empty").mkdir()
    assert "no run found" in str(Project().check("empty").errors[0])
    assert not accord_archive.check("empty")["passed"]
    assert Project().check("empty", allow_empty=True)
    with pytest.raises(AccordError, match="no run found"):
        Project.init().seal()


def test_it_seals_publishes_and_verifies_a_project_in_another_folder():
    Project.init("team")
    ACCORD.save("team/decisions/accord.jsonl")
    UNSIGNED.headed(id="unsigned").save("team/decisions/unsigned.jsonl")
    stages = []
    project = Project("team", progress=lambda *told: stages.append(told))
    built = project.build()
    assert [(run.id, run.action) for run in built.runs] == [("accord", "new"), ("unsigned", "new")]
    assert ("Sealing", 2, 2) in stages
    assert json.loads(json.dumps(built.as_json()))["site"] == "team/build/site"
    assert {run.action for run in project.seal().runs} == {"unchanged"}
    assert project.verify(built.site).runs_with_breach == ["unsigned"]
    cli("verify", built.site, "--config", "team/accord-archive.toml", "--pages")
    assert os.listdir() == ["team"]  # noqa: PTH208
    assert not any(
        draft.encode() in data for draft in DRAFTS.values() for data in contents("team/archive").values()
    )
    write({"team/build/site/index.html": "Forged."})
    forged = project.verify(built.site)
    assert not forged
    assert forged.problems[0].path.endswith("index.html")


def test_bad_input_seals_nothing():
    project = Project.init()
    ACCORD.save("decisions/accord.jsonl")
    before = contents("archive")
    with pytest.raises(AccordError, match="there is no text"):
        project.seal(withhold="accord/none.text")
    write({"decisions/bad.jsonl": '{"format": "accord-run-log/1"}\n'})
    with pytest.raises(AccordError, match=r"bad\.jsonl"):
        project.build()
    assert contents("archive") == before


def test_a_look_up_gives_the_words_and_notices_each_change(monkeypatch):
    project = Project.init()
    BOARD.set("resolution", conditions=["The okapis are fed first."]).save("decisions/board.jsonl")
    COUNCIL.save("decisions/council.jsonl")
    first, *_ = project.decisions("Who feeds an okapi?")
    assert (first.id, first.status, first.in_force) == ("board", "confirmed", True)
    assert "The okapis are fed first." in first.wording
    assert "Monday is a holiday." in [each.words for each in project.decisions("holidays")[0].objections]
    assert project.decisions('" OR zebra* NEAR(') == []
    project.seal()
    stages = []
    project = Project(progress=lambda *told: stages.append(told))
    assert (len(project.decisions()), bool(stages)) == (2, True)
    stages.clear()
    assert (len(project.decisions("okapi")), stages) == (1, [])
    BOARD.headed(id="later", reverses="board").add(event("m", "message", actor="ann", text="Hi.")).save(
        "decisions/later.jsonl"
    )
    assert project.decisions("okapi")[0].standing == "reversed"
    cli("redact", "--matching", "okapis", "--reason", "Private.")
    assert project.decisions("okapi") == []


def test_the_example_panel_runs_with_no_model():
    output = shell(f"{sys.executable} {EXAMPLES / 'panel/panel.py'}")
    assert output.splitlines()[-2:] == ["approved confirmed", "True"]


def test_a_rare_word_ranks_first_and_a_common_one_still_finds_the_rest():
    titles = ["Cache policy", "Cache size", "Cache keys", "Queue policy", "Logging"]
    for number, title in enumerate(titles):
        ACCORD.headed(id=f"run-{number}", title=title).save(f"logs/{number}.jsonl")
    project = Project(config=False)
    found = [each.title for each in project.decisions("cache queue")]
    assert (found[0], sorted(found[1:])) == ("Queue policy", sorted(titles[:3]))
    assert [each.title for each in project.decisions("cache queue", limit=2)] == found[:2]
