"""Loads a JSON, JSON Lines, YAML or CSV file as plain data, with its values as they were written."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from accord_archive.model.errors import AccordError
from accord_archive.settings.mappings import TABLE_SUFFIXES
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import TORN, decode, dicts_of, one_per_line, parse, records

Lines = dict[int, int]
"""The line on which an object starts, by the object's `id()`."""

_DEEPEST = 200
_YAML_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def load(file: Input) -> tuple[Any, Lines]:
    """Returns the file's value, or the list of its lines, rows or documents. Its suffix names its format."""
    name, lines = file.filename.lower(), Lines()
    if not (data := file.read()).strip():
        raise AccordError("the file is empty", file.name)
    if name.endswith(TABLE_SUFFIXES):
        return list(_rows(decode(data, file.name), file, lines)), lines
    has_lines = name.endswith((".jsonl", ".ndjson"))
    if name.endswith((".yaml", ".yml")):
        values = _yaml_documents(decode(data, file.name), file, lines)
    elif has_lines or one_per_line(data):
        values = []
        for line, value in records(file):
            if value is TORN:
                raise AccordError(
                    "the last line is cut off; check the file once it is whole", file.name, line
                )
            values.append(value)
            lines[id(value)] = line
    else:
        values = [parse(data, file.name)]
    return values[0] if len(values) == 1 and not has_lines else values, lines


def _rows(text: str, file: Input, lines: Lines) -> Iterator[dict[str, str]]:
    # Excel may name the delimiter in a first line of its own, "sep=;".
    first = text.lstrip()[:10_000].splitlines()[0]
    delimiter = max(",;\t", key=re.sub(r'"[^"]*"', "", first).count)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    columns, ended = list[str](), 0
    try:
        for raw in reader:
            cells, line, ended = [cell.strip() for cell in raw], ended + 1, reader.line_num
            if not any(cells) or (line == 1 and cells[0] == "sep=") or cells == columns:
                continue
            if not columns:
                columns = cells
                if twice := next((name for name in columns if name and columns.count(name) > 1), None):
                    raise AccordError(f'two columns are named "{twice[:80]}"', file.name, line)
            elif any(cells[len(columns) :]):
                cause = "this row has more cells than the first, which must name the columns"
                raise AccordError(cause, file.name, line)
            else:
                row = dict(zip(columns, cells, strict=False))
                lines[id(row)] = line
                yield row
    except csv.Error as error:
        raise AccordError(f"not valid CSV: {error}", file.name, ended + 1) from None


@dataclass
class _Collection:
    """A YAML sequence or mapping that is still being read."""

    anchor: str | None
    line: int
    size_before: int
    values: list[Any] = field(default_factory=list)


def _yaml_scalar(event: Any) -> Any:
    """Returns a scalar's value without PyYAML's conversions, which make `no` false and 1.10 into 1.1."""
    if not event.implicit[0]:  # it is quoted
        return event.value
    if _WHOLE_NUMBER.fullmatch(event.value):
        return int(event.value)
    return _YAML_CONSTANTS.get(event.value.lower(), event.value)


def _yaml_object(values: list[Any], path: str, line: int) -> dict[str, Any]:
    keys = values[::2]
    own = {str(key): value for key, value in zip(keys, values[1::2], strict=True)}
    if len(own) < len(keys):
        raise AccordError("not valid YAML: this mapping has a key twice", path, line)
    merged = own.pop("<<", [])
    for base in dicts_of(merged if isinstance(merged, list) else [merged]):
        own = base | own
    return own


def _yaml_documents(text: str, file: Input, lines: Lines) -> list[Any]:
    """Returns the YAML documents, built from parser events so that alias expansion can be limited."""
    import yaml

    stack, size, anchors = [_Collection(None, 1, 0)], 0, dict[str | None, tuple[Any, int]]()
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Collection(event.anchor, line, size))
                size += 1
                if len(stack) > _DEEPEST:
                    raise AccordError(f"it nests more than {_DEEPEST} levels", file.name, line)
            elif isinstance(event, yaml.CollectionEndEvent):
                done = stack.pop()
                value: Any = done.values
                if isinstance(event, yaml.MappingEndEvent):
                    value = _yaml_object(value, file.name, done.line)
                    lines[id(value)] = done.line
                anchors[done.anchor] = value, size - done.size_before
                stack[-1].values.append(value)
            elif isinstance(event, yaml.ScalarEvent):
                value, own_size = anchors[event.anchor] = _yaml_scalar(event), len(event.value) + 1
                size += own_size
                stack[-1].values.append(value)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise AccordError("not valid YAML: this alias names no earlier value", file.name, line)
                value, own_size = anchors[event.anchor]
                size += own_size
                file.limits.enforce("expansion", size // len(text), file.name, line)
                file.limits.enforce("file_bytes", size, file.name, line)
                stack[-1].values.append(value)
    except yaml.YAMLError as error:
        mark, problem = (
            getattr(error, "problem_mark", None),
            getattr(error, "problem", "a forbidden character"),
        )
        raise AccordError(f"not valid YAML: {problem}", file.name, mark and mark.line + 1) from None
    return [document for document in stack[0].values if document is not None]
