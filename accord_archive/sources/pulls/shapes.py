"""Takes the same facts from each of the shapes in which people save a pull request."""

import re
from dataclasses import dataclass
from datetime import datetime
from string import hexdigits
from typing import Any

from accord_archive.model.base import actor_id
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, text_of
from accord_archive.sources.times import moment
from accord_archive.text.comments import without_comments

_ADDRESS = re.compile(r"https?://[^/]+/([\w.-]+/[\w.-]+)/pull/(\d{1,9})")
_PAGE = 100
"""`gh pr list` cuts a list off here, and does not say so."""

Fields = dict[str, Any]


@dataclass(slots=True)
class PullReview:
    who: str
    state: str
    """The review's state, in upper case."""
    commit: str
    at: datetime | None
    words: str
    is_a_reply: bool
    """True for a reply in a thread, which GitHub wraps in a review of its own."""
    pointer: str


@dataclass(slots=True)
class Comment:
    """A comment or a reaction."""

    who: str
    made: datetime | None
    last_edited: datetime | None


@dataclass(slots=True)
class Pull:
    """The facts of one pull request. A field is None or empty if the file lacks it."""

    repository: str
    number: int
    title: str
    url: str
    author: str
    head: str
    head_made: datetime | None
    opened: datetime | None
    is_merged: bool | None
    merged: datetime | None
    merged_by: str | None
    reviews: list[PullReview]
    has_all_reviews: bool
    remarks: list[Comment]
    has_all_remarks: bool
    pointer: str


def _first(fields: Fields, *keys: str) -> Any:
    for key in keys:
        if value := fields.get(key):
            return value
    return None


def _commit(value: object) -> str:
    """Returns a hash in lower case. Other words keep their case, by which an erased name is found in them."""
    text = text_of(value)
    return text if text.strip(hexdigits) else text.lower()


def _time(fields: Fields, *keys: str) -> datetime | None:
    return moment(value) if (value := _first(fields, *keys)) else None


def _login(user: Any) -> str:
    """Returns a user's id, without the marks of a bot. A deleted account is "ghost", as on GitHub."""
    name = user if isinstance(user, str) else text_of(dig(user, "login"))
    return actor_id(name.removesuffix("[bot]").removeprefix("app/") or "ghost")


def _review(fields: Fields, on_lines: list[Fields], pointer: str) -> PullReview:
    body, commit = text_of(fields.get("body")), dict_of(fields.get("commit"))
    own = [each for each in on_lines if not _first(each, "replyTo", "in_reply_to_id")]
    parts = (without_comments(text).strip() for text in (body, *(text_of(each.get("body")) for each in own)))
    return PullReview(
        _login(_first(fields, "author", "user")),
        text_of(fields.get("state")).upper(),
        _commit(fields.get("commit_id") or _first(commit, "oid", "abbreviatedOid")),
        _time(fields, "submittedAt", "submitted_at", "createdAt"),
        "\n\n".join(filter(None, parts)).replace("\r\n", "\n"),
        bool(on_lines) and not (own or body),
        pointer,
    )


def _remark(fields: Fields, *, can_be_edited: bool = True) -> Comment:
    made = _time(fields, "createdAt", "created_at")
    is_unedited = not can_be_edited or fields.get("includesCreatedEdit") is False
    edited = made if is_unedited else _time(fields, "updatedAt", "updated_at")
    return Comment(_login(_first(fields, "author", "user")), made, edited)


def _is_whole(fields: Fields, key: str) -> bool:
    """True if the list under `key` is complete, by the count that `fetch` saves or by the page size."""
    listed, stated = fields.get(key), dig(fields, "totalCounts", key)
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        return False
    return len(listed) != _PAGE if stated is None else bool(len(listed) == stated)


