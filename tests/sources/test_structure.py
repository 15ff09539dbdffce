"""The built-in reader of councils and boards: layouts, what belongs together, and what is no record."""

import json
from xml.etree import ElementTree

import pytest
from support import EXAMPLES, broken, cli, contents, only_run, verdicts, write

import accord_archive

VOTES = {"Ada": "A", "Bo": "A", "Cy": "B"}
LAYOUTS = {
    "table": "| Seat | Vote |\n|---|---|\n| Ada | A |\n| Bo | A |\n| Cy | B |",
    "table, turned": "| | Ada | Bo | Cy |\n|---|---|---|---|\n| Vote | A | A | B |",
    "ticks": "| Seat | A | B |\n|---|---|---|\n| Ada | ✓ | |\n| Bo | ✓ | |\n| Cy | | ✓ |",
    "by option": "| Option | Seats |\n|---|---|\n| A | Ada, Bo |\n| B | Cy |",
    "list": "- **Ada:** A\n- **Bo:** A\n- **Cy:** B",
    "wiki links": "- [[Ada]] → ==A==\n- [[Bo]] → ==A==\n- [[Cy]] → ==B==",
    "full-width": "- Ada：A\n- Bo：A\n- Cy：B",
    "one line": "Votes: Ada — A; Bo — A; Cy — B.",
    "sentence": "Ada and Bo voted for A, while Cy chose B.",
    "headings": "\n\n".join(f"### {seat}\n\nI have weighed it.\n\nVote: {v}" for seat, v in VOTES.items()),
    "yaml": "```yaml\n" + "".join(f"- seat: {s}\n  vote: {v}\n" for s, v in VOTES.items()) + "```",
}
ADR = """# ADR 7: Use Postgres

## Status

Accepted

## Options

- A: Postgres
- B: MySQL

## Decision

We will use Postgres.
"""
MANUAL = """# The council

Three seats vote on each proposal: Claude, GPT and Gemini. An option is adopted once the quorum has voted.
"""
REQUESTS = "# Requests\n\n| Applicant | Decision |\n|---|---|\n| Acme | Approved |\n| Hooli | Rejected |\n"
TEMPLATE = """# Council template

| Seat | Vote |
|---|---|
| Architect | approve |
| Security | approve |
"""


def council(votes=LAYOUTS["table"], tally="A 2, B 1", adopted="A", title="Logo council", before=""):
    return (
        f"# {title}\n\nSeats: Ada, Bo and Cy.\n\n## Options\n\n- A: Kite\n- B: Whale (`/w/`)\n- C: Heron\n\n"
        f"{before}## Final vote\n\n{votes}\n\nTally: {tally}\n\n## Resolution\n\nAdopted: {adopted}\n\n"
        "## Dissent\n\nCy still prefers the whale.\n"
    )


def board(rows, outcome="Approved", rules=""):
    table = "".join(f"| {member} | {verdict} |\n" for member, verdict in rows.items())
    return (
        f"# Change review\n\n{rules}\n\n| Reviewer | Verdict |\n|---|---|\n{table}\n**Outcome:** {outcome}\n"
    )


def checked(text):
    return only_run(write({"record.md": text}) / "record.md")


def events(text, kind):
    ((_, *found),) = accord_archive.read(write({"record.md": text}) / "record.md")
    return [event for event in found if event["type"] == kind]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_votes_are_read_whichever_way_they_are_laid_out(layout):
    votes = events(council(LAYOUTS[layout]), "vote")
    assert {vote["actor"]: vote["option"] for vote in votes} == {s.lower(): v for s, v in VOTES.items()}
    assert verdicts(checked(council(LAYOUTS[layout])))["council/explicit-tally"] == "holds"
    assert broken(checked(council(LAYOUTS[layout], tally="A 3, B 0"))) == {"council/explicit-tally"}
    assert "council/resolution-follows-vote" in broken(checked(council(LAYOUTS[layout], adopted="B")))


def test_an_options_remark_is_no_option():
    (item,) = events(council(), "item")
    assert {each["id"]: each["label"] for each in item["options"]} == {
        "A": "Kite",
        "B": "Whale",
        "C": "Heron",
    }


def test_an_eliminated_option_cannot_win():
    assert "council/valid-ballots" in broken(checked(council(before="## Critique\n\nEliminated: A\n\n")))


@pytest.mark.parametrize(
    "line", ["Eliminated: none. Question: A or B?", "Ausgeschieden: C. Frage: A oder B?"]
)
def test_a_list_of_eliminated_options_ends_with_its_sentence(line):
    assert broken(checked(council(before=f"## Critique\n\n{line}\n\n"))) == set()


def test_what_seats_leant_to_in_debate_is_no_ballot():
    run = checked(council(before="## Opening positions\n\n- Ada: B\n- Bo: B\n- Cy: B\n\n"))
    assert (broken(run), [item["winner"] for item in run["items"]]) == (set(), ["A"])


def test_the_tally_of_an_item_whose_votes_were_not_read_accuses_no_other():
    text = council(before="## Item 1: Motto\n\nAll hands went up.\n\nApproved unanimously, 3-0.\n\n")
    assert broken(checked(text.replace("## Final vote", "## Item 2: Logo, final vote"))) == set()


