"""File names and URLs for ids, which may hold any character."""

import re
from hashlib import sha256

_SAFE = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


def slug(name: str) -> str:
    """Returns `name` if every file system accepts it, and otherwise its letters and a digest of it."""
    if _SAFE.fullmatch(name) and not _RESERVED_ON_WINDOWS.fullmatch(name):
        return name
    letters = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-")
    # No safe name has an underscore, so the two kinds cannot collide.
    return f"{letters or 'x'}_{sha256(name.encode(errors='replace')).hexdigest()[:12]}"
