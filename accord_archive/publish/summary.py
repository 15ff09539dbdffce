"""What the site's lists need to know about a run. It is all that the build cache keeps of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from accord_archive.model.base import timestamp
from accord_archive.model.events.common import Document
from accord_archive.model.events.voting import Convening, Vote
from accord_archive.overview.decision import Overview
from accord_archive.overview.links import Relation, in_force_after
from accord_archive.overview.words import KINDS_OF_RUN, MIXED, outcome_named
from accord_archive.publish.registers import Corrected, corrections_of
from accord_archive.publish.view import RunView


@dataclass(frozen=True)
class Member:
    id: str
    role: str
    model: str | None


@dataclass(frozen=True)
class Summary(Overview):
    id: str
    protocol: str
    title: str
    updated: str
    """When the last entry about the run was sealed."""
    entry: int
    claimed: str
    recomputed: str
    label: str | None
    soundness: str
    invariants: dict[str, str]
    broken: list[str]
    breached: list[str]
    """The rules in `broken` that have a warning or an error."""
    members: list[Member]
    corrections: list[Corrected]
    parts: list[tuple[str, str]]
    """For an unchecked run, the kind and address of each document whose name says what it holds."""
    in_force_after: list[tuple[str, str]] | None
    """The id and title of each later run in its chain that is in force. None if no run changed it."""

    @property
    def differs(self) -> bool:
        return self.claimed not in (self.outcome, "unknown")

    @property
    def kind(self) -> str:
        return (
            "Documents" if self.soundness == "unchecked" else KINDS_OF_RUN.get(self.protocol, self.protocol)
        )

    @property
    def result(self) -> str:
        """The outcome in plain words, as a list shows it."""
        claimed, found = (
            MIXED if self.is_mixed and each == self.claimed else outcome_named(self.protocol, each)
            for each in (self.claimed, self.outcome)
        )
        if self.differs:
            return f"reported as {claimed}, but {found}"
        is_doubted = self.status in ("breach", "unconfirmed") and self.outcome not in (
            "unknown",
            "in-progress",
        )
        return f"reported as {found}" if is_doubted and self.claimed == self.outcome else found

    @property
    def models(self) -> dict[str, str]:
        """The model of each member whose model is on record."""
        return {member.id: member.model for member in self.members if member.model}

    def times_stood(self, actor: str, stood: str) -> int:
        return sum(answer.positions.get(actor) == stood for answer in self.answers)

    @property
    def needs_attention(self) -> bool:
        return self.differs or self.status == "breach"


def summary_of(view: RunView, relations: Sequence[Relation]) -> Summary:
    run, outcome, history = view.run, view.report.outcome, view.history
    times = [
        timestamp(entry.sealed_at) if entry.sealed_at else "" for entry in (*history.records, *history.notes)
    ]
    models = {
        each.__dict__["actor"]: each.__dict__["model"] for each in run.events if each.__dict__.get("model")
    }
    # A built-in reading may mistake a label for a name, so its actors count only if they did something.
    named = {event.__dict__.get("actor") for event in run.events}
    named |= set() if run.of(Vote) else {actor for event in run.of(Convening) for actor in event.seats}
    named |= {actor for answer in view.overview.answers for actor in answer.positions}
    return Summary(
        **vars(view.overview.after(relations)),
        id=run.id,
        protocol=run.protocol,
        title=run.title[:300],
        updated=max(times),
        entry=view.record.entry.index,
        claimed=outcome.claimed,
        recomputed=outcome.recomputed,
        label=outcome.label,
        soundness=view.soundness,
        invariants={str(invariant): verdict for invariant, verdict in view.report.invariants().items()},
        broken=[result.rule for result in view.report.having("violated")],
        breached=[result.rule for result in view.report.breaches],
        members=[
            Member(actor.id, actor.role, models.get(actor.id, actor.model))
            for actor in run.header.actors
            if actor.role != "user"
            and (actor.id in named or not (run.header.reading and run.header.reading.built_in))
        ],
        corrections=corrections_of(view),
        parts=[
            (kind, view.link(document))
            for kind in ("resolutions", "transcript", "dissent")
            for document in (run.of(Document) if run.is_unchecked else ())
            if kind in document.kinds
        ],
        in_force_after=in_force_after(relations),
    )
