"""A proof bundle: one record in one file, with all that is needed to verify it offline.

Invariants:

- The entries are in order, and each has a valid inclusion proof under the checkpoint.
- Each entry passes `Ledger.add`, and the checkpoint is signed by the last key among them.
- There is exactly one record. It is checked as it would be in an archive, and no stray file is allowed.

A proof cannot show that no entry was left out, such as a later record or a revocation.
"""

from base64 import b64decode, b64encode
from typing import Literal

from pydantic import ValidationError

from accord_archive.archive import layout, merkle
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import History, Ledger
from accord_archive.archive.statement import refuse_newer_format
from accord_archive.archive.verification import Verification, check_contents
from accord_archive.model.base import Count, Model, describe
from accord_archive.model.errors import NewerFormatError
from accord_archive.text import jsonio


class ProvenEntry(Model):
    index: Count
    envelope: str
    path: list[str]
    """The RFC 6962 audit path, in base64."""


class Proof(Model):
    """The file that `accord-archive proof` writes."""

    format: Literal["accord-proof/1"]
    checkpoint: str
    entries: list[ProvenEntry]
    """The key changes, the revocations, the record, and the other entries about its run."""
    files: dict[str, str]


def _bundled_paths(ledger: Ledger, history: History) -> list[str]:
    record = history.latest.index
    return [
        *(layout.key_path(entry.index) for entry, _ in ledger.keys),
        *(path(record) for path in (layout.log_path, layout.report_path, layout.texts_path)),
        *(layout.texts_path(entry.index) for entry in history.disclosures),
    ]


def proof_of(files: layout.Files, ledger: Ledger, history: History) -> bytes:
    """Returns the proof bundle of a run's latest record."""
    included = [*(entry for entry, _ in ledger.keys), *ledger.revocations, history.latest, *history.notes]
    entries = [
        ProvenEntry(
            index=index,
            envelope=files(layout.entry_path(index)).decode(),
            path=[b64encode(node).decode() for node in merkle.audit_path(index, ledger.leaves)],
        )
        for index in sorted(entry.index for entry in included)
    ]
    contents = {path: files(path).decode() for path in _bundled_paths(ledger, history)}
    return (
        Proof(
            format="accord-proof/1",
            checkpoint=files(layout.CHECKPOINT).decode(),
            entries=entries,
            files=contents,
        )
        .model_dump_json(indent=1)
        .encode()
        + b"\n"
    )


def _parse_proof(data: bytes, name: str) -> Proof:
    try:
        return Proof.model_validate(jsonio.loads(data))
    except jsonio.JsonError as error:
        raise TamperError(str(error), name) from None
    except ValidationError as error:
        refuse_newer_format(data, "format", "accord-proof/1", name)
        raise TamperError(describe(error, Proof), name) from None


def _proven_ledger(proof: Proof, name: str) -> tuple[Ledger, Checkpoint]:
    checkpoint, ledger = Checkpoint.parse(proof.checkpoint.encode(), layout.CHECKPOINT), Ledger()
    for entry in proof.entries:
        data = entry.envelope.encode()
        try:
            if entry.index <= max(ledger.entries, default=-1):
                raise merkle.ProofError("the entries are out of order")
            path = [b64decode(node, validate=True) for node in entry.path]
            if [b64encode(node).decode() for node in path] != entry.path:
                raise merkle.ProofError("the proof is not in plain base64")
            merkle.verify_inclusion(
                entry.index, checkpoint.size, merkle.leaf_hash(data), path, checkpoint.root
            )
        except ValueError as error:
            raise TamperError(
                f"it is not shown to be under the checkpoint: {error}", layout.entry_path(entry.index)
            ) from None
        ledger.add(data, index=entry.index)
    if [len(history.records) for history in ledger.runs.values()] != [1]:
        raise TamperError("a proof holds one record", name)
    ledger.check_signer(checkpoint)
    return ledger, checkpoint


def verify_proof(data: bytes, name: str, *, rerun_rules: bool = True) -> tuple[Verification, layout.Files]:
    """Returns the verification of a proof bundle, and a reader of the files in it."""
    result, contents = Verification(), dict[str, str]()

    def files(path: str) -> bytes:
        if path not in contents:
            raise TamperError("the file is missing", path)
        return contents[path].encode()

    try:
        proof = _parse_proof(data, name)
        ledger, checkpoint = _proven_ledger(proof, name)
    except NewerFormatError as error:
        result.newer.append(error)
        return result, files
    except TamperError as error:
        result.problems.append(error)
        return result, files
    contents |= proof.files
    result.ledger, result.checkpoint, result.size = ledger, checkpoint, checkpoint.size
    check_contents(files, ledger, result, rerun_rules=rerun_rules)
    strays = proof.files.keys() - set(_bundled_paths(ledger, *ledger.runs.values()))
    result.problems += [
        TamperError("no entry in the proof accounts for this file", path) for path in sorted(strays)
    ]
    result.notes.append(
        "A proof shows that this record was sealed. Only the archive shows whether a later entry "
        "supersedes it."
    )
    return result, files
