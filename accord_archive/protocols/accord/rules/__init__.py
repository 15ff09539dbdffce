"""Importing a module registers its rules."""

from accord_archive.protocols.accord.rules import closing, drafting, manners, signing

__all__ = ["closing", "drafting", "manners", "signing"]
