"""How a run was read from its documents, as the reports show it."""

from dataclasses import dataclass
from typing import Protocol

from accord_archive.model.events.common import Aside, Unread
from accord_archive.model.run import Location, Run
from accord_archive.model.texts import Slot, texts


class TextFilter(Protocol):
    """Says what a report may show of its run."""

    def hides(self, slot: Slot) -> bool: ...

    def printable(self, words: str) -> str: ...


@dataclass(frozen=True, slots=True)
class HowRead:
    """Who wrote a run's reading, and the places that it set aside, interpreted or left unread."""

    by: str | None
    built_in: bool
    asides: list[tuple[Location, str]]
    interpreted: list[tuple[Location, str]]
    unread: list[tuple[Location, str]]

    @classmethod
    def of(cls, run: Run, screen: TextFilter) -> "HowRead | None":
        if run.header.reading is None:
            return None
        own = {s.id: s for s in texts(run) if s.key in ("by", "why") and isinstance(s.value, str)}

        def printable(name: str) -> str:
            slot = own.get(name)
            return "" if slot is None else "[withheld]" if screen.hides(slot) else slot.value

        return cls(
            printable("reading.by") or None,
            run.header.reading.built_in,
            [(run.locate(run.line(aside)), printable(f"{aside.id}.why")) for aside in run.of(Aside)],
            [(run.locate(run.line(event)), event.type) for event in run.events if event.basis == "inferred"],
            [(run.locate(run.line(unread)), unread.hint) for unread in run.of(Unread)],
        )
