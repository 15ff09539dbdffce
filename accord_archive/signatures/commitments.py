"""Groups commitments and their reveals by ballot, or by round of drafts.

Invariants:
- A commitment counts only if it came before the first reveal, and its signature is not invalid.
- Of an actor's commitments that count, the last one binds.
- A reveal keeps its commitment only if it has the same digest, and lists exactly the digests that were
  committed before the first reveal.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from accord_archive.model.events import Event
from accord_archive.model.events.drafting import Commitment
from accord_archive.model.run import Run
from accord_archive.signatures.judging import Judged, judge


@dataclass
class BlindRound:
    commitments: list[Judged] = field(default_factory=list)
    """The commitments that came before the first reveal."""
    late: list[Judged] = field(default_factory=list)
    answers: list[Judged] = field(default_factory=list)
    """The drafts or votes, revealed or not."""

    @property
    def first_reveal(self) -> Judged | None:
        return next((each for each in self.answers if each.commitments is not None), None)

    @property
    def digests(self) -> list[str]:
        return sorted({each.digest for each in self.commitments if each.digest})

    def commitment_of(self, actor: str) -> Judged | None:
        """Returns the actor's last commitment before the first reveal that is not invalid."""
        own = (each for each in reversed(self.commitments) if each.step.actor == actor)
        return next((each for each in own if each.standing != "invalid"), None)

    def is_kept(self, answer: Judged) -> bool:
        """True if the answer's signed digests match the commitments. Its wording is not compared here."""
        own = self.commitment_of(answer.step.actor)
        return bool(own and own.digest == answer.digest and answer.commitments == self.digests)


def blind_rounds(steps: Iterable[Judged]) -> dict[str, BlindRound]:
    """Returns each round in which somebody committed or revealed, keyed by `Judged.place`."""
    rounds: dict[str, BlindRound] = {}
    for each in steps:
        own = rounds.setdefault(each.place, BlindRound())
        if isinstance(each.step, Commitment):
            (own.late if own.first_reveal else own.commitments).append(each)
        elif not each.step.__dict__.get("made_up") and each.step.__dict__.get("frozen", True):
            own.answers.append(each)
    return {place: own for place, own in rounds.items() if own.commitments or own.first_reveal}


def committed_at(run: Run, *, by_own_key: bool = False) -> dict[str, Event]:
    """Returns the commitment of each draft or vote that keeps one, keyed by the draft's or vote's id."""
    return {
        answer.step.id: commitment.step
        for each in (blind_rounds(judge(run)).values() if run.of(Commitment) else ())
        for answer in each.answers
        if each.is_kept(answer)
        and (commitment := each.commitment_of(answer.step.actor))
        and (commitment.standing == "own-key" or not by_own_key)
    }
