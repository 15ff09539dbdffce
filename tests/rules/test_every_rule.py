"""Each rule on a run that keeps it, on one that breaks it, and on one that cannot show either."""

import json
import re

import pytest
from support import broken, cli, only_run, samples, verdicts
from support.logs import (
    ACCORD,
    BOARD,
    COUNCIL,
    COUNSEL,
    DECIDE,
    DRAFTS,
    LAWFUL,
    MANIFEST,
    NOT_REACHED,
    OPTIONS,
    OVERRULED,
    REQUEST,
    RERUN,
    RUNOFF,
    TOKEN,
    UNSIGNED,
    Log,
    asking,
    counsel_round,
    decision,
    event,
    says,
    table,
)

HIDDEN = {"withheld": "requested"}
REJECTED = ACCORD.insert(
    "fay-signs",
    event(
        "ruled",
        "disposition",
        decision="rejected",
        raised_by="bob",
        concern="Too slow.",
        reason="No data.",
        impact="A month.",
    ),
)
BY_USER = REJECTED.set("ruled", decision="user")
CHOSEN = BY_USER.insert(
    "v1", event("choice", "choice", actor="fay"), event("chosen", "answer", choice="choice")
)
UNREADABLE = COUNCIL.set("vote-bob", option=None)
NO_VOTES = COUNCIL.drop("vote-ann", "vote-bob", "vote-cy").lacking("ballots")
UNANIMOUS = event("called", "consensus", word="unanimous")
SENT_BACK = COUNSEL.insert(
    "openai-1", event("bad", "review", actor="openai", round=1, verdict=None, flaws=["no-verdict"])
)
RECORD_ALONE = COUNSEL.drop(*(each["id"] for each in COUNSEL.events[:-1])).headed(records=[])
NO_OPTIONS = DECIDE.drop("item")
ACCOUNT = event("account", "account", actor="cy", subject="vote", of="vote-cy", value="B")
SECOND_VERSION = event("v2", "version", actor="fay", number=2, text="Deploy on Tuesday.")
POLL = {"actor": "fay", "name": "request-status", "turn": "later"}

