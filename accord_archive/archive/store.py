"""Appends to an archive, so that a crash at any moment loses nothing that was sealed.

A record's files are written first, then its entry, and at the very end the checkpoint. Each is renamed
into place whole. What a crash leaves beyond the checkpoint, the next writer adopts or removes.
"""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count, takewhile
from pathlib import Path

from accord_archive.archive import layout, merkle
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.envelope import Envelope
from accord_archive.archive.errors import TamperError, WrongKeyError
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger, load_own_ledger
from accord_archive.archive.merging import check_not_mixed
from accord_archive.archive.salts import Secret
from accord_archive.archive.statement import (
    Disclosure,
    Entry,
    Erasure,
    KeyChange,
    Predecessor,
    Predicate,
    Record,
    Statement,
    digest,
    parse_statement,
    payload,
)
from accord_archive.archive.texts import parse_texts, texts_file
from accord_archive.model.errors import AccordError
from accord_archive.rules.credentials import find_credential
from accord_archive.system.locking import locked

_FLUSHES_AT_ONCE = 8
_NEW_ARCHIVE_FILES = {layout.ATTRIBUTES, layout.PARTIAL, layout.entry_path(0), layout.key_path(0), ".gitkeep"}


def _now() -> datetime:
    """Returns the time of sealing, which SOURCE_DATE_EPOCH can fix."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    return (
        datetime.fromtimestamp(int(fixed), UTC)
        if fixed.isdecimal()
        else datetime.now(UTC).replace(microsecond=0)
    )


def _flush(path: Path) -> None:
    if sys.platform != "win32" or path.is_file():
        handle = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _flush_all(paths: Sequence[Path]) -> None:
    """Syncs the paths to disk, several at a time, since each is mostly a wait."""
    with ThreadPoolExecutor(_FLUSHES_AT_ONCE) as pool:
        shares = (paths[first::_FLUSHES_AT_ONCE] for first in range(_FLUSHES_AT_ONCE))
        list(pool.map(lambda share: list(map(_flush, share)), shares))


def exists(root: Path) -> bool:
    return (root / layout.CHECKPOINT).exists()


@contextmanager
def named_in_full(root: Path) -> Iterator[None]:
    """Turns a TamperError into an error that has the file's full path and says how to recover."""
    try:
        yield
    except TamperError as error:
        raise AccordError(
            f"{error.cause}; the archive is damaged, so restore it from a good copy. If two git "
            "branches both "
            "added to it, keep one branch's archive whole, and repeat the other's commands",
            root / str(error.path),
            error.line,
        ) from None


