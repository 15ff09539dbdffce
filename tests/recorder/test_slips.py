"""Batches, corrections, and a recorded log with its folder."""

import json
import shutil
from pathlib import Path

import pytest
from support import PUBLIC_KEY, ROOT, broken, cli, contents, json_lines, only_run, verdicts, write
from support.logs import ACCORD, COUNCIL, DRAFTS
from support.signing import LOG, checked, make_keys, open_board, record, said, vote
from support.sittings import ACTORS, BATCHES, DOCUMENTS, DRIFTED_VOTE, ENDING, ROUNDS, SEATS

import accord_archive
from accord_archive import Recorder

RULE = "log/corrections"


def batch(steps, log=LOG, status=0):
    return cli("record", "batch", log, input=json_lines(steps), status=status).output


def held(batches=BATCHES, log=LOG):
    Recorder.start(log, protocol="council", title="Releases", actors=ACTORS, id="cadence")
    steps = [step for each in batches for step in each]
    batch(steps, log, status=int(DRIFTED_VOTE in batches))


def correct(of, *changes, status=0):
    return record(
        "correction",
        "--of",
        of,
        "--reason",
        "A typo.",
        *(w for each in changes for w in ("--set", each)),
        status=status,
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            '{"type": "message", "actor": "opps", "text": "Hi."}',
            'opps is not one of this run\'s actors (did you mean "ops"?)',
        ),
        ('{"type": "vote", "actor": "ops", "item": "2"}', "no ballot is open on item 2"),
        ('{"type": "exclusion", "actor": "ops"}', "ops has no vote there to exclude"),
        ('{"type": "dossier", "round": "two", "text": "Purpose: none."}', '"round"'),
        ('{"type": "correction", "of": "e99", "reason": "?"}', "no step that stands has the id e99"),
        ('{"type": "correction", "of": "e1", "reason": "?", "set": {"type": "round"}}', "cannot change"),
        ('{"type": "correction", "of": "e1", "reason": "?", "set": {}}', "leave e1 as it is"),
        ("[1]", "a whole JSON object"),
        ('{"type": "round", "round": 3', "a whole JSON object"),
    ],
)
def test_a_batch_is_recorded_whole_or_not_at_all(line, message):
    held(ROUNDS[:1])
    before = Path(LOG).read_bytes()
    write({"steps.jsonl": f'{{"type": "round", "round": 2}}\n\n{line}'})
    output = record("batch", "steps.jsonl", status=2)
    assert ("steps.jsonl:3: nothing was recorded" in output, message in output) == (True, True), output
    assert Path(LOG).read_bytes() == before


def test_a_batch_as_people_save_it():
    held(ROUNDS[:1])
    write({"steps.json": json.dumps(ROUNDS[1], indent=2).replace("\n", "\r\n").encode("utf-16")})
    assert record("batch", "steps.json").count("Recorded") == len(ROUNDS[1])


def test_votes_and_exclusions_find_their_ballots_and_status_knows_of_dissent():
    held([*ROUNDS, DRIFTED_VOTE[:9]])
    for seat in SEATS:
        record("vote", "--actor", seat, "--item", 2, "--option", "E" if seat == "ops" else "D")
    record("vote", "--actor", "legal", "--item", 1, "--option", "C", status=1)
    record("exclusion", "--actor", "legal")
    record("resolution", "--item", 2, "--option", "D", status=1)
    assert {item["item"]: item["tally"] for item in checked()["items"]} == {"1": {}, "2": {"D": 4, "E": 1}}
    lines = [json.loads(line) for line in Path(LOG).read_text().splitlines()]
    assert lines[-2]["ballot"] == lines[-3]["ballot"] != lines[-4]["ballot"]
    assert "Needs the dissent of ops, who was outvoted on item 2." in record("status")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (
            "Our goal is a question: which of the live options wins? C is eliminated. Quorum is all.",
            "unproven",
        ),
        (
            "Purpose: vote\nLive: A\nEliminated: C\nQuestions: which?\nWe differ on: speed\nQuorum: all",
            "unproven",
        ),
        ("Purpose: vote\nLive options: A\nEliminated: C\nQuestions: which?\nQuorum: all", "violated"),
    ],
)
def test_a_dossier_is_accused_only_if_it_plainly_lacks_a_part(text, verdict):
    held(ROUNDS[:1])
    batch([{"type": "round", "round": 2}, {"type": "dossier", "id": "d", "round": 2, "text": text}])
    assert verdicts(checked())["council/dossier-complete"] == verdict
    correct("d", "parts=purpose,live,eliminated,questions,fault-lines,quorum")
    assert verdicts(checked())["council/dossier-complete"] == "holds"


