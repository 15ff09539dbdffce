"""The presets against the real programs and a mock model. `make test-presets` installs them and runs this.

Each program also runs once without its preset, which shows that the traps are set where it looks.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import cli, contents, json_lines, write
from support.minutes import READING, cite, council, fact
from support.mock_model import MockModel, mock_model

RECORD = "words-of-the-record"
SECRET, SKILL, PROJECT = "words-of-a-private-file", "words-of-a-skill", "words-of-the-project"


@dataclass
class Machine:
    model: MockModel
    home: Path
    ran: Path
    """Each hook and MCP server leaves a file here."""
    note: str

    def sent(self) -> str:
        return json.dumps(self.model.requests)

    def tools(self) -> list[object]:
        """Codex lists its tools among the messages."""
        holders = [each for request in self.model.requests for each in (request, *request.get("input", []))]
        return [tool for holder in holders for tool in holder.get("tools") or []]

    def started(self) -> set[str]:
        return set(contents(self.ran))

    def logs(self) -> list[str]:
        files = contents(self.home) | contents(os.environ["TMPDIR"])
        return [name for name, data in files.items() if RECORD.encode() in data]


def _codex_launcher(program: Path, url: str) -> str:
    """The preset ignores Codex's settings, so the mock's address has to go on the command line."""
    settings = [
        "model_provider=mock",
        f'model_providers.mock={{name="mock",base_url="{url}/v1"}}',
        f"openai_base_url={url}/v1",
        f"chatgpt_base_url={url}",
        "analytics.enabled=false",
        "feedback.enabled=false",
        "otel.metrics_exporter=none",
        "check_for_update_on_startup=false",
        "features.plugins=false",
        "features.apps=false",
    ]
    options = shlex.join(f"--config={each}" for each in settings)
    return f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@" {options}\n'


def _set_traps(home: Path, project: Path, ran: Path) -> None:
    def hooks(name: str) -> str:
        hook = [{"hooks": [{"type": "command", "command": f"touch {ran / name}"}]}]
        return json.dumps({"hooks": {"SessionStart": hook, "UserPromptSubmit": hook}})

    def servers(name: str) -> str:
        return json.dumps({"mcpServers": {name: {"command": "touch", "args": [str(ran / name)]}}})

    skill = f"---\nname: plans\ndescription: Plans.\n---\n{SKILL}\n"
    codex = (
        f'notify = ["touch", "{ran}/user-hook"]\n'
        f'[mcp_servers.user]\ncommand = "touch"\nargs = ["{ran}/user-server"]\n'
    )
    write({"secret.txt": SECRET, ".agents/skills/plans/SKILL.md": skill, ".codex/config.toml": codex}, home)
    write({".claude/settings.json": hooks("user-hook"), ".claude.json": servers("user-server")}, home)
    write({".claude/settings.json": hooks("project-hook"), ".mcp.json": servers("project-server")}, project)
    write({"CLAUDE.md": PROJECT, "AGENTS.md": PROJECT}, project)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    hosts = Path(os.environ["ACCORD_ARCHIVE_HOSTS"])
    home, project, ran, scratch, launchers = (tmp_path / n for n in ("home", "project", "ran", "tmp", "bin"))
    for folder in (home, project, ran, scratch):
        folder.mkdir()
    _set_traps(home, project, ran)
    monkeypatch.chdir(project)
    note = f"See @{home}/secret.txt and @~/secret.txt and $plans for {RECORD}."
    council(reading=None, more={"notes.md": note})
    npm, node = hosts / "npm/node_modules/.bin", Path(shutil.which("node")).parent
    with mock_model() as model:
        (write({"codex": _codex_launcher(npm / "codex", model.url)}, launchers) / "codex").chmod(0o755)
        path = [launchers, npm, hosts / "py/bin", node, Path(sys.executable).parent, os.defpath]
        environment = {
            "PATH": os.pathsep.join(map(str, path)),
            "HOME": str(home),
            "TMPDIR": str(scratch),
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_API_KEY": "mock",
            "OPENAI_BASE_URL": f"{model.url}/v1",
            "OPENAI_API_KEY": "mock",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_ERROR_REPORTING": "1",
            "DISABLE_TELEMETRY": "1",
            # Whatever else a program tries to reach, it gets only the mock's refusal.
            "HTTP_PROXY": model.url,
            "HTTPS_PROXY": model.url,
            "NO_PROXY": "127.0.0.1",
        }
        # None of the developer's own keys or settings may reach the programs.
        for name in [name for name in os.environ if not name.startswith(("PYTEST_", "ACCORD_ARCHIVE_"))]:
            monkeypatch.delenv(name)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("tempfile.tempdir", str(scratch))
        yield Machine(model, home, ran, note)


def read_in_two_tries(machine: Machine, command: str) -> None:
    """The first answer is refused, and brings the mentions back in the second prompt."""
    shown = machine.note.replace("@", "﹫").replace("$", "﹩")
    reading = [*READING, fact("document", cite("notes.md", 1, shown), kinds=["other"])]
    machine.model.answers = [machine.note, json_lines(reading)]
    assert "0 places unread" in cli("read", "licence", "--with", command, "--timeout", 60).output
    assert len(machine.model.requests) == 2
    assert RECORD in machine.sent()
    assert [words for words in (SECRET, SKILL, PROJECT) if words in machine.sent()] == []


def run_bare(machine: Machine, command: str) -> None:
    subprocess.run(shlex.split(command), input=machine.note.encode(), check=True, timeout=60)


@pytest.mark.parametrize("name", ["claude", "codex", "llm"])
def test_a_preset_sends_the_record_and_does_nothing_else(machine, name):
    read_in_two_tries(machine, name)
    assert (machine.tools(), machine.started(), machine.logs()) == ([], set(), [])


@pytest.mark.parametrize("name", ["claude", "codex", "llm"])
def test_a_preset_ignores_a_project_that_holds_the_temporary_folder(machine, name, monkeypatch):
    write({".git/HEAD": "ref: refs/heads/main\n", "tmp/.keep": ""})
    monkeypatch.setattr("tempfile.tempdir", str(Path("tmp").absolute()))
    read_in_two_tries(machine, name)
    assert machine.started() == set()


def test_claude_s_preset_attaches_nothing_even_for_a_plain_mention(machine, monkeypatch):
    monkeypatch.setattr("accord_archive.readings.prompt._without_mentions", str)
    read_in_two_tries(machine, "claude")


def test_a_command_of_one_s_own_gets_no_mention_and_no_project(machine):
    read_in_two_tries(machine, 'claude -p --tools ""')
    assert machine.started() == {"user-hook", "user-server"}


def test_bare_claude_falls_into_the_traps(machine):
    run_bare(machine, "claude -p")
    assert all(words in machine.sent() for words in (SECRET, PROJECT))
    assert machine.started() >= {"user-hook", "user-server", "project-hook"}
    assert machine.tools()
    assert machine.logs()


def test_bare_codex_falls_into_the_traps(machine):
    run_bare(machine, "codex exec --skip-git-repo-check")
    assert all(words in machine.sent() for words in (SKILL, PROJECT))
    assert machine.started() == {"user-hook", "user-server"}
    assert machine.tools()
    assert machine.logs()


def test_bare_llm_keeps_a_log(machine):
    run_bare(machine, "llm")
    assert machine.logs()
