"""The settings file, for the CLI, the plugin and the library alike."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, model_validator

from accord_archive.model.base import Id, Model, Severity, describe
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.limits import Limits
from accord_archive.model.policy import Edit, Waiver
from accord_archive.settings.mappings import DataMapping

FILE_NAME = "accord-archive.toml"
TABLE = "accord-archive"


class _Table(Model):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))


class Publishing(_Table):
    title: str = "Decision records"
    description: str = ""
    logo: str | None = None
    """The path of an image file."""
    url: str | None = None
    """The address at which the site is served. The feed and the sitemap need it."""
    key_posted_at: list[str] = []
    """Other places where readers can find the public key."""
    search_transcripts: bool = False
    """If true, the site's search covers transcripts too, which makes its index much larger."""


class RunSettings(_Table):
    protocol: Literal["board", "council"] | None = None
    """Declares that the Markdown at this path follows the grammar of minutes."""
    id: Id | None = None
    """The run's id, in place of the one that its source gives."""
    amends: Id | None = None
    """This and the next three name earlier runs, as the same keys do in a run log's header."""
    reverses: Id | None = None
    answers: Id | None = None
    reviews: Id | None = None


class ProjectCharter(Charter):
    applies_to: list[str] | None = Field(default=None, alias="applies-to")
    """Path patterns, from the settings file's folder. By default, every run that has no other charter."""
    first_day: Annotated[date, Field(strict=False)] | None = Field(default=None, alias="from")
    """The first day of the runs that this charter applies to."""
    last_day: Annotated[date, Field(strict=False)] | None = Field(default=None, alias="until")
    """The last day of the runs that this charter applies to. Both "from" and "until" are included."""

    @model_validator(mode="after")
    def _has_a_day(self) -> Self:
        if not self.holds_on(self.first_day or self.last_day or date.min):
            raise ValueError('"until" is before "from"')
        return self

    @property
    def is_dated(self) -> bool:
        return bool(self.first_day or self.last_day)

    def holds_on(self, day: date) -> bool:
        return (self.first_day or day) <= day <= (self.last_day or day)


class Settings(_Table):
    """accord-archive.toml, or [tool.accord-archive] in pyproject.toml. Paths start at that file's folder."""

    sources: list[str] = []
    """The files and folders to read when a command is given none. By default, the project's folder."""
    exclude: list[str] = []
    """Patterns of Markdown files, mapped files and folders to skip when a folder is searched for records."""
    archive: str = "archive"
    site: str = "build/site"
    key: str = ".accord-archive/signing.key"
    """The private key that seals the archive. Keep it out of version control."""
    origin: str | None = None
    """The archive's name. Once it is set, a missing archive is an error."""
    trust: list[str] = []
    """The keys that `verify` trusts, as public key files or fingerprints."""
    publish_drafts: bool = False
    """If true, blind drafts are published. By default they are sealed, but withheld."""
    fail_on: Literal["error", "warning", "never"] = "error"
    """The least severity of a breach that fails `check`."""
    select: list[str] = []
    """The rules or families to check. An empty list means all."""
    ignore: list[str] = []
    """The rules or families to leave out."""
    severity: dict[str, Severity] = {}
    """Another severity for a rule, by the rule's id."""
    require: list[str] = []
    """The invariants that fail the check if they are unproven."""
    require_outcome: bool = False
    """If true, a run fails the check unless its members reached agreement."""
    allow_unconfirmed: bool = False
    """If true, a run passes even if its evidence cannot show its outcome or a term of its charter."""
    new_waivers: Literal["list", "refuse"] = "list"
    """What --since-ref does with a waiver that the base commit does not have."""
    signers: str | None = None
    """An allowed_signers file, which says whose key is whose."""
    require_signatures: bool = False
    """If true, an approval counts only if its actor signed it with their own key."""
    witnesses: str | None = None
    """A C2SP policy file, whose witnesses are asked to cosign each seal."""
    waivers: list[Waiver] = []
    edits: list[Edit] = []
    runs: dict[str, RunSettings] = {}
    """Settings for single runs, by the path of the folder or file. A pattern may set the protocol of many."""
    charters: dict[Id, ProjectCharter] = {}
    """Charters by name. One that applies to a run replaces the run's own."""
    mappings: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")], DataMapping] = {}
    """Data mappings by name. The name starts the id of each run that the mapping reads."""
    publish: Publishing | None = None
    limits: Limits | None = None


