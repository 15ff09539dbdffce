"""Importing a module registers its rules."""

from accord_archive.protocols.council.rules import archive, ballots, rounds

__all__ = ["archive", "ballots", "rounds"]
