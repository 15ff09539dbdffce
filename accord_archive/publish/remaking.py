"""Makes a site's pages again from its own copy of the archive, and compares them with those that it has."""

import gzip
import io
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import ValidationError

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.site_list import signed_files
from accord_archive.publish import recipe, urls
from accord_archive.publish.builder import MEMORY, Site
from accord_archive.publish.decision import Publisher
from accord_archive.publish.frames import BODY, INNER, Frames
from accord_archive.publish.site import complete
from accord_archive.publish.standalone import build_theme
from accord_archive.system.parallel import no_progress

_NO_FRAMES = Frames(dict.fromkeys((*urls.SECTIONS, *INNER), f"<h1>{BODY}</h1>"))
_GZIP = b"\x1f\x8b"


def _recipe(site: layout.Folder, listed: Collection[str]) -> tuple[str, recipe.Recipe] | None:
    """Returns the path to the archive's front page, and the recipe. None if another release made the site."""
    found = [path for path in listed if f"/{path}".endswith(f"/{recipe.FILE}")]
    with suppress(ValidationError, ValueError):
        path = min(found, key=len)
        made_with = recipe.Recipe.model_validate_json(site(path))
        if made_with.program == recipe.program():
            return path.removesuffix(recipe.FILE), made_with
    return None


def _is_same(published: bytes, made: bytes) -> bool:
    """True if two files are equal. Gzip files are compared unpacked, since compressors differ."""
    if published == made or not made.startswith(_GZIP):
        return published == made
    unpacked = gzip.decompress(made)
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(published)).read(len(unpacked) + 1) == unpacked
    except (OSError, EOFError, zlib.error):
        return False


def _differences(
    site: layout.Folder, listed: Collection[str], made: layout.Folder, prefix: str, *, with_theme: bool
) -> Iterator[TamperError]:
    expected = set(made.names(layout.SITE_ARCHIVE, layout.SITE_LIST))
    own = ("",) if with_theme else tuple(prefix + each for each in (*filter(None, urls.SECTIONS), urls.DATA))
    for path in sorted({*expected, *(path for path in listed if path.startswith(own))}):
        if path not in listed:
            yield TamperError("the archive gives this file, and the site does not have it", path)
        elif path not in expected:
            yield TamperError("the site has this file, and the archive does not give it", path)
        elif path.removeprefix(prefix) in (MEMORY, recipe.FILE):
            continue  # no page shows them
        elif not (
            _is_same(site(path), made(path))
            if with_theme or not path.endswith(".html")
            else made(path) in site(path)
        ):
            yield TamperError("it is not what this release makes from the site's archive", path)


def remake(
    root: Path, ledger: Ledger, workers: int
) -> tuple[Literal["all", "bodies", "none"], list[TamperError]]:
    """Returns how much of a site could be made again, and what differs. Verify its signatures first."""
    site = layout.Folder(root)
    listed = signed_files(site(layout.SITE_LIST), ledger)
    if (found := _recipe(site, listed)) is None:
        return "none", []
    prefix, made_with = found
    settings, with_theme = made_with.settings, not prefix and made_with.theme == recipe.theme()
    with TemporaryDirectory() as folder:
        work, frames = Path(folder), _NO_FRAMES
        (built := work / "bare").mkdir()
        if with_theme:
            logo = root / settings.logo if settings.logo and settings.logo in listed else None
            frames, built = build_theme(settings, logo, work)
        publisher = Publisher(
            ledger.origin,
            ledger.key.fingerprint,
            made_with.url,
            settings.key_posted_at,
            "../" * prefix.count("/"),
        )
        again = Site(root / layout.SITE_ARCHIVE, work / "site", prefix, frames, publisher, settings)
        complete(again, built, ledger, None, workers, no_progress)
        problems = list(_differences(site, listed, layout.Folder(again.root), prefix, with_theme=with_theme))
    return "all" if with_theme else "bodies", problems
