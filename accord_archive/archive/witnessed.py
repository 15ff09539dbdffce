"""The cosigned checkpoints that an archive keeps, which show by when each entry existed.

Invariants that `read_cosigned` checks:

- Each checkpoint is from this archive's history, and is signed by the key of its time.
- Its other signatures are valid cosignatures, one for each witness that its line names.
- The file is byte for byte as this module writes it.

The publisher chooses the witnesses' keys, so only a reader's policy can say whose they are.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from accord_archive.archive import layout, merkle
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.cosignature import LOG_KEY, NamedKey, cosigned_at
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.model.base import Model
from accord_archive.system.saving import save_file
from accord_archive.text import jsonio


class _Line(Model):
    checkpoint: str
    witnesses: list[str]
    """The keys of the witnesses that cosigned it, in vkey form."""


@dataclass(frozen=True)
class Cosigned:
    checkpoint: Checkpoint
    times: Mapping[NamedKey, datetime]


@dataclass(frozen=True)
class Sighting:
    """The time by which a witness had seen an entry."""

    witness: NamedKey
    at: datetime


def _serialize(kept: Iterable[Cosigned]) -> bytes:
    lines = (_Line(checkpoint=bytes(e.checkpoint).decode(), witnesses=[*map(str, e.times)]) for e in kept)
    return "".join(f"{jsonio.dumps(line.model_dump())}\n" for line in lines).encode()


def _parse_line(data: bytes, number: int) -> Cosigned:
    try:
        line = _Line.model_validate_json(data)
        checkpoint = Checkpoint.parse(line.checkpoint.encode(), layout.COSIGNED)
        found = {key: cosigned_at(checkpoint, key) for key in map(NamedKey.parse, line.witnesses)}
    except (ValidationError, TamperError):
        raise TamperError("not a cosigned checkpoint", layout.COSIGNED, number) from None
    except ValueError as error:
        raise TamperError(str(error), layout.COSIGNED, number) from None
    times = {key: at for key, at in found.items() if at}
    if not times or not len(times) == len(found) == len(checkpoint.signatures) - 1:
        raise TamperError(
            "its cosignatures are not those of the witnesses that it names", layout.COSIGNED, number
        )
    return Cosigned(checkpoint, times)


def read_cosigned(files: layout.Folder, ledger: Ledger) -> list[Cosigned]:
    """Returns the archive's cosigned checkpoints. Raises TamperError if one breaks an invariant."""
    if not files.has(layout.COSIGNED):
        return []
    data = files(layout.COSIGNED)
    kept = [_parse_line(line, number) for number, line in enumerate(data.split(b"\n")[:-1], 1)]
    roots = merkle.roots_at(ledger.leaves, {each.checkpoint.size for each in kept})
    for number, old in enumerate((each.checkpoint for each in kept), 1):
        is_ours = (old.origin, old.root) == (ledger.origin, roots.get(old.size))
        if not (is_ours and old.is_signed_by(ledger.key_at(old.size))):
            raise TamperError("this checkpoint is not one of this archive's history", layout.COSIGNED, number)
    if not kept or _serialize(kept) != data:
        raise TamperError("the file is not as it was written", layout.COSIGNED)
    return kept


def keep(root: Path, ledger: Ledger, signed: Checkpoint, witness: NamedKey) -> None:
    """Stores a witness's valid cosignature, unless the archive has one by it on that checkpoint already.

    The caller has checked that `signed` bears both the archive's signature and the witness's.
    """
    files = layout.Folder(root)
    kept = {each.checkpoint.size: each for each in read_cosigned(files, ledger)}
    log_key = NamedKey(ledger.origin, LOG_KEY, ledger.key_at(signed.size).raw)
    bare = replace(signed, signatures=(next(filter(log_key.made, signed.signatures)),))
    own = kept.get(signed.size, Cosigned(bare, {}))
    line = next(filter(witness.made, signed.signatures))
    if witness not in own.times and (at := cosigned_at(own.checkpoint.with_lines([line]), witness)):
        own = kept[signed.size] = Cosigned(own.checkpoint.with_lines([line]), {**own.times, witness: at})
        save_file(root / layout.COSIGNED, _serialize(kept[size] for size in sorted(kept)), via=layout.PARTIAL)
    if signed.size == ledger.size:
        save_file(root / layout.CHECKPOINT, bytes(own.checkpoint), via=layout.PARTIAL)


def first_sightings(kept: Sequence[Cosigned], entries: Iterable[int]) -> dict[int, list[Sighting]]:
    """Returns, for each of `entries`, when each witness first saw it."""
    waiting, earliest, found = sorted(kept, key=lambda e: e.checkpoint.size), dict[NamedKey, Sighting](), {}
    for index in sorted(entries, reverse=True):
        while waiting and waiting[-1].checkpoint.size > index:
            each = waiting.pop()
            for key, at in each.times.items():
                if key not in earliest or at <= earliest[key].at:
                    earliest[key] = Sighting(key, at)
        found[index] = sorted(earliest.values(), key=lambda sighting: (sighting.at, str(sighting.witness)))
    return found
