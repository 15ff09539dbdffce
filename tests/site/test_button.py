"""The verify button gives the answer that the command gives."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from support import EXAMPLES, PUBLIC_KEY, ROOT, cli, serving, shell, write
from support.logs import COUNCIL, says

SITE = Path("build/site")
GROWN = COUNCIL.add(says("later", "ann", "An afterthought."))


def pressed(page, key=None):
    page.locator("#aa-verify textarea").fill(Path(PUBLIC_KEY).read_text() if key is None else key)
    page.get_by_role("button", name="Verify in this browser").click()
    return page.locator("#aa-verdict")


def with_plugin(options="{}"):
    theme = "{name: material, font: false}"
    config = f"site_name: Ours\ntheme: {theme}\nplugins: [{{accord-archive: {options}}}]"
    write({"docs/index.md": "# Welcome", "mkdocs.yml": config})


@contextmanager
def previewing():
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    server = subprocess.Popen(["mkdocs", "serve", "--quiet", "--livereload", "--dev-addr", address])
    try:
        for _ in range(600):
            try:
                urlopen(f"http://{address}/").close()
                break
            except URLError:
                time.sleep(0.1)
        yield f"http://{address}/"
    finally:
        server.terminate()
        server.wait()


def test_an_erased_text_that_is_put_back_fails_in_any_record(key, open_page):
    cli("build", COUNCIL.save())
    cli("build", GROWN.save())
    before = {path: path.read_bytes() for path in SITE.glob("archive/records/*/*/texts.jsonl")}
    cli("redact", "council/dissent.text", "--reason", "Asked to.")
    cli("site")
    assert len(before) == 2
    with serving(SITE) as url:
        page = open_page(f"{url}decisions/council/")
        for path, old in before.items():
            good = path.read_bytes()
            (erased,) = set(old.splitlines()) - set(good.splitlines())
            for bad, message in (
                (old, "Entry 3 erased the text dissent.text, but it is still here."),
                (good + erased, "not as it was written"),
                (good.replace(b"}\n", b',"old":%b}\n' % erased, 1), "not as it was written"),
            ):
                expect(pressed(page)).to_contain_text("Verified against your key")
                path.write_bytes(bad)
                cli("verify", SITE, "--trust", PUBLIC_KEY, status=1)
                expect(pressed(page)).to_contain_text("Verification failed")
                expect(page.locator("#aa-verdict")).to_contain_text(message)
                expect(page.locator("#aa-sealed")).to_be_empty()
                path.write_bytes(good)


def test_a_disclosed_text_verifies_until_it_is_erased_and_put_back(key, open_page):
    odd = COUNCIL.add(says("odd", "ann", 'A "quote", \\ / \t \x1b \x7f \x85 \u2028 \u202e é 合 😀.'))
    cli("build", odd.save(), "--withhold", "council/dissent.text")
    cli("disclose", odd.save(), "--text", "council/dissent.text")
    cli("site")
    path = SITE / "archive/records/000/2/texts.jsonl"
    old = path.read_bytes()
    with serving(SITE) as url:
        expect(pressed(open_page(f"{url}decisions/council/"))).to_contain_text("Verified against your key")
        cli("redact", "council/dissent.text", "--reason", "Asked to.")
        cli("site")
        page = open_page(f"{url}decisions/council/")
        expect(pressed(page)).to_contain_text("Verified against your key")
        path.write_bytes(old)
        expect(pressed(page)).to_contain_text("Verification failed. Entry 3 erased")


def test_the_other_pages_of_the_run_are_checked(key, open_page):
    cli("build", EXAMPLES)
    with serving(SITE) as url:
        page = open_page(f"{url}decisions/sdk-council/")
        for name in ("transcript", "documents", "source-document-1"):
            path = SITE / f"decisions/sdk-council/{name}/index.html"
            good = path.read_bytes()
            path.write_bytes(good.replace(b"Back to the decision", b"Everyone agreed"))
            expect(pressed(page)).to_contain_text(f"Verification failed. This run's page {name}/ is not")
            path.unlink()
            path.parent.rmdir()
            expect(pressed(page)).to_contain_text(f"Verification failed. {name}/ is missing")
            write({path: good})
        (SITE / "decisions/log-retention/transcript/index.html").write_text("Another run's page.")
        expect(pressed(page)).to_contain_text("Verified against your key")
        page.route("**/transcript/", lambda route: route.fulfill(status=503))
        expect(pressed(page)).to_contain_text("Not checked. The server answered 503 for transcript/")


@pytest.mark.parametrize(("is_signed", "words"), [(True, "a preview"), (False, "unsigned")])
def test_the_record_verifies_in_a_preview(key, open_page, is_signed, words):
    cli("seal", COUNCIL.save())
    with_plugin(f"{{key: {key}}}" if is_signed else "{}")
    with previewing() as url:
        page = open_page(f"{url}records/decisions/council/")
        expect(pressed(page)).to_contain_text(f"The record matches your key, but this page is {words}.")
        expect(page.locator("#aa-sealed")).to_contain_text("Release weekly")
        expect(page.locator("#aa-verdict .aa-holds")).to_have_count(0)


def test_an_edited_page_cannot_pass_for_a_preview(key, open_page):
    cli("build", COUNCIL.save())
    path = SITE / "decisions/council/index.html"
    script = "<script>\nvar livereload = function(epoch, requestId) {}</script></body>"
    path.write_text(path.read_text().replace("weekly", "yearly").replace("</body>", script))
    with serving(SITE) as url:
        expect(pressed(open_page(f"{url}decisions/council/"))).to_contain_text("Verification failed")


@pytest.mark.usefixtures("warm_start")
def test_the_record_of_an_unsigned_site_is_checked(key, open_page):
    cli("seal", COUNCIL.save())
    with_plugin()
    shell("mkdocs build -q")
    with serving("site") as url:
        page = open_page(f"{url}records/decisions/council/")
        expect(pressed(page)).to_contain_text("The record matches your key, but this page is unsigned.")
        expect(pressed(page, "")).to_contain_text("signer is unconfirmed and this page is unsigned.")
        expect(pressed(page, "ab" * 32)).to_contain_text("not your key")
        path = Path("site/archive/records/000/1/texts.jsonl")
        path.write_bytes(path.read_bytes().replace(b"weekly", b"yearly"))
        expect(pressed(page)).to_contain_text("Verification failed. A text has changed")


@pytest.mark.usefixtures("warm_start")
def test_an_unsigned_site_cannot_leave_out_an_erasure_or_a_revocation(key, open_page):
    cli("seal", COUNCIL.save())
    with_plugin()
    shell("mkdocs build -q")
    home = Path("site/records/decisions/council")
    paths = (home / "index.html", home / "entries.json", Path("site/archive/records/000/1/texts.jsonl"))
    old = {path: path.read_bytes() for path in paths}
    cli("redact", "council/dissent.text", "--reason", "Asked to.")
    cli("keygen", "next.key")
    cli("rotate", "next.key")
    cli("revoke", PUBLIC_KEY, "--key", "next.key", "--reason", "It was stolen.")
    shell("mkdocs build -q")
    with serving("site") as url:
        page = open_page(f"{url}records/decisions/council/")
        expect(pressed(page)).to_contain_text("Your key has been revoked")
        write(old)
        page.reload()
        expect(pressed(page)).to_contain_text("Verification failed. Entry 2 erased")
        keys = Path("site/records/data/tree/keys.json")
        keys.write_text(json.dumps(json.loads(keys.read_text())[:-1]))
        expect(pressed(page)).to_contain_text(
            "Verification failed. The site's list of keys leaves out entry 4"
        )


@pytest.mark.parametrize(
    "name", ["1/archive", "2/archive", "2/guessed", "2/life", "3/archive", "3/successor"]
)
def test_every_record_of_an_earlier_format_passes(open_page, name):
    frozen = ROOT / "tests/frozen" / name
    archive = next(frozen.rglob("checkpoint")).parent
    cli("site", "--archive", archive, "--key", frozen.parent / "test-only.key")
    rows = json.loads((SITE / "data/decisions.json").read_text())["decisions"]
    assert rows
    with serving(SITE) as url:
        page = open_page(url, cached=True)
        for row in rows:
            page.goto(url + row["url"])
            expect(pressed(page, "")).to_contain_text("Intact, but the signer is unconfirmed")


def test_a_successor_passes_by_its_own_key_alone(key, open_page):
    cli("build", COUNCIL.save())
    key.unlink()
    cli("successor")
    cli("build", "council.jsonl")
    with serving(SITE) as url:
        page = open_page(f"{url}decisions/council/")
        expect(pressed(page, Path(".accord-archive/signing-2.key.pub").read_text())).to_contain_text(
            "Verified"
        )
        expect(pressed(page)).not_to_contain_text("Verified")
