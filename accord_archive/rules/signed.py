"""Rules for every run, about its members' own signatures."""

from accord_archive.model.run import Run
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import Broken, Observations, Satisfied, Unsure, hidden, not_applicable, rule
from accord_archive.signatures.commitments import BlindRound, blind_rounds
from accord_archive.signatures.judging import RULE, Judged, judge


@rule(RULE, Invariant.SIGNATURES, "error", revision=2)
def signed_by_actor(run: Run) -> Observations:
    """Each signature is by its actor's own key, on this step, wording and charter, and none is missing.

    Why: Whoever writes a log can record anybody as approving, but cannot sign for them.
    Example: Version 2 was edited after a member had signed it.
    Fix: Restore what was signed, or have the actor sign the step again with --key.
    """
    if not run.uses_keys:
        not_applicable()
    steps = judge(run)
    signed_at = {(e.step.actor, e.place): run.line(e.step) for e in steps if e.standing != "recorded"}
    for each in steps:
        if each.is_hidden:
            yield hidden(each.step)
        if each.standing == "invalid":
            yield Broken(f"{each.name} {each.why}", each.step)
        elif each.standing == "own-key":
            yield Satisfied(each.step)
        elif each.standing == "recorded" and each.is_approval and run.header.must_be_signed:
            if signed_at.get((each.step.actor, each.place), 0) < run.line(each.step):
                yield Broken(f"{each.name} {each.why or 'is not signed, though that is required'}", each.step)
        elif each.why:
            yield Unsure(f"{each.name} {each.why}", each.step)


def _first_answer(blind: BlindRound, answer: Judged) -> Observations:
    actor, step = answer.step.actor, answer.step
    own = blind.commitment_of(actor)
    see = {"the commitment": own.step if own else None}
    if answer.is_hidden:
        yield hidden(step)
    if own is None:
        yield Unsure(f"{actor} answered without a good commitment, so nothing shows that it was blind", step)
    elif answer.digest is None and answer.standing == "invalid":
        yield Broken(f"{answer.name} is not shown to be the one that {actor} committed to", step, see)
    elif answer.commitments is None:
        yield Broken(f"{answer.name} is no reveal of what {actor} committed to", step, see)
    elif answer.digest != own.digest or answer.is_reworded:
        yield Broken(f"{answer.name} differs from what {actor} committed to", step, see)
    elif answer.commitments != blind.digests:
        yield Broken(f"{actor} revealed against other commitments than the log has", step)
    elif {own.standing, answer.standing} != {"own-key"}:
        yield Unsure(f"{actor}'s commitment and reveal are not shown to be signed with their own key", step)
    else:
        yield Satisfied(own.step, step)


@rule("log/commitments-kept", Invariant.BLIND, "error")
def commitments_kept(run: Run) -> Observations:
    """All commitments were in before the first reveal, and each reveal is what its author committed to.

    Why: Then nobody can have shaped a draft or a vote to another's reveal.
    Example: A member commits to "block", sees the others' votes, and reveals "approve".
    Fix: Open a new ballot or round, and have everybody commit again before anybody reveals.
    """
    rounds = blind_rounds(judge(run)) if run.signed_steps else {}
    for blind in rounds.values() or not_applicable():
        firsts = {each.step.actor: each for each in reversed(blind.answers)}
        if first := blind.first_reveal:
            for late in blind.late:
                message = f"{late.step.actor} committed after {first.step.actor} had revealed"
                yield Broken(message, late.step, {"the reveal": first.step})
        for answer in reversed(firsts.values()):
            yield from _first_answer(blind, answer)
        for again in (e for e in blind.answers if e is not firsts[e.step.actor] and blind.first_reveal):
            yield Unsure(
                f"{again.step.actor} answered again after the reveals, and that was not blind", again.step
            )
        for each in (each for each in blind.commitments if each.step.actor not in firsts):
            yield Unsure(f"{each.step.actor} has not revealed what they committed to", each.step)
