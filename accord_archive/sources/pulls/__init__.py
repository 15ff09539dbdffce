"""GitHub's pull requests, as `fetch`, `gh` or a public backup saved them. Each is a board."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive.model.errors import AccordError
from accord_archive.model.limits import MIB
from accord_archive.model.run import Run
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import HEAD_BYTES, Input, Skipped

_OF_A_BACKUP = re.compile(rb'"magic"\s*:\s*"E!vIA5L86J2I"|"type"\s*:\s*"pull"\s*,')
_OWN_KEY = re.compile(rb'"(?:headRefOid|mergedAt|merged_at|abbreviatedOid|submittedAt)"\s*:')


def recognises(file: Input, head: bytes) -> bool:
    if not head.lstrip().startswith((b"{", b"[")):
        return False
    if _OF_A_BACKUP.search(head) or _OWN_KEY.search(head):
        return True
    # gh sorts the keys, so a long description and comments may precede any identifying key.
    return len(head) == HEAD_BYTES and bool(_OWN_KEY.search(file.head(4 * MIB)))


def _objects(file: Input) -> Iterator[tuple[Any, str, int | None, str]]:
    """Yields what may be a pull request, with its JSON pointer, its line, and its repository if known."""
    data = file.read()
    if jsonfiles.one_per_line(data) and b"\n" in data.strip():
        for line, fields in jsonfiles.records(file):
            if fields is jsonfiles.TORN:
                raise AccordError("the file is cut off in the middle of this line", file.name, line)
            yield fields, "", line, ""
        return
    whole = jsonfiles.parse(data, file.name)
    if isinstance(whole, list):
        yield from ((each, f"/{n}", None, "") for n, each in enumerate(whole))
    elif isinstance(pulls := jsonfiles.dig(whole, "pulls"), list):
        repository = jsonfiles.text_of(whole.get("repo"))
        yield from ((each, f"/pulls/{n}", None, repository) for n, each in enumerate(pulls))
    else:
        yield whole, "", None, ""


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | Skipped | AccordError]:
    from accord_archive.sources.pulls.board import board_of
    from accord_archive.sources.pulls.shapes import pull_in

    for file in files:
        found = [(pull_in(fields, at, repo), at, line) for fields, at, line, repo in _objects(file)]
        if not (file.named or any(pull for pull, _, _ in found)):
            yield Skipped(file.name)
            continue
        for pull, pointer, line in found:
            cause = (
                f'{pointer or "this"} is no pull request with a "number" or a "url"; '
                "save it with accord-archive fetch github"
            )
            yield board_of(pull, file.name, line) if pull else AccordError(cause, file.name, line)
