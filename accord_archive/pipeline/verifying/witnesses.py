"""The publisher's side of witnessing: asking for cosignatures, and keeping those that hold."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.cosignature import LOG_KEY, BadCosignatureError, NamedKey, cosigned_at
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger, load_own_ledger, load_unverified
from accord_archive.archive.store import named_in_full
from accord_archive.archive.witness_client import WitnessError, ask
from accord_archive.archive.witness_policy import Witness, WitnessPolicy
from accord_archive.archive.witnessed import keep, read_cosigned
from accord_archive.model.base import timestamp
from accord_archive.model.errors import AccordError
from accord_archive.system.locking import locked

_MOST_SKEW = timedelta(minutes=10)


class WitnessAnswer(NamedTuple):
    witness: str
    said: str
    has_cosigned: bool = False


class Asked(NamedTuple):
    answers: list[WitnessAnswer]
    has_quorum: bool

    @property
    def warnings(self) -> list[str]:
        refusals = [f"witness {each.witness}: {each.said}" for each in self.answers if not each.has_cosigned]
        lacking = "the checkpoint lacks its quorum so far; accord-archive witness asks again"
        return [*refusals, *[lacking] * (not self.has_quorum)]


@contextmanager
def _opened(root: Path) -> Iterator[tuple[Ledger, Checkpoint]]:
    """No private key is needed: cosignatures lie beside the entries, and vouch for themselves."""
    with locked(root), named_in_full(root):
        files = layout.Folder(root)
        checkpoint, unverified = (
            Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT),
            load_unverified(files),
        )
        if not unverified.keys:
            raise TamperError("it cannot be read", layout.entry_path(0))
        ledger = load_own_ledger(files, unverified.key, unverified)
        ledger.cosigned = read_cosigned(files, ledger)
        yield ledger, checkpoint


def log_key(root: Path) -> NamedKey:
    with _opened(root) as (ledger, _):
        return NamedKey(ledger.origin, LOG_KEY, ledger.key.raw)


def _kept(root: Path, ledger: Ledger, note: Checkpoint, witness: Witness) -> WitnessAnswer:
    try:
        at = cosigned_at(note, witness.key)
    except BadCosignatureError as error:
        return WitnessAnswer(witness.name, str(error))
    if at is None:
        return WitnessAnswer(witness.name, "it gave no cosignature by the key that the policy has for it")
    if at > datetime.now(UTC) + _MOST_SKEW:
        return WitnessAnswer(witness.name, f"its cosignature is dated in the future, at {timestamp(at)}")
    sealed_at = min(ledger.entries[note.size - 1].sealed_at or at, datetime.now(UTC))
    if at < sealed_at - _MOST_SKEW:
        return WitnessAnswer(
            witness.name, f"its cosignature is dated before the seal itself, at {timestamp(at)}"
        )
    keep(root, ledger, note, witness.key)
    return WitnessAnswer(
        witness.name, f"cosigned {note.size:,} entries at {timestamp(at)}", has_cosigned=True
    )


def _has_quorum(root: Path, policy: WitnessPolicy) -> bool:
    with _opened(root) as (ledger, _):
        keys = {key for each in ledger.cosigned if each.checkpoint.size == ledger.size for key in each.times}
    return policy.is_met_by([name for name, each in policy.witnesses.items() if each.key in keys])


def _answers(
    due: list[Witness], ledger: Ledger, checkpoint: Checkpoint, seconds: int
) -> dict[str, Checkpoint | str]:
    """All are asked at once, and one that hangs is left behind."""
    found: dict[str, Checkpoint | str] = {each.name: f"it did not answer within {seconds} s" for each in due}

    def put_to(witness: Witness) -> None:
        seen = max((e.checkpoint.size for e in ledger.cosigned if witness.key in e.times), default=0)
        try:
            lines = ask(witness.url or "", checkpoint, ledger.leaves, seen, seconds + 1)
            found[witness.name] = Checkpoint.parse(bytes(checkpoint) + lines, witness.name)
        except WitnessError as error:
            found[witness.name] = str(error)
        except TamperError:
            found[witness.name] = "its answer is no cosignature"

    deadline, threads = (
        time.monotonic() + seconds,
        [Thread(target=put_to, args=[e], daemon=True) for e in due],
    )
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return dict(found)


def ask_witnesses(root: Path, policy: WitnessPolicy, seconds: int) -> Asked:
    """Those with an address that have not cosigned yet. The archive is not locked meanwhile."""
    with _opened(root) as (ledger, checkpoint):
        done = {key for each in ledger.cosigned if each.checkpoint.size == ledger.size for key in each.times}
        # A crash may have come between the two files.
        for each in (each for each in ledger.cosigned if each.checkpoint.size == ledger.size):
            keep(root, ledger, each.checkpoint, next(iter(each.times)))
    told = [WitnessAnswer(e.name, e.unsupported) for e in policy.witnesses.values() if e.unsupported]
    due = [e for e in policy.witnesses.values() if e.url and not e.unsupported and e.key not in done]
    answers = _answers(due, ledger, checkpoint, seconds)
    with _opened(root) as (ledger, _):
        ledger.check_extends(checkpoint, layout.CHECKPOINT)
        for name, answer in answers.items():
            witness = policy.witnesses[name]
            told.append(
                WitnessAnswer(name, answer)
                if isinstance(answer, str)
                else _kept(root, ledger, answer, witness)
            )
    return Asked(told, _has_quorum(root, policy))


def add_cosignatures(root: Path, policy: WitnessPolicy, path: str, text: str) -> Asked:
    """`text` is what `cosign` printed, or only its last line if that is on the current checkpoint."""
    data = text.replace("\r\n", "\n").strip().encode() + b"\n"
    with _opened(root) as (ledger, checkpoint):
        try:
            note = Checkpoint.parse(
                bytes(checkpoint) + data if data.startswith("— ".encode()) else data, path
            )
            ledger.check_extends(note, path)
        except TamperError as error:
            raise AccordError(error.cause, path) from None
        own = [each for each in policy.witnesses.values() if any(map(each.key.made, note.signatures))]
        if not own:
            raise AccordError(f"none of the witnesses in {policy.path} has signed it", path)
        told = [
            WitnessAnswer(e.name, e.unsupported) if e.unsupported else _kept(root, ledger, note, e)
            for e in own
        ]
    return Asked(told, _has_quorum(root, policy))
