"""The pages that span all runs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, get_args

from accord_archive.archive.ledger import Ledger
from accord_archive.model.run import grouped
from accord_archive.overview.words import STATUS_MEANS
from accord_archive.protocols import catalogue
from accord_archive.publish import process, urls
from accord_archive.publish.decision import Page, Publisher
from accord_archive.publish.rendering import render
from accord_archive.publish.safe import markdown
from accord_archive.publish.summary import Summary
from accord_archive.rules.evidence import lacking
from accord_archive.rules.status import StatusName
from accord_archive.settings import Publishing

_PER_PAGE, _ON_THE_FRONT, _IN_A_MENU = 50, 8, 300


def _paged(template: str, first: str, title: str, rows: Sequence[Any], **values: Any) -> Iterator[Page]:
    pages = [urls.paged(first, number + 1) for number in range((len(rows) - 1) // _PER_PAGE + 1)] or [first]
    for number, url in enumerate(pages):
        own = rows[number * _PER_PAGE : (number + 1) * _PER_PAGE]
        yield url, title, render(template, url, rows=own, total=len(rows), pages=pages, here=url, **values)


def _latest(template: str, url: str, title: str, rows: Sequence[Any], **values: Any) -> Page:
    """Returns only the first page of a list. Readers find the rest by filtering the index."""
    return url, title, render(template, url, rows=rows[:_PER_PAGE], total=len(rows), **values)


def filters_of(summaries: Sequence[Summary]) -> dict[str, list[str]]:
    busiest = Counter(member.id for summary in summaries for member in summary.members).most_common(
        _IN_A_MENU
    )
    return {
        "status": [name for name in get_args(StatusName) if any(s.status == name for s in summaries)],
        "protocol": sorted({summary.protocol for summary in summaries}),
        "outcome": sorted({summary.outcome for summary in summaries}),
        "standing": sorted({summary.standing for summary in summaries}),
        "participant": sorted(name for name, _ in busiest),
    }


def _participants(summaries: Sequence[Summary]) -> Iterator[Page]:
    runs_by_member = grouped((member.id, (s, member)) for s in summaries for member in s.members)
    objections = grouped((entry.who, (s, entry)) for s in summaries for entry in s.dissent)
    rows = []
    for name, own in sorted(runs_by_member.items()):
        dissent = objections.get(name, [])
        models = sorted({member.model for _, member in own if member.model})[:10]
        rows.append((name, len(own), len(dissent), models))
        yield _latest(
            "participant",
            urls.participant(name),
            name,
            own,
            name=name,
            models=models,
            dissent=dissent[:_ON_THE_FRONT],
            objections=len(dissent),
            markdown=markdown,
        )
    yield from _paged("participants", "participants/", "Participants", rows)


def _rules(summaries: Sequence[Summary]) -> Iterator[Page]:
    rules = catalogue()
    broken: dict[str, list[Summary]] = {rule: [] for rule in rules}
    for summary in summaries:
        for rule in summary.broken:
            broken.setdefault(rule, []).append(summary)
    yield "rules/", "Rules", render("rules", "rules/", rules=rules.values(), broken=broken)
    for name, runs in broken.items():
        known = rules.get(name)
        yield _latest(
            "rule",
            urls.rule(name),
            name,
            runs,
            name=name,
            rule=known,
            needs=[lacking(kind) for kind in known.needs] if known else [],
        )


def listing_pages(
    summaries: Sequence[Summary],
    ledger: Ledger,
    publisher: Publisher,
    settings: Publishing,
    search_parts: Sequence[str],
    day: date,
) -> Iterator[Page]:
    """Yields the pages that span all runs. `summaries` are newest first; `day` is the last entry's."""
    dissent = [(summary, entry) for summary in summaries for entry in summary.dissent]
    corrections = [(summary, entry) for summary in summaries for entry in summary.corrections]
    revisits = [(s, each) for s in summaries for each in s.live_revisits]
    revisits.sort(key=lambda row: (bool(row[1].due and row[1].reviewed_in), row[1].due or date.max))
    cleared = sum(bool(each.due and each.reviewed_in) for _, each in revisits)
    by_id = {summary.id: summary for summary in summaries}
    attention = [summary for summary in summaries if summary.needs_attention]
    counts = {
        "all": len(summaries),
        "attention": len(attention),
        "status": Counter(summary.status for summary in summaries),
        "dissent": sum(entry.stands for _, entry in dissent),
        "corrections": len(corrections),
        "revisits": len(revisits) - cleared,
    }
    filters = filters_of(summaries)
    yield (
        "",
        settings.title,
        render(
            "home",
            "",
            settings=settings,
            counts=counts,
            meanings=STATUS_MEANS,
            predecessor=ledger.predecessor,
            latest=summaries[:_ON_THE_FRONT],
            attention=attention[:_ON_THE_FRONT],
        ),
    )
    yield from _paged("decisions", "decisions/", "Decisions", summaries, filters=filters)
    objectors = Counter(entry.who for _, entry in dissent if entry.who).most_common(_IN_A_MENU)
    yield from _paged(
        "dissent",
        "dissent/",
        "Dissent",
        dissent,
        markdown=markdown,
        objectors=sorted(dict(objectors)),
        unchecked=[summary for summary in summaries if summary.soundness == "unchecked"],
    )
    yield from _paged("revisit", "revisit/", "To revisit", revisits, day=day, by_id=by_id, cleared=cleared)
    members, models = process.members_and_models(summaries)
    figures = {"months": process.months(summaries), "members": members, "models": models}
    yield "process/", "The process", render("process", "process/", **figures)
    yield from _paged("corrections", "corrections/", "Corrections", corrections)
    yield from _participants(summaries)
    yield from _rules(summaries)
    yield (
        "search/",
        "Search",
        render(
            "search", "search/", parts=search_parts, filters=filters, transcripts=settings.search_transcripts
        ),
    )
    yield "words/", "Words", render("words", "words/")
    yield "verify/", "Verify", render("verify", "verify/", ledger=ledger, publisher=publisher)
