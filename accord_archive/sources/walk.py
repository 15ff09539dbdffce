"""Lists the files under the paths that a user gave."""

import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from accord_archive.model.errors import AccordError
from accord_archive.model.limits import MIB, Limits
from accord_archive.sources.files import FileNote, Input, Skipped
from accord_archive.text.jsonio import encodable

Found = Input | FileNote | Skipped | AccordError

_OF_VERSION_CONTROL = frozenset({".git", ".hg"})
_OF_TOOLS = frozenset({".venv", "node_modules", "__pycache__"})
NEVER_ENTERED = _OF_VERSION_CONTROL | _OF_TOOLS
# What this program wrote is not read back as a source. Whatever was put beside it is.
_OF_AN_ARCHIVE = re.compile(
    r"checkpoint|\.gitattributes|keys/\d+\.pub|entries/\d+/\d+\.json"
    r"|records/\d+/\d+/(?:run\.jsonl|report\.json|texts\.jsonl)"
)
_OF_RECORDS = frozenset({".jsonl", ".json", ".md", ".db", ".sqlite", ".sqlite3", ".gz", ".zst"})
_NEVER_OF_A_SITE = (".jsonl", ".md")
_SITE_LIST = "site-manifest.json"


def _spooled(stream: IO[bytes], name: str, limits: Limits, cleanup: ExitStack) -> Input:
    """Copies a pipe to a temporary file, because the input is read twice: to recognise it, then to parse."""
    copy = Path(cleanup.enter_context(TemporaryDirectory())) / "input"
    with copy.open("wb") as target:
        while chunk := stream.read(MIB):
            target.write(chunk)
            limits.enforce("log_bytes", target.tell(), name)
    return Input(copy, name, limits, named=True)


def _link(path: Path, root: Path) -> Iterator[Found]:
    """Yields any error or note about a link. None is followed: a pull request could point it anywhere."""
    try:
        target = path.resolve(strict=True)
    except FileNotFoundError:
        return
    except (OSError, RuntimeError):
        target = path.parent.resolve()
    if path.parent.resolve().is_relative_to(target):
        yield AccordError("this symbolic link makes a loop; remove it", encodable(str(path)))
    elif not target.is_relative_to(root.resolve()):
        name, said = encodable(str(path)), "the link leads out of the folder"
        is_a_tools = path.name.startswith(".") or path.name in _OF_TOOLS
        if not is_a_tools and (target.is_dir() or not _OF_RECORDS.isdisjoint((path.suffix, target.suffix))):
            yield AccordError(f"{said}, and is not followed; name what it leads to, or copy that here", name)
        else:
            yield FileNote(name, f"skipped: {said}; name it to read it")


def _is_site(folder: Path) -> bool:
    listing = folder / _SITE_LIST
    if listing.is_symlink() or not listing.is_file():
        return False
    with listing.open("rb") as file:
        return file.read(12) == b'{"payload":"'


def _is_own_output(path: Path, archive: Path | None, site: Path | None) -> bool:
    if archive and _OF_AN_ARCHIVE.fullmatch(path.relative_to(archive).as_posix()):
        return True
    return site is not None and path.suffix not in _NEVER_OF_A_SITE


def _folder(
    folder: Path,
    root: Path,
    limits: Limits,
    depth: int,
    archive: Path | None = None,
    site: Path | None = None,
) -> Iterator[Found]:
    """Yields the files under `folder`. `archive` and `site` are the enclosing archive and site, if any."""
    try:
        limits.enforce("nesting", depth, encodable(str(folder)))
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        names = {entry.name for entry in entries}
        is_archive, is_site = {"checkpoint", "entries"} <= names, _SITE_LIST in names and _is_site(folder)
    except (OSError, AccordError) as error:
        yield error if isinstance(error, AccordError) else AccordError.from_os(error)
        return
    if (is_archive or is_site) and not site:
        yield Skipped(encodable(f"{folder}{os.sep}"))
    archive, site = folder if is_archive else archive, folder if is_site else site
    for entry in entries:
        path = folder / entry.name
        if entry.is_symlink():
            yield from _link(path, root)
        elif entry.is_dir() and entry.name in _OF_TOOLS:
            yield Skipped(encodable(f"{path}{os.sep}"))
        elif entry.is_dir() and entry.name not in _OF_VERSION_CONTROL:
            yield from _folder(path, root, limits, depth + 1, archive, site)
        elif entry.is_file() and not _is_own_output(path, archive, site):
            yield Input(path, encodable(str(path)), limits)


def _named(path: Path, limits: Limits, cleanup: ExitStack) -> Iterator[Found]:
    if str(path) == "-":
        yield _spooled(sys.stdin.buffer, "<stdin>", limits, cleanup)
        return
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        yield from _folder(path, path, limits, 0)
    elif stat.S_ISFIFO(mode):
        with path.open("rb") as pipe:
            yield _spooled(pipe, str(path), limits, cleanup)
    elif stat.S_ISREG(mode):
        yield Input(path, encodable(str(path)), limits, named=True)
    else:
        raise AccordError("not a file or a folder", path)


def walk(paths: Sequence[Path], limits: Limits, cleanup: ExitStack) -> Iterator[Found]:
    """Yields each file under `paths` once, with any errors, notes and skipped folders."""
    seen: set[str] = set()
    for path in paths:
        try:
            for found in _named(path, limits, cleanup):
                if isinstance(found, Input) and len(paths) > 1:
                    if (real := os.path.realpath(found.path)) in seen:
                        continue
                    seen.add(real)
                yield found
        except OSError as error:
            yield AccordError(AccordError.from_os(error).cause, encodable(str(path)))
        except AccordError as error:
            yield error
