"""The built-in reader. Its reading is checked like any other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from accord_archive.model.homes import without_home
from accord_archive.model.run import Run
from accord_archive.readings import checker, schema
from accord_archive.readings.assembly import RefusedError
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.documents import counsel, decide, headers, voting
from accord_archive.sources.documents.citing import Fact
from accord_archive.sources.documents.page import Page
from accord_archive.sources.documents.voting.ballots import Minutes

BY = "the built-in reader"

_NOT_BY_VOTE = {"counsel": counsel, "decide": decide}

T = TypeVar("T")


def completed(reading: Sequence[Fact], title: str) -> list[Fact]:
    """`title` is for a record that gives itself none."""
    header, *facts = reading
    return [{"format": schema.FORMAT, "title": title, "by": BY} | header, *facts]


def reading_of(documents: Sequence[Blocks], title: str, protocol: str | None = None) -> list[Fact]:
    """Without a protocol, it is of a council or a board, whichever fits."""
    if protocol in _NOT_BY_VOTE:
        return completed(_NOT_BY_VOTE[protocol].read(documents), title)
    if protocol in (None, "council", "board"):
        return completed(voting.read(Minutes(documents), protocol), title)
    return completed([{"protocol": protocol, "actors": []}], title)


def accepted(reading: list[Fact], check: Callable[[list[Fact]], T]) -> tuple[T, list[str]]:
    """What `check` makes of the facts that it accepts, and why it refused each of the others."""
    dropped: list[str] = []
    while True:
        try:
            return check(reading), dropped
        except RefusedError as error:
            wrong = {each.line for each in error.complaints}
            dropped += [each.cause for each in error.complaints]
            header, *facts = reading
            if 1 in wrong:
                without_charter = {key: value for key, value in header.items() if key != "charter"}
                header = without_charter if "charter" in header else header | {"actors": []}
            rest = [header, *(each for line, each in enumerate(facts, 2) if line not in wrong)]
            if rest == reading:
                raise
        reading = rest


def checked(
    reading: list[Fact], documents: Sequence[Blocks], paths: Mapping[str, str], source: str, **fields: Any
) -> Run:
    def check(records: list[Fact]) -> Run:
        return checker.checked(
            schema.parse(enumerate(records, 1), source), documents, paths, source, **fields
        )

    run = accepted(reading, check)[0]
    run.header.reading = run.header.reading and run.header.reading.model_copy(update={"built_in": True})
    return run


def read_record(pages: Mapping[str, Page], source: str, protocol: str | None) -> Run:
    """`pages` are by the names that a reading cites them by."""
    documents = {page: Blocks(name, without_home(page.text)) for name, page in pages.items()}
    reading = reading_of([*documents.values()], headers.title_of(documents, protocol), protocol)
    paths = {name: page.path for name, page in pages.items()}
    return checked(reading, [*documents.values()], paths, source, **headers.fields_of(documents, reading))


def stretches(page: Page, protocol: str | None) -> Iterator[Page]:
    """A file may hold several records or results. Each keeps the numbers of its lines."""
    reader = _NOT_BY_VOTE.get(protocol or "")
    ends, lines = (
        reader.ends_of_runs(Blocks(page.name, page.text).whole) if reader else [],
        page.text.split("\n"),
    )
    for start, end in pairwise([1, *ends, len(lines) + 1]):
        yield Page(page.path, "\n" * (start - 1) + "\n".join(lines[start - 1 : end - 1])) if ends else page
