"""The generated workflow, the action and the hook, each run in a scratch repository."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from support import EXAMPLES, ROOT, cli, program, shell, write
from support.logs import ACCORD, COUNCIL, DECIDE, UNSIGNED

INIT = ("init", "--workflow", "--install-from", "git+https://example.org/accord-archive.git@0123abc")
WORKFLOW = ".github/workflows/accord-archive.yml"
UNCOMPILED = {"PIP_COMPILE": "false"}  # pip would compile thousands of modules that `check` never imports


def test_the_workflow_needs_an_address_to_install_from():
    assert "not on PyPI" in cli("init", "--workflow", "--install-from", "accord-archive", status=2).stderr
    assert list(Path().iterdir()) == []


def test_actionlint_and_zizmor_accept_the_workflow_and_the_action():
    shell("git init -q .")
    cli(*INIT)
    shutil.copy(ROOT / "action.yml", "action.yml")
    inputs = dict.fromkeys(yaml.safe_load(Path("action.yml").read_text())["inputs"], "x")
    user = {
        "on": "push",
        "jobs": {"use": {"runs-on": "ubuntu-latest", "steps": [{"uses": "./", "with": inputs}]}},
    }
    write({".github/workflows/user.yml": yaml.dump(user)})
    assert shell(program("actionlint")) == ""
    assert "No findings" in shell(f"zizmor --offline --persona pedantic {WORKFLOW} action.yml")


class Team:
    """A remote, a developer's clone, and a runner that does what the workflow says."""

    def __init__(self, home):
        self.home, self.runs = home, 0

    def job(self, name, branch):
        self.runs += 1
        runner = self.home / f"runner-{self.runs}"
        shell(f"git clone -q --branch {branch} {self.home}/remote.git {runner}")
        given = {
            "ACCORD_ARCHIVE_KEY": Path(".accord-archive/signing.key").read_text(),
            "GH_TOKEN": "unused",
        }
        job, passed, output = yaml.safe_load((runner / WORKFLOW).read_text())["jobs"][name], True, ""
        given["BASE"] = job.get("env", {}).get("BASE", "").replace("${{ github.base_ref }}", "main")
        for step in (
            step
            for step in job["steps"]
            if "run" in step and step["name"] != "Install" and (passed or "if" in step)
        ):
            variables = {key: given[key] for key in {**job.get("env", {}), **step.get("env", {})}} | {
                "GITHUB_STEP_SUMMARY": str(self.home / "summary.md")
            }
            done = subprocess.run(
                ["bash", "-e", "-c", step["run"]],
                cwd=runner,
                env=os.environ | variables,
                capture_output=True,
                text=True,
            )
            passed, output = passed and done.returncode == 0, output + done.stdout + done.stderr
        self.site = runner / "build/site"
        return passed, output

    def propose(self):
        shell("git add -A && git commit -qm Change && git push -qf origin HEAD:change")
        return self.job("check", "change")

    def merge(self):
        shell("git push -q origin HEAD:main")
        passed, output = self.job("seal", "main")
        assert passed, output
        shell("git pull -q origin main")
        cli("verify", self.site)

    def abandon(self):
        shell("git reset -q --hard origin/main")


@pytest.mark.usefixtures("warm_start")
def test_the_whole_story(tmp_path, monkeypatch):
    shell("git init -q --bare -b main remote.git && git clone -q remote.git work")
    monkeypatch.chdir("work")
    team = Team(tmp_path)
    cli(*INIT)
    shell("git add -A && git commit -qm 'Set up'")
    assert "signing.key\n" not in shell("git ls-files")
    team.merge()

    shutil.copytree(EXAMPLES / "council", "decisions/council")
    assert team.propose()[0]
    team.merge()
    first = Path("archive/checkpoint").read_bytes()

    UNSIGNED.save("decisions/bad.jsonl")
    passed, output = team.propose()
    assert not passed
    assert "::error file=decisions/bad.jsonl,line=17" in output

    cli("waive", "--reason", "Bob agreed in person.")
    passed, output = team.propose()
    assert passed
    assert "is new since" in output
    team.merge()
    assert "Bob agreed in person." in (team.site / "decisions/accord/index.html").read_text()

    # History is rewritten with the right key: the bad run's entries give way to a flattering one.
    shell("rm -r archive/entries/000/[23].json archive/records/000/2")
    write({"archive/checkpoint": first})
    cli("seal", ACCORD.save("../flattering.jsonl"))
    cli("verify")
    passed, output = team.propose()
    assert not passed
    assert "rewritten or forked" in output
    team.abandon()

    shell("sed -i '/Customers do not read/d' decisions/council/dissent.md")
    passed, output = team.propose()
    assert not passed
    assert "policy/edited-source" in output
    edit = '[[edits]]\nrun = "sdk-council"\nreason = "Product withdrew it."\n'
    shell("cat >> accord-archive.toml", input=edit)
    assert team.propose()[0]
    team.merge()
    diff = (team.site / "decisions/sdk-council/entry-1/index.html").read_text()
    assert "Product withdrew it." in diff
    assert "Customers do not read" in diff.partition("<del>")[2]


