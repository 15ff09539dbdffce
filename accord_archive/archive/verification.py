"""Verifies an archive: its entries, its files and then its verdicts.

Invariants of a verification that has no `problems` and nothing `newer`:

- The entries and the checkpoint keep the invariants of `ledger`, and no revocation voids an entry.
- Every key file, run log and report has its sealed digest.
- Every texts file has exactly the texts that were sealed in it, less those that an entry erases.
- The folder has no other file, except under `.git`.
- With `rerun_rules`, each sealed verdict is what the rules give today, or is listed in `not_recomputed`.

That shows only that the archive is intact. `is_trusted` says whether it has a key that the caller gave.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import History, Ledger, read_ledger
from accord_archive.archive.recompute import NotRecomputed, Recomputed, recompute
from accord_archive.archive.record import Opened, disclosed_texts
from accord_archive.archive.revised import WorsenedVerdict, with_worsened, worsened_verdicts
from accord_archive.archive.statement import digest
from accord_archive.archive.witnessed import read_cosigned
from accord_archive.model.errors import AccordError, NewerFormatError
from accord_archive.protocols import audit, status_of
from accord_archive.rules.results import Report
from accord_archive.rules.status import StatusName
from accord_archive.system.parallel import Progress, ordered_map
from accord_archive.system.spool import Spool

if TYPE_CHECKING:
    from accord_archive.archive.vouching import SignerCheck, WitnessCheck

_FURTHEST_TIME_ZONE = timedelta(hours=14)


@dataclass(frozen=True)
class VerifiedRun:
    """The status of a run's latest record, by the worse of its sealed verdicts and today's."""

    run: str
    status: StatusName | None
    """If the rules were not run again, this is "breach" or None."""
    is_proven: bool
    is_dated_after_seal: bool
    graver: list[WorsenedVerdict]


Found = Recomputed | VerifiedRun


@dataclass(frozen=True)
class Byproduct:
    """Work to do on each verified run while its latest record is still open, such as rendering pages."""

    maker: Callable[[Ledger], Callable[[Opened], bytes]]
    by_run: Spool
    progress: Progress


@dataclass
class Verification:
    problems: list[TamperError] = field(default_factory=list)
    newer: list[NewerFormatError] = field(default_factory=list)
    """Files that this release cannot judge. They are not verified, and are no sign of tampering."""
    not_recomputed: list[NotRecomputed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ledger: Ledger | None = None
    """The entries, or None if they or a checkpoint failed their checks."""
    checkpoint: Checkpoint | None = None
    size: int = 0
    scope: Literal["archive", "site", "proof"] = "archive"
    pages: int = 0
    only_pages_fail: bool = False
    """True if a site has problems, and none of them is in its archive."""
    standings: list[VerifiedRun] = field(default_factory=list)
    omitted: list[str] = field(default_factory=list)
    """The runs that a source has and the archive does not."""
    remade: Literal["all", "bodies", "none"] | None = None
    """How much of a site's pages was made again. None if the target has no pages."""

    by_signers: "SignerCheck | None" = None
    by_policy: "WitnessCheck | None" = None
    since: int | None = None
    """The size of the largest earlier checkpoint that the archive was shown to extend."""

    @property
    def has_errors(self) -> bool:
        """True if a file has a problem or needs a newer release."""
        return bool(self.problems or self.newer)

    @property
    def unvouched(self) -> list[TamperError]:
        """The failures against the reader's own signers or witnesses. They are no sign of damage."""
        return [failure for each in (self.by_signers, self.by_policy) if each for failure in each.failures]

    def refuse_newer_formats(self) -> None:
        """Raises if a file needs a newer release and there is no other problem."""
        if self.newer and not self.problems:
            raise self.newer[0]

    def is_trusted(self, fingerprints: Collection[str]) -> bool:
        """True if any of the archive's keys is in `fingerprints` or, if that is empty, in the witness policy.

        Any key will do, since each signed the handover to the next, and the next signed all before it.
        """
        if self.ledger is None:
            return False
        listed = (
            self.by_policy.policy.log_keys(self.ledger.origin) if self.by_policy and not fingerprints else ()
        )
        return any(key.fingerprint in fingerprints or key.raw in listed for _, key in self.ledger.keys)


def _check_digest(files: layout.Files, path: str, sealed: str, index: int) -> Iterator[TamperError]:
    """Yields an error if the file is unreadable or does not have the `sealed` digest."""
    try:
        data = files(path)
    except TamperError as error:
        yield error
        return
    if digest(data) != sealed:
        hint = (
            "; its line endings were changed, perhaps by git"
            if digest(data.replace(b"\r\n", b"\n")) == sealed
            else ""
        )
        yield TamperError(f"the file has changed since entry {index} sealed it{hint}", path)


def _verified_run(record: Opened, fresh: Report | None) -> VerifiedRun:
    graver = list(worsened_verdicts(record, fresh)) if fresh else []
    report = with_worsened(record.report, fresh, graver) if fresh and graver else record.report
    times = [record.run.header.date, *(event.at for event in record.run.events)] if fresh else []
    latest, sealed_at = max(filter(None, times), default=None), record.entry.sealed_at
    status: StatusName | None = None
    if fresh:
        status = status_of(record.run, report).name
    elif any(result.gravest == "error" for result in report.breaches):
        status = "breach"
    return VerifiedRun(
        record.entry.run,
        status,
        is_proven="unproven" not in report.invariants().values(),
        is_dated_after_seal=bool(latest and sealed_at and latest - sealed_at > _FURTHEST_TIME_ZONE),
        graver=graver,
    )


