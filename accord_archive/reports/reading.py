"""How a run was read from its documents, for those who rely on the result."""

from dataclasses import dataclass

from accord_archive.model.base import shown
from accord_archive.model.events.common import Aside, Unread
from accord_archive.model.run import Location, Run
from accord_archive.rules.credentials import find_credential


def _printable(text: str) -> str:
    return "[withheld]" if find_credential(text) else text


@dataclass(frozen=True, slots=True)
class HowRead:
    """Each list has a place, and what is to be said of it."""

    by: str | None
    built_in: bool
    asides: list[tuple[Location, str]]
    interpreted: list[tuple[Location, str]]
    unread: list[tuple[Location, str]]

    @classmethod
    def of(cls, run: Run) -> "HowRead | None":
        if run.header.reading is None:
            return None
        return cls(
            _printable(shown(run.header.reading.by)) or None,
            run.header.reading.built_in,
            [(run.locate(run.line(aside)), _printable(shown(aside.why))) for aside in run.of(Aside)],
            [(run.locate(run.line(event)), event.type) for event in run.events if event.basis == "inferred"],
            [(run.locate(run.line(unread)), unread.hint) for unread in run.of(Unread)],
        )
