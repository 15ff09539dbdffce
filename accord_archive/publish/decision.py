"""The pages of one run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from markupsafe import Markup

from accord_archive.archive import layout
from accord_archive.archive.ledger import History
from accord_archive.archive.record import Opened
from accord_archive.model.events.common import Document
from accord_archive.publish import urls
from accord_archive.publish.diffs import diff, record_diff
from accord_archive.publish.narration import narrate
from accord_archive.publish.rendering import render
from accord_archive.publish.summary import Summary
from accord_archive.publish.timeline import KINDS, timeline_of
from accord_archive.publish.view import RunView
from accord_archive.rules.basis import AS_LOGGED, facts_by_basis

Page = tuple[str, str, str]
"""Address, title and body."""


@dataclass(frozen=True)
class Relation:
    verb: str
    """As in "Amended by"."""
    run: str
    title: str | None
    """None if the archive does not have that run."""
    in_effect: bool = True


@dataclass(frozen=True)
class Publisher:
    origin: str
    fingerprint: str
    url: str | None
    key_posted_at: list[str] = field(default_factory=list)
    to_site: str = ""
    """From the archive's front page up to the site's."""


def standing(summary: Summary, relations: list[Relation]) -> str:
    verbs = {relation.verb for relation in relations if relation.in_effect}
    if verbs & {"Reversed by", "Amended by"}:
        return "reversed" if "Reversed by" in verbs else "amended"
    return "in force" if summary.takes_effect else "not in force"


def _changes(view: RunView) -> Iterator[tuple[int, int, Markup]]:
    for (old, old_text), (new, new_text) in pairwise(dict(view.story.versions).items()):
        if isinstance(old_text, str) and isinstance(new_text, str):
            yield old, new, diff(old_text, new_text)


def _earlier_records(files: layout.Files, history: History, latest: RunView) -> Iterator[Page]:
    records = [*(Opened(files, entry, history) for entry in history.records[:-1]), latest.record]
    views = [RunView(record, as_sealed=True) for record in records] if len(records) > 1 else []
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


def pages_of(
    view: RunView, summary: Summary, relations: list[Relation], publisher: Publisher
) -> Iterator[Page]:
    url, run, history = urls.decision(view.id), view.run, view.history
    body = render(
        "decision",
        url,
        r=view,
        s=summary,
        standing=standing(summary, relations),
        relations=relations,
        resolution=view.resolution,
        panel=view.panel,
        timeline=timeline_of(view),
        KINDS=KINDS,
        changes=list(_changes(view)),
        documents=run.of(Document),
        facts={AS_LOGGED[basis]: kinds for basis, kinds in facts_by_basis(run).items()},
        waivers={waiver.rule: waiver for waiver in history.waivers},
        entries=sorted([*history.records, *history.notes], key=lambda entry: entry.index),
        publisher=publisher,
    )
    yield url, view.title, body
    for address, events in view.pages.items():
        name = address.split("/")[-2].partition("-")[0]
        siblings = [each for each in view.pages if each.split("/")[-2].startswith(name)]
        yield (
            address,
            f"{name.capitalize()}: {view.title}",
            render(
                "transcript",
                address,
                r=view,
                name=name,
                told=narrate(view, events),
                pages=siblings,
                here=address,
            ),
        )
    yield from _earlier_records(view.record.files, history, view)
