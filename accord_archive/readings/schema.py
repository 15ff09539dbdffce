"""A reading's file: a header, then a run log's events with quotations in place of sources and texts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Final, Literal

from pydantic import StringConstraints, ValidationError

from accord_archive.model.base import ActorId, Count, Id, Model, describe, suggestion
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError, NewerFormatError
from accord_archive.model.header import ProtocolName, Role
from accord_archive.protocols import NAMES, protocol_named, readable
from accord_archive.rules.protocol import ReadingForm

FORMAT: Final = "accord-reading/1"


OWN_WORDS = frozenset({"title", "label", "aliases", "name", "why", "by"})
"""The only texts that a reading writes itself."""
NOT_GIVEN = ("source", "basis", "at", "start", "window", "signed")
"""What an event has, and a reading may not say."""


class Quotation(Model):
    path: Annotated[str, StringConstraints(min_length=1)]
    """From the run's folder. A lone file is cited by its name."""
    line: Count
    quote: Annotated[str, StringConstraints(pattern=r"\S")]
    """Characters from that one line."""


class ReadActor(Model):
    id: ActorId
    name: str | None = None
    aliases: list[str] = []
    role: Role | None = None
    """By default, what the events make it."""
    model: Id | None = None


class ReadCharter(Charter):
    cite: list[Quotation] = []
    """Where the documents state it. By default, what the convening cites."""


class ReadingHeader(Model):
    """The first line of a reading."""

    format: Literal["accord-reading/1"]
    protocol: ProtocolName
    title: str
    by: str | None = None
    """Who read the documents."""
    actors: list[ReadActor] = []
    charter: ReadCharter | None = None
    documents: dict[str, str] | None = None
    """The digest of each document as it was read."""


@dataclass
class Entry:
    """One event of a reading, with its quotations taken out."""

    line: int
    fields: dict[str, Any]
    cited: list[tuple[str | None, Quotation]] = field(default_factory=list)
    """Each with the part of the event that it shows."""
    texts: dict[str, Quotation] = field(default_factory=dict)
    """The fields that are words from the documents, by their path in the event."""


@dataclass
class Reading:
    path: str
    header: ReadingHeader
    entries: list[Entry]


def form_of(protocol: str) -> ReadingForm:
    form = protocol_named(protocol).reading
    assert form is not None
    return form


def _header(record: Any, path: str, line: int) -> ReadingHeader:
    stated = record.get("format") if isinstance(record, dict) else None
    if stated != FORMAT and str(stated).startswith("accord-reading/"):
        raise NewerFormatError.of(stated, path, line)
    if stated != FORMAT:
        raise AccordError(f'a reading starts with a header whose "format" is "{FORMAT}"', path, line)
    try:
        header = ReadingHeader.model_validate(record)
    except ValidationError as error:
        raise AccordError(f"header: {describe(error, ReadingHeader)}", path, line) from None
    if header.protocol not in NAMES or not protocol_named(header.protocol).reading:
        raise AccordError(f'header: "protocol" must be one of {", ".join(readable())}', path, line)
    if header.charter and not protocol_named(header.protocol).charter_terms:
        raise AccordError(f'header: "charter": the {header.protocol} protocol takes none', path, line)
    return header


def _quotations(cite: Any) -> list[Quotation]:
    return [Quotation.model_validate(each) for each in (cite if isinstance(cite, list) else [cite])]


def _without_quotations(value: Any, place: str, entry: Entry) -> Any:
    if isinstance(value, list):
        return [_without_quotations(each, f"{place}{n}.", entry) for n, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if place and "quote" in value:
        entry.texts[place[:-1]] = Quotation.model_validate(value)
        return ""
    entry.cited += [(place[:-1] or None, each) for each in _quotations(value.get("cite", []))]
    return {
        key: _without_quotations(each, f"{place}{key}.", entry)
        for key, each in value.items()
        if key != "cite"
    }


def _long_forms(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A reading has a few shorthands that the run log does not."""
    if record["type"] == "vote" and "reason" in record:
        record = {"text" if key == "reason" else key: value for key, value in record.items()}
    if record["type"] == "message" and record.get("awaited") is True:
        record = record | {"failed": True}
    if record["type"] == "dissent" and isinstance(jointly := record.get("actors"), list) and jointly:
        rest = {key: value for key, value in record.items() if key not in ("actors", "id")}
        yield from (rest | {"actor": actor} for actor in jointly)
    else:
        yield record


def _entries(record: Any, protocol: str, path: str, line: int) -> Iterator[Entry]:
    kind = record.get("type") if isinstance(record, dict) else None
    if not isinstance(kind, str):
        raise AccordError('an event is a JSON object with a "type"', path, line)
    if kind not in (known := form_of(protocol).events):
        hint = suggestion(kind, known)
        raise AccordError(f'a reading of a {protocol} has no event "{kind[:40]}"{hint}', path, line)
    if key := next((key for key in NOT_GIVEN if key in record), None):
        raise AccordError(f'{kind}: a reading cannot give "{key}"', path, line)
    for each in _long_forms(record):
        entry = Entry(line, {})
        try:
            entry.fields = _without_quotations(each, "", entry)
        except ValidationError as error:
            raise AccordError(f"{kind}: in a citation, {describe(error, Quotation)}", path, line) from None
        if not any(part is None for part, _ in entry.cited):
            raise AccordError(f'{kind}: "cite" is missing or empty', path, line)
        yield entry


def parse(records: Iterable[tuple[int, Any]], path: str) -> Reading:
    numbered = iter(records)
    line, first = next(numbered, (1, None))
    header = _header(first, path, line)
    entries = [entry for line, record in numbered for entry in _entries(record, header.protocol, path, line)]
    return Reading(path, header, entries)
