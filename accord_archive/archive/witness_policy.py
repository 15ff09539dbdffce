"""A policy that says which witnesses must have cosigned a checkpoint (C2SP tlog-policy).

Invariants:

- There is exactly one quorum line. A name is defined once, above any use of it.
- No witness counts twice: no two witnesses share a key, and a name is a member of at most one group.
- A group needs at least one of its members, and no more than it has.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from accord_archive.archive.cosignature import LOG_KEY, WITNESS_KEY, NamedKey
from accord_archive.model.errors import AccordError

_NONE = "none"
_FORMS = {
    "log": "log KEY [URL]",
    "witness": "witness NAME KEY [URL]",
    "group": "group NAME all|any|NUMBER MEMBER…",
    "quorum": "quorum NAME",
}


@dataclass(frozen=True)
class Witness:
    name: str
    """The name that the policy gives the witness, which may differ from its key's."""
    key: NamedKey
    url: str | None = None

    @property
    def unsupported(self) -> str | None:
        """The reason why this witness's key cannot be used, or None."""
        is_supported = self.key.type == WITNESS_KEY
        return (
            None
            if is_supported
            else f"{self.name} has a key of the type {self.key.type_name}, which is unsupported"
        )


@dataclass
class WitnessPolicy:
    path: str
    logs: list[NamedKey] = field(default_factory=list)
    witnesses: dict[str, Witness] = field(default_factory=dict)
    groups: dict[str, tuple[int, Sequence[str]]] = field(default_factory=dict)
    """Each group's threshold and members, by its name."""
    quorum: str = ""

    @classmethod
    def parse(cls, text: str, path: str) -> "WitnessPolicy":
        policy = cls(path)
        for number, line in enumerate(re.split(r"\r?\n", text), 1):
            words = re.findall(r"[^ \t]+", line)
            try:
                if re.search(r"[\x00-\x08\x0b-\x1f\x7f]", line):
                    raise ValueError("the line has a control character")
                if words and not words[0].startswith("#"):
                    policy._add_line(words)
            except ValueError as error:
                raise AccordError(str(error), path, number) from None
        if not policy.quorum:
            raise AccordError(
                "it has no quorum line; end it with quorum and a witness's or group's name", path
            )
        return policy

    def _add_line(self, words: list[str]) -> None:
        match words:
            case ["log", key, *url] if len(url) < 2:
                self.logs.append(_parse_unique_key(key, self.logs))
            case ["witness", name, key, *url] if len(url) < 2:
                known = [each.key for each in self.witnesses.values()]
                self.witnesses[name] = Witness(self._unused_name(name), _parse_unique_key(key, known), *url)
            case ["group", name, threshold, *members] if members:
                self._add_group(self._unused_name(name), threshold, members)
            case ["quorum", _] if self.quorum:
                raise ValueError("this is a second quorum line")
            case ["quorum", name]:
                self.quorum = name if name == _NONE else self._defined_name(name)
            case _:
                form = _FORMS.get(words[0])
                raise ValueError(
                    f"write it as: {form}" if form else f"a line starts with one of {', '.join(_FORMS)}"
                )

    def _unused_name(self, name: str) -> str:
        if name == _NONE or name in self.witnesses or name in self.groups:
            raise ValueError(f"the name {name} is taken")
        return name

    def _defined_name(self, name: str) -> str:
        if name not in self.witnesses and name not in self.groups:
            raise ValueError(f"no line above defines a witness or group {name}")
        return name

    def _add_group(self, name: str, threshold: str, members: list[str]) -> None:
        used = {member for _, own in self.groups.values() for member in own}
        for member in map(self._defined_name, members):
            if member in used:
                raise ValueError(f"{member} is a member of a group already, and may count only once")
            used.add(member)
        stated = int(threshold) if re.fullmatch(r"[0-9]{1,6}", threshold) else 0
        needed = {"all": len(members), "any": 1}.get(threshold, stated)
        if not 1 <= needed <= len(members):
            raise ValueError(f"a group takes all, any, or a number from 1 to {len(members)}")
        self.groups[name] = needed, members

    @property
    def needs_nobody(self) -> bool:
        return self.quorum == _NONE

    def is_met_by(self, witnesses: Collection[str]) -> bool:
        agreed = {_NONE, *witnesses}
        for name, (needed, members) in self.groups.items():
            if len(agreed.intersection(members)) >= needed:
                agreed.add(name)
        return self.quorum in agreed

    def log_keys(self, origin: str) -> list[bytes]:
        return [each.material for each in self.logs if (each.name, each.type) == (origin, LOG_KEY)]


def _parse_unique_key(text: str, known: Sequence[NamedKey]) -> NamedKey:
    key = NamedKey.parse(text)
    if any(each.material == key.material for each in known):
        raise ValueError("an earlier line has the same key")
    return key
