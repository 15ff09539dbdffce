"""A counsel's final proposal, each member's last verdict, and what the chair overruled."""

from collections.abc import Iterator
from typing import NamedTuple

from accord_archive.model.base import Text
from accord_archive.model.events import Event
from accord_archive.model.events.common import Disposition, Dissent
from accord_archive.model.outvoted import as_recorded, is_closed
from accord_archive.model.run import Run
from accord_archive.model.story import (
    AnswerPart,
    Disagreement,
    EarlierVote,
    ItemStory,
    Position,
    Remedy,
    Status,
    Stood,
    Story,
    by_member,
)
from accord_archive.model.voices import is_own_voice, without_reason
from accord_archive.protocols.counsel.events import Launch, Proposal, Remark, Review, Verdict
from accord_archive.protocols.counsel.state import Counsel, label_of
from accord_archive.text.display import counted

_STOOD: dict[Verdict, Stood] = {"ship-as-is": "agreed", "ship-with-changes": "reserved", "rethink": "against"}
_SAID: dict[Verdict, str] = {
    "ship-as-is": "approved it as it was",
    "ship-with-changes": "asked for changes",
    "rethink": "asked for a rethink",
}
_PROPOSAL = "the proposal"
_RULED = {"accepted": "Accepted by the chair", "rejected": "Rejected by the chair"}


class _Verdict(NamedTuple):
    member: str
    round: int
    verdict: Verdict
    event: Event


def _verdicts(counsel: Counsel) -> list[_Verdict]:
    """Returns the verdicts in order of rounds. The chair's table counts only where there is no report."""
    ruling = counsel.ruling
    stated = (
        [_Verdict(c.seat, c.round, c.verdict, ruling) for c in ruling.table if c.verdict] if ruling else []
    )
    reported = [
        _Verdict(r.actor, n, r.verdict, r) for n in counsel.rounds for r in counsel.counted(n) if r.verdict
    ]
    return sorted(
        {(each.member, each.round): each for each in (*stated, *reported)}.values(), key=lambda v: v.round
    )


def _current(counsel: Counsel, verdicts: list[_Verdict]) -> int:
    """Returns the number of the latest proposal or round. Round N reviews proposal N."""
    return max([*counsel.proposals, *(each.round for each in verdicts)], default=0)


def _status(counsel: Counsel, verdicts: list[_Verdict], member: str | None, since: int) -> Status:
    last = next((each for each in reversed(verdicts) if each.member == member and each.round >= since), None)
    if last and last.verdict == "ship-as-is":
        return "settled"
    if any(each.actor == member and not is_closed(each) for each in counsel.run.of(Dissent)):
        return "stands"
    if last and last.round == _current(counsel, verdicts):
        return "stands" if last.verdict == "rethink" else "reserved"
    return "unconfirmed"


def _finding(
    run: Run, review: Review, finding: Remark, ruled: Disposition | None, status: Status
) -> Disagreement:
    is_told = finding.text is None and ruled is not None
    return Disagreement(
        event=ruled if ruled and is_told else review,
        who=review.actor,
        to=_PROPOSAL,
        act=[f"Raised a point in round {review.round}."],
        words=without_reason(ruled.concern, ruled.reason) if ruled and is_told else finding.text,
        is_own=not is_told and is_own_voice(run, review),
        fate=_RULED.get(ruled.decision or "") if ruled else None,
        why=ruled.reason if ruled else None,
        status=status,
    )


def _verdict(counsel: Counsel, verdicts: list[_Verdict], given: _Verdict) -> Disagreement:
    member, number, verdict, event = given
    last, current = next(e for e in reversed(verdicts) if e.member == member), _current(counsel, verdicts)
    fate = f"Gave no verdict on version {current}" if number < current else None
    words = None
    if isinstance(event, Review):
        # The findings follow one by one. Where none was read, only the whole report is sure to hold them.
        words = event.plan_verdict if event.findings else event.text or event.plan_verdict
    return Disagreement(
        event=event,
        who=member,
        to=_PROPOSAL,
        act=[f"{_SAID[verdict].capitalize()} in round {number}."],
        words=words,
        is_own=isinstance(event, Review) and is_own_voice(counsel.run, event),
        fate=f"Later {_SAID[last.verdict]}, in round {last.round}" if last.round > number else fate,
        status=_status(counsel, verdicts, member, number),
    )


