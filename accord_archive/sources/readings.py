"""Documents that have a reading: which files it is about, and the run that the checker makes of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from accord_archive.model import jsonio
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run, stable_id
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import Input, Note

if TYPE_CHECKING:
    from accord_archive.readings.blocks import Blocks

FILE_NAME = "reading.jsonl"
MOST_COMPLAINTS = 20

_FORMAT = re.compile(rb'"format"\s*:\s*"accord-reading')
_CITED = re.compile(rb'"path"\s*:\s*("(?:[^"\\\n]|\\.){1,1000}")')
_FENCED = re.compile(r"\A\s*```\w*[ \t]*\r?\n(.*)\n```\s*\Z", re.S)
_ONLY_IF_CITED = (".json", ".yaml", ".yml", ".txt")


def recognises(file: Input, head: bytes) -> bool:
    return head.lstrip().startswith((b"{", b"[")) and bool(_FORMAT.search(head))


def reading_of(subject: Path) -> Path:
    """Where the reading of a folder or a lone file is kept."""
    return subject / FILE_NAME if subject.is_dir() else subject.with_name(f"{subject.name}.{FILE_NAME}")


def subject_of(reading: Path) -> Path | None:
    """The folder or file that a reading of this name is about."""
    if reading.name == FILE_NAME:
        return reading.parent
    name = reading.name.removesuffix(f".{FILE_NAME}")
    return reading.with_name(name) if name not in ("", ".", "..", reading.name) else None


def is_meant_as_one(file: Input) -> bool:
    """A broken reading must be refused, and not pass for somebody's reading list."""
    try:
        head = file.head()
    except AccordError:
        return True
    return not head.strip() or b"accord-reading" in head or b'"cite"' in head or b'"actors"' in head


def name_of(file: Input) -> str:
    """As a reading cites it."""
    assert file.within is not None
    return file.path.name if file.path == file.within else file.path.relative_to(file.within).as_posix()


def cited_in(reading: bytes) -> set[str]:
    """The documents that a reading names, at a glance."""
    from accord_archive.readings.assembly import cited_name

    paths = (jsonfiles.embedded(path) for path in set(_CITED.findall(reading)))
    return {cited_name(path) for path in paths if path}


def _cited(reading: Input) -> set[str]:
    with suppress(AccordError):  # reading it in earnest will say what is wrong
        return cited_in(reading.read())
    return set()


def candidates(subject: Path, files: Sequence[Input]) -> list[Input]:
    """Those of `files` that a reading of `subject` may cite."""
    from accord_archive.sources.documents import SUFFIXES

    suffixes = (*SUFFIXES, *_ONLY_IF_CITED)
    return [
        replace(f, within=subject)
        for f in files
        if f.path == subject or f.filename.lower().endswith(suffixes)
    ]


def documents_of(subject: Path, files: Sequence[Input], cited: set[str]) -> list[Input]:
    """All the Markdown, but for other runs in folders below; and the data that is cited."""
    from accord_archive.sources import documents

    own = [
        file
        for file in candidates(subject, files)
        if file.path == subject
        or name_of(file) in cited
        or not file.filename.lower().endswith(_ONLY_IF_CITED)
    ]
    nested = [file for file in own if "/" in name_of(file)]
    if all(name_of(file) in cited for file in nested):
        return own
    apart = {
        page.path
        for bundle, pages in documents.pages_by_run([*documents.pages_to_sort(own, [])], set())
        if bundle.home != subject and bundle.home.is_relative_to(subject)
        if not any(Path(page.path).relative_to(subject).as_posix() in cited for page in pages)
        for page in pages
    }
    return [file for file in own if file.name not in apart]


def sort_out(files: Sequence[Input], readings: dict[Path, Input]) -> tuple[list[list[Input]], list[Input]]:
    """Each reading with its documents after it; and the other files. `readings` are by their subjects."""
    near: dict[Path, list[Input]] = {subject: [] for subject in readings}
    for file in files:
        if subject := next((each for each in (file.path, *file.path.parents) if each in readings), None):
            near[subject].append(file)
    groups = [
        [replace(reading, within=subject), *documents_of(subject, near[subject], _cited(reading))]
        for subject, reading in readings.items()
    ]
    taken = {file.path for group in groups for file in group}
    return groups, [file for file in files if file.path not in taken]


