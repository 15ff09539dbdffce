"""A texts file: one line for each public text, with its salt."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from accord_archive.archive.errors import TamperError
from accord_archive.archive.salts import text_digest
from accord_archive.text import jsonio

SALT_SIZE = 32


class Salted(NamedTuple):
    id: str
    salt: bytes
    text: str

    @property
    def digest(self) -> str:
        return text_digest(self.salt, self.text)

    def __bytes__(self) -> bytes:
        return jsonio.line({"id": self.id, "salt": self.salt.hex(), "text": self.text})


def texts_file(texts: Iterable[Salted]) -> bytes:
    return b"".join(map(bytes, texts))


def parse_texts(data: bytes, path: str) -> Iterator[Salted]:
    for number, line in enumerate(data.split(b"\n")[:-1], 1):
        try:
            fields = jsonio.loads(line)
            salted = Salted(fields["id"], bytes.fromhex(fields["salt"]), fields["text"])
            # If the salt's length could vary, the start of a text could be moved into the salt.
            if (
                len(salted.salt) != SALT_SIZE
                or not isinstance(salted.text, str)
                or not isinstance(salted.id, str)
            ):
                raise ValueError
        except (ValueError, KeyError, TypeError):
            raise TamperError("not a text with its id and salt", path, number) from None
        yield salted
