"""Files as people have them, and files that nobody should have."""

import gzip
import json
import resource
import shutil
import sqlite3
import subprocess
import unicodedata
from contextlib import closing
from pathlib import Path

import pytest
from support import EXAMPLES, cli, contents, json_lines, only_run, samples, verdicts, write
from support.hosts import claude, decide, old_codex
from support.logs import ACCORD, UNSIGNED, says

CLEAN = {
    "run log": {"run.jsonl": json_lines([UNSIGNED.header, *UNSIGNED.events])},
    "Claude Code": claude(decide(winner="sqs")),
    "Codex": old_codex(decide(winner="sqs")),
    **{
        name: {path: data.decode() for path, data in contents(EXAMPLES / name).items()}
        for name in ("council", "counsel", "decide")
    },
}
FORMS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16 from PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: f"\ufeff{text}".encode("utf-32-be"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "no last line feed": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "NFD": lambda text: unicodedata.normalize("NFD", text).encode(),
}


def result(folder):
    run = only_run(folder)
    return run["id"], run["claimed"], run["recomputed"], verdicts(run)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("source", CLEAN)
def test_same_verdicts_as_the_clean_file(source, form):
    changed = {name + ".gz" * (form == "gzip"): FORMS[form](text) for name, text in CLEAN[source].items()}
    assert result(write(changed, "odd [1] %20 #é\n*")) == result(write(CLEAN[source], "clean"))


@pytest.mark.parametrize("source", ["run log", "Claude Code", "Codex"])
def test_a_pretty_printed_array_for_json_lines(source):
    changed = {
        name: json.dumps([json.loads(line) for line in text.splitlines()], indent=2)
        for name, text in CLEAN[source].items()
    }
    assert result(write(changed, "array")) == result(write(CLEAN[source], "clean"))


@pytest.mark.parametrize(
    "at",
    [
        "2026-03-01T12:00:00+02:00",
        "2026-03-01 10:00:00Z",
        "2026-03-01T10:00:00.000000000z",
        "2026-03-01T11:00+0100",
        1772359200,
        1772359200000,
    ],
)
def test_spellings_of_a_time(at):
    assert only_run(ACCORD.set("question", at=at).save())["date"] == "2026-03-01T10:00:00Z"


def test_handles_in_another_case_or_unicode_form():
    text = json_lines(
        [ACCORD.header, *ACCORD.drop("v1").insert("fay-signs", ACCORD.events[11] | {"manifest": None}).events]
    )
    text = (
        text.replace('"actor": "bob"', '"actor": "@ZOE\u0308"')
        .replace('"bob"', '"zo\u00eb"')
        .replace('"id": "zo\u00eb", "actor"', '"id": "bob", "actor"')
    )
    assert only_run(write({"run.jsonl": text}, "logs"))["recomputed"] == "approved"


@pytest.mark.parametrize(
    ("source", "old", "new", "message"),
    [
        ("run log", '"number": 1', '"number": 1, "number": 2', ':13: not valid JSON: duplicate key "number"'),
        ("Claude Code", '"is_error": false', '"is_error": false, "is_error": true', "duplicate key"),
        ("decide", '"status": ', '"status": "x", "status": ', "duplicate key"),
        ("run log", '"number": 1', '"number": 1, "at": "2026-03-01T10:00:00"', "no time zone"),
        ("run log", '"number": 1', '"number": 1, "at": "01/02/2026"', ':13: version: "at"'),
        ("run log", '"number": 1', '"numbr": 1', 'did you mean "number"'),
        ("run log", "accord-run-log/1", "accord-run-log/4", "needs a newer release"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_cause(source, old, new, message):
    assert (
        message
        in cli(
            "check",
            write({name: text.replace(old, new) for name, text in CLEAN[source].items()}, "logs"),
            status=2,
        ).stderr
    )


@pytest.mark.parametrize(("old", "new"), [(" ", "\u00a0"), ("## ", "\x1b[1m## \x1b[0m"), ("Four", "Four\0")])
def test_markdown_from_a_word_processor_or_a_terminal(old, new):
    changed = {name: text.replace(old, new) for name, text in CLEAN["counsel"].items()}
    assert result(write(changed, "changed")) == result(write(CLEAN["counsel"], "clean"))


def test_a_whole_number_with_a_point():
    assert only_run(ACCORD.set("v1", number=1.0).save())["recomputed"] == "approved"


def test_json_in_a_code_fence_is_refused_with_the_cause():
    write({"run.jsonl": f"```json\n{CLEAN['run log']['run.jsonl']}```"})
    assert "run.jsonl:1: JSON cannot follow a code fence" in cli("check", "run.jsonl", status=2).stderr


def test_a_document_of_a_run_in_another_encoding_is_named():
    write({name: text.encode("cp1252") for name, text in CLEAN["counsel"].items()}, "run")
    assert "not UTF-8" in cli("check", "run", status=2).stderr


def bomb():
    return gzip.compress(b'{"parentUuid":null}\n') + gzip.compress((b" " * 999 + b"\n") * 10**4) * 200


def looping():
    Path("logs").mkdir()
    Path("logs/self").symlink_to(".")
    return b""


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("run.jsonl.gz", bomb, "expansion"),
        (
            "run.jsonl",
            lambda: CLEAN["run log"]["run.jsonl"].encode() + b"[" * 100_000 + b"\n{}",
            "nested more than",
        ),
        (
            "run.jsonl",
            lambda: json_lines([ACCORD.header, *[says("", "ann", "") | {"id": "x"}] * 100_001]).encode(),
            "limit of 100,000 for events",
        ),
        ("session.jsonl", lambda: b'{"parentUuid":null}\n{"data":"' + b"x" * 40_000_000, "line_bytes"),
        ("notes.md", lambda: b"---\nprotocol: board\n---\n" + b"x" * 5_000_000, "document_bytes"),
        ("d/" * 70 + "notes.md", bytes, "nesting"),
        ("notes.md", looping, "loop"),
    ],
)
def test_past_a_limit_the_refusal_is_clear_under_a_memory_cap(name, content, message):
    write({name: content()}, "logs")
    done = subprocess.run(
        ["accord-archive", "check", "logs"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2),
    )
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_limits_can_be_changed():
    assert "--limit events=N" in cli("check", ACCORD.save(), "--limit", "events=5", status=2).stderr
    write({"accord-archive.toml": "[limits]\nevents = 5"})
    cli("check", "accord.jsonl", status=2)
    cli("check", "accord.jsonl", "--limit", "events=50")


def test_a_link_out_of_the_folder_is_not_followed():
    Path("logs").mkdir()
    Path("logs/run.jsonl").symlink_to(ACCORD.save().absolute())
    assert "leads out of the folder" in cli("check", "logs", status=2).stderr


def test_a_locked_database_is_named():
    shutil.copy(min(samples("accordagents").rglob("*.sqlite3")), "app.db")
    with closing(sqlite3.connect("app.db", isolation_level=None)) as holder:
        holder.executescript("pragma journal_mode = delete; begin exclusive")
        assert "app.db: the database is locked" in cli("check", "app.db", status=2).stderr
