import shutil

import pytest
from playwright.sync_api import expect
from support import PUBLIC_KEY, cli, fetched, serving
from support.hostile import HOSTILE
from support.logs import COUNCIL

from accord_archive.model.naming import slug

HOSTILE_PAGES = [
    f"decisions/{slug(log.header['id'])}/{part}" for log in HOSTILE for part in ("", "transcript/")
]
KINDS = [
    "",
    "decisions/",
    "dissent/",
    "corrections/",
    "participants/",
    "participants/security/",
    "rules/",
    "rules/accord-quorum/",
    "search/?q=logs",
    "verify/",
]
KINDS += [
    f"decisions/{name}/"
    for name in (
        "automatic-deploys",
        "sdk-council",
        "search-on-postgres",
        "decide-15b2dc61627d",
        "accord",
        "release-4-2",
    )
]
KINDS += [
    "decisions/automatic-deploys/transcript/",
    "decisions/sdk-council/documents/",
    "decisions/accord/entry-6/",
]


def titles(page):
    return page.locator("#aa-results .aa-title")


def test_search_with_filters(published, open_page):
    page = open_page(f"{published.url}search/")
    page.get_by_role("searchbox").fill("GPLv2")
    expect(titles(page)).to_have_text(["Licence and home for the public SDK"])
    page.get_by_role("searchbox").fill("billing")
    expect(titles(page)).to_have_text(["Keep billing logs for 90 days"])
    page.get_by_label("Protocol").select_option("council")
    expect(page.get_by_role("status")).to_have_text("0 results")
    page.get_by_label("Protocol").select_option("accord")
    titles(page).click()
    assert page.url == f"{published.url}decisions/billing-log-retention/"


def test_search_spans_the_parts_of_the_index_and_the_tree_its_tiles(key, open_page):
    logs = [
        COUNCIL.headed(id=f"run-{n:03}", title=f"Okapi {n}" if n in (0, 299) else "Other") for n in range(300)
    ]
    cli("build", *(log.save(f"logs/{log.header['id']}.jsonl") for log in logs))
    with serving("build") as url:
        page = open_page(f"{url}site/search/?q=okapi")
        expect(titles(page)).to_have_count(2)
        assert sorted(link.get_attribute("href") for link in titles(page).all()) == [
            "/site/decisions/run-000/",
            "/site/decisions/run-299/",
        ]
        for name in ("run-000", "run-299"):
            expect(
                verify(open_page(f"{url}site/decisions/{name}/"), key.with_suffix(".key.pub").read_text())
            ).to_contain_text("Verified")
        page.goto(f"{url}site/decisions/")
        page.get_by_label("Page 6").click()
        expect(titles(page)).to_have_count(50)


def test_a_board_shows_each_members_stance_and_words_by_round(published, open_page):
    page = open_page(f"{published.url}decisions/release-4-2/")
    expect(page.get_by_role("columnheader")).to_have_text(["Member", "Round 1", "Round 2 (last)"])
    cells = page.get_by_role("row").filter(has_text="operations").get_by_role("cell")
    expect(cells).to_have_text(
        [
            "Block against Once the old table is dropped, there is no way back.",
            "Approve with conditions reserved Start with one region, and wait an hour.",
        ]
    )
    expect(page.get_by_text("To pass, it needs 3 of the 5 members.")).to_be_visible()
    expect(page.get_by_text("This charter is the run's own")).to_be_visible()
    cells.last.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text("Start with one region")


def test_index_filters_and_sorts(published, open_page):
    page = open_page(f"{published.url}decisions/")
    page.get_by_label("Participant").first.select_option("operations")
    expect(titles(page)).to_have_count(4)
    page.get_by_label("Sort by").select_option("date")
    expect(titles(page).first).to_have_text("How long we keep logs")
    page.get_by_label("From").fill("2026-11-01")
    page.get_by_label("Soundness").first.select_option("sound")
    expect(titles(page)).to_have_text(["Keep billing logs for 90 days"])
    expect(titles(open_page(page.url))).to_have_text(["Keep billing logs for 90 days"])


def test_a_finding_leads_to_its_message_and_back_without_javascript(published, open_page):
    page = open_page(published.url, java_script_enabled=False)
    page.get_by_role("link", name="Deploy to production").first.click()
    expect(page.locator("h1 + p")).to_contain_text("claims to be approved")
    page.get_by_role("link", name="where it happened").click()
    expect(page.locator(":target")).to_contain_text("Everyone has signed.")
    page.locator(":target").get_by_role("link", name="accord/current-signatures").click()
    expect(page.locator(":target")).to_contain_text("security signed v1")


