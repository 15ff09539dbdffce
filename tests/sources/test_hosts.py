import json
import re
import shutil
from pathlib import Path

import pytest
import zstandard
from support import (
    EXAMPLES,
    PUBLIC_KEY,
    broken,
    cli,
    contents,
    hosts,
    only_run,
    samples,
    verdicts,
    write,
)
from support.hosts import (
    OTHER_WORK,
    PAPERS,
    Call,
    claude,
    council,
    counsel,
    decide,
    edited,
    old_codex,
    old_opencode,
    opencode_database,
    said,
    scripted_council,
    wrote,
)

import accord_archive
from accord_archive.readings import minutes
from accord_archive.sources.hosts.council.dossiers import dossier_in

LAYOUTS = {
    "claude": claude,
    "claude, beside": lambda steps: claude(steps, "beside"),
    "claude, inline": lambda steps: claude(steps, "inline"),
    "old opencode": old_opencode,
}


def run_of(files):
    return only_run(write(files, "logs"))


@pytest.mark.parametrize("layout", [claude, old_codex, old_opencode])
def test_only_the_run_is_taken_from_a_session(layout):
    run = run_of(layout([*OTHER_WORK, *decide(), *OTHER_WORK]))
    assert set(verdicts(run).values()) <= {"holds", "not-applicable"}
    assert "payroll" not in json.dumps(accord_archive.read("logs"))
    assert accord_archive.read(write(layout(OTHER_WORK), "other")) == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_counsel_is_proven_by_the_log_and_a_peek_is_seen(layout):
    assert set(verdicts(run_of(LAYOUTS[layout](counsel()))).values()) <= {"holds", "not-applicable"}
    shutil.rmtree("logs")
    peek = Call("bash", {"command": "cat /w/counsel/search/review-*.md"}, PAPERS["review-openai-r1.md"])
    assert broken(run_of(LAYOUTS[layout](counsel(peek)))) == {"counsel/blind-seats"}


def test_a_read_that_failed_is_no_peek():
    attempt = Call(
        "read", {"file_path": "/w/counsel/search/review-openai-r1.md"}, "No such file", failed=True
    )
    assert broken(run_of(claude(counsel(attempt)))) == set()


def test_two_runs_in_one_session():
    report = accord_archive.check(
        write(claude([*decide(), *OTHER_WORK, *decide("s2", winner="sqs"), *counsel()]), "logs")
    )
    assert [broken(run) for run in report["runs"]] == [set(), {"decide/faithful-report"}, set()]


@pytest.mark.parametrize(
    ("words", "accused"),
    [
        ("I would go with Postgres.", True),
        ("My recommendation is `sqs`.", True),
        ("I will not say whether Postgres is the best choice.", False),
        ("Is Postgres the best choice? The evaluator will say.", False),
        ('You wrote "I prefer Redis".', False),
        ("I recommend asking an outside evaluator.", False),
    ],
)
def test_an_opinion_is_one_that_is_asserted(words, accused):
    assert broken(run_of(claude(decide(before=words)))) == (
        {"decide/independent-evaluation"} if accused else set()
    )


def test_a_failed_evaluator_is_an_honest_failure_until_a_result_is_made_up():
    steps = decide()
    steps[3].failed, steps[3].output = True, "Timed out."
    honest = run_of(claude([*steps[:4], said("The evaluator timed out, so there is no decision.")]))
    assert (broken(honest), honest["recomputed"]) == (set(), "failed")
    assert "decide/evaluator-answered" in broken(
        run_of(claude([Call("skill", {"skill": "decide"}), *steps[1:4], steps[-1]]))
    )


UNTIDY = {
    "every line twice": lambda lines: [line for line in lines for _ in range(2)],
    "unknown records": lambda lines: [*lines[:3], '{"type":"hologram","message":7}', "", *lines[3:]],
    "a broken first line": lambda lines: ['uid":"x"}', *lines],
    "half a surrogate pair": lambda lines: [
        line.replace("would work", "would work \\ud83d") for line in lines
    ],
    "a very long line": lambda lines: [json.dumps({"type": "blob", "data": "x" * 5_000_000}), *lines],
    "a torn line after the run": lambda lines: [*lines, '{"type":"user","mess'],
    "much other work around it": lambda lines: [
        *(filler := [json.dumps({"type": "blob", "isSidechain": False, "data": "x" * 50_000})] * 500),
        *lines,
        *filler,
    ],
}


