"""`read`."""

import shlex
from pathlib import Path

import click

from accord_archive import runlog
from accord_archive.cli import console
from accord_archive.cli.options import ANY_PATH, FILE, with_project
from accord_archive.model.display import counted
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.asking import Model
from accord_archive.pipeline.authoring import Subject, Written, save
from accord_archive.protocols import readable
from accord_archive.settings import Project
from accord_archive.sources.records import reading_of


def _keep(written: Written, subject: Subject, target: Path) -> None:
    if str(target) == "-":
        console.emit(runlog.to_bytes(written.records).decode())
    elif backup := save(written, target):
        console.note(f"the earlier reading is now {backup}")
    for line in written.unread:
        console.note(f"unread: {line}")
    if str(target) != "-":
        places = counted(len(written.unread), "place")
        elsewhere = ["--reading", str(target)] if target != reading_of(subject.path) else []
        console.say(
            f"{target}: {counted(written.facts, 'fact')} read, {places} unread.",
            "strong",
        )
        console.say(f"Next: {shlex.join(['accord-archive', 'check', str(subject.path), *elsewhere])}")


@click.command("read", short_help="Write a reading of a record, or have a model write one.")
@click.argument("path", type=ANY_PATH)
@click.option(
    "--prompt", "print_prompt", is_flag=True, help="Print the instructions and the documents, for any model."
)
@click.option(
    "--with",
    "command",
    metavar="COMMAND",
    help="Give that prompt to this shell command, and check what it prints.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="For each try of the command.",
)
@click.option(
    "--protocol",
    type=click.Choice(readable()),
    help="What the record is.  [default: what it seems to be]",
)
@click.option("--force", is_flag=True, help="Let the built-in reader's reading replace an earlier one.")
@click.option("-o", "--output", type=FILE, help="Write to this file, or to - for standard output.")
@with_project
def read_command(
    project: Project,
    path: Path,
    print_prompt: bool,
    command: str | None,
    timeout: float,
    protocol: str | None,
    force: bool,
    output: Path | None,
) -> None:
    """Write a reading of the council, counsel or Decision Result in PATH, a folder or one file.

    A reading lists the record's facts, each with the words that show it. It is kept beside the documents,
    and every other command checks it and goes by it. Without --with, it is the built-in reader's, for you
    to correct. A reading that is replaced is kept as a .bak file.

    \b
    Examples:
      accord-archive read decisions/pricing --with 'claude -p --tools ""'
      accord-archive read decisions/pricing --prompt > prompt.txt
      accord-archive read minutes.md
    """
    if print_prompt and command is not None:
        raise click.UsageError("--prompt and --with cannot be given together.")
    if command is not None and not command.strip():
        raise click.UsageError("--with needs a command, and got an empty one.")
    subject, target = Subject(project, path, protocol), output or reading_of(path)
    if print_prompt:
        console.emit(subject.prompt(), output)
        console.note(
            f"give this to a model, and save its answer as {reading_of(path)}; or let --with do both"
        )
    elif command is not None:
        _keep(
            subject.by_model(Model(command, timeout, project.limits.file_bytes), console.note),
            subject,
            target,
        )
    elif target.exists() and not force:
        raise AccordError("there is a reading here already; pass --force to replace it", target)
    else:
        written, dropped = subject.by_built_in_reader()
        for cause in dropped:
            console.note(f"left out, as the checker refuses it: {cause}")
        _keep(written, subject, target)
