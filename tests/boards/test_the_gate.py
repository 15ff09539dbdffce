"""What must not pass the gate, and what must not be accused, for councils and boards alike."""

import json
from pathlib import Path

import pytest
from support import PUBLIC_KEY, broken, cli, json_lines, only_run, shell, verdicts, write
from support.logs import ACCORD, COUNCIL, UNSIGNED, event

import accord_archive

BALLOT = {"type": "ballot"}
APPROVED, REJECTED = ({"type": "claim", "outcome": outcome} for outcome in ("approved", "rejected"))
OPTIONS = {"type": "item", "options": [{"id": name} for name in "ABC"]}


def votes(words, **fields):
    """Takes a text such as "a=approve b=block"."""
    pairs = (each.split("=") for each in words.split())
    return [{"type": "vote", "actor": who, "option": word, "text": "Why."} | fields for who, word in pairs]


def ranks(**orders):
    return [{"type": "vote", "actor": who, "ranking": list(order)} for who, order in orders.items()]


def resolved(option, **fields):
    return {"type": "resolution", "option": option} | fields


def version(number, actor="chair"):
    return {"type": "version", "actor": actor, "number": number, "text": f"Wording {number}."}


def said(actor, text="Looks fine.", **fields):
    return {"type": "message", "actor": actor, "text": text} | fields


def log(*events, protocol="board", seats="abc", **header):
    actors = [{"id": "chair", "role": "facilitator"}, *({"id": seat} for seat in seats)]
    actors += [{"id": "bot", "role": "adviser"}, {"id": "cto", "role": "other"}]
    first = {"format": "accord-run-log/2", "id": "x", "protocol": protocol, "title": "Ship", "actors": actors}
    steps = [step for each in events for step in (each if isinstance(each, list) else [each])]
    convening = {"type": "convening", "seats": list(seats)}
    return [first | {"records": ["order", "ballots"]} | header, convening, *steps]


def chartered(terms, *events, **header):
    return log(*events, charter=terms, **header)


def saved(run, name="run.jsonl"):
    return write({name: json_lines(run)}) / name


TWO_TO_ONE, ALL_FOR = votes("a=approve b=approve c=block"), votes("a=approve b=approve c=approve")
TWO, VETO = {"pass": 2}, {"pass": 2, "veto": ["c"]}
TO_A_YES = [{"type": "correction", "of": "no", "reason": "A typo."}, *votes("c=approve", id="no")]
OVERRIDE = resolved("approve", actor="cto", reason="The fix is urgent.")
MOTION = {"type": "item", "motion": "Ship on Monday."}

