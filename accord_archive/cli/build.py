"""The `build` and `site` commands."""

from pathlib import Path
from typing import Any

import click

from accord_archive.archive.keys import SigningKey
from accord_archive.cli import EXIT_FAILED, console
from accord_archive.cli.options import (
    FOLDER,
    archive_of,
    archive_option,
    key_option,
    with_project,
    with_request,
)
from accord_archive.cli.seal import seal, seal_options, show_dry_run
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.sealing.job import Sealing
from accord_archive.pipeline.sealing.opening import find_key, require_archive, signing_key
from accord_archive.settings import ProjectSettings
from accord_archive.system.parallel import cores
from accord_archive.text.display import counted

site_option = click.option("--site", type=FOLDER, help="The site's folder.  [default: build/site]")


def _publish(project: ProjectSettings, archive: Path, site: Path, key: SigningKey | None) -> None:
    from accord_archive.pipeline.publishing import publish

    published = publish(project, archive, site, key, cores(), console.progress)
    for problem in published.problems:
        console.error(AccordError(problem.cause, archive / str(problem.path), problem.line))
    if published.problems:
        console.error("the archive does not verify, so it was not published")
        raise click.exceptions.Exit(EXIT_FAILED)
    console.warn_of(published.warnings)
    console.say(
        f"{site}: {counted(published.runs, 'decision')} published. To read it: python -m http.server "
        f"-d {site}",
        "strong",
    )


@click.command("build", short_help="Check, seal and publish.")
@site_option
@seal_options
@with_request
def build_command(site: Path | None, dry_run: bool, yes: bool, **options: Any) -> None:
    """Check the runs in each PATH, seal them, and publish the archive as a site.

    A run that broke a rule is published as such.

    \b
    Example:
      accord-archive build decisions/ --archive archive --site build/site --key signing.key
    """
    from accord_archive.publish.output import check_site_folder

    sealing = Sealing(**options)
    project = sealing.request.project
    if dry_run:
        show_dry_run(sealing)
        return
    site = site or project.path(project.settings.site)
    check_site_folder(site, sealing.root)
    key = signing_key(project, sealing.key, console.ask_passphrase)
    passed = seal(sealing, key, yes=yes)
    _publish(project, sealing.root, site, key)
    if not passed:
        raise click.exceptions.Exit(EXIT_FAILED)


@click.command("site", short_help="Verify the archive and publish it.")
@archive_option
@site_option
@key_option
@with_project
def site_command(project: ProjectSettings, archive: Path | None, site: Path | None, key: Path | None) -> None:
    """Verify the archive, then publish it as a static site. With a key, the site's files are signed too.

    \b
    Example:
      accord-archive site --archive archive --site build/site --key signing.key
    """
    require_archive(project, root := archive_of(project, archive))
    _publish(
        project,
        root,
        site or project.path(project.settings.site),
        find_key(project, key, console.ask_passphrase),
    )
