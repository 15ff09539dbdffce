"""Checks the signature on each step, and decides which approvals do not count.

Invariants:
- A step is "own-key" only if its signature verifies, its statement matches the log, and the list of signers
  gives that key to its actor alone. The key must be valid at the time that the signer states.
- Without a list of signers, no step is better than "unconfirmed".
- An actor's statements on one subject must have rising times, so an old one cannot be replayed.
- Hidden wording is trusted only in a sealed run, where it was compared at sealing and found to match.
- An "invalid" approval is never counted. An unsigned one is counted unless signatures are required.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from pydantic import ValidationError

from accord_archive.model.base import HiddenText, Model, Time, timestamp
from accord_archive.model.events.common import Breach, Item, Signable
from accord_archive.model.events.drafting import Signature
from accord_archive.model.events.voting import Ballot, Resolution, Vote
from accord_archive.model.run import Run
from accord_archive.model.signing import ActorKey
from accord_archive.signatures import sshsig
from accord_archive.signatures.binding import Binding, Terms, bindings, digest_of
from accord_archive.text import jsonio
from accord_archive.text.display import names

RULE = "log/signed-by-actor"

Standing = Literal["own-key", "unconfirmed", "recorded", "invalid"]
IN_WORDS: dict[Standing, str] = {
    "own-key": "signed with their own key",
    "unconfirmed": "signed, but not confirmed as their own on this wording",
    "recorded": "only recorded, and not signed",
    "invalid": "with a signature that does not hold",
}

_MISMATCHES = {
    "run": "another run",
    "actor": "another actor",
    "step": "another kind of step",
    "to": "another kind of step",
    "on": "another version, item, round or ballot",
    "choice": "another choice",
    "side": "an option that took another side",
}


class _Additions(Model):
    """The fields of a signed statement other than the step's facts."""

    at: Time
    digest: str
    commitments: list[str] | None = None
    terms: Terms | None = None
    """The charter and links that were signed. A statement of format 2 has none."""


@dataclass(frozen=True)
class Judged:
    step: Signable
    binding: Binding
    standing: Standing
    why: str = ""
    """What is wrong or in doubt, as the end of a sentence about the step."""
    key: str | None = None
    at: datetime | None = None
    """When the step was signed, by the signer's own clock."""
    digest: str | None = None
    commitments: Sequence[str] | None = None
    """The digests of the commitments that a reveal lists. None if the step is not a reveal."""
    is_hidden: bool = False
    """True if the wording is withheld or erased, so that it could not be compared."""
    is_reworded: bool = False
    facts: dict[str, Any] = field(default_factory=dict)
    """The step's facts, as the signed statement gives them."""
    terms: Terms | None = None

    @property
    def covers(self) -> tuple[str, ...]:
        """The names of what the signature covers besides the step itself."""
        if self.at is None:
            return ()
        return ("wording", "charter", "links") if self.terms else ("wording",)

    @property
    def place(self) -> str:
        """A key that all steps of one kind on one ballot or version share."""
        facts = self.binding.facts
        return jsonio.dumps([facts.get("to", facts["step"]), facts["on"]])

    @property
    def is_approval(self) -> bool:
        return isinstance(self.step, Signature) or (isinstance(self.step, Vote) and not self.step.made_up)

    @property
    def name(self) -> str:
        return f"{self.step.actor}'s {'approval' if isinstance(self.step, Signature) else self.step.type}"


def _differing(signed: dict[str, Any], facts: dict[str, Any]) -> str | None:
    # The side is compared only if both give one, since releases know different stance words.
    has_sides = signed.get("side") and facts.get("side")
    compared = (name for name in facts if name != "side" or has_sides)
    return next((name for name in compared if signed.get(name, "") != facts[name]), None)


def _verify_statement(step: Signable, binding: Binding) -> Judged:
    """Returns the step's standing by its signature and facts. The key's owner is checked later."""
    if step.signed is None:
        return Judged(step, binding, "recorded")
    try:
        key = sshsig.signer_of(step.signed.statement.encode(), step.signed.signature)
        stated = jsonio.loads(step.signed.statement.encode())
        facts = {name: stated[name] for name in binding.facts if name in stated}
        rest = _Additions.model_validate({name: stated[name] for name in stated if name not in _MISMATCHES})
    except sshsig.UnsupportedKeyError:
        return Judged(step, binding, "recorded", "is signed with a key of an unsupported type; use Ed25519")
    except sshsig.BadSignatureError as error:
        return Judged(step, binding, "invalid", f"has a signature that {error}")
    except (jsonio.JsonError, ValidationError, TypeError, IndexError):
        return Judged(step, binding, "invalid", "has a signature on something that is no step")
    if other := _differing(facts, binding.facts):
        return Judged(
            step, binding, "invalid", f"has a signature that was made for {_MISMATCHES[other]}", key
        )
    return Judged(
        step,
        binding,
        "own-key",
        "",
        key,
        rest.at,
        rest.digest,
        rest.commitments,
        facts=facts,
        terms=rest.terms,
    )


