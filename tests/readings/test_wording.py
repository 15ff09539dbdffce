"""Records whose layout could lead a reading to an accusation or an empty pass."""

import pytest
from support import ROOT, broken, cli, json_lines, only_run, verdicts, write
from support.logs import COUNSEL
from support.minutes import (
    LEGAL,
    PRODUCT,
    READING,
    SECURITY,
    TALLY,
    cite,
    council,
    fact,
)
from support.readings import changed, load, numbered, without

from accord_archive import read

VOTE, STATED = "| Security | B | People read it. |", "Tally: A 2, B 1"


def after_the_tally(text):
    return STATED, f"{STATED}\n\n{text}"


def before_the_vote(text):
    return "## Final vote", f"{text}\n\n## Final vote"


def tally(quote, **fields):
    return changed(READING, TALLY, cite=cite("transcript.md", 13, quote), **fields)


def assert_unproven(folder, rule):
    run = only_run(folder)
    assert (broken(run), verdicts(run)[f"council/{rule}"]) == (set(), "unproven")


@pytest.mark.parametrize(
    "text",
    [
        "The vote was not unanimous.",
        "Is it unanimous?",
        "No runoff was needed.",
        "Live: A, B / eliminated: none",
        "C (sadly: eliminated option), A",
        "Legal thinks that a veto or a two-thirds majority would be better.",
    ],
)
def test_prose_raises_no_doubt_whatever_its_words(text):
    assert only_run(council(before_the_vote(text), after_the_tally(text)))["reading"]["unread"] == []


def test_a_runoff_with_only_a_tally_accuses_nobody():
    tie = (VOTE, "| Security | B | People read it. |"), ("| Product | A |", "| Product | abstains |")
    reading = changed(tally("A 1, B 1", counts={"A": 1, "B": 1}), PRODUCT, option=None, abstains=True)
    reading[PRODUCT]["cite"] = cite("transcript.md", 10, "Product", "abstains")
    edit = STATED, "Tally: A 1, B 1"
    assert "council/runoff" in broken(only_run(council(*tie, edit, reading=reading)))
    later = [
        fact("ballot", cite("transcript.md", 15, "Runoff"), id="b2", item="1") | {"kind": "runoff"},
        fact("tally", cite("transcript.md", 17, "A 2, B 1"), ballot="b2", counts={"A": 2, "B": 1}),
    ]
    edit = STATED, "Tally: A 1, B 1\n\n## Runoff\n\nIn secret: A 2, B 1"
    assert_unproven(council(*tie, edit, reading=[*reading, *later]), "runoff")


def test_a_changed_vote_may_be_read_as_its_last_option():
    edit = "| Security | B |", "| Security | A → B |"
    assert verdicts(only_run(council(edit)))["council/explicit-tally"] == "holds"


def test_a_vote_that_its_quotation_does_not_show_confirms_nothing():
    reading = changed(READING, SECURITY, cite=cite("transcript.md", 12, "Security went the other way"))
    run = only_run(council((VOTE, "\nSecurity went the other way."), reading=reading))
    assert (broken(run), run["status"]) == (set(), "unconfirmed")
    assert [each["message"] for each in run["reading"]["interpreted"]] == ["vote"]


@pytest.mark.parametrize(
    ("edit", "reading", "said"),
    [
        ((STATED, "Tally: A 2, B 0"), tally("A 2, B 0"), "B as 1, but transcript.md:13 has 0"),
        (
            (STATED, "Tally: B 3, A 0"),
            tally("B 3, A 0", counts={"A": 3, "B": 0}),
            "A as 3, but transcript.md:13 has 0",
        ),
        ((STATED, "Tally: A 12, B 1"), tally("2, B 1"), "A as 2, but transcript.md:13 has 12"),
    ],
)
def test_a_record_cannot_be_mended_by_its_reading(edit, reading, said):
    assert said in cli("check", council(edit, reading=reading), status=2).stderr


def test_a_remark_cannot_stand_for_a_winner():
    old, new = "**Winner:** json", "**Winner:** logfmt (over json)"
    text = (ROOT / "tests/frozen/1/documents/sources/result.md").read_text()
    cli("read", write({"result.md": text}) / "result.md", "-o", "good.jsonl")
    reading, lines = (
        load("good.jsonl"),
        text.replace(old, new).replace("json: JSON lines**", "json**").split("\n"),
    )
    ((_, result),) = numbered(reading, "result")
    for citation in (*result["cite"], *result["decision"]["assessments"][0]["cite"]):
        citation["quote"] = lines[citation["line"] - 1]
    write({"result.md": "\n".join(lines), "bent.jsonl": json_lines(reading)})
    assert "the winner as json" in cli("check", "result.md", "--reading", "bent.jsonl", status=2).stderr


