"""Adds lines to a .gitignore, and leaves its other bytes as they are."""

from collections.abc import Sequence
from pathlib import Path

from accord_archive.model.errors import AccordError


def ignore(file: Path, patterns: Sequence[str]) -> None:
    earlier = file.read_bytes() if file.exists() else b""
    if b"\0" in earlier:
        raise AccordError("git cannot read it, so it would not keep a key out; save it as UTF-8", file)
    missing = b"".join(f"{each}\n".encode() for each in patterns if each.encode() not in earlier.splitlines())
    file.write_bytes(earlier + b"\n" * (earlier[-1:] not in (b"", b"\n")) + missing)
