"""Councils, from the facilitator's writes and the seats' tasks. The log's word replaces the documents'."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Aside, Document, Unread
from accord_archive.model.events.voting import Ballot, Convening, Round
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents import logged, reader
from accord_archive.sources.page import Page, natural_order
from accord_archive.sources.hosts.council.answers import as_minutes, polls_in
from accord_archive.sources.hosts.council.dossiers import Handouts
from accord_archive.sources.hosts.council.rounds import with_logged_rounds
from accord_archive.sources.hosts.council.spans import Span, own_pages, spans_in
from accord_archive.sources.hosts.council.tasks import FACILITATOR, Task, names_of, seats_of, tasks_of
from accord_archive.sources.hosts.council.votes import with_logged_votes
from accord_archive.sources.hosts.folders import Claims
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.markdown import Markdown, squeezed

_NO_DOCUMENTS = "the log does not show the council's documents being written; give its folder too"


def _by_name(pages: Sequence[Page]) -> dict[str, Page]:
    """From the folder that they share."""
    folders = zip(*(page.steps[:-1] for page in pages), strict=False)
    home = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    return {"/".join(page.steps[home:]): page for page in sorted(pages, key=natural_order)}


def _told(pages: dict[str, Page], span: Span) -> tuple[Header, list[Event]]:
    """The council as its documents tell it."""
    if not pages:
        run_id, chair = stable_id("council", span.tasks[0].id), Actor(id=FACILITATOR, role="facilitator")
        return Header(
            format=FORMAT, id=run_id, protocol="council", title="Council", actors=[chair], records=[]
        ), []
    run = reader.read_record(pages, "", "council")
    events = logged.placed(run.events, {page.path: page for page in pages.values()})
    return run.header, [
        e
        for e, page in events
        if not isinstance(e, Aside) and (not isinstance(e, Document) or (page and page.path))
    ]


def _notes(events: Sequence[Event], tasks: Sequence[Task], span: Span, session: Session) -> Iterator[Event]:
    for note in (
        event
        for event in events
        if isinstance(event, Document) and "seat-note" in event.kinds and event.actor
    ):
        own = [task.step for task in tasks if task.seat == note.actor and not task.step.failed]
        workspace = Workspace()
        said = [step.output or "" for step in own] + [
            page.text
            for step in own
            for each in session.child(step) or ()
            for page in workspace.apply(each, "")
        ]
        body = [
            squeezed(line.raw)
            for line in Markdown(str(note.text)).lines
            if line.kind == "text" and len(line.text) > 60
        ] or [squeezed(str(note.text).partition("\n")[2])]
        if 2 * sum(any(line in squeezed(text) for text in said) for line in body) > len(body):
            note.written_by = note.actor
        elif (
            any(page.text == note.text for page in span.writes)
            and all(task.step.output is not None for task in tasks)
            and not span.cuts
        ):
            note.written_by = FACILITATOR
            yield Account(actor=note.actor or "?", subject="note", of=None, source=note.source)


def _documents(span: Span, folders: Claims) -> tuple[dict[str, Page], list[Page]]:
    """All of them, and those that were given beside the log."""
    folder, written = own_pages(span)
    filed = folders.take("council", _told(_by_name(written), span)[0].id, folder)
    names = {page.name for page in filed}
    return {name: page for name, page in _by_name(written).items() if page.name not in names} | _by_name(
        filed
    ), filed


def _actors(header: Header, tasks: Sequence[Task]) -> Iterator[Actor]:
    for actor in header.actors:
        models = (task.step.model[:200] for task in tasks if task.seat == actor.id and task.step.model)
        model = next(models, actor.model)
        yield actor.model_copy(update={"model": model, "vendor": vendor_of(model), "aliases": []})


def _run(session: Session, span: Span, folders: Claims) -> Run:
    pages, filed = _documents(span, folders)
    header, events = _told(pages, span)
    is_seated = any(isinstance(each, Convening) for each in events)
    if not is_seated:
        known = names_of(header.actors)
        header.actors += [e for e in seats_of(span.tasks) if not known.find(logged.whole(e.id))]
    seats = names_of(header.actors)
    found = list(tasks_of(span.tasks, seats))
    tasks, doubts = [e for e in found if isinstance(e, Task)], [e for e in found if isinstance(e, Unread)]
    polls = list(polls_in(tasks, {e.round for e in events if isinstance(e, Round) and e.stage == "vote"}))
    are_told = any(isinstance(each, Ballot) for each in events)
    if polls and not are_told:
        minutes = Page("", as_minutes(polls), polls[0].tasks[0].step.source)
        events = _told(pages | {"ballots.md": minutes}, span)[1]
    size = sum(actor.role == "participant" for actor in header.actors)
    events, votes = with_logged_votes(events, polls, tasks, are_told=are_told)
    events, answers = with_logged_rounds(events, tasks, Handouts(session, span.writes, seats, size))
    events += [*doubts, *(() if doubts else votes), *(() if doubts or span.cuts else answers), *span.cuts]
    events += list(_notes(events, tasks, span, session))
    if not is_seated and tasks:
        named = list(dict.fromkeys(task.seat for task in tasks))
        events.insert(0, Convening(seats=named, **{**span.tasks[0].began, "basis": "inferred"}))
    if not span.concluded and not filed and (polls or are_told):
        events.append(Unread(about="dissent", hint=_NO_DOCUMENTS))
    whole: list[Evidence] = [] if doubts or span.cuts else ["rounds", "dossiers", "ballots"]
    documents: list[Evidence] = ["documents"] if len(filed) > 1 else []
    own = {
        "records": ["order", "prompts", "authors", *whole, *documents],
        "actors": list(_actors(header, tasks)),
    }
    return Run(header.model_copy(update=own | {"tool": session.host, "reading": None}), events, session.path)


def council_runs(session: Session, folders: Claims) -> Iterator[Run]:
    return (_run(session, span, folders) for span in spans_in(session))
