"""Reads commits from git, and keeps private keys out of it."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from accord_archive.model.errors import AccordError
from accord_archive.settings import FILE_NAME
from accord_archive.system.gitfiles import add_lines, git


def repository_of(folder: Path) -> Path | None:
    top = git("rev-parse", "--show-toplevel", folder=folder)
    return Path(top.decode().strip()).resolve() if top else None


def keep_out_of_git(key: Path) -> Path | None:
    """Adds a private key to .gitignore if it could be committed. Returns that file, or None."""
    if repository_of(key.parent):
        is_safe = git("check-ignore", "-q", "--", key.name, folder=key.parent) is not None
    else:
        is_safe = not any((folder / FILE_NAME).is_file() for folder in key.absolute().parents)
    if is_safe:
        return None
    pattern = "".join(f"\\{letter}" if letter in "*?[\\ " else letter for letter in key.name)
    add_lines(key.parent / ".gitignore", [f"/{pattern}"])
    return key.parent / ".gitignore"


@dataclass(frozen=True)
class Commit:
    ref: str
    id: str
    root: Path

    @classmethod
    def named(cls, ref: str) -> "Commit":
        root = repository_of(Path.cwd())
        if root is None:
            raise AccordError("this is not inside a git repository", "--since-ref")
        found = git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        if found is None:
            raise AccordError(
                f'git knows no commit "{ref}"; in CI, fetch it first (fetch-depth: 0)', "--since-ref"
            )
        return cls(ref, found.decode().strip(), root)

    def relative(self, path: Path) -> PurePosixPath | None:
        absolute = path.resolve()
        return (
            PurePosixPath(absolute.relative_to(self.root).as_posix())
            if absolute.is_relative_to(self.root)
            else None
        )

    def _blobs(self) -> list[tuple[bytes, str]]:
        rows = [
            row.partition(b"\t")
            for row in (git("ls-tree", "-r", "-z", self.id, folder=self.root) or b"").split(b"\0")
        ]
        return [
            (about.split()[2], name.decode(errors="surrogateescape"))
            for about, _, name in rows
            if about.startswith(b"100")
        ]

    def extract(self, target: Path, wanted: Callable[[PurePosixPath], bool]) -> None:
        """Writes the commit's `wanted` plain files to `target`. `git archive` would obey export-ignore."""
        blobs = [
            (blob, name)
            for blob, name in self._blobs()
            if wanted(PurePosixPath(name)) and ".." not in name.split("/")
        ]
        command = ["git", "cat-file", "--batch"]
        with subprocess.Popen(
            command, cwd=self.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process:
            assert process.stdin and process.stdout
            for blob, name in blobs:
                process.stdin.write(blob + b"\n")
                process.stdin.flush()
                size = process.stdout.readline().split()[-1]
                if not size.isdigit():
                    raise AccordError(f"git does not have this file as of {self.ref}", name)
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (target / name).write_bytes(process.stdout.read(int(size) + 1)[:-1])
