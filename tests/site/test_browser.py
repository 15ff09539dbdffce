import json
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import EXAMPLES, PUBLIC_KEY, cli, fetched, samples, serving, shell, write
from support.hostile import HOSTILE
from support.logs import ACCORD, COUNCIL, DECIDE, UNSIGNED, Log
from support.readings import seal_with_readings

from accord_archive.text.slugs import slug

HOSTILE_PAGES = [
    f"decisions/{slug(log.header['id'])}/{part}" for log in HOSTILE for part in ("", "transcript/")
]
KINDS = [
    "",
    "decisions/",
    "dissent/",
    "corrections/",
    "revisit/",
    "process/",
    "dissent/?standing=stands",
    "participants/",
    "participants/security/",
    "rules/",
    "rules/accord-quorum/",
    "search/?q=logs",
    "verify/",
    "words/",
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
    "decisions/sdk-council/source-document-1/",
    "decisions/accord/entry-7/",
]


def titles(page):
    return page.locator("#aa-results .aa-title")


def test_search_with_filters(published, open_page):
    page = open_page(f"{published.url}search/")
    page.get_by_role("searchbox").fill("GPLv2")
    expect(titles(page)).to_have_text(["Licence and home for the public SDK"])
    page.get_by_role("searchbox").fill('"billing logs"')
    expect(titles(page)).to_have_text(["Keep billing logs for 90 days"])
    page.get_by_label("Kind").select_option("council")
    expect(page.get_by_role("status")).to_have_text("0 results")
    page.get_by_label("Kind").select_option("accord")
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
    expect(page.locator(".aa-round")).to_have_text(
        ["Latest vote (round 2): Approved by 4 of 5, and 3 were needed.", "Earlier vote (round 1)"]
    )
    expect(page.locator(".aa-earlier dd")).to_have_text(
        ["architect, product", "security, operations, support"]
    )
    page.get_by_text("The reason given with each vote").click()
    expect(page.locator("#reasons li").filter(has_text="operations")).to_have_text(
        [
            "operations (round 2, for, with reservations) Start with one region, and wait an hour.",
            "operations (round 1, against) Once the old table is dropped, there is no way back.",
        ]
    )
    expect(page.get_by_text("This charter is the run's own")).to_be_visible()
    page.locator(".aa-deciding").get_by_role("link", name="operations").click()
    expect(page.locator(":target")).to_contain_text("Start with one region")


def test_index_filters_and_sorts(published, open_page):
    page = open_page(f"{published.url}decisions/")
    page.get_by_label("Participant").first.select_option("operations")
    expect(titles(page)).to_have_count(6)
    page.get_by_label("Sort by").select_option("date")
    expect(titles(page).first).to_have_text("How long we keep logs")
    page.get_by_label("From").fill("2026-11-01")
    page.get_by_label("Status").first.select_option("confirmed")
    expect(titles(page)).to_have_text(["Keep billing logs for 90 days"])
    expect(titles(open_page(page.url))).to_have_text(["Keep billing logs for 90 days"])