def test_a_row_of_verdicts_makes_a_board():
    lawful = checked(board({"Ops": "Approve", "Security": "Approve", "Legal": "Approve"}))
    assert (lawful["protocol"], verdicts(lawful)["board/threshold"]) == ("board", "holds")
    assert "board/threshold" in broken(
        checked(board({"Ops": "Approve", "Security": "Reject", "Legal": "Reject"}))
    )


def test_a_members_verdict_is_not_the_boards_outcome():
    text = board({"Ops": "Approve", "Security": "Reject", "Legal": "Reject"}).partition("**Outcome")[0]
    assert (broken(checked(text)), checked(text)["claimed"]) == (set(), "unknown")


@pytest.mark.parametrize(
    ("verdict", "told"),
    [
        ("Approve", "A rewrite was rejected. The plan is approved."),
        ("Reject", "The panel approved a follow-up instead."),
    ],
)
def test_what_became_of_something_else_is_not_the_boards_outcome(verdict, told):
    text = board(dict.fromkeys(("Ops", "Security", "Legal"), verdict)).partition("**Outcome")[0]
    assert broken(checked(f"{text}## Decision\n\n{told}\n")) == set()


def test_reviews_with_one_title_and_panel_are_two_runs():
    files = {f"{v}.md": board({"Ops": v, "Legal": v}, outcome="-") for v in ("Approve", "Reject")}
    report = accord_archive.check(write(files, "reviews"))
    assert (len({run["id"] for run in report["runs"]}), report["errors"]) == (2, [])


def test_a_vote_that_was_changed_is_not_taken_as_first_given():
    votes = {"Ops": "Approve", "Security": "Reject (later changed to approve)", "Legal": "Approve"}
    run = checked(board(votes, outcome="Approved unanimously, 3-0."))
    assert (broken(run), verdicts(run)["board/tally"]) == (set(), "unproven")


def test_an_empty_cell_is_no_answer_towards_a_quorum():
    rules = "Members: Ops, Security, Legal and Data.\n\nQuorum: 3 members must vote."
    run = checked(board({"Ops": "Approve", "Security": "Approve", "Legal": "—", "Data": "—"}, rules=rules))
    assert verdicts(run)["board/quorum"] in ("violated", "unproven")


@pytest.mark.parametrize(
    ("told", "is_a_breach"),
    [
        ("Although A won the vote, the facilitator chose B.", True),
        ("A won, but the facilitator chose B.", True),
        ("Although B won the early rounds, the council chose A.", False),
    ],
)
def test_what_a_resolution_concedes_is_not_what_it_adopts(told, is_a_breach):
    run = checked(council().replace("Adopted: A", told))
    assert verdicts(run)["council/resolution-follows-vote"] == ("violated" if is_a_breach else "holds")


SPLIT = {"Ops": "Approve", "Security": "Approve", "Legal": "Reject, since it has no licence"}


@pytest.mark.parametrize(
    "outcome",
    [
        "Approved. Unanimity is not required.",
        "Approved. A unanimous vote was not required.",
        "Approved (the earlier decision was unanimous)",
        "Approved, 2-1.\n\n## Afterwards\n\nOnce the licence came, the vote went 3-0.",
    ],
)
def test_what_is_said_of_a_rule_or_of_another_vote_accuses_nobody(outcome):
    assert broken(checked(board(SPLIT, outcome))) == set()


@pytest.mark.parametrize("mark", ["#", "##"])
def test_two_motions_in_one_file_are_two_items(mark):
    first = board(SPLIT, "Approved, 2 approve and 1 reject").replace("# Change review", f"{mark} Adopt gRPC")
    second = board(dict.fromkeys(SPLIT, "Approve"), "Approved, 3 approve and 0 reject")
    run = checked(f"{first}\n{second.replace('# Change review', f'{mark} Drop Python 3.8')}")
    assert (broken(run), len(run["items"])) == (set(), 2)


@pytest.mark.parametrize(
    "roster",
    [
        "**Seats.** Ada, Bo, Cy. All three vote.",
        "Three voting seats (Ada, Bo, Cy) met for an hour.",
        "## Roster\n\nAda (voter) / Bo (voter) / Cy (voter)",
        "## Seats\n\n- **Ada** — voting seat\n- **Bo** — voting seat\n- **Cy** — voting seat",
    ],
)
def test_ways_to_name_the_seats(roster):
    text = council().replace("Seats: Ada, Bo and Cy.", roster)
    assert [each["seats"] for each in events(text, "convening")] == [["ada", "bo", "cy"]]
    assert len(events(text, "ballot")) == 1


def test_a_rerun_follows_its_vote_whatever_their_files_are_called():
    files = {
        name.replace("ballots/1", "ballots/9"): data for name, data in contents(EXAMPLES / "council").items()
    }
    assert files.keys() != contents(EXAMPLES / "council").keys()
    assert verdicts(only_run(write(files, "run"))) == verdicts(only_run(EXAMPLES / "council"))


