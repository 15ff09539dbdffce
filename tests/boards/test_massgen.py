"""MassGen's logs, built as its tracker builds them."""

import json
import shutil
from pathlib import Path

import pytest
from support import broken, cli, contents, only_run, samples, verdicts, write

import accord_archive

AGENTS = {"ann": "agent1", "bob": "agent2", "cy": "agent3"}
INVARIANTS = ("board/quorum", "board/blind-first", "board/current-version", "board/threshold")
LOG = "run/coordination_events.json"


def shown(agent, *labels):
    return "context_received", agent, {"available_answer_labels": labels, "answer_count": len(labels)}


def answer(agent, number=1):
    return "new_answer", agent, {"label": f"{AGENTS[agent]}.{number}"}


def vote(agent, author, number=1):
    label = f"{AGENTS[author]}.{number}"
    return "vote_cast", agent, {"voted_for": author, "voted_for_label": label, "reason": "It is simplest."}


def step(kind, agent):
    return kind, agent, {}


START = [shown(agent) for agent in AGENTS]
ANSWERS = [
    *START,
    *map(answer, AGENTS),
    *(shown(each, "agent1.1", "agent2.1", "agent3.1") for each in AGENTS),
]
VOTES = [vote("ann", "bob"), vote("bob", "bob"), vote("cy", "cy")]
REVISED = [*ANSWERS, vote("ann", "bob"), answer("bob", 2)]
ALL_FOR_THE_REVISION = [vote(agent, "bob", 2) for agent in AGENTS]


def log(steps, winner="bob", **about):
    steps = [*steps, step("final_agent_selected", winner)] if winner else steps
    events = [
        {
            "timestamp": 1767268800.5 + n,
            "event_type": kind,
            "agent_id": agent,
            "details": "",
            "context": context,
        }
        for n, (kind, agent, context) in enumerate(steps)
    ]
    about = {"agent_ids": [*AGENTS], "start_time": 1767268800.25, "final_winner": winner} | about
    return {"session_metadata": {"user_prompt": "Which queue?", **about}, "events": events}


def checked(fields, **beside):
    write({LOG: json.dumps(fields, indent=2)})
    write({f"run/{name}.json": json.dumps(each, indent=2) for name, each in beside.items()})
    return only_run("run")


def status(votes, winner="bob", start=1767268800.25):
    return {"meta": {"start_time": start}, "results": {"votes": votes, "winner": winner}}


def notes(run):
    return " ".join(note["message"] for note in run["notes"])


@pytest.mark.parametrize(
    "steps",
    [
        [*ANSWERS, *VOTES],
        [*REVISED, *ALL_FOR_THE_REVISION],
        [*ANSWERS, step("agent_error", "cy"), *VOTES[:2]],
        [*START, step("agent_error", "cy"), answer("ann"), answer("bob"), *VOTES[:2]],
        [*ANSWERS, step("vote_ignored", "ann"), step("not_invented_yet", "ann"), *VOTES],
        [*ANSWERS, *VOTES, step("agent_cancelled", "cy")],
    ],
)
def test_a_lawful_run_proves_all_four_invariants(steps):
    run = checked(log(steps))
    assert (run["status"], run["title"]) == ("confirmed", "Which queue?")
    assert {verdicts(run)[rule] for rule in INVARIANTS} == {"holds"}


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        (log([*ANSWERS, *VOTES[:2]]), {"quorum"}),
        (log([*START[:2], answer("ann"), shown("cy", "agent1.1"), *ANSWERS[4:], *VOTES]), {"blind-first"}),
        (
            log([*REVISED, vote("ann", "bob"), vote("bob", "bob", 2), VOTES[2]]),
            {"current-version", "threshold"},
        ),
        (log([*ANSWERS, *VOTES], winner="cy"), {"threshold"}),
        (log([*ANSWERS, *VOTES], final_winner="ann"), {"threshold"}),
        (log([*ANSWERS, *VOTES, answer("bob", 2)]), {"quorum", "threshold"}),
        (log([*REVISED, vote("ann", "ann"), step("agent_error", "bob"), VOTES[2]]), {"threshold"}),
    ],
)
def test_a_bent_run_breaks_its_rule(fields, rules):
    run = checked(fields)
    assert (run["status"], broken(run)) == ("breach", {f"board/{rule}" for rule in rules})


