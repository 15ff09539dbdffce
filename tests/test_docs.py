"""The manual's commands and examples, as they are written."""

import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import yaml
from support import EXAMPLES, ROOT, broken, cli, only_run, program, serving, shell, write
from support.github import GitHub, pull, review
from support.github import serving as serving_github

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These start in an empty folder, and each has a test of its own.
WALKTHROUGHS = [ROOT / "docs/tutorial.md", *(ROOT / "docs/guides").glob("*.md")]


def blocks(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```", Path(ROOT, page).read_text(), re.M | re.S)
    return [textwrap.dedent(block) for block in found]


def follow(page, language="sh", change=("", "")):
    """Runs a page's commands, checks that they print what the page shows, and returns their output."""
    output = shell("\n".join(blocks(page, language)).replace(*change))
    assert "Traceback" not in output
    for shown in blocks(page, "text"):
        assert shown.rstrip() in output
    return output


@pytest.fixture
def decisions(tmp_path):
    shutil.copytree(EXAMPLES, "decisions")
    elsewhere = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "XDG_")
    return {name: value for name, value in os.environ.items() if not name.startswith(elsewhere)} | {
        "HOME": str(tmp_path)
    }


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "sh") and page not in WALKTHROUGHS],
    ids=lambda page: page.name,
)
def test_commands_run(page, decisions):
    if page.name == "README.md":
        for breach in ("accords/automatic-deploys.jsonl", "minutes/release-4-3.md"):
            Path("decisions", breach).unlink()  # with it, `check` rightly exits 1
        shutil.rmtree("decisions/signed-board")  # without its list of signers, `check` rightly exits 3
    script = "\n".join(block for block in blocks(page, "sh") if "make test" not in block)
    assert "Traceback" not in shell(script, env=decisions)


@pytest.mark.parametrize(
    "damaged",
    [
        None,
        "records/000/1/texts.jsonl",
        "records/000/1/report.json",
        "entries/000/1.json",
        "entries/000/5.json",
        "checkpoint",
    ],
)
def test_openssl_recipe(decisions, damaged):
    program("openssl")
    cli("keygen", "publisher")
    cli("seal", "decisions", "--key", "publisher")
    if damaged:
        data = Path("archive", damaged).read_bytes()
        write({damaged: data[:20] + (b"0" if data[20:21] != b"0" else b"1") + data[21:]}, "archive")
    (recipe,) = blocks("docs/verifying.md", "bash")
    done = subprocess.run(["bash", "-c", recipe], capture_output=True, text=True)
    assert (done.returncode == 0, "Entry 1 is sealed." in done.stdout) == (not damaged, not damaged), (
        done.stderr
    )


def test_library_example(decisions):
    example = "\n".join(blocks("docs/library.md", "python"))
    output = subprocess.run(
        [sys.executable, "-c", example], capture_output=True, text=True, check=True
    ).stdout
    assert "log-retention True" in output
    assert "automatic-deploys approved in-progress" in output
    assert "council/seats-named error" in output


@pytest.mark.parametrize(
    ("change", "status", "output"),
    [
        (("", ""), 0, "Deploying."),
        (('"ops": "approve"', '"ops": "block"'), 1, "it needs 3 of the 5 members"),
        (('"ops": "approve"', '"intern": "approve"'), 1, "intern, who is no member"),
        (('"ops": "approve"', '"ops": "hmm"'), 1, "its evidence gives unknown"),
    ],
)
def test_deploy_gate(change, status, output):
    (gate,) = blocks("docs/guides/gate-a-panel.md", "python")
    done = subprocess.run([sys.executable, "-c", gate.replace(*change)], capture_output=True, text=True)
    assert (done.returncode, len(gate.splitlines()) < 20, list(Path().iterdir())) == (status, True, [])
    assert output in done.stdout + done.stderr


def test_the_steps_for_a_new_protocol():
    package = Path(shutil.copytree(ROOT / "accord_archive", "copy/accord_archive"))
    for block in blocks("docs/development.md", "python"):
        write({re.match(r"# ([\w/.]+)", block)[1]: block}, package)
    registry = package / "protocols/__init__.py"
    registry.write_text(registry.read_text().replace("NAMES = (", 'NAMES = ("signoff", '))
    output = shell(
        """
        accord-archive record start run.jsonl --protocol signoff --title Ship --id ship --participant ann
        accord-archive record status run.jsonl
        accord-archive record sign-off run.jsonl --actor ann --text "It can ship."
        accord-archive check run.jsonl --require-outcome
        accord-archive record sign-off run.jsonl --actor facilitator --text "I agree." || true
        accord-archive init
        accord-archive build run.jsonl
        accord-archive verify build/site
        python -m accord_archive.schemagen .
        """,
        env=os.environ | {"PYTHONPATH": str(package.parent.absolute())},
    )
    assert "Needs a sign-off." in output
    assert "error[signoff/by-another]" in output
    page = Path("build/site/decisions/ship/index.html").read_text()
    assert all(words in page for words in ("It can ship.", "signed off alone"))
    assert '"sign-off"' in Path("run-log.schema.json").read_text()


def test_the_rule_and_the_source_for_contributors():
    package = Path(shutil.copytree(ROOT / "accord_archive", "copy/accord_archive"))
    for block in blocks("CONTRIBUTING.md", "python"):
        with Path("copy", re.match(r"# ([\w/.]+)", block)[1]).open("a") as module:
            module.write(f"\n\n{block}")
    registry = package / "sources/__init__.py"
    registry.write_text(registry.read_text().replace("SOURCES = (", 'SOURCES = ("poll",'))
    write({"poll.json": '{"poll": "7", "votes": {"ann": "no", "bob": "no"}, "passed": true}'})
    output = shell("accord-archive check poll.json -v", status=1, env=os.environ | {"PYTHONPATH": "copy"})
    assert "error[board/threshold]" in output
    assert re.search(r"holds +board/chair-abstains", output)
    write({"poll.json": '{"poll": "7", "votes": {"ann": "no", "bob": true, "cy": true}, "passed": true}'})
    shell("accord-archive check poll.json", status=3, env=os.environ | {"PYTHONPATH": "copy"})


def test_run_log_example():
    write({"run.jsonl": blocks("docs/sources/run-log.md", "json")[0]})
    assert (broken(run := only_run("run.jsonl")), run["recomputed"]) == (set(), "approved")


def test_settings_examples(decisions):
    write(
        {
            "accord-archive.toml": "\n".join(
                blocks("docs/settings.md", "toml")
                + blocks("docs/ci.md", "toml")
                + blocks("docs/boards.md", "toml")
            )
        }
    )
    report = json.loads(cli("check", "--format", "json", status=1).stdout)
    assert "docs-home-2027" in [run["id"] for run in report["runs"]]


def test_yaml_examples_parse():
    assert all(next(yaml.safe_load_all(block)) for page in PAGES for block in blocks(page, "yaml"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)(?:#([^)]+))?\)", page.read_text()):
        assert (page.parent / target).exists(), target
        if anchor:
            assert re.search(
                rf"^#+ {anchor.replace('-', '[ -]')}$", (page.parent / target).read_text(), re.M | re.I
            ), anchor


def test_each_promise_of_the_threat_model_names_tests_that_exist():
    tests = {
        name
        for file in (ROOT / "tests").rglob("test_*.py")
        for name in re.findall(r"def (test_\w+)", file.read_text())
    }
    lines = (ROOT / "docs/threat-model.md").read_text().splitlines()
    promises = [line for line in lines if line.startswith("| ") and not line.endswith("| Tests |")]
    assert promises
    for promise in promises:
        named = re.findall(r"`(test_\w+)`", promise)
        assert named, promise
        assert tests >= set(named)


@pytest.mark.parametrize("is_edited", [False, True])
def test_ssh_keygen_accepts_our_signatures_and_we_accept_its(is_edited):
    program("ssh-keygen")
    shell("\n".join(blocks("docs/signatures.md", "sh")))
    if is_edited:
        write({"board.jsonl": Path("board.jsonl").read_text().replace(r"\"approve\"", r"\"block\"", 1)})
    (recipe,) = blocks("docs/signatures.md", "bash")
    done = subprocess.run(["bash", "-c", recipe], capture_output=True, text=True)
    assert (done.returncode == 0, done.stdout.count('Good "accord-archive" signature')) == (
        (False, 0) if is_edited else (True, 7)
    ), done.stderr
    signed = json.loads(
        cli(
            "check", "board.jsonl", "--signers", "allowed_signers", "--format", "json", status=is_edited
        ).stdout
    )
    assert signed["runs"][0]["signatures"][-1]["standing"] == "own-key"


def test_the_tutorial_shows_what_it_says():
    output = follow("docs/tutorial.md")
    for words in ("failed, with status 1", "The forgery was caught."):
        assert words in output
    assert "decisions/release-cadence/index.html" in output.partition("Verified")[2]
    run = only_run("decisions")
    assert (run["protocol"], run["status"]) == ("board", "confirmed")
    assert {result["verdict"] for result in run["results"]} == {"holds", "not-applicable"}


def test_the_guide_to_gating_a_panel():
    assert "Deploying." in follow("docs/guides/gate-a-panel.md").partition("Not deploying.")[2]


def test_the_guide_to_auditing_pull_requests(monkeypatch, tmp_path_factory):
    program("gh")
    pulls = [pull(review("ann", "APPROVED")), pull(review("bob", "CHANGES_REQUESTED"), number=8)]
    with serving_github(GitHub(pulls), monkeypatch, tmp_path_factory.mktemp("gh")):
        output = follow("docs/guides/audit-pull-requests.md", "bash", ("OWNER/REPO", "example/tool"))
    assert "error[board/threshold]" in output.partition("failed, with status 1")[0]
    statuses = json.loads(cli("verify", "build/site", "--format", "json").stdout)["statuses"]
    assert sorted(statuses.values()) == ["breach", "confirmed"]


def test_the_guide_to_publishing_minutes():
    assert "Verified" in follow("docs/guides/publish-minutes.md")
    assert only_run("decisions")["status"] == "confirmed"


def test_the_guide_to_verifying_a_site(decisions, tmp_path_factory, monkeypatch):
    cli("init")
    cli("build")
    site = Path("build/site").absolute()
    key = Path(".accord-archive/signing.key.pub").read_text()
    monkeypatch.chdir(tmp_path_factory.mktemp("stranger"))
    write({"publisher.pub": key})
    with serving(site) as address:
        output = follow("docs/guides/verify-a-site.md", "bash", ("https://example.org/decisions/", address))
    assert "Verified" in output
    assert "error[accord/current-signatures]" in output
    assert "automatic-deploys" in Path("audit.html").read_text()


def test_the_readmes_first_command():
    command = blocks("README.md", "sh")[0].splitlines()[0].removeprefix("pipx run --spec . ")
    assert blocks("README.md", "text")[0] in shell(command, status=1, cwd=ROOT)


def test_the_example_of_minutes_is_confirmed():
    write({"minutes.md": blocks("docs/minutes.md", "markdown")[0]})
    assert (broken(run := only_run("minutes.md")), run["status"]) == (set(), "confirmed")
