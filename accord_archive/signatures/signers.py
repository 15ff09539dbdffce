"""Reads an allowed_signers file, as ssh-keygen(1) defines it and git uses it.

Invariants:
- Keys come only from this file. `Keyring.impose` discards any that a log states for itself.
- Only plain Ed25519 keys that are allowed in this program's namespace are used.
- A malformed line grants nothing.
"""

import re
from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase

from accord_archive.model.base import actor_id
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.model.signing import ActorKey
from accord_archive.signatures.sshsig import KEY_TYPE, NAMESPACE, key_line

# As in OpenSSH, the names end at a closing quote, and only ASCII whitespace separates fields.
_NAMES = r'[^ \t\r"]*"[^"]*"[ \t\r]*|[^ \t\r"]+[ \t\r]+'
_QUOTED = r'"(?:\\"|[^"])*+"'
_LINE = re.compile(
    rf'(?>({_NAMES}))(?:((?:{_QUOTED}|[^ \t"])++)[ \t]+)??'
    r"((?:ssh|ecdsa|sk)-[^ \t]+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t\r].*)?"
)
_OPTION = re.compile(
    rf"(?:(cert-authority)|(namespaces|valid-after|valid-before)=({_QUOTED}))?(?:,(?!$)|$)", re.I | re.A
)
_TIME = re.compile(
    r"(\d{4})(\d\d)(0[1-9]|[12]\d|3[01])(?:([01]\d|2[0-3])([0-5]\d)([0-5]\d|6[01])?)?(Z|UTC)?", re.I | re.A
)


def _matches(name: str, patterns: str) -> bool:
    """True if `name` matches OpenSSH patterns: * and ? are wildcards, and a match with ! overrides all."""
    fitting = [
        each for each in patterns.split(",") if fnmatchcase(name, each.removeprefix("!").replace("[", "[[]"))
    ]
    return bool(fitting) and not any(each.startswith("!") for each in fitting)


def _time(options: dict[str, str], name: str) -> datetime | None:
    """Returns the time in option `name`, if set. Without a Z it is local time, as for ssh-keygen."""
    if name not in options:
        return None
    if found := _TIME.fullmatch(options[name]):
        year, month, day, hour, minute, second = (int(each or 0) for each in found.groups()[:6])
        with suppress(ValueError, OverflowError, OSError):
            # As in C, the 30th of February is a day in March.
            moment = datetime(year, month, 1, hour, minute) + timedelta(days=day - 1, seconds=second)
            moment = (moment.replace(tzinfo=UTC) if found[7] else moment).astimezone(UTC)
            if moment.timestamp() > 0:
                return moment
    raise ValueError(f"{name} is not a time such as 20270131Z or 202701311200Z")


def _options(text: str) -> dict[str, str]:
    options: dict[str, str] = {}
    while text:
        if not (found := _OPTION.match(text)):
            raise ValueError('its options are not namespaces="…", valid-after="…" and valid-before="…"')
        if found[1]:
            options["cert-authority"] = ""
        elif found[2]:
            if (name := found[2].lower()) in options:
                raise ValueError(f"it has {name} twice")
            options[name] = found[3][1:-1]
        text = text[found.end() :]
    return options


def _entry(line: str) -> tuple[str, ActorKey] | None:
    """Returns a line's name patterns and key, or None for another namespace or type of key."""
    if not (found := _LINE.fullmatch(line)):
        raise ValueError("a line is a name, any options, and a public key, as in: ann ssh-ed25519 AAAA…")
    options, key = _options(found[2] or ""), f"{found[3]} {found[4]}"
    times = _time(options, "valid-after"), _time(options, "valid-before")
    if times[0] and times[1] and times[1] <= times[0]:
        raise ValueError("valid-before is not later than valid-after")
    if (
        found[3] != KEY_TYPE
        or "cert-authority" in options
        or not _matches(NAMESPACE, options.get("namespaces", "*"))
    ):
        return None
    if len(found[4]) != 68 or "=" in key or key_line(b64decode(found[4])[-32:]) != key:
        raise ValueError("the key is damaged")
    entry = ActorKey.model_construct(actor="?", key=key, valid_after=times[0], valid_before=times[1])
    names = found[1].rstrip(" \t\r").replace('"', "").split(",")
    # An empty name would become "?", which as a pattern fits every name of one letter.
    return ",".join(actor_id(name) for name in names if name.strip("@ ")), entry


@dataclass(frozen=True)
class AllowedSigners:
    entries: tuple[tuple[str, ActorKey], ...]
    """Each key with the patterns of the names that it may sign for."""
    skipped: tuple[str, ...] = ()
    """For each malformed line, its place and its fault."""

    @classmethod
    def parse(cls, text: str, path: str) -> "AllowedSigners":
        """Returns the file's signers. Malformed lines are skipped, and raise only if no key is left."""
        entries, faults = [], []
        for number, line in enumerate((each.strip(" \t\r") for each in text.split("\n")), 1):
            try:
                entries.append(_entry(line) if line and not line.startswith("#") else None)
            except ValueError as error:
                faults.append(AccordError(str(error), path, number))
        if faults and not any(entries):
            raise faults[0]
        return cls(tuple(filter(None, entries)), tuple(map(str, faults)))

    def keys_of(self, actors: Iterable[str]) -> list[ActorKey]:
        return [
            key.model_copy(update={"actor": actor})
            for actor in dict.fromkeys(actors)
            for patterns, key in self.entries
            if _matches(actor, patterns)
        ]


@dataclass(frozen=True)
class Keyring:
    """A project's settings for signatures, which a log cannot override."""

    signers: AllowedSigners | None = None
    required: bool = False

    def impose(self, run: Run) -> None:
        header = run.header
        header.require_signatures, header.actor_keys = self.required, None
        if run.uses_keys:
            actors = [actor.id for actor in header.actors]
            header.actor_keys = self.signers.keys_of(actors) if self.signers else None