UNLABELLED = ("vote_cast", "ann", {"voted_for": "bob"})
RESTARTED = [*START, answer("ann"), shown("cy", "agent1.1"), *ANSWERS[4:], *VOTES]


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        (log([*ANSWERS, *(vote(agent, agent) for agent in AGENTS)], winner="ann"), "threshold"),
        (log(ANSWERS), "threshold"),
        (log([*ANSWERS, VOTES[2], step("agent_timeout", "ann"), step("agent_timeout", "bob")]), "threshold"),
        (log([*ANSWERS, UNLABELLED, *VOTES[1:]]), "current-version"),
        (
            log([*REVISED, step("update_injected", "ann"), *ALL_FOR_THE_REVISION[1:], VOTES[0]]),
            "current-version",
        ),
        (log([*ANSWERS, *VOTES], agent_ids=None), "quorum"),
        (log([*ANSWERS, *VOTES], agent_ids=[*AGENTS, "idle"]), "quorum"),
        (log([*ANSWERS[3:], *VOTES]), "blind-first"),
        (log([step("context_received", "ann"), *ANSWERS[1:], *VOTES]), "blind-first"),
        (log([*START, answer("ann"), step("update_injected", "cy"), *ANSWERS[4:], *VOTES]), "blind-first"),
        (log([*START, step("broadcast_response", "cy"), *ANSWERS[3:], *VOTES]), "blind-first"),
        (log([*ANSWERS, *VOTES, step("checkpoint_completed", "ann")], winner="ann"), "threshold"),
        (log(RESTARTED), "blind-first"),
    ],
)
def test_what_the_log_cannot_show_is_unconfirmed_and_no_breach(fields, rule):
    run = checked(fields)
    assert (run["status"], broken(run), verdicts(run)[f"board/{rule}"]) == ("unconfirmed", set(), "unproven")


def test_a_charter_settles_what_the_log_leaves_open():
    write({"accord-archive.toml": '[charters.agents]\nblind = true\ndecides = ["massgen"]\n'})
    tie = log([*ANSWERS, *(vote(agent, agent) for agent in AGENTS)], "ann", start_time=1767268900)
    write({"a.json": json.dumps(log(RESTARTED)), "b.json": json.dumps(tie)})
    restarted, tied = accord_archive.check("a.json", "b.json", config="accord-archive.toml")["runs"]
    assert (broken(restarted), tied["status"]) == ({"board/blind-first"}, "confirmed")


def test_a_vote_that_a_restart_dropped_is_not_counted():
    dropped = [vote("cy", "cy"), step("restart_triggered", "bob"), step("agent_error", "cy")]
    steps = [*REVISED, *dropped, vote("bob", "bob", 2), step("agent_error", "ann")]
    assert checked(log(steps))["status"] == "confirmed"


def test_the_status_files_tally_is_compared_with_all_votes():
    fields = log([*REVISED, *ALL_FOR_THE_REVISION])
    run = checked(fields, status=status({"agent2.1": 1, "agent2.2": 3}))
    assert run["status"] == "confirmed"
    assert "(agent2.2 3, agent2.1 1) adds up several ballots" in notes(run)
    assert broken(checked(fields, status=status({"agent2.2": 7}))) == {"board/tally"}
    for unusable in (status({"agent2.2": 1}, winner=None), status({"agent2.2": 7}, start=5), []):
        assert checked(fields, status=unusable)["status"] == "confirmed"


def test_the_id_outlasts_a_move_and_more_events():
    early = checked(log(ANSWERS, winner=None))
    checked(log([*ANSWERS, *VOTES]))
    shutil.move(LOG, "moved.json")
    assert (early["status"], early["id"]) == ("open", only_run("moved.json")["id"])
    assert checked(log(ANSWERS, start_time=1767268900))["id"] != early["id"]


def with_answer_at(path):
    mappings = {"agent1.1": {"type": "answer", "path": path}, "agent1.vote1": {"type": "vote"}}
    checked(log([*ANSWERS, *VOTES]), snapshot_mappings=mappings)
    return json.dumps(accord_archive.read(LOG))


