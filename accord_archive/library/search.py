"""Looks decisions up by their words. The runs are read again only when one of their files has changed."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from accord_archive.archive.layout import CHECKPOINT
from accord_archive.model.errors import AccordError
from accord_archive.overview.links import IN_FORCE
from accord_archive.pipeline.finding.own_archive import privacy_of
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.listing import Listed, Wanted, listing
from accord_archive.rules.status import StatusName
from accord_archive.sources.walk import NEVER_ENTERED

_BEST = "bm25(said, 3, 2, 1), rowid"
"""The ranking. It weighs a match in the title, the adopted wording, and an objection or revisit trigger."""
_TERM = re.compile(r"[^\W_]+")
_CACHED_WORDS = 4096


@dataclass(frozen=True)
class RecordedObjection:
    ref: str
    """The reference that a later run lists under `answers` to answer this objection."""
    who: str | None
    words: str
    reply: str
    status: str
    """One of stands, reserved (a supporter's condition), unconfirmed and settled."""


@dataclass(frozen=True)
class Decision:
    id: str
    status: StatusName
    title: str
    date: str | None
    source: str
    in_force: bool
    standing: str
    """What became of the decision, such as "amended" or "reversed"."""
    wording: list[str]
    """The full text of what was adopted or claimed, with any conditions."""
    result: list[str]
    """For each item, who decided it and by how many."""
    objections: list[RecordedObjection]
    _listed: Listed = field(repr=False, compare=False)

    @classmethod
    def of(cls, listed: Listed) -> "Decision":
        audit, overview = listed
        return cls(
            audit.id,
            audit.status.name,
            audit.title,
            overview.date or None,
            audit.source,
            overview.standing in IN_FORCE,
            overview.standing,
            list(audit.wording),
            [each.result for each in overview.answers if each.result],
            [
                RecordedObjection(e.ref, e.who, e.words or e.act, e.why or e.fate, e.status)
                for e in overview.dissent
            ],
            listed,
        )

    def as_json(self) -> dict[str, Any]:
        """Returns this decision's row of `list --format json`, with its wording and objections."""
        own = {"in_force": self.in_force, "wording": self.wording, "result": self.result}
        objections = [vars(each).copy() for each in self.objections]
        return self._listed.as_data(datetime.now(UTC).date()) | own | {"objections": objections}


def _file_states(path: str) -> Iterator[object]:
    """Yields the size and times of each file under `path`.

    An archive's entries and records are skipped, since its checkpoint changes whenever they do.
    """
    if not os.path.isdir(path):  # noqa: PTH112
        yield from map(_state, (path, f"{path}-wal"))
        return
    entries = {each.name: each for each in os.scandir(path) if each.name not in NEVER_ENTERED}
    if entries.keys() >= {CHECKPOINT, "entries", "keys"}:
        entries = {name: each for name, each in entries.items() if name not in ("entries", "records")}
    for each in entries.values():
        if each.is_dir(follow_symlinks=False):
            yield from _file_states(each.path)
        else:
            yield _state(each.path)


def _state(path: str) -> object:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return path
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def input_state(request: ReadRequest) -> object:
    """Returns a value that changes whenever the request's decisions may have changed."""
    project, settings = request.project, request.project.settings
    named = (f"{settings.archive}/{CHECKPOINT}", settings.key, settings.signers)
    paths = [*request.paths, *(project.path(each) for each in named if each)]
    states = [list(_file_states(str(path))) for path in paths]
    return datetime.now(UTC).date(), Path.cwd(), project, list(request.paths), states


class Index:
    def __init__(self, request: ReadRequest) -> None:
        runs, checked = listing(request, Wanted())
        self.errors: list[AccordError] = checked.errors
        self.left_out = privacy_of(request.project).cannot_judge([each.audit.id for each in runs])
        """The ids of runs that may hold an erased phrase, which cannot be ruled out without the key."""
        # If a run is both sealed and in the sources, the version in the sources wins.
        unique = {each.audit.id: each for each in reversed(runs) if each.audit.id not in self.left_out}
        newest_first = sorted(unique.values(), key=lambda each: each.overview.date, reverse=True)
        self._decisions = [*map(Decision.of, newest_first)]
        self._admitted = cache(self._numbers_admitted_by)
        self._is_common = lru_cache(_CACHED_WORDS)(self._is_in_most_decisions)
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.execute(
            "CREATE VIRTUAL TABLE said USING fts5(title, adopted, objected, tokenize = 'porter unicode61')"
        )
        rows = (
            (
                number,
                f"{each.id} {each.title}",
                " ".join([*(answer.title for answer in each._listed.overview.answers), *each.wording]),
                " ".join(
                    [
                        *(f"{own.who or ''} {own.words} {own.reply}" for own in each.objections),
                        *(own.words for own in each._listed.overview.revisits),
                    ]
                ),
            )
            for number, each in enumerate(self._decisions)
        )
        self._database.executemany(
            "INSERT INTO said(rowid, title, adopted, objected) VALUES (?, ?, ?, ?)", rows
        )

    def _numbers_admitted_by(self, wanted: Wanted) -> set[int]:
        return {n for n, each in enumerate(self._decisions) if wanted.admits(each._listed.overview)}

    def _is_in_most_decisions(self, term: str) -> bool:
        counting = "SELECT count(*) FROM said WHERE said MATCH ?"
        matches: int = self._database.execute(counting, [f'"{term}"']).fetchone()[0]
        return 2 * matches >= len(self._decisions)

    def _with_any(self, terms: Sequence[str], order: str) -> list[int]:
        query = f"SELECT rowid FROM said WHERE said MATCH ? ORDER BY {order}"
        rows = self._database.execute(query, [" OR ".join(f'"{term}"' for term in terms)]) if terms else ()
        return [number for (number,) in rows]

    def _matching(self, words: str, order: str) -> Sequence[int]:
        if not words.strip():
            return range(len(self._decisions))
        terms = _TERM.findall(words)
        if (found := self._with_any(terms, order)) or words.isascii():
            return found
        # A script without spaces has no words to match.
        within = "SELECT rowid FROM said WHERE instr(title || adopted || objected, ?)"
        return [number for term in terms for (number,) in self._database.execute(within, [term])]

    def _ranked(self, words: str) -> Iterator[int]:
        """Yields each match, the best first, and some of them again.

        BM25 gives no weight to a word that most decisions have, and ranking its matches takes most of the
        time. So they are ranked only if the other words' matches run out.
        """
        yield from self._with_any([each for each in _TERM.findall(words) if not self._is_common(each)], _BEST)
        yield from self._matching(words, _BEST)

    def find(self, words: str, wanted: Wanted, limit: int | None) -> list[Decision]:
        """Returns the matching decisions, best first. Without words, the newest come first."""
        admitted, found = self._admitted(wanted), dict[int, Decision]()
        for number in self._ranked(words):
            if len(found) == limit:
                break
            if number in admitted:
                found[number] = self._decisions[number]
        return list(found.values())

    def count(self, words: str, wanted: Wanted) -> int:
        return len(self._admitted(wanted).intersection(self._matching(words, "rowid")))