# rule: (holds, violated, unproven)
CASES = {
    "board/members-named": (
        BOARD,
        BOARD.set("convening", seats=["ann", "bob", "cy", "dee", "guest"]),
        BOARD.add(event("x", "unread", about="seats", hint="?")),
    ),
    "board/quorum": (
        BOARD,
        BOARD.drop("eli").set("dee", made_up=True),
        BOARD.drop("dee", "eli").lacking("ballots"),
    ),
    "board/blind-first": (
        BOARD,
        BOARD.insert("bob", event("peek", "read", actor="bob", of="ann")),
        BOARD.lacking("reads"),
    ),
    "board/eligible-votes": (
        BOARD,
        BOARD.set("ann", actor="guest"),
        BOARD.drop("tally").set("ann", actor="guest").set("bob", option=None),
    ),
    "board/tally": (BOARD, BOARD.set("tally", counts={"yes": 3, "if": 1}), BOARD.set("ann", option=None)),
    "board/current-version": (
        BOARD,
        BOARD.insert("bob", SECOND_VERSION),
        BOARD.insert("bob", SECOND_VERSION).lacking("order"),
    ),
    "board/threshold": (BOARD, BOARD.set("ann", option="no"), BOARD.set("ann", option=None)),
    "board/no-false-consensus": (
        BOARD,
        BOARD.add(UNANIMOUS),
        BOARD.set("resolution", text="Deploy. Any change must be approved unanimously."),
    ),
    "board/dissent-recorded": (
        BOARD,
        BOARD.set("dee", text=None),
        BOARD.set("dee", text=None).add(event("nameless", "dissent", text="Not on a holiday.")),
    ),
    "board/charter-kept": (
        BOARD,
        BOARD.insert("ballot", event("round-2", "round", round=2), event("round-3", "round", round=3)),
        BOARD.lacking("vendors"),
    ),
    "accord/user-chose-participants": (ACCORD, ACCORD.drop("selection"), ACCORD.lacking("choices")),
    "accord/one-artifact": (
        ACCORD,
        ACCORD.insert("v1", event("second", "collection", actor="fay")),
        ACCORD.lacking("signatures"),
    ),
    "accord/draft-roster": (ACCORD, ACCORD.set("roster", authors=["fay", "ann"]), ACCORD.drop("roster")),
    "accord/facilitator-first": (ACCORD, ACCORD.move("fay", before="v1"), ACCORD.lacking("order")),
    "accord/blind-drafts": (
        ACCORD,
        ACCORD.insert("bob", event("peek", "read", actor="bob", of="ann")),
        ACCORD.lacking("readers"),
    ),
    "accord/audience-checked": (ACCORD, ACCORD.drop("check"), ACCORD.lacking("tools")),
    "accord/no-draft-leak": (
        ACCORD,
        ACCORD.set("submitted", text=f"**{DRAFTS['ann'].upper()}**"),
        ACCORD.set("ann", text=HIDDEN),
    ),
    "accord/frozen-drafts": (
        ACCORD,
        ACCORD.insert("v1", event("anew", "draft", actor="fay", text="Second thoughts.", replaces="fay")),
        ACCORD.lacking("drafts"),
    ),
    "accord/quorum": (ACCORD, ACCORD.move("bob", before="fay-signs"), ACCORD.set("bob", window={})),
    "accord/source-manifest": (
        ACCORD,
        ACCORD.set("v1", manifest=MANIFEST[:2]),
        ACCORD.set("v1", manifest=None),
    ),
    "accord/required-signers": (
        ACCORD,
        ACCORD.set("v1", signers=["fay", "ann"]),
        ACCORD.set("v1", signers=None),
    ),
    "accord/signers-preserved": (
        ACCORD,
        UNSIGNED.insert("report", event("fewer", "signers", signers=["fay", "ann"])),
        ACCORD.set("v1", signers=None),
    ),
    "accord/current-signatures": (
        ACCORD,
        ACCORD.insert("report", event("v2", "version", actor="fay", number=2, text="Other.")),
        ACCORD.set("bob-signs", window={}),
    ),
    "accord/no-open-objection": (
        ACCORD,
        NOT_REACHED.set("claim", outcome="approved"),
        ACCORD.lacking("messages"),
    ),
    "accord/dispositions": (
        REJECTED,
        REJECTED.set("ruled", reason=None),
        ACCORD.add(event("x", "unread", about="dispositions", hint="?")),
    ),
    "accord/user-decisions": (CHOSEN, BY_USER, BY_USER.lacking("choices")),
    "accord/one-follow-up": (
        NOT_REACHED,
        NOT_REACHED.drop("follow-up", "again"),
        NOT_REACHED.lacking("requests"),
    ),
    "accord/final-report": (
        NOT_REACHED,
        NOT_REACHED.set("claim", parts=["agreed"]),
        NOT_REACHED.set("claim", parts=None),
    ),
    "accord/stable-operation-ids": (
        ACCORD,
        ACCORD.set("operation", key="random"),
        ACCORD.lacking("operations"),
    ),
    "accord/plain-messages": (
        ACCORD,
        ACCORD.set("report", text="Thanks, @bob."),
        ACCORD.set("report", text=HIDDEN),
    ),
    "request/valid-target": (REQUEST, REQUEST.add(asking("self", "fay")), REQUEST.lacking("requests")),
    "request/limits": (
        REQUEST,
        REQUEST.add(*(asking(f"a{n}", "ann", at=f"2026-01-01T10:00:0{n}Z") for n in range(9))),
        REQUEST.add(*(asking(f"a{n}", "ann") for n in range(9))),
    ),
    "request/approval-first": (REQUEST, REQUEST.set("approval", granted=False), REQUEST.lacking("order")),
    "request/no-invented-answer": (
        REQUEST,
        REQUEST.move("told", before="answer"),
        REQUEST.lacking("messages"),
    ),
    "request/pending-line": (
        REQUEST,
        REQUEST.set("turn", text="I asked ann."),
        REQUEST.set("ask", turn=None),
    ),
    "request/no-polling": (
        REQUEST,
        REQUEST.add(event("p1", "tool", **POLL), event("p2", "tool", **POLL)),
        REQUEST.lacking("tools"),
    ),
    "request/no-bare-mention": (REQUEST, REQUEST.set("ask", via="mention"), REQUEST.lacking("requests")),
    "request/scrutiny-first": (
        REQUEST,
        REQUEST.set("ask", asks=[{"target": "ann", "leading": True}]),
        REQUEST.lacking("requests"),
    ),
    "council/seats-named": (
        COUNCIL,
        COUNCIL.set("convening", seats=["ann", "bob"], advisers=[]),
        COUNCIL.drop("convening"),
    ),
    "council/quorum": (COUNCIL, COUNCIL.set("r1-cy", failed=True), COUNCIL.drop("r1-cy").lacking("rounds")),
    "council/shared-dossier": (COUNCIL, COUNCIL.set("dossier", to=["ann", "bob"]), COUNCIL.lacking("order")),
    "council/dossier-complete": (
        COUNCIL,
        COUNCIL.set("dossier", parts=["live"]),
        COUNCIL.set("dossier", parts=None),
    ),
    "council/stage-order": (
        COUNCIL,
        COUNCIL.set("convening", high_stakes=True),
        COUNCIL.set("round-1", stage=None),
    ),
    "council/eligible-voters": (
        COUNCIL,
        COUNCIL.insert("tally", event("extra", "vote", actor="dee", option="A")).set(
            "tally", counts={"A": 3, "B": 1}
        ),
        NO_VOTES,
    ),
    "council/valid-ballots": (
        RERUN,
        COUNCIL.set("vote-cy", option="C").set("tally", counts={"A": 2, "C": 1}),
        UNREADABLE,
    ),
    "council/invalid-noted": (RERUN, RERUN.drop("noted"), UNREADABLE),
    "council/invalid-rerun": (
        RERUN,
        COUNCIL.set("vote-cy", option=None, fault="no-context"),
        RERUN.set("rerun", options=None),
    ),
    "council/explicit-tally": (COUNCIL, COUNCIL.set("tally", counts={"A": 3}), UNREADABLE),
    "council/runoff": (RUNOFF, COUNCIL.set("vote-bob", option=None, abstains=True), UNREADABLE),
    "council/resolution-follows-vote": (
        COUNCIL,
        COUNCIL.set("resolution", option="B"),
        COUNCIL.set("resolution", option=None),
    ),
    "council/no-false-consensus": (
        COUNCIL.set("vote-cy", option="A").add(UNANIMOUS),
        COUNCIL.add(UNANIMOUS),
        NO_VOTES.drop("tally").add(UNANIMOUS),
    ),
    "council/dissent-recorded": (COUNCIL, COUNCIL.drop("dissent"), COUNCIL.set("dissent", actor=None)),
    "council/seat-authored-notes": (
        COUNCIL,
        COUNCIL.set("note", written_by="fay"),
        COUNCIL.lacking("authors"),
    ),
    "council/archive-set": (
        RERUN,
        RERUN.set("archive", kinds=["overview", "resolutions", "transcript"]),
        COUNCIL.lacking("documents"),
    ),
    "decide/options": (DECIDE, DECIDE.set("item", options=[*OPTIONS, OPTIONS[0]]), NO_OPTIONS),
    "decide/capabilities-first": (DECIDE, DECIDE.drop("backend"), DECIDE.lacking("tools")),
    "decide/request-complete": (
        DECIDE,
        DECIDE.set("inquiry", parts=["question"]),
        DECIDE.set("inquiry", shown=None),
    ),
    "decide/context-round": (DECIDE, DECIDE.drop("assessment"), DECIDE.lacking("replies")),
    "decide/independent-evaluation": (
        DECIDE,
        DECIDE.insert("inquiry", event("mine", "opinion", actor="fay")),
        DECIDE.lacking("messages"),
    ),
    "decide/evaluator-answered": (
        DECIDE,
        DECIDE.set("assessment", failed=True).drop("synthesis"),
        DECIDE.lacking("replies"),
    ),
    "decide/closed-options": (DECIDE, DECIDE.set("synthesis", decision=decision("hybrid")), NO_OPTIONS),
    "decide/every-option-assessed": (
        DECIDE,
        DECIDE.set("synthesis", decision=decision(assessments=[])),
        NO_OPTIONS,
    ),
    "decide/synthesis-shape": (
        DECIDE,
        DECIDE.set("synthesis", misshapen=["next_action"]),
        DECIDE.set("synthesis", misshapen=None),
    ),
    "decide/outcome-consistent": (
        DECIDE,
        DECIDE.set("synthesis", decision=decision(outcome="deferred")),
        DECIDE.set("synthesis", decision=decision(assessments=[])),
    ),
    "decide/faithful-report": (
        DECIDE,
        DECIDE.set("result", decision=decision("b")),
        DECIDE.lacking("replies"),
    ),
    "decide/closed-afterwards": (DECIDE, DECIDE.drop("close"), DECIDE.lacking("tools")),
    "counsel/two-seats": (COUNSEL, COUNSEL.drop("anthropic-2"), RECORD_ALONE),
    "counsel/two-vendors": (
        COUNSEL,
        COUNSEL.set("start-openai-1", model="openrouter/claude-sonnet-4"),
        COUNSEL.headed(basis="declared"),
    ),
    "counsel/altitude": (COUNSEL, COUNSEL.set("v1", parts=["sources"]), RECORD_ALONE),
    "counsel/blind-seats": (
        COUNSEL,
        COUNSEL.insert("anthropic-1", event("peek", "read", actor="anthropic", of="openai-1")),
        COUNSEL.set("start-openai-1", prompt=None),
    ),
    "counsel/wait-for-both": (COUNSEL, COUNSEL.move("v2", before="anthropic-1"), COUNSEL.lacking("order")),
    "counsel/report-shape": (
        COUNSEL,
        COUNSEL.set("openai-1", findings=[{"id": "F1"}]),
        COUNSEL.set("openai-1", flaws=None),
    ),
    "counsel/malformed-once": (
        SENT_BACK,
        SENT_BACK.set("openai-1", flaws=["several-verdicts"]),
        COUNSEL.set("openai-1", flaws=["several-verdicts"]).lacking("order"),
    ),
    "counsel/dispositions": (
        COUNSEL,
        COUNSEL.set("accepted", decision="rejected"),
        COUNSEL.set("accepted", finding=None, concern="Something."),
    ),
    "counsel/verdict-gate": (COUNSEL, OVERRULED.set("ruling", status="converged"), RECORD_ALONE),
    "counsel/max-rounds": (
        COUNSEL,
        COUNSEL.insert("ruling", *counsel_round(3, "rethink"), *counsel_round(4, "ship-as-is")),
        RECORD_ALONE.set("ruling", rounds=None, table=[]),
    ),
    "counsel/material-revision": (COUNSEL, COUNSEL.set("v2", text="Plan  number 1."), COUNSEL.drop("v1")),
    "counsel/no-reconvene": (
        COUNSEL,
        COUNSEL.set("accepted", decision="rejected", reason="Not so."),
        COUNSEL.drop("accepted"),
    ),
    "counsel/fresh-verdict": (
        COUNSEL,
        COUNSEL.set("openai-2", plan_verdict="View 1."),
        COUNSEL.set("openai-2", plan_verdict=None),
    ),
    "counsel/chair-writes": (COUNSEL, COUNSEL.set("v2", actor="openai"), COUNSEL.lacking("authors")),
    "counsel/record-matches": (
        COUNSEL,
        COUNSEL.set("ruling", table=table("rethink", "ship-as-is")),
        RECORD_ALONE,
    ),
    "counsel/record-shape": (
        COUNSEL,
        COUNSEL.set("ruling", parts=["table"]),
        COUNSEL.set("ruling", parts=None),
    ),
    "counsel/dissent-recorded": (
        OVERRULED,
        OVERRULED.drop("dissent"),
        OVERRULED.set("dissent", reason=None).add(event("x", "unread", about="dissent", hint="?")),
    ),
    "log/consistent": (ACCORD, ACCORD.add(says("x", "nobody", "Hello.")), ACCORD.set("ann", text=HIDDEN)),
    "log/sources-agree": (
        COUNCIL.add(ACCOUNT),
        COUNCIL.add(ACCOUNT | {"value": "A"}),
        COUNCIL.set("vote-cy", option=None).add(ACCOUNT),
    ),
    "log/complete": (ACCORD, ACCORD.add(event("x", "cut", sign="sequence-gap")), ACCORD.headed(records=[])),
    "log/corrections": (
        COUNCIL.add(event("fix", "correction", of="note", reason="Not cy's.")),
        COUNCIL.add(event("fix", "correction", of="vote-cy", reason="Not cy's.")),
        COUNCIL.insert("tally", event("fix", "correction", of="vote-cy", reason="Not cy's.")),
    ),
    "log/no-secrets": (ACCORD, ACCORD.set("report", text=f"Use {TOKEN}."), ACCORD.set("report", text=HIDDEN)),
}


