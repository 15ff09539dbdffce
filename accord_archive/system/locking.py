"""Locks that the system releases when their process dies, and that leave no file in the locked folder."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from accord_archive.model.errors import AccordError

_log = logging.getLogger("accord_archive")
_held: set[int] = set()

if sys.platform == "win32":
    import tempfile
    from hashlib import sha256

    def _open(path: Path) -> int:
        """Opens a file that stands for `path`, since Windows cannot lock a folder."""
        name = sha256(os.fsencode(path.resolve())).hexdigest()[:32]
        return os.open(Path(tempfile.gettempdir(), f"accord-archive-{name}.lock"), os.O_RDWR | os.O_CREAT)

else:

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDONLY)

    def _close_inherited_locks() -> None:
        """Closes a forked worker's copies of the locks, which would otherwise outlive its parent."""
        while _held:
            os.close(_held.pop())

    os.register_at_fork(after_in_child=_close_inherited_locks)


def _acquire(handle: int, path: Path) -> None:
    import portalocker  # it is slow to import, and most commands take no lock

    flags = portalocker.LOCK_EX | portalocker.LOCK_NB
    while True:  # on Windows, a wait gives up after ten seconds
        try:
            return portalocker.lock(handle, flags)
        except portalocker.AlreadyLocked:
            if flags != portalocker.LOCK_EX:
                _log.warning("waiting for another accord-archive command to finish with %r", str(path))
            flags = portalocker.LOCK_EX
        except portalocker.LockException as error:
            raise AccordError(f"it cannot be locked: {error.strerror}", path) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds an exclusive lock on a file or folder, waiting for it if necessary."""
    _held.add(handle := _open(path))
    try:
        _acquire(handle, path)
        yield
    finally:
        if handle in _held:
            _held.remove(handle)
            os.close(handle)