def test_a_finding_leads_to_its_message_and_back_without_javascript(published, open_page):
    page = open_page(published.url, java_script_enabled=False)
    page.get_by_role("link", name="Deploy to production").first.click()
    expect(page.locator("#why")).to_contain_text("reported as approved, but not everyone approved")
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
    page, axe, found = open_page(published.url, color_scheme=scheme, cached=True), fetched("axe.min.js"), []
    for address in KINDS:
        page.goto(published.url + address, wait_until="networkidle" if "?" in address else "load")
        assert (
            page.locator("body").get_attribute("data-md-color-scheme")
            == {"light": "default", "dark": "slate"}[scheme]
        )
        page.add_script_tag(path=axe)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        violations = page.evaluate(
            "axe.run('.aa', {resultTypes: ['violations']}).then((all) => all.violations)"
        )
        found += [
            (address, each["id"], each["nodes"][0]["html"][:150])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
    assert found == []


def test_nothing_scrolls_sideways_on_a_phone(published, open_page):
    page, wide = open_page(published.url, viewport={"width": 375, "height": 700}, cached=True), []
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
        "dissent/?standing=stands",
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


@pytest.fixture
def copied(published):
    """A copy of the site to damage, and its address."""
    site = shutil.copytree(published.site, "www/site")
    with serving("www") as url:
        yield Path(site), f"{url}site/"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_edited_page_does_not_verify(published, copied, open_page):
    (site, url), key = copied, (published.home / PUBLIC_KEY).read_text()
    page = open_page(f"{url}decisions/log-retention/")
    page.evaluate("document.querySelector('#answer').textContent = 'Logs are kept for ever.'")
    expect(verify(page, key)).to_contain_text("What you see differs from the signed page")
    edit(site / "decisions/log-retention/index.html", "30 days", "300 days")
    page.reload()
    expect(verify(page, key)).to_contain_text("Verification failed. This page is not the one")


def test_what_could_not_be_checked_is_not_called_a_failure(published, copied, open_page):
    (site, url), key = copied, (published.home / PUBLIC_KEY).read_text()
    page = open_page(f"{url}decisions/accord/")
    page.route("**/report.json", lambda route: route.fulfill(status=503))
    expect(verify(page, key)).to_contain_text("Not checked. The server answered 503")
    page.unroute("**/report.json")
    (site / "archive/entries/000/7.json").unlink()
    expect(verify(page, key)).to_contain_text("Verification failed. 7.json is missing")


def test_the_button_knows_of_erasures_revocations_and_a_changed_key(key, open_page):
    cli("build", COUNCIL.save())
    first = Path(PUBLIC_KEY).read_text()
    with serving("build") as url:
        page = open_page(f"{url}site/decisions/council/")
        expect(verify(page, first)).to_contain_text("Verified against your key")
        page.locator("#aa-verify textarea").fill("sha256:")
        expect(page.locator("#aa-verdict")).to_be_empty()
        cli("redact", "council/dissent.text", "--reason", "Asked to.")
        cli("keygen", "next.key")
        cli("rotate", "next.key")
        cli("revoke", PUBLIC_KEY, "--key", "next.key", "--reason", "It was stolen.")
        cli("site", "--key", "next.key")
        expect(verify(page, first)).to_contain_text("Not checked. This page is older than the archive")
        page.reload()
        expect(verify(page, first)).to_contain_text("Your key has been revoked. Entry 4 says: It was stolen.")
        expect(verify(page, Path("next.key.pub").read_text())).to_contain_text("Verified against your key")


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    """A folder with the site of the examples and of samples of each protocol."""
    with chdir(home := tmp_path_factory.mktemp("varied")):
        cli("keygen", ".accord-archive/signing.key")
        cli("build", EXAMPLES, *map(samples, ("counsel", "accordagents/stale-signature.sqlite3")))
        for folder, readings in (("council", "council-readings"), ("varied/council", "varied/readings")):
            seal_with_readings(folder, readings)
        cli("site")
    return home / "build"


@pytest.mark.parametrize("size", [{"width": 375, "height": 667}, {"width": 1280, "height": 800}])
def test_the_first_screen_has_the_answer_who_stood_against_it_and_the_soundness(varied, open_page, size):
    with serving(varied) as url:
        page, below = open_page(f"{url}site/", viewport=size, cached=True), []
        rows = json.loads((varied / "site/data/decisions.json").read_text())["decisions"]
        for row in rows:
            page.goto(f"{url}site/{row['url']}")
            boxes = [page.locator(f"#{name}").bounding_box() for name in ("answer", "against", "process")]
            below += [row["id"]] * any(box["y"] + box["height"] > size["height"] for box in boxes)
        page.goto(f"{url}site/decisions/sdk-council/")
        expect(page.locator("#answer")).to_contain_text("Apache-2.0, from version 1.0 on.")
        expect(page.locator("#against")).to_have_text("Community on item 1; Product on item 2")
    assert (len(rows) > 30, below) == (True, [])


@pytest.mark.parametrize("size", [{"width": 390, "height": 844}, {"width": 1280, "height": 800}])
def test_every_members_position_is_on_the_first_screen_of_each_example(published, open_page, size):
    page = open_page(published.url, viewport=size)
    for name in ("automatic-deploys", "log-retention", "release-4-2", "search-on-postgres", "drop-old-tls"):
        page.goto(f"{published.url}decisions/{name}/")
        expect(page.locator(".aa-deciding")).to_be_in_viewport(ratio=1)


def test_a_vote_opens_its_document_with_the_cited_words_marked(published, open_page):
    page = open_page(f"{published.url}decisions/sdk-council/", java_script_enabled=False)
    page.locator("#item-1").get_by_role("link", name="community").click()
    expect(page.locator("mark:target")).to_have_text("L1")
    expect(page.locator("li:has(:target)")).to_contain_text("Community")
    expect(page.locator("mark:target")).to_be_in_viewport()


def test_a_link_follows_its_message_to_another_page_after_a_second_seal(key, open_page):
    def seal(*texts):
        cli(
            "build",
            Log(COUNCIL.header, [{"type": "message", "actor": "ann", "text": text} for text in texts]).save(),
        )

    first = [f"Message {n}." for n in range(100)]
    seal(*first)
    seal("Put in at the top.", "And another.", *first[1:])
    with serving("build") as url:
        page = open_page(f"{url}site/decisions/council/transcript/#e-e100")
        expect(page.locator("article:target")).to_contain_text("Message 99.")
        assert "transcript-2" in page.url
        page.goto(f"{url}site/decisions/council/transcript/#e-e50")
        expect(page.locator(":target")).to_contain_text("Message 49.")


def test_the_registry_and_the_index_filter_in_the_address(published, open_page):
    page = open_page(f"{published.url}dissent/")
    page.get_by_label("Last word").select_option("stands")
    page.get_by_label("Participant").first.select_option("openai")
    page.get_by_role("searchbox").fill("postgres")
    for each in (page, open_page(page.url)):
        expect(each.locator("#aa-results article")).to_have_count(1)  # with its verdicts and findings
    page.goto(f"{published.url}decisions/?standing=reversed")
    expect(titles(page)).to_have_text(["Licence and home for the public SDK"])
    expect(page.locator(".aa-answer")).to_contain_text("Apache-2.0")


def test_all_that_need_attention_are_listed_and_back_keeps_the_rows(key, open_page):
    cli("build", ACCORD.save(), *(UNSIGNED.headed(id=f"run-{n}").save() for n in range(60)))
    with serving("build") as url:
        page = open_page(f"{url}site/")
        page.get_by_role("link", name="All 60 that need attention").click()
        page.get_by_role("button", name="Show more").click()
        expect(titles(page)).to_have_count(60)
        titles(page).last.click()
        page.go_back()
        expect(titles(page)).to_have_count(60)


def test_search_finds_the_words_that_are_shown(key, open_page):
    write({"accord-archive.toml": "[publish]\nsearch-transcripts = true"})
    log = ACCORD.set("v1", text="Port it to C#. 我们决定让合作伙伴改用实时推送。毎晩のエクスポートをやめる。")
    asks = [{"target": "ann", "prompt": "Think of the okapi."}]
    cli(
        "build",
        log.set("ask", asks=asks).save(),
        COUNCIL.set("resolution", text="Use C. 合同作废，伙计。X.").save(),
    )
    with serving("build") as url:
        page = open_page(f"{url}site/search/")
        page.route("**/pagefind.js", lambda route: route.fulfill(status=503))
        page.get_by_role("searchbox").fill("port")
        expect(page.get_by_role("status")).to_contain_text("could not be loaded")
        page.unroute("**/pagefind.js")
        for query, marked in (("合作伙伴", "合作伙伴"), ("エクスポート", "エクスポート"), ("C#", "C#")):
            page.get_by_role("searchbox").fill(query)
            expect(page.locator("#aa-results li").first).to_contain_text(marked)
            expect(titles(page).filter(has_text="council")).to_have_count(0)
        page.get_by_role("searchbox").fill("xyzzyq")
        expect(page.get_by_role("status")).to_contain_text(re.compile("No exact match|^0 results"))
        page.get_by_role("searchbox").fill("okapi")
        expect(titles(page)).to_have_text(["Transcript: An example accord"])
        titles(page).click()
        expect(page.locator(":target")).to_contain_text("Think of the okapi.")


def test_on_a_phone_tab_reaches_the_menu_and_not_the_closed_drawer(published, open_page):
    page, stops = open_page(published.url, viewport={"width": 375, "height": 667}), []
    for _ in range(12):
        page.keyboard.press("Tab")
        stops.append(
            page.evaluate(
                "[!!document.activeElement.closest('.md-sidebar'), document.activeElement.ariaLabel]"
            )
        )
    assert ([True for in_drawer, _ in stops if in_drawer], [False, "Menu"] in stops) == ([], True)
    page.get_by_role("button", name="Menu").press("Enter")
    expect(page.locator(".md-sidebar--primary").get_by_role("link", name="Dissent")).to_be_in_viewport()


def test_under_instant_navigation_search_results_come_once(key, open_page):
    write({"accord-archive.toml": "[publish]\nsearch-transcripts = true", "docs/index.md": "# Welcome"})
    cli(
        "seal",
        *(
            DECIDE.headed(id=f"run-{n}", title="Okapi" if n in (0, 101) else "Other").save()
            for n in range(102)
        ),
    )
    with serving("site") as url:
        theme = "{name: material, font: false, features: [navigation.instant]}"
        write({"mkdocs.yml": f"site_name: Ours\nsite_url: {url}\ntheme: {theme}\nplugins: [accord-archive]"})
        shell("mkdocs build -q")
        page, missing = open_page(f"{url}records/"), []
        page.on("response", lambda response: missing.extend([response.url] * (response.status == 404)))
        for _ in range(3):
            page.locator(".aa-sections").get_by_role("link", name="Search").click()
            page.locator("#aa-search").get_by_role("searchbox").fill("okapi")
            expect(page.locator("#aa-count")).to_have_text("4 results")  # two decisions, two transcripts
            assert len({each.get_attribute("href") for each in titles(page).all()}) == 4
            page.locator(".aa-sections").get_by_role("link", name="Rules").click()
            expect(page.locator(".aa h1")).to_have_text("Rules")
    assert missing == []
