"""Makes and verifies OpenSSH's detached signatures (PROTOCOL.sshsig).

Invariants:
- Only Ed25519 signatures in the namespace accord-archive verify, with no bytes missing or left over.
- Verifying says which key signed. Whether to trust that key is for the caller to decide.
"""

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import lru_cache

NAMESPACE = "accord-archive"
KEY_TYPE = "ssh-ed25519"

_MAGIC, _VERSION = b"SSHSIG", b"\0\0\0\1"
_ARMOURED = re.compile(r"\s*-----BEGIN SSH SIGNATURE-----([A-Za-z0-9+/=\s]+)-----END SSH SIGNATURE-----\s*")


class BadSignatureError(ValueError):
    pass


class UnsupportedKeyError(ValueError):
    pass


def _strings(*values: bytes) -> bytes:
    return b"".join(len(value).to_bytes(4) + value for value in values)


def _split(data: bytes, count: int) -> list[bytes]:
    """Returns exactly `count` strings of SSH's wire format, in which four bytes of length precede each."""
    values = []
    for _ in range(count):
        end = 4 + int.from_bytes(data[:4])
        if end > len(data):
            raise BadSignatureError("is cut short")
        values.append(data[4:end])
        data = data[end:]
    if data:
        raise BadSignatureError("has bytes after its end")
    return values


def _signed_data(message: bytes, algorithm: str) -> bytes:
    return _MAGIC + _strings(
        NAMESPACE.encode(), b"", algorithm.encode(), hashlib.new(algorithm, message).digest()
    )


def key_line(raw: bytes) -> str:
    return f"{KEY_TYPE} {b64encode(_strings(KEY_TYPE.encode(), raw)).decode()}"


def fingerprint(key: str) -> str:
    """Returns a key's fingerprint, as `ssh-keygen -l` prints it."""
    return "SHA256:" + b64encode(hashlib.sha256(b64decode(key.split()[1])).digest()).decode().rstrip("=")


def sign(message: bytes, public_key: bytes, sign_raw: Callable[[bytes], bytes]) -> str:
    kind = KEY_TYPE.encode()
    signature = _strings(kind, sign_raw(_signed_data(message, "sha512")))
    blob = _strings(_strings(kind, public_key), NAMESPACE.encode(), b"", b"sha512", signature)
    return b64encode(_MAGIC + _VERSION + blob).decode()


def without_armour(text: str) -> str:
    if found := _ARMOURED.fullmatch(text):
        return "".join(found[1].split())
    raise BadSignatureError("is not what ssh-keygen -Y sign writes")


@lru_cache(maxsize=4096)
def signer_of(message: bytes, signature: str) -> str:
    """Returns the key that signed `message`, as a line of a .pub file.

    Raises ValueError if the signature does not verify.
    """
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    blob = b64decode(signature) if len(signature) % 4 == 0 else b""
    if not blob.startswith(_MAGIC + _VERSION):
        raise BadSignatureError("is no SSH signature of version 1")
    key, namespace, _, algorithm, inner = _split(blob.removeprefix(_MAGIC + _VERSION), 5)
    if not key.startswith(kind := _strings(KEY_TYPE.encode())):
        raise UnsupportedKeyError
    if namespace != NAMESPACE.encode():
        raise BadSignatureError(f"is not in the namespace {NAMESPACE}")
    if algorithm not in (b"sha256", b"sha512") or not inner.startswith(kind):
        raise BadSignatureError("uses an unknown algorithm")
    raw, value = _split(key, 2)[1], _split(inner, 2)[1]
    try:
        Ed25519PublicKey.from_public_bytes(raw).verify(value, _signed_data(message, algorithm.decode()))
    except (InvalidSignature, ValueError):
        raise BadSignatureError("is not valid") from None
    return key_line(raw)
