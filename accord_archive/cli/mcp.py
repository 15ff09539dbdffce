"""The `mcp` command."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import click

from accord_archive.cli.options import FILE
from accord_archive.model.errors import AccordError


@click.command("mcp", short_help="Serve tools for agents, over MCP.")
@click.argument(
    "folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path), metavar="[FOLDER]..."
)
@click.option("--config", type=FILE, help="The settings file.  [default: the nearest to the first FOLDER]")
def mcp_command(folders: Sequence[Path], config: Path | None) -> None:
    """Serve tools to record, check and look up decisions, over standard input and output.

    It stays inside each FOLDER, by default the current one, and never seals or publishes.

    \b
    Example:
      claude mcp add accord-archive -- accord-archive mcp
    """
    if find_spec("mcp") is None:
        raise AccordError(
            "this needs the extra mcp; in the project's checkout, run: pipx install --force '.[mcp]'"
        )
    from accord_archive.mcp.server import serve

    serve(folders or [Path.cwd()], config)
