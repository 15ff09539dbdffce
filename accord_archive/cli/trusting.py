"""The options by which a reader says whom they believe. `verify`, `audit` and `cosign` share them."""

from pathlib import Path

import click

from accord_archive.archive.witness_policy import WitnessPolicy
from accord_archive.cli.options import FILE, FOLDER
from accord_archive.pipeline.finding.keyrings import text_of
from accord_archive.settings import ProjectSettings

trust_option = click.option(
    "--trust", multiple=True, metavar="KEY", help="The publisher's public key file, or its fingerprint."
)
since_option = click.option(
    "--since", type=FILE, help="An earlier checkpoint, from which the archive must only have grown."
)
save_option = click.option(
    "--save", type=FOLDER, help="Keep the archive here, and check against what is here already."
)
own_signers_option = click.option(
    "--signers", type=FILE, help="Hold participants' signatures to your own allowed_signers file."
)
own_policy_option = click.option(
    "--policy", type=FILE, help="Fail unless the quorum of this C2SP policy has cosigned the checkpoint."
)


def policy_in(project: ProjectSettings, path: Path) -> WitnessPolicy:
    return WitnessPolicy.parse(text_of(project, path), str(path))
