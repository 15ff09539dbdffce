"""Pull requests, in each shape and under each kind of charter."""

import json
from pathlib import Path

import pytest
from support import PUBLIC_KEY, broken, cli, json_lines, only_run, verdicts, write
from support.archives import everything
from support.github import HEAD, OLD, at, pull, review

ONE = 'members = "any"\npass = 1'
VETO = f'{ONE}\nveto = "any"'
HEARD = 'heard = ["checker[bot]"]\nfailed-if = ["could not review"]'
STALE, SHORT, UNHEARD = "board/current-version", "board/threshold", "board/quorum"

APPROVAL, OLD_APPROVAL = review("ann", "APPROVED"), review("ann", "APPROVED", OLD, 9)
REQUEST = review("bob", "CHANGES_REQUESTED", OLD, 9, "It leaks.")
BOT, OLD_BOT = review("checker", "COMMENTED", body="Fine."), review("checker", "COMMENTED", OLD, 9, "Fine.")
REPLY = review("checker", "COMMENTED", comments=[{"body": "Thanks.", "replyTo": {"id": "1"}}])


def remark(made, edited=None, key="author"):
    return [{key: {"login": "checker"}, "createdAt": at(made), "updatedAt": at(edited or made)}]


def without(fields, *keys):
    return {key: value for key, value in fields.items() if key not in keys}


def checked(fields, charter=""):
    write(
        {"pull.json": json.dumps(fields), "accord-archive.toml": charter and f"[charters.merge]\n{charter}"}
    )
    return only_run("pull.json")


CASES = {
    "approved as merged": (pull(APPROVAL), VETO, "confirmed"),
    "a needed approval is stale": (pull(OLD_APPROVAL), ONE, {STALE, SHORT}),
    "a spare approval is stale": (pull(OLD_APPROVAL, review("bob", "APPROVED")), ONE, "confirmed"),
    "approved again": (pull(OLD_APPROVAL, APPROVAL), VETO, "confirmed"),
    "a comment renews nothing": (pull(OLD_APPROVAL, review("ann", "COMMENTED")), ONE, {STALE, SHORT}),
    "a comment takes nothing back": (pull(APPROVAL, review("ann", "COMMENTED", hour=13)), ONE, "confirmed"),
    "no review": (pull(), ONE, {SHORT}),
    "approved after the merge": (pull(review("ann", "APPROVED", hour=22)), ONE, {SHORT}),
    "never submitted": (pull(APPROVAL, review("bob", "PENDING")), VETO, "confirmed"),
    "a request, and no veto": (pull(REQUEST, APPROVAL), ONE, "confirmed"),
    "a request": (pull(REQUEST, APPROVAL), VETO, {SHORT}),
    "a request, and a spare stale approval": (
        pull(REQUEST, review("cy", "APPROVED", OLD, 9), APPROVAL),
        VETO,
        {SHORT},
    ),
    "a request with no words": (pull(review("bob", "CHANGES_REQUESTED"), APPROVAL), ONE, "confirmed"),
    "a request that was met": (pull(review("bob", "APPROVED"), REQUEST), VETO, "confirmed"),
    "a request that was dismissed": (pull(REQUEST, review("bob", "DISMISSED"), APPROVAL), VETO, "confirmed"),
    "an approval that was dismissed": (pull(review("ann", "DISMISSED")), ONE, {SHORT}),
    "older than its commit": (pull(review("ann", "APPROVED", hour=9)), ONE, "unconfirmed"),
    "a spare one is older": (pull(review("bob", "APPROVED", hour=9), APPROVAL), VETO, "confirmed"),
    "an unknown state": (pull(review("ann", "BLESSED")), ONE, "unconfirmed"),
    "a deleted account": (pull(review(None, "APPROVED")), ONE, "confirmed"),
    "named members": (pull(APPROVAL), 'members = ["ann", "bob", "cy"]\npass = 1', "confirmed"),
    "an outsider's approval": (
        pull(APPROVAL),
        'members = ["bob", "cy"]\npass = 1',
        {SHORT, "board/eligible-votes"},
    ),
    "a required approval is stale": (pull(OLD_APPROVAL), 'required = ["ann"]', {STALE, SHORT}),
    "a charter that asks for nothing": (pull(), 'members = "any"', "unconfirmed"),
    "only a veto": (pull(), 'veto = "any"', "confirmed"),
    "only a veto, which is cast": (pull(REQUEST), 'veto = "any"', {SHORT}),
    "closed": (pull(APPROVAL, state="CLOSED", mergedAt=None), VETO, "open"),
    "no reviews key": (without(pull(), "reviews"), VETO, "unconfirmed"),
    "no head": (without(pull(OLD_APPROVAL), "headRefOid"), VETO, "unconfirmed"),
    "no commit": (pull(without(APPROVAL, "commit")), VETO, "unconfirmed"),
    "no time of the merge": (without(pull(REQUEST, APPROVAL), "mergedAt"), VETO, "unconfirmed"),
    "no state": (without(pull(APPROVAL), "mergedAt", "state"), VETO, "unconfirmed"),
    "a list that may be cut": (pull(*[OLD_APPROVAL] * 100), ONE, "unconfirmed"),
    "the bot reviewed it": (pull(BOT), HEARD, "confirmed"),
    "the bot and a stale approval": (pull(OLD_APPROVAL, BOT), HEARD, "confirmed"),
    "the bot is silent": (pull(APPROVAL), HEARD, {UNHEARD, SHORT}),
    "the bot saw an earlier commit": (pull(OLD_BOT, comments=remark(9)), HEARD, {UNHEARD, SHORT}),
    "the bot failed": (pull(BOT | {"body": "I could not review this."}), HEARD, {UNHEARD, SHORT}),
    "the bot only replied": (pull(OLD_BOT, REPLY), HEARD, {UNHEARD, SHORT}),
    "the bot's review is older": (pull(BOT | {"submittedAt": at(9)}), HEARD, "unconfirmed"),
    "the bot edited a comment": (pull(OLD_BOT, comments=remark(9, 11)), HEARD, "unconfirmed"),
    "the bot reacted": (pull(reactions=remark(11, key="user")), HEARD, "unconfirmed"),
    "no reactions key": (without(pull(OLD_BOT), "reactions"), HEARD, "unconfirmed"),
}