def verify(page, key):
    page.locator("#aa-verify textarea").fill(key)
    page.get_by_role("button", name="Verify in this browser").click()
    return page.locator("#aa-verdict")


@pytest.mark.parametrize("name", ["log-retention", "accord", slug(HOSTILE[0].header["id"])])
def test_verifying_a_good_record(published, open_page, name):
    page = open_page(f"{published.url}decisions/{name}/")
    expect(verify(page, "")).to_contain_text("signer is unconfirmed")
    expect(verify(page, "sha256:" + "ab" * 32)).to_contain_text("not your key")
    for key in ("first.key.pub", PUBLIC_KEY):
        expect(verify(page, "nonsense")).to_contain_text("no Ed25519 public key")
        expect(verify(page, (published.home / key).read_text())).to_contain_text("Verified against your key")
    expect(page.locator("#aa-sealed")).to_contain_text(
        {"log-retention": "object lock", "accord": "Measure for a month"}.get(name, "<script>")
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("archive/records/000/3/texts.jsonl", b"object lock", b"object luck", "A text has changed"),
        ("archive/records/000/3/texts.jsonl", None, None, "A text is missing"),
        ("archive/records/000/3/report.json", b"holds", b"Holds", "report.json has changed"),
        ("archive/entries/000/3.json", b'"keyid"', b'"keyID"', "not under the checkpoint"),
        ("archive/checkpoint", b"accord-archive/", b"accord-archive/x", "another place"),
    ],
)
def test_verifying_a_tampered_record(published, open_page, file, old, new, message):
    path = shutil.copytree(published.site, published.home / "www" / "tampered", dirs_exist_ok=True) / file
    path.write_bytes(path.read_bytes().replace(old, new) if old else path.read_bytes().partition(b"\n")[2])
    page = open_page(f"{published.url}../../tampered/decisions/log-retention/")
    verdict = verify(page, (published.home / PUBLIC_KEY).read_text())
    expect(verdict).to_contain_text("Verification failed")
    expect(verdict).to_contain_text(message)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(published, open_page, scheme):
    page, axe, found = open_page(published.url, color_scheme=scheme), fetched("axe.min.js"), []
    for address in KINDS:
        page.goto(published.url + address, wait_until="networkidle" if "?" in address else "load")
        assert (
            page.locator("body").get_attribute("data-md-color-scheme")
            == {"light": "default", "dark": "slate"}[scheme]
        )
        page.add_script_tag(path=axe)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        violations = page.evaluate("axe.run('.aa', {resultTypes: ['violations']})")["violations"]
        found += [
            (address, each["id"], each["nodes"][0]["html"][:150])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
    assert found == []


def test_nothing_scrolls_sideways_on_a_phone(published, open_page):
    page, wide = open_page(published.url, viewport={"width": 375, "height": 700}), []
    for address in (*KINDS, *HOSTILE_PAGES):
        assert page.goto(published.url + address).ok
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        # Material hides what overflows the page, so the content itself is measured.
        wide += [address] * page.evaluate(
            "document.querySelector('.aa').scrollWidth > 375 - 30 || "
            "document.documentElement.scrollWidth > 375"
        )
    assert wide == []


def test_logged_text_stays_text(published, open_page):
    page = open_page(published.url)
    for address in (
        *HOSTILE_PAGES,
        "dissent/",
        "participants/",
        "decisions/?sort=title",
        "search/?q=zanzibar",
        "search/?q=onmouseover",
    ):
        page.goto(published.url + address, wait_until="networkidle" if "?" in address else "load")
        text = page.locator(".aa").text_content()
        assert "<img src=x onerror=alert(1)>" in text, address
        assert not set(text + page.title()) & set("\u202e\x1b\x07"), address
        assert (
            page.locator(
                ".aa :is(img, [onerror], [onclick], [onmouseover], script:not([src]), "
                "a[href^=javascript], a[href^=data])"
            ).count()
            == 0
        )
    page.goto(published.url + HOSTILE_PAGES[1])
    for typed in (
        "List<T>",
        "{{ 7 * 7 }}",
        '--8<-- "mkdocs.yml"',
        "<script>alert(2)</script>",
        "ACCORDARCHIVETITLE",
        "<U+202E>gnp.exe",
    ):
        assert typed in page.locator(".aa").text_content()
    assert (
        page.get_by_role("link", name="[image: pixel]").first.get_attribute("href")
        == "https://tracker.invalid/p.png"
    )
