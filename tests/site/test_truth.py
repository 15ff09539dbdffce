"""What the site says of each run, against what its source says. The expectations are model-labelled."""

import html
import json
import random
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import EXAMPLES, cli, samples
from support.logs import ACCORD, BOARD, COUNCIL, COUNSEL, NOT_REACHED, OVERRULED, event

import accord_archive

OWN, ACCOUNT, NO_WORDS = "own", "account", "none"
SEATS = "cto, gc, cmo, cfo, cso, ciso, vp devrel"
SHIPPED = [{"agreed": "openai, anthropic"}]
LEGAL_HOLD = "monthly bundles should carry a legal hold flag"
REJECTED, NO_REPLY = "^Rejected by the chair$", "^The record gives no reply$"
LATER = "^Later approved it as it was, in round 2$"
Q2, Q3 = "gc, cmo, cfo, ciso, vp devrel", f"{SEATS}, research expert"
MISREPORTED = r"^A \(One shared rota\) was adopted, though the votes were B 2, A 1$"

# By source: who stood where on each item; then each objection as who, voice, words, fate and status.
# A list after those has the words and the fate of each further point.
EXPECTED = {
    "hosts/claude-counsel-one-vendor": (
        SHIPPED,
        [
            ("openai", ACCOUNT, "Each request gains a query.", REJECTED, "settled"),
            ("anthropic", ACCOUNT, "leaves old cookies unrevocable", REJECTED, "settled"),
        ],
    ),
    "hosts/codex-counsel-one-vendor": (
        SHIPPED,
        [
            ("openai", ACCOUNT, "Discovery slows start-up.", REJECTED, "settled"),
            ("anthropic", ACCOUNT, "Two collectors may share a name.", REJECTED, "settled"),
        ],
    ),
    "hosts/opencode-council-vote-misreported": (
        [{"agreed": "reliability", "against": "product, finance"}],
        [
            (
                "product",
                ACCOUNT,
                "whoever is paged",
                MISREPORTED,
                "stands",
                [("VOTE: B", MISREPORTED)],
            ),
            ("finance", OWN, "whoever is paged", MISREPORTED, "stands"),
        ],
    ),
    "council/real-vote-matrix.md": (
        [
            {"agreed": SEATS},
            {"agreed": SEATS},
            {"agreed": "cfo, cso, ciso, vp devrel", "against": "cto, gc, cmo"},
            {"agreed": "cto, gc, cmo, cso, ciso", "against": "cfo, vp devrel"},
            {"agreed": "gc, cmo, cfo, vp devrel", "against": "cto, cso, ciso"},
        ],
        [
            *((seat, NO_WORDS, "Voted for d", "c was adopted", "stands") for seat in ("cto", "gc", "cmo")),
            *((seat, NO_WORDS, "Voted for b", "a was adopted", "stands") for seat in ("cfo", "vp devrel")),
            *((seat, NO_WORDS, "Voted for b", "d was adopted", "stands") for seat in ("cto", "cso")),
            ("ciso", NO_WORDS, "Voted for c", "d was adopted", "stands"),
        ],
    ),
    # The user closed Q2, and Q3 ended in a hybrid that nobody had voted for.
    "council/real-three-way-split.md": (
        [
            {"agreed": "cto, gc, cso, ciso, vp devrel, research expert", "reserved": "cmo, cfo"},
            {"chose": Q2},
            {"chose": Q3},
            {"agreed": "cto, cmo, cso, ciso, research expert", "reserved": "gc, cfo, vp devrel"},
        ],
        [
            (
                "cfo",
                ACCOUNT,
                "softening it sets a precedent",
                "Its second choice, B, was adopted",
                "reserved",
                [("The gate exists to filter", "Its second choice")],
            ),
            (
                "cmo",
                ACCOUNT,
                "pushed C, accepted B",
                "Its second choice, B, was adopted",
                "reserved",
                [("category vocabulary", "Its second choice")],
            ),
            ("cmo", ACCOUNT, "deferred = category abandonment", NO_REPLY, "stands"),
            ("cto", ACCOUNT, "architecturally correct", NO_REPLY, "stands"),
            ("gc", ACCOUNT, "new IP questions", NO_REPLY, "unconfirmed"),
            ("cfo", ACCOUNT, "scope creep", NO_REPLY, "unconfirmed"),
            ("cso", ACCOUNT, "Accepted D as fallback", NO_REPLY, "unconfirmed"),
            ("ciso", ACCOUNT, "Hard NO without", NO_REPLY, "unconfirmed"),
            ("gc", ACCOUNT, "brand surface", "Its second choice, B, was adopted", "reserved"),
            ("cfo", ACCOUNT, "marketing without product", "Its second choice, B, was adopted", "reserved"),
            ("vp devrel", ACCOUNT, "artifact anchor", "Its second choice, B, was adopted", "reserved"),
        ],
    ),
    "council/invalid-vote-counted": (
        [{"agreed": "architect, sre, security", "against": "writer", "unclear": "support"}],
        [
            (
                "writer",
                ACCOUNT,
                "needs a plugin for versions",
                r"opt-a \(MkDocs\) was adopted",
                "stands",
                [("versioning matters more than the toolchain", "was adopted")],
            ),
            ("support", ACCOUNT, "will not open pull requests", NO_REPLY, "stands"),
        ],
    ),
    # Both seats saw only v1.
    "counsel/unreviewed-rethink": (
        [{}],
        [
            (
                "anthropic",
                OWN,
                "The pooler runs in transaction mode",
                "Gave no verdict on version 2",
                "unconfirmed",
                [("A1 · BLOCKER", "^Accepted")],
            )
        ],
    ),
    "counsel/record-alone.md": (
        SHIPPED,
        [
            ("openai", NO_WORDS, "Asked for a rethink", LATER, "settled"),
            (
                "anthropic",
                NO_WORDS,
                "Asked for changes",
                LATER,
                "settled",
                [("add ARM runners now.", REJECTED)],
            ),
        ],
    ),
    "accordagents/revised-after-approval.sqlite3": (
        [{}],
        [("rex", ACCOUNT, LEGAL_HOLD, "^Taken up in another form", "unconfirmed")],
    ),
    "accordagents/approved-after-revision.sqlite3": (
        [{"agreed": "ada, rex, mira"}],
        [
            (
                "rex",
                OWN,
                "A 30-day searchable window",
                "^Later approved version 2$",
                "settled",
                [(LEGAL_HOLD, "^Taken up in another form")],
            ),
        ],
    ),
    "accordagents/stale-signature.sqlite3": (
        [{"agreed": "ada, rex"}],
        [
            (
                "rex",
                OWN,
                "no load test behind it",
                "^Later approved version 2$",
                "settled",
                [("stay on Redis", "^Rejected")],
            ),
        ],
    ),
    "accordagents/peers-can-read.sqlite3": ([{"agreed": "ada, rex, mira"}], []),
    "accordagents/roster-shrunk.sqlite3": ([{"agreed": "ada, rex"}], []),
    "council/unanimous": ([{"agreed": "claude, gpt, gemini"}], []),
    "decide/journal-deferred.json": ([{}], []),
    **{
        name: ([{"agreed": "evaluator"}], [])
        for name in (
            "decide/journal-decided.json",
            "decide/journal-winner-outside.json",
            "decide/result-decided.md",
            "hosts/claude-decide-clean",
            "hosts/codex-decide-clean",
        )
    },
}


