"""The `successor` command."""

import os
from pathlib import Path

import click

from accord_archive.archive.keys import KEY_VARIABLE
from accord_archive.archive.ledger import Ledger
from accord_archive.cli import console
from accord_archive.cli.options import archive_of, archive_option, with_project
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.sealing.opening import check_origin
from accord_archive.pipeline.sealing.successor import HOW_TO_NAME, start_successor
from accord_archive.privacy.inherited import Inheritance, folder_of
from accord_archive.settings import ProjectSettings, load_project


@click.command("successor", short_help="Start a new archive after its key was lost.")
@click.option("--origin", metavar="NAME", help="The new archive's name, such as example.org/decisions-2.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@archive_option
@with_project
def successor_command(project: ProjectSettings, origin: str | None, yes: bool, archive: Path | None) -> None:
    """Move the archive aside, start a new one with a new key in its place, and change the settings to match.

    Use it only if the key is lost. Later seals leave out each run that could bring back an erased or withheld
    text, until you name it with --run.

    \b
    Example:
      accord-archive successor --origin example.org/decisions-2
    """

    def confirm(old: Ledger) -> None:
        if console.interactive() and not yes:
            click.confirm(f"Is the key of {old.origin} lost for good?", abort=True, err=True)

    root = archive_of(project, archive)
    if project.settings.origin and root.resolve() != archive_of(project, None).resolve():
        raise AccordError("the settings are those of another archive; give this one's with --config", root)
    new = start_successor(project, root, origin and check_origin(origin), confirm)
    project = load_project(project.file)
    assert new.predecessor
    console.say(f"{root} is now the empty archive {new.origin}. {new.predecessor.in_words}")
    console.say(
        f"The old archive is kept whole in {os.path.relpath(folder_of(new.predecessor, root) or root)}."
    )
    console.say(f"The new private key is {project.path(project.settings.key)}. Git ignores it. Back it up.")
    console.say(f"The settings now trust only its fingerprint. Post it for readers: {new.key.fingerprint}")
    console.say(f"Wherever ${KEY_VARIABLE} is set, as in CI, put the new key in it.")
    if new.predecessor.hides_texts:
        console.warn("Each seal will leave out the runs that could bring back an erased or withheld text.")
        for line in filter(None, (Inheritance(root, new).advice, HOW_TO_NAME)):
            console.warn(line)
    console.say("Run accord-archive build, and commit both archives and the settings.", "strong")
