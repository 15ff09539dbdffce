"""Marks events with what the count needs from their texts, before sealing can hide those texts."""

from collections.abc import Sequence

from accord_archive.model.charter import Charter
from accord_archive.model.events.common import Item, Message
from accord_archive.model.events.voting import Vote
from accord_archive.model.run import Run
from accord_archive.model.stances import stance_of


def _holds_a_failure(answer: Message | Vote, charter: Charter) -> bool:
    if not charter.failed_if:
        return False
    said = (each for each in (answer.text, vars(answer).get("option")) if isinstance(each, str))
    text = " ".join(" ".join(said).casefold().split())
    return any(" ".join(words.casefold().split()) in text for words in charter.failed_if)


def has_failed(answer: Message | Vote, charter: Charter) -> bool:
    """True if the answer is marked as failed, or holds one of the charter's `failed-if` phrases."""
    return answer.failed or _holds_a_failure(answer, charter)


def is_reworded(item: Item, earlier: Sequence[Item]) -> bool:
    """True if `item` has a different motion from the last one in `earlier`."""
    last = next((each.motion for each in reversed(earlier) if each.motion is not None), None)
    return item.reworded or (isinstance(last, str) and isinstance(item.motion, str) and last != item.motion)


def mark_answers(run: Run) -> None:
    charter, seen = run.header.charter or Charter(), dict[str, list[Item]]()
    for vote in run.of(Vote):
        # A signature does not cover this mark, so nobody may silence a signed vote with it.
        vote.failed = _holds_a_failure(vote, charter) or (vote.failed and not vote.signed)
    for turn in run.of(Message) if charter.failed_if else ():
        turn.failed = has_failed(turn, charter)
    for item in run.of(Item):
        item.reworded = is_reworded(item, seen.setdefault(item.item, []))
        seen[item.item].append(item)


def mark_stances_and_answers(run: Run) -> None:
    for option in (each for item in run.of(Item) for each in item.options):
        if option.stance is None and not stance_of(option.id) and isinstance(option.label, str):
            option.stance = stance_of(option.label)
    mark_answers(run)
