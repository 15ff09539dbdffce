"""How later runs amend, reverse and answer earlier ones."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from accord_archive.model.base import actor_id

VERBS = {"amends": "Amended by", "reverses": "Reversed by", "answers": "Answered by"}
Standing = Literal["in force", "amended", "partly reversed", "reversed", "withdrawn", "not in force"]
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


@dataclass(frozen=True)
class Relation:
    verb: str
    """As in "Amended by"."""
    run: str
    title: str | None
    """None if the archive does not have that run."""
    in_effect: bool = True
    item: str | None = None
    actor: str | None = None


def relations_of(
    links: Mapping[str, Sequence[tuple[str, str]]],
    known: Container[str],
    describe: Callable[[str], tuple[str, bool]],
) -> dict[str, list[Relation]]:
    """Both ways, by run. `describe` gives a run's title, and whether it takes effect."""
    targets = {
        run: [(verb, Target.of(each, known.__contains__)) for verb, each in own] for run, own in links.items()
    }
    reversers: dict[str, list[str]] = {}
    for run, own in targets.items():
        for whole in (target.run for verb, target in own if verb == "reverses" and not target.item):
            reversers.setdefault(whole, []).append(run)

    def is_live(run: str, through: Collection[str]) -> bool:
        """What a run did is undone when that run is reversed."""
        later = (each for each in reversers.get(run, ()) if each not in through and each != run)
        return describe(run)[1] and not any(is_live(each, {*through, run}) for each in later)

    relations: dict[str, list[Relation]] = {}
    for run, own in targets.items():
        for verb, (other, item, actor) in own:
            title = describe(other)[0] if other in known else None
            relations.setdefault(run, []).append(Relation(verb.capitalize(), other, title, True, item, actor))
            if other in known and other != run:
                back = Relation(VERBS[verb], run, describe(run)[0], is_live(run, {other}), item, actor)
                relations.setdefault(other, []).append(back)
    return relations


def later(relations: Iterable[Relation], verb: str, item: str | None) -> list[Relation]:
    """Those in effect that are about the item, or about the whole run."""
    return [each for each in relations if each.in_effect and each.verb == verb and each.item in (None, item)]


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