def gitlab_check(home):
    recipe = (ROOT / "docs/ci.md").read_text().rpartition("```yaml")[2].partition("```")[0]
    shell(f"rm -rf {home}/gitlab && git clone -q --single-branch -b change {home}/remote.git {home}/gitlab")
    done = subprocess.run(
        ["bash", "-e", "-c", "\n".join(yaml.safe_load(recipe)["check"]["script"])],
        cwd=home / "gitlab",
        env=os.environ | {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main"},
    )
    return done.returncode == 0


@pytest.mark.usefixtures("warm_start")
def test_a_change_from_an_old_commit_is_held_to_the_targets_tip(tmp_path, monkeypatch):
    shell("git init -q --bare -b main remote.git && git clone -q remote.git work")
    monkeypatch.chdir("work")
    team = Team(tmp_path)
    cli(*INIT)
    shell("git add -A && git commit -qm 'Set up' && git tag old")
    DECIDE.save("decisions/decide.jsonl")
    shell("sed -i '1i fail-on = \"warning\"' accord-archive.toml && git add -A && git commit -qm Stricter")
    team.merge()
    for log, passes in ((COUNCIL, True), (COUNCIL.drop("dissent"), False)):
        shell("git reset -q --hard old")
        log.save("decisions/council.jsonl")
        assert (team.propose()[0], gitlab_check(tmp_path)) == (passes, passes)


def test_a_repository_that_is_not_public_deploys_only_when_told_to():
    cli("init", "--workflow", "--install-from", "git+https://example.org/accord-archive@abc")
    jobs = yaml.safe_load(next(Path(".github/workflows").iterdir()).read_text())["jobs"]
    (deploying,) = (job for job in jobs.values() if "pages" in job["permissions"])
    assert (
        deploying["if"]
        == "github.event.repository.visibility == 'public' || vars.PUBLISH_DECISIONS == 'true'"
    )


def test_the_workflow_keeps_dot_files_and_can_push_as_an_app():
    cli(*INIT)
    steps = yaml.safe_load(Path(WORKFLOW).read_text())["jobs"]["seal"]["steps"]
    by_name = {step.get("name") or step["uses"].partition("@")[0]: step for step in steps}
    assert by_name["actions/upload-pages-artifact"]["with"]["include-hidden-files"] is True
    app = by_name["actions/create-github-app-token"]["id"]
    assert f"steps.{app}.outputs.token" in by_name["Push the archive back"]["env"]["GH_TOKEN"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """This project as it is now, committed or not."""
    copy = tmp_path_factory.mktemp("repository") / "project"
    ignored = shutil.ignore_patterns(".git", ".venv", "build", "__pycache__", ".*_cache", ".hypothesis")
    shutil.copytree(ROOT, copy, ignore=ignored)
    shell("git init -q . && git add -A && git commit -qm Copy", cwd=copy)
    return copy


def test_pre_commit_installs_and_runs_the_hook(repository, tmp_path):
    shell("git init -q team")
    revision = shell("git rev-parse HEAD", cwd=repository).strip()
    write(
        {
            "team/.pre-commit-config.yaml": yaml.dump(
                {"repos": [{"repo": str(repository), "rev": revision, "hooks": [{"id": "accord-archive"}]}]}
            )
        }
    )
    for log, status, expected in ((ACCORD, 0, "Passed"), (UNSIGNED, 1, "bob had not signed")):
        log.save("team/run.jsonl")
        assert expected in shell(
            "git add -A && pre-commit run",
            status=status,
            cwd="team",
            env=os.environ | UNCOMPILED | {"PRE_COMMIT_HOME": str(tmp_path / "cache")},
        )


def test_the_action_installs_itself_and_checks(repository, tmp_path):
    UNSIGNED.save("odd name/run.jsonl")
    install, check = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    runner = os.environ | {
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_ACTION_PATH": str(repository),
        "GITHUB_STEP_SUMMARY": "summary.md",
        "PATHS": "odd name\n",
        "SINCE_REF": "",
        "REQUIRE": "",
        "ALLOW_UNCONFIRMED": "",
    }
    shell(install["run"], env=runner | UNCOMPILED)
    assert "::error file=odd name/run.jsonl" in shell(check["run"], status=1, env=runner | {"FAIL_ON": ""})
    shell(check["run"], env=runner | {"FAIL_ON": "never"})


def test_a_wheel_has_all_that_a_site_needs(repository):
    shell(f"python -m build --installer uv --wheel --outdir dist {repository}")
    shell("python -m venv --without-pip user && uv pip install -q --python user/bin/python dist/*.whl")
    shell(
        f"user/bin/accord-archive init && user/bin/accord-archive build {EXAMPLES} && "
        "user/bin/accord-archive verify build/site"
    )
    shutil.copy(EXAMPLES / "panel/panel.py", ".")
    mypy = "mypy --strict --python-executable user/bin/python"
    shell(f"{mypy} panel.py")
    write({"wrong.py": "from accord_archive import Project\nProject().check().runs[0].state\n"})
    assert 'no attribute "state"' in shell(f"{mypy} wrong.py", status=1)
    (package,) = Path("user").glob("lib/*/site-packages/accord_archive")
    assert all(
        (package / name).exists()
        for name in ("py.typed", "schemas/run-log.schema.json", "recorder/SKILL.md", "scaffold/workflow.yml")
    )