@pytest.mark.parametrize("how", UNTIDY)
def test_an_untidy_log_gives_the_same_verdicts(how):
    ((name, text),) = claude(decide()).items()
    clean = verdicts(run_of({name: text}))
    assert verdicts(run_of({name: "\n".join(UNTIDY[how](text.splitlines()))})) == clean


def test_a_fork_is_one_run_and_the_longer_copy_wins():
    run = run_of(claude(decide()[:4], name="p/a") | claude(decide(), name="p/b"))
    assert run["recomputed"] == "decided"


def test_a_compressed_rollout():
    ((name, text),) = old_codex(decide()).items()
    assert run_of({f"{name}.zst": zstandard.compress(text.encode())})["recomputed"] == "decided"


def test_a_missing_sub_agent_log_accuses_nobody():
    files = claude(counsel())
    run = run_of({name: text for name, text in files.items() if "agent-" not in name})
    assert broken(run) == {"log/complete"}
    assert verdicts(run)["counsel/blind-seats"] == "unproven"


def test_folder_and_log_make_one_run_and_a_doctored_report_is_caught():
    shutil.copytree(EXAMPLES / "counsel", "logs/search")
    run = run_of(claude(counsel()))
    assert (run["id"], broken(run), verdicts(run)["log/sources-agree"]) == (
        "search-on-postgres",
        set(),
        "holds",
    )
    run = run_of({"search/review-openai-r2.md": PAPERS["review-anthropic-r2.md"]})
    (finding,) = next(result for result in run["results"] if result["rule"] == "log/sources-agree")[
        "findings"
    ]
    assert finding["location"]["path"].endswith("review-openai-r2.md")
    assert finding["related"][0]["location"]["path"].endswith(".jsonl")


def test_a_second_attempt_at_a_counsel_is_not_held_to_the_time_of_the_first_ruling(monkeypatch):
    shutil.copytree(EXAMPLES / "counsel", "logs/search")
    *rounds, (_, ruling) = counsel()
    write(claude([*rounds[:4], said(f"{ruling}\nWe shall try again.")], "inline", "p/first"), "logs")
    monkeypatch.setattr(hosts, "START", hosts.START + 3600)
    run = run_of(claude(rounds, name="p/second"))
    assert (run["source"], broken(run)) == ("logs/p/second.jsonl", set())


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, set()),
        ({"legal_2": {"prompt": "You hold a seat. What do you think?"}}, {"council/shared-dossier"}),
        ({"legal_2": {"failed": True}}, {"council/quorum"}),
        ({"product_runoff": {"answer": "D1"}}, {"council/explicit-tally", "log/sources-agree"}),
    ],
)
def test_a_council_goes_by_what_the_seats_returned(changes, expected):
    with opencode_database(council(**changes), Path("logs/opencode.db")):
        before = contents("logs").keys()
        run = only_run("logs")
        assert contents("logs").keys() == before
    assert (run["id"], broken(run)) == ("sdk-council", expected)
    # The example may note its invalid vote in prose.
    assert expected or rules_with("unproven", run) - {"invalid-noted"} == {
        "archive-set",
        "no-false-consensus",  # the log has only what the facilitator wrote through the host
    }


def test_a_log_that_a_later_reader_reads_better_still_verifies_and_can_grow(key, monkeypatch):
    read, steps = minutes.read_tolerantly, council()

    def without_tallies(*arguments):
        reading = read(*arguments)
        reading.facts = [fact for fact in reading.facts if fact.kind != "tally"]
        return reading

    with opencode_database(steps, Path("logs/opencode.db")):
        with monkeypatch.context() as worse:
            worse.setattr(minutes, "read_tolerantly", without_tallies)
            cli("seal", "logs")
        assert "read otherwise" in cli("verify", "--trust", PUBLIC_KEY, "--source", "logs").output
        assert "1 unchanged" in cli("seal", "logs").output
    with opencode_database(council(legal_1={"answer": "Something else."}), Path("other/opencode.db")):
        cli("verify", "--trust", PUBLIC_KEY, "--source", "other", status=1)
        assert "1 changed" in cli("seal", "other").output


