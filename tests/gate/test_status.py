"""Each run's status, the exit status that follows from it, and the questions that decide nothing."""

import asyncio
import json
import os
import pickle
import shutil
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml
from markdown_it import MarkdownIt
from mcp import Client, StdioServerParameters
from support import ROOT, cli, only_run, shell, write
from support.logs import ACCORD, BOARD, COUNCIL, LAWFUL, TOKEN, UNSIGNED, event, says

import accord_archive
from accord_archive import reports, runlog
from accord_archive.model.charter import Charter
from accord_archive.model.run import Location
from accord_archive.pipeline.finding.event_ids import with_ids_of
from accord_archive.privacy import Privacy
from accord_archive.protocols import NAMES, audit_with_remarks, find_rule, protocol_named
from accord_archive.reports import as_text
from accord_archive.reports.audit import Audit
from accord_archive.reports.checked import Checked, unconfirmed_problem
from accord_archive.rules.policy import Policy

NO_BALLOTS = COUNCIL.lacking("ballots").drop("ballot", "vote-ann", "vote-bob", "vote-cy")
NOT_SHOWN = (
    "The record cannot show its result: this source does not record each seat's vote; "
    "a ballot with one line per seat, or the host's own log would show it."
)
PEEKED = BOARD.insert("bob", event("peek", "read", actor="bob", of="ann"))
REJECTED = (
    BOARD.set("bob", option="no", text="Not on a Monday.")
    .drop("tally", "resolution")
    .add(event("claim", "claim", outcome="rejected"))
)


def settings(text):
    write({"accord-archive.toml": text})


def checked(*arguments, status):
    return json.loads(cli("check", *arguments, "--format", "json", status=status).stdout)


@pytest.mark.parametrize(
    ("log", "status", "exit_status"),
    [
        *((log, "confirmed", 0) for log in LAWFUL.values()),
        (REJECTED, "confirmed", 0),
        (COUNCIL.drop("dissent"), "confirmed", 0),
        (ACCORD.lacking("drafts"), "confirmed", 0),
        (BOARD.headed(charter={"pass": 3}).lacking("reads", "vendors"), "confirmed", 0),
        (BOARD.set("eli", option="yes", abstains=False, actor="guest").drop("tally"), "confirmed", 0),
        (COUNCIL.set("dissent", basis="inferred"), "confirmed", 0),
        (COUNCIL.until("ballot"), "open", 0),
        (BOARD.lacking("reads").drop("resolution"), "open", 0),
        (UNSIGNED, "breach", 1),
        (PEEKED, "breach", 1),
        (BOARD.set("tally", counts={"yes": 5}).drop("resolution"), "breach", 1),
        (NO_BALLOTS, "unconfirmed", 3),
    ],
)
def test_each_run_has_one_status(log, status, exit_status):
    report = checked(log.save(), status=exit_status)
    assert (report["runs"][0]["status"], report["passed"]) == (status, exit_status == 0)
    assert cli("check", log.save(), status=exit_status).stdout.splitlines()[0].endswith(f"  {status}")


@pytest.mark.parametrize(
    ("log", "options", "reason", "line"),
    [
        (NO_BALLOTS, [], NOT_SHOWN, 1),
        (UNSIGNED, ["--ignore", "accord"], "says approved, but by its own evidence it is in progress.", 1),
        (BOARD.lacking("reads"), [], 'The charter sets "blind", but board/blind-first is unproven: ', 1),
        (BOARD.lacking("reads"), ["--ignore", "board/blind-first"], 'sets "blind"', 1),
        (BOARD.lacking("reads"), ["--select", "log"], 'sets "blind"', 1),
        (BOARD.lacking("vendors"), [], 'sets "vendors" and "max-rounds", but board/charter-kept', 1),
        (PEEKED, ["--ignore", "board/blind-first"], "found that bob saw ann's answer", 8),
        (PEEKED.set("peek", basis="inferred"), [], "found that bob saw ann's answer", 8),
        (BOARD.set("bob", basis="inferred"), [], "rests on a vote by bob that is only inferred.", 8),
        (BOARD.set("bob", basis="inferred"), ["--select", "log"], "a vote by bob", 8),
        (COUNCIL.headed(basis="inferred"), [], "a vote by ann", 15),
    ],
)
def test_an_unconfirmed_run_says_why(log, options, reason, line):
    report = checked(log.save(), *options, status=3)
    (problem,) = report["policy"]
    assert (report["runs"][0]["status"], problem["rule"]) == ("unconfirmed", "policy/outcome")
    assert reason in problem["message"]
    assert problem["location"]["line"] == line


def test_each_term_of_a_charter_is_applied_by_a_rule_that_exists():
    terms = {field.alias or name for name, field in Charter.model_fields.items()}
    assert protocol_named("board").charter_terms.keys() == terms
    for name in NAMES:
        for term, rule in protocol_named(name).charter_terms.items():
            assert term in terms
            assert find_rule(rule).family in (name, "log")


