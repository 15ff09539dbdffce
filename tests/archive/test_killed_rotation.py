"""After a rotation is killed, the command that a message names works."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import PUBLIC_KEY, cli
from support.archives import entries
from support.logs import ACCORD, COUNCIL

KILLED_AT_THE_CHECKPOINT = """
import os, sys
from accord_archive.cli import main

sys.addaudithook(lambda name, on: name == "os.rename" and str(on[1]).endswith("checkpoint") and os._exit(9))
main()
"""


@pytest.fixture(autouse=True)
def _archive(key, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("state").absolute()))
    cli("seal", ACCORD.save())
    cli("keygen", "next.key")


def kill_a_rotation():
    command = [sys.executable, "-c", KILLED_AT_THE_CHECKPOINT, "rotate", "next.key"]
    assert subprocess.run(command).returncode == 9
    assert "rotate was cut short, run it again" in cli("verify", "archive", status=1).output


def kinds():
    cli("verify", "archive", "--trust", PUBLIC_KEY)
    return [entry["kind"] for entry in entries()]


@pytest.mark.parametrize("has_news", [False, True])
def test_seal_with_the_old_key_undoes_it(has_news, caplog):
    kill_a_rotation()
    output = cli("seal", (COUNCIL if has_news else ACCORD).save()).output
    assert "cut short is undone" in output + caplog.text
    assert kinds() == ["genesis", "record", *["record"] * has_news]
    cli("rotate", "next.key")
    assert kinds()[-1] == "rotation"


def test_a_dry_run_with_the_old_key_names_a_command_that_works():
    kill_a_rotation()
    assert "run accord-archive rotate again" in cli("seal", COUNCIL.save(), "--dry-run", status=2).output
    cli("rotate", "next.key")
    cli("seal", "council.jsonl", "--dry-run", "--key", "next.key")
    assert kinds() == ["genesis", "record", "rotation"]


def test_seal_with_the_new_key_finishes_it():
    kill_a_rotation()
    cli("seal", COUNCIL.save(), "--key", "next.key")
    assert kinds() == ["genesis", "record", "rotation", "record"]


@pytest.mark.parametrize(
    "finish", [None, ("rotate", "next.key"), ("seal", "accord.jsonl", "--key", "next.key")]
)
def test_a_finished_rotation_is_not_undone_when_an_old_checkpoint_comes_back(finish):
    shutil.copy("archive/checkpoint", "old")
    if finish:
        kill_a_rotation()
    cli(*finish or ("rotate", "next.key"))
    shutil.copy("old", "archive/checkpoint")
    assert "run accord-archive rotate again" in cli("seal", COUNCIL.save(), status=2).output
    cli("rotate", "next.key")
    assert kinds() == ["genesis", "record", "rotation"]
