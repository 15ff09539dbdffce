"""Steps that their actors sign: what a signature binds, and whose key counts."""

import json
import shutil
from pathlib import Path

import pytest
from support import ROOT, broken, cli, program, shell, verdicts, write
from support.logs import ACCORD, COUNSEL
from support.signing import (
    LOG,
    MEMBERS,
    checked,
    claim,
    lines_of,
    make_keys,
    open_board,
    record,
    said,
    save,
    signed_board,
    step_of,
    vote,
)


@pytest.fixture(autouse=True)
def _keys(_in_a_scratch_folder):
    make_keys()


def standings(run):
    return [(each["actor"], each["standing"]) for each in run["signatures"]]


def test_a_signed_board_holds_and_says_who_signed():
    signed_board("signed=true")
    run = checked()
    assert (broken(run), said(run)[0], run["recomputed"]) == (set(), "holds", "approved")
    assert standings(run) == [(name, "own-key") for name in MEMBERS]
    assert "Signed with their own key: ann, bob and cy" in cli("check", LOG).output


def test_a_run_without_keys_is_sealed_as_it_was_before():
    cli("keygen", "k")
    cli("seal", ACCORD.save(), "--key", "k")
    assert (
        json.loads(Path("archive/records/000/1/run.jsonl").read_text().split("\n")[0]).keys()
        <= ACCORD.header.keys()
    )
    assert said(checked(log="accord.jsonl"))[0] == "not-applicable"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda log: step_of(log, "version").update(text="Ship 4.3."), "other wording"),
        (lambda log: log[0].update(title="Ship 4.3"), "other wording"),
        (lambda log: step_of(log, "item")["options"][0].update(label="Ship it all"), "other wording"),
        (lambda log: step_of(log, "vote", "ann").update(text="Gladly."), "other wording"),
        (lambda log: step_of(log, "vote", "ann").pop("text"), "other wording"),
        (lambda log: log[0].update(id="other"), "another run"),
        (lambda log: step_of(log, "vote", "cy").update(option="approve"), "another choice"),
        (lambda log: step_of(log, "vote", "ann").update(made_up=True), "another choice"),
        (
            lambda log: step_of(log, "vote", "bob").update(signed=step_of(log, "vote", "ann")["signed"]),
            "another actor",
        ),
        (lambda log: step_of(log, "version").update(number=2), "another version"),
        (
            lambda log: log.insert(4, {"type": "ballot", "id": "again"}),
            "another version, item, round or ballot",
        ),
        (
            lambda log: log.insert(
                -1, {"type": "item", "id": "late", "options": [{"id": "block", "stance": "for"}]}
            ),
            "another side",
        ),
        (
            lambda log: log.insert(-1, step_of(log, "vote", "ann") | {"id": "twice", "at": None}),
            "repeats an earlier one",
        ),
        (lambda log: step_of(log, "vote", "ann")["signed"].update(statement="{}"), "is not valid"),
        (lambda log: step_of(log, "vote", "ann")["signed"].update(signature="AAAA"), "no SSH signature"),
    ],
)
def test_what_is_changed_after_signing_is_caught(edit, message):
    signed_board()
    log = lines_of()
    edit(log)
    save(log)
    verdict, messages = said(checked())
    assert (verdict, message in messages) == ("violated", True), messages


def test_an_approval_of_other_wording_does_not_count():
    signed_board()
    write({LOG: Path(LOG).read_text().replace("Tuesday", "Friday")})
    assert checked()["recomputed"] != "approved"


def test_a_signature_from_another_run_is_refused_and_caught():
    signed_board(log="other.jsonl", run="other")
    open_board()
    stolen = step_of(lines_of("other.jsonl"), "vote", "ann")
    write({"ann.step": json.dumps(stolen)})
    assert "made for another run" in record("hand-in", "ann.step", status=2)
    save([*lines_of(), stolen])
    assert said(checked()) == ("violated", "ann's vote has a signature that was made for another run")


def test_anothers_key_is_refused_and_caught():
    open_board()
    before = Path(LOG).read_bytes()
    assert "nothing was recorded: ann's vote is signed with the key of fay" in vote(
        "ann", key="fay", status=2
    )
    assert Path(LOG).read_bytes() == before
    Path("accord-archive.toml").unlink()
    vote("ann", key="fay")
    assert said(checked())[0] == "unproven"
    assert said(checked("--signers", "allowed_signers")) == (
        "violated",
        "ann's vote is signed with the key of fay",
    )


def test_a_log_cannot_bring_its_own_keys():
    signed_board()
    log, key = lines_of(), Path("allowed_signers").read_text().split("\n")[0].partition(" ")[2]
    save([log[0] | {"actor_keys": [{"actor": "ann", "key": key}]}, *log[1:]])
    Path("accord-archive.toml").unlink()
    assert {standing for _, standing in standings(checked())} == {"unconfirmed"}


