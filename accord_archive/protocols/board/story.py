"""What a board decided on each item, where each member stood, and why."""

from collections.abc import Iterator

from accord_archive.model.base import Text
from accord_archive.model.events.common import Dissent
from accord_archive.model.events.drafting import Commitment, Draft, Version
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.model.outvoted import Outvoted
from accord_archive.model.story import AnswerPart, Disagreement, ItemStory, Story, item_title
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.ballots.telling import earlier_votes, name_of, positions_on, result_of
from accord_archive.protocols.board.dissent import dissenters, recorded_dissent, words_of
from accord_archive.protocols.board.outcome import recomputed
from accord_archive.protocols.board.state import Board, Decision


def title_of(board: Board, item: str | None) -> Text:
    is_named = any(each.title for each in board.run.items.get(item or "", ()))
    return item_title(board.run, item) if is_named or len(board.by_item) > 1 else board.run.header.title


def label_of(board: Board, item: str, option: str) -> Text:
    options = (each for own in board.run.items.get(item, ()) for each in own.options)
    return next((each.label for each in options if each.id == option and each.label), option)


def _wording(board: Board, decision: Decision) -> Iterator[AnswerPart]:
    """Gives what was put to the vote, if the record has its words."""
    is_one_text = decision.adopts and len(board.by_item) == 1
    adopted = decision.count.wording.adopted if decision.count and is_one_text else None
    for version in [each for each in board.run.of(Version) if each.number == adopted][-1:]:
        yield AnswerPart(f"Version {adopted}", version.text, version)
    motions = [each for each in board.run.items.get(decision.item, ()) if each.motion and decision.adopts]
    for item in [each for each in motions if board.papers.precedes(each, decision.event)][-1:]:
        yield AnswerPart("The motion", item.motion or "", item)


def _answer(board: Board, decision: Decision) -> tuple[list[AnswerPart], list[Text]]:
    """Gives the answer as the record has it, whole and in a line."""
    event, resolution, title = (
        decision.event,
        board.resolutions.get(decision.item),
        title_of(board, decision.item),
    )
    wording, text = list(_wording(board, decision)), resolution and resolution.text
    chosen = decision.option if decision.said not in ("approved", "rejected") else None
    label = chosen and label_of(board, decision.item, chosen)
    if wording and decision.count and any(vote.signed for vote in decision.count.valid):
        # The members signed the wording, so anything else is only the facilitator's.
        parts = [*wording, AnswerPart("In the facilitator's words", text, event)] if text else wording
    else:
        parts = [AnswerPart(title, stated, event), *wording] if (stated := text or label) else wording
    gist = [part.text for part in parts[:1]]
    said = "What was decided is unclear." if decision.said == "unknown" else f"{decision.said.capitalize()}."
    parts = parts or [AnswerPart(title, said, event)]
    for condition in resolution.conditions if resolution else ():
        parts.append(AnswerPart("On condition", condition, event))
        gist += ["On condition:", condition]
    if resolution and (decider := decider_of(resolution)):
        parts.append(
            AnswerPart(f"Decided by {decider}", resolution.reason or "No reason is recorded.", event)
        )
    return parts, gist or [said] * (not decision.count)


def _result(board: Board, decision: Decision | None, count: Count, chosen: str | None) -> str:
    is_borne_out = decision is not None and recomputed(board, decision) == decision.said
    event = decision.event if decision else None
    if (
        isinstance(event, Resolution)
        and (decider := decider_of(event))
        and decision
        and not decision.is_by_vote
    ):
        return f"Decided by {decider}, and not by the vote."
    return result_of(count, decision.said if decision else None, chosen, is_borne_out=is_borne_out)


def _item(board: Board, item: str) -> ItemStory:
    decision, counts = board.decided.get(item), board.by_item.get(item, [])
    parts, gist = _answer(board, decision) if decision else ([], [])
    count = (decision and decision.count) or next(reversed(counts), None)
    if count is None:
        return ItemStory(item, parts, (), title_of(board, item), gist)
    chosen = decision.option if decision and decision.said == "resolved" else None
    return ItemStory(
        item,
        parts,
        list(positions_on(count, chosen)),
        title_of(board, item),
        gist,
        result=_result(board, decision, count, chosen),
        absent=count.silent,
        voted_on=name_of(count, counts),
        earlier=earlier_votes(count, counts, chosen),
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