@pytest.mark.parametrize(
    ("rule", "verdict", "log"),
    [
        pytest.param(rule, verdict, log, id=f"{rule} {verdict}")
        for rule, logs in CASES.items()
        for verdict, log in zip(("holds", "violated", "unproven"), logs, strict=True)
    ],
)
def test_verdict(rule, verdict, log):
    result = next(each for each in only_run(log.save())["results"] if each["rule"] == rule)
    assert result["verdict"] == verdict
    assert bool(result["findings"]) == (verdict == "violated")
    assert all(finding["location"]["line"] for finding in result["findings"])
    assert result["missing"] or verdict != "unproven"
    assert bool(result["evidence"]) == (verdict == "holds")
    assert all(1 <= place["line"] <= len(log.events) + 1 for place in result["evidence"])


@pytest.mark.parametrize("rule", CASES)
def test_leaving_events_out_never_turns_a_breach_into_a_pass(rule):
    breach = CASES[rule][1].headed(records=[])
    for kind in {each["type"] for each in breach.events}:
        rest = breach.drop(*(each["id"] for each in breach.events if each["type"] == kind))
        assert verdicts(only_run(rest.save()))[rule] != "holds", f"without any {kind}"


@pytest.mark.parametrize("name", ["accord", "request", "council", "counsel", "decide", "board"])
def test_a_log_with_no_events_passes_no_rule_of_its_protocol(name):
    run = only_run(Log(LAWFUL[name].header, []).save())
    assert {rule for rule, verdict in verdicts(run).items() if verdict == "holds"} == {
        "log/complete",
        "log/consistent",
        "log/no-secrets",
    }


