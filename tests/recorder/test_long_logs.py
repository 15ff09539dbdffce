"""Early warnings, headers, and the advice in a log that is too long to check whole at each step."""

import json
from pathlib import Path

import pytest
from support import cli
from support.logs import ACCORD, COUNCIL, TOKEN, says

from accord_archive import AccordError, Recorder

ACTORS = [{"id": "chair", "role": "facilitator"}, {"id": "ann"}, {"id": "bob"}]


def board(**header):
    return Recorder.start("run.jsonl", protocol="board", title="Ship", actors=ACTORS, **header)


def said(recorded):
    return " ".join(each.message for each in recorded.advice)


def test_a_veto_and_stale_approvals_are_warned_of_before_the_claim():
    recorder = board(charter={"members": ["ann", "bob"], "pass": 1, "veto": ["bob"]})
    assert said(recorder.add("version", actor="chair", number=1, text="One.")) == ""
    assert said(recorder.add("vote", actor="ann", option="approve")) == ""
    assert "bob's veto stands" in said(recorder.add("vote", actor="bob", option="block", text="No."))
    revised = said(recorder.add("version", actor="chair", number=2, text="Two."))
    assert "The approval of ann does not count" in revised
    assert "bob's veto stands" in revised
    assert recorder.status() == ["a vote on the new wording of item 1 from ann"]


def test_a_revised_accord_warns_of_its_signatures():
    revised = Recorder(ACCORD.save()).add("version", actor="fay", number=9, text="Later.")
    assert "does not count for v9" in said(revised)


@pytest.mark.parametrize("field", [{"records": ["reads"]}, {"basis": "observed"}, {"reverse": "x"}])
def test_a_header_field_is_kept_or_refused(field):
    with pytest.raises(AccordError, match=f'cannot be given "{min(field)}"'):
        board(**field)
    assert not Path("run.jsonl").exists()


def test_every_link_is_kept():
    cli(
        "record",
        "start",
        "run.jsonl",
        "--protocol",
        "board",
        "--title",
        "T",
        "--reverses",
        "a",
        "--reverses",
        "b",
    )
    assert json.loads(Path("run.jsonl").read_text())["reverses"] == "a, b"


STEPS = [
    {"type": "message", "actor": "ann", "text": "Hello."},
    {"type": "vote", "actor": "ann", "option": "A"},
    {"type": "vote", "actor": "bob", "option": "C"},
    {"type": "vote", "actor": "bob", "option": "C"},
    {"type": "message", "actor": "ann", "text": TOKEN},
    {"type": "message", "actor": "bob", "text": "As I said.", "reply_to": "vote-cy"},
    {"type": "tally", "counts": {"A": 9}},
]


def test_a_long_log_gets_the_advice_that_a_short_one_does():
    def advice(path, talk):
        log = COUNCIL.until("tally").add(*(says(f"m{n}", "ann", f"Word {n}.") for n in range(talk)))
        recorder = Recorder(log.save(path))
        added = (recorder.add(step["type"], **step, id=f"s{n}") for n, step in enumerate(STEPS))
        return [each.advice for each in added]

    short = advice("short.jsonl", 1)
    assert [bool(each) for each in short] == [False, True, True, True, True, False, True]
    assert advice("long.jsonl", 400) == short


def test_a_refused_step_and_another_writer_s_are_both_seen_as_the_file_has_them():
    recorder = board()
    recorder.add("message", id="first", actor="ann", text="One.")
    steps = [{"type": "message", "id": "lost", "actor": "ann", "text": "Two."}, {"type": "nonsense"}]
    cli("record", "batch", "run.jsonl", input="\n".join(map(json.dumps, steps)), status=2)
    with pytest.raises(AccordError, match="no event has the id lost"):
        recorder.add("message", actor="bob", text="Three.", reply_to="lost")
    recorder.add("message", actor="bob", text="Four.")
    recorder.path.write_text(recorder.path.read_text().replace('"first"', '"other"'))
    assert recorder.add("message", actor="bob", text="Five.", reply_to="other").id == "e3"
