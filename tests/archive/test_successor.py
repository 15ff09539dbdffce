"""After a key is lost, one command starts a new archive, which brings back nothing that the old one hid."""

import json
import os
import shutil
import sys
import tomllib
from base64 import b64decode
from itertools import count
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, ROOT, cli, contents, shell, write
from support.archives import entries, everything
from support.logs import ACCORD, COUNCIL, DECIDE, says

SECRET = "Zebulon Quartermain pays too late."
PRIVATE = COUNCIL.add(says("aside", "ann", SECRET))
CLAIM = "the new key's claim, which the old key did not sign"


@pytest.fixture
def project():
    cli("init")
    ACCORD.save("decisions/accord.jsonl")
    PRIVATE.save("decisions/council.jsonl")


def succeed(*options):
    for key in Path(".accord-archive").glob("*.key"):
        key.unlink()
    return cli("successor", *options).output


def sealed():
    return {entry["run"] for entry in entries() if entry["kind"] == "record"}


def is_public(*folders):
    return b"Quartermain" in everything("archive", *folders)


def erase(*what):
    cli("redact", *what, "--reason", "Asked to.")


def test_the_successor_works_and_names_the_old_archive_which_stays_whole(project):
    cli("build")
    Path("decisions/council.jsonl").unlink()
    old, claimed = contents("archive"), json.loads(cli("verify", "--format", "json").stdout)
    succeed("--origin", "example.org/second")
    assert "left out" not in cli("build").output
    assert (contents("archive-1"), sealed()) == (old, {"accord"})
    assert CLAIM not in cli("verify", "archive-1", "--trust", PUBLIC_KEY).output
    assert CLAIM in cli("verify").output
    assert CLAIM in cli("verify", "build/site", "--pages").output
    assert "which the old key did not sign" in Path("build/site/verify/index.html").read_text()
    assert "says that it succeeds" in Path("build/site/index.html").read_text()
    assert not Path("build/site/decisions/council").exists()
    cli("verify", "--trust", PUBLIC_KEY, status=1)
    report = json.loads(cli("verify", "--format", "json").stdout)
    assert report["origin"] == "example.org/second"
    assert report["claimed_predecessor"] == {
        "origin": claimed["origin"],
        "size": 3,
        "root": b64decode(old["checkpoint"].split(b"\n")[2]).hex(),
        "key": claimed["keys"][0],
        "hides_texts": False,
    }
    assert "predecessor" not in entries("archive-1")[0]


@pytest.mark.parametrize("how", ["erased", "withheld"])
def test_a_run_with_a_hidden_text_stays_out_until_it_is_named(project, how):
    cli("seal", *["--withhold", "council/aside.text"] * (how == "withheld"))
    if how == "erased":
        erase("council/aside.text")
    succeed()
    DECIDE.save("decisions/new.jsonl")
    for command in (
        ["seal", "--dry-run"],
        ["seal"],
        ["seal", "-q", "decisions/council.jsonl"],
        ["build"],
        ["convert"],
    ):
        output = cli(*command).output
        assert "council is left out" in output
        assert "aside.text" in output
        assert "--run ID" in output
        assert "Quartermain" not in output
    assert (sealed(), is_public("build")) == ({"accord", "decide"}, False)
    cli("seal", "--run", "council", "--withhold", "council/aside.text")
    assert "left out" not in cli("build").output
    assert ("council" in sealed(), is_public("build")) == (True, False)


def test_a_hidden_run_stays_out_under_another_id_and_after_a_second_loss(project):
    cli("seal")
    erase("council/aside.text")
    succeed()
    cli("seal")
    succeed()
    assert "council is left out" in cli("seal").output
    Path("decisions/council.jsonl").unlink()
    PRIVATE.headed(id="renamed", title="Another title").save("decisions/moved/other.jsonl")
    assert "renamed is left out: it resembles council" in cli("seal").output
    assert (sealed(), is_public("archive-1", "archive-2")) == ({"accord"}, False)


def test_erased_minutes_stay_out_once_their_file_is_moved():
    cli("init")
    minutes = (EXAMPLES / "minutes/release-4-3.md").read_text()
    without_id = "".join(line for line in minutes.splitlines(True) if not line.startswith("id:"))
    write({"decisions/old.md": f"{without_id}\n{SECRET}\n"})
    cli("seal")
    (run,) = sealed()
    texts = map(json.loads, Path("archive/records/000/1/texts.jsonl").read_text().splitlines())
    erase(*(f"{run}/{text['id']}" for text in texts if SECRET in text["text"]))
    succeed()
    Path("decisions/old.md").rename("decisions/new.md")
    assert f"it resembles {run}" in cli("seal").output
    assert sealed() == set()


