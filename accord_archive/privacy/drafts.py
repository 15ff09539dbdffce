"""Finds a run's blind drafts, and the texts that quote them."""

from accord_archive.model.events.drafting import Draft, DraftEdit, Version
from accord_archive.model.run import Run
from accord_archive.model.texts import Slot
from accord_archive.protocols import protocol_of
from accord_archive.rules.leaks import draft_wording


def is_draft_text(run: Run, slot: Slot) -> bool:
    event = run.at_line(slot.line)
    return slot.key == "digest" or (isinstance(event, Draft | DraftEdit) and slot.key == "text")


def _quotes_of_drafts(run: Run, slots: list[Slot]) -> set[str]:
    """Returns the ids of the texts that repeat wording which only a draft has so far."""
    wording = draft_wording(run)
    leaking = {run.line(leak.said) for leak in wording.leaks}
    # `draft_wording` already leaves out what a question, a prompt or a version made public.
    return {
        slot.id
        for slot in slots
        if not isinstance(run.at_line(slot.line), Version)
        and not slot.is_path
        and (slot.line in leaking or any(wording.shared(slot.value)))
    }


def draft_texts(run: Run, slots: list[Slot], *, are_published: bool) -> set[str]:
    """Returns the ids of the drafts and quotations of drafts that must stay private.

    Even with `are_published`, they stay private while other drafts are awaited.
    """
    if not run.as_logged(Draft) or (are_published and not protocol_of(run).is_collecting(run)):
        return set()
    return _quotes_of_drafts(run, slots) | {slot.id for slot in slots if is_draft_text(run, slot)}
