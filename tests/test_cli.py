import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, cli, samples, shell
from support.logs import ACCORD, COUNCIL, UNSIGNED

import accord_archive
from accord_archive.cli import cli as group


def listed(*options):
    return [
        run["id"] for run in json.loads(cli("list", EXAMPLES, "--format", "json", *options).stdout)["runs"]
    ]


@pytest.mark.parametrize("command", group.list_commands(None))
def test_help_has_an_example(command):
    assert f"accord-archive {command}" in cli(command, "--help").output.partition("Example")[2]


def test_version_and_completion():
    assert shell("accord-archive --version").startswith("accord-archive 0.")
    words = {
        "_ACCORD_ARCHIVE_COMPLETE": "bash_complete",
        "COMP_WORDS": "accord-archive explain council/run",
        "COMP_CWORD": "2",
    }
    assert shell("accord-archive", env=os.environ | words).strip() == "plain,council/runoff"


def test_misspellings_get_a_suggestion():
    assert "check" in cli("chek", status=2).stderr
    assert "council/runoff" in cli("explain", "runof", status=2).stderr
    assert "sdk-council" in cli("list", EXAMPLES, "--run", "sdk-counsel", status=2).stderr


def test_explain_knows_what_the_gate_reports():
    assert "only what is known" in cli("explain", "policy/link").stdout


def test_runs_are_chosen_by_id_protocol_and_date():
    assert listed("--run", "decide-15b2") == ["decide-15b2dc61627d"]
    assert listed("--protocol", "counsel") == ["search-on-postgres"]
    assert listed("--from", "2026-10-01", "--to", "2026-10-06") == ["sdk-council"]


def test_no_run_is_an_error_unless_allowed():
    assert "no run found" in cli("check", ".", status=2).stderr
    cli("check", ".", "--allow-empty")


def test_one_unreadable_file_hides_no_other_result():
    Path("bad.jsonl").write_text(ACCORD.save().read_text().replace('"number": 1', '"number": "one"'))
    result = cli("check", "bad.jsonl", UNSIGNED.save(), status=2)
    assert "bad.jsonl:13" in result.stderr
    assert "bob had not signed" in result.stdout


def test_standard_input_and_a_closed_pipe():
    assert "<stdin>:17" in shell(f"accord-archive check - < {UNSIGNED.save()}", status=1)
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(["accord-archive", "rules"], stdout=writing, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_stops_cleanly():
    os.mkfifo("pipe")
    process = subprocess.Popen(
        ["accord-archive", "check", "pipe"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with Path("pipe").open("w"):  # it opens once the program is reading
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"Stopped.\n", 130)


def on_a_terminal(*arguments, typed=b""):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        ["accord-archive", *arguments],
        stdin=theirs,
        stderr=theirs,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(theirs)
    os.write(ours, typed)
    output = b""
    try:
        while chunk := os.read(ours, 4096):
            output += chunk
    except OSError:  # how Linux ends a terminal's output
        pass
    return process.wait(), output


def test_progress_is_for_terminals_only_and_workers_keep_the_order():
    for number in range(100):
        COUNCIL.headed(id=f"run-{number:03}").save(f"logs/{number:03}.jsonl")
    assert b"Reading" in on_a_terminal("check", "logs")[1]
    report = json.loads(shell("accord-archive check logs --format json"))
    assert [run["id"] for run in report["runs"]] == [f"run-{number:03}" for number in range(100)]


def test_a_terminal_is_asked_before_a_whole_chat_store_is_sealed(key):
    status, output = on_a_terminal("seal", samples("accordagents"), typed=b"n\n")
    assert (status, b"Seal them all?" in output, Path("archive").exists()) == (130, True, False)
    assert on_a_terminal("seal", samples("accordagents"), typed=b"y\n")[0] == 0


def test_checking_and_verifying_do_not_load_mkdocs(key):
    cli("seal", EXAMPLES)
    for arguments in (["check", EXAMPLES], ["verify", "archive"]):
        imports = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "accord_archive", *arguments],
            capture_output=True,
            text=True,
        ).stderr
        assert "pydantic" in imports
        assert "mkdocs" not in imports


def test_the_public_api():
    assert [getattr(accord_archive, name) is not None for name in accord_archive.__all__] == [True] * 14
    assert {"AccordError", "Project", "Recorder", "check", "read", "verify"} < {*accord_archive.__all__}
    assert accord_archive.check(EXAMPLES) == json.loads(
        cli("check", EXAMPLES, "--format", "json", status=1).stdout
    )
    ((header, *events),) = accord_archive.read(ACCORD.save())
    assert (header["id"], len(events)) == ("accord", len(ACCORD.events))
    with pytest.raises(accord_archive.AccordError, match="missing: no such file"):
        accord_archive.read("missing")
