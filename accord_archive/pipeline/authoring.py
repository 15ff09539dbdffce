"""Gets a reading written, by the built-in reader or by a model, and checks it before it is kept."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from accord_archive import runlog
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Document, Unread
from accord_archive.model.likeness import lines_of, whole_texts
from accord_archive.model.run import Run
from accord_archive.pipeline.asking import Model
from accord_archive.pipeline.identity import Sealed
from accord_archive.pipeline.reading import Request, RunFinder
from accord_archive.pipeline.withholding import Withholding
from accord_archive.protocols import readable
from accord_archive.readings import prompt
from accord_archive.readings.assembly import RefusedError
from accord_archive.readings.checker import digest_of
from accord_archive.rules.credentials import find_credential
from accord_archive.rules.leaks import DraftWording, draft_wording
from accord_archive.settings import Project
from accord_archive.sources import readings
from accord_archive.sources.documents import SUFFIXES, reader
from accord_archive.sources.files import Input
from accord_archive.sources.walk import walk

TRIES = 3
MASK = "[masked]"

_ANSWER = "the answer"
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [^\n]*|\Z)", re.S)


@dataclass(frozen=True)
class Written:
    """A reading that the checker has accepted."""

    records: list[dict[str, Any]]
    run: Run

    @property
    def facts(self) -> int:
        return sum(not isinstance(event, Document | Unread) for event in self.run.events)

    @property
    def unread(self) -> list[str]:
        """One line for each place."""
        hints: dict[str, list[str]] = {}
        for event in self.run.of(Unread):
            hints.setdefault(str(self.run.locate(self.run.line(event))), []).append(event.hint)
        return [f"{place}: {'; '.join(own)}" for place, own in hints.items()]


def _masked(text: str) -> str:
    """Each line that holds a credential. The lines keep their numbers."""
    text = _PRIVATE_KEY.sub(lambda key: "\n".join([MASK] * (key[0].count("\n") + 1)), text)
    if not find_credential(text):
        return text
    text = "\n".join(MASK if find_credential(line) else line for line in text.split("\n"))
    return MASK if find_credential(text) else text


class Subject:
    """The folder or lone file of one run."""

    def __init__(
        self, project: Project, path: Path, protocol: str | None, *, is_discreet: bool = False
    ) -> None:
        """If `is_discreet`, it takes only Markdown, and shows no line that holds an erased phrase."""
        if (path.exists() and not (path.is_dir() or path.is_file())) or str(path) == "-":
            raise AccordError("a reading is of a folder or a file", path)
        with ExitStack() as cleanup:
            found = list(walk([path], project.limits, cleanup))
        for error in (each for each in found if isinstance(each, AccordError)):
            raise error
        self._project, self.path, self._is_discreet = project, path, is_discreet
        self._files = readings.candidates(path, [each for each in found if isinstance(each, Input)])
        self._withholding = Withholding.of_project(project) if is_discreet else None
        if is_discreet:
            self._files = [file for file in self._files if file.filename.lower().endswith(SUFFIXES)]
        self._all = readings.Documents(path, self._files)
        if not any(text.strip() for text in self._all.texts.values()):
            raise AccordError("there is no document here to read", path)
        known = self._all.built_in
        if len(known) > 1 and protocol is None:
            places = ", ".join(dict.fromkeys(run.source for run in known[:3]))
            advice = "name one of them, or pass --protocol if it is all one run"
            raise AccordError(f"it seems to hold {len(known)} runs ({places}); {advice}", path)
        self._known = next((run for run in known if protocol in (None, run.protocol)), None)
        self.protocol = protocol or (self._known.protocol if self._known else None)

    def _kept_out(self) -> set[str]:
        """The names of the files that the project's archive has erased, or withholds on request."""
        sealed, names = Sealed(self._project.path(self._project.settings.archive)), set[str]()
        lines = frozenset().union(*map(lines_of, self._all.texts.values()))
        for protocol in readable() if sealed.exists else ():
            for run in filter(
                None, map(sealed.run, (self._all.identity(protocol)["id"], *sealed.having(protocol, lines)))
            ):
                hidden = ((name, text) for name, text in whole_texts(run) if not isinstance(text, str))
                names |= {name for name, text in hidden if text.withheld != "credential"}
        return names

    def _without_erased(self, text: str) -> str:
        if not (self._withholding and (holds := self._withholding.holds_erased_phrase)(text)):
            return text
        text = "\n".join(MASK if holds(line) else line for line in text.split("\n"))
        return MASK if holds(text) else text

    @cached_property
    def _blind_drafts(self) -> list[DraftWording]:
        """Of the run logs that lie with the documents."""
        logs = sorted(self.path.rglob("*.jsonl") if self.path.is_dir() else self.path.parent.glob("*.jsonl"))
        request = Request(self._project, logs, refuse_clashes=False)
        return list(RunFinder(request, draft_wording)) if logs else []

    def _repeats_a_draft(self, text: str) -> bool:
        return self._is_discreet and any(any(each.shared(text)) for each in self._blind_drafts)

    def _shown(self) -> dict[str, str]:
        hidden = self._kept_out()
        return {
            name: MASK
            if name.rpartition("/")[2] in hidden or self._repeats_a_draft(text)
            else self._without_erased(_masked(text))
            for name, text in self._all.texts.items()
        }

    def prompt(self) -> str:
        """With credentials and withheld documents masked; and if discreet, erased phrases and drafts."""
        return prompt.prompt(self._shown(), self.protocol)

    def by_answer(self, answer: str) -> Written:
        """A complaint may quote the documents, so where some are masked it gives only its place."""
        try:
            written = self._checked(list(readings.records_in(answer, _ANSWER)), _ANSWER)
        except RefusedError as error:
            if self._shown() == self._all.texts:
                raise
            lines = ", ".join(dict.fromkeys(str(each.line) for each in error.complaints))
            raise AccordError(
                f"these lines do not fit the documents, which are partly masked: {lines}", _ANSWER
            ) from None
        if not written.facts:
            raise AccordError("it has none of the record's facts", _ANSWER)
        return written

    def _checked(self, numbered: list[tuple[int, Any]], name: str) -> Written:
        records = [record for _, record in numbered]
        if records and isinstance(records[0], dict):
            records[0] = {key: value for key, value in records[0].items() if key != "documents"}
            numbered = [(numbered[0][0], records[0]), *numbered[1:]]
        cited = readings.cited_in(runlog.to_bytes(records))
        documents = readings.Documents(self.path, readings.documents_of(self.path, self._files, cited))
        run = documents.checked(numbered, name)
        records[0]["documents"] = {document.name: digest_of(document) for document in documents.blocks()}
        return Written(records, run)

    def by_built_in_reader(self) -> tuple[Written, list[str]]:
        """The facts that the checker accepts, and why it refused each of the others."""
        documents, known = self._all.blocks(), self._known
        title = known.title if known else documents[0].name
        records = reader.reading_of(documents, title, self.protocol)
        return reader.accepted(records, lambda own: self._checked(list(enumerate(own, 1)), _ANSWER))

    def by_model(self, model: Model, tell: Callable[[str], None]) -> Written:
        """The checker's complaints go back to the model. Of the readings accepted, the fullest is kept."""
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
                written = self._checked(list(readings.records_in(answer, _ANSWER)), _ANSWER)
                if not written.facts:
                    raise AccordError("it has none of the record's facts", _ANSWER)
                accepted.append(written)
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
            question = prompt.second_try(first, answer, complaints[: 3 * readings.MOST_COMPLAINTS])
        if not accepted:
            raise model.error(f"gave no acceptable reading in {TRIES} tries; the last fault: {complaints[0]}")
        return min(reversed(accepted), key=lambda written: len(written.unread))


def save(written: Written, target: Path) -> Path | None:
    """All at once. An earlier reading may have been corrected by hand, so it is kept; returns where."""
    data, earlier = runlog.to_bytes(written.records), target.read_bytes() if target.is_file() else None
    names = (target.with_name(f"{target.name}{f'.{n}' * (n > 1)}.bak") for n in count(1))
    backup = next(name for name in names if not name.exists()) if earlier not in (None, data) else None
    for path, content in ((backup, earlier), (target, data)):
        if path and content is not None:
            partial = path.with_name(f".{path.name}.partial")
            partial.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            partial.write_bytes(content)
            partial.replace(path)
    return backup
