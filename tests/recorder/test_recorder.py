import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, broken, cli, only_run, shell, verdicts, write
from support.logs import SEATS

from accord_archive import AccordError, Recorder

ANSWERS = (
    "## Plan verdict\n\nRight problem, sound, and the restore is most important. Nothing simpler; no "
    "unsafe deferral.\n\n## Findings\n\n"
)
FILES = {
    "proposal-v1.md": "Altitude: plan — deferred: names\n\nUpload the dump.\n\nSource paths: `ops/backup.sh`",
    "review-openai-r1.md": ANSWERS
    + "1. MINOR — a dump could be overwritten. Fix: version it.\n\nSHIP WITH CHANGES: version it (soundness)",
    "review-anthropic-r1.md": ANSWERS + "None.\n\nSHIP AS-IS (soundness)",
    "record.md": (
        "## Counsel: backups — CONVERGED after 1 round\n\n| Round | openai verdict | anthropic verdict |\n"
        "|---|---|---|\n| 1 | SHIP WITH CHANGES | SHIP AS-IS |"
    ),
    "request.md": "Evaluate only these.",
    "assessment.md": "Both would do.",
    "synthesis.json": json.loads((EXAMPLES / "decide/job-queue.json").read_text())["transcript"][
        "final_output"
    ],
    "result.md": "## Decision Result\n\n**Outcome:** decided\n**Winner:** pg",
}
FILES["synthesis.json"] = json.dumps(
    (data := json.loads(FILES["synthesis.json"])) | {"option_assessments": data["option_assessments"][:2]}
)


@pytest.mark.parametrize(
    ("protocol", "outcome"),
    [
        ("Council", "resolved"),
        ("Accord", "approved"),
        ("Counsel", "converged"),
        ("Decide", "decided"),
        ("Board", "approved"),
    ],
)
@pytest.mark.usefixtures("warm_start")
def test_following_the_skill_file(protocol, outcome):
    write(FILES)
    section = cli("record", "skill").stdout.partition(f"## {protocol}\n")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.S))
    output = shell(f"set +e; trap 'echo \"STATUS $?\"' ERR\n{script}")
    assert output.count("STATUS") == output.count("STATUS 1") == (protocol == "Council")
    assert f"Needs nothing more. The outcome is {outcome}." in output
    run = only_run(f"{protocol.lower()}.jsonl")
    assert (broken(run), run["claimed"], list(run["facts"])) == (set(), outcome, ["declared"])
    if protocol == "Council":
        assert "This ballot is invalid: option C was eliminated in round 1" in output
        assert {r["verdict"] for r in run["results"] if r["invariant"] in ("quorum", "valid-ballots")} <= {
            "holds",
            "not-applicable",
        }


@pytest.fixture
def council():
    recorder = Recorder.start(
        "log.jsonl", protocol="council", title="Cadence", actors=[{"id": name} for name in SEATS]
    )
    recorder.add("convening", seats=SEATS)
    recorder.add("round", round=1)
    return recorder


def test_status_follows_the_run(council):
    assert council.status() == ["an answer in round 1 from ann, bob and cy"]
    council.add("ballot", options=["A", "B"])
    council.add("vote", actor="ann", option="A")
    assert council.status() == ["a vote on item 1 from bob and cy"]
    council.add("vote", actor="bob", option="B")
    council.add("vote", actor="cy", abstains=True)
    assert council.status() == ["a runoff on item 1, between A and B"]
    assert "council/runoff" in [advice.rule for advice in council.add("resolution", option="A").advice]
    assert "council/runoff" in broken(only_run("log.jsonl"))


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("message", {"actor": "anne", "text": "Hi."}, 'did you mean "ann"'),
        ("mesage", {}, 'did you mean "message"'),
        ("vote", {"actor": "ann", "ballot": "e9"}, "no event has the id e9"),
        ("round", {"round": 2, "id": "e1"}, "recorded already"),
        ("round", {"round": 2, "basis": "observed"}, "declared"),
    ],
)
def test_a_slip_is_refused(council, kind, fields, message):
    before = council.path.read_bytes()
    with pytest.raises(AccordError, match=message):
        council.add(kind, **fields)
    assert council.path.read_bytes() == before


def test_a_log_is_started_once(council):
    assert (
        "started already"
        in cli("record", "start", "log.jsonl", "--protocol", "accord", "--title", "x", status=2).stderr
    )


