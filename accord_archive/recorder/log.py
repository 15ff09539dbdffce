"""A run log in memory, kept between steps so that a step costs the same however long the log is."""

import os
from pathlib import Path
from typing import Any

from accord_archive import runlog
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Correction, Item
from accord_archive.model.events.voting import Ballot, Resolution
from accord_archive.model.references import references_in
from accord_archive.model.run import Run
from accord_archive.protocols import protocol_of
from accord_archive.text import jsonio

_TORN = {"type": "cut", "sign": "torn-line", "basis": "observed"}
_LATEST, _LATEST_OF_A_KIND, _LOGS_KEPT = 50, 5, 8

_kept: "dict[Path, tuple[object, Log]]" = {}
"""The logs that were last written to, each with the state that its file had then."""


def _append(path: Path, data: bytes) -> None:
    with path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)  # a full disk must not leave half a line
            raise


def records_in(path: Path, *, mend: bool) -> list[tuple[int, Any]]:
    """Gives the file's numbered records. With `mend`, a last line that was cut off is moved aside."""
    data = path.read_bytes()
    *lines, tail = data.split(b"\n")
    try:
        whole = bool(tail.strip() and jsonio.loads(tail))
    except jsonio.JsonError:
        whole = False
    if tail.strip() and mend and not whole and lines:
        _append(path.with_name(f"{path.name}.torn"), tail + b"\n")
        os.truncate(path, len(data) - len(tail))
    if tail.strip():
        lines.append(tail if whole or not lines else jsonio.dumps(_TORN).encode())
        if mend and (whole or len(lines) > 1):
            _append(path, b"\n" if whole else lines[-1] + b"\n")
    records = []
    for number, line in enumerate(lines, 1):
        try:
            records += [(number, jsonio.loads(line))] if line.strip() else []
        except jsonio.JsonError as error:
            raise AccordError(str(error), path, number) from None
    return records


def _state_of(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Log:
    """Use it only while its file is locked."""

    def __init__(self, path: Path, *, mend: bool) -> None:
        run = runlog.parse(records_in(path, mend=mend), str(path))
        self.path, self.header, self.events = path, run.header, list[Event]()
        self.places: dict[str, list[int]] = {}
        """By id. A corrected step has several."""
        self.ballots: dict[str, list[str]] = {}
        """The ids of the ballots that stand, by item."""
        self.warned: set[str] = set()
        """The warnings that the whole log has borne out."""
        self.is_signed, self._item = False, "1"
        self._of_kind: dict[str, list[int]] = {}
        for event in run.events:
            self._index(event)
        self._find_ballots(run.steps)

    @classmethod
    def to_write(cls, path: Path) -> "Log":
        """It is kept again only by `write`, so a refused step leaves nothing of itself in memory."""
        state, log = _kept.pop(path.absolute(), (None, None))
        return log if log and log.path == path and state == _state_of(path) else cls(path, mend=True)

    def write(self, data: bytes) -> None:
        _append(self.path, data)
        _kept[self.path.absolute()] = _state_of(self.path), self
        for path in list(_kept)[:-_LOGS_KEPT]:
            _kept.pop(path, None)

    def _index(self, event: Event) -> None:
        self.places.setdefault(event.id, []).append(len(self.events))
        self._of_kind.setdefault(event.type, []).append(len(self.events))
        self.is_signed |= bool(vars(event).get("signed"))
        self.events.append(event)

    def _find_ballots(self, steps: list[Event]) -> None:
        for event in (each for each in steps if isinstance(each, Item | Ballot | Resolution)):
            self._item = event.item or self._item
            if isinstance(event, Ballot):
                self.ballots.setdefault(self._item, []).append(event.id)

    def add(self, event: Event) -> None:
        """Takes a copy, since the rules write what they make of an event into it."""
        is_a_replacement = event.id in self.places
        self._index(event.model_copy(deep=True))
        if isinstance(event, Correction) or is_a_replacement:
            self.ballots, self._item = {}, "1"
            self._find_ballots(self.whole().steps)
        else:
            self._find_ballots([event])

    def standing(self, name: str) -> Event | None:
        """Gives the event with that id, unless a correction has struck it out."""
        if any(vars(self.events[place])["of"] == name for place in self._of_kind.get("correction", ())):
            return self.whole().get(name, Event)
        return self.events[self.places[name][0]] if name in self.places else None

    def whole(self, size: int | None = None) -> Run:
        """Gives the run of its first `size` events, or of all."""
        run = Run(self.header.model_copy(), self.events[:size], str(self.path))
        protocol_of(run).read_labels(run)
        return run

    def lately(self, new: int) -> list[Event] | None:
        """Gives the `new` last events with those that are likely to bear on them, or None if that is all.

        They are the latest events, the latest of each kind, the corrections, and whatever those refer to.
        """
        if len(self.events) <= 2 * (_LATEST + new) or self.is_signed:
            return None
        places = set(range(len(self.events) - _LATEST - new, len(self.events)))
        for kind, own in self._of_kind.items():
            places.update(own if kind == "correction" else own[-_LATEST_OF_A_KIND:])
        named = [name for place in places for name in references_in(self.events[place])]
        places.update(place for name in named for place in self.places.get(name, ()))
        return [self.events[place] for place in sorted(places)]