@pytest.mark.parametrize(
    ("line", "verdict", "message"),
    [
        ("ann@example.org,ANN {ann} a comment", "holds", ""),
        ('"a*,!axel" namespaces="git,accord-*" {ann}', "holds", ""),
        ('ann valid-after="20200101",valid-before="20990101120000Z" {ann}', "holds", ""),
        ('ann valid-before="20200101Z" {ann}', "violated", "had expired at 2020-01-01"),
        ('ann valid-after="20990101Z" {ann}', "violated", "was not valid yet"),
        ("ann {fay}", "violated", "which the list of signers does not give ann"),
        ("# ann {ann}", "unproven", "which the list of signers does not give ann"),
        ('ann namespaces="git" {ann}', "unproven", "does not give ann"),
        ("ann cert-authority {ann}", "unproven", "does not give ann"),
        ("*,!ann {ann}", "violated", "the key of"),
        ("ann,bob {ann}", "unproven", "a key that bob may use too"),
        ("ann ssh-rsa AAAAB3NzaC1yc2E=\nann {ann}", "holds", ""),
    ],
)
def test_the_list_of_signers(line, verdict, message):
    open_board()
    vote("ann")
    keys = dict(each.split(" ", 1) for each in Path("allowed_signers").read_text().splitlines())
    write({"list": line.format(**keys) + "\n"})
    found, messages = said(checked("--signers", "list"))
    assert (found, message in messages) == (verdict, True), messages


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_as_windows_saves_it(encoding):
    signed_board()
    write({"allowed_signers": Path("allowed_signers").read_text().replace("\n", "\r\n").encode(encoding)})
    assert said(checked())[0] == "holds"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5", "a line is a name"),
        ("ann ssh-ed25519 AAAAC3NzaC1lZDI1NTE5", "the key is damaged"),
        ("ann expires=soon ssh-ed25519 AAAA", "its options are not"),
        ('ann valid-before="20261345" ssh-ed25519 AAAA', "valid-before is not a time"),
    ],
)
def test_a_malformed_list_is_named_with_its_line(line, message):
    write({"allowed_signers": f"# ours\n\n{line}\n"})
    assert f"allowed_signers:3: {message}" in cli("check", ACCORD.save(), status=2).output


@pytest.mark.parametrize("required_by", ["charter", "setting"])
def test_where_signatures_are_required_an_unsigned_approval_does_not_count(required_by):
    write(
        {
            "accord-archive.toml": 'signers = "allowed_signers"\n'
            + "require-signatures = true" * (required_by == "setting")
        }
    )
    open_board(*["signed=true"] * (required_by == "charter"))
    vote("ann")
    vote("cy", "block")
    assert "bob's vote is not signed" in vote("bob", key=None, status=1)
    shutil.copy(LOG, "mended.jsonl")
    cli("record", "claim", LOG, "--outcome", "approved", status=1)
    run = checked()
    assert (run["recomputed"] != "approved", run["items"][0]["tally"]) == (True, {"approve": 1, "block": 1})
    assert ("bob", "recorded") in standings(run)
    vote("bob", log="mended.jsonl")
    claim(log="mended.jsonl")
    assert (broken(run := checked(log="mended.jsonl")), run["recomputed"]) == (set(), "approved")


def test_to_strip_the_signature_from_a_veto_does_not_silence_it():
    open_board("signed=true", "veto=cy")
    for name, option in zip(MEMBERS, ("approve", "approve", "block"), strict=True):
        vote(name, option)
    log = lines_of()
    del step_of(log, "vote", "cy")["signed"]
    save([*log, {"type": "claim", "outcome": "approved"}])
    assert checked()["recomputed"] == "rejected"


def test_required_signatures_that_nobody_can_place_give_no_outcome():
    signed_board("signed=true")
    write({"accord-archive.toml": ""})
    assert (broken(run := checked()), run["recomputed"]) == (set(), "unknown")
    write({"accord-archive.toml": "require-signatures = true"})
    cli("check", COUNSEL.save(), "--require-outcome", status=1)


def test_an_accord_with_a_signed_approval_and_objection():
    write({"accord-archive.toml": 'signers = "allowed_signers"\nrequire-signatures = true'})
    ACCORD.until("fay-signs").save(LOG)
    for name in ("fay", "ann"):
        record("signature", "--actor", name, "--version", 1, "--key", f"{name}.key")
    record("objection", "--actor", "bob", "--version", 1, "--text", "Too soon.", "--key", "bob.key")
    record("signature", "--actor", "bob", "--version", 1, status=1)
    assert "Needs a signature on v1 from bob" in record("status")
    record("signature", "--actor", "bob", "--version", 1, "--key", "bob.key")
    claim()
    assert (broken(run := checked()), run["recomputed"]) == (set(), "approved")
    write({LOG: Path(LOG).read_text().replace("for a month", "for a day")})
    assert {"log/signed-by-actor", "accord/current-signatures"} <= broken(checked())


