"""ai-counsel's results, built as its engine builds them."""

import json
from collections import Counter
from copy import deepcopy

import pytest
from support import broken, cli, only_run, samples, verdicts, write

import accord_archive

MODELS = ["opus@claude", "gpt-5@codex", "gemini-2.5-pro@gemini"]


def result(*rounds, models=MODELS, **fields):
    """In each round, each model's option; or None for a call that failed."""
    debate, votes = [], []
    for number, options in enumerate(rounds, 1):
        for model, option in zip(models, options, strict=True):
            turn = {"round": number, "participant": model, "timestamp": f"2026-03-15T11:3{number}:00.5"}
            debate.append(turn | {"response": "My view." if option else "[ERROR: TimeoutError: ]"})
            why = "My reason." if option else "[Auto-generated] Response was too short to include a vote"
            votes.append(
                turn | {"vote": {"option": option or "ABSTAIN", "confidence": 0.5, "rationale": why}}
            )
    tally = Counter(each["vote"]["option"] for each in votes)
    leaders = [option for option in tally if tally[option] == max(tally.values())]
    status = "tie" if len(leaders) > 1 else "majority_decision" if len(tally) > 1 else "unanimous_consensus"
    voting = {"final_tally": tally, "votes_by_round": votes, "consensus_reached": len(leaders) == 1}
    return {
        "status": "complete",
        "mode": "conference",
        "rounds_completed": len(rounds),
        "participants": models,
        "summary": {"consensus": "Some.", "final_recommendation": "Go ahead."},
        "transcript_path": "transcripts/20260315_113345_Which_queue.md",
        "full_debate": debate,
        "convergence_info": {"detected": len(leaders) == 1, "status": status},
        "voting_result": voting | {"winning_option": leaders[0] if len(leaders) == 1 else None},
    } | fields


def checked(fields):
    write({"result.json": json.dumps(fields, indent=2)})
    return only_run("result.json")


@pytest.mark.parametrize(
    ("fields", "breaches", "outcome"),
    [
        (result(["SQS", "Redis", "SQS"], ["SQS"] * 3), set(), "resolved"),
        (result(["Approve", "Approve", "LGTM"]), set(), "approved"),
        (result(["Approve", "approve", "LGTM"]), set(), "unknown"),
        (result(["Approve", "Approve with two fixes", "Approve"]), set(), "unknown"),
        (result(["Reject"] * 3), set(), "rejected"),
        (result(["SQS", "Redis", "Kafka"]), set(), "unresolved"),
        (result(["SQS", None, "SQS"], ["SQS"] * 3), set(), "resolved"),
        (result(["SQS"] * 3, ["SQS", None, "SQS"]), set(), "resolved"),
        (result(["Use SQS"] * 3, ["Use SQS", "Amazon's queue", "The managed one"]), set(), "unknown"),
        (result(["Postgres"] * 3, ["Postgres", "PostgreSQL", "PostgreSQL"]), set(), "unknown"),
        (result(["SQS"] * 3, ["Redis", "Redis", "SQS"]), {"board/threshold"}, "unknown"),
        (result(["SQS", "SQS"], models=["opus@claude"] * 2), set(), "resolved"),
        (result(["SQS"] * 3, ["SQS"] * 3, full_debate=[], full_debate_truncated=True), set(), "resolved"),
        (result(["SQS"] * 3, voting_result=None), set(), "unknown"),
    ],
)
def test_the_last_round_decides(fields, breaches, outcome):
    run = checked(fields)
    assert (run["protocol"], run["title"]) == ("board", "Which queue")
    assert (broken(run), run["recomputed"]) == (breaches, outcome)


def test_options_that_the_tool_merged_accuse_nobody():
    fields = result(["Use SQS", "SQS with a dead-letter queue", "SQS, managed"])
    fields["voting_result"] |= {
        "final_tally": {"Use SQS": 3},
        "consensus_reached": True,
        "winning_option": "Use SQS",
    }
    fields["convergence_info"]["status"] = "unanimous_consensus"
    found = verdicts(checked(fields))
    assert {found[f"board/{rule}"] for rule in ("tally", "threshold", "no-false-consensus")} == {"unproven"}


def test_a_wrong_tally_is_placed_in_the_file():
    fields = result(["SQS", "Redis", "SQS"])
    fields["voting_result"]["final_tally"]["SQS"] = 3
    assert broken(checked(fields)) == {"board/tally"}
    assert "(/voting_result/final_tally)" in cli("check", "result.json", status=1).output


def test_a_broken_result_says_where():
    write({"result.json": json.dumps(result(["A"] * 3, full_debate=[{"round": "one"}]))})
    assert "/full_debate/0 needs" in cli("check", "result.json", status=2).stderr


def test_a_unanimous_consensus_of_two_failed_calls_has_no_quorum():
    run = only_run(samples("public/ai-counsel-failed.json"))
    assert (broken(run), run["recomputed"]) == ({"board/quorum"}, "unresolved")


def test_a_title_keeps_its_own_number():
    assert checked(result(["A"] * 3, transcript_path="t/20260315_113345_3_queues.md"))["title"] == "3 queues"


def test_one_model_in_two_seats_keeps_each_seats_words_and_vote():
    fields = result(["SQS", "Redis"], models=["opus@claude"] * 2)
    for entry in (fields["full_debate"][1], fields["voting_result"]["votes_by_round"][1]):
        entry["timestamp"] = "2026-03-15T11:39:00"
    cut = fields | {"full_debate": fields["full_debate"][1:], "full_debate_truncated": True}
    without_a_vote = deepcopy(fields)
    del without_a_vote["voting_result"]["votes_by_round"][0]
    for each, kind in ((cut, "message"), (without_a_vote, "vote")):
        checked(each)
        events = accord_archive.read("result.json")[0][1:]
        assert next(event["actor"] for event in events if event["type"] == kind) == "opus@claude#2"


def test_a_free_choice_is_no_go_ahead():
    checked(result(["Wait for now"] * 3))
    assert (
        "nothing says that this is a go-ahead"
        in cli("check", "result.json", "--require-outcome", status=1).output
    )
