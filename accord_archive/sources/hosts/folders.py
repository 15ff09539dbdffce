"""Matches Markdown records to the host logs that produced them, so that each pair makes one run."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from accord_archive.model.base import shown
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Document
from accord_archive.model.header import LINKS
from accord_archive.model.run import Run
from accord_archive.model.same_documents import document_digest
from accord_archive.sources import documents
from accord_archive.sources.files import FileNote, Skipped
from accord_archive.sources.page import Page
from accord_archive.sources.records import SUFFIXES, MarkdownRecord
from accord_archive.system.parallel import ordered_map


class Filed(NamedTuple):
    """A record's folder name, and the run that its documents alone give."""

    folder: str
    run: Run

    @property
    def pages(self) -> list[Page]:
        found = (Page(shown(e.source.path), shown(e.text)) for e in self.run.of(Document) if e.source)
        return [page for page in found if page.name.lower().endswith(SUFFIXES)]

    def lend_identity_to(self, run: Run) -> None:
        """Copies the record's id, links and date to the log's run."""
        header = vars(self.run.header)
        stated = {key: header[key] for key in ("id", "date", *LINKS) if header[key]}
        run.header, run.id_is_derived = run.header.model_copy(update=stated), self.run.id_is_derived


def _read(record: MarkdownRecord, *, with_draft: bool) -> list[Filed | FileNote | Skipped | AccordError]:
    folder = record.path.resolve().name if record.path.is_dir() else ""
    found = documents.read(record, with_draft=with_draft)
    return [Filed(folder, each) if isinstance(each, Run) else each for each in found]


class Folders:
    def __init__(self, records: Sequence[MarkdownRecord], workers: int, *, with_draft: bool) -> None:
        found = [
            e for own in ordered_map(partial(_read, with_draft=with_draft), records, workers) for e in own
        ]
        self.remarks = [each for each in found if not isinstance(each, Filed)]
        """The errors, notes and skipped files from reading the records."""
        self._filed = [each for each in found if isinstance(each, Filed)]
        self._index: dict[tuple[str, str], list[Filed]] = {}
        for each in self._filed:
            digests = {("text", document_digest(page.text)) for page in each.pages if not each.run.is_loose}
            for key in (("id", each.run.id), ("folder", each.folder), *digests):
                self._index.setdefault(key, []).append(each)

    def find(self, protocol: str, run_id: str, folder: str, written: Sequence[Page]) -> Filed | None:
        """Returns the only record with this id, or else with every `written` page, or else in this folder."""

        def under(kind: str, key: str) -> list[Filed]:
            listed = self._index.get((kind, key), []) if key else []
            return [each for each in listed if each.run.protocol == protocol or each.run.is_unchecked]

        holders = [under("text", document_digest(page.text)) for page in written]
        with_all = [each for each in holders[0] if all(each in own for own in holders)] if holders else []
        return next(
            (own[0] for own in (under("id", run_id), with_all, under("folder", folder)) if len(own) == 1),
            None,
        )

    def other_than(self, taken: Collection[str]) -> Iterator[Run]:
        return (each.run for each in self._filed if each.run.id not in taken)


class Claims:
    """Tracks which records have been matched to a log."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self.taken: set[str] = set()
        self.notes: list[FileNote] = []

    def take(self, protocol: str, run_id: str, folder: str, written: Sequence[Page]) -> Filed | None:
        """Returns the record that matches a logged run, and marks it taken. `written` has the run's pages."""
        if filed := self._folders.find(protocol, run_id, folder, written):
            self.taken.add(filed.run.id)
            if filed.run.header.has_given_reading:
                said = "its reading was not used, since the host's own log is here"
                self.notes.append(FileNote(filed.run.source, said))
        return filed
