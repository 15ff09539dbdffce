"""`audit`."""

from collections.abc import Sequence
from pathlib import Path

import click

from accord_archive.archive.keys import fingerprints
from accord_archive.auditor.document import as_html, as_markdown
from accord_archive.auditor.report import report_on
from accord_archive.cli import EXIT_BAD_INPUT, EXIT_FAILED, console
from accord_archive.cli.options import FILE, archive_of, with_project
from accord_archive.cli.trusting import (
    own_policy_option,
    own_signers_option,
    policy_in,
    save_option,
    since_option,
    trust_option,
)
from accord_archive.cli.verdict import tell
from accord_archive.parallel import cores
from accord_archive.pipeline.keyrings import signers_in
from accord_archive.pipeline.verifying import VerifyOptions, doubts, earlier_checkpoint, is_verified, verified
from accord_archive.settings import Project


@click.command("audit", short_help="Verify, and write an auditor's report.")
@click.argument("target", required=False)
@trust_option
@own_signers_option
@own_policy_option
@since_option
@save_option
@click.option("-o", "--output", "--out", type=FILE, help="The file to write, or -.  [default: audit.html]")
@click.option(
    "--format", "format_name", type=click.Choice(["html", "markdown"]), help="[default: by the file's suffix]"
)
@with_project
def audit_command(
    project: Project,
    target: str | None,
    trust: Sequence[str],
    signers: Path | None,
    policy: Path | None,
    since: Path | None,
    save: Path | None,
    output: Path | None,
    format_name: str | None,
) -> None:
    """Verify TARGET, and write one file that says what that established and what it did not.

    TARGET is an archive, a site, its URL or a proof. The report is made from sealed data alone, so a site's
    pages are left aside. It is written also if verification fails, and then the exit status is 1.

    \b
    Example:
      accord-archive audit https://example.org/decisions/ --trust publisher.pub \\
        --signers allowed_signers --policy witnesses.policy --save last-visit
    """
    target = target or str(archive_of(project, None))
    output = output or Path("audit.md" if format_name == "markdown" else "audit.html")
    is_markdown = format_name == "markdown" if format_name else output.suffix.lower() in (".md", ".markdown")
    options = VerifyOptions(
        fingerprints(trust) or fingerprints(project.settings.trust, project.path),
        [earlier_checkpoint(since)] if since else [],
        archive_only=True,
        save=save,
        workers=cores(),
        signers=signers_in(project, signers) if signers else None,
        policy=policy_in(project, policy) if policy else None,
    )
    with verified(project, target, options) as (result, files):
        passed, is_trusted = is_verified(result, options), result.is_trusted(options.trusted)
        document = report_on(
            result, files, is_verified=passed, is_trusted=is_trusted, doubts=doubts(result, options)
        )
    console.emit(as_markdown(document) if is_markdown else as_html(document), output)
    if str(output) != "-":
        tell(target, result, options)
        console.say(f"The report is in {output}.")
    if not passed:
        raise click.exceptions.Exit(EXIT_BAD_INPUT if result.newer and not result.problems else EXIT_FAILED)
