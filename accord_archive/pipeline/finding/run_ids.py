"""Makes sure that a sealed run keeps its id, and that no other run takes it.

- Documents with a sealed run's digests are that run, wherever they lie.
- Otherwise a run is known by its id alone. Nothing is matched by how alike two texts are.
- Where a sealed run may have been both moved and edited, the user is asked, since a guess either way could
  supersede another decision or publish what was erased.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from accord_archive import runlog
from accord_archive.archive import layout
from accord_archive.model.base import HiddenText, LogLine, shown
from accord_archive.model.errors import AccordError
from accord_archive.model.frontmatter import keys_in
from accord_archive.model.policy import Edit
from accord_archive.model.run import Run
from accord_archive.model.same_documents import (
    Unhide,
    document_digest,
    same_documents,
    whole_texts,
    without_declaration,
)
from accord_archive.pipeline.finding.event_ids import with_ids_of
from accord_archive.pipeline.finding.same_events import is_later, same_run
from accord_archive.protocols import readable
from accord_archive.runlog import slots
from accord_archive.text.homes import without_home

if TYPE_CHECKING:
    from accord_archive.archive.ledger import History, Ledger
    from accord_archive.archive.salts import Secret
    from accord_archive.archive.statement import Record

OWN_ID = "an `id:` of its own, in front matter, in its log's header or under [runs] in the settings"
_DERIVED_ID = re.compile(r"([a-z]+)-[0-9a-f]{12}")
_HAS_A_DOCUMENT = re.compile(rb'"type":"(?:document|proposal|ruling)"')


def hidden_text_matcher(secret: "Secret", run_id: str) -> Unhide:
    """Returns a function that tells whether a hidden text of the run has a given wording."""
    return lambda hidden, text: (
        hidden.id is not None and secret.digest(run_id, hidden.id, text) == hidden.sha256
    )


def _title(run: Run) -> str:
    return without_home(shown(run.header.title))


def _compatible_protocols(protocol: str, other: str) -> bool:
    """True if one run could have both protocols. Unchecked Markdown counts as a board until it is read."""
    return protocol == other or ("board" in (protocol, other) and {protocol, other} <= {*readable()})


@dataclass(frozen=True)
class _Documents:
    """The documents of one sealed record."""

    run: str
    title: str
    names: frozenset[str]
    digests: frozenset[str]
    hidden: tuple[HiddenText, ...]
    stated_ids: frozenset[str]
    """The ids in the documents' front matter. One added after sealing does not replace the run's id."""

    @classmethod
    def of(cls, run: Run) -> "_Documents":
        documents = whole_texts(run)
        return cls(
            run.id,
            _title(run),
            frozenset(name for name, _ in documents if name),
            frozenset(document_digest(text) for _, text in documents if isinstance(text, str)),
            tuple(text for _, text in documents if not isinstance(text, str)),
            frozenset(own for _, text in documents if (own := keys_in(shown(text)).get("id"))),
        )

    def has_names_of(self, read: "_Documents") -> bool:
        return self.names <= read.names and (
            self.title in ("", read.title) or bool(self.digests & read.digests)
        )


class SealedRuns:
    """The public part of an archive's runs, for identifying runs. Nothing here verifies the archive."""

    def __init__(
        self, root: Path, ledger: "Ledger | None", secret: "Secret | None", edits: Collection[Edit] = ()
    ) -> None:
        self._root, self._secret, self._edits = root, secret, edits
        self._runs: dict[str, History] = ledger.runs if ledger else {}
        self.unverified = ledger

    def __contains__(self, run_id: str) -> bool:
        return run_id in self._runs

    def run(self, run_id: str, entry: "Record | None" = None) -> Run | None:
        from accord_archive.archive.record import Opened

        with suppress(AccordError, KeyError):  # `seal` and `verify` say what is wrong with an archive
            history = self._runs[run_id]
            return Opened(layout.Folder(self._root), entry or history.latest, history).run
        return None

    def with_sealed_event_ids(self, run: Run) -> Run:
        """Returns the run with the event ids that it was sealed with, or unchanged if it is not sealed."""
        if run.id not in self._runs:
            return run
        from accord_archive.archive.record import read_log

        with suppress(AccordError, KeyError):
            logs = [
                read_log(layout.Folder(self._root), entry.index)[1:] for entry in self._runs[run.id].records
            ]
            shape = [(event.id, event.type, event.__dict__.get("actor")) for event in run.events]
            is_same = shape == [(each["id"], each["type"], each.get("actor")) for each in logs[-1]]
            if (run.from_documents or not is_same) and (sealed := self.run(run.id)):
                return with_ids_of(sealed, run, {each["id"] for log in logs for each in log})
        return run

    def _records_with_documents(self) -> Iterator[Run]:
        files = layout.Folder(self._root)
        for run_id, history in self._runs.items():
            for entry in history.records if history.latest.protocol in readable() else ():
                with suppress(AccordError):
                    if _HAS_A_DOCUMENT.search(files(layout.log_path(entry.index))):
                        yield from filter(None, [self.run(run_id, entry)])

    @cached_property
    def _index(self) -> dict[str, list[_Documents]]:
        """An index of the sealed records that have documents.

        Each is under its lowest digest ("" if none is public), "/" and its first file name, and "#" and each
        id that it states.
        """
        index: dict[str, list[_Documents]] = {}
        for documents in map(_Documents.of, self._records_with_documents()):
            ids = (f"#{each}" for each in documents.stated_ids)
            for key in (min(documents.digests, default=""), f"/{min(documents.names, default='')}", *ids):
                index.setdefault(key, []).append(documents)
        return index

    def _has_documents_of(self, sealed: _Documents, read: _Documents, texts: Collection[str]) -> bool:
        size = len(sealed.digests) + len(sealed.hidden)
        # One document in common, such as a README from a template, does not make a folder that run.
        if not sealed.digests <= read.digests or size > len(read.digests) or (size < 2 <= len(read.digests)):
            return False
        if self._secret is None:
            return not sealed.hidden or sealed.has_names_of(read)
        unhide = hidden_text_matcher(self._secret, sealed.run)
        return all(any(map(partial(unhide, hidden), texts)) for hidden in sealed.hidden)

    def has_other_documents(self, run: Run) -> bool:
        """True if nobody chose the run's id, and the run that is sealed under it had other documents."""
        sealed = self.run(run.id) if run.from_documents and run.id_is_derived and run.id in self else None
        return sealed is not None and not same_documents(sealed, run)

    def id_for(self, run: Run) -> str:
        """Returns the id of the sealed run that has this run's documents, or else the run's own id."""
        if not self._runs or not (run.from_documents or run.id_is_derived):
            return run.id
        if run.id in self and not self.has_other_documents(run):
            return run.id
        if run.id not in self and (same_id := self._index.get(f"#{run.id}")):
            return same_id[-1].run
        read, texts = _Documents.of(run), [without_home(shown(text)) for _, text in whole_texts(run)]
        texts += run.commented
        texts += [without_declaration(text).removeprefix("\n") for text in texts]
        found = [
            sealed
            for key in ("", *sorted(read.digests))
            for sealed in self._index.get(key, ())
            # Two ids that were both chosen are two runs.
            if (run.id_is_derived or _DERIVED_ID.fullmatch(sealed.run))
            and self._has_documents_of(sealed, read, texts)
            and (run.id not in self or sealed.run == run.id or sealed.digests == read.digests)
        ]
        best = max(found, key=lambda each: (len(each.digests), each.run == run.id), default=None)
        return best.run if best else run.id

    def possible_originals(self, run: Run) -> list[str]:
        """Returns the sealed runs that this new run may be an edit of, where a wrong guess could do harm.

        Those are the runs with a hidden document, and those whose id came from their content.
        """
        if not self._runs or run.id in self or not (run.from_documents and run.id_is_derived):
            return []
        read = _Documents.of(run)
        named = (each for name in ("", *sorted(read.names)) for each in self._index.get(f"/{name}", ()))
        return [
            sealed.run
            for sealed in named
            if sealed.has_names_of(read)
            and (sealed.hidden or ((derived := _DERIVED_ID.fullmatch(sealed.run)) and derived[1] != "record"))
        ]

    def _sealed_title(self, run_id: str) -> str:
        from accord_archive.archive.texts import parse_texts

        path = layout.texts_path(self._runs[run_id].latest.index)
        with suppress(AccordError):
            first = next(iter(parse_texts(layout.Folder(self._root)(path), path)), None)
            return first.text if first and first.id == "title" else ""
        return ""

    def _resembles_sealed(self, run: Run) -> bool:
        """True if the run has the title, a file's name or any text of the one sealed under its id."""
        if self._sealed_title(run.id) in ("", _title(run)) or not _title(run):
            return True
        marks = []
        for each in (*(self.run(run.id, entry) or run for entry in self._runs[run.id].records), run):
            # Names and labels recur in every run, so only what somebody said or wrote counts.
            said = (
                text for event in each.events for text in [vars(event).get("text")] if isinstance(text, str)
            )
            marks.append({_title(each), *map(without_home, said), *(n for n, _ in whole_texts(each) if n)})
        return any(not marks[-1].isdisjoint(each) for each in marks[:-1])

    def clash(self, run: Run) -> AccordError | None:
        """Returns an error if the run has a sealed run's id but seems to be another run, or else None."""
        if run.id not in self or (run.from_documents and run.id_is_derived):
            return None
        history = self._runs[run.id]
        stated = {edit.reason for edit in self._edits if edit.run == run.id}
        if stated - {edit.reason for edit in history.edits}:
            return None
        if _compatible_protocols(history.latest.protocol, run.protocol) and self._resembles_sealed(run):
            return None
        cause = (
            f"it has the id {run.id}, but is too unlike the run sealed under that id in {self._root}. "
            f"If it is another run, give it {OWN_ID}. "
            "If it is that run, rewritten, say why under [[edits]] in the settings"
        )
        return AccordError(cause, run.source)


def _comparable(run: Run) -> list[LogLine]:
    records = runlog.to_records(run)
    for slot in (each for each in slots(records) if isinstance(each.value, str)):
        slot.holder[slot.key] = without_home(slot.value)
    return [records[0] | {"id": ""}, *records[1:]]


def later_copy(first: Run, second: Run) -> Run | None:
    """Returns the run to keep if the two are copies of one run, or else None."""
    ranks = [(run.header.has_given_reading, not run.is_unchecked) for run in (first, second)]
    if ranks[0] != ranks[1] and same_documents(first, second, or_declared=True):
        return first if ranks[0] > ranks[1] else second
    old, new = _comparable(first), _comparable(second)
    return second if is_later(new, old) else first if same_run(new, old) or is_later(old, new) else None
