"""Host logs as they are found: in a new layout, in several files, and damaged."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support import broken, cli, json_lines, only_run, verdicts, write
from support.hosts import (
    OTHER_WORK,
    PAPERS,
    Call,
    claude,
    council,
    counsel,
    decide,
    old_codex,
    opencode_2,
    opencode_database,
    user,
    wrote,
)

import accord_archive

DRIFTED = {"legal_rerun": {"answer": "L1"}}
FIRST, SECOND = "0199aaaa-0000-7000-8000-000000000001", "0199aaaa-0000-7000-8000-000000000002"


def in_opencode_2(steps, how="", path="opencode.db"):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        opencode_2(steps, database, how)
    return path


@pytest.mark.parametrize("how", ["", "background"])
@pytest.mark.parametrize("steps", [council(), council(**DRIFTED), counsel(), decide(), decide(winner="sqs")])
def test_opencode_2_gives_the_verdicts_of_another_host(steps, how):
    run = only_run(in_opencode_2([*OTHER_WORK, *steps], how))
    assert verdicts(run) == verdicts(only_run(write(claude(steps), "logs")))


def test_a_peek_is_seen_in_opencode_2():
    peek = Call("shell", {"command": "cat /w/counsel/search/review-*.md"}, PAPERS["review-openai-r1.md"])
    assert broken(only_run(in_opencode_2(counsel(peek)))) == {"counsel/blind-seats"}


@pytest.mark.parametrize("first", [[], [Call("skill", {"id": "decide"})]])
def test_a_reply_that_a_script_did_not_pass_on_is_neither_missing_nor_proven(first):
    steps = decide()
    steps.insert(4, ("assistant", "I would go with Postgres."))
    run = only_run(in_opencode_2([*first, *steps], "terse"))
    assert (broken(run), run["claimed"]) == (set(), "decided")
    assert {verdicts(run)[f"decide/{rule}"] for rule in ("evaluator-answered", "faithful-report")} == {
        "unproven"
    }


def test_an_upgraded_database_gives_old_and_new_runs_once_each():
    with opencode_database(council(), Path("data/opencode.db")) as database:
        opencode_2(decide(), database, session="ses_new")
        assert sorted(run["protocol"] for run in accord_archive.check("data")["runs"]) == [
            "council",
            "decide",
        ]


def test_sessions_in_an_unknown_layout_are_an_error():
    with closing(sqlite3.connect(in_opencode_2(decide()), isolation_level=None)) as database:
        database.executescript(
            "create table session_v3 (id, parent_id); insert into session_v3 values (1, null)"
        )
    output = cli("check", "opencode.db", status=2).output
    assert "cannot read the layout of the 1 session in session_v3" in output
    assert "1 run checked" in output


def test_two_runs_whose_first_calls_have_one_id_stay_two():
    ((name, text),) = claude(decide()).items()
    for old, new in {"Postgres": "MySQL", "2026-": "2027-", "would work": "do", "the queue": "jobs"}.items():
        text = text.replace(old, new)
    files = {f"other-{name}": text, **claude(decide())}
    assert len({run["id"] for run in accord_archive.check(write(files, "logs"))["runs"]}) == 2


@pytest.mark.parametrize(
    ("before", "is_torn"),
    [("", False), ('{"type":"user","uuid":"x","message":{"con', True), ("\0" * 64, True)],
)
def test_a_breach_is_found_in_a_record_that_does_not_begin_its_line(before, is_torn):
    ((name, text),) = claude(decide(winner="sqs")).items()
    *earlier, last = text.splitlines()
    run = only_run(write({name: "\n".join(earlier) + "\n" * is_torn + before + last}, "logs"))
    assert broken(run) == {"decide/faithful-report", *["log/complete"] * is_torn}


@pytest.mark.parametrize("zeros", [1, 2, 3, 4, 64])
def test_a_breach_is_found_in_a_log_that_starts_with_zero_bytes(zeros):
    ((name, text),) = claude(decide(winner="sqs")).items()
    assert "decide/faithful-report" in broken(only_run(write({name: "\0" * zeros + text}, "logs")))


def continued_thread():
    """The last two records of the first file were taken back, and the thread goes on a day later."""
    (text,) = old_codex(decide()).values()
    records = [json.loads(line) | {"ordinal": number} for number, line in enumerate(text.splitlines())]
    records[0]["payload"] = {"id": FIRST}
    (other,) = old_codex([user("Taken back.")]).values()
    undone = json.loads(other.splitlines()[1]) | {"ordinal": 7}
    base = {"id": FIRST, "history_base": {"thread_id": FIRST, "end_ordinal_exclusive": 7}}
    return {
        f"sessions/2026/09/21/rollout-2026-09-21T10-00-00-{FIRST}.jsonl": json_lines([*records[:7], undone]),
        f"sessions/2026/09/22/rollout-2026-09-22T10-00-00-{FIRST}_{SECOND}.jsonl": json_lines(
            [records[0] | {"payload": base}, *records[7:]]
        ),
    }


@pytest.mark.parametrize("given", [0, 1, None])
def test_a_thread_in_two_files_is_one_run_from_either(given):
    write(files := continued_thread())
    path = "sessions" if given is None else [*files][given]
    assert verdicts(only_run(path)) == verdicts(only_run(write(old_codex(decide()), "whole")))
    assert "Taken back" not in json.dumps(accord_archive.read(path))


@pytest.mark.parametrize(
    ("which", "words"),
    [
        ("legal", "Think as our general counsel would."),
        ("Round 2: legal", "Note: be brief."),
        ("Round 2", "Do not repeat yourself."),
    ],
)
def test_a_word_in_a_prompt_does_not_change_what_a_task_is(which, words):
    steps = council()
    for step in (
        each for each in steps if isinstance(each, Call) and which in each.arguments.get("description", "")
    ):
        step.arguments["prompt"] += f" {words}"
    assert verdicts(only_run(write(claude(steps), "logs"))) == verdicts(
        only_run(write(claude(council()), "plain"))
    )


def test_an_edit_may_replace_every_place():
    steps = council()
    page = next(
        s.arguments
        for s in steps
        if isinstance(s, Call) and "resolutions" in s.arguments.get("file_path", "")
    )
    page["content"] = page["content"].replace("L2", "L9")
    edit = {"file_path": page["file_path"], "old_string": "L9", "new_string": "L2", "replace_all": True}
    run = only_run(write(claude([*steps, Call("edit", edit)]), "logs"))
    assert verdicts(run) == verdicts(only_run(write(claude(council()), "plain")))


def test_seats_that_were_started_by_one_command_are_not_said_to_have_given_nothing():
    steps = [user("Hold a counsel.")]
    for number in (1, 2):
        proposal = f"/w/counsel/search/proposal-v{number}.md"
        both = f'codex exec "Review {proposal}" & claude -p "Review {proposal}"'
        steps += [wrote(proposal, PAPERS[Path(proposal).name]), Call("bash", {"command": both})]
        reports = (f"review-{seat}-r{number}.md" for seat in ("openai", "anthropic"))
        steps += [wrote(f"/w/counsel/search/{name}", PAPERS[name]) for name in reports]
    assert broken(only_run(write(claude([*steps, counsel()[-1]]), "logs"))) == set()


@pytest.mark.parametrize("line", range(1, 8))
def test_what_a_torn_line_took_with_it_is_held_against_nobody(line):
    ((name, text),) = claude([Call("skill", {"skill": "decide"}), *decide()[1:]]).items()
    lines = text.splitlines()
    lines[line + 1] = lines[line + 1][:40]
    run = only_run(write({name: "\n".join(lines)}, "logs"))
    assert {rule for rule, verdict in verdicts(run).items() if verdict == "violated"} <= {"log/complete"}


def test_a_conversation_that_began_in_another_session_is_read_without_accusing():
    steps = decide()
    assert (
        "violated" not in verdicts(only_run(write(claude([steps[1], steps[4], steps[5]]), "logs"))).values()
    )


def test_a_damaged_row_within_a_run_is_said():
    with closing(sqlite3.connect(in_opencode_2(council()), isolation_level=None)) as database:
        database.execute(
            "update session_message set data = substr(data, 1, 50) where data like '%Round 2: legal%'"
        )
    assert "log/complete" in broken(only_run("opencode.db"))
