"""Asks witnesses to cosign the publisher's archive, and stores their cosignatures.

A cosignature is stored only if:

- it is valid for a key in the policy;
- its checkpoint is from this archive's history;
- its time is neither in the future nor before the seal, give or take `_MAX_SKEW`.
"""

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

_MAX_SKEW = timedelta(minutes=10)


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
    """Locks the archive and yields its entries and checkpoint. Storing cosignatures needs no private key."""
    with locked(root), named_in_full(root):
        files = layout.Folder(root)
        checkpoint, unverified = (
            Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT),
            load_unverified(files),
        )
        if not unverified.keys:
            raise TamperError("the first entry cannot be read", layout.entry_path(0))
        ledger = load_own_ledger(files, unverified.key, unverified)
        ledger.cosigned = read_cosigned(files, ledger)
        yield ledger, checkpoint


def log_key(root: Path) -> NamedKey:
    with _opened(root) as (ledger, _):
        return NamedKey(ledger.origin, LOG_KEY, ledger.key.raw)


def _store_if_valid(root: Path, ledger: Ledger, note: Checkpoint, witness: Witness) -> WitnessAnswer:
    """Stores the witness's cosignature on `note` if it is acceptable, and returns what happened."""
    try:
        at = cosigned_at(note, witness.key)
    except BadCosignatureError as error:
        return WitnessAnswer(witness.name, str(error))
    if at is None:
        return WitnessAnswer(witness.name, "it gave no cosignature by the key that the policy has for it")
    if at > datetime.now(UTC) + _MAX_SKEW:
        return WitnessAnswer(witness.name, f"its cosignature is dated in the future, at {timestamp(at)}")
    sealed_at = min(ledger.entries[note.size - 1].sealed_at or at, datetime.now(UTC))
    if at < sealed_at - _MAX_SKEW:
        return WitnessAnswer(
            witness.name, f"its cosignature is dated before the seal itself, at {timestamp(at)}"
        )
    keep(root, ledger, note, witness.key)
    return WitnessAnswer(
        witness.name, f"cosigned {note.size:,} entries at {timestamp(at)}", has_cosigned=True
    )


def _current_cosigners(ledger: Ledger) -> set[NamedKey]:
    return {key for each in ledger.cosigned if each.checkpoint.size == ledger.size for key in each.times}


def _has_quorum(root: Path, policy: WitnessPolicy) -> bool:
    with _opened(root) as (ledger, _):
        keys = _current_cosigners(ledger)
    return policy.is_met_by([name for name, each in policy.witnesses.items() if each.key in keys])


def _ask_all(
    due: list[Witness], ledger: Ledger, checkpoint: Checkpoint, seconds: int
) -> dict[str, Checkpoint | str]:
    """Asks the witnesses in parallel. Returns each one's cosigned checkpoint, or why there is none."""
    found: dict[str, Checkpoint | str] = {each.name: f"it did not answer within {seconds} s" for each in due}

    def ask_one(witness: Witness) -> None:
        seen = max((e.checkpoint.size for e in ledger.cosigned if witness.key in e.times), default=0)
        try:
            lines = ask(witness.url or "", checkpoint, ledger.leaves, seen, seconds + 1)
            found[witness.name] = Checkpoint.parse(bytes(checkpoint) + lines, witness.name)
        except WitnessError as error:
            found[witness.name] = str(error)
        except TamperError:
            found[witness.name] = "its answer is no cosignature"

    deadline = time.monotonic() + seconds
    threads = [Thread(target=ask_one, args=[e], daemon=True) for e in due]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return dict(found)


def ask_witnesses(root: Path, policy: WitnessPolicy, seconds: int) -> Asked:
    """Asks each witness that has a URL and has not cosigned yet, without holding the archive's lock."""
    with _opened(root) as (ledger, checkpoint):
        done = _current_cosigners(ledger)
        # A crash may have left a cosignature in cosigned.jsonl but not in the checkpoint.
        for each in (each for each in ledger.cosigned if each.checkpoint.size == ledger.size):
            keep(root, ledger, each.checkpoint, next(iter(each.times)))
    results = [WitnessAnswer(e.name, e.unsupported) for e in policy.witnesses.values() if e.unsupported]
    due = [e for e in policy.witnesses.values() if e.url and not e.unsupported and e.key not in done]
    answers = _ask_all(due, ledger, checkpoint, seconds)
    with _opened(root) as (ledger, _):
        ledger.check_extends(checkpoint, layout.CHECKPOINT)
        for name, answer in answers.items():
            witness = policy.witnesses[name]
            results.append(
                WitnessAnswer(name, answer)
                if isinstance(answer, str)
                else _store_if_valid(root, ledger, answer, witness)
            )
    return Asked(results, _has_quorum(root, policy))


def add_cosignatures(root: Path, policy: WitnessPolicy, path: str, text: str) -> Asked:
    """Stores the cosignatures in `text`, which is what `cosign` printed.

    Its last line is enough if it is on the current checkpoint.
    """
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
        results = [
            WitnessAnswer(e.name, e.unsupported) if e.unsupported else _store_if_valid(root, ledger, note, e)
            for e in own
        ]
    return Asked(results, _has_quorum(root, policy))
