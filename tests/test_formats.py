"""The schemas match the program, and what an earlier release wrote still opens."""

import json
import shutil
import tomllib
from base64 import b64decode
from pathlib import Path

import jsonschema
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import EXAMPLES, ROOT, cli, contents, json_lines, write
from support.logs import ACCORD, COUNCIL, DECIDE, LAWFUL, event

import accord_archive
from accord_archive.schemagen import schemas

FROZEN = sorted(path for path in (ROOT / "tests/frozen").iterdir() if path.is_dir())


def validator(name):
    return jsonschema.Draft202012Validator(json.loads((ROOT / f"schemas/{name}.schema.json").read_text()))


def test_schemas_have_not_drifted():
    assert {name: text.encode() for name, text in schemas().items()} == contents(ROOT / "schemas"), (
        "run make schemas"
    )


def test_the_schema_accepts_what_the_program_writes():
    lines = validator("run-log")
    for record in (
        record
        for run in accord_archive.read(EXAMPLES, *(log.save(f"{name}.jsonl") for name, log in LAWFUL.items()))
        for record in run
    ):
        lines.validate(record)


@pytest.mark.parametrize(
    "event",
    [
        {"type": "signature", "actor": "ann"},
        {"type": "signature", "actor": "ann", "version": "1"},
        {"type": "signature", "actor": "ann", "version": -1},
        {"type": "signature", "actor": "", "version": 1},
        {"type": "signature", "actor": "ann", "version": 1, "extra": True},
        {"type": "signature", "actor": "ann", "version": 1, "at": "2026-01-01T10:00:00"},
        {"type": "signature", "actor": "ann", "version": 1, "id": "a b"},
        {"type": "handshake"},
        {"actor": "ann", "version": 1},
    ],
)
def test_the_schema_refuses_what_the_program_refuses(event):
    write({"run.jsonl": json_lines([ACCORD.header, event])})
    assert accord_archive.check("run.jsonl")["errors"][0]["line"] == 2
    assert not validator("run-log").is_valid(event)


@pytest.mark.parametrize("version", FROZEN, ids=lambda path: path.name)
def test_frozen_files_verify_and_match_the_schemas(version):
    for target in ("archive", "proof.json"):
        report = accord_archive.verify(version / target, trust=version / "first.pub")
        assert report["verified"], report["problems"]
    for name, data in contents(version / "archive").items():
        if name.startswith("entries/"):
            validator("statement").validate(json.loads(b64decode(json.loads(data)["payload"])))
        elif name.endswith("report.json"):
            validator("sealed-report").validate(json.loads(data))
    validator("proof").validate(json.loads((version / "proof.json").read_text()))
    validator("settings").validate(tomllib.loads((version / "settings.toml").read_text()))


@pytest.mark.parametrize("version", FROZEN, ids=lambda path: path.name)
def test_a_frozen_archive_opens_whole_and_grows(version):
    shutil.copytree(version / "archive", "archive")
    key = {"ACCORD_ARCHIVE_KEY": (version / "test-only.key").read_text()}
    assert (
        f"{len(list((version / 'runs').iterdir()))} unchanged"
        in cli("seal", version / "runs", env=key).output
    )
    cli("build", COUNCIL.headed(id="today").save(), env=key)
    cli(
        "verify",
        "build/site",
        "--trust",
        version / "first.pub",
        "--since",
        version / "archive/checkpoint",
        "--source",
        version / "runs",
    )
    assert "Release weekly" in Path("build/site/decisions/council/index.html").read_text()


def test_a_frozen_successor_verifies_and_grows_and_keeps_its_phrase_erased():
    frozen = ROOT / "tests/frozen/3/successor"
    shutil.copytree(frozen / "archive", "archive")
    key = {"ACCORD_ARCHIVE_KEY": (frozen.parent / "test-only.key").read_text()}
    assert "4 unchanged" in cli("seal", frozen / "runs", env=key).output
    cli("build", COUNCIL.headed(id="today", title="Ask Okapi Ltd").save(), env=key)
    since = ("--since", frozen / "archive/checkpoint")
    cli("verify", "build/site", "--trust", frozen / "first.pub", *since, "--source", frozen / "runs")
    assert not any(b"Okapi" in data for data in contents("build/site").values())


def test_frozen_readings_are_still_accepted_and_match_their_records():
    frozen = ROOT / "tests/frozen/2"
    sources = ("--source", frozen / "documents")
    assert (
        "Compared 4 runs"
        in cli("verify", frozen / "archive", "--trust", frozen / "first.pub", *sources).output
    )


@settings(max_examples=20)
@given(st.text(min_size=1))
@example("".join(map(chr, range(0xA1))) + "\u2028\ufeff\uffff\U0001f600")
def test_sealed_lines_are_spelt_as_the_standard_library_spells_them(key, text):
    """An erasure is checked by writing a texts file again, so every release must spell it alike."""
    shutil.rmtree("archive", ignore_errors=True)
    cli("seal", DECIDE.add(event("said", "message", actor="user", text=text)).save())
    for name in ("run.jsonl", "texts.jsonl"):
        for line in Path("archive/records/000/1", name).read_bytes().split(b"\n")[:-1]:
            assert line == json.dumps(json.loads(line), ensure_ascii=False, separators=(",", ":")).encode()