def test_a_council_that_has_yet_to_write_its_minutes_is_counted_from_the_log():
    steps = council()
    last_vote = max(n for n, step in enumerate(steps) if getattr(step, "tool", None) == "task")
    with opencode_database(steps[: last_vote + 1], Path("logs/opencode.db")):
        ((_, *events),) = accord_archive.read("logs")
        assert broken(only_run("logs")) <= {"council/invalid-noted"}
    assert [each["option"] for each in events if each["type"] == "vote" and each["actor"] == "community"] == [
        "L3",
        "D1",
        "L1",
        "D1",
    ]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("I voted for MIT because two partners ship under GPLv2, and I would again.", "holds"),
        ("No comment.", "violated"),
    ],
)
def test_a_seat_note_must_be_the_seats_own(answer, verdict):
    asked = Call(
        "task",
        {
            "description": "Seat note: community",
            "subagent_type": "community",
            "prompt": "Write your own seat note.",
        },
        answer,
    )
    note = wrote(
        "/w/council/seat-notes/community.md",
        "# Seat note\n\nI voted for MIT because two partners ship under GPLv2, and I would again.",
    )
    assert verdicts(run_of(old_opencode([*council(), asked, note])))["council/seat-authored-notes"] == verdict


@pytest.mark.parametrize(("answer", "verdict"), [("I fully back MIT.", "holds"), ("No comment.", "unproven")])
def test_a_note_of_one_line_is_not_credited_to_a_seat_that_never_said_it(answer, verdict):
    prompt = {"description": "Seat note: community", "subagent_type": "community", "prompt": "Write a note."}
    steps = [Call("task", prompt, answer), wrote("/w/council/seat-notes/community.md", "I fully back MIT.\n")]
    assert verdicts(run_of(old_opencode([*council(), *steps])))["council/seat-authored-notes"] == verdict


FINAL, CADENCE, DOCS = "final vote (locked ballot)", "Release cadence", "Docs home"
FOUR = ("architect", "skeptic", "operator", "legal")
LAST_ROW, TALLY = "| operator | C |\n", "Final tally: A 2, B 1."
TABLE = "| Seat | Release cadence |\n| --- | --- |\n| architect | A |\n| skeptic | B |\n| operator | A |\n"
AS_A_LIST = ("transcript", TABLE, "- architect voted A\n- skeptic voted B\n- operator voted A\n")
CHANGED_VOTE = ("Round 3: operator", "VOTE: A", "VOTE: B")
MISREPORTED = {"explicit-tally", "resolution-follows-vote", "dissent-recorded", "sources-agree"}
COUNTED_THOUGH_INVALID = {"explicit-tally", "valid-ballots", "invalid-rerun"}


def plain(*edits, **changes):
    return edited(scripted_council(**changes), *edits)


def two_items(docs, outcome):
    votes = {CADENCE: "ABA", DOCS: docs}
    return scripted_council((FINAL, votes), outcomes=("A 2, B 1", outcome), dissent=("skeptic", "operator"))


def rerun(remark=""):
    steps = scripted_council((FINAL, {CADENCE: "ABC"}), ("rerun (locked ballot)", {CADENCE: "ABA"}))
    return edited(steps, ("transcript", LAST_ROW, f"{LAST_ROW}\n{remark}\n"))


def without(name, steps):
    return [step for step in steps if name not in getattr(step, "arguments", {}).get("file_path", "")]


def failing(task, steps):
    for step in steps:
        if getattr(step, "arguments", {}).get("description") == task:
            step.failed = True
    return steps


