"""Inputs that the real tools wrote, held to their model-labelled verdicts."""

import subprocess
import sys

import pytest
from support import PUBLIC_KEY, cli, contents, samples

FOLDERS = ("accordagents", "council", "counsel", "decide", "hosts", "hosts-untidy")


def scored(*arguments):
    command = [sys.executable, samples().parent / "tools" / "score", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("folder", [each for each in FOLDERS if each != "council"])
def test_every_input_gets_its_expected_verdicts(folder):
    scored(samples(folder))


@pytest.mark.parametrize(
    ("folder", "readings"), [("council", "council-readings"), ("varied/council", "varied/readings")]
)
def test_every_council_is_right_with_its_reading(folder, readings):
    scored(samples(folder), "--readings", samples(readings))


def test_undeclared_markdown_is_never_judged():
    assert "0 judged on a guess" in scored("--bare", *map(samples, ("traps", "public", "varied/council")))


@pytest.mark.parametrize("folder", FOLDERS)
def test_they_seal_publish_and_verify_and_are_left_as_they_were(folder, key):
    before = contents(samples(folder))
    cli("build", samples(folder))
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--source", samples(folder))
    archive = contents("archive")
    cli("seal", samples(folder))
    assert contents("archive") == archive
    assert contents(samples(folder)) == before
    assert not any(b"/home/" in data for data in archive.values())
