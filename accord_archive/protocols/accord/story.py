"""What an accord decided, who signed it, and what became of each objection."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model.events.common import Disposition, Message
from accord_archive.model.events.drafting import Signature
from accord_archive.model.story import (
    AnswerPart,
    Disagreement,
    ItemStory,
    Position,
    Story,
    still_objecting,
)
from accord_archive.protocols.accord.events import Objection
from accord_archive.protocols.accord.state import Accord

_FATES = {
    "accepted": "Accepted",
    "reframed": "Reframed",
    "rejected": "Rejected",
    "user": "Settled by the user",
    "deferred": "Left to the user",
    None: "Unclear",
}


def _objections(accord: Accord) -> Iterator[Disagreement]:
    run = accord.run
    unused = list({(d.raised_by, str(d.concern)): d for d in run.of(Disposition)}.values())
    for objection in run.of(Objection):
        message = run.get(objection.message, Message)
        ruled = next(
            (d for d in unused if d.raised_by == objection.actor and (d.version or 0) > objection.version),
            None,
        )
        unused = [d for d in unused if d is not ruled]
        signed = [
            s
            for s in accord.signatures(objection.actor)
            if s.version >= objection.version and run.before(s, objection) is not True
        ]
        fates = [_FATES[ruled.decision]] if ruled else []
        fates += [f"{objection.actor} then signed v{signed[0].version}"] if signed else []
        yield Disagreement(
            event=message or objection,
            who=objection.actor,
            to=f"version {objection.version}",
            words=objection.text or (message.text if message else None),
            fate="; ".join(fates) or "Not resolved",
            why=ruled.reason if ruled else None,
            stands=not signed,
        )
    current = accord.version_at(None)
    for ruled in (d for d in unused if d.decision != "accepted"):
        approved = bool(current and ruled.raised_by and accord.signatures(ruled.raised_by, current.number))
        yield Disagreement(
            event=ruled,
            who=ruled.raised_by,
            to="the resolution",
            words=ruled.concern,
            fate=_FATES[ruled.decision] + (f"; {ruled.raised_by} signed all the same" if approved else ""),
            why=ruled.reason,
            stands=not approved,
        )


def story(accord: Accord) -> Story:
    run, current, objections = accord.run, accord.version_at(None), list(_objections(accord))
    signed = [each for each in run.of(Signature) if current and each.version == current.number]
    positions = still_objecting(objections) | {s.actor: Position(s.actor, "agreed", s) for s in signed}
    answer = [AnswerPart(f"Version {current.number}", current.text, current)] if current else []
    return Story(
        [ItemStory(None, answer, list(positions.values()))],
        objections,
        versions=[(version.number, version.text) for version in accord.versions],
        blind_periods=[(draft, accord.first_version or run.events[-1]) for draft in accord.drafts[:1]],
    )


def panel(accord: Accord) -> dict[str, Any]:
    marks = {(e.actor, e.version): e for e in accord.run.events if isinstance(e, Signature | Objection)}
    return {
        "versions": [version.number for version in accord.versions],
        "signers": list(dict.fromkeys([*accord.members(), *(actor for actor, _ in marks)])),
        "marks": marks,
    }