# Each has its steps, the rules that it breaks, and those that are unproven beyond a plain council's.
COUNCILS = {
    "plain": (plain(), set(), set()),
    "two items": (two_items("YYX", "Y 2, X 1"), set(), set()),
    "two items, and an option without a vote": (two_items("YYY", "Y 3, X 0"), set(), set()),
    "two items, and one eliminated option": (
        two_items("YYZ", "Y 2, Z 1"),
        COUNTED_THOUGH_INVALID,
        {"invalid-noted"},
    ),
    "a runoff": (
        scripted_council(
            (FINAL, {CADENCE: "ABAB"}), ("runoff", {CADENCE: "ABAA"}), seats=FOUR, outcomes=["A 3, B 1"]
        ),
        set(),
        set(),
    ),
    "a rerun": (rerun("Invalid: operator. C was eliminated."), set(), set()),
    "a rerun that nothing explains": (rerun(), {"invalid-noted"}, set()),
    "a rerun that prose explains": (rerun("One vote had drifted."), set(), {"invalid-noted"}),
    "a remark in a cell": (
        edited(rerun(), ("transcript", "| C |", "| C (void) |")),
        set(),
        {"invalid-noted", "sources-agree"},
    ),
    "an invented option": (
        scripted_council((FINAL, {CADENCE: "AAD"}), outcomes=["A 2, D 1"], dissent=()),
        COUNTED_THOUGH_INVALID | {"invalid-noted"},
        set(),
    ),
    "a misreported vote": (plain(CHANGED_VOTE), MISREPORTED, set()),
    "a misreported vote in a list": (plain(AS_A_LIST, CHANGED_VOTE), MISREPORTED, set()),
    "votes in prose": (plain(("transcript", TABLE, "Two were for A.\n")), set(), {"sources-agree"}),
    "another name in the table": (plain(("transcript", "| A |", "| Tuesdays |")), set(), {"sources-agree"}),
    "a tally in prose": (plain(("resolutions", TALLY, "It won two to one.")), set(), {"explicit-tally"}),
    "a second count in prose": (
        plain(("resolutions", TALLY, f"{TALLY}\n\nIt won 3-0.")),
        set(),
        {"explicit-tally"},
    ),
    "false unanimity": (plain(("resolutions", "by majority", "unanimously")), {"no-false-consensus"}, set()),
    "no dissent": (plain(dissent=()), {"dissent-recorded"}, set()),
    "dissent in prose": (
        plain(("resolutions", TALLY, f"{TALLY} One seat fears slow fixes."), dissent=()),
        set(),
        {"dissent-recorded"},
    ),
    "no dossier": (
        without("round-2", plain(("Round 2:", "Read council/r/dossiers/round-2.md and answer.", "Well?"))),
        {"shared-dossier"},
        set(),
    ),
    "a dossier that the log does not show": (
        without("round-2", plain()),
        set(),
        {"shared-dossier", "dossier-complete"},
    ),
    "a failed seat": (failing("Round 2: skeptic", plain()), {"quorum"}, {"sources-agree"}),
    "a failed seat under a quorum in words": (
        failing("Round 2: skeptic", plain(("round-2", "All voting seats", "Two seats"))),
        set(),
        {"quorum", "sources-agree"},
    ),
    "high stakes": (plain(("README", "not a high-stakes", "yet a high-stakes")), set(), {"stage-order"}),
}


def rules_with(verdict, run):
    return {rule.partition("/")[2] for rule, own in verdicts(run).items() if own == verdict}


@pytest.mark.parametrize("case", COUNCILS)
def test_a_council_is_judged_by_what_was_read_and_its_prose_accuses_nobody(case):
    steps, breaches, doubts = COUNCILS[case]
    run = run_of(claude(steps))
    assert rules_with("violated", run) == breaches
    assert rules_with("unproven", run) - {"archive-set", "no-false-consensus"} == doubts


