"""The `audit` command."""

from pathlib import Path
from typing import Any

import click

from accord_archive.cli import console
from accord_archive.cli.options import FILE, with_project
from accord_archive.cli.verdict import print_verification
from accord_archive.cli.verify import verification, verification_options
from accord_archive.pipeline.verifying.targets import doubts, is_verified
from accord_archive.settings import ProjectSettings


@click.command("audit", short_help="Verify, and write an auditor's report.")
@verification_options
@click.option("-o", "--output", "--out", type=FILE, help="The file to write, or -.  [default: audit.html]")
@click.option(
    "--format", "format_name", type=click.Choice(["html", "markdown"]), help="[default: by the file's suffix]"
)
@with_project
def audit_command(
    project: ProjectSettings, output: Path | None, format_name: str | None, **given: Any
) -> None:
    """Verify TARGET as `verify` does, and write one file that says what was found and what to do next.

    TARGET is an archive, a site, its URL or a proof. The report is written also if verification fails, and
    the exit status is the one that `verify` gives.

    \b
    Example:
      accord-archive audit https://example.org/decisions/ --trust publisher.pub \\
        --signers allowed_signers --policy witnesses.policy --save last-visit
    """
    from accord_archive.publish.audit import Visit, report_on

    output = output or Path("audit.md" if format_name == "markdown" else "audit.html")
    is_markdown = format_name == "markdown" if format_name else output.suffix.lower() in (".md", ".markdown")
    with verification(project, **given) as (target, result, options, files):
        visit = Visit(
            target,
            is_verified=is_verified(result, options),
            is_trusted=result.is_trusted(options.trusted),
            doubts=doubts(result, options),
            options={name for name, value in given.items() if value},
        )
        console.emit(report_on(visit, result, files, as_markdown=is_markdown), output)
        if str(output) != "-":
            print_verification(target, result, options)
            console.say(f"The report is in {output}.")
