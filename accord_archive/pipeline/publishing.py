"""Verifies an archive and publishes it as a site of its own."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.verification import Byproduct, Verification, verify_archive
from accord_archive.pipeline.sealing.opening import check_origin_of
from accord_archive.publish.builder import MEMORY, Site
from accord_archive.publish.decision import Publisher
from accord_archive.publish.output import check_site_folder
from accord_archive.publish.rendered import renderer
from accord_archive.publish.site import Published, check_key, complete
from accord_archive.publish.standalone import build_theme
from accord_archive.settings import ProjectSettings, Publishing
from accord_archive.system.locking import locked
from accord_archive.system.parallel import Progress, exit_with_parent, no_progress
from accord_archive.system.spool import Spool


def _verified(archive: Path, workers: int, pages: Byproduct | None) -> Verification:
    return verify_archive(archive, workers=workers, byproduct=pages)


def _spool_folder(site: Path) -> Path:
    """Returns the nearest existing folder at or above `site`. The system's temporary one may be too small."""
    return next(each for each in (site, *site.absolute().parents) if each.is_dir())


def _publisher(settings: Publishing, ledger: Ledger) -> Publisher:
    url = settings.url and settings.url.rstrip("/") + "/"
    return Publisher(ledger.origin, ledger.key.fingerprint, url, settings.key_posted_at)


def publish(
    project: ProjectSettings,
    archive: Path,
    site: Path,
    key: SigningKey | None,
    workers: int,
    progress: Progress = no_progress,
    verify: Callable[[Path, int, Byproduct | None], Verification] = _verified,
) -> Published:
    """Verifies the archive and, if it is sound, builds the site. Benchmarks replace `verify`."""
    settings = project.publishing
    check_site_folder(site, archive)
    with (
        TemporaryDirectory() as work,
        # One worker means a thread: a new process would rerun a script that has no `__main__` guard.
        ProcessPoolExecutor(1, initializer=exit_with_parent)
        if workers > 1
        else ThreadPoolExecutor(1) as background,
        Spool(_spool_folder(site)) as ready,
    ):
        # MkDocs takes a second to start, so it does that while the archive is verified.
        theme = background.submit(
            build_theme, settings, project.path(settings.logo) if settings.logo else None, Path(work)
        )
        # A first build needs every run's pages, so it renders each while the record is open to be verified.
        # Nothing reaches the site until all are. A later build renders only what has changed.
        pages = Byproduct(lambda ledger: renderer(_publisher(settings, ledger), ledger), ready, progress)
        with locked(archive):
            verification = verify(archive, workers, None if (site / MEMORY).exists() else pages)
            verification.refuse_newer_formats()
            if verification.problems or (ledger := verification.ledger) is None:
                return Published(problems=verification.problems)
            check_key(key, ledger)
            check_origin_of(project, ledger, archive)
            frames, built = theme.result()
            whole = Site(archive, site, "", frames, _publisher(settings, ledger), settings)
            return complete(whole, built, ledger, key, workers, progress, ready)
