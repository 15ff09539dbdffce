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
_LATEST, _LATEST_OF_A_KIND, _LOGS_CACHED = 50, 5, 8

_cache: "dict[Path, tuple[object, Log]]" = {}
"""The logs most recently written to, each with its file's state after that write."""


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


def records_in(path: Path, *, repair: bool) -> list[tuple[int, Any]]:
    """Returns the file's records with their line numbers. `repair` moves a cut-off last line aside."""
    data = path.read_bytes()
    *lines, tail = data.split(b"\n")
    try:
        whole = bool(tail.strip() and jsonio.loads(tail))
    except jsonio.JsonError:
        whole = False
    if tail.strip() and repair and not whole and lines:
        _append(path.with_name(f"{path.name}.torn"), tail + b"\n")
        os.truncate(path, len(data) - len(tail))
    if tail.strip():
        lines.append(tail if whole or not lines else jsonio.dumps(_TORN).encode())
        if repair and (whole or len(lines) > 1):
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
    """A run log's events, indexed in memory. Use it only while its file is locked."""

    def __init__(self, path: Path, *, repair: bool) -> None:
        run = runlog.parse(records_in(path, repair=repair), str(path))
        self.path, self.header, self.events = path, run.header, list[Event]()
        self.places: dict[str, list[int]] = {}
        """The positions in `events` of each id. A corrected step has several."""
        self.ballots: dict[str, list[str]] = {}
        """The ids of each item's ballots, without those that were struck out."""
        self.warned: set[str] = set()
        """The messages of the warnings that a check of the whole log has confirmed."""
        self.is_signed, self._item = False, "1"
        self._of_kind: dict[str, list[int]] = {}
        for event in run.events:
            self._index(event)
        self._find_ballots(run.steps)

    @classmethod
    def for_writing(cls, path: Path) -> "Log":
        """Returns the cached log if its file is unchanged, or else reads and repairs the file.

        Only `write` puts it back in the cache, so a refused step leaves no trace in memory.
        """
        state, log = _cache.pop(path.absolute(), (None, None))
        return log if log and log.path == path and state == _state_of(path) else cls(path, repair=True)

    def write(self, data: bytes) -> None:
        _append(self.path, data)
        _cache[self.path.absolute()] = _state_of(self.path), self
        for path in list(_cache)[:-_LOGS_CACHED]:
            _cache.pop(path, None)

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
        """Appends a copy of the event, since the rules modify the events that they read."""
        is_a_replacement = event.id in self.places
        self._index(event.model_copy(deep=True))
        if isinstance(event, Correction) or is_a_replacement:
            self.ballots, self._item = {}, "1"
            self._find_ballots(self.whole().steps)
        else:
            self._find_ballots([event])

    def current_event(self, name: str) -> Event | None:
        """Returns the event with this id, or None if there is none or a correction struck it out."""
        if any(vars(self.events[place])["of"] == name for place in self._of_kind.get("correction", ())):
            return self.whole().get(name, Event)
        return self.events[self.places[name][0]] if name in self.places else None

    def whole(self, size: int | None = None) -> Run:
        """Returns the run made of the first `size` events, or of all of them."""
        run = Run(self.header.model_copy(), self.events[:size], str(self.path))
        protocol_of(run).read_labels(run)
        return run

    def recent_events(self, new: int) -> list[Event] | None:
        """Returns the last `new` events with their likely context, or None if the whole log must be used.

        The context is the latest events, the latest of each kind, the corrections, and what those refer to.
        """
        if len(self.events) <= 2 * (_LATEST + new) or self.is_signed:
            return None
        places = set(range(len(self.events) - _LATEST - new, len(self.events)))
        for kind, own in self._of_kind.items():
            places.update(own if kind == "correction" else own[-_LATEST_OF_A_KIND:])
        named = [name for place in places for name in references_in(self.events[place])]
        places.update(place for name in named for place in self.places.get(name, ()))
        return [self.events[place] for place in sorted(places)]
