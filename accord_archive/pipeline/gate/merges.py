"""Finds the erasures that were lost when a merge kept only one branch's archive."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger, load_unverified
from accord_archive.archive.record import Opened
from accord_archive.archive.statement import Embargo, Erasure
from accord_archive.pipeline.gate.git import Commit
from accord_archive.system.gitfiles import git


def _merged_since(base: Commit) -> Iterator[Commit]:
    """Yields the parents of each merge since `base`, including a merge that is not committed yet."""
    merges = git("rev-list", "--merges", "--parents", f"{base.id}..HEAD", folder=base.root) or b""
    pending = git("rev-parse", "--verify", "--quiet", "MERGE_HEAD", folder=base.root) or b""
    parents = [parent for line in merges.decode().splitlines() for parent in line.split()[1:]]
    parents += [*pending.decode().split(), "HEAD"] if pending else []
    return (Commit(parent[:12], parent, base.root) for parent in dict.fromkeys(parents))


def _dropped_archive(commit: Commit, folder: PurePosixPath, kept: Ledger) -> Ledger | None:
    """Returns the commit's entries, or None if `kept` has them all or is a different archive."""
    data = git("cat-file", "blob", f"{commit.id}:{folder / layout.CHECKPOINT}", folder=commit.root)
    try:
        kept.check_extends(Checkpoint.parse(data or b"", layout.CHECKPOINT), layout.CHECKPOINT)
    except TamperError:
        with TemporaryDirectory() as copy:
            wanted = (folder / "entries", folder / layout.CHECKPOINT)
            commit.extract(Path(copy), lambda name: any(map(name.is_relative_to, wanted)))
            dropped = load_unverified(layout.Folder(Path(copy, folder))) if data else None
        return dropped if dropped and dropped.origin == kept.origin else None
    return None


def _is_lost(entry: Erasure | Embargo, kept: Ledger, files: layout.Files) -> bool:
    if not {phrase.mac for phrase in entry.phrases} <= {phrase.mac for phrase in kept.phrases}:
        return True
    if isinstance(entry, Embargo) or (history := kept.runs.get(entry.run)) is None:
        return False
    public = {digest for record in history.records for digest in Opened(files, record, history).texts}
    return any(text.sha256 in public for text in entry.texts)


def lost_erasures(ref: str, archive: Path, kept: Ledger) -> Iterator[TamperError]:
    """Yields an error for each erasure that `kept` lacks, from any branch merged since `ref`."""
    base = Commit.named(ref)
    if (folder := base.relative(archive)) is None:
        return
    for commit in _merged_since(base):
        dropped = _dropped_archive(commit, folder, kept)
        for entry in dropped.entries.values() if dropped else ():
            if isinstance(entry, Erasure | Embargo) and _is_lost(entry, kept, layout.Folder(archive)):
                yield TamperError(
                    f'the merged commit {commit.ref} erased something ("{entry.reason}"), and this archive '
                    "does not; repeat that accord-archive redact",
                    layout.CHECKPOINT,
                )
