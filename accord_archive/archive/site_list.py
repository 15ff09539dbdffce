"""A site's signed list of its own files, and the verification of a site.

Invariants, unless only the site's archive is checked:

- The list is signed by the archive's current key alone, and names the archive's own checkpoint.
- No listed path leads out of the site.
- Every listed file has its listed digest. Only a dotfile may be missing.
- The site has no other file, except its archive, the list and `FROM_DEPLOYMENT`.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from accord_archive.archive import layout, merkle
from accord_archive.archive.envelope import Envelope
from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.statement import (
    SITE_TYPE,
    SiteOf,
    SiteStatement,
    digest,
    payload,
    refuse_newer_format,
)
from accord_archive.archive.verification import Verification, verify_archive
from accord_archive.model.errors import NewerFormatError

_UNSAFE = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|[\\:\x00-\x1f]")
# Tools that deploy a site add these, and a browser never runs them.
FROM_DEPLOYMENT = (".git", ".nojekyll", "CNAME")


def is_dot_file(path: str) -> bool:
    """True if a part of the path starts with a dot. Many hosts do not serve such files."""
    return "/." in f"/{path}"


def _site_of(ledger: Ledger) -> SiteOf:
    return SiteOf(origin=ledger.origin, size=ledger.size, root=merkle.tree_hash(ledger.leaves).hex())


def site_list(digests: Mapping[str, str], ledger: Ledger, key: SigningKey | None) -> bytes:
    """Returns the list's file. Without a key it is unsigned, but still tells a later build what it owns."""
    return bytes(
        Envelope.sign(payload(_site_of(ledger), dict(sorted(digests.items()))), [key] if key else [])
    )


def parse_site_list(data: bytes) -> tuple[Envelope, SiteStatement]:
    envelope = Envelope.parse(data, layout.SITE_LIST)
    try:
        statement = SiteStatement.model_validate_json(envelope.payload)
    except ValidationError:
        refuse_newer_format(envelope.payload, "predicateType", SITE_TYPE, layout.SITE_LIST)
        raise TamperError("not a site's list of files", layout.SITE_LIST) from None
    if any(_UNSAFE.search(subject.name) for subject in statement.subject):
        raise TamperError("it lists a path that leads out of the site", layout.SITE_LIST)
    return envelope, statement


def signed_files(data: bytes, ledger: Ledger) -> dict[str, str]:
    """Returns each listed file's digest by its path, after checking the list's signature and checkpoint."""
    envelope = Envelope.parse(data, layout.SITE_LIST)
    if not envelope.signatures:
        raise TamperError(
            "the list of pages is not signed; build the site with --key, or pass --archive-only",
            layout.SITE_LIST,
        )
    if not envelope.is_signed_by([ledger.key]):
        raise TamperError("the signature is not valid for the archive's current key", layout.SITE_LIST)
    statement = parse_site_list(data)[1]
    if statement.predicate != _site_of(ledger):
        raise TamperError(
            "the pages were made from another checkpoint than the site's archive has", layout.SITE_LIST
        )
    return statement.files


def _check_pages(files: layout.Folder, ledger: Ledger, result: Verification) -> None:
    if not files.has(layout.SITE_LIST):
        raise TamperError(
            "the site has no list of its pages; pass --archive-only to check its archive alone",
            layout.SITE_LIST,
        )
    listed = signed_files(files(layout.SITE_LIST), ledger)
    result.pages = len(listed)
    for path, sealed in (each for each in listed.items() if files.has(each[0]) or not is_dot_file(each[0])):
        try:
            if digest(files(path)) != sealed:
                raise TamperError("the file has changed since the site was signed", path)
        except TamperError as error:
            result.problems.append(error)
    deployed = [name for name in FROM_DEPLOYMENT if name == ".git" or not (files.root / name).is_dir()]
    strays = set(files.names(layout.SITE_ARCHIVE, layout.SITE_LIST, *deployed)).difference(listed)
    result.problems += [
        TamperError("the site's list does not have this file", path) for path in sorted(strays)
    ]


def verify_site(
    root: Path, *, archive_only: bool = False, rerun_rules: bool = True, workers: int = 1
) -> Verification:
    archive = root / layout.SITE_ARCHIVE
    result = verify_archive(archive, rerun_rules=rerun_rules, workers=workers)
    result.problems = [
        TamperError(each.cause, f"{layout.SITE_ARCHIVE}/{each.path}", each.line) for each in result.problems
    ]
    result.newer = [
        NewerFormatError(each.cause, f"{layout.SITE_ARCHIVE}/{each.path}", each.line) for each in result.newer
    ]
    try:
        if result.ledger and not archive_only:
            if (archive / ".git").exists():
                raise TamperError(
                    "nothing under the checkpoint accounts for this", f"{layout.SITE_ARCHIVE}/.git"
                )
            _check_pages(layout.Folder(root), result.ledger, result)
    except TamperError as error:
        result.problems.append(error)
    except NewerFormatError as error:
        result.newer.append(error)
    return result
