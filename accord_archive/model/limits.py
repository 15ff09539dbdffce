"""Bounds on input, well above real use."""

from os import PathLike

from pydantic import PositiveInt

from accord_archive.model.base import Model
from accord_archive.model.errors import AccordError

MIB = 1024 * 1024


class Limits(Model):
    """Limits on input. Each is in bytes, unless it says otherwise."""

    file_bytes: PositiveInt = 64 * MIB
    """A file that is read whole (a run log, a journal, an export), after decompression."""
    document_bytes: PositiveInt = 4 * MIB
    """A Markdown document."""
    log_bytes: PositiveInt = 16 * 1024 * MIB
    """A host log, which is streamed."""
    line_bytes: PositiveInt = 32 * MIB
    """One line of a log."""
    expansion: PositiveInt = 200
    """How many times its own size a compressed file may grow to, once past 16 MiB."""
    nesting: PositiveInt = 64
    """Levels of folders."""
    events: PositiveInt = 100_000
    """Events in one run."""
    download_bytes: PositiveInt = 4 * 1024 * MIB
    """A whole site, when it is verified by its URL."""
    download_seconds: PositiveInt = 30
    """Seconds allowed for downloading one file of a site."""
    witness_seconds: PositiveInt = 10
    """Seconds to wait for witnesses."""

    def enforce(self, name: str, actual: int, path: str | PathLike[str], line: int | None = None) -> None:
        limit = getattr(self, name)
        if actual > limit:
            cause = (
                f"over the limit of {limit:,} for {name}; raise it with --limit {name}=N if you trust "
                "this input"
            )
            raise AccordError(cause, path, line)
