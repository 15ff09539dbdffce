"""A counsel's seats, by all that its documents call them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from accord_archive.model.base import actor_id
from accord_archive.model.vendors import vendor_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.names import Name, Names, spelling
from accord_archive.sources.documents.citing import Fact

CHAIR = "chair"

_FAMILIES = {"openai": ("openai", "gpt", "codex"), "anthropic": ("anthropic", "claude", "opus", "sonnet")}
_NO_NAME = re.compile(
    r"(?<![^\W_])(?:(?:r|rd|round|ronda|runde|tour|rodada|v|attempt|try)[\W_]?\d+|reviews?|reviewer|reports?|seats?"
    r"|verdicts?|counsel|final|malformed|invalid|returned|rejected|resubmit\w*|retry|first|second|orig\w*"
    r"|revisi[oó]n|informe|veredicto|rapport|revue|avis|bericht|gutachten|urteil|parecer)(?![^\W_])|\(.*",
    re.I,
)


def vendor_in(text: str) -> str | None:
    """If it names only one."""
    words = re.findall(r"[a-z][a-z\d]*", text.lower())
    vendors = {vendor for vendor, names in _FAMILIES.items() if any(w.startswith(names) for w in words)}
    vendors = vendors or set(filter(None, map(vendor_of, re.findall(r"[a-z]{3,}", text.lower()))))
    return vendors.pop() if len(vendors) == 1 else None


def name_within(text: str) -> str:
    """What is left of a file's name or a column's title without the words that any would have."""
    return "-".join(re.findall(r"[^\W_]+", _NO_NAME.sub(" ", text))).lower()


def seat_called(name: str) -> str:
    """A tool or a family of models stands for its vendor."""
    return (vendor_in(name) or name) if name in ("codex", "claude", "gpt") else actor_id(name)


class Bench:
    def __init__(self, openings: Mapping[str, str]) -> None:
        """`openings` has, for each seat that reported, what its reports say before their first section."""
        self._openings = dict(openings)
        self._aliases: dict[str, list[str]] = {seat: [] for seat in openings}

    def _vendors(self) -> dict[str, str]:
        """The seat that each vendor's name stands for. Of two seats with one vendor, it names neither."""
        own = {seat: vendor_in(seat) or vendor_in(self._openings.get(seat, "")) for seat in self._aliases}
        counts = Counter(own.values())
        return {vendor: seat for seat, vendor in own.items() if vendor and counts[vendor] == 1}

    def seat_for(self, title: Span) -> str | None:
        """The seat that a column or a label in the record stands for. It may be one that never reported."""
        name = name_within(title.text)
        if not name or name.isdecimal():
            return None
        spelt = spelling(name)
        named = [
            seat
            for seat in self._aliases
            if re.search(rf"\b{re.escape(spelling(seat))}\b", spelling(title.text))
        ]
        named = named or [seat for seat in self._aliases if spelling(seat).startswith(f"{spelt} ")]
        named = named or [*filter(None, [self._vendors().get(vendor_in(title.text) or "")])]
        named = named or [
            seat for seat, text in self._openings.items() if len(spelt) > 2 and spelt in spelling(text)
        ]
        seat = named[0] if len(named) == 1 else seat_called(name)
        self._openings.setdefault(seat, title.text)
        self._aliases.setdefault(seat, []).append(name)
        return seat

    def spellings(self) -> dict[str, str]:
        vendors = self._vendors()
        # A record may speak of a seat that left no report.
        vendors |= {
            vendor: vendor for vendor in _FAMILIES if vendor not in vendors and len(self._aliases) < 2
        }
        found = {word: seat for vendor, seat in vendors.items() for word in _FAMILIES.get(vendor, (vendor,))}
        found |= {spelling(alias): seat for seat, aliases in self._aliases.items() for alias in aliases}
        return found | {spelling(seat): seat for seat in self._aliases}

    def names(self) -> Names:
        return Names((word, Name("", seat)) for word, seat in self.spellings().items())

    def actors(self, spoken_of: Iterable[str]) -> list[Fact]:
        spellings = self.spellings()
        return [
            {
                "id": seat,
                "aliases": [
                    word for word, own in spellings.items() if own == seat and word != spelling(seat)
                ],
            }
            for seat in dict.fromkeys([*self._aliases, *spoken_of])
            if seat != CHAIR
        ]
