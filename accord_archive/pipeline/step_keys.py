"""Signs a step's statement with an actor's key, which may be in a file or in an SSH agent."""

import subprocess
from pathlib import Path

from accord_archive.archive.keys import (
    AskPassphrase,
    is_openssh_public_key,
    load_public_key,
    load_signing_key,
)
from accord_archive.model.errors import AccordError
from accord_archive.signatures import sshsig


def _sign_with_agent(public_key: Path, statement: bytes) -> str:
    """Returns the SSH agent's signature, obtained through `ssh-keygen -Y sign` as git does."""
    load_public_key(public_key)
    command = ["ssh-keygen", "-q", "-Y", "sign", "-n", sshsig.NAMESPACE, "-f", str(public_key.absolute())]
    try:
        done = subprocess.run(command, input=statement, capture_output=True, check=False)
    except OSError:
        raise AccordError("signing through an agent needs OpenSSH's ssh-keygen", public_key) from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise AccordError(
            f"no SSH agent signed with this key; add it with ssh-add ({said[:200]})", public_key
        )
    return sshsig.without_armour(done.stdout.decode())


def signature_by(key: Path, statement: str, ask: AskPassphrase | None) -> str:
    if is_openssh_public_key(key):
        return _sign_with_agent(key, statement.encode())
    private = load_signing_key(key, ask)
    return sshsig.sign(statement.encode(), private.public.raw, private.sign)
