"""Works out what a signature on a step must cover.

Invariants:
- The facts are public: the run, the actor, the kind of step, what it is on, and a vote's choice.
- The wording is covered only by a salted digest, so a text can be withheld and the signature still verifies.
- Both are derived from the log, and never from the signed statement that they are compared with.
- The wording is what stood in the log at that step. A later text is not covered.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple

from accord_archive.model.base import Model, Text
from accord_archive.model.charter import Charter
from accord_archive.model.events.common import Item, Message, Signable
from accord_archive.model.events.drafting import Commitment, Version
from accord_archive.model.events.voting import Ballot, Resolution, Round, Vote
from accord_archive.model.header import LINKS, Header
from accord_archive.model.run import Run
from accord_archive.model.stances import stance_of

_CHOICE = {"option", "alternative", "abstains", "fault", "made_up", "ranking"}


class SignedText(NamedTuple):
    """A text that a signature covers."""

    name: str
    holder: Model
    field: str

    @property
    def text(self) -> Text:
        value: Text = getattr(self.holder, self.field)
        return value


class Binding(NamedTuple):
    facts: dict[str, Any]
    wording: list[SignedText]


@dataclass(frozen=True)
class _Place:
    """The item, round and ballot that were current at some point of a run."""

    item: str = "1"
    round: int | None = None
    ballots: int = 0
    ballot: Ballot | None = None
    ballot_item: str = "1"


class Terms(Model):
    """The charter and the links that a signer agreed to. They are ids and numbers, so they are public."""

    charters: list[dict[str, Any]]
    """The log's own charter, then that of the signer's settings if it replaced it. Empty means none."""
    links: dict[str, str]

    @classmethod
    def of(cls, header: Header, own: Charter | None) -> "Terms":
        charters = [
            own.terms if own else {},
            *([header.charter.terms] if header.charter_from and header.charter else []),
        ]
        return cls(charters=charters, links={key: vars(header)[key] for key in LINKS if vars(header)[key]})

    def differ_from(self, header: Header) -> str | None:
        """Returns a phrase for how the header differs from the signed terms, or None if it does not.

        A charter from the settings is not compared, since the log cannot change it.
        """
        now = Terms.of(header, header.charter)
        if not header.charter_from and now.charters[0] not in self.charters:
            return "under another charter"
        return None if now.links == self.links else "with other links to earlier runs"


def canonical(value: Any) -> bytes:
    import rfc8785

    return rfc8785.dumps(value)


def digest_of(facts: Mapping[str, Any], wording: list[SignedText], salt: Text | None) -> str | None:
    """Returns the salted digest of a step's facts and wording, or None if the salt or a text is hidden."""
    texts = [[each.name, each.text] for each in wording]
    if not all(isinstance(text, str) for text in (salt or "", *(text for _, text in texts))):
        return None
    return sha256(canonical({**facts, "salt": salt, "texts": texts})).hexdigest()


class _Walk:
    """Follows a run's events in order, and tracks what the actor of each step had in front of them."""

    def __init__(self, run: Run) -> None:
        self._run, self._place = run, _Place()
        self._opened: dict[str, _Place] = {}
        self._items: dict[str, list[Item]] = {}
        self._versions: dict[int, Version] = {}
        self._latest_version: int | None = None
        # Every item is used, since a stance that is declared after the vote counts too.
        self._sides = {(i.item, o.id): o.stance for i in run.of(Item) for o in i.options if o.stance}

    def advance(self, event: object) -> None:
        if isinstance(event, Item | Ballot | Resolution) and event.item:
            self._place = replace(self._place, item=event.item)
        if isinstance(event, Item):
            self._items.setdefault(event.item, []).append(event)
        elif isinstance(event, Round):
            self._place = replace(self._place, round=event.round)
        elif isinstance(event, Ballot):
            place = self._place
            self._place = replace(place, ballots=place.ballots + 1, ballot=event, ballot_item=place.item)
            self._opened[event.id] = self._place
        elif isinstance(event, Version):
            self._versions[event.number], self._latest_version = event, event.number

    def _subject(self, step: Signable, place: _Place, kind: str) -> dict[str, Any]:
        if kind == "draft":
            return {"round": place.round}
        stated = step.__dict__.get("version")
        version = {"version": self._latest_version if stated is None else stated}
        ballot = place.ballot and {
            "number": place.ballots,
            "item": place.ballot_item,
            "options": place.ballot.options,
        }
        return version | (
            {"item": place.item, "round": place.round, "ballot": ballot} if kind == "vote" else {}
        )

    def _wording(self, step: Signable, on: Mapping[str, Any]) -> Iterator[SignedText]:
        yield from (SignedText(field, self._run.header, field) for field in ("title", "question"))
        items = dict.fromkeys(each["item"] for each in (on, on.get("ballot") or {}) if "item" in each)
        for item in (each for name in items for each in self._items.get(name, ())):
            yield from (SignedText(f"item {field}", item, field) for field in ("title", "motion"))
            yield from (
                SignedText(f"{f} {o.id}", o, f) for o in item.options for f in ("label", "description")
            )
        if version := self._versions.get(on.get("version", -1)):
            yield SignedText("version", version, "text")
        if message := self._run.get(step.__dict__.get("message"), Message):
            yield SignedText("message", message, "text")
        yield from (
            SignedText(field, step, field) for field in ("text", "write_in") if field in step.__dict__
        )

    def binding(self, step: Signable) -> Binding:
        kind = step.to if isinstance(step, Commitment) else step.type
        place = self._opened.get(step.__dict__.get("ballot") or "", self._place)
        on = self._subject(step, place, kind)
        facts: dict[str, Any] = {"run": self._run.id, "actor": step.actor, "step": step.type, "on": on}
        if isinstance(step, Commitment):
            return Binding(facts | {"to": kind}, [])
        if isinstance(step, Vote):
            facts["choice"] = step.model_dump(include=_CHOICE, exclude_defaults=True)
            stance = self._sides.get((place.item, step.option or "")) or stance_of(step.option or "")
            facts["side"] = "for" if stance == "reserved" else stance
        return Binding(facts, [each for each in self._wording(step, on) if each.text is not None])


def bindings(run: Run) -> Iterator[tuple[Signable, Binding]]:
    """Yields every step that can be signed, in order, with what its signature must cover."""
    walk = _Walk(run)
    for event in run.steps:
        if isinstance(event, Signable):
            yield event, walk.binding(event)
        walk.advance(event)
