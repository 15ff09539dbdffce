"""A sealed run keeps its id, and no other run gets it."""

import shutil
from pathlib import Path

import pytest
from support import PUBLIC_KEY, ROOT, cli, contents, only_run, write
from support.archives import entries, everything, report_of
from support.logs import ACCORD, COUNCIL
from support.minutes import FILES, READING, council

FROZEN = ROOT / "tests/frozen/1"
ONE_FILE = (FROZEN / "documents/sources/one-file.md").read_text()
RETITLED = ("# Licence council", "# Licence council: the public SDK")
WITH_ID = ("# Licence council", "---\nid: sdk-licence\n---\n# Licence council")
TYPO = ("customers ban it", "our customers ban it")


def sealed():
    return [(entry["run"], entry["supersedes"]) for entry in entries() if entry["kind"] == "record"]


def weekly(question, adopted):
    return ONE_FILE.replace("How long do we keep nightly backups?", question).replace("thirty days", adopted)


@pytest.mark.parametrize(
    "steps",
    [
        [[RETITLED]],
        [[WITH_ID]],
        [[TYPO]],
        [[RETITLED], [RETITLED, TYPO]],
        [[WITH_ID], [WITH_ID, TYPO]],
        [[("- Security\n", "- Security\n- Sales\n")]],
    ],
    ids=["title", "id", "typo", "title, then typo", "id, then typo", "a seat"],
)
@pytest.mark.parametrize("reading", [None, READING], ids=["alone", "read"])
def test_a_sealed_run_keeps_its_id(steps, reading, key):
    cli("seal", council(reading=None))
    run_id = only_run("licence")["id"]
    for replacements in steps:
        assert only_run(council(*replacements, reading=reading))["id"] == run_id
        cli("seal", "licence")
        cli("verify", "--trust", PUBLIC_KEY, "--source", "licence")
    assert sealed() == [(run_id, None), *((run_id, n) for n in range(1, len(steps) + 1))]
    assert "1 unchanged" in cli("seal", "licence", "--run", run_id).output


def test_documents_are_one_run_wherever_they_lie(key):
    cli("seal", council(reading=None))
    Path("licence").rename("moved")
    assert "1 unchanged" in cli("seal", "moved").output
    assert only_run("moved")["id"] == sealed()[0][0]


def test_a_later_id_is_said_not_to_apply(key):
    cli("seal", council(reading=None))
    assert "keeps that id in place of sdk-licence" in cli("seal", council(WITH_ID, reading=None)).stderr


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("result.md", "JSON lines", "JSON Lines"),
        ("one-file.md", "a quarter", "a whole quarter"),
    ],
)
def test_a_released_archive_keeps_its_ids(name, old, new):
    shutil.copytree(FROZEN / "documents", ".", dirs_exist_ok=True)
    key, before = {"ACCORD_ARCHIVE_KEY": (FROZEN / "test-only.key").read_text()}, sealed()
    assert "4 unchanged" in cli("seal", "sources", env=key).output
    path = Path("sources", name)
    run_id, text = only_run(path)["id"], path.read_text().replace(old, new)
    path.write_text(text)
    assert f"`id: {run_id}`" in cli("seal", path, env=key, status=2).stderr
    path.write_text(f"---\nid: {run_id}\n---\n{text}")
    assert "1 changed" in cli("seal", "sources", env=key).output
    assert {run for run, _ in sealed()} == {run for run, _ in before}
    cli("verify", "--trust", FROZEN / "test-only.pub", "--source", "sources")


@pytest.fixture
def guessed(monkeypatch):
    """The id of a run that an earlier release guessed, and from which a phrase was then erased."""
    shutil.copytree(ROOT / "tests/frozen/2/guessed", ".", dirs_exist_ok=True)
    monkeypatch.setenv("ACCORD_ARCHIVE_KEY", (ROOT / "tests/frozen/2/test-only.key").read_text())
    return sealed()[0][0]


def assert_published_without_the_erased_text(run_id, source):
    cli("site")
    assert Path("build/site/decisions", run_id, "index.html").exists()
    assert b"nobody will read" not in everything("archive", "build/site")
    cli("verify", "build/site", "--trust", ROOT / "tests/frozen/2/first.pub", "--source", source)


def test_a_moved_folder_stays_one_run_with_its_verdicts_and_its_erasure(guessed):
    before = contents("archive")
    shutil.move("licence", "decisions/2026/sdk")
    assert "1 unchanged" in cli("seal", "decisions").output
    assert contents("archive") == before
    assert_published_without_the_erased_text(guessed, "decisions")


