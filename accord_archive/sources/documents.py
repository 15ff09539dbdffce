"""Reads Markdown records. A record is checked only if it has a reading, or its protocol is known."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from accord_archive import runlog
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events.voting import Vote
from accord_archive.model.frontmatter import charter_in
from accord_archive.model.header import LINKS
from accord_archive.model.run import Location, Run, stable_id
from accord_archive.protocols import protocol_of
from accord_archive.readings import files, forms, minutes
from accord_archive.readings.blocks import Blocks, key_of
from accord_archive.readings.checker import checked
from accord_archive.readings.facts import Reading
from accord_archive.readings.kinds import kind_of, protocol_by_names
from accord_archive.readings.schema import RefusedError
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import FileNote, Input, Skipped
from accord_archive.sources.records import MarkdownRecord, is_declared, protocol_in
from accord_archive.sources.times import moment
from accord_archive.text import jsonio
from accord_archive.text.homes import without_home

MOST_COMPLAINTS = 20
_FENCED = re.compile(r"\A\s*```\w*[ \t]*\r?\n(.*)\n```\s*\Z", re.S)
_DATE = re.compile(r"\b20\d\d-\d\d-\d\d\b")
_OPENING_LINES = 30

Numbered = list[tuple[int, Any]]
"""The records of a reading's file, each with its line."""


def documents_of(record: MarkdownRecord) -> list[Blocks]:
    # Sealing takes home folders and comments out, and a citation's place must survive that.
    texts = (
        (name, file, jsonfiles.decode(file.read("document_bytes"), file.name))
        for name, file in record.files.items()
    )
    return [Blocks.without_comments(name, without_home(text), file.name) for name, file, text in texts]


