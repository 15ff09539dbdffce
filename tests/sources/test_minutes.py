"""The grammar of declared minutes: what each line states, and the errors that name a line."""

from pathlib import Path

import pytest
from support import broken, cli, only_run, verdicts, write

import accord_archive

TABLE = """| Member | Vote | Reason |
|---|---|---|
| Architect | approve | |
| Security | block | The token is written to the log. |
| Operations | approve | |
"""
DECISION = "Decision: approved. We ship on Tuesday."
MINUTES = f"""---
protocol: board
charter: {{pass: majority}}
---
# Ship release 4.2

Members: Architect, Security, Operations

{TABLE}
Tally: approve 2, block 1

{DECISION}
"""


def minutes(*edits):
    text = MINUTES
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return write({"minutes.md": text}) / "minutes.md"


def events(path, kind):
    return [each for each in accord_archive.read(path)[0][1:] if each["type"] == kind]


def test_sound_minutes_are_confirmed_and_each_vote_points_at_its_row():
    run = only_run(minutes())
    assert (run["status"], run["recomputed"], run["questions"]) == ("confirmed", "approved", [])
    assert [(e["actor"], e["option"], e["source"]["line"]) for e in events("minutes.md", "vote")] == [
        ("architect", "approve", 11),
        ("security", "block", 12),
        ("operations", "approve", 13),
    ]


@pytest.mark.parametrize(
    "edit",
    [
        ("Tally:", "**Tally:**"),
        ("| Architect | approve | |", "\x1b[32m| Architect | approve | |\x1b[0m"),
        ("Decision: approved", "✅ **DECISION**: Approved"),
        ("| Architect | approve", "| [[Architect]] | ✅ _Approve_"),
        ("| Security |", "| [Security](https://example.org/team) |"),
        ("Members: Architect, Security, Operations", "## Members\n\n- Architect\n- Security\n- Operations"),
        (TABLE, "## Votes\n\n- Architect: approve\n- Security: block. It leaks.\n- Operations: approve\n"),
        ("approve 2, block 1", "2 approve, 1 block"),
        ("approve 2, block 1", "2-1"),
        (DECISION, "## Decision\n\nApproved. We ship on Tuesday."),
        (DECISION, f"{DECISION}\n\nSecurity says that it was not unanimous, and that 3-0 would be a lie."),
        (
            DECISION,
            f"{DECISION}\n\n```\nTally: approve 3\n```\n\n> Decision: rejected.\n\n<!-- Tally: 9-0 -->",
        ),
    ],
    ids=lambda edit: edit[1][-24:],
)
def test_decoration_and_prose_change_nothing(edit):
    assert verdicts(only_run(minutes(edit))) == verdicts(only_run(minutes()))


@pytest.mark.parametrize(
    ("edit", "rule"),
    [
        (("approve 2, block 1", "approve 3"), "board/tally"),
        (("approved.", "approved unanimously."), "board/no-false-consensus"),
        (("majority", "unanimous"), "board/threshold"),
        (("Operations\n", "Operations, Legal\nQuorum: 4\n"), "board/quorum"),
        (("The token is written to the log.", ""), "board/dissent-recorded"),
    ],
)
def test_a_breach_is_found_by_its_rule(edit, rule):
    assert rule in broken(only_run(minutes(edit)))


@pytest.mark.parametrize(
    ("edit", "line", "said"),
    [
        (("| Operations | approve", "| Operations | sure, why not"), 13, "approve"),
        (("approve 2, block 1", "most were for it"), 15, "Tally: "),
        (("approved.", "we go ahead."), 17, "a decision starts with"),
        ((DECISION, "We ship on Tuesday."), 9, "Decision: pending"),
        (("| Member | Vote |", "| Member | Feeling |"), 9, "`Member` and `Vote`"),
        (("Operations\n", "Operations\nQuorum: most\n"), 8, "Quorum: 4"),
        ((DECISION, f"Operations: block\n\n{DECISION}"), 17, "this looks like a vote"),
        ((DECISION, f"{DECISION}\n\n## The party\n\n{TABLE}\n{DECISION}"), 21, "follow a decision"),
        ((DECISION, f"{DECISION}\n\nDecision: rejected."), 19, "differs from the decision"),
    ],
)
def test_a_line_that_does_not_parse_is_an_error_that_shows_the_right_form(edit, line, said):
    errors = cli("check", minutes(edit), status=2).stderr.splitlines()
    assert any(f"minutes.md:{line}: " in error and said in error for error in errors), errors