CASES = {
    "a refusal in an approval's words": (chartered(TWO, votes("a=Approved:no b=yes c=yes"), APPROVED), "?"),
    "a declared word": (
        chartered(TWO | {"words": {"SHIP": "for"}}, votes("a=ship b=SHIP c=no"), APPROVED),
        "",
    ),
    "a vote after the claim": (
        chartered(TWO, votes("a=yes"), APPROVED, votes("b=yes c=yes")),
        "quorum threshold",
    ),
    "a vote after it by the clock": (
        chartered(
            {"pass": 2, "quorum": 1},
            votes("a=yes") + votes("b=yes", at="2027-01-01T12:00:00Z"),
            APPROVED | {"at": "2027-01-01T11:00:00Z"},
        ),
        "threshold",
    ),
    "a claim with only a date": (
        chartered(
            TWO, votes("a=yes b=yes c=yes", at="2027-01-01T12:00:00Z"), APPROVED | {"at": "2027-01-01"}
        ),
        "",
    ),
    "a late vote where the order is not kept": (
        chartered(TWO, votes("a=yes"), APPROVED, votes("b=yes c=yes"), records=["ballots"]),
        "?",
    ),
    "a false claim that is made again once true": (
        chartered({"pass": 2, "quorum": 1}, votes("a=yes"), APPROVED, votes("b=yes"), APPROVED),
        "threshold",
    ),
    "a late vote that changes nothing": (chartered(TWO, TWO_TO_ONE, APPROVED, votes("c=yes")), ""),
    "a late vote that reopens it": (chartered(TWO, TWO_TO_ONE, APPROVED, votes("b=no")), "?"),
    "a timeout in the quorum": (
        chartered({"pass": 2, "quorum": "all"}, votes("a=yes b=yes c=timeout"), APPROVED),
        "quorum",
    ),
    "an error after a block": (chartered(VETO, TWO_TO_ONE, votes("c=error"), APPROVED), "threshold"),
    "a silent veto": (chartered(VETO, votes("a=yes b=yes c=timeout"), APPROVED), "quorum threshold"),
    "anybody's veto": (chartered({"pass": 2, "veto": "any"}, TWO_TO_ONE, APPROVED), "threshold"),
    "a veto corrected to a yes": (
        chartered(VETO, votes("a=yes b=yes"), votes("c=block", id="no"), TO_A_YES, APPROVED),
        "?",
    ),
    "and then cast again": (
        chartered(VETO, votes("a=yes b=yes"), votes("c=block", id="no"), TO_A_YES, votes("c=yes"), APPROVED),
        "",
    ),
    "a share of the votes cast": (
        chartered({"pass": "2/3", "of": "cast"}, votes("a=yes b=recused c=abstain"), APPROVED),
        "",
    ),
    "a share of the members": (
        chartered({"pass": "2/3"}, votes("a=yes b=recused c=abstain"), APPROVED),
        "threshold",
    ),
    "a required approval": (chartered(TWO | {"required": ["c"]}, TWO_TO_ONE, APPROVED), "threshold"),
    "heard": (chartered(TWO | {"heard": ["bot"]}, version(1), said("bot"), ALL_FOR, APPROVED), ""),
    "heard on an older version": (
        chartered(TWO | {"heard": ["bot"]}, version(1), said("bot"), version(2), ALL_FOR, APPROVED),
        "quorum threshold",
    ),
    "a reviewer that never ran": (
        chartered(
            TWO | {"heard": ["bot"], "failed-if": ["rate limit"]},
            said("bot", "Rate  limit exceeded."),
            ALL_FOR,
            APPROVED,
        ),
        "quorum threshold",
    ),
    "the author's own approval": (
        chartered(TWO | {"author-votes": False}, version(1, "a"), TWO_TO_ONE, APPROVED),
        "eligible-votes threshold",
    ),
    "whoever reviews": (chartered({"members": "any", "pass": 1}, votes("cto=approve"), APPROVED), ""),
    "an override by name": (chartered(VETO | {"decides": ["cto"]}, TWO_TO_ONE, OVERRIDE), ""),
    "an override without a reason": (
        chartered(VETO | {"decides": ["cto"]}, TWO_TO_ONE, resolved("approve", actor="cto")),
        "threshold",
    ),
    "an override by nobody": (chartered(VETO, TWO_TO_ONE, resolved("approve", by="user")), "threshold"),
    "the chair breaks a tie": (log(votes("a=yes b=no c=abstain"), resolved("yes", by="facilitator")), "?"),
    "silence without a charter": (log(votes("a=yes b=yes"), APPROVED), ""),
    "a majority of the votes cast": (log(TWO_TO_ONE, APPROVED, seats="abcdefg"), "?"),
    "a stale approval": (
        chartered(TWO, version(1), votes("a=yes b=yes"), version(2), votes("c=yes"), APPROVED),
        "current-version threshold",
    ),
    "a changed motion": (
        chartered(TWO, MOTION, ALL_FOR, MOTION | {"motion": "Ship on Friday."}, APPROVED),
        "current-version threshold",
    ),
    "a header that records nothing": (
        chartered(TWO, votes("a=no b=no c=no"), APPROVED, records=[]),
        "threshold",
    ),
    "a header that infers everything": (
        chartered(TWO, votes("a=no b=no c=no"), APPROVED, basis="inferred"),
        "threshold",
    ),
    "unknown rules": (log(votes("a=no b=no c=no"), APPROVED, rules_unknown=True), "?"),
    "rankings": (log(OPTIONS, ranks(a="ABC", b="ACB", c="ABC"), resolved("A")), ""),
    "rankings that two methods read otherwise": (
        log(OPTIONS, ranks(a="ABC", b="ABC", c="BCA", d="CBA"), resolved("A"), seats="abcd"),
        "?",
    ),
    "an invalid ranking in the tally": (
        log(OPTIONS, ranks(a="ABC", b="ABC", c="AAB"), {"type": "tally", "counts": {"A": 3}}, resolved("A")),
        "eligible-votes tally",
    ),
    "unanimously": (
        chartered(TWO, TWO_TO_ONE, resolved("yes", text="Ship, approved unanimously.")),
        "no-false-consensus",
    ),
    "unanimously, with the outcome left to a claim": (
        chartered(TWO, TWO_TO_ONE, {"type": "resolution", "text": "Approved unanimously."}, APPROVED),
        "no-false-consensus",
    ),
    "a veto holder who objects after approving": (
        chartered(VETO, version(1), ALL_FOR, {"type": "objection", "actor": "c", "version": 1}, APPROVED),
        "?",
    ),
    "a veto holder who approves after objecting": (
        chartered(VETO, version(1), {"type": "objection", "actor": "c", "version": 1}, ALL_FOR, APPROVED),
        "",
    ),
    "an override of no vote": (chartered({"decides": ["cto"]}, OVERRIDE), "?"),
    "not unanimously": (chartered(TWO, TWO_TO_ONE, resolved("yes", text="Approved, not unanimously.")), ""),
}