def _from_graphql(pull: Pull, fields: Fields) -> None:
    """Fills in reviews and comments from the shape of `fetch`, `gh` and the IETF's archive.json."""
    for number, each in enumerate(dicts_of(fields.get("reviews"))):
        pull.reviews.append(_review(each, dicts_of(each.get("comments")), f"{pull.pointer}/reviews/{number}"))
    reactions = dicts_of(fields.get("reactions"))
    pull.remarks += map(_remark, dicts_of(fields.get("comments")))
    pull.remarks += (_remark(each, can_be_edited=False) for each in reactions)
    # gh counts the reactions, and does not say whose they are.
    knows_reactions = _is_whole(fields, "reactions") and all(each.get("user") for each in reactions)
    pull.has_all_reviews = _is_whole(fields, "reviews")
    pull.has_all_remarks = _is_whole(fields, "comments") and (
        knows_reactions or fields.get("reactionGroups") == []
    )
    heads = (each for each in dicts_of(fields.get("commits")) if each.get("oid") == pull.head)
    pull.head_made = _time(next(heads, {}), "committedDate")


def _from_timeline(pull: Pull, backup: Fields, pointer: str) -> None:
    """Fills in reviews from a backup made through the REST API, which has no reactions."""
    on_lines: dict[str, list[Fields]] = {}
    for comment in dicts_of(backup.get("comments")):
        on_lines.setdefault(str(comment.get("pull_request_review_id")), []).append(comment)
    events = dicts_of(backup.get("events"))
    for number, each in enumerate(events):
        if (kind := each.get("event")) == "reviewed":
            own = on_lines.get(str(each.get("id", "")), [])
            pull.reviews.append(_review(each, own, f"{pointer}/events/{number}"))
        elif kind == "committed" and each.get("sha") == pull.head:
            pull.head_made = _time(dict_of(each.get("committer")), "date")
    pull.has_all_reviews = isinstance(backup.get("events"), list)
    if pull.is_merged is None and (
        kinds := {text_of(each.get("event")) for each in events} & {"merged", "closed"}
    ):
        pull.is_merged = "merged" in kinds


def _is_merged(fields: Fields) -> bool | None:
    state = text_of(fields.get("state")).upper()
    if state == "MERGED" or _first(fields, "mergedAt", "merged_at", "merged"):
        return True
    return False if state == "OPEN" or fields.get("state") == "CLOSED" or _has_a_merge_key(fields) else None


def _has_a_merge_key(fields: Fields) -> bool:
    return not fields.keys().isdisjoint(("mergedAt", "merged_at", "merged"))


def pull_in(value: Any, pointer: str, repository: str) -> Pull | None:
    """Returns the pull request in `value`, or None if it is not one."""
    backup = dict_of(value)
    fields = dict_of(backup.get("pull")) or backup
    address = _ADDRESS.fullmatch(text_of(_first(fields, "html_url", "url")))
    number = fields.get("number") or (address and int(address[2]))
    is_a_pull = address or _has_a_merge_key(fields) or not fields.keys().isdisjoint(("headRefOid", "reviews"))
    if type(number) is not int or number < 1 or not is_a_pull:
        return None
    merger = _first(fields, "mergedBy", "merged_by")
    pull = Pull(
        repository=address[1] if address else repository,
        number=number,
        title=text_of(fields.get("title")).strip(),
        url=address[0] if address else "",
        author=_login(_first(fields, "author", "user")),
        head=_commit(fields.get("headRefOid") or dig(fields, "head", "sha")),
        head_made=None,
        opened=_time(fields, "createdAt", "created_at"),
        is_merged=_is_merged(fields),
        merged=_time(fields, "mergedAt", "merged_at"),
        merged_by=_login(merger) if merger else None,
        reviews=[],
        has_all_reviews=False,
        remarks=[],
        has_all_remarks=False,
        pointer=pointer if fields is backup else f"{pointer}/pull",
    )
    if fields is backup:
        _from_graphql(pull, fields)
    else:
        _from_timeline(pull, backup, pointer)
    return pull