def test_the_settings_decide_what_is_a_breach():
    settings('severity = {"council/dissent-recorded" = "error"}')
    assert checked(COUNCIL.drop("dissent").save(), status=1)["runs"][0]["status"] == "breach"
    cli("waive", "council.jsonl", "--reason", "Old.")
    assert checked("council.jsonl", status=0)["runs"][0]["status"] == "breach"


@pytest.mark.parametrize(
    ("text", "arguments", "status"),
    [
        ("", ["--allow-unconfirmed"], 0),
        ("", ["--fail-on", "never"], 0),
        ("allow-unconfirmed = true", [], 0),
        ("", ["--quiet"], 3),
        ("", ["accord.jsonl"], 1),
        ("", ["accord.jsonl", "--allow-unconfirmed"], 1),
        ("", ["--require-outcome", "--allow-unconfirmed"], 1),
        ("", ["--require", "valid-ballots"], 1),
        ("", ["missing.jsonl"], 2),
    ],
)
def test_exit_status_3_gives_way_to_a_failure_and_can_be_allowed(text, arguments, status):
    settings(text)
    UNSIGNED.save()
    assert NOT_SHOWN in cli("check", NO_BALLOTS.save(), *arguments, status=status).stdout


def test_waive_excuses_the_runs_that_are_unconfirmed_today():
    NO_BALLOTS.save()
    UNSIGNED.save()
    assert "waived policy/outcome for council" in cli("waive", "--reason", "Old.").stdout
    report = checked(status=0)
    assert [run["status"] for run in report["runs"]] == ["breach", "unconfirmed"]
    assert "unused" not in cli("check", "--allow-unconfirmed").stdout
    NO_BALLOTS.headed(id="new").save()
    cli("check", status=3)


def test_an_expired_waiver_excuses_nothing():
    settings('[[waivers]]\nrun = "council"\nrule = "policy/outcome"\nreason = "Old."\nuntil = 2020-01-01')
    cli("check", NO_BALLOTS.save(), status=3)


@pytest.mark.parametrize(("before", "after", "status"), [("false", "true", 3), ("true", "false", 0)])
def test_a_change_cannot_allow_its_own_unconfirmed_run(before, after, status):
    settings(f"allow-unconfirmed = {before}")
    shell("git init -q . && git add -A && git commit -qm Start")
    settings(f"allow-unconfirmed = {after}")
    NO_BALLOTS.save()
    assert "allow-unconfirmed: changed since" in cli("check", "--since-ref", "HEAD", status=status).output
    cli("check", "--since-ref", "HEAD", "--allow-unconfirmed")


def test_the_library_passes_an_unconfirmed_run_only_if_it_is_allowed():
    run = [NO_BALLOTS.header, *NO_BALLOTS.events]
    settings("allow-unconfirmed = true")
    report = accord_archive.check(run, config=False)
    jsonschema.validate(report, json.loads((ROOT / "schemas/report.schema.json").read_text()))
    assert (report["passed"], report["runs"][0]["status"]) == (False, "unconfirmed")
    assert accord_archive.check(run, config=False, allow_unconfirmed=True)["passed"]
    assert accord_archive.check(run)["passed"]
    assert accord_archive.check(run, config="accord-archive.toml")["passed"]
    assert not accord_archive.check(run, config="accord-archive.toml", allow_unconfirmed=False)["passed"]


def test_mcp_gives_each_status_and_does_not_pass_an_unconfirmed_run():
    async def check_path():
        server = StdioServerParameters(
            command=shutil.which("accord-archive"), args=["mcp"], env=dict(os.environ)
        )
        async with Client(server) as client:
            return json.loads((await client.call_tool("check_path", {"path": "."})).content[0].text)

    ACCORD.save()
    NO_BALLOTS.save()
    answer = asyncio.run(check_path())
    assert not answer["passed"]
    assert [(run["status"], run["why_unconfirmed"], run["findings"]) for run in answer["runs"]] == [
        ("unconfirmed", NOT_SHOWN, []),
        ("confirmed", None, []),
    ]


@pytest.mark.parametrize(
    ("format_name", "words"),
    [
        ("text", ["unconfirmed[policy/outcome]", "\nunconfirmed  ", "2 runs checked: 1 unconfirmed."]),
        ("markdown", ["Decision logs: unconfirmed", "\n| unconfirmed | ", "checked: 1 unconfirmed."]),
        ("github", ["::error file=council.jsonl,line=1,title=policy/outcome::Unconf", ": 1 unconfirmed."]),
        ("sarif", ['"level": "error",\n          "message": {\n            "text": "Unconfirmed: ']),
    ],
)
def test_no_format_shows_an_unconfirmed_run_as_a_pass(format_name, words):
    output = cli("check", ACCORD.save(), NO_BALLOTS.save(), "--format", format_name, status=3).stdout
    assert output.count(NOT_SHOWN) == 1
    assert [each for each in words if each not in output] == []


