"""Verifies whatever a user points at: an archive, a site, a site's URL or a proof bundle.

Invariants:

- A target is verified only if it has a key that the user trusts, no problem, no file of a newer format, and
  no failure against the user's signers or witnesses. With --strict it must have no `doubts` either.
- The archive must extend each earlier checkpoint that is given, and the one in the --save folder.
- --save copies an archive only once it is verified.
"""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.site_list import verify_site
from accord_archive.archive.verification import Verification, verify_archive
from accord_archive.archive.vouching import verify_signers, verify_witnesses
from accord_archive.archive.witness_policy import WitnessPolicy
from accord_archive.model.errors import AccordError
from accord_archive.model.same_documents import comparable, same_documents, same_log
from accord_archive.pipeline.finding.same_events import (
    first_difference,
    is_prefix_of,
    same_run,
    with_settings_of,
)
from accord_archive.rules.results import Report
from accord_archive.runlog import slots
from accord_archive.settings import ProjectSettings
from accord_archive.signatures.signers import AllowedSigners
from accord_archive.system.locking import locked
from accord_archive.text.display import counted


@dataclass(frozen=True)
class VerifyOptions:
    trusted: Collection[str] = ()
    """The fingerprints of the trusted keys."""
    since: Sequence[tuple[str, bytes]] = ()
    """Earlier checkpoints, each with its name."""
    sources: Sequence[Path] = ()
    archive_only: bool = False
    rerun_rules: bool = True
    save: Path | None = None
    workers: int = 1
    remake_pages: bool = False
    strict: bool = False
    signers: AllowedSigners | None = None
    policy: WitnessPolicy | None = None
    since_ref: str | None = None
    """The erasures of each branch that was merged since this commit must have been kept."""


def _reread_note(run_id: str, sealed: Report, today: Report) -> str:
    """Returns the note for a run whose source is unchanged, but is read differently than it was sealed."""
    graver = {result.rule for result in today.breaches} - {result.rule for result in sealed.breaches}
    return f"{run_id} has the words that were sealed, but they are read otherwise here" + (
        f", and so break {', '.join(sorted(graver))}." if graver else "."
    )


def _compare_with_sources(
    project: ProjectSettings, options: VerifyOptions, archive: Path, ledger: Ledger, result: Verification
) -> Iterator[TamperError | str]:
    """Compares the archive with the runs in the sources. Yields problems as errors, and notes as strings."""
    from accord_archive.pipeline.finding.runs import ReadRequest
    from accord_archive.pipeline.sealing.batch import Batch
    from accord_archive.privacy import Wishes

    compared = hidden = 0
    request = ReadRequest(
        project, options.sources, workers=options.workers, archive=archive, refuse_clashes=False
    )
    with Batch(request, Wishes()) as batch:
        if batch.errors:
            raise batch.errors[0]
        for run in batch:
            if (history := ledger.runs.get(run.id)) is None:
                result.omitted.append(run.id)
                yield f"{run.id}, in {run.source}, is not in the archive."
                continue
            record = Opened(layout.Folder(archive), history.latest, history)
            charter = record.run.header.charter_from  # before its records are changed below
            is_same = same_documents if run.from_documents else same_log
            untouched, sealed = (
                (run.from_documents or run.from_chat) and is_same(record.run, run.run()),
                record.records,
            )
            for slot in (slot for slot in slots(sealed) if not isinstance(slot.value, str)):
                slot.holder[slot.key], hidden = {"withheld": True}, hidden + 1
            # An earlier release may have sealed a home folder or a comment that is cut out now.
            for slot in (
                slot for slot in (*slots(sealed), *slots(run.records)) if isinstance(slot.value, str)
            ):
                slot.holder[slot.key] = comparable(slot.value)
            compared += 1
            if charter and not same_run(sealed[:1], run.records[:1]):
                yield f"{run.id} was sealed under the charter {charter}, from its publisher's settings."
            run.records = list(with_settings_of(sealed, run.records))
            if untouched and not same_run(sealed, run.records):
                yield _reread_note(run.id, record.report, run.report)
            elif is_prefix_of(sealed, run.records):
                yield TamperError(
                    f"{run.id} has gone on since entry {history.latest.index} sealed it", run.source
                )
            elif not same_run(sealed, run.records):
                yield TamperError(
                    f"{run.id} differs from its record, first at line "
                    f"{first_difference(sealed, run.records)} of "
                    f"{layout.log_path(history.latest.index)}",
                    run.source,
                )
    if not compared:
        yield TamperError("it has no run that the archive has", ", ".join(map(str, options.sources)))
    yield f"Compared {counted(compared, 'run')} with the source" + (
        f", but for {counted(hidden, 'text')} withheld or erased." if hidden else "."
    )


