"""Recognises what an archive has erased, or withholds on request, when it turns up again."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from accord_archive.archive import layout
from accord_archive.model.base import WhyHidden
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.model.texts import Slot
from accord_archive.privacy.copies import Copies, is_distinctive, possible_edits
from accord_archive.privacy.names import may_have_lost_its_case, names_in
from accord_archive.text.homes import without_home

if TYPE_CHECKING:
    from accord_archive.archive.ledger import History, Ledger
    from accord_archive.archive.phrases import Match
    from accord_archive.archive.record import Opened
    from accord_archive.archive.salts import Secret
    from accord_archive.archive.statement import Phrase

Judge = Callable[[Slot], WhyHidden | None]
"""A function that returns why a text must stay private, or None."""


class _Hidden(NamedTuple):
    """A text of which the archive has only the digest."""

    run: str
    id: str
    sha256: str
    why: WhyHidden
    is_whole: bool
    """True if the user named the text, and False if it was only found to hold a phrase."""


class Archived:
    """The hidden texts and erased phrases of an archive.

    Only the archive's secret can recognise them. Without it, a sealed run that may have any keeps private
    every text that is not public already.
    """

    def __init__(self, files: layout.Files, ledger: "Ledger", secret: "Secret | None") -> None:
        self._files, self._ledger, self._secret = files, ledger, secret
        self._found: dict[str, list[tuple[Phrase, Match]]] = {}

    def _latest(self, history: "History") -> "Opened":
        from accord_archive.archive.record import Opened

        return Opened(self._files, history.latest, history)

    def _hidden_in(self, history: "History") -> Iterator[_Hidden]:
        run, log = history.latest.run, self._files(layout.log_path(history.latest.index))
        for erasure in history.erasures:
            yield from (_Hidden(run, e.id, e.sha256, "erased", not erasure.phrases) for e in erasure.texts)
        if b"withheld" in log and (b'"withheld":"requested"' in log or b'"withheld":"erased"' in log):
            disclosed = {text.sha256 for each in history.disclosures for text in each.texts}
            for name, text in self._latest(history).sealed.items():
                if text.get("withheld") == "erased":
                    yield _Hidden(run, name, text["sha256"], "erased", is_whole=False)
                elif text.get("withheld") == "requested" and text["sha256"] not in disclosed:
                    yield _Hidden(run, name, text["sha256"], "requested", is_whole=True)

    @cached_property
    def _named_texts(self) -> dict[str, list[_Hidden]]:
        """The texts that the user named, from all runs, by text id. A run may return under a new id."""
        found: dict[str, list[_Hidden]] = {}
        for history in self._ledger.runs.values():
            for each in (each for each in self._hidden_in(history) if each.is_whole):
                found.setdefault(each.id, []).append(each)
        return found

    @cached_property
    def _phrases(self) -> "list[Phrase]":
        return list({(each.mac, each.whole_words): each for each in self._ledger.phrases}.values())

    def _phrases_in(self, text: str) -> "list[tuple[Phrase, Match]]":
        """Returns the erased phrases in the text. The search is slow, so it is cached for each run."""
        if text not in self._found and self._secret and self._phrases:
            self._found[text] = list(self._secret.phrases_in(text, self._phrases))
        return self._found.get(text, [])

    def cannot_affect(self, run_id: str) -> bool:
        """True if the run is new, and nothing was erased or withheld on request that it could bring back."""
        return not (self._phrases or self._named_texts or run_id in self._ledger.runs)

    @property
    def runs_with_a_named_text(self) -> set[str]:
        return {each.run for hidden in self._named_texts.values() for each in hidden}

    def published(self, run_id: str) -> set[str]:
        """Returns the wording of each public text of a run's latest record, if it has one."""
        history = self._ledger.runs.get(run_id)
        return {text.text for text in self._latest(history).texts.values()} if history else set()

    def _recognised(self, run: Run, hidden: Collection[_Hidden], secret: "Secret") -> dict[str, WhyHidden]:
        """Returns the run's texts that are one of `hidden`, or a copy, extract or possible edit of one."""
        copies = Copies(run)
        distinctive = list(filter(is_distinctive, copies.ids))
        private: dict[str, WhyHidden] = {}
        lost, unchanged = list[_Hidden](), set[str]()
        for each in hidden:
            # The text nearly always keeps its id, so that one is tried first.
            same_id = [copies.wordings[each.id]] if each.id in copies.wordings else []
            tried = chain(same_id, copies.ids if each.run == run.id else distinctive)
            wording = next((t for t in tried if secret.digest(each.run, each.id, t) == each.sha256), None)
            if wording is None:
                lost += [each] if each.is_whole and each.run == run.id else []
                continue
            unchanged.update(copies.ids[wording])
            # A new reading may quote anything from a document that is kept out whole.
            private |= dict.fromkeys(copies.of(wording, with_extracts=each.is_whole), each.why)
        if lost:
            edited = possible_edits(
                self._latest(self._ledger.runs[run.id]).run, {e.id for e in lost}, run, unchanged
            )
            private |= {name: "requested" for name in edited if name not in private}
        return private

    def judge(self, run: Run, disclosed: Collection[str] = ()) -> Judge:
        """Returns the `Judge` of the run's texts. `disclosed` frees withheld texts, but not erased ones."""
        history, secret, self._found = self._ledger.runs.get(run.id), self._secret, {}
        hidden = list(self._hidden_in(history)) if history else []
        if secret is None:
            if not (history and (hidden or self._phrases)):
                return lambda slot: None
            public = self.published(run.id)
            return lambda slot: None if without_home(slot.value) in public else "requested"
        if history is None and self._named_texts:
            hidden = [each for own in self._named_texts.values() for each in own]
        hidden = [each for each in hidden if each.why == "erased" or each.id not in disclosed]
        known = self._recognised(run, hidden, secret) if hidden else {}
        return lambda slot: "erased" if self.holds_erased_phrase(slot.value) else known.get(slot.id)

    def require_secret(self) -> None:
        if self._secret is None and self._phrases:
            raise AccordError(
                "the archive has erased phrases, and only its key can tell whether this holds one"
            )

    def _erased_in(self, text: str) -> "list[Phrase]":
        return [
            phrase for phrase, match in self._phrases_in(text) if match.is_whole or not phrase.whole_words
        ]

    def holds_erased_phrase(self, text: str) -> bool:
        return bool(self._erased_in(text))

    def erasing_entry(self, text: str) -> int | None:
        """Returns the index of the first entry that erased a phrase in the text, or None."""
        phrases = self._erased_in(text)
        entries = self._ledger.entries.items() if phrases else ()
        return next(
            (n for n, each in entries if any(p in phrases for p in vars(each).get("phrases", ()))), None
        )

    def inside_longer_words(self, public: Mapping[str, str]) -> list[str]:
        """Returns the ids of the `public` texts that have an erased phrase's letters within a word."""
        return [name for name, text in public.items() if self._phrases_in(text)] if self._phrases else []

    def refuse_erased_names(self, run: Run) -> None:
        """Raises if an id or a name holds an erased phrase, unless the run's latest record has it already."""
        if not self._phrases:
            return
        history = self._ledger.runs.get(run.id)
        known = {name for _, _, name in names_in(self._latest(history).run)} if history else ()
        for line, field, name in names_in(run):
            if name not in known and any(
                match.is_whole or not phrase.whole_words or may_have_lost_its_case(name, phrase.length)
                for phrase, match in self._phrases_in(name)
            ):
                cause = (
                    f'"{field}" in line {line} of its run log holds an erased phrase, and ids and names '
                    "cannot be withheld; rename it in the source, or leave this run out"
                )
                raise AccordError(cause, run.source)

    def cannot_judge(self, runs: Collection[str]) -> list[str]:
        lacks_secret = self._secret is None and self._phrases
        return [run for run in runs if run not in self._ledger.runs] if lacks_secret else []
