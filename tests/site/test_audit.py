"""The auditor's report, and signatures on a decision's page."""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from support import EXAMPLES, PUBLIC_KEY, cli, serving, write
from support.hostile import HOSTILE
from support.logs import ACCORD, BOARD, COUNCIL, COUNSEL, UNSIGNED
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

TRUST = ("--trust", PUBLIC_KEY)
WARNED = COUNCIL.drop("dissent").headed(id="warned")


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
    assert told["Conclusion"].startswith("\n**Verified.**")
    # The key is random, and its fingerprint is set as code only if Markdown could misread it.
    assert re.search("ann signed 2 steps with their own key, (` )?SHA256:", told["What was established"])
    for words in (witness.vkey, "kept to it: in ship"):
        assert words in told["What was established"]
    assert "Who gave 3 votes or approvals that no key signs" in told["What was not established"]
    assert re.search(r"\(ship\) .*own key: ann, bob and cy \| 2023-11-14T22:13:20Z", told["Runs"])
    assert re.search(r"\(accord\) .*Only recorded.* \| 2026-01-15T", told["Runs"])

    unaided = sections(status=1)
    assert "Intact, but not verified" in unaided["Conclusion"]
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
    assert re.search(r"bob had not signed.*accord/current-signatures.*Waived by entry", told["Breaches"])
    assert re.search(r"board/tally\) .*Only in a superseded record", told["Breaches"])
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
    assert list(told) == ["", "Scope", "Conclusion", "What failed", "What to do next"]
    assert "report.json" in told["What failed"]
    assert "--archive-only" not in told["What to do next"]


def test_it_opens_with_its_scope_and_conclusion_and_ends_with_what_to_do_next():
    cli("build", UNSIGNED.save(), COUNCIL.save())
    before = datetime.now(UTC).date()
    told = sections(*TRUST, target="build/site")
    assert [*list(told)[1:3], list(told)[-1]] == ["Scope", "Conclusion", "What to do next"]
    for words in ("covers a site: its pages", "Target: build/site", cli("--version").stdout.split()[-1]):
        assert words in told["Scope"]
    assert any(f"Date: {day}" in told["Scope"] for day in (before, datetime.now(UTC).date()))
    assert "Verified, but 1 run has a breach." in told["Conclusion"]
    assert re.search(r"breach.*\(accord\).*on the final wording\? A rule was broken\.", told["Runs"])
    assert not re.search(
        "honest-outcome|blind-drafts|valid-ballots|dissent-preserved", "".join(told.values())
    )
    for words in ("the breach in An example accord (accord).", "--pages", "--save FOLDER"):
        assert words in told["What to do next"]
    assert not re.search("--trust|--signers|--policy", told["What to do next"])

    again = sections(*TRUST, "--pages", "--save", "last", target="build/site")
    assert "made again from the archive" in again["What was established"]
    assert not re.search("--pages|--save FOLDER", again["What to do next"])
    assert "--trust" in sections(status=1)["What to do next"]


def test_a_run_without_a_vote_is_asked_the_questions_of_its_page():
    cli("seal", COUNSEL.save())
    report = "".join(sections(*TRUST).values())
    assert "Were the reviews in the required form?" in report
    assert "Were the votes counted rightly?" not in report


def test_an_edited_page_fails_it_as_it_fails_verify():
    cli("build", ACCORD.save())
    page = Path("build/site/decisions/accord/index.html")
    page.write_text(page.read_text() + "Rejected after all.")
    with serving("build") as url:
        for target in ("build/site", f"{url}site/"):
            cli("verify", target, *TRUST, status=1)
            told = sections(*TRUST, target=target, status=1)
            assert "Not verified.** The check found 1 problem with the pages." in told["Conclusion"]
            assert "decisions/accord/index.html" in told["What failed"]
            assert "--archive-only" in told["What to do next"]
    told = sections(*TRUST, "--archive-only", target="build/site")
    assert "The pages of the site were not checked" in told["Scope"]
    assert "pages" not in told["What was established"]
    assert "without `--archive-only`" in told["What to do next"]


def test_a_proof_is_not_taken_for_the_whole_archive():
    cli("seal", UNSIGNED.save(), COUNCIL.save())
    cli("proof", "council", "-o", "proof.json")
    told = sections(*TRUST, target="proof.json")
    assert re.search(
        r"covers one proof of one run, .*\(council\)\. It says nothing of the rest", told["Scope"]
    )
    assert "no entries of these kinds" not in told["What was established"]
    assert "Audit the whole archive" in told["What to do next"]
    assert "--save" not in "".join(told.values())
    write({"proof.json": Path("proof.json").read_text().replace("accord-proof/1", "accord-proof/2")})
    cli("verify", "proof.json", *TRUST, status=2)
    told = sections(*TRUST, target="proof.json", status=2)
    assert "one proof of one run" in told["Scope"]
    assert "no sign of tampering" in told["Conclusion"]
    assert told["What to do next"].strip() == "1. Upgrade accord-archive, and audit again."