def test_eight_processes_at_once_lose_nothing(council):
    script = (
        "import sys, accord_archive as a\nfor n in range(25): a.Recorder('log.jsonl').add('message', "
        "actor='ann', text=f'{sys.argv[1]}-{n} ' * 500)"
    )
    running = [subprocess.Popen([sys.executable, "-c", script, str(number)]) for number in range(8)]
    assert [process.wait() for process in running] == [0] * 8
    events = [json.loads(line) for line in council.path.read_text().splitlines()[3:]]
    assert sorted(each["text"].split()[0] for each in events) == sorted(
        f"{p}-{n}" for p in range(8) for n in range(25)
    )
    assert verdicts(only_run("log.jsonl"))["log/consistent"] == "holds"


def test_a_line_torn_by_a_crash_is_kept_aside_and_marked(council):
    with council.path.open("a") as log:
        log.write('{"type":"message","text":"Half a th')
    council.add("message", actor="ann", text="Again.")
    assert broken(only_run("log.jsonl")) == {"log/complete"}
    assert "Half a th" in Path("log.jsonl.torn").read_text()


def test_a_declared_vendor_proves_nothing():
    write(FILES)
    cli(
        "record",
        "start",
        "c.jsonl",
        "--protocol",
        "counsel",
        "--title",
        "x",
        "--participant",
        "openai=gpt-5.5",
        "--participant",
        "anthropic=claude-opus-4",
    )
    for seat, model in (("openai", "gpt-5.5"), ("anthropic", "claude-opus-4")):
        cli("record", "launch", "c.jsonl", "--actor", seat, "--round", "1", "--model", model)
        cli(
            "record",
            "review",
            "c.jsonl",
            "--actor",
            seat,
            "--round",
            "1",
            "--text-file",
            f"review-{seat}-r1.md",
        )
    assert verdicts(only_run("c.jsonl"))["counsel/two-vendors"] == "unproven"
    assert "declared by the facilitator: launch, review" in cli("check", "c.jsonl", "--verbose").output
    assert (
        "malformed"
        in cli(
            "record",
            "review",
            "c.jsonl",
            "--actor",
            "openai",
            "--round",
            "2",
            "--text",
            "Looks fine.",
            status=1,
        ).output
    )


def test_a_board_is_told_what_it_needs_and_what_will_not_count():
    actors = [{"id": name} for name in (*SEATS, "guest")]
    board = Recorder.start(
        "b.jsonl", protocol="board", title="Ship", actors=actors, charter={"members": SEATS, "pass": 2}
    )
    board.add("vote", actor="ann", option="approve")
    (warning,) = board.add("vote", actor="guest", option="approve").advice
    assert "guest, who is no member" in warning.message
    assert board.status() == ["a vote on item 1 from bob and cy"]
    board.add("vote", actor="bob", option="block")
    board.add("vote", actor="cy", abstains=True)
    assert board.status() == ["the resolution of item 1, or another ballot"]
    assert "board/threshold" in {each.rule for each in board.add("claim", outcome="approved").advice}
    assert board.status() == ["bob's reason for dissenting on item 1"]


def test_a_step_that_would_make_the_charter_impossible_is_refused():
    start = (
        "record",
        "start",
        "b.jsonl",
        "--protocol",
        "board",
        "--title",
        "Ship",
        *(f"--participant={s}" for s in SEATS),
    )
    assert '"pass" is 4' in cli(*start, "--charter", "pass=4", status=2).stderr
    cli(*start, "--charter", "pass=3")
    assert '"pass" is 3' in cli("record", "convening", "b.jsonl", "--seats", "ann,bob", status=2).stderr
    cli("check", "b.jsonl")


def test_a_text_that_is_not_utf_8_is_refused_and_leaves_the_log_as_it_was():
    chair = [{"id": "fay", "role": "facilitator"}]
    recorder = Recorder.start("run.jsonl", protocol="council", title="Cadence", actors=chair)
    before = Path("run.jsonl").read_bytes()
    with pytest.raises(AccordError, match=r"run\.jsonl: a text holds bytes that are not UTF-8"):
        recorder.add("message", actor="fay", text=b"caf\xe9".decode(errors="surrogateescape"))
    assert Path("run.jsonl").read_bytes() == before
