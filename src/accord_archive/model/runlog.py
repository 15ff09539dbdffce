"""Runs to and from the records of a run log."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from accord_archive.model import jsonio
from accord_archive.model.base import describe, suggestion
from accord_archive.model.errors import AccordError
from accord_archive.model.events import EVENT_TYPES, Event
from accord_archive.model.header import FORMAT, Header
from accord_archive.model.run import Run

Record = dict[str, Any]


def parse_header(record: Any, path: str, line: int | None) -> Header:
    if not isinstance(record, dict) or "format" not in record:
        raise AccordError(f'a run log starts with a header whose "format" is "{FORMAT}"', path, line)
    if record["format"] != FORMAT:
        raise AccordError(f'this release reads run logs of format "{FORMAT}" only', path, line)
    try:
        return Header.model_validate(record)
    except ValidationError as error:
        raise AccordError(f"header: {describe(error, Header)}", path, line) from None


def parse_event(record: Any, path: str, line: int | None) -> Event:
    name = record.get("type") if isinstance(record, dict) else None
    if not isinstance(name, str):
        raise AccordError('an event is a JSON object with a "type"', path, line)
    kind = EVENT_TYPES.get(name)
    if kind is None:
        raise AccordError(f'unknown event type "{name[:40]}"{suggestion(name, EVENT_TYPES)}', path, line)
    try:
        return kind.model_validate(record)
    except ValidationError as error:
        raise AccordError(f"{name}: {describe(error, kind)}", path, line) from None


def parse(records: Iterable[tuple[int, Any]], path: str) -> Run:
    """A run from its log's records, each with its line number."""
    numbered = iter(records)
    line, first = next(numbered, (1, None))
    header = parse_header(first, path, line)
    lines, events = [line], []
    for line, record in numbered:
        lines.append(line)
        events.append(parse_event(record, path, line))
    return Run(header, events, path, lines)


def event_record(event: Event) -> Record:
    return {"type": event.type, **event.model_dump(mode="json", exclude_defaults=True)}


def to_records(run: Run) -> list[Record]:
    return [run.header.model_dump(mode="json", exclude_defaults=True), *map(event_record, run.events)]


def from_records(records: Iterable[Record], source: str) -> Run:
    """A run whose events are located by their own `source`."""
    run = parse(enumerate(records, 1), source)
    run.lines = None
    return run


def to_bytes(records: Iterable[Record]) -> bytes:
    return "".join(f"{jsonio.dumps(record)}\n" for record in records).encode()
