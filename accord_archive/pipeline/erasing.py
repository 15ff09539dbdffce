"""Chooses the texts that an erasure removes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from accord_archive.archive import layout
from accord_archive.archive.ledger import History
from accord_archive.archive.phrases import Match, best_match, folded
from accord_archive.archive.record import Opened, read_log
from accord_archive.archive.statement import Embargo, Erasure, SealedText
from accord_archive.archive.store import Store
from accord_archive.model.base import suggestion
from accord_archive.model.display import one_line
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.model.texts import texts as slots_of
from accord_archive.pipeline.reading import Request, RunFinder
from accord_archive.pipeline.signing import history_of
from accord_archive.privacy import is_telling, repeats
from accord_archive.settings import Project
from accord_archive.signatures.salts import salts_over

_SHORTEST_PHRASE = 3
_SHOWN = 70


@dataclass(frozen=True)
class Search:
    """The phrases to erase."""

    phrases: Sequence[str]
    inside_words: bool = False

    def match_in(self, text: str) -> Match | None:
        """Gives a match of whole words or, if the text has none, one inside a longer word."""
        found = filter(None, (best_match(text, folded(phrase)) for phrase in self.phrases))
        return max(found, key=lambda match: match.is_whole, default=None)

    def erases(self, text: str) -> bool:
        return self.is_enough(self.match_in(text))

    def is_enough(self, match: Match | None) -> bool:
        """True if a text with this match is to be erased."""
        return match is not None and (match.is_whole or self.inside_words)


def _chosen(store: Store, history: History, names: Sequence[str], search: Search) -> list[SealedText]:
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
        if any(repeats(text.text, wording) for wording in wordings) or search.erases(text.text):
            chosen[value] = text.id
    for record in records:
        gone = {name for name, text in record.sealed.items() if text["sha256"] in chosen}
        salts = (each for each in salts_over(record.run, gone) if each in record.sealed) if gone else ()
        chosen |= {record.sealed[salt]["sha256"]: salt for salt in salts}
    return [
        SealedText(id=name, sha256=value) for value, name in chosen.items() if value not in history.erased
    ]


def erasures(
    store: Store, texts: Sequence[str], search: Search, runs: Sequence[str], reason: str
) -> Iterator[Erasure | Embargo]:
    """`texts` are given as RUN/TEXT. Phrases are erased from `runs` or from all, and from later seals."""
    phrases = search.phrases
    if any(len(folded(phrase)) < _SHORTEST_PHRASE for phrase in phrases):
        raise AccordError(f"a phrase needs {_SHORTEST_PHRASE} letters or digits at least", "--matching")
    if search.erases(reason):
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
    marks = [store.secret.phrase(phrase, whole_words=not search.inside_words) for phrase in phrases]
    unsealed = [mark for mark in marks if mark not in store.ledger.phrases]
    for run in dict.fromkeys([*names, *searched]):
        own = phrases if run in searched else []
        wanted = replace(search, phrases=own)
        if chosen := _chosen(store, store.ledger.runs[run], names.get(run, []), wanted):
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


def _public_texts(store: Store) -> Iterator[tuple[str, str, str]]:
    """Gives each text that the archive publishes: its id as RUN/TEXT, its digest and its wording."""
    for run, history in store.ledger.runs.items():
        records = (Opened(store.files, entry, history) for entry in history.records)
        own = {digest: text for record in records for digest, text in record.texts.items()}
        yield from ((f"{run}/{text.id}", digest, text.text) for digest, text in own.items())


@dataclass
class Preview:
    """What an erasure would take and what it would leave, by RUN/TEXT. A match is shown in its context."""

    erased: dict[str, str]
    inside_words: dict[str, str] = field(default_factory=dict)
    remains: list[str] = field(default_factory=list)
    """The places in the archive that would still have what is erased."""


def preview(
    store: Store, search: Search, entries: Sequence[Erasure | Embargo], named: Collection[str]
) -> Preview:
    erasing = (each for each in entries if isinstance(each, Erasure))
    gone = {text.sha256: f"{each.run}/{text.id}" for each in erasing for text in each.texts}
    seen = Preview(dict.fromkeys(gone.values(), ""))
    candidates = _public_texts(store) if named else ()
    wordings = [text for name, _, text in candidates if name in named and is_telling(text)]
    for name, digest, text in _public_texts(store):
        match = search.match_in(text)
        if digest in gone:
            seen.erased[name] = match.context if match else one_line(text, _SHOWN)
        elif search.is_enough(match) or any(repeats(text, wording) for wording in wordings):
            seen.remains.append(f"the text {name}")
        elif match:
            seen.inside_words[name] = match.context
    seen.remains += dict.fromkeys(_unerasable(store, search) if search.phrases else ())
    return seen


def _unerasable(store: Store, search: Search) -> Iterator[str]:
    for run, history in store.ledger.runs.items():
        for entry in history.records:
            for line, fields in enumerate(read_log(store.files, entry.index), 1):
                if any(map(search.erases, _strings(fields))):
                    yield f"an id or a name in {layout.log_path(entry.index)}:{line}, of {run}"
    for index, note in store.ledger.entries.items():
        if search.erases(getattr(note, "reason", "")):
            yield f"the reason in {layout.entry_path(index)}"


def sources_holding(project: Project, search: Search) -> list[str]:
    """Gives the files among the project's sources from which a new archive would publish a phrase."""

    def files_of(run: Run) -> list[str]:
        holding = (s for s in slots_of(run) if isinstance(s.value, str) and search.erases(s.value))
        return [run.locate(slot.line).path for slot in holding]

    if not (search.phrases and project.settings.sources):
        return []
    found = RunFinder(Request(project, refuse_clashes=False), files_of)
    return sorted({path for paths in found for path in paths})
