"""Prepares a run to leave this machine, sealed or as a run log."""

import pickle
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple, Self

from accord_archive import runlog
from accord_archive.model import jsonio
from accord_archive.model.base import LogLine, WhyHidden
from accord_archive.model.display import counted
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Breach, Document
from accord_archive.model.homes import without_home
from accord_archive.model.run import Run
from accord_archive.model.texts import texts
from accord_archive.pipeline.identity import later_copy
from accord_archive.pipeline.reading import Request, RunFinder
from accord_archive.pipeline.requested import Requested
from accord_archive.pipeline.withholding import Withholding
from accord_archive.privacy import is_draft_text, private_texts, with_salts, wordings
from accord_archive.protocols import audit
from accord_archive.rules.credentials import find_credential
from accord_archive.rules.results import Report
from accord_archive.runlog import slots
from accord_archive.signatures.salts import covered_by_salts
from accord_archive.sources.records import is_readme
from accord_archive.spool import Spool

if TYPE_CHECKING:
    from accord_archive.archive.ledger import Ledger

_CHAT_STORES = ("AccordAgents", "Claude Code", "Codex", "OpenCode")


@dataclass(frozen=True)
class Privacy:
    publish_drafts: bool = False
    withhold: Collection[str] = ()
    """Text ids, each as RUN/TEXT."""
    disclose: Collection[str] = ()
    of_archive: Withholding | None = None
    """For what leaves unsealed. A seal asks the archive itself, under its lock."""


@dataclass
class Shareable:
    """A run with its report and the texts to withhold. Those are still in `records`."""

    id: str
    source: str
    records: list[LogLine]
    report: Report
    private: dict[str, WhyHidden]
    requested: set[str]
    """The ids that the user asked to withhold, of those that it has."""
    disclosed: set[str]
    from_chat: bool
    from_documents: bool

    def run(self) -> Run:
        return runlog.from_records(self.records, self.source)


def _short_paths(paths: Collection[str]) -> dict[str, str]:
    """Each path's shortest tail that no other has. The folders above it are nobody's business."""
    steps = {path: PurePosixPath(without_home(path).replace("\\", "/")).parts or ("?",) for path in paths}

    def tail(own: tuple[str, ...]) -> str:
        lengths = (
            n
            for n in range(1, len(own))
            if all(other[-n:] != own[-n:] for other in steps.values() if other != own)
        )
        return "/".join(own[-next(lengths, len(own)) :]).lstrip("/")

    return {path: tail(own) for path, own in steps.items()}


def _tidied(run: Run) -> list[LogLine]:
    records = runlog.to_records(run)
    readable = [slot for slot in slots(records) if isinstance(slot.value, str)]
    short = _short_paths({slot.value for slot in readable if slot.is_path})
    signed = set[str]().union(*covered_by_salts(run).values())
    for slot in readable:
        text = short[slot.value] if slot.is_path else without_home(slot.value)
        # A draft and a signed text must go on matching a digest.
        if text != slot.value and (slot.is_path or not (is_draft_text(run, slot) or slot.id in signed)):
            slot.holder[slot.key] = text
    return records


def _signed_with_a_home(run: Run) -> set[str]:
    signed = set[str]().union(*covered_by_salts(run).values())
    own = (slot for slot in (texts(run) if signed else ()) if slot.id in signed)
    return {slot.id for slot in own if isinstance(slot.value, str) and without_home(slot.value) != slot.value}


def _refuse_credentials_in_ids(run: Run, records: list[LogLine]) -> None:
    """The texts are taken out of `records` for the search, and put back."""
    taken = [(slot, slot.value) for slot in slots(records)]
    for slot, _ in taken:
        slot.holder[slot.key] = ""
    for line, record in enumerate(records if find_credential(jsonio.line(records).decode()) else (), 1):
        if (found := find_credential(jsonio.line(record).decode())) and found.certain:
            place = run.locate(line)
            raise AccordError(
                f"an id holds {found.kind}, and ids cannot be withheld; change it in the source",
                place.path,
                place.line,
            )
    for slot, text in taken:
        slot.holder[slot.key] = text


def shareable(privacy: Privacy, run: Run) -> Shareable:
    records = _tidied(run)
    _refuse_credentials_in_ids(run, records)
    tidy = runlog.from_records(records, run.source)
    own = (
        {f"{run.id}/{slot.id}": slot.id for slot in slots(records)}
        if privacy.withhold or privacy.disclose
        else {}
    )
    requested, disclosed = (
        {own[name] for name in names if name in own} for names in (privacy.withhold, privacy.disclose)
    )
    private = private_texts(tidy, publish_drafts=privacy.publish_drafts, requested=requested)
    if disclosed:
        never = private_texts(tidy, publish_drafts=True)
        private = {name: why for name, why in private.items() if name not in disclosed or name in never}
    private = {**dict.fromkeys(_signed_with_a_home(tidy) - disclosed, "home"), **private}
    private |= privacy.of_archive.kept_out(tidy) if privacy.of_archive else {}
    return Shareable(
        run.id,
        run.source,
        records,
        audit(tidy),
        with_salts(tidy, private),
        requested,
        disclosed,
        run.lines is None and run.header.tool in _CHAT_STORES,
        run.from_documents,
    )