def test_a_corrected_step_takes_the_place_of_its_slip_and_both_stay(key):
    COUNCIL.set("r2-ann", round=3).until("ballot").save(LOG)
    batch([{"type": "round", "round": 3}], status=1)
    cli("seal", LOG)
    correct("r2-ann", "round=2")
    correct(
        "dossier", "text=Purpose: vote, with live and eliminated options, questions, fault lines and a quorum"
    )
    assert (broken(run := checked()), verdicts(run)["council/shared-dossier"], said(run, RULE)[0]) == (
        set(),
        "holds",
        "holds",
    )
    assert "Corrected by the facilitator: r2-ann, dossier" in cli("check", LOG).output
    cli("build", LOG)
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--source", LOG)
    transcript = Path("build/site/decisions/council/transcript/index.html").read_text()
    assert (
        transcript.count(">corrected later<"),
        transcript.count(">as corrected<"),
        "A or B?" in transcript,
    ) == (2, 2, True)
    assert "corrected the round of a step: ann spoke" in Path("build/site/corrections/index.html").read_text()


@pytest.mark.parametrize(
    ("own_words", "change", "verdict", "message"),
    [
        ("I vote for A.", "option=A", "holds", ""),
        (
            "I would take a B.",
            "option=A",
            "unproven",
            "cy's vote was changed from B to A, and no words of cy's",
        ),
        ("Not A, but B.", "option=A", "unproven", "changed from B to A"),
        ("I vote for A.", "actor=dee", "unproven", "cy's vote was changed, and nothing shows"),
        ("I vote for A.", None, "unproven", "cy's vote was struck out"),
    ],
)
def test_anothers_vote_is_not_changed_quietly(own_words, change, verdict, message):
    COUNCIL.set("r2-cy", text=own_words).until("tally").save(LOG)
    assert message in correct("vote-cy", *filter(None, [change]))
    found, messages = said(checked(), RULE)
    assert (found, message in messages) == (verdict, True), messages


def test_a_vote_that_is_changed_after_the_outcome_is_a_breach():
    COUNCIL.set("r2-cy", text="I vote for A.").drop("tally").save(LOG)
    correct("vote-cy", "option=A")
    assert said(checked(), RULE) == ("violated", "cy's vote was changed after an outcome had been recorded")


def test_what_was_approved_is_not_changed_quietly():
    ACCORD.save(LOG)
    correct("v1", "text=Do nothing.")
    assert said(checked(), RULE) == ("unproven", "the version v1 was changed after votes or approvals")
    assert "refers to ann; correct that first" in correct("ann", status=2)


def test_nothing_signed_can_be_corrected():
    make_keys()
    open_board()
    vote("ann", "block")
    assert "only its actor can replace it" in correct("e4", "option=approve", status=2)
    assert "ann's vote is signed on e2 as it is" in correct("e2", "text=Ship nothing.", status=2)
    with Path(LOG).open("a") as log:
        log.write(json_lines([{"type": "correction", "of": "e4", "reason": "By hand."}]))
    assert (said(run := checked(), RULE)[0], run["items"][0]["tally"]) == ("violated", {"block": 1})


def test_a_draft_that_was_struck_out_stays_private(key):
    ACCORD.until("check").save(LOG)
    correct("fay")
    cli("seal", LOG)
    assert DRAFTS["fay"].encode() not in b"".join(contents("archive").values())


@pytest.mark.parametrize(
    ("log", "front"),
    [("cadence/run.jsonl", ""), ("cadence.jsonl", ""), ("logs/any.jsonl", "---\nid: cadence\n---\n")],
)
def test_a_recorded_log_and_its_folder_make_one_run_that_proves_every_rule(key, log, front):
    held(log=log)
    cli("seal", log)
    assert verdicts(only_run(log))["council/archive-set"] == "unproven"
    write(DOCUMENTS | {"README.md": front + DOCUMENTS["README.md"]}, "cadence")
    run = only_run(".")
    assert (run["id"], set(verdicts(run).values())) == ("cadence", {"holds", "not-applicable"})
    assert {verdicts(run)[rule] for rule in ("log/sources-agree", "council/seat-authored-notes")} == {"holds"}
    assert "1 changed" in cli("build", ".").output
    assert "1 unchanged" in cli("seal", ".").output
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--source", "cadence", "--source", log)


