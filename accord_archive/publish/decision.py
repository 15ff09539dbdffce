"""The pages of one run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from markupsafe import Markup

from accord_archive.archive.ledger import History
from accord_archive.archive.record import Opened
from accord_archive.archive.witnessed import Sighting
from accord_archive.model.events.common import Document, Unread
from accord_archive.overview.links import Relation
from accord_archive.publish import urls
from accord_archive.publish.checks import checks_of
from accord_archive.publish.diffs import diff, record_diff
from accord_archive.publish.glance import changes_to, headline, items_of, reasons_of, why_not
from accord_archive.publish.marking import citations_by_document, marked_lines
from accord_archive.publish.narration import narrate
from accord_archive.publish.rendering import render
from accord_archive.publish.summary import Summary
from accord_archive.publish.timeline import KINDS, timeline_of
from accord_archive.publish.view import RunView
from accord_archive.rules.basis import AS_LOGGED, facts_by_basis

Page = tuple[str, str, str]
"""A page's address, title and body."""
Sightings = dict[int, list[Sighting]]
"""When each witness first saw an entry, by the entry's index."""


@dataclass(frozen=True)
class Publisher:
    origin: str
    fingerprint: str
    url: str | None
    key_posted_at: list[str] = field(default_factory=list)
    to_site: str = ""
    """The relative path from the archive's front page up to the site's."""


def _changes(view: RunView) -> Iterator[tuple[int, int, Markup]]:
    for (old, old_text), (new, new_text) in pairwise(dict(view.story.versions).items()):
        if isinstance(old_text, str) and isinstance(new_text, str):
            yield old, new, diff(old_text, new_text)


def _as_sealed(latest: RunView) -> list[RunView]:
    """Returns a view of each of the run's records as it was sealed, or none if there is only one."""
    history = latest.history
    records = [
        *(Opened(latest.record.files, entry, history) for entry in history.records[:-1]),
        latest.record,
    ]
    return (
        [RunView(record, erasures=latest.erasures, as_sealed=True) for record in records]
        if len(records) > 1
        else []
    )


def _moved(views: Sequence[RunView], latest: RunView) -> dict[str, dict[str, tuple[str, bool]]]:
    """Returns each page's former anchors, each with its new address and whether its event is gone."""
    now = {latest.anchor(event): (url, event) for url, events in latest.pages.items() for event in events}
    moved: dict[str, dict[str, tuple[str, bool]]] = {}
    for old in views[:-1]:
        superseded = urls.part(latest.id, f"entry-{old.record.entry.index}")
        for url, anchor in (
            (url, old.anchor(event)) for url, events in old.pages.items() for event in events
        ):
            if anchor not in now:
                moved.setdefault(url, {})[anchor] = superseded, True
            elif now[anchor][0] != url:
                moved.setdefault(url, {})[anchor] = latest.link(now[anchor][1]), False
    return moved


def _earlier_records(views: Sequence[RunView], latest: RunView) -> Iterator[Page]:
    for old, new in pairwise(views):
        url = urls.part(latest.id, f"entry-{old.record.entry.index}")
        before = {result.rule: result.verdict for result in old.report.results}
        verdicts = [
            (r.rule, before.get(r.rule), r.verdict)
            for r in new.report.results
            if before.get(r.rule) != r.verdict
        ]
        yield (
            url,
            f"Entry {old.record.entry.index}: {latest.title}",
            render(
                "superseded", url, r=latest, old=old, new=new, verdicts=verdicts, diff=record_diff(old, new)
            ),
        )


def _transcripts(view: RunView, moved: dict[str, dict[str, tuple[str, bool]]]) -> Iterator[Page]:
    addresses = list(dict.fromkeys([*view.pages, *moved]))
    for url in addresses:
        name = url.split("/")[-2].partition("-")[0]
        siblings = [each for each in addresses if each.split("/")[-2].startswith(name)]
        told = narrate(view, view.pages.get(url, []))
        body = render(
            "transcript",
            url,
            r=view,
            name=name,
            told=told,
            pages=siblings,
            here=url,
            moved=moved.get(url, {}),
        )
        yield url, f"{name.capitalize()}: {view.title}", body


def _sources(view: RunView) -> Iterator[Page]:
    cited = citations_by_document(view.run)
    for document in view.sources:
        url, name = urls.source(view.id, document.id), view.words(document.name) or document.id
        lines = marked_lines(document, cited.get(document.id, {}))
        yield (
            url,
            f"{name}: {view.title}",
            render("source", url, r=view, name=name, document=document, lines=lines),
        )


def entries_of(history: History) -> list[int]:
    return sorted(entry.index for entry in (*history.records, *history.notes))


def expired_waivers(history: History, day: date) -> list[str]:
    return [rule for rule, each in history.current_waivers.items() if each.until and each.until < day]


def pages_of(
    view: RunView,
    summary: Summary,
    relations: list[Relation],
    publisher: Publisher,
    day: date,
    sightings: Sightings,
) -> Iterator[Page]:
    """Yields a run's pages, the decision's own first. `day` is the date of the archive's last entry."""
    url, run, history = urls.decision(view.id), view.run, view.history
    body = render(
        "decision",
        url,
        r=view,
        s=summary,
        relations=relations,
        changed_by=changes_to(summary.answers, relations),
        headline=headline(view),
        why_not=why_not(view),
        items=[] if run.is_unchecked else list(items_of(view, summary.answers)),
        reasons=list(reasons_of(view)),
        checks=[] if run.is_unchecked else list(checks_of(view)),
        panel=None if run.is_unchecked else view.panel,
        timeline=timeline_of(view),
        KINDS=KINDS,
        changes=list(_changes(view)),
        documents=run.of(Document),
        unread=run.of(Unread),
        facts={AS_LOGGED[basis]: kinds for basis, kinds in facts_by_basis(run).items()},
        waivers=history.current_waivers,
        expired=expired_waivers(history, day),
        entries=sorted([*history.records, *history.notes], key=lambda entry: entry.index),
        publisher=publisher,
        sightings=sightings,
    )
    yield url, view.title, body
    views = _as_sealed(view)
    yield from _transcripts(view, _moved(views, view))
    yield from _sources(view)
    yield from _earlier_records(views, view)
