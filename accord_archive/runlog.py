"""Parses the records of a run log into a `Run`, and writes a `Run` as records."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ValidationError

from accord_archive.model import texts
from accord_archive.model.base import LogLine, describe, suggestion
from accord_archive.model.errors import AccordError, NewerFormatError
from accord_archive.model.events import Event
from accord_archive.model.events.voting import Convening, Vote
from accord_archive.model.header import FORMAT, FORMATS, Header
from accord_archive.model.run import Run
from accord_archive.protocols import NAMES, event_types, protocol_named
from accord_archive.text import jsonio


def refuse_newer_format(header: Any, path: str, line: int | None) -> None:
    name = header.get("format") if isinstance(header, dict) else None
    if name not in FORMATS and str(name).startswith("accord-run-log/"):
        raise NewerFormatError.of(name, path, line)


def parse_header(record: Any, path: str, line: int | None) -> Header:
    refuse_newer_format(record, path, line)
    if not isinstance(record, dict) or record.get("format") not in FORMATS:
        raise AccordError(f'a run log starts with a header whose "format" is "{FORMAT}"', path, line)
    try:
        header = Header.model_validate(record)
    except ValidationError as error:
        raise AccordError(f"header: {describe(error, Header)}", path, line) from None
    if header.protocol not in NAMES:
        hint = suggestion(header.protocol, NAMES) or f"; they are {', '.join(NAMES)}"
        raise AccordError(f'header: "protocol": "{header.protocol}" is no known protocol{hint}', path, line)
    if header.charter and not protocol_named(header.protocol).charter_terms:
        raise AccordError(f'header: "charter": the {header.protocol} protocol takes none', path, line)
    return header


def parse_event(record: Any, path: str, line: int | None) -> Event:
    name = record.get("type") if isinstance(record, dict) else None
    if not isinstance(name, str):
        raise AccordError('an event is a JSON object with a "type"', path, line)
    kind = event_types().get(name)
    if kind is None:
        raise AccordError(f'unknown event type "{name[:40]}"{suggestion(name, event_types())}', path, line)
    try:
        return kind.model_validate(record)
    except ValidationError as error:
        raise AccordError(f"{name}: {describe(error, kind)}", path, line) from None


def parse(records: Iterable[tuple[int, Any]], path: str) -> Run:
    """Returns the run in a log's records, which are given with their line numbers."""
    numbered = iter(records)
    line, first = next(numbered, (1, None))
    header = parse_header(first, path, line)
    lines, events = [line], []
    for line, record in numbered:
        lines.append(line)
        events.append(parse_event(record, path, line))
    return Run(header, events, path, lines)


def refuse_impossible_charter(run: Run) -> None:
    """Raises AccordError if the run's members could never meet the charter that the run itself states.

    Documents that may not name all the members are not checked.
    """
    charter = run.header.charter
    is_partial = (run.from_documents or run.header.reading) and (not run.of(Convening) or run.unread("seats"))
    if charter and not (charter.members or run.header.charter_from or is_partial):
        convened = {member for convening in run.of(Convening) for member in convening.seats}
        voted = {vote.actor for vote in run.of(Vote)}
        if why := charter.impossible_for(sorted(convened or voted.union(run.actors("participant")))):
            raise AccordError(f'header: "charter": {why}', run.source, run.locate(1).line)


def event_record(event: Event) -> LogLine:
    return {"type": event.type, **event.model_dump(mode="json", exclude_defaults=True)}


def to_records(run: Run) -> list[LogLine]:
    header = run.header.model_dump(mode="json", exclude_defaults=True)
    return [header | {"format": FORMAT}, *map(event_record, run.events)]


def from_records(records: Iterable[LogLine], source: str) -> Run:
    """Returns the run in `records`. Its events are located by their own `source`, and not by line."""
    run = parse(enumerate(records, 1), source)
    run.lines = None
    return run


def to_bytes(records: Iterable[LogLine]) -> bytes:
    return b"".join(map(jsonio.line, records))


def slots(records: Sequence[LogLine]) -> list[texts.Slot]:
    """Returns a slot for every text of a run log."""
    return texts.slots(records, event_types())