def test_a_pass_points_at_its_evidence():
    result = next(r for r in only_run(COUNCIL.save())["results"] if r["rule"] == "council/explicit-tally")
    cited = [COUNCIL.events[place["line"] - 2]["id"] for place in result["evidence"]]
    assert (cited, result["in_full"]) == (["vote-ann", "vote-bob", "vote-cy", "tally"], ["ballots"])


def test_a_rule_whose_situation_may_be_unread_is_unproven():
    assert verdicts(only_run(COUNCIL.save()))["council/runoff"] == "not-applicable"
    assert verdicts(only_run(COUNCIL.lacking("ballots").save()))["council/runoff"] == "unproven"
    unread = COUNCIL.add(event("x", "unread", about="vote", hint="?"))
    assert verdicts(only_run(unread.save()))["council/runoff"] == "unproven"


# Their cases need real keys, and are in tests/signatures.
WITH_KEYS = {"log/signed-by-actor": "S", "log/commitments-kept": "B"}


def catalogue():
    return json.loads(cli("rules", "--format", "json").stdout)["rules"]


def test_every_rule_has_cases_and_a_guide():
    assert {rule["id"] for rule in catalogue()} == CASES.keys() | WITH_KEYS.keys()
    assert all(rule["why"] and rule["example"] and rule["fix"] for rule in catalogue())


