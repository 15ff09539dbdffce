"""The MkDocs plugin: one entry in mkdocs.yml adds an archive to that site."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority, get_plugin_logger

from accord_archive.archive.keys import key_from_environment, load_signing_key
from accord_archive.archive.store import exists
from accord_archive.archive.verification import verify_archive
from accord_archive.model.display import one_line
from accord_archive.model.errors import AccordError
from accord_archive.parallel import no_progress
from accord_archive.publish.builder import Site
from accord_archive.publish.decision import Publisher
from accord_archive.publish.framing import Framing
from accord_archive.publish.site import check_key, complete
from accord_archive.settings import load_project

os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")

_log = get_plugin_logger("accord-archive")


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (AccordError, OSError) as error:
        raise PluginError(f"accord-archive: {one_line(error)}") from None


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
