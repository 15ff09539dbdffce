"""Decides what may become public. `seal`, `convert`, `read`, `check`, MCP and `redact` all ask here.

Invariants of a run that is sealed or converted:

1. Home folders, the folders above a source, and a document's HTML comments are cut out (`tidying`). Drafts
   and signed texts must keep their digests, so they are not cut. A signed text that names a home folder is
   withheld until the user discloses it.
2. A blind draft stays private, with the texts that quote it, until the user publishes drafts (`drafts`).
3. A text with a credential stays private, whatever the user asks.
4. A text that the user withholds or erases takes its copies with it (`copies`, `erasing`).
5. What an archive has erased or withholds stays out when it turns up again (`archived`).
6. A signature's salt stays private for as long as any text that it covers does.
7. An id or a name cannot be withheld, so a run is refused if one holds a credential or an erased phrase
   (`names`).
8. After a lost key, a run that may bring back what the old archive hid is left out whole (`inherited`).

Other packages import only this module and `inherited`.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from accord_archive import runlog
from accord_archive.model.base import LogLine, WhyHidden
from accord_archive.model.run import Run
from accord_archive.model.texts import Slot, texts
from accord_archive.privacy.archived import Archived, Judge
from accord_archive.privacy.copies import Requested, copies_of_named, wordings
from accord_archive.privacy.drafts import draft_texts
from accord_archive.privacy.erasing import Preview, Search, preview, texts_to_erase
from accord_archive.privacy.names import refuse_credentials
from accord_archive.privacy.tidying import signed_with_a_home, tidied
from accord_archive.rules.credentials import find_credential
from accord_archive.signatures.salts import salts_over

if TYPE_CHECKING:
    from accord_archive.archive.layout import Files
    from accord_archive.archive.ledger import Ledger
    from accord_archive.archive.salts import Secret

__all__ = [
    "MASK",
    "Prepared",
    "Preview",
    "Privacy",
    "Screen",
    "Search",
    "Wishes",
    "prepare",
    "preview",
    "texts_to_erase",
]

MASK = "[masked]"
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [^\n]*|\Z)", re.S)

Private = dict[str, WhyHidden]
"""The ids of the texts to withhold, each with the reason."""


@dataclass(frozen=True)
class Wishes:
    """What the user asked for. Texts are named as RUN/TEXT."""

    publish_drafts: bool = False
    withhold: Collection[str] = ()
    disclose: Collection[str] = ()


@dataclass
class Prepared:
    """A tidied run, and which texts to withhold before any archive is consulted. They are in `records`."""

    id: str
    source: str
    records: list[LogLine]
    private: Private
    requested: set[str]
    """The ids of its texts that the user asked to withhold."""
    disclosed: set[str]

    def run(self) -> Run:
        return runlog.from_records(self.records, self.source)


def _with_salts(run: Run, private: Mapping[str, WhyHidden]) -> Private:
    """Returns `private` plus the salts of the signatures on those texts, or on any that is hidden already."""
    if not run.signed_steps:
        return dict(private)
    hidden = {slot.id for slot in texts(run) if not isinstance(slot.value, str)}
    salts = (each for each in salts_over(run, hidden.union(private)) if each not in hidden)
    return {**dict.fromkeys(salts, "salt"), **private}


def _private_texts(run: Run, publish_drafts: bool, requested: Collection[str] = ()) -> Private:
    slots = [slot for slot in texts(run) if isinstance(slot.value, str)]
    private: Private = dict.fromkeys(draft_texts(run, slots, are_published=publish_drafts), "draft")
    private |= dict.fromkeys(copies_of_named(run, slots, requested), "requested")
    if find_credential("\n".join([slot.value for slot in slots])):
        private |= {slot.id: "credential" for slot in slots if find_credential(slot.value)}
    return private


def prepare(run: Run, wishes: Wishes) -> tuple[Prepared, Run]:
    """Makes the decisions that need no archive, so workers can run it. Also returns the tidied run."""
    records = tidied(run)
    refuse_credentials(run, records)
    tidy = runlog.from_records(records, run.source)
    slots = runlog.slots(records) if wishes.withhold or wishes.disclose else ()
    own = {f"{run.id}/{slot.id}": slot.id for slot in slots}
    requested, disclosed = (
        {own[name] for name in names if name in own} for names in (wishes.withhold, wishes.disclose)
    )
    private = _private_texts(tidy, wishes.publish_drafts, requested)
    if disclosed:
        always_private = _private_texts(tidy, publish_drafts=True)
        private = {
            name: why for name, why in private.items() if name not in disclosed or name in always_private
        }
    private = {**dict.fromkeys(signed_with_a_home(tidy) - disclosed, "home"), **private}
    return Prepared(run.id, run.source, records, _with_salts(tidy, private), requested, disclosed), tidy


class Privacy:
    """Decides which texts an archive's erasures and withheld texts keep private.

    Without the archive's secret it recognises less, and without an archive it knows only what `expect` tells
    it.
    """

    def __init__(self, archive: "tuple[Files, Ledger, Secret | None] | None" = None) -> None:
        self._archived = Archived(*archive) if archive else None
        self._requested = Requested()

    @property
    def runs_with_a_named_text(self) -> set[str]:
        """The sealed runs in which the user has withheld or erased a text by its id."""
        return self._archived.runs_with_a_named_text if self._archived else set()

    def expect(self, runs: Iterable[Prepared]) -> None:
        """Notes what these runs withhold on request, so that other runs of the batch withhold it too."""
        for run in runs:
            read = run.run()
            private = run.private | self.kept_out(read, run.disclosed)
            public = self._archived.published(run.id) if self._archived else set()
            named = (name for name, wording in wordings(read).items() if wording not in public)
            self._requested.add(read, {*run.requested, *(n for n in named if private.get(n) == "requested")})

    def withheld(self, run: Prepared, read: Run | None = None) -> Private:
        """Returns all the texts to withhold from the run. Raises if an id or name holds an erased phrase.

        `read` is `run.run()`, if the caller has that already.
        """
        if not self._requested and (self._archived is None or self._archived.cannot_affect(run.id)):
            return run.private
        read = read or run.run()
        kept_out = self._requested.copies_in(read) | self.kept_out(read, run.disclosed)
        if self._archived:
            self._archived.refuse_erased_names(read)
        return _with_salts(read, run.private | kept_out)

    def kept_out(self, run: Run, disclosed: Collection[str] = ()) -> Private:
        """Returns the run's texts that the archive has erased or withholds, except the `disclosed` ones."""
        judge = self._judge(run, disclosed)
        return {slot.id: why for slot in texts(run) if isinstance(slot.value, str) and (why := judge(slot))}

    def _judge(self, run: Run, disclosed: Collection[str] = ()) -> Judge:
        return self._archived.judge(run, disclosed) if self._archived else lambda slot: None

    def erased_by(self, erased: Mapping[str, str]) -> dict[str, int]:
        """Returns, by text id, the index of the entry that erased a phrase in each of these texts."""
        archived = self._archived
        return {name: n for name, text in erased.items() if archived and (n := archived.erasing_entry(text))}

    def cannot_judge(self, runs: Collection[str]) -> list[str]:
        """Returns the runs that cannot be searched for erased phrases because the key is missing."""
        return self._archived.cannot_judge(runs) if self._archived else []

    def lookalikes(self, public: Mapping[str, str]) -> list[str]:
        """Returns the ids of the `public` texts that have an erased phrase inside a longer word."""
        return self._archived.inside_longer_words(public) if self._archived else []

    def is_secret(self, words: str) -> bool:
        """True if the words hold a credential, or an erased phrase that can be recognised."""
        return bool(find_credential(words) or (self._archived and self._archived.holds_erased_phrase(words)))

    def masked(self, document: str) -> str:
        """Returns the document for a model to read, with each secret line masked in its place."""
        if self._archived:
            self._archived.require_secret()
        text = _PRIVATE_KEY.sub(lambda key: "\n".join([MASK] * (key[0].count("\n") + 1)), document)
        if not self.is_secret(text):
            return text
        text = "\n".join(MASK if self.is_secret(line) else line for line in text.split("\n"))
        return MASK if self.is_secret(text) else text

    def printable(self, words: str) -> str:
        """Returns the words, or "[withheld]" if they hold a credential or an erased phrase."""
        return "[withheld]" if self.is_secret(words) else words

    def screen(self, run: Run) -> "Screen":
        return Screen(self, run, self._judge(run))


class Screen:
    """Decides which of a run's texts a report may show, since reports end up in CI logs."""

    def __init__(self, privacy: Privacy, run: Run, judge: Judge) -> None:
        self.is_kept_out, self._privacy, self._run = judge, privacy, run

    def printable(self, words: str) -> str:
        return self._privacy.printable(words)

    @cached_property
    def _private(self) -> Private:
        return _private_texts(self._run, publish_drafts=False)

    def hides(self, slot: Slot) -> bool:
        # Most reports show only the header's texts, so the slow search for drafts is skipped for those.
        is_private = find_credential(slot.value) if slot.line == 1 else slot.id in self._private
        return bool(is_private or self.is_kept_out(slot))

    def run(self) -> Run:
        """Returns a copy of the run without its private texts."""
        records = runlog.to_records(self._run)
        for slot in (each for each in runlog.slots(records) if isinstance(each.value, str)):
            if why := self._private.get(slot.id) or self.is_kept_out(slot):
                slot.holder[slot.key] = {"withheld": why}
        return runlog.from_records(records, self._run.source)