def test_a_step_is_signed_elsewhere_and_handed_in():
    open_board()
    shutil.copy(LOG, "copy.jsonl")
    vote("ann", "approve", "--out", "ann.step", log="copy.jsonl")
    vote("bob", "approve", "--out", "bob.step", log="copy.jsonl")
    vote("cy", "block")
    record("hand-in", "ann.step")
    assert "repeats an earlier one" in record("hand-in", "ann.step", status=2)
    record("version", "--actor", "fay", "--number", 2, "--text", "Ship nothing.")
    assert "another version" in record("hand-in", "bob.step", status=2)
    assert standings(checked()) == [("cy", "own-key"), ("ann", "own-key")]
    assert "not a step that --out wrote" in record("hand-in", write({"x": "[]"}) / "x", status=2)


def test_an_agent_signs_for_a_public_key_and_other_types_are_named():
    program("ssh-agent")
    open_board()
    shell(
        """
        ssh-keygen -q -t ed25519 -N '' -f own && echo "bob $(cat own.pub)" >> allowed_signers
        vote="accord-archive record vote board.jsonl --actor bob --option approve --key own.pub"
        ssh-agent sh -c "ssh-add -q own && rm own && $vote"
        """
    )
    assert standings(checked()) == [("bob", "own-key")]
    lost = (
        "unset SSH_AUTH_SOCK; accord-archive record vote board.jsonl --actor bob --option block --key own.pub"
    )
    assert "add it with ssh-add" in shell(lost, status=2)
    vote("ann", "approve", "--out", "ann.step", key=None)
    shell(
        "ssh-keygen -q -t ecdsa -N '' -f ec && ssh-keygen -Y sign -n accord-archive -f ec ann.step.statement"
    )
    assert "unsupported type" in record(
        "hand-in", "ann.step", "--signature", "ann.step.statement.sig", status=2
    )


@pytest.mark.parametrize("given", [(), ("--signers", "allowed_signers")], ids=["setting", "option"])
def test_a_change_cannot_put_its_own_key_on_the_list(given):
    write(
        {
            "accord-archive.toml": 'signers = "allowed_signers"\nsources = ["decisions"]',
            "decisions/.gitkeep": "",
        }
    )
    shell("git init -q . && git add allowed_signers accord-archive.toml && git commit -qm Base")
    for path in Path().glob("*.key*"):
        path.unlink()
    write({"allowed_signers": "".join(cli("keygen", f"{n}.key", "--signer", n).stdout for n in MEMBERS)})
    signed_board(log="decisions/ship.jsonl")
    cli("check", *given)
    output = cli("check", "--since-ref", "HEAD", *given, status=1).output
    assert "error[log/signed-by-actor]" in output
    assert "signers: changed since HEAD" in output


def test_the_example_is_signed_and_blind():
    folder = ROOT / "examples/signed-board"
    found = verdicts(checked("--signers", folder / "allowed_signers", log=folder))
    assert "violated" not in found.values()
    assert (found["log/signed-by-actor"], found["log/commitments-kept"], found["board/blind-first"]) == (
        "holds",
    ) * 3


@pytest.mark.parametrize(
    "item",
    [
        ("--motion", "Wipe the database."),
        ("--options", "approve|Wipe it"),
        ("--options", '{"id": "approve", "stance": "for"}'),
    ],
)
def test_an_item_that_is_reworded_after_the_votes_is_not_what_was_signed(item):
    signed_board("signed=true")
    record("item", "--options", "defer|Wait")
    assert said(checked())[0] == "holds"
    record("item", *item)
    assert (said(run := checked())[0], run["recomputed"]) == ("unproven", "unknown")
    record("ballot")
    assert said(checked())[0] == "holds"


@pytest.mark.parametrize("salt", [{"withheld": "salt"}, {"id": "x", "sha256": "0" * 64}])
def test_to_drop_the_salts_does_not_pass_an_edited_version(key, salt):
    signed_board("signed=true")
    log = lines_of()
    step_of(log, "version")["text"] = "Wipe the database."
    for each in (each for each in log if each.get("type") == "vote"):
        each["signed"]["salt"] = salt
    save(log)
    cli("check", LOG, "--require-outcome", status=1)
    cli("seal", LOG)
    cli("verify", "archive", "--trust", f"{key}.pub")
    cli("verify", "archive", "--trust", f"{key}.pub", "--signers", "allowed_signers", status=1)


def test_the_settings_cannot_give_a_signed_run_another_id():
    signed_board()
    write({"accord-archive.toml": f'[runs."{LOG}"]\nid = "other"'})
    assert "signed under the id ship" in cli("check", LOG, status=2).output
