"""What a board still calls for."""

from collections.abc import Iterator, Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Convening, Vote
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.findings import unknown_word
from accord_archive.protocols.board.dissent import dissenters, words_of
from accord_archive.protocols.board.outcome import is_reopened
from accord_archive.protocols.board.state import Board
from accord_archive.rules.results import Advice
from accord_archive.text.display import names


def _awaited(count: Count) -> list[str]:
    """Returns the members whose vote is still needed.

    Without a charter silence is no breach, but a member who is not absent should still be asked.
    """
    if count.papers.run.header.charter is None and count.quorum is None and count.answered:
        return [member for member in count.silent if member not in count.absent]
    return list(dict.fromkeys([*([] if count.is_quorate else count.missing), *count.silent_veto_holders]))


def needs(board: Board) -> Iterator[str]:
    run = board.run
    if not (board.charter.members or run.of(Convening)):
        yield "the convening, which names the members"
    settled = {item: each for item, each in board.decided.items() if not is_reopened(board, each)}
    for item in board.items:
        count, decision = next(reversed(board.by_item.get(item, [])), None), settled.get(item)
        if decision and decision.said == "unresolved":
            continue
        if count is None or not count.members:
            yield f"the votes on item {item}"
        elif decision is None and (awaited := _awaited(count)):
            yield f"a vote on item {item} from {names(awaited)}"
        elif decision is None and count.outcome != "approved" and (stale := _stale_approvers(count)):
            yield f"a vote on the new wording of item {item} from {names(stale)}"
        elif decision is None and count.unheard:
            yield f"an answer on item {item} from {names(count.unheard)}"
        elif decision is None:
            yield f"the resolution of item {item}, or another ballot"
        else:
            for vote in dissenters(decision, count):
                if not (words_of(board, count, vote) or board.papers.dissent_of(vote.actor, item)):
                    yield f"{vote.actor}'s reason for dissenting on item {item}"


def _stale_approvers(count: Count) -> list[str]:
    return [
        v.actor
        for v in count.valid
        if not (count.is_against(v) or count.abstains(v)) and count.wording.is_stale(v)
    ]


def _veto_warnings(count: Count, votes: Sequence[Vote]) -> Iterator[Advice]:
    for vote in (each for each in votes if count.is_against(each)):
        if count.charter.veto == "any" or vote.actor in count.charter.veto_holders:
            message = f"{vote.actor}'s veto stands. Item {count.item} cannot pass until they vote again."
            yield Advice("board/threshold", "warning", message)


def _revision_warnings(board: Board, step: Version | Item) -> Iterator[Advice]:
    for *_, count in board.by_item.values():
        if isinstance(step, Item) and count.wording.rewording is not step:
            continue
        if stale := _stale_approvers(count):
            message = f"The approval of {names(stale)} does not count for the new wording. Ask again."
            yield Advice("board/current-version", "warning", message)
        yield from _veto_warnings(count, count.valid) if len(board.by_item) == 1 else ()


def early_warnings(board: Board, step: Event) -> Iterator[Advice]:
    if isinstance(step, Version | Item):
        yield from _revision_warnings(board, step)
    if not isinstance(step, Vote):
        return
    count = next(each for each in board.counts if any(vote is step for vote in each.cast))
    yield from _veto_warnings(count, [vote for vote in count.valid if vote is step])
    for what in dict.fromkeys(what for vote, what in count.uncountable if vote.actor == step.actor):
        yield Advice("board/eligible-votes", "warning", f"A tally may not count {what}.")
    if any(vote is step for vote in count.unknown_words):
        yield Advice("board/threshold", "warning", f"{unknown_word(count, step)}.")
    if (latest := board.run.last(Version)) and step.version not in (None, latest.number):
        message = f"This vote is on v{step.version}, and will not count for v{latest.number}. Ask again."
        yield Advice("board/current-version", "warning", message)
