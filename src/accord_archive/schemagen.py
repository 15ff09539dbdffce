"""Makes the published JSON Schemas from the models: python -m accord_archive.schemagen FOLDER"""

import ast
import inspect
import json
import sys
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from accord_archive.model.events import EVENT_TYPES
from accord_archive.model.header import Header


def field_notes(model: type) -> dict[str, str]:
    """Each field's docstring. Having pydantic read them would slow every start of the program."""
    notes = {}
    for base in reversed([each for each in model.__mro__ if each.__module__.startswith(__package__)]):
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        for field, after in pairwise(getattr(definition, "body", ())):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                notes[ast.unparse(field.target)] = ast.literal_eval(after.value)
    return notes


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        result, model = super().model_schema(schema), schema["cls"]
        for name, note in field_notes(model).items():
            result["properties"][model.model_fields[name].alias or name]["description"] = note
        for tag in ("type", "kind"):
            if "const" in result["properties"].get(tag, {}):
                result["required"] = list(dict.fromkeys([tag, *result.get("required", [])]))
        return result


def _shapes() -> Iterator[tuple[str, str, Any]]:
    from accord_archive.archive.proof import Proof
    from accord_archive.archive.statement import SiteStatement, Statement
    from accord_archive.reports.shape import Report
    from accord_archive.rules.results import Report as SealedReport
    from accord_archive.settings import Settings

    line: Any = Header
    for event in EVENT_TYPES.values():
        line |= event
    yield "run-log", "One line of a run log: the header, and then one event to a line.", line
    yield "report", "What `accord-archive check --format json` prints.", Report
    yield (
        "statement",
        "The payload of an archive's entry, or of a site's list of files.",
        Statement | SiteStatement,
    )
    yield "sealed-report", "A record's report.json.", SealedReport
    yield "proof", "What `accord-archive proof` writes.", Proof
    yield "settings", "accord-archive.toml, or [tool.accord-archive] in pyproject.toml.", Settings


def schemas() -> dict[str, str]:
    """By file name."""
    made = {}
    for name, description, shape in _shapes():
        schema = TypeAdapter(shape).json_schema(schema_generator=_Generator)
        about = {
            "$schema": _Generator.schema_dialect,
            "$id": f"urn:accord-archive:schema:{name}:1",
            "title": name,
            "description": description,
        }
        made[f"{name}.schema.json"] = json.dumps(about | schema | about, indent=1, ensure_ascii=False) + "\n"
    return made


if __name__ == "__main__":
    for file, text in schemas().items():
        Path(sys.argv[1], file).write_text(text, "utf-8", newline="\n")
