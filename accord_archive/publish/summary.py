"""What the site's lists know of a run. It is all that a later build has to remember of it."""

from dataclasses import dataclass

from accord_archive.model.base import timestamp
from accord_archive.model.story import Story
from accord_archive.protocols import protocol_named
from accord_archive.publish.registers import Corrected, Objected, corrections_of, dissent_of
from accord_archive.publish.view import RunView


@dataclass(frozen=True)
class Member:
    id: str
    role: str
    model: str | None
    agreed: bool | None
    """None if it was not asked, or the record does not say."""


@dataclass(frozen=True)
class Summary:
    id: str
    protocol: str
    title: str
    date: str
    sealed_at: str
    entry: int
    claimed: str
    recomputed: str
    label: str | None
    soundness: str
    invariants: dict[str, str]
    broken: list[str]
    members: list[Member]
    dissent: list[Objected]
    corrections: list[Corrected]

    @property
    def outcome(self) -> str:
        """The recomputed one. Where there is none, the claim stands unless a breach puts it in doubt."""
        if self.recomputed != "unknown":
            return self.recomputed
        return "in-doubt" if self.soundness == "breach" else self.claimed

    @property
    def takes_effect(self) -> bool:
        return self.outcome in protocol_named(self.protocol).in_force

    @property
    def differs(self) -> bool:
        return self.claimed not in (self.outcome, "unknown")


def _agreement(story: Story) -> dict[str, bool]:
    """Whoever stood against any item dissented."""
    positions = [each for item in story.items for each in item.positions if each.stood != "abstained"]
    against = {each.actor for each in positions if each.stood == "against"}
    return {each.actor: each.actor not in against for each in positions}


def summary_of(view: RunView) -> Summary:
    run, outcome, entry = view.run, view.report.outcome, view.record.entry
    dissent, first = dissent_of(view), view.history.records[0]
    stance = _agreement(view.story)
    return Summary(
        id=run.id,
        protocol=run.protocol,
        title=run.title[:300],
        date=timestamp(when) if (when := run.date or first.sealed_at) else "",
        sealed_at=timestamp(entry.sealed_at) if entry.sealed_at else "",
        entry=entry.index,
        claimed=outcome.claimed,
        recomputed=outcome.recomputed,
        label=outcome.label,
        soundness=view.soundness,
        invariants={str(invariant): verdict for invariant, verdict in view.report.invariants().items()},
        broken=[result.rule for result in view.report.having("violated")],
        members=[
            Member(actor.id, actor.role, actor.model, stance.get(actor.id))
            for actor in run.header.actors
            if actor.role != "user"
        ],
        dissent=dissent,
        corrections=corrections_of(view),
    )
