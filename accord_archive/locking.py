"""Locks that the system releases when their process dies, and that leave no file in the locked folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
    import tempfile
    import time
    from hashlib import sha256

    def _acquire(path: Path) -> int:
        name = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
        handle = os.open(Path(tempfile.gettempdir(), f"accord-archive-{name}.lock"), os.O_RDWR | os.O_CREAT)
        while True:
            try:
                msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
                return handle
            except PermissionError:
                time.sleep(0.02)

else:
    import fcntl

    def _acquire(path: Path) -> int:
        handle = os.open(path, os.O_RDONLY)
        fcntl.flock(handle, fcntl.LOCK_EX)
        return handle


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no other process holds the file or folder."""
    handle = _acquire(path)
    try:
        yield
    finally:
        os.close(handle)
