"""`fetch github`, with the real gh against a mock."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import ROOT, cli, only_run, program, shell, verdicts, write
from support.github import OLD, GitHub, at, pull, review, serving

CHARTER = {"accord-archive.toml": '[charters.merge]\nmembers = "any"\npass = 1\nveto = "any"'}
FOLDER = Path("pulls/example/tool")


@pytest.fixture
def github(monkeypatch, tmp_path_factory):
    program("gh")
    with ExitStack() as stack:
        yield lambda *pulls, **options: stack.enter_context(
            serving(GitHub(pulls, **options), monkeypatch, tmp_path_factory.mktemp("gh"))
        )


def fetch(*options, status=0):
    return cli("fetch", "github", "example/tool", *options, status=status)


def saved():
    return sorted(int(path.stem) for path in FOLDER.glob("*.json"))


def test_the_readme_s_three_commands_publish_a_site_that_verifies(github):
    github(
        pull(review("ann", "APPROVED")), pull(review("bob", "CHANGES_REQUESTED", body="It leaks."), number=8)
    )
    (commands,) = re.findall(r"```bash\n([^`]*fetch github[^`]*)```", (ROOT / "README.md").read_text())
    assert len(commands.splitlines()) == 3
    shell(commands.replace("OWNER/REPO", "example/tool"))
    cli("verify", "build/site", "--pages", "--strict", "--source", "decisions")
    assert "It leaks." in Path("build/site/decisions/example-tool-8/index.html").read_text()


def test_it_goes_on_where_it_stopped_and_asks_for_nothing_twice(github):
    mock = github(*(pull(number=n) for n in range(1, 131)), pull(number=131, state="OPEN", mergedAt=None))
    mock.fails_at = 50
    said = fetch(status=2).stderr
    assert "gh failed: API rate limit exceeded" in said
    assert "40 of 130 are saved" in said
    mock.fails_at, mock.asked = None, []
    assert "90 pull requests saved" in fetch().output
    assert (saved(), mock.asked) == ([*range(1, 131)], [*range(41, 131)])


def test_since_takes_only_later_merges_and_stops_listing(github):
    touched_later = pull(number=1, month=1, updatedAt=at(1, 9))
    mock = github(touched_later, pull(number=2, month=4), *(pull(number=n, month=2) for n in range(3, 2000)))
    fetch("--since", "2026-04-05")
    assert saved() == [2]
    assert mock.pages < 20


def test_a_review_beyond_the_first_page_counts(github):
    chatter = [review(f"user{n}", "COMMENTED", body="Hm.") for n in range(99)]
    github(pull(*chatter, review("ann", "APPROVED", hour=13)))
    write(CHARTER)
    fetch()
    assert only_run(FOLDER)["status"] == "confirmed"


def test_one_that_was_saved_while_open_is_saved_again_once_merged(github):
    mock = github(pull(review("ann", "APPROVED"), state="OPEN", mergedAt=None, mergedBy=None))
    write(CHARTER)
    cli("keygen", ".accord-archive/signing.key")
    fetch("--pr", "7")
    assert only_run(FOLDER)["status"] == "open"
    cli("seal", FOLDER)
    mock.pulls[7] = pull(review("ann", "APPROVED"))
    fetch()
    assert "1 changed" in cli("seal", FOLDER).output
    assert only_run("archive")["status"] == "confirmed"


@pytest.mark.parametrize("command", ["view 7", "list --state merged"])
def test_gh_s_own_output_gives_the_same_verdicts(command, github):
    github(pull(review("ann", "APPROVED", OLD, 9), review("bob", "CHANGES_REQUESTED", body="It leaks.")))
    write(CHARTER)
    fetch()
    fields = "number,url,title,author,state,mergedAt,mergedBy,headRefOid,reviews,comments"
    shell(f"gh pr {command} --repo example/tool --json {fields} > gh.json")
    ours, theirs = only_run(FOLDER), only_run("gh.json")
    assert (theirs["id"], theirs["status"], verdicts(theirs)) == (ours["id"], "breach", verdicts(ours))


def test_a_comment_s_words_are_not_saved_and_a_private_repository_is_warned_of(github):
    comment = {"author": {"login": "bob"}, "body": "Quarrington", "createdAt": at(2), "updatedAt": at(2)}
    github(pull(comments=[comment]), is_private=True)
    assert "is private" in fetch().stderr
    assert [each.keys() for each in json.loads((FOLDER / "7.json").read_text())["comments"]] == [
        {"author", "createdAt", "updatedAt"}
    ]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["example/none"], "Could not resolve to a Repository"),
        (["example/tool", "--pr", "9"], "Could not resolve to a PullRequest"),
        (["example/.."], "give a repository as OWNER/REPO"),
        (["tool"], "give a repository as OWNER/REPO"),
    ],
)
def test_what_is_not_there_is_an_error(arguments, said, github):
    github(pull())
    assert said in cli("fetch", "github", *arguments, status=2).stderr
    assert not Path("pulls").exists()


def test_without_gh_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install it, and run gh auth login" in fetch(status=2).stderr
