"""`verify` and `proof`."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from accord_archive.archive import layout
from accord_archive.archive.keys import fingerprints
from accord_archive.archive.verification import Standing, Verification
from accord_archive.cli import EXIT_BAD_INPUT, EXIT_FAILED, console
from accord_archive.cli.options import ANY_PATH, FILE, archive_of, archive_option, with_project
from accord_archive.cli.trusting import (
    own_policy_option,
    own_signers_option,
    policy_in,
    save_option,
    since_option,
    trust_option,
)
from accord_archive.model.base import timestamp
from accord_archive.model.display import counted, names
from accord_archive.model.errors import AccordError
from accord_archive.model.naming import slug
from accord_archive.parallel import cores
from accord_archive.pipeline.keyrings import signers_in
from accord_archive.pipeline.verifying import (
    VerifyOptions,
    as_report,
    doubts,
    earlier_checkpoint,
    is_verified,
    verify,
)
from accord_archive.settings import Project
from accord_archive.signatures.judging import IN_WORDS

_MOST_PROBLEMS = 50
_PAGES = {
    "all": "The pages were made again from the archive, and are the same.",
    "bodies": (
        "The content of the archive's pages was made again, and is the same. The theme around it, and the "
        "site's other pages, are only the publisher's word."
    ),
    "none": "The pages are signed, but what they say is only the publisher's word",
}
_WHY_NOT_REMADE = {
    False: "; --pages makes them again and compares.",
    True: ": they were made by another release, or with other versions of its libraries.",
}


def _as_of(project: Project, ref: str, target: str) -> tuple[set[str], list[tuple[str, bytes]]]:
    """The keys that a commit trusted, and the checkpoint that it had."""
    from accord_archive.archive.errors import TamperError
    from accord_archive.archive.ledger import read_ledger
    from accord_archive.pipeline.base_commit import base_of

    with base_of(project, ref) as base:
        earlier = base.project if base.project.file else project
        base.fetch([earlier.path(name) for name in earlier.settings.trust])
        trusted = fingerprints(earlier.settings.trust, earlier.path)
        archives = base.fetch([earlier.path(earlier.settings.archive), Path(target)])
        old = [folder for folder in archives if (folder / layout.CHECKPOINT).is_file()]
        if old and not trusted:
            try:
                trusted = {read_ledger(layout.Folder(old[0]))[0].key.fingerprint}
            except TamperError as error:
                raise AccordError(f"the archive at {ref} is damaged: {error}") from None
        return trusted, [
            (
                f"{ref}:{base.original(str(folder / layout.CHECKPOINT))}",
                (folder / layout.CHECKPOINT).read_bytes(),
            )
            for folder in old
        ]


def tell(target: str, result: Verification, options: VerifyOptions) -> None:
    for problem in [*result.problems, *result.newer][:_MOST_PROBLEMS]:
        console.error(problem)
    ledger = result.ledger
    if result.newer and not result.problems:
        console.warn(f"{target} was not verified: upgrade accord-archive, and try again.")
        return
    if result.problems or ledger is None:
        console.warn(f"{target} does not verify: {counted(len(result.problems), 'problem')}.")
        return
    pages = f", {counted(result.pages, 'site file')}" if result.pages else ""
    console.say(
        f"{ledger.origin}: {counted(result.size, 'entry', 'entries')}, "
        f"{counted(len(ledger.runs), 'run')}{pages}; every signature and digest holds."
    )
    console.say(
        "The sealed verdicts were worked out again."
        if options.rerun_rules
        else "The sealed verdicts were not worked out again."
    )
    for (rule, reason), number in Counter((each.rule, each.reason) for each in result.not_recomputed).items():
        console.say(f"  not {rule}, in {counted(number, 'record')}: {reason}", "faint")
    for note in (
        *result.notes,
        *(f"Entry {each.index} revokes {each.key}: {each.reason}" for each in ledger.revocations),
    ):
        console.say(note)
    if result.remade:
        console.say(_PAGES[result.remade] + _WHY_NOT_REMADE[options.remake_pages] * (result.remade == "none"))
    _tell_vouchers(result)
    _tell_doubts(result, options)
    _tell_signer(result, ledger.key.fingerprint, options)
    console.say(_soundness(result.standings), "strong")


def _tell_vouchers(result: Verification) -> None:
    if result.by_signers:
        counts = result.by_signers.counts
        told = (
            f"{counted(counts[each], 'step')} {words}" for each, words in IN_WORDS.items() if counts[each]
        )
        console.say(f"By your list of signers: {'; '.join(told) or 'no vote or approval'}.")
        if hidden := sum(step.is_hidden for own in result.by_signers.steps.values() for step in own):
            console.say(f"The wording of {counted(hidden, 'signed step')} could not be checked.")
    if result.by_policy and not result.by_policy.failures:
        times = [f"{name} at {timestamp(at)}" for name, at in result.by_policy.times.items()]
        met = "asks for no witness" if result.by_policy.policy.needs_nobody else "has its quorum"
        console.say(f"Your policy {met}. The checkpoint is cosigned by {names(times)}.")
        for witness in (each for each in result.by_policy.policy.witnesses.values() if each.unsupported):
            console.say(f"warning: {witness.unsupported}", "warning")
    for failure in result.unvouched[:_MOST_PROBLEMS]:
        console.error(failure)


def _tell_doubts(result: Verification, options: VerifyOptions) -> None:
    found = doubts(result, options)
    if graver := sum(bool(each.graver) for each in result.standings):
        console.say(
            f"Today's rules give {counted(graver, 'run')} a graver verdict than was sealed. "
            "The publisher can seal it with --recheck.",
            "warning",
        )
    for doubt in found[:_MOST_PROBLEMS]:
        console.error(doubt) if options.strict else console.say(f"warning: {doubt}", "warning")
    if len(found) > _MOST_PROBLEMS:
        console.say(f"and {len(found) - _MOST_PROBLEMS:,} more; see --format json")


def _soundness(standings: Sequence[Standing]) -> str:
    breached = sum(each.has_breach for each in standings)
    unproven = sum(not (each.has_breach or each.is_proven) for each in standings)
    return (
        f"{breached:,} of {counted(len(standings), 'run')} {'has' if breached == 1 else 'have'} a breach"
        + (f", and {unproven:,} {'is' if unproven == 1 else 'are'} not fully proven" if unproven else "")
        + '. "Verified" does not mean "sound".'
    )


def _tell_signer(result: Verification, fingerprint: str, options: VerifyOptions) -> None:
    if is_verified(result, options):
        console.say(f"Verified. Signed by {fingerprint}", "holds")
        return
    click.echo(f"Signed by {fingerprint}")
    if result.unvouched and (result.is_trusted(options.trusted) or not options.trusted):
        console.error("not verified by your own list of signers or policy of witnesses")
    elif result.is_trusted(options.trusted):
        console.error("not verified, as --strict allows no such doubt")
    elif options.trusted:
        console.error(
            f"{layout.CHECKPOINT}, {layout.entry_path(0)}: signer unconfirmed: none of the archive's "
            "keys is one that you trust"
        )
    else:
        console.error(
            "signer unconfirmed: get the publisher's key or fingerprint from somewhere else than "
            "here, and pass it to --trust"
        )


@click.command("verify", short_help="Verify an archive, a site, a URL or a proof.")
@click.argument("target", required=False)
@trust_option
@own_signers_option
@own_policy_option
@since_option
@click.option(
    "--since-ref",
    metavar="GIT-REF",
    help="Take the trusted keys and the earlier checkpoint from that commit.",
)
@click.option("--source", multiple=True, type=ANY_PATH, help="Compare the records with these original logs.")
@save_option
@click.option("--pages", is_flag=True, help="Of a site, make the pages again and compare them.")
@click.option(
    "--strict",
    is_flag=True,
    help="Fail on every warning too, such as a verdict that is graver today or an omitted run.",
)
@click.option("--archive-only", is_flag=True, help="Of a site, check the archive and not the pages.")
@click.option(
    "--no-recompute", is_flag=True, help="Check signatures and digests, but do not run the rules again."
)
@click.option(
    "--format", "format_name", type=click.Choice(["text", "json"]), default="text", show_default=True
)
@with_project
def verify_command(
    project: Project,
    target: str | None,
    trust: Sequence[str],
    signers: Path | None,
    policy: Path | None,
    since: Path | None,
    since_ref: str | None,
    source: Sequence[Path],
    save: Path | None,
    pages: bool,
    strict: bool,
    archive_only: bool,
    no_recompute: bool,
    format_name: str,
) -> None:
    """Verify TARGET: an archive, a site, a site's URL or a proof bundle. By default, the project's archive.

    A key is never believed for being in the archive. Without a trusted key, all else is checked, the signer's
    fingerprint is printed, and the exit status is 1.

    \b
    Examples:
      accord-archive verify build/site --trust signing.key.pub
      accord-archive verify https://example.org/decisions/ --trust sha256:… --save audit/
    """
    if pages and archive_only:
        raise click.UsageError("--pages and --archive-only cannot be given together.")
    if no_recompute and (pages or strict):
        raise click.UsageError("--pages and --strict need the rules to run, which --no-recompute forbids.")
    target = target or str(archive_of(project, None))
    agreed, earlier = _as_of(project, since_ref, target) if since_ref else (None, [])
    trusted = fingerprints(trust) or (
        fingerprints(project.settings.trust, project.path) if agreed is None else agreed
    )
    if earlier and "://" not in target and not Path(target).exists():
        console.error(f"{target}: the archive was deleted since {since_ref}")
        raise click.exceptions.Exit(EXIT_FAILED)
    earlier += [earlier_checkpoint(since)] if since else []
    options = VerifyOptions(
        trusted,
        earlier,
        source,
        archive_only,
        not no_recompute,
        save,
        cores(),
        pages,
        strict,
        signers_in(project, signers) if signers else None,
        policy_in(project, policy) if policy else None,
    )
    result = verify(project, target, options)
    if trusted and not trust:
        result.notes.append(f"The trusted keys are those of {since_ref or project.file}.")
    if format_name == "json":
        console.emit(json.dumps(as_report(target, result, options), indent=2) + "\n")
    else:
        tell(target, result, options)
    if result.newer and not result.problems:
        raise click.exceptions.Exit(EXIT_BAD_INPUT)
    if not is_verified(result, options):
        raise click.exceptions.Exit(EXIT_FAILED)


@click.command("proof", short_help="Write one record's proof to a file.")
@click.argument("run")
@archive_option
@click.option("-o", "--output", "--out", type=FILE, help="The file to write.  [default: RUN.proof.json]")
@with_project
def proof_command(project: Project, run: str, archive: Path | None, output: Path | None) -> None:
    """Write one file with RUN's record, its inclusion proof and the checkpoint, which `verify` accepts
    offline.

    \b
    Example:
      accord-archive proof accord-3f9c1a7be204 -o decision.proof.json
    """
    from accord_archive.archive.ledger import read_ledger
    from accord_archive.archive.proof import proof_of, verify_proof
    from accord_archive.archive.store import named_in_full
    from accord_archive.pipeline.signing import history_of, require_archive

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
