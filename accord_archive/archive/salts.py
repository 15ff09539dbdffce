"""The archive's secret, and the salts that come from it."""

import hmac
import html
import os
import re
import unicodedata
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from itertools import product

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from accord_archive.archive.keys import SigningKey
from accord_archive.archive.statement import Phrase
from accord_archive.model.errors import AccordError

_NONCE_SIZE = 12
_UNREAD = re.compile(r"\]\([^()\s]*\)|\]\[[^\[\]]*\]|\[\^?\d+\]|</?\w[^<>]*>|\\n")


def text_digest(salt: bytes, text: str) -> str:
    return sha256(salt + text.encode()).hexdigest()


def folded(text: str) -> str:
    """For matching a phrase whatever its case, spacing or Markdown."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def foldings(text: str) -> set[str]:
    """As it is written, and as it reads without tags, footnote marks and the targets of links."""
    return {folded(text), folded(html.unescape(_UNREAD.sub("", text)))}


def _cipher(key: SigningKey) -> AESGCM:
    return AESGCM(HKDF(SHA256(), length=32, salt=None, info=b"accord-archive secret 1").derive(key.seed))


class Secret:
    def __init__(self, value: bytes | None = None) -> None:
        self._value = value or os.urandom(32)

    def wrapped(self, key: SigningKey, origin: str) -> str:
        nonce = os.urandom(_NONCE_SIZE)
        return b64encode(nonce + _cipher(key).encrypt(nonce, self._value, origin.encode())).decode()

    @classmethod
    def unwrap(cls, wrapped: str, key: SigningKey, origin: str) -> "Secret":
        try:
            data = b64decode(wrapped)
            return cls(_cipher(key).decrypt(data[:_NONCE_SIZE], data[_NONCE_SIZE:], origin.encode()))
        except (InvalidTag, ValueError):
            raise AccordError("this key does not open the archive's secret", key.name) from None

    def _mac(self, *fields: str) -> bytes:
        encoded = [field.encode() for field in fields]
        return hmac.digest(
            self._value, b"".join(b"%d %b" % (len(field), field) for field in encoded), "sha256"
        )

    def salt(self, run_id: str, text_id: str, text: str) -> bytes:
        return self._mac("salt", run_id, text_id, text)

    def digest(self, run_id: str, text_id: str, text: str) -> str:
        return text_digest(self.salt(run_id, text_id, text), text)

    def phrase(self, wording: str) -> Phrase:
        return Phrase(length=len(folded(wording)), mac=self._mac("phrase", folded(wording)).hex())

    def has_phrase(self, text: str, phrases: Sequence[Phrase]) -> bool:
        for letters, length in product(foldings(text) if phrases else (), {each.length for each in phrases}):
            wanted = {bytes.fromhex(phrase.mac) for phrase in phrases if phrase.length == length}
            stretches = {letters[start : start + length] for start in range(len(letters) - length + 1)}
            if any(self._mac("phrase", each) in wanted for each in stretches):
                return True
        return False
