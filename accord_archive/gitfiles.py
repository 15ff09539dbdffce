"""Adds lines to a .gitignore or .gitattributes, and leaves its other bytes as they are."""

from collections.abc import Sequence
from pathlib import Path

from accord_archive.model.errors import AccordError


def add_lines(file: Path, lines: Sequence[str]) -> None:
    earlier = file.read_bytes() if file.exists() else b""
    if b"\0" in earlier:
        raise AccordError("git cannot read it; save it as UTF-8", file)
    missing = b"".join(f"{each}\n".encode() for each in lines if each.encode() not in earlier.splitlines())
    file.write_bytes(earlier + b"\n" * (earlier[-1:] not in (b"", b"\n")) + missing)
