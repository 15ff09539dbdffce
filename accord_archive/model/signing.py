"""What a run log holds of its members' own signatures."""

from typing import Annotated

from pydantic import StringConstraints

from accord_archive.model.base import ActorId, Model, Text, Time


class Signed(Model):
    """An actor's own signature on the step."""

    statement: Annotated[str, StringConstraints(max_length=100_000)]
    """The exact words that were signed: a JSON object of ids, numbers, a time and a digest."""
    signature: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9+/]+={0,2}$", max_length=10_000)]
    """An SSHSIG signature in the namespace accord-archive, without its armour."""
    salt: Text | None = None
    """The salt of the digest.

    It is a text, so it can be withheld: it would confirm a guess at the wording.
    """


class ActorKey(Model):
    """A key that a list of signers gives an actor."""

    actor: ActorId
    key: Annotated[str, StringConstraints(pattern=r"^ssh-ed25519 [A-Za-z0-9+/]{68}$")]
    valid_after: Time | None = None
    valid_before: Time | None = None
