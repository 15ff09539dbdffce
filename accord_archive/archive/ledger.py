"""Decides whether an archive's entries belong together. It reads only through the `Files` that it is given.

Invariants, which `Ledger.add` keeps unless another method is named:

- Entry 0, and no other, is the genesis. It names the origin and the first key, and that key signs it. No
  other entry names a predecessor.
- Every entry signs that origin, its own index, its time of sealing and the digest of the entry before it.
- Every entry is signed by the key that was current then. A rotation is signed by the next key as well, and no
  key serves twice.
- An entry's subjects are the files that its kind and index call for.
- A record supersedes its run's latest record. Any other entry about a run follows a record of it.
- Only a retired key is revoked. What it signed from the stated index on, except its rotation, is reported by
  `void`.
- The checkpoint is signed by the last key, and has the size and root of the entries (`check_checkpoint`).

A proof holds only some entries, so the link to the entry before and the order of a run's entries are not
checked for it. Whether any of the keys deserves trust is for the caller to decide.
"""

from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from accord_archive.archive import layout, merkle
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.envelope import Envelope, payload_of
from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import PublicKey
from accord_archive.archive.statement import (
    Disclosure,
    Embargo,
    Erasure,
    KeyChange,
    Phrase,
    Predecessor,
    Predicate,
    Record,
    Revocation,
    SealedEdit,
    SealedWaiver,
    Statement,
    Withdrawal,
    digest,
    parse_statement,
    predicate_of,
)
from accord_archive.model.errors import NewerFormatError

if TYPE_CHECKING:
    from accord_archive.archive.witnessed import Cosigned

_BAD_SIGNATURE = "the signature is not valid for the key that was current then"


@dataclass
class History:
    """The entries about one run, oldest first."""

    records: list[Record] = field(default_factory=list)
    erasures: list[Erasure] = field(default_factory=list)
    disclosures: list[Disclosure] = field(default_factory=list)
    waivers: list[SealedWaiver] = field(default_factory=list)
    withdrawals: list[Withdrawal] = field(default_factory=list)
    edits: list[SealedEdit] = field(default_factory=list)

    @property
    def latest(self) -> Record:
        return self.records[-1]

    @property
    def erased(self) -> dict[str, Erasure]:
        """The erasure of each erased text, by the text's digest."""
        return {text.sha256: erasure for erasure in self.erasures for text in erasure.texts}

    @property
    def notes(self) -> list[Erasure | Disclosure | SealedWaiver | Withdrawal | SealedEdit]:
        """The entries other than records, in the archive's order."""
        return sorted(
            [*self.erasures, *self.disclosures, *self.waivers, *self.withdrawals, *self.edits],
            key=lambda entry: entry.index,
        )

    @property
    def current_waivers(self) -> dict[str, SealedWaiver]:
        """The latest waiver of each rule, unless it was withdrawn. Expired waivers are included."""
        ended = {each.rule: each.index for each in self.withdrawals}
        return {each.rule: each for each in self.waivers if each.index > ended.get(each.rule, 0)}

    def waived_on(self, day: date) -> set[str]:
        """Returns the rules whose waivers are neither withdrawn nor expired on that day."""
        return {rule for rule, each in self.current_waivers.items() if (each.until or day) >= day}


def _key_of(entry: KeyChange) -> PublicKey:
    return PublicKey(b64decode(entry.key))


