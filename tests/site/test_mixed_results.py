"""A meeting that adopts one item and not another."""

import html
import json
import re
from pathlib import Path

import pytest
from support import cli, write

pytestmark = pytest.mark.usefixtures("key")

COLOURS = "Options:\n\n- A: red\n- B: blue\n- C: green\n\n"


def votes(*words):
    cast = (f"- {who}: {word}. It suits me." for who, word in zip(("Ann", "Bob", "Cy"), words, strict=True))
    return "Votes:\n\n" + "\n".join(cast) + "\n\n"


ADOPTED = {
    "board": ("Motion: Mend the roof.\n\n", votes("yes", "yes", "yes"), "Decision: approved."),
    "council": (COLOURS, votes("A", "A", "A") + "Tally: A 3\n\n", "Decision: A. Mend the roof."),
}
FAILED = {
    "board": f"Motion: Allow dogs.\n\n{votes('no', 'no', 'no')}Decision: rejected. Allow dogs.",
    "council": f"{COLOURS}{votes('A', 'B', 'C')}Tally: A 1, B 1, C 1\n\nDecision: unresolved.",
}


def minutes(protocol, *items, id="meeting", front=""):
    agenda = (f"## Item {n}: {('Roof', 'Dogs')[n - 1]}\n\n{item}\n" for n, item in enumerate(items, 1))
    opening = f"---\nprotocol: {protocol}\nid: {id}\n{front}\n---\n# Meeting\n\nMembers: Ann, Bob, Cy\n"
    return {f"logs/{id}.md": "\n".join([opening, *agenda])}


def mixed(protocol, **header):
    return minutes(protocol, "".join(ADOPTED[protocol]), FAILED[protocol], **header)


def published(files):
    write(files)
    cli("build", "logs")
    return {
        row["id"]: row for row in json.loads(Path("build/site/data/decisions.json").read_text())["decisions"]
    }


def page():
    markup = Path("build/site/decisions/meeting/index.html").read_text()
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


@pytest.mark.parametrize("protocol", ADOPTED)
def test_the_adopted_item_is_in_force_and_the_other_is_not(protocol):
    row = published(mixed(protocol))["meeting"]
    assert (row["status"], row["result"], row["standing"]) == (
        "confirmed",
        "partly adopted",
        "partly in force",
    )
    assert [item["standing"] for item in row["items"]] == ["in force", "not in force"]
    assert "Mend the roof" in row["answer"]
    assert "Allow dogs" not in row["answer"]
    assert "Confirmed as partly adopted" in page()
    assert "Partly adopted: 1 of 2 items" in page()


@pytest.mark.parametrize("protocol", ADOPTED)
def test_a_failed_item_does_not_confirm_one_that_was_adopted_without_votes(protocol):
    question, _, decision = ADOPTED[protocol]
    row = published(minutes(protocol, question + decision, FAILED[protocol]))["meeting"]
    assert (row["status"], row["standing"]) == ("unconfirmed", "claimed")
    cli("check", "logs", status=3)


def test_a_failed_item_does_not_excuse_missing_signatures():
    write(mixed("board", front="charter: {pass: majority, signed: true}"))
    (run,) = json.loads(cli("check", "logs", "--format", "json", "--fail-on", "never").stdout)["runs"]
    assert run["status"] != "confirmed"


def test_a_meeting_that_rejected_everything_is_rejected():
    row = published(minutes("board", FAILED["board"], FAILED["board"]))["meeting"]
    assert (row["result"], row["standing"]) == ("rejected", "not in force")


def test_it_reverses_nothing_since_the_reversal_may_be_the_item_that_failed():
    earlier = minutes("board", "".join(ADOPTED["board"]), id="earlier")
    assert published(earlier | mixed("board", front="reverses: earlier"))["earlier"]["standing"] == "in force"
    assert "but the decision to do so is only partly in force" in page()


def test_reversing_its_only_adopted_item_reverses_it():
    later = minutes("board", "".join(ADOPTED["board"]), id="later", front="reverses: meeting#1")
    assert published(mixed("board") | later)["meeting"]["standing"] == "reversed"


def test_a_list_of_runs_does_not_call_the_whole_meeting_rejected():
    write(mixed("board") | mixed("council", id="other"))
    assert re.findall(r"an item \w+", cli("check", "logs").stdout) == [
        "an item rejected",
        "an item undecided",
    ]


def test_a_false_tie_is_held_against_its_own_item_alone():
    false_tie = f"{votes('yes', 'yes', 'yes')}Decision: unresolved."
    write(minutes("board", "".join(ADOPTED["board"]), false_tie))
    assert re.findall(r"item \d is called \w+", cli("check", "logs", status=1).stdout) == [
        "item 2 is called unresolved"
    ]


def test_an_item_that_the_chair_put_off_is_no_breach_and_the_error_says_what_to_write():
    shelved = f"{votes('yes', 'yes', 'yes')}Decision: unresolved.\n\nDecided by: chair. There is no money."
    write(minutes("board", "".join(ADOPTED["board"]), shelved))
    assert "write `pending`" in cli("check", "logs", status=2).output


@pytest.mark.parametrize(
    ("protocol", "status", "standing"),
    [("council", "confirmed", "in force"), ("board", "unconfirmed", "claimed")],  # a board needs a ballot
)
def test_an_item_that_was_never_put_to_a_vote_may_be_left_unresolved(protocol, status, standing):
    row = published(minutes(protocol, "Decision: unresolved.", "".join(ADOPTED[protocol])))["meeting"]
    assert (row["status"], [item["standing"] for item in row["items"]]) == (
        status,
        ["not in force", standing],
    )


@pytest.mark.parametrize("protocol", ADOPTED)
def test_a_pending_item_is_shown_beside_the_decided_one(protocol):
    row = published(minutes(protocol, "".join(ADOPTED[protocol]), "Decision: pending."))["meeting"]
    assert (row["status"], [item["title"] for item in row["items"]]) == ("open", ["Roof", "Dogs"])
    assert "2. Dogs No decision is on record." in " ".join(cli("check", "logs").stdout.split())


def test_reversing_a_rejection_settles_nothing_for_those_who_voted_no():
    later = minutes("board", "".join(ADOPTED["board"]), id="later", front="reverses: meeting#2")
    published(mixed("board") | later)
    dissent = json.loads(Path("build/site/data/dissent.json").read_text())["dissent"]
    assert [entry["status"] for entry in dissent] == ["stands"] * 3


def test_a_card_and_a_page_both_say_what_was_rejected():
    published(minutes("board", f"Motion: Allow dogs.\n\n{votes('no', 'no', 'no')}Decision: rejected."))
    card = [line.strip() for line in cli("check", "logs").stdout.splitlines()]
    assert card[1] == "The proposal: Allow dogs."
    assert card[2].startswith("Rejected, with 0 of 3 for it")
    assert "The proposal: Allow dogs." in page()


def test_a_card_does_not_give_a_pending_motion_as_decided():
    write(minutes("board", "".join(ADOPTED["board"]), "Motion: Allow dogs.\n\nDecision: pending."))
    card = " ".join(cli("check", "logs").stdout.split())
    assert "2. Dogs The proposal: Allow dogs. No decision is on record." in card


def test_a_board_is_told_which_unresolved_item_lacks_a_ballot():
    write(minutes("board", "Decision: unresolved.", "".join(ADOPTED["board"])))
    said = cli("check", "logs", status=3).stdout
    assert "cannot show its result: item 1 is called unresolved, and no ballot on it is on record" in said
