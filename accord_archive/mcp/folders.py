"""Keeps the server inside the folders that it was started with."""

from collections.abc import Sequence
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.model.errors import AccordError


class AllowedFolders:
    def __init__(self, roots: Sequence[Path]) -> None:
        self.roots = [root.resolve() for root in roots]

    def holds(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(root) for root in self.roots)

    def to_read(self, name: str) -> Path:
        """Returns `name` resolved from the first folder. Raises if it leads outside the allowed folders."""
        try:
            path = (self.roots[0] / name).resolve()
        except (OSError, ValueError, RuntimeError):
            raise AccordError("not a path that can be followed", name) from None
        if not self.holds(path):
            raise AccordError(f"it is outside this server's folders: {', '.join(map(str, self.roots))}", name)
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise AccordError("not a file or a folder", name)
        return path

    def to_write(self, name: str) -> Path:
        path = self.to_read(name)
        for folder in (path, *path.parents):
            is_sealed = (folder / layout.entry_path(0)).exists() or (folder / layout.SITE_LIST).exists()
            if is_sealed or folder.name == ".git":
                raise AccordError("this server writes nothing in an archive, a site or .git", name)
        return path

    def log(self, name: str) -> Path:
        path = self.to_write(name)
        self.to_write(f"{path}.torn")
        if path.suffix != ".jsonl":
            raise AccordError("a run log's name ends in .jsonl", name)
        return path

    def short(self, text: str) -> str:
        """Returns the text with the first folder removed from its paths, as the agent writes them."""
        return text.replace(str(self.roots[0] / "_")[:-1], "")