@pytest.mark.parametrize(
    ("name", "edit", "rule"),
    [
        ("transcript.md", ("| product | E |", "| product | D |"), "log/sources-agree"),
        ("transcript.md", ("D 4, E 1", "D 3, E 2"), "council/explicit-tally"),
        ("resolutions.md", ("Adopted: D", "Adopted: E"), "council/resolution-follows-vote"),
        ("resolutions.md", ("Adopted: D", "Adopted: D unanimously"), "council/no-false-consensus"),
    ],
)
def test_the_documents_are_held_to_the_log(name, edit, rule):
    held(log="cadence/run.jsonl")
    write(DOCUMENTS | {name: DOCUMENTS[name].replace(*edit)}, "cadence")
    result = next(each for each in only_run("cadence")["results"] if each["rule"] == rule)
    assert (result["verdict"], result["findings"][0]["location"]["path"]) == ("violated", f"cadence/{name}")


def test_a_note_that_the_seat_never_gave_is_not_proven_its_own():
    held([*BATCHES[:-1], ENDING[:-1]], "cadence/run.jsonl")
    write(DOCUMENTS, "cadence")
    assert verdicts(only_run("cadence"))["council/seat-authored-notes"] == "unproven"


@pytest.mark.parametrize("other", ["elsewhere", "own id", "other seats", "two logs"])
def test_a_log_is_not_joined_to_another_runs_documents(other):
    held(log="cadence/run.jsonl")
    pages = {"README.md": "---\nid: other\n---\n" + DOCUMENTS["README.md"]} if other == "own id" else {}
    renamed = {
        n: t.replace("ops", "hr").replace("legal", "tax")
        for n, t in DOCUMENTS.items()
        if other == "other seats"
    }
    write(DOCUMENTS | pages | renamed, "away" if other == "elsewhere" else "cadence")
    if other == "two logs":
        Recorder.start("cadence/second.jsonl", protocol="council", title="More", actors=ACTORS)
    assert len(accord_archive.check(".")["runs"]) == 2 + (other == "two logs")


def test_a_frozen_archive_of_corrected_runs_verifies_and_grows():
    frozen = ROOT / "tests/frozen/2"
    shutil.copytree(frozen / "corrected/archive", "archive")
    cli("build", ACCORD.save(), "--key", frozen / "test-only.key")
    cli("verify", "build/site", "--trust", frozen / "first.pub", "--source", frozen / "corrected/runs")
    runs = accord_archive.check(frozen / "corrected/runs")["runs"]
    assert {verdicts(run)[RULE] for run in runs} == {"holds", "unproven", "violated"}


@pytest.mark.parametrize(
    "registry", ["There was no dissent.", "- support: I withdraw my objection, and back it in full."]
)
def test_documents_that_deny_the_logs_dissent_do_not_agree_with_it(registry):
    held(log="cadence/run.jsonl")
    write(DOCUMENTS | {"dissent.md": f"# Dissent\n\n{registry}\n"}, "cadence")
    assert verdicts(only_run("cadence"))["log/sources-agree"] == "unproven"


def test_a_log_that_is_not_joined_to_its_folder_says_why():
    held(log="cadence/run.jsonl")
    write(DOCUMENTS | {"README.md": "---\nid: other\n---\n" + DOCUMENTS["README.md"]}, "cadence")
    assert "it is not joined to cadence, whose protocol, seats or id differ" in cli("check", "cadence").output


def test_an_id_of_ones_own_does_not_jam_the_log():
    Recorder.start(LOG, protocol="council", title="Releases", actors=ACTORS).add("round", id="e2", round=1)
    assert Recorder(LOG).add("round", round=2).id == "e3"


def test_status_goes_by_the_charter_in_the_settings():
    write({"accord-archive.toml": '[charters.all]\napplies-to = ["*"]\npass = 3'})
    Recorder.start(LOG, protocol="board", title="Ship", actors=[{"id": n} for n in ("ann", "bob", "cy")])
    chosen = {"ann": "approve", "bob": "approve", "cy": "block"}
    batch([{"type": "ballot"}, *({"type": "vote", "actor": n, "option": o} for n, o in chosen.items())])
    assert "it needs 3" in record("claim", "--outcome", "approved", status=1)


def test_documents_that_declare_nothing_are_kept_with_the_log_and_not_compared():
    held(log="cadence/run.jsonl")
    transcript = (
        DOCUMENTS["transcript.md"].replace("protocol: council", "").replace("| product | E", "| product | D")
    )
    run = only_run(write(DOCUMENTS | {"transcript.md": transcript}, "cadence"))
    assert (broken(run), verdicts(run)["log/sources-agree"]) == (set(), "unproven")
