"""Finds the runs with which a successor could publish what an earlier archive erased or withheld.

Only the lost key could recognise those texts. So this goes by what the earlier archives show in public, and
leaves a doubtful run out whole until the user names it.
"""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger, read_ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.statement import Predecessor
from accord_archive.archive.store import named_in_full
from accord_archive.model.run import Run
from accord_archive.privacy.copies import is_distinctive, wordings
from accord_archive.text.display import counted, names


def hidden_texts(files: layout.Files, ledger: Ledger) -> dict[str, set[str]]:
    """Returns the ids of the texts that were erased or are withheld on request, by run."""
    hidden = {}
    for run, history in ledger.runs.items():
        own = {text.id for erasure in history.erasures for text in erasure.texts}
        for entry in (each for each in history.records if b"withheld" in files(layout.log_path(each.index))):
            record = Opened(files, entry, history)
            own.update(
                name
                for name, text in record.sealed.items()
                if text.get("withheld") in ("erased", "requested") and text["sha256"] not in record.texts
            )
        if own:
            hidden[run] = own
    return hidden


def folder_of(predecessor: Predecessor, root: Path) -> Path | None:
    """Finds the earlier archive among the folders beside `root`, by its checkpoint."""
    for folder in sorted(root.resolve().parent.iterdir()):
        with suppress(TamperError):
            found = Checkpoint.parse(layout.Folder(folder)(layout.CHECKPOINT), layout.CHECKPOINT)
            if (found.origin, found.root.hex()) == (predecessor.origin, predecessor.root):
                return folder
    return None


def _phrase_lengths(ledger: Ledger) -> Counter[int]:
    return Counter({phrase.mac: phrase.length for phrase in ledger.phrases}.values())


def _public(files: layout.Files, ledger: Ledger, run: str) -> dict[str, str]:
    history = ledger.runs.get(run)
    texts = Opened(files, history.latest, history).texts.values() if history else ()
    return {text.id: text.text for text in texts}


class Inheritance:
    """What the predecessors of the archive at `root` have erased or withheld."""

    def __init__(self, root: Path, ledger: Ledger) -> None:
        self._archives = [(layout.Folder(root), ledger)]
        self._hidden: dict[str, set[str]] = {}
        self._marks: dict[str, dict[str, str]] = {}
        """For each run with a hidden text, the public texts that would identify it under another id."""
        self._missing: Predecessor | None = None
        lengths = Counter[int]()
        while (predecessor := self._archives[-1][1].predecessor) and predecessor.hides_texts:
            if (folder := folder_of(predecessor, root)) is None:
                self._missing = predecessor
                break
            with named_in_full(folder):
                old = read_ledger(files := layout.Folder(folder))[0]
                for run, hidden in hidden_texts(files, old).items():
                    # If a later archive has the run, the user has named it since, so that one decides.
                    if not any(run in later.runs for _, later in self._archives):
                        self._hidden[run] = hidden
                    self._marks[run] = {
                        name: text
                        for name, text in _public(files, old, run).items()
                        if name == "title" or name.startswith("path.") or is_distinctive(text)
                    }
            self._archives.append((files, old))
            lengths |= _phrase_lengths(old)
        # Only a phrase's length is public, so only that can show that it was erased here again.
        self._unrepeated = sorted((lengths - _phrase_lengths(ledger)).elements())

    @property
    def advice(self) -> str | None:
        """Advice to erase the earlier phrases again, or None if the new archive seems to have them all."""
        if not self._unrepeated:
            return None
        return (
            f"The new key cannot recognise {counted(len(self._unrepeated), 'erased phrase')}, of "
            f"{names([*map(str, self._unrepeated)])} letters and digits. Before you name a run, repeat "
            "accord-archive redact --matching PHRASE --reason WHY for each."
        )

    def doubt(self, run: Run, private: Collection[str]) -> str | None:
        """Returns the reason to leave the run out, or None."""
        if hidden := self._hidden.get(run.id):
            return f"the earlier archive erased or withheld its {names(sorted(hidden))}"
        own = wordings(run)
        public = {text for each in self._archives for text in _public(*each, run.id).values()}
        if all(text in public or name in private for name, text in own.items()):
            return None
        if self._missing:
            return f"the earlier archive {self._missing.origin} hides texts; put it back beside this one"
        if run.id not in self._archives[0][1].runs:
            texts = set(own.values())
            for other, marks in self._marks.items():
                shared = [name for name, text in marks.items() if text in texts]
                if other != run.id and shared and ("title" in shared or 2 * len(shared) >= len(marks)):
                    return f"it resembles {other}, of which the earlier archive erased or withheld a text"
        return "it has new texts, which may hold an erased phrase" if self._unrepeated else None
