"""Inputs that the real tools wrote, held to their model-labelled verdicts."""

import runpy
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support import PUBLIC_KEY, cli, contents, samples

from accord_archive.cli import cli as command

FOLDERS = ("accordagents", "council", "counsel", "decide", "hosts", "hosts-untidy")


@pytest.fixture
def scored(monkeypatch, capsys):
    """The samples' own scorer. It gives hundreds of commands, so they run in this process."""
    in_a_new_process = subprocess.run

    def run(words, **options):
        if words[0] != "accord-archive":
            return in_a_new_process(words, **options)
        result = CliRunner().invoke(command, [*map(str, words[1:])], catch_exceptions=False)
        return subprocess.CompletedProcess(words, result.exit_code, result.stdout, result.stderr)

    def score(*arguments):
        scorer = str(samples().parent / "tools" / "score")
        monkeypatch.setattr(sys, "argv", [scorer, *map(str, arguments)])
        status, said = runpy.run_path(scorer)["main"](), capsys.readouterr()
        assert status == 0, said.out + said.err
        return said.out

    monkeypatch.setattr(subprocess, "run", run)
    return score


@pytest.mark.parametrize("folder", [each for each in FOLDERS if each != "council"])
def test_every_input_gets_its_expected_verdicts(scored, folder):
    scored(samples(folder))


@pytest.mark.parametrize(
    ("folder", "readings"), [("council", "council-readings"), ("varied/council", "varied/readings")]
)
def test_every_council_is_right_with_its_reading(scored, folder, readings):
    scored(samples(folder), "--readings", samples(readings))


def test_undeclared_markdown_is_never_judged(scored):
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
