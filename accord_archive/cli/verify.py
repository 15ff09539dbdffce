"""The `verify` and `proof` commands."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from accord_archive.archive import layout
from accord_archive.archive.verification import Verification
from accord_archive.cli import EXIT_BAD_INPUT, EXIT_FAILED, console
from accord_archive.cli.options import (
    ANY_PATH,
    FILE,
    FOLDER,
    archive_of,
    archive_option,
    text_or_json_option,
    together,
    trust_option,
    with_project,
)
from accord_archive.cli.verdict import print_verification
from accord_archive.pipeline.verifying.options import VerifyOptions, with_trust
from accord_archive.pipeline.verifying.report import as_report
from accord_archive.pipeline.verifying.targets import is_verified, verified
from accord_archive.settings import ProjectSettings
from accord_archive.system.parallel import cores
from accord_archive.text.slugs import slug

verification_options = together(
    click.argument("target", required=False),
    trust_option,
    click.option(
        "--signers", type=FILE, help="Check members' signatures against your own allowed_signers file."
    ),
    click.option(
        "--policy", type=FILE, help="Fail unless the quorum of this C2SP policy has cosigned the checkpoint."
    ),
    click.option(
        "--since", type=FILE, help="An earlier checkpoint, from which the archive must only have grown."
    ),
    click.option(
        "--source", multiple=True, type=ANY_PATH, help="Compare the records with these original logs."
    ),
    click.option(
        "--save", type=FOLDER, help="Keep the archive here, and check against what is here already."
    ),
    click.option("--pages", is_flag=True, help="For a site, make the pages again and compare them."),
    click.option(
        "--strict",
        is_flag=True,
        help="Fail on every warning too, such as a verdict that is graver today or an omitted run.",
    ),
    click.option("--archive-only", is_flag=True, help="For a site, check the archive and not the pages."),
)
"""The target and the options that `verify` and `audit` both pass to `verification`."""


@contextmanager
def verification(
    project: ProjectSettings,
    *,
    target: str | None,
    trust: Sequence[str],
    signers: Path | None,
    policy: Path | None,
    since: Path | None,
    source: Sequence[Path],
    save: Path | None,
    pages: bool,
    strict: bool,
    archive_only: bool,
    since_ref: str | None = None,
    no_recompute: bool = False,
) -> Iterator[tuple[str, Verification, VerifyOptions, layout.Files]]:
    """Verifies the target and yields the result. After the block, exits with 1 or 2 unless it verified."""
    if pages and archive_only:
        raise click.UsageError("--pages and --archive-only cannot be given together.")
    if no_recompute and (pages or strict):
        raise click.UsageError("--pages and --strict need the rules to run, which --no-recompute forbids.")
    target = target or str(archive_of(project, None))
    options = VerifyOptions(
        sources=source,
        archive_only=archive_only,
        rerun_rules=not no_recompute,
        save=save,
        workers=cores(),
        remake_pages=pages,
        strict=strict,
        since_ref=since_ref,
    )
    options = with_trust(options, project, target, keys=trust, since=since, signers=signers, policy=policy)
    existed_at_the_commit = len(options.since) > bool(since)
    if existed_at_the_commit and "://" not in target and not Path(target).exists():
        console.error(f"{target}: the archive was deleted since {since_ref}")
        raise click.exceptions.Exit(EXIT_FAILED)
    with verified(project, target, options) as (result, files):
        yield target, result, options, files
    if not is_verified(result, options):
        raise click.exceptions.Exit(EXIT_BAD_INPUT if result.newer and not result.problems else EXIT_FAILED)


@click.command("verify", short_help="Verify an archive, a site, a URL or a proof.")
@verification_options
@click.option(
    "--since-ref",
    metavar="GIT-REF",
    help="Take the trusted keys and the earlier checkpoint from that commit.",
)
@click.option(
    "--no-recompute", is_flag=True, help="Check signatures and digests, but do not run the rules again."
)
@text_or_json_option
@with_project
def verify_command(project: ProjectSettings, format_name: str, **given: Any) -> None:
    """Verify TARGET: an archive, a site, a site's URL or a proof bundle. By default, the project's archive.

    A key is never believed for being in the archive. Without a trusted key, all else is checked, the signer's
    fingerprint is printed, and the exit status is 1.

    \b
    Examples:
      accord-archive verify build/site --trust signing.key.pub
      accord-archive verify https://example.org/decisions/ --trust sha256:… --save audit/
    """
    with verification(project, **given) as (target, result, options, _):
        if format_name == "json":
            console.emit(json.dumps(as_report(target, result, options), indent=2) + "\n")
        else:
            print_verification(target, result, options)


@click.command("proof", short_help="Write one record's proof to a file.")
@click.argument("run")
@archive_option
@click.option("-o", "--output", "--out", type=FILE, help="The file to write.  [default: RUN.proof.json]")
@with_project
def proof_command(project: ProjectSettings, run: str, archive: Path | None, output: Path | None) -> None:
    """Write one file with RUN's record, its inclusion proof and the checkpoint, which `verify` accepts
    offline.

    \b
    Example:
      accord-archive proof accord-3f9c1a7be204 -o decision.proof.json
    """
    from accord_archive.archive.ledger import read_ledger
    from accord_archive.archive.proof import proof_of, verify_proof
    from accord_archive.archive.store import named_in_full
    from accord_archive.pipeline.sealing.opening import history_of, require_archive

    require_archive(project, root := archive_of(project, archive))
    with named_in_full(root):
        ledger = read_ledger(files := layout.Folder(root))[0]
        history = history_of(ledger, run)
        proof = proof_of(files, ledger, history)
        for problem in verify_proof(proof, run)[0].problems:
            raise problem
    output = output or Path(f"{slug(history.latest.run)}.proof.json")
    console.emit(proof.decode(), output)
    if str(output) != "-":
        console.say(output)