@pytest.mark.parametrize(
    ("decision", "status"), [("pending", "open"), ("rejected", "breach"), ("approved", "confirmed")]
)
def test_the_decision_gives_the_status(decision, status):
    assert only_run(minutes(("approved.", f"{decision}.")))["status"] == status


def test_a_later_round_decides_and_a_vote_is_on_its_version():
    again = "## Version 2\n\nWithout the token.\n\n| Member | Vote | Version |\n|---|---|---|\n"
    again += "| Architect | approve | 1 |\n| Security | approve | 2 |\n| Operations | approve | 2 |\n\n"
    path = minutes((DECISION, again + DECISION), ("Members:", "## Version 1\n\nMembers:"), ("majority", "3"))
    assert [each["version"] for each in events(path, "vote")] == [1, 1, 1, 1, 2, 2]
    assert broken(only_run(path)) == {"board/current-version", "board/threshold"}


def answers(path):
    return cli("check", path).stdout


def test_a_motion_that_changes_needs_a_new_ballot():
    first, second = ("Members:", "Motion: Pay 100.\n\nMembers:"), "Motion: Pay 300.\n\n"
    path = minutes(first, (DECISION, second + DECISION))
    assert (
        "minutes.md:19: this changes the motion below its last votes" in cli("check", path, status=2).stderr
    )
    path = minutes(first, (DECISION, f"{second}{TABLE}\n{DECISION}"))
    assert [each["motion"] for each in events(path, "item")] == ["Pay 100.", "Pay 300."]
    assert ("Pay 300." in answers(path), "Pay 100." in answers(path)) == (True, False)
    assert only_run(minutes(first, (DECISION, f"Motion: **pay 100**\n\n{DECISION}")))["status"] == "confirmed"


def test_a_motion_cannot_replace_a_versions_wording():
    path = minutes((TABLE, f"## Version 1\n\nPay 100.\n\nMotion: Pay 300.\n\n{TABLE}"))
    assert "put a new one under `## Version 2`" in cli("check", path, status=2).stderr


@pytest.mark.parametrize(
    ("wording", "below"),
    [
        ("Ban deploys.\n\n### Exceptions\n\n- Hotfixes", ""),
        ("Sign at:\n\n| Tier | Price |\n|---|---|\n| Pro | 30 |\n\nFor a year.", ""),
        ("> Pay 100.", "### The vote\n\n"),
        ("Pay 100.", "## Discussion\n\nIt was long.\n\n"),
        ("Pay 100.", "### Round 1\n\n- Security: Too low.\n\n"),
    ],
)
def test_a_versions_wording_is_whole_and_no_more(wording, below):
    path = minutes((TABLE, f"## Version 1\n\n{wording}\n\n{below}{TABLE}"))
    assert [each["text"] for each in events(path, "version")] == [wording]


def test_a_card_keeps_a_heading_within_the_wording():
    path = minutes((TABLE, f"## Version 1\n\nBan deploys.\n\n### Exceptions\n\n- Hotfixes\n\n{TABLE}"))
    assert "Ban deploys. Exceptions: Hotfixes" in answers(path)


def test_each_item_shows_its_own_wording():
    first = f"## Item 1\n\n### Version 1\n\nPay 100.\n\n### Version 2\n\nMotion: Pay 200.\n\n{TABLE}"
    second = f"## Item 2\n\nMotion: Close the office.\n\n{TABLE}\n{DECISION}"
    card = answers(minutes((TABLE, first), (DECISION, f"{DECISION}\n\n{second}")))
    assert [card.count(each) for each in ("Pay 100.", "Pay 200.", "Close the office.")] == [0, 1, 1]


