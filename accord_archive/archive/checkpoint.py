"""The checkpoint: a C2SP signed note that gives an archive's origin, number of entries and Merkle root.

Invariants:

- A parsed checkpoint has at least one entry, and its `body` is byte for byte what the file starts with.
- A key has signed it only if there is a line by that key under the origin's name, and every such line is
  valid and in canonical base64.
- Lines by other keys, such as witnesses', are kept but not checked here.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256

from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import PublicKey, SigningKey

ORIGIN = r"[!-*,-~]{1,200}"
"""The pattern of an origin. An origin also names the key in the note, so it has no space or plus sign."""

# A signer's name has no Unicode space, plus sign or control character. Extension lines are allowed.
_NOTE = re.compile(
    rf"(({ORIGIN})\n([1-9][0-9]{{0,11}})\n([A-Za-z0-9+/]{{43}}=)\n((?:[^\x00-\x1f]+\n)*))\n"
    r"((?:— [^\s+\x00-\x1f]+ [A-Za-z0-9+/]{5,}={0,2}\n){1,100})"
)
_ED25519 = b"\1"


def _key_id(origin: str, key: PublicKey) -> bytes:
    return sha256(origin.encode() + b"\n" + _ED25519 + key.raw).digest()[:4]


@dataclass(frozen=True)
class Checkpoint:
    origin: str
    size: int
    root: bytes
    signatures: tuple[str, ...] = ()
    """The note's signature lines. Witnesses may add theirs."""
    extensions: str = ""

    @property
    def body(self) -> bytes:
        return f"{self.origin}\n{self.size}\n{b64encode(self.root).decode()}\n{self.extensions}".encode()

    def __bytes__(self) -> bytes:
        return self.body + "".join(f"\n{line}" for line in self.signatures).encode() + b"\n"

    def with_lines(self, lines: Iterable[str]) -> "Checkpoint":
        return replace(self, signatures=(*self.signatures, *lines))

    def signed_with(self, key: SigningKey) -> bytes:
        """Returns the checkpoint's file, with a signature by `key` alone."""
        signature = b64encode(_key_id(self.origin, key.public) + key.sign(self.body)).decode()
        return self.body + f"\n— {self.origin} {signature}\n".encode()

    @classmethod
    def parse(cls, data: bytes, path: str) -> "Checkpoint":
        try:
            note = _NOTE.fullmatch(data.decode())
        except UnicodeDecodeError:
            note = None
        checkpoint = note and cls(
            note[2], int(note[3]), b64decode(note[4]), tuple(note[6].split("\n")[:-1]), note[5]
        )
        if not checkpoint or not data.startswith(checkpoint.body):
            hint = "; its line endings were changed, perhaps by git" if b"\r\n" in data else ""
            raise TamperError(
                f"not a checkpoint: origin, size and root, a blank line, and signatures{hint}", path
            )
        return checkpoint

    def is_signed_by(self, key: PublicKey) -> bool:
        lines = [line.split(" ") for line in self.signatures]
        own = [
            (text, b64decode(text))
            for _, name, text in lines
            if name == self.origin and len(text) == 92 and text.count("=") == 1
        ]
        own = [(text, raw) for text, raw in own if raw[:4] == _key_id(self.origin, key)]
        return bool(own) and all(
            b64encode(raw).decode() == text and key.signed(self.body, raw[4:]) for text, raw in own
        )
