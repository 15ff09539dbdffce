"""Notices an archive that a git merge has put together from two branches' files.

Two entries with one number conflict, and the signed checkpoint shows which was kept. But git silently merges
the loser's other files: the folder of its record, and the texts files that its erasure rewrote.
"""

from functools import partial

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.record import Opened, disclosed_texts
from accord_archive.archive.statement import Disclosure, KeyChange, Predicate, Record, digest
from accord_archive.system.parallel import threaded_filter


def _foreign_paths(entry: Predicate) -> list[str]:
    """Returns the paths that only an entry of another kind would have at this index."""
    keys = [] if isinstance(entry, KeyChange) else [layout.key_path(entry.index)]
    if isinstance(entry, Record):
        return keys
    texts = [] if isinstance(entry, Disclosure) else [layout.texts_path(entry.index)]
    return [*keys, *texts, layout.log_path(entry.index), layout.report_path(entry.index)]


def _has_changed(files: layout.Folder, texts: tuple[int, str]) -> bool:
    index, sealed = texts
    try:
        return digest(files(layout.texts_path(index))) != sealed
    except TamperError:
        return True


def check_not_mixed(files: layout.Folder, ledger: Ledger) -> None:
    """Raises TamperError if an entry has files of another kind of entry, or texts that it did not seal."""
    for entry in ledger.entries.values():
        for path in filter(files.has, _foreign_paths(entry)):
            raise TamperError("nothing under the checkpoint accounts for this file", path)
    sealed = [(record.index, record.texts) for history in ledger.runs.values() for record in history.records]
    changed = dict(threaded_filter(partial(_has_changed, files), sealed))
    for history in ledger.runs.values():
        for record in history.records:
            if history.erasures or record.index in changed:
                Opened(files, record, history).check_texts()
        for disclosure in history.disclosures:
            disclosed_texts(files, disclosure, history)
