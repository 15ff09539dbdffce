"""Writes a file whole or not at all, so that a full disk leaves nothing that blocks a second try."""

import os
import secrets
import shutil
from pathlib import Path


def save_file(
    path: Path, data: bytes, *, only_new: bool = False, is_private: bool = False, via: str | None = None
) -> None:
    """Writes a file atomically. A link at `path` is replaced, not followed.

    With `only_new`, it raises FileExistsError instead of overwriting. `via` names the temporary file, for a
    caller that holds a lock and must know what a crash leaves behind.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial, mode = path.with_name(via or f".{secrets.token_hex(8)}.partial"), 0o600 if is_private else 0o666
    try:
        partial.unlink(missing_ok=True)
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


def save_output(path: Path, data: bytes) -> None:
    """Writes to a path that the user gave. A link is followed, and a device or a pipe is written in place."""
    # /dev/stdout may lead to a plain file, which the shell holds open and so must not be replaced.
    place = path.absolute()
    is_stream = any(map(place.is_relative_to, ("/dev", "/proc"))) and not place.is_relative_to("/dev/shm")
    if is_stream or (path.exists() and not path.is_file()):
        path.write_bytes(data)
    else:
        save_file(path.resolve() if path.is_symlink() else path, data)
