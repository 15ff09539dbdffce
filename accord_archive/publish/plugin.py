"""The MkDocs plugin: one entry in mkdocs.yml adds an archive to that site."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from accord_archive.archive.keys import key_from_environment, load_signing_key
from accord_archive.archive.store import exists
from accord_archive.archive.verification import verify_archive
from accord_archive.model.errors import AccordError
from accord_archive.publish import urls
from accord_archive.publish.builder import Site
from accord_archive.publish.decision import Publisher
from accord_archive.publish.framing import Framing
from accord_archive.publish.site import check_key, complete
from accord_archive.settings import load_project
from accord_archive.system.parallel import no_progress
from accord_archive.text.display import one_line

os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")

_LEFT_OUT = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
_log = get_plugin_logger("accord-archive")


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (AccordError, OSError) as error:
        raise PluginError(f"accord-archive: {one_line(error)}") from None


class _LinkTarget(File):
    """Lets a page of the site link to a record as it would to any other: records/decisions/ID/index.md."""

    def __init__(self, url: str, config: MkDocsConfig) -> None:
        super().__init__(
            f"{url}index.md",
            None,
            config.site_dir,
            config.use_directory_urls,
            dest_uri=f"{url}index.html",
            inclusion=InclusionLevel.NOT_IN_NAV,
        )

    def is_documentation_page(self) -> bool:
        return False

    def copy_file(self, dirty: bool = False) -> None:
        """Copies nothing, since the record's page is written later."""


class _NoIndex(Page):
    """A page that navigation.indexes will not take for its section's front page, despite its name."""

    @property
    def is_index(self) -> bool:
        return False


class ArchivePlugin(Framing):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        self._home = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        with _reported():
            project = load_project(start=self._home)
        self._archive = self._home / (
            self.config.archive
            or (project.path(project.settings.archive).absolute() if project.file else "archive")
        )
        self._settings = project.publishing.model_copy(
            update={"title": self.config.title or project.publishing.title}
        )
        steps = [step for step in self.config.path.split("/") if step not in ("", ".")]
        if not steps or ".." in steps or steps[0] == "archive":
            raise PluginError(
                "accord-archive: path must name a folder of its own within the site, other than archive"
            )
        self.prefix = "/".join(steps) + "/"
        if config.nav is not None and f"{self.prefix}index.md" not in str(config.nav):
            config.nav.append({self._settings.title: self.navigation()})

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with _reported():
            if not exists(self._archive):
                raise AccordError(
                    "there is no archive here; make one with accord-archive seal", self._archive
                )
            verification = verify_archive(self._archive)
            verification.refuse_newer_formats()
            if verification.problems or verification.ledger is None:
                raise AccordError(f"the archive does not verify: {verification.problems[0]}", self._archive)
            self._ledger = verification.ledger
            self._key = (
                load_signing_key(self._home / self.config.key) if self.config.key else key_from_environment()
            )
            check_key(self._key, self._ledger)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        own = tuple(self.prefix + each for each in (*filter(None, urls.SECTIONS), urls.DATA, "index.html"))
        for file in (
            each for each in files if each.dest_uri.startswith(own) and each.inclusion not in _LEFT_OUT
        ):
            raise PluginError(
                f"accord-archive: the records would replace {file.src_uri}; move that file, or set "
                "another path"
            )
        for run, part in product(self._ledger.runs, ("", "transcript/")):
            files.append(_LinkTarget(f"{self.prefix}{urls.decision(run)}{part}", config))
        return super().on_files(files, config=config)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        """Gathers the archive's pages in one titled section, if the site has no nav of its own."""
        pages = [page for page in nav.pages if page.file.src_uri in self._places]
        front = next((page for page in pages if self._places[page.file.src_uri] == ""), None)
        if config.nav is None and front and (section := front.parent):
            order = list(self._places)
            ours = {id(each) for page in pages for each in (page, page.parent)}
            rest = [child for child in section.children if id(child) not in ours]
            section.title = self._settings.title
            section.children = [*sorted(pages, key=lambda page: order.index(page.file.src_uri)), *rest]
            for page in pages:
                page.parent = section
        for page in (page for page in pages if page is not front):
            page.__class__ = _NoIndex
        return nav

    @event_priority(-200)  # last, so that no other plugin reads logged text or changes a signed page
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        root, ledger = Path(config.site_dir), self._ledger
        publisher = Publisher(
            ledger.origin,
            ledger.key.fingerprint,
            config.site_url,
            self._settings.key_posted_at,
            "../" * self.prefix.count("/"),
        )
        with _reported():
            published = complete(
                Site(self._archive, root, self.prefix, self.frames, publisher, self._settings),
                root,
                ledger,
                self._key,
                1,
                no_progress,
            )
        for warning in published.warnings:
            _log.info(warning)

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        server.watch(str(self._archive))
