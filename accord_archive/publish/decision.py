"""The pages of one run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from accord_archive.archive import layout
from accord_archive.archive.ledger import History
from accord_archive.archive.record import Opened
from accord_archive.model.events.accord import Objection, Signature, Version
from accord_archive.model.events.common import Document, Item
from accord_archive.model.events.counsel import Proposal
from accord_archive.publish import urls
from accord_archive.publish.diffs import diff, record_diff
from accord_archive.publish.narration import narrate
from accord_archive.publish.registers import item_title
from accord_archive.publish.rendering import render
from accord_archive.publish.summary import Summary, resolution_of
from accord_archive.publish.timeline import KINDS, timeline_of
from accord_archive.publish.view import RunView
from accord_archive.rules.accord.state import Accord
from accord_archive.rules.basis import MEANING, facts_by_basis
from accord_archive.rules.council.recount import FAULTS
from accord_archive.rules.council.state import Council
from accord_archive.rules.counsel.state import Counsel
from accord_archive.rules.decide import Decide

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
    return "in force" if takes_effect(summary.outcome) else "not in force"


def takes_effect(outcome: str) -> bool:
    return outcome in ("approved", "resolved", "converged", "decided", "dissent", "exhausted")


def _accord(view: RunView) -> dict[str, Any]:
    run, accord = view.run, Accord(view.run)
    marks: dict[tuple[str, int], Signature | Objection] = {
        (e.actor, e.version): e for e in run.events if isinstance(e, Signature | Objection)
    }
    return {
        "versions": [version.number for version in accord.versions],
        "signers": list(dict.fromkeys([*accord.members(), *(actor for actor, _ in marks)])),
        "marks": marks,
    }


def _council(view: RunView) -> dict[str, Any]:
    council = Council(view.run)
    labels = {
        (item.item, option.id): view.words(option.label)
        for item in view.run.of(Item)
        for option in item.options
    }
    items = {
        item: (item_title(view, item), [r for r in council.recounts if r.item == item])
        for item in council.deciding
    }
    return {"items": items, "labels": labels, "FAULTS": FAULTS}


def _counsel(view: RunView) -> dict[str, Any]:
    counsel = Counsel(view.run)
    stated = (
        {(cell.round, cell.seat): cell.verdict for cell in counsel.ruling.table} if counsel.ruling else {}
    )
    reviews = {
        (number, seat): attempts[-1]
        for number, seats in counsel.attempts.items()
        for seat, attempts in seats.items()
    }
    cells = [*reviews, *stated]
    return {
        "rounds": sorted({number for number, _ in cells}),
        "seats": sorted({seat for _, seat in cells}),
        "reviews": reviews,
        "stated": stated,
        "ruling": counsel.ruling,
    }


def _decide(view: RunView) -> dict[str, Any]:
    decide = Decide(view.run)
    decision = decide.decisions[0][1] if decide.decisions else None
    assessed = {each.option: each for each in decision.assessments} if decision else {}
    options = {option.id: option for option in decide.options}
    return {
        "options": [(key, options.get(key), assessed.get(key)) for key in {**options, **assessed}],
        "winner": decision.winner if decision else None,
        "listed": bool(options),
    }


def _changes(view: RunView) -> Iterator[tuple[int, int, Markup]]:
    drafts: list[Version | Proposal] = [*view.run.of(Version), *view.run.of(Proposal)]
    for old, new in pairwise({each.number: each for each in drafts}.values()):
        if isinstance(old.text, str) and isinstance(new.text, str):
            yield old.number, new.number, diff(old.text, new.text)


def _earlier_records(files: layout.Files, history: History, latest: RunView) -> Iterator[Page]:
    views = [*(RunView(Opened(files, entry, history)) for entry in history.records[:-1]), latest]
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
    panel = {"accord": _accord, "council": _council, "counsel": _counsel, "decide": _decide}.get(run.protocol)
    body = render(
        "decision",
        url,
        r=view,
        s=summary,
        standing=standing(summary, relations),
        relations=relations,
        resolution=resolution_of(view),
        panel=panel(view) if panel else None,
        timeline=timeline_of(view),
        KINDS=KINDS,
        changes=list(_changes(view)),
        documents=run.of(Document),
        facts={MEANING[basis]: kinds for basis, kinds in facts_by_basis(run).items()},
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
