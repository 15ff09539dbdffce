"""Turns what the user asks to erase into entries for the archive."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from accord_archive.archive.phrases import folded
from accord_archive.archive.statement import Embargo, Erasure, SealedText
from accord_archive.archive.store import Store
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.model.texts import texts as slots_of
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.pipeline.sealing.opening import history_of
from accord_archive.privacy import Search, texts_to_erase
from accord_archive.settings import ProjectSettings

_SHORTEST_PHRASE = 3


def erasures(
    store: Store, texts: Sequence[str], search: Search, runs: Sequence[str], reason: str
) -> Iterator[Erasure | Embargo]:
    """Yields the entries that erase `texts`, given as RUN/TEXT, and the phrases of `search`.

    Phrases are erased from `runs`, or from all runs if none is given, and are barred from later seals.
    """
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
        if chosen := texts_to_erase(store, store.ledger.runs[run], names.get(run, []), wanted):
            unsealed = [] if own else unsealed
            gone = [SealedText(id=name, sha256=digest) for digest, name in chosen.items()]
            yield Erasure(run=run, texts=gone, phrases=marks if own else [], reason=reason)
    if unsealed:
        yield Embargo(phrases=unsealed, reason=reason)


def erased_by(entries: Sequence[Erasure | Embargo]) -> dict[str, str]:
    """Returns the texts that these entries erase, as RUN/TEXT by their digests."""
    erasing = (each for each in entries if isinstance(each, Erasure))
    return {text.sha256: f"{each.run}/{text.id}" for each in erasing for text in each.texts}


def sources_holding(project: ProjectSettings, search: Search) -> list[str]:
    """Returns the project's source files from which a new archive would publish a phrase."""

    def files_of(run: Run) -> list[str]:
        holding = (s for s in slots_of(run) if isinstance(s.value, str) and search.erases(s.value))
        return [run.locate(slot.line).path for slot in holding]

    if not (search.phrases and project.settings.sources):
        return []
    found = RunFinder(ReadRequest(project, refuse_clashes=False), files_of)
    return sorted({path for paths in found for path in paths})
