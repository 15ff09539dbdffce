"""The `record` command. Each kind of event is a sub-command, generated from its model."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from accord_archive.cli import console
from accord_archive.cli.options import signers_option
from accord_archive.cli.record_fields import NOT_STEPS, step_command, terms_of, value_of
from accord_archive.cli.record_signed import (
    hand_in_command,
    reveal_command,
)
from accord_archive.cli.record_steps import add_steps, batch_command, log_argument, writer_for
from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.protocols import NAMES, audit, event_types, protocol_named
from accord_archive.recorder.writer import start_log


class _Steps(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *(kind for kind in event_types() if kind not in NOT_STEPS)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known and not ctx.resilient_parsing:
            ctx.fail(f"No such step {cmd_name!r}{suggestion(cmd_name, known)}.")
        return self.commands.get(cmd_name) or (step_command(cmd_name) if cmd_name in known else None)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        protocol = ctx.meta.get("protocol", "board")
        for title, names in (
            ("Commands", self.commands),
            (f"Steps of the {protocol} protocol", protocol_named(protocol).steps),
        ):
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(title):
                formatter.write_dl([(name, each.get_short_help_str(80)) for name, each in commands if each])


def _list_steps(ctx: click.Context, parameter: click.Parameter, protocol: str | None) -> None:
    if protocol:
        ctx.meta["protocol"] = protocol
        click.echo(ctx.get_help())
        ctx.exit()


@click.group("record", cls=_Steps, short_help="Record a run while it goes on.")
@click.option(
    "--protocol",
    type=click.Choice(NAMES),
    callback=_list_steps,
    expose_value=False,
    is_eager=True,
    help="List this protocol's steps, and exit.",
)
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
@click.option("--amends", multiple=True, metavar="RUN[#ITEM]", help="May be repeated.")
@click.option("--reverses", multiple=True, metavar="RUN[#ITEM]", help="May be repeated.")
@click.option("--reviews", multiple=True, metavar="RUN[#ITEM]", help="May be repeated.")
@click.option(
    "--answers",
    multiple=True,
    metavar="RUN[#ITEM]@ACTOR",
    help="An earlier objection that this run takes up.",
)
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
    help="A member with a vote. May be repeated.",
)
@click.option("--adviser", multiple=True, metavar="NAME[=MODEL]", help="A member without a vote.")
@click.option("--evaluator", multiple=True, metavar="NAME[=MODEL]")
@click.option("--other", multiple=True, metavar="NAME[=MODEL]", help="Anybody else who takes part.")
def start_command(
    log: Path,
    protocol: str,
    title: str,
    question: str | None,
    run_id: str | None,
    amends: Sequence[str],
    reverses: Sequence[str],
    answers: Sequence[str],
    reviews: Sequence[str],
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
            "reviews": reviews,
            "charter": terms_of(charter),
        }.items()
        if value
    }
    writer = writer_for(log, None)
    start_log(log, protocol, title, actors, header)
    console.say(f"Started {writer.run().id} in {log}.")


@record_command.command("correction")
@log_argument
@click.option("--of", required=True, metavar="ID", help="The step with the mistake.")
@click.option("--reason", required=True, help="What went wrong.")
@click.option(
    "--set", "changes", multiple=True, metavar="FIELD=VALUE", help="Its right value. An empty one removes it."
)
def correction_command(log: Path, of: str, reason: str, changes: Sequence[str]) -> None:
    """Correct a mistake. Without --set, the step is struck out. Both stay on the record.

    \b
    Example:
      accord-archive record correction council.jsonl --of e14 --set counts=A=3,B=2 --reason "A typo."
    """
    writer = writer_for(log, None)
    old = writer.run().get(of, Event)
    kinds = {name: field.annotation for name, field in type(old).model_fields.items()} if old else {}
    pairs = ((name.replace("-", "_"), value) for name, _, value in (each.partition("=") for each in changes))
    try:
        fields = {name: value_of(kinds.get(name), [value]) if value else None for name, value in pairs}
    except ValueError as error:
        raise AccordError(f"a value is not valid JSON: {error}", "--set") from None
    add_steps(writer, [{"type": "correction", "of": of, "reason": reason, "set": fields or None}])


@record_command.command("status")
@log_argument
@signers_option
def status_command(log: Path, signers: Path | None) -> None:
    """Say what the protocol still needs."""
    writer = writer_for(log, signers)
    needed, report = writer.needs(), audit(writer.run())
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
