"""Summarises a run's signatures for reports."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from accord_archive.model.run import Run
from accord_archive.signatures.judging import IN_WORDS, Judged, Standing, judge
from accord_archive.signatures.sshsig import fingerprint
from accord_archive.text.display import names


class SignatureSummary(NamedTuple):
    actor: str
    kind: str
    line: int
    standing: Standing
    key: str | None
    """The fingerprint of the key that signed."""
    is_hidden: bool
    covers: tuple[str, ...]


def told_steps(run: Run, judged: Sequence[Judged] | None = None) -> list[SignatureSummary]:
    """Returns a summary of each signed step and each approval, or none if the run uses no keys."""
    return [
        SignatureSummary(
            e.step.actor,
            e.step.type,
            run.line(e.step),
            e.standing,
            e.key and fingerprint(e.key),
            e.is_hidden,
            e.covers,
        )
        for e in ((judge(run) if run.uses_keys else ()) if judged is None else judged)
        if e.step.signed or e.is_approval
    ]


def by_standing(steps: Iterable[SignatureSummary]) -> list[str]:
    """Returns a sentence for each standing, naming its actors. An actor may be in several."""
    actors: dict[Standing, dict[str, None]] = {standing: {} for standing in IN_WORDS}
    for step in steps:
        actors[step.standing][step.actor] = None
    return [f"{IN_WORDS[standing].capitalize()}: {names(own)}" for standing, own in actors.items() if own]
