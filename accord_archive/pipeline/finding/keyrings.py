"""Reads the files that say whom to believe: the list of signers, and a policy of witnesses."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from accord_archive.settings import ProjectSettings
from accord_archive.signatures.signers import AllowedSigners, Keyring
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import decode

if TYPE_CHECKING:
    from accord_archive.archive.witness_policy import WitnessPolicy


def text_of(project: ProjectSettings, path: Path) -> str:
    return decode(Input(path, str(path), project.limits).read(), str(path))


def signers_in(project: ProjectSettings, path: Path) -> AllowedSigners:
    signers = AllowedSigners.parse(text_of(project, path), str(path))
    for fault in signers.skipped:
        # By default this goes to standard error. A program that uses the library can redirect it.
        logging.getLogger("accord_archive").warning("warning: %s; the line is skipped", fault)
    return signers


def policy_in(project: ProjectSettings, path: Path) -> "WitnessPolicy":
    from accord_archive.archive.witness_policy import WitnessPolicy

    return WitnessPolicy.parse(text_of(project, path), str(path))


def witnesses_of(project: ProjectSettings, given: Path | None) -> "WitnessPolicy | None":
    named = project.settings.witnesses
    return policy_in(project, path) if (path := given or (named and project.path(named))) else None


def keyring_of(project: ProjectSettings) -> Keyring:
    settings = project.settings
    signers = signers_in(project, project.path(settings.signers)) if settings.signers else None
    return Keyring(signers, settings.require_signatures)