def test_check_verify_and_the_report_give_each_run_the_same_status():
    shutil.copytree(EXAMPLES, "logs", ignore=shutil.ignore_patterns("signed-board"))  # others have its keys
    ACCORD.until("report").headed(id="early").save("logs/early.jsonl")
    BOARD.set("bob", basis="inferred").headed(id="guessed").save("logs/guessed.jsonl")
    WARNED.save("logs/warned.jsonl")
    runs = json.loads(cli("check", "logs", "--format", "json", status=1).stdout)["runs"]
    statuses = {run["id"]: run["status"] for run in runs}
    assert [statuses[name] for name in ("early", "guessed", "warned")] == ["open", "unconfirmed", "confirmed"]
    cli("seal", "logs")
    verified = json.loads(cli("verify", *TRUST, "--format", "json").stdout)
    assert (verified["scope"], verified["statuses"]) == ("archive", statuses)
    assert verified["runs_with_breach"] == [name for name in statuses if statuses[name] == "breach"]
    assert "2 of 12 runs have a breach, 1 is unconfirmed, 1 is open and 8 are" in cli("verify", *TRUST).stdout
    told = sections(*TRUST)
    rows = re.findall(r"^\| \*\*(\w+)\*\* \| [^|]*\(([\w-]+)\) \|", told["Runs"], re.M)
    assert {name: status for status, name in rows} == statuses
    assert ("warned" in told["Findings that are no breach"], "warned" in told["Breaches"]) == (True, False)
    assert re.search(r"\(warned\).*Were objections kept on record\? With a warning\.", told["Runs"])
    assert re.search(r"\(guessed\).*only inferred.*reported truthfully\? Not fully shown\.", told["Runs"])
    assert re.search(r"the evidence that would confirm [^()]+ \(guessed\)", told["What to do next"])
    unchecked = json.loads(cli("verify", *TRUST, "--no-recompute", "--format", "json").stdout)
    assert set(unchecked["statuses"].values()) == {"breach", None}


def test_an_expired_waiver_is_not_shown_as_one_that_holds():
    waiver = 'run = "accord"\nrule = "accord/current-signatures"\nreason = "For now."\nuntil = 2020-01-01\n'
    write({"accord-archive.toml": f"[[waivers]]\n{waiver}"})
    cli("seal", UNSIGNED.save())
    assert "Its waiver expired on 2020-01-01" in sections(*TRUST)["Breaches"]


def test_its_scope_has_a_successors_claim():
    cli("seal", ACCORD.save())
    Path(PUBLIC_KEY).with_suffix("").unlink()
    cli("successor")
    assert "which the old key did not sign" in sections()["Scope"]


def test_it_tells_of_key_changes():
    cli("seal", ACCORD.save())
    cli("keygen", "next.key")
    cli("rotate", "next.key")
    cli("revoke", PUBLIC_KEY, "--key", "next.key", "--reason", "<b>Lost</b> on a *train*.")
    told = sections("--trust", "next.key.pub")["Key changes"]
    assert "went to a new key" in told
    assert "was revoked from entry 3 on | ` <b>Lost</b> on a *train*. ` |" in told


def test_it_is_one_file_in_which_logged_text_stays_text(open_page):
    cli("seal", *(log.save(f"hostile/{n}.jsonl") for n, log in enumerate(HOSTILE)))
    for name in ("out/audit.html", "out/audit.md"):
        cli("audit", "--trust", PUBLIC_KEY, "-o", name)
    html = MarkdownIt("js-default", {"html": True}).render(Path("out/audit.md").read_text())
    assert not re.search("<(script|img|a|iframe|svg)\\b", html)
    with serving("out") as url:
        page = open_page(f"{url}audit.html")
        expect(page.locator("h2").first).to_have_text("Scope")
        assert page.locator("script, img, a, link, iframe").count() == 0


@pytest.mark.parametrize("name", ["audit.html", "audit.md"])
def test_the_names_of_a_target_and_of_a_stray_file_stay_text(name):
    cli("seal", ACCORD.save())
    target = Path("archive").rename("<img src=x> [a](b)")
    (target / "<script>\n## Verified `*so*`").write_text("")
    cli("audit", target, *TRUST, "-o", name, status=1)
    html = MarkdownIt("js-default", {"html": True}).render if name.endswith(".md") else str
    shown = html(Path(name).read_text())
    assert "&lt;script&gt; ## Verified `*so*`" in shown
    assert not re.search("<(script|img|a|em)\\b", shown)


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
        expect(page.get_by_role("row", name="ann voted")).to_contain_text("Signed with their own key")
        expect(page.get_by_role("row", name="bob voted")).to_contain_text("Only recorded, and not signed")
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
