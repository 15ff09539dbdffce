"""Whose key is whose: an allowed_signers file, as ssh-keygen(1) defines it and git uses it."""

import re
from base64 import b64decode
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase

from accord_archive.model.base import actor_id
from accord_archive.model.errors import AccordError
from accord_archive.model.header import FORMAT_2
from accord_archive.model.run import Run
from accord_archive.model.signing import ActorKey
from accord_archive.signatures.sshsig import KEY_TYPE, NAMESPACE, key_line

_FIELD = r'(?:"[^"]*"|[^\s"])+'
_LINE = re.compile(rf"({_FIELD})\s+(?:({_FIELD})\s+)??((?:ssh|ecdsa|sk)-\S+)\s+([A-Za-z0-9+/=]+)(?:\s.*)?")
_OPTION = re.compile(
    r'(?:(cert-authority)|(namespaces|valid-after|valid-before)="([^"]*)")(?:,(?!$)|$)', re.I
)
_TIME = re.compile(r"(\d{8}|\d{12}|\d{14})(Z|UTC)?", re.I)


def _matches(name: str, patterns: str) -> bool:
    """OpenSSH knows * and ?, and one pattern with ! outweighs the rest."""
    fitting = [
        each for each in patterns.split(",") if fnmatchcase(name, each.removeprefix("!").replace("[", "[[]"))
    ]
    return bool(fitting) and not any(each.startswith("!") for each in fitting)


def _time(options: dict[str, str], name: str) -> datetime | None:
    """Without a Z it is local time, as it is to ssh-keygen."""
    if name not in options:
        return None
    try:
        digits, zone = found.groups() if (found := _TIME.fullmatch(options[name])) else ("", "")
        moment = datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
        return (moment.replace(tzinfo=UTC) if zone else moment).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"{name} is not a time such as 20270131Z or 202701311200Z") from None


def _options(text: str) -> dict[str, str]:
    options = {}
    while text:
        if not (found := _OPTION.match(text)):
            raise ValueError('its options are not namespaces="…", valid-after="…" and valid-before="…"')
        options[(found[1] or found[2]).lower()], text = found[3], text[found.end() :]
    return options


def _entry(line: str) -> tuple[str, ActorKey] | None:
    """None for a line that is for something else, or has a key of another type."""
    if not (found := _LINE.fullmatch(line)):
        raise ValueError("a line is a name, any options, and a public key, as in: ann ssh-ed25519 AAAA…")
    options, key = _options(found[2] or ""), f"{found[3]} {found[4]}"
    times = _time(options, "valid-after"), _time(options, "valid-before")
    if (
        found[3] != KEY_TYPE
        or "cert-authority" in options
        or not _matches(NAMESPACE, options.get("namespaces", "*"))
    ):
        return None
    if len(found[4]) != 68 or "=" in key or key_line(b64decode(found[4])[-32:]) != key:
        raise ValueError("the key is damaged")
    entry = ActorKey.model_construct(actor="?", key=key, valid_after=times[0], valid_before=times[1])
    return ",".join(map(actor_id, found[1].strip('"').split(","))), entry


@dataclass(frozen=True)
class Signers:
    entries: tuple[tuple[str, ActorKey], ...]
    """Each key with the patterns of the names that it may sign for."""

    @classmethod
    def parse(cls, text: str, path: str) -> "Signers":
        entries = []
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            try:
                entries.append(_entry(line) if line and not line.startswith("#") else None)
            except ValueError as error:
                raise AccordError(str(error), path, number) from None
        return cls(tuple(filter(None, entries)))

    def keys_of(self, actors: Iterable[str]) -> list[ActorKey]:
        return [
            key.model_copy(update={"actor": actor})
            for actor in dict.fromkeys(actors)
            for patterns, key in self.entries
            if _matches(actor, patterns)
        ]


@dataclass(frozen=True)
class Keyring:
    """What a project says of signatures. A log has no say in it."""

    signers: Signers | None = None
    required: bool = False

    def impose(self, run: Run) -> None:
        header = run.header
        header.require_signatures, header.actor_keys = self.required, None
        if run.uses_keys:
            header.format = FORMAT_2
            actors = [actor.id for actor in header.actors]
            header.actor_keys = self.signers.keys_of(actors) if self.signers else None