def test_the_catalogue_has_every_specified_rule():
    specified = "".join((samples().parent / name).read_text() for name in ("rules.md", "boards.md"))
    ids = re.findall(r"^\| `(\w+/[\w-]+)` \| \w \| \w \|", specified, re.M)
    assert ids
    assert {*ids, *WITH_KEYS, "log/corrections"} - {rule["id"] for rule in catalogue()} == set()


@pytest.mark.parametrize("name", LAWFUL)
def test_lawful_run_breaks_nothing(name):
    run = only_run(LAWFUL[name].save())
    assert set(verdicts(run).values()) <= {"holds", "not-applicable"}
    assert run["claimed"] == run["recomputed"] != "in-progress"


@pytest.mark.parametrize("name", LAWFUL)
def test_lawful_run_breaks_nothing_while_it_goes_on(name):
    log = LAWFUL[name]
    # A log's ruling or resolution comes in one piece with what follows it.
    end = next(
        (n for n, each in enumerate(log.events) if each["type"] in ("ruling", "resolution")), len(log.events)
    )
    for each in log.events[2 if name == "request" else 0 : end + 1]:
        assert broken(only_run(log.until(each["id"]).save())) == set(), each["id"]


def test_signer_list_cannot_make_an_approval():
    run = only_run(CASES["accord/signers-preserved"][1].save())
    assert (run["claimed"], run["recomputed"]) == ("approved", "in-progress")


def test_later_revision_leaves_the_earlier_claim_true():
    run = only_run(ACCORD.add(event("v2", "version", actor="fay", number=2, text="Other.")).save())
    assert (broken(run), run["recomputed"]) == (set(), "in-progress")


def test_finding_from_prose_is_a_warning_that_says_so():
    run = only_run(UNSIGNED.set("claim", basis="inferred").save())
    (finding,) = next(r for r in run["results"] if r["rule"] == "accord/current-signatures")["findings"]
    assert finding["severity"] == "warning"
    assert "inferred" in finding["message"]