def test_a_folder_with_an_erasure_that_was_moved_and_edited_is_asked_about(guessed):
    shutil.rmtree("licence")
    assert f"`id: {guessed}`" in cli("seal", council(TYPO, reading=None, folder="sdk"), status=2).stderr
    with_its_id = ("# Licence", f"---\nid: {guessed}\n---\n# Licence")
    cli("seal", council(TYPO, with_its_id, reading=None, folder="sdk"))
    assert sealed() == [(guessed, None), (guessed, 1)]
    assert_published_without_the_erased_text(guessed, "sdk")


@pytest.mark.parametrize("paths", [[], ["."]], ids=["archive alone", "with documents"])
def test_a_recheck_lists_what_was_guessed_and_replaces_only_what_is_named(guessed, paths):
    assert f"guessed    {guessed}" in cli("seal", *paths, "--recheck").output
    assert (len(sealed()), report_of(1)["council/explicit-tally"]) == (1, "holds")
    cli("seal", *paths, "--recheck", "--run", guessed)
    assert (sealed()[1], report_of(3)["council/explicit-tally"]) == ((guessed, 1), "unproven")
    assert_published_without_the_erased_text(guessed, "licence")


def test_untouched_documents_verify_after_a_reading_is_added_or_taken_away(key):
    cli("seal", council(reading=None))
    assert "read otherwise" in cli("verify", "--trust", PUBLIC_KEY, "--source", council()).output
    cli("seal", "licence")
    cli("verify", "--trust", PUBLIC_KEY, "--source", council(reading=None, folder="copy"))
    cli("verify", "--trust", PUBLIC_KEY, "--source", council(TYPO, reading=None, folder="copy"), status=1)


def test_records_with_the_same_title_and_seats_are_two_runs(key):
    write(
        {"one.md": weekly("Which licence?", "Apache"), "two.md": weekly("Do we close the office?", "Close")}
    )
    cli("seal", "one.md")
    cli("seal", "two.md")
    assert [supersedes for _, supersedes in sealed()] == [None, None]


def test_a_twin_beside_the_sealed_run_is_another_run(key):
    cli("seal", council(reading=None, folder="all/second"))
    council(RETITLED, reading=None, folder="all/first")
    cli("seal", "all")
    assert len({run for run, _ in sealed()}) == 2


def test_two_logs_with_one_id_fail_check(key):
    ACCORD.save("logs/a.jsonl"), ACCORD.until("claim").save("logs/earlier.jsonl")
    cli("check", "logs")
    ACCORD.set("v1", text="Something else.").save("logs/b.jsonl")
    assert "the different run in logs/a.jsonl" in cli("check", "logs", status=2).stderr
    assert len(cli("list", "logs").stdout.splitlines()) == 3


def test_a_log_cannot_take_the_id_of_another_that_is_sealed(key):
    cli("seal", ACCORD.save())
    cli("seal", ACCORD.headed(title="A better title").save())
    for command in ("check", "seal"):
        assert "too unlike" in cli(command, COUNCIL.headed(id="accord").save(), status=2).stderr


def test_a_damaged_archive_does_not_stop_a_check(key):
    cli("seal", council(reading=None))
    write({"archive/entries/000/1.json": "damaged"})
    assert FILES.keys() <= contents("licence").keys()
    cli("check", "licence", status=3)


def test_a_sealed_run_that_moved_is_not_superseded_by_another_in_its_place(key):
    write({"accord-archive.toml": 'sources = ["all"]\n'})
    cli("seal", council(reading=None, folder="all/web"))
    Path("all/web").rename("all/old")
    for command in ("check", "seal"):
        output = cli(command, council(TYPO, reading=None, folder="all/web"), status=2).output
        assert "the different run in all/old" in output
    assert len(sealed()) == 1


def test_a_guessed_run_that_no_source_has_any_more_can_be_replaced(guessed):
    shutil.rmtree("licence")
    write({"accord-archive.toml": 'sources = ["logs"]'})
    ACCORD.save("logs/a.jsonl")
    assert "not checked" in cli("seal", "--recheck", "--run", guessed).output


def test_declaring_an_erased_document_keeps_its_run(guessed):
    declared = ("# Resolutions", "---\nprotocol: council\ncharter:\n  pass: 2\n---\n# Resolutions")
    cli("seal", council(declared))
    assert {run for run, _ in sealed()} == {guessed}
    assert b"nobody will read" not in everything("archive")
