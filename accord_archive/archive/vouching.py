"""Checks a verified archive against the reader's own list of signers and policy of witnesses.

Invariants:

- A signed step that the reader's list makes invalid or unconfirmed is a failure, unless it is invalid by the
  sealed keys too, which the report shows already.
- A list of signers that confirms no step at all is a failure.
- If the policy names logs, one of them must be a key of this archive.
- The policy's quorum must have cosigned the current checkpoint, and an invalid cosignature by any of its
  witnesses is a failure.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.cosignature import BadCosignatureError, cosigned_at
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.witness_policy import WitnessPolicy
from accord_archive.archive.witnessed import Sighting
from accord_archive.signatures.judging import Standing, judge
from accord_archive.signatures.signers import AllowedSigners
from accord_archive.signatures.summary import SignatureSummary, told_steps
from accord_archive.text.display import names


@dataclass
class SignerCheck:
    steps: dict[str, list[SignatureSummary]] = field(default_factory=dict)
    """Each run's steps, as judged by the reader's list."""
    failures: list[TamperError] = field(default_factory=list)
    unsigned: list[str] = field(default_factory=list)
    """The runs in which somebody on the list voted or approved without signing."""
    saltless: list[str] = field(default_factory=list)
    """The runs in which a signature cannot be checked against its public wording, for lack of a salt."""

    @property
    def counts(self) -> Counter[Standing]:
        return Counter(step.standing for own in self.steps.values() for step in own)


def verify_signers(files: layout.Files, ledger: Ledger, signers: AllowedSigners) -> SignerCheck:
    """Judges the steps of each run's latest record by the reader's list of signers."""
    found = SignerCheck()
    for name, history in ledger.runs.items():
        run, path = Opened(files, history.latest, history).run, layout.log_path(history.latest.index)
        keys = signers.keys_of(actor.id for actor in run.header.actors)
        judged, listed = judge(run, keys), {each.actor for each in keys}
        found.steps[name] = told_steps(run, judged)
        for ours, sealed in zip(judged, judge(run) if run.signed_steps else judged, strict=True):
            if ours.standing in ("invalid", "unconfirmed") and sealed.standing != "invalid":
                cause = f"by your list of signers, {ours.name} in {name} {ours.why}"
                found.failures.append(TamperError(cause, path, run.line(ours.step)))
        if any(e.is_approval and e.standing == "recorded" and e.step.actor in listed for e in judged):
            found.unsigned.append(name)
        if any(e.is_hidden and all(isinstance(w.text, str) for w in e.binding.wording) for e in judged):
            found.saltless.append(name)
    if not found.counts["own-key"] and not found.failures:
        found.failures.append(TamperError("no step is signed by a key in your list of signers", "--signers"))
    return found


@dataclass
class WitnessCheck:
    policy: WitnessPolicy
    times: dict[str, datetime] = field(default_factory=dict)
    """When each witness cosigned the checkpoint, by the witness's name."""
    failures: list[TamperError] = field(default_factory=list)

    def existed_by(self, sightings: Sequence[Sighting]) -> datetime | None:
        """Returns the earliest time by which a quorum had seen an entry, given its `sightings`, or None."""
        times = dict(self.times)
        for name, witness in self.policy.witnesses.items():
            if own := [each.at for each in sightings if each.witness == witness.key]:
                times[name] = min([*own, times.get(name, own[0])])
        met = (at for at in times.values() if self.policy.is_met_by([n for n in times if times[n] <= at]))
        return None if self.policy.needs_nobody else min(met, default=None)


def verify_witnesses(ledger: Ledger, checkpoint: Checkpoint, policy: WitnessPolicy) -> WitnessCheck:
    """Checks the archive's keys and the checkpoint's cosignatures against the reader's policy."""
    found, causes = WitnessCheck(policy), []
    if policy.logs and not any(key.raw in policy.log_keys(ledger.origin) for _, key in ledger.keys):
        causes.append(f"no log line of {policy.path} has an Ed25519 key of this archive, {ledger.origin}")
    for name, witness in policy.witnesses.items():
        try:
            if at := cosigned_at(checkpoint, witness.key):
                found.times[name] = at
        except BadCosignatureError as error:
            causes.append(str(error))
    if not policy.is_met_by(found.times):
        unsupported = [each.unsupported for each in policy.witnesses.values() if each.unsupported]
        causes.append(
            f"the quorum of {policy.path} has not cosigned it, so others may be shown another history. "
            f"It is cosigned by {names(found.times)}, and not by "
            + "; ".join([names(name for name in policy.witnesses if name not in found.times), *unsupported])
        )
    found.failures = [TamperError(cause, layout.CHECKPOINT) for cause in causes]
    return found
