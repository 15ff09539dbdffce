"""What one run withholds on request stays out of the runs that leave with it, in whatever order they come."""

from collections.abc import Mapping

from accord_archive.model.base import WhyHidden
from accord_archive.model.run import Run
from accord_archive.privacy import copies_of, is_telling, wordings


def _key(name: str, wording: str) -> tuple[str, str]:
    """A few words, such as "Agreed.", are the same text only under the same id."""
    return "" if is_telling(wording) else name, wording


class Requested:
    """The texts that were withheld on request, each with the runs that withhold it."""

    def __init__(self) -> None:
        self._runs_by_text: dict[tuple[str, str], set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._runs_by_text)

    def add(self, run: Run, private: Mapping[str, WhyHidden]) -> None:
        for name, wording in wordings(run).items():
            if private.get(name) == "requested":
                self._runs_by_text.setdefault(_key(name, wording), set()).add(run.id)

    def copies_in(self, run: Run) -> dict[str, WhyHidden]:
        own = wordings(run)
        shared = (
            wording
            for (name, wording), runs in self._runs_by_text.items()
            if runs != {run.id} and (not name or own.get(name) == wording)
        )
        return {name: "requested" for wording in shared for name in copies_of(wording, run, own)}
