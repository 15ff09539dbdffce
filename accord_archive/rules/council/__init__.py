"""The council protocol: named seats, rounds with shared dossiers, and valid ballots."""

from accord_archive.rules.council import archive, ballots, rounds
from accord_archive.rules.council.state import Council as view  # noqa: N813
from accord_archive.rules.council.state import outcome

__all__ = ["archive", "ballots", "outcome", "rounds", "view"]
