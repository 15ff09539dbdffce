"""Finds a folder's hidden and git-ignored files, which a seal must not publish."""

import os
from collections.abc import Callable
from pathlib import Path

from accord_archive.system.gitfiles import git


def out_of_sight(root: Path) -> Callable[[Path], bool]:
    """Returns a test of whether a file under `root` is hidden, or is ignored by git while `root` is not."""
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    listed = os.fsdecode(git("-c", "core.fsmonitor=false", *listing, folder=root) or b"").split("\0")
    ignored = {name.rstrip("/") for name in listed} - {"", "."}

    def test(path: Path) -> bool:
        steps = path.parts[len(root.parts) :]
        prefixes = ("/".join(steps[:length]) for length in range(1, len(steps) + 1))
        return any(step.startswith(".") for step in steps) or not ignored.isdisjoint(prefixes)

    return test
