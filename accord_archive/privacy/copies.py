"""Finds the texts that would give another away: its copies, its extracts and its edits."""

import re
from collections.abc import Collection
from functools import cached_property

from accord_archive.model.base import WhyHidden, shown
from accord_archive.model.events.common import Document
from accord_archive.model.run import Run, grouped
from accord_archive.model.texts import Slot, texts
from accord_archive.text.homes import without_home

_MIN_DISTINCTIVE_LENGTH = 24


def copies_of_named(run: Run, slots: list[Slot], names: Collection[str]) -> list[str]:
    """Returns the ids of the named texts, of those that repeat a part of one, and of their extracts."""
    named = [slot.value for slot in slots if slot.id in names]
    copies = (slot.id for slot in slots if any(repeats(slot.value, text) for text in named))
    return [*copies, *extracts_of(run, names)] if names else []


def extracts_of(run: Run, text_ids: Collection[str]) -> list[str]:
    """Returns the ids of the texts that a reading took from the documents among `text_ids`."""
    if run.header.reading is None:
        return []
    citing = {run.line(e) for e in run.events if any(f"{c.document}.text" in text_ids for c in e.cite or ())}
    return [slot.id for slot in texts(run) if slot.line in citing and not slot.is_path]


def wordings(run: Run) -> dict[str, str]:
    """Returns the run's texts by id, without home folders, as they would be sealed."""
    return {slot.id: without_home(slot.value) for slot in texts(run) if isinstance(slot.value, str)}


class Copies:
    """Finds the copies of a wording among a run's texts. A run may be asked about thousands."""

    def __init__(self, run: Run) -> None:
        self._run, self.wordings = run, wordings(run)
        self.ids = grouped((wording, name) for name, wording in self.wordings.items())
        """The ids of the texts that have each wording."""

    @cached_property
    def _all_letters(self) -> str:
        return "\0".join(map(_letters, self.ids))

    def of(self, wording: str, *, with_extracts: bool = True) -> list[str]:
        """Returns the ids of the texts that equal or contain `wording`."""
        same, longer = self.ids.get(wording, []), list[str]()
        # One search of everything first, since nearly every wording is only in its own text.
        if is_distinctive(wording) and self._all_letters.count(_letters(wording)) > bool(same):
            own = self.wordings.items()
            longer = [name for name, text in own if len(text) > len(wording) and repeats(text, wording)]
        return [*same, *longer, *(extracts_of(self._run, same) if with_extracts else ())]


def _kind_and_actor(run: Run, slot: Slot) -> tuple[object, object]:
    """Returns a text's kind and actor, which mostly stay the same when a text is edited."""
    event = run.at_line(slot.line)
    return (event and event.type, slot.key), event and event.__dict__.get("actor")


def _file(run: Run, slot: Slot) -> str | None:
    event = run.at_line(slot.line)
    return (
        shown(event.source.path).rpartition("/")[2] if event and event.source and event.is_document else None
    )


def possible_edits(sealed: Run, lost: Collection[str], run: Run, known: Collection[str]) -> set[str]:
    """Returns the ids of the texts of `run` that may be edits of the `lost` texts of `sealed`.

    The lost wording is unknown, so any new text in a similar place counts, with its copies and extracts.
    """
    public = {slot.value for slot in texts(sealed) if isinstance(slot.value, str)}
    slots = [slot for slot in texts(run) if isinstance(slot.value, str) and not slot.is_path]
    new = [slot for slot in slots if slot.id not in known and without_home(slot.value) not in public]
    found: list[Slot] = []
    for old in (slot for slot in texts(sealed) if slot.id in lost and not isinstance(slot.value, str)):
        event, name = sealed.at_line(old.line), _file(sealed, old)
        if event and event.cite and not isinstance(event, Document):
            continue  # an extract follows its document
        kind, actor = _kind_and_actor(sealed, old)
        alike = [slot for slot in new if _kind_and_actor(run, slot)[0] == kind]
        by_actor = [slot for slot in alike if _kind_and_actor(run, slot)[1] == actor]
        found += [slot for slot in alike if name and _file(run, slot) == name] or by_actor or alike
        found += [slot for slot in alike if slot.id == old.id]
    copies = {slot.id for slot in new if any(repeats(slot.value, each.value) for each in found)}
    return copies.union(extracts_of(run, copies))


def is_distinctive(text: str) -> bool:
    """True if the text is too long for anybody to have written the same by chance."""
    return len(text) >= _MIN_DISTINCTIVE_LENGTH


def repeats(text: str, other: str) -> bool:
    """True if publishing `text` would give away `other`, or a distinctive part of it.

    Readers keep a document whole and also take extracts from it, so one wording has several ids.
    """
    shorter, longer = sorted((text, other), key=len)
    return shorter == longer or (is_distinctive(shorter) and _letters(shorter) in _letters(longer))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text) or text


def _key(name: str, wording: str) -> tuple[str, str]:
    """Returns a text's identity. A short one, such as "Agreed.", is the same only under the same id."""
    return "" if is_distinctive(wording) else name, wording


class Requested:
    """The texts that were withheld on request, each with the runs that withhold it."""

    def __init__(self) -> None:
        self._runs_by_text: dict[tuple[str, str], set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._runs_by_text)

    def add(self, run: Run, names: Collection[str]) -> None:
        for name, wording in wordings(run).items():
            if name in names:
                self._runs_by_text.setdefault(_key(name, wording), set()).add(run.id)

    def copies_in(self, run: Run) -> dict[str, WhyHidden]:
        copies = Copies(run)
        shared = (
            wording
            for (name, wording), runs in self._runs_by_text.items()
            if runs != {run.id} and (not name or copies.wordings.get(name) == wording)
        )
        return {name: "requested" for wording in shared for name in copies.of(wording)}
