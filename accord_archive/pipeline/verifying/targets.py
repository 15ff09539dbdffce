"""Verifies whatever a user points at: an archive, a site, a site's URL or a proof bundle.

Invariants:

- A target is verified only if it has a key that the user trusts, no problem, no file of a newer format, and
  no failure against the user's signers or witnesses. With --strict it must have no `doubts` either.
- The archive must extend each earlier checkpoint that is given, and the one in the --save folder.
- --save copies an archive only once it is verified.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.site_list import verify_site
from accord_archive.archive.verification import Verification, verify_archive
from accord_archive.archive.vouching import verify_signers, verify_witnesses
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.verifying.options import VerifyOptions
from accord_archive.settings import ProjectSettings
from accord_archive.system.locking import locked
from accord_archive.text.display import counted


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
        from accord_archive.pipeline.verifying.sources import compare_with_sources

        found = list(compare_with_sources(project, options, archive, result.ledger, result))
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
    with ExitStack() as cleanup:
        if target.startswith(("http://", "https://")):
            from accord_archive.archive.remote import download

            folder = Path(cleanup.enter_context(TemporaryDirectory()))
            download(target, folder, project.limits, pages=not options.archive_only)
            result, files = _verify_archive_or_site(project, target, folder, options)
        elif Path(target).is_file():
            result, files = _verify_proof_file(Path(target), options)
            _check_signers_and_witnesses(result, files, options)
        else:
            result, files = _verify_archive_or_site(project, target, Path(target), options)
        if options.trusted_by:
            result.notes.append(f"The trusted keys are those of {options.trusted_by}.")
        yield result, files


def verify(project: ProjectSettings, target: str, options: VerifyOptions) -> Verification:
    with verified(project, target, options) as (result, _):
        return result
