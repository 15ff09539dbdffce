"""Sorts Markdown files into records. It goes by names, front matter and the settings, and never by prose."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from os.path import relpath
from pathlib import Path, PurePath

from accord_archive.model.errors import AccordError
from accord_archive.model.frontmatter import keys_in
from accord_archive.model.run import stable_id
from accord_archive.protocols import readable
from accord_archive.readings.kinds import is_sub_folder, kind_of, protocol_by_names
from accord_archive.settings.mappings import DataMapping
from accord_archive.sources.files import Input
from accord_archive.text.jsonio import encodable

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")
DATA_SUFFIXES = (".json", ".yaml", ".yml", ".txt")
"""Such a file is one of a record's documents only if its reading cites it."""
READING = "reading.jsonl"
TEMPLATE = "minutes-template.md"
"""The template's file name. It declares a protocol for its copies, and is not a record itself."""
_QUOTED_NAME = re.compile(rb'"((?:[^"\\\n]|\\.){1,1000})"')


def is_markdown(file: Input) -> bool:
    return file.filename.lower().endswith(SUFFIXES)


def is_readme(path: Path) -> bool:
    return path.name.casefold().partition(".")[0] == "readme"


def reading_of(subject: Path) -> Path:
    """Returns the place where the reading of a folder or a lone file is kept."""
    return subject / READING if subject.is_dir() else subject.with_name(f"{subject.name}.{READING}")


def subject_of(reading: Path) -> Path | None:
    """Returns the folder or file that a reading of this name is about."""
    if reading.name == READING:
        return reading.parent
    name = reading.name.removesuffix(f".{READING}")
    return reading.with_name(name) if name not in ("", ".", "..", reading.name) else None


def protocol_in(text: str) -> str | None:
    """Returns the protocol that a document's front matter declares."""
    named = keys_in(text).get("protocol", "").strip().lower()
    return named if named and named in readable() else None


def is_declared(file: Input) -> bool:
    with suppress(AccordError):  # the full read will report the error
        return protocol_in(file.head().decode(errors="replace").replace("\r", "")) is not None
    return False


@dataclass(frozen=True)
class Layout:
    """What the settings say about a project's files. Patterns start at `home`, and `*` matches `/` too."""

    home: Path
    runs: Mapping[str, str | None] = field(default_factory=dict)
    """The patterns of paths that are each one record, with the protocol that they are declared to follow."""
    exclude: Sequence[str] = ()
    mappings: Mapping[str, DataMapping] = field(default_factory=dict)

    def _place(self, path: Path) -> PurePath:
        return PurePath(
            relpath(path.parent.resolve() / path.name if path.is_file() else path.resolve(), self.home)
        )

    def with_record(self, path: Path) -> "Layout":
        """Returns the layout in which this folder is one record."""
        return replace(self, runs={self._place(path).as_posix(): None, **self.runs})

    def id_of(self, path: Path) -> str:
        place = self._place(path)
        return stable_id("record", (path.resolve() if ".." in place.parts else place).as_posix())

    def entry_for(self, path: Path) -> str | None:
        """Returns the first of `runs` that names `path`. Only an exact one makes a record of a folder."""
        place = self._place(path).as_posix() if self.runs else ""
        fitting = (each for each in self.runs if fnmatchcase(place, PurePath(each).as_posix()))
        exact = (each for each in self.runs if place == PurePath(each).as_posix())
        return next(exact, None) or (next(fitting, None) if self.runs and path.is_file() else None)

    def mappings_for(self, file: Input) -> list[str]:
        """Returns the names of the mappings that have a pattern for this file."""
        if not self.mappings or (not file.named and self.excludes(file.path)):
            return []
        place = self._place(file.path).as_posix()
        return [
            name
            for name, mapping in self.mappings.items()
            if any(fnmatchcase(place, PurePath(pattern).as_posix()) for pattern in mapping.files)
        ]

    def excludes(self, path: Path) -> bool:
        place = self._place(path) if self.exclude else PurePath()
        places = [each.as_posix() for each in (place, *place.parents)]
        is_listed = any(fnmatchcase(each, PurePath(p).as_posix()) for p in self.exclude for each in places)
        return is_listed or path.name == TEMPLATE


@dataclass
class MarkdownRecord:
    """The folder or the lone file of one run."""

    path: Path
    source: str
    """The record's name in error messages."""
    id: str
    """The run id that is derived from the record's path."""
    files: dict[str, Input] = field(default_factory=dict)
    """The record's documents, keyed by the names that a reading cites."""
    reading: Input | None = None
    protocol: str | None = None
    """The protocol that the settings declare for it."""
    is_loose: bool = False
    """True for a lone file found in a given folder. It is a record only if its content says so."""


