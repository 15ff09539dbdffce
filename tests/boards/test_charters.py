"""Where a charter comes from, and that a run cannot choose its own."""

import json
import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, broken, cli, only_run, shell, write
from support.logs import ACCORD, BOARD, COUNCIL, MEMBERS

import accord_archive

LAX = BOARD.headed(charter={"pass": 1})
STRICT = """
sources = ["decisions"]
require-outcome = true
[charters.deploys]
applies-to = ["decisions/deploy/*"]
pass = 4
"""


def settings(text):
    write({"accord-archive.toml": text})


def report(*options, status):
    return json.loads(cli("check", "--format", "json", *options, status=status).stdout)


MISTAKES = [
    ({"quorom": 3}, 'did you mean "quorum"'),
    ({"max_rounds": 3}, 'did you mean "max-rounds"'),
    ({"pass": "majorty"}, 'did you mean "majority"'),
    ({"pass": 0}, "a whole number from 1"),
    ({"pass": True}, "a whole number from 1"),
    ({"pass": "3/2"}, "3/2 is more than all the members"),
    ({"members": MEMBERS, "pass": 6}, '"pass" is 6, but the members are only 5'),
    ({"members": MEMBERS, "quorum": 6}, '"quorum" is 6'),
    ({"members": MEMBERS, "veto": ["bobb"]}, 'did you mean "bob"'),
    ({"members": ["ann", "ANN"]}, "names ann twice"),
]


@pytest.mark.parametrize(("charter", "message"), MISTAKES)
def test_a_mistaken_charter_is_refused_by_name(charter, message):
    stderr = cli("check", BOARD.headed(charter=charter).save(), status=2).stderr
    assert "board.jsonl:1" in stderr
    assert message in stderr

    shutil.copytree(EXAMPLES / "council", "council")
    overview = Path("council/README.md")
    overview.write_text(overview.read_text().replace("---\n", f"---\ncharter: {json.dumps(charter)}\n", 1))
    stderr = cli("check", "council", status=2).stderr
    assert "README.md:2: charter" in stderr
    assert message in stderr

    settings("[charters.deploys]\n" + "".join(f"{term} = {json.dumps(v)}\n" for term, v in charter.items()))
    stderr = cli("check", BOARD.save(), status=2).stderr
    assert "charters.deploys" in stderr
    assert message in stderr


def test_a_threshold_above_the_seats_is_refused():
    assert '"pass" is 6' in cli("check", BOARD.headed(charter={"pass": 6}).save(), status=2).stderr


def test_an_accord_takes_no_charter():
    assert "takes none" in cli("check", ACCORD.headed(charter={"pass": 1}).save(), status=2).stderr


def test_the_settings_replace_the_runs_own_charter_whole():
    settings(STRICT)
    BOARD.set("convening", quorum=1).drop("eli").save("decisions/deploy/one.jsonl")
    (run,) = report(status=1)["runs"]
    assert run["charter"] == {"name": "deploys", "terms": {"pass": 4}}
    assert broken(run) == {"board/threshold", "board/quorum"}


def test_a_log_cannot_say_that_its_charter_is_the_settings():
    settings(STRICT)
    LAX.headed(charter_from="deploys").save("decisions/elsewhere.jsonl")
    found = report(status=1)
    assert found["runs"][0]["charter"]["name"] is None
    assert "no charter in the settings applies" in found["policy"][0]["message"]


def test_another_protocol_is_no_way_round_a_charter():
    settings(STRICT)
    ACCORD.save("decisions/deploy/one.jsonl")
    assert "which no accord is held to" in cli("check", status=1).output
    shutil.move("decisions/deploy/one.jsonl", "decisions/one.jsonl")
    cli("check")


def test_a_pattern_outranks_a_default_and_two_patterns_are_an_error():
    settings(STRICT + "[charters.others]\npass = 2\n")
    BOARD.save("decisions/deploy/deep/one.jsonl")
    BOARD.headed(id="other").save("decisions/two.jsonl")
    assert [run["charter"]["name"] for run in report(status=1)["runs"]] == ["deploys", "others"]
    settings(STRICT + '[charters.all]\napplies-to = ["./decisions/"]\n')
    assert "the charters deploys and all all apply" in cli("check", status=2).stderr


@pytest.mark.parametrize(
    ("charter", "breaches", "outcome"),
    [
        ({"pass": 2}, set(), "resolved"),
        ({"pass": "unanimous"}, {"council/resolution-follows-vote"}, "unresolved"),
        ({"pass": "no-block"}, set(), "unknown"),
        ({"members": MEMBERS, "quorum": 4}, {"council/quorum"}, "unresolved"),
    ],
)
def test_a_council_may_have_one(charter, breaches, outcome):
    run = only_run(COUNCIL.headed(charter=charter).save())
    assert (broken(run), run["recomputed"]) == (breaches, outcome)


