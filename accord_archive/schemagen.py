"""Makes the published JSON Schemas from the models: python -m accord_archive.schemagen FOLDER"""

import ast
import inspect
import json
import sys
import textwrap
from collections.abc import Iterator
from functools import cache, reduce
from itertools import pairwise
from operator import or_
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from accord_archive.model.header import Header
from accord_archive.protocols import NAMES, event_types, readable
from accord_archive.readings.schema import NOT_GIVEN, OWN_WORDS, Quotation, ReadingHeader, form_of


@cache
def field_notes(model: type) -> dict[str, str]:
    """Returns the docstring of each field. Having pydantic read them would slow every start."""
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
        result = super().model_schema(schema)
        model: Any = schema["cls"]
        for name, note in (each for each in field_notes(model).items() if each[0] in model.model_fields):
            result["properties"][model.model_fields[name].alias or name]["description"] = note
        if "pattern" in result["properties"].get("protocol", {}):
            names = readable() if model is ReadingHeader else NAMES
            result["properties"]["protocol"] = {"enum": list(names), "type": "string"}
        for tag in ("type", "kind"):
            if "const" in result["properties"].get(tag, {}):
                result["required"] = list(dict.fromkeys([tag, *result.get("required", [])]))
        return result


def _read_events() -> Any:
    return reduce(
        or_,
        dict.fromkeys(event_types()[name] for protocol in readable() for name in form_of(protocol).events),
    )


def _as_reading(schema: dict[str, Any]) -> None:
    """Turns the run log's event schemas into a reading's, where quotations replace sources and texts."""
    kinds, quotation = schema["$defs"], {"$ref": "#/$defs/Quotation"}
    cite = {"type": "array", "items": quotation}
    for name, kind in kinds.items():
        fields = kind.get("properties", {})
        for key in fields.keys() - OWN_WORDS:
            text = json.dumps(fields[key]).replace(
                '{"type": "string"}, {"$ref": "#/$defs/HiddenText"}', json.dumps(quotation)
            )
            fields[key] = json.loads(text)
        for key in fields.keys() & OWN_WORDS:
            fields[key] = json.loads(json.dumps(fields[key]).replace(', {"$ref": "#/$defs/HiddenText"}', ""))
        if "type" in fields:
            kind["properties"] = {key: field for key, field in fields.items() if key not in NOT_GIVEN}
            kind["required"] = [*(key for key in kind["required"] if key != "text"), "cite"]
        if name not in ("ReadingHeader", "ReadActor", "ReadCharter"):
            kind["properties"]["cite"] = cite | ({"minItems": 1} if "type" in fields else {})
    kinds["Version"]["required"].remove("actor")
    kinds["Unread"]["required"].remove("hint")
    kinds["Vote"]["properties"]["reason"] = quotation
    kinds["Dissent"]["properties"]["actors"] = {"type": "array", "items": {"type": "string"}, "minItems": 1}
    for unused in ("Citation", "HiddenText", "Signed", "Source", "Window"):
        del kinds[unused]
    kinds["Quotation"] = TypeAdapter(Quotation).json_schema(schema_generator=_Generator)


def _shapes() -> Iterator[tuple[str, str, Any]]:
    from accord_archive.archive.proof import Proof
    from accord_archive.archive.statement import SiteStatement, Statement
    from accord_archive.reports.shape import Report
    from accord_archive.rules.results import Report as SealedReport
    from accord_archive.settings import Settings

    line: Any = Header
    for event in event_types().values():
        line |= event
    yield "run-log", "One line of a run log: the header, and then one event to a line.", line
    yield (
        "reading",
        "One line of a reading: the header, and then one event to a line.",
        ReadingHeader | _read_events(),
    )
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
    """Returns the text of each schema, by file name."""
    made = {}
    for name, description, shape in _shapes():
        schema = TypeAdapter(shape).json_schema(schema_generator=_Generator)
        if name == "reading":
            _as_reading(schema)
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
