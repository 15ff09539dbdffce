"""Runs that keep their protocol in a less usual way, and runs that only seem to keep it."""

import pytest
from support import broken, only_run, verdicts
from support.logs import ACCORD, COUNCIL, COUNSEL, SEATS, Log, event, says, votes

FORMAT_2 = "accord-run-log/2"
SECOND_ITEM = [
    event("item-2", "item", item="2"),
    event("ballot-2", "ballot"),
    *votes("second", "C", "C", "C"),
    event("tally-2", "tally", counts={"C": 3}),
    event("resolution-2", "resolution", option="C"),
]
TWO_ITEMS = COUNCIL.add(*SECOND_ITEM)
CHOICE = Log(
    COUNCIL.header | {"protocol": "board", "charter": {"pass": 2}},
    [
        event("convening", "convening", seats=SEATS),
        event("ballot", "ballot", options=["pg", "my"]),
        *votes("vote", "PG", "Pg", "pg"),
        event("tally", "tally", counts={"pg": 3}),
        event("resolution", "resolution", option="pg"),
    ],
)
LAWFUL = {
    "an id that fell on another item": TWO_ITEMS,
    "a seat that changes between items": TWO_ITEMS.insert(
        "item-2", event("anew", "convening", seats=["ann", "bob", "dee"])
    ).set("second-cy", actor="dee"),
    "answers that name no round": COUNCIL.set("r1-ann", round=None).set("r1-bob", round=None),
    "abstentions in a tally": COUNCIL.set("vote-cy", option=None, abstains=True).set(
        "tally", counts={"A": 2, "abstain": 1}
    ),
    "a tally without figures": COUNCIL.set("tally", counts=None),
    "an option in another case": CHOICE,
    "a header that names no facilitator": ACCORD.headed(actors=[{"id": n} for n in ("fay", "ann", "bob")]),
    "a branch's name that starts like a key": ACCORD.add(
        says("branch", "ann", "See sk-admin-dashboard-redesign-for-customers.")
    ),
    "a reply to a message that was struck out": ACCORD.add(
        says("slip", "fay", "Anything else?"),
        says("reply", "ann", "No.", reply_to="slip"),
        event("struck", "correction", of="slip", reason="Not of this run."),
    ),
    "an objection that was withdrawn": COUNSEL.headed(format=FORMAT_2).add(
        event("dissent", "dissent", actor="openai", text="Too slow.", fate="withdrawn")
    ),
}


@pytest.mark.parametrize("name", LAWFUL)
def test_nobody_is_accused(name):
    assert broken(only_run(LAWFUL[name].save())) == set()


def accounted(text):
    return COUNCIL.set("r1-ann", text="I disapprove of it.").add(
        event("told", "account", actor="ann", subject="answer", of="r1-ann", text=text)
    )


def corrected(log, of, **changes):
    (old,) = (each for each in log.events if each["id"] == of)
    return log.add(event("fix", "correction", of=of, reason="A typo."), *[old | changes] * bool(changes))


def turned(words, old="block", new="approve"):
    log = CHOICE.set("ballot", options=None).set("vote-cy", option=old, text=words).until("tally")
    return corrected(log, "vote-cy", option=new)


ONE_ID_TWICE = COUNSEL.set(
    "anthropic-1", verdict="ship-with-changes", findings=[{"id": "F1", "severity": "major"}]
)
PEEKED = CHOICE.insert("vote-cy", event("peek", "read", actor="cy", of="vote-ann")).until("tally")


@pytest.mark.parametrize(
    ("log", "rule", "verdict"),
    [
        (COUNCIL.headed(format=FORMAT_2).set("vote-bob", made_up=True), "council/quorum", "violated"),
        (COUNCIL.set("tally", counts={}), "council/explicit-tally", "unproven"),
        (CHOICE.set("tally", counts={}), "board/tally", "unproven"),
        (TWO_ITEMS.set("out", item="2"), "council/valid-ballots", "violated"),
        (accounted("approve of it"), "log/sources-agree", "violated"),
        (accounted("disapprove of it"), "log/sources-agree", "holds"),
        (ONE_ID_TWICE.set("accepted", raised_by="openai"), "counsel/dispositions", "violated"),
        (turned("I approve."), "log/corrections", "holds"),
        (turned("I do not approve."), "log/corrections", "unproven"),
        (turned("I approve. But only once the data loss is fixed."), "log/corrections", "unproven"),
        (turned("Vote: **A**\nIt is quicker.", "B", "A"), "log/corrections", "holds"),
        (turned("Anything but A.", "B", "A"), "log/corrections", "unproven"),
        (turned("A bad idea.", "B", "A"), "log/corrections", "unproven"),
        (corrected(COUNCIL, "r1-cy", text="Fine."), "log/corrections", "unproven"),
        (corrected(PEEKED, "peek"), "log/corrections", "unproven"),
    ],
)
def test_a_pass_needs_its_evidence(log, rule, verdict):
    assert verdicts(only_run(log.save()))[rule] == verdict
