"""Which dossier each seat really got."""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import Unread
from accord_archive.protocols.council.events import Dossier
from accord_archive.sources.documents.council.dossiers import dossier_of
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.places import round_in
from accord_archive.sources.documents.kinds import council_kind
from accord_archive.sources.documents.page import Page
from accord_archive.sources.hosts.council.spans import Span
from accord_archive.sources.hosts.council.votes import Task
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.markdown import Markdown, squeezed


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
        or squeezed(page.text.partition("\n")[2]) in squeezed(step.text)
    ]
    earlier = [page for page in pointed if not (page.at and step.start and page.at > step.start)]
    return earlier[-1] if earlier else next(iter(pointed), None)


def _written_for(number: int, writes: Sequence[Page]) -> list[Page]:
    """Each state of the round's own dossier; or else of a file that has several rounds' dossiers."""
    dossiers = [page for page in writes if council_kind(page) == "dossier"]
    own = [
        page
        for page in dossiers
        if number
        in (round_in(re.sub(r"[\W_]", " ", " ".join(page.steps[-2:]))), round_in(page.markdown.title))
    ]
    shared = [
        page
        for page in dossiers
        if round_in(page.stem) is None
        and any(round_in(line.text) == number for line in page.lines if line.is_title)
    ]
    return own or shared


def _in_prompts(
    minutes: Minutes, number: int, tasks: Sequence[Task], *, everyone: bool, written: bool
) -> Iterator[Event]:
    """For seats whose prompts point at no file. One that has nothing of a dossier gets none, which is a
    breach."""
    read = [
        dossier_of(
            Markdown(task.step.text).lines,
            task.step.text,
            number,
            len(minutes.seating.seats),
            **task.step.began,
        )[0]
        for task in tasks
    ]
    # A prompt also says whose it is, so the seats' names are left out of the comparison.
    alike = len({squeezed(minutes.seating.names.without(task.step.text)) for task in tasks}) == 1
    may_hold_one = any(
        len(dossier.parts or ()) > 1 or not 0 < len(str(dossier.text)) <= 600 for dossier in read
    )
    if everyone and alike and len(read[0].parts or ()) > 2:
        yield read[0].model_copy(update={"to": [task.seat for task in tasks]})
    elif may_hold_one or (everyone and written):
        yield from minutes.debate_rounds[number].dossiers if everyone else ()
        hint = "a prompt neither names the round's dossier nor holds it word for word"
        yield Unread(about="dossier", hint=hint, **tasks[0].step.began)


def dossiers_given(
    minutes: Minutes, number: int, tasks: Sequence[Task], span: Span, session: Session
) -> Iterator[Event]:
    drafts, filed = _written_for(number, span.writes), minutes.debate_rounds[number].dossiers
    first_tries = [
        next(task for task in tasks if task.seat == seat)
        for seat in dict.fromkeys(task.seat for task in tasks)
    ]
    given = {task.seat: _given(task, drafts, session) for task in first_tries}
    for page in dict.fromkeys(filter(None, given.values())):
        section = next(
            (each for each in filed if isinstance(each, Dossier) and str(each.text) in page.text), None
        )
        dossier = section or dossier_of(page.lines, page.text, number, len(minutes.seating.seats))[0]
        seats = [seat for seat, own in given.items() if own is page]
        yield dossier.model_copy(update={"to": seats, "basis": "observed", **page.stamp()})
    if without := [task for task in first_tries if given[task.seat] is None]:
        yield from _in_prompts(
            minutes, number, without, everyone=len(without) == len(given), written=bool(drafts or filed)
        )
