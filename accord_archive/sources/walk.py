"""Lists the files under the paths that a user gave."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from accord_archive.model.errors import AccordError
from accord_archive.model.jsonio import encodable
from accord_archive.model.limits import MIB, Limits
from accord_archive.sources.files import Input, Note

Found = Input | Note | AccordError

_NEVER_ENTERED = frozenset({".git", ".hg", ".venv", "node_modules", "__pycache__"})
# What this program wrote is not read back as a source: an archive, and a site.
_OWN_OUTPUT = ({"checkpoint", "entries"}, {"site-manifest.json"})


def _spooled(stream: IO[bytes], name: str, limits: Limits, cleanup: ExitStack) -> Input:
    """A pipe can be read only once, and recognising a format takes a first look."""
    copy = Path(cleanup.enter_context(TemporaryDirectory())) / "input"
    with copy.open("wb") as target:
        while chunk := stream.read(MIB):
            target.write(chunk)
            limits.enforce("log_bytes", target.tell(), name)
    return Input(copy, name, limits, named=True)


def _link(path: Path, root: Path) -> Iterator[Found]:
    """Links in a folder are never followed: a pull request could point one at anything."""
    try:
        target = path.resolve(strict=True)
    except FileNotFoundError:
        return
    except (OSError, RuntimeError):
        target = path.parent.resolve()
    if path.parent.resolve().is_relative_to(target):
        yield AccordError("this symbolic link makes a loop; remove it", encodable(str(path)))
    elif not target.is_relative_to(root.resolve()):
        yield Note(encodable(str(path)), "skipped: the link leads out of the folder; name it to read it")


def _folder(folder: Path, root: Path, limits: Limits, depth: int) -> Iterator[Found]:
    try:
        limits.enforce("nesting", depth, encodable(str(folder)))
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except (OSError, AccordError) as error:
        yield error if isinstance(error, AccordError) else AccordError.from_os(error)
        return
    names = {entry.name for entry in entries}
    if any(marks <= names for marks in _OWN_OUTPUT):
        return
    for entry in entries:
        path = folder / entry.name
        if entry.is_symlink():
            yield from _link(path, root)
        elif entry.is_dir() and entry.name not in _NEVER_ENTERED:
            yield from _folder(path, root, limits, depth + 1)
        elif entry.is_file():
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
    """Each file once, however many of `paths` lead to it."""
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