def records_in(answer: str, name: str) -> Iterator[tuple[int, Any]]:
    """Yields the numbered JSON records in a model's answer, which may be in a code block."""
    for number, line in enumerate(_FENCED.sub(r"\1", answer).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("{"):
            cause = "this line is not JSON; a reading has nothing else, not even a greeting"
            raise AccordError(cause, name, number)
        try:
            yield from [(number, jsonio.loads(line.encode()))] if line.strip() else []
        except jsonio.JsonError as error:
            raise AccordError(str(error), name, number) from None


def records_of(reading: Input) -> Numbered:
    if reading.head().lstrip().startswith(b"```"):
        records = list(records_in(jsonfiles.decode(reading.read(), reading.name), reading.name))
    else:
        records = list(jsonfiles.records(reading))
    reading.limits.enforce("events", len(records), reading.name)
    if records and records[-1][1] is jsonfiles.TORN:
        raise AccordError("the reading is cut off in the middle of this line", reading.name, records[-1][0])
    return records


def _main_first(documents: Sequence[Blocks]) -> list[Blocks]:
    """Returns the documents with the overview first, then those of no known kind, then the rest."""
    ranks = {"overview": 0, None: 1}
    return sorted(documents, key=lambda document: ranks.get(kind_of(document.name), 2))


def title_of(documents: Sequence[Blocks]) -> str:
    main = _main_first(documents)[0]
    return (main.title or main.name.rpartition("/")[2])[:200]


def _date_in(document: Blocks) -> datetime | None:
    pairs = (line.pair for line in document.lines[:_OPENING_LINES] if line.kind == "text" and line.pair)
    stated = [document.front_matter.get("date", ""), *(p[1].text for p in pairs if p and p[0].key == "date")]
    day = next(filter(None, map(_DATE.search, stated)), None)
    return moment(day[0]) if day else None


def stated_in(documents: Sequence[Blocks]) -> dict[str, Any]:
    """Returns the header's fields that the documents state as data: the id, the links and the date."""
    ordered = _main_first(documents)
    fronts = [document.front_matter for document in reversed(ordered)]
    keys = ("id", *LINKS)
    stated = {key: front[key][:200] for front in fronts for key in keys if front.get(key)}
    return stated | {"date": next(filter(None, map(_date_in, ordered)), None)}


def charter_of(documents: Sequence[Blocks]) -> Charter | None:
    stated = [(each, charter) for each in documents if (charter := charter_in(each.text, each.path))]
    for document, charter in stated[1:]:
        if charter != stated[0][1]:
            raise AccordError(f"charter: it differs from the one in {stated[0][0].path}", document.path, 1)
    return stated[0][1] if stated else None


def _refuse_misspelt_members(run: Run) -> None:
    """Raises AccordError if the charter and the record seem to spell one member differently.

    Otherwise that member would count both as an outsider and as silent.
    """
    chartered, actors = (
        (run.header.charter and run.header.charter.named_members) or [],
        run.actors("participant"),
    )
    others = [actor for actor in actors if actor not in chartered]
    for member in (each for each in chartered if each not in actors):
        alike = [
            actor for actor in others if not set(key_of(actor).split()).isdisjoint(key_of(member).split())
        ]
        if near := alike or get_close_matches(member, others):
            raise AccordError(
                f"the charter names {member}, but the record has {near[0]}; use one id", run.source
            )


def run_of(record: MarkdownRecord, documents: Sequence[Blocks], reading: Reading, number: int = 0) -> Run:
    """Returns the checked run of a reading. `number` tells apart the runs of a file that holds several."""
    if not documents:
        raise AccordError(f"it is a reading of {record.source}, which has no documents", reading.path)
    stated = stated_in(documents)
    own_id = stable_id("record", record.id, str(number)) if number else record.id
    if not record.path.is_dir() and record.source != str(record.path):  # a pipe has no path of its own
        own_id = stable_id("record", documents[0].digest)
    run = checked(reading, documents, record.source, **{"id": own_id} | stated)
    run.from_documents, run.id_is_derived = True, "id" not in stated
    run.commented = [each.written for each in documents if each.written != each.text]
    run.questions = [
        (Location(s.document.path, s.line.number), question) for s, question in reading.questions
    ]
    if protocol_of(run).charter_terms and not run.is_unchecked:
        run.header.charter = charter_of(documents) or run.header.charter
        runlog.refuse_impossible_charter(run)
        _refuse_misspelt_members(run)
    return run


def declared_protocol(record: MarkdownRecord, documents: Sequence[Blocks]) -> str | None:
    """Returns the protocol that the settings or front matter declare, or whose form the record has."""
    stated = [(each, protocol) for each in documents if (protocol := protocol_in(each.text))]
    for document, protocol in stated[1:]:
        if protocol != stated[0][1]:
            raise AccordError(f"protocol: it differs from the one in {stated[0][0].path}", document.path, 1)
    return record.protocol or (stated[0][1] if stated else forms.protocol_of(documents))


def read_as_declared(documents: Sequence[Blocks], protocol: str) -> Reading:
    if protocol in forms.PROTOCOLS:
        return forms.read(documents, protocol)
    return minutes.read(documents, protocol, title_of(documents), charter_of(documents))


def _declared_runs(record: MarkdownRecord, documents: Sequence[Blocks], protocol: str) -> Iterator[Run]:
    """Yields the record's runs. Only a file in the counsel or decide form can hold several."""
    starts = forms.later_starts(documents[0], protocol) if len(documents) == 1 else []
    if not starts:
        yield run_of(record, documents, read_as_declared(documents, protocol))
        return
    (whole,), lines = documents, documents[0].text.split("\n")
    for number, (start, end) in enumerate(pairwise([1, *starts, len(lines) + 1])):
        # Blank lines stand for what is above, so that each line keeps its number.
        own = [Blocks(whole.name, "\n" * (start - 1) + "\n".join(lines[start - 1 : end - 1]), whole.path)]
        yield run_of(record, own, read_as_declared(own, protocol), number)


def unchecked(record: MarkdownRecord, documents: Sequence[Blocks]) -> Run:
    """Returns the run that holds the documents whole, with no member, vote or outcome taken from them."""
    protocol = protocol_by_names(record.files) or "board"
    run = run_of(record, documents, Reading(protocol, title_of(documents)))
    run.is_loose = record.is_loose
    return run


def _drafted(record: MarkdownRecord, documents: Sequence[Blocks], kept: Numbered) -> Iterator[Run | FileNote]:
    """Yields the run of the record's stored draft or, if there is none that fits, of a new draft."""
    from accord_archive.readings.draft import draft

    if record.reading:
        try:
            yield run_of(record, documents, files.parse(kept, documents, record.reading.name))
            return
        except AccordError as error:
            yield FileNote(record.reading.name, f"this draft was not used: {error.cause}")
    with suppress(AccordError):  # nothing rests on a draft, so one that fails is only not shown
        yield run_of(record, documents, draft(documents, title_of(documents)))


def is_a_draft(records: Numbered) -> bool:
    return bool(records) and isinstance(records[0][1], dict) and records[0][1].get("draft") is True


def _read(record: MarkdownRecord, with_draft: bool) -> Iterator[Run | FileNote]:
    documents, kept = documents_of(record), records_of(record.reading) if record.reading else []
    if record.reading and (record.reading.named or not is_a_draft(kept)):
        run = run_of(record, documents, files.parse(kept, documents, record.reading.name))
        if run.header.reading and run.header.reading.outdated:
            said = "a document has changed since this was written, though every quotation is still there"
            yield FileNote(record.reading.name, said)
        yield run
    elif protocol := declared_protocol(record, documents):
        yield from _declared_runs(record, documents, protocol)
    else:
        run = unchecked(record, documents)
        for found in _drafted(record, documents, kept) if with_draft else ():
            if isinstance(found, FileNote):
                yield found
            elif found.of(Vote):
                run.draft = found
        yield run


def read(
    record: MarkdownRecord, *, with_draft: bool = False
) -> Iterator[Run | FileNote | Skipped | AccordError]:
    try:
        yield from list(_read(record, with_draft))
    except RefusedError as error:
        yield from error.complaints[:MOST_COMPLAINTS]
    except AccordError as error:
        # A stray file that is too large, or in another encoding, is no error until it claims to be a record.
        is_stray = record.is_loose and not record.reading and not any(map(is_declared, record.files.values()))
        yield Skipped(record.source, is_markdown=True) if is_stray else error
