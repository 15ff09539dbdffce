"""Makes a folder a project, for `init` and `Project.init`."""

from collections.abc import Sequence
from pathlib import Path

from accord_archive import scaffold
from accord_archive.archive.keys import AskPassphrase, generate, load_signing_key, public_path
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.store import writing
from accord_archive.pipeline.sealing.opening import default_origin
from accord_archive.settings import FILE_NAME, default_project
from accord_archive.system.gitfiles import add_lines
from accord_archive.system.saving import save_file


def set_up(folder: Path, sources: Sequence[str], origin: str | None, ask: AskPassphrase | None) -> Ledger:
    """Writes the settings, a key that git ignores, and an empty archive. An existing key is reused."""
    defaults = default_project().settings
    key_file = folder / defaults.key
    key_file.parent.mkdir(parents=True, exist_ok=True)
    add_lines(key_file.parent / ".gitignore", ["*", "!.gitignore", "!*.pub"])
    key = load_signing_key(key_file, ask) if key_file.exists() else generate(key_file)
    with writing(folder / defaults.archive, key, create_as=origin or default_origin(key)) as store:
        ledger = store.ledger
    for source in (folder / each for each in sources if not (folder / each).exists()):
        source.mkdir(parents=True)
        (source / ".gitkeep").touch()
    add_lines(folder / ".gitattributes", [f"/{defaults.archive}/** -text"])
    add_lines(folder / ".gitignore", [f"/{defaults.site}/"])
    trusted = public_path(Path(defaults.key)).as_posix()
    save_file(folder / FILE_NAME, scaffold.settings_text(ledger.origin, sources, trusted).encode())
    return ledger
