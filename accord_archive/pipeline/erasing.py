"""Chooses the texts that an erasure removes."""

from collections.abc import Iterator, Sequence

from accord_archive.archive.ledger import History
from accord_archive.archive.record import Opened
from accord_archive.archive.salts import folded
from accord_archive.archive.statement import Erasure, SealedText
from accord_archive.archive.store import Store
from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.signing import history_of
from accord_archive.privacy import repeats

_SHORTEST_PHRASE = 3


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
        if any(repeats(text.text, wording) for wording in wordings) or any(
            folded(phrase) in folded(text.text) for phrase in phrases
        ):
            chosen[value] = text.id
    return [
        SealedText(id=name, sha256=value) for value, name in chosen.items() if value not in history.erased
    ]


def erasures(
    store: Store, texts: Sequence[str], phrases: Sequence[str], runs: Sequence[str], reason: str
) -> Iterator[Erasure]:
    """`texts` are given as RUN/TEXT. `phrases` are looked for in `runs`, or in all."""
    if any(len(folded(phrase)) < _SHORTEST_PHRASE for phrase in phrases):
        raise AccordError(f"a phrase needs {_SHORTEST_PHRASE} letters or digits at least", "--matching")
    if any(folded(phrase) in folded(reason) for phrase in phrases):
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
    for run in dict.fromkeys([*names, *searched]):
        own = phrases if run in searched else []
        if chosen := _chosen(store, store.ledger.runs[run], names.get(run, []), own):
            yield Erasure(
                run=run, texts=chosen, phrases=[store.secret.phrase(phrase) for phrase in own], reason=reason
            )
