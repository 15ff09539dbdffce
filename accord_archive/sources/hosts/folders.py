"""The documents that were given beside the logs. A folder and the log that produced it make one run."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.parallel import ordered_map
from accord_archive.sources import documents, readings
from accord_archive.sources.page import Page
from accord_archive.sources.files import Input, Note


class _Filed(NamedTuple):
    folder: str
    pages: list[Page]
    run: Run


def _as_written(group: documents.Group) -> Iterator[_Filed]:
    for bundle, pages in documents.pages_by_run([*map(Page.of, group)], set(), group.bundles):
        yield from [_Filed(bundle.home.name, pages, run) for run in documents.runs_in(bundle, pages)]


def _by_its_reading(files: Sequence[Input]) -> Iterator[_Filed | Note | AccordError]:
    subject = files[0].within
    for found in readings.read(files, ()):
        if isinstance(found, Run):
            prose = [Page.of(file) for file in files[1:] if documents.recognises(file, file.head())]
            yield _Filed(subject.resolve().name if subject else "", prose, found)
        else:
            yield found


def _read(files: Sequence[Input]) -> list[_Filed | Note | AccordError]:
    found: list[_Filed | Note | AccordError] = []
    try:
        found += _as_written(files) if isinstance(files, documents.Group) else _by_its_reading(files)
    except AccordError as error:
        found.append(error)
    return found


class Folders:
    def __init__(self, groups: Sequence[Sequence[Input]], workers: int) -> None:
        """Each group is some documents that belong together, or a reading and its documents."""
        found = [each for own in ordered_map(_read, groups, workers) for each in own]
        self.errors = [each for each in found if isinstance(each, AccordError)]
        self.notes = [each for each in found if isinstance(each, Note)]
        self._filed = [each for each in found if isinstance(each, _Filed)]
        self._by_id = {each.run.id: each for each in reversed(self._filed)}
        self._by_name: dict[tuple[str, str], list[_Filed]] = {}
        for each in self._filed:
            self._by_name.setdefault((each.folder, each.run.protocol), []).append(each)

    def find(self, protocol: str, run_id: str, folder: str) -> _Filed | None:
        """The run with that id, or else the only one in a folder of that name."""
        named = self._by_name.get((folder, protocol), []) if folder else []
        return self._by_id.get(run_id) or (named[0] if len(named) == 1 else None)

    def other_than(self, taken: Collection[str]) -> Iterator[Run]:
        return (each.run for each in self._filed if each.run.id not in taken)


class Claims:
    """The folders that some logs have been found to be of."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self.taken: set[str] = set()
        self.notes: list[Note] = []

    def take(self, protocol: str, run_id: str, folder: str) -> list[Page]:
        if (filed := self._folders.find(protocol, run_id, folder)) is None:
            return []
        self.taken.add(filed.run.id)
        if filed.run.header.has_given_reading:
            self.notes.append(
                Note(filed.run.source, "its reading was not used, since the host's own log is here")
            )
        return filed.pages
