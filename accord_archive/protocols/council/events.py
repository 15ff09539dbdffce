"""A council's own events. Where `item` or `ballot` is left out, the latest one is meant."""

from typing import ClassVar, Literal

from accord_archive.model.base import ActorId, Count, Text
from accord_archive.model.events.common import Event
from accord_archive.model.events.voting import Quorum
from accord_archive.text.display import names

DossierPart = Literal["purpose", "live", "eliminated", "questions", "fault-lines", "quorum"]


class Dossier(Event):
    """What seats were given before a round."""

    type: Literal["dossier"] = "dossier"
    round: Count
    text: Text | None = None
    to: list[ActorId] | None = None
    """The members who got this text. Null means all of them."""
    parts: list[DossierPart] | None = None
    quorum: Quorum | None = None

    is_folded: ClassVar[bool] = True

    def in_words(self) -> str:
        to = "every seat" if self.to is None else names(self.to)
        return f"The dossier for round {self.round} went to {to}"
