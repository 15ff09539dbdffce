import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from support import EXAMPLES, ROOT, cli, fetched, shell, write
from support.hostile import HOSTILE
from support.logs import ACCORD, DRAFTS, UNSIGNED, event, says

WAIVER = '[[waivers]]\nrun="accord"\nrule="accord/current-signatures"\nreason="Known."'


@pytest.fixture
def logs():
    UNSIGNED.save("logs/a b,c:%.jsonl")
    for number, log in enumerate(HOSTILE):
        log.save(f"logs/hostile-{number}.jsonl")
    return "logs"


def report(format_name, *arguments, status=1):
    return cli("check", *arguments, "--format", format_name, status=status).stdout


def test_json_matches_its_schema(logs):
    found = json.loads(report("json", logs, EXAMPLES, "missing", "--require-outcome", status=2))
    jsonschema.validate(found, json.loads((ROOT / "schemas/report.schema.json").read_text()))
    assert (len(found["runs"]), found["errors"][0]["path"]) == (16, "missing")


def test_sarif_matches_the_official_schema(logs):
    write({"accord-archive.toml": WAIVER})
    sarif = json.loads(report("sarif", logs, EXAMPLES, "missing", "--require", "all", status=2))
    jsonschema.validate(sarif, json.loads(fetched("sarif-schema.json").read_text()))
    (run,) = sarif["runs"]
    assert {result["ruleId"] for result in run["results"]} <= {
        rule["id"] for rule in run["tool"]["driver"]["rules"] if rule["help"]["text"]
    }
    assert any(result.get("relatedLocations") for result in run["results"])
    assert any(result.get("suppressions") for result in run["results"])


def test_sarif_paths_are_from_the_repository_and_fingerprints_survive_a_move(monkeypatch):
    shell("git init -q .")
    UNSIGNED.save("team/one.jsonl")
    UNSIGNED.insert("selection", says("more", "user", "Also this.")).save("team/two.jsonl")
    monkeypatch.chdir("team")
    first, second = (
        json.loads(report("sarif", name))["runs"][0]["results"][0] for name in ("one.jsonl", "two.jsonl")
    )
    assert first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "team/one.jsonl"
    assert first["partialFingerprints"] == second["partialFingerprints"]


def test_junit_is_well_formed_whatever_was_logged(logs):
    root = ElementTree.fromstring(report("junit", logs))
    assert len(root.findall("testsuite")) == 6
    assert len(root.findall(".//failure")) == int(root.get("failures")) > 0


def test_github_annotations_cannot_be_forged(logs):
    lines = report("github", logs).splitlines()
    assert any(line.startswith("::error file=logs/a b%2Cc%3A%25.jsonl,line=17") for line in lines)
    assert all(
        re.match(r"::(error|warning|notice) file=", line) for line in lines if line.lstrip().startswith("::")
    )


def test_markdown_summary_holds_no_markup_of_a_log(logs):
    html = MarkdownIt("gfm-like", {"linkify": False}).render(report("markdown", logs))
    assert "<table>" in html
    assert "<img" not in html


@pytest.mark.parametrize("format_name", ["text", "json", "sarif", "junit", "github", "markdown"])
def test_no_report_steers_a_terminal_or_shows_a_draft(logs, format_name):
    ACCORD.headed(id="leak").insert("bob", says("leak", "ann", DRAFTS["ann"])).save("logs/leak.jsonl")
    text = report(format_name, logs)
    assert not set(text) & set("\x1b\x07\u202e")
    assert "change feed" not in text


def test_text_report_puts_the_breach_first():
    lines = report("text", EXAMPLES).splitlines()
    assert lines[0].startswith("error[accord/current-signatures]")
    assert lines[-1].startswith("10 runs checked: 2 errors")
    assert "unproven" not in cli("check", EXAMPLES, "--quiet", status=1).output


def test_output_and_summary_files():
    cli(
        "check",
        UNSIGNED.save(),
        "--format",
        "json",
        "--output",
        "out/report.json",
        "--summary",
        "summary.md",
        status=1,
    )
    assert not json.loads(Path("out/report.json").read_text())["passed"]
    assert "current" in Path("summary.md").read_text()


def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[" in cli("check", UNSIGNED.save(), status=1, color=True).output
    assert "\x1b[" not in cli("check", "accord.jsonl", status=1, color=True, env={"NO_COLOR": "1"}).output
    assert "\x1b[" not in shell("accord-archive check accord.jsonl", status=1, env=os.environ)


def sarif_of(*paths, status):
    return json.loads(cli("check", *paths, "--format", "sarif", status=status).stdout)["runs"][0]


def test_sarif_has_what_github_reads():
    write(
        {
            "accord-archive.toml": (
                '[[waivers]]\nrun = "old"\nrule = "accord/current-signatures"\nreason = "Agreed."'
            )
        }
    )
    run = sarif_of(UNSIGNED.save(), UNSIGNED.headed(id="old").save(), status=1)
    for rule in run["tool"]["driver"]["rules"]:
        assert all(0 < len(rule[part]["text"]) <= 1024 for part in ("shortDescription", "fullDescription"))
        assert rule["help"]["text"]
    new, waived = run["results"]
    assert (new["level"], waived["level"]) == ("error", "note")
    assert "Waived: Agreed." in waived["message"]["text"]
    assert len({each["partialFingerprints"]["primaryLocationLineHash"] for each in (new, waived)}) == 2
    region = new["locations"][0]["physicalLocation"]["region"]
    assert region.keys() == {"startLine", "startColumn", "endLine", "endColumn"}


def carrying(**counts):
    breaches = (
        event(f"{severity}-{n}", "breach", rule="accord/quorum", message=f"{severity} {n}", severity=severity)
        for severity, count in counts.items()
        for n in range(count)
    )
    return ACCORD.add(*breaches).save()


def test_sarif_keeps_the_gravest_results_that_github_would():
    run = sarif_of(carrying(warning=5000, error=3), status=1)
    assert (len(run["results"]), [each["level"] for each in run["results"]].count("error")) == (5000, 3)
    assert "3 more results" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_annotations_beyond_ten_of_a_level_are_counted_and_logged():
    lines = cli("check", carrying(error=25, warning=10), "--format", "github", status=1).stdout.splitlines()
    assert [sum(line.startswith(f"::{level} ") for line in lines) for level in ("error", "warning")] == [
        10,
        10,
    ]
    assert "::error title=more::16 more like these are in this step's log." in lines
    assert sum(line.startswith("error[accord/quorum]") for line in lines) == 16