class _Packed(NamedTuple):
    """A run on its way between workers, with the little that is needed of it meanwhile."""

    id: str
    source: str
    from_chat: bool
    named: set[str]
    """Its texts that the user named."""
    documents: list[str]
    """The paths of the Markdown files that it takes."""
    data: bytes


def _packed(privacy: Privacy, run: Run) -> _Packed:
    shared = shareable(privacy, run)
    named = {f"{run.id}/{name}" for name in shared.requested | shared.disclosed}
    places = (run.locate(run.line(document)).path for document in run.of(Document))
    documents = [path for path in places if path != run.source or run.from_documents]
    return _Packed(run.id, run.source, shared.from_chat, named, documents, pickle.dumps(shared))


def unpacked(data: bytes) -> Shareable:
    run: Shareable = pickle.loads(data)
    return run


class Batch:
    """Every run of a request, read before anything is written, so that bad input changes nothing."""

    def __init__(self, request: Request | None, privacy: Privacy, elsewhere: Collection[str] = ()) -> None:
        """`elsewhere` are ids that the request may select although no source has them."""
        self._spool = Spool()
        self.sources: dict[str, str] = {}
        """By run id."""
        self.documents: dict[str, list[str]] = {}
        """The files that each run takes, by its id."""
        self.from_chats: list[str] = []
        self.with_a_named_text: set[str] = set()
        self.errors: list[AccordError] = []
        self.notes: list[str] = []
        self.glanced: Ledger | None = None
        """The archive's entries, if they were read on the way."""
        if request:
            self._read(request, privacy, elsewhere)

    def _read(self, request: Request, privacy: Privacy, elsewhere: Collection[str]) -> None:
        reading = RunFinder(replace(request, continues_archive=True), partial(_packed, privacy), elsewhere)
        found = set[str]()
        for run in reading:
            found |= run.named
            self.with_a_named_text.update([run.id] if run.named else [])
            self.from_chats += [run.id] if run.from_chat else []
            if run.id not in self.sources or self._replaces(run):
                self._spool[run.id], self.sources[run.id] = run.data, run.source
                self.documents[run.id] = run.documents
        # A misspelt id must stop everything, or the text that was meant would be published.
        unknown = [name for name in (*privacy.withhold, *privacy.disclose) if name not in found]
        misspelt = [AccordError(f'there is no text "{name}"; seal --dry-run lists them') for name in unknown]
        self.errors, self.notes = [*reading.errors, *misspelt], reading.notes
        self.glanced = reading.sealed.glanced
        if left := [
            each.name for each in reading.skipped if each.is_markdown and not is_readme(Path(each.name))
        ]:
            files = counted(len(left), "Markdown file")
            self.notes.append(f"left out {files} with no declared protocol and no reading, such as {left[0]}")

    def _replaces(self, run: _Packed) -> bool:
        first, second = self.run(run.id).run(), unpacked(run.data).run()
        return later_copy(first, second) is second

    def run(self, run_id: str) -> Shareable:
        return unpacked(self._spool[run_id])

    def packed(self) -> Iterator[bytes]:
        """For workers to unpack."""
        return self._spool.values()

    def __iter__(self) -> Iterator[Shareable]:
        return map(unpacked, self.packed())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._spool.__exit__()


def with_copies_withheld(batch: Batch, of_archive: Withholding | None) -> Iterator[Shareable]:
    """For runs that leave unsealed. A seal's planner does the same."""
    requested = Requested()
    for run in map(batch.run, batch.with_a_named_text):
        requested.add(run.run(), run.private)
    if of_archive:
        for run in map(batch.run, of_archive.runs_with_a_named_text.intersection(batch.sources)):
            read, public = run.run(), of_archive.published(run.id)
            unpublished = (name for name, wording in wordings(read).items() if wording not in public)
            requested.add(read, {name: run.private[name] for name in unpublished if name in run.private})
    for run in batch:
        if of_archive and not of_archive.spares_new_runs:
            of_archive.refuse_erased_names(run.run())
        if requested:
            read = run.run()
            run.private = with_salts(read, run.private | requested.copies_in(read))
        yield run


def as_run_log(run: Shareable) -> bytes:
    """Without its private texts. A breach that only they showed is carried along."""
    for slot in slots(run.records):
        if slot.id in run.private:
            slot.holder[slot.key] = {"withheld": run.private[slot.id]}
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
