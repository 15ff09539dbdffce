"""Evaluates a mapping's expressions in one file, and notices those that find nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath
from typing import Any

from accord_archive.model.base import Source, suggestion
from accord_archive.model.errors import AccordError
from accord_archive.settings.mappings import DataMapping, compiled
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import dict_of
from accord_archive.sources.mapped.formats import load
from accord_archive.sources.times import moment

_NEVER_OPTIONAL = ("runs", "votes", "member", "vote")
_OUTER_NAMES = ("_file", "_name", "_run")


@dataclass(slots=True)
class LocatedValue:
    """A value in which expressions are evaluated, with its location: the whole file, a run or a vote."""

    value: Any
    line: int | None = None
    pointer: str | None = None
    run: Any = None
    """For a vote, the run that holds it."""
    key: str = ""
    """For a vote in an object, its key."""


def _filled(value: Any) -> Any:
    """Returns a copy with "" for each null and in each empty list, to tell those from a missing key."""
    if isinstance(value, dict):
        return {key: _filled(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each) for each in value] or [""]
    return "" if value is None else value


def _is_nothing(value: Any) -> bool:
    return value is None or (isinstance(value, list) and all(each is None for each in value))


def _keys_near(expression: str, value: Any) -> str:
    """Returns a hint that lists the keys where a dotted path stops matching. It quotes no value."""
    steps, reached = expression.split("."), []
    while len(steps) > 1 and isinstance(dict_of(value).get(steps[0]), dict):
        reached.append(steps.pop(0))
        value = value[reached[-1]]
    place = f"under {'.'.join(reached)}" if reached else "there"
    if isinstance(value, list):
        value, place = next(iter(value), None), "of the first element of the list there"
    keys = [key[:60] for key in dict_of(value)]
    listed = ", ".join(keys[:40]) + ", ..." * (len(keys) > 40)
    return f"the keys {place} are {listed}{suggestion(steps[0], keys)}" if keys else "there are no keys there"


class Lookup:
    def __init__(self, file: Input, name: str, mapping: DataMapping) -> None:
        self.file, self.name, self.mapping = file, name, mapping
        data, self._lines = load(file)
        self.top = LocatedValue(data)
        self._expressions = mapping.expressions
        self._searches = {
            setting: (compiled(each, mapping.is_for_tables), any(name in each for name in _OUTER_NAMES))
            for setting, each in self._expressions.items()
        }
        self._found: set[str] = set()
        self._missed: dict[str, list[LocatedValue]] = {}

    def place(self, value: Any, pointer: str, within: LocatedValue, key: str = "") -> LocatedValue:
        if line := self._lines.get(id(value)):
            return LocatedValue(value, line, None, within.value, key)
        return LocatedValue(
            value, within.line, ", ".join(filter(None, (within.pointer, pointer))), within.value, key
        )

    def source(self, place: LocatedValue) -> Source:
        return Source(path=self.file.name, line=place.line, pointer=place.pointer)

    def error(self, setting: str, problem: str, place: LocatedValue) -> AccordError:
        where = f"in {place.pointer}, " if place.pointer else ""
        written = f" = `{self._expressions[setting]}`" if setting in self._expressions else ""
        return AccordError(
            f"{where}mappings.{self.name}.{setting}{written} {problem}", self.file.name, place.line
        )

    def not_found(self, setting: str, place: LocatedValue, advice: str = "") -> AccordError:
        keys = _keys_near(self._expressions.get(setting, ""), place.value)
        return self.error(setting, f"finds nothing; {keys}{advice}", place)

    def _search(self, setting: str, place: LocatedValue, value: Any) -> Any:
        search, looks_outside = self._searches[setting]
        if looks_outside:  # JMESPath has no way to reach what encloses a value
            outer = self.top.value, PurePath(self.file.filename).stem, place.run
            value = dict(zip(_OUTER_NAMES, outer, strict=True)) | dict_of(value)
        try:
            return search(value)
        except (ValueError, TypeError) as error:
            # The library's message would quote the data, which may be private.
            name = getattr(error, "function_name", None)
            problem = f"gives {f'{name}()' if name else 'an operator'} a value that it cannot take"
            raise self.error(setting, problem, place) from None

    def get(self, setting: str, place: LocatedValue) -> Any:
        """Returns a setting's value at `place`, or None if the setting is unset or finds nothing."""
        if setting not in self._searches:
            return None
        value = self._search(setting, place, place.value)
        if setting not in self._found:
            if _is_nothing(value):
                self._missed.setdefault(setting, []).append(place)
            else:
                self._found.add(setting)
        return value

    def is_blank(self, setting: str, place: LocatedValue) -> bool:
        """True if a setting that found nothing points at a null or an empty list, and not a missing key."""
        try:
            return not _is_nothing(self._search(setting, place, _filled(place.value)))
        except AccordError:
            return False

    def as_text(self, setting: str, value: Any, place: LocatedValue) -> str:
        if isinstance(value, str):
            return value.strip()
        if isinstance(value, dict | list):
            kind = "a list" if isinstance(value, list) else "an object"
            raise self.error(setting, f"gives {kind}, and not one value; {_keys_near('', value)}", place)
        is_whole = isinstance(value, float) and value.is_integer()
        return "" if value is None else str(int(value) if is_whole else value).lower()

    def text(self, setting: str, place: LocatedValue) -> str:
        return self.as_text(setting, self.get(setting, place), place) if setting in self._searches else ""

    def texts(self, setting: str, place: LocatedValue) -> list[str]:
        """Returns a setting's value as strings: one value, a list's elements, or an object's keys."""
        value = self.get(setting, place)
        values = value if isinstance(value, list | dict) else [value]
        return [self.as_text(setting, each, place) for each in values]

    def distinct(self, setting: str, places: Sequence[LocatedValue]) -> list[str]:
        """Returns the values that a run's rows have for a setting, each once and without blanks."""
        if setting not in self._searches:
            return []
        return list(dict.fromkeys(filter(None, (self.text(setting, place) for place in places))))

    def time(self, setting: str, places: Sequence[LocatedValue]) -> datetime | None:
        for written in self.distinct(setting, places):
            if found := moment(written):
                return found
            problem = "gives no time that is certain; write it as 2027-01-31T09:30:00Z, or in Unix seconds"
            raise self.error(setting, problem, places[0])
        return None

    def refuse_what_found_nothing(self) -> None:
        """Raises AccordError if a setting found nothing anywhere, since it is probably misspelt."""
        for setting, places in self._missed.items():
            if setting not in self._found and not any(self.is_blank(setting, place) for place in places):
                advice = ". If a whole file may lack it, write not_null(EXPRESSION, '')"
                raise self.not_found(setting, places[0], advice * (setting not in _NEVER_OPTIONAL))
