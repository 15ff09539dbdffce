"""Verifies an archive and publishes it as a site of its own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.verification import verify_archive
from accord_archive.locking import locked
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.reading import Progress, no_progress
from accord_archive.publish.builder import Site
from accord_archive.publish.decision import Publisher
from accord_archive.publish.output import check_site_folder
from accord_archive.publish.site import Published, check_key, complete
from accord_archive.publish.standalone import build_theme
from accord_archive.settings import Project


def publish_verified(
    project: Project,
    archive: Path,
    ledger: Ledger,
    site: Path,
    key: SigningKey | None,
    workers: int,
    progress: Progress = no_progress,
) -> Published:
    settings = project.publishing
    check_key(key, ledger)
    if project.settings.origin not in (None, ledger.origin):
        raise AccordError(
            f"this archive is {ledger.origin}, but the settings name {project.settings.origin}", archive
        )
    publisher = Publisher(
        ledger.origin,
        ledger.key.fingerprint,
        settings.url and settings.url.rstrip("/") + "/",
        settings.key_posted_at,
    )
    with TemporaryDirectory() as work:
        frames, built = build_theme(
            settings, project.path(settings.logo) if settings.logo else None, Path(work)
        )
        return complete(
            Site(archive, site, "", frames, publisher, settings), built, ledger, key, workers, progress
        )


def publish(
    project: Project,
    archive: Path,
    site: Path,
    key: SigningKey | None,
    workers: int,
    progress: Progress = no_progress,
) -> Published:
    check_site_folder(site, archive)
    with locked(archive):
        verification = verify_archive(archive, workers=workers)
        if verification.problems or verification.ledger is None:
            return Published(problems=verification.problems)
        return publish_verified(project, archive, verification.ledger, site, key, workers, progress)
