"""Councils, from the facilitator's writes and the seats' tasks. The log's word replaces the documents'."""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Document, Message, Unread
from accord_archive.model.events.voting import Convening
from accord_archive.model.header import Evidence
from accord_archive.model.run import DUSK, Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents.council import council_events
from accord_archive.sources.documents.council.dossiers import listings_in
from accord_archive.sources.documents.council.header import council_header
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.places import Place
from accord_archive.sources.documents.council.rounds import DebateRound
from accord_archive.sources.documents.council.seating import FACILITATOR, Seat, Seating
from accord_archive.sources.hosts.council.dossiers import dossiers_given
from accord_archive.sources.hosts.council.spans import Span, own_pages, seat_name, spans_in, tasks_of
from accord_archive.sources.hosts.council.votes import Task, overlay_votes
from accord_archive.sources.hosts.folders import Folders
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.markdown import Markdown, squeezed


def _overlay_rounds(
    minutes: Minutes, tasks: Sequence[Task], span: Span, session: Session
) -> Iterator[Account]:
    for number in sorted({task.round for task in tasks if task.round}):
        own = [task for task in tasks if task.round == number]
        debate_round = minutes.debate_rounds.setdefault(number, DebateRound({}))
        debate_round.stamp = own[0].step.began
        debate_round.words += (
            f" {own[0].step.name} {own[0].step.text.partition(chr(10))[0][:120]}"
            if debate_round.stage(None) is None
            else ""
        )
        if not debate_round.dossiers:
            minutes.agenda.listings += listings_in(
                [(line, Place("dossier", number)) for line in Markdown(own[0].step.text).lines]
            )
        answers = [
            Message(
                actor=t.seat,
                text=t.step.output,
                round=number,
                failed=t.step.failed or not t.step.output.strip(),
                **t.step.ended,
            )
            for t in own
            if t.step.output is not None
        ]
        silent = minutes.seating.seats.keys() - {answer.actor for answer in answers if not answer.failed}
        for turn in debate_round.turns if not span.cuts else ():
            if (
                isinstance(turn, Message)
                and turn.actor in silent
                and not turn.failed
                and not re.search(r"error|fail|no answer|unavailable|timed", str(turn.text), re.I)
            ):
                yield Account(actor=turn.actor, subject="answer", of=None, text=turn.text, source=turn.source)
        dossiers = list(dossiers_given(minutes, number, own, span, session)) if number > 1 else []
        debate_round.dossiers, debate_round.present = [], None
        debate_round.turns = sorted([*dossiers, *answers], key=lambda event: event.at or DUSK)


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


def _run(session: Session, span: Span, folders: Folders) -> Run:
    folder, written = own_pages(span)
    seating = Seating([Seat(name) for name in dict.fromkeys(map(seat_name, span.tasks)) if name])
    logged = Minutes(written, seating)
    filed = folders.take("council", council_header(logged, []).id, folder)
    names = {page.name for page in filed}
    minutes = (
        Minutes([*filed, *(page for page in written if page.name not in names)], seating) if filed else logged
    )
    found = list(tasks_of(span, minutes.seating))
    tasks, doubts = (
        [each for each in found if isinstance(each, Task)],
        [each for each in found if isinstance(each, Unread)],
    )
    accounts: list[Event] = [*_overlay_rounds(minutes, tasks, span, session), *overlay_votes(minutes, tasks)]
    events = [*council_events(minutes), *doubts, *(() if doubts else accounts), *span.cuts]
    events += list(_notes(events, tasks, span, session))
    if minutes.seating.named_at is None and minutes.seating.seats:
        events.insert(
            0, Convening(seats=list(minutes.seating.seats), **{**span.tasks[0].began, "basis": "inferred"})
        )
    if not span.concluded and not filed and minutes.polls:
        events.append(
            Unread(
                about="dissent",
                hint="the log does not show the council's documents being written; give its folder too",
            )
        )
    whole: list[Evidence] = [] if doubts or span.cuts else ["rounds", "dossiers", "ballots"]
    documents: list[Evidence] = ["documents"] if len(filed) > 1 else []
    identity = {} if minutes.pages else {"id": stable_id("council", span.tasks[0].id)}
    header = council_header(
        minutes,
        events,
        records=["order", "prompts", "authors", *whole, *documents],
        tool=session.host,
        **identity,
    )
    for actor in header.actors:
        actor.model = next(
            (task.step.model[:200] for task in tasks if task.seat == actor.id and task.step.model),
            actor.model,
        )
        actor.vendor = vendor_of(actor.model)
    return Run(header, events, session.path)


def council_runs(session: Session, folders: Folders) -> Iterator[Run]:
    return (_run(session, span, folders) for span in spans_in(session))
