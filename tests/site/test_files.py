import csv
import json
import os
import re
import shutil
import socket
import subprocess
import time
from html.parser import HTMLParser
from pathlib import Path
from urllib.error import URLError
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from support import EXAMPLES, PUBLIC_KEY, ROOT, cli, contents, shell, write
from support.archives import everything
from support.hostile import HOSTILE
from support.logs import ACCORD, COUNCIL, DECIDE


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.targets, self.ids = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.targets += [given[name] for name in ("href", "src") if given.get(name)]
        self.ids.add(given.get("id"))


def broken_links(site):
    files = contents(site)
    pages = {
        name: Links(data.decode())
        for name, data in files.items()
        if name.endswith(".html") and name != "404.html"
    }
    for name, page in pages.items():
        for target in (urlsplit(urljoin(f"http://host/{name}", each)) for each in page.targets):
            path = unquote(target.path[1:]) + ("index.html" if target.path.endswith("/") else "")
            if target.netloc == "host" and (
                path not in files or (target.fragment and target.fragment not in pages[path].ids)
            ):
                yield name, target.geturl()


def page(published, address):
    return (published.site / address / "index.html").read_text()


def test_no_link_is_broken(published):
    assert list(broken_links(published.site)) == []
    assert not any(b"accordarchiveframe" in data for data in contents(published.site).values())


def test_standing_is_shown_with_links_both_ways(published):
    for address, standing, other in (
        ("log-retention", "Amended", "billing-log-retention"),
        ("billing-log-retention", "In force", "log-retention"),
        ("sdk-council", "Reversed", "council"),
        ("automatic-deploys", "Not in force", "automatic-deploys"),
    ):
        html = page(published, f"decisions/{address}")
        assert f'"aa-standing">{standing}<' in html
        assert f"decisions/{other}/" in html


def test_long_runs_are_paged_and_long_texts_folded(published):
    assert 'id="e-m119"' in page(published, "decisions/accord/transcript-2")
    assert (
        "<details>"
        in page(published, "decisions/accord/transcript").partition('id="e-m5"')[2].partition("</article>")[0]
    )


def test_dissent_of_every_protocol_reaches_the_registry(published):
    entries = json.loads((published.site / "data/dissent.json").read_text())["dissent"]
    found = {
        (entry["run"], entry["who"], point["fate"].partition(" ")[0].strip(";"), entry["stands"])
        for entry in entries
        for point in (entry, *entry["more"])
    }
    assert found >= {
        ("log-retention", "security", "Taken", False),
        ("sdk-council", "community", "L2", False),  # a later run reverses it
        ("release-4-2", "support", "The", True),
        ("search-on-postgres", "openai", "Overruled", True),
        ("search-on-postgres", "openai", "Rejected", True),
    }
    assert not any(entry["run"].startswith("decide") for entry in entries)
    assert "eliminated option" in page(published, "corrections")


def test_exports(published):
    for name in ("decisions", "dissent"):
        with (published.site / f"data/{name}.csv").open(newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert any(cell.startswith("'=cmd") for cell in cells)
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    links = [
        link.get("href")
        for link in ElementTree.parse(published.site / "feed.xml").iterfind(".//{*}entry/{*}link")
    ]
    assert "https://example.org/sub/path/decisions/sdk-council/" in links
    assert set(links) <= {
        loc.text for loc in ElementTree.parse(published.site / "sitemap.xml").iterfind(".//{*}loc")
    }


def test_two_builds_are_the_same_bytes(published):
    shell(
        f"accord-archive site --site {Path('again').absolute()}",
        cwd=published.home,
        env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "SOURCE_DATE_EPOCH": "86400"},
    )
    assert contents("again") == contents(published.site)


def test_a_cached_build_equals_a_cold_one(key):
    cli("build", ACCORD.save(), COUNCIL.save())
    untouched = Path("build/site/decisions/accord/index.html").stat().st_mtime_ns
    cli("build", DECIDE.headed(amends="council").save())
    assert Path("build/site/decisions/accord/index.html").stat().st_mtime_ns == untouched
    write(
        {"decisions/accord/transcript/index.html": "Defaced.", "decisions/stray/index.html": "Left over."},
        "build/site",
    )
    Path("build/site/decisions/council/index.html").unlink()
    cli("site")
    cli("site", "--site", "cold")
    assert contents("build/site") == contents("cold")


def test_files_of_others_in_the_site_are_left(key):
    cli("build", ACCORD.save())
    write({"CNAME": "example.org", "thesis.txt": "Years of work."}, "build/site")
    assert "thesis.txt" in cli("site").stderr
    assert Path("build/site/thesis.txt").exists()
    Path("build/site/thesis.txt").unlink()
    cli("verify", "build/site", "--trust", PUBLIC_KEY)


def test_title_and_logo_come_from_the_settings(key):
    write(
        {
            "mark.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
            "accord-archive.toml": '[publish]\ntitle = "R&D <board>"\nlogo = "mark.svg"',
        }
    )
    output = shell(f"accord-archive build {ACCORD.save()}")
    html = Path("build/site/index.html").read_text()
    assert "R&amp;D &lt;board&gt;" in html
    assert "<board>" not in html
    assert 'src="logo.svg"' in html
    assert "mkdocs" not in output.lower()


def test_an_empty_archive_makes_a_site():
    cli("init")
    cli("build", "--allow-empty")
    cli("verify", "build/site")
    assert list(broken_links("build/site")) == []


