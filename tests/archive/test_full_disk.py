"""A write that fails leaves nothing in the way of a second try."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest
from support import cli, write

START = ["record", "start", "run.jsonl", "--protocol", "board", "--title", "T", "--participant", "ann"]


def without_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.parametrize("words", [START, ["keygen", "new.key"], ["init"]], ids=lambda words: words[0])
def test_a_command_can_be_repeated_once_there_is_room(words):
    command = [sys.executable, "-B", "-m", "accord_archive", *words]
    failed = subprocess.run(command, preexec_fn=without_room, capture_output=True, text=True, check=False)
    assert (failed.returncode, "file too large" in failed.stderr) == (2, True)
    assert not [path for path in Path().rglob("*") if path.is_file()]
    cli(*words)


def test_the_recorder_refuses_a_step_that_check_would():
    write({"accord-archive.toml": "[limits]\nline_bytes = 1000"})
    cli(*START)
    said = cli("record", "message", "run.jsonl", "--actor", "ann", "--text", "Long. " * 200, status=2).stderr
    assert "nothing was recorded" in said
    cli("check", "run.jsonl")
