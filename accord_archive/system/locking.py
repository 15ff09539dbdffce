"""Locks that the system releases when their process dies, and that leave no file in the locked folder."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_log = logging.getLogger("accord_archive")
_held: set[int] = set()

if sys.platform == "win32":
    import msvcrt
    import tempfile
    import time
    from hashlib import sha256

    def _open(path: Path) -> int:
        name = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
        return os.open(Path(tempfile.gettempdir(), f"accord-archive-{name}.lock"), os.O_RDWR | os.O_CREAT)

    def _acquire(handle: int, *, wait: bool) -> bool:
        while True:
            with suppress(PermissionError):
                msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
                return True
            if not wait:
                return False
            time.sleep(0.02)

else:
    import fcntl

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDONLY)

    def _acquire(handle: int, *, wait: bool) -> bool:
        with suppress(BlockingIOError):
            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            return True
        return False

    def _close_inherited_locks() -> None:
        """Closes a forked worker's copies of the locks, which would otherwise outlive its parent."""
        while _held:
            os.close(_held.pop())

    os.register_at_fork(after_in_child=_close_inherited_locks)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds an exclusive lock on a file or folder, waiting for it if necessary."""
    _held.add(handle := _open(path))
    try:
        if not _acquire(handle, wait=False):
            _log.warning("waiting for another accord-archive command to finish with %s", repr(str(path)))
            _acquire(handle, wait=True)
        yield
    finally:
        if handle in _held:
            _held.remove(handle)
            os.close(handle)