class Store:
    """An archive that is open for appending. Use `writing`, which locks it and commits."""

    def __init__(self, root: Path, key: SigningKey, unverified: Ledger | None = None) -> None:
        self.root, self.key, self.files = root, key, layout.Folder(root)
        self.ledger = load_own_ledger(self.files, key.public, unverified) if exists(root) else Ledger()
        self._committed = self.ledger.size
        self._partial = root / layout.PARTIAL
        self._unflushed: dict[str, None] = {}
        for index in takewhile(self._is_complete, count(self.ledger.size)):
            self.ledger.add(self.files(layout.entry_path(index)))
        if self.ledger.keys and self.ledger.key != key.public:
            raise WrongKeyError(
                f"this key is {key.public.fingerprint}, but {root} is sealed with "
                f"{self.ledger.key.fingerprint}",
                key.name,
            )
        self.secret = (
            Secret.unwrap(self.ledger.keys[-1][0].secret, key, self.ledger.origin)
            if self.ledger.keys
            else Secret()
        )

    def _statement(self, index: int) -> Statement:
        path = layout.entry_path(index)
        return parse_statement(Envelope.parse(self.files(path), path).payload, path)

    def _has_its_texts(self, entry: Predicate) -> bool:
        if not isinstance(entry, Record | Disclosure):
            return True
        data = self.files(path := layout.texts_path(entry.index))
        if isinstance(entry, Record):
            return digest(data) == entry.texts
        return {text.digest for text in parse_texts(data, path)} == {text.sha256 for text in entry.texts}

    def _is_before_an_erasure(self, index: int) -> bool:
        with suppress(TamperError):  # it ends at the first entry that is missing or torn
            return any(isinstance(self._statement(later).predicate, Erasure) for later in count(index + 1))
        return False

    def _is_complete(self, index: int) -> bool:
        """True if an entry beyond the checkpoint is on disk, with all of its files.

        A power cut can leave any of them empty, since they are synced only before the checkpoint.
        """
        try:
            statement = self._statement(index)
            own = {layout.key_path(index), layout.log_path(index), layout.report_path(index)}
            signed = {name: value for name, value in statement.files.items() if name in own}
            return all(digest(self.files(name)) == value for name, value in signed.items()) and (
                self._has_its_texts(statement.predicate) or self._is_before_an_erasure(index)
            )
        except TamperError:
            if self.files.has(layout.entry_path(index + 1)):
                raise
            return False

    def _write(self, path: str, data: bytes, *, durable: bool = False) -> None:
        folder = path.rpartition("/")[0]
        if folder not in self._unflushed:
            (self.root / folder).mkdir(parents=True, exist_ok=True)
        with self._partial.open("xb") as file:  # so that no link in its place is followed
            file.write(data)
        if durable:
            _flush(self._partial)
        self._partial.replace(self.root / path)
        self._unflushed |= dict.fromkeys((path, folder, folder.rpartition("/")[0]) if folder else ())

    def discard_from(self, size: int) -> None:
        """Removes the entries from index `size` on, with their files."""
        self._partial.unlink(missing_ok=True)
        last = next(index for index in count(size) if not self.files.has(layout.entry_path(index)))
        for index in range(last, size - 1, -1):
            (self.root / layout.entry_path(index)).unlink(missing_ok=True)
            (self.root / layout.key_path(index)).unlink(missing_ok=True)
            if self.files.has(layout.record_folder(index)):
                shutil.rmtree(self.root / layout.record_folder(index))

    def append(
        self,
        entry: Entry,
        subjects: Mapping[str, bytes] | None = None,
        texts: bytes | None = None,
        also_signed_by: Sequence[SigningKey] = (),
    ) -> Predicate:
        """Signs and writes the next entry with its files, and returns it. It is sealed only by `commit`."""
        ledger, index = self.ledger, self.ledger.size
        if found := find_credential(getattr(entry, "reason", "")):
            raise AccordError(f"a reason holds {found.kind}, and reasons are public for good")
        placed = entry.model_copy(
            update={
                "origin": ledger.origin or entry.origin,
                "index": index,
                "previous": ledger.previous,
                "sealed_at": _now(),
            }
        )
        digests = (
            {path: digest(data) for path, data in subjects.items()}
            if subjects
            else {layout.entry_path(index - 1): str(ledger.previous)}
        )
        data = bytes(Envelope.sign(payload(placed, digests), [self.key, *also_signed_by]))
        sealed = ledger.add(data, check_signature=False)
        for path, content in {
            **(subjects or {}),
            **({} if texts is None else {layout.texts_path(index): texts}),
            layout.entry_path(index): data,
        }.items():
            self._write(path, content)
        return sealed

    def change_key(self, key: SigningKey, origin: str, predecessor: Predecessor | None = None) -> Predicate:
        first = not self.ledger.keys
        if first:
            self._write(layout.ATTRIBUTES, layout.ATTRIBUTES_TEXT)
        entry = KeyChange(
            kind="genesis" if first else "rotation",
            origin=origin,
            key=key.public.base64,
            secret=self.secret.wrapped(key, origin),
            predecessor=predecessor,
        )
        sealed = self.append(
            entry, {layout.key_path(self.ledger.size): key.public.pem}, also_signed_by=[] if first else [key]
        )
        self.key = key
        return sealed

    def commit(self) -> None:
        """Syncs what was appended, signs a new checkpoint, and then removes the erased texts."""
        ledger = self.ledger
        if ledger.size > self._committed:
            _flush_all([self.root / path for path in self._unflushed])
            self._unflushed.clear()
            self._write(
                layout.CHECKPOINT,
                Checkpoint(ledger.origin, ledger.size, merkle.tree_hash(ledger.leaves)).signed_with(self.key),
                durable=True,
            )
            self._committed = ledger.size
            _flush(self.root)
        self._remove_erased_texts()

    def roll_back(self) -> None:
        # The checkpoint on disk decides: the error may have come just after it was renamed into place.
        with suppress(OSError, TamperError):
            self.discard_from(Checkpoint.parse(self.files(layout.CHECKPOINT), layout.CHECKPOINT).size)

    def _remove_erased_texts(self) -> None:
        """Removes erased texts from the texts files. Every commit does this, to finish one that crashed."""
        for history in self.ledger.runs.values():
            for entry in (*history.records, *history.disclosures) if history.erasures else ():
                path, erased = layout.texts_path(entry.index), history.erased
                texts = list(parse_texts(self.files(path), path))
                if any(text.digest in erased for text in texts):
                    self._write(
                        path, texts_file(text for text in texts if text.digest not in erased), durable=True
                    )


@contextmanager
def writing(
    root: Path,
    key: SigningKey,
    *,
    create_as: str | None = None,
    unverified: Ledger | None = None,
    predecessor: Predecessor | None = None,
) -> Iterator[Store]:
    """Locks and opens an archive. All that the block appends is committed, or none of it if it raises.

    With `create_as`, a missing archive is created with that origin.
    """
    if create_as is None and not exists(root):
        raise AccordError("there is no archive here", root)
    root.mkdir(parents=True, exist_ok=True)
    with locked(root), named_in_full(root):
        if not exists(root) and not all(
            name in _NEW_ARCHIVE_FILES for name in layout.Folder(root).names(".git")
        ):
            raise AccordError(
                "this folder has no checkpoint and is not empty; restore its checkpoint, or choose "
                "another folder",
                root,
            )
        store = Store(root, key, unverified)
        store.discard_from(store.ledger.size)
        if not store.ledger.keys:
            store.change_key(key, create_as or "", predecessor)
        store.commit()
        check_not_mixed(store.files, store.ledger)
        try:
            yield store
            store.commit()
        except BaseException:
            store.roll_back()
            raise
