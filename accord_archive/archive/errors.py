"""What verification finds."""

from accord_archive.model.errors import AccordError


class TamperError(AccordError):
    """A file is not as it was sealed. Its path is the one within the archive or site."""


class WrongKeyError(AccordError):
    """The archive is sealed with another key."""
