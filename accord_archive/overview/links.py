"""How later runs amend, reverse and answer earlier ones."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from accord_archive.model.base import actor_id

VERBS = {"amends": "Amended by", "reverses": "Reversed by", "answers": "Answered by"}
Standing = Literal[
    "in force", "amended", "partly reversed", "reversed", "withdrawn", "not in force", "claimed", "unknown"
]
IN_FORCE: tuple[Standing, ...] = ("in force", "amended", "partly reversed")


class Target(NamedTuple):
    run: str
    item: str | None = None
    actor: str | None = None

    @classmethod
    def of(cls, written: str, is_known: Callable[[str], bool]) -> "Target":
        """From RUN, RUN#ITEM, RUN@ACTOR or RUN#ITEM@ACTOR. A run's id may itself hold either sign."""
        if is_known(written):
            return cls(written)
        rest, at, actor = written.rpartition("@") if "@" in written[1:] else (written, "", "")
        run, mark, item = (rest, "", "") if is_known(rest) or "#" not in rest[1:] else rest.rpartition("#")
        return cls(run, item if mark else None, actor_id(actor) if at else None)

    def __str__(self) -> str:
        return self.run + (f"#{self.item}" if self.item else "") + (f"@{self.actor}" if self.actor else "")


def links_in(header: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each verb with what it names. One may name several, with commas between them."""
    return [
        (verb, each.strip())
        for verb in VERBS
        for each in (header.get(verb) or "").split(", ")
        if each.strip()
    ]


class Known(NamedTuple):
    """What a link depends on, of a run by itself."""

    title: str
    takes_effect: bool
    date: str
    items: Collection[str | None]
    objections: Collection[tuple[str | None, str | None]]
    """Each as who and on which item."""
    agreed: tuple[str, ...]
    against: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    verb: str
    """As in "Amended by"."""
    run: str
    title: str | None
    """None if the archive does not have that run."""
    void_as: str | None = None
    """Why it has no effect."""
    item: str | None = None
    actor: str | None = None
    agreed: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    """How people stood in the later run."""


def _void_as(verb: str, target: Target, earlier: Known, later: Known) -> str | None:
    if not later.takes_effect:
        return "the decision to do so is not in force"
    if later.date and later.date[:10] < earlier.date[:10]:
        return "the decision to do so is the older of the two"
    if target.item and target.item not in earlier.items:
        return "there is no such item"
    named = (target.actor in (None, who) and target.item in (None, on) for who, on in earlier.objections)
    return "no such objection is on record" if verb == "answers" and not any(named) else None


def relations_of(
    links: Mapping[str, Sequence[tuple[str, str]]], known: Container[str], describe: Callable[[str], Known]
) -> dict[str, list[Relation]]:
    """Both ways, by run. To reverse a reversal revives nothing: what replaced it may be something new."""
    relations: dict[str, list[Relation]] = {}
    for run, own in links.items():
        for verb, target in ((verb, Target.of(each, known.__contains__)) for verb, each in own):
            other, item, actor = target
            if other not in known:
                relations.setdefault(run, []).append(
                    Relation(verb.capitalize(), other, None, None, item, actor)
                )
            elif other != run:
                earlier, later = describe(other), describe(run)
                about = _void_as(verb, target, earlier, later), item, actor, later.agreed, later.against
                relations.setdefault(run, []).append(
                    Relation(verb.capitalize(), other, earlier.title, *about)
                )
                relations.setdefault(other, []).append(Relation(VERBS[verb], run, later.title, *about))
    return relations


def later(relations: Iterable[Relation], verb: str, item: str | None) -> list[Relation]:
    """Those in effect that are about the item, or about the whole run."""
    return [
        each for each in relations if not each.void_as and each.verb == verb and each.item in (None, item)
    ]


def standing_of(own: Standing, items: Sequence[str | None], relations: Sequence[Relation]) -> Standing:
    """`own` is how it stands by itself."""
    reversed_items = [bool(later(relations, "Reversed by", item)) for item in items or [None]]
    if all(reversed_items):
        return "reversed"
    if own != "in force":
        return own
    if any(reversed_items):
        return "partly reversed"
    return "amended" if any(later(relations, "Amended by", item) for item in items or [None]) else own
