"""Tells what a file is from its name alone, by the names that the protocols give to a record's parts."""

import re
from collections.abc import Collection
from functools import lru_cache

from accord_archive.model.events.common import DocumentKind

# The first that fits wins, so "addendum-to-resolution-1" is an addendum.
_NAMES: dict[DocumentKind, str] = {
    "addendum": "addend(?:um|a)",
    "retrospective": "retrospective",
    "special-participant": "special participants?",
    "seat-note": "seat notes?",
    "dissent": "dissents?(?: registry| log)?",
    "dossier": "dossiers?",
    "resolutions": "resolutions?",
    "transcript": "transcripts?",
    "ballot": "ballots?",
    "overview": "overview|readme|index",
}
_KINDS = {kind: re.compile(rf"\b(?:{name})\b") for kind, name in _NAMES.items()}
_NUMBERING = re.compile(r"\b(?:round ?(?:\d+|[a-g])|r?\d+)\b")
_SUB_FOLDER = re.compile(rf"|{'|'.join(_NAMES.values())}|archive|outcome|rounds|reviews|drafts|proposals")

PROPOSAL = re.compile(r"proposal[-_ ]v(\d{1,2})\.[a-z.]+$", re.I)
REPORT = re.compile(r"review[-_ ]([^/]{1,80}?)[-_ ]r(\d{1,2})\b[^/]*$", re.I)
"""The file names of a counsel's proposal, and of a reviewer's report on one round."""


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _without_numbering(name: str) -> str:
    return " ".join(_NUMBERING.sub("", _words(name)).split())


@lru_cache(maxsize=1024)
def kind_of(name: str) -> DocumentKind | None:
    """Returns the kind of a record's document. `name` is its path within the record's folder."""
    *folders, last = name.split("/")
    for words in map(_words, (last.partition(".")[0], *reversed(folders))):
        if kind := next((kind for kind, pattern in _KINDS.items() if pattern.search(words)), None):
            return kind
    return None


@lru_cache(maxsize=1024)
def is_named_as_a_part(name: str) -> bool:
    """True if a path names only a kind of document: "03-ballot.md" does, and "dns-ballot.md" does not."""
    kind, steps = kind_of(name), [step.partition(".")[0] for step in name.split("/")]
    return kind is not None and any(_KINDS[kind].fullmatch(_without_numbering(step)) for step in steps)


@lru_cache(maxsize=1024)
def is_sub_folder(name: str, parent: str) -> bool:
    """True if a folder of this name holds parts of the record above it, as "ballots" or "round-2" does."""
    words = _words(name)
    if not re.search(r"[^\d ]", words):  # a number or a date is as often a whole record's name
        return _words(parent) == "rounds"
    return bool(_SUB_FOLDER.fullmatch(_without_numbering(words)))


def protocol_by_names(names: Collection[str]) -> str | None:
    """Returns "council" or "counsel" if the file names are those that the protocol prescribes."""
    if any(map(PROPOSAL.search, names)) and any(map(REPORT.search, names)):
        return "counsel"
    parts = {kind_of(name) for name in names if is_named_as_a_part(name)}
    return "council" if len(parts & {"dossier", "ballot", "resolutions", "transcript"}) > 1 else None