@pytest.mark.parametrize(("fields", "charter", "expected"), CASES.values(), ids=CASES)
def test_under_a_charter_and_once_sealed(fields, charter, expected, key):
    run = checked(fields, charter)
    assert (set(broken(run)) or run["status"]) == expected
    cli("seal", "pull.json")
    cli("verify", "archive", "--trust", PUBLIC_KEY, "--strict", "--source", "pull.json")
    sealed = only_run("archive")
    assert (sealed["status"], verdicts(sealed)) == (run["status"], verdicts(run))


@pytest.mark.parametrize("fields", [case[0] for case in CASES.values()], ids=CASES)
def test_with_no_charter_nothing_is_a_breach_or_confirmed(fields):
    run = checked(fields)
    assert not broken(run)
    assert run["status"] in ("open", "unconfirmed")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (pull(APPROVAL), []),
        (pull(OLD_APPROVAL), ["ann approved v1"]),
        (pull(REQUEST, APPROVAL, review("cy", "APPROVED")), ["bob objected to v1"]),
        (pull(review("bob", "CHANGES_REQUESTED")), ["while bob still stood against it"]),
        (pull(), ["with no review"]),
        (pull(BOT), ["with no approval"]),
        (pull(review("ann", "APPROVED", hour=9)), ["is older than that version"]),
        (without(pull(), "reviews"), []),
    ],
)
def test_with_no_charter_it_gives_notes(fields, said):
    notes = [each["message"] for each in checked(fields)["notes"]]
    assert len(notes) == len(said)
    assert all(words in note for words, note in zip(said, notes, strict=True))


def as_the_ietf_has_it(fields):
    reviews = [
        {
            "author": each["author"]["login"],
            "state": each["state"],
            "commit": {"abbreviatedOid": each["commit"]["oid"][:7]},
            "createdAt": each["submittedAt"],
            "comments": [{"body": each["body"]}],
        }
        for each in fields["reviews"]
    ]
    own = without(fields, "url", "commits") | {"author": "author", "reviews": reviews}
    return {"magic": "E!vIA5L86J2I", "repo": "example/tool", "issues": [{"number": 1}], "pulls": [own]}


def as_a_rest_backup(fields):
    events = [
        {
            "event": "reviewed",
            "id": number,
            "user": {"login": each["author"]["login"].upper() + "[bot]"},
            "state": each["state"].lower(),
            "commit_id": each["commit"]["oid"],
            "submitted_at": each["submittedAt"],
        }
        for number, each in enumerate(fields["reviews"])
    ]
    comments = [{"pull_request_review_id": n, "body": e["body"]} for n, e in enumerate(fields["reviews"])]
    own = {
        "html_url": fields["url"],
        "title": "Change",
        "head": {"sha": HEAD},
        "merged_at": fields["mergedAt"],
    }
    return {"type": "pull", "pull": own, "events": events, "comments": comments}


def after_a_long_description(fields):
    return [{"body": "Words. " * 9000, "unknown": {"key": 1}} | fields]


@pytest.mark.parametrize("shape", [as_the_ietf_has_it, as_a_rest_backup, after_a_long_description])
def test_each_shape_gives_the_same_verdicts_and_the_reviewer_s_words(shape, key):
    fields = pull(OLD_APPROVAL, REQUEST | {"body": "It leaks.<!-- Quarrington -->"})
    expected, run = checked(fields, VETO), checked(shape(fields), VETO)
    assert (run["id"], verdicts(run)) == ("example-tool-7", verdicts(expected))
    cli("build", "pull.json")
    assert "It leaks." in Path("build/site/dissent/index.html").read_text()
    assert b"Quarrington" not in everything("archive", "build")


def test_the_summary_counts_by_reviewer_and_month():
    pulls = [pull(BOT, OLD_APPROVAL), pull(OLD_BOT, number=8, month=4), pull(number=9, month=4)]
    write({"pulls.jsonl": json_lines([*pulls, pull(BOT, number=10, state="OPEN", mergedAt=None)])})
    march, april = json.loads(cli("check", "pulls.jsonl", "--format", "json", status=3).stdout)[
        "pull_requests"
    ]
    assert (march["month"], march["merged"], march["as_merged"]) == ("2026-03", 1, 1)
    assert april["reviewers"] == {"checker": {"as_merged": 0, "only_earlier": 1}}
    table = [
        " ".join(line.split()) for line in cli("check", "pulls.jsonl", status=3).stdout.splitlines()[-6:]
    ]
    assert table == [
        "2026-03 2026-04 in all earlier commits only",
        "Merged 1 2 3",
        "With no review 0 1 1",
        "Reviewed as merged 1 0 1 1",
        "by checker 1 0 1 1",
        "by ann 0 0 0 1",
    ]


def test_what_is_no_pull_request_is_an_error_only_if_it_is_named():
    write({"logs/reviews.json": json.dumps([APPROVAL]), "logs/7.json": json.dumps(pull())})
    assert only_run("logs")["id"] == "example-tool-7"
    assert (
        'reviews.json: /0 is no pull request with a "number"'
        in cli("check", "logs/reviews.json", status=2).stderr
    )
