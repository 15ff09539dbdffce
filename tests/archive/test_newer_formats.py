"""A later release may write what this one cannot judge. That is never called tampering."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from support import PUBLIC_KEY, cli, json_lines, write
from support.logs import ACCORD, COUNCIL

from accord_archive import runlog
from accord_archive.archive import statement
from accord_archive.pipeline.sealing import planner


def a_later_run_log(patch):
    to_bytes = runlog.to_bytes
    later = {"format": "accord-run-log/4"}
    patch.setattr(runlog, "to_bytes", lambda log: to_bytes([log[0] | later, {"type": "hologram"}]))


def a_later_report(patch):
    patch.setattr(planner, "report_file", lambda report: b'{"format":"accord-report/3","verdicts":[]}\n')


def a_later_entry(patch):
    parse = statement.Statement.model_validate_json
    patch.setattr(statement, "ENTRY_TYPE", "urn:accord-archive:entry:2")
    patch.setattr(
        statement.Statement, "model_validate_json", lambda data: parse(data.replace(b"y:2", b"y:1"))
    )


@pytest.mark.parametrize("later", [a_later_run_log, a_later_report, a_later_entry])
def test_what_a_later_release_sealed_needs_that_release(later, key):
    cli("seal", ACCORD.save())
    with pytest.MonkeyPatch.context() as patch:
        later(patch)
        cli("seal", COUNCIL.save())
    assert "needs a newer release" in cli("verify", "--trust", PUBLIC_KEY, status=2).output
    report = json.loads(cli("verify", "--trust", PUBLIC_KEY, "--format", "json", status=2).stdout)
    assert (report["verified"], report["problems"], len(report["needs_newer_release"])) == (False, [], 1)
    for command in (["site"], ["seal", COUNCIL.save()]):
        output = cli(*command, status=2).output
        assert "needs a newer release" in output
        assert "damaged" not in output


def test_a_newer_record_hides_no_tampering_with_another(key):
    cli("seal", ACCORD.save())
    with pytest.MonkeyPatch.context() as patch:
        a_later_report(patch)
        cli("seal", COUNCIL.save())
    write({"archive/records/000/1/report.json": "{}"})
    assert "has changed since" in cli("verify", "--trust", PUBLIC_KEY, status=1).output


def test_only_the_signer_can_call_an_entry_newer(key):
    cli("seal", ACCORD.save())
    entry = Path("archive/entries/000/1.json")
    payload = json.loads(entry.read_bytes())["payload"].encode()
    forged = b64encode(b64decode(payload).replace(b"entry:1", b"entry:2"))
    entry.write_bytes(entry.read_bytes().replace(payload, forged))
    assert "signature is not valid" in cli("verify", "--trust", PUBLIC_KEY, status=1).output


def test_a_later_proof_or_log_needs_a_newer_release(key):
    cli("seal", ACCORD.save())
    proof = cli("proof", "accord", "-o", "-").stdout
    write({"proof.json": proof.replace("accord-proof/1", "accord-proof/2")})
    assert "needs a newer release" in cli("verify", "proof.json", "--trust", PUBLIC_KEY, status=2).output
    assert (
        "needs a newer release"
        in cli("check", ACCORD.headed(format="accord-run-log/4").save(), status=2).output
    )


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_log_of_any_version_is_written_in_the_latest_and_sealed_once(key, version):
    cli("seal", COUNCIL.save("first.jsonl"))
    write(
        {"log.jsonl": json_lines([COUNCIL.header | {"format": f"accord-run-log/{version}"}, *COUNCIL.events])}
    )
    assert "1 unchanged" in cli("seal", "log.jsonl").output
    cli("convert", "log.jsonl", "--out", "out")
    assert Path("out/council.jsonl").read_text().startswith('{"format":"accord-run-log/3"')