@pytest.mark.parametrize(
    ("options", "status", "kind"), [([], 3, "failure"), (["--allow-unconfirmed"], 0, "skipped")]
)
def test_junit_fails_an_unconfirmed_run_unless_it_is_allowed(options, status, kind):
    output = cli("check", NO_BALLOTS.save(), "--format", "junit", *options, status=status).stdout
    suite = ElementTree.fromstring(output).find("testsuite")
    assert suite.find("properties/property").attrib == {"name": "status", "value": "unconfirmed"}
    assert suite.find(f"testcase[@name='policy/outcome']/{kind}").get("message").endswith(NOT_SHOWN)
    assert int(suite.get("failures")) == bool(status)


def test_the_action_can_allow_an_unconfirmed_run(tmp_path):
    Path("accord-archive").mkdir()
    Path("accord-archive/bin").symlink_to(Path(shutil.which("accord-archive")).parent)
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    runner = os.environ | dict.fromkeys(("SINCE_REF", "REQUIRE", "FAIL_ON"), "")
    runner |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": "out", "PATHS": str(NO_BALLOTS.save())}
    shell(script, status=3, env=runner | {"ALLOW_UNCONFIRMED": "false"})
    shell(script, env=runner | {"ALLOW_UNCONFIRMED": "true"})


def test_an_unconfirmed_run_is_sealed_and_its_page_says_so(key):
    logs = {"confirmed": BOARD, "open": COUNCIL.until("ballot"), "unconfirmed": BOARD.lacking("reads")}
    for status, log in logs.items():
        log.headed(id=status).save(f"logs/{status}.jsonl")
    cli("seal", "logs", "--fail-on", "error")
    assert {run["id"]: run["status"] for run in checked("archive", status=3)["runs"]} == {s: s for s in logs}
    cli("build", UNSIGNED.headed(id="breach").save())
    for status in (*logs, "breach"):
        page = Path("build/site/decisions", status, "index.html").read_text()
        assert f">{status.capitalize()}</span>" in page.partition('id="status"')[2].partition("<h1")[0]


def run_of(log, *questions):
    run = runlog.from_records([log.header, *log.events], "minutes.md")
    run.questions += [(Location("minutes.md", 7), question) for question in questions]
    return run


def check_of(run, **options):
    policy = Policy(today=None, **options)
    return Checked(policy, [Audit.of(run, *audit_with_remarks(run), policy, Privacy().screen(run))])


@pytest.mark.parametrize(
    ("log", "options", "status"),
    [(ACCORD, {}, 3), (ACCORD, {"allow_unconfirmed": True}, 0), (UNSIGNED, {}, 1)],
)
def test_a_problem_of_the_repository_can_give_exit_status_3(log, options, status):
    found = check_of(run_of(log), **options)
    found.remarks.append(unconfirmed_problem(found.policy, "policy/link", "Not checked.", Location("a.md")))
    assert (found.exit_status, found.passed) == (status, status == 0)


def test_questions_are_shown_as_text_and_decide_nothing():
    question = "Is <img src=x> | `a` a vote?\n::error::forged \x1b[2J"
    found = check_of(run_of(BOARD, question, f"Is {TOKEN} a vote?"))
    assert (found.exit_status, only_run(BOARD.save())["questions"]) == (0, [])
    (run,) = json.loads(reports.render(found, "json"))["runs"]
    place = {"path": "minutes.md", "line": 7, "pointer": None}
    assert run["questions"] == [{"message": text, "location": place} for text in (question, "[withheld]")]
    terminal, quiet = (as_text.render(found, lambda text, _: text, quiet=each) for each in (False, True))
    github, markdown = reports.render(found, "github"), reports.render(found, "markdown")
    assert "question: Is <img" in terminal
    assert quiet == ""
    assert github.startswith("::notice file=minutes.md,line=7,title=question::Is <img")
    assert "<code>Is &lt;img" in MarkdownIt("gfm-like", {"linkify": False}).render(markdown)
    assert not any("\x1b" in each or "\n::error" in each for each in (terminal, github, markdown))


def test_questions_follow_a_run_but_stay_out_of_its_log():
    def talk(*texts):
        return run_of(BOARD.add(*(says(f"e{n}", "ann", text) for n, text in enumerate(texts, 1))), "A vote?")

    sealed, grown = talk("Second."), talk("First.", "Second.")
    renamed = with_ids_of(sealed, grown, {each.id for each in sealed.events})
    assert renamed is not grown
    assert renamed.questions == pickle.loads(pickle.dumps(grown)).questions == grown.questions != []
    assert "A vote?" not in json.dumps(runlog.to_records(grown))
