"""The `keygen`, `rotate` and `revoke` commands."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

import click

from accord_archive.archive.errors import WrongKeyError
from accord_archive.archive.keys import (
    PASSPHRASE_VARIABLE,
    SigningKey,
    fingerprints,
    generate,
    load_signing_key,
    public_path,
)
from accord_archive.archive.statement import Revocation
from accord_archive.cli import console
from accord_archive.cli.options import (
    FILE,
    archive_of,
    archive_option,
    key_option,
    reason_option,
    with_project,
)
from accord_archive.model.base import actor_id
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.gate.git import keep_out_of_git
from accord_archive.pipeline.sealing.opening import hand_over, opened, signing_key
from accord_archive.settings import ProjectSettings
from accord_archive.signatures.sshsig import key_line
from accord_archive.text.display import counted, one_line


@click.command("keygen", short_help="Make a signing key.")
@click.argument("file", type=FILE)
@click.option(
    "--encrypt", is_flag=True, help=f"Protect it with a passphrase, asked for or in ${PASSPHRASE_VARIABLE}."
)
@click.option("--signer", metavar="ACTOR", help="Print only its line for a list of signers.")
def keygen_command(file: Path, encrypt: bool, signer: str | None) -> None:
    """Write a new Ed25519 key to FILE, and its public half to FILE.pub. Nothing is overwritten.

    \b
    Examples:
      accord-archive keygen signing.key
      accord-archive keygen ops.key --signer ops >> allowed_signers
    """
    passphrase = None
    if encrypt:
        passphrase = os.environ.get(PASSPHRASE_VARIABLE) or click.prompt(
            "Passphrase", hide_input=True, confirmation_prompt=True, err=True
        )
    key = generate(file, passphrase)
    ignore = keep_out_of_git(file)
    if signer:
        name = one_line(actor_id(signer))
        click.echo(f'"{name}"' if " " in name else name, nl=False)
        click.echo(f" {key_line(key.public.raw)}")
        return
    console.say(
        f"{file}: the private key. Back it up, and keep it secret"
        + (f"; {ignore} now keeps it out of git." if ignore else ".")
    )
    console.say(f"{public_path(file)}: the public key. Post it, or its fingerprint, where readers will look:")
    console.say(key.public.fingerprint, "strong")


def _hand_over(project: ProjectSettings, root: Path, old: SigningKey, new: SigningKey) -> int:
    with opened(project, root, old) as store:
        if any(new.public == known for _, known in store.ledger.keys):
            raise AccordError("this key has served the archive already; make a new one with keygen", new.name)
        return hand_over(store, new)


def _complete_handover(project: ProjectSettings, root: Path, old: SigningKey, new: SigningKey) -> int | None:
    """Finishes an interrupted rotation and returns its entry's index, or None if there is none.

    The entry was already written, so only the new key can sign the checkpoint.
    """
    with suppress(WrongKeyError), opened(project, root, new) as store:
        if [key for _, key in store.ledger.keys[-2:]] == [old.public, new.public]:
            return store.ledger.keys[-1][0].index
    return None


@click.command("rotate", short_help="Hand the archive over to a new key.")
@click.argument("new_key", type=FILE)
@archive_option
@key_option
@with_project
def rotate_command(project: ProjectSettings, new_key: Path, archive: Path | None, key: Path | None) -> None:
    """Hand the archive over to the private key NEW_KEY. Both keys sign, so readers who trust either can
    verify.

    \b
    Example:
      accord-archive rotate 2027.key --key 2026.key
    """
    old, new = (
        signing_key(project, key, console.ask_passphrase),
        load_signing_key(new_key, console.ask_passphrase),
    )
    root = archive_of(project, archive)
    try:
        index: int | None = _hand_over(project, root, old, new)
    except WrongKeyError:
        if (index := _complete_handover(project, root, old, new)) is None:
            raise
    console.say(
        f"Entry {index} hands the archive over to {new.public.fingerprint}. Seal with {new_key} "
        "from now on, and build the site again."
    )


@click.command("revoke", short_help="Revoke a retired key.")
@click.argument("old_key")
@reason_option
@click.option(
    "--from-entry",
    type=click.IntRange(0),
    help="The first entry not to believe.  [default: the one after its rotation]",
)
@click.option(
    "--void-entries", is_flag=True, help="Go on although entries in the archive will then fail for good."
)
@archive_option
@key_option
@with_project
def revoke_command(
    project: ProjectSettings,
    old_key: str,
    reason: str,
    from_entry: int | None,
    void_entries: bool,
    archive: Path | None,
    key: Path | None,
) -> None:
    """Revoke OLD_KEY, a public key file or a fingerprint. Rotate away from it first.

    \b
    Example:
      accord-archive revoke 2026.key.pub --reason "The laptop was stolen." --key 2027.key
    """
    (fingerprint,) = fingerprints([old_key])
    with opened(
        project, archive_of(project, archive), signing_key(project, key, console.ask_passphrase)
    ) as store:
        keys = store.ledger.keys
        retired = next(
            (
                after.index
                for (_, known), (after, _) in itertools.pairwise(keys)
                if known.fingerprint == fingerprint
            ),
            None,
        )
        if retired is None:
            current = fingerprint == store.ledger.key.fingerprint
            raise AccordError(
                "this is the current key; rotate to a new one first"
                if current
                else "this key never served the archive",
                old_key,
            )
        start = retired + 1 if from_entry is None else from_entry
        if (void := store.ledger.signed_since(fingerprint, start)) and not void_entries:
            raise AccordError(
                f"{counted(len(void), 'entry', 'entries')} from {void[0]} on would fail verification "
                "for good; pass --void-entries if that is meant",
                old_key,
            )
        entry = store.append(Revocation(key=fingerprint, from_index=start, reason=reason))
    console.say(f"Entry {entry.index} revokes {fingerprint} from entry {start} on.")
