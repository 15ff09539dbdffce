"""Turns the lines of a reading's file into a `Reading`, and back."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from accord_archive import runlog
from accord_archive.model.base import LogLine, describe, suggestion
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError, NewerFormatError
from accord_archive.model.frontmatter import charter_in
from accord_archive.model.header import Actor
from accord_archive.model.texts import event_slots
from accord_archive.protocols import protocol_named, readable
from accord_archive.readings import parts
from accord_archive.readings.blocks import Blocks, Span
from accord_archive.readings.facts import Fact, Reading
from accord_archive.readings.locating import Locator
from accord_archive.readings.schema import (
    FORMAT,
    NOT_GIVEN,
    Quotation,
    ReadingHeader,
    RefusedError,
    form_of,
    is_own_words,
)


@dataclass
class _Entry:
    """One event of the file, with its quotations taken out."""

    line: int
    fields: dict[str, Any]
    cited: list[tuple[str | None, Quotation]] = field(default_factory=list)
    texts: dict[str, Quotation] = field(default_factory=dict)
    """The fields that are words from the documents, by their path in the event."""

    @property
    def quotations(self) -> list[tuple[str | None, Quotation]]:
        return [*self.cited, *self.texts.items()]


def parse_header(record: Any, path: str, line: int) -> ReadingHeader:
    stated = record.get("format") if isinstance(record, dict) else None
    if stated != FORMAT and str(stated).startswith("accord-reading/"):
        raise NewerFormatError.of(stated, path, line)
    if stated != FORMAT:
        raise AccordError(f'a reading starts with a header whose "format" is "{FORMAT}"', path, line)
    try:
        header = ReadingHeader.model_validate(record)
    except ValidationError as error:
        raise AccordError(f"header: {describe(error, ReadingHeader)}", path, line) from None
    if header.protocol not in readable():
        raise AccordError(f'header: "protocol" must be one of {", ".join(readable())}', path, line)
    if header.charter and not protocol_named(header.protocol).charter_terms:
        raise AccordError(f'header: "charter": the {header.protocol} protocol takes none', path, line)
    return header


def _without_quotations(value: Any, place: str, entry: _Entry) -> Any:
    if isinstance(value, list):
        return [_without_quotations(each, f"{place}{n}.", entry) for n, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if place and "quote" in value:
        entry.texts[place[:-1]] = Quotation.model_validate(value)
        return ""
    cite = value.get("cite", [])
    for each in cite if isinstance(cite, list) else [cite]:
        entry.cited.append((place[:-1] or None, Quotation.model_validate(each)))
    return {k: _without_quotations(each, f"{place}{k}.", entry) for k, each in value.items() if k != "cite"}


def _long_forms(record: LogLine) -> Iterator[LogLine]:
    """Yields the run-log form of a record, expanding the shorthands that only a reading allows."""
    if record["type"] == "vote" and "reason" in record:
        record = {"text" if key == "reason" else key: value for key, value in record.items()}
    if record["type"] == "message" and record.get("awaited") is True:
        record = record | {"failed": True}
    if record["type"] == "unread":  # hints cannot be erased, so they hold no user's text
        record = record | {
            "hint": f"the reading leaves out any {record.get('about')} that the documents may have"
        }
    if record["type"] == "dissent" and isinstance(jointly := record.get("actors"), list) and jointly:
        rest = {key: value for key, value in record.items() if key not in ("actors", "id")}
        yield from (rest | {"actor": actor} for actor in jointly)
    else:
        yield record


def _entries(record: Any, protocol: str, path: str, line: int) -> Iterator[_Entry]:
    kind = record.get("type") if isinstance(record, dict) else None
    if not isinstance(kind, str):
        raise AccordError('an event is a JSON object with a "type"', path, line)
    if kind not in (known := form_of(protocol).events):
        hint = suggestion(kind, known)
        raise AccordError(f'a reading of a {protocol} has no event "{kind[:40]}"{hint}', path, line)
    if key := next((key for key in NOT_GIVEN if key in record), None):
        raise AccordError(f'{kind}: a reading cannot give "{key}"', path, line)
    for each in _long_forms(record):
        entry = _Entry(line, {})
        try:
            entry.fields = _without_quotations(each, "", entry)
        except ValidationError as error:
            raise AccordError(f"{kind}: in a citation, {describe(error, Quotation)}", path, line) from None
        if not any(part is None for part, _ in entry.cited):
            raise AccordError(f'{kind}: "cite" is missing or empty', path, line)
        yield entry


def _charter_entries(
    header: ReadingHeader, entries: Sequence[_Entry], documents: Sequence[Blocks], path: str
) -> list[_Entry]:
    """Returns the entry that cites the header's charter, or none if front matter already gives it."""
    if (stated := header.charter) is None:
        return []
    for document in documents:
        if front := charter_in(document.text, document.path):
            if front.terms != stated.terms:
                cause = f'header: "charter" differs from the front matter of {document.name}; leave it out'
                raise AccordError(cause, path, 1)
            return []
    convenings = (entry for entry in entries if entry.fields["type"] == "convening")
    if not (cited := stated.cite or [each for entry in convenings for _, each in entry.cited]):
        raise AccordError('header: "charter.cite" is missing or empty', path, 1)
    return [_Entry(1, {"type": "charter", "terms": stated.terms}, [(None, each) for each in cited])]


