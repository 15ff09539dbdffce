"""A rule's results change only together with its revision, which is what keeps old archives verifying."""

import json
from copy import deepcopy

import pytest
from support import ROOT, cli, snapshots

FROZEN = ROOT / "tests/frozen/1/every-verdict"


@pytest.fixture(scope="module")
def today():
    return snapshots.today()


@pytest.fixture(scope="module")
def released():
    return snapshots.by_rule(snapshots.sealed_reports(FROZEN / "archive"))


def test_no_result_changed_without_a_new_revision(today):
    assert [why for rule, now in today.items() if (why := snapshots.refusal(rule, *now))] == []


def test_the_snapshots_are_current(today):
    assert [rule for rule, now in today.items() if snapshots.kept(rule) != now] == [], "run make snapshots"


def test_a_changed_word_is_noticed(today):
    revision, results = deepcopy(today["council/runoff"])
    results["council-01"][-1] += "!"
    assert "raise its revision" in snapshots.refusal("council/runoff", revision, results)
    assert snapshots.refusal("council/runoff", revision + 1, results) is None


def test_a_rule_at_its_released_revision_gives_what_the_release_sealed(today, released):
    """A snapshot can be edited to agree, and a signed archive cannot."""
    for rule, (revision, sealed) in released.items():
        if today[rule][0] == revision:
            for run, lines in sealed.items():
                assert [line for line in today[rule][1][run] if not line.startswith("rests on")] == lines


def test_the_frozen_archive_has_every_verdict_of_every_rule(released):
    always_apply = {
        "accord/plain-messages",
        "council/seats-named",
        "counsel/chair-writes",
        "counsel/max-rounds",
        "log/complete",
        "log/consistent",
        "log/no-secrets",
    }
    rules = {rule["id"] for rule in json.loads(cli("rules", "--format", "json").stdout)["rules"]}
    for rule in rules & released.keys():
        expected = {"holds", "violated", "unproven", "not-applicable"}
        expected -= {"not-applicable"} if rule in always_apply else set()
        expected -= {"unproven"} if rule == "log/complete" else set()
        assert {lines[0].split()[0] for lines in released[rule][1].values()} == expected, rule
    assert len(rules & released.keys()) == 77


def test_the_frozen_archive_verifies():
    cli("verify", FROZEN / "archive", "--trust", FROZEN.parent / "test-only.pub", "--source", FROZEN / "runs")


def test_the_frozen_boards_verify_and_have_every_verdict_of_every_rule(today):
    frozen = ROOT / "tests/frozen/2/boards"
    cli("verify", frozen / "archive", "--trust", frozen.parent / "first.pub", "--source", frozen / "runs")
    sealed = snapshots.by_rule(snapshots.sealed_reports(frozen / "archive"))
    rules = [each for each in sealed if each.startswith("board/") and each != "board/outcome"]
    assert rules
    assert set(rules) <= set(today)
    for rule in rules:
        expected = {"holds", "violated", "unproven", "not-applicable"}
        expected -= {"not-applicable"} if rule == "board/members-named" else set()
        assert {lines[0].split()[0] for lines in sealed[rule][1].values()} == expected, rule