def names_in(reading: bytes) -> set[str]:
    """Returns the strings in a reading that look like file names, which include every cited document."""
    from accord_archive.readings.locating import cited_name
    from accord_archive.sources.jsonfiles import embedded

    suffixes = tuple(each.encode() for each in (*SUFFIXES, *DATA_SUFFIXES, ".gz", ".zst"))
    names = (name for name in set(_QUOTED_NAME.findall(reading)) if name.lower().endswith(suffixes))
    return {cited_name(embedded(b'"%b"' % name) or "") for name in names}


def name_within(folder: Path, file: Input) -> str:
    return encodable("/".join(file.path.parts[len(folder.parts) :]))


class _Sorter:
    def __init__(self, roots: Collection[Path], readings: Mapping[Path, Input], layout: Layout) -> None:
        self._roots, self._readings, self._layout = roots, readings, layout
        self._records: dict[Path, MarkdownRecord] = {}
        self._declared_folders: set[Path] = set()
        """The folders that are declared to be one record, with all their subfolders."""
        self._cited: dict[Path, set[str]] = {}
        for folder in filter(Path.is_dir, readings):
            with suppress(AccordError):
                self._cited[folder] = names_in(readings[folder].read())

    def _folders_above(self, file: Input) -> Iterator[Path]:
        for folder in file.path.parents:
            yield folder
            if folder in self._roots:
                return

    def _home(self, folder: Path) -> Path:
        """Returns the folder itself or, if it only holds some parts of a record, the one above."""
        is_its_own = folder in self._roots or folder in self._readings or folder in self._declared_folders
        return (
            folder
            if is_its_own or not is_sub_folder(folder.name, folder.parent.name)
            else self._home(folder.parent)
        )

    def _open(self, path: Path, source: str, *, is_loose: bool = False) -> MarkdownRecord:
        entry = self._layout.entry_for(path)
        self._records[path] = record = MarkdownRecord(path, source, self._layout.id_of(path))
        record.reading, record.protocol = self._readings.get(path), entry and self._layout.runs[entry]
        record.is_loose = is_loose and entry is None
        return record

    def _find_folders(self, homes: Mapping[Input, Path]) -> None:
        names: dict[Path, list[str]] = {}
        for file, home in homes.items():
            names.setdefault(home, []).append(name_within(home, file))
        by_names = (
            home
            for home, own in names.items()
            if protocol_by_names(own) and self._declared_folders.isdisjoint(home.parents)
        )
        for folder in sorted({*filter(Path.is_dir, self._readings), *self._declared_folders, *by_names}):
            self._open(folder, encodable(str(folder)))

    def _citing(self, file: Input) -> Path | None:
        above = self._folders_above(file) if self._cited else ()
        return next((f for f in above if name_within(f, file) in self._cited.get(f, ())), None)

    def _owner(self, file: Input, home: Path) -> Path | None:
        if file.path in self._readings or self._layout.entry_for(file.path):
            return None
        owner = (
            home
            if home in self._records
            else next((f for f in self._folders_above(file) if f in self._declared_folders), None)
        )
        # Declared minutes are a record of their own, unless they are what declares their folder.
        is_spoken_for = owner in self._declared_folders or owner in self._readings
        return None if owner and is_spoken_for and not kind_of(file.filename) and is_declared(file) else owner

    def sort(self, documents: Sequence[Input], data: Sequence[Input]) -> list[MarkdownRecord]:
        found = [file for file in documents if not file.named]
        self._declared_folders = {
            f.path.parent for f in found if kind_of(f.filename) == "overview" and is_declared(f)
        }
        if self._layout.runs:
            self._declared_folders.update(
                filter(self._layout.entry_for, {each for f in found for each in self._folders_above(f)})
            )
        home_of = cache(self._home)
        homes = {file: home_of(file.path.parent) for file in found}
        self._find_folders(homes)
        for file in (*documents, *data):
            owner = None if file.named else self._citing(file)
            if owner := owner or (self._owner(file, homes[file]) if file in homes else None):
                self._records[owner].files[name_within(owner, file)] = file
            elif file.named or file in homes or file.path in self._readings:
                record = self._open(file.path, file.name, is_loose=not file.named)
                record.files[encodable(file.path.name)] = file
        for record in self._records.values():
            record.files = dict(sorted(record.files.items(), key=lambda each: each[0].split("/")))
        kept = (record for record in self._records.values() if record.files or record.reading)
        return sorted(kept, key=lambda record: record.path.parts)


def records_among(
    documents: Sequence[Input],
    data: Sequence[Input],
    roots: Collection[Path],
    readings: Mapping[Path, Input],
    layout: Layout,
) -> list[MarkdownRecord]:
    """Returns the records that the files form.

    `roots` are the given paths, and `readings` are keyed by the folder or file that each describes.
    """
    return _Sorter(roots, readings, layout).sort(documents, data)
