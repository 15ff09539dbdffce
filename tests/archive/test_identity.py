"""A sealed run keeps its id, and no other run gets it."""

import shutil
from pathlib import Path

import pytest
from support import PUBLIC_KEY, ROOT, cli, contents, only_run, write
from support.archives import entries
from support.logs import ACCORD, COUNCIL
from support.minutes import FILES, READING, council

from accord_archive.sources.documents import headers, reader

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


def test_a_later_id_is_said_not_to_apply(key):
    cli("seal", council(reading=None))
    assert "keeps that id in place of sdk-licence" in cli("seal", council(WITH_ID, reading=None)).stderr


@pytest.mark.parametrize(
    ("name", "file", "old", "new"),
    [
        ("result.md", "", "Which log format do we write?", "Which format do our logs use?"),
        ("one-file.md", "", "# Backup council", "# How long backups are kept"),
    ],
)
def test_a_released_archive_keeps_its_ids(name, file, old, new):
    shutil.copytree(FROZEN / "documents", ".", dirs_exist_ok=True)
    key, before = {"ACCORD_ARCHIVE_KEY": (FROZEN / "test-only.key").read_text()}, sealed()
    assert "4 unchanged" in cli("seal", "sources", env=key).output
    path = Path("sources", name, file)
    path.write_text(path.read_text().replace(old, new))
    assert "1 changed" in cli("seal", "sources", env=key).output
    assert {run for run, _ in sealed()} == {run for run, _ in before}
    cli("verify", "--trust", FROZEN / "test-only.pub", "--source", "sources")


def test_a_run_keeps_its_id_when_it_is_read_under_another_protocol(key, monkeypatch):
    reading_of, path = reader.reading_of, write({"one.md": ONE_FILE}) / "one.md"
    with monkeypatch.context() as earlier:
        earlier.setattr(reader, "reading_of", lambda *of: reading_of(*of[:2], "board"))
        cli("seal", path)
    ((run_id, _),) = sealed()
    assert "1 unchanged" in cli("seal", path).output
    cli("verify", "--trust", PUBLIC_KEY, "--source", path)
    path.write_text(ONE_FILE.replace("a quarter", "a whole quarter"))
    cli("seal", path)
    assert sealed() == [(run_id, None), (run_id, 1)]
    cli("verify", "--trust", PUBLIC_KEY, "--source", path)


def test_untouched_documents_verify_after_a_reading_is_added_or_taken_away(key):
    cli("seal", council(reading=None))
    assert "read otherwise" in cli("verify", "--trust", PUBLIC_KEY, "--source", council()).output
    cli("seal", "licence")
    cli("verify", "--trust", PUBLIC_KEY, "--source", council(reading=None, folder="copy"))
    cli("verify", "--trust", PUBLIC_KEY, "--source", council(TYPO, reading=None, folder="copy"), status=1)


def test_a_better_reader_changes_no_id_and_fails_no_verification(key, monkeypatch):
    reading_of = reader.reading_of
    with monkeypatch.context() as worse:
        worse.setattr(headers, "stable_id", lambda *_: "council-0123456789ab")
        worse.setattr(
            reader, "reading_of", lambda *of: [f for f in reading_of(*of) if f.get("type") != "tally"]
        )
        cli("seal", council(reading=None))
    cli("verify", "--trust", PUBLIC_KEY, "--source", "licence")
    assert "1 unchanged" in cli("seal", "licence").output
    cli("seal", "licence", "--recheck")
    assert sealed() == [("council-0123456789ab", None), ("council-0123456789ab", 1)]


@pytest.mark.parametrize(("first", "second"), [("one.md", "two.md"), ("a/council.md", "b/council.md")])
def test_another_run_with_the_same_title_and_seats_supersedes_nothing(first, second, key):
    write(
        {
            first: weekly("Which licence do we use?", "Apache"),
            second: weekly("Do we close the office?", "Close"),
        }
    )
    assert "the same id" in cli("check", first, second, status=2).stderr
    cli("seal", first)
    before = contents("archive")
    for command in ("check", "seal"):
        assert "give it an `id:` of its own" in cli(command, second, status=2).stderr
    assert contents("archive") == before
    write({second: "---\nid: office\n---\n" + Path(second).read_text()})
    cli("seal", second)
    assert [supersedes for _, supersedes in sealed()] == [None, None]


def test_a_rewritten_run_supersedes_itself_once_a_reason_is_given(key):
    cli("seal", write({"one.md": weekly("Which licence do we use?", "Apache")}) / "one.md")
    run_id = sealed()[0][0]
    write({"one.md": weekly("Under which terms do we publish?", "Apache")})
    assert "[[edits]]" in cli("seal", "one.md", status=2).stderr
    write({"accord-archive.toml": f'[[edits]]\nrun = "{run_id}"\nreason = "Reworded."\n'})
    cli("seal", "one.md")
    assert sealed() == [(run_id, None), (run_id, 1)]


@pytest.mark.parametrize("same", [True, False])
def test_where_it_is_unclear_seal_stops_and_says_how_to_settle_it(same, key):
    cli("seal", council(reading=None))
    run_id = sealed()[0][0]
    assert f"`id: {run_id}`" in cli("seal", council(RETITLED, TYPO, reading=None), status=2).stderr
    front = f"---\nid: {run_id if same else 'another'}\n---\n{RETITLED[1]}"
    cli("seal", council((RETITLED[0], front), TYPO, reading=None))
    assert sealed()[1] == ((run_id, 1) if same else ("another", None))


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
    cli("check", "licence")


@pytest.mark.parametrize(("edit", "status"), [(TYPO, 2), (RETITLED, 0)])
def test_a_run_that_lies_untouched_in_the_project_is_not_superseded_by_its_like(edit, status, key):
    write({"accord-archive.toml": 'sources = ["all"]\n'})
    cli("seal", council(reading=None, folder="all/web"))
    for command in ("check", "seal"):
        output = cli(command, council(edit, reading=None, folder="all/mobile"), status=status).output
        assert ("the different run in" in output) == bool(status)
    assert {supersedes for _, supersedes in sealed()} == {None}
