"""What a board's count makes of particular runs."""

import json
from pathlib import Path

import pytest
from support import broken, cli, json_lines, only_run, samples, verdicts, write
from support.logs import BOARD, CHARTER, MEMBERS, event, says

WORDS = {"y": "approve", "r": "disagree and commit", "n": "block"}


def board(answers, charter, claim, *more):
    """Each answer is a key of WORDS or another option; or a (abstains), f (failed call) or - (none)."""
    names = [f"m{n}" for n in range(len(answers))]
    header = {"format": "accord-run-log/2", "id": "b", "protocol": "board", "title": "A board"}
    header |= {
        "actors": [{"id": name} for name in names],
        "records": ["order", "ballots"],
        "charter": charter,
    }
    events = [{"type": "convening", "seats": names}, {"type": "ballot"}]
    for name, answer in zip(names, answers, strict=True):
        if answer == "f":
            events.append({"type": "message", "actor": name, "text": "Timed out.", "failed": True})
        elif answer != "-":
            choice = {"abstains": True} if answer == "a" else {"option": WORDS.get(answer, answer)}
            events.append({"type": "vote", "actor": name, "text": "My reason."} | choice)
    ending = (
        {"type": "claim", "outcome": claim} if claim.islower() else {"type": "resolution", "option": claim}
    )
    return [header, *events, *more, ending]


@pytest.mark.parametrize(
    ("answers", "verdict"), [("yyy?n", "unproven"), ("yy?nn", "unproven"), ("y?nnn", "violated")]
)
def test_a_word_of_unclear_stance_confirms_nothing_and_excuses_only_what_it_could_tip(answers, verdict):
    assert verdicts(only_run(board(answers, {"pass": 3}, "approved")))["board/threshold"] == verdict


@pytest.mark.parametrize(
    ("label", "outcome"),
    [
        ("Reject", "rejected"),
        ("REQUEST_CHANGES", "rejected"),
        ("Approve with conditions", "approved"),
        ("Go", "resolved"),
    ],
)
def test_a_label_gives_its_option_a_stance_that_outlives_the_label(label, outcome, key):
    log = board("AA", None, "A", {"type": "item", "id": "item", "options": [{"id": "A", "label": label}]})
    write({"run.jsonl": json_lines(log)})
    assert only_run("run.jsonl")["recomputed"] == outcome
    cli("seal", "run.jsonl", "--withhold", "b/item.options.0.label")
    cli("verify", "--trust", f"{key}.pub")


def recast(name, **charter):
    header, *events = map(json.loads, (samples().parent / "faults/inputs" / name).read_text().splitlines())
    write({name: json_lines([header | {"protocol": "board", "charter": {"pass": 3, **charter}}, *events])})
    return name


def test_councils_that_passed_wrongly_do_not_pass_as_boards():
    assert broken(only_run(recast("two-of-five.jsonl"))) == {"board/threshold"}
    assert broken(only_run(recast("leaky.jsonl", blind=True))) == {"board/blind-first", "board/threshold"}
    rejected = only_run(recast("rejected.jsonl"))
    assert (broken(rejected), rejected["claimed"], rejected["recomputed"]) == (set(), "rejected", "rejected")
    cli("check", "rejected.jsonl", "--fail-on", "warning")
    assert (
        "its evidence gives rejected" in cli("check", "rejected.jsonl", "--require-outcome", status=1).output
    )


def test_a_lawful_three_of_five_passes():
    cli("check", BOARD.save(), "--require-outcome", "--require", "all", "--fail-on", "warning")


EARLIER = BOARD.insert(
    "ballot", event("first", "ballot"), *(event(f"{m}-1", "vote", actor=m, option="no") for m in MEMBERS)
)
FAILED = says("failed", "eli", "HTTP 429", failed=True)
EVERYBODY = BOARD.headed(charter={"members": MEMBERS, "pass": 3})
SECOND_VERSION = event("v2", "version", actor="fay", number=2, text="Deploy on Tuesday.")
ONE_FAILS = BOARD.add(
    event("other", "item", item="2"),
    *(event(f"{m}-2", "vote", actor=m, option="no") for m in MEMBERS),
    event("fails", "resolution", option="no"),
)
NAMELESS = BOARD.headed(charter=None).drop("convening", "tally", "cy", "dee", "eli")


