"""Importing a module registers its rules."""

from accord_archive.protocols.counsel.rules import members, reviews, ruling

__all__ = ["members", "reviews", "ruling"]
