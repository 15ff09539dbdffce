"""The built-in reader of councils and boards. Its reading is checked like any other."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import PurePath
from typing import TypeVar

from accord_archive.model.homes import without_home
from accord_archive.model.run import Run, stable_id
from accord_archive.readings import checker, schema
from accord_archive.readings.assembly import RefusedError
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.documents import voting
from accord_archive.sources.documents.bundling import Bundle
from accord_archive.sources.documents.citing import Fact
from accord_archive.sources.documents.kinds import kind_of
from accord_archive.sources.documents.labels import labelled
from accord_archive.sources.documents.page import Page, date_of, declared
from accord_archive.sources.documents.voting.ballots import Minutes, round_at

BY = "the built-in reader"
PROTOCOLS = ("council", "board")

_QUESTION = re.compile(r"\W*(?:the )?question\W*", re.I)
_ORDER = ("overview", None)
"""The kinds of page that speak for the whole record."""

T = TypeVar("T")


def reading_of(documents: Sequence[Blocks], title: str, protocol: str | None = None) -> list[Fact]:
    header, *facts = voting.read(Minutes(documents), protocol)
    return [{"format": schema.FORMAT, "title": title, "by": BY} | header, *facts]


def accepted(reading: list[Fact], check: Callable[[list[Fact]], T]) -> tuple[T, list[str]]:
    """What `check` makes of the facts that it accepts, and why it refused each of the others."""
    dropped: list[str] = []
    while True:
        try:
            return check(deepcopy(reading)), dropped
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


def _question(document: Blocks) -> str | None:
    """What stands after that label, or under that heading."""
    for line in document.whole.lines:
        label, rest = labelled(line) or (line.content, line.below.whole_block if line.below else line.content)
        if _QUESTION.fullmatch(label.text) and round_at(line) is None:
            return " ".join(rest.raw.split()) or None
    return None


def read_record(bundle: Bundle, pages: Sequence[Page]) -> Run:
    names = {page: PurePath(page.path).relative_to(bundle.home).as_posix() for page in pages}
    documents = {page: Blocks(name, without_home(page.text)) for page, name in names.items()}
    kinds = {page: kind_of(document) for page, document in documents.items()}
    main = [page for kind in _ORDER for page in pages if kinds[page] == kind]
    first = next(iter(main), pages[0])
    title = first.markdown.front_matter.get("title") or first.markdown.title or first.stem
    reading, day = reading_of([*documents.values()], title), date_of([first, *pages])
    seats = sorted(actor["id"] for actor in reading[0]["actors"])
    # A tool gives each of its reviews the same title and members.
    own_name = [first.stem] if reading[0]["protocol"] == "board" else []
    run_id = stable_id(reading[0]["protocol"], title.casefold(), *seats, str(day), *own_name)
    fields = {
        "id": run_id,
        "date": day,
        "question": _question(documents[first]) if kinds[first] == "overview" else None,
    }
    fields |= declared([*main, *(page for page in pages if kinds[page] == "resolutions" or len(pages) == 1)])
    paths = {name: page.path for page, name in names.items()}

    def check(records: list[Fact]) -> Run:
        parsed = schema.parse(enumerate(records, 1), bundle.source)
        return checker.checked(parsed, [*documents.values()], paths, bundle.source, **fields)

    run = accepted(reading, check)[0]
    run.header.reading = run.header.reading and run.header.reading.model_copy(update={"built_in": True})
    return run
