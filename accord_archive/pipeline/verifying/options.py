"""Works out what a verification trusts, for the command line and the library alike.

Invariants:

- Keys that the user names are the only trusted ones. Without any, those of the settings are trusted.
- If a commit is given, its settings stand in for today's, so that a change cannot vouch for itself. Where
  they name no key, the key of that commit's archive is trusted.
"""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import fingerprints
from accord_archive.archive.ledger import read_ledger
from accord_archive.archive.witness_policy import WitnessPolicy
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.finding.keyrings import policy_in, signers_in
from accord_archive.settings import ProjectSettings
from accord_archive.signatures.signers import AllowedSigners


@dataclass(frozen=True)
class VerifyOptions:
    trusted: Collection[str] = ()
    """The fingerprints of the trusted keys."""
    since: Sequence[tuple[str, bytes]] = ()
    """Earlier checkpoints, each with its name."""
    sources: Sequence[Path] = ()
    archive_only: bool = False
    rerun_rules: bool = True
    save: Path | None = None
    workers: int = 1
    remake_pages: bool = False
    strict: bool = False
    signers: AllowedSigners | None = None
    policy: WitnessPolicy | None = None
    since_ref: str | None = None
    """The erasures of each branch that was merged since this commit must have been kept."""
    trusted_by: str | None = None
    """The settings file or commit that named the trusted keys, if the user did not name them."""


def _trust_at_commit(
    project: ProjectSettings, ref: str, target: str
) -> tuple[set[str], list[tuple[str, bytes]]]:
    """Returns the keys that the commit `ref` trusted, and its checkpoints, each as a name and bytes."""
    from accord_archive.pipeline.gate.base_commit import base_of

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


def _earlier_checkpoint(path: Path) -> tuple[str, bytes]:
    """Returns a saved checkpoint's name and bytes, undoing what an editor or mail program may change."""
    return str(path), path.read_bytes().removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip() + b"\n"


def with_trust(
    options: VerifyOptions,
    project: ProjectSettings,
    target: str,
    *,
    keys: Iterable[str],
    since: Path | None,
    signers: Path | None,
    policy: Path | None,
) -> VerifyOptions:
    """Returns `options` with the keys, earlier checkpoints, signers and witnesses to hold `target` to."""
    ref = options.since_ref
    agreed, earlier = _trust_at_commit(project, ref, target) if ref else (None, [])
    named = fingerprints(keys)
    trusted = named or (fingerprints(project.settings.trust, project.path) if agreed is None else agreed)
    return replace(
        options,
        trusted=trusted,
        trusted_by=str(ref or project.file) if trusted and not named else None,
        since=[*earlier, _earlier_checkpoint(since)] if since else earlier,
        signers=signers_in(project, signers) if signers else None,
        policy=policy_in(project, policy) if policy else None,
    )
