"""What the site's lists know of a run. It is all that a later build has to remember of it."""

from dataclasses import dataclass

from accord_archive.model.base import Text, shown, timestamp
from accord_archive.model.events.accord import Signature, Version
from accord_archive.model.events.common import Item
from accord_archive.model.events.council import Resolution
from accord_archive.model.events.counsel import Proposal, Review
from accord_archive.publish.registers import Corrected, Objected, corrections_of, dissent_of, item_title
from accord_archive.publish.view import RunView
from accord_archive.rules.council.state import Council
from accord_archive.rules.decide import Decide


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
    def differs(self) -> bool:
        return self.claimed not in (self.outcome, "unknown")


def _agreement(view: RunView, dissent: list[Objected]) -> dict[str, bool]:
    run = view.run
    stance = {
        entry.who: False for entry in dissent if entry.who and entry.stands and run.protocol != "decide"
    }
    if version := run.last(Version):
        stance |= {
            signature.actor: True for signature in run.of(Signature) if signature.version == version.number
        }
    elif run.protocol == "council" and run.of(Resolution):
        stance = {
            vote.actor: True
            for recount in Council(run).deciding.values()
            for vote in recount.valid
            if vote.option
        } | stance
    elif reviews := run.of(Review):
        last = max(review.round for review in reviews)
        stance = {
            review.actor: review.verdict != "rethink"
            for review in reviews
            if review.round == last and review.verdict
        } | stance
    return stance


def summary_of(view: RunView) -> Summary:
    run, outcome, entry = view.run, view.report.outcome, view.record.entry
    dissent, first = dissent_of(view), view.history.records[0]
    stance = _agreement(view, dissent)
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


def resolution_of(view: RunView) -> list[tuple[str, Text]]:
    """What was decided, in one or more parts, each with its heading."""
    run = view.run
    if version := run.last(Version):
        return [(f"Version {version.number}", version.text)]
    if proposal := run.last(Proposal):
        return [(f"Proposal v{proposal.number}", proposal.text)]
    if run.protocol == "council":
        labels = {
            (item.item, option.id): shown(option.label) for item in run.of(Item) for option in item.options
        }
        resolved = Council(run).resolutions.items()
        return [
            (
                item_title(view, item),
                r.text or f"{r.option or ''} {labels.get((item, r.option or ''), '')}",
            )
            for item, r in resolved
        ]
    return _decision(view) if run.protocol == "decide" else []


def _decision(view: RunView) -> list[tuple[str, Text]]:
    decide = Decide(view.run)
    parts: dict[str, Text | None] = {}
    for _, decision in decide.decisions[:1]:
        label = next((option.label for option in decide.options if option.id == decision.winner), None)
        parts = {"Chosen": label or decision.winner, "Summary": decision.summary}
        further = {
            "Why it was deferred": decision.defer_reason,
            "Experiment": decision.experiment_plan,
            "Next action": decision.next_action,
        }
        parts |= {name: text for name, text in further.items() if text != decision.summary}
    return [(name, text) for name, text in parts.items() if text]
