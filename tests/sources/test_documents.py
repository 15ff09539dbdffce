"""The example folders, with parts of them rewritten."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from support import EXAMPLES, broken, cli, contents, only_run, verdicts, write

import accord_archive


def example(name, *edits, folder="run"):
    """Each edit is a file, a piece of it, and its replacement."""
    files = {path: data.decode() for path, data in contents(EXAMPLES / name).items()}
    for path, old, new in edits:
        assert old in files[path]
        files[path] = files[path].replace(old, new)
    return only_run(write(files, folder))


def test_a_rerun_follows_its_vote_whatever_their_files_are_called():
    files = contents(EXAMPLES / "council")
    for old, new in (("1-final-vote", "vote"), ("2-rerun", "again"), ("3-runoff", "runoff")):
        files[f"ballots/{new}.md"] = files.pop(f"ballots/{old}.md")
    assert verdicts(only_run(write(files, "run"))) == verdicts(only_run(EXAMPLES / "council"))


@pytest.mark.parametrize("folder", ["decisions", "resolutions", "notes", "docs/dossiers", "round-2"])
def test_a_folders_name_changes_nothing(folder):
    assert verdicts(example("council", folder=folder)) == verdicts(only_run(EXAMPLES / "council"))


@pytest.mark.parametrize(
    "name", ["council/ballots/1-final-vote.md", "counsel/record.md", "counsel/review-openai-r2.md"]
)
def test_a_lone_file_is_not_accused_of_lacking_its_folder(name):
    assert broken(only_run(EXAMPLES / name)) == set()


def test_a_counsels_report_may_be_plain_text():
    files = contents(EXAMPLES / "counsel")
    files["review-openai-r1.txt"] = files.pop("review-openai-r1.md")
    assert verdicts(only_run(write(files, "run"))) == verdicts(only_run(EXAMPLES / "counsel"))


def test_a_link_to_no_known_run_is_a_warning():
    example("council", ("README.md", "id: sdk-council", "id: new\namends: sdk-council"))
    assert "policy/link" not in cli("check", "run", EXAMPLES / "council").output
    assert "warning[policy/link]: it amends sdk-council, but no run" in cli("check", "run").output


@pytest.mark.parametrize("form", ["text", "json", "markdown", "github", "junit", "sarif"])
def test_every_report_names_the_files_that_were_skipped(form):
    example("council", folder="decisions/sdk")
    folder = write({"adr-7.md": "# ADR 7\n\nWe will use Postgres.", "logo.png": b"\x89PNG\0"}, "decisions")
    output = cli("check", folder, "--format", form).stdout
    assert "decisions/adr-7.md" in output
    assert "decisions/logo.png" in output
    {"json": json.loads, "sarif": json.loads, "junit": ElementTree.fromstring}.get(form, str)(output)


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: f"```json\n{log}```\n",
        lambda log: f"Saved on Monday\n{log}",
        lambda log: log.partition("\n")[2],
    ],
    ids=["fenced", "after a remark", "without its header"],
)
def test_a_run_log_that_cannot_be_read_fails_the_gate(damage):
    log = (EXAMPLES / "accords" / "log-retention.jsonl").read_text()
    folder = write({"good.jsonl": log, "bad.jsonl": damage(log)}, "decisions")
    assert "decisions/bad.jsonl:1" in cli("check", folder, status=2).output


def test_every_document_is_kept():
    shutil.copytree(EXAMPLES / "council", "run")
    ((_, *events),) = accord_archive.read(write({"misc/sketch.md": "Not of any kind."}, "run"))
    documents = {each["name"]: each for each in events if each["type"] == "document"}
    assert sorted(each["text"].encode() for each in documents.values()) == sorted(contents("run").values())


def test_this_projects_own_pages_hold_no_run():
    assert (
        accord_archive.read(
            EXAMPLES.parent / "docs", EXAMPLES.parent / "site", EXAMPLES.parent / "accord_archive"
        )
        == []
    )


def test_a_journal_of_another_protocol_is_skipped_with_a_line():
    journal = json.loads((EXAMPLES / "decide/job-queue.json").read_text())
    write({"j.json": json.dumps(journal | {"protocol_type": "brainstorm"})})
    assert '"brainstorm" protocol' in cli("check", "j.json", "--allow-empty").stderr
