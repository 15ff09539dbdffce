"""Markdown that declares nothing: it raises questions, is published whole, and is never judged."""

import json
import shlex
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, broken, cli, only_run, shell, write
from support.minutes import council

import accord_archive

LAYOUTS = {
    "table": "| Reviewer | Verdict |\n|---|---|\n| Ada | approve |\n| Bo | approve |\n| Cy | block |",
    "table, turned": "| | Ada | Bo | Cy |\n|---|---|---|---|\n| Vote | approve | approve | block |",
    "list": "- **Ada:** approve\n- **Bo:** approve\n- **Cy:** block",
    "headings": "### Ada\n\nVote: approve\n\n### Bo\n\nVote: approve\n\n### Cy\n\nVote: block",
}
INVERTED = "# Should we block the release?\n\n- Ada: no\n- Bo: no\n- Cy: no\n\nDecision: approved.\n"
ADR = "# ADR 7\n\nStatus: Accepted\n\n## Options\n\n- A: Postgres\n- B: MySQL\n\n## Decision\n\nPostgres.\n"
DECLARED = (EXAMPLES / "minutes/release-4-3.md").read_text().replace(" unanimously", "")


def review(votes=LAYOUTS["table"], tally="2 approve, 1 block", name="review.md"):
    write({name: f"# Cache review\n\n{votes}\n\n## Result\n\nTally: {tally}\n\nDecision: approved.\n"})
    return name


def sealed_files(*arguments):
    return [line.strip() for line in cli("seal", *arguments).stdout.splitlines() if line.endswith(".md")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_wrong_tally_is_a_question_and_never_a_finding(layout):
    assert only_run(review(LAYOUTS[layout]))["questions"] == []
    run = only_run(review(LAYOUTS[layout], tally="3 approve, 0 block"))
    assert (run["status"], broken(run), len(run["questions"])) == ("unconfirmed", set(), 1)
    assert "ada approve, bo approve, cy block" in cli("check", "review.md", status=3).output


def test_a_record_that_a_guess_would_accuse_is_not():
    run = only_run(write({"release.md": INVERTED}) / "release.md")
    assert (run["status"], run["claimed"], broken(run)) == ("unconfirmed", "unknown", set())


def test_the_next_step_is_a_command_that_works():
    output = cli("check", review(name="my notes.md"), status=3).output
    hint = next(line for line in output.splitlines() if "accord-archive read " in line)
    assert "Votes at my notes.md" in cli(*shlex.split(hint.rpartition("accord-archive ")[2])).output


def test_a_draft_is_judged_only_once_it_is_accepted_or_named():
    cli("read", review(tally="3 approve, 0 block"))
    assert json.loads(Path("review.md.reading.jsonl").read_text().partition("\n")[0])["draft"] is True
    cli("check", "review.md", status=3)
    assert "board/tally" in cli("check", "review.md", "--reading", "review.md.reading.jsonl", status=1).output
    cli("read", "review.md", "--accept")
    assert broken(only_run("review.md")) == {"board/tally"}
    assert list(Path().glob("*.bak")) == []


def test_accepting_keeps_the_corrections_that_were_made_to_a_draft():
    cli("read", review())
    draft = Path("review.md.reading.jsonl")
    draft.write_text(draft.read_text().replace("Cache review", "The cache", 1))
    cli("read", "review.md", "--accept")
    assert only_run("review.md")["title"] == "The cache"


def test_read_drafts_a_whole_folder_and_replaces_no_reading_unasked():
    review(name="all/one.md"), review(LAYOUTS["list"], name="all/two.md")
    write({"adr.md": ADR, "declared.md": DECLARED}, "all")
    cli("read", "all", "--accept")
    assert sorted(path.name for path in Path("all").glob("*.jsonl")) == [
        "one.md.reading.jsonl",
        "two.md.reading.jsonl",
    ]
    assert "has a current reading" in cli("read", "all").output
    write({"all/one.md.reading.jsonl": ""})
    assert "--force" in cli("read", "all/one.md", status=2).stderr
    cli("read", "all/one.md", "--force")
    assert Path("all/one.md.reading.jsonl.bak").exists()


def test_nothing_that_a_draft_found_is_sealed_or_published(key):
    cli("read", council(reading=None))
    cli("build", "licence")
    log = [json.loads(line) for line in Path("archive/records/000/1/run.jsonl").read_text().splitlines()]
    assert [each["role"] for each in log[0]["actors"]] == ["facilitator"]
    assert {each["type"] for each in log[1:]} == {"document"}
    (page,) = Path("build/site/decisions").glob("*/index.html")
    assert all(words in page.read_text() for words in ("Not checked", "resolutions.md", "transcript.md"))
    assert "nobody will read the longer text" in (page.parent / "documents/index.html").read_text()
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--source", "licence")


def test_the_registry_links_to_dissent_that_was_not_checked(key):
    cli("build", council(reading=None, more={"dissent.md": "# Dissent\n\nSecurity is unhappy."}))
    assert (
        f"decisions/{only_run('licence')['id']}/documents/"
        in Path("build/site/dissent/index.html").read_text()
    )


def test_of_a_folders_loose_files_check_lists_the_votes_and_seal_takes_the_declared(key):
    review(name="all/review.md")
    write({"adr.md": ADR, "declared.md": DECLARED}, "all")
    report = accord_archive.check("all")
    assert sorted(run["status"] for run in report["runs"]) == ["confirmed", "unconfirmed"]
    assert report["skipped_files"] == ["all/adr.md"]
    assert sealed_files("all") == ["all/declared.md"]
    assert sealed_files("all/review.md") == ["all/review.md"]
    review(LAYOUTS["list"], name="all/review.md")
    assert sealed_files("all") == ["all/review.md"]


def test_a_file_that_is_hidden_ignored_or_excluded_is_not_taken_from_a_folder(key):
    private = dict.fromkeys((".notes.md", "private.md", "drafts/plan.md"), "Salaries.")
    council(reading=None, more=private)
    write({".gitignore": "private.md\n", "accord-archive.toml": 'exclude = ["licence/drafts"]\n'})
    shell("git init -q . && git add licence/README.md")
    assert sealed_files("licence") == ["licence/README.md", "licence/resolutions.md", "licence/transcript.md"]


@pytest.mark.parametrize(
    ("name", "settings", "status"),
    [("adr.md", "", 3), ("README.md", "", 0), ("adr.md", 'exclude = ["*/adr.md"]', 0)],
)
def test_a_source_that_was_not_checked_fails_the_gate(name, settings, status):
    write({"accord-archive.toml": f'sources = ["all"]\n{settings}', "all/a.md": DECLARED, f"all/{name}": ADR})
    assert ("policy/unchecked-source" in cli("check", status=status).output) == bool(status)


def test_a_draft_that_raises_a_question_is_not_accepted_with_its_folder():
    write({"all/release.md": INVERTED})
    review(name="all/review.md")
    assert "all/release.md: not accepted" in cli("read", "all", "--accept").output
    assert [run["claimed"] != "unknown" for run in accord_archive.check("all")["runs"]] == [False, True]
