"""Importing a module registers its rules."""

from accord_archive.protocols.council.rules import archive, ballots, outcome, rounds

__all__ = ["archive", "ballots", "outcome", "rounds"]
