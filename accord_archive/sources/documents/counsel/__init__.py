"""Reads a counsel from its proposals, its reports and its record, by their structure."""

from collections.abc import Iterator, Sequence

from accord_archive.readings.blocks import Blocks, Span
from accord_archive.sources.documents.citing import Fact
from accord_archive.sources.documents.counsel.dispositions import dispositions
from accord_archive.sources.documents.counsel.dissent import dissents
from accord_archive.sources.documents.counsel.listing import Listing
from accord_archive.sources.documents.counsel.matching import Matcher
from accord_archive.sources.documents.counsel.papers import Papers, opening_of, sorted_papers
from accord_archive.sources.documents.counsel.proposal import proposal_fact
from accord_archive.sources.documents.counsel.record import records_in
from accord_archive.sources.documents.counsel.seats import Bench

_ORDER = ("disposition", "proposal", "review")


def _seats_in(facts: Sequence[Fact]) -> Iterator[str]:
    for each in facts:
        yield from filter(None, (each.get("actor"), each.get("raised_by"), *each.get("absent", ())))
        yield from (cell["seat"] for cell in each.get("table", ()))


def _when(each: Fact) -> tuple[int, int]:
    """Round by round: what became of the last one's findings, the proposal, and the reports on it."""
    number = (
        each.get("version", 99)
        if each["type"] == "disposition"
        else each["number" if "number" in each else "round"]
    )
    return number, _ORDER.index(each["type"])


def reading_of(papers: Papers, seats: Sequence[str] = ()) -> list[Fact]:
    """`seats` are those that are known to sit, whether or not their reports are here."""
    bench = Bench(
        dict.fromkeys(seats, "") | {each.seat: opening_of(each.part.text) for each in papers.reports}
    )
    record = papers.record
    columns = record.seat_columns(bench) if record else {}
    names, counted = bench.names(), {(each.round, each.seat): each for each in papers.reports}
    matcher = Matcher(
        [each for report in counted.values() for each in report.findings], names, bench.spellings()
    )
    listing, later = (
        Listing(names, matcher),
        {number: part for number, part in papers.proposals if number > 1},
    )
    appendices = {number: list(listing.entries_in(part, number)) for number, part in later.items()}
    notes = [*papers.others, *([record.part.after(record.title)] if record else [])]
    listed = [
        *(entry for own in appendices.values() for entry in own),
        *(entry for part in notes for entry in listing.entries_in(part, None)),
    ]
    steps = [
        *(proposal_fact(part, n, has_dispositions=bool(appendices.get(n))) for n, part in papers.proposals),
        *(report.as_fact() for report in papers.reports),
        *dispositions(listed, matcher),
    ]
    facts = [
        *sorted(steps, key=_when),
        *([record.ruling(columns, names), *dissents(record, names)] if record else []),
    ]
    header: Fact = {"protocol": "counsel", "actors": bench.actors(_seats_in(facts))}
    return [header | ({"title": record.subject[:200]} if record and record.subject else {}), *facts]


def read(documents: Sequence[Blocks]) -> list[Fact]:
    """A reading, but for its header's format. It has a title only if the record gives one."""
    return reading_of(sorted_papers(documents))


def ends_of_runs(whole: Span) -> list[int]:
    """The line at which each but the last of a file's records gives way to the next."""
    return [title.number for title in records_in(whole)[1:]]