def _objections(counsel: Counsel, verdicts: list[_Verdict]) -> Iterator[Disagreement]:
    """Yields the recorded dissent, each verdict short of approval with its findings, and each rejection."""
    run = counsel.run
    for dissent in run.of(Dissent):
        yield as_recorded(run, dissent, None, _PROPOSAL, "Overruled by the chair" if dissent.reason else None)
    rulings = {each.finding or each.id: each for each in run.of(Disposition)}
    for given in sorted((e for e in verdicts if e.verdict != "ship-as-is"), key=lambda e: -e.round):
        entry = _verdict(counsel, verdicts, given)
        yield entry
        if isinstance(review := given.event, Review):
            for finding in review.findings:
                if (ruled := rulings.pop(finding.id, None)) or finding.text:
                    yield _finding(run, review, finding, ruled, entry.status)
    findings = {finding.id: (review, finding) for review in run.of(Review) for finding in review.findings}
    for ruled in (each for each in rulings.values() if each.decision == "rejected"):
        if found := findings.get(ruled.finding or ""):
            yield _finding(run, *found, ruled, _status(counsel, verdicts, found[0].actor, found[0].round))
        else:
            yield Disagreement(
                event=ruled,
                who=ruled.raised_by,
                to=_PROPOSAL,
                act=[
                    "Raised a point that could not be matched to a review." if findings else "Raised a point."
                ],
                words=without_reason(ruled.concern, ruled.reason),
                fate=_RULED["rejected"],
                why=ruled.reason,
                status=_status(counsel, verdicts, ruled.raised_by, ruled.round or 0),
            )


def _positions(counsel: Counsel, verdicts: list[_Verdict]) -> list[Position]:
    current = _current(counsel, verdicts)
    last = {
        member: Position(member, _STOOD[verdict], event, number if number < current else None)
        for member, number, verdict, event in verdicts
    }
    for dissent in counsel.run.of(Dissent):
        own = last.get(dissent.actor or "")
        if dissent.actor and not is_closed(dissent) and not (own and own.stood == "agreed"):
            last[dissent.actor] = Position(dissent.actor, "against", dissent)
    return list(last.values())


def _answer(counsel: Counsel) -> tuple[list[AnswerPart], list[Text]]:
    """Returns the answer in full and in short.

    The short form uses the title, since a later proposal often opens with a list of changes.
    """
    ruling, title = counsel.ruling, counsel.run.header.title
    lead = "The chair adopted the proposal:" if ruling and ruling.status else "The proposal:"
    for proposal in counsel.run.of(Proposal)[-1:]:
        return [AnswerPart(f"Proposal v{proposal.number}", proposal.text, proposal)], [lead, title]
    if ruling is None or ruling.text is None:
        return [], []
    return [AnswerPart("The chair's record", ruling.text, ruling)], [
        lead,
        title,
        "(The proposal itself was not kept.)",
    ]


def _item(counsel: Counsel, verdicts: list[_Verdict]) -> ItemStory:
    positions, current = _positions(counsel, verdicts), _current(counsel, verdicts)
    answer, gist = _answer(counsel)
    reviewers = dict.fromkeys([*(each.actor for each in positions), *counsel.run.actors("participant")])
    is_reviewed = not verdicts or verdicts[-1].round == current
    in_favour = sum(
        e.stood != "against" and (e.earlier_version is None or not is_reviewed) for e in positions
    )
    advice = f"{in_favour} of {counted(len(reviewers), 'reviewer')} advised in favour"
    advice += "" if is_reviewed else " of an earlier version; nobody reviewed the last"
    if label_of(counsel) not in (None, "counsel"):
        advice += ". It was not a full review, which needs AI models from two companies"
    rounds: dict[int, list[Position]] = {}
    for member, number, verdict, event in (each for each in verdicts if each.round < current):
        rounds.setdefault(number, []).append(Position(member, _STOOD[verdict], event))
    decided = (
        "Decided by the chair, the AI model that led the review"
        if counsel.ruling
        else "The chair has not decided yet"
    )
    return ItemStory(
        None,
        answer,
        positions,
        gist=gist,
        result=f"{decided}. {advice}.",
        absent=[one for one in reviewers if all(each.actor != one for each in positions)],
        voted_on=f"Round {current}" if current > 1 and is_reviewed else None,
        earlier=[EarlierVote(f"Round {number}", own) for number, own in rounds.items()],
    )


def _corrections(counsel: Counsel) -> Iterator[Remedy]:
    for members in counsel.attempts.values():
        for review in (each for attempts in members.values() for each in attempts[:-1]):
            if faults := counsel.faults(review):
                what = f"{review.actor}'s report of round {review.round} {faults[0]}."
                yield Remedy(review, [what], "It went back to the seat.")


def _blind_periods(counsel: Counsel) -> Iterator[tuple[Event, Event]]:
    run = counsel.run
    for number, last in {review.round: review for review in run.of(Review)}.items():
        if launch := next((each for each in run.of(Launch) if each.round == number), None):
            yield launch, last


def story(counsel: Counsel) -> Story:
    run, verdicts = counsel.run, _verdicts(counsel)
    return Story(
        [_item(counsel, verdicts)],
        by_member(_objections(counsel, verdicts)),
        list(_corrections(counsel)),
        versions=[(each.number, each.text) for each in run.of(Proposal)],
        blind_periods=list(_blind_periods(counsel)),
    )
