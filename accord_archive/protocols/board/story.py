"""What a board decided on each item, where each member stood, and why."""

from collections.abc import Iterator

from accord_archive.model.base import Text
from accord_archive.model.display import in_figures
from accord_archive.model.events.common import Dissent, Item
from accord_archive.model.events.drafting import Draft, Version
from accord_archive.model.story import AnswerPart, Disagreement, ItemStory, Position, Stood, Story, item_title
from accord_archive.protocols.board.count import Count, abstains
from accord_archive.protocols.board.dissent import dissenters, recorded_dissent, words_of
from accord_archive.protocols.board.state import Board, Decision
from accord_archive.protocols.board.versions import approvals
from accord_archive.rules.counting import count as by_option

_FATES = {"accepted": "Accepted", "overruled": "Overruled", "withdrawn": "Withdrawn", "open": "Left open"}


def title_of(board: Board, item: str | None) -> Text:
    is_named = any(each.item == item and each.title for each in board.run.of(Item))
    return item_title(board.run, item) if is_named or len(board.by_item) > 1 else board.run.header.title


def label_of(board: Board, item: str, option: str) -> Text:
    options = (each for own in board.run.of(Item) if own.item == item for each in own.options)
    return next((each.label for each in options if each.id == option and each.label), option)


def _answer(board: Board, decision: Decision) -> Iterator[AnswerPart]:
    """As the record has it. The page says beside it whether the votes bear that out."""
    event, resolution = decision.event, board.resolutions.get(decision.item)
    chosen = resolution and resolution.option and label_of(board, decision.item, resolution.option)
    said = "What was decided is unclear." if decision.said == "unknown" else f"Claimed to be {decision.said}."
    yield AnswerPart(
        title_of(board, decision.item), (resolution and resolution.text) or chosen or said, event
    )
    for condition in resolution.conditions if resolution else ():
        yield AnswerPart("On condition", condition, event)
    adopted = approvals(board, decision).adopted if decision.adopts and len(board.by_item) == 1 else None
    for version in [each for each in board.run.of(Version) if each.number == adopted][-1:]:
        yield AnswerPart(f"Version {adopted}", version.text, version)


def _positions(board: Board, decision: Decision, count: Count) -> Iterator[Position]:
    """None for a vote of unclear stance, or on another version."""
    opposed = set(map(id, dissenters(decision, count)))
    stale = {id(vote) for vote, _ in approvals(board, decision).stale} if decision.adopts else set()
    for vote in (each for each in count.valid if id(each) not in stale):
        is_reserved = decision.adopts and count.stance_of(vote.option) == "reserved"
        agrees = (
            count.is_against(vote)
            if decision.said == "rejected"
            else decision.adopts and decision.supports(vote)
        )
        stood: dict[Stood, bool] = {
            "abstained": abstains(vote),
            "reserved": is_reserved,
            "against": id(vote) in opposed,
            "agreed": agrees,
        }
        yield from [Position(vote.actor, how, vote) for how, applies in stood.items() if applies][:1]


def _recorded(board: Board, dissent: Dissent) -> Disagreement:
    item = dissent.item or (next(iter(board.by_item)) if len(board.by_item) == 1 else None)
    return Disagreement(
        event=dissent,
        who=dissent.actor,
        to=title_of(board, item),
        words=dissent.text,
        fate=_FATES.get(dissent.fate or "", "No answer to it is recorded"),
        why=dissent.reason,
        stands=dissent.fate not in ("accepted", "withdrawn"),
    )


def _outvoted(board: Board, decision: Decision, count: Count) -> Iterator[Disagreement]:
    for vote in dissenters(decision, count):
        if not recorded_dissent(board, count.item, vote.actor):
            words = words_of(board, count, vote)
            yield Disagreement(
                event=words or vote,
                who=vote.actor,
                to=title_of(board, count.item),
                words=words.text if words else label_of(board, count.item, str(vote.option)),
                fate=f"The vote was {in_figures(by_option(count.valid))}",
            )


def story(board: Board) -> Story:
    run, decided = board.run, board.decided.values()
    items = [
        ItemStory(d.item, list(_answer(board, d)), list(_positions(board, d, d.count)) if d.count else [])
        for d in decided
    ]
    objections = [_recorded(board, dissent) for dissent in run.of(Dissent)]
    objections += [each for d in decided if d.count for each in _outvoted(board, d, d.count)]
    firsts = run.of(Draft) or (board.counts[0].cast if board.counts else [])
    return Story(
        items,
        objections,
        versions=[(version.number, version.text) for version in run.of(Version)],
        blind_periods=[(firsts[0], firsts[-1])] if board.charter.blind and firsts else [],
    )
