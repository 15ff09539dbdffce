"""A panel whose members the recorder calls."""

import asyncio
import json
from threading import Barrier, Event

import pytest
from pydantic_ai import Agent
from pydantic_ai.models.test import TestModel as FakeModel
from support import cli, only_run, verdicts, write
from support.logs import TOKEN

from accord_archive import AccordError, Project

BLIND = {"pass": "majority", "blind": True}


def panel_of(*members, charter=BLIND, **header):
    return Project().record("Ship", members, path="run.jsonl", charter=charter, **header)


def says(reply):
    return lambda prompt: reply


def steps(panel):
    return [json.loads(line) for line in panel.path.read_text().splitlines()[1:]]


def test_all_are_called_at_once_and_none_can_read_another_s_answer():
    panel, together, seen = panel_of("ann", "bob", "cy"), Barrier(2, timeout=10), []

    def ann(prompt):
        together.wait()
        return "approve", "Quarrington"

    def bob(prompt):
        together.wait()
        return "block", "No."

    async def cy(prompt):
        while panel.path.read_text().count('"arrival"') < 2:
            await asyncio.sleep(0.01)
        seen.extend([prompt, panel.path.read_text()])
        return "LGTM"

    answers = panel.ask({"ann": ann, "bob": bob, "cy": cy}, "Well?", motion="Ship it.", timeout=20)
    assert [each.vote for each in answers.values()] == ["approve", "block", "LGTM"]
    assert seen[0] == "Well?\n\nShip it."
    assert "Quarrington" not in seen[1]
    assert '"vote"' not in seen[1]
    assert panel.conclude() == "approved"
    run = only_run(panel.path)
    assert (run["status"], verdicts(run)["board/blind-first"]) == ("confirmed", "holds")


def test_failures_and_timeouts_are_recorded_and_are_no_votes():
    never = Event()

    def fails(prompt):
        raise ValueError(TOKEN)

    async def hangs(prompt):
        await asyncio.sleep(60)

    members = {
        "ann": says("approve"),
        "bob": fails,
        "cy": lambda _: never.wait(),
        "dee": hangs,
        "eli": says(None),
    }
    panel = panel_of(*members)
    answers = panel.ask(members, "Well?", timeout=0.5)
    never.set()
    errors = [type(each.error) for each in answers.values()][1:]
    assert errors == [ValueError, TimeoutError, TimeoutError, ValueError]
    failures = {each["actor"]: each["text"] for each in steps(panel) if each.get("failed")}
    assert failures["bob"] == "The call failed with ValueError."
    assert failures["cy"] == failures["dee"] == "No answer came within 0.5 seconds."
    assert panel.conclude() != "approved"
    assert only_run(panel.path)["status"] == "confirmed"


VETO = {"pass": "majority", "veto": "any", "quorum": 2}
AGREEING = {"ann": says("approve"), "bob": says(("approve", None))}


@pytest.mark.parametrize("reply", ["BLOCK: it leaks.", {"vote": "block"}, False, ("block", "a", "b")])
def test_a_reply_that_may_be_a_block_lets_nothing_pass(reply):
    panel = panel_of(*AGREEING, "cy", charter=VETO)
    assert panel.ask(AGREEING | {"cy": says(reply)}, "Well?")["cy"].vote is None
    with pytest.raises(AccordError, match="none for certain"):
        panel.conclude()


@pytest.mark.parametrize("motion", ["Ship it.", "Ship it soon."])
def test_a_later_failure_lifts_no_block(motion):
    panel = panel_of(*AGREEING, "cy", charter=VETO)
    panel.ask(AGREEING | {"cy": says(("block", "It leaks."))}, "Well?", motion="Ship it.")
    for _ in range(2):
        panel.ask(AGREEING | {"cy": says(None)}, "Well?", motion=motion)
    assert panel.conclude() == "rejected"
    panel.ask(AGREEING | {"cy": says("approve")}, "Well?", motion=motion)
    assert (panel.conclude(), only_run(panel.path)["status"]) == ("approved", "confirmed")


def test_an_outage_is_no_rejection():
    panel = panel_of(*AGREEING, "cy", charter={"pass": "unanimous"})
    with pytest.raises(AccordError, match="nobody has voted"):
        panel.conclude()
    panel.ask(AGREEING | {"cy": says(None)}, "Well?")
    assert panel.conclude() == "unresolved"


