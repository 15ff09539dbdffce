"""The checker: the only way from a reading to a run.

1. Each quotation is in its document (`locating`).
2. It shows the fact that it is given for.
3. Every text comes from the documents (`assembly`).
4. Whatever looks like a fact, and is neither cited nor set aside, is left on the run as unread.
5. The reading does not contradict what a cell or a labelled line plainly says.

Checks 2, 4 and 5 are each protocol's own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from importlib import import_module
from typing import Any

from accord_archive.model.base import shown
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Breach, Document, Unread
from accord_archive.model.frontmatter import charter_in
from accord_archive.model.header import FORMAT_2, Header, Reader
from accord_archive.model.references import actors_in, references_in
from accord_archive.model.run import Run
from accord_archive.model.texts import event_slots, texts
from accord_archive.readings.assembly import Assembly, RefusedError, is_own_words
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.examination import Complaint, Examination
from accord_archive.readings.schema import Entry, Reading

REVISION = 2
"""Raise it whenever a change can alter what the checker makes of a sealed run."""


def digest_of(document: Blocks) -> str:
    """Of its words, so that saving it another way changes nothing."""
    return sha256(" ".join(document.text.split()).encode()).hexdigest()


def _dangling(run: Run) -> Iterator[Complaint]:
    """A slip in a reading must not become a breach of `log/consistent` by the run."""
    actors, seen = [actor.id for actor in run.header.actors], set[str]()
    if len(set(actors)) < len(actors):
        yield Complaint(None, "it lists an actor twice")
    for event in run.events:
        if event.id in seen:
            yield Complaint(event, f"the id {event.id} is taken")
        if stranger := next((actor for actor in actors_in(event) if actor not in actors), None):
            yield Complaint(event, f"{stranger} is not among the header's actors")
        if lost := next((name for name in references_in(event) if name not in seen), None):
            yield Complaint(event, f"no event above it has the id {lost}")
        seen.add(event.id)


def _examined(run: Run, documents: dict[str, Blocks]) -> Examination:
    examination = Examination(run, documents)
    examination.complaints += _dangling(run)
    for first, second in examination.seats.clashes:
        examination.refuse(None, f"{first.id} and {second.id} have a name in common")
    if not examination.complaints:
        import_module(f"{__package__}.{run.protocol}").examine(examination)
    return examination


def _with_its_charter(reading: Reading, documents: Sequence[Blocks], paths: Mapping[str, str]) -> Reading:
    """A header's charter is checked as an event, unless front matter gives it as data."""
    if (stated := reading.header.charter) is None:
        return reading
    for document in documents:
        if front := charter_in(document.text, paths[document.name]):
            if front.terms != stated.terms:
                cause = f'header: "charter" differs from the front matter of {document.name}; leave it out'
                raise AccordError(cause, reading.path, 1)
            return reading
    convenings = (entry for entry in reading.entries if entry.fields["type"] == "convening")
    cited = stated.cite or [each for entry in convenings for _, each in entry.cited]
    if not cited:
        raise AccordError('header: "charter.cite" is missing or empty', reading.path, 1)
    entry = Entry(1, {"type": "charter", "terms": stated.terms, "cite": []}, [(None, each) for each in cited])
    return replace(reading, entries=[entry, *reading.entries])


def checked(
    reading: Reading, documents: Sequence[Blocks], paths: Mapping[str, str], source: str, **fields: Any
) -> Run:
    """`fields` are the parts of the header that a reading has no say in. Raises RefusedError."""
    assembly, stated = (
        Assembly(_with_its_charter(reading, documents, paths), documents, paths),
        reading.header,
    )
    digests = {document.name: digest_of(document) for document in documents}
    outdated = stated.documents is not None and any(stated.documents.get(n) != d for n, d in digests.items())
    header = Header(
        format=FORMAT_2,
        protocol=stated.protocol,
        title=stated.title,
        actors=assembly.actors(),
        records=[],
        reading=Reader(by=stated.by, checker=REVISION, outdated=outdated),
        charter=stated.charter and Charter.model_validate(stated.charter.terms),
        **fields,
    )
    run = Run(header, assembly.events, source)
    found = _examined(run, dict(zip((event.id for event in run.of(Document)), documents, strict=True)))
    if found.complaints:
        raise RefusedError.of([_placed(each, assembly, reading) for each in dict.fromkeys(_keyed(found))])
    for event in run.events:
        event.basis = "inferred" if event.id in found.interpreted else None
    for number, unread in enumerate(found.unread, 1):
        unread.id = f"unread:{number}"
    header.records, header.predates = found.in_full, found.predates
    return Run(header, [*run.events, *found.unread], source)


def _keyed(found: Examination) -> Iterator[tuple[int, str]]:
    for event, cause in found.complaints:
        yield id(event), f"{event.type if event else 'header'}: {cause}"


def _placed(complaint: tuple[int, str], assembly: Assembly, reading: Reading) -> AccordError:
    return AccordError(complaint[1], reading.path, assembly.lines.get(complaint[0], 1))


def _misplaced(run: Run, event: Event, documents: dict[str, Blocks]) -> Iterator[Complaint]:
    if not event.cite and not isinstance(event, Document | Unread | Breach) and run.header.reading:
        yield Complaint(event, "it cites nothing")
    for each in event.cite or ():
        lines = documents[each.document].lines if each.document in documents else None
        if run.get(each.document, Document) is None or not (
            lines is None
            or (0 < each.line <= len(lines) and each.start < each.end <= len(lines[each.line - 1].span.raw))
        ):
            yield Complaint(event, "it cites a place that no document has")
    cited = [documents.get(each.document) for each in event.cite or ()]
    for slot in event_slots(event) if cited and all(cited) else ():
        quoted = isinstance(slot.value, str) and not is_own_words(slot.id)
        if quoted and not any(document and slot.value in document.text for document in cited):
            yield Complaint(event, f"its {slot.id} is not in the documents that it cites")


def _unlike(run: Run, found: Examination) -> Iterator[Complaint]:
    yield from found.complaints
    for event in run.events:
        if (event.basis == "inferred") != (event.id in found.interpreted):
            yield Complaint(event, "it is wrongly marked as interpreted, or as checked")
    unread = [
        [(e.about, e.only_item, e.source and e.source.line) for e in each]
        for each in (run.of(Unread), found.unread)
    ]
    if unread[0] != unread[1] or (run.header.records, run.header.predates) != (found.in_full, found.predates):
        yield Complaint(None, "it does not say what its reading left unread")


def check_again(run: Run) -> tuple[list[Complaint], str | None]:
    """What is wrong with a sealed run's citations; and why not all could be checked, if so."""
    documents = {
        event.id: Blocks(shown(event.name), event.text)
        for event in run.of(Document)
        if isinstance(event.text, str)
    }
    if misplaced := [each for event in run.events for each in _misplaced(run, event, documents)]:
        return misplaced, None
    if run.header.reading is None or run.header.reading.checker != REVISION:
        return [], "it was sealed under another revision of the checker"
    if any(not isinstance(slot.value, str) for slot in texts(run)):
        return [], "a text that it reads is withheld or erased"
    facts = Run(
        run.header, [event for event in run.events if not isinstance(event, Unread | Breach)], run.source
    )
    return list(_unlike(run, _examined(facts, documents))), None
