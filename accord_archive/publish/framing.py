"""The part of the plugin that has MkDocs render the theme's frames."""

from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from accord_archive.publish import urls
from accord_archive.publish.frames import BODY, INNER, TITLE, Frames


class FrameOptions(Config):  # type: ignore[no-untyped-call]
    archive = option.Optional(option.Type(str))
    """The archive's path, from mkdocs.yml's folder. By default, the one in the settings."""
    path = option.Type(str, default="records")
    title = option.Optional(option.Type(str))
    key = option.Optional(option.Type(str))
    """The private key that signs the whole site. By default, the one in $ACCORD_ARCHIVE_KEY."""


class Framing(BasePlugin[FrameOptions]):  # type: ignore[no-untyped-call]
    """Adds a stand-in page for each frame, and keeps its HTML instead of letting it be written."""

    prefix = ""
    hidden = "toc"

    def navigation(self) -> list[dict[str, Any]]:
        return [{urls.SECTIONS[url]: f"{self.prefix}{url}index.md"} for url in urls.TABS]

    @property
    def frames(self) -> Frames:
        return Frames(dict(sorted(self._rendered.items())))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._places = {f"{self.prefix}{url}index.md": url for url in (*urls.SECTIONS, *INNER)}
        self._rendered: dict[str, str] = {}
        for path, url in self._places.items():
            front = (
                f"---\ntitle: {urls.SECTIONS.get(url, TITLE)}\nhide: [{self.hidden}]\nsearch: {{exclude: "
                f"true}}\n---\n"
            )
            inclusion = InclusionLevel.INCLUDED if url in urls.TABS else InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, path, content=front, inclusion=inclusion))
        return files

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return f"<h1>{BODY}</h1>" if page.file.src_uri in self._places else html

    @event_priority(-100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if page.file.src_uri in self._places:
            self._rendered[self._places[page.file.src_uri]] = output
            return "" if self._places[page.file.src_uri] in INNER else output
        return output
