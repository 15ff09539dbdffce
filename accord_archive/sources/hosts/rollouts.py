"""Finds Codex's rollout files, and joins those in which one thread goes on.

A rollout's name ends in its own id. One that continues another names that in `history_base`.
"""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from accord_archive.model.base import Source
from accord_archive.sources.files import Input
from accord_archive.sources.hosts.lines import records
from accord_archive.sources.hosts.steps import Step
from accord_archive.sources.jsonfiles import dict_of, dig, embedded, text_of

Records = Iterator[tuple[Source, dict[str, Any]] | Step]

_ID = re.compile(r"[\w-]{8,80}")
_BY_DAY = re.compile(r"\d{4}/\d\d/\d\d")
_STORES = ("sessions", "archived_sessions")
_LONGEST_FIRST_LINE, _LONGEST_CHAIN = 1024 * 1024, 200


def _near(file: Input, pattern: str) -> Iterator[Input]:
    """Yields the files that match `pattern` in the folder of `file`, then in the folders of other days."""
    folder = file.path.absolute().parent
    top = folder.parents[2] if _BY_DAY.fullmatch("/".join(folder.parts[-3:])) else folder
    stores = [top.with_name(name) for name in _STORES] if top.name in _STORES else [top] * (top != folder)
    places = [
        (folder, pattern),
        *((store, days + pattern) for store in stores for days in ("[0-9]*/*/*/", "")),
    ]
    for place, own in places:
        for path in (
            each
            for each in sorted(place.glob(own))
            if each.resolve() == place.resolve() / each.relative_to(place)
        ):
            yield file.beside(Path(os.path.normpath(file.path.parent / os.path.relpath(path, folder))))


class Rollouts:
    def __init__(self, files: Sequence[Input]) -> None:
        self._given = {file.filename.removesuffix(".jsonl")[-36:]: file for file in reversed(files)}
        self._files = files

    def find(self, rollout: str, near: Input) -> Input | None:
        if not _ID.fullmatch(rollout):
            return None
        given = self._given.get(rollout) or next(
            (f for f in self._files if f"{rollout}.jsonl" in f.filename), None
        )
        return given or next(_near(near, f"rollout-*{rollout}.jsonl*"), None)

    def continuations(self, file: Input, thread: str) -> list[Input]:
        """Returns the later files of a thread, oldest first."""
        found = _near(file, f"rollout-*{thread}_*.jsonl*") if _ID.fullmatch(thread) else ()
        by_name = {each.filename: each for each in found if each.filename != file.filename}
        return sorted(by_name.values(), key=lambda each: each.filename.rpartition("_")[2])

    def history(self, file: Input, *, whole: bool = False) -> Records:
        """Yields a rollout's records, after those that it inherits from earlier files."""
        chain: list[tuple[Input, int | None]] = [(file, None)]
        while base := dict_of(meta_of(chain[-1][0]).get("history_base")):
            earlier, end = self.find(text_of(base.get("thread_id")), file), base.get("end_ordinal_exclusive")
            if (
                earlier is None
                or len(chain) > _LONGEST_CHAIN
                or any(earlier.filename == f.filename for f, _ in chain)
            ):
                yield Step("sequence-gap", Source(path=chain[-1][0].name, line=1), None)
                break
            chain.append((earlier, end if isinstance(end, int) else None))
        for each, end in reversed(chain):
            for found in records(each, whole=whole):
                ordinal = None if isinstance(found, Step) else found[1].get("ordinal")
                if end is not None and isinstance(ordinal, int) and ordinal >= end:
                    break  # what follows was taken back
                yield found


def meta_of(file: Input) -> dict[str, Any]:
    with file.open() as stream:
        return dict_of(
            dig(embedded(stream.readline(_LONGEST_FIRST_LINE).decode(errors="replace")), "payload")
        )
