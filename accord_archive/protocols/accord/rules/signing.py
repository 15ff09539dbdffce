"""Rules about who had to sign, and who did."""

from itertools import pairwise

from accord_archive.model.events import Event
from accord_archive.model.events.drafting import Signature, Version
from accord_archive.protocols.accord.rules.drafting import same_as_members
from accord_archive.protocols.accord.state import Accord
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    not_applicable,
    rule,
    unless_before,
)


@rule(
    "accord/required-signers",
    Invariant.SIGNATURES,
    "error",
    needs=("signatures",),
    revision=2,
    is_shown_by_events=True,
)
def required_signers(accord: Accord) -> Observations:
    """At publication, the facilitator and every chosen participant had to sign.

    Why: The app shows "approved" as soon as the listed signers have signed, however few they are.
    Example: Version 1 requires two signatures in an accord of three.
    Fix: Publish with the facilitator and all participants as required signers.
    """
    published = accord.first_version or not_applicable()
    if published.signers is None:
        yield Unsure("the source does not keep the signers as they were at publication", published)
    else:
        yield from same_as_members(accord, published.signers, "required signers", published, published)


def _on_signed_version(accord: Accord, change: Event) -> Observations:
    run = accord.run
    possible = [
        version
        for version, successor in zip(accord.versions, [*accord.versions[1:], None], strict=True)
        if run.before(change, version) is not True and not (successor and run.before(successor, change))
    ]
    earlier = [
        s for s in run.of(Signature) if s.version in {v.number for v in possible} and run.before(s, change)
    ]
    if earlier and len(possible) == 1:
        message = f"the signers were changed on v{possible[0].number}, which already had a signature"
        yield Broken(message, change, {"signed": earlier[-1]})
    elif earlier:
        yield Unsure("the source does not show on which version the signers were changed", change)


@rule(
    "accord/signers-preserved",
    Invariant.SIGNATURES,
    "error",
    needs=("signatures",),
    revision=2,
    is_shown_by_events=True,
)
def signers_preserved(accord: Accord) -> Observations:
    """The signers changed only with the user's approval, on a version that nobody had signed.

    Why: Taking an objector off the list turns a disagreement into an approval.
    Example: One participant objects, is removed from the signers, and the app shows "approved".
    Fix: Restore the signer. To change the group, ask the user, revise, and collect signatures anew.
    """
    published = accord.first_version or not_applicable()
    sets = accord.signer_sets()
    if published.signers is None:
        sets.insert(0, (published, accord.members(published)))
        yield Unsure("the source does not keep the signers as they were at publication", published)
    yield Satisfied(*(event for event, _ in sets))
    for (_, old), (change, new) in pairwise(sets):
        if set(old) - accord.users != set(new) - accord.users:
            # The time of a change may be a guess, so the user's approval counts whenever it came.
            yield from same_as_members(accord, new, "changed signers", change, None)
            if not isinstance(change, Version) and published.signers is not None:
                yield from _on_signed_version(accord, change)


@rule(
    "accord/current-signatures",
    Invariant.SIGNATURES,
    "error",
    needs=("signatures", "order"),
    reads=("claim",),
    revision=2,
)
def current_signatures(accord: Accord) -> Observations:
    """When consensus was claimed, everyone required or named had signed the version then current.

    Why: A revision cancels earlier signatures, and an agreeing reply is not a signature.
    Example: "Consensus: approved" follows version 2, which one participant has not signed.
    Fix: Ask for the missing signature on the current version, and claim consensus once it is there.
    """
    for claim in accord.claims("approved") or not_applicable():
        version = accord.version_at(claim)
        if version is None:
            yield Broken("consensus was claimed before any version was published", claim)
            continue
        if accord.run.before(version, claim) is None:
            yield Unsure("the log leaves open which version the claim is about", claim)
            continue
        for signer in dict.fromkeys([*accord.required_signers(claim), *claim.names]):
            older = [s for s in accord.signatures(signer) if s.version < version.number]
            message = f"{signer} had not signed v{version.number} when consensus was claimed"
            if older:
                message = f"{signer} signed v{older[-1].version}, but the claim is about v{version.number}"
            see = {"the version claimed": version, "the earlier signature": older[-1] if older else None}
            signed = accord.signatures(signer, version.number)
            yield from unless_before(accord.run, signed, claim, Broken(message, claim, see))
