import json
import shutil
from base64 import b64decode
from dataclasses import replace
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, cli, contents, only_run, verdicts, write
from support.archives import entries, everything, report_of
from support.logs import ACCORD, COUNCIL, DRAFTS, TOKEN, UNSIGNED, event, says

from accord_archive import protocols
from accord_archive.rules.results import Finding

pytestmark = pytest.mark.usefixtures("key")


def test_sealing_again_adds_nothing_wherever_the_source_lies():
    cli("seal", EXAMPLES)
    before = contents("archive")
    shutil.copytree(EXAMPLES, "elsewhere/deeper")
    assert "10 unchanged" in cli("seal", "elsewhere").output
    assert contents("archive") == before


def test_changed_run_supersedes_and_an_older_copy_does_not():
    early = ACCORD.until("report").save("early.jsonl")
    cli("seal", early)
    cli("seal", ACCORD.save())
    assert [(e["kind"], e.get("supersedes")) for e in entries()] == [
        ("genesis", None),
        ("record", None),
        ("record", 1),
    ]
    for older in (early, ACCORD.until("v1").save("earlier.jsonl")):
        assert "older copy" in cli("seal", older).output
    assert len(entries()) == 3
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_two_runs_with_one_id_are_refused():
    output = cli(
        "seal", ACCORD.save("a.jsonl"), ACCORD.set("question", text="Other.").save("b.jsonl"), status=2
    ).output
    assert "same id" in output
    assert not Path("archive").exists()


def test_only_the_texts_file_holds_any_text():
    cli("seal", UNSIGNED.save())
    sealed = b"".join(data for name, data in contents("archive").items() if not name.endswith("texts.jsonl"))
    sealed += b"".join(
        b64decode(json.loads(data)["payload"]) for data in contents("archive/entries").values()
    )
    for text in (b"An example accord", b"partner export", b"Measure for a month", b"Consensus: approved"):
        assert text not in sealed
        assert text in everything("archive")


def test_drafts_and_quotes_of_them_are_withheld_until_disclosed():
    source = ACCORD.set("submitted", text=f"As I wrote: {DRAFTS['ann']}").save()
    cli("build", source)
    assert b"change feed" not in everything("archive", "build")
    cli("disclose", source)
    cli("site")
    assert [entry["kind"] for entry in entries()] == ["genesis", "record", "disclosure"]
    assert b"change feed" in everything("build/site/decisions")
    assert (
        json.loads(cli("verify", "build/site", "--trust", PUBLIC_KEY, "--format", "json").stdout)[
            "not_recomputed"
        ]
        == []
    )


def test_another_draft_cannot_be_disclosed_in_place_of_the_sealed_one():
    cli("seal", ACCORD.save())
    assert (
        "not as it was last sealed"
        in cli("disclose", ACCORD.set("ann", text="What I wish I had said.").save(), status=2).output
    )


def test_drafts_stay_private_while_the_run_is_collecting():
    cli("seal", ACCORD.until("bob").save(), "--publish-drafts")
    assert b"change feed" not in everything("archive")
    cli("seal", ACCORD.save(), "--publish-drafts")
    assert b"change feed" in everything("archive")


def test_credentials_and_home_folders_stay_out():
    source = (
        ACCORD.set("report", text=f"Use {TOKEN}").set("submitted", text="See /home/someone/notes.md").save()
    )
    output = cli("build", source, "--publish-drafts").output + cli("check", source, status=1).output
    assert TOKEN not in output
    assert TOKEN.encode() not in everything("archive", "build")
    assert b"someone" not in everything("archive")
    assert report_of(1)["log/no-secrets"] == "violated"


def test_withheld_text_stays_withheld_when_the_run_grows():
    cli("seal", ACCORD.until("report").save(), "--withhold", "accord/question.text")
    cli("seal", ACCORD.save())
    assert b"partner export" not in everything("archive")
    cli("disclose", "accord.jsonl", "--text", "accord/question.text")
    assert b"partner export" in everything("archive")
    assert b"change feed" not in everything("archive")
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_withholding_needs_a_real_id_and_a_text_that_is_not_public_yet():
    assert "no text" in cli("seal", ACCORD.save(), "--withhold", "accord/questoin.text", status=2).output
    cli("seal", "accord.jsonl")
    assert "redact" in cli("seal", "accord.jsonl", "--withhold", "accord/question.text", status=2).output


def test_dry_run_shows_what_would_be_public_and_writes_nothing():
    output = cli("seal", ACCORD.save(), "--dry-run").output
    assert "accord/question.text" in output
    assert "partner export" in output
    assert "accord/ann.text is withheld" in output
    assert "change feed" not in output
    assert not Path("archive").exists()


