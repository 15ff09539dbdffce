"""A run's pages, before the theme's frame is put around them."""

import pickle
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from accord_archive.archive.ledger import Ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.witnessed import first_sightings
from accord_archive.overview.links import Relation
from accord_archive.publish.decision import Page, Publisher, Sightings, pages_of
from accord_archive.publish.erased import Erasures, erasures_in
from accord_archive.publish.exports import last_sealed
from accord_archive.publish.summary import Summary, summary_of
from accord_archive.publish.view import RunView


class Rendered(NamedTuple):
    summary: Summary
    pages: list[Page]
    transcripts: list[str]
    """The addresses of the pages that list the run's events."""


def day_of(ledger: Ledger) -> date:
    """Returns the date of the last entry. Pages use it in place of today, so that builds are repeatable."""
    return date.fromisoformat(last_sealed(ledger)[:10])


def sightings_by_run(ledger: Ledger) -> dict[str, Sightings]:
    seen = first_sightings(ledger.cosigned, ledger.entries)
    return {run: {each.index: seen[each.index] for each in own.records} for run, own in ledger.runs.items()}


def rendered(
    record: Opened,
    relations: list[Relation],
    publisher: Publisher,
    day: date,
    sightings: Sightings,
    erasures: Erasures,
) -> Rendered:
    view = RunView(record, day, erasures)
    summary = summary_of(view, relations)
    return Rendered(summary, [*pages_of(view, summary, relations, publisher, day, sightings)], [*view.pages])


def _unrelated(
    publisher: Publisher, day: date, sightings: dict[str, Sightings], erasures: Erasures, record: Opened
) -> bytes:
    return pickle.dumps(rendered(record, [], publisher, day, sightings[record.entry.run], erasures))


def renderer(publisher: Publisher, ledger: Ledger) -> Callable[[Opened], bytes]:
    """Returns a function that renders a record while it is open for verification, so it is opened once.

    It runs in a worker, so it returns the pages pickled. The other records are not verified yet, so the
    result is right only for a run with no link to or from another.
    """
    return partial(_unrelated, publisher, day_of(ledger), sightings_by_run(ledger), erasures_in(ledger))


def unpacked(data: bytes) -> Rendered:
    found: Rendered = pickle.loads(data)
    return found
