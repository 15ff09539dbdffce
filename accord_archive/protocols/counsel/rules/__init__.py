"""Importing a module registers its rules."""

from accord_archive.protocols.counsel.rules import reviews, ruling, seats

__all__ = ["reviews", "ruling", "seats"]
