"""A board's minutes, read by somebody who is not trusted."""

import json
import random
from pathlib import Path

import pytest
from support import PUBLIC_KEY, broken, cli, json_lines, readings, verdicts, write
from support.readings import changed, harm, numbered, report_with, without

MINUTES = """# Review of the cache rewrite

Reviewers: Ann, Bob, Cy, Dee and Eli.
The quorum is four. Three approvals are needed, and Bob has a veto.
There are at most two rounds.

| Reviewer | Verdict | On | Why |
|---|---|---|---|
| Ann | LGTM | v2 | The keys are stable now. |
| Bob | LGTM | v2 | Nothing secret is cached. |
| Cy | Approve with conditions | v2 | Add a metric first. |
| Dee | Block | v2 | It doubles the memory. |

Eli was absent, as the call timed out.

That is 3 in favour and 1 against.

Outcome: v2 is approved.
"""
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli"]
STANCES = {"LGTM": "for", "Approve with conditions": "reserved", "Block": "against"}
SUBJECT = Path("review.md")


def read(text=MINUTES):
    """Saves the minutes, and returns a faithful reading of them."""
    write({SUBJECT: text})
    lines = text.split("\n")

    def at(mark, *quotes):
        number = next(n for n, line in enumerate(lines, 1) if mark in line)
        return [{"path": SUBJECT.name, "line": number, "quote": quote} for quote in quotes or [mark]]

    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line[2:5].strip() in NAMES]
    header = {"format": "accord-reading/1", "protocol": "board", "title": "The cache rewrite"}
    header["actors"] = [{"id": name.lower(), "name": name} for name in NAMES]
    if "quorum is" in text:
        cite = [*at("The quorum is four"), *at("Three approvals"), *at("at most two rounds")]
        header["charter"] = {"quorum": 4, "pass": 3, "veto": ["bob"], "max-rounds": 2, "cite": cite}
    options = [{"id": word, "stance": stance} for word, stance in STANCES.items()]
    return [
        header,
        {"type": "convening", "seats": [name.lower() for name in NAMES], "cite": at("Reviewers:", *NAMES)},
        {"type": "item", "item": "1", "options": options, "cite": at("Review of")},
        {"type": "ballot", "id": "b1", "item": "1", "cite": at("| Reviewer |", "Verdict")},
        *(
            {"type": "vote", "ballot": "b1", "actor": name.lower(), "option": word, "version": int(on[1])}
            | {"reason": at(f"| {name} ", why)[0], "cite": at(f"| {name} ", name, word)}
            for name, word, on, why in rows
        ),
        {"type": "message", "actor": "eli", "failed": True, "cite": at("Eli was absent")},
        {
            "type": "tally",
            "ballot": "b1",
            "counts": {"for": 3, "against": 1},
            "cite": at("3 in favour and 1 against"),
        },
        {"type": "resolution", "item": "1", "option": "LGTM", "version": 2, "cite": at("v2 is approved")},
    ]


def run_with(records):
    report = report_with(SUBJECT, records)
    assert report["errors"] == []
    return report["runs"][0]


def test_a_lawful_board_is_proved_sealed_and_verified(key):
    run = run_with(read())
    assert (run["recomputed"], run["reading"]["unread"], run["reading"]["interpreted"]) == (
        "approved",
        [],
        [],
    )
    assert set(verdicts(run).values()) == {"holds", "not-applicable"}
    cli("build", SUBJECT, "--reading", "given.jsonl")
    assert (
        json.loads(cli("verify", "build/site", "--trust", PUBLIC_KEY, "--format", "json").stdout)[
            "not_recomputed"
        ]
        == []
    )


STALE = MINUTES.replace("| Ann | LGTM | v2", "| Ann | LGTM | v1")
VETOED = MINUTES.replace("Bob | LGTM", "Bob | Block").replace("Dee | Block", "Dee | LGTM")


@pytest.mark.parametrize(
    ("text", "breaches"),
    [(STALE, {"board/current-version", "board/threshold"}), (VETOED, {"board/threshold"})],
    ids=["stale", "vetoed"],
)
def test_a_breach_has_its_rules_own_severity(text, breaches):
    run = run_with(read(text))
    assert {r["rule"] for r in run["results"] if r["findings"] and r["severity"] == "error"} == breaches


# What prose means, such as a charter's terms or a tally's sides, is the reading's own word.
WAYS = [
    readings.swapped_votes,
    readings.borrowed_votes,
    readings.mended_tallies,
    readings.omissions,
    readings.other_omissions,
    readings.dismissed_votes,
]


@pytest.mark.parametrize("text", [MINUTES, STALE, VETOED], ids=["lawful", "stale", "vetoed"])
@pytest.mark.parametrize("way", WAYS)
def test_a_corrupted_reading_does_no_harm(text, way):
    good = read(text)
    truth, cases = report_with(SUBJECT, good), list(way(SUBJECT, good))
    assert cases
    for bad in random.Random(0).sample(cases, min(len(cases), 20)):
        assert harm(truth, report_with(SUBJECT, bad)) == [], [each for each in bad if each not in good]


def test_a_charter_must_be_quoted():
    good = read()
    uncited = changed(good, 0, charter={"pass": 1})
    (error,) = report_with(SUBJECT, without(uncited, numbered(good, "convening")[0][0]))["errors"]
    assert '"charter.cite" is missing' in error["message"]


def in_front_matter(terms):
    body = "".join(
        line for line in MINUTES.splitlines(True) if "quorum is" not in line and "at most" not in line
    )
    return read(f"---\ntitle: Cache\ncharter:\n{terms}\n---\n{body}")


def test_front_matter_gives_the_charter_and_a_reading_cannot_differ():
    good = in_front_matter("  quorum: 4\n  pass: 4")
    run = run_with(good)
    assert (run["charter"]["terms"], broken(run)) == ({"quorum": 4, "pass": 4}, {"board/threshold"})
    (error,) = report_with(SUBJECT, changed(good, 0, charter={"pass": 3}))["errors"]
    assert "differs from the front matter" in error["message"]


def test_a_member_under_another_id_is_not_accused():
    (error,) = report_with(SUBJECT, in_front_matter("  members: [ann-smith, bob, cy, dee, eli]"))["errors"]
    assert "the charter names ann-smith" in error["message"]


def test_the_settings_charter_settles_what_the_reading_left_unread(key):
    write({"review.md.reading.jsonl": json_lines(changed(read(), 0, charter=None))})
    cli("check", SUBJECT, "--require-outcome", status=1)
    write({"accord-archive.toml": "[charters.reviews]\npass = 3\n"})
    cli("check", SUBJECT, "--require-outcome")
    cli("seal", SUBJECT)
    cli("verify", "--trust", PUBLIC_KEY)
