"""Turns a draft reading of unchecked Markdown into questions for the user. They decide nothing."""

from collections.abc import Iterator

from accord_archive.model.events.voting import Ballot, Vote
from accord_archive.model.run import Location, Run
from accord_archive.protocols import audit
from accord_archive.rules.results import Invariant

# The other invariants are broken by something being absent, and a draft cannot know that anything is.
_ASKED_ABOUT = (Invariant.BALLOTS, Invariant.HONESTY)


def questions_about(draft: Run) -> Iterator[tuple[Location, str]]:
    """Yields the rules' findings on the draft as questions, except those about something missing."""
    for result in audit(draft).having("violated"):
        if result.invariant in _ASKED_ABOUT and not result.rule.startswith("log/"):
            for finding in result.findings:
                yield draft.locate(finding.line), f"As the draft reads it, {finding.message}. Is that right?"


def votes_of(run: Run) -> list[tuple[Location, list[tuple[str, str]]]]:
    """Returns each ballot's location, with each member's vote on it."""
    votes: dict[str | None, list[tuple[str, str]]] = {}
    for vote in run.of(Vote):
        votes.setdefault(vote.ballot, []).append((vote.actor, vote.option or vote.fault or "abstains"))
    return [(run.locate(run.line(each)), votes[each.id]) for each in run.of(Ballot) if each.id in votes]