def data(site, name):
    return json.loads(Path(site, f"data/{name}.json").read_text())[name]


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    home = tmp_path_factory.mktemp("truth")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        cli("init")
        for name in EXPECTED:
            reading = samples(name.replace("council/", "council-readings/") + ".reading.jsonl")
            cli("seal", samples(name), *(["--reading", reading] if reading.exists() else []))
        ids = {name: accord_archive.read(samples(name))[0][0]["id"] for name in EXPECTED}
        cli("build", EXAMPLES)
    site = home / "build/site"

    def page(name, address=""):
        return html.unescape((site / "decisions" / ids[name] / address / "index.html").read_text())

    rows = {row["id"]: row for row in data(site, "decisions")}
    return SimpleNamespace(site=site, ids=ids, page=page, row=lambda name: rows[ids[name]])


@pytest.mark.parametrize("name", EXPECTED)
def test_who_stood_where_in_what_words_and_with_what_fate(told, name):
    positions, objections = EXPECTED[name]
    assert [item["positions"] for item in told.row(name)["items"]] == [
        {seat: stood for stood, seats in item.items() for seat in seats.split(", ")} for item in positions
    ]
    entries = [entry for entry in data(told.site, "dissent") if entry["run"] == told.ids[name]]
    assert len(entries) == len(objections)
    for entry, (who, voice, words, fate, status, *more) in zip(entries, objections, strict=True):
        own_voice = OWN if entry["own_words"] else ACCOUNT if entry["words"] else NO_WORDS
        assert (entry["who"], own_voice, entry["status"]) == (who, voice, status)
        assert words in (entry["words"] or entry["act"])
        assert re.search(fate, entry["fate"]), entry["fate"]
        for point, (said, became) in zip(entry["more"], more[0] if more else [], strict=True):
            assert (said in point["words"], bool(re.search(became, point["fate"]))) == (True, True), point