def _located(entries: Sequence[_Entry], documents: Sequence[Blocks], path: str) -> list[Fact]:
    locator = Locator(documents, (each for entry in entries for _, each in entry.quotations))
    facts, complaints = [], []
    for entry in entries:
        quoted = [each for _, each in entry.quotations]
        try:
            cited = [(part, locator.locate(each, quoted)) for part, each in entry.quotations]
        except AccordError as error:
            complaints.append(AccordError(f"{entry.fields['type']}: {error.cause}", path, entry.line))
        else:
            facts.append(Fact(entry.fields, cited, entry.line))
    if complaints:
        raise RefusedError.of(complaints)
    return facts


def _at(fields: Any, path: str) -> tuple[Any, Any]:
    """Returns the container and the key that a path such as "findings.0.text" leads to."""
    *steps, last = path.split(".")
    for step in steps:
        fields = fields[int(step) if isinstance(fields, list) else step]
    return fields, int(last) if isinstance(fields, list) else last


def _fill_in(fact: Fact, entry: _Entry, passages: parts.Passages, path: str) -> None:
    """Fills the fact's texts from the documents. Raises AccordError if the reading wrote one itself."""
    quoted = dict(zip(entry.texts, (span for _, span in fact.cited[len(entry.cited) :]), strict=True))
    filled = set()
    for place, span in passages.of(fact, quoted):
        if place in quoted or fact.fields.get(place) is None:
            holder, key = _at(fact.fields, place)
            holder[key] = span.raw.strip()
            filled.add(place)
    if fact.kind == "document" and fact.fields.setdefault("text", "") == "":
        filled.add("text")
    required: LogLine = {"cite": []} if fact.kind == "charter" else {}
    for slot in event_slots(runlog.parse_event(fact.fields | required, path, fact.line)):
        if not isinstance(slot.value, str) or not (slot.id in filled or is_own_words(slot.id)):
            cause = f'"{slot.id}" must be a citation, since only the documents are ever quoted'
            raise AccordError(f"{fact.kind}: {cause}", path, fact.line)


def parse(records: Iterable[tuple[int, Any]], documents: Sequence[Blocks], path: str) -> Reading:
    """Returns the reading in a file's numbered records. Raises RefusedError if a quotation is not found."""
    numbered = iter(records)
    line, first = next(numbered, (1, None))
    header = parse_header(first, path, line)
    entries = [entry for line, record in numbered for entry in _entries(record, header.protocol, path, line)]
    entries[:0] = _charter_entries(header, entries, documents, path)
    facts, complaints = _located(entries, documents, path), []
    passages = parts.Passages(facts)
    facilitator = next((actor.id for actor in header.actors if actor.role == "facilitator"), "facilitator")
    for fact, entry in zip(facts, entries, strict=True):
        if fact.kind == "version":  # minutes seldom say who wrote one
            fact.fields.setdefault("actor", facilitator)
        try:
            _fill_in(fact, entry, passages, path)
        except AccordError as error:
            complaints.append(error)
    if complaints:
        raise RefusedError.of(complaints)
    return Reading(
        header.protocol,
        header.title,
        facts,
        [Actor.model_validate(actor.model_dump(exclude_none=True)) for actor in header.actors],
        charter=header.charter and Charter.model_validate(header.charter.terms),
        by=header.by,
        path=path,
        is_draft=header.draft,
        digests=header.documents,
    )


def _quoted(span: Span) -> dict[str, Any]:
    return {"path": span.document.name, "line": span.line.number, "quote": span.raw.strip()[:200]}


def _record_of(fact: Fact) -> LogLine:
    record = deepcopy(fact.fields)
    for part, span in fact.cited:
        holder, key = _at(record, part) if part else ({None: record}, None)
        if isinstance(holder[key], dict):
            holder[key].setdefault("cite", []).append(_quoted(span))
        elif fact.kind in parts.WHOLE_PARTS and part == "text":
            del holder[key]
        else:
            holder[key] = _quoted(span)
    record.pop("hint", None)
    nullable = ("verdict", "status", "decision")
    return {key: value for key, value in record.items() if value is not None or key in nullable}


def to_records(reading: Reading, documents: Sequence[Blocks]) -> list[LogLine]:
    """Returns the lines of the reading's file."""
    header = {"format": FORMAT, "protocol": reading.protocol, "title": reading.title, "by": reading.by}
    actors = [actor.model_dump(exclude_unset=True, exclude_none=True) for actor in reading.actors]
    digests = {document.name: document.digest for document in documents}
    return [
        header | ({"draft": True} if reading.is_draft else {}) | {"actors": actors, "documents": digests},
        *map(_record_of, reading.facts),
    ]
