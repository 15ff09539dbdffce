"""Commit and reveal."""

import json
from hashlib import sha256
from pathlib import Path

import pytest
import rfc8785
from support import broken, cli, shell, verdicts, write
from support.logs import ACCORD, DRAFTS, asking
from support.signing import (
    LOG,
    MEMBERS,
    blind_board,
    checked,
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

RULE = "log/commitments-kept"


@pytest.fixture(autouse=True)
def _keys(_in_a_scratch_folder):
    make_keys()


def commit(*names):
    for name in names:
        vote(name, "block", "--commit", f"{name}.vote")


def reveal(name, *more, **options):
    return record("reveal", f"{name}.vote", "--key", f"{name}.key", *more, **options)


def test_kept_commitments_prove_blindness():
    blind_board()
    found = verdicts(run := checked())
    assert (broken(run), found[RULE], found["board/blind-first"]) == (set(), "holds", "holds")
    signed_board("blind=true", log="open.jsonl")
    assert verdicts(checked(log="open.jsonl"))["board/blind-first"] == "unproven"


def test_without_a_list_of_signers_they_prove_nothing():
    blind_board()
    write({"accord-archive.toml": ""})
    found = verdicts(checked())
    assert (found[RULE], found["board/blind-first"]) == ("unproven", "unproven")


def test_a_commitment_shows_nothing_of_its_vote():
    open_board()
    before = Path(LOG).read_text()
    commit("ann")
    added, kept = Path(LOG).read_text().removeprefix(before), json.loads(Path("ann.vote").read_text())
    assert not any(secret in added for secret in ("block", "reason of", kept["salt"]))
    assert Path("ann.vote").stat().st_mode & 0o077 == 0
    assert said(checked(), RULE) == ("unproven", "ann has not revealed what they committed to")


def test_a_reveal_waits_for_everybody():
    open_board()
    commit("ann", "bob")
    assert "cy would see it before committing" in reveal("ann", status=2)
    reveal("ann", "--without", "cy")
    assert "cy committed after ann had revealed" in vote("cy", "block", "--commit", "cy.vote", status=1)


@pytest.mark.parametrize("edited", ["ann.vote", LOG])
def test_no_author_is_led_to_reveal_something_else(edited):
    open_board()
    commit(*MEMBERS)
    write({edited: Path(edited).read_text().replace("Tuesday", "Friday").replace("reason of", "whim of")})
    assert "differs from what they committed to" in reveal("ann", status=2)


def test_a_reveal_that_differs_is_caught_though_its_author_signed_it():
    """The digest is worked out here as docs/format.md gives it."""
    open_board()
    commit(*MEMBERS)
    reveal("ann")
    record("reveal", "bob.vote", "--out", "bob.step")
    step, log = json.loads(Path("bob.step").read_text()), lines_of()
    stated = json.loads(step["signed"]["statement"])
    facts = {key: stated[key] for key in stated.keys() - {"at", "digest", "commitments", "terms"}}
    texts = [
        ["title", "Ship 4.2"],
        ["item title", "The release"],
        ["label approve", "Ship it"],
        ["label block", "Hold it"],
        ["version", step_of(log, "version")["text"]],
        ["text", step["text"]],
    ]

    def digest(facts):
        return sha256(rfc8785.dumps(facts | {"salt": step["signed"]["salt"], "texts": texts})).hexdigest()

    assert digest(facts) == stated["digest"]
    facts |= {"choice": {"option": "approve"}, "side": "for"}
    step["option"], step["signed"]["statement"] = (
        "approve",
        json.dumps(stated | facts | {"digest": digest(facts)}),
    )
    write({"bob.step": json.dumps(step), "statement": step["signed"]["statement"]})
    shell("""ssh-keygen -q -t ed25519 -N '' -f own; echo "bob $(cat own.pub)" >> allowed_signers""")
    shell("ssh-keygen -Y sign -n accord-archive -f own statement")
    assert "bob's vote differs from what bob committed to" in record(
        "hand-in", "bob.step", "--signature", "statement.sig", status=1
    )
    assert (said(run := checked())[0], said(run, RULE)[0]) == ("holds", "violated")


def test_a_vote_in_place_of_a_reveal_is_caught():
    open_board()
    commit(*MEMBERS)
    reveal("ann")
    assert "bob's vote is no reveal of what bob committed to" in vote("bob", status=1)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda log: step_of(log, "vote", "cy").update(text="I agree."), "differs from what cy committed to"),
        (lambda log: step_of(log, "vote", "cy").update(option="approve"), "not shown to be the one that cy"),
        (lambda log: log.remove(step_of(log, "commitment", "cy")), "against other commitments"),
        (lambda log: log.insert(7, log.pop(6)), "cy committed after ann had revealed"),
    ],
)
def test_a_log_that_was_rearranged_is_caught(edit, message):
    blind_board()
    log = lines_of()
    edit(log)
    save(log)
    verdict, messages = said(checked(), RULE)
    assert (verdict, message in messages) == ("violated", True), messages


def test_to_read_a_reveal_after_committing_is_no_breach():
    open_board("blind=true")
    commit(*MEMBERS)
    reveal("ann")
    record("read", "--actor", "bob", "--of", step_of(lines_of(), "vote")["id"])
    reveal("bob")
    reveal("cy")
    assert verdicts(checked())["board/blind-first"] == "holds"


def test_blind_drafts_of_an_accord():
    ACCORD.until("fay").save(LOG)

    def draft(name):
        record(
            "draft",
            "--id",
            name,
            "--actor",
            name,
            "--text",
            DRAFTS[name],
            "--commit",
            f"{name}.vote",
            "--key",
            f"{name}.key",
        )

    draft("fay")
    save([*lines_of(), ACCORD.events[6], asking("ask", "ann", "bob", purpose="draft")])
    draft("ann")
    draft("bob")
    for name in ("bob", "ann", "fay"):
        reveal(name)
    save([*lines_of(), *ACCORD.events[11:]])
    found = verdicts(run := checked())
    assert (broken(run), found[RULE], found["accord/facilitator-first"]) == (set(), "holds", "holds")
    cli("keygen", "k")
    cli("seal", LOG, "--key", "k")
    salts = [each["signed"]["salt"] for each in lines_of() if each.get("type") == "draft"]
    assert not any(salt in Path("archive/records/000/1/texts.jsonl").read_text() for salt in salts)
    cli("verify", "archive", "--trust", "k.pub", "--signers", "allowed_signers")
    cli("disclose", LOG, "--key", "k")
    assert all(salt in Path("archive/records/000/2/texts.jsonl").read_text() for salt in salts)
    assert "  not " not in cli("verify", "archive", "--trust", "k.pub").output


def test_a_vote_that_is_changed_after_the_reveals_was_not_blind():
    blind_board()
    vote("cy", "approve")
    assert said(checked(), RULE) == (
        "unproven",
        "cy answered again after the reveals, and that was not blind",
    )