@pytest.mark.parametrize(
    ("log", "breaches", "outcome"),
    [
        pytest.param(EARLIER, "", "approved", id="the last ballot decides"),
        pytest.param(EARLIER.set("tally", counts={"yes": 2, "if": 1, "no": 6}), "", "approved", id="a sum"),
        pytest.param(
            EARLIER.set("tally", counts={"yes": 3, "if": 1, "no": 5}), "tally", "approved", id="a wrong sum"
        ),
        pytest.param(
            BOARD.set("tally", counts={"for": 3, "against": 1, "abstain": 1}), "", "approved", id="by sides"
        ),
        pytest.param(BOARD.set("tally", counts=None, ranks=[3, 1, 1]), "", "approved", id="bare figures"),
        pytest.param(
            BOARD.set("tally", counts={"yes": 1, "if": 2}), "tally", "approved", id="one side, swapped"
        ),
        pytest.param(
            BOARD.insert("bob", event("so-far", "tally", counts={"yes": 1})), "", "approved", id="interim"
        ),
        pytest.param(BOARD.drop("ballot", "tally"), "", "approved", id="no ballot is opened"),
        pytest.param(EVERYBODY.drop("eli"), "quorum", "unresolved", id="silent"),
        pytest.param(EVERYBODY.drop("eli").insert("ann", FAILED), "", "approved", id="on record as absent"),
        pytest.param(
            EVERYBODY.insert("ann", FAILED), "quorum", "unresolved", id="abstaining for a failed call"
        ),
        pytest.param(
            EVERYBODY.insert("ann", FAILED)
            .set("eli", abstains=False, option="no", text="Sorry, late.")
            .drop("tally"),
            "",
            "approved",
            id="asked again",
        ),
        pytest.param(
            BOARD.set("bob", option="no", text="Unsafe.")
            .set("eli", abstains=False, option="yes")
            .drop("tally"),
            "threshold",
            "rejected",
            id="a veto",
        ),
        pytest.param(
            BOARD.set("ballot", void=True).headed(format="accord-run-log/2"),
            "threshold",
            "unresolved",
            id="void",
        ),
        pytest.param(
            BOARD.set("resolution", option="no")
            .add(event("d", "dissent", actor="ann", text="Why?"))
            .set("bob", text="Ready."),
            "threshold",
            "unknown",
            id="refusing what passed",
        ),
        pytest.param(
            BOARD.drop("tally").set("ann", actor="guest"),
            "eligible-votes threshold",
            "unresolved",
            id="an outsider is needed",
        ),
        pytest.param(
            BOARD.insert("ann", event("early", "vote", actor="dee", option="yes")),
            "",
            "approved",
            id="a change of mind",
        ),
        pytest.param(
            BOARD.insert("resolution", SECOND_VERSION),
            "current-version threshold",
            "unresolved",
            id="revised after the vote",
        ),
        pytest.param(
            BOARD.insert("resolution", SECOND_VERSION).set("resolution", version=1),
            "",
            "approved",
            id="the earlier version is adopted",
        ),
        pytest.param(BOARD.add(SECOND_VERSION), "", "in-progress", id="revised after the resolution"),
        pytest.param(BOARD.add(event("again", "ballot")), "", "in-progress", id="reopened"),
        pytest.param(BOARD.drop("resolution"), "", "in-progress", id="nothing is claimed"),
        pytest.param(
            BOARD.drop("ann", "bob", "tally", "resolution").add(event("c", "claim", outcome="unresolved")),
            "",
            "unresolved",
            id="an honest failure",
        ),
        pytest.param(
            BOARD.insert(
                "resolution",
                event("again", "ballot", kind="rerun"),
                event("d2", "vote", actor="dee", option="yes"),
            ),
            "",
            "approved",
            id="only the blocker votes again",
        ),
        pytest.param(
            ONE_FAILS.add(event("c", "claim", outcome="rejected")),
            "",
            "rejected",
            id="one of two, and said so",
        ),
        pytest.param(
            ONE_FAILS.drop("fails").add(event("c", "claim", outcome="rejected")),
            "",
            "rejected",
            id="said by the claim alone",
        ),
        pytest.param(
            BOARD.add(event("other", "item", item="2")), "", "in-progress", id="an item without votes"
        ),
        pytest.param(
            BOARD.insert("resolution", event("d2", "vote", actor="dee", option="yes")),
            "",
            "approved",
            id="a tally that was right",
        ),
        pytest.param(
            BOARD.drop("eli").set("tally", counts={"for": 3, "against": 1, "absent": 1}),
            "",
            "approved",
            id="a tally of absence",
        ),
        pytest.param(
            BOARD.drop("tally").set("bob", option="veto").set("eli", abstains=False, option="yes"),
            "",
            "unknown",
            id="a veto off the ballot",
        ),
        pytest.param(
            BOARD.set("item", options=[{"id": "no", "stance": "for"}, {"id": "if", "stance": "for"}])
            .set("ann", option="no")
            .drop("tally"),
            "",
            "unknown",
            id="no means yes",
        ),
        pytest.param(
            EARLIER.headed(charter={"members": MEMBERS, "pass": 3}).insert("first", FAILED).drop("eli"),
            "quorum",
            "unresolved",
            id="back from an absence, and left out",
        ),
        pytest.param(NAMELESS, "", "unknown", id="participants who may be members"),
        pytest.param(
            NAMELESS.headed(actors=BOARD.header["actors"][:4]), "", "approved", id="those who answered"
        ),
        pytest.param(ONE_FAILS, "", "rejected", id="one item of two fails"),
        pytest.param(
            BOARD.insert("eli", event("late", "read", actor="ann", of="bob")),
            "",
            "approved",
            id="read afterwards",
        ),
        pytest.param(
            BOARD.headed(charter=CHARTER | {"vendors": 3}), "charter-kept", "approved", id="too few vendors"
        ),
    ],
)
def test_what_is_counted(log, breaches, outcome):
    run = only_run(log.save())
    assert (broken(run), run["recomputed"]) == ({f"board/{rule}" for rule in breaches.split()}, outcome)


