"""How later runs amend, reverse, answer and review earlier ones."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from functools import cache
from itertools import islice
from typing import Any, Literal, NamedTuple

from accord_archive.model.base import actor_id

VERBS = {
    "amends": "Amended by",
    "reverses": "Reversed by",
    "answers": "Answered by",
    "reviews": "Reviewed by",
}
Standing = Literal[
    "in force",
    "partly in force",
    "amended",
    "partly reversed",
    "reversed",
    "withdrawn",
    "not in force",
    "claimed",
    "unknown",
]
IN_FORCE: tuple[Standing, ...] = ("in force", "partly in force", "amended", "partly reversed")
_FORWARD, _BACK = ("Amended by", "Reversed by"), ("Amends", "Reverses")
_LONGEST_CHAIN = 20


class Target(NamedTuple):
    run: str
    item: str | None = None
    actor: str | None = None

    @classmethod
    def of(cls, written: str, is_known: Callable[[str], bool]) -> "Target":
        """Parses RUN, RUN#ITEM, RUN@ACTOR or RUN#ITEM@ACTOR. A run's id may itself hold either sign."""
        if is_known(written):
            return cls(written)
        rest, at, actor = written.rpartition("@") if "@" in written[1:] else (written, "", "")
        run, mark, item = (rest, "", "") if is_known(rest) or "#" not in rest[1:] else rest.rpartition("#")
        return cls(run, item if mark else None, actor_id(actor) if at else None)

    def __str__(self) -> str:
        return self.run + (f"#{self.item}" if self.item else "") + (f"@{self.actor}" if self.actor else "")


def links_in(header: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Returns a header's links as pairs of verb and target. A verb may list several, with commas."""
    return [
        (verb, each.strip())
        for verb in VERBS
        for each in (header.get(verb) or "").split(", ")
        if each.strip()
    ]


class Known(NamedTuple):
    """The facts about one run that its links depend on, before any later run is considered."""

    title: str
    standing: Standing
    is_confirmed: bool
    date: str
    items: Collection[str | None]
    reversible: Sequence[str | None]
    """The items, without any that failed while others were adopted."""
    objections: Collection[tuple[str | None, str | None]]
    """The run's objections, each as its member and its item."""
    agreed: tuple[str, ...]
    against: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    verb: str
    """The link's label, such as "Amended by"."""
    run: str
    title: str | None
    """The other run's title. None if the archive does not have that run."""
    void_as: str | None = None
    """Why the link has no effect. None if it has one."""
    item: str | None = None
    actor: str | None = None
    agreed: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    """The members who were against in the later run. `agreed` has those who were for."""
    date: str = ""
    standing: Standing = "unknown"
    """The other run's standing today. `date` is that run's too."""
    beyond: tuple[tuple[str, "Relation"], ...] = ()
    """The further links of the chain in the same direction, each with the title of the run it starts from."""
    is_cut: bool = False
    """True if the chain is longer than `beyond`."""

    @property
    def is_onward(self) -> bool:
        """True if the other run amended or reversed this one."""
        return self.verb in _FORWARD and not self.void_as

    @property
    def has_lapsed(self) -> bool:
        """True for an amendment or an answer that was itself reversed."""
        return self.verb in ("Amended by", "Answered by") and self.standing == "reversed"


def _is_before(one: str, other: str) -> bool:
    """True if `one` is earlier. Only days are compared if either is at midnight, which means no time."""
    if not (one and other):
        return False
    first, second = datetime.fromisoformat(one), datetime.fromisoformat(other)
    return first.date() < second.date() if time.min in (first.time(), second.time()) else first < second


def _void_as(verb: str, target: Target, earlier: Known, later: Known) -> str | None:
    # A review was held even if it ended in an honest "no".
    if later.standing != "in force" and not (verb == "reviews" and later.is_confirmed):
        # The link may belong to the very item that failed.
        is_partial = later.standing == "partly in force"
        return f"the decision to do so is {'only partly' if is_partial else 'not'} in force"
    if _is_before(later.date, earlier.date):
        return "the decision to do so is the older of the two"
    if target.item and target.item not in earlier.items:
        return "there is no such item"
    named = (target.actor in (None, who) and target.item in (None, on) for who, on in earlier.objections)
    return "no such objection is on record" if verb == "answers" and not any(named) else None


def _direct(
    links: Mapping[str, Sequence[tuple[str, str]]], known: Container[str], describe: Callable[[str], Known]
) -> dict[str, list[Relation]]:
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
                    Relation(verb.capitalize(), other, earlier.title, *about, earlier.date)
                )
                relations.setdefault(other, []).append(
                    Relation(VERBS[verb], run, later.title, *about, later.date)
                )
    return relations


def _chain(
    run: str, first: Relation, relations: Mapping[str, list[Relation]]
) -> Iterator[tuple[str, Relation]]:
    """Follows amendments and reversals away from `run`, the nearest first."""
    verbs = _FORWARD if first.verb in _FORWARD else _BACK
    queue, seen = [first] if first.verb in verbs and not first.void_as else [], {run, first.run}
    for link in queue:
        for each in (e for e in relations.get(link.run, ()) if e.verb in verbs and not e.void_as):
            yield link.title or link.run, each
            queue += [] if each.run in seen else [each]
            seen.add(each.run)


def relations_of(
    links: Mapping[str, Sequence[tuple[str, str]]], known: Container[str], describe: Callable[[str], Known]
) -> dict[str, list[Relation]]:
    """Returns each run's links, in both directions.

    Reversing a reversal does not revive the original, since what replaced it may be something new.
    """
    describe = cache(describe)
    relations = _direct(links, known, describe)
    # The first pass finds what was reversed, and the second what is still amended given that.
    for _ in range(2):
        today = {
            run: standing_of(describe(run).standing, describe(run).reversible, own)
            for run, own in relations.items()
        }
        relations = {
            run: [replace(each, standing=today.get(each.run, "unknown")) for each in own]
            for run, own in relations.items()
        }

    def chained(run: str, link: Relation) -> Relation:
        beyond = tuple(islice(_chain(run, link, relations), _LONGEST_CHAIN + 1))
        return replace(link, beyond=beyond[:_LONGEST_CHAIN], is_cut=len(beyond) > _LONGEST_CHAIN)

    return {run: [chained(run, each) for each in own] for run, own in relations.items()}


def later(relations: Iterable[Relation], verb: str, item: str | None) -> list[Relation]:
    """Returns the links with this verb that are in effect and concern the item or the whole run."""
    in_effect = (each for each in relations if not (each.void_as or each.has_lapsed))
    return [each for each in in_effect if each.verb == verb and each.item in (None, item)]


def in_force_after(relations: Sequence[Relation]) -> list[tuple[str, str]] | None:
    """Returns the id and title of each later run in the chain that is in force. None with no chain."""
    first = [each for each in relations if each.is_onward]
    chain = [*first, *(step for each in first for _, step in each.beyond)]
    holding = {each.run: each.title or each.run for each in chain if each.standing in IN_FORCE}
    return list(holding.items()) if first else None


def standing_of(own: Standing, items: Sequence[str | None], relations: Sequence[Relation]) -> Standing:
    """Returns the standing after later runs' reversals and amendments. `own` is the standing before."""
    reversed_items = [bool(later(relations, "Reversed by", item)) for item in items or [None]]
    if all(reversed_items):
        return "reversed"
    if own not in IN_FORCE:
        return own
    if any(reversed_items):
        return "partly reversed"
    return "amended" if any(later(relations, "Amended by", item) for item in items or [None]) else own
