"""Councils, from the facilitator's writes and the seats' tasks. The log's word replaces the documents'."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Document, Message, Unread
from accord_archive.model.events.council import Convening, Dossier
from accord_archive.model.header import Evidence
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.documents.council import council_events, council_header
from accord_archive.sources.documents.council.bench import FACILITATOR, Bench, Seat
from accord_archive.sources.documents.council.dossiers import dossier_of, listings_in
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.places import Place, kind_in, round_in
from accord_archive.sources.documents.council.rounds import Sitting
from accord_archive.sources.documents.kinds import council_kind
from accord_archive.sources.documents.page import Page
from accord_archive.sources.hosts.folders import Folders
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.votes import Task, overlay_votes
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.jsonfiles import text_of
from accord_archive.sources.markdown import Markdown, plain

_OF_A_COUNCIL = re.compile(r"council|\bseat\b|dossier|ballot|\bvote\b", re.I)
_NOTE = re.compile(r"seat.note|first.person|own note|your note|\bnote:|: note\b", re.I)
_GENERAL = ("", "general", "general-purpose", "explore", "default", "worker", "build", "plan")
_NAMED_SEAT = re.compile(r"(?:hold|are|as) the ([\w -]{2,30}?) seat|^round \w+\W{1,3}([\w -]{2,30})$", re.I)
_DUSK = datetime.max.replace(tzinfo=UTC)
_FEWEST_TASKS = 2


@dataclass
class _Span:
    declared: bool = False
    """The council skill was loaded."""
    tasks: list[Step] = field(default_factory=list)
    writes: list[Page] = field(default_factory=list)
    cuts: list[Event] = field(default_factory=list)

    def takes(self, task: Step) -> bool:
        under_way = self.declared or (bool(self.tasks) and not self.concluded)
        procedural = under_way and (_round(task) or kind_in(f"{task.name} {task.text[:200]}"))
        return "counsel" not in task.text and bool(
            procedural or _OF_A_COUNCIL.search(f"{task.name} {task.text}")
        )

    @property
    def is_a_council(self) -> bool:
        texts = [*(task.text for task in self.tasks), *(page.text for page in self.writes)]
        return self.declared or any("council" in text.lower() for text in texts)

    @property
    def concluded(self) -> bool:
        return any(council_kind(page) == "resolutions" for page in self.writes)


def _round(step: Step) -> int | None:
    return (
        round_in(step.name.replace("_", " "))
        or round_in(step.text.partition("\n\n")[0])
        or round_in(step.text)
    )


def _spans(session: Session) -> list[_Span]:
    spans, workspace = [_Span()], Workspace()
    for step in session.steps:
        span = spans[-1]
        if step.kind == "skill" and re.search(r"(?<!agent)council", step.name):
            spans.append(_Span(declared=True))
        elif step.kind == "agent" and span.takes(step):
            if (
                _round(step) == 1
                and span.concluded
                and not _NOTE.search(f"{step.name} {step.text}")
                and not kind_in(step.name)
            ):
                last = max(i for i, page in enumerate(span.writes) if council_kind(page) == "resolutions")
                later = [
                    page
                    for page in span.writes[last:]
                    if page.steps[:-1] != span.writes[last].steps[:-1] and council_kind(page) == "overview"
                ]
                span.writes = [page for page in span.writes if page not in later]
                spans.append(span := _Span(span.declared, writes=later))
            span.tasks.append(step)
        elif step.cut and not span.concluded and span.tasks:
            span.cuts.append(step.cut)
        span.writes += workspace.apply(step, FACILITATOR)
    return [
        span
        for span in spans
        if len([task for task in span.tasks if _round(task)]) >= _FEWEST_TASKS and span.is_a_council
    ]


def _own_pages(span: _Span) -> tuple[str, list[Page]]:
    """The council's folder, and the last state of each file in it. Other Markdown is other work."""
    known = [
        page
        for page in span.writes
        if council_kind(page) != "other"
        and re.search("seat|round|vote|tally|council|dissent", page.text, re.I)
    ]
    if not known:
        return "", []
    home = min((page.steps[:-1] for page in known), key=len)
    inside = [
        page
        for page in span.writes
        if page in known
        or (page.steps[: len(home)] == home and re.search("council|seat", page.path + page.text, re.I))
    ]
    return "".join(home[-1:]), list({page.path: page for page in inside}.values())


