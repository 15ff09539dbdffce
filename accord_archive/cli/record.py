"""`record`. Each kind of event is a sub-command, made from its model."""

import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import click

from accord_archive.cli import console
from accord_archive.cli.options import FILE, signers_option
from accord_archive.cli.record_signed import (
    Signing,
    commit_option,
    hand_in_command,
    reveal_command,
    signing_options,
)
from accord_archive.cli.record_steps import add_steps, batch_command, log_argument, recorder_for
from accord_archive.model.base import HiddenText, Model, leaves, suggestion
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Signable
from accord_archive.model.formats import NEW_KEYS
from accord_archive.protocols import NAMES, audit, event_types
from accord_archive.recorder import Recorder, current_run
from accord_archive.schemagen import field_notes
from accord_archive.sources.jsonfiles import decode

_NOT_STEPS = ("account", "aside", "breach", "charter", "commitment", "correction", "cut", "unread")
_NOT_OPTIONS = ("type", "at", "start", "window", "basis", "source", "cite", "signed", "voters")
_ON_A_BALLOT = ("vote", "exclusion")


def _inner_model(annotation: Any) -> type[Model] | None:
    return next(
        (leaf for leaf in leaves(annotation) if type(leaf) is type(Model) and leaf is not HiddenText), None
    )


def _fields(model: type[Model]) -> list[tuple[str, Any]]:
    """Those that a|b|c gives. The last may hold bars itself, so no newer one can follow it."""
    return [(name, field) for name, field in model.model_fields.items() if name not in NEW_KEYS]


def _scalar(annotation: Any, text: str) -> Any:
    kinds = list(leaves(annotation))
    if bool in kinds:
        return {"true": True, "false": False}.get(text.lower(), text)
    return int(text) if int in kinds and text.isdecimal() else text


def _value(annotation: Any, given: Sequence[str]) -> Any:
    """JSON is always understood. Otherwise lists are a,b; maps are a=1,b=2; and an object is its fields
    as a|b|c."""
    origins, inner = [get_origin(leaf) for leaf in leaves(annotation)], _inner_model(annotation)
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


def _terms(given: Sequence[str]) -> dict[str, Any]:
    kinds = {field.alias or name: field.annotation for name, field in Charter.model_fields.items()}
    pairs = (each.partition("=") for each in given)
    try:
        return {term: _value(kinds.get(term), [value]) for term, _, value in pairs}
    except ValueError as error:
        raise AccordError(f"a value is not valid JSON: {error}", "--charter") from None


def _option(model: type[Model], name: str) -> click.Option:
    field, note = model.model_fields[name], field_notes(model).get(name)
    flag = f"--{name.replace('_', '-')}"
    if set(get_args(field.annotation)) - {NoneType} == {bool} or field.annotation is bool:
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, help=note)
    inner = _inner_model(field.annotation)
    words = [
        str(word)
        for leaf in leaves(field.annotation)
        if get_origin(leaf) is Literal
        for word in get_args(leaf)
    ]
    metavar = "|".join(name for name, _ in _fields(inner)).upper() if inner else "VALUE"
    return click.Option(
        [flag],
        multiple=True,
        metavar=metavar,
        help=" ".join(filter(None, [note, f"[{', '.join(words)}]" if words else None])) or None,
    )


def _record(kind: str, /, log: Path, text_file: Any = None, **given: Any) -> None:
    model, signing = event_types()[kind], Signing()
    item = given.pop("item") if kind in _ON_A_BALLOT else None
    recorder = recorder_for(log, given.pop("signers", None) if issubclass(model, Signable) else None)
    if issubclass(model, Signable):
        signing = Signing(given.pop("key"), given.pop("out"), given.pop("commit", None))
    try:
        fields = {
            name: value if isinstance(value, bool) else _value(model.model_fields[name].annotation, value)
            for name, value in given.items()
            if value not in (None, ())
        }
    except ValueError as error:
        raise AccordError(f"an option's value is not valid JSON: {error}") from None
    fields |= {"text": decode(text_file.read(), text_file.name).removeprefix("\ufeff")} if text_file else {}
    step = {"type": kind, **fields, **({"item": item} if item else {})}
    if signing:
        signing.take(recorder, step)
    else:
        add_steps(recorder, [step])


def _step_command(kind: str) -> click.Command:
    model = event_types()[kind]
    options: list[click.Parameter] = [
        _option(model, name) for name in model.model_fields if name not in _NOT_OPTIONS
    ]
    if "text" in model.model_fields:
        options.append(
            click.Option(
                ["--text-file"],
                type=click.File("rb"),
                help="Take the text from this file, or - for standard input.",
            )
        )
    if kind in _ON_A_BALLOT:
        options.append(click.Option(["--item"], help="In place of --ballot: the item that it is on."))
    summary = model.__dict__.get("__doc__") or f"A {kind}."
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


