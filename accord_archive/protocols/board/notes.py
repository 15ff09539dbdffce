"""What is worth knowing about a board's decisions, though it breaks no rule."""

from collections.abc import Iterator

from accord_archive.protocols.ballots.notes import notes_on
from accord_archive.protocols.board.rules.findings import UNDER_KNOWN_RULES
from accord_archive.protocols.board.state import Board
from accord_archive.rules.results import Note
from accord_archive.rules.rule import breaches_in


def notes(board: Board) -> Iterator[Note]:
    for decision in board.decided.values():
        yield from notes_on(decision.count, decision.event) if decision.count else ()
    for check in UNDER_KNOWN_RULES if board.has_unknown_rules else ():
        for breach in breaches_in(check(board)):
            yield Note(f"If the usual rules apply: {breach.message}.", breach.at)
