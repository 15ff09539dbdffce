import json
import shutil
import stat
from base64 import b64encode, encodebytes
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from securesystemslib.dsse import Envelope
from securesystemslib.signer import SSlibKey
from support import PUBLIC_KEY, cli, contents, program, shell, write
from support.archives import everything
from support.logs import ACCORD, COUNCIL


def test_keygen_writes_a_private_file_and_never_overwrites(key):
    before = key.read_bytes()
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    cli("keygen", key, status=2)
    assert key.read_bytes() == before


def test_keygen_keeps_the_key_out_of_git():
    shell("git init -q .")
    cli("keygen", "keys/signing.key")
    assert shell("git add -A && git ls-files").split() == ["keys/.gitignore", "keys/signing.key.pub"]


def test_encrypted_pem(monkeypatch):
    cli("keygen", "k", "--encrypt", env={"ACCORD_ARCHIVE_PASSPHRASE": "right"})
    assert "is encrypted" in cli("seal", ACCORD.save(), "--key", "k", status=2).output
    assert (
        "passphrase is wrong"
        in cli(
            "seal", "accord.jsonl", "--key", "k", status=2, env={"ACCORD_ARCHIVE_PASSPHRASE": "wrong"}
        ).output
    )
    cli("seal", "accord.jsonl", "--key", "k", env={"ACCORD_ARCHIVE_PASSPHRASE": "right"})
    cli("verify", "archive", "--trust", "k.pub")


@pytest.mark.parametrize("passphrase", [None, "words"])
def test_openssh_key(passphrase):
    private = ed25519.Ed25519PrivateKey.generate()
    protection = (
        serialization.BestAvailableEncryption(passphrase.encode())
        if passphrase
        else serialization.NoEncryption()
    )
    public = private.public_key().public_bytes(
        serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
    )
    write(
        {
            "id": private.private_bytes(
                serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, protection
            ),
            "id.pub": public + b" me@laptop\n",
        }
    )
    cli("seal", ACCORD.save(), "--key", "id", env={"ACCORD_ARCHIVE_PASSPHRASE": passphrase})
    cli("verify", "archive", "--trust", "id.pub")


@pytest.mark.parametrize(
    "spelt",
    [
        str,
        lambda pem: b64encode(pem.encode()).decode(),
        lambda pem: pem.replace("\n", "\\n"),
        lambda pem: encodebytes(pem.encode()).decode(),
        lambda pem: encodebytes(pem.encode()).decode().replace("\n", "\r\n"),
        lambda pem: encodebytes(pem.encode()).decode().replace("\n", " "),
    ],
)
def test_key_in_the_environment_reaches_nothing(spelt):
    cli("keygen", "k")
    pem = Path("k").read_text()
    output = cli("build", ACCORD.save(), env={"ACCORD_ARCHIVE_KEY": spelt(pem)}).output
    output += cli("seal", "accord.jsonl", f"--key={pem}", status=2).output
    output += cli("seal", "accord.jsonl", status=2, env={"ACCORD_ARCHIVE_KEY": pem[:-12]}).output
    cli("verify", "build/site", "--trust", "k.pub")
    assert pem.split("\n")[1].encode() not in everything("archive", "build") + output.encode()


def test_key_of_another_kind_is_refused():
    shell(f"{program('openssl')} genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out ec.key")
    assert "not an Ed25519 key" in cli("seal", ACCORD.save(), "--key", "ec.key", status=2).output


@pytest.fixture
def rotated(key):
    cli("seal", ACCORD.save())
    shutil.copytree("archive", "before")
    cli("keygen", "next.key")
    cli("rotate", "next.key")


def test_either_end_of_the_chain_verifies_all_of_it(rotated):
    cli("seal", COUNCIL.save(), status=2)
    assert "1 unchanged" in cli("seal", "accord.jsonl", "council.jsonl", "--key", "next.key").output
    cli("disclose", "accord.jsonl", "--key", "next.key")
    for trusted in (PUBLIC_KEY, "next.key.pub"):
        cli("verify", "archive", "--trust", trusted, "--since", "before/checkpoint")


def test_a_fork_by_the_old_key_fails_for_the_holder_of_the_new(rotated):
    cli("seal", COUNCIL.save(), "--archive", "before")
    cli("verify", "before", "--trust", "next.key.pub", status=1)


def test_entries_after_the_point_of_revocation_fail(rotated):
    revoke = ("revoke", PUBLIC_KEY, "--key", "next.key", "--reason", "Stolen.", "--from-entry", "1")
    assert "--void-entries" in cli(*revoke, status=2).output
    cli(*revoke, "--void-entries")
    output = cli("verify", "archive", "--trust", "next.key.pub", status=1).output
    assert "entries/000/1.json: it was signed by a key that entry 3 revokes" in output
    assert "entries/000/0.json" not in output


def test_the_current_key_is_neither_revoked_nor_an_old_one_taken_back(rotated, key):
    assert "rotate" in cli("revoke", "next.key.pub", "--key", "next.key", "--reason", "x", status=2).output
    assert "served" in cli("rotate", key, "--key", "next.key", status=2).output


def test_securesystemslib_accepts_every_envelope(rotated):
    for data in contents("archive/entries").values():
        names = [signature["keyid"] for signature in json.loads(data)["signatures"]]
        files = {1: [PUBLIC_KEY], 2: [PUBLIC_KEY, "next.key.pub"]}[len(names)]
        keys = [
            SSlibKey.from_crypto(serialization.load_pem_public_key(Path(file).read_bytes()), name)
            for file, name in zip(files, names, strict=True)
        ]
        assert Envelope.from_dict(json.loads(data)).verify(keys, len(keys)).keys() == set(names)


def test_a_project_s_keys_stay_out_of_a_repository_that_is_made_later():
    cli("init")
    cli("keygen", "next.key")
    added = shell("git init -q . && git add -An")
    assert "next.key.pub" in added
    assert "next.key'" not in added
