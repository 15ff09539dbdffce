"""The errors of a damaged archive and of a wrong key."""

from accord_archive.model.errors import AccordError


class TamperError(AccordError):
    """A file differs from what was sealed. The error's path is relative to the archive or site."""


class WrongKeyError(AccordError):
    """The archive is sealed with another key."""
