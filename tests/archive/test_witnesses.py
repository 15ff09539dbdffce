"""Witnesses: over HTTP, from a cron job, and in a reader's policy."""

import json
import shutil
import time
from pathlib import Path
from threading import Event

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from support import PUBLIC_KEY, cli, serving, write
from support.logs import ACCORD, COUNCIL
from support.witnesses import Witness, listening, vkey

import accord_archive


@pytest.fixture(autouse=True)
def _archive(key):
    cli("seal", ACCORD.save())


def log_key():
    return cli("witness", "--log-key").stdout.strip()


def seal(name, *more):
    return cli("seal", COUNCIL.headed(id=name).save(), *more).output


def verify(target="archive", policy="policy", status=0):
    return cli("verify", target, "--trust", PUBLIC_KEY, "--policy", policy, status=status).output


@pytest.fixture
def witness(_archive):
    own = Witness("example.net/w", log_key())
    with listening(own) as url:
        write(
            {
                "policy": f"witness w {own.vkey} {url}\nquorum w\n",
                "accord-archive.toml": 'witnesses = "policy"',
            }
        )
        yield own


def test_each_seal_is_cosigned_and_each_record_shows_by_when_it_existed(witness, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    assert "has not cosigned" in verify(status=1)
    for number in range(7):
        witness.clock = lambda number=number: 1_700_000_000 + 86_400 * number
        assert "w cosigned" in seal(f"run-{number}")
    assert witness.statuses == [200] * 7
    cli("site")
    for run, day in (("accord", 14), ("run-0", 14), ("run-3", 17)):
        assert (
            f"It existed by 2023-11-{day} 22:13:20 UTC"
            in Path(f"build/site/decisions/{run}/index.html").read_text()
        )
    cli("proof", "run-3", "-o", "proof.json")
    with serving("build") as url:
        assert all("has its quorum" in verify(each) for each in ("archive", "proof.json", f"{url}site/"))
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--pages", "--save", "saved")
    verify("saved")


def test_a_witness_that_knows_another_size_is_asked_again(witness):
    seal("first")
    Path("archive/cosigned.jsonl").unlink()
    seal("second")
    assert witness.statuses == [200, 409, 200]
    verify()


def test_a_fork_is_refused_by_the_witness_and_fails_the_policy_on_first_contact(witness):
    shutil.copytree("archive", "fork")
    seal("true")
    assert "one of the two is a fork (HTTP 409)" in seal("false", "--archive", "fork")
    assert witness.statuses == [200, 409, 409]
    witness.answer_to_a_fork = f"{witness.size}\n"
    assert "one of the two is a fork (HTTP 409)" in cli("witness", "--archive", "fork", status=1).output
    assert "one of the two is a fork (HTTP 422)" in seal("longer", "--archive", "fork")
    cli("verify", "fork", "--trust", PUBLIC_KEY)
    assert "others may be shown another history" in verify("fork", status=1)
    with Path("fork/checkpoint").open("a") as checkpoint:
        checkpoint.write(Path("archive/checkpoint").read_text().splitlines(keepends=True)[-1])
    assert "is not valid for this checkpoint" in verify("fork", status=1)
    shutil.copy("archive/cosigned.jsonl", "fork")
    assert "not one of this archive's history" in verify("fork", status=1)


def test_a_rollback_is_named(witness):
    shutil.copytree("archive", "old")
    seal("later")
    assert "rolled back or forked" in cli("witness", "--archive", "old", status=1).output


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda w: (404, ""), "does not know this archive"),
        (lambda w: (403, ""), "does not know this archive's current key"),
        (lambda w: (500, ""), "it refused (HTTP 500)"),
        (lambda w: (302, ""), "it refused (HTTP 302)"),
        (lambda w: (409, "many\n"), "409 without the size"),
        (lambda w: (409, "1\n"), "keeps changing the size"),
        (lambda w: (200, "<html>\x1b[2J"), "its answer is no cosignature"),
        (lambda w: (200, ""), "no cosignature by the key"),
        (lambda w: (200, Witness(w.name).cosignature("x")), "no cosignature by the key"),
        (lambda w: (200, w.cosignature("another checkpoint")), "is not valid for this checkpoint"),
    ],
)
def test_a_witness_that_refuses_or_lies_loses_no_seal(witness, answer, message):
    witness.add_checkpoint = lambda request: answer(witness)
    output = seal("new")
    assert (message in output, "lacks its quorum" in output) == (True, True), output
    assert accord_archive.verify("archive", trust=PUBLIC_KEY)["runs"] == 2
    verify(status=1)
    del witness.add_checkpoint
    cli("witness")
    verify()


@pytest.mark.parametrize(
    ("clock", "message"),
    [(0, "no possible time"), (1, "before the seal itself"), (4_000_000_000, "dated in the future")],
)
def test_a_cosignature_with_a_false_time_is_not_kept(witness, clock, message):
    witness.clock = lambda: clock
    assert message in seal("new")
    assert not Path("archive/cosigned.jsonl").exists()


def test_a_witness_that_hangs_or_is_down_blocks_nothing(witness):
    slow, released = Witness("example.net/slow"), Event()
    slow.add_checkpoint = lambda request: (released.wait(), (500, ""))[1]
    with listening(down := Witness("example.net/down")) as closed:
        pass
    with listening(slow) as url:
        others = f"witness slow {slow.vkey} {url}\nwitness down {down.vkey} {closed}\n"
        write({"policy": others + Path("policy").read_text()})
        output = seal("new", "--limit", "witness_seconds=2")
        released.set()
    assert all(
        each in output
        for each in ("slow: it did not answer within 2 s", "down: it could not be", "w cosigned")
    )
    verify()


