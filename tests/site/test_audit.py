"""The auditor's report, and signatures on a decision's page."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from support import PUBLIC_KEY, cli, serving, write
from support.hostile import HOSTILE
from support.logs import ACCORD, BOARD, COUNCIL, UNSIGNED
from support.signing import (
    LOG,
    blind_board,
    claim,
    lines_of,
    make_keys,
    open_board,
    record,
    save,
    signed_board,
    step_of,
    vote,
)
from support.witnesses import Witness, listening


@pytest.fixture(autouse=True)
def _keys(key):
    make_keys()


def sections(*options, target="archive", status=0):
    text = cli("audit", target, *options, "--format", "markdown", "-o", "-", status=status).stdout
    lead, *parts = re.split(r"^## (.*)\n", text, flags=re.M)
    return {"": lead, **dict(zip(parts[::2], parts[1::2], strict=True))}


def test_it_says_what_was_established_and_by_whose_keys():
    blind_board()
    cli("seal", LOG, env={"SOURCE_DATE_EPOCH": "1700000000"})
    witness = Witness("example.net/w", cli("witness", "--log-key").stdout.strip())
    witness.clock = lambda: 1_700_000_000
    with listening(witness) as url:
        write({"policy": f"witness w {witness.vkey} {url}\nquorum w\n"})
        cli("witness", "--policy", "policy")
        witness.clock = lambda: 1_800_000_000 - 86_400 * 365
        cli("build", ACCORD.save(), "--policy", "policy", env={"SOURCE_DATE_EPOCH": "1700000000"})
    with serving("build") as url:
        told = sections(
            "--trust", PUBLIC_KEY, "--signers", "allowed_signers", "--policy", "policy", target=f"{url}site/"
        )
    assert "Verified: " in told[""]
    for words in ("ann signed 2 steps with their own key, ` SHA256:", witness.vkey, "kept to it: in ship"):
        assert words in told["What was established"]
    assert "Who gave 3 votes or approvals that no key signs" in told["What was not established"]
    assert re.search(r"\| ship .*own key: ann, bob and cy \| 2023-11-14T22:13:20Z", told["Runs"])
    assert re.search(r"\| accord .*Only recorded.* \| 2026-01-15T", told["Runs"])

    unaided = sections(status=1)
    assert "Intact, but not verified" in unaided[""]
    assert not re.search("own key|witness|kept to it|trust", unaided["What was established"])
    assert all(
        each in unaided["What was not established"] for each in ("Whose archive", "--signers", "--policy")
    )


def test_it_has_every_breach_waiver_erasure_and_edit_and_what_is_new():
    trust = ("--trust", PUBLIC_KEY, "--save", "last")
    cli("seal", UNSIGNED.save(), BOARD.set("tally", counts={"yes": 4}).save())
    assert "No earlier checkpoint" in sections(*trust)["Since your last visit"]
    waiver = '[[waivers]]\nrun = "accord"\nrule = "accord/current-signatures"\nreason = "For now."\n'
    write({"accord-archive.toml": f'{waiver}[[edits]]\nrun = "board"\nreason = "A miscount."\n'})
    cli("seal", BOARD.save(), COUNCIL.save())
    cli("redact", "--matching", "Packagers", "--reason", "Asked to.")
    told = sections(*trust)
    assert re.search(r"accord/current-signatures .*bob had not signed.*Waived by entry", told["Breaches"])
    assert re.search(r"board/tally .*Only in a superseded record", told["Breaches"])
    assert "For now." in told["Waivers"]
    assert "dissent.text" in told["Erasures and disclosures"]
    assert "A miscount." in told["Edits, and records sealed anew"]
    assert re.findall(r"^\| (\d+) ", told["Since your last visit"], re.M) == ["3", "4", "5", "6", "7"]
    assert "Packagers" not in "".join(told.values())
    assert "Nothing was added" in sections(*trust)["Since your last visit"]


def test_of_a_damaged_archive_it_establishes_nothing():
    cli("seal", ACCORD.save())
    write({"archive/records/000/1/report.json": "{}"})
    told = sections("--trust", PUBLIC_KEY, status=1)
    assert (list(told), "report.json" in told["What failed"]) == (["", "What failed"], True)


def test_it_is_one_file_in_which_logged_text_stays_text(open_page):
    cli("seal", *(log.save(f"hostile/{n}.jsonl") for n, log in enumerate(HOSTILE)))
    for name in ("out/audit.html", "out/audit.md"):
        cli("audit", "--trust", PUBLIC_KEY, "-o", name)
    html = MarkdownIt("js-default", {"html": True}).render(Path("out/audit.md").read_text())
    assert not re.search("<(script|img|a|iframe|svg)\\b", html)
    with serving("out") as url:
        page = open_page(f"{url}audit.html")
        expect(page.locator("h2").first).to_have_text("What was established")
        assert page.locator("script, img, a, link, iframe").count() == 0


def pressed(open_page, url):
    page = open_page(f"{url}site/decisions/ship/")
    page.locator("#aa-verify textarea").fill(Path(PUBLIC_KEY).read_text())
    page.get_by_role("button", name="Verify in this browser").click()
    return page


def test_the_page_and_its_button_keep_signed_apart_from_recorded(open_page):
    open_board()
    vote("ann")
    vote("bob", key=None)
    vote("cy", "block")
    claim()
    cli("build", LOG, "--withhold", "ship/e6.text")
    with serving("build") as url:
        page = pressed(open_page, url)
        expect(page.locator(".aa-positions dd").first).to_have_text("ann own key, bob only recorded")
        expect(page.locator("#aa-verdict")).to_contain_text("Verified against your key")
        expect(page.locator(".aa-signed")).to_have_text(
            [
                "Signed with their own key, by the sealed list: ann.",
                "Signed with their own key, on wording that cannot be checked here: cy.",
                "Only recorded, and not signed: bob.",
            ]
        )


def test_the_button_checks_commitments_and_reveals(open_page):
    blind_board()
    record("round", "--round", 3, "--id", "slip")
    record("correction", "--of", "slip", "--set", "round=2", "--reason", "A typo.")
    record("ballot", "--options", "approve,block", "--id", "again")
    record("item", "--item", "2", "--title", "Another")
    vote("ann", "approve", "--ballot", "again")
    cli("build", LOG)
    with serving("build") as url:
        expect(pressed(open_page, url).locator(".aa-signed")).to_have_text(
            ["Signed with their own key, by the sealed list: ann, bob, cy."]
        )


@pytest.mark.parametrize("edit", [{"text": "Gladly."}, {"option": "approve"}])
@pytest.mark.parametrize("is_honest", [True, False])
def test_the_button_checks_each_signature_itself(open_page, monkeypatch, edit, is_honest):
    signed_board()
    log = lines_of()
    step_of(log, "vote", "cy").update(edit)
    save(log)
    if not is_honest:  # a publisher whose own program finds nothing wrong
        monkeypatch.setattr("accord_archive.signatures.judging._with_wording", lambda run, judged: judged)
        monkeypatch.setattr("accord_archive.signatures.judging._differing", lambda *facts: None)
    cli("build", LOG)
    with serving("build") as url:
        page = pressed(open_page, url)
        if is_honest:
            expect(page.locator(".aa-signed").last).to_have_text("With a signature that does not hold: cy.")
        else:
            expect(page.locator("#aa-verdict")).to_contain_text("The signature of cy does not hold")