def _seat_name(step: Step) -> str:
    agent = text_of(step.arguments.get("subagenttype") or step.arguments.get("agenttype"))
    named = _NAMED_SEAT.search(step.text) or _NAMED_SEAT.search(step.name)
    return agent if agent.lower() not in _GENERAL else (named[1] or named[2]) if named else ""


def _tasks(span: _Span, bench: Bench) -> Iterator[Task | Unread]:
    number = 1
    for step in span.tasks:
        named = bench.names.find(step.name.replace("_", " ")) or bench.names.find(
            step.text.partition(". ")[0]
        )
        seat = bench.called(_seat_name(step) or "?") or (named[0] if len(named) == 1 else None)
        is_note = bool(_NOTE.search(f"{step.name} {step.text[:300]}"))
        number = number if is_note else _round(step) or number
        if seat:
            yield Task(step, seat, None if is_note else number)
        elif _round(step):
            yield Unread(
                about="round",
                hint=(
                    "it is unclear which seat a task was for; the seat's name in its description would "
                    "settle it"
                ),
                **step.began,
            )


def _squeezed(text: str) -> str:
    return " ".join(map(plain, text.split("\n"))).casefold().replace("  ", " ").strip()


def _given(task: Task, drafts: Sequence[Page], session: Session) -> Page | None:
    """The dossier that a seat got, as it was at that moment."""
    step = task.step
    looks = (
        " ".join(look.text for look in session.child(step) or () if look.kind in ("read", "shell"))
        if drafts and drafts[0].name not in step.text
        else ""
    )
    pointed = [
        page
        for page in drafts
        if page.name in f"{step.text} {looks}"
        or _squeezed(page.text.partition("\n")[2]) in _squeezed(step.text)
    ]
    earlier = [page for page in pointed if not (page.at and step.start and page.at > step.start)]
    return earlier[-1] if earlier else next(iter(pointed), None)


def _dossiers(
    minutes: Minutes, number: int, tasks: Sequence[Task], span: _Span, session: Session
) -> Iterator[Event]:
    drafts = [
        page
        for page in span.writes
        if council_kind(page) == "dossier"
        and number
        in (
            round_in(page.stem),
            round_in(page.markdown.title),
            round_in(" ".join(page.steps[-2:]).replace("-", " ").replace("_", " ")),
        )
    ]
    drafts += [
        page
        for page in span.writes
        if council_kind(page) == "dossier"
        and round_in(page.stem) is None
        and not drafts
        and re.search(rf"round (?:{number}|{chr(96 + min(number, 26))})\b", page.text, re.I)
    ]
    asked = list({task.seat: task for task in reversed(tasks)}.values())[::-1]
    given = {task.seat: _given(task, drafts, session) for task in asked}
    seats, filed = len(minutes.bench.seats), minutes.sittings[number].dossiers
    for page in dict.fromkeys(filter(None, given.values())):
        parsed = (
            next((d for d in filed if isinstance(d, Dossier) and str(d.text) in page.text), None)
            or dossier_of(page.lines, page.text, number, seats)[0]
        )
        yield parsed.model_copy(
            update={
                "to": [seat for seat, own in given.items() if own is page],
                "basis": "observed",
                **page.stamp(),
            }
        )
    inline = [
        (
            task,
            dossier_of(Markdown(task.step.text).lines, task.step.text, number, seats, **task.step.began)[0],
        )
        for task in asked
        if given[task.seat] is None
    ]
    # Beside its dossier a prompt says whose it is, so only what follows that is compared.
    shared = {_squeezed(minutes.bench.names.without(task.step.text)) for task, _ in inline}
    if (
        inline
        and all(dossier.parts and len(dossier.parts) > 2 for _, dossier in inline)
        and len(shared) == 1
        and len(inline) == len(asked)
    ):
        yield inline[0][1].model_copy(update={"to": [task.seat for task in asked]})
    elif inline and (
        (not any(given.values()) and (drafts or filed))
        or any(
            not task.step.text or len(dossier.parts or ()) > 1 or len(task.step.text) > 600
            for task, dossier in inline
        )
    ):
        yield from filed if not any(given.values()) else ()
        yield Unread(
            about="dossier",
            hint="a prompt neither names the round's dossier nor holds it word for word",
            **inline[0][0].step.began,
        )