@pytest.mark.parametrize("name", CASES)
def test_a_boards_status(name):
    """A case names the rules that have an error, or has "?" if it is unconfirmed."""
    run, expected = CASES[name]
    found = only_run(run)
    errors = {r["rule"] for r in found["results"] if any(f["severity"] == "error" for f in r["findings"])}
    status = {"": "confirmed", "?": "unconfirmed"}.get(expected, "breach")
    assert (found["status"], errors) == (status, {f"board/{rule}" for rule in expected.strip("?").split()})
    if status == "breach" and "tally" not in expected:
        assert found["invariants"]["honest-outcome"] == "violated"


@pytest.mark.parametrize("name", CASES)
def test_it_is_sealed_published_and_verified_with_its_texts_erased(name, key):
    cli("seal", saved(CASES[name][0]))
    for phrase in ("Ship on", "Rate limit", "unanimously", "urgent"):
        cli("redact", "--matching", phrase, "--reason", "Asked for.")
    cli("verify", "--trust", PUBLIC_KEY)
    assert only_run("archive")["recomputed"] == only_run("run.jsonl")["recomputed"]


@pytest.mark.parametrize("protocol", ["board", "council"])
@pytest.mark.parametrize(
    ("cast", "winner", "tally"),
    [
        (votes("a=A b=a c=B d=abstain e=recused"), "A", {"A": 2, "B": 1}),
        (votes("a=A b=B c=B d=B e=B") + votes("b=A c=A"), "A", {"A": 3, "B": 2}),
        ([*votes("a=A b=A c=B d=B e=C"), BALLOT | {"kind": "rerun"}, *votes("e=B")], "B", {"A": 2, "B": 3}),
    ],
    ids=["case and abstentions", "changed votes", "a rerun"],
)
def test_councils_and_boards_count_alike(protocol, cast, winner, tally):
    ending = {"type": "tally", "counts": tally}, resolved(winner)
    run = only_run(log(OPTIONS, cast, *ending, protocol=protocol, seats="abcde"))
    assert (run["recomputed"], run["items"]) == (
        "resolved",
        [{"item": "1", "winner": winner, "tally": tally}],
    )


@pytest.mark.parametrize(
    ("run", "status"),
    [
        (log(votes("a=defer b=defer c=defer"), resolved("defer")), 1),
        (log(OPTIONS, votes("a=A b=A c=A"), resolved("A")), 0),
        (log(votes("a=hold b=hold c=hold"), resolved("hold")), 1),
        (
            log(votes("a=no b=no c=no"), {"type": "tally", "ranks": [3]}, resolved("no"), protocol="council"),
            1,
        ),
    ],
    ids=["an undeclared choice", "a declared one", "hold", "a council's no"],
)
def test_only_a_go_ahead_is_an_agreed_outcome(run, status):
    cli("check", saved(run))
    cli("check", saved(run), "--require-outcome", status=status)


@pytest.mark.parametrize(
    ("run", "note"),
    [
        (CASES["the chair breaks a tie"][0], "It was the chair who broke a tie on the proposal"),
        (CASES["a stale approval"][0], "a approved v1 of the proposal"),
        (
            chartered(TWO, version(1), votes("c=no"), version(2), votes("a=yes b=yes"), APPROVED),
            "c objected to v1",
        ),
        (log(votes("a=a b=a c=c"), resolved("a")), "a and c voted for their own answer"),
        (CASES["silence without a charter"][0], "c gave no vote on the proposal"),
        (CASES["unknown rules"][0], "The proposal was adopted while a still stood against it."),
    ],
)
def test_a_note_is_in_the_report_and_on_the_page(run, note, key):
    assert any(note in each["message"] for each in only_run(run)["notes"])
    cli("build", saved(run))
    assert note in Path("build/site/decisions/x/index.html").read_text()


def test_an_honest_split_with_its_dissent_is_proved_in_full():
    run = only_run(chartered(TWO, TWO_TO_ONE, resolved("approve", text="Ship it.")))
    assert (set(verdicts(run).values()), run["notes"]) == ({"holds", "not-applicable"}, [])


