"""The server, as a process of its own, driven by the SDK's client."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, cli, contents, write
from support.logs import ACCORD, COUNCIL, DRAFTS, TOKEN, UNSIGNED
from support.mcp import session
from support.sittings import ACTORS, BATCHES, DOCUMENTS


def test_a_whole_council_with_a_drifted_vote_and_a_slip_is_fully_proven():
    log, answers = "cadence/run.jsonl", []

    async def talk(call):
        started = await call(
            "start_run",
            log=log,
            protocol="council",
            title="Releases",
            actors=ACTORS,
            header={"id": "cadence"},
        )
        assert "fault?: invented|brand|no-context" in started["steps"]["vote"]
        answers.extend([await call("record_steps", log=log, steps=steps) for steps in BATCHES])
        write(DOCUMENTS, "cadence")
        answers.append(await call("check_path", path="cadence"))
        answers.append(
            await call("find_decisions", words="WEEKLY help", only_in_force=True, only_open_dissent=True)
        )
        assert (await call("find_decisions", words="okapi"))["found"] == 0
        assert (await call("run_status", log=log))["outcome"] == "resolved"

    session(talk)
    *quiet, drifted, slipped, ended, checked, found = answers
    assert len(answers) + 1 <= 15
    assert [each["advice"] for each in (*quiet, ended)] == [[]] * 6
    assert "option C was eliminated in round 2" in drifted["advice"][0]["message"]
    assert "an exclusion that notes legal's invalid vote" in drifted["needs"]
    assert [(each["step"], each["rule"]) for each in slipped["advice"]] == [
        ("slip", "council/explicit-tally")
    ]
    assert ended["needs"] == []
    (run,) = checked["runs"]
    assert (run["id"], run["findings"], run["unproven"], run["corrected"]) == ("cadence", [], [], ["slip"])
    assert [each["ref"] for each in found["decisions"][0]["open_dissent"]] == [
        "cadence#1@support",
        "cadence#2@product",
    ]


@pytest.mark.usefixtures("warm_start")
def test_it_has_few_tools_and_none_that_seals():
    async def talk(call):
        tools = (await call.client.list_tools()).tools
        assert all(len(tool.description) > 80 and tool.input_schema["properties"] for tool in tools)
        writing = {tool.name for tool in tools if not tool.annotations.read_only_hint}
        assert (len(tools), writing) == (7, {"start_run", "record_steps", "hand_in_reading"})

    session(talk)


@pytest.mark.usefixtures("warm_start")
def test_it_refuses_a_path_outside_its_folders(key):
    COUNCIL.save("outside/log.jsonl")
    COUNCIL.save("inside/own.jsonl")
    write({"outside/notes.md": "# The okapi plan", "inside-too/x.md": "# More"})
    cli("seal", "inside", "--archive", "inside/archive")
    Path("inside/link").symlink_to("../outside")
    Path("inside/own.jsonl.torn").symlink_to("../outside/notes.md")
    before = contents(".")

    async def talk(call):
        step, start = {"type": "round", "round": 9}, {"protocol": "council", "title": "x", "actors": []}
        for folder in ("../outside", str(Path("outside").absolute()), "link", "../inside-too"):
            refusals = [
                await call("check_path", True, path=folder),
                await call("find_decisions", True, path=folder),
                await call("reading_prompt", True, path=folder),
                await call("hand_in_reading", True, path=folder, reading="{}"),
                await call("run_status", True, log=f"{folder}/log.jsonl"),
                await call("record_steps", True, log=f"{folder}/log.jsonl", steps=[step]),
                await call("start_run", True, log=f"{folder}/new.jsonl", **start),
            ]
            assert all("outside this server's folders" in each for each in refusals), refusals
        assert "outside" in await call("record_steps", True, log="own.jsonl", steps=[step])
        sealed = "archive/records/000/1/run.jsonl"
        assert "writes nothing in an archive" in await call("record_steps", True, log=sealed, steps=[step])
        assert ".jsonl" in await call("start_run", True, log="accord-archive.toml", **start)
        assert "okapi" not in await call("reading_prompt", True, path=".")

    session(talk, "inside")
    assert contents(".") == before


@pytest.mark.usefixtures("warm_start")
def test_it_returns_no_text_that_a_seal_would_withhold(key):
    minutes = (EXAMPLES / "minutes/changelog.md").read_text()
    write({"minutes.md": f"{minutes}\nUse {TOKEN} for it.\n\nAsk the Okapi Group first.\n"})
    UNSIGNED.set("report", text=f"Consensus: approved. {DRAFTS['ann']}").save()
    cli("seal", COUNCIL.set("resolution", text="Release weekly, as the Okapi Group wants.").save())
    cli("redact", "--matching", "Okapi Group", "--reason", "Asked to.")
    ACCORD.headed(id="later", title="For the Okapi Group").save()
    header = (EXAMPLES / "minutes/changelog.md.reading.jsonl").read_text().split("\n")[0]
    fishing = [
        {
            "type": "vote",
            "actor": "packager",
            "option": "A",
            "cite": [{"path": "minutes.md", "line": n, "quote": "x y z"}],
        }
        for n in range(len(minutes.split("\n")), len(minutes.split("\n")) + 4)
    ]
    said = []

    async def talk(call):
        said.extend([await call(tool, path=".") for tool in ("check_path", "find_decisions")])
        said.append(await call("reading_prompt", path="minutes.md"))
        said.append(await call("reading_prompt", True, path="accord.jsonl"))
        said.append(
            await call(
                "hand_in_reading",
                True,
                path="minutes.md",
                reading="\n".join([header, *map(json.dumps, fishing)]),
            )
        )
        key.unlink()
        said.append(await call("reading_prompt", True, path="minutes.md"))
        said.append(await call("find_decisions"))

    session(talk)
    assert "accord/no-draft-leak" in str(said[0])
    assert "[masked]" in said[2]
    assert not any(secret in str(said) for secret in ("Okapi", TOKEN, DRAFTS["ann"][:40], DRAFTS["bob"][:40]))


@pytest.mark.usefixtures("warm_start")
def test_a_reading_is_checked_before_it_is_kept():
    shutil.copy(EXAMPLES / "minutes/changelog.md", "changelog.md")
    reading = (EXAMPLES / "minutes/changelog.md.reading.jsonl").read_text()

    async def talk(call):
        assert "Packager" in await call("reading_prompt", path="changelog.md")
        wrong = reading.replace("Packager voted for the file", "Packager voted for nothing")
        assert "the answer:" in await call("hand_in_reading", True, path="changelog.md", reading=wrong)
        assert list(contents(".")) == ["changelog.md"]
        assert (await call("hand_in_reading", path="changelog.md", reading=reading))[
            "saved"
        ] == "changelog.md.reading.jsonl"
        assert (await call("check_path", path="changelog.md"))["runs"][0]["recomputed"] == "resolved"

    session(talk)


@pytest.mark.parametrize("command", [["check", "accord.jsonl"], ["--help"]])
def test_no_other_command_loads_it(command):
    ACCORD.save()
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "accord_archive", *command],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert ("click" in loaded, loaded & {"mcp", "anyio", "accord_archive.mcp"}) == (True, set())


@pytest.mark.usefixtures("warm_start")
def test_a_reading_prompt_masks_a_file_that_holds_a_blind_draft():
    ACCORD.until("v1").save("export/run.jsonl")
    write({"draft-ann.md": DRAFTS["ann"], "README.md": "# The partner export"}, "export")

    async def talk(call):
        prompt = await call("reading_prompt", path="export", protocol="board")
        assert ("change feed" in prompt, "# The partner export" in prompt) == (False, True)

    session(talk)


@pytest.mark.usefixtures("warm_start")
def test_an_unknown_argument_is_refused():
    async def talk(call):
        said = await call("find_decisions", refused=True, only_inforce=True)
        assert 'no argument "only_inforce" (did you mean "only_in_force"?)' in said

    session(talk)


@pytest.mark.usefixtures("warm_start")
def test_a_long_prompt_comes_whole_in_short_pages():
    lines = [f"Line {n} says 賛成." for n in range(600)]
    write({"notes.md": "\n".join(["# Notes", *lines, "語" * 9000])})

    async def talk(call):
        pages = [await call("reading_prompt", path="notes.md")]
        while "again with page=" in pages[-1]:
            pages.append(await call("reading_prompt", path="notes.md", page=len(pages) + 1))
        assert all(len(page.encode()) < 25_000 for page in pages)
        assert len(pages) > 1
        whole = "".join(page.rpartition("\n[Page ")[0] for page in pages)
        assert whole.strip() == cli("read", "notes.md", "--prompt").stdout.strip()
        assert "no page 99" in await call("reading_prompt", refused=True, path="notes.md", page=99)

    session(talk)


def test_enough_runs_for_workers_are_checked_and_looked_up():
    for number in range(70):
        (UNSIGNED if number == 69 else ACCORD).headed(id=f"run-{number}").save(f"logs/{number}.jsonl")

    async def talk(call):
        checked = await call("check_path", path="logs")
        assert (checked["runs_found"], checked["errors"]) == (70, [])
        assert [(run["id"], run["status"]) for run in checked["runs"][:2]] == [
            ("run-69", "breach"),
            ("run-0", "confirmed"),
        ]
        found = await call("find_decisions", words="run 69", only_in_force=True)
        assert (found["found"], len(found["decisions"])) == (69, 10)

    session(talk)