class _Steps(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *(kind for kind in event_types() if kind not in _NOT_STEPS)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known and not ctx.resilient_parsing:
            ctx.fail(f"No such step {cmd_name!r}{suggestion(cmd_name, known)}.")
        return self.commands.get(cmd_name) or (_step_command(cmd_name) if cmd_name in known else None)


@click.group("record", cls=_Steps, short_help="Record a run while it goes on.")
def record_command() -> None:
    """Append steps to a run log while the run goes on. Each is checked at once, and recorded either way.

    \b
    Examples:
      accord-archive record skill > SKILL.md
      accord-archive record vote council.jsonl --actor ops --option A --key ops.key
      accord-archive record status council.jsonl
    """


record_command.add_command(batch_command)
record_command.add_command(reveal_command)
record_command.add_command(hand_in_command)


@record_command.command("start")
@log_argument
@click.option("--protocol", required=True, type=click.Choice(NAMES))
@click.option("--title", required=True)
@click.option("--question")
@click.option("--id", "run_id", help="The run's id.  [default: a random one]")
@click.option("--amends", metavar="RUN[#ITEM]")
@click.option("--reverses", metavar="RUN[#ITEM]")
@click.option("--answers", metavar="RUN[#ITEM]@ACTOR", help="An earlier objection that this run takes up.")
@click.option(
    "--charter",
    multiple=True,
    metavar="TERM=VALUE",
    help="A rule of the run's own, such as pass=3. May be repeated.",
)
@click.option("--facilitator", default="facilitator", show_default=True, metavar="NAME[=MODEL]")
@click.option(
    "--participant",
    multiple=True,
    metavar="NAME[=MODEL]",
    help="A participant or voting seat. May be repeated.",
)
@click.option("--adviser", multiple=True, metavar="NAME[=MODEL]", help="A seat without a vote.")
@click.option("--evaluator", multiple=True, metavar="NAME[=MODEL]")
@click.option("--other", multiple=True, metavar="NAME[=MODEL]", help="Anybody else who takes part.")
def start_command(
    log: Path,
    protocol: str,
    title: str,
    question: str | None,
    run_id: str | None,
    amends: str | None,
    reverses: str | None,
    answers: str | None,
    charter: Sequence[str],
    facilitator: str,
    **roles: Sequence[str],
) -> None:
    """Begin a new run log."""
    named = [
        (role, *entry.partition("="))
        for role, entries in {"facilitator": [facilitator], **roles}.items()
        for entry in entries
    ]
    actors = [
        {"id": name, "role": role, **({"model": model} if model else {})} for role, name, _, model in named
    ]
    header: dict[str, Any] = {
        name: value
        for name, value in {
            "question": question,
            "id": run_id,
            "amends": amends,
            "reverses": reverses,
            "answers": answers,
            "charter": _terms(charter),
        }.items()
        if value
    }
    recorder = Recorder.start(log, protocol=protocol, title=title, actors=actors, **header)
    console.say(f"Started {current_run(recorder).id} in {log}.")


@record_command.command("correction")
@log_argument
@click.option("--of", required=True, metavar="ID", help="The step with the slip.")
@click.option("--reason", required=True, help="What went wrong.")
@click.option(
    "--set", "changes", multiple=True, metavar="FIELD=VALUE", help="Its right value; or none, to remove it."
)
def correction_command(log: Path, of: str, reason: str, changes: Sequence[str]) -> None:
    """Put a slip right. Without --set, the step is struck out. Both stay on the record.

    \b
    Example:
      accord-archive record correction council.jsonl --of e14 --set counts=A=3,B=2 --reason "A typo."
    """
    recorder = recorder_for(log, None)
    old = current_run(recorder).get(of, Event)
    kinds = {name: field.annotation for name, field in type(old).model_fields.items()} if old else {}
    pairs = ((name.replace("-", "_"), value) for name, _, value in (each.partition("=") for each in changes))
    try:
        fields = {name: _value(kinds.get(name), [value]) if value else None for name, value in pairs}
    except ValueError as error:
        raise AccordError(f"a value is not valid JSON: {error}", "--set") from None
    add_steps(recorder, [{"type": "correction", "of": of, "reason": reason, "set": fields or None}])


@record_command.command("status")
@log_argument
@signers_option
def status_command(log: Path, signers: Path | None) -> None:
    """Say what the protocol still needs."""
    recorder = recorder_for(log, signers)
    needed, report = recorder.status(), audit(current_run(recorder))
    for result in report.breaches:
        console.say(f"Broken: {result.rule}: {result.findings[0].message}", "violated")
    for need in needed:
        console.say(f"Needs {need}.")
    if not needed:
        console.say(f"Needs nothing more. The outcome is {report.outcome.recomputed}.")


@record_command.command("skill")
def skill_command() -> None:
    """Print the skill file that tells an agent when to record."""
    console.emit(files("accord_archive.recorder").joinpath("SKILL.md").read_text("utf-8"))