@dataclass(frozen=True)
class ProjectSettings:
    """Settings, with the file that they came from."""

    settings: Settings
    file: Path | None = None
    folder: Path | None = None
    """The folder that paths start from if there is no file. By default, the current one."""

    def path(self, setting: str) -> Path:
        """Returns a path from the settings, relative to the current folder unless it is absolute."""
        path = Path(setting).expanduser()
        start = self.file.parent if self.file else self.folder
        return path if start is None or path.is_absolute() else Path(os.path.relpath(start / path))

    @property
    def home(self) -> Path:
        """The settings file's folder. Without a file, the repository's root, or else the project's folder."""
        here = self.folder or Path.cwd()
        roots = (folder for folder in (here, *here.parents) if (folder / ".git").exists())
        return self.file.parent if self.file else next(roots, here)

    @property
    def sources(self) -> list[Path]:
        return [self.path(source) for source in self.settings.sources or ["."]]

    @property
    def first_folder(self) -> Path:
        """The first source that is not a file. New records are put there."""
        return next((each for each in self.sources if not each.is_file()), self.path("."))

    def is_source(self, path: Path) -> bool:
        """True if the settings name sources, and `path` is in one of them."""
        sources = self.sources if self.settings.sources else ()
        return any(path.resolve().is_relative_to(source.resolve()) for source in sources)

    @property
    def limits(self) -> Limits:
        return self.settings.limits or Limits.model_construct()

    @property
    def publishing(self) -> Publishing:
        return self.settings.publish or Publishing()

    def changed(self, **values: Any) -> "ProjectSettings":
        """Returns a copy with these settings replaced. A value of None leaves its setting unchanged."""
        given = {name: value for name, value in values.items() if value is not None}
        return ProjectSettings(self.settings.model_copy(update=given), self.file, self.folder)


def _text_of(file: Path) -> str:
    data = file.read_bytes()
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


def text_with(file: Path, values: Mapping[str, str | list[str]]) -> str:
    """Returns the text of a settings file with these values set. Its comments and other lines stay."""
    text = _text_of(file) if file.exists() else ""
    expected, is_shared = tomllib.loads(text), file.name == "pyproject.toml"
    (expected.setdefault("tool", {}).setdefault(TABLE, {}) if is_shared else expected).update(values)
    header = re.search(rf"^\[tool\.{TABLE}\].*\n", text, re.M) if is_shared else None
    start = header.end() if header else 0
    own, *rest = re.split(r"(?m)^(?=[ \t]*\[)", text[start:], maxsplit=1)
    for name, value in values.items():
        line = f"{name} = {json.dumps(value, ensure_ascii=False)}"
        old = re.search(rf"""^[ \t]*{name}[ \t]*=[ \t]*(\[[^\]]*\]|"(\\.|[^"])*"|'[^']*')""", own, re.M)
        own = own[: old.start()] + line + own[old.end() :] if old else f"{line}\n{own}"
    text = "".join([text[:start], own, *rest])
    with suppress(ValueError):  # TOML has more spellings than the patterns know, so the result is read back
        if tomllib.loads(text) == expected:
            return text
    place = f"under [tool.{TABLE}]" if is_shared else "at its top"
    raise AccordError(f"it cannot be edited safely; write {', '.join(values)} as name = value {place}", file)


def _table(file: Path) -> Any:
    try:
        document = tomllib.loads(_text_of(file))
    except OSError as error:
        raise AccordError.from_os(error, file) from None
    except (ValueError, RecursionError) as error:
        raise AccordError(f"not valid TOML: {error}", file) from None
    if file.name != "pyproject.toml":
        return document
    tools = document.get("tool")
    return tools.get(TABLE) if isinstance(tools, dict) else None


def _parsed(table: Any, file: Path) -> ProjectSettings:
    try:
        return ProjectSettings(Settings.model_validate(table), file)
    except ValidationError as error:
        raise AccordError(describe(error, Settings), file) from None


def project_in(folder: Path) -> ProjectSettings | None:
    for file in (folder / FILE_NAME, folder / "pyproject.toml"):
        if file.is_file() and (table := _table(file)) is not None:
            return _parsed(table, file)
    return None


def default_project() -> ProjectSettings:
    return ProjectSettings(Settings.model_construct())


def load_project(file: Path | None = None, start: Path | None = None) -> ProjectSettings:
    """Returns the settings in `file`, or the nearest ones from `start` up to the repository's root."""
    if file is not None:
        return _parsed(_table(file) or {}, file.absolute())
    here = (start or Path.cwd()).absolute()
    for folder in (here, *here.parents):
        if project := project_in(folder):
            return project
        if (folder / ".git").exists():
            break
    return default_project()