class Ledger:
    """The entries of an archive, added in order, with the keys and runs that they establish."""

    def __init__(self) -> None:
        self.origin = ""
        self.entries: dict[int, Predicate] = {}
        self.subjects: dict[str, str] = {}
        """Each sealed file's digest."""
        self.keys: list[tuple[KeyChange, PublicKey]] = []
        self.runs: dict[str, History] = {}
        self.revocations: list[Revocation] = []
        self.phrases: list[Phrase] = []
        """The phrases of every erasure and embargo."""
        self.leaves: list[bytes] = []
        self.previous: str | None = None
        self.cosigned: list[Cosigned] = []
        """The checkpoints that witnesses cosigned. Callers fill this in from `read_cosigned`."""

    @property
    def size(self) -> int:
        return len(self.leaves)

    @property
    def key(self) -> PublicKey:
        return self.keys[-1][1]

    @property
    def predecessor(self) -> Predecessor | None:
        return self.keys[0][0].predecessor if self.keys else None

    def key_at(self, index: int) -> PublicKey:
        """Returns the key that was current just before entry `index`, or the first key for the genesis."""
        return next((key for entry, key in reversed(self.keys) if entry.index < index), self.keys[0][1])

    def add(self, data: bytes, *, index: int | None = None, check_signature: bool = True) -> Predicate:
        """Checks the next entry, adds it and returns it. Raises TamperError if it breaks an invariant.

        `index` is for a proof, which skips entries. Only the writer that has just signed an entry may leave
        its signature unchecked.
        """
        is_consecutive, index = index is None, self.size if index is None else index
        path = layout.entry_path(index)
        envelope = Envelope.parse(data, path)
        statement = self._statement(envelope, path)
        entry, files = statement.predicate, statement.files
        new_key = _key_of(entry) if isinstance(entry, KeyChange) else None
        if entry.index != index:
            raise TamperError(f"it was signed as entry {entry.index}", path)
        if (entry.kind == "genesis") != (index == 0) or (index == 0) == bool(self.keys):
            raise TamperError("an archive has one genesis, as its first entry", path)
        if check_signature and not envelope.is_signed_by(self._signers(new_key)):
            raise TamperError(_BAD_SIGNATURE, path)
        if entry.sealed_at is None:
            raise TamperError("it does not say when it was sealed", path)
        if entry.origin != (self.origin or entry.origin):
            raise TamperError("it was signed for another archive", path)
        if is_consecutive and entry.previous != self.previous:
            raise TamperError(f"it was not sealed on top of this {layout.entry_path(index - 1)}", path)
        if cause := self._kind_error(entry, files, new_key, is_consecutive):
            raise TamperError(cause, path)
        self._register(entry, data)
        if isinstance(entry, KeyChange | Record):
            self.subjects |= files
        return entry

    def add_unchecked(self, data: bytes) -> None:
        """Adds an entry without checking it, and without updating `subjects`."""
        self._register(predicate_of(payload_of(data)), data)

    def _statement(self, envelope: Envelope, path: str) -> Statement:
        try:
            return parse_statement(envelope.payload, path)
        except NewerFormatError:
            # Only the key's holder can say that an entry is of a newer format.
            if self.keys and not envelope.has_signature_of(self.key):
                raise TamperError(_BAD_SIGNATURE, path) from None
            raise

    def _signers(self, new_key: PublicKey | None) -> list[PublicKey]:
        return [*(key for _, key in self.keys[-1:]), *filter(None, [new_key])]

    def _kind_error(
        self, entry: Predicate, files: dict[str, str], new_key: PublicKey | None, is_consecutive: bool
    ) -> str | None:
        """Returns why the entry breaks the rules for its kind, or None if it keeps them."""
        if isinstance(entry, KeyChange) and entry.predecessor and entry.index:
            return "only a genesis may name a predecessor"
        if new_key:
            known = any(new_key == key for _, key in self.keys)
            return (
                "it names a key that served before, or another key's file"
                if known or files != {layout.key_path(entry.index): digest(new_key.pem)}
                else None
            )
        history = self.runs.get(getattr(entry, "run", ""))
        if isinstance(entry, Record):
            if list(files) != [layout.log_path(entry.index), layout.report_path(entry.index)]:
                return "its subjects are not its own run log and report"
            return (
                "it does not supersede its run's latest record"
                if is_consecutive and entry.supersedes != (history.latest.index if history else None)
                else None
            )
        if files != {layout.entry_path(entry.index - 1): entry.previous}:
            return "its subject is not the entry before it"
        if isinstance(entry, Revocation):
            return (
                None
                if any(entry.key == key.fingerprint for _, key in self.keys[:-1])
                else "the key that it revokes is not a retired key of this archive"
            )
        is_stray = is_consecutive and history is None and not isinstance(entry, Embargo)
        return "it is about a run that has no record" if is_stray else None

    def _register(self, entry: Predicate, data: bytes) -> None:
        self.origin, self.entries[entry.index] = entry.origin, entry
        self.leaves.append(merkle.leaf_hash(data))
        self.previous = digest(data)
        self.phrases += entry.phrases if isinstance(entry, Erasure | Embargo) else ()
        if isinstance(entry, KeyChange):
            self.keys.append((entry, _key_of(entry)))
        elif isinstance(entry, Revocation):
            self.revocations.append(entry)
        elif not isinstance(entry, Embargo):
            getattr(self.runs.setdefault(entry.run, History()), f"{entry.kind}s").append(entry)

    def signed_since(self, fingerprint: str, from_index: int) -> list[int]:
        """Returns the indexes of the entries that revoking the key from `from_index` would void."""
        later = (
            entry for index, entry in self.entries.items() if index >= from_index and entry.kind != "rotation"
        )
        return [entry.index for entry in later if self.key_at(entry.index).fingerprint == fingerprint]

    def void(self) -> list[TamperError]:
        """Returns an error for each entry that a revocation voids."""
        return [
            TamperError(
                f"it was signed by a key that entry {revocation.index} revokes from entry "
                f"{revocation.from_index} on",
                layout.entry_path(index),
            )
            for revocation in self.revocations
            for index in self.signed_since(revocation.key, revocation.from_index)
        ]

    def check_signer(self, checkpoint: Checkpoint) -> None:
        if checkpoint.origin != self.origin or not checkpoint.is_signed_by(self.key):
            raise TamperError(
                "the signature is not valid for the archive's current key and origin", layout.CHECKPOINT
            )

    def check_checkpoint(self, checkpoint: Checkpoint) -> None:
        self.check_signer(checkpoint)
        if (checkpoint.size, checkpoint.root) != (self.size, merkle.tree_hash(self.leaves)):
            raise TamperError(
                f"its root is not that of the entries, up to {layout.entry_path(self.size - 1)}",
                layout.CHECKPOINT,
            )

    def check_extends(self, old: Checkpoint, path: str) -> None:
        """Raises TamperError unless `old` is a signed checkpoint from this archive's own history."""
        if old.origin != self.origin:
            raise TamperError(f"this checkpoint is of {old.origin}, and the archive is {self.origin}", path)
        if old.size > self.size:
            raise TamperError(
                f"the archive was rolled back: it had {old.size} entries, and now has {self.size}", path
            )
        if merkle.tree_hash(self.leaves[: old.size]) != old.root:
            raise TamperError(
                f"history was rewritten or forked: the first {old.size} entries are not those of this "
                "checkpoint",
                path,
            )
        if not old.is_signed_by(self.key_at(old.size)):
            raise TamperError("this checkpoint was not signed by the archive's key of that time", path)


