"""What an accord decided, who signed it, and what became of each objection."""

from collections.abc import Iterator
from dataclasses import replace

from accord_archive.model.events.common import Claim, Disposition, Message
from accord_archive.model.events.drafting import Objection, Signature
from accord_archive.model.story import (
    AnswerPart,
    Disagreement,
    EarlierVote,
    ItemStory,
    Position,
    Status,
    Stood,
    Story,
    by_member,
)
from accord_archive.model.voices import is_own_voice
from accord_archive.protocols.accord.state import Accord, outcome
from accord_archive.signatures.judging import uncounted

_FATES = {
    "accepted": "Accepted",
    "reframed": "Taken up in another form",
    "rejected": "Rejected",
    "user": "Settled by the user",
    "deferred": "Left to the user",
}


def _answers(accord: Accord) -> list[Signature | Objection]:
    """Returns the objections and the signatures that count, in order."""
    void = uncounted(accord.run)
    return [
        e
        for e in accord.run.steps
        if isinstance(e, Objection) or (isinstance(e, Signature) and id(e) not in void)
    ]


def _last_words(accord: Accord) -> dict[str, Signature | Objection]:
    """Returns each member's last signature or objection, on the latest version that they answered."""
    return {each.actor: each for each in sorted(_answers(accord), key=lambda each: each.version)}


def _status(last: Signature | Objection | None, version: int, current: int) -> Status:
    if isinstance(last, Signature) and last.version >= version:
        return "settled"
    return "stands" if isinstance(last, Objection) and last.version >= current else "unconfirmed"


def _refusals(accord: Accord, current: int) -> Iterator[Disagreement]:
    """Yields each refusal to sign. A member's latest comes first."""
    run, last_words = accord.run, _last_words(accord)
    first = {each.actor: run.position(each) for each in reversed(run.of(Objection))}
    for objection in sorted(run.of(Objection), key=lambda each: (first[each.actor], -each.version)):
        who, message = objection.actor, run.get(objection.message, Message)
        said = message if message and message.actor == who and not objection.text else objection
        status = _status(last_words[who], objection.version, current)
        signed = (s.version for s in accord.signatures(who) if s.version >= objection.version)
        yield Disagreement(
            event=said,
            who=who,
            to="the resolution",
            act=[f"Objected to version {objection.version}."],
            words=said.text,
            is_own=is_own_voice(run, said),
            fate=f"Later approved version {min(signed)}" if status == "settled" else None,
            status=status,
        )


def _concerns(accord: Accord, current: int) -> Iterator[Disagreement]:
    """Yields the concerns of each member who refused to sign, or who raised one that was not accepted."""
    run, last_words = accord.run, _last_words(accord)
    objectors: set[str | None] = {each.actor for each in run.of(Objection)}
    objectors |= {each.raised_by for each in run.of(Disposition) if each.decision != "accepted"}
    # Each version may repeat the rulings of the one before.
    latest = {(each.raised_by, str(each.concern)): each for each in run.of(Disposition)}
    for ruled in sorted(latest.values(), key=lambda each: each.decision == "accepted"):
        if ruled.raised_by not in objectors:
            continue
        # The record does not say whether this concern is why its author has not signed.
        is_signed = _status(last_words.get(ruled.raised_by or ""), ruled.version or current, 0) == "settled"
        yield Disagreement(
            event=ruled,
            who=ruled.raised_by,
            to="the resolution",
            act=["Raised a concern."],
            words=ruled.concern,
            fate=_FATES.get(ruled.decision or ""),
            why=ruled.reason,
            status="settled" if is_signed or ruled.decision == "accepted" else "unconfirmed",
        )


def _overtaken(accord: Accord, current: int) -> str | None:
    claim = accord.run.last(Claim)
    then = accord.version_at(claim) if claim and claim.outcome == "approved" else None
    if (
        then
        and then.number < current
        and all(accord.signatures(m, then.number) for m in accord.members(claim))
    ):
        return (
            f"The claim was true of version {then.number}. Version {current} came later, and lacks approvals."
        )
    return None


def _vote(accord: Accord, current: int, positions: list[Position]) -> ItemStory:
    members, by_version = accord.members(), dict[int, dict[str, Position]]()
    for each in (each for each in _answers(accord) if each.version < current):
        stood: Stood = "agreed" if isinstance(each, Signature) else "against"
        by_version.setdefault(each.version, {})[each.actor] = Position(each.actor, stood, each)
    agreed = {each.actor for each in positions if each.stood == "agreed" and each.earlier_version is None}
    heard = {each.actor for each in positions}
    figures, found = f"{len(agreed.intersection(members))} of {len(members)}", outcome(accord)
    if found.claimed == found.recomputed == "approved":
        result = f"Approved by {figures}, and all were needed."
    else:
        opening = "Reported as approved" if found.claimed == "approved" else "Not agreed"
        wording = "the final wording" if current > 1 else "the wording"
        result = f"{opening}. {figures} approved {wording}, and all were needed."
    return ItemStory(
        None,
        [],
        positions,
        result=result if current else "No wording was put to the members.",
        absent=[each for each in members if each not in heard],
        voted_on=f"Version {current}" if current > 1 else None,
        earlier=[EarlierVote(f"Version {n}", list(own.values())) for n, own in sorted(by_version.items())],
    )


def story(accord: Accord) -> Story:
    run, version = accord.run, accord.version_at(None)
    current = version.number if version else 0
    positions = [
        Position(
            actor,
            "agreed" if isinstance(last, Signature) else "against",
            last,
            last.version if last.version < current else None,
        )
        for actor, last in _last_words(accord).items()
    ]
    answer = [AnswerPart(f"Version {current}", version.text, version)] if version else []
    return Story(
        [replace(_vote(accord, current, positions), answer=answer)],
        by_member([*_refusals(accord, current), *_concerns(accord, current)]),
        versions=[(each.number, each.text) for each in accord.versions],
        blind_periods=[(draft, accord.first_version or run.steps[-1]) for draft in accord.drafts[:1]],
        overtaken=_overtaken(accord, current),
    )
