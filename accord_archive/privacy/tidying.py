"""Cuts private details out of a run: home folders, the folders above a source, and HTML comments."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from accord_archive import runlog
from accord_archive.model.base import LogLine
from accord_archive.model.run import Run
from accord_archive.model.texts import Slot, texts
from accord_archive.privacy.drafts import is_draft_text
from accord_archive.signatures.salts import covered_by_salts
from accord_archive.text.comments import comments_in, without_comments
from accord_archive.text.homes import without_home


def _short_paths(paths: Collection[str]) -> dict[str, str]:
    """Returns each path's shortest tail that no other path has."""
    parts = {path: PurePosixPath(without_home(path).replace("\\", "/")).parts or ("?",) for path in paths}

    def tail(own: tuple[str, ...]) -> str:
        lengths = (
            n
            for n in range(1, len(own))
            if all(other[-n:] != own[-n:] for other in parts.values() if other != own)
        )
        return "/".join(own[-next(lengths, len(own)) :]).lstrip("/")

    return {path: tail(own) for path, own in parts.items()}


def _with_a_documents_comment(run: Run, slots: Sequence[Slot]) -> set[str]:
    """Returns the ids of the texts that hold a document's comment. A message's own comments stay."""
    marked = [slot for slot in slots if "<!--" in slot.value]
    if not marked or any(event.cite for event in run.events):
        return set()  # cited documents lost their comments when read; a cut now would shift citations
    documents = (s.value for s in marked if (event := run.at_line(s.line)) and event.is_document)
    comments = {text[start:end] for text in documents for start, end in comments_in(text)}
    return {slot.id for slot in marked if any(comment in slot.value for comment in comments)}


def tidied(run: Run) -> list[LogLine]:
    """Returns the run's log with those details cut out."""
    records = runlog.to_records(run)
    readable = [slot for slot in runlog.slots(records) if isinstance(slot.value, str)]
    short = _short_paths({slot.value for slot in readable if slot.is_path})
    signed = set[str]().union(*covered_by_salts(run).values())
    commented = _with_a_documents_comment(run, readable)
    for slot in readable:
        text = short[slot.value] if slot.is_path else without_home(slot.value)
        text = without_comments(text) if slot.id in commented else text
        # A draft and a signed text must go on matching a digest.
        if text != slot.value and (slot.is_path or not (is_draft_text(run, slot) or slot.id in signed)):
            slot.holder[slot.key] = text
    return records


def signed_with_a_home(run: Run) -> set[str]:
    """Returns the ids of the signed texts that name a home folder. Cutting it would break the signature."""
    signed = set[str]().union(*covered_by_salts(run).values())
    own = (slot for slot in (texts(run) if signed else ()) if slot.id in signed)
    return {slot.id for slot in own if isinstance(slot.value, str) and without_home(slot.value) != slot.value}