def test_a_member_cannot_share_the_facilitator_s_name():
    with pytest.raises(AccordError, match="two actors are called facilitator"):
        panel_of("Facilitator", "ann")


def test_a_first_answer_in_a_later_round_is_not_proven_blind():
    panel = panel_of("ann", "bob")
    panel.ask({"ann": says("approve"), "bob": says(None)}, "Well?")
    panel.ask({"ann": says("approve"), "bob": says("approve")}, "Ann approves. And you?")
    panel.add("claim", outcome="approved")
    run = only_run(panel.path)
    assert (run["status"], verdicts(run)["board/blind-first"]) == ("unconfirmed", "unproven")


def test_nobody_else_can_record_that_an_answer_came_blind():
    with pytest.raises(AccordError, match="only the library's `ask`"):
        panel_of("ann", "bob").add("prompt", actor="ann", text="Well?")


def test_an_interrupted_round_keeps_the_answers_that_came():
    panel = panel_of("ann", "bob")

    async def talk():
        members = {"ann": says(("block", "Not yet.")), "bob": lambda prompt: asyncio.sleep(60)}
        with pytest.raises(AccordError, match="ask_async"):
            panel.ask(members, "Well?")
        task = asyncio.ensure_future(panel.ask_async(members, "Well?"))
        while '"arrival"' not in panel.path.read_text():
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(talk())
    assert steps(panel)[-1]["text"] == "Not yet."


def test_a_member_with_a_key_signs():
    lines = [cli("keygen", f"{name}.key", "--signer", name).stdout for name in ("ann", "bob")]
    write({"signers": "".join(lines), "accord-archive.toml": 'signers = "signers"'})
    panel, members = (
        panel_of("ann", "bob", charter=BLIND | {"signed": True}),
        dict.fromkeys(("ann", "bob"), says("yes")),
    )
    with pytest.raises(AccordError, match=r"lost\.key"):
        panel.ask(members, "Well?", keys={"ann": "lost.key"})
    assert steps(panel) == []
    panel.ask(members, "Well?", motion="Ship it.", keys={"ann": "ann.key", "bob": "bob.key"})
    assert panel.conclude() == "approved"
    run = only_run(panel.path)
    assert (run["status"], [each["standing"] for each in run["signatures"]]) == ("confirmed", ["own-key"] * 2)


def test_a_choice_concludes_with_its_winner_and_an_uncertain_vote_with_nothing():
    panel = panel_of("ann", "bob", "cy")
    panel.ask(
        {"ann": says("mit"), "bob": says("MIT"), "cy": says(("GPL", "Share."))},
        "Which?",
        options=["MIT", "GPL"],
    )
    assert (panel.conclude(), steps(panel)[-1]["option"]) == ("resolved", "MIT")
    panel.path.unlink()
    panel = panel_of("ann", "bob", "cy", charter=None)
    panel.ask({"ann": says("yes"), "bob": says("yes"), "cy": says("no")}, "Well?")
    with pytest.raises(AccordError, match="set `pass` in the charter"):
        panel.conclude()


def test_a_panel_of_a_framework_s_agents():
    def member(vote, reason):
        agent = Agent(FakeModel(custom_output_args=[vote, reason]), output_type=tuple[str, str])

        async def ask(prompt):
            return (await agent.run(prompt)).output

        return ask

    async def silent(prompt):
        await asyncio.sleep(60)

    project = Project.init()
    members = {name: member("approve", "Fine.") for name in ("ann", "bob", "cy", "dee")}
    panel = project.record("Ship", [*members, "security"], charter=BLIND | {"veto": ["security"]})
    first = panel.ask(members | {"security": member("block", "It leaks.")}, "Well?", motion="Ship it.")
    assert "security's veto stands" in first["security"].advice[0].message
    members |= {"dee": silent, "security": member("approve", "Mended.")}
    panel.ask(members, "Well?", motion="Mend it, and ship it.", timeout=3)
    assert panel.conclude() == "approved"
    site = project.build().site
    assert project.verify(site)
    (run,) = project.check(site).runs
    assert (run.status, run.unproven) == ("confirmed", [])
