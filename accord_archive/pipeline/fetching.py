"""Saves GitHub pull requests through the user's `gh`, which handles logging in and paging."""

import json
import re
import shutil
import subprocess
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from accord_archive.model.errors import AccordError
from accord_archive.system.saving import save_file

Fields = dict[str, Any]

_REPOSITORY = re.compile(
    r"(?:https://)?(?:([\w.:-]+)/)?(\w[\w-]*)/((?!\.+/?$)[\w.-]+?)(?:\.git)?/?", re.ASCII
)
_BATCH = 20
# A comment's words are never read, so they are not saved.
_LISTS = {
    "reviews": "author { login } state submittedAt body commit { oid } "
    "comments(first: 100) { nodes { body replyTo { id } } }",
    "comments": "author { login } createdAt updatedAt",
    "reactions": "user { login } content createdAt",
}
_PULL = (
    "number url title state createdAt mergedAt author { login } mergedBy { login } headRefOid "
    "commits(last: 1) { nodes { commit { oid committedDate } } } "
) + " ".join(f"{name}(first: 30) {{ totalCount nodes {{ {fields} }} }}" for name, fields in _LISTS.items())
_NEXT_PAGE = "pageInfo { hasNextPage endCursor }"


def _query(body: str, *, is_paged: bool = False) -> str:
    variables = "$owner: String!, $name: String!" + ", $endCursor: String" * is_paged
    return f"query({variables}) {{ repository(owner: $owner, name: $name) {{ {body} }} }}"


def _flattened(value: Any) -> Any:
    """Replaces each GraphQL connection with its list of nodes, as `gh pr view --json` does."""
    if isinstance(value, dict):
        return (
            _flattened(value["nodes"]) if "nodes" in value else {k: _flattened(v) for k, v in value.items()}
        )
    return [_flattened(each) for each in value] if isinstance(value, list) else value


class Repository:
    def __init__(self, given: str) -> None:
        """`given` is OWNER/REPO, with or without a host before it."""
        if not (found := _REPOSITORY.fullmatch(given)):
            raise AccordError("give a repository as OWNER/REPO", given)
        self._host, self.owner, self.name = found.groups()

    def _ask(self, query: str, wanted: str, *options: str) -> Generator[Any, None, None]:
        """Runs a GraphQL query, and yields what the jq filter `wanted` selects as each page arrives."""
        if (gh := shutil.which("gh")) is None:
            raise AccordError("GitHub's gh is needed for this; install it, and run gh auth login")
        fields = (f"query={query}", f"owner={self.owner}", f"name={self.name}")
        command = [gh, "api", "graphql", *(f"--raw-field={each}" for each in fields), *options]
        command += [
            f"--jq=.data.repository{wanted} | {{found: .}} | tojson",
            *[f"--hostname={self._host}"] * bool(self._host),
        ]
        with (
            TemporaryFile() as errors,
            subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors
            ) as process,
        ):
            try:
                # After an error gh prints the server's answer unfiltered, so real results are marked.
                lines = (line for line in process.stdout or () if line.startswith(b'{"found":'))
                yield from (json.loads(line)["found"] for line in lines)
                if process.wait():
                    errors.seek(0)
                    said = " ".join(errors.read().decode(errors="replace").split())[:500].removeprefix("gh: ")
                    raise AccordError(f"gh failed: {said}", f"{self.owner}/{self.name}")
            finally:
                process.kill()

    def is_private(self) -> bool:
        (repository,) = self._ask(_query("isPrivate"), "")
        return bool(repository["isPrivate"])

    def merged(self, since: date | None) -> Iterator[int]:
        """Yields the numbers of the pull requests that were merged on the day `since` or later."""
        listing = (
            "pullRequests(states: MERGED, first: 100, after: $endCursor, "
            "orderBy: {field: UPDATED_AT, direction: DESC}) "
            f"{{ nodes {{ number mergedAt updatedAt }} {_NEXT_PAGE} }}"
        )
        first_day = since.isoformat() if since else ""
        with closing(
            self._ask(_query(listing, is_paged=True), ".pullRequests.nodes[]", "--paginate")
        ) as pulls:
            for each in pulls:
                if each["updatedAt"] < first_day:
                    return  # a merge is an update, so none of the rest was merged since
                if each["mergedAt"] >= first_day:
                    yield each["number"]

    def _whole_list(self, number: int, name: str) -> list[Fields]:
        page = f"{name}(first: 50, after: $endCursor) {{ nodes {{ {_LISTS[name]} }} {_NEXT_PAGE} }}"
        query = _query(f"pullRequest(number: {number}) {{ {page} }}", is_paged=True)
        return list(self._ask(query, f".pullRequest.{name}.nodes[]", "--paginate"))

    def pulls(self, numbers: Sequence[int]) -> Iterator[Fields]:
        for start in range(0, len(numbers), _BATCH):
            asked = (f"p{n}: pullRequest(number: {n}) {{ {_PULL} }}" for n in numbers[start : start + _BATCH])
            for pull in list(self._ask(_query(" ".join(asked)), "[]")):
                totals = {name: pull[name]["totalCount"] for name in _LISTS}
                for name in (each for each in _LISTS if len(pull[each]["nodes"]) < totals[each]):
                    pull[name] = self._whole_list(pull["number"], name)
                    totals[name] = len(pull[name])
                pull["commits"] = [each["commit"] for each in pull["commits"]["nodes"] if each]
                yield _flattened(pull) | {"totalCounts": totals}


def is_saved(folder: Path, number: int) -> bool:
    """True if the pull request was saved after its merge, when its decision can no longer change."""
    try:
        return bool(json.loads((folder / f"{number}.json").read_bytes())["mergedAt"])
    except (OSError, ValueError, KeyError, TypeError):
        return False


def save_pull(folder: Path, pull: Fields) -> None:
    save_file(folder / f"{pull['number']:d}.json", (json.dumps(pull, indent=1) + "\n").encode())
