"""Generates a command for each kind of step, with an option for each of its fields."""

import json
from collections.abc import Sequence
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import click

from accord_archive.cli.options import FILE
from accord_archive.cli.record_signed import (
    Signing,
    commit_option,
    signing_options,
)
from accord_archive.cli.record_steps import add_steps, writer_for
from accord_archive.model.base import Model, leaves
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Signable
from accord_archive.protocols import event_types
from accord_archive.recorder.fields import NOT_ASKED_FOR, ON_A_BALLOT, inner_model, literal_words
from accord_archive.schemagen import field_notes
from accord_archive.sources.jsonfiles import decode

NOT_STEPS = (
    "account",
    "arrival",
    "aside",
    "breach",
    "charter",
    "commitment",
    "correction",
    "cut",
    "prompt",
    "unread",
)
_ONLY_IN_JSON = ("aliases", "author", "declared", "stance")


def _fields(model: type[Model]) -> list[tuple[str, Any]]:
    """Returns the fields that a|b|c sets. The last of them is free text, which may contain a bar."""
    return [(name, field) for name, field in model.model_fields.items() if name not in _ONLY_IN_JSON]


def _scalar(annotation: Any, text: str) -> Any:
    kinds = list(leaves(annotation))
    if bool in kinds:
        return {"true": True, "false": False}.get(text.lower(), text)
    return int(text) if int in kinds and text.isdecimal() else text


def value_of(annotation: Any, given: Sequence[str]) -> Any:
    """Parses an option's values as the type `annotation`.

    A list is a,b; a map is a=1,b=2; and an object is its fields as a|b|c. JSON works for all three.
    """
    origins, inner = [get_origin(leaf) for leaf in leaves(annotation)], inner_model(annotation)
    if list(given) == ["any"] and Literal["any"] in leaves(annotation):
        return "any"
    container = next((origin for origin in origins if origin in (list, dict)), None)
    if (container or inner) and given[0].lstrip().startswith(("{", "[")):
        parsed = [json.loads(each) for each in given]
        lists = (each if isinstance(each, list) else [each] for each in parsed)
        return [element for each in lists for element in each] if container is list else parsed[0]
    if inner:
        fields = _fields(inner)
        objects = [
            {
                name: _scalar(f.annotation, piece)
                for (name, f), piece in zip(fields, each.split("|", len(fields) - 1), strict=False)
                if piece
            }
            for each in given
        ]
        return objects if container else objects[0]
    pieces = [piece.strip() for each in given for piece in each.split(",") if piece.strip()]
    if container is dict:
        pairs = (piece.partition("=") for piece in pieces)
        return {
            key: value.split() if list in origins else _scalar(annotation, value) for key, _, value in pairs
        }
    return [_scalar(annotation, piece) for piece in pieces] if container else _scalar(annotation, given[-1])


def terms_of(given: Sequence[str]) -> dict[str, Any]:
    kinds = {field.alias or name: field.annotation for name, field in Charter.model_fields.items()}
    pairs = (each.partition("=") for each in given)
    try:
        return {term: value_of(kinds.get(term), [value]) for term, _, value in pairs}
    except ValueError as error:
        raise AccordError(f"a value is not valid JSON: {error}", "--charter") from None


def _option(model: type[Model], name: str) -> click.Option:
    field, note = model.model_fields[name], field_notes(model).get(name)
    flag = f"--{name.replace('_', '-')}"
    if set(get_args(field.annotation)) - {NoneType} == {bool} or field.annotation is bool:
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, help=note)
    inner, words = inner_model(field.annotation), literal_words(field.annotation)
    metavar = "|".join(name for name, _ in _fields(inner)).upper() if inner else "VALUE"
    return click.Option(
        [flag],
        multiple=True,
        metavar=metavar,
        help=" ".join(filter(None, [note, f"[{', '.join(words)}]" if words else None])) or None,
    )


def _record(kind: str, /, log: Path, text_file: Any = None, **given: Any) -> None:
    model, signing = event_types()[kind], Signing()
    item = given.pop("item") if kind in ON_A_BALLOT else None
    writer = writer_for(log, given.pop("signers", None) if issubclass(model, Signable) else None)
    if issubclass(model, Signable):
        signing = Signing(given.pop("key"), given.pop("out"), given.pop("commit", None))
    try:
        fields = {
            name: value if isinstance(value, bool) else value_of(model.model_fields[name].annotation, value)
            for name, value in given.items()
            if value not in (None, ())
        }
    except ValueError as error:
        raise AccordError(f"an option's value is not valid JSON: {error}") from None
    fields |= {"text": decode(text_file.read(), text_file.name).removeprefix("\ufeff")} if text_file else {}
    step = {"type": kind, **fields, **({"item": item} if item else {})}
    if signing:
        signing.record(writer, step)
    else:
        add_steps(writer, [step])


def step_command(kind: str) -> click.Command:
    model = event_types()[kind]
    options: list[click.Parameter] = [
        _option(model, name) for name in model.model_fields if name not in NOT_ASKED_FOR
    ]
    if "text" in model.model_fields:
        options.append(
            click.Option(
                ["--text-file"],
                type=click.File("rb"),
                help="Take the text from this file, or - for standard input.",
            )
        )
    if kind in ON_A_BALLOT:
        options.append(click.Option(["--item"], help="In place of --ballot: the item that it is on."))
    summary = model.__dict__.get("__doc__") or f"Record the {kind}."
    command = click.Command(
        kind,
        callback=lambda **given: _record(kind, **given),
        params=[click.Argument(["log"], type=FILE), *options],
        help=summary,
    )
    if issubclass(model, Signable):
        signing_options(command)
    if kind in ("draft", "vote"):
        commit_option(command)
    return command
