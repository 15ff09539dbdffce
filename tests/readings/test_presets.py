"""What `read --with` hands to a program. `real_presets.py` shows what the real programs make of it."""

import json
import os
import sys
from pathlib import Path

import pytest
from support import cli, json_lines, only_run, write
from support.minutes import READING, cite, council, fact

from accord_archive.readings.prompt import with_plain_signs

PROGRAM = f"""#!{sys.executable}
import json, os, pathlib, sys
here = pathlib.Path(__file__).parents[1]
if sys.argv[1:2] == ["debug"]:
    sys.exit(print((here / "models").read_text()))
lists = [json.loads(each.split("=", 2)[2]) for each in sys.argv if "model_catalog_json" in each]
call = dict(
    arguments=sys.argv[1:], folder=os.getcwd(), files=os.listdir(), prompt=sys.stdin.read(),
    attachments=os.environ.get("CLAUDE_CODE_DISABLE_ATTACHMENTS"),
    models=[json.load(open(each)) for each in lists],
)
pathlib.Path("left-behind").touch()
is_first = not (here / "calls").exists()
with open(here / "calls", "a") as calls:
    print(json.dumps(call), file=calls)
print('{{"format": "see @/etc/a and $b"}}' if is_first else (here / "answer").read_text())
"""
MODELS = {"models": [{"slug": "a", "tool_mode": "code_mode_only", "experimental_supported_tools": ["clock"]}]}
NOTE = 'Ask @dana, or see @/tmp/a.txt, @"b c.txt" and \\@d for $5 or $skill.'


@pytest.fixture(autouse=True)
def _programs(monkeypatch):
    write({"answer": json_lines(READING), "models": json.dumps(MODELS)})
    for name in ("claude", "codex", "llm"):
        (write({name: PROGRAM}, "bin") / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").absolute()))
    monkeypatch.delenv("CLAUDE_CODE_DISABLE_ATTACHMENTS", raising=False)


def calls():
    return [json.loads(line) for line in Path("calls").read_text().splitlines()]


def small(text):
    return text.replace("@", "﹫").replace("$", "﹩")


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("claude", {"--tools=", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"}),
        ("codex", {"--ephemeral", "--ignore-user-config", "--disable=shell_tool", "--disable=hooks"}),
        ("llm", {"--no-log"}),
    ],
)
def test_a_preset_starts_its_program_with_the_safe_options(name, needed):
    assert "safe preset" not in cli("read", council(reading=None), "--with", name).output
    assert all(needed <= set(call["arguments"]) for call in calls())
    assert calls()[0]["attachments"] == ("1" if name == "claude" else None)


def test_codex_gets_its_own_models_without_their_tools():
    cli("read", council(reading=None), "--with", "codex")
    (model,) = calls()[0]["models"][0]["models"]
    assert (model["slug"], model["tool_mode"], model["experimental_supported_tools"]) == ("a", None, [])


@pytest.mark.parametrize("models", ["Usage: codex", "[]", "{}", '{"models": [1]}'])
def test_codex_gets_no_record_if_its_tools_cannot_be_taken_away(models):
    write({"models": models})
    assert "was not given the record" in cli("read", council(), "--with", "codex", status=2).stderr
    assert not Path("calls").exists()


def test_a_preset_whose_program_is_missing_or_broken_says_so():
    Path("bin/llm").unlink()
    assert "was not found; install it" in cli("read", council(), "--with", "llm", status=2).stderr
    write({"bin/claude": b"\0"})
    assert "could not be started" in cli("read", "licence", "--with", "claude", status=2).stderr


def test_a_preset_s_program_with_other_options_gets_a_note():
    output = cli("read", council(reading=None), "--with", "claude -p").stderr
    assert "only --with claude, with no more, is the safe preset" in output
    assert calls()[0]["arguments"] == ["-p"]


@pytest.mark.parametrize("command", ["claude", "codex", "llm", 'claude -p --tools ""'])
def test_each_try_has_a_fresh_empty_folder_and_no_mention(command):
    cli("read", council(("## Seats", f"{NOTE}\n## Seats"), reading=None), "--with", command)
    first, second = calls()
    assert len({first["folder"], second["folder"], os.fspath(Path.cwd())}) == 3
    assert small("see @/etc/a and $b") in second["prompt"]
    for call in (first, second):
        assert (call["files"], Path(call["folder"]).exists()) == ([], False)
        assert small(NOTE) in call["prompt"]
        assert not {"@", "$"} & set(call["prompt"])


def with_note(name):
    return [*READING, fact("document", cite(name, 1, NOTE), kinds=["other"])]


@pytest.mark.parametrize(
    "spelt",
    [str, small, lambda text: text.replace("@", "\\uFE6B").replace("$", "\\ufe69")],
    ids=["plain", "as shown", "escaped"],
)
def test_a_model_may_give_the_signs_in_either_form(spelt):
    write({"answer": spelt(json_lines(with_note("@notes.md")))})
    cli("read", council(reading=None, more={"@notes.md": NOTE}), "--with", "llm")
    assert (
        json.loads(Path("licence/reading.jsonl").read_text().splitlines()[-1]) == with_note("@notes.md")[-1]
    )


def test_an_answer_from_a_chat_window_may_quote_the_signs_as_shown():
    files = {"notes.md": NOTE, "reading.jsonl": small(json_lines(with_note("notes.md")))}
    assert only_run(council(reading=None, more=files))["reading"]["unread"] == []


def test_a_quoted_backslash_starts_no_escape():
    assert with_plain_signs(r'"\\ufe6b \\\ufe6b"') == r'"\\ufe6b \\@"'
