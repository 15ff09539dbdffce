"""What a board decided on each item, where each member stood, and why."""

from collections.abc import Iterator

from accord_archive.model.base import Text
from accord_archive.model.events.common import Dissent
from accord_archive.model.events.drafting import Commitment, Draft, Version
from accord_archive.model.events.voting import Vote
from accord_archive.model.outvoted import Outvoted
from accord_archive.model.story import AnswerPart, Disagreement, ItemStory, Position, Stood, Story, item_title
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.board.dissent import dissenters, recorded_dissent, words_of
from accord_archive.protocols.board.state import Board, Decision


def title_of(board: Board, item: str | None) -> Text:
    is_named = any(each.title for each in board.run.items.get(item or "", ()))
    return item_title(board.run, item) if is_named or len(board.by_item) > 1 else board.run.header.title


def label_of(board: Board, item: str, option: str) -> Text:
    options = (each for own in board.run.items.get(item, ()) for each in own.options)
    return next((each.label for each in options if each.id == option and each.label), option)


def _answer(board: Board, decision: Decision) -> Iterator[AnswerPart]:
    """As the record has it. The page says beside it whether the votes bear that out."""
    event, resolution = decision.event, board.resolutions.get(decision.item)
    chosen = resolution and resolution.option and label_of(board, decision.item, resolution.option)
    said = (
        "What was decided is unclear."
        if decision.said == "unknown"
        else f"The record has it as {decision.said}."
    )
    yield AnswerPart(
        title_of(board, decision.item), (resolution and resolution.text) or chosen or said, event
    )
    for condition in resolution.conditions if resolution else ():
        yield AnswerPart("On condition", condition, event)
    if resolution and (decider := decider_of(resolution)):
        yield AnswerPart(f"Decided by {decider}", resolution.reason or "No reason is recorded.", resolution)
    is_one_text = decision.adopts and len(board.by_item) == 1
    adopted = decision.count.wording.adopted if decision.count and is_one_text else None
    for version in [each for each in board.run.of(Version) if each.number == adopted][-1:]:
        yield AnswerPart(f"Version {adopted}", version.text, version)


def _positions(board: Board, decision: Decision, count: Count) -> Iterator[Position]:
    """None for a vote of unclear stance."""
    opposed = set(map(id, dissenters(decision, count)))
    for vote in count.valid:
        is_reserved = decision.adopts and count.stance_of(vote.choice) == "reserved"
        agrees = (
            count.is_against(vote)
            if decision.said == "rejected"
            else decision.adopts and decision.supports(vote)
        )
        is_stale = decision.adopts and agrees and count.wording.is_stale(vote)
        earlier = (count.wording.version_of(vote) or 0) if is_stale else None
        stood: dict[Stood, bool] = {
            "abstained": count.abstains(vote),
            "reserved": is_reserved,
            "against": id(vote) in opposed,
            "agreed": agrees,
        }
        yield from [Position(vote.actor, how, vote, earlier) for how, applies in stood.items() if applies][:1]


def _stances(count: Count) -> list[Position]:
    """Where the record decides nothing, each member stands as they last voted on the motion."""
    stood: dict[str | None, Stood] = {"for": "agreed", "reserved": "reserved", "against": "against"}
    stances = ((vote, count.stance_of(vote.choice)) for vote in count.valid)
    is_motion = count.is_motion and not count.unclear
    return [Position(vote.actor, stood[stance], vote) for vote, stance in stances if stance and is_motion]


def _item(board: Board, item: str) -> ItemStory:
    decision, counts = board.decided.get(item), board.by_item.get(item)
    if decision and decision.count and decision.said in ("approved", "rejected", "resolved"):
        positions = list(_positions(board, decision, decision.count))
    else:
        positions = _stances(counts[-1]) if counts else []
    return ItemStory(
        item, list(_answer(board, decision)) if decision else [], positions, title_of(board, item)
    )


def _outvoted(board: Board, item: str | None, actor: str | None) -> tuple[Outvoted, Vote | None]:
    decision, to = board.decided.get(item or ""), title_of(board, item)
    votes = dissenters(decision, decision.count) if decision and decision.count else []
    vote = next((each for each in votes if each.actor == actor), None)
    if not (decision and decision.count and vote):
        return Outvoted(item, to), None
    if decision.adopts and decision.count.stance_of(vote.choice) == "reserved":
        return Outvoted(item, to, status="reserved"), vote
    fate = (
        f"{decision.option} was adopted"
        if decision.said == "resolved"
        else f"The motion was declared {decision.said}"
    )
    return Outvoted(item, to, fate), vote


def _objections(board: Board) -> Iterator[Disagreement]:
    run = board.run
    for dissent in run.of(Dissent):
        item = dissent.item or (next(iter(board.by_item)) if len(board.by_item) == 1 else None)
        outvoted, vote = _outvoted(board, item, dissent.actor)
        yield outvoted.as_recorded(run, dissent, vote)
    for decision, count in ((each, each.count) for each in board.decided.values() if each.count):
        for vote in dissenters(decision, count):
            if not recorded_dissent(board, count.item, vote.actor):
                yield _outvoted(board, count.item, vote.actor)[0].by_vote(
                    run, vote, words_of(board, count, vote)
                )


def story(board: Board) -> Story:
    run, items = board.run, [_item(board, item) for item in {**board.by_item, **board.decided}]
    commitments, drafts = run.of(Commitment), run.of(Draft)
    firsts = commitments or drafts or (board.counts[0].cast if board.counts else [])
    return Story(
        items,
        list(_objections(board)),
        versions=[(version.number, version.text) for version in run.of(Version)],
        blind_periods=[(firsts[0], firsts[-1])] if board.charter.blind and firsts else [],
    )
