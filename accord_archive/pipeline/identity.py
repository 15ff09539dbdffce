"""Keeps a sealed run's id with that run, and from every other."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from accord_archive import runlog
from accord_archive.model.base import LogLine, shown
from accord_archive.model.compare import is_later, same_run
from accord_archive.model.continuity import with_ids_of
from accord_archive.model.errors import AccordError
from accord_archive.model.homes import without_home
from accord_archive.model.likeness import Comparison, Likeness, squeezed
from accord_archive.model.policy import Edit
from accord_archive.model.run import Run
from accord_archive.model.sameness import same_documents
from accord_archive.protocols import protocol_of
from accord_archive.runlog import slots

if TYPE_CHECKING:
    from accord_archive.archive.ledger import History, Ledger
    from accord_archive.archive.statement import Record

OWN_ID = "an `id:` of its own, in front matter, in its log's header or under [runs] in the settings"

_PROBES = 6


def _may_be_one(protocol: str, other: str) -> bool:
    """One release may read as a board what another read as a council."""
    return protocol == other or {protocol, other} == {"council", "board"}


@dataclass(frozen=True)
class Stamp:
    """Enough of a run to tell whether its identity needs a closer look."""

    id: str
    protocol: str
    title: str
    source: str
    likeness: Likeness | None
    """Of a run from documents, or a log made from them."""

    @classmethod
    def of(cls, run: Run, *, archived: bool) -> "Stamp":
        filed = archived and (
            run.from_documents
            or (
                run.lines is not None
                and run.id.startswith(run.protocol + "-")
                and protocol_of(run).reading is not None
            )
        )
        title = without_home(shown(run.header.title))
        return cls(run.id, run.protocol, title, run.source, Likeness.of(run) if filed else None)


class Sealed:
    """The runs in an archive, as far as it is public. It is only consulted here, and never verified."""

    def __init__(self, root: Path, edits: Collection[Edit] = ()) -> None:
        self._root, self._edits = root, edits
        self.exists = (root / "checkpoint").is_file()
        self._probes: dict[str, dict[str, list[str]]] = {}
        self._likenesses: dict[int, Likeness | None] = {}

    @cached_property
    def glanced(self) -> "Ledger | None":
        if not self.exists:
            return None
        from accord_archive.archive import layout
        from accord_archive.archive.ledger import glance_at

        return glance_at(layout.Folder(self._root))

    @property
    def _runs(self) -> "dict[str, History]":
        return self.glanced.runs if self.glanced else {}

    def __contains__(self, run_id: str) -> bool:
        return run_id in self._runs

    def run(self, run_id: str, entry: "Record | None" = None) -> Run | None:
        from accord_archive.archive import layout
        from accord_archive.archive.record import Opened

        with suppress(AccordError, KeyError):  # `seal` and `verify` say what is wrong with an archive
            history = self._runs[run_id]
            return Opened(layout.Folder(self._root), entry or history.latest, history).run
        return None

    def continued(self, run: Run) -> Run:
        """With the event ids that it was sealed with, if it was."""
        if run.id not in self._runs:
            return run
        from accord_archive.archive import layout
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

    def _likeness(self, entry: "Record") -> Likeness | None:
        if entry.index not in self._likenesses:
            run = self.run(entry.run, entry)
            self._likenesses[entry.index] = Likeness.of(run) if run else None
        return self._likenesses[entry.index]

    def _public_texts(self, run_id: str) -> Iterator[tuple[str, str]]:
        from accord_archive.archive import layout
        from accord_archive.archive.texts import parse_texts

        path = layout.texts_path(self._runs[run_id].latest.index)
        with suppress(AccordError):
            yield from ((text.id, text.text) for text in parse_texts(layout.Folder(self._root)(path), path))

    def looks_familiar(self, stamp: Stamp) -> bool:
        """A quick test that a run is the one that is sealed under its id."""
        title = next(self._public_texts(stamp.id), None)
        return self._runs[stamp.id].latest.protocol == stamp.protocol and (
            title is None or title[0] != "title" or title[1] == stamp.title
        )

    def clash(self, stamp: Stamp, likeness: Likeness) -> AccordError | None:
        """Unless the run is surely the one that is sealed under its id."""
        history = self._runs[stamp.id]
        stated = {edit.reason for edit in self._edits if edit.run == stamp.id}
        if stated - {edit.reason for edit in history.edits}:
            return None
        records = (self._likeness(entry) for entry in reversed(history.records))
        if _may_be_one(history.latest.protocol, stamp.protocol) and any(
            sealed is None or Comparison(sealed, likeness).under_one_id() == "same" for sealed in records
        ):
            return None
        cause = (
            f"it has the id {stamp.id}, but is too unlike the run sealed under that id in {self._root}. "
            f"If it is another run, give it {OWN_ID}. "
            "If it is that run, rewritten, say why under [[edits]] in the settings"
        )
        return AccordError(cause, stamp.source)

    def is_unchanged(self, run_id: str, likeness: Likeness | None) -> bool:
        """Whether these are the very words of that run's latest record."""
        sealed = self._likeness(self._runs[run_id].latest)
        return bool(
            sealed and likeness and (sealed.lines, sealed.headings) == (likeness.lines, likeness.headings)
        )

    def having(self, protocol: str, lines: Collection[str]) -> list[str]:
        """The sealed runs whose longest lines are among `lines`, under whatever id."""
        if protocol not in self._probes:
            index = self._probes[protocol] = {}
            for run_id in (
                each for each, history in self._runs.items() if _may_be_one(history.latest.protocol, protocol)
            ):
                own = {
                    line
                    for _, text in self._public_texts(run_id)
                    if "\n" in text
                    for line in text.split("\n")
                }
                for probe in heapq.nlargest(_PROBES, own, key=lambda line: (len(line), line)):
                    index.setdefault(squeezed(probe), []).append(run_id)
        hits = Counter(run_id for line in lines for run_id in self._probes[protocol].get(line, ()))
        return [run_id for run_id, number in hits.items() if number >= _PROBES // 3]

    def id_for(self, stamp: Stamp, candidates: Collection[str]) -> str:
        """The id of the one candidate that it is, or else its own. Raises AccordError if unclear."""
        kin: dict[str, list[str]] = {"same": [], "unclear": [], "different": []}
        for run_id in sorted(candidates):
            if stamp.likeness and (sealed := self._likeness(self._runs[run_id].latest)):
                kin[Comparison(sealed, stamp.likeness).under_two_ids()].append(run_id)
        if len(kin["same"]) == 1:
            return kin["same"][0]
        if not (alike := kin["same"] or kin["unclear"]) or (
            stamp.likeness and not stamp.likeness.id_is_derived
        ):
            return stamp.id
        cause = (
            f"it is much like the sealed run {alike[0]}, and it is unclear whether it is that run. "
            f"If so, put `id: {alike[0]}` in its front matter; if not, give it {OWN_ID}"
        )
        raise AccordError(cause, stamp.source)


def _comparable(run: Run) -> list[LogLine]:
    records = runlog.to_records(run)
    for slot in (each for each in slots(records) if isinstance(each.value, str)):
        slot.holder[slot.key] = without_home(slot.value)
    return [records[0] | {"id": ""}, *records[1:]]


def later_copy(first: Run, second: Run) -> Run | None:
    """The one to keep, if they are copies of one run."""
    if same_documents(first, second) and first.header.has_given_reading != second.header.has_given_reading:
        return first if first.header.has_given_reading else second
    old, new = _comparable(first), _comparable(second)
    return second if is_later(new, old) else first if same_run(new, old) or is_later(old, new) else None