PEEK = event("peek", "read", actor="bob", of="ann")
PLANS = [{"id": "yes", "stance": "for"}, {"id": "one", "stance": "for"}, {"id": "two", "stance": "for"}]


@pytest.mark.parametrize(
    ("log", "rule", "verdict"),
    [
        (ONE_FAILS.add(event("c", "claim", outcome="approved")), "threshold", "unproven"),
        (
            ONE_FAILS.set("bob", option="no")
            .set("resolution", option="no")
            .add(event("c", "claim", outcome="approved")),
            "threshold",
            "violated",
        ),
        (
            BOARD.drop("ballot")
            .set("item", options=PLANS)
            .set("ann", option="one")
            .set("bob", option="one")
            .set("cy", option="two")
            .set("resolution", option="two"),
            "threshold",
            "unproven",
        ),
        (BOARD.insert("bob", says("hello", "bob", "On it."), PEEK), "blind-first", "unproven"),
        (
            BOARD.insert("ballot", *(event(f"b{n}", "ballot", kind="rerun") for n in range(2))),
            "charter-kept",
            "unproven",
        ),
        (
            BOARD.set("resolution", version=7)
            .set("ann", version=7)
            .set("bob", version=7)
            .set("cy", version=7),
            "current-version",
            "unproven",
        ),
        (
            BOARD.drop("tally").insert("bob", SECOND_VERSION).set("eli", abstains=False, option="yes"),
            "current-version",
            "unproven",
        ),
    ],
)
def test_what_may_be_wrong_does_not_hold(log, rule, verdict):
    assert verdicts(only_run(log.save()))[f"board/{rule}"] == verdict


def test_drafts_stay_private_until_the_board_has_decided(key):
    drafted = BOARD.insert("ballot", event("draft", "draft", actor="ann", text="My own first thoughts."))
    for log, is_public in ((drafted.drop("resolution"), False), (drafted, True)):
        cli("convert", log.save(), "--out", "out", "--publish-drafts")
        assert ("My own first thoughts" in Path("out/board.jsonl").read_text()) == is_public
