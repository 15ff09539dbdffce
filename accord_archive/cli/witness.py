"""The `witness` command, for the publisher, and the `cosign` command, for a witness."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from accord_archive.archive.cosignature import NAME, WITNESS_KEY, NamedKey
from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import fingerprints, load_signing_key
from accord_archive.cli import EXIT_FAILED, console
from accord_archive.cli.options import FILE, FOLDER, archive_of, archive_option, trust_option, with_project
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.finding.keyrings import text_of, witnesses_of
from accord_archive.pipeline.sealing.opening import require_archive
from accord_archive.pipeline.verifying.cosigning import cosigned, default_state
from accord_archive.pipeline.verifying.options import VerifyOptions
from accord_archive.pipeline.verifying.targets import is_verified, verify
from accord_archive.pipeline.verifying.witnesses import Asked, add_cosignatures, ask_witnesses, log_key
from accord_archive.settings import ProjectSettings
from accord_archive.system.parallel import cores


def print_witness_answers(asked: Asked) -> None:
    for name, said, _ in (each for each in asked.answers if each.has_cosigned):
        console.say(f"{name} {said}")
    console.warn_of(asked.warnings)


@click.command("witness", short_help="Ask witnesses to cosign, or add their cosignatures.")
@click.argument("files", nargs=-1, type=FILE, metavar="[FILE]...")
@click.option("--policy", type=FILE, help="A C2SP policy file.  [default: the setting witnesses]")
@click.option(
    "--log-key", "only_key", is_flag=True, help="Print the key by which witnesses know the archive."
)
@archive_option
@with_project
def witness_command(
    project: ProjectSettings, files: Sequence[Path], policy: Path | None, only_key: bool, archive: Path | None
) -> None:
    """Add the cosignature in each FILE, which `cosign` printed. Without one, ask the policy's witnesses.

    Needs no key. The exit status is 1 if a FILE's cosignature is refused, or asking gives no quorum.

    \b
    Examples:
      accord-archive witness --policy witnesses.policy
      accord-archive witness from-the-auditor.txt --policy witnesses.policy
    """
    require_archive(project, root := archive_of(project, archive))
    if only_key:
        click.echo(log_key(root))
        return
    if (witnesses := witnesses_of(project, policy)) is None:
        raise click.UsageError("Give --policy, or set witnesses in the settings.")
    added = [add_cosignatures(root, witnesses, str(file), text_of(project, file)) for file in files]
    asked = (
        Asked([answer for each in added for answer in each.answers], added[-1].has_quorum)
        if added
        else ask_witnesses(root, witnesses, project.limits.witness_seconds)
    )
    print_witness_answers(asked)
    if asked.has_quorum:
        console.say("The checkpoint has its quorum. Build the site again, to publish that.", "strong")
    if not (all(each.has_cosigned for each in asked.answers) if files else asked.has_quorum):
        raise click.exceptions.Exit(EXIT_FAILED)


@click.command("cosign", short_help="Be a witness of somebody's archive.")
@click.argument("target", required=False)
@click.option("--key", type=FILE, required=True, help="The witness's own private key.")
@click.option("--name", required=True, help="The witness's name, such as example.org/witness.")
@trust_option
@click.option("--state", type=FOLDER, help="Where it remembers its last visit.  [default: the user's own]")
@with_project
def cosign_command(
    project: ProjectSettings,
    target: str | None,
    key: Path,
    name: str,
    trust: Sequence[str],
    state: Path | None,
) -> None:
    """Verify TARGET, check that it only grew since your last visit, and print its checkpoint, cosigned.

    TARGET is an archive, a site or its URL. Without one, it prints your key as a policy has it.

    \b
    Example:
      accord-archive cosign https://example.org/decisions/ --trust publisher.pub \\
        --key witness.key --name example.net/witness
    """
    if not re.fullmatch(NAME, name):
        raise AccordError("a witness's name has no space and no plus sign", "--name")
    own = load_signing_key(key, console.ask_passphrase)
    if target is None:
        click.echo(NamedKey(name, WITNESS_KEY, own.public.raw))
        return
    if not trust:
        raise click.UsageError("Give --trust: a witness must know whose archive it is.")
    if Path(target).is_file():
        raise AccordError("a witness needs the whole archive, and this is a file", target)
    options = VerifyOptions(fingerprints(trust), archive_only=True, workers=cores())
    result = verify(project, target, options)
    result.refuse_newer_formats()
    try:
        if not (result.ledger and result.checkpoint and is_verified(result, options)):
            raise next(iter(result.problems), TamperError("it is not signed by a key that you trust", target))
        note = cosigned(result.ledger, result.checkpoint, name, own, state or default_state(own))
    except TamperError as error:
        console.error(error)
        console.error(f"{target} was not cosigned")
        raise click.exceptions.Exit(EXIT_FAILED) from None
    console.emit(bytes(note).decode())