def test_the_folders_other_files_give_texts_and_no_runs():
    snapshot = "ann/20260101_120001_500000"
    write({"answer.txt": "# Proposal\n\nUse SQS.", "vote.json": '{"voter_id": "ann"}'}, f"run/{snapshot}")
    assert "Use SQS." in with_answer_at(f"{snapshot}/answer.txt")
    assert only_run(*(path for path in Path("run").rglob("*") if path.is_file()))["status"] == "confirmed"
    assert "coordination_events.json" in cli("check", "run/snapshot_mappings.json", status=2).output


def test_what_the_agents_wrote_is_no_record_but_a_users_minutes_are():
    minutes = "---\nprotocol: board\n---\n# Which queue?\n\nDecision: pending\n"
    write(
        {"coordination_events.json": json.dumps(log([*ANSWERS, *VOTES])), "snapshot_mappings.json": "{}"},
        "turn/attempt_1",
    )
    for folder in ("attempt_1/ann/20260101_120001_500000/workspace", "attempt_1/final/bob", "final/bob"):
        write({"minutes.md": minutes}, f"turn/{folder}")
    assert only_run("turn")["status"] == "confirmed"
    write({"turn/attempt_1/minutes.md": minutes})
    assert len(accord_archive.check("turn")["runs"]) == 2


def test_no_path_or_link_leads_out_of_the_folder():
    write({"other/answer.txt": "Private.", "run/ann/.env": "Private."})
    paths = ["../other/answer.txt", str(Path("other/answer.txt").resolve()), "ann/.env", "\0/answer.txt"]
    assert not any("Private." in with_answer_at(path) for path in paths)
    write({"other/status.json": json.dumps(status({"agent2.1": 9}))})
    for link, target in {"linked": "", "ann/answer.txt": "answer.txt", "status.json": "status.json"}.items():
        Path("run", link).symlink_to(Path("other", target).resolve())
    for path in ("linked/answer.txt", "ann/answer.txt"):
        write({"run/snapshot_mappings.json": json.dumps({"agent1.1": {"path": path}})})
        assert "Private." not in json.dumps(accord_archive.read(LOG))
    assert only_run(LOG)["status"] == "confirmed"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [(log([]) | {"events": None}, 'a list of "events"'), (log([], agent_ids=["Ann", "ann"]), "letter case")],
)
def test_a_broken_log_says_why(fields, cause):
    write({LOG: json.dumps(fields)})
    assert cause in cli("check", LOG, status=2).stderr


def test_notes_are_on_the_site_when_the_log_is_gone(key):
    tie = log([*REVISED, vote("ann", "ann"), vote("bob", "bob", 2), vote("cy", "cy")], winner="ann")
    checked(tie, status=status({"agent1.1": 1, "agent2.1": 1, "agent2.2": 1, "agent3.1": 1}, "ann"))
    cli("seal", "run")
    shutil.rmtree("run")
    cli("build", "--allow-empty", "--site", "site")
    cli("verify", "site", "--trust", f"{key}.pub")
    pages = b"".join(text for name, text in contents("site").items() if name.endswith(".html"))
    assert b"broke a tie" in pages
    assert b"adds up several ballots" in pages


def test_a_winning_first_answer_is_published_on_request(key):
    fields = log([*ANSWERS, *VOTES])
    fields["events"][-1]["context"] = {
        "answers_for_context": {"agent2.1": "Use SQS with a dead-letter queue."}
    }
    checked(fields)
    cli("build", "run", "--publish-drafts", "--site", "site")
    assert any(
        b"dead-letter queue" in text for name, text in contents("site").items() if name.endswith(".html")
    )


@pytest.mark.parametrize(
    ("name", "expected", "note"),
    [
        ("clean", "confirmed", "voted for their own answer"),
        ("revised", "confirmed", "Only the last one decides (agent2.2 3)"),
        ("tie", "unconfirmed", "broke a tie"),
    ],
)
def test_the_samples(name, expected, note):
    run = only_run(samples(f"data/massgen/{name}"))
    assert (run["status"], broken(run), verdicts(run)["board/blind-first"]) == (expected, set(), "holds")
    assert note in notes(run)
