"""Decides which of a run's texts stay private."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

from accord_archive import runlog
from accord_archive.model.base import WhyHidden, shown
from accord_archive.model.events.common import Document
from accord_archive.model.events.drafting import Draft, DraftEdit, Version
from accord_archive.model.homes import without_home
from accord_archive.model.run import Run
from accord_archive.model.texts import Slot, texts
from accord_archive.protocols import protocol_of
from accord_archive.rules.credentials import find_credential
from accord_archive.rules.leaks import draft_wording
from accord_archive.signatures.salts import salts_over

_SHORTEST_TELLING = 24
_KEYED_BY_NAMES = ("counts", "voters", "words")
_NAMES = frozenset(
    {"id", "item", "option", "options", "alternative", "ranking", "winner", "model", "vendor", "tool"}
    | {"members", "required", "heard", "veto", "decides", "failed-if", "amends", "reverses", "answers"}
)
"""Every actor that an event names is in the header, under `id`."""


def is_draft_text(run: Run, slot: Slot) -> bool:
    event = run.at_line(slot.line)
    return slot.key == "digest" or (isinstance(event, Draft | DraftEdit) and slot.key == "text")


def _quotes_of_drafts(run: Run, slots: list[Slot]) -> set[str]:
    """The texts that repeat wording which is still a draft's alone."""
    wording = draft_wording(run)
    leaking = {run.line(leak.said) for leak in wording.leaks}
    # It has counted as public all that a question, a prompt or a version made so.
    return {
        slot.id
        for slot in slots
        if not isinstance(run.at_line(slot.line), Version)
        and not slot.is_path
        and (slot.line in leaking or any(wording.shared(slot.value)))
    }


def private_texts(
    run: Run, *, publish_drafts: bool = False, requested: Collection[str] = ()
) -> dict[str, WhyHidden]:
    """The ids of the texts to withhold, each with the reason. `requested` ids are always among them."""
    slots = [slot for slot in texts(run) if isinstance(slot.value, str)]
    private: dict[str, WhyHidden] = {}
    if run.as_logged(Draft) and (not publish_drafts or protocol_of(run).is_collecting(run)):
        private |= dict.fromkeys(_quotes_of_drafts(run, slots), "draft")
        private |= {slot.id: "draft" for slot in slots if is_draft_text(run, slot)}
    asked = [slot.value for slot in slots if slot.id in requested]
    private |= {slot.id: "requested" for slot in slots if any(repeats(slot.value, text) for text in asked)}
    private |= dict.fromkeys(extracts_of(run, requested), "requested")
    if find_credential("\n".join([slot.value for slot in slots])):
        private |= {slot.id: "credential" for slot in slots if find_credential(slot.value)}
    return private


def with_salts(run: Run, private: Mapping[str, WhyHidden]) -> dict[str, WhyHidden]:
    """And the salts of the signatures on those texts, or on any that the run lacks already."""
    if not run.signed_steps:
        return dict(private)
    lacking = {slot.id for slot in texts(run) if not isinstance(slot.value, str)}
    salts = (each for each in salts_over(run, lacking.union(private)) if each not in lacking)
    return {**dict.fromkeys(salts, "salt"), **private}


def extracts_of(run: Run, text_ids: Collection[str]) -> list[str]:
    """The texts that a reading took from those of `text_ids` that are documents."""
    if run.header.reading is None:
        return []
    citing = {run.line(e) for e in run.events if any(f"{c.document}.text" in text_ids for c in e.cite or ())}
    return [slot.id for slot in texts(run) if slot.line in citing and not slot.is_path]


def wordings(run: Run) -> dict[str, str]:
    """By text id, as they would be sealed."""
    return {slot.id: without_home(slot.value) for slot in texts(run) if isinstance(slot.value, str)}


def copies_of(wording: str, run: Run, own: Mapping[str, str], *, with_extracts: bool = True) -> list[str]:
    """The ids of the texts that are `wording`, or hold it. `own` is the run's `wordings`."""
    same = [name for name, text in own.items() if text == wording]
    longer = [name for name, text in own.items() if len(text) > len(wording) and repeats(text, wording)]
    return [*same, *longer, *(extracts_of(run, same) if with_extracts else ())]


def _place(run: Run, slot: Slot) -> tuple[object, object]:
    """Its kind and its actor, which mostly stay the same when a text is edited."""
    event = run.at_line(slot.line)
    return (event and event.type, slot.key), event and event.__dict__.get("actor")


def _file(run: Run, slot: Slot) -> str | None:
    event = run.at_line(slot.line)
    return (
        shown(event.source.path).rpartition("/")[2] if event and event.source and event.is_document else None
    )


def successors(sealed: Run, lost: Collection[str], run: Run, known: Collection[str]) -> set[str]:
    """The texts of `run` that may be the `lost` ones of `sealed`, edited; with their copies and extracts.

    Nothing of their wording is known, so any new text in such a place is taken for one.
    """
    public = {slot.value for slot in texts(sealed) if isinstance(slot.value, str)}
    slots = [slot for slot in texts(run) if isinstance(slot.value, str) and not slot.is_path]
    new = [slot for slot in slots if slot.id not in known and without_home(slot.value) not in public]
    found: list[Slot] = []
    for old in (slot for slot in texts(sealed) if slot.id in lost and not isinstance(slot.value, str)):
        event, name = sealed.at_line(old.line), _file(sealed, old)
        if event and event.cite and not isinstance(event, Document):
            continue  # an extract follows its document
        kind, actor = _place(sealed, old)
        alike = [slot for slot in new if _place(run, slot)[0] == kind]
        by_actor = [slot for slot in alike if _place(run, slot)[1] == actor]
        found += [slot for slot in alike if name and _file(run, slot) == name] or by_actor or alike
        found += [slot for slot in alike if slot.id == old.id]
    copies = {slot.id for slot in new if any(repeats(slot.value, each.value) for each in found)}
    return copies.union(extracts_of(run, copies))


def is_telling(text: str) -> bool:
    """True if it is too long for anybody to have written the same by chance."""
    return len(text) >= _SHORTEST_TELLING


def names_in(value: object, field: str = "") -> Iterator[tuple[str, str]]:
    """Gives the ids and names that a user chose in a line of a run log, each with its field."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from [(field, key)] if field in _KEYED_BY_NAMES else ()
            yield from names_in(inner, field if field in _KEYED_BY_NAMES else key)
    elif isinstance(value, list):
        yield from (each for inner in value for each in names_in(inner, field))
    elif isinstance(value, str) and field in _NAMES:
        yield field, value


def repeats(text: str, other: str) -> bool:
    """Whether publishing `text` would give away `other`, or a telling part of it.

    Readers keep a document whole and also take extracts from it, so one wording has several ids.
    """
    shorter, longer = sorted((text, other), key=len)
    return shorter == longer or (is_telling(shorter) and _squeezed(shorter) in _squeezed(longer))


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text) or text


def without_private(run: Run, is_kept_out: Callable[[Slot], WhyHidden | None]) -> Run:
    """As a seal would publish it."""
    private, records = private_texts(run), runlog.to_records(run)
    for slot in (each for each in runlog.slots(records) if isinstance(each.value, str)):
        if why := private.get(slot.id) or is_kept_out(slot):
            slot.holder[slot.key] = {"withheld": why}
    return runlog.from_records(records, run.source)
