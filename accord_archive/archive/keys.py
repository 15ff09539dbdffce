"""Loads and generates Ed25519 keys: PEM, encrypted PEM or OpenSSH, from a file or the environment."""

import os
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as encoding
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from accord_archive.model.errors import AccordError
from accord_archive.system.saving import save_file

KEY_VARIABLE = "ACCORD_ARCHIVE_KEY"
PASSPHRASE_VARIABLE = "ACCORD_ARCHIVE_PASSPHRASE"

_FINGERPRINT = re.compile(r"(?:sha256:)?([0-9a-f]{64})", re.I)
_LARGEST_KEY_FILE = 64 * 1024

AskPassphrase = Callable[[str], str | None]


@dataclass(frozen=True)
class PublicKey:
    raw: bytes

    @cached_property
    def _key(self) -> Ed25519PublicKey:
        return Ed25519PublicKey.from_public_bytes(self.raw)

    def __reduce__(self) -> tuple[type["PublicKey"], tuple[bytes]]:
        return PublicKey, (self.raw,)

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of the key's DER form, which openssl can compute too."""
        der = self._key.public_bytes(encoding.Encoding.DER, encoding.PublicFormat.SubjectPublicKeyInfo)
        return f"sha256:{sha256(der).hexdigest()}"

    @property
    def pem(self) -> bytes:
        return self._key.public_bytes(encoding.Encoding.PEM, encoding.PublicFormat.SubjectPublicKeyInfo)

    @property
    def base64(self) -> str:
        return b64encode(self.raw).decode()

    def signed(self, message: bytes, signature: bytes) -> bool:
        """True if `signature` is this key's signature on `message`."""
        try:
            self._key.verify(signature, message)
        except InvalidSignature:
            return False
        return True


class SigningKey:
    def __init__(self, key: Ed25519PrivateKey, name: str) -> None:
        """`name` identifies the key in error messages."""
        self._key, self.name = key, name
        self.public = PublicKey(key.public_key().public_bytes_raw())

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message)

    @property
    def seed(self) -> bytes:
        return self._key.private_bytes_raw()


def _read_key_file(path: Path) -> bytes:
    # A key pasted in place of its path must not be echoed in the error.
    if "PRIVATE KEY" in str(path) or "\n" in str(path):
        raise AccordError(f"a key was given in place of its file name; put it in ${KEY_VARIABLE}")
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_KEY_FILE)
    except OSError as error:
        raise AccordError.from_os(error, path) from None
    utf16 = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    return data.decode("utf-16" if utf16 else "utf-8-sig", errors="replace").replace("\r\n", "\n").encode()


def _parse_private_key(data: bytes, name: str, ask: AskPassphrase | None) -> SigningKey:
    if b"PRIVATE KEY" not in data:
        public = b"PUBLIC KEY" in data or data.startswith(b"ssh-")
        raise AccordError(
            "this is a public key, and signing needs the private one"
            if public
            else "not a private key in PEM or OpenSSH form",
            name,
        )
    load = encoding.load_ssh_private_key if b"OPENSSH PRIVATE" in data else encoding.load_pem_private_key
    passphrase = None
    try:
        try:
            key = load(data, None)
        except TypeError:
            passphrase = os.environ.get(PASSPHRASE_VARIABLE) or (ask(name) if ask else None)
            if not passphrase:
                raise AccordError(f"the key is encrypted; set ${PASSPHRASE_VARIABLE}", name) from None
            key = load(data, passphrase.encode())
    except (ValueError, UnsupportedAlgorithm):
        raise AccordError("the passphrase is wrong" if passphrase else "the key is damaged", name) from None
    if not isinstance(key, Ed25519PrivateKey):
        raise AccordError("not an Ed25519 key; make one with accord-archive keygen", name)
    return SigningKey(key, name)


def load_signing_key(path: Path, ask: AskPassphrase | None = None) -> SigningKey:
    return _parse_private_key(_read_key_file(path), str(path), ask)


def key_from_environment(ask: AskPassphrase | None = None) -> SigningKey | None:
    """Returns the key in $ACCORD_ARCHIVE_KEY, or None if that is not set.

    Some CI systems allow only one-line secrets, so the PEM may be in base64 or have \\n for its line breaks.
    """
    value = os.environ.get(KEY_VARIABLE, "").strip()
    if not value:
        return None
    data = value.replace("\\n", "\n").encode(errors="replace")
    # The base64 program wraps its lines, and a shell or a form may turn those breaks into spaces.
    joined = b"".join(data.split())
    with suppress(ValueError):  # not base64, so it is parsed as it is
        data = b64decode(joined, validate=True)
    return _parse_private_key(data.strip() + b"\n", f"${KEY_VARIABLE}", ask)


def is_openssh_public_key(path: Path) -> bool:
    return _read_key_file(path).lstrip().startswith(b"ssh-")


def load_public_key(path: Path) -> PublicKey:
    data = _read_key_file(path)
    if b"PRIVATE KEY" in data:
        raise AccordError("this is a private key; give the public one, which ends in .pub", path)
    try:
        key = (
            encoding.load_ssh_public_key(data.strip())
            if data.lstrip().startswith(b"ssh-")
            else encoding.load_pem_public_key(data)
        )
    except (ValueError, UnsupportedAlgorithm):
        raise AccordError("not a public key in PEM or OpenSSH form", path) from None
    if not isinstance(key, Ed25519PublicKey):
        raise AccordError("not an Ed25519 key", path)
    return PublicKey(key.public_bytes_raw())


def fingerprints(trusted: Iterable[str], locate: Callable[[str], Path] = Path) -> set[str]:
    """Returns the fingerprints of keys that are each given as a fingerprint or a public key's file."""
    found = set()
    for name in trusted:
        if given := _FINGERPRINT.fullmatch(name.strip()):
            found.add(f"sha256:{given[1].lower()}")
        elif name.lower().startswith("sha256:"):
            raise AccordError("a fingerprint is sha256: and 64 hexadecimal digits", name[:80])
        else:
            found.add(load_public_key(locate(name)).fingerprint)
    return found


def public_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.pub")


def generate(path: Path, passphrase: str | None = None) -> SigningKey:
    """Writes a new key pair and returns the private key. Raises if either file exists."""
    for each in (path, public_path(path)):
        if os.path.lexists(each):
            raise AccordError("it exists already, and a key is never overwritten", each)
    private = Ed25519PrivateKey.generate()
    protection = (
        encoding.BestAvailableEncryption(passphrase.encode()) if passphrase else encoding.NoEncryption()
    )
    key = SigningKey(private, str(path))
    pem = private.private_bytes(encoding.Encoding.PEM, encoding.PrivateFormat.PKCS8, protection)
    save_file(path, pem, only_new=True, is_private=True)
    try:
        save_file(public_path(path), key.public.pem, only_new=True)
    except OSError:
        path.unlink()  # it has signed nothing yet, and would block a second try
        raise
    return key
