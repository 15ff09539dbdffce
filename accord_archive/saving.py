"""Writes a file whole or not at all, so that a full disk leaves nothing in the way of a second try."""

import os
import secrets
import shutil
from pathlib import Path


def save_file(path: Path, data: bytes, *, only_new: bool = False, is_private: bool = False) -> None:
    """With `only_new`, it raises FileExistsError and overwrites nothing. A link is replaced, not followed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial, mode = path.with_name(f".{secrets.token_hex(8)}.partial"), 0o600 if is_private else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if only_new:
            path.touch(mode, exist_ok=False)
        elif path.is_file():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)
