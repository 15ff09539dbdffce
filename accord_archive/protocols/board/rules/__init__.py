"""Importing a module registers its rules."""

from accord_archive.protocols.board.rules import blindness, members, outcome, votes

__all__ = ["blindness", "members", "outcome", "votes"]
