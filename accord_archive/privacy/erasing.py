"""Chooses the texts that an erasure removes, and finds what it leaves."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from accord_archive.archive import layout
from accord_archive.archive.phrases import Match, best_match, folded
from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.privacy.copies import is_distinctive, repeats
from accord_archive.privacy.names import may_have_lost_its_case, strings_in
from accord_archive.signatures.salts import salts_over
from accord_archive.text.display import one_line

if TYPE_CHECKING:
    from accord_archive.archive.ledger import History
    from accord_archive.archive.record import Opened
    from accord_archive.archive.store import Store

_PREVIEW_LENGTH = 70


@dataclass(frozen=True)
class Search:
    """The phrases to erase."""

    phrases: Sequence[str]
    inside_words: bool = False

    def match_in(self, text: str) -> Match | None:
        """Returns a match of whole words or, if the text has none, one inside a longer word."""
        found = filter(None, (best_match(text, folded(phrase)) for phrase in self.phrases))
        return max(found, key=lambda match: match.is_whole, default=None)

    def erases(self, text: str) -> bool:
        return self.accepts(self.match_in(text))

    def accepts(self, match: Match | None) -> bool:
        """True if a text with this match is to be erased."""
        return match is not None and (match.is_whole or self.inside_words)


def _records(store: "Store", history: "History") -> "list[Opened]":
    from accord_archive.archive.record import Opened

    return [Opened(store.files, entry, history) for entry in history.records]


def texts_to_erase(
    store: "Store", history: "History", names: Sequence[str], search: Search
) -> dict[str, str]:
    """Returns the ids, by digest, of the named and matching texts, with copies and signatures' salts."""
    records = _records(store, history)
    public = {value: text for record in records for value, text in record.texts.items()}
    chosen: dict[str, str] = {}
    for name in names:
        sealed = next((record.sealed[name] for record in reversed(records) if name in record.sealed), None)
        if sealed is None:
            raise AccordError(
                f'{history.latest.run} has no text "{name}"{suggestion(name, records[-1].sealed)}; '
                "its transcript page gives the ids"
            )
        chosen[sealed["sha256"]] = name
    wordings = [public[value].text for value in chosen if value in public]
    for value, text in public.items():
        if any(repeats(text.text, wording) for wording in wordings) or search.erases(text.text):
            chosen[value] = text.id
    for record in records:
        gone = {name for name, text in record.sealed.items() if text["sha256"] in chosen}
        salts = (each for each in salts_over(record.run, gone) if each in record.sealed) if gone else ()
        chosen |= {record.sealed[salt]["sha256"]: salt for salt in salts}
    return {value: name for value, name in chosen.items() if value not in history.erased}


def _public_texts(store: "Store") -> Iterator[tuple[str, str, str]]:
    """Yields each text that the archive publishes: its id as RUN/TEXT, its digest and its wording."""
    for run, history in store.ledger.runs.items():
        records = _records(store, history)
        own = {digest: text for record in records for digest, text in record.texts.items()}
        yield from ((f"{run}/{text.id}", digest, text.text) for digest, text in own.items())


@dataclass
class Preview:
    """What an erasure would take and what it would leave, by RUN/TEXT. A match is shown in its context."""

    erased: dict[str, str]
    inside_words: dict[str, str] = field(default_factory=dict)
    remains: list[str] = field(default_factory=list)
    """The places in the archive that would still have what is erased."""


def preview(store: "Store", search: Search, gone: dict[str, str], named: Collection[str]) -> Preview:
    """Returns what erasing `gone` would remove and leave. `gone` maps digests to ids, as RUN/TEXT."""
    result = Preview(dict.fromkeys(gone.values(), ""))
    candidates = _public_texts(store) if named else ()
    wordings = [text for name, _, text in candidates if name in named and is_distinctive(text)]
    for name, digest, text in _public_texts(store):
        match = search.match_in(text)
        if digest in gone:
            result.erased[name] = match.context if match else one_line(text, _PREVIEW_LENGTH)
        elif search.accepts(match) or any(repeats(text, wording) for wording in wordings):
            result.remains.append(f"the text {name}")
        elif match:
            result.inside_words[name] = match.context
    result.remains += dict.fromkeys(_unerasable(store, search) if search.phrases else ())
    return result


def _may_hold(search: Search, name: str) -> bool:
    inside = (each for each in map(folded, search.phrases) if each in folded(name))
    return search.erases(name) or any(may_have_lost_its_case(name, len(each)) for each in inside)


def _unerasable(store: "Store", search: Search) -> Iterator[str]:
    """Yields each place where an id, a name or a reason holds a phrase. Those cannot be erased."""
    for run, history in store.ledger.runs.items():
        for record in _records(store, history):
            for line, fields in enumerate(record.log, 1):
                if any(_may_hold(search, name) for name in strings_in(fields)):
                    yield f"an id or a name in {layout.log_path(record.entry.index)}:{line}, of {run}"
    for index, note in store.ledger.entries.items():
        if any(search.erases(getattr(note, field, None) or "") for field in ("reason", "granted_by")):
            yield f"the reason in {layout.entry_path(index)}"