def test_a_report_of_which_nothing_is_known_is_not_a_valid_one():
    log = COUNSEL.set("anthropic-2", verdict=None, flaws=None)
    assert verdicts(only_run(log.save()))["counsel/two-seats"] == "unproven"


ROWS = "| Legal | A | It has a patent grant, which B lacks. |\n| Product | A | Buyers know it. |\n" + VOTE


@pytest.mark.parametrize("read", [True, False])
def test_minutes_may_name_only_the_dissenter(read):
    others = "the others voted for A"
    reading = changed(READING, SECURITY, cite=cite("transcript.md", 10, "Security voted for B"))
    for number in (LEGAL, PRODUCT):
        reading = changed(reading, number, cite=cite("transcript.md", 10, others))
    edit = ROWS, f"\nSecurity voted for B; {others}.\n"
    run = only_run(council(edit, reading=reading if read else without(reading, LEGAL, PRODUCT)))
    assert (broken(run), verdicts(run)["council/explicit-tally"]) == (set(), "holds" if read else "unproven")


def test_an_interim_tally_is_no_wrong_one():
    interim = fact("tally", cite("transcript.md", 12, "A 2"), ballot="b1", counts={"A": 2})
    reading = changed(READING, SECURITY, cite=cite("transcript.md", 14, "Security: B"))
    edit = VOTE, "\nSo far: A 2\n\n- Security: B"
    assert broken(only_run(council(edit, reading=[*reading, interim]))) == set()


def test_a_carried_motion_may_name_the_losing_side():
    text = "# Motion\n\nSeats: Legal, Product, Security. YES or NO?\n\n## Vote\n\n"
    text += "- Legal: YES\n- Product: YES\n- Security: NO\n\nCarried 2-1, with Security voting NO.\n"
    reading = [
        READING[0],
        fact(
            "convening", cite("m.md", 3, "Legal, Product, Security"), seats=["legal", "product", "security"]
        ),
        fact("item", cite("m.md", 3, "YES or NO"), item="1", options=[{"id": "YES"}, {"id": "NO"}]),
        fact("ballot", cite("m.md", 5, "Vote"), id="b1"),
        *(
            fact("vote", cite("m.md", line, f"{name}: {side}"), ballot="b1", actor=name.lower(), option=side)
            for line, name, side in ((7, "Legal", "YES"), (8, "Product", "YES"), (9, "Security", "NO"))
        ),
        fact("tally", cite("m.md", 11, "2-1"), ballot="b1", ranks=[2, 1]),
        fact("resolution", cite("m.md", 11, "Carried"), item="1", option="YES"),
    ]
    write({"m.md": text, "m.md.reading.jsonl": json_lines(reading)})
    assert verdicts(only_run("m.md"))["council/resolution-follows-vote"] == "holds"


@pytest.mark.parametrize(("item", "verdict"), [("2", "holds"), ("1", "violated")])
def test_each_item_has_its_own_order_of_stages(item, verdict):
    header = {"format": "accord-run-log/1", "id": "two", "protocol": "council", "title": "Two items"}
    events = [
        {"type": "convening", "seats": []},
        {"type": "round", "round": 1, "stage": "vote"},
        {"type": "ballot", "item": "1"},
        {"type": "round", "round": 2, "stage": "proposal"},
        {"type": "round", "round": 3, "stage": "vote"},
        {"type": "ballot", "item": item},
    ]
    write({"two.jsonl": json_lines([header | {"actors": [], "records": ["rounds"]}, *events])})
    assert verdicts(only_run("two.jsonl"))["council/stage-order"] == verdict


def test_a_seat_is_not_missing_from_a_round_in_which_all_answered():
    first = "## Round 1\n\nAll three answered.\n\n## Round 2"
    rounds = [fact("round", cite("transcript.md", 5, f"Round {n}"), round=n) for n in (1, 2)]
    turns = [
        fact("message", cite("transcript.md", 7, "All three answered"), actor=actor, round=1)
        for actor in ("legal", "product")
    ]
    reading = [*READING[:7], rounds[0], *turns, rounds[1], *READING[7:]]
    assert_unproven(council(before_the_vote(first), reading=reading), "quorum")


@pytest.mark.parametrize("line", ["Revisit: 2026-06-10", "Held: 10-06-2026"])
def test_a_date_is_not_taken_for_an_unread_tally(line):
    votes = "| Member | Vote |\n|---|---|\n| Ann | approve |\n| Bob | approve |"
    front = "---\nprotocol: board\ndate: 2026-05-02\n---"
    write({"m.md": f"{front}\n# Ship\n\nMembers: Ann, Bob\n\n{votes}\n\nDecision: approved\n\n{line}\n"})
    (log,) = read("m.md")
    assert [each for each in log if each.get("type") == "unread"] == []