def test_sealed_report_ignores_the_settings():
    write({"accord-archive.toml": 'ignore = ["accord"]'})
    cli("check", UNSIGNED.save(), status=3)
    cli("seal", "accord.jsonl")
    assert report_of(1)["accord/current-signatures"] == "violated"


def test_fail_on_seals_the_breach_and_then_fails():
    cli("seal", UNSIGNED.save(), "--fail-on", "error", status=1)
    assert len(entries()) == 2


def test_recheck_needs_no_run_in_the_folder_that_init_made():
    cli("init")
    cli("seal", COUNCIL.save())
    assert "no run found" in cli("seal", status=2).stderr
    cli("seal", "--recheck")


@pytest.mark.parametrize("source", [["council.jsonl"], []])
def test_recheck_puts_a_false_finding_right(monkeypatch, source):
    def mistaken(run):
        report = protocols.audit(run)
        finding = Finding("a mistake", 2, "warning", "declared")
        first = replace(report.results[0], verdict="violated", findings=(finding,), revision=1)
        return replace(report, results=(first, *report.results[1:]))

    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("accord_archive.pipeline.sealing.batch.audit", mistaken)
        cli("seal", COUNCIL.save())
    assert "another revision" in cli("verify", "archive", "--trust", PUBLIC_KEY).output
    for _ in range(2):
        cli("seal", *source, "--recheck")
    assert [entry.get("recheck") for entry in entries()] == [None, False, True]
    assert "violated" not in report_of(2).values()
    cli("site")
    assert "run again" in Path("build/site/corrections/index.html").read_text()


def test_a_flattering_report_fails_though_it_is_rightly_signed(monkeypatch):
    def flattering(run):
        report = protocols.audit(run)
        return replace(
            report,
            results=tuple(
                replace(r, verdict="holds", findings=()) if r.findings else r for r in report.results
            ),
        )

    monkeypatch.setattr("accord_archive.pipeline.sealing.batch.audit", flattering)
    cli("seal", UNSIGNED.save())
    assert (
        "report.json: it gives accord/current-signatures as holds"
        in cli("verify", "archive", "--trust", PUBLIC_KEY, status=1).output
    )
    cli("site", status=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.jsonl"], "missing.jsonl: no such file"),
        (["notes.csv"], "notes.csv: not a format"),
        (["bad.jsonl"], 'bad.jsonl:3: signature: "version" is missing'),
        (["damaged.db"], "damaged.db: the database is damaged"),
        (["--key", "other.key"], "other.key: this key is sha256:"),
        (["--key", "notes.txt"], "notes.txt: not a private key"),
        (["--key", PUBLIC_KEY], "this is a public key"),
        (["--key", "nowhere.key"], "nowhere.key: no such file"),
    ],
)
def test_bad_input_leaves_the_archive_untouched(arguments, message):
    cli("seal", ACCORD.save())
    cli("keygen", "other.key")
    write({"notes.txt": "Milk.", "notes.csv": "Milk.", "damaged.db": b"SQLite format 3\0" + b"\xff" * 4000})
    ACCORD.until("selection").add(event("x", "signature", actor="ann")).save("bad.jsonl")
    before = contents("archive")
    assert message in cli("seal", COUNCIL.save(), *arguments, status=2).stderr
    assert contents("archive") == before


def test_a_folder_of_other_files_is_not_made_an_archive_or_a_site():
    write({"mine/thesis.txt": "Years of work."})
    cli("seal", ACCORD.save(), "--archive", "mine", status=2)
    cli("build", "accord.jsonl", "--site", "mine", status=2)
    assert contents("mine") == {"thesis.txt": b"Years of work."}
    assert not Path("archive").exists()


def test_convert_withholds_and_carries_the_breach_along():
    cli("convert", ACCORD.insert("bob", says("leak", "ann", DRAFTS["ann"])).save(), "--out", "shared")
    assert b"change feed" not in everything("shared")
    converted = verdicts(only_run("shared"))
    assert (converted["accord/no-draft-leak"], converted["accord/source-manifest"]) == (
        "violated",
        "unproven",
    )
    cli("seal", "shared")
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_source_check_tells_a_match_from_an_edit():
    cli("seal", ACCORD.save())
    assert (
        "Compared 1 run" in cli("verify", "archive", "--trust", PUBLIC_KEY, "--source", "accord.jsonl").output
    )
    ACCORD.set("submitted", text="Something else.").save()
    assert (
        "line 11"
        in cli("verify", "archive", "--trust", PUBLIC_KEY, "--source", "accord.jsonl", status=1).output
    )
    assert (
        "no run that the archive has"
        in cli("verify", "archive", "--trust", PUBLIC_KEY, "--source", COUNCIL.save(), status=1).output
    )
