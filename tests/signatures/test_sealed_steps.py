"""Signed steps in an archive: their keys, their salts, and an auditor's own list."""

import json
import shutil
from pathlib import Path

import pytest
from support import PUBLIC_KEY, ROOT, cli, contents, write
from support.logs import ACCORD
from support.signing import (
    LOG,
    MEMBERS,
    blind_board,
    checked,
    claim,
    lines_of,
    make_keys,
    open_board,
    record,
    said,
    signed_board,
    vote,
)

import accord_archive


@pytest.fixture(autouse=True)
def _keys(key):
    make_keys()


def verify(*more, status=0):
    return cli("verify", "archive", "--trust", PUBLIC_KEY, *more, status=status).output


def public_salts(*folders):
    """Whose salts are anywhere in them."""
    everything = b"".join(data for folder in folders for data in contents(folder).values())
    votes = (each for each in lines_of() if each.get("type") == "vote" and "signed" in each)
    return {each["actor"] for each in votes if each["signed"]["salt"].encode() in everything}


def test_verify_holds_the_signatures_to_the_auditors_own_list():
    signed_board()
    cli("seal", LOG, ACCORD.save())
    assert "3 steps signed with their own key; 3 steps only recorded" in verify(
        "--signers", "allowed_signers"
    )
    assert "accord has a vote or approval" in verify("--signers", "allowed_signers", "--strict", status=1)
    ours = (
        Path("allowed_signers").read_text().split("\n", 1)[1]
        + cli("keygen", "real", "--signer", "ann").stdout
    )
    write({"ours": ours})
    assert "by your list of signers, ann's vote in ship is signed with SHA256:" in verify(
        "--signers", "ours", status=1
    )
    report = accord_archive.verify("archive", trust=PUBLIC_KEY, signers="ours")
    assert (report["verified"], report["intact"], report["signatures"]["invalid"]) == (False, True, 1)
    cli("proof", "ship", "-o", "proof.json")
    cli("verify", "proof.json", "--trust", PUBLIC_KEY, "--signers", "ours", status=1)


def test_a_list_that_nothing_is_signed_by_is_no_pass():
    cli("seal", ACCORD.save())
    assert "no step is signed by a key in your list" in verify("--signers", "allowed_signers", status=1)


def test_a_sealed_run_keeps_its_keys_until_it_is_rechecked():
    signed_board()
    cli("seal", LOG)
    write({"allowed_signers": ""})
    assert "1 unchanged" in cli("seal", LOG).output
    verify("--source", LOG)
    assert said(checked(log="archive"))[0] == "holds"
    cli("seal", LOG, "--recheck")
    assert said(checked(log="archive"))[0] == "unproven"


@pytest.mark.parametrize(("text", "left"), [("ship/e2.text", set()), ("ship/e7.text", {"bob", "cy"})])
def test_a_salt_is_withheld_and_disclosed_with_its_text(text, left):
    blind_board()
    cli("convert", LOG, "--withhold", text, "--out", "out")
    cli("build", LOG, "--withhold", text)
    assert public_salts("out") == public_salts("archive", "build") == left
    verify("--signers", "allowed_signers")
    record("message", "--actor", "fay", "--text", "Done.")
    cli("seal", LOG)
    assert public_salts("archive") == left
    cli("disclose", LOG, "--text", text)
    assert public_salts("archive") == set(MEMBERS)
    assert "  not " not in verify()


@pytest.mark.parametrize(
    ("chosen", "left"), [(("--matching", "Okapi region"), set()), (("ship/e7.text",), {"bob", "cy"})]
)
def test_a_salt_is_erased_with_its_text_in_every_record(chosen, left):
    blind_board("signed=true")
    cli("seal", LOG)
    record("message", "--actor", "fay", "--text", "Done.")
    cli("seal", LOG)
    cli("redact", *chosen, "--reason", "Asked to.")
    record("message", "--actor", "fay", "--text", "And gone.")
    cli("build", LOG)
    cli("convert", LOG, "--out", "out")
    assert public_salts("archive", "build", "out") == left
    verify("--signers", "allowed_signers", "--source", LOG)


def test_erasing_an_edited_version_does_not_bring_its_approvals_back():
    signed_board()
    write({LOG: Path(LOG).read_text().replace("Tuesday", "Friday")})
    cli("seal", LOG)
    cli("redact", "--matching", "Friday", "--reason", "Asked to.")
    cli("convert", LOG, "--out", "out")
    assert "1 of 1 run has a breach" in verify()
    for log in ("archive", "out"):
        run = checked(log=log)
        assert (said(run)[0], run["recomputed"] == "approved") == ("violated", False)


def test_a_signed_text_with_a_home_folder_is_withheld_and_not_changed():
    open_board()
    record(
        "vote",
        "--actor",
        "ann",
        "--option",
        "approve",
        "--text",
        "See /home/okapi/notes.",
        "--key",
        "ann.key",
    )
    vote("bob")
    claim()
    assert "broken" not in cli("seal", LOG).output
    assert (b"/home/okapi" in b"".join(contents("archive").values()), public_salts("archive")) == (
        False,
        {"bob"},
    )
    verify()


def test_a_frozen_archive_of_signed_and_witnessed_runs_verifies_and_grows():
    frozen = ROOT / "tests/frozen/2"
    shutil.copytree(frozen / "signed/archive", "archive")
    trust = ("--trust", frozen / "first.pub", "--signers", frozen / "signed/allowed_signers")
    cli(
        "verify",
        "archive",
        *trust,
        "--policy",
        frozen / "signed/witnesses.policy",
        "--source",
        frozen / "signed/runs",
    )
    cli("build", ACCORD.save(), "--key", frozen / "test-only.key")
    report = json.loads(cli("verify", "build/site", *trust, "--pages", "--format", "json").stdout)
    assert report["runs_with_breach"] == ["edited", "late"]
