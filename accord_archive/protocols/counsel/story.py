"""A counsel's final proposal, each seat's last verdict, and what the chair overruled."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from accord_archive.model.base import Text, shown
from accord_archive.model.display import counted
from accord_archive.model.events import Event
from accord_archive.model.events.common import Disposition, Dissent
from accord_archive.model.outvoted import Outvoted
from accord_archive.model.story import (
    AnswerPart,
    Correction,
    Disagreement,
    EarlierVote,
    ItemStory,
    Position,
    Status,
    Stood,
    Story,
)
from accord_archive.model.voices import is_own_voice, without_reason
from accord_archive.protocols.counsel.events import Launch, Proposal, Review, Verdict
from accord_archive.protocols.counsel.state import Counsel

_STOOD: dict[Verdict, Stood] = {"ship-as-is": "agreed", "ship-with-changes": "reserved", "rethink": "against"}


_NAMES: dict[Verdict, str] = {
    "ship-as-is": "SHIP AS-IS",
    "ship-with-changes": "SHIP WITH CHANGES",
    "rethink": "RETHINK",
}
_FEWEST_WORDS = 4


class _Verdict(NamedTuple):
    seat: str
    round: int
    verdict: Verdict
    event: Event


def _verdicts(counsel: Counsel) -> list[_Verdict]:
    """In order of rounds. The chair's table counts only where there is no report."""
    ruling = counsel.ruling
    stated = (
        [_Verdict(c.seat, c.round, c.verdict, ruling) for c in ruling.table if c.verdict] if ruling else []
    )
    reported = [
        _Verdict(r.actor, n, r.verdict, r) for n in counsel.rounds for r in counsel.counted(n) if r.verdict
    ]
    return sorted(
        {(each.seat, each.round): each for each in (*stated, *reported)}.values(), key=lambda v: v.round
    )


def _current(counsel: Counsel, verdicts: list[_Verdict]) -> int:
    """Round N reviews proposal N."""
    return max([*counsel.proposals, *(each.round for each in verdicts)], default=0)


def _status(counsel: Counsel, verdicts: list[_Verdict], seat: str | None, since: int) -> Status:
    last = next((each for each in reversed(verdicts) if each.seat == seat and each.round >= since), None)
    if last and last.verdict == "ship-as-is":
        return "settled"
    if any(each.actor == seat for each in counsel.run.of(Dissent)):
        return "stands"
    if last and last.round == _current(counsel, verdicts):
        return "stands" if last.verdict == "rethink" else "reserved"
    return "unconfirmed"


def _rethinks(counsel: Counsel, verdicts: list[_Verdict]) -> Iterator[Disagreement]:
    for seat, number, _, event in (each for each in verdicts if each.verdict == "rethink"):
        review = event if isinstance(event, Review) else None
        findings = review.findings if review else []
        accepted = sum(counsel.decided(finding, "accepted") for finding in findings)
        later = [each for each in verdicts if each.seat == seat and each.round > number]
        fates = [f"The chair accepted {accepted} of its {counted(len(findings), 'finding')}"] * bool(accepted)
        if later:
            fates.append(f"{seat} said {_NAMES[later[-1].verdict]} in round {later[-1].round}")
        elif number < _current(counsel, verdicts):
            fates.append(f"{seat} gave no verdict on v{_current(counsel, verdicts)}")
        words = (
            next(filter(None, [review.plan_verdict, *(f.text for f in findings)]), None) if review else None
        )
        yield Disagreement(
            event=event,
            who=seat,
            to=f"proposal v{number}",
            act=["Said RETHINK."],
            words=words,
            is_own=review is not None and is_own_voice(counsel.run, review),
            fate="; ".join(fates) or None,
            status=_status(counsel, verdicts, seat, number),
        )


