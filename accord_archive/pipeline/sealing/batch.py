"""Prepares a run to leave this machine, sealed or as a run log."""

import pickle
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from accord_archive import runlog
from accord_archive.model.base import WhyHidden
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Breach, Document
from accord_archive.model.run import Run
from accord_archive.pipeline.finding.run_ids import later_copy
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.privacy import Prepared, Privacy, Wishes, prepare
from accord_archive.protocols import audit
from accord_archive.rules.results import Report
from accord_archive.runlog import slots
from accord_archive.sources.records import is_readme
from accord_archive.system.spool import Spool
from accord_archive.text.display import counted

if TYPE_CHECKING:
    from accord_archive.archive.ledger import Ledger

_CHAT_STORES = ("AccordAgents", "Claude Code", "Codex", "OpenCode")


@dataclass
class Shareable(Prepared):
    """A run that is prepared for sealing or converting, with its report."""

    report: Report
    from_chat: bool
    from_documents: bool
    commented: Sequence[str]

    def run(self) -> Run:
        run = super().run()
        run.commented = self.commented
        return run


def shareable(wishes: Wishes, run: Run) -> Shareable:
    prepared, tidy = prepare(run, wishes)
    from_chat = run.lines is None and run.header.tool in _CHAT_STORES
    return Shareable(
        **vars(prepared),
        report=audit(tidy),
        from_chat=from_chat,
        from_documents=run.from_documents,
        commented=run.commented,
    )


class _Packed(NamedTuple):
    """A pickled `Shareable`, with the few fields that are needed without unpickling it."""

    id: str
    source: str
    from_chat: bool
    named: set[str]
    """The texts that the user asked to withhold or disclose, as RUN/TEXT."""
    documents: list[str]
    """The paths of the run's Markdown files."""
    data: bytes


def _packed(wishes: Wishes, run: Run) -> _Packed:
    shared = shareable(wishes, run)
    named = {f"{run.id}/{name}" for name in shared.requested | shared.disclosed}
    places = (run.locate(run.line(document)).path for document in run.of(Document))
    documents = [path for path in places if path != run.source or run.from_documents]
    return _Packed(run.id, run.source, shared.from_chat, named, documents, pickle.dumps(shared))


def unpacked(data: bytes) -> Shareable:
    run: Shareable = pickle.loads(data)
    return run


class Batch:
    """Every run of a request, read before anything is written, so that bad input changes nothing."""

    def __init__(self, request: ReadRequest | None, wishes: Wishes, elsewhere: Collection[str] = ()) -> None:
        """`elsewhere` has the ids that the request may select although no source has them."""
        self._spool = Spool()
        self.sources: dict[str, str] = {}
        """Each run's source, by its id."""
        self.documents: dict[str, list[str]] = {}
        """The paths of each run's Markdown files, by its id."""
        self.from_chats: list[str] = []
        self.with_a_named_text: set[str] = set()
        self.errors: list[AccordError] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.is_wrongly_empty = False
        self.unverified: Ledger | None = None
        """The archive's entries, if they were loaded while the runs were read."""
        if request:
            self._read(request, wishes, elsewhere)

    def _read(self, request: ReadRequest, wishes: Wishes, elsewhere: Collection[str]) -> None:
        finder = RunFinder(replace(request, continues_archive=True), partial(_packed, wishes), elsewhere)
        found = set[str]()
        for run in finder:
            found |= run.named
            self.with_a_named_text.update([run.id] if run.named else [])
            self.from_chats += [run.id] if run.from_chat else []
            if run.id not in self.sources or self._replaces(run):
                self._spool[run.id], self.sources[run.id] = run.data, run.source
                self.documents[run.id] = run.documents
        # A misspelt id must stop everything, or the text that was meant would be published.
        unknown = [name for name in (*wishes.withhold, *wishes.disclose) if name not in found]
        misspelt = [AccordError(f'there is no text "{name}"; seal --dry-run lists them') for name in unknown]
        self.errors, self.notes = [*finder.errors, *misspelt], finder.notes
        self.unverified = finder.sealed.unverified
        if left := [
            each.name for each in finder.skipped if each.is_markdown and not is_readme(Path(each.name))
        ]:
            files = counted(len(left), "Markdown file")
            self.notes.append(f"left out {files} with no declared protocol and no reading, such as {left[0]}")

    def _replaces(self, run: _Packed) -> bool:
        first, second = self.run(run.id).run(), unpacked(run.data).run()
        return later_copy(first, second) is second

    def run(self, run_id: str) -> Shareable:
        return unpacked(self._spool[run_id])

    def withholding(self, privacy: Privacy) -> list[str]:
        """Returns the ids of the runs in which the user has named a text, now or in the archive."""
        return sorted(self.with_a_named_text | privacy.runs_with_a_named_text.intersection(self.sources))

    def packed(self) -> Iterator[bytes]:
        """Yields each run as bytes, for workers to pass to `unpacked`."""
        return (self._spool[run] for run in self.sources)

    def leave_out(self, runs: Collection[str]) -> None:
        self.sources = {run: source for run, source in self.sources.items() if run not in runs}
        self.from_chats = [run for run in self.from_chats if run not in runs]

    def __iter__(self) -> Iterator[Shareable]:
        return map(unpacked, self.packed())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._spool.__exit__()


def as_run_log(run: Shareable, private: Mapping[str, WhyHidden]) -> bytes:
    """Returns the run's log without its private texts. A breach that only they show is added as an event."""
    for slot in slots(run.records):
        if slot.id in private:
            slot.holder[slot.key] = {"withheld": private[slot.id]}
    public = run.run()
    still_found = {(r.rule, f.message, f.line) for r in audit(public).results for f in r.findings}
    carried = []
    for result in run.report.results:
        for finding in result.findings:
            if (result.rule, finding.message, finding.line) not in still_found:
                event = public.at_line(finding.line)
                carried.append(
                    Breach(
                        rule=result.rule,
                        of=event.id if event else None,
                        message=finding.message,
                        severity=finding.severity,
                        basis=finding.basis,
                    )
                )
    return runlog.to_bytes([*run.records, *map(runlog.event_record, carried)])
