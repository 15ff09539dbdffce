import json
import shutil
import time
from pathlib import Path

import pytest
from support import PUBLIC_KEY, Quiet, cli, contents, serving, write
from support.logs import ACCORD, COUNCIL, DECIDE

pytestmark = pytest.mark.usefixtures("key")


@pytest.fixture
def proof():
    cli("seal", COUNCIL.save(), ACCORD.save(), DECIDE.save())
    cli("disclose", "accord.jsonl")
    cli("redact", "accord/question.text", "--reason", "Asked to.")
    cli("keygen", "next.key")
    cli("rotate", "next.key")
    cli("proof", "accord")
    shutil.rmtree("archive")
    return json.loads(Path("accord.proof.json").read_text())


def test_a_proof_verifies_offline_and_holds_one_run(proof):
    for trusted in (PUBLIC_KEY, "next.key.pub"):
        cli("verify", "accord.proof.json", "--trust", trusted)
    cli("keygen", "other.key")
    cli("verify", "accord.proof.json", "--trust", "other.key.pub", status=1)
    assert "Release weekly" not in json.dumps(proof)


def test_any_change_to_a_proof_fails(proof):
    files, entries = proof["files"], proof["entries"]
    changes = [{"files": files | {name: text + " "}} for name, text in files.items()]
    changes += [{"entries": entries[:n] + entries[n + 1 :]} for n in range(len(entries))]
    changes += [
        {"entries": [*entries[:n], each | {"path": each["path"][::-1]}, *entries[n + 1 :]]}
        for n, each in enumerate(entries)
    ]
    changes += [
        {"checkpoint": proof["checkpoint"].replace("\n7\n", "\n8\n")},
        {"files": files | {"extra": ""}},
    ]
    for change in changes:
        write({"changed.json": json.dumps(proof | change)})
        cli("verify", "changed.json", "--trust", PUBLIC_KEY, status=1)


@pytest.fixture
def site():
    cli("build", ACCORD.save(), "--site", "www/under/here")
    return Path("www/under/here")


def test_a_site_fails_for_a_changed_missing_or_added_page(site):
    page = site / "decisions/accord/index.html"
    original = page.read_bytes()
    for damage, name in (
        (lambda: page.write_bytes(original + b" "), "decisions/accord/index.html"),
        (page.unlink, "decisions/accord/index.html"),
        (lambda: write({"new.html": ""}, site), "new.html"),
    ):
        damage()
        assert name in cli("verify", site, "--trust", PUBLIC_KEY, status=1).output
        cli("verify", site, "--trust", PUBLIC_KEY, "--archive-only")
        page.write_bytes(original)


def test_a_site_needs_a_signed_list_of_the_same_checkpoint(site, key):
    old_list = (site / "site-manifest.json").read_bytes()
    cli("build", COUNCIL.save(), "--site", site)
    write({"site-manifest.json": old_list}, site)
    assert "another checkpoint" in cli("verify", site, "--trust", PUBLIC_KEY, status=1).output
    key.unlink()
    assert "not signed" in cli("site", "--site", site).output
    assert "not signed" in cli("verify", site, "--trust", PUBLIC_KEY, status=1).output
    (site / "site-manifest.json").unlink()
    assert "no list" in cli("verify", site, "--trust", PUBLIC_KEY, status=1).output
    cli("verify", site, "--trust", PUBLIC_KEY, "--archive-only")


def test_a_url_is_verified_pages_included_and_saved_for_the_next_visit(site):
    with serving("www") as url:
        visit = ("verify", f"{url}under/here", "--trust", PUBLIC_KEY, "--save", "audit")
        cli(*visit)
        assert contents("audit") == contents("archive")
        shutil.copytree(site, "earlier")
        cli("build", COUNCIL.save(), "--site", site)
        assert "by 1 entry" in cli(*visit).output
        (site / "index.html").write_text("All is well.")
        assert "index.html" in cli(*visit, status=1).output
        shutil.rmtree(site)
        shutil.copytree("earlier", site)
        assert "rolled back" in cli(*visit, status=1).output
        assert contents("audit") == contents("archive")
        assert "not the address of a site" in cli("verify", url, status=2).output


@pytest.mark.parametrize(
    ("manner", "limit", "message"),
    [
        ("leaves", "events=1", "out of the site"),
        ("stalls", "download_seconds=1", "timed out"),
        ("floods", "file_bytes=100000", "file_bytes"),
    ],
)
def test_a_hostile_server_is_left(site, manner, limit, message):
    asked = []

    class Hostile(Quiet):
        def do_GET(self):  # noqa: N802
            asked.append(self.path)
            if manner == "stalls":
                return time.sleep(1.5)
            self.send_response(302 if manner == "leaves" else 200)
            self.send_header("Location", "/private")
            self.end_headers()
            return self.wfile.write(b"x" * 200_000) if manner == "floods" else None

    with serving("www", Hostile) as url:
        assert message in cli("verify", f"{url}under/here/", "--limit", limit, status=2).output
    assert asked == ["/under/here/archive/checkpoint"]