def _rejections(counsel: Counsel, verdicts: list[_Verdict]) -> Iterator[Disagreement]:
    run = counsel.run
    findings = {
        finding.id: (review, finding.text) for review in run.of(Review) for finding in review.findings
    }
    for ruled in {d.finding or d.id: d for d in run.of(Disposition)}.values():
        if ruled.decision != "rejected":
            continue
        review, words = findings.get(ruled.finding or "", (None, None))
        # A finding's text may be no more than its heading.
        own = review if review and (len(shown(words).split()) >= _FEWEST_WORDS or not ruled.concern) else None
        seat = own.actor if own else ruled.raised_by
        status = _status(counsel, verdicts, seat, ruled.round or 0)
        yield Disagreement(
            event=own or ruled,
            who=seat,
            to=f"proposal v{ruled.round}" if ruled.round else "the proposal",
            act=["Made a finding."],
            words=words if own else without_reason(ruled.concern, ruled.reason),
            is_own=own is not None and is_own_voice(run, own),
            fate="Rejected by the chair" + f"; {seat} said SHIP AS-IS all the same" * (status == "settled"),
            why=ruled.reason,
            status=status,
        )


def _objections(counsel: Counsel, verdicts: list[_Verdict]) -> Iterator[Disagreement]:
    for dissent in counsel.run.of(Dissent):
        fate = "Overruled by the chair" if dissent.reason else None
        yield Outvoted(None, "the final proposal", fate).as_recorded(counsel.run, dissent, None)
    yield from _rethinks(counsel, verdicts)
    yield from _rejections(counsel, verdicts)


def _positions(counsel: Counsel, verdicts: list[_Verdict]) -> list[Position]:
    current = _current(counsel, verdicts)
    last = {
        seat: Position(seat, _STOOD[verdict], event, number if number < current else None)
        for seat, number, verdict, event in verdicts
    }
    for dissent in counsel.run.of(Dissent):
        own = last.get(dissent.actor or "")
        if (
            dissent.actor
            and dissent.fate not in ("accepted", "withdrawn")
            and not (own and own.stood == "agreed")
        ):
            last[dissent.actor] = Position(dissent.actor, "against", dissent)
    return list(last.values())


def _answer(counsel: Counsel) -> tuple[list[AnswerPart], list[Text]]:
    """A later proposal often opens with what has changed, so a line gives its title and not its start."""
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
    seats = dict.fromkeys([*(each.actor for each in positions), *counsel.run.actors("participant")])
    in_favour = sum(each.stood != "against" and each.earlier_version is None for each in positions)
    rounds: dict[int, list[Position]] = {}
    for seat, number, verdict, event in (each for each in verdicts if each.round < current):
        rounds.setdefault(number, []).append(Position(seat, _STOOD[verdict], event))
    decided = "Decided by the chair" if counsel.ruling else "The chair has not decided yet"
    return ItemStory(
        None,
        answer,
        positions,
        gist=gist,
        result=f"{decided}, with {in_favour} of {counted(len(seats), 'reviewer')} for it. They only advise.",
        absent=[seat for seat in seats if all(each.actor != seat for each in positions)],
        voted_on=f"Round {current}" if current > 1 else None,
        earlier=[EarlierVote(f"Round {number}", own) for number, own in rounds.items()],
    )


def _corrections(counsel: Counsel) -> Iterator[Correction]:
    for seats in counsel.attempts.values():
        for review in (each for attempts in seats.values() for each in attempts[:-1]):
            if faults := counsel.faults(review):
                what = f"{review.actor}'s report of round {review.round} {faults[0]}."
                yield Correction(review, [what], "It went back to the seat.")


def _blind_periods(counsel: Counsel) -> Iterator[tuple[Event, Event]]:
    run = counsel.run
    for number, last in {review.round: review for review in run.of(Review)}.items():
        if launch := next((each for each in run.of(Launch) if each.round == number), None):
            yield launch, last


def story(counsel: Counsel) -> Story:
    run, verdicts = counsel.run, _verdicts(counsel)
    return Story(
        [_item(counsel, verdicts)],
        list(_objections(counsel, verdicts)),
        list(_corrections(counsel)),
        versions=[(each.number, each.text) for each in run.of(Proposal)],
        blind_periods=list(_blind_periods(counsel)),
    )


def panel(counsel: Counsel) -> dict[str, Any]:
    stated = (
        {(cell.round, cell.seat): cell.verdict for cell in counsel.ruling.table} if counsel.ruling else {}
    )
    reviews = {
        (number, seat): attempts[-1]
        for number, seats in counsel.attempts.items()
        for seat, attempts in seats.items()
    }
    cells = [*reviews, *stated]
    return {
        "rounds": sorted({number for number, _ in cells}),
        "seats": sorted({seat for _, seat in cells}),
        "reviews": reviews,
        "stated": stated,
        "ruling": counsel.ruling,
    }
