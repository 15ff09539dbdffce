"""Starts a new archive in the place of one whose key is lost.

The new archive is made in a hidden folder and renamed into place last. Until then a second try starts afresh
with another key, and from then on it is refused, because the archive has its key.
"""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.keys import generate, key_from_environment, load_signing_key, public_path
from accord_archive.archive.ledger import Ledger, load_unverified
from accord_archive.archive.statement import Predecessor
from accord_archive.archive.store import exists, named_in_full, writing
from accord_archive.archive.verification import verify_archive
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.finding.runs import ReadRequest, matches
from accord_archive.pipeline.sealing.batch import Batch
from accord_archive.pipeline.sealing.opening import default_origin, require_archive
from accord_archive.privacy.inherited import Inheritance, hidden_texts
from accord_archive.settings import FILE_NAME, ProjectSettings, text_with
from accord_archive.system.gitfiles import add_lines
from accord_archive.system.locking import locked
from accord_archive.system.saving import save_file


def _as_predecessor(root: Path) -> tuple[Ledger, Predecessor]:
    result = verify_archive(root, rerun_rules=False)
    result.refuse_newer_formats()
    for problem in result.problems:
        cause = f"{problem.cause}; only an archive that verifies can have a successor, so restore a good copy"
        raise AccordError(cause, root / str(problem.path), problem.line)
    assert result.ledger and result.checkpoint
    old, earlier = result.ledger, result.ledger.predecessor
    return old, Predecessor(
        origin=old.origin,
        size=old.size,
        root=result.checkpoint.root.hex(),
        key=old.key.fingerprint,
        hides_texts=bool(
            old.phrases or hidden_texts(layout.Folder(root), old) or (earlier and earlier.hides_texts)
        ),
    )


def _refuse_if_the_key_is_here(project: ProjectSettings, old: Ledger) -> None:
    for load in (key_from_environment, lambda: load_signing_key(project.path(project.settings.key))):
        key = None
        with suppress(AccordError):  # a key that is damaged, or whose passphrase is forgotten, is lost too
            key = load()
        if key and key.public == old.key:
            raise AccordError(
                f"this is the key of {old.origin}, so it needs no successor. To change the key, use rotate",
                key.name,
            )


def _prepare(
    project: ProjectSettings, root: Path, staged: Path, predecessor: Predecessor, origin: str | None
) -> None:
    """Makes the key and the new archive, and points the settings at them."""
    file = project.file or project.home / FILE_NAME
    names = (file.parent / f".accord-archive/signing-{number}.key" for number in count(2))
    key_file = next(each for each in names if not any(map(os.path.lexists, (each, public_path(each)))))
    values: dict[str, str | list[str]] = {"key": key_file.relative_to(file.parent).as_posix()}
    if root.resolve() != (file.parent / Path(project.settings.archive).expanduser()).resolve():
        values["archive"] = Path(os.path.relpath(root, file.parent)).as_posix()
    text_with(file, values | {"origin": "", "trust": []})  # fail before a key is made
    add_lines(key_file.parent / ".gitignore", ["*", "!.gitignore", "!*.pub"])
    key = generate(key_file)
    origin = origin or default_origin(key)
    shutil.rmtree(staged, ignore_errors=True)
    with writing(staged, key, create_as=origin, predecessor=predecessor):
        values |= {"origin": origin, "trust": [key.public.fingerprint]}
    save_file(file.resolve(), text_with(file, values).encode())


def start_successor(
    project: ProjectSettings, root: Path, origin: str | None, confirm: Callable[[Ledger], None]
) -> Ledger:
    """Starts a new archive at `root` and returns its entries. The old one moves to a numbered folder."""
    root = root.resolve()
    staged = root.with_name(f".{root.name}.successor")
    if not exists(staged):
        require_archive(project, root)
    with locked(root.parent):
        if root.exists():  # otherwise an earlier try was killed between the two renames
            with locked(root):
                old, predecessor = _as_predecessor(root)
                _refuse_if_the_key_is_here(project, old)
                if origin == old.origin:
                    raise AccordError("a successor needs a name of its own", "--origin")
                confirm(old)
                _prepare(project, root, staged, predecessor, origin)
                places = (root.with_name(f"{root.name}-{number}") for number in count(1))
                root.rename(next(each for each in places if not os.path.lexists(each)))
        staged.rename(root)
    return load_unverified(layout.Folder(root))


HOW_TO_NAME = (
    "To take such a run, read accord-archive seal --run ID --dry-run first. Then name it with --run ID, "
    "and add --withhold ID/TEXT for each text that must stay out."
)


def leave_out_doubtful_runs(batch: Batch, request: ReadRequest, root: Path) -> None:
    """Takes out each run that a successor must not publish unasked, and adds a warning to the batch."""
    ledger = batch.unverified or load_unverified(layout.Folder(root))
    if not (ledger.predecessor and ledger.predecessor.hides_texts):
        return
    inheritance, named = Inheritance(root, ledger), request.selection.runs
    unnamed = (run for run in batch if not any(matches(run.id, each) for each in named))
    with named_in_full(root):
        reasons = {run.id: why for run in unnamed if (why := inheritance.doubt(run.run(), run.private))}
    batch.leave_out(reasons)
    batch.warnings += (f"{run} is left out: {why}" for run, why in reasons.items())
    batch.warnings += filter(None, (inheritance.advice, HOW_TO_NAME if reasons else None))
