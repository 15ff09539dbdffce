import json
import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, cli, shell, write
from support.logs import ACCORD, BOARD, COUNCIL, NOT_REACHED, UNSIGNED, event, says

from accord_archive.settings import Settings


def settings(text):
    write({"accord-archive.toml": text})


@pytest.mark.parametrize(
    ("log", "options", "status"),
    [
        (COUNCIL.drop("dissent"), [], 0),
        (COUNCIL.drop("dissent"), ["--fail-on", "warning"], 1),
        (UNSIGNED, ["--fail-on", "never"], 0),
        (UNSIGNED, ["--ignore", "accord/current-signatures"], 3),
        (UNSIGNED, ["--select", "log"], 3),
        (ACCORD.lacking("drafts"), [], 0),
        (ACCORD.lacking("drafts"), ["--require", "quorum,blind-drafts"], 1),
        (ACCORD.lacking("drafts"), ["--require", "current-signatures"], 0),
        (COUNCIL.drop("dissent"), ["--require", "dissent-preserved"], 1),
        (UNSIGNED, ["--require", "current-signatures", "--fail-on", "never"], 1),
        (UNSIGNED.headed(basis="inferred"), ["--require", "current-signatures"], 1),
        (ACCORD, ["--require-outcome"], 0),
        (NOT_REACHED, ["--require-outcome"], 1),
        (UNSIGNED, ["--require-outcome", "--fail-on", "never"], 1),
    ],
)
def test_gate(log, options, status):
    assert "1 run checked" in cli("check", log.save(), *options, status=status).output


def test_settings_in_pyproject_are_found_from_a_subfolder(monkeypatch):
    write(
        {
            "pyproject.toml": (
                '[tool.accord-archive]\nsources = ["logs"]\nseverity = {"council/dissent-recorded" = "error"}'
            )
        }
    )
    COUNCIL.drop("dissent").save("logs/one.jsonl")
    monkeypatch.chdir("logs")
    cli("check", status=1)
    cli("waive", "--reason", "Old.")
    assert "waived" in cli("check").output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('sorces = ["x"]', 'did you mean "sources"'),
        ('[publish]\ntitel = "x"', 'did you mean "title"'),
        ('ignore = ["accord/qorum"]', 'did you mean "accord/quorum"'),
        ('require = ["quorom"]', 'did you mean "quorum"'),
        ("fail-on = ", "not valid TOML"),
        ('[[waivers]]\nrun = "x"\nrule = "log/complete"', '"waivers.0.reason" is missing'),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, message):
    settings(text)
    stderr = cli("check", ACCORD.save(), status=2).stderr
    assert "accord-archive.toml" in stderr
    assert message in stderr


def test_waive_lets_old_findings_through_and_no_new_ones(key):
    UNSIGNED.save("logs/old.jsonl")
    cli("waive", "logs", "--reason", 'From "before".')
    cli("build", "logs")
    cli("check", "logs")
    page = Path("build/site/decisions/accord/index.html").read_text()
    assert "remains a breach: From &#34;before&#34;." in page
    assert "Violated" in page
    UNSIGNED.headed(id="new").save("logs/new.jsonl")
    cli("check", "logs", status=1)


def test_expired_and_unused_waivers_are_reported():
    settings(
        '[[waivers]]\nrun = "accord"\nrule = "accord/current-signatures"\nreason = "For now."\nuntil '
        "= 2020-01-01"
    )
    assert "expired on 2020-01-01" in cli("check", UNSIGNED.save(), status=1).output
    settings('[[waivers]]\nrun = "accord"\nrule = "accord/quorum"\nreason = "For now."')
    assert "is unused" in cli("check", ACCORD.save()).output


def test_once_there_is_an_origin_a_missing_archive_is_an_error():
    cli("init", "--origin", "example.org/decisions")
    cli("init", status=2)
    shutil.rmtree("archive")
    assert "example.org/decisions" in cli("seal", ACCORD.save(), status=2).stderr
    assert not Path("archive").exists()


@pytest.fixture
def base():
    shell("git init -q .")
    cli("init")
    shutil.copytree(EXAMPLES / "council", "decisions/council")
    ACCORD.save("decisions/done.jsonl")
    COUNCIL.until("ballot").save("decisions/running.jsonl")
    cli("seal")
    shell("git add -A && git commit -qm Base")
    return Path("accord-archive.toml").read_text()


def since(command="check", status=0):
    return cli(command, "--since-ref", "HEAD", status=status).output


