"""Reads councils from a host's log. Where the log and the documents disagree, the log is used."""

from collections.abc import Iterator, Sequence

from accord_archive.model.events.common import Document, Unread
from accord_archive.model.events.voting import Convening, Round
from accord_archive.model.header import Actor, Evidence
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.hosts.council.dossiers import Handouts
from accord_archive.sources.hosts.council.notes import attribute_notes
from accord_archive.sources.hosts.council.papers import CouncilFiles, WrittenEntry, by_name, events_in
from accord_archive.sources.hosts.council.rounds import in_order, with_logged_rounds
from accord_archive.sources.hosts.council.silence import with_doubts
from accord_archive.sources.hosts.council.sittings import Sitting, own_pages, sittings_in
from accord_archive.sources.hosts.council.tasks import (
    Task,
    members_in,
    members_of,
    names_of,
    polls_in,
    tasks_of,
)
from accord_archive.sources.hosts.council.votes import with_logged_votes
from accord_archive.sources.hosts.folders import Claims, Filed
from accord_archive.sources.hosts.steps import Session


def _papers(sitting: Sitting, folders: Claims) -> tuple[CouncilFiles, Filed | None]:
    """Returns the council's documents, and its folder if one was given, whose files replace the log's."""
    folder, written = own_pages(sitting)
    fallback_id = stable_id("council", sitting.tasks[0].id)
    papers = CouncilFiles(by_name(written), fallback_id)
    if not (filed := folders.take("council", papers.header.id, folder, written)):
        return papers, None
    names = {page.name for page in filed.pages}
    unfiled = {name: page for name, page in by_name(written).items() if page.name not in names}
    return CouncilFiles(unfiled | by_name(filed.pages), fallback_id), filed


def _with_model(actor: Actor, tasks: Sequence[Task]) -> Actor:
    models = (task.step.model[:200] for task in tasks if task.member == actor.id and task.step.model)
    model = next(models, actor.model)
    return actor.model_copy(update={"model": model, "vendor": vendor_of(model)})


def _run(session: Session, sitting: Sitting, folders: Claims) -> Run:
    papers, filed = _papers(sitting, folders)
    actors, entries = papers.header.actors, papers.entries
    if not (has_convening := bool(events_in(entries, Convening))):
        actors = actors + [e for e in members_of(sitting.tasks) if not members_in(e.id, names_of(actors))]
    members = names_of(actors)
    found = list(tasks_of(sitting.tasks, members))
    tasks, unclear = [e for e in found if isinstance(e, Task)], [e for e in found if isinstance(e, Unread)]
    if not has_convening and tasks:
        named = list(dict.fromkeys(task.member for task in tasks))
        first = sitting.tasks[0]
        convening = Convening(seats=named, source=first.source, at=first.start, basis="inferred")
        entries = [WrittenEntry(convening), *entries]
    is_whole = not unclear and not sitting.cuts

    handouts = Handouts(session, sitting.writes, members)
    entries = with_logged_rounds(entries, tasks, handouts)
    polls = list(polls_in(tasks, {each.round for each in events_in(entries, Round) if each.stage == "vote"}))
    entries = with_logged_votes(entries, polls, tasks, is_whole=is_whole)
    has_folder = filed is not None and len(filed.pages) > 1
    is_under_way = not filed and not sitting.may_be_over
    entries = with_doubts(entries, papers, has_folder=has_folder, is_under_way=is_under_way)
    accounts = list(attribute_notes(events_in(entries, Document), members, tasks, sitting, session))

    records: list[Evidence] = ["order", "prompts", "authors"]
    records += ["rounds", "dossiers", "ballots"] if is_whole else []
    records += ["documents"] if has_folder else []
    own = {"records": records, "actors": [_with_model(e, tasks) for e in actors], "tool": session.host}
    events = [*in_order(entries), *accounts, *unclear, *sitting.cuts]
    run = Run(papers.header.model_copy(update=own), events, session.path)
    run.id_is_derived = papers.id_is_derived
    if filed:
        filed.lend_identity_to(run)
    return run


def council_runs(session: Session, folders: Claims) -> Iterator[Run]:
    return (_run(session, sitting, folders) for sitting in sittings_in(session))
