"""A witness's timestamped signature on a checkpoint (C2SP tlog-cosignature), and keys in vkey form.

Invariants:

- Only a key of the cosigning Ed25519 type can cosign. Keys of other types are parsed, and count for nothing.
- A line that claims to be by the witness must be valid, in canonical base64 and with a possible time.
  Otherwise it is an error, even beside a valid line.
"""

import binascii
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.keys import PublicKey, SigningKey

LOG_KEY, WITNESS_KEY = 1, 4
NAME = r"[^\s+\x00-\x1f]+"

_VKEY = re.compile(rf"({NAME})\+([0-9a-fA-F]{{8}})\+([A-Za-z0-9+/]{{4,}}={{0,2}})")
_TYPE_NAMES = {1: "plain Ed25519", 2: "ECDSA", 4: "cosigning Ed25519", 5: "RFC 6962", 6: "ML-DSA-44"}
_LAST_SECOND = 253_370_764_800  # the year 9999


class BadCosignatureError(ValueError):
    pass


@dataclass(frozen=True)
class NamedKey:
    """A public key in vkey form, NAME+ID+BASE64."""

    name: str
    type: int
    material: bytes

    @classmethod
    def parse(cls, text: str) -> "NamedKey":
        try:
            data = b64decode(found[3]) if (found := _VKEY.fullmatch(text)) else b""
        except binascii.Error:
            data = b""
        if not (found and data):
            raise ValueError("a key is written as NAME+ID+BASE64")
        key = cls(found[1], data[0], data[1:])
        if key.type in (LOG_KEY, WITNESS_KEY) and (len(key.material), key.id.hex()) != (32, found[2].lower()):
            raise ValueError(f"the key of {key.name} is damaged: its id does not match; copy it again")
        return key

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + bytes([self.type]) + self.material).digest()[:4]

    @property
    def type_name(self) -> str:
        return _TYPE_NAMES.get(self.type, f"0x{self.type:02x}")

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(bytes([self.type]) + self.material).decode()}"

    def made(self, line: str) -> bool:
        """True if the signature line claims to be by this key. The signature is not checked."""
        _, name, text = line.split(" ")
        return name == self.name and b64decode(text[:8].ljust(8, "A").replace("=", "A"))[:4] == self.id


def _message(checkpoint: Checkpoint, seconds: int) -> bytes:
    return b"cosignature/v1\ntime %d\n" % seconds + checkpoint.body


def cosign(checkpoint: Checkpoint, name: str, key: SigningKey, now: datetime) -> str:
    """Returns a witness's signature line for the checkpoint."""
    seconds, named_key = int(now.timestamp()), NamedKey(name, WITNESS_KEY, key.public.raw)
    signature = named_key.id + seconds.to_bytes(8) + key.sign(_message(checkpoint, seconds))
    return f"— {name} {b64encode(signature).decode()}"


def cosigned_at(checkpoint: Checkpoint, witness: NamedKey) -> datetime | None:
    """Returns the earliest time at which the witness cosigned, or None. Raises BadCosignatureError."""
    times = []
    for line in filter(witness.made, checkpoint.signatures if witness.type == WITNESS_KEY else ()):
        text = line.rpartition(" ")[2]
        data = b64decode(text) if len(text) == 104 and text.count("=") == 2 else b""
        seconds = int.from_bytes(data[4:12])
        is_valid = PublicKey(witness.material).signed(_message(checkpoint, seconds), data[12:])
        if not is_valid or b64encode(data).decode() != text:
            raise BadCosignatureError(f"the cosignature of {witness.name} is not valid for this checkpoint")
        if not 0 < seconds < _LAST_SECOND:
            raise BadCosignatureError(f"the cosignature of {witness.name} has no possible time")
        times.append(datetime.fromtimestamp(seconds, UTC))
    return min(times, default=None)