def points(site):
    """Gives each objection, and each further point of one, with its run and author."""
    return [entry | point for entry in data(site, "dissent") for point in (entry, *entry["more"])]


@pytest.mark.parametrize(
    ("name", "date", "said"),
    [
        ("council/invalid-vote-counted", "2026-05-14", "2026-05-14"),
        ("counsel/unreviewed-rethink", "", "date unknown"),
    ],
)
def test_a_run_has_the_date_that_it_states_or_none(told, name, date, said):
    assert (told.row(name)["date"][:10], said in told.page(name)) == (date, True)


def test_a_verdict_on_an_earlier_version_is_no_position(told):
    assert sorted(told.row("counsel/unreviewed-rethink")["items"][0]["earlier"]) == ["anthropic", "openai"]


def test_a_rebuttal_is_not_among_the_seats_words(told):
    entry = next(e for e in points(told.site) if "ARM" in e["words"])
    assert ("We ship no ARM build" in entry["words"], "We ship no ARM build" in entry["why"]) == (False, True)
    assert "The proposal itself was not kept" in told.page("counsel/record-alone.md")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("council/real-vote-matrix.md", "Not in force, by its own status: DECIDED, EXECUTED — INVERTED"),
        ("council/real-vote-matrix.md", "about: Q3: Narrative / reproducer script"),
        (
            "council/real-three-way-split.md",
            "stated as 6 for B, 2 for C</a>. <strong>That differs from this count.",
        ),
        ("council/real-three-way-split.md", "Read by the built-in reader, with "),
        ("council/real-three-way-split.md", "Pursue gateway reference implementation when EITHER"),
        ("council/invalid-vote-counted", "A debate and a vote</a> · 2026-05-14"),
        ("counsel/unreviewed-rethink", "its review by AI</a> · date unknown"),
        ("accordagents/revised-after-approval.sqlite3", "The claim was true of version 1."),
    ],
)
def test_the_page_says(told, name, said):
    assert said in told.page(name)


@pytest.mark.parametrize(
    ("name", "shown"), [("peers-can-read", "could read"), ("roster-shrunk", "by ada and rex")]
)
def test_a_finding_leads_to_an_event_that_shows_it(told, name, shown):
    name = f"accordagents/{name}.sqlite3"
    anchors = re.findall(r'#(e-[\w-]+)">where it happened', told.page(name))
    events = [
        told.page(name, "transcript").partition(f'id="{each}"')[2].partition("</header>")[0]
        for each in anchors
    ]
    assert any(shown in each or "may read" in each for each in events)


def test_revisit_triggers_have_a_register_of_their_own(told):
    assert told.ids["decide/journal-decided.json"] in {row["run"] for row in data(told.site, "revisits")}
    assert "As it was written" in told.page("decide/journal-decided.json", "transcript")


def strings(value):
    if isinstance(value, dict | list):
        return [
            each
            for inner in (value.values() if isinstance(value, dict) else value)
            for each in strings(inner)
        ]
    return [value] if isinstance(value, str) else []


def assert_quotations_are_verbatim(site):
    """Each is in a sealed text of that actor's, and no page has any other in an objection."""
    said = {}
    for log in Path(site, "archive").rglob("run.jsonl"):
        texts = {each["id"]: each["text"] for each in map(json.loads, log.with_name("texts.jsonl").open())}
        header, *events = map(json.loads, log.open())
        for each in (each for each in events if each["type"] not in ("dissent", "document", "disposition")):
            own = [texts[name] for name in strings(each) if name in texts]
            said.setdefault((header["id"], each.get("actor")), []).extend(own)
    quoted = [entry for entry in points(site) if entry["own_words"]]
    for entry in quoted:
        assert any(entry["words"] in text for text in said[entry["run"], entry["who"]]), entry
    pages = [Path(site, row["url"], "index.html").read_text() for row in data(site, "decisions")]
    assert sum(page.count('<blockquote class="aa-text aa-words">') for page in pages) == len(quoted) > 0
    assert not any("<q>" in page.read_text() for page in Path(site).rglob("*.html"))