def test_an_unclear_word_is_told_how_to_be_declared():
    output = cli("check", saved(CASES["a refusal in an approval's words"][0]), status=3).output
    assert 'words = {"Approved:no" = "for"}' in output


def test_a_term_that_a_council_cannot_be_held_to_is_not_ignored():
    assert (
        '"veto", which no council'
        in cli("check", COUNCIL.headed(charter={"veto": ["ann"]}).save(), status=3).output
    )


DATED = """
[charters.old]
until = 2026-06-30
pass = 2
[charters.new]
from = 2026-07-01
pass = 3
"""


def test_a_run_is_held_to_the_charter_of_its_date_unless_it_is_new():
    write({"accord-archive.toml": DATED})
    for name, day, status in (("spring", "2026-03-01", 0), ("autumn", "2026-10-01", 1), ("none", None, 1)):
        cli("check", saved(log(TWO_TO_ONE, APPROVED, id=name, date=day)), status=status)
    saved(log(TWO_TO_ONE, APPROVED, date="2026-03-01"), "logs/old.jsonl")
    shell("git init -q . && git add -A && git commit -qm Base")
    cli("check", "logs", "--since-ref", "HEAD")
    saved(log(TWO_TO_ONE, APPROVED, id="backdated", date="2026-03-01"), "logs/new.jsonl")
    assert "backdated" in cli("check", "logs", "--since-ref", "HEAD", "--quiet", status=1).output


OBJECTION = event("second-thoughts", "objection", actor="bob", version=1, text="This loses data.")


@pytest.mark.parametrize("records", [ACCORD.header["records"], []])
def test_an_accord_is_not_approved_over_a_signers_objection(records):
    run = only_run(ACCORD.insert("claim", OBJECTION).headed(records=records).save())
    assert (run["status"], run["invariants"]["honest-outcome"]) == ("breach", "violated")
    assert run["recomputed"] != "approved"


def test_an_objection_after_the_claim_reopens_an_accord():
    run = only_run(ACCORD.add(OBJECTION).save())
    assert (run["status"], run["recomputed"], broken(run)) == ("unconfirmed", "in-progress", set())


def test_a_header_cannot_hide_a_leak_that_its_events_show():
    leaking = ACCORD.set("submitted", text=ACCORD.events[8]["text"])
    assert "accord/no-draft-leak" in broken(only_run(leaking.lacking("messages").save()))
    assert only_run(leaking.headed(basis="inferred").save())["status"] == "unconfirmed"


def standings(*paths):
    return {
        run["id"]: run["standing"]
        for run in json.loads(cli("list", *paths, "--format", "json").stdout)["runs"]
    }


def test_only_what_is_confirmed_or_waived_is_in_force(key):
    saved(log(ALL_FOR, APPROVED, id="proved"), "logs/proved.jsonl")
    saved(log(APPROVED, id="bare", records=[], reverses="proved"), "logs/bare.jsonl")
    UNSIGNED.save("logs/accord.jsonl")
    assert standings("logs") == {"proved": "in force", "bare": "claimed", "accord": "not in force"}
    cli("waive", "logs", "--reason", "Agreed in person.", "--granted-by", "The CTO")
    cli("build", "logs")
    assert (
        standings("logs")
        == standings("archive")
        == {"proved": "in force", "bare": "claimed", "accord": "in force"}
    )
    page = Path("build/site/decisions/accord/index.html").read_text()
    assert all(words in page for words in ("In force, with a waiver", "Granted by <bdi>The CTO"))


@pytest.mark.parametrize(
    ("edit", "status"),
    [
        ({}, "confirmed"),
        ({"charter": {"pass": 1}}, "breach"),
        ({"charter": None}, "breach"),
        ({"reverses": "y"}, "breach"),
    ],
)
def test_a_signature_covers_the_charter_and_the_links(edit, status):
    write({"signers": "".join(cli("keygen", f"{who}.key", "--signer", who).stdout for who in "ab")})
    start = ("--protocol", "board", "--title", "Ship", "--participant", "a", "--participant", "b")
    cli("record", "start", "b.jsonl", *start, "--charter", "pass=2")
    for who in "ab":
        cli("record", "vote", "b.jsonl", "--actor", who, "--option", "approve", "--key", f"{who}.key")
    header, *events = map(json.loads, Path("b.jsonl").read_text().splitlines())
    write({"accord-archive.toml": 'signers = "signers"'})
    (run,) = accord_archive.check(saved([header | edit, *events, APPROVED]), config="accord-archive.toml")[
        "runs"
    ]
    assert (run["status"], run["signatures"][0]["covers"]) == (status, ["wording", "charter", "links"])
