"""What later runs, and time, make of a decision: on the site and in the terminal."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import EXAMPLES, ROOT, cli, serving, write
from support.logs import ACCORD, COUNCIL, NOT_REACHED, UNSIGNED

pytestmark = pytest.mark.usefixtures("key")

SDK = EXAMPLES / "council"  # community lost item 1, and product item 2


def later(name, **links):
    return ACCORD.headed(id=name, **links).save()


def on_site(name):
    return json.loads(Path(f"build/site/data/{name}.json").read_text())[name]


def listed(*arguments):
    return {run["id"]: run for run in json.loads(cli("list", *arguments, "--format", "json").stdout)["runs"]}


@pytest.mark.parametrize(
    ("links", "standing", "items", "objectors"),
    [
        ({"amends": "sdk-council#2"}, "amended", ["in force", "amended"], ["community", "product"]),
        ({"reverses": "sdk-council#1"}, "partly reversed", ["reversed", "in force"], ["product"]),
        ({"reverses": "sdk-council#1, sdk-council#2"}, "reversed", ["reversed", "reversed"], []),
        ({"answers": "sdk-council#2@Product"}, "in force", ["in force", "in force"], ["community"]),
        ({"answers": "sdk-council@community"}, "in force", ["in force", "in force"], ["product"]),
        ({"reverses": "sdk-council#7"}, "in force", ["in force", "in force"], ["community", "product"]),
    ],
)
def test_a_later_run_changes_one_item_or_answers_one_objection(links, standing, items, objectors):
    cli("build", SDK)
    cli("build", later("later", **links))
    row = next(row for row in on_site("decisions") if row["id"] == "sdk-council")
    assert (row["standing"], [item["standing"] for item in row["items"]]) == (standing, items)
    assert [entry["who"] for entry in on_site("dissent") if entry["stands"]] == objectors
    for paths in (["archive"], ["build/site"], [SDK, "later.jsonl"]):
        run = listed(*paths, "--run", "sdk-council")["sdk-council"]
        assert (run["standing"], [entry["who"] for entry in run["open_dissent"]]) == (standing, objectors)


def test_only_a_run_in_force_changes_another():
    failed = NOT_REACHED.headed(id="failed", answers="sdk-council@product").save()
    cli("build", SDK, failed, later("undo", reverses="sdk-council"), later("redo", reverses="undo"))
    assert {row["id"]: row["standing"] for row in on_site("decisions")} == {
        "sdk-council": "reversed",
        "failed": "not in force",
        "undo": "reversed",
        "redo": "in force",
    }
    for name, said in (("failed", "would answer"), ("sdk-council", "would be answered by")):
        page = Path(f"build/site/decisions/{name}/index.html").read_text()
        assert re.search(f"{said} .*, but the decision to do so is not in force", page)


@pytest.mark.parametrize(
    ("links", "warning"),
    [
        (
            {"answers": "sdk-concil@product"},
            'no run with that id was read or is sealed (did you mean "sdk-council"?)',
        ),
        ({"amends": "sdk-council#7"}, "that run has no item 7; its items are 1, 2"),
        ({"answers": "sdk-council@nobody"}, "nobody took no part in that run"),
    ],
)
def test_a_link_to_nothing_is_a_warning(links, warning):
    assert warning in cli("check", SDK, later("later", **links)).output


def test_front_matter_can_answer_an_objection():
    front = "answers: sdk-council#2@product\ncharter: {pass: majority}"
    run = listed(SDK, minutes("portal", front, date="2030-01-01"))["sdk-council"]
    assert [each["who"] for each in run["open_dissent"]] == ["community"]


def test_revisits_and_what_is_due():
    def revisiting(name, text):
        return (
            ACCORD.headed(id=name, date="2020-01-01T00:00:00Z").set("v1", text=f"Measure.\n\n{text}").save()
        )

    cli(
        "build",
        revisiting("due", "**Revisit by:** 3 March 2021"),
        revisiting("not-yet", "## When to revisit\n\n- On 2099-01-01\n- If exports double\n\nThe end."),
        revisiting("never", "Revisit: none.\nWe did revisit the plan of 2019-05-01."),
        revisiting("gone", "Review date: 2021-01-01"),
        later("undo", reverses="gone"),
    )
    assert {(row["run"], row["due"]) for row in on_site("revisits")} == {
        ("due", "2021-03-03"),
        ("not-yet", "2099-01-01"),
        ("not-yet", None),
        ("gone", "2021-01-01"),
    }
    register = Path("build/site/revisit/index.html").read_text()
    assert (register.count('aa-warning">Due'), register.count("hidden>Due"), "gone/" in register) == (
        1,
        1,
        False,
    )
    assert list(listed("archive", "--due")) == ["due"]
    assert "due 2021-03-03: 3 March 2021" in cli("list", "archive", "--due").output


@pytest.mark.parametrize(
    ("status", "standing"),
    [
        ("Superseded by ADR-12", "withdrawn"),
        ("Accepted, later rescinded", "withdrawn"),
        ("Accepted; supersedes ADR-3", "in force"),
        ("Accepted (ADR-3 is superseded)", "in force"),
        ("Accepted, deprecated flags removed", "in force"),
    ],
)
def test_a_records_own_status(status, standing):
    assert (
        listed(COUNCIL.set("archive", text=f"# A council\n\n**Status:** {status}").save())["council"][
            "standing"
        ]
        == standing
    )


def test_list_filters():
    cli(
        "seal",
        COUNCIL.save(),
        ACCORD.save(),
        NOT_REACHED.headed(id="failed").save(),
        later("more", amends="accord"),
    )
    assert set(listed("archive", "--standing", "in-force")) == {"council", "accord", "more"}
    assert set(listed("archive", "--standing", "amended")) == {"accord"}
    assert set(listed("archive", "--open-dissent")) == {"council", "failed"}
    assert "council#1@cy: Packagers cannot keep up." in cli("list", "archive", "--open-dissent").output
    assert cli("list", "archive", "--due").output == ""


def test_list_shows_nothing_that_a_seal_keeps_out():
    cli("seal", COUNCIL.save(), "--withhold", "council/dissent.text")
    assert "Packagers" not in cli("list", "council.jsonl", "--format", "json").output


def test_check_takes_an_archive_a_site_and_its_address():
    leaking = ACCORD.set("submitted", text=ACCORD.events[8]["text"])
    cli("build", leaking.save())
    with serving("build") as url:
        for target in ("archive", "build/site", f"{url}site/"):
            assert "accord/no-draft-leak" in cli("check", target, status=1).output
    write({"archive/records/000/1/report.json": "{}"})
    assert "does not verify" in cli("check", "archive", status=2).output


def test_a_waiver_that_expired_or_was_withdrawn_is_not_shown_as_one():
    waiver = '[[waivers]]\nrun = "accord"\nrule = "accord/current-signatures"\nreason = "For now."\n'
    page = Path("build/site/decisions/accord/index.html")
    for settings, is_waived, said in (
        (waiver, True, "For now."),
        ("", False, "the waiver of accord/current-signatures was withdrawn"),
        (waiver, True, "For now."),
        (waiver + "until = 2020-01-01", False, "expired on 2020-01-01"),
    ):
        write({"accord-archive.toml": settings})
        cli("build", UNSIGNED.save())
        assert ("The publisher waived this" in page.read_text(), said in page.read_text()) == (
            is_waived,
            True,
        )


def test_a_feed_entry_is_updated_by_an_erasure():
    cli("seal", ACCORD.save(), env={"SOURCE_DATE_EPOCH": "1893456000"})
    cli("redact", "accord/question.text", "--reason", "Asked to.", env={"SOURCE_DATE_EPOCH": "1893542400"})
    cli("site")
    assert ElementTree.parse("build/site/feed.xml").findtext("{*}entry/{*}updated") == "2030-01-02T00:00:00Z"


def test_the_process_page_gives_each_rate_with_its_counts():
    actors = [
        actor | {"model": "m-1"} if actor["id"] in ("bob", "cy") else actor
        for actor in COUNCIL.header["actors"]
    ]
    march = {"date": "2026-03-05T00:00:00Z"}
    cli(
        "build",
        COUNCIL.headed(actors=actors, **march).save(),
        ACCORD.headed(**march).save(),
        UNSIGNED.headed(id="unsigned", **march).save(),
        NOT_REACHED.headed(id="failed").save(),
    )
    page = Path("build/site/process/index.html").read_text().replace("&nbsp;", " ")
    rows = [" ".join(re.sub(r"<.*?>", " ", row).split()) for row in re.findall(r"<tr>(.*?)</tr>", page, re.S)]
    assert {
        "2026-03 33% 1 of 3 0% 0 of 3 33% 1 of 3",
        "No date 0% 0 of 1 0% 0 of 1 100% 1 of 1",
        "cy 0% 0 of 1 0% 0 of 1 100% 1 of 1 100% 1 of 1",
        "bob 25% 1 of 4 0% 0 of 4 25% 1 of 4 0% 0 of 4",
        "m-1 0% 0 of 1 0% 0 of 1 100% 1 of 1 100% 1 of 1",
    } <= set(rows)
    assert re.search(r'month=2026-03&amp;rule=accord/current-signatures">.*?</a> \(1\)', page)


def test_a_frozen_archive_keeps_its_answers_and_withdrawals():
    frozen = ROOT / "tests/frozen/2"
    shutil.copytree(frozen / "life", "archive")
    cli("build", later("today"), "--key", frozen / "test-only.key")
    cli("verify", "build/site", "--trust", frozen / "first.pub", "--since", frozen / "life/checkpoint")
    assert listed("archive")["council"]["open_dissent"] == []
    assert "was withdrawn" in Path("build/site/decisions/accord/index.html").read_text()


def minutes(name, front="", votes="Approve Approve Approve Reject", rest="", date="2026-01-05"):
    rows = "".join(
        f"| {who} | {vote} |\n" for who, vote in zip(("Jo", "Kim", "Mo", "Lee"), votes.split(), strict=True)
    )
    table = f"| Reviewer | Verdict |\n|---|---|\n{rows}"
    head = f"---\nprotocol: board\nid: {name}\n{front}\n---\n# Review of {name}\n\nDate: {date}\n"
    write({f"{name}.md": f"{head}\n{table}\nDecision: Approved.\n\n{rest}\n"})
    return f"{name}.md"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ({"votes": "Approve Approve Approve Approve"}, "settled"),
        ({"votes": "Approve Approve Approve Abstain"}, "unconfirmed"),
        ({}, "stands"),
        ({"votes": "Approve Approve Approve Approve", "date": "2025-01-01"}, "stands"),
    ],
)
def test_an_answer_settles_an_objection_only_if_its_author_agrees(answer, status):
    cli("build", minutes("logo"), minutes("again", "answers: logo@lee", **answer))
    assert [(e["status"], e["to"]) for e in on_site("dissent") if e["run"] == "logo"] == [
        (status, "Review of logo")
    ]


def test_an_answer_to_somebody_who_never_objected_says_so():
    cli("build", minutes("logo"), minutes("again", "answers: logo@jo\ncharter: {pass: majority}"))
    assert "but no such objection is on record" in Path("build/site/decisions/logo/index.html").read_text()


def test_items_keep_the_records_own_numbers_and_their_own_triggers():
    votes = "| Seat | Vote |\n|---|---|\n| Ada | {} |\n| Bram | A |\n| Cleo | {} |\n\n"
    votes += "Tally: A 2, B 1\n\nDecision: A.\n"
    cache = f"## Item 2: Cache\n\n{votes.format('A', 'B')}\nRevisit: 2020-08-01\n"
    cdn = f"## Item 3: CDN\n\n{votes.format('B', 'A')}\nRevisit: 2020-09-01\n"
    cdn += "\nRevisit: a year after 2020-01-01\n"
    head = "---\nprotocol: council\nid: infra\n---\n# Infra council\n\nSeats: Ada, Bram, Cleo"
    write({"infra.md": f"{head}\n\n{cache}\n{cdn}"})
    run = listed("infra.md", later("undo", reverses="infra#2"))["infra"]
    assert [each["ref"] for each in run["open_dissent"]] == ["infra#3@ada"]
    assert [each["on"] for each in run["revisits"] if each["due"]] == ["2020-09-01"]


def test_a_record_that_was_not_checked_is_of_unknown_standing():
    write({"logo.md": Path(minutes("logo")).read_text().replace("protocol: board", "")})
    assert listed("logo.md")["logo"]["standing"] == "unknown"
    assert listed("logo.md", "--standing", "not-in-force") == {}
