"""The error that reaches users."""

import os
from os import PathLike


class AccordError(Exception):
    """Bad input or usage: the file, the place in it, and the cause."""

    def __init__(self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        self.cause = cause
        self.path = None if path is None else str(path)
        self.line = line
        super().__init__(cause, self.path, line)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause

    @classmethod
    def from_os(cls, error: OSError, path: str | PathLike[str] | None = None) -> "AccordError":
        cause = error.strerror or str(error)
        return cls(cause[:1].lower() + cause[1:], error.filename or path)


class NewerFormatError(AccordError):
    """A valid file is in a format that is newer than this release can read."""

    @classmethod
    def of(cls, name: object, path: str, line: int | None = None) -> "NewerFormatError":
        return cls(f'its format, "{str(name)[:80]}", needs a newer release of accord-archive', path, line)


class InternalError(AccordError):
    """A bug in this program. It is reported like bad input, so that it hides no other result."""

    @classmethod
    def of(cls, error: Exception, path: str | None = None) -> "InternalError":
        if os.environ.get("ACCORD_ARCHIVE_DEBUG"):
            raise error
        cause = (
            f"internal error ({type(error).__name__}); please report it, with the trace from "
            "ACCORD_ARCHIVE_DEBUG=1"
        )
        return cls(cause, path)
