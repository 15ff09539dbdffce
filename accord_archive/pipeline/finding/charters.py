"""Decides which charter a run is held to, so that a run cannot choose its own rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from os.path import relpath
from pathlib import Path, PurePath

from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.header import GITHUB, Header
from accord_archive.model.run import Run
from accord_archive.protocols import protocol_of
from accord_archive.settings import ProjectCharter, ProjectSettings
from accord_archive.text.display import names


def charter_changed(before: Header, now: Header) -> bool:
    """True if a run's charter differs from its earlier one, and the settings did not give it the new one.

    A charter that a run's first reading finds is no change, since the documents always had it.
    """
    differs = (before.charter, before.charter_from) != (now.charter, now.charter_from)
    return (
        differs
        and not now.charter_from
        and bool(before.charter or before.has_given_reading or not now.has_given_reading)
    )


def _charter_for(run: Run, charter: ProjectCharter) -> Charter:
    """Returns the charter for this run. For GitHub it drops "[bot]" from names, as the run's actors do."""
    terms = charter.terms
    for term, named in terms.items() if run.header.tool == GITHUB else ():
        if isinstance(named, list) and term != "failed-if":
            terms[term] = [name.removesuffix("[bot]") for name in named]
    return Charter.model_validate(terms)


@dataclass(frozen=True)
class Charters:
    """The project's charters, and the choice of one for each run."""

    by_name: Mapping[str, ProjectCharter]
    home: Path
    """The folder to which the `applies-to` patterns are relative."""
    earlier: Mapping[str | Path, Header] = field(default_factory=dict)
    """The headers of a base commit's runs, by id and by path. Those runs keep their charters."""
    is_gate: bool = False
    """True if runs are compared with a base commit, so that a new run is held to today's charter."""

    @classmethod
    def of(cls, project: ProjectSettings) -> "Charters":
        return cls(project.settings.charters, project.file.parent if project.file else Path.cwd())

    def _matching_path(self, run: Run) -> list[str]:
        """Returns the charters in force whose patterns match the run's file or a folder above it."""
        if not any(each.applies_to for each in self.by_name.values()):
            return []
        # A link counts both where it lies and where it leads.
        source = Path(run.source)
        paths = (
            PurePath(relpath(each, self.home.resolve()))
            for each in (source.resolve(), source.parent.resolve() / source.name)
        )
        places = [each.as_posix() for path in paths for each in (path, *path.parents)]

        def fits(pattern: str) -> bool:
            return any(fnmatchcase(place, PurePath(pattern).as_posix()) for place in places)

        return [name for name, each in self._in_force(run).items() if any(map(fits, each.applies_to or ()))]

    def _base_header(self, run: Run) -> Header | None:
        return (
            self.earlier.get(run.id) or self.earlier.get(Path(run.source).resolve()) if self.earlier else None
        )

    def _in_force(self, run: Run) -> dict[str, ProjectCharter]:
        """Returns the charters in force on the run's date, or today if it is new, undated or postdated.

        A run that had one of these charters at the base commit keeps it in place of any other dated one.
        """
        today, before = datetime.now(UTC).date(), self._base_header(run)
        if before and before.charter_from in self.by_name:
            return {
                name: each
                for name, each in self.by_name.items()
                if name == before.charter_from or not each.is_dated
            }
        uses_own_date = run.date and (before or not self.is_gate)
        day = min(run.date.date(), today) if run.date and uses_own_date else today
        return {name: each for name, each in self.by_name.items() if each.holds_on(day)}

    def _applying(self, run: Run) -> str | None:
        general = [name for name, each in self._in_force(run).items() if each.applies_to is None]
        found = self._matching_path(run) or general
        if len(found) > 1:
            advice = 'narrow their "applies-to", "from" or "until" in the settings'
            cause = f"the charters {names(found)} all apply to it; {advice}"
            raise AccordError(cause, run.source)
        return next(iter(found), None)

    def impose(self, run: Run) -> None:
        """Sets the run's charter in its header."""
        header = run.header
        if not protocol_of(run).charter_terms:
            header.charter = header.charter_from = None
            return
        header.charter_from = name = self._applying(run)
        if name is not None:
            header.charter = _charter_for(run, self.by_name[name])
        if before := self.changed_from(run):
            header.charter, header.charter_from = before.charter, before.charter_from

    def changed_from(self, run: Run) -> Header | None:
        """Returns the run's header at the base commit if its charter has changed since, or else None."""
        before = self._base_header(run)
        return before if before and charter_changed(before, run.header) else None

    def escaped_by(self, run: Run) -> str | None:
        """Returns how the run escapes the project's charters, or None if it does not."""
        protocol = protocol_of(run)
        if self.by_name and protocol.needs_charter and not run.header.charter_from:
            return f"no charter in the settings applies to this {run.protocol}"
        for name in self._matching_path(run) or filter(
            self.by_name.__contains__, [run.header.charter_from or ""]
        ):
            if unapplied := [term for term in self.by_name[name].terms if term not in protocol.charter_terms]:
                return f"the charter {name} sets {names(unapplied)}, which no {run.protocol} is held to"
        return None
