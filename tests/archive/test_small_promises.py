"""What the commands around an archive say of themselves."""

from pathlib import Path

from support import PUBLIC_KEY, cli, contents, write
from support.logs import ACCORD, COUNCIL

import accord_archive

WAIVER = '[[waivers]]\nrun = "council"\nrule = "council/quorum"\nreason = "{}"\n'


def test_two_waivers_of_one_rule_do_not_make_the_archive_grow(key):
    write({"accord-archive.toml": WAIVER.format("At first.") + WAIVER.format("Renewed.")})
    assert "with the reason: Renewed." in cli("seal", COUNCIL.save(), "--dry-run").output
    cli("seal", COUNCIL.save())
    before = contents("archive")
    cli("seal", COUNCIL.save())
    assert contents("archive") == before


def test_a_mistyped_id_is_an_error_in_an_archive_too(key):
    cli("seal", COUNCIL.save())
    for command in (("check", "archive"), ("seal", "--recheck")):
        assert (
            'no run has the id "counsil"'
            in cli(*command, "--run", "council", "--run", "counsil", status=2).output
        )
    assert "1 run checked" in cli("check", "archive", ACCORD.save(), "--run", "council").output


def test_the_library_checks_an_archive_and_a_run_together(key):
    cli("seal", COUNCIL.save())
    report = accord_archive.check("archive", [ACCORD.header, *ACCORD.events])
    assert {run["id"] for run in report["runs"]} == {"accord", "council"}


def test_a_credential_in_a_title_is_hidden_whatever_rules_are_chosen():
    token = "ghp_" + "Zq7Lm2Xv9Rt4Kp8Wn3Bc6Hd1Fg5Js0YaEuQi"
    log = COUNCIL.headed(title=f"Rotate {token}").save()
    assert token not in cli("check", log, "--select", "council", "--format", "json").output


def test_a_checkpoint_that_an_editor_saved_still_serves(key):
    cli("seal", COUNCIL.save())
    write({"kept": b"\xef\xbb\xbf" + Path("archive/checkpoint").read_bytes()})
    cli("verify", "archive", "--trust", PUBLIC_KEY, "--since", "kept")


def test_init_keeps_the_bytes_of_a_gitignore_and_refuses_one_that_git_cannot_read():
    write({".gitignore": "*.log\r\n".encode("utf-16")})
    assert "save it as UTF-8" in cli("init", status=2).output
    write({".gitignore": b"*.log\r\n"})
    cli("init")
    assert Path(".gitignore").read_bytes().startswith(b"*.log\r\n")


def test_the_workflow_uses_the_folders_of_the_settings():
    write({"accord-archive.toml": 'archive = "records"\nsite = "www"'})
    cli("init", "--workflow", "--install-from", "git+https://example.org/accord-archive@1")
    workflow = Path(".github/workflows/accord-archive.yml").read_text()
    assert all(
        words in workflow for words in ("--archive records --site www", "--force records", "path: www")
    )
