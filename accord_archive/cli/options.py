"""Options that several commands share. Each decorator folds its options into one argument."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from accord_archive.cli import EXIT_BAD_INPUT, console
from accord_archive.model.base import describe
from accord_archive.model.errors import AccordError
from accord_archive.model.limits import Limits
from accord_archive.model.policy import LONGEST_REASON
from accord_archive.pipeline.finding.runs import ReadRequest, RunFilter
from accord_archive.protocols import NAMES
from accord_archive.settings import ProjectSettings, load_project
from accord_archive.system.parallel import cores
from accord_archive.text.jsonio import encodable

Command = Callable[..., Any]

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
ANY_PATH = click.Path(path_type=Path, allow_dash=True, readable=False)
DAY = click.DateTime(["%Y-%m-%d"])

archive_option = click.option("--archive", type=FOLDER, help="The archive's folder.  [default: archive]")
output_option = click.option("-o", "--output", type=FILE, help="Write to this file, not to standard output.")
allow_empty_option = click.option("--allow-empty", is_flag=True, help="Finding no run is not an error.")
text_or_json_option = click.option(
    "--format", "format_name", type=click.Choice(["text", "json"]), default="text", show_default=True
)
trust_option = click.option(
    "--trust", multiple=True, metavar="KEY", help="The publisher's public key file, or its fingerprint."
)
key_option = click.option(
    "--key",
    type=FILE,
    help="The private key.  [default: the key in $ACCORD_ARCHIVE_KEY, or .accord-archive/signing.key]",
)


def _reason(context: click.Context, parameter: click.Parameter, reason: str) -> str:
    if not reason.strip() or len(reason) > LONGEST_REASON:
        raise click.BadParameter(f"it must say something, in {LONGEST_REASON} characters at most")
    return encodable(reason)


reason_option = click.option(
    "--reason", required=True, callback=_reason, help="Why. It is sealed, and public for good."
)


def archive_of(project: ProjectSettings, given: Path | None) -> Path:
    return given or project.path(project.settings.archive)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def comma_separated(values: Sequence[str]) -> list[str] | None:
    return [name.strip() for value in values for name in value.split(",") if name.strip()] or None


def _limits(project: ProjectSettings, given: Sequence[str]) -> Limits | None:
    if not given:
        return None
    pairs = (limit.partition("=") for limit in given)
    values = {name.replace("-", "_"): int(value) if value.isdecimal() else value for name, _, value in pairs}
    try:
        return Limits.model_validate({**vars(project.limits), **values})
    except ValidationError as error:
        raise AccordError(f"--limit: {describe(error, Limits)}") from None


def with_project(command: Command) -> Command:
    """Adds --config, --limit and --quiet to a command, and passes it the settings as `project`."""

    @wraps(command)
    def call(config: Path | None, limit: Sequence[str], quiet: bool, **arguments: Any) -> Any:
        click.get_current_context().meta["quiet"] = quiet
        project = load_project(config)
        return command(project=project.changed(limits=_limits(project, limit)), **arguments)

    return together(
        click.option("--config", type=FILE, help="The settings file.  [default: the nearest one]"),
        click.option("--limit", multiple=True, metavar="NAME=N", help="Change a limit on input."),
        click.option("-q", "--quiet", is_flag=True, help="Print only what fails."),
    )(call)


run_option = click.option(
    "--run", "runs", multiple=True, metavar="ID", help="Only this run. May be repeated."
)


signers_option = click.option(
    "--signers", type=FILE, help="An allowed_signers file, which says whose key is whose."
)


def with_signers(project: ProjectSettings, signers: Path | None) -> ProjectSettings:
    return project.changed(signers=signers and str(signers.absolute()))


def with_request(command: Command) -> Command:
    """Adds the paths and the options that select runs to a command, and passes them as `request`."""

    @wraps(command)
    def call(
        project: ProjectSettings,
        paths: Sequence[Path],
        runs: Sequence[str],
        protocols: Sequence[str],
        first_day: datetime | None,
        last_day: datetime | None,
        reading: Path | None,
        signers: Path | None,
        **arguments: Any,
    ) -> Any:
        project = with_signers(project, signers)
        selection = RunFilter(
            runs, protocols, first_day.date() if first_day else None, last_day.date() if last_day else None
        )
        return command(
            request=ReadRequest(project, paths, selection, cores(), console.progress, reading), **arguments
        )

    return together(
        click.argument("paths", nargs=-1, type=ANY_PATH, metavar="[PATH]..."),
        run_option,
        click.option(
            "--protocol",
            "protocols",
            multiple=True,
            type=click.Choice(NAMES),
            help="Only runs of this protocol.",
        ),
        click.option("--from", "first_day", type=DAY, metavar="DATE", help="Only runs from this day on."),
        click.option("--to", "last_day", type=DAY, metavar="DATE", help="Only runs up to this day."),
        click.option(
            "--reading", type=FILE, help="A reading of the one PATH, in place of any saved beside it."
        ),
        signers_option,
    )(with_project(call))


def report_input_problems(
    request: ReadRequest, errors: Sequence[AccordError], notes: Sequence[str], *, empty: bool
) -> None:
    """Prints the notes and errors from reading the input. Exits with 2 on an error, or if `empty`."""
    for note in notes:
        console.note(note)
    for error in errors:
        console.error(error)
    if empty and not errors:
        places = ", ".join(map(str, request.paths or request.project.sources))
        may_be_empty = "allow_empty" in click.get_current_context().params
        console.error(f"no run found in {places}" + "; pass --allow-empty if that is expected" * may_be_empty)
    if errors or empty:
        click.get_current_context().exit(EXIT_BAD_INPUT)
