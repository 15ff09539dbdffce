"""What is worth knowing about a board's decisions, though it breaks no rule."""

from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.notes import notes_on, subject_of
from accord_archive.protocols.ballots.tallies import matching_votes
from accord_archive.protocols.board.rules.findings import UNDER_KNOWN_RULES
from accord_archive.protocols.board.state import COUNT, Board
from accord_archive.rules.results import Note
from accord_archive.rules.rule import breaches_in
from accord_archive.text.display import in_figures, upper_first


def _unapproved(count: Count, ending: Event) -> Iterator[Note]:
    """Yields notes on what an adoption lacked, for a group whose rules are unknown."""
    if count.papers.run.unread(*COUNT, "version") or not count.papers.run.records("ballots"):
        return
    subject = upper_first(subject_of(count))
    for vote in (v for v in count.valid if count.is_against(v) and not count.wording.is_stale(v)):
        yield Note(f"{subject} was adopted while {vote.actor} still stood against it.", vote)
    if not count.valid:
        is_reviewed = any(count.papers.precedes(turn, ending) for turn, _ in count.papers.turns)
        yield Note(f"{subject} was adopted with no {'approval' if is_reviewed else 'review'}.", ending)


def _summed_tallies(count: Count) -> Iterator[Note]:
    for tally in count.paper.tallies if count.paper.earlier else ():
        then = count.at(tally)
        if tally.counts and len(matching_votes(then, tally) or ()) > len(then.valid):
            stated = f"The stated tally of {subject_of(count)} ({in_figures(tally.counts)})"
            last = in_figures(then.tally)
            yield Note(f"{stated} adds up several ballots. Only the last one decides ({last}).", tally)


def notes(board: Board) -> Iterator[Note]:
    for decision in board.decided.values():
        yield from notes_on(decision.count, decision.event) if decision.count else ()
        yield from _summed_tallies(decision.count) if decision.count else ()
    if not board.has_unknown_rules:
        return
    approvals = [
        (each.count, each.event) for each in board.decisions if each.count and each.said == "approved"
    ]
    for count, ending in approvals:
        yield from _unapproved(count, ending)
    # For an approval, these checks would only repeat the notes above.
    for check in UNDER_KNOWN_RULES if len(approvals) < len(board.decisions) else ():
        for breach in breaches_in(check(board)):
            if not board.run.unread(*breach.unless_unread):
                yield Note(f"If the usual rules apply: {breach.message}.", breach.at)