def test_new_texts_wait_until_each_erased_phrase_is_repeated(project):
    Path("decisions/council.jsonl").unlink()
    cli("seal", "decisions", DECIDE.save("decisions/decide.jsonl"))
    erase("--matching", "Quartermain")
    assert "redact --matching" in succeed()
    PRIVATE.save("decisions/council.jsonl")
    ACCORD.add(says("later", "ann", SECRET)).save("decisions/accord.jsonl")
    erase("--matching", "something else")
    assert "1 erased phrase, of 11 letters" in cli("seal").output
    assert sealed() == {"decide"}
    erase("--matching", "Quartermain")
    assert "left out" not in cli("seal").output
    assert (sealed(), is_public()) == ({"accord", "council", "decide"}, False)


def test_drafts_are_not_disclosed_before_the_phrases_are_repeated(project):
    cli("seal")
    erase("--matching", "Quartermain")
    succeed()
    cli("seal")
    assert "accord is left out" in cli("disclose").output
    assert "disclosure" not in [entry["kind"] for entry in entries()]


def test_without_the_old_archive_no_run_is_taken_on_trust(project):
    cli("seal", "--withhold", "council/aside.text")
    succeed()
    shutil.rmtree("archive-1")
    assert "put it back beside this one" in cli("seal").output
    assert sealed() == set()


def test_it_refuses_while_the_key_is_there_and_so_when_run_twice(project):
    for _ in range(2):
        before = contents(".")
        assert "needs no successor" in cli("successor", status=2).output
        assert contents(".") == before
        succeed()


def test_it_refuses_a_damaged_archive_and_the_old_name(project):
    cli("seal")
    Path(".accord-archive/signing.key").unlink()
    assert "name of its own" in cli("successor", "--origin", entries()[0]["origin"], status=2).output
    write({"archive/records/000/1/report.json": "{}"})
    before = contents(".")
    assert "restore a good copy" in cli("successor", status=2).output
    assert contents(".") == before


def test_no_key_is_overwritten_and_the_new_one_stays_out_of_git(project):
    shell("git init -q .")
    cli("keygen", ".accord-archive/signing-2.key")
    write({".accord-archive/signing.key": "damaged"})
    before = contents(".accord-archive")
    assert "signing-3.key" in cli("successor").output
    assert before.items() < contents(".accord-archive").items()
    assert not [name for name in shell("git add -A && git ls-files").split() if name.endswith(".key")]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_any_write_is_mended_by_running_it_again(project, tmp_path_factory, monkeypatch):
    cli("seal", "--withhold", "council/aside.text")
    Path(".accord-archive/signing.key").unlink()
    start, old = Path.cwd(), contents("archive")
    for last in count(1):
        monkeypatch.chdir(shutil.copytree(start, tmp_path_factory.mktemp("killed") / "project"))
        if not (child := os.fork()):
            seen = count(1)
            sys.addaudithook(
                lambda name, _, seen=seen, last=last: (
                    name == "os.rename" and next(seen) == last and os._exit(9)
                )
            )
            try:
                cli("successor")
            finally:
                os._exit(0)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 0:
            break
        cli("successor")
        cli("seal")
        cli("verify")
        assert (contents("archive-1"), sealed()) == (old, {"accord"})
        assert sorted(path.name for path in Path().glob("*archive*") if path.is_dir()) == [
            ".accord-archive",
            "archive",
            "archive-1",
        ]
    assert last > 8


def test_settings_in_pyproject_keep_their_other_lines(key):
    text = (
        '[project]\nname = "x"\n\n[tool.accord-archive]\n# Ours.\nsources = ["."]\n'
        f'trust = [\n  "{PUBLIC_KEY}",\n] # Who signs.\n\n[tool.other]\nkey = "theirs"\n'
    )
    write({"pyproject.toml": text})
    cli("seal", ACCORD.save())
    succeed()
    cli("seal")
    cli("verify")
    after = Path("pyproject.toml").read_text()
    assert all(comment in after for comment in ("# Ours.", "# Who signs."))
    assert (tomllib.loads(after)["tool"]["other"], sealed()) == ({"key": "theirs"}, {"accord"})


def test_settings_that_cannot_be_edited_stop_it_before_any_change(key):
    write({"pyproject.toml": '[tool]\naccord-archive = { sources = ["."] }\n'})
    cli("seal", ACCORD.save())
    key.unlink()
    before = contents(".")
    assert "cannot be edited safely" in cli("successor", status=2).output
    assert contents(".") == before


@pytest.mark.parametrize("version", ["1", "2", "3"])
def test_an_archive_of_each_format_can_have_a_successor(version):
    frozen = ROOT / "tests/frozen" / version
    shutil.copytree(frozen / "archive", "kept/records")
    cli("successor", "--archive", "kept/records")
    output = cli("seal", frozen / "runs").output
    cli("verify")
    cli("verify", "kept/records-1", "--trust", frozen / "first.pub")
    erased = {entry["run"] for entry in entries("kept/records-1") if entry["kind"] == "erasure"}
    assert all(f"{run} is left out" in output for run in erased)
    assert contents("kept/records-1") == contents(frozen / "archive")