def _check_key_owner(judged: Judged, keys: Sequence[ActorKey] | None, required: bool) -> tuple[Standing, str]:
    actor, at, known = judged.step.actor, judged.at, sshsig.fingerprint(judged.key or "")
    if keys is None or at is None:
        return "unconfirmed", "is signed, but no list says whose key that is; give one with --signers"
    own = [each for each in keys if (each.actor, each.key) == (actor, judged.key)]
    others = list(
        dict.fromkeys(each.actor for each in keys if each.key == judged.key and each.actor != actor)
    )
    if not own and others:
        return "invalid", f"is signed with the key of {names(others)}"
    if not own:
        has_another = any(each.actor == actor for each in keys)
        why = f"is signed with {known}, which the list of signers does not give {actor}"
        return "invalid" if has_another or required else "unconfirmed", why
    if not any((each.valid_after or at) <= at <= (each.valid_before or at) for each in own):
        ended = max((e.valid_before for e in own if e.valid_before and e.valid_before < at), default=None)
        lapse = f"had expired at {timestamp(ended)}" if ended else "was not valid yet"
        return "invalid", f"is signed with a key that {lapse}"
    return (
        ("unconfirmed", f"is signed with a key that {names(others)} may use too")
        if others
        else ("own-key", "")
    )


def _with_wording(run: Run, judged: Judged) -> Judged:
    signed, wording = judged.step.signed, judged.binding.wording
    if signed is None or not wording:
        return judged
    digest = digest_of(judged.facts, wording, signed.salt)
    judged = replace(judged, is_hidden=digest is None)
    was_faulted = digest is None and (
        run.line(judged.step) in (run.faulted or ())
        or any((each.rule, each.of) == (RULE, judged.step.id) for each in run.of(Breach))
    )
    if was_faulted or digest not in (None, judged.digest):
        why = "was signed on other wording than the log now has"
        return replace(judged, standing="invalid", why=why, is_reworded=True)
    # A hidden text that has a digest in a sealed run was compared when the run was sealed.
    hidden = (
        text for text in (signed.salt, *(each.text for each in wording)) if isinstance(text, HiddenText)
    )
    if any(run.faulted is None or text.sha256 is None for text in hidden):
        return replace(
            judged, standing="unconfirmed", why="cannot be held to its wording, of which the log lacks a part"
        )
    return judged


def _reworded_items(run: Run) -> dict[str, int]:
    """Returns the position of each item's last change of title, motion or existing option.

    A change that a new ballot follows is left out.

    A ballot that follows starts afresh.
    """
    item, found, known = "1", dict[str, int](), set[str | None]()
    for event in run.steps:
        item = event.item or item if isinstance(event, Item | Ballot | Resolution) else item
        if isinstance(event, Ballot):
            found.pop(item, None)
        elif isinstance(event, Vote):
            known |= {event.option}
        elif isinstance(event, Item):
            options = {option.id for option in event.options}
            if event.title or event.motion or options & known:
                found[item] = run.position(event)
            known |= options
    return found


def _downgrade_reworded(run: Run, steps: list[Judged]) -> Iterator[Judged]:
    """Returns `steps`, with an actor's last vote "unconfirmed" if its item was reworded afterwards."""
    votes = [each for each in steps if isinstance(each.step, Vote)]
    last = {(each.step.actor, each.binding.facts["on"]["item"]): each for each in votes}
    reworded = _reworded_items(run) if votes else {}
    stale = {id(e) for (_, item), e in last.items() if reworded.get(item, 0) > run.position(e.step)}
    why = "was signed before its item got the wording that it now has"
    return (
        replace(e, standing="unconfirmed", why=why) if id(e) in stale and e.standing == "own-key" else e
        for e in steps
    )


def _judge_steps(run: Run, keys: Sequence[ActorKey] | None) -> Iterator[Judged]:
    latest: dict[tuple[str, str], datetime] = {}
    for step, binding in bindings(run):
        judged = _verify_statement(step, binding)
        if judged.at is not None:
            standing, why = _check_key_owner(judged, keys, run.header.must_be_signed)
            if standing != "invalid" and judged.terms and (other := judged.terms.differ_from(run.header)):
                standing, why = "invalid", f"was signed {other} than the log now has"
            # An approval and an objection on one version take each other's place.
            turn = step.actor, jsonio.dumps([step.type == "commitment", binding.facts["on"]])
            if standing != "invalid" and turn in latest and judged.at <= latest[turn]:
                standing, why = "invalid", "repeats an earlier one, or was signed before the one above it"
            elif standing != "invalid":
                latest[turn] = judged.at
            judged = replace(judged, standing=standing, why=why)
        yield judged if judged.standing in ("invalid", "recorded") else _with_wording(run, judged)


def judge(run: Run, keys: Sequence[ActorKey] | None = None) -> list[Judged]:
    """Returns every step that can be signed, in order, judged by `keys` or else by the header's."""
    return list(
        _downgrade_reworded(run, list(_judge_steps(run, run.header.actor_keys if keys is None else keys)))
    )


def uncounted(run: Run) -> set[int]:
    """Returns the `id()` of each approval that does not count because it lacks a good signature."""
    if not run.uses_keys:
        return set()
    void = ("invalid", "recorded") if run.header.must_be_signed else ("invalid",)
    return {id(each.step) for each in judge(run) if each.is_approval and each.standing in void}


def lacks_signatures(run: Run) -> bool:
    """True if the run must be signed, and its signatures do not vouch for it."""
    return run.header.must_be_signed and not is_vouched_for(run)


def is_vouched_for(run: Run) -> bool:
    """True if some approval is signed with its actor's own key, and none is "unconfirmed"."""
    standings = {each.standing for each in judge(run) if each.is_approval}
    return "own-key" in standings and "unconfirmed" not in standings
