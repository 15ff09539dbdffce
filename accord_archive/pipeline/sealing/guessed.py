"""Recognises sealed runs whose facts an earlier release guessed from prose, and strips those facts."""

from collections.abc import Sequence

from accord_archive.model.base import LogLine
from accord_archive.model.errors import AccordError
from accord_archive.model.header import FORMAT, LINKS
from accord_archive.model.run import Run
from accord_archive.model.same_documents import file_of
from accord_archive.readings.schema import REVISION
from accord_archive.sources.records import SUFFIXES

_LAST_REVISION_THAT_GUESSED = 2
_KEPT_HEADER_FIELDS = ("id", "protocol", "title", "date", *LINKS)


def is_guessed(run: Run) -> bool:
    """True if a built-in reader of prose gave the run its facts."""
    if reader := run.header.reading:
        return reader.built_in and reader.checker <= _LAST_REVISION_THAT_GUESSED
    # Format 1 does not say who read a run, but each of its events names the file that it came from.
    files = [file_of(event).lower() for event in run.events if event.source]
    return run.header.tool is None and any(files) and all(name.endswith(SUFFIXES) for name in files if name)


def without_facts(log: Sequence[LogLine]) -> list[LogLine]:
    """Returns the log of an unchecked run that has the same documents."""
    header, kept = log[0], ("type", "id", "kinds", "name", "text", "source")
    documents = [
        {key: each[key] for key in kept if key in each} for each in log[1:] if each["type"] == "document"
    ]
    if not documents or (header["protocol"] == "counsel" and "reading" not in header):
        raise AccordError(
            f"the sealed run {header['id']} does not hold all its documents; give their path too"
        )
    own = {key: header[key] for key in _KEPT_HEADER_FIELDS if key in header}
    unread = {"actors": [], "records": [], "reading": {"checker": REVISION, "built_in": True}}
    return [{"format": FORMAT, **own, **unread}, *documents]