@pytest.mark.parametrize(
    "weakening", ['fail-on = "never"\n{}', 'ignore = ["accord"]\n{}', 'sources = ["elsewhere"]', ""]
)
def test_a_change_cannot_weaken_its_own_policy(base, weakening):
    Path("elsewhere").mkdir()
    settings(weakening.format(base))
    UNSIGNED.headed(id="new").save("decisions/new.jsonl")
    assert "accord/current-signatures" in since(status=1)


def test_a_change_cannot_bring_its_own_key(base):
    shell("rm -r archive .accord-archive accord-archive.toml")
    assert "deleted" in since("verify", status=1)
    cli("init")
    cli("seal")
    cli("verify")
    since("verify", status=1)


def test_new_waivers_are_listed_or_refused(base):
    settings(f'new-waivers = "refuse"\n{base}')
    UNSIGNED.headed(id="new").save("decisions/new.jsonl")
    cli("waive", "--reason", "Trust me.")
    assert "is new since HEAD: Trust me." in since()
    settings(f'new-waivers = "refuse"\n{base}')
    shell("git commit -qam Refuse")
    cli("waive", "--reason", "Trust me.")
    assert "refuse new waivers" in since(status=1)


def test_growing_moving_and_finishing_are_no_edits(base):
    ACCORD.add(says("thanks", "user", "Thanks.")).save("decisions/done.jsonl")
    COUNCIL.set("r1-ann", text="Reworded.").save("decisions/running.jsonl")
    shell("git mv decisions/council decisions/moved && echo '# Addendum 2' > decisions/moved/addendum-2.md")
    assert "edited-source" not in since()


@pytest.mark.parametrize(
    "edit",
    [
        "rm decisions/done.jsonl",
        "sed -i /submitted/d decisions/done.jsonl",
        "rm decisions/council/retrospective.md",
        "sed -i s/GPLv2/GPL/ decisions/council/dissent.md",
        "sed -i s/sdk-council/other/ decisions/council/README.md",
        "sed -i 's/\"signatures\", //' decisions/done.jsonl",
    ],
)
def test_editing_a_concluded_run_needs_a_reason(base, edit):
    shell(edit)
    assert "error[policy/edited-source]" in since(status=1)
    settings(
        base
        + "".join(
            f'[[edits]]\nrun = "{run}"\nreason = "A customer asked."\n' for run in ("accord", "sdk-council")
        )
    )
    assert "A customer asked." in since()


def test_an_unknown_ref_is_an_error(base):
    assert "no commit" in cli("check", "--since-ref", "nowhere", status=2).stderr


def test_a_required_invariant_fails_even_if_its_rule_is_graded_a_note():
    settings('require = ["current-signatures"]\nseverity = {"accord/current-signatures" = "note"}')
    cli("check", UNSIGNED.save(), status=1)


def test_a_header_cannot_soften_a_breach_by_calling_it_inferred(base):
    UNSIGNED.headed(id="new", basis="inferred").save("decisions/new.jsonl")
    assert "error[accord/current-signatures]" in cli("check", status=1).output


def test_a_change_cannot_soften_its_breach_by_calling_it_inferred(base):
    UNSIGNED.set("claim", basis="inferred").headed(id="new").save("decisions/new.jsonl")
    cli("check", status=3)
    assert "error[policy/basis]: accord/current-signatures" in since(status=1)
    settings(base + '[[waivers]]\nrun = "new"\nrule = "accord/current-signatures"\nreason = "A guess."')
    since(status=3)
    settings(base)
    shell("git add -A && git commit -qm Merged")
    since(status=3)


def test_a_placeholder_is_no_way_to_rewrite_a_concluded_run(base):
    ACCORD.set("v1", text={"withheld": "requested"}).save("decisions/done.jsonl")
    assert "its source was edited" in since(status=1)
    shell("git commit -qam Withhold")
    since()
    ACCORD.set("v1", text="Delete everything.").save("decisions/done.jsonl")
    assert "its source was edited" in since(status=1)


def test_a_carried_breach_cannot_be_dropped(base):
    carried = event("carried", "breach", rule="accord/no-draft-leak", message="it leaked", severity="error")
    ACCORD.add(carried).save("decisions/done.jsonl")
    shell("git commit -qam Carry")
    ACCORD.save("decisions/done.jsonl")
    assert "a breach that its log carried was removed" in since(status=1)


