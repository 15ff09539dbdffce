"""Produces a reading, as a draft or through a model, and checks it before it is saved."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from accord_archive import runlog
from accord_archive.model.base import LogLine
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Document, Unread
from accord_archive.model.events.voting import Vote
from accord_archive.model.run import Run
from accord_archive.model.same_documents import whole_texts
from accord_archive.pipeline.authoring.models import ModelCommand
from accord_archive.pipeline.finding.own_archive import privacy_of
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.privacy import MASK, Privacy
from accord_archive.readings import files, forms, prompt
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.draft import draft
from accord_archive.readings.kinds import protocol_by_names
from accord_archive.readings.schema import RefusedError
from accord_archive.rules.leaks import DraftWording, draft_wording
from accord_archive.settings import ProjectSettings
from accord_archive.sources import documents, plan
from accord_archive.sources.files import Input
from accord_archive.sources.ignored import out_of_sight
from accord_archive.sources.records import (
    DATA_SUFFIXES,
    Layout,
    MarkdownRecord,
    is_markdown,
    name_within,
    names_in,
)
from accord_archive.sources.walk import walk
from accord_archive.system.saving import save_file, save_output

TRIES = 3
ACCEPTED = "this program, as a draft that its user accepted"
_ANSWER = "the answer"


@dataclass(frozen=True)
class Written:
    """A reading that the checker has accepted."""

    records: list[LogLine]
    run: Run

    @property
    def is_draft(self) -> bool:
        return self.records[0].get("draft") is True

    def accepted(self) -> "Written":
        header = {key: value for key, value in self.records[0].items() if key != "draft"}
        return replace(self, records=[header | {"by": ACCEPTED}, *self.records[1:]])

    @property
    def facts(self) -> int:
        return sum(not isinstance(event, Document | Unread) for event in self.run.events)

    @property
    def unread(self) -> list[str]:
        """The hints about what was not read, as one line for each location."""
        hints: dict[str, list[str]] = {}
        for event in self.run.of(Unread):
            hints.setdefault(str(self.run.locate(self.run.line(event))), []).append(event.hint)
        return [f"{place}: {'; '.join(own)}" for place, own in hints.items()]


def _records_in(project: ProjectSettings, path: Path, layout: Layout) -> list[MarkdownRecord]:
    with ExitStack() as cleanup:
        found = plan([path], project.limits, cleanup, layout)
    for error in found.errors:
        raise error
    return found.records


def records_in(project: ProjectSettings, path: Path, *, as_one: bool) -> list[MarkdownRecord]:
    """Returns the records at `path` or, with `as_one`, the whole folder as one record."""
    if (path.exists() and not (path.is_dir() or path.is_file())) or str(path) == "-":
        raise AccordError("a reading is of a folder or a file", path)
    layout = ReadRequest(project).layout
    records = _records_in(project, path, layout)
    if as_one and not any(record.path == path for record in records):
        if len(others := [record.source for record in records if not record.is_loose]) > 1:
            raise AccordError(
                f"it holds {len(others)} records ({', '.join(others[:3])}); name one of them", path
            )
        records = _records_in(project, path, layout.with_record(path))
    records = [record for record in records if record.path == path or not as_one]
    if not any(record.files for record in records):
        raise AccordError("there is no Markdown here to read", path)
    return records


class RecordToRead:
    """The folder or lone file of one run."""

    def __init__(
        self,
        project: ProjectSettings,
        record: MarkdownRecord,
        protocol: str | None,
        *,
        is_discreet: bool = False,
    ) -> None:
        """With `is_discreet`, it takes only Markdown, and masks any document that repeats a blind draft."""
        self._project, self._is_discreet, self.record, self.path = project, is_discreet, record, record.path
        own = {
            name: file for name, file in record.files.items() if is_markdown(file) or file.path == self.path
        }
        self._markdown = documents.documents_of(replace(record, files=own))
        if is_discreet and not all(map(is_markdown, own.values())):
            raise AccordError("there is no Markdown here to read", self.path)
        self.declared = documents.declared_protocol(record, self._markdown)
        self.protocol = protocol or self.declared or protocol_by_names(record.files)

    @cached_property
    def _data(self) -> list[Blocks]:
        """The data files in the record's folder. Each becomes a document only if a reading cites it."""
        if self._is_discreet or not self.path.is_dir():
            return []
        with ExitStack() as cleanup:
            found = [
                each for each in walk([self.path], self._project.limits, cleanup) if isinstance(each, Input)
            ]
        is_hidden, layout = out_of_sight(self.path), ReadRequest(self._project).layout
        data = (file for file in found if file.filename.lower().endswith(DATA_SUFFIXES))
        own = {
            name_within(self.path, f): f for f in data if not (is_hidden(f.path) or layout.excludes(f.path))
        }
        return documents.documents_of(replace(self.record, files=own))

    def _kept_out(self) -> set[str]:
        """Returns the names of the files that the project's archive has erased, or withholds on request."""
        sealed = ReadRequest(self._project).sealed
        run = documents.unchecked(self.record, self._markdown)
        runs = filter(None, map(sealed.run, (sealed.id_for(run), *sealed.possible_originals(run))))
        hidden = (
            (name, text) for each in runs for name, text in whole_texts(each) if not isinstance(text, str)
        )
        return {name for name, text in hidden if text.withheld != "credential"}

    @cached_property
    def privacy(self) -> Privacy:
        return privacy_of(self._project)

    @cached_property
    def _blind_drafts(self) -> list[DraftWording]:
        """The wording of the blind drafts in the run logs beside the documents."""
        logs = sorted(self.path.rglob("*.jsonl") if self.path.is_dir() else self.path.parent.glob("*.jsonl"))
        request = ReadRequest(self._project, logs, refuse_clashes=False)
        return list(RunFinder(request, draft_wording)) if logs else []

    def _repeats_a_draft(self, text: str) -> bool:
        return self._is_discreet and any(any(each.shared(text)) for each in self._blind_drafts)

    @cached_property
    def _shown(self) -> dict[Blocks, str]:
        hidden = self._kept_out()
        return {
            document: MASK
            if document.name.rpartition("/")[2] in hidden or self._repeats_a_draft(document.text)
            else self.privacy.masked(document.text)
            for document in (*self._markdown, *self._data)
        }

    def prompt(self) -> str:
        """Returns the prompt for a model, with credentials, erased phrases and private documents masked."""
        if any(self.privacy.is_secret(document.name) for document in self._shown):
            raise AccordError("a file's name holds an erased phrase or a credential; rename it", self.path)
        return prompt.prompt({document.name: text for document, text in self._shown.items()}, self.protocol)

    def _checked(self, numbered: documents.Numbered, name: str) -> Written:
        records = [record for _, record in numbered]
        if records and isinstance(records[0], dict):
            records[0] = {key: value for key, value in records[0].items() if key != "documents"}
            numbered = [(numbered[0][0], records[0]), *numbered[1:]]
        cited = names_in(runlog.to_bytes(records))
        own = [*self._markdown, *(document for document in self._data if document.name in cited)]
        own.sort(key=lambda document: document.name.split("/"))
        run = documents.run_of(self.record, own, files.parse(numbered, own, name))
        records[0]["documents"] = {document.name: document.digest for document in own}
        return Written(records, run)

    def _answered(self, answer: str) -> Written:
        written = self._checked(list(documents.records_in(answer, _ANSWER)), _ANSWER)
        if not written.facts:
            raise AccordError("it has none of the record's facts", _ANSWER)
        return written

    def by_answer(self, answer: str) -> Written:
        """Returns the reading in a model's answer, or raises if the checker refuses it.

        A complaint may quote the documents, so if any is masked, the error gives only line numbers.
        """
        try:
            return self._answered(answer)
        except RefusedError as error:
            if all(document.text == text for document, text in self._shown.items()):
                raise
            lines = ", ".join(dict.fromkeys(str(each.line) for each in error.complaints))
            cause = f"these lines do not fit the documents, which are partly masked: {lines}"
            raise AccordError(cause, _ANSWER) from None

    def kept(self) -> Written | None:
        """Returns the reading or draft saved with the record, if it still fits the documents."""
        if file := self.record.reading:
            with suppress(AccordError):
                numbered = documents.records_of(file)
                written = self._checked(numbered, file.name)
                stated = numbered[0][1].get("documents")
                return written if stated in (None, written.records[0]["documents"]) else None
        return None

    def drafted(self) -> Written | None:
        """Returns a draft reading, or None if it finds too little. A declared record is read as declared."""
        if self.declared and self.declared == self.protocol:
            reading = documents.read_as_declared(self._markdown, self.declared)
        elif self.protocol in forms.PROTOCOLS:
            reading = forms.read(self._markdown, self.protocol)
        else:
            reading = draft(self._markdown, documents.title_of(self._markdown), self.protocol)
        reading.is_draft = True
        written = self._checked(list(enumerate(files.to_records(reading, self._markdown), 1)), "the draft")
        return (
            written if written.run.of(Vote) or (written.facts and self.protocol in forms.PROTOCOLS) else None
        )

    def by_model(self, model: ModelCommand, tell: Callable[[str], None]) -> Written:
        """Asks the model, sending back the checker's complaints, and returns the fullest accepted reading."""
        question = first = self.prompt()
        accepted: list[Written] = []
        for attempt in range(1, TRIES + 1):
            try:
                answer = model.ask(question)
            except AccordError as error:
                if not accepted:
                    raise
                tell(str(error))
                break
            try:
                accepted.append(self._answered(answer))
                complaints = accepted[-1].unread
            except AccordError as error:
                complaints = [*map(str, error.complaints if isinstance(error, RefusedError) else [error])]
            # What stays unread after a second look is most likely not in the record at all.
            if not complaints or any(earlier.unread == complaints for earlier in accepted[:-1]):
                break
            tell(
                f"try {attempt} of {TRIES}: {complaints[0]}"
                + f" (and {len(complaints) - 1} more)" * (len(complaints) > 1)
            )
            question = prompt.second_try(first, answer, complaints[: 3 * documents.MOST_COMPLAINTS])
        if not accepted:
            raise model.error(f"gave no acceptable reading in {TRIES} tries; the last fault: {complaints[0]}")
        return min(reversed(accepted), key=lambda written: len(written.unread))


def save(written: Written, target: Path, *, is_named: bool = False) -> Path | None:
    """Writes the reading, and returns the path of the earlier one's backup, if one was made.

    The earlier reading may have been corrected by hand, so it is backed up unless it is identical, or is a
    draft that differs only in its header.
    """
    data, earlier = runlog.to_bytes(written.records), target.read_bytes() if target.is_file() else None
    names = (target.with_name(f"{target.name}{f'.{n}' * (n > 1)}.bak") for n in count(1))
    needs_backup = earlier is not None and earlier.partition(b"\n")[2] != data.partition(b"\n")[2]
    needs_backup |= earlier not in (None, data) and b'"draft"' not in (earlier or b"").partition(b"\n")[0]
    backup = next(name for name in names if not name.exists()) if needs_backup else None
    if backup and earlier is not None:
        save_file(backup, earlier)
    (save_output if is_named else save_file)(target, data)
    return backup
