"""Consults a project's archive without verifying it, for the commands that write nothing to it."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from accord_archive.archive import layout
from accord_archive.model.errors import AccordError
from accord_archive.privacy import Privacy
from accord_archive.settings import ProjectSettings

if TYPE_CHECKING:
    from accord_archive.archive.keys import SigningKey
    from accord_archive.archive.ledger import Ledger
    from accord_archive.archive.salts import Secret


def load_with_secret(
    project: ProjectSettings, root: Path, key: "SigningKey | None" = None
) -> "tuple[Ledger, Secret | None]":
    """Returns an archive's unverified entries, and its secret if `key` or the project's key opens it."""
    from accord_archive.archive.ledger import load_unverified
    from accord_archive.archive.salts import Secret
    from accord_archive.pipeline.sealing.opening import find_key

    ledger = load_unverified(layout.Folder(root))
    with suppress(AccordError):
        if ledger.keys and (key := key or find_key(project, None)):
            return ledger, Secret.unwrap(ledger.keys[-1][0].secret, key, ledger.origin)
    return ledger, None


def privacy_of(project: ProjectSettings, root: Path | None = None) -> Privacy:
    """Returns the `Privacy` of a project's archive. It uses the project's key, but asks for no passphrase."""
    root = root or project.path(project.settings.archive)
    if not (root / layout.CHECKPOINT).is_file():
        return Privacy()
    return Privacy((layout.Folder(root), *load_with_secret(project, root)))