@pytest.mark.parametrize(
    "markers",
    [{"site-manifest.json": ""}, {"site-manifest.json": '{"payload":""}'}, {"checkpoint": "", "entries": ""}],
)
def test_a_marker_file_hides_no_log(base, markers):
    write(markers, "decisions/q4")
    UNSIGNED.headed(id="new").save("decisions/q4/records/new.jsonl")
    assert "accord/current-signatures" in since(status=1)


def test_a_folder_that_is_not_read_is_named(base):
    UNSIGNED.headed(id="new").save("decisions/node_modules/new.jsonl")
    cli("site")
    skipped = cli("check", ".").output.partition("skipped: ")[2]
    assert all(f"{name}/" in skipped for name in ("archive", "build/site", "decisions/node_modules"))
    assert "index.html" not in skipped


def test_a_change_cannot_make_drafts_public(base):
    settings(f"publish-drafts = true\n{base}")
    assert "error[policy/publish-drafts]" in since(status=1)
    shell("git commit -qam 'Merged past the check'")
    since()


BASE_APPLIES, FAILS, LISTED = "so the earlier setting applies", "error[policy/", "is new since"
# A change of each setting, and what the gate says of it. `verify --since-ref` guards the archive.
CLASSES = {
    "fail_on": ('fail-on = "never"', BASE_APPLIES),
    "select": ('select = ["log"]', BASE_APPLIES),
    "ignore": ('ignore = ["log"]', BASE_APPLIES),
    "severity": ('severity = {"log/complete" = "note"}', BASE_APPLIES),
    "require": ('require = ["quorum"]', BASE_APPLIES),
    "require_outcome": ("require-outcome = true", BASE_APPLIES),
    "allow_unconfirmed": ("allow-unconfirmed = true", BASE_APPLIES),
    "exclude": ('exclude = ["decisions/notes"]', BASE_APPLIES),
    "new_waivers": ('new-waivers = "refuse"', BASE_APPLIES),
    "limits": ("limits = {events = 5}", BASE_APPLIES),
    "trust": ('trust = ["other.pub"]', BASE_APPLIES),
    "charters": ("charters = {lax = {quorum = 1}}", BASE_APPLIES),
    "mappings": ('mappings = {own = {files = ["*.csv"], id = "id", member = "m", vote = "v"}}', BASE_APPLIES),
    "require_signatures": ("require-signatures = true", BASE_APPLIES),
    "signers": ('signers = "empty"', BASE_APPLIES),
    "witnesses": ('witnesses = "other.policy"', None),
    "publish_drafts": ("publish-drafts = true", FAILS),
    "waivers": ('waivers = [{run = "accord", rule = "log/complete", reason = "Why not."}]', LISTED),
    "edits": ('edits = [{run = "accord", reason = "Why not."}]', None),
    "sources": ('sources = ["decisions"]', None),
    "runs": ('runs = {"elsewhere" = {id = "other"}}', None),
    "archive": ('archive = "elsewhere"', None),
    "origin": ('origin = "example.org/other"', None),
    "site": ('site = "public"', None),
    "key": ('key = "other.key"', None),
    "publish": ('publish = {title = "Ours"}', None),
}


@pytest.mark.parametrize("name", Settings.model_fields)
def test_every_setting_is_classed_as_policy_or_not(name):
    line, expected = CLASSES[name]
    ACCORD.save("decisions/done.jsonl")
    settings("")
    shell("git init -q . && git add -A && git commit -qm Base")
    settings(line)
    write({"empty": ""})
    said = since(status=int(expected == FAILS))
    assert [each for each in (BASE_APPLIES, FAILS, LISTED) if each in said] == [expected] * bool(expected)


def test_adding_to_a_document_is_no_edit(base):
    shell("printf '\\n## Follow-up\\n\\nDone in March.\\n' >> decisions/council/retrospective.md")
    assert "edited-source" not in since()


def test_a_vote_that_is_added_cannot_take_an_objection_away(base):
    BOARD.save("decisions/board.jsonl")
    shell("git add -A && git commit -qm Board")
    late = BOARD.add(event("late", "vote", actor="dee", option="yes"))
    late.save("decisions/board.jsonl")
    (run,) = json.loads(cli("list", "decisions/board.jsonl", "--format", "json").stdout)["runs"]
    assert "dee" in [each["who"] for each in run["open_dissent"]]
    late.add(event("again", "resolution", option="yes", text="Deploy.")).save("decisions/board.jsonl")
    assert "what was added to it removes an objection by dee" in since(status=1)
