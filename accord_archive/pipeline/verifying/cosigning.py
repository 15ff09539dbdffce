"""Acts as a witness, which cosigns an archive that the caller has verified.

Invariants:

- A witness never cosigns with one of the archive's own keys.
- It cosigns only an archive that extends the last checkpoint that it saw for that origin.
- It saves that checkpoint to disk before it returns the cosignature.
"""

from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.cosignature import LOG_KEY, NamedKey, cosign
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.model.errors import AccordError
from accord_archive.system.locking import locked
from accord_archive.system.saving import save_file


def default_state(key: SigningKey) -> Path:
    return user_state_path("accord-archive") / "witness" / key.public.fingerprint.removeprefix("sha256:")


def cosigned(ledger: Ledger, checkpoint: Checkpoint, name: str, key: SigningKey, state: Path) -> Checkpoint:
    """Returns the checkpoint with the witness's cosignature. Raises TamperError for a fork or a rollback."""
    if any(key.public == own for _, own in ledger.keys):
        raise AccordError("this is the archive's own key, and a witness needs another", key.name)
    state.mkdir(parents=True, exist_ok=True)
    last = state / sha256(ledger.origin.encode()).hexdigest()
    log_key = NamedKey(ledger.origin, LOG_KEY, ledger.key.raw)
    bare = replace(checkpoint, signatures=tuple(filter(log_key.made, checkpoint.signatures))[:1])
    with locked(state):
        if last.exists():
            ledger.check_extends(Checkpoint.parse(last.read_bytes(), str(last)), str(last))
        save_file(last, bytes(bare))
        return bare.with_lines([cosign(bare, name, key, datetime.now(UTC))])
