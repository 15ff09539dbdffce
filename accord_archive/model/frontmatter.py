"""The YAML block at the top of a document."""

import re

from pydantic import ValidationError

from accord_archive.model.base import describe
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError

FRONT_MATTER = re.compile(r"\A\s{0,20}---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.S)

# Matches only this key and what is indented under it, so bad YAML elsewhere does no harm.
_CHARTER = re.compile(r"^charter[ \t]*:.*(?:\n(?:[ \t#}].*)?$)*", re.M | re.I)
_ENTRY = re.compile(r"^(\w[\w-]*)[ \t]*:(.*(?:\n(?:[ \t}\]-].*)?$)*)", re.M)
_PLAIN = re.compile(r"[\w ./-]*")


def keys_in(text: str) -> dict[str, str]:
    """Returns the front matter's keys, in lower case, with their values as text.

    Each key is parsed apart, so that a slip under one of them does not hide the others.
    """
    front, found = FRONT_MATTER.match(text), {}
    for entry in _ENTRY.finditer(front[1].replace("\u00a0", " ")) if front else ():
        found[entry[1].lower()] = entry[2].strip() if _PLAIN.fullmatch(entry[2]) else _value_of(entry[0])
    return found


def _value_of(entry: str) -> str:
    import yaml

    try:
        # BaseLoader makes strings only. Nested values are not expanded, so aliases cannot blow up.
        (value,) = yaml.load(entry, Loader=yaml.BaseLoader).values()
    except (yaml.YAMLError, ValueError, AttributeError, RecursionError):
        return entry.partition(":")[2].strip()
    return ", ".join(
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)
    )


def charter_in(text: str, path: str) -> Charter | None:
    """Returns the charter in a document's front matter, or None if it has none.

    A `charter` whose value is not a table, such as a name, is taken to be another tool's key.
    """
    front = FRONT_MATTER.match(text)
    if not front or not (found := _CHARTER.search(text, *front.span(1))):
        return None
    import yaml

    line = text.count("\n", 0, found.start()) + 1
    try:
        (terms,) = yaml.safe_load(found[0].replace("\u00a0", " ")).values()
    except (yaml.YAMLError, ValueError, AttributeError, RecursionError):
        if "\n" not in found[0].strip() and "{" not in found[0]:
            return None
        raise AccordError("charter: this is not valid YAML", path, line) from None
    try:
        return Charter.model_validate(terms) if isinstance(terms, dict) else None
    except ValidationError as error:
        raise AccordError(f"charter: {describe(error, Charter)}", path, line) from None
