"""What a council resolved on each item, who was outvoted, and which votes were put right."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model.base import Text, shown
from accord_archive.model.display import in_figures
from accord_archive.model.events.common import Dissent, Item
from accord_archive.model.events.voting import Vote
from accord_archive.model.outvoted import Outvoted
from accord_archive.model.story import (
    AnswerPart,
    Correction,
    Disagreement,
    ItemStory,
    Status,
    Stood,
    Story,
    item_title,
    option_named,
)
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.ballots.tallies import is_true
from accord_archive.protocols.ballots.telling import earlier_votes, name_of, positions_on, result_of
from accord_archive.protocols.ballots.votes import FAULTS
from accord_archive.protocols.council.state import Council, adopted_by, item_state


def _labels(council: Council) -> dict[tuple[str, str], Text | None]:
    return {(item.item, option.id): option.label for item in council.run.of(Item) for option in item.options}


def _adopted(council: Council, item: str) -> str | None:
    """Gives the option that the resolution names or, if it names none, the plain winner."""
    resolution, count = council.resolutions.get(item), council.deciding.get(item)
    if resolution is None or count is None:
        return None
    if resolution.option is None:
        is_plain = resolution.by == "vote" and count.is_exact and not council.run.unread("vote", item=item)
        return count.winner if is_plain else None
    return adopted_by(resolution, count)


def _stood(count: Count, vote: Vote, adopted: str | None) -> Stood | None:
    if count.abstains(vote):
        return "abstained"
    if adopted is None:
        return None
    return (
        "agreed"
        if count.choice_of(vote) == adopted
        else "reserved"
        if vote.alternative == adopted
        else "against"
    )


def _outvoted(council: Council, item: str | None, vote: Vote | None, unless_known: Status) -> Outvoted:
    to, count = item_title(council.run, item), council.deciding.get(item or "")
    if count is None or vote is None or (adopted := _adopted(council, count.item)) is None:
        return Outvoted(item, to, status=unless_known)
    if (stood := _stood(count, vote, adopted)) != "against":
        second = f"Its second choice, {adopted}, was adopted" if stood == "reserved" else None
        return Outvoted(item, to, second, "stands" if stood == "abstained" else "reserved")
    is_against_the_votes = count.is_exact and adopted not in count.leaders
    counted = f", though the votes were {in_figures(count.tally)}" if is_against_the_votes else ""
    return Outvoted(item, to, f"{adopted} was adopted{counted}")


def _objections(council: Council) -> Iterator[Disagreement]:
    run, recorded = council.run, set[tuple[str | None, str | None]]()
    votes = {(item, v.actor): v for item, count in council.deciding.items() for v in count.valid}
    stood = {key: _stood(council.deciding[key[0]], v, _adopted(council, key[0])) for key, v in votes.items()}
    lost = [key for key in votes if stood[key] == "against"]
    for dissent in run.of(Dissent):
        item = dissent.item
        if item is None:
            own = [item for item, actor in lost if actor == dissent.actor] or list(council.deciding)
            item = own[0] if len(own) == 1 else None
        vote = votes.get((item or "", dissent.actor or ""))
        recorded.add((item, dissent.actor))
        yield _outvoted(council, item, vote, "stands").as_recorded(run, dissent, vote)
    hedged = (key for key, vote in votes.items() if vote.alternative and key[0] in council.resolutions)
    for key in dict.fromkeys((*lost, *hedged)):
        if key not in recorded and stood[key] != "agreed":
            yield _outvoted(council, key[0], votes[key], "unconfirmed").by_vote(run, votes[key])


def _items(council: Council) -> Iterator[ItemStory]:
    run, by_item = council.run, dict[str, list[Count]]()
    for each in council.counts:
        by_item.setdefault(each.item, []).append(each)
    for item in dict.fromkeys([*council.deciding, *council.resolutions]):
        count, adopted, answer = council.deciding.get(item), _adopted(council, item), []
        if resolution := council.resolutions.get(item):
            named = (
                "".join(map(shown, option_named(run, item, resolution.option))) if resolution.option else ""
            )
            answer = [AnswerPart(item_title(run, item), resolution.text or named, resolution)]
        if count is None or not count.cast:
            yield ItemStory(item, answer, (), item_title(run, item))
            continue
        counts, decider = by_item[item], resolution and decider_of(resolution)
        said, is_borne_out = "resolved" if resolution else None, item_state(council, item) == "resolved"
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
        )


def _corrections(council: Council) -> Iterator[Correction]:
    for count in (each for each in council.counts if each.paper.later):
        noted = {exclusion.actor for exclusion in count.paper.exclusions}
        for vote, fault in (each for each in count.invalid if each[0].actor in noted):
            what = [f"{vote.actor} gave {FAULTS[fault]}, on ", item_title(council.run, count.item), "."]
            yield Correction(vote, what, "It was excluded and noted, and the ballot was rerun.")


def story(council: Council) -> Story:
    return Story(list(_items(council)), list(_objections(council)), list(_corrections(council)))


def panel(council: Council) -> dict[str, Any]:
    items = {item: (item_title(council.run, item), list[Count]()) for item in council.deciding}
    for count in council.counts:
        items[count.item][1].append(count)
    return {"items": items, "labels": _labels(council), "FAULTS": FAULTS, "is_true": is_true}
