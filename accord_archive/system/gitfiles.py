"""Runs git, and adds lines to files such as .gitignore."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from accord_archive.model.errors import AccordError
from accord_archive.system.saving import save_file


def git(*arguments: str, folder: Path | None = None, stdin: bytes | None = None) -> bytes | None:
    """Runs git and returns its output, or None if it fails or is not installed."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, input=stdin, capture_output=True, check=False)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def add_lines(file: Path, lines: Sequence[str]) -> None:
    """Appends the lines that the file lacks, and leaves its other bytes as they are."""
    earlier = file.read_bytes() if file.exists() else b""
    if b"\0" in earlier:
        raise AccordError("git cannot read it; save it as UTF-8", file)
    missing = b"".join(f"{each}\n".encode() for each in lines if each.encode() not in earlier.splitlines())
    save_file(file.resolve(), earlier + b"\n" * (earlier[-1:] not in (b"", b"\n")) + missing)
