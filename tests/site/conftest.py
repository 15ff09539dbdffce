import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, sync_playwright
from support import EXAMPLES, cli, serving, unavailable, write
from support.hostile import HOSTILE
from support.logs import ACCORD, COUNCIL, says

# A pattern, since Playwright would stop every request to put it to a function.
ELSEWHERE = re.compile(r"^(?!http://127\.0\.0\.1:)")
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The examples and a hostile run, with a rotation, an erasure and a superseded record; under a
    sub-path."""
    home = tmp_path_factory.mktemp("published")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        write(
            {
                "accord-archive.toml": (
                    'site = "www/sub/path"\n[publish]\nurl = "https://example.org/sub/path/"\n'
                    'key-posted-at = ["https://example.org/key"]'
                )
            }
        )
        cli("keygen", "first.key")
        cli("keygen", ".accord-archive/signing.key")
        long_run = ACCORD.add(
            *(says(f"m{n}", "ann", f"Afterthought {n}. " * (300 if n == 5 else 1)) for n in range(120))
        )
        cli(
            "seal",
            EXAMPLES,
            ACCORD.until("report").save("early.jsonl"),
            *(log.save(f"hostile/{n}.jsonl") for n, log in enumerate(HOSTILE)),
            "--key",
            "first.key",
        )
        cli("rotate", ".accord-archive/signing.key", "--key", "first.key")
        cli("redact", "accord/question.text", "--reason", "Asked to.")
        cli("build", long_run.save(), COUNCIL.headed(reverses="sdk-council").save())
    with serving(home / "www") as url:
        yield SimpleNamespace(home=home, site=home / "www/sub/path", url=f"{url}sub/path/")


def chromium():
    """The headless shell if it is installed, since the full browser builds a whole window for each page."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


@pytest.fixture(scope="module")
def browser():
    """It ends with its module, since Playwright's event loop would break a later `asyncio.run`."""
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=chromium(), args=[NO_OTHER_HOSTS])
        except Error:
            unavailable("Chromium is not installed")
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Pages that may neither fail, raise a dialog, nor ask another host for anything.

    A route turns the browser's cache off. A test that walks through many unchanging pages asks for `cached`,
    and then a request to another host is noted as a fault, and fails because its name does not resolve.
    """
    faults, contexts = [], []

    def opened(url, cached=False, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        if cached:
            page.on("request", lambda request: faults.extend(filter(ELSEWHERE.match, [request.url])))
        else:
            page.route(ELSEWHERE, lambda route: (faults.append(route.request.url), route.abort()))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
