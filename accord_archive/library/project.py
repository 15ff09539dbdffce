"""The `Project` class, through which a program does what the command line does."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from accord_archive import settings
from accord_archive.library.config import Config, StrPath, settings_for
from accord_archive.library.results import CheckResult, SealedRun, SealResult, VerifyResult
from accord_archive.model.errors import AccordError
from accord_archive.pipeline import checking
from accord_archive.pipeline.finding.archives import is_sealed
from accord_archive.pipeline.finding.runs import ReadRequest, RunFilter

if TYPE_CHECKING:
    from accord_archive.library.recorder import Recorder
    from accord_archive.library.search import Decision, Index

RunLog = Sequence[dict[str, Any]]
Progress = Callable[[str, int, int], None]
"""A callback that takes a stage's name, the number of items done, and the total."""


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AccordError.from_os(error) from None


def _as_list(given: Any) -> list[Any]:
    """Returns the values as a list. A single string or path counts as one value."""
    return [given] if isinstance(given, str | PathLike) else list(given)


class Project:
    """A folder of decisions with its settings, which are read again for each call."""

    def __init__(
        self,
        folder: StrPath | None = None,
        *,
        config: Config = None,
        progress: Progress | None = None,
        workers: int = 1,
    ) -> None:
        """Opens `config`, or else the settings that are nearest to `folder` or to the current one."""
        if folder is not None and not Path(folder).is_dir():
            raise AccordError("this is no folder; give a settings file as config=", folder)
        self._folder, self._progress, self._workers = Path(folder or "").absolute(), progress, workers
        self._config = Path(config).absolute() if config else config
        self._index: tuple[object, Index] | None = None
        self._settings()

    @classmethod
    def init(cls, folder: StrPath = ".") -> Self:
        """Opens the folder's project. If it has none, it first makes settings, a key and an archive."""
        from accord_archive.library.setting_up import set_up

        if settings.project_in(Path(folder)) is None:
            with _file_errors():
                set_up(Path(folder), ["decisions"], None, None)
        return cls(folder)

    def _settings(self) -> settings.ProjectSettings:
        found = (
            settings.load_project(start=self._folder) if self._config is None else settings_for(self._config)
        )
        return found if found.file or self._folder == Path.cwd() else replace(found, folder=self._folder)

    def _tracked(self, work: Iterable[Any], total: int, stage: str) -> Iterator[Any]:
        for done, each in enumerate(work, 1):
            if self._progress:
                self._progress(stage, done, total)
            yield each

    def _request(
        self, paths: Sequence[StrPath | RunLog], runs: Sequence[str] = (), protocols: Sequence[str] = ()
    ) -> ReadRequest:
        if any(not isinstance(each, str | PathLike | list | tuple) for each in paths):
            raise AccordError("give a path, or a run as a list: its header, and then its events")
        return ReadRequest(
            self._settings(),
            [Path(path) for path in paths if isinstance(path, str | PathLike)],
            RunFilter(_as_list(runs), _as_list(protocols)),
            self._workers,
            self._tracked,
            logs=[log for log in paths if not isinstance(log, str | PathLike)],
        )

    def check(
        self,
        *paths: StrPath | RunLog,
        runs: Sequence[str] = (),
        protocols: Sequence[str] = (),
        reading: StrPath | None = None,
        require_outcome: bool | None = None,
        allow_unconfirmed: bool | None = None,
        allow_empty: bool = False,
    ) -> CheckResult:
        """Checks the runs in `paths`, or in the project's sources. Unreadable input is listed in `errors`."""
        request = self._request(paths, runs, protocols)
        project = request.project.changed(
            require_outcome=require_outcome, allow_unconfirmed=allow_unconfirmed
        )
        checked = checking.check(
            replace(request, project=project, reading=Path(reading) if reading else None)
        )
        if not (checked.audits or checked.errors or allow_empty):
            checked.errors.append(request.found_nothing)
        return CheckResult.of(checked)

    def seal(
        self,
        *paths: StrPath,
        runs: Sequence[str] = (),
        withhold: Sequence[str] = (),
        publish_drafts: bool = False,
        recheck: bool = False,
        key: StrPath | None = None,
    ) -> SealResult:
        """Checks the runs and appends them to the archive. Raises, sealing nothing, for unreadable input."""
        from accord_archive.pipeline.sealing.job import Sealing
        from accord_archive.pipeline.sealing.opening import signing_key

        request = self._request(paths, runs)
        sealing = Sealing(request, None, None, publish_drafts, _as_list(withhold), recheck=recheck)
        with _file_errors():
            signer = signing_key(request.project, Path(key) if key else None)
            with sealing.batch(signer) as batch:
                sealed = sealing.seal(batch, signer)
        warnings = [
            *batch.warnings,
            *sealed.warnings,
            *(sealed.witnesses.warnings if sealed.witnesses else ()),
        ]
        done = [SealedRun(each.run, each.action, each.private) for each in sealed.steps]
        return SealResult(sealing.root, sealed.entries, done, warnings)

    def build(
        self,
        *paths: StrPath,
        runs: Sequence[str] = (),
        withhold: Sequence[str] = (),
        publish_drafts: bool = False,
        recheck: bool = False,
        key: StrPath | None = None,
    ) -> SealResult:
        """Seals the runs, verifies the archive and publishes it. A breach is published as such."""
        from accord_archive.pipeline.publishing import publish
        from accord_archive.pipeline.sealing.opening import signing_key
        from accord_archive.publish.output import check_site_folder

        project = self._settings()
        site = project.path(project.settings.site)
        with _file_errors():
            check_site_folder(site, project.path(project.settings.archive))
            sealed = self.seal(
                *paths, runs=runs, withhold=withhold, publish_drafts=publish_drafts, recheck=recheck, key=key
            )
            signer = signing_key(project, Path(key) if key else None)
            published = publish(project, sealed.archive, site, signer, self._workers, self._tracked)
        for problem in published.problems:
            raise AccordError(f"it does not verify, so it was not published: {problem}", sealed.archive)
        return replace(sealed, site=site, warnings=[*sealed.warnings, *published.warnings])

    def verify(
        self,
        target: StrPath | None = None,
        *,
        trust: StrPath | Sequence[StrPath] = (),
        since: StrPath | None = None,
        archive_only: bool = False,
        strict: bool = False,
        signers: StrPath | None = None,
        policy: StrPath | None = None,
    ) -> VerifyResult:
        """Verifies an archive, a site, a site's URL or a proof. The settings give the defaults."""
        from accord_archive.pipeline.verifying import targets
        from accord_archive.pipeline.verifying.options import VerifyOptions, with_trust
        from accord_archive.pipeline.verifying.report import as_report

        project = self._settings()
        name = fspath(project.path(project.settings.archive) if target is None else target)
        with _file_errors():
            options = with_trust(
                VerifyOptions(archive_only=archive_only, workers=self._workers, strict=strict),
                project,
                name,
                keys=map(fspath, _as_list(trust)),
                since=Path(since) if since else None,
                signers=Path(signers) if signers else None,
                policy=Path(policy) if policy else None,
            )
            result = targets.verify(project, name, options)
        return VerifyResult.of(as_report(name, result, options))

    def _indexed(self, paths: Sequence[StrPath]) -> "Index":
        from accord_archive.library.search import Index, input_state

        request = self._request(paths)
        if not paths:
            archive = request.project.path(request.project.settings.archive)
            usual = [*request.project.sources, *[archive] * is_sealed(archive)]
            request = replace(request, paths=[each for each in usual if each.exists()])
        with _file_errors():
            state = input_state(request)
        if self._index is None or self._index[0] != state:
            self._index = state, Index(request)
        return self._index[1]

    def decisions(
        self,
        words: str = "",
        *,
        paths: Sequence[StrPath] = (),
        only_in_force: bool = False,
        only_open_dissent: bool = False,
        limit: int | None = None,
    ) -> "list[Decision]":
        """Returns decisions from the sources and the archive: the best match for `words`, or newest, first.

        Raises AccordError for unreadable input, since that may hold the decision that reversed another.
        """
        from accord_archive.pipeline.listing import Wanted

        index = self._indexed(_as_list(paths))
        for error in index.errors:
            raise error
        return index.find(words, Wanted(frozenset(["in force"] * only_in_force), only_open_dissent), limit)

    def record(
        self,
        title: str,
        members: Iterable[str | Mapping[str, str]],
        *,
        protocol: str = "board",
        path: StrPath | None = None,
        **header: Any,
    ) -> "Recorder":
        """Begins a run log, by default in the first source. A member is a name, or an actor with a role."""
        from accord_archive.library.recorder import Recorder
        from accord_archive.recorder.writer import new_id
        from accord_archive.text.slugs import slug

        project, header = self._settings(), {"id": new_id(protocol), **header}
        actors = [{"id": each} if isinstance(each, str) else each for each in _as_list(members)]
        if all(each.get("role") != "facilitator" for each in actors):
            actors.insert(0, {"id": "facilitator", "role": "facilitator"})
        path = path or project.first_folder / f"{slug(str(header['id']))}.jsonl"
        config: Config = project.file or False
        return Recorder.start(path, protocol=protocol, title=title, actors=actors, config=config, **header)
