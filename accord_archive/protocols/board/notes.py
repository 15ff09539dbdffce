"""What is worth knowing about a board's decisions, though it breaks no rule."""

from collections.abc import Iterator

from accord_archive.model.display import in_figures
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import notes_on
from accord_archive.protocols.ballots.tallies import lawful_reading
from accord_archive.protocols.board.rules.findings import UNDER_KNOWN_RULES
from accord_archive.protocols.board.state import Board
from accord_archive.rules.results import Note
from accord_archive.rules.rule import breaches_in


def _summed_tallies(count: Count) -> Iterator[Note]:
    for tally in count.paper.tallies if count.paper.earlier else ():
        then = count.at(tally)
        if tally.counts and len(lawful_reading(then, tally) or ()) > len(then.valid):
            stated = f"The stated tally of item {count.item} ({in_figures(tally.counts)})"
            last = in_figures(then.tally) or "no votes"
            yield Note(f"{stated} adds up several ballots. Only the last one decides ({last}).", tally)


def notes(board: Board) -> Iterator[Note]:
    for decision in board.decided.values():
        yield from notes_on(decision.count, decision.event) if decision.count else ()
        yield from _summed_tallies(decision.count) if decision.count else ()
    for check in UNDER_KNOWN_RULES if board.has_unknown_rules else ():
        for breach in breaches_in(check(board)):
            yield Note(f"If the usual rules apply: {breach.message}.", breach.at)
