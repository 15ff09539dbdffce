"""The `fetch github` command."""

import shlex
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import click

from accord_archive.cli import console
from accord_archive.cli.options import DAY, FOLDER, with_project
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.fetching import Repository, is_saved, save_pull
from accord_archive.settings import ProjectSettings
from accord_archive.text.display import counted

_PROGRESS_EVERY = 100


@click.group("fetch", short_help="Save pull requests from GitHub.")
def fetch_command() -> None:
    """Save decisions from a service as files. Every other command reads those files, offline.

    \b
    Example:
      accord-archive fetch github cli/cli --since 2026-01-01
    """


@fetch_command.command("github", short_help="Save a repository's merged pull requests.")
@click.argument("name", metavar="OWNER/REPO")
@click.option("--since", type=DAY, metavar="DATE", help="Only those merged on this day or later.")
@click.option(
    "--pr",
    "numbers",
    multiple=True,
    type=click.IntRange(1, 2**31 - 1),
    metavar="N",
    help="Only this one, merged or not, and even if it is saved already. May be repeated.",
)
@click.option(
    "--out", type=FOLDER, help="The folder to save in.  [default: pulls/OWNER/REPO in the first source]"
)
@with_project
def github_command(
    project: ProjectSettings, name: str, since: datetime | None, numbers: Sequence[int], out: Path | None
) -> None:
    """Save the merged pull requests of a repository with their reviews, one file each.

    It uses GitHub's gh, and your login there. If it is stopped, run it again: it goes on where it was.

    \b
    Examples:
      accord-archive fetch github cli/cli --since 2026-01-01
      accord-archive fetch github cli/cli --pr 9000
    """
    if since and numbers:
        raise click.UsageError("Give --since or --pr, and not both.")
    repository = Repository(name)
    folder = out or project.first_folder / "pulls" / repository.owner.lower() / repository.name.lower()
    is_private, wanted, saved = repository.is_private(), sorted(set(numbers)), 0
    if not numbers:
        console.note(f"listing the merged pull requests of {name}")
        merged = set(repository.merged(since and since.date()))
        wanted = sorted(number for number in merged if not is_saved(folder, number))
        console.note(
            f"{len(merged):,} are merged, and {len(merged) - len(wanted):,} of those are saved already"
        )
    try:
        for saved, pull in enumerate(console.progress(repository.pulls(wanted), len(wanted), "Fetching"), 1):
            save_pull(folder, pull)
            if saved % _PROGRESS_EVERY == 0 and not console.interactive():
                console.note(f"saved {saved:,} of {len(wanted):,}")
    except AccordError:
        if saved:
            console.warn(f"{saved:,} of {len(wanted):,} are saved. The same command goes on from there.")
        raise
    if is_private:
        console.warn(f"warning: {name} is private, and a site that you build shows its titles and reviews")
    next_step = f" Next: {shlex.join(['accord-archive', 'check', str(folder)])}" * folder.exists()
    console.say(f"{folder}: {counted(saved, 'pull request')} saved.{next_step}", "strong")
