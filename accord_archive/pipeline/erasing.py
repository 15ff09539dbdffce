"""Chooses the texts that an erasure removes."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from accord_archive.archive import layout
from accord_archive.archive.ledger import History
from accord_archive.archive.record import Opened
from accord_archive.archive.salts import folded, foldings
from accord_archive.archive.statement import Embargo, Erasure, SealedText
from accord_archive.archive.store import Store
from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.signing import history_of
from accord_archive.privacy import repeats
from accord_archive.signatures.salts import salts_over

_SHORTEST_PHRASE = 3


def _holds(text: str, phrases: Sequence[str]) -> bool:
    return bool(phrases) and any(
        folded(phrase) in letters for letters in foldings(text) for phrase in phrases
    )


def _chosen(store: Store, history: History, names: Sequence[str], phrases: Sequence[str]) -> list[SealedText]:
    """A run keeps one wording in several places and versions, and all of them go."""
    records = [Opened(store.files, entry, history) for entry in history.records]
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
        if any(repeats(text.text, wording) for wording in wordings) or _holds(text.text, phrases):
            chosen[value] = text.id
    for record in records:
        gone = {name for name, text in record.sealed.items() if text["sha256"] in chosen}
        salts = (each for each in salts_over(record.run, gone) if each in record.sealed) if gone else ()
        chosen |= {record.sealed[salt]["sha256"]: salt for salt in salts}
    return [
        SealedText(id=name, sha256=value) for value, name in chosen.items() if value not in history.erased
    ]


def erasures(
    store: Store, texts: Sequence[str], phrases: Sequence[str], runs: Sequence[str], reason: str
) -> Iterator[Erasure | Embargo]:
    """`texts` are given as RUN/TEXT. `phrases` are erased from `runs` or from all, and from later seals."""
    if any(len(folded(phrase)) < _SHORTEST_PHRASE for phrase in phrases):
        raise AccordError(f"a phrase needs {_SHORTEST_PHRASE} letters or digits at least", "--matching")
    if _holds(reason, phrases):
        raise AccordError("it repeats the phrase to erase, and reasons are public for good", "--reason")
    names: dict[str, list[str]] = {}
    for text in texts:
        run, slash, name = text.rpartition("/")
        if not slash:
            raise AccordError(f'"{text}" is not a text id, which is RUN/TEXT, as in my-run/e4.text')
        names.setdefault(history_of(store.ledger, run).latest.run, []).append(name)
    searched = (
        [history_of(store.ledger, run).latest.run for run in runs] or list(store.ledger.runs)
        if phrases
        else []
    )
    marks = [store.secret.phrase(phrase) for phrase in phrases]
    unsealed = [mark for mark in marks if mark not in store.ledger.phrases]
    for run in dict.fromkeys([*names, *searched]):
        own = phrases if run in searched else []
        if chosen := _chosen(store, store.ledger.runs[run], names.get(run, []), own):
            unsealed = [] if own else unsealed
            yield Erasure(run=run, texts=chosen, phrases=marks if own else [], reason=reason)
    if unsealed:
        yield Embargo(phrases=unsealed, reason=reason)


def _strings(value: Any) -> Iterator[str]:
    """All in a sealed line that is no text's digest."""
    if isinstance(value, dict) and "sha256" not in value:
        yield from (each for key, inner in value.items() for each in (key, *_strings(inner)))
    elif isinstance(value, list):
        yield from (each for inner in value for each in _strings(inner))
    elif isinstance(value, str):
        yield value


def remains(store: Store, phrases: Sequence[str], erased: Collection[str]) -> Iterator[str]:
    """Where the archive still has one of the phrases, once the texts with those digests are gone."""

    def has_one(text: str) -> bool:
        return _holds(text, phrases)

    for run, history in store.ledger.runs.items() if phrases else ():
        for record in (Opened(store.files, entry, history) for entry in history.records):
            left = (
                text for digest, text in record.texts.items() if digest not in erased and has_one(text.text)
            )
            yield from (f"the text {run}/{text.id}" for text in left)
            for line, fields in enumerate(record.log, 1):
                if any(map(has_one, _strings(fields))):
                    yield f"an id or a name in {layout.log_path(record.entry.index)}:{line}, of {run}"
    for index, entry in store.ledger.entries.items():
        if has_one(getattr(entry, "reason", "")):
            yield f"the reason in {layout.entry_path(index)}"
