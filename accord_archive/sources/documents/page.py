"""One Markdown document, from a file or from a host's log."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.frontmatter import charter_in
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import decode
from accord_archive.sources.markdown import Markdown, tidied
from accord_archive.sources.times import moment

_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.M | re.S)
_DATE = re.compile(r"\b20\d\d-\d\d-\d\d\b")
_DATE_LABEL = re.compile(r"date|convened|held", re.I)


@dataclass(eq=False)
class Page:
    path: str
    text: str
    logged: Source | None = None
    """Where a host's log shows it being written."""
    at: datetime | None = None
    writer: str | None = None

    @classmethod
    def of(cls, file: Input) -> "Page":
        return cls(file.name, decode(file.read("document_bytes"), file.name))

    def __post_init__(self) -> None:
        self.text = self.text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def tidy(self) -> str:
        """To search in. `text` is what gets archived."""
        return tidied(self.text)

    @cached_property
    def markdown(self) -> Markdown:
        return Markdown(self.text)

    @cached_property
    def prose(self) -> str:
        """Without its code blocks."""
        return _FENCED.sub("", self.tidy) if "```" in self.tidy or "~~~" in self.tidy else self.tidy

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return PurePosixPath(self.path.replace("\\", "/").removesuffix(".gz").removesuffix(".zst")).parts

    @property
    def name(self) -> str:
        return self.steps[-1] if self.steps else ""

    @property
    def stem(self) -> str:
        """The file's name as words."""
        return re.sub(r"[\W_]+", " ", self.name.rpartition(".")[0] or self.name)

    def stamp(self, line: int | None = None) -> dict[str, Any]:
        """The fields that place an event on `line`."""
        return {
            "source": self.logged or Source(path=self.path, line=line or 1),
            "at": self.at,
        }


def natural_order(page: Page) -> list[tuple[int, str]]:
    pieces = re.split(r"(\d{1,9})", "/".join(page.steps).casefold())
    return [(int(piece), "") if piece.isdecimal() else (-1, piece) for piece in pieces]


def declared(pages: Iterable[Page]) -> dict[str, Any]:
    """The header fields that front matter fixes."""
    keys = ("id", "amends", "reverses", "answers")
    fronts = [page.markdown.front_matter for page in pages]
    return {key: front[key][:200] for front in reversed(fronts) for key in keys if front.get(key)}


def charter_of(pages: Iterable[Page]) -> Charter | None:
    """From front matter."""
    stated = [(page, charter) for page in pages if (charter := charter_in(page.text, page.path))]
    for page, charter in stated[1:]:
        if charter != stated[0][1]:
            raise AccordError(f"charter: it differs from the one in {stated[0][0].path}", page.path, 1)
    return stated[0][1] if stated else None


def date_of(pages: Sequence[Page]) -> datetime | None:
    for page in pages:
        stated = [page.markdown.front_matter.get("date", "")]
        stated += [line.text for line in page.markdown.lines[:20] if _DATE_LABEL.match(line.text)]
        if day := next(filter(None, map(_DATE.search, stated)), None):
            return moment(day[0])
    return None
