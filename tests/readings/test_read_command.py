import json
import shlex
import sys
import time
from pathlib import Path

import pytest
from support import EXAMPLES, cli, contents, json_lines, only_run, verdicts, write
from support.logs import TOKEN
from support.minutes import LEGAL, READING, TALLY, council
from support.readings import changed, without

import accord_archive

MODEL = """
import pathlib, sys
here = pathlib.Path(__file__).parent
asked = len(list(here.glob("prompt-*")))
(here / f"prompt-{asked}").write_text(sys.stdin.read())
answers = sorted(here.glob("answer-*"))
print(answers[min(asked, len(answers) - 1)].read_text())
"""


def model(*answers):
    """A command that keeps each prompt, and gives these answers in turn."""
    texts = (each if isinstance(each, str) else json_lines(each) for each in answers)
    write({"model.py": MODEL} | {f"answer-{number}": text for number, text in enumerate(texts)})
    return shlex.join([sys.executable, str(Path("model.py").absolute())])


def is_gone(process):
    try:
        return Path("/proc", process, "stat").read_text().split()[2] in "ZX"
    except OSError:
        return True


def prompts():
    return [path.read_text() for path in sorted(Path().glob("prompt-*"))]


def test_the_prompt_masks_what_a_seal_would_withhold(key):
    pem = (
        "-----BEGIN "
        + "PRIVATE KEY-----\n"
        + "MC4CAQAwBQYDK2VwBCIEIHx9s8d7f6g5h4j3k2l1q0w9e8r7t6y5u4i3o2p1a0sX\n-----END PRIVATE KEY-----"
    )
    notes = f"# Notes\n\nUse {TOKEN}.\n\n{pem}\n\nSee /home/dana/plan.txt.\n"
    folder = council(reading=None, more={"notes.md": notes})
    cli("seal", folder)
    cli("redact", "--matching", "nobody will read", "--reason", "Asked for.")
    prompt = cli("read", folder, "--prompt").stdout
    assert "9|See ~/plan.txt." in prompt
    assert "9|| Legal | A |" in prompt
    assert not any(secret in prompt for secret in (TOKEN, "MC4CAQ", "dana", "nobody will read"))
    assert not (folder / "reading.jsonl").exists()


def test_a_model_s_reading_is_checked_and_kept():
    cli("read", council(reading=None), "--with", model(f"```jsonl\n{json_lines(READING)}```"))
    assert verdicts(only_run("licence"))["council/explicit-tally"] == "holds"
    assert prompts() == [cli("read", "licence", "--prompt").stdout]


def test_complaints_go_back_to_the_model():
    answers = changed(READING, LEGAL, option="B"), without(READING, TALLY), READING
    assert "0 places unread" in cli("read", council(reading=None), "--with", model(*answers)).output
    assert f"the answer:{LEGAL + 1}: vote: it gives legal's vote as B" in prompts()[1]
    assert "transcript.md:13: this pairs options with figures" in prompts()[2]


def test_an_incomplete_reading_is_kept_if_no_better_comes():
    output = cli("read", council(reading=None), "--with", model(without(READING, TALLY), "Sorry.")).output
    assert "unread: licence/transcript.md:13" in output
    assert len(Path("licence/reading.jsonl").read_text().splitlines()) == len(READING) - 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-model-anywhere -p", "was not found"),
        ("echo out of credit >&2; exit 3", "failed with status 3: out of credit"),
        ("sleep 60 & echo $! > $HERE/child; wait", "did not finish in 1 s"),
        ("cat licence/reading.jsonl", "empty folder, so give the full path of licence/reading.jsonl"),
        ("yes", "printed more than"),
        ("true", "starts with a header"),
        (
            "echo Certainly! Here it is:; cat $HERE/licence/reading.jsonl",
            "the answer:1: this line is not JSON",
        ),
        ("cat $HERE/licence/reading.jsonl; echo Anything else?", "this line is not JSON"),
        ("printf '\\033[2J{\\377'", "not JSON"),
    ],
)
def test_a_command_that_goes_wrong_leaves_the_earlier_reading(command, message, monkeypatch):
    monkeypatch.setenv("HERE", str(Path.cwd()))
    before = contents(council())
    output = cli(
        "read", "licence", "--with", command, "--timeout", 1, "--limit", "file_bytes=100000", status=2
    ).stderr
    assert message in output.splitlines()[-1]
    assert "\x1b" not in output
    assert contents("licence") == before
    if Path("child").exists():
        # A signal takes a moment to arrive.
        assert any(is_gone(Path("child").read_text().strip()) or time.sleep(0.1) for _ in range(200))


def test_it_asks_three_times_at_most():
    cli("read", council(reading=None), "--with", model("No."), status=2)
    assert (len(prompts()), Path("licence/reading.jsonl").exists()) == (3, False)


def test_a_document_that_changed_since_is_noted():
    cli("read", council(reading=None), "--with", model(READING))
    assert accord_archive.check("licence")["notes"] == []
    council(("examples.", "examples. And more."), reading=None)
    assert "a document has changed" in json.dumps(accord_archive.check("licence")["notes"])


def test_a_folder_of_several_runs_is_not_read_as_one():
    assert "name one of them" in cli("read", EXAMPLES, "--prompt", status=2).stderr


def test_an_answer_without_facts_replaces_nothing():
    before = contents(council())
    assert (
        "none of the record's facts" in cli("read", "licence", "--with", model(READING[:4]), status=2).stderr
    )
    assert "empty" in cli("read", "licence", "--with", " ", status=2).stderr
    assert contents("licence") == before


def test_every_replaced_reading_is_kept():
    first = contents(council())["reading.jsonl"]
    for reading in (without(READING, TALLY), READING):
        cli("read", "licence", "--with", model(reading))
    assert contents("licence")["reading.jsonl.bak"] == first
    assert "reading.jsonl.2.bak" in contents("licence")
    assert only_run("licence")["reading"]["unread"] == []


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_answer_saved_with_its_code_block_is_a_reading(end):
    saved = f"```jsonl\n{json_lines(READING)}```\n".replace("\n", end)
    assert only_run(council(reading=None, more={"reading.jsonl": saved.encode()}))["reading"]["unread"] == []
