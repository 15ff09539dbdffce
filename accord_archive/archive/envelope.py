"""DSSE envelopes, which hold an archive's signed entries.

Invariants:

- An envelope parses only if writing it again gives the same bytes, because the Merkle tree is over bytes.
- The payload type is always in-toto's, and each signature covers it.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass

from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import PublicKey, SigningKey

PAYLOAD_TYPE = b"application/vnd.in-toto+json"

_SIGNATURE = re.compile(rb'\{"keyid":"(sha256:[0-9a-f]{64})","sig":"([A-Za-z0-9+/]{86}==)"\}')


def pae(payload: bytes) -> bytes:
    """Returns DSSE's pre-authentication encoding of the payload, which is what gets signed."""
    return b"DSSEv1 %d %b %d %b" % (len(PAYLOAD_TYPE), PAYLOAD_TYPE, len(payload), payload)


def _split(data: bytes) -> tuple[bytes, bytes]:
    encoded, _, rest = data.removeprefix(b'{"payload":"').partition(b'"')
    return encoded, rest


def payload_of(data: bytes) -> bytes:
    """Returns the payload of an envelope without checking it. Raises ValueError for bad base64."""
    return b64decode(_split(data)[0])


@dataclass(frozen=True, slots=True)
class Envelope:
    payload: bytes
    signatures: Sequence[tuple[str, bytes]]

    @classmethod
    def sign(cls, payload: bytes, keys: Sequence[SigningKey]) -> "Envelope":
        return cls(payload, [(key.public.fingerprint, key.sign(pae(payload))) for key in keys])

    @classmethod
    def parse(cls, data: bytes, path: str) -> "Envelope":
        encoded, rest = _split(data)
        try:
            envelope = cls(
                b64decode(encoded, validate=True),
                [(key.decode(), b64decode(sig)) for key, sig in _SIGNATURE.findall(rest)],
            )
            if bytes(envelope) == data:
                return envelope
        except ValueError:
            pass
        hint = "; its line endings were changed, perhaps by git" if data.endswith(b"\r\n") else ""
        raise TamperError(f"not a DSSE envelope as the archive writes them{hint}", path)

    def __bytes__(self) -> bytes:
        signatures = b",".join(
            b'{"keyid":"%b","sig":"%b"}' % (key.encode(), b64encode(sig)) for key, sig in self.signatures
        )
        return b'{"payload":"%b","payloadType":"%b","signatures":[%b]}\n' % (
            b64encode(self.payload),
            PAYLOAD_TYPE,
            signatures,
        )

    def has_signature_of(self, key: PublicKey) -> bool:
        return any(key.signed(pae(self.payload), signature) for _, signature in self.signatures)

    def is_signed_by(self, keys: Sequence[PublicKey]) -> bool:
        """True if exactly these keys signed it, in this order."""
        message = pae(self.payload)
        return len(keys) == len(self.signatures) and all(
            name == key.fingerprint and key.signed(message, signature)
            for key, (name, signature) in zip(keys, self.signatures, strict=True)
        )
