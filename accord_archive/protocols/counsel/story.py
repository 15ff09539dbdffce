"""A counsel's final proposal, each seat's last verdict, and what the chair overruled."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.common import Disposition, Dissent
from accord_archive.model.story import (
    AnswerPart,
    Correction,
    Disagreement,
    ItemStory,
    Position,
    Stood,
    Story,
    still_objecting,
)
from accord_archive.protocols.counsel.events import Launch, Proposal, Review, Verdict
from accord_archive.protocols.counsel.state import Counsel

_STOOD: dict[Verdict, Stood] = {"ship-as-is": "agreed", "ship-with-changes": "reserved", "rethink": "against"}


def _objections(counsel: Counsel) -> Iterator[Disagreement]:
    run = counsel.run
    for dissent in run.of(Dissent):
        yield Disagreement(
            event=dissent,
            who=dissent.actor,
            to="the final proposal",
            words=dissent.text,
            fate="Overruled by the chair",
            why=dissent.reason,
        )
    findings = {finding.id: finding for review in run.of(Review) for finding in review.findings}
    for ruled in {d.finding or d.id: d for d in run.of(Disposition)}.values():
        if ruled.decision == "rejected":
            later = [r for r in run.of(Review) if r.actor == ruled.raised_by and r.round > (ruled.round or 0)]
            finding = findings.get(ruled.finding or "")
            dropped = bool(later and later[-1].verdict == "ship-as-is") or (
                not counsel.rounds and not run.of(Dissent)
            )
            yield Disagreement(
                event=ruled,
                who=ruled.raised_by,
                to=f"proposal v{ruled.round}" if ruled.round else "the proposal",
                words=(finding and finding.text) or ruled.concern,
                fate="Rejected by the chair",
                why=ruled.reason,
                stands=not dropped,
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
    run, objections, last = counsel.run, list(_objections(counsel)), max(counsel.rounds, default=0)
    positions = {
        review.actor: Position(review.actor, _STOOD[review.verdict], review)
        for review in run.of(Review)
        if review.round == last and review.verdict
    }
    answer = [AnswerPart(f"Proposal v{each.number}", each.text, each) for each in run.of(Proposal)[-1:]]
    return Story(
        [ItemStory(None, answer, list((positions | still_objecting(objections)).values()))],
        objections,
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