class Documents:
    """A run's documents, as the checker and a model get them."""

    def __init__(self, subject: Path, files: Sequence[Input]) -> None:
        from accord_archive.model.homes import without_home
        from accord_archive.model.jsonio import encodable
        from accord_archive.sources.documents.page import Page

        self.source = encodable(str(subject))
        self.pages: dict[str, Page] = {encodable(name_of(file)): Page.of(file) for file in files}
        # Sealing takes home folders out, and a citation's place must survive that.
        self.texts = {name: without_home(page.text) for name, page in self.pages.items()}
        self._prose = [
            page for page in self.pages.values() if not page.name.lower().endswith(_ONLY_IF_CITED[:3])
        ]

    def blocks(self) -> "list[Blocks]":
        from accord_archive.readings.blocks import Blocks

        return [Blocks(name, text) for name, text in self.texts.items()]

    @cached_property
    def built_in(self) -> list[Run]:
        """What the built-in readers make of them."""
        from accord_archive.sources import documents

        with suppress(AccordError, ValidationError):
            found = documents.pages_by_run(self._prose, {self.source})
            return [run for each in found for run in documents.runs_in(*each)]
        return []

    def identity(self, protocol: str) -> dict[str, Any]:
        """A run has the same id with a reading as without."""
        from accord_archive.sources.documents.page import date_of, declared

        known = [run for run in self.built_in if run.protocol == protocol]
        if len(known) == 1:
            return {
                key: getattr(known[0].header, key) for key in ("id", "date", "amends", "reverses", "answers")
            }
        day, titles = date_of(self._prose), sorted(page.markdown.title.casefold() for page in self._prose)
        return {"id": stable_id(protocol, *titles, str(day)), "date": day} | declared(self._prose)

    def checked(self, records: Sequence[tuple[int, Any]], path: str) -> Run:
        """The run that a reading makes of them. Raises AccordError if it is malformed or refused."""
        from accord_archive.readings import checker, schema
        from accord_archive.sources.documents import filed

        reading = schema.parse(records, path)
        if not self.pages:
            raise AccordError(f"it is a reading of {self.source}, which has no documents", path)
        fields = self.identity(reading.header.protocol)
        paths = {name: page.path for name, page in self.pages.items()}
        return filed(checker.checked(reading, self.blocks(), paths, self.source, **fields), self._prose)


def records_in(answer: str, name: str) -> Iterator[tuple[int, Any]]:
    """A model's answer, which often comes in a code block."""
    for number, line in enumerate(_FENCED.sub(r"\1", answer).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("{"):
            raise AccordError(
                "this line is not JSON; a reading has nothing else, not even a greeting", name, number
            )
        try:
            yield from [(number, jsonio.loads(line.encode()))] if line.strip() else []
        except jsonio.JsonError as error:
            raise AccordError(str(error), name, number) from None


def records_of(reading: Input) -> list[tuple[int, Any]]:
    if reading.head().lstrip().startswith(b"```"):
        records = list(records_in(jsonfiles.decode(reading.read(), reading.name), reading.name))
    else:
        records = list(jsonfiles.records(reading))
    reading.limits.enforce("events", len(records), reading.name)
    if records and records[-1][1] is jsonfiles.TORN:
        raise AccordError("the reading is cut off in the middle of this line", reading.name, records[-1][0])
    return records


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | Note | AccordError]:
    from accord_archive.readings.assembly import RefusedError

    reading, *own = files
    if reading.within is None:
        advice = f"call it {FILE_NAME} in its run's folder, or give it to --reading"
        cause = f"this is a reading, and nothing says of what; {advice}"
        yield AccordError(cause, reading.name) if reading.named else Note(reading.name, cause)
        return
    try:
        run = Documents(reading.within, own).checked(records_of(reading), reading.name)
    except RefusedError as error:
        yield from error.complaints[:MOST_COMPLAINTS]
        return
    if run.header.reading and run.header.reading.outdated:
        yield Note(
            reading.name,
            "a document has changed since this was written, though every quotation is still there",
        )
    yield run
