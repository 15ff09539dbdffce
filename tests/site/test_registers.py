"""The dissent registry, the chain of decisions, reviews, and the process page."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import EXAMPLES, cli, contents, serving, write
from support.github import OLD, pull, review
from support.logs import ACCORD, BOARD, COUNCIL, COUNSEL, UNSIGNED, event

import accord_archive
from accord_archive.model.header import Header
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.listing import Wanted, listing
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.parts import with_what_follows
from accord_archive.settings import default_project
from accord_archive.signatures.binding import Terms

pytestmark = pytest.mark.usefixtures("key")

OUTSIDERS = {"guest": "no", "fan": "yes"}


def on_site(name):
    return json.loads(Path(f"build/site/data/{name}.json").read_text())[name]


def text_of(address):
    page = Path("build/site", address, "index.html").read_text()
    return " ".join(html.unescape(re.sub(r"<.*?>", "", page)).split())


def overviews(*paths):
    listed, checked = listing(ReadRequest(default_project(), list(map(Path, paths))), Wanted())
    assert checked.errors == []
    return {each.audit.id: each.overview for each in listed}


def overview(path):
    (found,) = overviews(path).values()
    return found


def last_words(path):
    return {each.who: each.status for each in overview(path).dissent}


def test_no_reply_is_called_missing_while_one_may_be_unread():
    unanswered = COUNSEL.drop("accepted")
    unread = unanswered.insert(
        "ruling", event("u", "unread", about="dispositions", hint="a list was not read")
    )
    said = [{each.no_reply for each in overview(log.save()).dissent} for log in (unanswered, unread)]
    assert said == [{"The record gives no reply"}, {"No reply could be matched to it"}]


def dated(name, date, text="Measure.", **links):
    day = date if "T" in date else f"{date}T00:00:00Z"
    return ACCORD.headed(id=name, title=name.upper(), date=day, **links).set("v1", text=text).save()


def test_a_vote_against_is_listed_before_there_is_a_resolution():
    lines = (EXAMPLES / "board/release-4-2.jsonl").read_text().splitlines(keepends=True)
    write({"open.jsonl": "".join(lines[:10]), "revised.jsonl": "".join(lines[:15])})
    assert [(e.who, e.status, e.words[:13], e.fate) for e in overview("open.jsonl").dissent] == [
        ("security", "stands", "The migration", "The record gives no reply"),
        ("operations", "stands", "Once the old ", "The record gives no reply"),
        ("support", "stands", "Nobody is on ", "The record gives no reply"),
    ]
    assert last_words("revised.jsonl") == {
        "security": "settled",
        "operations": "unconfirmed",
        "support": "unconfirmed",
    }


def test_an_earlier_round_goes_by_the_members_last_word():
    dissent = overview(EXAMPLES / "board/release-4-2.jsonl").dissent
    assert [(e.who, e.status, e.act, [point.act for point in e.more]) for e in dissent] == [
        ("security", "settled", "Voted against it in round 1.", []),
        (
            "operations",
            "reserved",
            "Voted for it with reservations in round 2.",
            ["Voted against it in round 1."],
        ),
        ("support", "stands", "Voted against it in round 2.", ["Voted against it in round 1."]),
    ]


def test_against_means_against_the_motion_when_it_is_rejected():
    rejected = BOARD.drop("tally").set("bob", option="no").set("eli", option="no", abstains=False)
    rejected = rejected.set("resolution", option="no", text="Not yet.")
    cli("build", rejected.add(event("sorry", "dissent", actor="ann", text="We should have shipped.")).save())
    (row,) = on_site("decisions")
    assert (row["against"], row["overruled"]) == (["bob", "dee", "eli"], [])
    assert {entry["who"]: entry["act"] for entry in on_site("dissent")} == {
        "ann": "Voted for it.",
        "cy": "Voted for it with reservations.",
        **dict.fromkeys(row["against"], "Voted against it."),
    }


def test_a_vote_after_the_decision_raises_an_objection_but_takes_none_back():
    late = [event(f"{who}-2", "vote", actor=who, option=how) for who, how in (("ann", "no"), ("dee", "yes"))]
    path = BOARD.add(*late).save()
    assert last_words(path) == {"ann": "stands", "cy": "reserved", "dee": "stands"}
    assert overview(path).against == ["dee"]


def test_a_vote_against_by_somebody_who_is_no_member_is_listed_as_not_counting():
    votes = (event(who, "vote", actor=who, option=how, text="Why.") for who, how in OUTSIDERS.items())
    log = BOARD.headed(actors=[*BOARD.header["actors"], *({"id": who} for who in OUTSIDERS)])
    for vote in votes:
        log = log.insert("tally", vote)
    told = overview(log.save())
    outsiders = [(e.who, e.act, e.words) for e in told.dissent if e.who in OUTSIDERS]
    assert outsiders == [("guest", "Voted against it, which does not count.", "Why.")]
    assert told.answers[0].who("against") == ["dee"]


def test_a_boards_objection_apart_from_a_vote_is_listed():
    before, after = (
        event(f"{who}-no", "objection", actor=who, version=1, text="No.") for who in ("ann", "bob")
    )
    found = last_words(BOARD.insert("ann", before).insert("tally", after).save())
    assert (found["ann"], found["bob"]) == ("settled", "stands")


def test_requests_for_changes_on_a_pull_request():
    reviews = [
        review("kim", "CHANGES_REQUESTED", OLD, 5, "It leaks a handle."),
        review("lee", "CHANGES_REQUESTED", OLD, 6, "It has no test."),
        review("kim", "APPROVED"),
    ]
    write({"pull.json": json.dumps(pull(*reviews))})
    assert [(e.who, e.status, e.words, e.act) for e in overview("pull.json").dissent] == [
        ("kim", "settled", "It leaks a handle.", "Voted against it on version 1."),
        ("lee", "stands", "It has no test.", "Voted against it on version 1."),
    ]


def test_one_disagreement_is_one_entry_with_its_reply():
    (entry,) = (each for each in overview(EXAMPLES / "counsel").dissent if each.who == "openai")
    assert (entry.status, entry.fate, "a team of four" in entry.why) == (
        "stands",
        "Overruled by the chair",
        True,
    )
    assert [(point.act, point.fate) for point in entry.more[:2]] == [
        ("Asked for a rethink in round 2.", ""),
        ("Raised a point in round 2.", "Rejected by the chair"),
    ]


@pytest.mark.parametrize(
    "written",
    [
        "- Lee: two things:\n  - first\n  - last words\n- Mo: other",
        "- Lee: first\n\n  last words\n- Mo: other",
        "Lee objects for two reasons:\n\n1. first\n2. Kim has the last words\n\nMo: other",
        "Lee:\n- first\n- last words\n\nMo: other",
        "Lee: the first reason is this:\n\nlast words\n\nMo: other",
        "### Lee\n\nfirst\n\n- last words\n\n### Mo\n\nother",
    ],
)
def test_an_objection_in_minutes_is_kept_whole(written):
    votes = (
        "| Member | Vote |\n|---|---|\n| Jo | yes |\n| Kim | yes |\n| Ute | yes |\n| Lee | no |\n| Mo | no |"
    )
    head = f"---\nprotocol: board\n---\n# Logo\n\n{votes}\n\nDecision: approved"
    write({"logo.md": f"{head}\n\n## Dissent\n\n{written}\n\nReply: noted\n"})
    (log,) = accord_archive.read("logo.md")
    lee, mo = (each for each in log if each.get("type") in ("dissent", "unread"))
    assert (lee["actor"], "first" in lee["text"], lee["text"][-10:]) == ("lee", True, "last words")
    assert (mo["actor"], mo["text"], mo["reason"]) == ("mo", "other", "noted")


@pytest.mark.parametrize(
    "text",
    [
        "Lee objects for two reasons:\n\n1. first\n2. last words\n\nLunch followed.",
        "- Lee objects.\n  - first\n  - last words\n- Lunch followed.",
        "### Lee objects\n\nfirst\n\nlast words\n\n### Lunch followed",
        "### Lee objects\n\nlast words\n\nAnother fact.",
    ],
)
def test_a_readings_quotation_stands_for_the_whole_objection(text):
    lines = Blocks("record.md", text).lines
    whole = with_what_follows(lines[0].content, {each for each in lines if "Another" in each.span.raw}).raw
    assert (whole[:11], whole[-10:]) == ("Lee objects", "last words")


def test_an_erasure_leaves_the_same_objections():
    def entries():
        return [(e["ref"], e["status"], e["fate"], e["act"]) for e in on_site("dissent")]

    cli("build", EXAMPLES / "accords/log-retention.jsonl", EXAMPLES / "counsel")
    before = entries()
    for phrase in ("share a bucket with application logs", "a burst of searches"):
        cli("redact", "--matching", phrase, "--reason", "Asked to.")
    cli("site")
    assert entries() == before
    assert "share a bucket" not in json.dumps(on_site("dissent"))
    assert "Erased by entry" in text_of("dissent")
    assert not re.search(r"not their own words\W+Erased", text_of("dissent"))


def test_the_chain_can_be_followed_both_ways_to_what_holds_today():
    cli("build", dated("a", "2026-01-01"), dated("b", "2026-02-01", amends="a"))
    assert "What applies today: this decision, together with B." in text_of("decisions/a")
    cli("build", dated("c", "2026-03-01", reverses="b"))
    assert {row["id"]: row["standing"] for row in on_site("decisions")} == {
        "a": "in force",
        "b": "reversed",
        "c": "in force",
    }
    assert (
        "was amended by B (2026-02-01, now reversed). B was reversed by C (2026-03-01, now in force)."
        in text_of("decisions/a")
    )
    assert "What applies today: not this decision, but C." in text_of("decisions/b")
    assert (
        "This decision reverses B (2026-02-01, now reversed). B amends A (2026-01-01, now in force)."
        in text_of("decisions/c")
    )
    cli("build", dated("d", "2026-04-01", reverses="c"))
    assert "What applies today: this decision, together with D." in text_of("decisions/a")
    cached = contents("build/site")
    shutil.rmtree("build")
    cli("site")
    assert contents("build/site") == cached


def test_a_long_or_circular_chain_ends():
    cli("build", *(dated(f"r{n}", "2026-01-01", amends=f"r{(n + 1) % 25}") for n in range(25)))
    assert text_of("decisions/r0").count("The chain goes on") == 2


def test_a_reversed_item_is_marked_in_the_answer():
    found = overviews(EXAMPLES / "council", dated("undo", "2030-01-01", reverses="sdk-council#2"))
    first, second = found["sdk-council"].answer.split("; (Reversed) ")
    assert ("Reversed" not in first, bool(second)) == (True, True)


@pytest.mark.parametrize(
    ("earlier", "later", "standing"),
    [
        ("2026-01-01T17:00:00Z", "2026-01-01T09:00:00Z", "in force"),
        ("2026-01-01T09:00:00Z", "2026-01-01T09:00:00.5Z", "reversed"),
        ("2026-01-01T17:00:00Z", "2026-01-01", "reversed"),
    ],
)
def test_runs_of_one_day_go_by_the_clock_if_both_have_a_time(earlier, later, standing):
    assert overviews(dated("a", earlier), dated("b", later, reverses="a"))["a"].standing == standing


@pytest.mark.parametrize(
    ("held", "reviewed"),
    [
        ("2021-06-01", ["b", None]),
        ("2021-05-28", ["b", None]),
        ("2022-06-02", ["b", "b"]),
        ("2019-01-01", [None, None]),
    ],
)
def test_a_review_clears_the_dates_that_have_come_or_the_next_one(held, reviewed):
    first = dated("a", "2020-01-01", "Measure.\n\nRevisit: 2021-06-01\n\nRevisit: 2022-06-01")
    found = overviews(first, dated("b", held, reviews="a"))["a"]
    assert ([each.reviewed_in for each in found.revisits], found.standing) == (reviewed, "in force")


def test_minutes_and_the_settings_can_record_a_review():
    minutes = (EXAMPLES / "minutes/release-4-3.md").read_text()
    write({"front.md": minutes.replace("---\n", "---\nreviews: a\n", 1), "plain.md": minutes})
    write({"accord-archive.toml": '[runs."plain.md"]\nreviews = "a#1"'})
    logs = accord_archive.read("front.md", "plain.md", config="accord-archive.toml")
    assert [log[0]["reviews"] for log in logs] == ["a", "a#1"]


def test_a_signature_covers_the_link_to_what_is_reviewed():
    header = Header.model_validate(BOARD.header)
    signed = Terms.of(header, header.charter)
    assert (signed.links, signed.differ_from(header)) == ({}, None)
    assert "other links" in signed.differ_from(header.model_copy(update={"reviews": "a"}))


def test_a_review_is_shown_in_place_of_due_unless_it_has_a_breach():
    cli("build", dated("a", "2020-01-01", "Revisit: 2021-06-01"), UNSIGNED.headed(reviews="a").save())
    assert " Due " in text_of("revisit")
    cli("build", dated("b", "2021-06-01", reviews="a"))
    assert (" Due " in text_of("revisit"), "Reviewed in B (2021-06-01)" in text_of("revisit")) == (
        False,
        True,
    )
    assert "0 reminders, and 1 already reviewed" in text_of("revisit")
    assert cli("list", "archive", "--due").output == ""
    assert accord_archive.read("b.jsonl")[0][0]["format"] == "accord-run-log/3"


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("Revisit: 2026-08-10 (six months on)", "2026-08-10"),
        ("Revisit: 2026-08-10 (six months from now)", "2026-08-10"),
        ("Adopt it. Review by: 2026-10-15.", "2026-10-15"),
        ("Adopt it. Revisit: not before the audit", "None"),
        ("Revisit: no later than spring", "None"),
    ],
)
def test_a_trigger_is_never_dropped(text, due):
    assert [str(each.due) for each in overview(dated("a", "2026-02-10", text)).revisits] == [due]


def test_breaches_fall_and_dissent_is_no_fault_and_each_figure_leads_to_its_runs(open_page):
    months = {"03": [UNSIGNED, UNSIGNED, ACCORD, ACCORD], "04": [COUNCIL, COUNCIL, BOARD]}
    cli(
        "build",
        *(
            log.headed(id=f"run-{month}-{n}", date=f"2026-{month}-05T00:00:00Z").save()
            for month, logs in months.items()
            for n, log in enumerate(logs)
        ),
    )
    with serving("build") as url:
        page = open_page(f"{url}site/process/", viewport={"width": 360, "height": 700})
        for name, shares in (("Breaches", ["50%", "0%"]), ("Dissent", ["0%", "100%"])):
            expect(page.get_by_role("group", name=f"{name} by month").locator("b")).to_have_text(shares)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        figures = page.locator("a.aa-share[href]").evaluate_all(
            "all => all.map(a => [a.href, a.textContent])"
        )
        assert len(figures) > 10
        for address, text in dict(figures).items():
            page.goto(address)
            expect(page.locator("#aa-count")).to_have_text(re.compile(rf"^{text.split()[1]} decision"))
        page.goto(f"{url}site/decisions/?soundness=breach")
        expect(page.locator("#aa-results li")).to_have_count(2)
        assert page.locator(".md-tabs__item").count() == 6


def test_search_finds_a_files_name_and_an_id_and_filters_take_part_of_one(published, open_page):
    title = "Move search from Elasticsearch to Postgres"
    for address in ("search/?q=query.py", "search/?q=search-on-postgres", "decisions/?decision=on-postg"):
        expect(open_page(published.url + address).locator("#aa-results .aa-title").first).to_have_text(title)
