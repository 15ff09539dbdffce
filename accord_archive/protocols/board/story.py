"""What a board decided on each item, where each member stood, and why."""

from collections.abc import Iterator
from functools import partial

from accord_archive.model.base import Text
from accord_archive.model.events.common import Dissent, Message
from accord_archive.model.events.drafting import Commitment, Draft, Objection, Version
from accord_archive.model.events.voting import Resolution
from accord_archive.model.outvoted import as_recorded
from accord_archive.model.story import (
    Adoption,
    AnswerPart,
    Disagreement,
    ItemStory,
    Status,
    Story,
    by_member,
    item_title,
    option_label,
)
from accord_archive.model.voices import is_own_voice
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.ballots.objections import ItemVotes, option_in_words
from accord_archive.protocols.ballots.telling import earlier_votes, name_of, positions_on, result_of
from accord_archive.protocols.board.dissent import words_of
from accord_archive.protocols.board.outcome import is_shown_adopted, recomputed
from accord_archive.protocols.board.state import Board, BoardDecision


def title_of(board: Board, item: str | None) -> Text:
    is_named = any(each.title for each in board.run.items.get(item or "", ()))
    return item_title(board.run, item) if is_named or len(board.by_item) > 1 else board.run.header.title


def _may_be_a_heading(part: AnswerPart) -> bool:
    """True if a version's text is cited at the very words that name the version."""
    cited = part.event.cite if isinstance(part.event, Version) else None
    places = [(each.document, each.line, each.start) for each in cited or ()]
    return len(set(places)) < len(places)


def _wording(board: Board, decision: BoardDecision) -> Iterator[AnswerPart]:
    """Yields the wording that was put to the vote, if the record has it."""
    is_named = isinstance(decision.event, Resolution) and decision.event.version is not None
    is_one_text = decision.adopts and (len(board.by_item) == 1 or is_named)
    adopted = decision.count.wording.adopted if decision.count and is_one_text else None
    versions = board.run.of(Version) if adopted is not None else ()
    for version in [each for each in versions if each.number == adopted][-1:]:
        yield AnswerPart("The wording voted on", version.text, version)
    motions = [each for each in board.run.items.get(decision.item, ()) if each.motion and decision.adopts]
    for item in [each for each in motions if board.papers.precedes(each, decision.event)][-1:]:
        yield AnswerPart(
            "The motion" + ", as first put" * bool(versions and len(motions) == 1), item.motion or "", item
        )


def _answer(board: Board, decision: BoardDecision) -> tuple[list[AnswerPart], list[Text]]:
    """Returns the answer as the record has it, in full and in short."""
    event, resolution, title = (
        decision.event,
        board.resolutions.get(decision.item),
        title_of(board, decision.item),
    )
    wording, text = list(_wording(board, decision)), resolution and resolution.text
    chosen = decision.option if decision.said not in ("approved", "rejected") else None
    label = chosen and option_label(board.run, decision.item, chosen)
    is_signed = decision.count and any(vote.signed for vote in decision.count.valid)
    # A choice's answer is its option.
    leads = wording and (is_signed or not (chosen or any(map(_may_be_a_heading, wording))))
    if leads:
        # The members voted on the wording, so anything else is only the facilitator's.
        parts = [*wording, AnswerPart("As the organiser put it", text, event)] if text else wording
    else:
        parts = [AnswerPart(title, stated, event), *wording] if (stated := text or label) else wording
    gist = [part.text for part in parts[:1]]
    said = "What was decided is unclear." if decision.said == "unknown" else f"{decision.said.capitalize()}."
    parts = parts or [AnswerPart(title, said, event)]
    for condition in resolution.conditions if resolution else ():
        named = "The organiser added a condition" if leads else "On condition"
        parts.append(AnswerPart(named, condition, event))
        gist += [f"{named}:", condition]
    if resolution and (decider := decider_of(resolution)):
        parts.append(
            AnswerPart(f"Decided by {decider}", resolution.reason or "No reason is recorded.", event)
        )
    return parts, gist or [said] * (not decision.count)


def _result(board: Board, decision: BoardDecision | None, count: Count, chosen: str | None) -> str:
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


def _chosen(decision: BoardDecision | None) -> str | None:
    return decision.option if decision and decision.said == "resolved" else None


def _item(board: Board, item: str) -> ItemStory:
    decision, counts = board.decided.get(item), board.by_item.get(item, [])
    parts, gist = _answer(board, decision) if decision else ([], [])
    count = (decision and decision.count) or next(reversed(counts), None)
    adoption: Adoption | None = None
    if decision and decision.adopts:
        adoption = "shown" if is_shown_adopted(board, decision) else "claimed"
    if count is None:
        return ItemStory(item, parts, (), title_of(board, item), gist, adoption=adoption)
    chosen = _chosen(decision)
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
        adoption=adoption,
    )


def _ending(board: Board, decision: BoardDecision | None) -> str | None:
    if decision is None or decision.said in ("unknown", "unresolved"):
        return None
    is_borne_out = not decision.is_by_vote or recomputed(board, decision) == decision.said
    was = "was" if is_borne_out else "was declared"
    if decision.said == "resolved" and decision.option:
        return f"{option_in_words(board.run, decision.item, decision.option)} {was} adopted"
    return f"The motion {was} {decision.said}"


def _apart_from_a_vote(board: Board, objection: Objection, item: str | None) -> Disagreement:
    """Returns the entry for an `objection` event.

    It names no item, so a vote can settle it only on a board with one item.
    """
    run, who = board.run, objection.actor
    message = run.get(objection.message, Message)
    said = message if message and message.actor == who and not objection.text else objection
    votes = [(c, vote) for c in board.by_item.get(item or "", ()) for vote in c.valid if vote.actor == who]
    status: Status = "stands"
    for count, vote in votes[-1:]:
        if board.papers.precedes(objection, vote) and not count.is_against(vote):
            status = "settled" if count.is_in_favour(vote) else "unconfirmed"
    return Disagreement(
        event=said,
        who=who,
        item=item,
        to=title_of(board, item),
        act=[f"Objected to version {objection.version}."],
        words=said.text,
        is_own=is_own_voice(run, said),
        status=status,
    )


def _objections(board: Board) -> Iterator[Disagreement]:
    run, dissents = board.run, dict[str | None, list[Dissent]]()
    only = next(iter(board.by_item)) if len(board.by_item) == 1 else None
    for dissent in run.of(Dissent):
        dissents.setdefault(dissent.item or only, []).append(dissent)
    for item, counts in board.by_item.items():
        decision, title = board.decided.get(item), title_of(board, item)
        count, ending = (decision and decision.count) or counts[-1], _ending(board, decision)
        votes = ItemVotes(counts, count, _chosen(decision), title, ending, partial(words_of, board))
        yield from votes.objections(dissents.pop(item, []))
    for named, own in dissents.items():
        yield from (as_recorded(run, each, named, title_of(board, named)) for each in own)
    yield from (_apart_from_a_vote(board, each, only) for each in run.of(Objection))


def story(board: Board) -> Story:
    is_an_agenda = len(board.items) > 1
    told = board.items if is_an_agenda else {**board.by_item, **board.decided}
    run, items = board.run, [_item(board, item) for item in told]
    commitments, drafts = run.of(Commitment), run.of(Draft)
    firsts = commitments or drafts or (board.counts[0].cast if board.counts else [])
    return Story(
        items,
        by_member(_objections(board)),
        versions=[(version.number, version.text) for version in run.of(Version)],
        blind_periods=[(firsts[0], firsts[-1])] if board.charter.blind and firsts else [],
    )