def test_a_reason_that_follows_an_options_name_is_no_part_of_it():
    votes = "Ada voted for Kite. Bo voted for Kite for its colours. Cy voted for Whale."
    assert verdicts(checked(council(votes)))["council/explicit-tally"] == "holds"


def test_a_link_to_no_known_run_is_a_warning():
    files = {
        "old.md": f"---\nid: logo-1\n---\n{council()}",
        "new.md": f"---\nid: logo-2\namends: logo-1\n---\n{council()}",
    }
    assert "policy/link" not in cli("check", write(files, "decisions")).output
    assert "warning[policy/link]: it amends logo-1, but no run" in cli("check", "decisions/new.md").output


@pytest.mark.parametrize("folder", ["decisions", "resolutions", "notes", "docs/dossiers", "round-2"])
def test_a_folders_name_changes_nothing(folder):
    plain, moved = checked(council()), only_run(write({"record.md": council()}, folder))
    assert (moved["id"], verdicts(moved)) == (plain["id"], verdicts(plain))
    whole = only_run(write(contents(EXAMPLES / "council"), f"other/{folder}"))
    assert verdicts(whole) == verdicts(only_run(EXAMPLES / "council"))


def test_unrelated_records_stay_apart():
    files = {f"{n}.md": council(title=f"Council {n}") for n in range(5)}
    files |= {"review.md": board({"Ops": "Approve", "Legal": "Approve"}), "README.md": MANUAL, "adr.md": ADR}
    report = accord_archive.check(write(files, "decisions"))
    assert [run["protocol"] for run in report["runs"]] == ["council"] * 5 + ["board"]
    assert report["skipped_files"] == ["decisions/README.md", "decisions/adr.md"]


@pytest.mark.parametrize(
    "text", [ADR, MANUAL, TEMPLATE, REQUESTS], ids=["adr", "manual", "template", "requests"]
)
def test_other_documents_are_no_runs(text):
    assert accord_archive.read(write({"page.md": text}, "docs")) == []


def test_a_record_that_cannot_be_read_is_a_run_with_a_hint():
    text = (
        "# Thursday's council\n\nThe council met for an hour. After a long talk most of us voted "
        "for the kite, and it was adopted.\n"
    )
    folder = write({"thursday.md": text}, "decisions")
    assert {v for rule, v in verdicts(only_run(folder)).items() if rule.startswith("council/")} == {
        "unproven"
    }
    assert "accord-archive read decisions/thursday.md" in cli("check", folder).output
    assert [event["text"] for event in events(text, "document")] == [text]


def test_a_file_that_is_named_need_not_say_what_body_met():
    text = "# Thursday\n\nWe talked for an hour. Most of us voted for the kite, and it was adopted.\n"
    folder = write({"thursday.md": text}, "decisions")
    assert accord_archive.read(folder) == []
    assert verdicts(only_run("decisions/thursday.md"))["board/quorum"] == "unproven"


@pytest.mark.parametrize("form", ["text", "json", "markdown", "github", "junit", "sarif"])
def test_every_report_names_the_files_that_were_skipped(form):
    folder = write({"record.md": council(), "adr-7.md": ADR, "logo.png": b"\x89PNG\0"}, "decisions")
    output = cli("check", folder, "--format", form).stdout
    assert "decisions/adr-7.md" in output
    assert "decisions/logo.png" in output
    {"json": json.loads, "sarif": json.loads, "junit": ElementTree.fromstring}.get(form, str)(output)


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: f"```json\n{log}```\n",
        lambda log: f"Saved on Monday\n{log}",
        lambda log: log.partition("\n")[2],
    ],
    ids=["fenced", "after a remark", "without its header"],
)
def test_a_run_log_that_cannot_be_read_fails_the_gate(damage):
    log = (EXAMPLES / "accords" / "log-retention.jsonl").read_text()
    folder = write({"good.jsonl": log, "bad.jsonl": damage(log)}, "decisions")
    assert "decisions/bad.jsonl:1" in cli("check", folder, status=2).output


@pytest.mark.parametrize(
    ("winner", "other", "remark"),
    [
        ("React Context", "Redux", ""),
        ("Offline first", "Redux", ""),
        ("Zustand", "Failover", ""),
        ("A", "C", "Only A and B have been costed so far."),
    ],
)
def test_what_an_option_is_called_makes_no_vote_invalid(winner, other, remark):
    chosen = dict(zip(("Ada", "Bo", "Cy", "Di"), (winner, winner, winner, other), strict=True))
    text = (
        f"# Store council\n\nSeats: Ada, Bo, Cy and Di.\n\n## Options\n\n- {winner}: one\n- B: two\n"
        f"- {other}: three\n\n## Final vote\n\n{remark}\n\n| Seat | Vote |\n|---|---|\n"
        + "".join(f"| {seat} | {option} |\n" for seat, option in chosen.items())
        + f"\nTally: {winner} 3, {other} 1\n\nAdopted: {winner}\n\n## Dissent\n\nDi: it will not scale.\n"
    )
    run = only_run(write({"council.md": text}, "record"))
    assert (broken(run), verdicts(run)["council/explicit-tally"]) == (set(), "holds")
