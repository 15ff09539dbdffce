"""The documents that were given beside the logs. A folder and the log that produced it make one run."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.sources import documents, readings
from accord_archive.sources.documents.page import Page
from accord_archive.sources.files import Input, Note


class Folders:
    def __init__(self, files: Sequence[Input]) -> None:
        self.errors: list[AccordError] = []
        self._found: list[tuple[str, list[Page], Run]] = []
        self._taken: set[str] = set()
        self.notes: list[Note] = []
        for subject, own in groupby((file for file in files if file.within), lambda file: file.within):
            self._add_read(str(subject and subject.resolve().name), list(own))
        for group in documents.bundles([file for file in files if not file.within], self.errors):
            try:
                for found, pages in documents.pages_by_run([*map(Page.of, group)], set(), group.bundles):
                    self._found += [(found.home.name, pages, run) for run in documents.runs_in(found, pages)]
            except AccordError as error:
                self.errors.append(error)

    def _add_read(self, folder: str, files: list[Input]) -> None:
        try:
            for found in readings.read(files, ()):
                if isinstance(found, Run):
                    prose = [Page.of(file) for file in files[1:] if documents.recognises(file, file.head())]
                    self._found.append((folder, prose, found))
                elif isinstance(found, Note):
                    self.notes.append(found)
                else:
                    self.errors.append(found)
        except AccordError as error:
            self.errors.append(error)

    def take(self, protocol: str, run_id: str, folder: str) -> list[Page]:
        """The pages of the run with that id, or else of the only one in a folder of that name."""
        same = [(pages, run) for _, pages, run in self._found if run.id == run_id]
        named = [
            (pages, run)
            for name, pages, run in self._found
            if folder and (name, run.protocol) == (folder, protocol)
        ]
        for pages, run in same[:1] or (named if len(named) == 1 else []):
            self._taken.add(run.id)
            if run.header.has_given_reading:
                self.notes.append(
                    Note(run.source, "its reading was not used, since the host's own log is here")
                )
            return pages
        return []

    def rest(self) -> Iterator[Run]:
        return (run for _, _, run in self._found if run.id not in self._taken)
