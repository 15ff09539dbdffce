"""What one run withholds on request stays out of the runs that leave with it, in whatever order they come."""

from collections.abc import Mapping

from accord_archive.model.base import WhyHidden
from accord_archive.model.run import Run
from accord_archive.privacy import copies_of, wordings


class Requested:
    """Like the archive, it knows a text in another run by its id and its wording together."""

    def __init__(self) -> None:
        self._runs_by_text: dict[tuple[str, str], set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._runs_by_text)

    def add(self, run: Run, private: Mapping[str, WhyHidden]) -> None:
        for name, wording in wordings(run).items():
            if private.get(name) == "requested":
                self._runs_by_text.setdefault((name, wording), set()).add(run.id)

    def copies_in(self, run: Run) -> dict[str, WhyHidden]:
        own = wordings(run)
        shared = {
            wording
            for name, wording in own.items()
            if any(other != run.id for other in self._runs_by_text.get((name, wording), ()))
        }
        return {name: "requested" for wording in shared for name in copies_of(wording, run, own)}
