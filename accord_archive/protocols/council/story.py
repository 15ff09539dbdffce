"""What a council resolved on each item, who was outvoted, and which votes were put right."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model.base import Text, shown
from accord_archive.model.events.common import Claim, Dissent, Item
from accord_archive.model.outvoted import as_recorded
from accord_archive.model.story import (
    Adoption,
    AnswerPart,
    Disagreement,
    ItemStory,
    Remedy,
    Story,
    by_member,
    item_title,
    option_named,
)
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.ballots.objections import ItemVotes, option_in_words
from accord_archive.protocols.ballots.tallies import is_true
from accord_archive.protocols.ballots.telling import earlier_votes, name_of, positions_on, result_of, stood_on
from accord_archive.protocols.ballots.votes import FAULTS
from accord_archive.protocols.council.state import Council, adopted_by, is_shown_adopted, item_state
from accord_archive.text.display import in_figures


def _labels(council: Council) -> dict[tuple[str, str], Text | None]:
    return {(item.item, option.id): option.label for item in council.run.of(Item) for option in item.options}


def _adopted(council: Council, item: str) -> str | None:
    """Returns the option that the resolution names or, if it names none, the plain winner."""
    resolution, count = council.resolutions.get(item), council.deciding.get(item)
    if resolution is None or count is None:
        return None
    if resolution.option is None:
        is_plain = resolution.by == "vote" and count.is_exact and not council.run.unread("vote", item=item)
        return count.winner if is_plain else None
    return adopted_by(resolution, count)


def _ballots(council: Council) -> dict[str, list[Count]]:
    by_item: dict[str, list[Count]] = {}
    for each in council.counts:
        by_item.setdefault(each.item, []).append(each)
    return by_item


def _ending(council: Council, count: Count, adopted: str | None) -> str | None:
    if adopted is None:
        return "" if count.item in council.resolutions else None
    is_against_the_votes = count.is_exact and adopted not in count.leaders
    counted = f", though the votes were {in_figures(count.tally)}" if is_against_the_votes else ""
    return f"{option_in_words(council.run, count.item, adopted)} was adopted{counted}"


def _objections(council: Council) -> Iterator[Disagreement]:
    run, dissents = council.run, dict[str | None, list[Dissent]]()
    adopted = {item: _adopted(council, item) for item in council.deciding}
    lost: dict[str | None, list[str]] = {}
    for item, count in council.deciding.items():
        for vote in (each for each in count.valid if stood_on(count, each, adopted[item]) == "against"):
            lost.setdefault(vote.actor, []).append(item)
    for dissent in run.of(Dissent):
        own = lost.get(dissent.actor) or council.deciding
        dissents.setdefault(dissent.item or (next(iter(own)) if len(own) == 1 else None), []).append(dissent)
    for item, counts in _ballots(council).items():
        count = council.deciding[item]
        ending = _ending(council, count, adopted[item])
        # The deciding count stops at the resolution, and a later vote may be dissent too.
        whole = [each.at(None) if each.moment else each for each in counts]
        votes = ItemVotes(whole, count, adopted[item], item_title(run, item), ending)
        yield from votes.objections(dissents.pop(item, []))
    for named, rest in dissents.items():
        yield from (as_recorded(run, each, named, item_title(run, named)) for each in rest)


def _items(council: Council) -> Iterator[ItemStory]:
    run, by_item, claim = council.run, _ballots(council), council.run.last(Claim)
    is_called_unresolved = claim is not None and claim.outcome == "unresolved"
    # An item that was never put to a vote matters only if the council says that something is open.
    is_open = claim is not None and claim.outcome in ("unresolved", "in-progress")
    left_out = set() if is_open and len(council.papers.questions) > 1 else set(council.never_put)
    for item in (each for each in council.papers.questions if each not in left_out):
        count, adopted, answer = council.deciding.get(item), _adopted(council, item), []
        adoption: Adoption | None = None
        if resolution := council.resolutions.get(item):
            adoption = "shown" if is_shown_adopted(council, item) else "claimed"
            named = (
                "".join(map(shown, option_named(run, item, resolution.option))) if resolution.option else ""
            )
            answer = [AnswerPart(item_title(run, item), resolution.text or named, resolution)]
        if count is None or not count.cast:
            yield ItemStory(item, answer, (), item_title(run, item), adoption=adoption)
            continue
        counts, decider = by_item[item], resolution and decider_of(resolution)
        said = "resolved" if resolution else "unresolved" if is_called_unresolved else None
        is_borne_out = item_state(council, item) == said
        yield ItemStory(
            item,
            answer,
            list(positions_on(count, adopted)),
            item_title(run, item),
            result=f"Decided by {decider}, and not by the vote."
            if decider
            else result_of(count, said, adopted, is_borne_out=is_borne_out),
            absent=count.silent,
            voted_on=name_of(count, counts),
            earlier=earlier_votes(count, counts, adopted),
            adoption=adoption,
        )


def _corrections(council: Council) -> Iterator[Remedy]:
    for count in (each for each in council.counts if each.paper.later):
        noted = {exclusion.actor for exclusion in count.paper.exclusions}
        for vote, fault in (each for each in count.invalid if each[0].actor in noted):
            what = [f"{vote.actor} gave {FAULTS[fault]}, on ", item_title(council.run, count.item), "."]
            yield Remedy(vote, what, "It was excluded and noted, and the ballot was rerun.")


def story(council: Council) -> Story:
    return Story(list(_items(council)), by_member(_objections(council)), list(_corrections(council)))


def panel(council: Council) -> dict[str, Any]:
    items = {item: (item_title(council.run, item), list[Count]()) for item in council.deciding}
    for count in council.counts:
        items[count.item][1].append(count)
    return {"items": items, "labels": _labels(council), "FAULTS": FAULTS, "is_true": is_true}
