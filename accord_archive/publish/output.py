"""The site's folder. Only files that this program wrote are ever replaced or removed."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from accord_archive.archive import layout
from accord_archive.archive.copying import copy_archive
from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.site_list import FROM_DEPLOYMENT, parse_site_list, site_list
from accord_archive.archive.statement import digest
from accord_archive.archive.verification import sealed_files
from accord_archive.model.errors import AccordError


def check_site_folder(site: Path, archive: Path) -> None:
    here, there = site.resolve(), archive.resolve()
    if here.is_relative_to(there) or there.is_relative_to(here):
        raise AccordError("the site and the archive need folders apart from each other", site)
    if (
        site.exists()
        and not (site / layout.SITE_LIST).is_file()
        and any(path.name not in FROM_DEPLOYMENT for path in site.iterdir())
    ):
        raise AccordError(
            "this folder is not empty and was not made by this program, so it is left alone; choose "
            "another --site",
            site,
        )


def write_file(root: Path, path: str, data: bytes) -> str:
    target = f"{root}{os.sep}{path}"
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)
    try:
        handle = os.open(target, flags, 0o666)
    except FileNotFoundError:
        Path(target).parent.mkdir(parents=True, exist_ok=True)
        handle = os.open(target, flags, 0o666)
    with os.fdopen(handle, "wb") as file:
        file.write(data)
    return digest(data)


class Output:
    def __init__(self, root: Path, ledger: Ledger, key: SigningKey | None) -> None:
        self.root, self._ledger, self._key = root, ledger, key
        self.digests: dict[str, str] = {}
        self.size = 0
        self._listed: dict[str, str] = {}
        self._built_at = 0
        """When the last build ended, or 0 if its list of files cannot be trusted."""
        listing = root / layout.SITE_LIST
        if not listing.exists():
            # From here on the folder is known to be ours, even if this build is cut short.
            write_file(root, layout.SITE_LIST, site_list({"index.html": digest(b"")}, ledger, None))
            return
        with suppress(TamperError):
            envelope, statement = parse_site_list(layout.Folder(root)(layout.SITE_LIST))
            self._listed = statement.files
            # Files reused from the last build get signed, so that build must have been signed too.
            if key is None or envelope.is_signed_by([key.public]):
                self._built_at = listing.stat().st_ctime_ns

    def _untouched(self, path: str) -> bool:
        try:
            return (
                path in self._listed and os.lstat(f"{self.root}{os.sep}{path}").st_ctime_ns <= self._built_at
            )
        except OSError:
            return False

    def earlier(self, path: str) -> bytes | None:
        data = layout.Folder(self.root)(path) if self._untouched(path) else None
        return data if data is not None and digest(data) == self._listed[path] else None

    def keep(self, paths: Collection[str]) -> bool:
        """Reuses files from the last build. Returns False, and reuses none, if any has changed since."""
        if not all(map(self._untouched, paths)):
            return False
        self.digests |= {path: self._listed[path] for path in paths}
        return True

    def write(self, path: str, data: bytes) -> None:
        if self._listed.get(path) != digest(data) or not self.keep([path]):
            self.digests[path] = write_file(self.root, path, data)

    def adopt(self, digests: Mapping[str, str]) -> None:
        self.digests |= digests

    def _remove(self, paths: Iterable[str]) -> None:
        for path in (self.root / name for name in paths):
            path.unlink()
            with suppress(OSError):
                os.removedirs(path.parent)

    def finish(self, archive: Path, own_folders: tuple[str, ...]) -> list[str]:
        """Copies the archive, removes stale files and writes the file list. Returns any foreign files."""
        copy = f"{layout.SITE_ARCHIVE}/"
        self.size = copy_archive(archive, self._ledger, self.root / layout.SITE_ARCHIVE)
        self.size += sum(os.lstat(f"{self.root}{os.sep}{path}").st_size for path in self.digests)
        wanted = {*self.digests, *(copy + path for path in sealed_files(self._ledger))}
        rest = set(layout.Folder(self.root).names(layout.SITE_LIST, *FROM_DEPLOYMENT)) - wanted
        stale = {path for path in rest if path in self._listed or path.startswith((copy, *own_folders))}
        self._remove(stale)
        write_file(self.root, layout.SITE_LIST, site_list(self.digests, self._ledger, self._key))
        return sorted(rest - stale)
