"""Records steps and prints the advice on them. `batch`, `correction` and each step's command use it."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from accord_archive.cli import EXIT_FAILED, console
from accord_archive.cli.options import FILE, signers_option, with_signers
from accord_archive.model.base import LogLine
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.recording import writer_in
from accord_archive.recorder.writer import RefusedStepError, Writer
from accord_archive.settings import default_project, load_project
from accord_archive.sources import jsonfiles
from accord_archive.sources.files import Input
from accord_archive.sources.walk import walk
from accord_archive.text.display import one_line

log_argument = click.argument("log", type=FILE)


def writer_for(log: Path, signers: Path | None) -> Writer:
    return writer_in(with_signers(load_project(), signers), log)


def add_steps(writer: Writer, steps: Sequence[LogLine]) -> None:
    has_error = False
    for event, recorded in writer.add_all(steps):
        findings = "".join(f"; finding {each.id}" for each in vars(event).get("findings", ()))
        console.say(
            f"Recorded {event.type} {event.id}{findings}{', signed' * bool(vars(event).get('signed'))}."
        )
        for advice in recorded.advice:
            label = console.paint(f"{advice.severity}[{advice.rule}]", advice.severity)
            click.echo(f"{label}: {one_line(advice.message)}")
            has_error |= advice.severity == "error"
    if has_error:
        raise click.exceptions.Exit(EXIT_FAILED)


def _read_numbered_steps(path: Path) -> tuple[str, list[tuple[int, LogLine]]]:
    with ExitStack() as cleanup:
        (file,) = walk([path], default_project().limits, cleanup)
        if not isinstance(file, Input):
            raise file if isinstance(file, AccordError) else AccordError("not a file", path)
        steps = list(jsonfiles.records(file))
    for line, step in steps:
        if not isinstance(step, dict):
            raise AccordError(
                'nothing was recorded: a step is a whole JSON object with a "type"', file.name, line
            )
    if not steps:
        raise AccordError("there is no step in it", file.name)
    return file.name, steps


@click.command("batch")
@log_argument
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-")
@signers_option
def batch_command(log: Path, file: Path, signers: Path | None) -> None:
    """Record many steps from FILE or standard input: all of them, or none.

    Each line is a JSON object with the step's "type", and its options as keys.

    \b
    Example:
      accord-archive record batch council.jsonl <<'END'
      {"type": "vote", "actor": "ops", "item": "1", "option": "A"}
      {"type": "correction", "of": "e7", "set": {"round": 2}, "reason": "A typo."}
      END
    """
    name, steps = _read_numbered_steps(file)
    writer = writer_for(log, signers)
    try:
        add_steps(writer, [step for _, step in steps])
    except RefusedStepError as error:
        raise AccordError(f"nothing was recorded: {error.reason}", name, steps[error.number][0]) from None