def cosign(target="archive", status=0, trust=PUBLIC_KEY):
    own = ("--key", "w.key", "--name", "example.net/cron", "--state", "state")
    return cli("cosign", target, "--trust", trust, *own, status=status)


@pytest.fixture
def cron(_archive):
    cli("keygen", "w.key")
    own = cli("cosign", "--key", "w.key", "--name", "example.net/cron").stdout.strip()
    write({"policy": f"log {log_key()}\nwitness cron {own}\nquorum cron\n"})


def test_anybody_can_be_a_witness(cron):
    cli("site")
    with serving("build") as url:
        write({"first": cosign(f"{url}site/").stdout})
    seal("later")
    assert "lacks its quorum" in cli("witness", "first", "--policy", "policy").output
    write({"line": cosign().stdout.splitlines()[-1].replace("\n", "\r\n").encode("utf-16")})
    cli("witness", "line", "--policy", "policy")
    report = json.loads(cli("verify", "archive", "--policy", "policy", "--format", "json").stdout)
    assert (report["verified"], list(report["witnesses"])) == (True, ["cron"])
    assert len(Path("archive/cosigned.jsonl").read_text().splitlines()) == 2


def test_its_cosignature_is_the_one_that_the_specification_gives(cron):
    body, signatures = cosign().stdout.split("\n\n")
    same = Witness("example.net/cron")
    same.key = load_pem_private_key(Path("w.key").read_bytes(), None)
    same.vkey = vkey(same.name, 4, same.key.public_key().public_bytes_raw())
    expected = set()
    for ago in range(60):
        same.clock = lambda ago=ago: time.time() - ago
        expected.add(same.cosignature(body + "\n"))
    assert signatures.splitlines(keepends=True)[-1] in expected
    assert same.vkey in Path("policy").read_text()


def test_it_cosigns_no_fork_no_damage_and_no_stranger(cron):
    shutil.copytree("archive", "fork")
    seal("true")
    write({"note": cosign().stdout})
    assert "rolled back" in cosign("fork", status=1).stderr
    seal("false", "--archive", "fork")
    refused = cosign("fork", status=1)
    assert (refused.stdout, "rewritten or forked" in refused.stderr) == ("", True)
    assert "forked" in cli("witness", "note", "--archive", "fork", "--policy", "policy", status=2).output
    assert "not signed by a key that you trust" in cosign(trust="w.key.pub", status=1).stderr
    write({"archive/records/000/1/report.json": "{}"})
    assert cosign(status=1).stdout == ""


def test_damage_to_the_kept_cosignatures_is_named(witness):
    seal("new")
    whole = Path("archive/cosigned.jsonl").read_bytes()
    for at in range(0, len(whole), 7):
        write({"archive/cosigned.jsonl": whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]})
        problems = accord_archive.verify("archive", trust=PUBLIC_KEY)["problems"]
        assert [each["path"] for each in problems] == ["cosigned.jsonl"], at


@pytest.mark.parametrize(
    ("rules", "passes"),
    [
        ("group g 2 a b c\nquorum g", True),
        ("group g all a b c\nquorum g", False),
        ("group x any a c\ngroup y any b pq\ngroup g all x y\nquorum g", True),
        ("group x all a c\ngroup g all x b\nquorum g", False),
        ("quorum none", True),
        ("quorum pq", False),
        (f"log {vkey('other', 1, bytes(32))}\nquorum a", False),
    ],
)
def test_the_quorum_of_a_policy(rules, passes):
    own = {name: Witness(f"example.net/{name}") for name in "abc"}
    body = Path("archive/checkpoint").read_text().partition("\n\n")[0] + "\n"
    with Path("archive/checkpoint").open("a") as checkpoint:
        checkpoint.write(own["a"].cosignature(body) + own["b"].cosignature(body))
    listed = "".join(f"  witness\t{name} {each.vkey}\r\n" for name, each in own.items())
    write({"policy": f"# ours\n{listed}witness pq {vkey('pq', 6, bytes(1312))}\n{rules}\n"})
    output = verify(status=int(not passes))
    assert "pq has a key of the type ML-DSA-44, which is unsupported" in output or "no log line" in output


ONE, TWO = vkey("one", 4, bytes(32)), vkey("two", 4, b"\1" * 32)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "policy: it has no quorum line"),
        ("quorum b", "policy:2: no line above defines"),
        ("quorum a\nquorum a", "policy:3: this is a second quorum"),
        (f"witness a {TWO}", "the name a is taken"),
        (f"witness b {vkey('again', 4, bytes(32))}", "the same key"),
        (f"witness b {TWO.replace('two', 'owt')}", "is damaged"),
        ("witness b key", "NAME+ID+BASE64"),
        ("witness b", "write it as: witness NAME KEY"),
        ("group g 2 a", "from 1 to 1"),
        ("group g 2 a a", "may count only once"),
        ("group g any none", "no line above defines"),
        ("witnes b", "a line starts with one of"),
        ("quorum a\x1b", "control character"),
    ],
)
def test_a_malformed_policy_is_named_before_anything_is_sealed(line, message):
    write({"policy": f"witness a {ONE}\n{line}\n"})
    assert message in verify(status=2)
    assert message in cli("seal", COUNCIL.save(), "--policy", "policy", status=2).output
    assert not Path("archive/entries/000/2.json").exists()