def _saved_checkpoint(folder: Path | None) -> list[tuple[str, bytes]]:
    if folder is None or not folder.exists() or not any(folder.iterdir()):
        return []
    saved = folder / layout.CHECKPOINT
    if not saved.is_file() or not (folder / layout.entry_path(0)).is_file():
        raise AccordError("this folder is neither empty nor an archive saved earlier", folder)
    return [(str(saved), saved.read_bytes())]


def _verify_proof_file(path: Path, options: VerifyOptions) -> tuple[Verification, layout.Files]:
    from accord_archive.archive.proof import verify_proof

    data = layout.Folder(path.resolve().parent)(path.resolve().name)
    if b"accord-proof" not in data[:200] and b'"checkpoint"' not in data[:200]:
        raise AccordError(
            "not a proof bundle; give an archive's folder, a site's folder or URL, or what `proof` wrote",
            path,
        )
    if options.since or options.sources or options.save or options.remake_pages:
        raise AccordError(
            "--since, --source, --save and --pages need the whole archive, and this is one record's proof",
            path,
        )
    result, files = verify_proof(data, str(path), rerun_rules=options.rerun_rules)
    result.scope = "proof"
    return result, files


def _verify_folder(root: Path, options: VerifyOptions) -> tuple[Verification, Path]:
    if (
        any((root / name).exists() for name in (layout.CHECKPOINT, "entries"))
        and not (root / layout.SITE_ARCHIVE / layout.CHECKPOINT).exists()
    ):
        with locked(root):  # so that a seal under way is not taken for tampering
            return verify_archive(root, rerun_rules=options.rerun_rules, workers=options.workers), root
    if not (root / layout.SITE_ARCHIVE).is_dir() and not (root / layout.SITE_LIST).exists():
        raise AccordError(
            "neither an archive nor a site" if root.exists() else "no such file or directory", root
        )
    result = verify_site(
        root, archive_only=options.archive_only, rerun_rules=options.rerun_rules, workers=options.workers
    )
    in_archive = [str(each.path).startswith(f"{layout.SITE_ARCHIVE}/") for each in result.problems]
    result.scope, result.only_pages_fail = "site", bool(in_archive) and not any(in_archive)
    return result, root / layout.SITE_ARCHIVE


def doubts(result: Verification, options: VerifyOptions) -> list[str]:
    """Returns the findings that are no sign of tampering, but fail --strict."""
    graver = [each for standing in result.standings for each in standing.graver]
    unsigned = result.by_signers.unsigned if result.by_signers else []
    saltless = result.by_signers.saltless if result.by_signers else []
    return [
        *["the pages could not be made again"] * (options.remake_pages and result.remade == "none"),
        *(f"{run} has a vote or approval by somebody on your list that is only recorded" for run in unsigned),
        *(f"{run} shows a signed wording, but not the salt by which to check it" for run in saltless),
        *(f"{run} is in the source, and not in the archive" for run in result.omitted),
        *(f"{each.run} is dated after its own seal" for each in result.standings if each.is_dated_after_seal),
        *(
            f"{each.run}: {each.rule} was sealed as {each.sealed}, and today it is {each.today}"
            for each in sorted(graver, key=lambda each: each.today == "unproven")
        ),
    ]