def test_each_quotation_from_the_samples_is_verbatim(told):
    assert_quotations_are_verbatim(told.site)


@pytest.mark.parametrize("seed", range(3))
def test_each_quotation_is_verbatim_whoever_says_what(key, seed):
    """Texts and speakers are shuffled, so that words often stand in another's event."""
    rng = random.Random(seed)
    rejected = event(
        "no", "disposition", finding="F1", decision="rejected", raised_by="anthropic", concern="A note."
    )
    finding = [{"id": "F1", "severity": "major", "text": "The replica would be enough."}]
    logs = [NOT_REACHED, COUNCIL, BOARD, OVERRULED, COUNSEL.set("openai-1", findings=finding).add(rejected)]
    for number, log in enumerate(rng.choices(logs, k=40)):
        actors = [actor["id"] for actor in log.header["actors"]]
        for each in log.events:
            if "text" in each or each["type"] == "vote":
                log = log.set(each["id"], text=f"Remark number {rng.randrange(6)} of all.")
            if "actor" in each and rng.random() < 0.15:
                log = log.set(each["id"], actor=rng.choice(actors))
        log.headed(id=f"run-{number}").save(f"logs/{number}.jsonl")
    cli("build", "logs")
    assert_quotations_are_verbatim("build/site")


def test_each_ruling_stays_with_its_own_concern(key):
    def ruling(name, concern):
        return event(
            name, "disposition", decision="rejected", raised_by="bob", version=2, concern=concern, reason=name
        )

    second = event("v2", "version", actor="fay", number=2, text="Measure.")
    rulings = ruling("other", "The files should be signed."), ruling("own", "One month is short.")
    cli("build", NOT_REACHED.insert("report", second, *rulings).save())
    assert len(data("build/site", "dissent")) == 1
    assert [(each["words"][:7], each["why"]) for each in points("build/site")] == [
        ("A month", ""),
        ("The fil", "other"),
        ("One mon", "own"),
    ]


def test_a_long_objection_keeps_its_end(key):
    cli("build", NOT_REACHED.set("refusal", text="Too short. " * 200 + "Above all, the winter.").save())
    assert "Above all, the winter." in Path("build/site/dissent/index.html").read_text()


def transcript_events(run):
    found = {}
    for page in Path(f"build/site/decisions/{run}").glob("[td]*/index.html"):
        for anchor, body in re.findall(r'<article id="(.*?)".*?>(.*?)</article>', page.read_text(), re.S):
            found[page.parent.name, anchor] = re.sub(
                r"<p class=\"aa-(?:meta|backlink).*|<.*?>", "", body
            ).split()
    return found


def test_links_and_text_ids_last_when_documents_are_added(key):
    source = EXAMPLES / "council"
    shutil.copytree(source, "council", ignore=shutil.ignore_patterns("addendum*", "retro*"))
    cli("build", "council")
    (run,) = (row["id"] for row in data("build/site", "decisions"))
    before = transcript_events(run)
    shutil.copytree(source, "council", dirs_exist_ok=True, copy_function=shutil.copyfile)
    assert "superseded" in cli("build", "council").output
    after = transcript_events(run)
    assert len(after) > len(before) > 20
    kept = {place: words for place, words in before.items() if place in after}
    assert {place: after[place] for place in kept if after[place][:2] != kept[place][:2]} == {}
    assert len(kept) >= len(before) - 2
    for page, anchor in before:
        assert f'id="{anchor}"' in Path(f"build/site/decisions/{run}/{page}/index.html").read_text()
    assert "1 unchanged" in cli("seal", "council").output
    cli("verify", "archive", "--trust", key.with_suffix(".key.pub"), "--source", "council")


def test_a_text_id_lasts_when_a_line_is_put_in_above_it(key):
    def log(*texts):
        events = [{"type": "message", "actor": "ann", "text": text} for text in texts]
        return type(ACCORD)(ACCORD.header, events).save()

    cli("seal", log("First.", "Second."))
    cli("seal", log("Before all.", "First.", "Second."))
    cli("redact", "accord/e2.text", "--reason", "Asked to.")
    texts = Path("archive/records/000/2/texts.jsonl").read_text()
    assert ("First." in texts, "Second." in texts) == (True, False)
