"""Makes members of the names in a log, without letting free text become an id, which is public for good."""

import re
import unicodedata

from accord_archive.model.base import actor_id
from accord_archive.model.header import Actor, Role
from accord_archive.model.run import stable_id

_NAME = re.compile(r"\S{1,80}|\S{1,24}(?: \S{1,24}){1,3}")


def spelling_of(written: str) -> str:
    """Returns one spelling for words that differ only in case, spacing or a final mark."""
    return " ".join(unicodedata.normalize("NFKC", written).casefold().split()).rstrip(".!")


def actor_named(name: str, role: Role = "participant") -> Actor:
    """Returns an actor whose id is its name if that has up to four short words, and otherwise a hash."""
    own = actor_id(name) if _NAME.fullmatch(name) else stable_id("member", spelling_of(name))
    return Actor(id=own, role=role, name=None if own == name else name)
