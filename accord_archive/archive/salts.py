"""The archive's secret, and the salts that come from it."""

import hmac
import os
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from accord_archive.archive.keys import SigningKey
from accord_archive.archive.phrases import Match, best_match, folded, renderings
from accord_archive.archive.statement import Phrase
from accord_archive.model.errors import AccordError

_NONCE_SIZE = 12


def text_digest(salt: bytes, text: str) -> str:
    return sha256(salt + text.encode()).hexdigest()


def _framed(field: str) -> bytes:
    """Returns the field after its length, so that no two lists of fields give the same bytes."""
    encoded = field.encode()
    return b"%d %b" % (len(encoded), encoded)


def _cipher(key: SigningKey) -> AESGCM:
    return AESGCM(HKDF(SHA256(), length=32, salt=None, info=b"accord-archive secret 1").derive(key.seed))


class Secret:
    """The archive's secret, from which salts and the MACs of erased phrases are derived."""

    def __init__(self, value: bytes | None = None) -> None:
        self._value = value or os.urandom(32)

    def wrapped(self, key: SigningKey, origin: str) -> str:
        """Returns the secret encrypted under the private key, in base64."""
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
        return hmac.digest(self._value, b"".join(map(_framed, fields)), "sha256")

    def salt(self, run_id: str, text_id: str, text: str) -> bytes:
        return self._mac("salt", run_id, text_id, text)

    def digest(self, run_id: str, text_id: str, text: str) -> str:
        return text_digest(self.salt(run_id, text_id, text), text)

    def phrase(self, wording: str, *, whole_words: bool) -> Phrase:
        letters = folded(wording)
        return Phrase(length=len(letters), mac=self._mac("phrase", letters).hex(), whole_words=whole_words)

    def phrases_in(self, text: str, phrases: Sequence[Phrase]) -> Iterator[tuple[Phrase, Match]]:
        """Yields each of `phrases` whose letters the text has, even inside a longer word."""
        foldings = set(map(folded, renderings(text))) if phrases else ()
        # Every substring needs a MAC, and going on from their common start is several times as fast.
        start = HMAC(self._value, SHA256())
        start.update(_framed("phrase"))
        for length in {phrase.length for phrase in phrases}:
            wanted = {phrase.mac for phrase in phrases if phrase.length == length}
            substrings = {each[at : at + length] for each in foldings for at in range(len(each) - length + 1)}
            for letters in substrings:
                (own := start.copy()).update(_framed(letters))
                if (mac := own.finalize().hex()) in wanted:
                    match = best_match(text, letters)
                    yield from ((phrase, match) for phrase in phrases if match and phrase.mac == mac)