def test_a_site_near_the_limit_of_pages_gets_a_warning(key, monkeypatch):
    assert "GitHub Pages" not in cli("build", ACCORD.save()).output
    monkeypatch.setattr("accord_archive.publish.site.PAGES_LIMIT", 100_000)
    assert "GitHub Pages" in cli("site").stderr


@pytest.fixture
def governance(key):
    shutil.copytree(ROOT / "site", "site")
    extensions = "markdown_extensions: [attr_list, md_in_html, pymdownx.snippets]\n"
    write({"mkdocs.yml": (ROOT / "mkdocs.yml").read_text() + f"      key: {key}\n{extensions}"})
    cli("seal", EXAMPLES, HOSTILE[0].save("hostile.jsonl"), "--archive", "build/demo/archive")


def test_the_plugin_adds_the_archive_to_a_site_and_signs_it(governance):
    shell("mkdocs build --strict --quiet")
    cli("verify", "build/governance", "--trust", PUBLIC_KEY)
    assert list(broken_links("build/governance")) == []
    assert "How we decide" in Path("build/governance/records/decisions/sdk-council/index.html").read_text()
    assert b"--8&lt;--" in everything("build/governance/records/decisions")
    assert b"docs_dir" not in everything("build/governance/records")
    write({"build/demo/archive/records/000/1/report.json": "{}"})
    assert "does not verify" in shell("mkdocs build", status=1)


def test_mkdocs_serve_follows_the_archive(governance):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def eventually(address):
        for _ in range(600):
            try:
                return urlopen(f"http://127.0.0.1:{port}/records/decisions/{address}/").read().decode()
            except URLError:
                time.sleep(0.1)
        return ""

    server = subprocess.Popen(
        ["mkdocs", "serve", "--quiet", "--livereload", "--dev-addr", f"127.0.0.1:{port}"]
    )
    try:
        assert "Apache-2.0" in eventually("sdk-council")
        cli("seal", COUNCIL.save(), "--archive", "build/demo/archive")
        assert "Release weekly" in eventually("council")
    finally:
        server.terminate()
        server.wait()


def test_a_claim_that_a_breach_puts_in_doubt_is_not_shown_as_in_force(key):
    cli("build", COUNCIL.set("resolution", option="B").save())
    html = Path("build/site/decisions/council/index.html").read_text()
    assert "do not rely on this result" in html
    assert "Reported as decided" in html
    assert "does not follow from the votes" in html
    assert "Not in force" in html


@pytest.fixture
def team_site(key, warm_start):
    def configure(more="", theme="material"):
        plugins = f"plugins: [search, {{accord-archive: {{title: Rulings, key: {key}}}}}]"
        write({"mkdocs.yml": f"site_name: Ours\ntheme: {theme}\n{plugins}\n{more}"})

    cli("seal", COUNCIL.save())
    write({"docs/index.md": "# Welcome\n\nSee [the cadence](records/decisions/council/index.md)."})
    configure()
    return configure


def test_a_dirty_build_keeps_no_erased_text(team_site):
    shell("mkdocs build -q")
    assert b"Packagers" in everything("site/records/search")
    cli("redact", "council/dissent.text", "council/title", "--reason", "Asked to.")
    shell("mkdocs build -q --dirty")
    assert (b"Packagers" in everything("site"), b"An example council" in everything("site")) == (False, False)
    cli("verify", "site", "--trust", PUBLIC_KEY)


def test_the_plugin_replaces_no_page_of_the_teams(team_site):
    write({"docs/records/index.md": "# Our own"})
    assert "would replace records/index.md" in shell("mkdocs build", status=1)


def test_a_link_to_a_record_passes_strict_and_a_dot_file_is_signed(team_site):
    team_site("exclude_docs: '!.htaccess'\nnav: [index.md, {Rulings: records/index.md}]")
    write({"docs/.htaccess": "Options -Indexes"})
    shell("mkdocs build --strict")
    assert 'href="records/decisions/council/"' in Path("site/index.html").read_text()
    assert {"search/", "participants/", "rules/"} <= set(
        Links(Path("site/records/index.html").read_text()).targets
    )
    cli("verify", "site", "--trust", PUBLIC_KEY)
    write({"site/.htaccess": "Redirect / https://example.org/"})
    cli("verify", "site", "--trust", PUBLIC_KEY, status=1)


def test_the_sites_own_search_has_the_titles_and_says_where_the_rest_is(team_site):
    shell("mkdocs build -q")
    found = json.loads(Path("site/search/search_index.json").read_text())["docs"]
    (entry,) = (each for each in found if each["title"] == "An example council")
    assert (entry["location"], "records/search/" in entry["text"]) == ("records/decisions/council/", True)


@pytest.mark.parametrize("features", ["[]", "[navigation.indexes]"])
def test_the_title_names_the_section_once(team_site, features):
    team_site(theme=f"{{name: material, features: {features}}}")
    shell("mkdocs build -q")
    menu = (
        Path("site/index.html")
        .read_text()
        .partition("md-nav--primary")[2]
        .partition("md-sidebar--secondary")[0]
    )
    names = re.findall(r'class="md-ellipsis">\s*(\w+)', menu)
    assert [names.count(name) for name in ("Rulings", "Records", "Dissent", "Search")] == [1, 0, 1, 1]