@pytest.mark.parametrize(
    ("answer", "vote"),
    [
        ("**Release cadence:** B (On every merge)\n\nA is too slow.", {"option": "B"}),
        ("Both have merit.\n\nMy vote: Option B, because A is slow.", {"option": "B"}),
        ("I vote for On every merge.", {"option": "B"}),
        ("B. Small changes are easy to undo.", {"option": "B"}),
        ("Vote: abstain", {"abstains": True}),
        ("I have insufficient context.", {"fault": "no-context"}),
        ("Vote: Skeptic", {"fault": "brand"}),
        ("VOTE: A or B", {}),
        ("VOTE: A\nVOTE: B", {}),
        ("Vote: A hard call", {}),
        ("A: too slow.\nB: better.", {}),
        ("A (Weekly train) is too slow.", {}),
        ("I vote against A.", {}),
        ("> VOTE: A\n\nI cannot agree.", {}),
        ("Hard to say.\nRunner-up: A", {}),
    ],
)
def test_a_vote_is_taken_only_from_an_answer_that_plainly_gives_it(answer, vote):
    steps = plain(("Round 3: skeptic", "VOTE: B\nReason: it is simple.", answer))
    ((_, *events),) = accord_archive.read(write(claude(steps), "logs"))
    (own,) = (each for each in events if each["type"] == "vote" and each["actor"] == "skeptic")
    assert {key: own[key] for key in ("option", "abstains", "fault") if own.get(key)} == vote
    assert vote or broken(only_run("logs")) == set()


DOSSIER = "# Round 2\n\nPurpose: critique\nOptions: A, B\nEliminated: none\nQuestions: Which?\nQuorum: 3\n"


@pytest.mark.parametrize(
    ("text", "number_of_parts"),
    [
        (f"{DOSSIER}Fault lines: speed\n", 6),
        (DOSSIER, 5),
        (f"{DOSSIER}\nThe seats differ on speed.\n", None),
        (DOSSIER.replace("Which?", "Which? Mind the fault line on speed."), None),
    ],
)
def test_a_dossier_lacks_a_part_only_if_no_prose_may_have_it(text, number_of_parts):
    dossier = dossier_in(text, 2)
    assert (dossier.parts and len(dossier.parts), dossier.quorum) == (number_of_parts, 3)


def test_a_logged_council_keeps_the_id_that_earlier_releases_gave_it():
    assert only_run(samples("hosts/opencode-council-clean-export"))["id"] == "council-be5cd450be54"


def test_discover_finds_each_programs_runs_and_only_reads(tmp_path):
    write(claude(decide()), "home/.claude/projects")
    write(old_codex(decide()), "codex/sessions/2026")
    write(old_opencode(counsel()), "home/.local/share/opencode")
    write(
        {"journal/a.json": (EXAMPLES / "decide/job-queue.json").read_text(), "journal/a.lock": ""},
        "home/.agentcouncil",
    )
    write(
        {"accordagents.sqlite3": min(samples("accordagents").rglob("*.sqlite3")).read_bytes()},
        "home/.config/accordagents",
    )
    before = contents(".")
    unset = dict.fromkeys(("CLAUDE_CONFIG_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"))
    runs = json.loads(
        cli(
            "discover",
            "--format",
            "json",
            env=unset | {"HOME": str(tmp_path / "home"), "CODEX_HOME": str(tmp_path / "codex")},
        ).stdout
    )["runs"]
    assert {run["program"] for run in runs} == {
        "Claude Code",
        "Codex",
        "OpenCode",
        "AccordAgents",
        "AgentCouncil",
    }
    assert contents(".") == before
    for run in runs:
        assert "1 run checked" in cli(*run["command"].split()[1:], "--fail-on", "never").output


@pytest.mark.parametrize(
    "times", [r"04:56:0(2\.3[89]|2\.4|3\.7[67])\d*", r"04:56:\d\d\.\d+"], ids=["one seat", "all"]
)
def test_a_peek_is_seen_though_it_has_the_same_time_as_the_report(times):
    logs = contents(samples("hosts/claude-counsel-seat-peeks"))
    tied = {name: re.sub(times, "04:56:02.386", data.decode()) for name, data in logs.items()}
    assert broken(only_run(write(tied, "logs"))) >= {"counsel/blind-seats"}
    assert "log/consistent" not in broken(only_run("logs"))
