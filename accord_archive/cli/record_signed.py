"""The parts of `record` for steps that their actors sign: --key, --commit, `reveal` and `hand-in`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from accord_archive.cli import console
from accord_archive.cli.options import FILE, comma_separated, signers_option, together
from accord_archive.cli.record_steps import add_steps, log_argument, writer_for
from accord_archive.model.base import LogLine, actor_id
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.finding.keyrings import text_of
from accord_archive.recorder.signing import PendingReveal, commitment_to_sign, reveal_to_sign, to_sign
from accord_archive.recorder.writer import Writer
from accord_archive.settings import default_project
from accord_archive.signatures import sshsig
from accord_archive.system.saving import save_file
from accord_archive.text import jsonio

signing_options = together(
    click.option(
        "--key", type=FILE, help="Sign with this Ed25519 key; for a .pub file, the SSH agent signs."
    ),
    click.option(
        "--out",
        type=FILE,
        help="Record nothing, and write the step to this file for hand-in. "
        "Without --key, also write FILE.statement for ssh-keygen to sign.",
    ),
    signers_option,
)
commit_option = click.option(
    "--commit", type=FILE, help="Record only a commitment, and keep the step in this file for reveal."
)


def _write_new(path: Path, text: str) -> None:
    """Creates a file that only its owner can read, since it may hold a draft or vote not yet revealed."""
    try:
        save_file(path, text.encode(), only_new=True, is_private=True)
    except FileExistsError:
        raise AccordError("it exists already; name another file", path) from None


def _json_in(path: Path) -> Any:
    try:
        return jsonio.loads(text_of(default_project(), path).encode())
    except jsonio.JsonError as error:
        raise AccordError(str(error), path, error.line) from None


@dataclass(frozen=True)
class Signing:
    key: Path | None = None
    out: Path | None = None
    commit: Path | None = None

    def __bool__(self) -> bool:
        return bool(self.key or self.out or self.commit)

    def sign_and_deliver(self, writer: Writer, step: LogLine) -> None:
        from accord_archive.pipeline.step_keys import signature_by

        statement = step["signed"]["statement"]
        if self.key:
            step["signed"]["signature"] = signature_by(self.key, statement, console.ask_passphrase)
        elif not self.out:
            raise click.UsageError("This must be signed: give --key, or --out to sign it with ssh-keygen.")
        if not self.out:
            add_steps(writer, [step])
            return
        _write_new(self.out, json.dumps(step, indent=1) + "\n")
        console.say(f"Nothing was recorded. Hand {self.out} in with: accord-archive record hand-in LOG FILE")
        if not self.key:
            _write_new(unsigned := Path(f"{self.out}.statement"), statement)
            console.say(
                f"First sign {unsigned} with ssh-keygen -Y sign -n {sshsig.NAMESPACE}, for --signature."
            )

    def record(self, writer: Writer, step: LogLine) -> None:
        if not self.commit:
            self.sign_and_deliver(writer, to_sign(writer, step))
            return
        commitment, kept = commitment_to_sign(writer, step)
        _write_new(self.commit, kept.model_dump_json(indent=1) + "\n")
        try:
            self.sign_and_deliver(writer, commitment)
        except (AccordError, click.UsageError):
            self.commit.unlink()
            raise
        console.say(
            f"Keep {self.commit} private. Once all have committed: accord-archive record reveal --help"
        )


@click.command("reveal")
@log_argument
@click.argument("kept", type=FILE)
@click.option("--without", multiple=True, metavar="ACTOR,...", help="Do not wait for these to commit.")
@signing_options
def reveal_command(
    log: Path, kept: Path, without: Sequence[str], key: Path | None, out: Path | None, signers: Path | None
) -> None:
    """Record the draft or vote that --commit put in KEPT, and sign the set of all commitments with it.

    \b
    Example:
      accord-archive record reveal board.jsonl ops.vote --key ops.key
    """
    try:
        opening = PendingReveal.model_validate(_json_in(kept))
    except ValidationError:
        opening = None
    if opening is None or opening.step.get("type") not in ("draft", "vote"):
        raise AccordError("not a file that --commit wrote", kept)
    writer, absent = writer_for(log, signers), [*map(actor_id, comma_separated(without) or ())]
    Signing(key, out).sign_and_deliver(writer, reveal_to_sign(writer, opening, absent))


@click.command("hand-in")
@log_argument
@click.argument("file", type=FILE)
@click.option("--signature", type=FILE, help="What ssh-keygen -Y sign made of the step's statement.")
@signers_option
def hand_in_command(log: Path, file: Path, signature: Path | None, signers: Path | None) -> None:
    """Record the step that somebody signed elsewhere, and wrote to FILE with --out.

    \b
    Example:
      accord-archive record hand-in board.jsonl security.step
    """
    step = _json_in(file)
    if not (isinstance(step, dict) and "type" in step and isinstance(step.get("signed"), dict)):
        raise AccordError("not a step that --out wrote", file)
    if signature:
        try:
            step["signed"]["signature"] = sshsig.without_armour(text_of(default_project(), signature))
        except sshsig.BadSignatureError as error:
            raise AccordError(f"this {error}", signature) from None
    if "signature" not in step["signed"]:
        raise AccordError("the step is not signed yet; give its signature with --signature", file)
    # The signature does not cover these fields, so another machine's values are dropped.
    add_steps(
        writer_for(log, signers),
        [{k: step[k] for k in step if k not in ("at", "start", "window", "source")}],
    )