def _overlay_rounds(
    minutes: Minutes, tasks: Sequence[Task], span: _Span, session: Session
) -> Iterator[Account]:
    for number in sorted({task.round for task in tasks if task.round}):
        own = [task for task in tasks if task.round == number]
        sitting = minutes.sittings.setdefault(number, Sitting({}))
        sitting.stamp = own[0].step.began
        sitting.words += (
            f" {own[0].step.name} {own[0].step.text.partition(chr(10))[0][:120]}"
            if sitting.stage(None) is None
            else ""
        )
        if not sitting.dossiers:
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
        silent = minutes.bench.seats.keys() - {answer.actor for answer in answers if not answer.failed}
        for turn in sitting.turns if not span.cuts else ():
            if (
                isinstance(turn, Message)
                and turn.actor in silent
                and not turn.failed
                and not re.search(r"error|fail|no answer|unavailable|timed", str(turn.text), re.I)
            ):
                yield Account(actor=turn.actor, subject="answer", of=None, text=turn.text, source=turn.source)
        dossiers = list(_dossiers(minutes, number, own, span, session)) if number > 1 else []
        sitting.dossiers, sitting.present = [], None
        sitting.turns = sorted([*dossiers, *answers], key=lambda event: event.at or _DUSK)


def _notes(events: Sequence[Event], tasks: Sequence[Task], span: _Span, session: Session) -> Iterator[Event]:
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
            _squeezed(line.raw)
            for line in Markdown(str(note.text)).lines
            if line.kind == "text" and len(line.text) > 60
        ] or [_squeezed(str(note.text).partition("\n")[2])]
        if 2 * sum(any(line in _squeezed(text) for text in said) for line in body) > len(body):
            note.written_by = note.actor
        elif (
            any(page.text == note.text for page in span.writes)
            and all(task.step.output is not None for task in tasks)
            and not span.cuts
        ):
            note.written_by = FACILITATOR
            yield Account(actor=note.actor or "?", subject="note", of=None, source=note.source)


def _run(session: Session, span: _Span, folders: Folders) -> Run:
    folder, written = _own_pages(span)
    bench = Bench([Seat(name) for name in dict.fromkeys(map(_seat_name, span.tasks)) if name])
    logged = Minutes(written, bench)
    filed = folders.take("council", council_header(logged, []).id, folder)
    names = {page.name for page in filed}
    minutes = (
        Minutes([*filed, *(page for page in written if page.name not in names)], bench) if filed else logged
    )
    found = list(_tasks(span, minutes.bench))
    tasks, doubts = (
        [each for each in found if isinstance(each, Task)],
        [each for each in found if isinstance(each, Unread)],
    )
    accounts: list[Event] = [*_overlay_rounds(minutes, tasks, span, session), *overlay_votes(minutes, tasks)]
    events = [*council_events(minutes), *doubts, *(() if doubts else accounts), *span.cuts]
    events += list(_notes(events, tasks, span, session))
    if minutes.bench.named_at is None and minutes.bench.seats:
        events.insert(
            0, Convening(seats=list(minutes.bench.seats), **{**span.tasks[0].began, "basis": "inferred"})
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
    return (_run(session, span, folders) for span in _spans(session))