def _check_run(
    files: layout.Files,
    rerun_rules: bool,
    make: Callable[[Opened], bytes] | None,
    job: tuple[History, dict[str, str]],
) -> tuple[list[Found], bytes | None]:
    """Returns what checking one run's entries finds, and its byproduct if the run is sound."""
    history, subjects = job
    found: list[Found] = []
    for entry in history.records:
        sealed = {
            path: subjects[path] for path in (layout.log_path(entry.index), layout.report_path(entry.index))
        }
        sealed |= {} if history.erasures else {layout.texts_path(entry.index): entry.texts}
        changed: list[Found] = [
            error
            for path, value in sealed.items()
            for error in _check_digest(files, path, value, entry.index)
        ]
        record = Opened(files, entry, history)
        try:
            if history.erasures and not changed:
                record.check_texts()
            fresh = audit(record.run) if rerun_rules and not changed else None
            changed += recompute(record, fresh) if fresh else ()
            if entry.index == history.latest.index and not any(
                isinstance(each, AccordError) for each in changed
            ):
                changed.append(_verified_run(record, fresh))
        except (TamperError, NewerFormatError) as error:
            changed.append(error)
        found += changed
    for disclosure in history.disclosures:
        try:
            disclosed_texts(files, disclosure, history)
        except TamperError as error:
            found.append(error)
    is_sound = not any(isinstance(each, AccordError) for each in found)
    return found, make(record) if make and is_sound else None


def check_contents(
    files: layout.Files,
    ledger: Ledger,
    result: Verification,
    *,
    rerun_rules: bool = True,
    workers: int = 1,
    byproduct: Byproduct | None = None,
) -> None:
    """Checks the files and verdicts that the entries seal, and adds what it finds to `result`."""
    result.problems += ledger.void()
    for entry, _ in ledger.keys:
        result.problems += _check_digest(
            files, layout.key_path(entry.index), ledger.subjects[layout.key_path(entry.index)], entry.index
        )
    jobs = [
        (
            history,
            {
                path: ledger.subjects[path]
                for entry in history.records
                for path in (layout.log_path(entry.index), layout.report_path(entry.index))
            },
        )
        for history in ledger.runs.values()
    ]
    check = partial(_check_run, files, rerun_rules, byproduct.maker(ledger) if byproduct else None)
    done = ordered_map(check, jobs, workers if rerun_rules else 1)
    if byproduct:
        done = iter(byproduct.progress(done, len(jobs), "Verifying"))
    for run, (found, made) in zip(ledger.runs, done, strict=True):
        if byproduct and made:
            byproduct.by_run[run] = made
        result.problems += {str(each): each for each in found if isinstance(each, TamperError)}.values()
        result.newer += [each for each in found if isinstance(each, NewerFormatError)]
        result.not_recomputed += [each for each in found if isinstance(each, NotRecomputed)]
        result.standings += [each for each in found if isinstance(each, VerifiedRun)]


def sealed_files(ledger: Ledger) -> list[str]:
    """Returns the path of every file of the archive. The checkpoint is last, as a copy should write it."""
    texts = [
        layout.texts_path(entry.index)
        for history in ledger.runs.values()
        for entry in (*history.records, *history.disclosures)
    ]
    return [
        layout.ATTRIBUTES,
        *ledger.subjects,
        *texts,
        *map(layout.entry_path, ledger.entries),
        *[layout.COSIGNED] * bool(ledger.cosigned),
        layout.CHECKPOINT,
    ]


def verify_archive(
    root: Path, *, rerun_rules: bool = True, workers: int = 1, byproduct: Byproduct | None = None
) -> Verification:
    files, result = layout.Folder(root), Verification()
    try:
        ledger, result.checkpoint = read_ledger(files)
        ledger.cosigned = read_cosigned(files, ledger)
        result.ledger = ledger
    except TamperError as error:
        result.problems.append(error)
        return result
    except NewerFormatError as error:
        result.newer.append(error)
        return result
    result.size = ledger.size
    check_contents(files, ledger, result, rerun_rules=rerun_rules, workers=workers, byproduct=byproduct)
    result.problems += _check_digest(files, layout.ATTRIBUTES, digest(layout.ATTRIBUTES_TEXT), 0)
    unfinished = (layout.PARTIAL, layout.entry_path(ledger.size), layout.log_path(ledger.size))
    hint = "; if a seal was cut short, run it again" if any(map(files.has, unfinished)) else ""
    if files.has(layout.key_path(ledger.size)):
        hint = "; if rotate was cut short, run it again with the same two keys"
    strays = set(files.names(".git")).difference(sealed_files(ledger))
    result.problems += [
        TamperError(f"nothing under the checkpoint accounts for this file{hint}", path)
        for path in sorted(strays)
    ]
    return result
