"""llm-council's conversations, built as its backend and its forks store them."""

import json
import shutil

import pytest
from support import broken, cli, contents, only_run, samples, verdicts, write

import accord_archive

MODELS = ["openai/gpt-5.1", "google/gemini-3-pro", "x-ai/grok-4"]
LABELS = {f"Response {letter}": model for letter, model in zip("ABC", MODELS, strict=True)}


def reply(*rankings, models=MODELS, **fields):
    """Each ranking is its letters, or the fields that a fork stores in their place."""
    parsed = (
        {"parsed_ranking": [f"Response {letter}" for letter in each]} if isinstance(each, str) else each
        for each in rankings
    )
    return {
        "role": "assistant",
        "stage1": [{"model": model, "response": "My answer."} for model in models],
        "stage2": [
            {"model": m, "ranking": "My view."} | each for m, each in zip(models, parsed, strict=False)
        ],
        "stage3": {"model": "anthropic/claude-opus", "response": "Use SQS."},
    } | fields


def saved(*replies, name="talk.json", question="Which queue?"):
    messages = [each for own in replies for each in ({"role": "user", "content": question}, own)]
    fields = {"id": "7f3a", "created_at": "2026-01-05T10:00:00.5", "title": "Queues", "messages": messages}
    write({name: json.dumps(fields, indent=2)})
    return name


def under(terms, fields):
    write({"accord-archive.toml": f"[charters.council]\n{terms}\n" if terms else ""})
    (run,) = accord_archive.check(saved(fields), config="accord-archive.toml")["runs"]
    return run


def notes(run):
    return " ".join(note["message"] for note in run["notes"])


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        (reply("ABC", "BAC", "ACB"), "holds"),
        (reply("ABC", "BAC", "", stage2_5=[1], metadata={"label_to_model": LABELS}), "holds"),
        (reply("ABC", "BAC", "ACB", models=["x-ai/grok-4"] * 3), "holds"),
        (reply("ABC", {"parsed_ranking": ["C", "A", "B"]}, {"error": True}), "holds"),
        (reply("ABC", "BAC", "ABAC"), "violated"),
        (reply("ABC", "BAC", "AB"), "violated"),
        (reply("ABC", "BAC", "ABD"), "violated"),
        (reply("ABC", "BAC", "ABCD"), "unproven"),
        (reply("BC", "AC", "AB"), "unproven"),
        (reply("ABC", {"parsed_ranking": ["Response A"] * 2, "is_valid_ballot": False}), "unproven"),
        (reply("ABC", {"parsed_ranking": {"ranking": ["Response A"]}}), "unproven"),
        (reply("ABC", {}), "unproven"),
        (reply(stage2=None), "unproven"),
    ],
)
def test_a_counted_ranking_must_name_each_answer_once(fields, verdict):
    run = only_run(saved(fields))
    assert verdicts(run)["board/eligible-votes"] == verdict
    is_breach = verdict == "violated"
    assert run["status"] == ("breach" if is_breach else "unconfirmed")
    assert broken(run) == ({"board/eligible-votes"} if is_breach else set())


@pytest.mark.parametrize("terms", ["", 'pass = "majority"', 'decides = ["anthropic/claude-opus"]'])
def test_the_chairman_is_not_bound_by_the_rankings(terms):
    run = under(terms, reply("CAB", "CBA", "CAB"))
    assert (run["status"], broken(run)) == ("unconfirmed", set())
    assert "anthropic/claude-opus who decided the question (Response C 3)" in notes(run)


def test_an_author_who_did_not_rank_is_a_note_until_a_charter_needs_it():
    run = only_run(saved(reply("ABC", "BAC")))
    assert (broken(run), "x-ai/grok-4 gave no vote" in notes(run)) == (set(), True)
    assert broken(under('quorum = "all"', reply("ABC", "BAC"))) == {"board/quorum"}


@pytest.mark.parametrize(
    "fields",
    [
        reply(
            "ABC",
            "ABC",
            "ABC",
            stage3={"model": "a", "response": "Error: Unable to generate final synthesis."},
        ),
        reply(models=[], stage3={"model": "error", "response": "All models failed to respond."}),
        reply("ABC", stage3=None),
    ],
)
def test_a_reply_without_a_synthesis_claims_nothing(fields):
    run = only_run(saved(fields))
    assert (run["status"], broken(run)) == ("open", set())


SHUFFLED = dict(zip(LABELS, reversed(MODELS), strict=True))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (reply("ABC", {"stage2_label_map": SHUFFLED}), "/messages/1 comes from a fork that shuffles"),
        (reply("ABC", metadata={"labels": {"Response A": {"model": MODELS[1]}}}), "shuffles its labels"),
        (reply(stage1=[{"response": "Mine."}]), '/messages/1/stage1/0 needs a "model"'),
    ],
)
def test_a_reply_that_cannot_be_read_is_refused_and_the_next_is_checked(fields, cause):
    report = accord_archive.check(saved(fields, reply("ABC", "ABC", "ABC")))
    assert [cause in error["message"] for error in report["errors"]] == [True]
    assert len(report["runs"]) == 1


def test_ids_outlast_a_move_and_more_replies():
    first = only_run(saved(reply("ABC")))["id"]
    ids = [run["id"] for run in accord_archive.check(saved(*[reply("ABC")] * 2, name="b/moved.json"))["runs"]]
    assert (ids[0], len(set(ids))) == (first, 2)


def test_a_fork_may_keep_its_messages_further_down():
    fields = {"id": "7f3a", "drafting": {"messages": []}, "council": {"messages": [reply("ABC", "AAB")]}}
    write({"talk.json": json.dumps(fields)})
    assert "(/council/messages/0/stage2/1)" in cli("check", "talk.json", status=1).output


def test_a_long_question_does_not_hide_the_format():
    assert only_run(saved(reply("ABC"), question="Why so? " * 5000))["title"].startswith("Why so?")


def test_the_breach_and_the_notes_are_on_the_site_when_the_file_is_gone(key):
    saved(reply("ABAC", "BAC"), reply("ABC", "BAC", "CAB"), name="data/talk.json")
    cli("seal", "data")
    shutil.rmtree("data")
    cli("build", "--allow-empty", "--site", "site")
    cli("verify", "site", "--trust", f"{key}.pub")
    pages = b"".join(text for name, text in contents("site").items() if name.endswith(".html"))
    for words in (b"does not name each option once", b"grok-4 gave no vote", b"were counted"):
        assert words in pages


def test_the_samples():
    valid = only_run(samples("data/llm-council/valid.json"))
    first, second = accord_archive.check(samples("data/llm-council/repeated-rankings.json"))["runs"]
    assert [broken(run) for run in (valid, first, second)] == [set(), {"board/eligible-votes"}, set()]
    assert sum(len(result["findings"]) for result in first["results"]) == 3
    assert "(Response A 3)" in notes(valid)
    assert "qwen/qwen-2.5-7b-instruct gave no vote" in notes(valid)


def test_equal_first_choices_are_no_tie_if_the_rest_of_the_rankings_differ():
    assert "tie" not in notes(only_run(saved(reply("ABC", "BCA"))))
    assert "broke a tie" in notes(only_run(saved(reply("ABC", "BAC"))))