def test_it_is_sealed_with_the_run_and_a_later_one_needs_a_recheck(key):
    settings(STRICT.replace("pass = 4", "pass = 3"))
    LAX.save("decisions/deploy/one.jsonl")
    cli("build")
    page = Path("build/site/decisions/board/index.html").read_text()
    assert "their charter <strong><bdi>deploys</bdi>" in page
    assert "of 5, and 3 were needed" in page

    settings(STRICT)
    assert "1 unchanged" in cli("seal").output
    assert "1 changed" in cli("seal", "--recheck").output
    assert "it needs 4 of the 5" in Path("archive/records/000/2/report.json").read_text()
    Path("accord-archive.toml").unlink()
    output = cli("verify", "archive", "--trust", PUBLIC_KEY, "--source", "decisions").output
    assert "sealed under the charter deploys" in output


def commit():
    shell("git init -q && git add -A && git commit -qm base")


TWO_APPROVE = BOARD.set("cy", option="no").drop("tally")
IN_DEPLOYS = "decisions/deploy/one.jsonl"


@pytest.mark.parametrize(
    "change",
    [
        lambda: settings(STRICT.replace("pass = 4", "pass = 1")),
        lambda: settings(STRICT.replace("deploy/*", "nothing/*").replace("true", "false")),
        lambda: settings(STRICT.replace("deploy/*", "x") + "[charters.mine]\npass = 1\n"),
        lambda: Path("accord-archive.toml").unlink(),
        lambda: shutil.move(IN_DEPLOYS, "decisions/one.jsonl"),
    ],
    ids=["a lower threshold", "another pattern", "a charter of its own", "no settings", "another folder"],
)
def test_a_pull_request_cannot_loosen_the_settings_charter(change):
    settings(STRICT)
    commit()
    LAX.save(IN_DEPLOYS)
    change()
    output = cli("check", "decisions", "--since-ref", "HEAD", status=1).output
    assert "an agreed outcome is required" in output


@pytest.mark.parametrize(
    "change",
    [
        lambda: TWO_APPROVE.headed(charter={"pass": 2}).save(IN_DEPLOYS),
        lambda: TWO_APPROVE.headed(charter={"pass": 2}, id="anew").save(IN_DEPLOYS),
        lambda: (TWO_APPROVE.save(IN_DEPLOYS), settings("[charters.mine]\npass = 2\n")),
    ],
    ids=["in its header", "under a new id", "in the first settings"],
)
def test_a_pull_request_cannot_loosen_the_charter_of_a_run_under_way(change):
    TWO_APPROVE.until("ann").save(IN_DEPLOYS)
    commit()
    change()
    cli("check", "decisions")
    output = cli("check", "decisions", "--since-ref", "HEAD", status=1).output
    assert "it needs 3 of the 5" in output
    assert "changed since HEAD" in output


def test_a_run_that_is_moved_takes_the_charter_of_its_new_place():
    settings(STRICT + '[charters.docs]\napplies-to = ["decisions/docs/*"]\npass = 1\n')
    BOARD.until("ann").save("decisions/docs/one.jsonl")
    commit()
    Path("decisions/docs/one.jsonl").unlink()
    BOARD.save(IN_DEPLOYS)
    assert "it needs 4 of the 5" in cli("check", "--since-ref", "HEAD", status=1).output


def test_a_veto_that_cannot_be_applied_fails_the_gate():
    settings('require-outcome = true\n[charters.all]\npass = 2\nveto = ["bobb"]\n')
    assert "gives a say to bobb" in cli("check", BOARD.save(), status=1).output
    assert "which no council is held to" in cli("check", COUNCIL.save(), status=1).output


def test_a_pull_request_that_keeps_the_charter_passes(monkeypatch):
    write({"team/accord-archive.toml": STRICT.replace("pass = 4", "pass = 3")})
    BOARD.headed(id="old").save("team/decisions/deploy/old.jsonl")
    commit()
    monkeypatch.chdir("team")
    BOARD.save(IN_DEPLOYS)
    found = report("--since-ref", "HEAD", status=0)
    assert ([run["charter"]["name"] for run in found["runs"]], found["policy"]) == (["deploys"] * 2, [])


def test_a_run_as_data_is_checked_as_its_file_is():
    data = [TWO_APPROVE.header, *TWO_APPROVE.events]
    before = json.dumps(data)
    from_data = only_run(data)
    assert (list(Path().iterdir()), json.dumps(data)) == ([], before)
    from_file = only_run(TWO_APPROVE.save())
    assert json.dumps(from_data).replace("<run 1>", "board.jsonl") == json.dumps(from_file)


def test_bad_data_is_placed_and_does_not_pass():
    found = accord_archive.check([BOARD.header, {"type": "vote", "actr": "ann"}], [])
    assert not found["passed"]
    assert [(e["path"], e["line"]) for e in found["errors"]] == [("<run 1>", 2), ("<run 2>", 1)]
    with pytest.raises(accord_archive.AccordError, match="its header, and then its events"):
        accord_archive.check(BOARD.header)


def test_data_is_held_to_the_settings_too():
    settings("[charters.all]\npass = 4\n")
    data = [LAX.header, *LAX.events]
    assert accord_archive.check(data, require_outcome=True, config=False)["passed"]
    assert not accord_archive.check(data)["passed"]
    assert not accord_archive.check(data, config="accord-archive.toml")["passed"]