@pytest.mark.parametrize(
    "turn",
    ["- Security: I support it.\n\n  But not on a Friday.", "Security: I support it,\nbut not on a Friday."],
)
def test_a_members_turn_is_whole(turn):
    path = minutes((TABLE, f"## Round 1\n\n{turn}\n\nOperations: Fine.\n\n{TABLE}"))
    assert [each["text"][-7:] for each in events(path, "message")] == ["Friday.", "Fine."]


@pytest.mark.parametrize(
    ("rest", "objectors"),
    [
        ("\nReply: No.\n\nArchitect closed the meeting.", ["security"]),
        ("  - Architect: I will mend it.", ["security"]),
        ("- Architect has doubts too.", ["security", "architect"]),
        ("- Architect: I have doubts too.", ["security", "architect"]),
        ("\nSecurity also fears a replay.", ["security", "security"]),
    ],
)
def test_a_supporter_objects_only_in_an_entry_of_their_own(rest, objectors):
    path = minutes(("Tuesday.", f"Tuesday.\n\n## Dissent\n\n- Security: It leaks.\n{rest}"))
    assert [each["actor"] for each in events(path, "dissent")] == objectors
    assert len(events(path, "unread")) == 2 - len(objectors)


def test_each_item_has_its_own_votes_and_decision():
    second = f"## Item 2: Drop Python 3.8\n\n{TABLE.replace('approve', 'block')}\nDecision: rejected."
    run = only_run(minutes((TABLE, f"## Item 1: Ship\n\n{TABLE}"), (DECISION, f"{DECISION}\n\n{second}")))
    assert (run["status"], [item["winner"] for item in run["items"]]) == ("confirmed", ["approve", "block"])


def test_an_absence_a_decider_and_a_reply_are_stated():
    rest = "\nDecided by: chair\n\n## Dissent\n\n- Security: It leaks.\n\nReply: It is revoked on Monday."
    path = minutes(
        ("Operations\n", "Operations, Legal\nAbsent: Legal. Its call failed.\n"), ("Tuesday.", rest)
    )
    assert [(each["actor"], each["failed"]) for each in events(path, "message")] == [("legal", True)]
    assert [each["by"] for each in events(path, "resolution")] == ["facilitator"]
    assert [(e["text"], e["reason"]) for e in events(path, "dissent")] == [
        ("It leaks.", "It is revoked on Monday.")
    ]


def test_a_reply_keeps_what_is_nested_in_it():
    rest = "\n\n## Dissent\n\n- Security: It leaks.\n- Reply: It is revoked.\n\n  Monday is the day."
    (objection,) = events(minutes(("Tuesday.", rest)), "dissent")
    assert (objection["text"], objection["reason"][-18:]) == ("It leaks.", "Monday is the day.")


def test_the_settings_can_declare_a_path():
    path = minutes(("protocol: board\n", ""))
    cli("check", path, status=3)
    write({"accord-archive.toml": '[runs."*.md"]\nprotocol = "board"\n'})
    assert " confirmed\n" in cli("check", path).output


def test_the_template_that_init_writes_is_open_minutes_once_it_is_copied():
    cli("init")
    assert "minutes-template.md" in Path("AGENTS.md").read_text()
    write({"decisions/first.md": Path("minutes-template.md").read_text()})
    (run,) = accord_archive.check(".")["runs"]
    assert (run["status"], broken(run)) == ("open", set())


@pytest.mark.parametrize("heading", ["Round 2", "Rerun"])
def test_a_later_vote_with_only_a_tally_accuses_nobody(heading):
    later = f"## {heading}\n\nWe voted again by show of hands.\n\nTally: approve 3\n\n{DECISION}"
    run = only_run(minutes((TABLE, f"## Round 1\n\n{TABLE}"), (DECISION, later)))
    assert (run["status"], broken(run)) == ("unconfirmed", set())


def test_unanimity_in_prose_over_a_split_vote_is_a_question():
    run = only_run(minutes(("We ship on Tuesday.", "Unanimously.")))
    assert (broken(run), len(run["questions"])) == (set(), 1)


def test_a_reason_that_starts_with_the_vote_is_still_shown():
    path = minutes(("The token is written to the log.", "block until the token is out of the log"))
    assert "block until the token is out of the log" in cli("check", path).stdout
