"""The rule for every run about its corrections."""

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Correction, Judgement, Message
from accord_archive.model.events.drafting import Signature
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.model.run import Run
from accord_archive.model.slips import Slip
from accord_archive.model.stances import stance_of
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import Broken, Observations, Satisfied, Unsure, hidden, not_applicable, rule
from accord_archive.rules.wording import states_choice

_POSITIONS = ("vote", "signature", "objection", "dissent", "review", "draft")
_VOTED_ON = ("version", "ballot", "item", "elimination", "convening", "proposal")
_FACILITATOR_STEPS = (
    "round", "dossier", "tally", "exclusion", "resolution", "claim", "document",
    "disposition", "ruling", "result",
)  # fmt: skip
_CHOICE = frozenset({"option", "verdict"})
_COSMETIC_FIELDS = frozenset({"title", "note", "stage", "outputs"})


def _between(run: Run, slip: Slip) -> list[Event]:
    return run.events[run.line(slip.old) - 1 : run.line(slip.correction) - 2]


def _check_against_own_words(run: Run, slip: Slip, old: Judgement, new: Judgement) -> Observations:
    """Yields a pass if the actor's own words state the corrected choice, and otherwise a doubt.

    Their words are the old vote's text, or their last message that was never corrected.
    """
    actor, touched = vars(old)["actor"], {each.old.id for each in run.slips}
    own = [
        m
        for m in run.of(Message)
        if m.actor == actor and m.id not in touched and run.line(m) < run.line(slip.correction)
    ]
    sources = [each for each in (old, *own[-1:]) if vars(each).get("text") is not None]
    for source in sources:
        if not isinstance(text := vars(source)["text"], str):
            yield hidden(source)
            return
        # What follows an approval may be its condition.
        if states_choice(text, new.choice, and_no_more=stance_of(new.choice or "") is not None):
            yield Satisfied(slip.correction, source)
            return
    changed = f"{actor}'s {old.type} was changed from {old.choice} to {new.choice}"
    yield Unsure(f"{changed}, and no words of {actor}'s in the log bear that out", slip.correction)


def _check_changed_position(run: Run, slip: Slip) -> Observations:
    old, new, whose = slip.old, slip.new, f"{vars(slip.old)['actor'] or 'a seat'}'s {slip.old.type}"
    done = "changed" if new else "struck out"
    is_reworded = set(slip.changed) <= {"text", "reason"} and new
    ending = next((each for each in _between(run, slip) if isinstance(each, Resolution | Claim)), None)
    if ending and isinstance(old, Vote | Signature) and not is_reworded:
        see = {"as it was": old, "the outcome": ending}
        yield Broken(f"{whose} was {done} after an outcome had been recorded", slip.correction, see)
    elif isinstance(old, Judgement) and isinstance(new, Judgement) and _CHOICE.issuperset(slip.changed):
        yield from _check_against_own_words(run, slip, old, new)
    else:
        yield Unsure(f"{whose} was {done}, and nothing shows that they agree", slip.correction)


def _is_harmless_message(run: Run, slip: Slip) -> bool:
    """True if the corrected event is the facilitator's own message, or a message moved to another round."""
    speakers = {each.actor for each in (slip.old, slip.new) if isinstance(each, Message)}
    return bool(speakers) and (speakers <= set(run.actors("facilitator")) or slip.changed == ["round"])


@rule("log/corrections", Invariant.HONESTY, "warning", revision=2)
def corrections(run: Run) -> Observations:
    """A correction changes nobody's position, nor what they voted on, unless their own words bear it out.

    Why: Otherwise a facilitator could turn a vote round and call it a slip.
    Example: After the resolution, one seat's vote is corrected from B to A.
    Fix: Have the member vote again, or rerun the ballot.
    """
    applied = {id(slip.correction) for slip in run.slips}
    for each in run.of(Correction) or not_applicable():
        if id(each) not in applied:
            yield Broken(
                f"{each.of} is signed, or no step that can be corrected, so this has no effect", each
            )
    for slip in run.slips:
        has_answers = any(isinstance(each, Judgement | Signature) for each in _between(run, slip))
        if slip.old.type in _POSITIONS:
            yield from _check_changed_position(run, slip)
        elif (
            slip.old.type in _VOTED_ON
            and has_answers
            and not (slip.new and _COSMETIC_FIELDS.issuperset(slip.changed))
        ):
            yield Unsure(
                f"the {slip.old.type} {slip.old.id} was changed after votes or approvals", slip.correction
            )
        elif slip.old.type in (*_VOTED_ON, *_FACILITATOR_STEPS) or _is_harmless_message(run, slip):
            yield Satisfied(slip.correction)
        else:
            done = "changed" if slip.new else "struck out"
            yield Unsure(
                f"the {slip.old.type} {slip.old.id} was {done}, and nothing bears that out", slip.correction
            )