def read_ledger(files: layout.Files) -> tuple[Ledger, Checkpoint]:
    """Returns the entries under the checkpoint, fully checked, and the checkpoint itself."""
    checkpoint, ledger = Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT), Ledger()
    for index in range(checkpoint.size):
        try:
            data = files(layout.entry_path(index))
        except TamperError as error:
            raise TamperError(
                f"{error.cause}, though the checkpoint counts {checkpoint.size} entries", error.path
            ) from None
        ledger.add(data)
    ledger.check_checkpoint(checkpoint)
    return ledger, checkpoint


def load_unverified(files: layout.Files) -> Ledger:
    """Returns as many entries as can be read, with nothing checked. The result must not be trusted."""
    ledger = Ledger()
    with suppress(TamperError, ValueError):
        for index in range(Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT).size):
            ledger.add_unchecked(files(layout.entry_path(index)))
    return ledger


def load_own_ledger(files: layout.Files, own_key: PublicKey, unverified: Ledger | None = None) -> Ledger:
    """Returns the entries, skipping their checks if `own_key` signed a checkpoint that matches them.

    That signature covers every byte of the entries, which were checked when they were sealed. The entries in
    `unverified` are not parsed again if their files are unchanged.
    """
    checkpoint = Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT)
    if checkpoint.is_signed_by(own_key):
        with suppress(TamperError):
            leaves = (merkle.leaf_hash(files(layout.entry_path(index))) for index in range(checkpoint.size))
            ledger = (
                unverified if unverified and unverified.leaves == list(leaves) else load_unverified(files)
            )
            if ledger.keys:
                ledger.check_checkpoint(checkpoint)
                return ledger
    return read_ledger(files)[0]  # the full check says what is wrong
