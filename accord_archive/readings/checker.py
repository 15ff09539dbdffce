"""The checker, which compares a reading with its documents before any rule is run. Its invariants are:

1. Each quotation is in its document, or the reading is refused (`locating`).
2. A vote's quotations hold its member and its option, and a tally's hold its digits. Otherwise the fact
   is inferred: a breach that rests on it is a warning, and an outcome that rests on it is unconfirmed.
3. No cited cell or labelled line contradicts its fact, or the reading is refused (`contradictions`).
4. Each row, list item or labelled line that pairs a member with an option is cited or set aside.
   Otherwise the rules about that ballot are unproven (`omissions`).
5. Each id is unique, and each actor and event that is referred to exists, or the reading is refused.
6. The result depends only on the run and its documents, so `check_again` can repeat it on a sealed run.

The first four are the manual's "four checks". For counsel and decide runs, `forms` takes the place of 2 to 4.
The checks catch mistakes, not fraud: whoever can forge a reading can forge the minutes.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Breach, Claim, Document, Unread
from accord_archive.model.events.voting import Ballot, Resolution, Round, Vote
from accord_archive.model.header import FORMAT, Evidence, Header, Reader
from accord_archive.model.references import actors_in, references_in
from accord_archive.model.run import Run
from accord_archive.model.texts import event_slots, texts
from accord_archive.readings.agenda import Agenda
from accord_archive.readings.assembly import actors_of, events_of, refusal
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.contradictions import find_contradictions
from accord_archive.readings.examination import Complaint, Examination
from accord_archive.readings.facts import Reading
from accord_archive.readings.omissions import Omissions
from accord_archive.readings.schema import REVISION, RefusedError, is_own_words


def _broken_references(run: Run) -> Iterator[Complaint]:
    """Yields a complaint for each duplicate id, unknown actor and reference to a missing event.

    These are mistakes in the reading, and must not be reported as the run's breach of `log/consistent`.
    """
    actors, seen = {actor.id for actor in run.header.actors}, set[str]()
    if len(actors) < len(run.header.actors):
        yield Complaint(None, "it lists an actor twice")
    for event in run.events:
        if event.id in seen:
            yield Complaint(event, f"the id {event.id} is taken")
        if stranger := next((actor for actor in actors_in(event) if actor not in actors), None):
            yield Complaint(event, f"{stranger} is not among the header's actors")
        if lost := next((name for name in references_in(event) if name not in seen), None):
            yield Complaint(event, f"no event above it has the id {lost}")
        seen.add(event.id)


def _examine(run: Run, documents: dict[str, Blocks]) -> Examination:
    examination = Examination(run, documents)
    examination.complaints += _broken_references(run)
    if examination.complaints or run.is_unchecked:
        return examination
    if run.protocol in ("board", "council"):
        agenda = Agenda(run)
        find_contradictions(examination, agenda)
        Omissions(examination, agenda).find()
        examination.in_full += _evidence_of_a_vote(examination)
    else:
        from accord_archive.readings import forms

        forms.examine(examination)
    return examination


def _evidence_of_a_vote(examination: Examination) -> Iterator[Evidence]:
    """Yields the kinds of evidence that a board's or a council's documents record in full.

    Turns and dossiers are never among them, because minutes need not note every one.
    """
    run = examination.run
    if any(isinstance(event, Vote | Ballot | Resolution | Claim | Round) for event in run.events):
        yield from ("text", "ballots")
    if len(run.of(Document)) > 1 and all(each.kinds != ["other"] for each in run.of(Document)):
        yield "documents"


def checked(reading: Reading, documents: Sequence[Blocks], source: str, **fields: Any) -> Run:
    """Returns the run that a reading describes. `fields` are header fields that no reading may set.

    Raises RefusedError if the reading does not fit its documents.
    """
    made = events_of(reading, documents)
    events = [event for event, _ in made]
    stated = reading.digests
    header = Header(
        format=FORMAT,
        protocol=reading.protocol,
        title=reading.title,
        question=reading.question,
        actors=list(actors_of(reading, events)),
        records=[],
        charter=reading.charter,
        reading=Reader(
            by=reading.by,
            checker=REVISION,
            built_in=reading.path is None,
            outdated=stated is not None and any(stated.get(d.name) != d.digest for d in documents),
        ),
        **fields,
    )
    run = Run(header, events, source)
    found = _examine(run, dict(zip((event.id for event in run.of(Document)), documents, strict=True)))
    if found.complaints:
        facts = {id(event): fact for event, fact in made}
        causes = {(id(e), f"{e.type if e else 'header'}: {cause}"): None for e, cause in found.complaints}
        raise RefusedError.of([refusal(reading, facts.get(event), cause) for event, cause in causes])
    for event in (each for each in events if each.id in found.inferred):
        event.basis = "inferred"
    for number, unread in enumerate(found.unread, 1):
        unread.id = f"unread:{number}"
    header.records, header.predates = found.in_full, found.predates
    return Run(header, [*events, *found.unread], source) if found.unread else run


def _bad_citations(run: Run, event: Event, documents: dict[str, Blocks]) -> Iterator[Complaint]:
    """Yields a complaint if an event's citations are missing or out of range, or lack its texts."""
    own = [each for each in event.cite or () if each.of is None]
    if not own and not isinstance(event, Document | Unread | Breach) and run.header.reading:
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


def _is_added_by_checker(event: Event) -> bool:
    """True if the checker added this `Unread` event. One from the reading has a citation."""
    return isinstance(event, Unread) and not event.cite


def _differences(run: Run, found: Examination) -> Iterator[Complaint]:
    """Yields a complaint for each difference between a stored run and a fresh examination of it."""
    yield from found.complaints
    for event in run.events:
        if (event.basis == "inferred") != (event.id in found.inferred):
            yield Complaint(event, "it is wrongly marked as inferred, or as checked")
    unread = [
        [(e.about, e.only_item, e.source and e.source.line) for e in each if _is_added_by_checker(e)]
        for each in (run.of(Unread), found.unread)
    ]
    if unread[0] != unread[1] or (run.header.records, run.header.predates) != (found.in_full, found.predates):
        yield Complaint(None, "it does not say what its reading left unread")


def check_again(run: Run) -> tuple[list[Complaint], str | None]:
    """Returns the complaints about a stored run's reading, and the reason if some checks were skipped."""
    documents = {
        event.id: Blocks(shown(event.name), event.text)
        for event in run.of(Document)
        if isinstance(event.text, str)
    }
    if complaints := [each for event in run.events for each in _bad_citations(run, event, documents)]:
        return complaints, None
    if run.header.reading is None or run.header.reading.checker != REVISION:
        return [], "it was sealed under another revision of the checker"
    if any(not isinstance(slot.value, str) for slot in texts(run)):
        return [], "a text that it reads is withheld or erased"
    facts = [event for event in run.events if not (_is_added_by_checker(event) or isinstance(event, Breach))]
    return list(_differences(run, _examine(Run(run.header, facts, run.source), documents))), None
