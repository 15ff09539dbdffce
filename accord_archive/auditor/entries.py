"""An archive's entries, in words."""

from accord_archive.archive.statement import (
    Disclosure,
    Embargo,
    Erasure,
    KeyChange,
    Predicate,
    Record,
    Revocation,
    SealedWaiver,
    Withdrawal,
)
from accord_archive.model.base import timestamp
from accord_archive.model.display import counted

COLUMNS = ("Entry", "Sealed, by the publisher's clock", "Run", "What", "Reason given")


def _record(entry: Record) -> str:
    if entry.supersedes is None:
        return "The run was sealed"
    what = "The audit was run again" if entry.recheck else "The run had changed, and was sealed anew"
    return f"{what}, in place of entry {entry.supersedes}"


def _what(entry: Predicate) -> str:
    match entry:
        case Record():
            return _record(entry)
        case KeyChange(predecessor=predecessor) if predecessor:
            return f"The archive was begun. {predecessor.in_words}"
        case KeyChange():
            return "The archive was begun" if entry.kind == "genesis" else "The archive went to a new key"
        case Revocation():
            return f"The key {entry.key} was revoked from entry {entry.from_index} on"
        case Erasure() | Disclosure():
            done = "Erased" if isinstance(entry, Erasure) else "Disclosed"
            return f"{done}: {', '.join(dict.fromkeys(text.id for text in entry.texts))}"
        case Embargo():
            return f"{counted(len(entry.phrases), 'phrase')} may never be published"
        case SealedWaiver():
            by = f" by {entry.granted_by}" if entry.granted_by else ""
            return f"{entry.rule} was waived{by}" + (f" until {entry.until}" if entry.until else "")
        case Withdrawal():
            return f"The waiver of {entry.rule} was withdrawn"
        case _:
            return f"Its source was edited or deleted after entry {entry.record}"


def row_of(entry: Predicate) -> tuple[object, ...]:
    sealed_at = timestamp(entry.sealed_at) if entry.sealed_at else ""
    return entry.index, sealed_at, getattr(entry, "run", ""), _what(entry), getattr(entry, "reason", "")