def is_verified(result: Verification, options: VerifyOptions) -> bool:
    is_doubted = options.strict and doubts(result, options)
    return result.is_trusted(options.trusted) and not (result.has_errors or result.unvouched or is_doubted)


def _check_signers_and_witnesses(result: Verification, files: layout.Files, options: VerifyOptions) -> None:
    if result.ledger is None or result.checkpoint is None or result.has_errors:
        return
    if options.signers:
        result.by_signers = verify_signers(files, result.ledger, options.signers)
    if options.policy:
        result.by_policy = verify_witnesses(result.ledger, result.checkpoint, options.policy)


def _check_growth(result: Verification, ledger: Ledger, since: Sequence[tuple[str, bytes]]) -> None:
    for name, data in since:
        try:
            ledger.check_extends(old := Checkpoint.parse(data, name), name)
        except TamperError as error:
            result.problems.append(error)
            result.only_pages_fail = False
            continue
        result.since = max(old.size, result.since or 0)
        result.notes.append(
            f"It has only grown since {name}, by {counted(result.size - old.size, 'entry', 'entries')}."
        )


def _verify_archive_or_site(
    project: ProjectSettings, target: str, root: Path, options: VerifyOptions
) -> tuple[Verification, layout.Files]:
    since = [*options.since, *_saved_checkpoint(options.save)]
    result, archive = _verify_folder(root, options)
    files = layout.Folder(archive)
    if result.ledger is None:
        return result, files
    _check_growth(result, result.ledger, since)
    if options.since_ref and not result.has_errors:
        from accord_archive.pipeline.gate.merges import lost_erasures

        result.problems += lost_erasures(options.since_ref, archive, result.ledger)
    if options.remake_pages and not result.pages and not result.has_errors:
        raise AccordError("--pages needs a site, and this is an archive", target)
    if result.pages:
        result.remade = "none"
    if options.remake_pages and not result.has_errors:
        from accord_archive.publish.remaking import remake

        result.remade, result.problems = remake(root, result.ledger, options.workers)
        result.only_pages_fail = bool(result.problems)
    if options.sources and not result.has_errors:
        found = list(_compare_with_sources(project, options, archive, result.ledger, result))
        result.problems += [each for each in found if isinstance(each, TamperError)]
        result.notes += [each for each in found if isinstance(each, str)]
    _check_signers_and_witnesses(result, files, options)
    if options.save and is_verified(result, options):
        from accord_archive.archive.copying import copy_archive

        if archive.resolve() != options.save.resolve():
            copy_archive(archive, result.ledger, options.save)
        result.notes.append(f"Saved in {options.save}. The next --save there checks that it only grew.")
    return result, files


@contextmanager
def verified(
    project: ProjectSettings, target: str, options: VerifyOptions
) -> Iterator[tuple[Verification, layout.Files]]:
    """Verifies the target. Yields the result, and the archive's files for the length of the block."""
    if target.startswith(("http://", "https://")):
        from accord_archive.archive.remote import download

        with TemporaryDirectory() as folder:
            download(target, Path(folder), project.limits, pages=not options.archive_only)
            yield _verify_archive_or_site(project, target, Path(folder), options)
    elif Path(target).is_file():
        result, files = _verify_proof_file(Path(target), options)
        _check_signers_and_witnesses(result, files, options)
        yield result, files
    else:
        yield _verify_archive_or_site(project, target, Path(target), options)


def verify(project: ProjectSettings, target: str, options: VerifyOptions) -> Verification:
    with verified(project, target, options) as (result, _):
        return result


def earlier_checkpoint(path: Path) -> tuple[str, bytes]:
    """Returns a saved checkpoint's name and bytes, undoing what an editor or mail program may change."""
    return str(path), path.read_bytes().removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip() + b"\n"
